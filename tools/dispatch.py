"""Makes a folder a command: `python tools/fuzz text --count 9` calls `main` of fuzz/text.py."""

import argparse
import ast
import sys
from importlib import import_module
from pathlib import Path


def _summary(path):
    """Read from the text, so that listing the subcommands imports none of their dependencies."""
    return ast.get_docstring(ast.parse(path.read_text(encoding="utf-8"))).splitlines()[0]


def dispatch(main_file, subcommands):
    folder = Path(main_file).resolve().parent
    modules = {name: name.replace("-", "_") for name in subcommands.split()}
    command = f"python tools/{folder.name}"
    parser = argparse.ArgumentParser(command, description=_summary(folder / "__init__.py"))
    choices = parser.add_subparsers(dest="name", metavar="SUBCOMMAND")
    for name, module in modules.items():
        choices.add_parser(name, help=_summary(folder / f"{module}.py").replace("%", "%%"))
    name = parser.parse_args(sys.argv[1:2] or ["--help"]).name

    # The folder leaves the path, where export/torch.py would hide PyTorch.
    sys.path[:1] = [str(folder.parent), str(folder.parents[1] / "test")]
    sys.argv[:2] = [f"{folder.name} {name}"]
    sys.exit(import_module(f"{folder.name}.{modules[name]}").main())
