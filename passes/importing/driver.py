"""Walks a module, converts the ops that are an importer's, and reports all that it cannot."""

from collections.abc import Callable, Sequence

from xdsl.dialects.builtin import ModuleOp, UnregisteredOp
from xdsl.ir import Block, Operation, SSAValue
from xdsl.rewriter import Rewriter
from xdsl.utils.exceptions import VerifyException

from fusec.dead_code import erase_dead
from fusec.diagnostics import diagnose
from fusec.dialects.tile import ComputeOp, is_compute
from fusec.dialects.types import dtype_of, is_tensor, shape_of
from fusec.errors import Diagnostic, SourceError
from fusec.passes.common.near_misses import warn_of_near_misses
from fusec.passes.importing.builder import Builder, Unsupported
from fusec.passes.importing.pairs import BorderOp
from fusec.passes.importing.steering import (
    Steered,
    Steering,
    gather_steering,
    needs_kernel,
    verify_steering,
)

Rule = Callable[["Importer", Operation], SSAValue | Sequence[SSAValue] | None]
"""Builds the values that replace an op's results, or gives None to leave the op as it is."""

_HOLDING_PROGRAMS = (
    *("builtin.", "func.", "scf.", "tile.", "device.", "kernel."),
    *("stablehlo.while", "stablehlo.if", "stablehlo.case"),
)


class Importer(Builder):
    """Offers each op to `rule`, in program order, so its operands are already converted."""

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self._rule = rule
        self._errors: dict[Diagnostic, None] = {}
        self._steered: list[Steered] = []

    def run(self, module: ModuleOp) -> None:
        warn_of_near_misses(module)
        self.anchor, self.location = module, module.location
        self.convert(module.body.block)
        if self._errors:
            raise SourceError(self._errors)
        erase_dead(self.built)
        for number, steered in enumerate(self._steered, 1):
            steered.hand_on(number)

    def convert(self, block: Block) -> None:
        """Converts a block's ops. A rule calls this for a region that it keeps."""
        for op in list(block.ops):
            self.convert_op(op)

    def convert_op(self, op: Operation) -> None:
        outer, self.anchor, self.location = (self.anchor, self.location), op, op.location
        try:
            self._convert(op)
        except (Unsupported, VerifyException) as fault:
            name = op.op_name.data if isinstance(op, UnregisteredOp) else op.name
            reason = f": {fault}" if str(fault) else ""
            self._errors[diagnose("error", op, f"cannot compile '{name}'{reason}")] = None
        self.anchor, self.location = outer

    def _convert(self, op: Operation) -> None:
        # A rule may take the op's regions apart.
        steering = self._steering(op)
        first = len(self.built)
        values = op.convert(self) if isinstance(op, BorderOp) else self._rule(self, op)
        if values is None:
            self.shadows.follow(op)
            for block in [block for region in op.regions for block in region.blocks]:
                self.convert(block)
            return
        values = [values] if isinstance(values, SSAValue) else values
        if steering:
            values = self._steer(op, steering, values, first)
        for old, new in zip(op.results, values, strict=True):
            if is_tensor(old) and is_tensor(new):
                new = self.conform(self._hosted(new), old.type)
            new.name_hint = new.name_hint or old.name_hint
            old.replace_all_uses_with(new)
        Rewriter.erase_op(op)

    def _steering(self, op: Operation) -> Steering:
        # The ops within a loop or a branch are converted, and steered, one by one.
        is_control = op.name.startswith(_HOLDING_PROGRAMS)
        return {} if is_control else gather_steering(op)

    def _steer(
        self, op: Operation, steering: Steering, values: Sequence[SSAValue], first: int
    ) -> Sequence[SSAValue]:
        """Notes what was built for a steered op. One that would be only a view becomes a copy."""
        verify_steering(steering)
        if needs_kernel(steering) and not any(map(is_compute, self.built[first:])):
            values = [self.apply("copy", x) if is_tensor(x) else x for x in values]
        self._steered.append(Steered(op.name, steering, self.built[first:]))
        return values

    def _hosted(self, x: SSAValue) -> SSAValue:
        """A scalar that the host can compute needs no kernel."""
        if not (isinstance(x.owner, ComputeOp) and self.is_on_host(x)) or shape_of(x):
            return x
        tensor = self.from_scalar(scalar := self.scalar(x), dtype_of(x))
        self.shadows.declare(tensor, scalar)
        return tensor
