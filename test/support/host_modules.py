"""Modules in the form that `-t numba` prints, written by hand so that they need no compiler."""

import subprocess
import sys
import textwrap
from pathlib import Path

from fusec.runtime.device import Device
from fusec.runtime.loader import LoadedModule

_KERNELS = {
    "cpu": """
@device.kernel("f32*", "f32*")
def {name}(x, out, task, workspace):
    p.store(out, task, p.add(p.load(x, task, 1), p.scalar({step}, "f32")))
""",
    "cuda": """
@device.kernel("f32*", "f32*", threads=1)
def {name}(x, out):
    p.store(out, p.block_id(), p.add(p.load(x, p.block_id(), 1), p.scalar({step}, "f32")))
""",
}


def adding(*steps, kind="cpu", prefix="add"):
    """A module whose `main` adds each step in turn to a vector, through scratch, a kernel a step.

    It fails, holding its scratch, when the vector has 13 elements.
    """
    lines = [
        "from fusec.runtime import open_device",
        f"device = open_device({kind!r}, 'any', version=1)",
        "p = device.primitives",
        *(_KERNELS[kind].format(name=f"{prefix}_{s}", step=float(s)) for s in set(steps)),
        "def main(x):",
        "    x = device.argument(x, 'x', 'f32', (None,))",
        "    n, held = x.shape[0], device.to_device(x)",
    ]
    for step in steps:
        lines += [
            "    following = device.scratch(n, 'f32')",
            f"    device.launch({prefix}_{step}, n, (held, following))",
            "    device.release(held)",
            "    held = following",
        ]
    lines += [
        "    if n == 13:",
        "        device.fail('unlucky')",
        "    out = device.allocate(n, 'f32')",
        "    device.copy(held, out)",
        "    device.release(held)",
        "    return device.to_host(out, (n,))",
    ]
    return "\n".join(lines) + "\n"


class Adder(LoadedModule):
    def __init__(self, *steps, device="cpu", prefix="add"):
        source = adding(*steps, kind=device.removesuffix("-sim"), prefix=prefix)
        super().__init__(source, Device(device, "sm_80", dict))

    def __call__(self, x):
        return self.names["main"](x)


def start_script(folder, text, **options):
    """Runs `text` as a script with no `__main__` guard, where `support` can be imported."""
    script = folder / f"script_{len(list(folder.iterdir()))}.py"
    tests = str(Path(__file__).parent.parent)
    script.write_text(f"import sys; sys.path.append({tests!r})\n{textwrap.dedent(text)}")
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, **options}
    return subprocess.Popen([sys.executable, script], **options)


def finish(process):
    try:
        output, _ = process.communicate(timeout=120)
    finally:
        process.kill()
    assert process.returncode == 0, output
    return output
