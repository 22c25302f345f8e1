import pytest
from support.tile_graphs import BATCH, random_program

from fusec.analysis.sizes import Sizes, blocks_with_sizes
from fusec.dialects.types import is_tensor
from fusec.parsing import parse, verify
from fusec.reference import evaluate_op

SIGNATURE = "(%x: T, %y: T, %k: index)"


def module_of(body):
    text = f"func.func @main{SIGNATURE} {{\n{body}\nreturn\n}}".replace("T", "tensor<?xf32>")
    verify(module := parse(text, "sizes.mlir"))
    return module


def analyse(body):
    """The sizes of the function's block, and its values by name."""
    block = module_of(body).body.block.first_op.body.block
    values = [*block.args, *(result for op in block.walk() for result in op.results)]
    return Sizes(block), {value.name_hint: value for value in values}


def test_unrelated_sizes_differ_and_need_no_check():
    sizes, v = analyse("%e = tile.exp %x : T")
    assert sizes.shape(v["e"]) == sizes.shape(v["x"]) != sizes.shape(v["y"])
    assert sizes.requirements == []


def test_an_equality_that_ops_need_is_checked_once():
    sizes, v = analyse("%a = tile.add %x, %y : T  %b = tile.mul %y, %x : T")
    assert sizes.shape(v["x"]) == sizes.shape(v["y"])
    (requirement,) = sizes.requirements
    assert requirement.message == "tile.add: the operands' sizes differ"
    assert requirement.is_equality
    assert requirement.lhs != requirement.rhs


def test_an_assert_makes_sizes_equal():
    sizes, v = analyse("""%n = tile.dim %y axis = 0 : T
        %same = arith.cmpi eq, %n, %k : index
        cf.assert %same, "k is the length" """)
    assert sizes.shape(v["y"]) == (sizes.index(v["k"]),)


def test_sizes_follow_arithmetic_and_views():
    sizes, v = analyse("""%c = tile.concat %x, %x axis = 0 : T, T -> T
        %n = tile.dim %c axis = 0 : T
        %two = arith.constant 2 : index
        %half = arith.divsi %n, %two : index
        %r = tile.reshape %c sizes(%half) : T -> tensor<?x2xf32>""")
    assert sizes.shape(v["r"]) == (*sizes.shape(v["x"]), 2)
    assert sizes.requirements == []


def test_a_slice_at_an_unknown_offset_is_checked_at_both_ends():
    sizes, _ = analyse("%s = tile.slice %x offsets = [%k] : T -> tensor<2xf32>")
    assert [r.message for r in sizes.requirements] == ["tile.slice: the slice is out of bounds"] * 2


def test_what_one_arm_needs_does_not_hold_outside_it():
    module = module_of("""%p = arith.cmpi slt, %k, %k : index
        scf.if %p { %a = tile.add %x, %y : T }""")
    _, function, arm = blocks_with_sizes(module)
    x, y, _ = function.block.args
    assert function.shape(x) != function.shape(y)
    assert arm.shape(x) == arm.shape(y)


def test_a_loop_keeps_its_shapes():
    sizes, v = analyse("""%end = scf.for %i = %k to %k step %k iter_args(%c = %x) -> (T) {
        %e = tile.exp %c : T
        scf.yield %e : T }""")
    assert sizes.shape(v["end"]) == sizes.shape(v["e"]) == sizes.shape(v["x"])


@pytest.mark.parametrize("seed", range(10))
def test_shapes_are_those_that_random_programs_compute(seed):
    module, arguments = random_program(seed, dynamic=True)
    block = module.body.block.first_op.body.block
    sizes, values = Sizes(block), dict(zip(block.args, arguments, strict=True))
    for op in list(block.ops)[:-1]:
        (result,) = op.results
        values[result] = evaluate_op(op, [values[operand] for operand in op.operands])
        if is_tensor(result):
            assert tuple(n.estimate(BATCH) for n in sizes.shape(result)) == values[result].shape
