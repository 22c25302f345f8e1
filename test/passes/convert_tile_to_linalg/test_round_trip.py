"""Converts to linalg, prints, parses, converts back and runs on the reference interpreter."""

import re

import numpy as np
import pytest
from support import corpus
from support.edges import every_op
from support.programs import Generator
from xdsl.context import Context
from xdsl.dialects import func, get_all_dialects
from xdsl.parser import Parser

from fusec.dialects import tile
from fusec.dialects.types import dtype_of
from fusec.dtypes import DTYPES
from fusec.parsing import make_context, parse, verify
from fusec.passes.convert_linalg_to_tile import ConvertLinalgToTile
from fusec.passes.convert_stablehlo_to_tile import ConvertStablehloToTile
from fusec.passes.convert_tile_to_linalg import ConvertTileToLinalg
from fusec.passes.tile_segment import TileSegment
from fusec.passes.tile_simplify import TileSimplify
from fusec.reference import evaluate
from fusec.scalar_ops import SCALAR_OPS

CONTEXT = make_context()
UPSTREAM = {"builtin", "func", "cf", "scf", "arith", "math", "tensor", "linalg"}


def main_of(module):
    return next(
        op for op in module.ops if isinstance(op, func.FuncOp) and op.sym_name.data == "main"
    )


def to_linalg(module):
    converted = module.clone()
    ConvertTileToLinalg().apply(CONTEXT, converted)
    verify(converted)
    assert {op.dialect_name() for op in converted.walk()} <= UPSTREAM
    return str(converted)


def run_linalg(text, arguments):
    module = parse(text, "linalg.mlir", CONTEXT)
    ConvertLinalgToTile().apply(CONTEXT, module)
    signless = [x.view(x.dtype.name[1:]) if x.dtype.kind == "u" else x for x in arguments]
    return evaluate(module, "main", signless)


def assert_round_trip(module, arguments, tolerance=0.0):
    text = to_linalg(module)
    assert not re.search(r"ui\d", text)
    results = run_linalg(text, arguments)
    for got, want in zip(results, evaluate(module, "main", arguments), strict=True):
        got, want = np.asarray(got), np.asarray(want)
        if want.dtype.kind in "biu":
            np.testing.assert_array_equal(got.view(want.dtype), want, strict=True)
            continue
        assert got.dtype == want.dtype
        got, want = got.astype(np.float64), want.astype(np.float64)
        scale = np.abs(want[np.isfinite(want)]).max(initial=0)
        np.testing.assert_allclose(got, want, rtol=0, atol=tolerance * scale, strict=True)
        if not tolerance:
            np.testing.assert_array_equal(np.signbit(got[want == 0]), np.signbit(want[want == 0]))


@pytest.mark.parametrize("name", corpus.NAMES)
def test_corpus(name):
    module = parse(corpus.path_of(name).read_text(), name, CONTEXT)
    for stage in (ConvertLinalgToTile(), ConvertStablehloToTile(), TileSimplify()):
        stage.apply(CONTEXT, module)
    main = main_of(module)

    def program(*arrays):
        typed = [x.astype(dtype_of(arg).numpy) for x, arg in zip(arrays, main.args, strict=True)]
        results = zip(run_linalg(to_linalg(module), typed), main.function_type.outputs, strict=True)
        return tuple(x.view(dtype_of(type_).numpy) for x, type_ in results)

    corpus.check(name, program)


@pytest.mark.parametrize("seed", range(40))
def test_generated_programs(seed):
    program = Generator(seed)
    module = parse(program.text, "generated.mlir", CONTEXT)
    if seed % 3 == 0:
        TileSegment().apply(CONTEXT, module)
    assert_round_trip(module, program.inputs, tolerance=1e-2 if program.inexact else 0)


@pytest.mark.parametrize("dtype", DTYPES.values(), ids=str)
def test_scalar_ops_at_the_edges(dtype):
    assert_round_trip(*every_op(dtype))


def test_erfc_keeps_its_tail():
    x = np.concatenate([np.linspace(-4, 11, 20_000), [np.inf, -np.inf]]).astype(np.float32)
    text = """func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
      %y = tile.erfc %x : tensor<?xf32>
      return %y : tensor<?xf32>
    }"""
    [got] = run_linalg(through_stock_xdsl(to_linalg(parse(text, "erfc.mlir", CONTEXT))), [x])
    np.testing.assert_array_max_ulp(got, SCALAR_OPS["erfc"](x), maxulp=4)


def through_stock_xdsl(text):
    context = Context()
    for name, load in get_all_dialects().items():
        context.register_dialect(name, load)
    module = Parser(context, text).parse_module()
    module.verify()
    return str(module)


@pytest.mark.parametrize("dtype", ["f16", "bf16", "f32", "f64"])
@pytest.mark.parametrize(
    "values",
    [[-np.inf] * 3, [-np.nan] * 3, [-0.0] * 200, [0.1, -0.0], [0, -np.inf, np.nan], 
     [1, np.inf] * 60, [1, 16777218.0], [1, 2.0**53 + 2]],
    ids=lambda values: f"{len(values)}x{values[1]}",
)  # fmt: skip
def test_constants_keep_their_bits_through_stock_xdsl(values, dtype):
    with np.errstate(over="ignore"):
        want = np.array(values).astype(DTYPES[dtype].numpy)
    type_ = f"tensor<{len(want)}x{dtype}>"
    text = f"""func.func @main() -> {type_} {{
      %c = tile.constant {tile.Literal.of(want)} : {type_}
      return %c : {type_}
    }}"""
    [got] = run_linalg(through_stock_xdsl(to_linalg(parse(text, "c.mlir", CONTEXT))), [])
    assert got.tobytes() == want.tobytes()
