"""Each pass, called as another xDSL project calls it."""

import pytest
from xdsl.context import Context
from xdsl.parser import Parser
from xdsl.universe import Universe

import fusec
from fusec.passes.pipeline import FusecPipeline
from fusec.universe import PASSES

OURS = """
func.func @main(%x: tensor<8x16xf32>) -> tensor<8xf32> {
  %e = tile.exp %x : tensor<8x16xf32>
  %s = tile.reduce add %e axes = [1] : tensor<8x16xf32> -> tensor<8xf32>
  return %s : tensor<8xf32>
}
"""
THEIRS = """
"memref.global"() <{sym_name = "table", type = memref<4xi32>, initial_value,
                    sym_visibility = "private"}> : () -> ()
func.func private @external(i32) -> i32
func.func @count(%m: memref<4xi32>, %i: index, %x: i32) -> i32 {
  %v = memref.load %m[%i] : memref<4xi32>
  %sum = arith.addi %v, %x : i32
  %r = func.call @external(%sum) : (i32) -> i32
  return %r : i32
}
func.func @branches(%c: i1, %x: i64) -> i64 {
  cf.cond_br %c, ^yes, ^no
^yes:
  %y = "acme.twice"(%x) : (i64) -> i64
  return %y : i64
^no:
  return %x : i64
}
func.func private @handler(%x: f64) -> f64 {
  %y = "test.op"(%x) : (f64) -> f64
  return %y : f64
}
"acme.interrupt"() {handler = @handler} : () -> ()
llvm.func @native(%x: i32) -> i32 {
  %y = llvm.add %x, %x : i32
  llvm.return %y : i32
}
"""


def stock_parse(text):
    context = Context(allow_unregistered=True)
    for name, load in Universe.get_multiverse().all_dialects.items():
        context.register_dialect(name, load)
    return context, Parser(context, text).parse_module()


@pytest.mark.parametrize("name", PASSES)
def test_a_pass_leaves_other_dialects_alone(name):
    context, module = stock_parse(THEIRS + OURS)
    theirs = {op: str(op) for op in list(module.ops)[:-1]}
    PASSES[name]()().apply(context, module)
    module.verify()
    assert [str(op) for op in module.ops if op in theirs] == list(theirs.values())


def test_the_pipeline_compiles_our_function_among_theirs():
    context, module = stock_parse(THEIRS + OURS)
    FusecPipeline().apply(context, module)
    assert [op.name for op in module.walk()].count("device.launch") == 1
    assert fusec.compile(module, "cuda-sim")([[0.0] * 16] * 8).tolist() == [16.0] * 8


@pytest.mark.parametrize(
    ("entry", "message"), [("theirs", r"cannot compile 'test\.op'"), ("helper", "another dialect")]
)
def test_their_function_is_refused_as_an_entry_point(entry, message):
    source = """
    func.func @helper(%i: index) -> index {
      return %i : index
    }
    func.func @theirs(%i: index) {
      %j = func.call @helper(%i) : (index) -> index
      "test.op"(%j) : (index) -> ()
      return
    }"""
    with pytest.raises(fusec.Error, match=message):
        fusec.compile(source, "cuda-sim", entry=entry)


@pytest.mark.parametrize("name", [name for name in PASSES if name.startswith(("tile", "device"))])
def test_their_op_in_our_function_is_kept(name):
    theirs = '%t = "acme.sort"(%e) {stable} : (tensor<8x16xf32>) -> tensor<8x16xf32>\n  %s ='
    context, module = stock_parse(OURS.replace("add %e", "add %t").replace("%s =", theirs))
    (sort,) = (op for op in module.walk() if "stable" in op.attributes)
    attributes = dict(sort.attributes)
    PASSES[name]()().apply(context, module)
    module.verify()
    assert sort.parent_op().name == "func.func" and sort.attributes == attributes
