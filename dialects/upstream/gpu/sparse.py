"""The ops that call a sparse library."""

from typing import Any

from xdsl.ir import TypeAttribute

from fusec.dialects.upstream.gpu.attributes import WORDS
from fusec.dialects.upstream.gpu.memory import asynchronous
from fusec.dialects.upstream.table import Row
from fusec.dialects.upstream.table.properties import Property, Word

_TRANSPOSE = WORDS["mat_transpose_mode"]
_MODE = Word(_TRANSPOSE, default=_TRANSPOSE("NON_TRANSPOSE"))
_ONE_MODE: dict[str, Any] = {"modeA": _MODE, "computeType": Property(TypeAttribute)}
_TWO_MODES: dict[str, Any] = {**_ONE_MODE, "modeB": _MODE}
_AXY = " %a(?{#modeA}?), %b, %c"
_ABC = " %a(?{#modeA}?), %b(?{#modeB}?), %c"


def _matrix(layout: str, sizes: str, buffers: str) -> Row:
    operands = [f"{name}:index" for name in sizes.split()]
    operands += [f"{name}:memref" for name in buffers.split()]
    values = ", ".join(f"%{name}" for name in f"{sizes} {buffers}".split())
    types = ", ".join(f"!{name}" for name in buffers.split())
    signature = f"{' '.join(operands)} -> matrix:spmat"
    return asynchronous(f"create_{layout}", signature, f" {values} ... : {types}")


ROWS = [
    _matrix("coo", "rows columns count", "row_ids column_ids values"),
    _matrix("coo_aos", "rows columns count", "ids values"),
    _matrix("csr", "rows columns count", "starts ids values"),
    _matrix("csc", "rows columns count", "starts ids values"),
    _matrix("bsr", "rows columns count height width", "starts ids values"),
    asynchronous(
        "create_2to4_spmat",
        "rows:index columns:index values:memref -> matrix:spmat",
        " {#pruneFlag} %rows, %columns, %values ... : !values",
        pruneFlag=Word(WORDS["prune_2to4_spmat_flag"]),
    ),
    asynchronous(
        "create_dn_tensor",
        "values:memref sizes*:index -> tensor:dntensor",
        " %values, %sizes ... : !sizes into !values",
    ),
    asynchronous("destroy_dn_tensor", "tensor:dntensor", " %tensor ..."),
    asynchronous("destroy_sp_mat", "matrix:spmat", " %matrix ..."),
    asynchronous(
        "spmat_get_size", "matrix:spmat -> rows:index columns:index count:index", " %matrix ..."
    ),
    asynchronous(
        "set_csr_pointers",
        "matrix:spmat starts:memref ids:memref values:memref",
        " %matrix, %starts, %ids, %values ... : !starts, !ids, !values",
    ),
    asynchronous(
        "spmv_buffer_size",
        "a:spmat b:dntensor c:dntensor -> size:index",
        f"{_AXY} ... into #computeType",
        **_ONE_MODE,
    ),
    asynchronous(
        "spmv",
        "a:spmat b:dntensor c:dntensor buffer:memref",
        f"{_AXY}, %buffer ... : !buffer into #computeType",
        **_ONE_MODE,
    ),
    asynchronous(
        "spmm_buffer_size",
        "a:spmat b:dntensor c:dntensor -> sizes*:index",
        f"{_ABC} ... : !sizes into #computeType",
        **_TWO_MODES,
    ),
    asynchronous(
        "spmm",
        "a:spmat b:dntensor c:dntensor buffers*:memref",
        f"{_ABC}, %buffers ... : !buffers into #computeType",
        **_TWO_MODES,
    ),
    asynchronous(
        "sddmm_buffer_size",
        "a:dntensor b:dntensor c:spmat -> size:index",
        f"{_ABC} ... into #computeType",
        **_TWO_MODES,
    ),
    asynchronous(
        "sddmm",
        "a:dntensor b:dntensor c:spmat buffer:memref",
        f"{_ABC}, %buffer ... : !buffer into #computeType",
        **_TWO_MODES,
    ),
    asynchronous("spgemm_create_descr", "-> plan:spgemmop", " ..."),
    asynchronous("spgemm_destroy_descr", "plan:spgemmop", " %plan ..."),
    asynchronous(
        "spgemm_work_estimation_or_compute",
        "plan:spgemmop a:spmat b:spmat c:spmat size:index buffer:memref -> needed:index",
        f" {{#kind}}{_ABC}, %plan, %size, %buffer ... : #computeType into !buffer",
        kind=Word(WORDS["spgemm_work_estimation_or_compute_kind"]),
        **_TWO_MODES,
    ),
    asynchronous(
        "spgemm_copy",
        "plan:spgemmop a:spmat b:spmat c:spmat",
        f"{_ABC}, %plan ... : #computeType",
        **_TWO_MODES,
    ),
]
