"""The manual's examples run, and its links lead somewhere. `pages.py` says how to write a page."""

import re

import pytest

from docs.pages import FENCE, PAGES, ROOT, run_page

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@every_page
def test_the_examples_run(page):
    run_page(page.read_text(encoding="utf-8"), page.name)


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub("`[^`]*`", "", prose(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


BOOK = "```yaml\n# one.yaml\nformat: 1\nid: one\n{}\n```\n"


@pytest.mark.parametrize(
    "page",
    [
        "```console\n$ rulewright roll 1d6 --dice 3\n1d6: 4\n...\n```\n",
        "```console\n$ rulewright roll 1d6 --dice 3\n...\nmore\n```\n",
        "```console\n$ rulewright roll nonsense\n```\n",
        "```console\n$ rulewright roll 1d6 && rulewright roll nonsense\n...\n```\n",
        "```console\n$ ls\n```\n",
        "```python\nassert 1 == 2\n```\n",
        "```pycon\n>>> 1 + 1\n3\n```\n",
        BOOK.format("constants: {a: nonsense}"),
        BOOK.format("examples: {sum: {formula: 1 + 1, expect: 3}}"),
        BOOK.format("constants: {a: nonsense}") + BOOK.format(""),
    ],
)
def test_a_wrong_page_fails(page):
    with pytest.raises(AssertionError):
        run_page(page, "page.md")


def test_a_page_may_show_a_faulty_book():
    shown = "```console\n$ rulewright lint one.yaml\none.yaml:4:16: error[unknown-name]: ...\n...\n```\n"
    run_page(BOOK.format("constants: {a: nonsense}") + shown, "page.md")
