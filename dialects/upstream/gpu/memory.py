"""The ops with which the host manages memory and waits for the device."""

from typing import Any

from xdsl.dialects.gpu import AsyncTokenType
from xdsl.ir import Operation

from fusec.dialects.upstream.gpu.attributes import HANDLES
from fusec.dialects.upstream.table import Directive, Reading, Row, Writing
from fusec.dialects.upstream.table.directives import dynamic_count, require_count
from fusec.dialects.upstream.table.elements import Values
from fusec.dialects.upstream.table.properties import Flag

_TYPES = {"token": AsyncTokenType(), **HANDLES}


def _read_async(r: Reading) -> None:
    r.types["asyncToken"] = [AsyncTokenType()] if r.takes("async") else []


def _write_async(w: Writing) -> None:
    w.put(" async" if w.values["asyncToken"] else "")


def asynchronous(name: str, signature: str, form: str, /, **parts: Any) -> Row:
    """The row of an op that starts with `async [%token, ...]`, both parts optional."""
    operands, _, results = signature.partition("->")
    return Row(
        f"gpu.{name}",
        f"asyncDependencies*:token {operands} -> {results} asyncToken?:token",
        f"@token(? [%asyncDependencies]?){form}",
        token=Directive(_read_async, _write_async),
        types=_TYPES,
        **parts,
    )


def _check_alloc(op: Operation, values: Values) -> None:
    require_count("sizes", len(values["dynamicSizes"]), dynamic_count(op.results[0]))


ROWS = [
    asynchronous(
        "alloc",
        "dynamicSizes*:index symbolOperands*:index -> result:memref",
        "(? #hostShared?) (%dynamicSizes)(?[%symbolOperands]?) ... : !result",
        hostShared=Flag("host_shared"),
        check=_check_alloc,
    ),
    asynchronous("dealloc", "buffer:memref", " %buffer ... : !buffer"),
    # xDSL and fusec 0.1 put the attributes before the types.
    asynchronous("memcpy", "dst:memref src:memref", " %dst, %src(~...?) : !dst, !src ..."),
    asynchronous("memset", "dst:memref value", " %dst, %value(~...?) : !dst, !value ..."),
    asynchronous("wait", "", " ..."),
    Row("gpu.host_register", "value:buffer", " %value ... : !value"),
    Row("gpu.host_unregister", "value:buffer", " %value ... : !value"),
    Row("gpu.set_default_device", "device:i32", " ... %device"),
]
