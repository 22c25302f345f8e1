"""Whole models with seeded weights, for `tools/bench race --mode models`.

Each entry gives a module and its arguments. Those of `transformers` have their default
configurations, but for what is listed here and a vocabulary of 8,192.
"""

from functools import partial

import torch
from torch import nn
from torch.nn import Sequential

VOCABULARY = 8192
LLAMA = {
    "hidden_size": 576,
    "num_attention_heads": 9,
    "num_key_value_heads": 3,
    "intermediate_size": 1536,
}


class FirstOutput(nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, x):
        return self.model(x)[0]


class Decoding(FirstOutput):
    """The logits of one more token, given each layer's keys and values so far."""

    def forward(self, token, *past):
        from transformers import DynamicCache

        cache = DynamicCache()
        for layer, (keys, values) in enumerate(zip(past[::2], past[1::2], strict=True)):
            cache.update(keys, values, layer)
        return self.model(token, past_key_values=cache, use_cache=True)[0]


def _transformers(name, shape, **options):
    """A shape of two axes is one of tokens."""
    import transformers
    from transformers.models.whisper.modeling_whisper import WhisperEncoder

    kind = WhisperEncoder if name == "WhisperEncoder" else getattr(transformers, name)
    x = torch.randint(VOCABULARY, shape) if len(shape) == 2 else torch.randn(shape)
    config = kind.config_class(vocab_size=VOCABULARY, use_cache=False, pad_token_id=0, **options)
    return FirstOutput(kind(config)), [x]


def _decoding(layers=8, cached=1024):
    model, token = _transformers("LlamaForCausalLM", (1, 1), num_hidden_layers=layers, **LLAMA)
    return Decoding(model.model), [*token, *torch.randn(2 * layers, 1, 3, cached, 64)]


def _hf(name, shape=(1, 3, 224, 224), **options):
    return partial(_transformers, name, shape, **options)


def _chain(shape, *layers):
    """A layer is its class's name and its arguments."""
    return lambda: (
        Sequential(*(getattr(nn, name)(*rest) for name, *rest in layers)),
        [torch.randn(shape)],
    )


def _block(inputs, outputs, stride=1):
    convolution = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
    return Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class UNet(nn.Module):
    def __init__(self, width, depth):
        super().__init__()
        self.first, self.inner = _block(width, width), None
        if depth:
            self.inner = Sequential(
                nn.MaxPool2d(2),
                _block(width, 2 * width),
                UNet(2 * width, depth - 1),
                nn.ConvTranspose2d(2 * width, width, 2, 2),
            )
            self.last = _block(2 * width, width)

    def forward(self, x):
        x = self.first(x)
        return x if self.inner is None else self.last(torch.cat([x, self.inner(x)], 1))


def _unet():
    model = Sequential(_block(3, 32), UNet(32, 3), nn.Conv2d(32, 2, 1))
    return model, [torch.randn(1, 3, 128, 128)]


def _generator(widths=(256, 128, 64, 32)):
    layers = [nn.ConvTranspose2d(100, widths[0], 4)]
    for inputs, outputs in zip(widths, (*widths[1:], 3), strict=True):
        layers += [nn.BatchNorm2d(inputs), nn.ReLU(), nn.ConvTranspose2d(inputs, outputs, 4, 2, 1)]
    return Sequential(*layers, nn.Tanh()), [torch.randn(16, 100, 1, 1)]


class Classifier(nn.Module):
    """Gives the loss."""

    def __init__(self, *layers):
        super().__init__()
        self.layers = Sequential(*layers)

    def forward(self, x, labels):
        return nn.functional.cross_entropy(self.layers(x).flatten(0, -2), labels.flatten())


def _small_transformer(width=256):
    layers = (
        nn.TransformerEncoderLayer(
            width, 4, 4 * width, 0, "gelu", batch_first=True, norm_first=True
        )
        for _ in range(4)
    )
    model = Classifier(nn.Embedding(2048, width), *layers, nn.Linear(width, 2048))
    return model, [*torch.randint(2048, (2, 8, 128))]


def _small_cnn():
    blocks = _block(3, 32), _block(32, 32), nn.MaxPool2d(2), _block(32, 64), _block(64, 128, 2)
    model = Classifier(*blocks, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(128, 10))
    return model, [torch.randn(128, 3, 32, 32), torch.randint(10, (128,))]


MODELS = {
    "resnet50": _hf("ResNetModel"),
    "mobilenet_v2": _hf("MobileNetV2Model"),
    "convnext": _hf("ConvNextModel", depths=[2, 2, 2, 2]),
    "vit": _hf("ViTModel", num_hidden_layers=2),
    "bert": _hf("BertModel", (4, 128), num_hidden_layers=2),
    "whisper": _hf("WhisperEncoder", (1, 80, 3000), encoder_layers=2),
    "llama_prefill": _hf("LlamaForCausalLM", (1, 2048), num_hidden_layers=2, **LLAMA),
    "llama_decode": _decoding,
}

TRAINING = {"train_transformer": _small_transformer, "train_cnn": _small_cnn}

CHAINS = {
    "few_channels": _chain((128, 3, 32, 32), ("Conv2d", 3, 16, 3), ("Hardswish",)),
    "many_channels": _chain(
        (8, 64, 56, 56), ("Conv2d", 64, 128, 3), ("BatchNorm2d", 128), ("ReLU",), ("MaxPool2d", 2)
    ),
    "group_norm": _chain((32, 8, 32, 32), ("Conv2d", 8, 32, 3), ("GroupNorm", 8, 32), ("Tanh",)),
    "volume": _chain((8, 3, 16, 32, 32), ("Conv3d", 3, 16, 3), ("Softmax", 1), ("MaxPool3d", 2)),
    "transposed": _chain((8, 32, 32, 32), ("ConvTranspose2d", 32, 64, 3, 2, 1, 1), ("GELU",)),
    "transposed_volume": _chain(
        (4, 16, 8, 16, 16),
        ("ConvTranspose3d", 16, 32, 3, 2, 1),
        ("InstanceNorm3d", 32),
        ("AvgPool3d", 2),
    ),
    "separable": _chain(
        (8, 24, 56, 56),
        *(("Conv2d", 24, 144, 1), ("ReLU6",), ("Conv2d", 144, 144, 3, 1, 1, 1, 144)),
        *(("ReLU6",), ("Conv2d", 144, 24, 1)),
    ),
    "linear_norm": _chain((512, 1024), ("Linear", 1024, 1024), ("GroupNorm", 16, 1024), ("SiLU",)),
}

UNTUNED = {
    "efficientnet": _hf(
        "EfficientNetModel", width_coefficient=1.0, depth_coefficient=1.0, hidden_dim=1280
    ),
    "regnet": _hf("RegNetModel", depths=[1, 2, 2, 1]),
    "poolformer": _hf("PoolFormerModel", depths=[1, 1, 2, 1]),
    "mobilevit": _hf("MobileViTModel", (1, 3, 256, 256)),
    "segformer": _hf("SegformerModel", (1, 3, 256, 256)),
    "swin": _hf("SwinModel", depths=[2, 2, 2, 2]),
    "t5_encoder": _hf("T5EncoderModel", (2, 256), num_layers=2),
    "gpt2": _hf("GPT2Model", (1, 512), n_layer=2),
    "albert": _hf(
        "AlbertModel",
        (4, 128),
        num_hidden_layers=2,
        hidden_size=768,
        num_attention_heads=12,
        intermediate_size=3072,
    ),
    "unet": _unet,
    "generator": _generator,
}
"""These stand for programs not yet seen, so no kernel or heuristic may be chosen by their times."""

FAMILIES = {"models": MODELS, "training": TRAINING, "chains": CHAINS, "untuned": UNTUNED}


def build(family, name):
    """The same module and arguments in every process."""
    torch.manual_seed(0)
    model, arguments = FAMILIES[family][name]()
    # Under their first statistics, batch norms would shrink the activations to denormals.
    norms = [m for m in model.modules() if isinstance(m, nn.modules.batchnorm._BatchNorm)]
    for norm in norms:
        norm.reset_parameters()
        norm.momentum = 1.0
    if norms:
        with torch.no_grad():
            model.train()(*(torch.cat([x, x.flip(-1)]) if len(x) == 1 else x for x in arguments))
    return model.train(family == "training"), [x.clone() for x in arguments]
