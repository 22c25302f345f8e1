"""Compiles a long chain and a model with large weights, each beside a tenth of itself.

    python tools/bench scale [chain] [weights] [--ops 100000] [--megabytes 1024]

Each is compiled by a fresh fusec-opt, from text to the emitted files. "Net" figures leave out what
the smallest such program takes, which is the start of Python and the imports.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

_WIDTH = 1024
_LAYER_MEGABYTES = _WIDTH * _WIDTH * 4 >> 20


def chain(ops: int) -> Iterator[str]:
    """Each op reads the one before. The order is random, so that no two kernels are alike."""
    type_, rng = "tensor<64x256xf32>", random.Random(0)
    yield f"func.func @main(%x0: {type_}, %y: {type_}) -> {type_} {{\n"
    for i in range(ops):
        op = rng.choice(["add %y,", "multiply %y,", "subtract %y,", "tanh", "sine"])
        yield f"%x{i + 1} = stablehlo.{op} %x{i} : {type_}\n"
    yield f"return %x{ops} : {type_}\n}}\n"


def weights(megabytes: int) -> Iterator[str]:
    """Dense layers whose weights are resources at the end of the file, as PyTorch's are."""
    rows, square = f"tensor<8x{_WIDTH}xf32>", f"tensor<{_WIDTH}x{_WIDTH}xf32>"
    layers, rng = max(round(megabytes / _LAYER_MEGABYTES), 1), random.Random(0)
    yield f"func.func @main(%x0: {rows}) -> {rows} {{\n%zero = arith.constant dense<0.0> : {rows}\n"
    for i in range(layers):
        yield f"""%w{i} = arith.constant dense_resource<w{i}> : {square}
%e{i} = tensor.empty() : {square}
%t{i} = linalg.transpose ins(%w{i} : {square}) outs(%e{i} : {square}) permutation = [1, 0]
%m{i} = linalg.matmul ins(%x{i}, %t{i} : {rows}, {square}) outs(%zero : {rows}) -> {rows}
%x{i + 1} = math.tanh %m{i} : {rows}
"""
    yield f"return %x{layers} : {rows}\n}}\n{{-# dialect_resources: {{ builtin: {{\n"
    for i in range(layers):
        yield f'{", " * (i > 0)}w{i}: "0x04000000{rng.randbytes(_LAYER_MEGABYTES << 20).hex()}"\n'
    yield "} } #-}\n"


def cost(text: Iterator[str], device: str) -> tuple[float, float]:
    """CPU seconds and peak MiB. The units of the peak are Linux's."""
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder) / "model.mlir").open("w") as stream:
            stream.writelines(text)
        flags = ["-p", f"fusec-pipeline{{device={device}}}", "-t", "numba", "-o", "model.py"]
        tool = Path(sys.executable).with_name("fusec-opt")
        _, status, usage = os.wait4(subprocess.Popen([tool, path, *flags], cwd=folder).pid, 0)
    if status:
        raise click.ClickException(f"fusec-opt ended with {os.waitstatus_to_exitcode(status)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(["chain", "weights"]))
@click.option("--ops", default=100_000, help="The length of the whole chain.")
@click.option("--megabytes", default=1024, help="The weights of the whole model.")
@click.option("--device", type=click.Choice(["cpu", "cuda"]), default="cpu")
def main(parts: tuple[str, ...], ops: int, megabytes: int, device: str) -> None:
    for program, size, unit in ((chain, ops, "ops"), (weights, megabytes, "MiB")):
        if parts and program.__name__ not in parts:
            continue
        costs = []
        for part in (1, size // 10, size):
            costs.append(taken := cost(program(part), device))
            label = "the smallest" if part == 1 else f"{part:,} {unit}"
            click.echo(f"{program.__name__}, {label}: {taken[0]:.1f} s, {taken[1]:,.0f} MiB")
        for name, (least, tenth, whole) in zip(
            ("time", "memory"), zip(*costs, strict=True), strict=True
        ):
            net = (whole - least) / (tenth - least)
            click.echo(f"  {name}, whole over tenth: {whole / tenth:.1f}, net {net:.1f}")
