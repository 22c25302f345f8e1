import io
import json
import os
import re
import shlex
import shutil
import subprocess
from html import unescape
from itertools import combinations
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from support import corpus

from fusec.cli import opt
from fusec.parsing import make_context, parse
from fusec.passes.pipeline import FusecPipeline
from fusec.reports.collect import collect
from fusec.reports.dot import DotTarget
from fusec.reports.html import HtmlTarget

CONTEXT = make_context()
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="there is no dot on PATH")

PROGRAM = """\
func.func @main(%x: tensor<64x64xf32>) -> tensor<64xf32> {
  %product = tile.matmul %x, %x : tensor<64x64xf32>, tensor<64x64xf32> -> tensor<64x64xf32>
  %powers = tile.exp %product : tensor<64x64xf32>
  %cube = tile.reshape %powers : tensor<64x64xf32> -> tensor<16x64x4xf32>
  %sum = tile.reduce add %cube axes = [0, 2] : tensor<16x64x4xf32> -> tensor<64xf32>
  %cut = tile.barrier %sum : tensor<64xf32>
  %floor = tile.constant -inf : tensor<64xf32>
  %angle = tile.atan2 %cut, %floor : tensor<64xf32>
  %alone = tile.sin %angle {fusible = false} : tensor<64xf32>
  return %alone : tensor<64xf32>
}
"""
MARKUP = '</script><!--<img src=x onerror="document.title=1">&amp; $data \\N'


def module_of(text, name="in.mlir"):
    return parse(text, name, CONTEXT)


def emit(target, module):
    target.emit(CONTEXT, module, output := io.StringIO())
    return output.getvalue()


def with_markup():
    quoted = MARKUP.replace("\\", "\\\\").replace('"', '\\"')
    return module_of(PROGRAM.replace("@main", f'@"{quoted}"'), "<b>.mlir")


def reasons(function):
    ops = [node.op for node in function.nodes]
    return {(ops[cut.producer], ops[cut.consumer]): cut.reason for cut in function.boundaries}


def test_each_boundary_has_its_reason():
    [function] = collect(CONTEXT, module_of(PROGRAM), lower=False).functions
    found = reasons(function)
    assert found.pop(("reduce add", "atan2")) == "a tile.barrier lies between them"
    assert found.pop(("atan2", "sin")) == "an op is marked fusible = false"
    assert list(found.values()) == ["tile.reduce does not run along the rows of the matmul"]
    assert [node.operands for node in function.nodes if node.op == "atan2"] == ["%cut, -inf"]


def test_every_stage_shows_the_same_plan():
    module = module_of(PROGRAM)
    first = collect(CONTEXT, module, lower=True)
    [want] = first.functions
    assert str(module) == str(module_of(PROGRAM))
    for stage in FusecPipeline().stages(module):
        stage.apply(CONTEXT, module)
        report = collect(CONTEXT, module_of(str(module)), lower=True)
        [got] = report.functions
        assert got.launches == want.launches
        assert [k.version for k in got.kernels] == [k.version for k in want.kernels]
        assert report.sources.keys() == first.sources.keys()
        assert len(got.boundaries) == len(want.boundaries)
        if "device.launch" in str(module):
            assert "already outlined" in report.notes[0]
        else:
            assert (reasons(got), got.stats, report.notes) == (reasons(want), want.stats, [])
            assert [k.versions for k in got.kernels] == [k.versions for k in want.kernels]


def test_a_kernel_that_only_fills_a_result_is_shown_too():
    text = """func.func @main() -> tensor<64xf32> {
      %ones = tile.constant 1.0 : tensor<64xf32>
      return %ones : tensor<64xf32>
    }"""
    report = collect(CONTEXT, module_of(text), lower=True)
    [launch] = report.functions[0].launches
    assert launch.kernel == 0 and launch.symbol in report.sources


def test_each_tensor_that_a_loop_carries_has_its_own_node():
    text = """func.func @main(%x: tensor<8xf32>, %n: index) -> tensor<8xf32> {
      %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x)
          -> (tensor<8xf32>, tensor<8xf32>) {
        %d = tile.sub %b, %a : tensor<8xf32>
        scf.yield %b, %d : tensor<8xf32>, tensor<8xf32>
      }
      return %r#0 : tensor<8xf32>
    }"""
    [function] = collect(CONTEXT, module_of(text), lower=False).functions
    assert [node.operands for node in function.nodes if node.op == "sub"] == ["%b, %a"]


def candidates(*names):
    fields = "loop_depth = 1, postupdate = false, tail"
    listed = (
        f'{{id = {n}, name = "{x}", {fields} = {str(n > 0).lower()}}}' for n, x in enumerate(names)
    )
    return f"""func.func @main(%x: tensor<64xf32>) -> tensor<64xf32> {{
      %e = tile.exp %x {{candidates = [{", ".join(listed)}]}} : tensor<64xf32>
      return %e : tensor<64xf32>
    }}"""


def test_a_plan_that_cannot_be_lowered_is_still_shown_with_its_authors_versions():
    report = collect(CONTEXT, module_of(candidates("mine", "yours")), lower=True)
    [choice] = report.functions[0].kernels[0].versions
    assert (choice.chosen, [name for name, _ in choice.rejected]) == ("mine", ["yours(tail)"])
    assert "cannot lower the version 'mine'" in report.notes[0]
    assert not report.sources


@pytest.mark.parametrize(
    "name",
    ["linalg/gpt2_block", "linalg/dynamic_causal_attention", "stablehlo/conjugate_gradient"],
)
def test_the_arena_is_the_one_that_runs(name):
    report = collect(CONTEXT, module_of(corpus.path_of(name).read_text()), lower=True)
    [function] = report.functions
    assert {launch.kernel for launch in function.launches} >= set(range(len(function.kernels)))
    assert {launch.symbol for launch in function.launches} - {"copy"} == set(report.sources)
    assert max(b.offset + b.reserved for b in function.buffers) == function.stats.scratch_bytes
    for a, b in combinations(function.buffers, 2):
        apart = a.offset + a.size <= b.offset or b.offset + b.size <= a.offset
        # A launch may write one in place of the other.
        assert apart or a.last <= b.first or b.last <= a.first


CHAIN = """func.func @main(%x: tensor<4096xf32>) -> tensor<4096xf32> {
  %first = tile.exp %x {fusible = false} : tensor<4096xf32>
  %second = tile.sin %first {fusible = false, candidates = [
    {id = 0, name = "one", loop_depth = 1, tail = false, postupdate = false},
    {id = 1, name = "other", loop_depth = 1, tail = false, postupdate = false}]} : tensor<4096xf32>
  %third = tile.cos %second : tensor<4096xf32>
  return %third : tensor<4096xf32>
}"""
IN_PLACE = re.sub(r", candidates = .*?\]", "", CHAIN, flags=re.S)


def test_a_tie_is_called_one():
    [function] = collect(CONTEXT, module_of(CHAIN), lower=False).functions
    [choice] = function.kernels[1].versions
    [(other, why)] = choice.rejected
    assert (choice.chosen, other) == ("one", "other")
    assert re.fullmatch(r"a tie at \S+ us, which goes to the version listed first", why)


def test_a_buffer_written_in_place_names_the_one_that_it_replaces():
    [function] = collect(CONTEXT, module_of(IN_PLACE), lower=True).functions
    assert [(b.name, b.overwrites) for b in function.buffers] == [("%first", None), ("%second", 0)]


@needs_graphviz
def test_graphviz_draws_the_clusters_and_keeps_names_as_text():
    drawn = subprocess.run(
        ["dot", "-Tsvg"], input=emit(DotTarget(), with_markup()), capture_output=True, text=True
    )
    assert (drawn.returncode, drawn.stderr) == (0, "")
    texts = [e.text for e in ElementTree.fromstring(drawn.stdout).findall(".//{*}text")]
    assert f"@{MARKUP} on cuda sm_80" in texts
    assert sum(text.startswith("kernel ") for text in texts) == 4


def test_the_page_is_self_contained_and_holds_names_only_as_data():
    page = emit(HtmlTarget(), with_markup())
    assert page.isascii() and page.count("</script>") == 2 and "<img" not in page
    assert re.findall(r"https?://[^\"]*", page) == ["http://www.w3.org/2000/svg"]
    data = json.loads(re.search(r'id="report">(.*?)</script>', page)[1])
    assert (data["title"], data["functions"][0]["name"]) == ("<b>.mlir", MARKUP)


ROOT = corpus.FOLDER.parents[1]
MANUAL = (ROOT / "docs" / "steering.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", re.findall(r"^fusec-opt (.* -t .*)", MANUAL, re.MULTILINE))
def test_the_manuals_commands(command, tmp_path):
    source, *arguments = shlex.split(command)
    at = arguments.index("-o") + 1
    arguments[at] = str(output := tmp_path / arguments[at])
    result = CliRunner().invoke(opt.main, [str(ROOT / source), *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    assert "kernel" in output.read_text()


def render(page, folder, fragment=""):
    """The page's elements, once a browser has run its script."""
    (path := folder / "report.html").write_text(page)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom"
    flags += (
        " --disable-background-networking --disable-component-update --virtual-time-budget=2000"
    )
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [CHROMIUM, *flags.split(), f"--user-data-dir={folder / 'profile'}"]
    done = subprocess.run(
        [*command, path.as_uri() + fragment],
        capture_output=True,
        text=True,
        timeout=180,
        check=True,
    )
    return done.stdout.partition('<div id="page">')[2].partition("<script")[0]


def text_of(elements):
    return unescape(re.sub(r"<[^>]*>", "", elements))


@needs_chromium
def test_a_browser_shows_the_kernel_that_the_address_names(tmp_path):
    elements = render(emit(HtmlTarget(), with_markup()), tmp_path, "#0/1")
    assert "<img" not in elements
    assert text_of(elements).startswith(f"<b>.mlir@{MARKUP}")
    assert elements.count('class="buffer') == 3
    detail = text_of(elements.partition("<main")[2])
    for words in (
        "Kernel 1",
        "reduce add",
        "chosen",
        "rejected: ",
        "tile.barrier",
        "@device.kernel(",
    ):
        assert words in detail


@needs_chromium
def test_a_browser_steps_through_kernels_and_filters_them(tmp_path):
    user = """<script>
      dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      document.querySelector("input").value = "ATAN2";
      document.querySelector("input").dispatchEvent(new Event("input"));
    </script>"""
    page = re.sub(r"<meta http-equiv[^>]*>", "", emit(HtmlTarget(), module_of(PROGRAM)))
    elements = render(page.replace("</body>", user + "</body>"), tmp_path)
    assert ">Kernel 1</h2>" in elements
    items = re.findall(
        r'<a href="#0/(\d)"([^>]*)>', elements.partition("<nav")[2].partition("</nav")[0]
    )
    assert [number for number, attributes in items if "hidden" not in attributes] == ["2"]


@needs_chromium
def test_a_browser_labels_the_arena_and_marks_what_is_in_place(tmp_path):
    elements = render(emit(HtmlTarget(), module_of(IN_PLACE)), tmp_path, "#0/1")
    labels = re.findall(r'<text class="name"[^>]*>([^<]*)', elements)
    assert labels == ["%first \u00b7 16 KiB", "%second \u00b7 16 KiB"]
    assert elements.count('class="in-place"') == 1
    assert "in place of %first" in text_of(elements.partition("<main")[2])
