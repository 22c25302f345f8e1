"""Rewrites the CHECK lines of lit tests from what their RUN lines print now.

Each `RUN: ... | filecheck %s` gets a label for each function and a line for each op, at the end of
its part of the file. Values are captured, so their names may change. Types and lists of candidates
are left out. Read the result before you keep it: it records what happens, not what should.
"""

import argparse
import re
import shlex
import subprocess
import sys
from pathlib import Path

RUN = re.compile(r"^// RUN: (.*)\|\s*filecheck %s(?: --check-prefix[= ](\S+))?\s*$", re.M | re.I)
MARKER = re.compile(r"^// -----\n", re.M)
LABEL = re.compile(r"(?:func\.func|device\.kernel|kernel\.func)(?: \w+)? @[\w.$-]+\(?")
VALUE = re.compile(r"%([\w.$-]+)")
NOTE = re.compile(r"^// NOTE: update.checks\S* --only (.*)\n", re.M)


def essence(line: str) -> str:
    """An op without its candidates and types, or nothing for a line that only closes one."""
    line = re.sub(r"candidates = \[[^\]]*\](, )?", "\0", line.strip()).replace(" {\0}", "")
    if line.startswith(("^", "func.func")):
        return re.sub(r"(%[\w.$-]+): [^%]*", "\\1:\0", line).rstrip("\0")
    if not re.search(r"\w", line) or line.startswith("builtin.module"):
        return ""
    depth = 0
    for position, character in enumerate(line):
        depth += (character in "([{") - (character in ")]}")
        if depth == 0 and line.startswith(" : ", position):
            return line[:position]
    return line.removesuffix(" {")


def checks(output: str, prefix: str, only: str) -> list[str]:
    lines: list[str] = []
    captured: set[str] = set()

    def pattern(line: str) -> str:
        def value(match: re.Match[str]) -> str:
            name = re.sub(r"\W", "_", match[1]).upper()
            name = f"V{name}" if name[0].isdigit() else name
            is_result = line.startswith("%") and match.end() <= line.find(" = ")
            if name in captured and not is_result and not line.startswith("^"):
                return f"%[[{name}]]"
            captured.add(name)
            return f"%[[{name}:{'.+' if is_result else '[^ ,:)]+'}]]"

        line = line.replace("{{", "{\0").replace("[[", "[\0")
        line = re.sub(r"\{?\0", "{{.*}}", line)
        return VALUE.sub(value, line)

    for line in filter(None, map(essence, output.splitlines())):
        if label := LABEL.match(line):
            captured.clear()
            lines.append(f"// {prefix}-LABEL: {label[0]}")
            if (arguments := line[label.end() :]).startswith("%"):
                lines.append(f"// {prefix}-SAME: {pattern(arguments)}")
        elif re.search(only, line):
            lines.append(f"// {prefix}: {pattern(line)}")
    return lines


def updated(path: Path, only: str | None) -> str:
    text = path.read_text(encoding="utf-8")
    if only is None:
        only = note[1] if (note := NOTE.search(text)) else ""
    else:
        text = f"// NOTE: update checks --only {only}\n" * bool(only) + NOTE.sub("", text)
    commands: dict[str, str] = {}
    for command, prefix in RUN.findall(text):
        commands.setdefault(prefix or "CHECK", command)
    if not commands:
        sys.exit(f"{path}: no RUN line ends in '| filecheck %s'")
    old = rf"^[ \t]*// ({'|'.join(commands)})(-(LABEL|SAME|NEXT|NOT|DAG|EMPTY|COUNT-\d+))?:.*\n?"
    parts = [part.rstrip() + "\n" for part in MARKER.split(re.sub(old, "", text, flags=re.M))]
    for prefix, command in commands.items():
        for key, value in (("%s", path), ("%S", path.parent)):
            command = command.replace(key, shlex.quote(str(value)))
        run = subprocess.run(command, shell=True, stdout=subprocess.PIPE, encoding="utf-8")
        if run.returncode:
            sys.exit(f"{path}: left as it was, because this failed: {command}")
        outputs = MARKER.split(run.stdout)
        # Output that is not split goes under the last part.
        for number, output in enumerate(outputs, len(parts) - len(outputs)):
            if lines := checks(output, prefix, only):
                parts[number] += "\n" + "\n".join(lines) + "\n"
    return "\n// -----\n".join(parts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", nargs="+", type=Path)
    parser.add_argument(
        "--only", metavar="REGEX", help="check only the ops that match; the test remembers it"
    )
    arguments = parser.parse_args()
    for test in arguments.tests:
        test.write_text(updated(test, arguments.only), encoding="utf-8")


if __name__ == "__main__":  # Another project may copy this file.
    main()
