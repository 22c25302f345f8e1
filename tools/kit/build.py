"""Builds the GPU kit: a folder that checks and races fusec on a GPU, with no compiler there.

    python tools/kit build build/kit      # needs the extra `cuda`, but no GPU
    python build/kit/run.py                # on the machine with the GPU

docs/gpu-kit.md says what it holds and what it does.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatchcase
from functools import partial
from importlib.metadata import version
from pathlib import Path

import fusec
from fusec.environment import format_bytes, host_cores
from kit import cases

ROOT = Path(__file__).resolve().parents[2]
LIMIT = 30 << 20
CARRIED = {
    "fusec": "fusec",
    "tools/kit": "kit",
    "tools/bench": "bench",
    "tools/export": "export",
    "test/support": "support",
    "test/corpus": "corpus",
}
"""What goes into the kit's `lib`, and under what name."""
LEFT_OUT = shutil.ignore_patterns("__pycache__", "dialects", "passes", "*.mlir")
LAUNCHER = '''"""Checks and races fusec on this machine's GPU. See --help."""

import sys
from pathlib import Path

KIT = Path(__file__).resolve().parent
sys.path[0] = str(KIT / "lib")

from kit.run import main

sys.exit(main())
'''


def parse_options():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("folder", type=Path, help="a new folder, or an earlier kit to replace")
    add("patterns", nargs="*", default=["*"], help="only these cases, such as 'template/mma*'")
    add("--arch", default="sm_90", help="of the GPU that it will run on (default: %(default)s)")
    add("--python", default="3.12", help="that machine's Python (default: %(default)s)")
    add("--no-wheel", action="store_true", help="do not download ml_dtypes for that machine")
    add("--jobs", type=int, default=min(host_cores(), 8), help="processes that compile")
    options = parser.parse_intermixed_args()
    folder = options.folder
    if folder.exists() and not (folder.is_dir() and _is_replaceable(folder)):
        parser.error(f"{folder} is neither empty nor an earlier kit")
    return options


def _is_replaceable(folder):
    return (folder / "lib" / "kit" / "run.py").exists() or not any(folder.iterdir())


def carry_ml_dtypes(folder, python):
    platforms = [f"--platform=manylinux_2_{minor}_x86_64" for minor in (17, 27, 28)]
    with tempfile.TemporaryDirectory() as downloads:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
        wheel = ["--no-deps", "--only-binary=:all:", f"--python-version={python}", *platforms]
        wanted = f"ml_dtypes=={version('ml_dtypes')}"
        if subprocess.run([*pip, *wheel, "--dest", downloads, wanted]).returncode:
            sys.exit(f"cannot download {wanted}; --no-wheel builds a kit without it")
        with zipfile.ZipFile(next(Path(downloads).iterdir())) as archive:
            archive.extractall(folder / "carried")


def build(folder, names, options):
    for source, target in CARRIED.items():
        shutil.copytree(ROOT / source, folder / "lib" / target, ignore=LEFT_OUT)
    (folder / "run.py").write_text(LAUNCHER)
    if not options.no_wheel:
        carry_ml_dtypes(folder, options.python)
    manifest = {"fusec": fusec.__version__, "arch": options.arch, "cases": {}, "not offered": {}}
    with ProcessPoolExecutor(options.jobs, initializer=cases.one_compiler) as pool:
        entries = pool.map(partial(cases.build, folder, options.arch), names)
        for number, (name, entry) in enumerate(zip(names, entries, strict=True), 1):
            if sys.stderr.isatty():
                print(f"\r{number} of {len(names)}", end="", file=sys.stderr)
            if entry is None:
                case, _, dtype = name.rpartition("/")
                manifest["not offered"].setdefault(case, []).append(dtype)
            else:
                manifest["cases"][name] = entry
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=1))
    return manifest


def replace_kit(options):
    if lacking := cases.templates_without_a_case():
        sys.exit(f"test/support/cuda_templates.py has no case for {', '.join(sorted(lacking))}")
    every = list(cases.BUILDERS)
    for pattern in options.patterns:
        if not any(fnmatchcase(name, pattern) for name in every):
            sys.exit(f"no case matches {pattern!r}")
    names = [name for name in every if any(fnmatchcase(name, p) for p in options.patterns)]
    folder = options.folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    # An earlier kit stays whole until the new one is.
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        manifest = build(new := Path(scratch, "kit"), names, options)
        size = sum(path.stat().st_size for path in new.rglob("*"))
        if size > LIMIT:
            sys.exit(f"the kit takes {format_bytes(size)}, and must stay under {LIMIT >> 20} MiB")
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        new.rename(folder)
    print(f"\n{folder}: {len(manifest['cases'])} programs for {options.arch}, {format_bytes(size)}")


def main():
    try:
        replace_kit(parse_options())
    except fusec.Error as error:
        sys.exit(f"error: {error}")
