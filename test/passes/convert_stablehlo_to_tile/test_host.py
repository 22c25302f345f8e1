"""What moves to the host must compute what the tensors would have."""

import operator

import numpy as np
import pytest
from support.stablehlo import convert, run

from fusec import Error, reference

TESTS = {"LT": operator.lt, "LE": operator.le, "GT": operator.gt, "GE": operator.ge}


def names(module):
    return {op.name for op in module.walk()}


@pytest.mark.parametrize("order", TESTS)
@pytest.mark.parametrize("stride", [1, 3])
@pytest.mark.parametrize(("start", "bound"), [(0, 7), (7, 0), (-4, 2), (2, 2)])
def test_counted_loop(order, stride, start, bound):
    step = stride if order[0] == "L" else -stride
    module = convert(
        f"""
    func.func @main(%start: T, %zero: T) -> (T, T, T) {{
      %five = stablehlo.constant dense<5> : T
      %r:3 = stablehlo.while(%i = %start, %j = %five, %sum = %zero) : T, T, T
      cond {{
        %bound = stablehlo.constant dense<{bound}> : T
        %go = stablehlo.compare {order}, %i, %bound : (T, T) -> tensor<i1>
        stablehlo.return %go : tensor<i1>
      }} do {{
        %step = stablehlo.constant dense<{step}> : T
        %i1 = stablehlo.add %step, %i : T
        %j1 = stablehlo.subtract %j, %five : T
        %term = stablehlo.multiply %i, %j : T
        %sum1 = stablehlo.add %sum, %term : T
        stablehlo.return %i1, %j1, %sum1 : T, T, T
      }}
      return %r#0, %r#1, %r#2 : T, T, T
    }}""".replace(" T", " tensor<i32>").replace("(T", "(tensor<i32>")
    )
    i, j, total = start, 5, 0
    while TESTS[order](i, bound):
        i, j, total = i + step, j - 5, total + i * j
    assert "scf.for" in names(module)
    arguments = [np.array(start, np.int32), np.array(0, np.int32)]
    assert list(reference.evaluate(module, "main", arguments)) == [i, j, total]


def test_a_counter_that_wraps_is_not_counted():
    text = """
    func.func @main(%start: tensor<i8>) -> tensor<i8> {
      %bound = stablehlo.constant dense<120> : tensor<i8>
      %step = stablehlo.constant dense<50> : tensor<i8>
      %r = stablehlo.while(%i = %start) : tensor<i8>
      cond {
        %go = stablehlo.compare LT, %i, %bound : (tensor<i8>, tensor<i8>) -> tensor<i1>
        stablehlo.return %go : tensor<i1>
      } do {
        %next = stablehlo.add %i, %step : tensor<i8>
        stablehlo.return %next : tensor<i8>
      }
      return %r : tensor<i8>
    }"""
    expected = next(n for k in range(256) if (n := (50 * k + 128) % 256 - 128) >= 120)
    assert run(text, np.int8(0)) == (expected,)


@pytest.mark.parametrize(
    ("element", "dtype", "factor"),
    [("i8", "i1", 77), ("i32", "i4", 1103515245), ("ui32", "u4", 2654435761), ("i64", "i8", 3**39)],
)
def test_arithmetic_on_a_size_wraps(element, dtype, factor):
    text = f"""
    func.func @main(%x: tensor<?xf32>) -> (T, T) {{
      %size = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
      %n = stablehlo.convert %size : (tensor<i32>) -> T
      %factor = stablehlo.constant dense<{factor}> : T
      %seven = stablehlo.constant dense<7> : T
      %hash = stablehlo.multiply %n, %factor : T
      %quotient = stablehlo.divide %hash, %seven : T
      %remainder = stablehlo.remainder %hash, %seven : T
      return %quotient, %remainder : T, T
    }}"""
    module = convert(text.replace("T", f"tensor<{element}>"))
    for size in range(12):
        hashed = (np.array([size], dtype) * np.array([factor], dtype)).item()
        remainder = abs(hashed) % 7 * np.sign(hashed).item()
        actual = reference.evaluate(module, "main", [np.zeros(size, np.float32)])
        assert [x.item() for x in actual] == [(hashed - remainder) // 7, remainder]


@pytest.mark.parametrize("index", range(-2, 7))
def test_case_out_of_range_takes_the_last_branch(index):
    branch = "{{ %c = stablehlo.constant dense<{}> : T \n stablehlo.return %c : T }}"
    text = f"""
    func.func @main(%i: T) -> T {{
      %r = "stablehlo.case"(%i) ({", ".join(map(branch.format, range(5)))}) : (T) -> T
      return %r : T
    }}"""
    expected = index if 0 <= index < 5 else 4
    assert run(text.replace("T", "tensor<i32>"), np.int32(index)) == (expected,)


def test_a_shape_assertion_raises_its_message():
    text = """
    func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
      %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
      %two = stablehlo.constant dense<2> : tensor<i32>
      %ok = stablehlo.compare GE, %n, %two : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.custom_call @shape_assertion(%ok, %n) {error_message = "n (= {0}) is below 2"}
        : (tensor<i1>, tensor<i32>) -> ()
      return %x : tensor<?xf32>
    }"""
    assert run(text, np.ones(2, np.float32))[0].tolist() == [1, 1]
    with pytest.raises(Error, match="n is below 2"):
        run(text, np.ones(1, np.float32))
