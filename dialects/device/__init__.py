"""The `device` dialect: the host program that allocates buffers and launches kernels."""

from xdsl.ir import Dialect, Operation

from fusec.dialects.device.buffers import AllocOp, ConstantOp, CopyOp, FreeOp, ViewOp
from fusec.dialects.device.kernels import SIZE_CLASS, KernelOp, RoutineOp, size_class_of
from fusec.dialects.device.launches import FuseOp, LaunchOp, YieldOp
from fusec.dialects.device.transfers import ReadOp, ToDeviceOp, ToHostOp, overwritten_arguments

__all__ = [
    "SIZE_CLASS",
    "AllocOp",
    "ConstantOp",
    "CopyOp",
    "Device",
    "FreeOp",
    "FuseOp",
    "KernelOp",
    "LaunchOp",
    "ReadOp",
    "RoutineOp",
    "ToDeviceOp",
    "ToHostOp",
    "ViewOp",
    "YieldOp",
    "overwritten_arguments",
    "size_class_of",
]

_OPS: list[type[Operation]] = [AllocOp, FreeOp, ViewOp, ConstantOp, CopyOp, LaunchOp, KernelOp]
Device = Dialect("device", [*_OPS, ToDeviceOp, ToHostOp, ReadOp, FuseOp, YieldOp, RoutineOp])
