"""The manual's examples run, and what it shows is what they print."""

import re

import pytest
from update.docs import PAGES, ROOT, Failure, updated

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)


@each_page
def test_a_page_is_current(page):
    assert updated(page) == page.read_text(encoding="utf-8"), "run tools/update docs"


@each_page
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose(page)):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@each_page
def test_the_files_that_a_page_names_exist(page):
    paths = re.findall(r"`((?:fusec|passes|dialects|tools|test)/[\w/.]*)`", prose(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)\)", prose(ROOT / "README.md")))
    assert listed == {page.name for page in (ROOT / "docs").glob("*.md")}


@pytest.fixture
def update(tmp_path):
    def run(text):
        (tmp_path / "page.md").write_text(text)
        return updated(tmp_path / "page.md")

    return run


def test_stale_output_is_replaced_and_an_ellipsis_is_kept(update):
    page = "```console\n$ echo a b c | tr b x\n{}\n```\n"
    assert update(page.format("a b c")) == page.format("a x c")
    assert update(page.format("a ... c")) == page.format("a ... c")


def test_a_broken_example_fails_unless_it_is_marked(update):
    with pytest.raises(Failure, match="unknown pass"):
        update("```sh\nfusec-opt -p nonsense | cat\n```\n")
    with pytest.raises(ZeroDivisionError):
        update("```python\n1 / 0\n```\n")
    assert update(marked := "```sh needs=gpu\nfalse\n```\n") == marked
