"""The base of fusec's own ops."""

from abc import ABCMeta
from collections.abc import Sequence

from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.irdl import IRDLOperation


class _Nominal(ABCMeta):
    """An op is an instance of its bases alone. `ABCMeta`'s own test took a tenth of the passes."""

    __instancecheck__ = type.__instancecheck__


class Op(IRDLOperation, metaclass=_Nominal):
    __hash__ = object.__hash__  # xDSL's also goes by identity, but in Python.

    def make(
        self, operands: Sequence[SSAValue], result: Attribute | None, **properties: Attribute | None
    ) -> None:
        """For the constructors of common ops. xDSL's general one takes three times as long."""
        given = {name: value for name, value in properties.items() if value is not None}
        results = [] if result is None else [result]
        Operation.__init__(self, operands=operands, result_types=results, properties=given)
