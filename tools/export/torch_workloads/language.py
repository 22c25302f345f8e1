"""Transformers and recurrent networks."""

import torch
import torch.nn.functional as F
from torch import nn, randint, randn
from torch.export import Dim

from export.torch_workloads.case import Case, bias, cast, gain, trained, weight, workload
from export.torch_workloads.kernels import attend, causal_mask, rms_norm, rope_tables, rotate


def split_heads(x, heads):
    return x.unflatten(-1, (heads, -1)).transpose(1, 2)


def merge_heads(x):
    return x.transpose(1, 2).flatten(2)


@workload
def gpt2_block(batch=2, seq=7, dim=48, heads=4):
    def fn(x, g1, b1, wqkv, bqkv, wo, bo, g2, b2, wup, bup, wdown, bdown):
        qkv = F.linear(F.layer_norm(x, (dim,), g1, b1), wqkv, bqkv)
        q, k, v = (split_heads(t, heads) for t in qkv.split(dim, -1))
        x = x + F.linear(merge_heads(attend(q, k, v, causal_mask(seq, x.device))), wo, bo)
        h = F.linear(F.layer_norm(x, (dim,), g2, b2), wup, bup)
        return x + F.linear(F.gelu(h, approximate="tanh"), wdown, bdown)

    args = [randn(batch, seq, dim)]
    args += [gain(dim), bias(dim), weight(dim, 3 * dim), bias(3 * dim)]
    args += [weight(dim, dim), bias(dim), gain(dim), bias(dim)]
    args += [weight(dim, 4 * dim), bias(4 * dim), weight(4 * dim, dim), bias(dim)]
    return Case(fn, tuple(args))


@workload
def llama_block(batch=2, seq=7, dim=48, heads=4, kv_heads=2, hidden=100):
    head_dim = dim // heads

    def fn(x, cos, sin, g1, wq, wk, wv, wo, g2, wgate, wup, wdown):
        h = rms_norm(x, g1)
        q = rotate(split_heads(F.linear(h, wq), heads), cos, sin)
        k = rotate(split_heads(F.linear(h, wk), kv_heads), cos, sin)
        v = split_heads(F.linear(h, wv), kv_heads)
        k, v = (t.repeat_interleave(heads // kv_heads, 1) for t in (k, v))
        x = x + F.linear(merge_heads(attend(q, k, v, causal_mask(seq, x.device))), wo)
        h = rms_norm(x, g2)
        return x + F.linear(F.silu(F.linear(h, wgate)) * F.linear(h, wup), wdown)

    kv_dim = kv_heads * head_dim
    args = [randn(batch, seq, dim), *rope_tables(seq, head_dim), gain(dim)]
    args += [weight(dim, dim), weight(dim, kv_dim), weight(dim, kv_dim), weight(dim, dim)]
    args += [gain(dim), weight(dim, hidden), weight(dim, hidden), weight(hidden, dim)]
    return Case(fn, tuple(args))


@workload
def dynamic_gpt2_block(batch=3, **sizes):
    case = gpt2_block(batch, **sizes)
    dynamic = ({0: torch.export.Dim("batch")},) + (None,) * (len(case.args) - 1)
    return Case(case.fn, case.args, dynamic)


@workload
def llama_block_bf16(**sizes):
    return cast(llama_block(**sizes), torch.bfloat16)


def hugging_face(family, inputs, attention="eager", model=None, **config):
    """A randomly initialised model as a function of its inputs, parameters and buffers."""
    import transformers

    config = getattr(transformers, f"{family}Config")(attn_implementation=attention, **config)
    model = getattr(transformers, model or f"{family}Model")(config).eval()
    # Biases start at 0 and gains at 1, which would hide a compiler that dropped them.
    state = {n: p.detach() + 0.05 * torch.randn_like(p) for n, p in model.named_parameters()}
    state.update((n, b.contiguous()) for n, b in model.named_buffers())

    def fn(*args):
        kwargs, tensors = (
            dict(zip(inputs, args, strict=False)),
            dict(zip(state, args[len(inputs) :], strict=True)),
        )
        return torch.func.functional_call(model, tensors, (), kwargs).last_hidden_state

    return Case(fn, (*inputs.values(), *state.values()))


def tokens(batch, seq, vocab, masked=True):
    """Token ids, and a mask that marks the end of the last sequence as padding."""
    inputs = {"input_ids": torch.randint(vocab, (batch, seq))}
    if masked:
        inputs["attention_mask"] = torch.ones(batch, seq, dtype=torch.long)
        inputs["attention_mask"][-1, -2:] = 0
    return inputs


@workload
def hf_gpt2(batch=2, seq=7, dim=48, heads=4, layers=2, vocab=101):
    return hugging_face(
        "GPT2", tokens(batch, seq, vocab),
        n_embd=dim, n_head=heads, n_layer=layers, n_positions=2 * seq, vocab_size=vocab,
        bos_token_id=0, eos_token_id=0, use_cache=False,
    )  # fmt: skip


@workload
def hf_bert(batch=2, seq=7, dim=48, heads=4, layers=2, vocab=101):
    return hugging_face(
        "Bert", tokens(batch, seq, vocab),
        hidden_size=dim, num_attention_heads=heads, num_hidden_layers=layers,
        intermediate_size=4 * dim, max_position_embeddings=2 * seq, vocab_size=vocab,
    )  # fmt: skip


@workload
def hf_llama(
    batch=2, seq=7, dim=48, heads=4, kv_heads=2, hidden=100, layers=2, vocab=101,
    attention="eager", masked=True,
):  # fmt: skip
    return hugging_face(
        "Llama", tokens(batch, seq, vocab, masked), attention,
        hidden_size=dim, num_attention_heads=heads, num_key_value_heads=kv_heads,
        num_hidden_layers=layers, intermediate_size=hidden, vocab_size=vocab,
        max_position_embeddings=2 * seq, use_cache=False,
    )  # fmt: skip


@workload
def hf_llama_sdpa_nomask(**sizes):
    """Default attention and no mask, which brings in a cumsum (tm_tensor.scan)."""
    return hf_llama(attention="sdpa", masked=False, **sizes)


@workload
def hf_vit(batch=2, image=12, patch=4, dim=48, heads=4, layers=2):
    return hugging_face(
        "ViT", {"pixel_values": randn(batch, 3, image, image)},
        hidden_size=dim, num_attention_heads=heads, num_hidden_layers=layers,
        intermediate_size=4 * dim, image_size=image, patch_size=patch,
    )  # fmt: skip


@workload
def lstm_cell(batch=3, dim=5, hidden=6):
    cell = nn.LSTMCell(dim, hidden)
    model = nn.Sequential(cell)
    model.forward = lambda x, h, c: cell(x, (h, c))
    return Case(model, (randn(batch, dim), randn(batch, hidden), randn(batch, hidden)))


@workload
def gru_sequence(batch=2, seq=3, dim=5, hidden=6):
    return Case(nn.GRU(dim, hidden, batch_first=True).eval(), (randn(batch, seq, dim),))


@workload
def dynamic_causal_attention(batch=2, seq=7, dim=12, heads=3, vocab=19):
    """Positions, mask and rotation all follow the length of the sequence."""

    def fn(ids, table, wqkv):
        length = ids.shape[1]
        qkv = F.linear(F.embedding(ids, table), wqkv)
        q, k, v = (split_heads(t, heads) for t in qkv.chunk(3, -1))
        q, k = (rotate(t, *rope_tables(length, dim // heads)) for t in (q, k))
        y = merge_heads(attend(q, k, v, causal_mask(length)))
        return y[:, -1], y.mean(1), y[:, 1:] - y[:, :-1]

    args = randint(vocab, (batch, seq)), randn(vocab, dim), weight(dim, 3 * dim)
    return Case(fn, args, ({1: Dim.DYNAMIC}, None, None))


@workload
def dynamic_encoder(batch=2, seq=5, dim=8):
    layer = trained(nn.TransformerEncoderLayer(dim, 2, 2 * dim, batch_first=True))
    return Case(layer, (randn(batch, seq, dim),), ({1: Dim.DYNAMIC},))


@workload
def greedy_decode(batch=3, seq=4, vocab=17):
    def fn(cache, new, logits):
        cache = cache.clone()
        cache[:, 2] = new
        best, token = logits.log_softmax(-1).max(-1)
        return cache, best, token, logits.argmin(0), logits.argmax(), F.one_hot(token, vocab)

    return Case(fn, (randn(batch, seq, 6), randn(batch, 6), randn(batch, vocab)))


@workload
def hf_t5_encoder(batch=2, seq=7, dim=16, vocab=31):
    return hugging_face(
        "T5", tokens(batch, seq, vocab), model="T5EncoderModel",
        d_model=dim, d_kv=4, d_ff=dim, num_heads=2, num_layers=1, vocab_size=vocab,
    )  # fmt: skip


@workload
def dynamic_hf_gpt2(**sizes):
    case = hf_gpt2(**{"dim": 16, "layers": 1, "vocab": 31} | sizes)
    dynamic = ({1: Dim.DYNAMIC},) * 2 + (None,) * (len(case.args) - 2)
    return Case(case.fn, case.args, dynamic)
