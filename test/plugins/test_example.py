"""The example plugin, installed as a package of its own outside the checkout."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = DOCS / "examples" / "acme_plugin"


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_installs_and_its_own_lit_suite_passes(tmp_path):
    source, site = shutil.copytree(EXAMPLE, tmp_path / "source"), tmp_path / "site"
    offline = "--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"
    call(sys.executable, "-m", "pip", "install", *offline, "--target", site, source)
    shutil.rmtree(source / "fusec_acme")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PYTHONPATH": str(site), "PATH": path, "HOME": str(tmp_path)}
    printed = call("lit", "-j1", "-v", source / "test", env=environment, cwd=tmp_path)
    assert "Passed: 3 (100.00%)" in printed


def test_the_examples_use_only_public_names():
    table = (DOCS / "python.md").read_text(encoding="utf-8").split("public API")[1]
    public = {
        (module, name)
        for module, names in re.findall(r"^\| `(fusec[\w.]*)` \|(.*?)\|", table, re.M)
        for name in re.findall(r"`(\w+)`", names)
    }
    files = [*EXAMPLE.glob("fusec_acme/*.py"), DOCS / "examples" / "my_templates.py"]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text()))]
    imports = [n for n in nodes if isinstance(n, ast.ImportFrom) and n.module.startswith("fusec")]
    used = {(node.module, alias.name) for node in imports for alias in node.names}
    assert used and used <= public
    assert not [n.attr for n in nodes if isinstance(n, ast.Attribute) and n.attr.startswith("_")]


def test_the_guide_shows_the_templates_that_are_tested():
    source = (DOCS / "examples" / "my_templates.py").read_text()
    classes = [node for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
    guide = (DOCS / "extending.md").read_text(encoding="utf-8")
    assert len(classes) == 2 and all(ast.get_source_segment(source, c) in guide for c in classes)
