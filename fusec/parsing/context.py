"""The dialects that fusec reads."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.ir import Dialect
from xdsl.universe import Universe

from fusec.universe import DIALECTS

_OVERRIDES = {
    "affine": "upstream.affine:Affine",
    "arith": "upstream.arith:Arith",
    "chlo": "stablehlo:CHLO",
    "gpu": "upstream.gpu:GPU",
    "linalg": "upstream.linalg:Linalg",
    "math": "upstream.arith:Math",
    "sdy": "stablehlo:Shardy",
    "stablehlo": "stablehlo:StableHLO",
    "tensor": "upstream.tensor:Tensor",
    "tm_tensor": "upstream.tm_tensor:TMTensor",
}
"""Dialects whose names belong to others. As plugins they would clash, so only we load them."""


def make_context(allow_unregistered: bool = False) -> Context:
    """A context with xDSL's dialects, every plugin's and fusec's, each loaded on first use."""
    context = Context(allow_unregistered)
    for name, load in _dialects().items():
        context.register_dialect(name, load)
    return context


@cache
def _dialects() -> dict[str, Callable[[], Dialect]]:
    overrides = {name: partial(_load, path) for name, path in _OVERRIDES.items()}
    try:
        plugins = Universe.get_multiverse().all_dialects
    except (ImportError, ValueError):
        # A broken plugin, or two that clash, must not stop a file that uses neither.
        plugins = {}
    return {**plugins, **get_all_dialects(), **DIALECTS, **overrides}


def _load(path: str) -> Dialect:
    module, name = path.split(":")
    dialect: Dialect = getattr(import_module(f"fusec.dialects.{module}"), name)
    return dialect
