"""The `tile` dialect: tensor programs whose compute ops carry template candidates."""

from xdsl.ir import Dialect

from fusec.dialects.tile.base import (
    ComputeOp,
    Elementwise,
    Size,
    TensorOp,
    ViewOp,
    has_formula,
    is_compute,
    own_attributes,
)
from fusec.dialects.tile.candidate import (
    CANDIDATES,
    NEUTRAL,
    Candidate,
    CandidateAttr,
    read_candidates,
)
from fusec.dialects.tile.elementwise import (
    ARITHMETIC,
    ArithmeticOp,
    BitcastOp,
    CastOp,
    CompareOp,
    ElementwiseOp,
    SelectOp,
)
from fusec.dialects.tile.folds import FoldingOp, FoldOp, RunningFoldOp
from fusec.dialects.tile.formula import formula_of
from fusec.dialects.tile.function import Function, FunctionAttr, FunctionWriter, Step
from fusec.dialects.tile.generators import ConstantOp, FromScalarOp, IotaOp, is_plain_scalar
from fusec.dialects.tile.holding import (
    FROZEN,
    INIT,
    KEPT,
    STATE,
    Holding,
    holding_of,
    init_functions,
    passed_count,
)
from fusec.dialects.tile.indexing import ConcatOp, GatherOp, PadOp, ReindexOp
from fusec.dialects.tile.literal import Literal, LiteralAttr
from fusec.dialects.tile.reductions import (
    ArgmaxOp,
    ArgminOp,
    ArgReduceOp,
    AxesOp,
    MatmulOp,
    ReduceOp,
    ScanOp,
)
from fusec.dialects.tile.routine import RoutineAttr, RoutineOp
from fusec.dialects.tile.signature import (
    COMPLEX_ARGUMENTS,
    array_types,
    complex_arguments,
    record_complex,
)
from fusec.dialects.tile.sorting import ArgsortOp
from fusec.dialects.tile.steering import FUSIBLE, PIN, STEERING, is_free, is_fusible, pin_of
from fusec.dialects.tile.structure import (
    GROUP_ID,
    GROUP_ORDER,
    BarrierOp,
    DimOp,
    SegmentOp,
    ToScalarOp,
    YieldOp,
)
from fusec.dialects.tile.target import (
    COST_MODEL,
    DEVICE,
    LIBRARIES,
    TEMPLATES,
    TF32,
    DeviceAttr,
    DeviceName,
)
from fusec.dialects.tile.views import BroadcastOp, ReshapeOp, SizedOp, SliceOp, TransposeOp
from fusec.dialects.tile.writes import DONATED, ScatterOp, UpdateSliceOp, WriteOp, written_part

Tile = Dialect(
    "tile",
    [
        *ARITHMETIC.values(),
        *(CompareOp, SelectOp, CastOp, BitcastOp),
        *(ReduceOp, ArgmaxOp, ArgminOp, ScanOp, FoldOp, RunningFoldOp, ArgsortOp, MatmulOp),
        *(UpdateSliceOp, ScatterOp, RoutineOp),
        *(ConstantOp, IotaOp, FromScalarOp),
        *(BroadcastOp, ReshapeOp, TransposeOp, SliceOp, ConcatOp, PadOp, GatherOp, ReindexOp),
        *(BarrierOp, DimOp, ToScalarOp, SegmentOp, YieldOp),
    ],
    [CandidateAttr, LiteralAttr, FunctionAttr, DeviceAttr, RoutineAttr],
)

__all__ = [
    "ARITHMETIC",
    "CANDIDATES",
    "COMPLEX_ARGUMENTS",
    "COST_MODEL",
    "DEVICE",
    "DONATED",
    "FROZEN",
    "FUSIBLE",
    "GROUP_ID",
    "GROUP_ORDER",
    "INIT",
    "KEPT",
    "LIBRARIES",
    "NEUTRAL",
    "PIN",
    "STATE",
    "STEERING",
    "TEMPLATES",
    "TF32",
    "ArgReduceOp",
    "ArgmaxOp",
    "ArgminOp",
    "ArgsortOp",
    "ArithmeticOp",
    "AxesOp",
    "BarrierOp",
    "BitcastOp",
    "BroadcastOp",
    "Candidate",
    "CandidateAttr",
    "CastOp",
    "CompareOp",
    "ComputeOp",
    "ConcatOp",
    "ConstantOp",
    "DeviceAttr",
    "DeviceName",
    "DimOp",
    "Elementwise",
    "ElementwiseOp",
    "FoldOp",
    "FoldingOp",
    "FromScalarOp",
    "Function",
    "FunctionAttr",
    "FunctionWriter",
    "GatherOp",
    "Holding",
    "IotaOp",
    "Literal",
    "LiteralAttr",
    "MatmulOp",
    "PadOp",
    "ReduceOp",
    "ReindexOp",
    "ReshapeOp",
    "RoutineAttr",
    "RoutineOp",
    "RunningFoldOp",
    "ScanOp",
    "ScatterOp",
    "SegmentOp",
    "SelectOp",
    "Size",
    "SizedOp",
    "SliceOp",
    "Step",
    "TensorOp",
    "Tile",
    "ToScalarOp",
    "TransposeOp",
    "UpdateSliceOp",
    "ViewOp",
    "WriteOp",
    "YieldOp",
    "array_types",
    "complex_arguments",
    "formula_of",
    "has_formula",
    "holding_of",
    "init_functions",
    "is_compute",
    "is_free",
    "is_fusible",
    "is_plain_scalar",
    "own_attributes",
    "passed_count",
    "pin_of",
    "read_candidates",
    "record_complex",
    "written_part",
]
