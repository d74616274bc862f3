"""With `root`, no book, chapter or encounter is read from outside that folder."""

import os

import pytest

import rulewright

SECRET = "format: 1\nid: secret\nconstants: {hidden: classified}\n"


@pytest.fixture
def root(tmp_path, monkeypatch):
    root = tmp_path / "books"
    (root / "deep").mkdir(parents=True)
    (tmp_path / "books-private").mkdir()
    for path in (tmp_path / "secret.yaml", tmp_path / "books-private" / "book.yaml"):
        path.write_text(SECRET)
    (root / "base.yaml").write_text("format: 1\nid: base\nextends: [play]\nconstants: {armor: 12}\n")
    monkeypatch.chdir(root)
    return root


def extending(root, reference):
    (root / "deep" / "mine.yaml").write_text(f"format: 1\nid: mine\nextends: ['{reference}']\n")
    return root / "deep" / "mine.yaml"


def refusal(work, *arguments, **options):
    with pytest.raises(rulewright.BookError) as caught:
        work(*arguments, **options)
    assert "classified" not in str(caught.value)
    return str(caught.value)


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("links cannot be made here")


def test_books_inside_and_bundled_ones_are_read(root):
    assert rulewright.load(extending(root, "../base.yaml"), root=root).roll("armor").result == 12


@pytest.mark.parametrize(
    "reference",
    [
        "../../secret.yaml",
        "..\\..\\secret.yaml",
        "../../books-private",
        "../../absent.yaml",
        "{}/secret.yaml",
    ],
)
def test_a_path_cannot_lead_out(root, reference):
    book = extending(root, reference.format(root.parent))
    assert "outside the folder" in refusal(rulewright.load, book, root=root)
    (found,) = rulewright.lint(book, root=root)
    assert (found.line, "outside the folder" in found.message) == (3, True)


def test_nor_can_a_link(root):
    link(root / "deep" / "linked.yaml", root.parent / "secret.yaml")
    link(root / "deep" / "up", root.parent / "books-private")
    for reference in ("linked.yaml", "up", "up/../secret.yaml"):
        assert "outside the folder" in refusal(rulewright.load, extending(root, reference), root=root)


def test_nor_a_linked_chapter(root):
    (root / "deep" / "book.yaml").write_text("format: 1\nid: folder\n")
    link(root / "deep" / "chapter.yaml", root.parent / "secret.yaml")
    assert "outside the folder" in refusal(rulewright.load, root / "deep", root=root)


def test_nor_an_encounter(root):
    text = "format: 1\nencounter: E\nbooks: [../secret.yaml]\nsides: {a: {A: x}, b: {B: x}}\n"
    (root / "fight.yaml").write_text(text)
    assert "outside the folder" in refusal(rulewright.Encounter.load, "fight.yaml", root=root)
    assert "outside the folder" in refusal(rulewright.Encounter.load, "../secret.yaml", root=root)
    assert ["outside the folder" in one.message for one in rulewright.lint("fight.yaml", root=root)] == [True]


def test_a_book_given_as_text_reads_no_file(root):
    assert "only bundled books" in refusal(rulewright.loads, "format: 1\nid: a\nextends: [base.yaml]")


def test_without_a_root_only_rulebooks_are_read(root):
    (root / "deep" / "settings.yaml").write_text("password: classified\n")
    assert "is not a rulebook" in refusal(rulewright.load, extending(root, "settings.yaml"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(root):
    os.mkfifo(root / "deep" / "pipe.yaml")
    assert "is not a rulebook" in refusal(rulewright.load, extending(root, "pipe.yaml"))
