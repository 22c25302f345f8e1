"""The `gpu` dialect. Its ops are not xDSL's, whose operands and properties are not MLIR's."""

from xdsl.dialects import gpu
from xdsl.ir import Dialect

from fusec.dialects.upstream.gpu import device, kernels, memory, sparse
from fusec.dialects.upstream.gpu.attributes import ATTRIBUTES
from fusec.dialects.upstream.table import tabled

GPU = tabled(
    Dialect("gpu", [], [gpu.AsyncTokenType, gpu.ProcessorAttr, gpu.LoopDimMapAttr]),
    [*memory.ROWS, *kernels.ROWS, *device.ROWS, *sparse.ROWS],
    ATTRIBUTES,
)
