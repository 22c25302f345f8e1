"""Runs the examples in README.md and docs/, and rewrites what the pages generate or print.

Each page runs from top to bottom in an empty folder that links to docs/, test/ and tools/.

    ```sh                     Each line must succeed.
    ```console                The text under each `$ command` becomes its output. Text that already
                              matches stays, and `...` in it matches anything.
    ```python                 The blocks of a page share one namespace.
    ```mlir file=NAME         The block is saved for the commands that follow.
    ```sh needs=WHAT          It runs only under `--with WHAT`.
    <!-- generated: NAME -->  Up to `<!-- end -->` is the section NAME of `manual.SECTIONS`.
"""

import argparse
import contextlib
import io
import re
import runpy
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

from click.testing import CliRunner

from fusec.cli import opt, run
from update.manual import SECTIONS

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_BLOCK = re.compile(r"^```(\w*)(.*)\n((?s:.*?))^```$", re.M)
_GENERATED = re.compile(r"(<!-- generated: (\S+) -->\n)(?s:.*?)(<!-- end -->)")
_PROMPT = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.M)
_QUOTED = r"""'[^']*'|"[^"]*\""""
_TOOLS = {"fusec-opt": opt.main, "fusec-run": run.main}


class Failure(Exception):
    """An example does not work."""


def updated(page: Path, available: Collection[str] = ()) -> str:
    text = _GENERATED.sub(
        lambda section: f"{section[1]}{SECTIONS[section[2]]()}\n{section[3]}",
        page.read_text(encoding="utf-8"),
    )
    names: dict[str, Any] = {"__name__": "__main__"}

    def block(match: re.Match[str]) -> str:
        language, info, body = match.groups()
        marks = dict(re.findall(r"(\w+)=(\S+)", info))
        if "needs" in marks and marks["needs"] not in available:
            return match[0]
        if "file" in marks:
            Path(marks["file"]).write_text(body, encoding="utf-8")
        elif language == "python":
            above = "\n" * text.count("\n", 0, match.start(3))
            with contextlib.redirect_stdout(io.StringIO()):
                exec(compile(above + body, page, "exec"), names)
        elif language == "sh":
            for command in filter(_words, re.findall(r"(?:.*\\\n)*.+", body)):
                _output(command)
        elif language == "console":
            body = _transcript(body)
        return f"```{language}{info}\n{body}```"

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in ("docs", "test", "tools"):
            Path(name).symlink_to(ROOT / name)
        return _BLOCK.sub(block, text)


def _words(command: str) -> list[str]:
    return shlex.split(command.replace("\\\n", ""), comments=True)


def _transcript(body: str) -> str:
    text, *rest = _PROMPT.split(body)
    for command, shown in zip(rest[::2], rest[1::2], strict=True):
        output = _output(command, may_fail="error:" in shown).strip("\n")
        output = re.sub(r" +$", "", output, flags=re.M)
        pattern = ".*".join(map(re.escape, shown.strip("\n").split("...")))
        if not re.fullmatch(pattern, output, re.S):
            shown = output and output + "\n"
        text += f"$ {command}\n{shown}"
    return text


def _output(command: str, *, may_fail: bool = False) -> str:
    """What a terminal would show, with standard error first."""
    piped, errors = "", ""
    stages = re.findall(rf"(?:{_QUOTED}|\|\||[^|])+", command)
    for stage in stages:
        status, piped, error = _run(stage, piped)
        errors += error
        if status and not may_fail:
            raise Failure(f"`{command}` failed:\n{piped}{errors}")
    return errors + piped


def _run(command: str, stdin: str) -> tuple[int, str, str]:
    """fusec's tools and the example scripts run in this process, which spares their imports."""
    tool, *arguments = _words(command)
    if not re.search(r"[<>&;|$*`]", re.sub(_QUOTED, "", command)):
        if tool in _TOOLS:
            result = CliRunner().invoke(_TOOLS[tool], arguments, stdin, catch_exceptions=False)
            return result.exit_code, result.stdout, result.stderr
        if tool == "python" and re.fullmatch(r"docs/\S+", " ".join(arguments)):
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                runpy.run_path(arguments[0], run_name="__main__")
            return 0, printed.getvalue(), ""
    script = f"PATH={shlex.quote(str(Path(sys.executable).parent))}:$PATH\n{command}"
    done = subprocess.run(script, shell=True, input=stdin, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout, done.stderr


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("pages", nargs="*", type=Path, default=PAGES)
    parser.add_argument("--with", dest="available", metavar="WHAT", action="append", default=[])
    options = parser.parse_args()
    failures = []
    for path in options.pages:
        before = path.read_text(encoding="utf-8")
        try:
            if (after := updated(path.resolve(), options.available)) != before:
                path.write_text(after, encoding="utf-8")
                print(f"updated {path}")
        except Failure as failure:
            failures.append(f"{path}: {failure}")
    sys.exit("\n".join(failures) or None)
