"""`fusec-run`: its flags. NumPy is imported only once there is work to do."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from fusec.cli.console import Tool, plugin_option, version_option

_DEVICES = ("auto", "cuda", "cuda-sim", "cpu", "reference")

_TRUTH = {"true": True, "false": False}


def _options(ctx: click.Context, flag: click.Parameter, texts: Sequence[str]) -> dict[str, object]:
    pairs = [pair.partition("=") for text in texts for pair in text.split()]
    if not all(name and value for name, _, value in pairs):
        raise click.BadParameter("expected NAME=VALUE, such as reuse=color")
    return {name.replace("-", "_"): _TRUTH.get(value, value) for name, _, value in pairs}


def _positions(ctx: click.Context, flag: click.Parameter, texts: Sequence[str]) -> list[int]:
    words = [word.strip() for text in texts for word in text.split(",")]
    if not all(re.fullmatch(r"[0-9]{1,9}", word) for word in words):
        raise click.BadParameter("expected positions of arguments, such as 0,2")
    return list(map(int, words))


def _sizes(
    ctx: click.Context, flag: click.Parameter, texts: Sequence[str]
) -> dict[str, tuple[int, ...]]:
    sizes = {}
    for text in texts:
        name, _, shape = text.rpartition("=")
        if not re.fullmatch(r"[0-9]{1,18}(x[0-9]{1,18})*" if name else r"[0-9]{1,18}", shape):
            raise click.BadParameter(f"expected a number, or a shape such as arg0=4x128: '{text}'")
        sizes[name] = tuple(map(int, shape.split("x")))
    return sizes


@click.command("fusec-run", cls=Tool)
@click.argument("file", default="-")
@click.option(
    "-i", "--inputs", multiple=True, type=click.Path(path_type=Path), metavar="FILE",
    help="An .npz or safetensors file with arg0, arg1, ..., or an .npy file for each argument.",
)  # fmt: skip
@click.option(
    "-o", "--output", default="-", metavar="FILE",
    help="Save out0, out1, ... as an .npz file instead of printing them.",
)  # fmt: skip
@click.option(
    "-d", "--device", type=click.Choice(_DEVICES), default="auto",
    help="Where to run. The default, auto, is a GPU if one works and else the CPU.",
)  # fmt: skip
@click.option("--check", is_flag=True, help="Compare the results with the reference interpreter's.")
@click.option(
    "--tolerance", type=click.FloatRange(min=0), metavar="FLOAT",
    help="The relative error that --check allows. By default it follows the narrowest float type.",
)  # fmt: skip
@click.option("--entry", metavar="NAME", help="The function to run. The default is main.")
@click.option("--arch", metavar="ARCH", help="What to compile for, such as sm_90 or avx2.")
@click.option(
    "-O", "--option", "options", multiple=True, metavar="NAME=VALUE", callback=_options,
    help="An option of fusec-pipeline: strategy, cost-model, reuse, measure, tf32 or libraries.",
)  # fmt: skip
@click.option(
    "--donate", multiple=True, metavar="N,...", callback=_positions,
    help="The positions of arguments that the program may overwrite. No input file is changed.",
)  # fmt: skip
@click.option(
    "--size", "sizes", multiple=True, metavar="N|ARG=SHAPE", callback=_sizes,
    help="For seeded inputs: every dynamic size (8 by default), or one shape, as in arg0=4x128.",
)  # fmt: skip
@click.option(
    "--seed", type=click.IntRange(min=0), default=0, metavar="N", help="Seeds the inputs."
)
@click.option("--profile", is_flag=True, help="Print each kernel's time and bandwidth.")
@plugin_option
@version_option
def main(**flags: Any) -> None:
    """Compiles the MLIR in FILE or on standard input, from any stage, and runs it.

    FILE may also be a saved program, from `fusec-opt -t program`. Without --inputs, the inputs
    are random numbers from a fixed seed.

    \b
      fusec-run model.mlir --check
      fusec-run model.mlir --inputs in.npz -o out.npz --device cuda
    """
    from fusec.cli.runner import RunCommand

    RunCommand(**flags).run()
