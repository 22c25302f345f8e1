"""The manual names every flag and setting."""

import re
from pathlib import Path

import click

from fusec.cli import opt, run

ROOT = Path(__file__).parent.parent.parent
COMMAND_LINE = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
PYTHON = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
TOOLS = {"fusec-opt": opt.main, "fusec-run": run.main}


def test_every_flag_and_setting_is_named():
    options = [p for tool in TOOLS.values() for p in tool.params if isinstance(p, click.Option)]
    assert [option.opts for option in options if option.opts[-1] not in COMMAND_LINE] == []
    source = "".join(p.read_text(encoding="utf-8") for p in (ROOT / "fusec").rglob("*.py"))
    assert {name for name in re.findall(r'"(FUSEC_\w+)"', source) if name not in PYTHON} == set()
