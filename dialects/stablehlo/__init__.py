"""StableHLO, CHLO and Shardy's annotations, as JAX prints them.

An op is a row of a table. Ops that fusec cannot compile are listed too, so that a program which
uses them parses, and all of them can be reported in one run.
"""

from typing import Any

from xdsl.ir import Attribute, Dialect
from xdsl.irdl import traits_def
from xdsl.traits import IsTerminator

from fusec.dialects.stablehlo import checks
from fusec.dialects.stablehlo.attributes import (
    CHLO_WORDS,
    RECORDS,
    VERBATIM,
    WORDS,
    ConvAttr,
    FutureType,
    RecordAttr,
    TokenType,
    WordAttr,
)
from fusec.dialects.stablehlo.base import ANY, HloOp, Row
from fusec.dialects.stablehlo.syntax import Reader, parse_custom, print_plain

_SOME, _SEVERAL = ANY[1:], ANY[2:]


def _each(names: str, row: Row) -> dict[str, Row]:
    return dict.fromkeys(names.split(), row)


_PADDING = {"low": "edge_padding_low", "high": "edge_padding_high", "interior": "interior_padding"}

_STABLEHLO = {
    **_each(
        "cbrt ceil cosine count_leading_zeros exponential exponential_minus_one floor log"
        " log_plus_one logistic negate not popcnt round_nearest_afz round_nearest_even rsqrt sign"
        " sine sqrt tan tanh",
        Row(1, checks.same_type),
    ),
    **_each(
        "add and atan2 divide maximum minimum multiply or power remainder shift_left"
        " shift_right_arithmetic shift_right_logical subtract xor",
        Row(2, checks.same_type),
    ),
    **_each("abs convert imag is_finite real", Row(1, checks.same_shape)),
    **_each("clamp select", Row(3, checks.select_or_clamp)),
    "bitcast_convert": Row(1),
    "complex": Row(2, checks.complex_),
    "compare": Row(2, checks.compare, read=Reader.compare),
    "reduce_precision": Row(1, checks.same_type, read=Reader.reduce_precision),
    "map": Row(_SOME, checks.map_, regions=1),
    # Constants and views
    "constant": Row(0, checks.constant, read=Reader.constant),
    "iota": Row(0, checks.iota, {"dim": "iota_dimension"}),
    "dynamic_iota": Row(1, checks.iota, {"dim": "iota_dimension"}),
    "get_dimension_size": Row(1, checks.get_dimension_size, {"dim": "dimension"}),
    "broadcast": Row(1, checks.broadcast, {"sizes": "broadcast_sizes"}),
    "broadcast_in_dim": Row(1, checks.broadcast_in_dim, {"dims": "broadcast_dimensions"}),
    "dynamic_broadcast_in_dim": Row(2, checks.broadcast_in_dim, {"dims": "broadcast_dimensions"}),
    "reshape": Row(1, checks.reshape),
    "dynamic_reshape": Row(2, checks.reshape),
    "transpose": Row(1, checks.transpose, {"dims": "permutation"}),
    "reverse": Row(1, checks.reverse, {"dims": "dimensions"}),
    "concatenate": Row(_SOME, checks.concatenate, {"dim": "dimension"}),
    "pad": Row(2, checks.pad, _PADDING),
    "dynamic_pad": Row(5, checks.pad),
    # Indexing
    "slice": Row(1, checks.slice_, read=Reader.slice),
    "real_dynamic_slice": Row(4, checks.real_dynamic_slice),
    "dynamic_slice": Row(_SOME, checks.dynamic_slice, {"sizes": "slice_sizes"}),
    "dynamic_update_slice": Row(_SEVERAL, checks.dynamic_update_slice),
    "torch_index_select": Row(2),
    "gather": Row(2, checks.gather),
    "dynamic_gather": Row(3, checks.gather),
    "scatter": Row(_SEVERAL, checks.scatter, results=_SOME, regions=1),
    # Reductions and contractions
    "reduce": Row(_SEVERAL, checks.reduce, read=Reader.reduce, results=_SOME, regions=1),
    "reduce_window": Row(_SEVERAL, checks.reduce_window, results=_SOME, regions=1),
    "sort": Row(_SOME, checks.sort, results=_SOME, regions=1),
    "select_and_scatter": Row(3, checks.select_and_scatter, regions=2),
    "batch_norm_inference": Row(5, checks.batch_norm),
    "batch_norm_training": Row(3, checks.batch_norm, results=3),
    "batch_norm_grad": Row(5, checks.batch_norm, results=3),
    "dot": Row(2, read=Reader.dot),
    "dot_general": Row(2, checks.dot_general, read=Reader.dot),
    "convolution": Row(2, checks.convolution, read=Reader.convolution),
    "dynamic_conv": Row(3, checks.convolution),
    # Control
    "while": Row(ANY, checks.while_, read=Reader.while_, results=ANY, regions=2, takes_tuples=True),
    "if": Row(1, checks.branches, results=ANY, regions=2, takes_tuples=True),
    "case": Row(1, checks.branches, results=ANY, regions=_SOME, takes_tuples=True),
    "tuple": Row(ANY, checks.tuple_, takes_tuples=True),
    "get_tuple_element": Row(
        1, checks.get_tuple_element, read=Reader.get_tuple_element, takes_tuples=True
    ),
    "return": Row(ANY, results=0),
    "optimization_barrier": Row(ANY, checks.unchanged, results=ANY, takes_tuples=True),
    "composite": Row(ANY, read=Reader.composite, results=ANY, regions=ANY),
    "custom_call": Row(ANY, read=Reader.custom_call, results=ANY),
    "after_all": Row(ANY, checks.tokens, takes_tuples=True),
    "create_token": Row(0, checks.tokens, takes_tuples=True),
    # Collectives
    **_each("partition_id replica_id", Row(0)),
    **_each(
        "all_gather all_to_all collective_broadcast collective_permute", Row(_SOME, results=_SOME)
    ),
    **_each("all_reduce reduce_scatter", Row(_SOME, results=_SOME, regions=1)),
    "async_start": Row(ANY, regions=1),
    "async_done": Row(1, results=ANY),
    # Read only to be reported
    **_each("infeed outfeed recv send", Row(ANY, results=ANY, regions=ANY)),
    **_each("uniform_dequantize uniform_quantize", Row(1)),
    "set_dimension_size": Row(2, keywords={"dim": "dimension"}),
    # Library routines and random numbers
    "triangular_solve": Row(2),
    "cholesky": Row(1, keywords={"lower": "lower"}),
    "fft": Row(1, keywords={"type": "fft_type", "length": "fft_length"}),
    "rng": Row(3, keywords={"distribution": "rng_distribution"}),
    "rng_bit_generator": Row(1, keywords={"algorithm": "rng_algorithm"}, results=2),
}

_GENERIC = (
    *("after_all", "create_token", "tuple", "gather", "dynamic_gather", "dynamic_conv"),
    *("batch_norm_inference", "batch_norm_training", "batch_norm_grad"),
)
"""Ops that have no custom form, besides those with regions."""

_BINARY = (
    "add and atan2 compare complex divide maximum minimum multiply or power remainder select"
    " shift_left shift_right_arithmetic shift_right_logical subtract xor"
)
BROADCASTING = {
    **{f"chlo.broadcast_{name}": f"stablehlo.{name}" for name in _BINARY.split()},
    **{f"chlo.broadcast_{name}": f"chlo.{name}" for name in ("next_after", "polygamma", "zeta")},
}
"""For each op that broadcasts its operands, the op that it then applies."""

_CHLO = {
    **{name.removeprefix("chlo."): Row(3 if "select" in name else 2) for name in BROADCASTING},
    "constant_like": Row(1),
    **_each(
        "acos acosh asin asinh atan atanh bessel_i1e conj cosh digamma erf erf_inv erfc lgamma sinh"
        " square tan",
        Row(1, checks.same_type),
    ),
    **_each("is_inf is_neg_inf is_pos_inf", Row(1, checks.same_shape)),
    **_each("mulhi next_after polygamma zeta", Row(2, checks.same_type)),
    "constant": _STABLEHLO["constant"],
    "top_k": Row(1, checks.top_k, {"k": "k"}, read=Reader.call, results=2),
}

_SHARDY = {
    "mesh": Row(0, read=Reader.mesh, results=0),
    **_each("reshard sharding_constraint", Row(1, checks.unchanged, read=Reader.sharding)),
}

_ATTRIBUTES: list[type[Attribute]] = [ConvAttr, FutureType, TokenType]
_ATTRIBUTES += [*WORDS.values(), *CHLO_WORDS.values(), *RECORDS.values(), *VERBATIM.values()]

OPS: dict[str, type[HloOp]] = {}
"""Every op of the three dialects, by its full name."""


def _dialect(dialect: str, rows: dict[str, Row]) -> Dialect:
    for short, row in rows.items():
        traits = traits_def(IsTerminator()) if short == "return" else traits_def()
        members: dict[str, Any] = {"name": f"{dialect}.{short}", "row": row, "traits": traits}
        members["parse"] = classmethod(parse_custom)
        generic = row.regions or not (row.check or short == "return") or short in _GENERIC
        if row.read in (None, Reader.constant, Reader.compare) and not generic:
            members["print"] = print_plain
        OPS[members["name"]] = type(f"{short.title().replace('_', '')}Op", (HloOp,), members)
    return Dialect(
        dialect,
        [OPS[f"{dialect}.{short}"] for short in rows],
        [attribute for attribute in _ATTRIBUTES if attribute.name.startswith(f"{dialect}.")],
    )


StableHLO = _dialect("stablehlo", _STABLEHLO)
CHLO = _dialect("chlo", _CHLO)
Shardy = _dialect("sdy", _SHARDY)

__all__ = [
    "BROADCASTING",
    "CHLO",
    "OPS",
    "WORDS",
    "ConvAttr",
    "HloOp",
    "RecordAttr",
    "Shardy",
    "StableHLO",
    "TokenType",
    "WordAttr",
]
