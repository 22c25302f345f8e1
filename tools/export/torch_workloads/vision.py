"""Convolutions, pooling and resampling."""

import torch.nn.functional as F
from torch import nn, randn
from torch.export import Dim

from export.torch_workloads.case import Case, trained, workload


@workload
def cnn_classifier(batch=2, image=15):
    model = nn.Sequential(
        nn.Conv2d(3, 6, 3, stride=2, padding=1), nn.BatchNorm2d(6), nn.ReLU(),
        nn.MaxPool2d(3, stride=2, padding=1), nn.Conv2d(6, 4, 2), nn.ELU(),
        nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(4, 5), nn.LogSoftmax(-1),
    )  # fmt: skip
    return Case(trained(model), (randn(batch, 3, image, image),))


@workload
def grouped_convolutions(batch=2, image=9):
    model = nn.Sequential(
        nn.Conv2d(4, 6, (3, 2), padding=2, dilation=2, groups=2), nn.Hardswish(),
        nn.Conv2d(6, 6, 3, stride=(2, 1), padding=1, groups=6), nn.ReLU6(),
        nn.Conv2d(6, 4, 1), nn.AvgPool2d(3, 2, 1, count_include_pad=False),
    )  # fmt: skip
    return Case(trained(model), (randn(batch, 4, image, image),))


@workload
def upsampling_decoder(batch=2, image=4):
    model = nn.Sequential(
        nn.ConvTranspose2d(3, 4, 3, stride=2, padding=1), nn.InstanceNorm2d(4), nn.LeakyReLU(),
        nn.PixelShuffle(2), nn.ReflectionPad2d(1), nn.Upsample(scale_factor=2),
        nn.Upsample(size=(9, 11), mode="bilinear"),
    )  # fmt: skip
    return Case(trained(model), (randn(batch, 3, image, image),))


@workload
def pooling_variants(batch=2, channels=3, image=7):
    def fn(x):
        return (
            *F.max_pool2d(x, 2, return_indices=True),
            F.max_pool2d(x, 3, 2, ceil_mode=True),
            F.avg_pool2d(x, 2),
            F.max_pool1d(x[0], 2),
        )

    return Case(fn, (randn(batch, channels, image, image),))


@workload
def adaptive_pooling(batch=2, channels=3, image=7):
    def fn(x):
        return F.adaptive_avg_pool2d(x, (3, 2)), *F.adaptive_max_pool2d(x, (2, 3), True)

    return Case(fn, (randn(batch, channels, image, image),))


@workload
def volume_convolution(size=5):
    model = nn.Sequential(nn.Conv3d(2, 3, 2, padding=1), nn.Softplus(), nn.MaxPool3d(2))
    return Case(trained(model), (randn(1, 2, size, size, size),))


@workload
def dynamic_audio_frontend(batch=2, length=21):
    model = nn.Sequential(
        nn.Conv1d(2, 4, 3, padding=1), nn.GELU(), nn.Conv1d(4, 6, 3, stride=2), nn.GLU(1)
    )
    return Case(trained(model), (randn(batch, 2, length),), ({0: Dim.DYNAMIC, 2: Dim.DYNAMIC},))


@workload
def grid_sample(image=5):
    def fn(x, grid):
        return F.grid_sample(x, grid, align_corners=False)

    return Case(fn, (randn(2, 2, image, image), 0.7 * randn(2, 3, 4, 2)))
