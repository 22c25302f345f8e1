"""Runs model families through `torch.compile(backend="fusec")` with no fallback, beside eager.

    python tools/compare models                  # every job, on the CPU
    python tools/compare models 'train_*' t5     # some of them

The models are `transformers` classes with tiny configurations and seeded weights.
"""

import argparse
import copy
import time
import traceback
from fnmatch import fnmatch
from functools import partial

import torch
import transformers as hf
from torch._dynamo.utils import counters

OPTIONS = {"fallback": False}
VOCABULARY = 96
TEXT = {
    "vocab_size": VOCABULARY,
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "max_position_embeddings": 64,
}
DECODER = TEXT | {"num_key_value_heads": 2, "bos_token_id": 0, "eos_token_id": None}


def compiled(function, **settings):
    return torch.compile(function, backend="fusec", options=OPTIONS, **settings)


def tokens(*shape):
    return torch.randint(1, VOCABULARY, shape)


def assert_close(got, want, tolerance=1e-4):
    """In norm, so that an element near zero is held to the scale of its tensor."""
    assert got.shape == want.shape and got.dtype == want.dtype
    error, size = (got.double() - want.double()).norm(), want.double().norm()
    assert error <= tolerance * size + 1e-6, f"off by {error / size:.1e} in norm"


def gpt2(dropout=0.0, layers=2):
    rates = dict.fromkeys(("resid_pdrop", "embd_pdrop", "attn_pdrop"), dropout)
    sizes = {"n_positions": 64, "n_embd": 32, "n_layer": layers, "n_head": 4}
    ends = {"bos_token_id": 0, "eos_token_id": None}
    return hf.GPT2LMHeadModel(hf.GPT2Config(vocab_size=VOCABULARY, **sizes, **rates, **ends))


def llama(layers=2):
    # Weights of the default size would give one token over and over.
    sizes = DECODER | {"num_hidden_layers": layers, "initializer_range": 0.3}
    return hf.LlamaForCausalLM(hf.LlamaConfig(**sizes))


def resnet():
    sizes = {"embedding_size": 8, "hidden_sizes": [8, 16], "depths": [1, 1], "num_labels": 4}
    return hf.ResNetForImageClassification(hf.ResNetConfig(layer_type="basic", **sizes))


def train(model, batch, steps, wrap, rate=1e-2):
    """The losses of AdamW on one batch. `wrap` is given the model, and the optimiser's step."""
    # Some gradients are zero but for rounding, which the default `eps` would turn into full steps.
    optimiser = torch.optim.AdamW(model.train().parameters(), lr=rate, eps=1e-4)
    forward, step, losses = wrap(model), wrap(optimiser.step), []
    for _ in range(steps):
        optimiser.zero_grad()
        (loss := forward(**batch).loss).backward()
        step()
        losses.append(loss.detach())
    return torch.stack(losses)


def trains_as_eager(model, batch, steps=4):
    twin = copy.deepcopy(model)
    assert_close(train(model, batch, steps, compiled), train(twin, batch, steps, lambda f: f))
    for got, want in zip(model.state_dict().values(), twin.state_dict().values(), strict=True):
        assert_close(got, want, 1e-3)


def train_language_model(make=gpt2):
    ids = tokens(2, 12)
    trains_as_eager(make(), {"input_ids": ids, "labels": ids})


def train_with_dropout():
    """The loss falls, and the seed alone decides how."""
    model, ids, runs = gpt2(dropout=0.1), tokens(2, 12), []
    for seed in (1, 1, 2):
        torch.manual_seed(seed)
        runs.append(train(copy.deepcopy(model), {"input_ids": ids, "labels": ids}, 12, compiled))
    assert torch.equal(runs[0], runs[1]) and not torch.equal(runs[0], runs[2])
    assert all(losses[-1] < 0.6 * losses[0] for losses in runs), runs


def train_cnn():
    trains_as_eager(
        resnet(), {"pixel_values": torch.randn(4, 3, 32, 32), "labels": torch.arange(4)}
    )


def generate(make=llama):
    model, prompt = make().eval(), tokens(2, 5)
    settings = {"max_new_tokens": 10, "do_sample": False, "pad_token_id": 0}
    settings |= {"attention_mask": torch.ones_like(prompt), "cache_implementation": "static"}
    want = model.generate(prompt, **settings)
    model.forward = compiled(model.forward, fullgraph=True)
    assert torch.equal(got := model.generate(prompt, **settings), want), (got, want)
    assert len(got[:, 5:].unique()) > 2


def serve_encoder(layers=2):
    """Twenty combinations of batch and sequence, with padding, from one graph."""
    model = hf.BertModel(hf.BertConfig(**TEXT | {"num_hidden_layers": layers})).eval()
    served, before = compiled(model, dynamic=True), counters["stats"]["unique_graphs"]
    with torch.no_grad():
        for batch in (3, 2, 5, 8):
            for length in (7, 2, 16, 33, 50):
                ids = tokens(batch, length)
                mask = (torch.arange(length) < torch.randint(1, length + 1, (batch, 1))).long()
                assert_close(served(ids, mask)[0], model(ids, mask)[0])
    assert counters["stats"]["unique_graphs"] - before == 1


def infers_as_eager(make):
    model, inputs = make()
    with torch.no_grad():
        assert_close(compiled(model.eval())(**inputs)[0], model(**inputs)[0])


def whisper():
    sizes = {"vocab_size": VOCABULARY, "num_mel_bins": 16, "d_model": 32}
    for side in ("encoder", "decoder"):
        sizes |= {f"{side}_layers": 1, f"{side}_attention_heads": 4, f"{side}_ffn_dim": 48}
    ids = dict.fromkeys(("pad", "bos", "eos", "decoder_start"), 0)
    sizes |= {f"{name}_token_id": value for name, value in ids.items()}
    config = hf.WhisperConfig(max_source_positions=20, max_target_positions=16, **sizes)
    inputs = {"input_features": torch.randn(2, 16, 40), "decoder_input_ids": tokens(2, 6)}
    return hf.WhisperForConditionalGeneration(config), inputs


def t5():
    config = hf.T5Config(
        vocab_size=VOCABULARY, d_model=32, d_kv=8, d_ff=48, num_layers=2, num_heads=4
    )
    inputs = {"input_ids": tokens(2, 20), "decoder_input_ids": tokens(2, 6)}
    return hf.T5ForConditionalGeneration(config), inputs


def swin():
    sizes = {"image_size": 32, "patch_size": 2, "embed_dim": 16, "window_size": 4}
    config = hf.SwinConfig(depths=[2, 2], num_heads=[2, 4], **sizes)
    return hf.SwinModel(config), {"pixel_values": torch.randn(2, 3, 32, 32)}


JOBS = {
    "train_gpt2": train_language_model,
    "train_llama": partial(train_language_model, llama),
    "train_dropout": train_with_dropout,
    "train_resnet": train_cnn,
    "generate_llama": generate,
    "serve_bert": serve_encoder,
    **{make.__name__: partial(infers_as_eager, make) for make in (whisper, t5, swin)},
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("patterns", nargs="*", default=["*"], help=f"of: {', '.join(JOBS)}")
    parser.add_argument("--device", default="cpu", help="fusec's device")
    arguments = parser.parse_args()
    OPTIONS["device"], failed = arguments.device, []
    names = [name for name in JOBS if any(fnmatch(name, each) for each in arguments.patterns)]
    if not names:
        parser.error("no job has such a name")
    for name in names:
        torch.compiler.reset()
        torch.manual_seed(0)
        start = time.process_time()
        try:
            JOBS[name]()
        except Exception:
            traceback.print_exc(limit=-8)
            failed.append(name)
        verdict = "FAILED" if name in failed else "ok"
        print(f"{name}: {verdict} ({time.process_time() - start:.0f} s of CPU)", flush=True)
    return bool(failed)
