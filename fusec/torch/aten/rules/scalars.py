"""Elements that become numbers, and assertions."""

from typing import Any

from fusec.dtypes import F64, I1
from fusec.passes.importing.host_scalars import Scalar
from fusec.torch.aten.complexes import Value, convert
from fusec.torch.aten.importer import Importer
from fusec.torch.aten.rules.table import rule
from fusec.torch.aten.tensors import Tensor


@rule("_local_scalar_dense item prims.item")
def _item(b: Importer, x: Tensor) -> Any:
    x, number = x.reshape([]), b.node.meta["val"]
    if x.dtype.is_float:
        b.symbols.bind(number, value := x.to(F64))
        return value
    scalar = b.scalar(x.value)
    if x.dtype is I1:
        # PyTorch writes an unknown truth as an unknown integer that equals 1.
        for symbol in b.symbols.unknown_in(number):
            b.symbols.define(symbol, b.host.select(scalar, 1, 0))
    elif not b.symbols.unknown_in(number):
        expected = b.host.compare("eq", scalar, b.symbols.value(number))
        b.symbols.require(expected, "an element is not the number that the program requires")
    b.symbols.bind(number, scalar)
    return scalar


@rule("_assert_scalar")
def _assert_scalar(b: Importer, condition: Scalar, message: str) -> None:
    b.symbols.require(bool(condition) if isinstance(condition, int) else condition, message)


@rule("sym_constrain_range sym_constrain_range_for_size")
def _constrain(b: Importer, n: Scalar, *, min: int | None, max: int | None) -> None:
    for predicate, bound in (("ge", min), ("le", max)):
        if bound is not None:
            b.symbols.require(b.host.compare(predicate, n, bound), "a size is out of its range")


@rule("_assert_async", complex=True)
def _assert(b: Importer, x: Value, message: str = "the assertion failed") -> None:
    b.require(convert(b, x, I1), message)


@rule("_assert_tensor_metadata", complex=True)
def _checked_while_tracing(b: Importer, *_: Any) -> None:
    pass
