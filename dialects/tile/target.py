"""The device that a module is compiled for, as recorded on the module."""

from dataclasses import dataclass

from xdsl.ir import Data
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer

DEVICE = "tile.device"
COST_MODEL = "tile.cost_model"
TF32 = "tile.tf32"
"""A unit attribute, with which matmuls may round their f32 operands to TF32."""
LIBRARIES = "tile.libraries"
"""Whether a library may run what generated code can too. By default only a CPU's may."""
TEMPLATES = "tile.templates"


@dataclass(frozen=True)
class DeviceName:
    kind: str
    """`cuda` or `cpu`."""
    arch: str
    """Such as `sm_80` or `avx2`, or the name of a plugin's description."""


@irdl_attr_definition
class DeviceAttr(Data[DeviceName]):
    """The device and architecture that a module is planned for: `#tile.device<cuda, sm_80>`."""

    name = "tile.device"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> DeviceName:
        with parser.in_angle_brackets():
            kind = parser.parse_keyword_in({"cuda", "cpu"})
            parser.parse_punctuation(",")
            return DeviceName(kind, parser.parse_identifier())

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f"<{self.data.kind}, {self.data.arch}>")
