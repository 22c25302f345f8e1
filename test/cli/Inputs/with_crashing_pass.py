"""fusec-opt, with one more pass: `crash`."""

from xdsl.passes import ModulePass

from fusec.cli import opt, registry


class Crash(ModulePass):
    name = "crash"

    def apply(self, ctx, op):
        raise ZeroDivisionError("planted")


registry.universe().all_passes[Crash.name] = lambda: Crash
opt.main()
