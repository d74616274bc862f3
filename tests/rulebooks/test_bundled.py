"""Every bundled book and cookbook rule lints clean, passes its examples and documents its entries."""

import shutil

import pytest

import rulewright
from rulebooks.loaded import coverage, load
from rulewright.api.book import engine_of
from rulewright.book.model import SECTIONS
from rulewright.book.shelf import bundled_books
from rulewright.fight.encounter_file import bundled_encounters

every_book = pytest.mark.parametrize("reference", bundled_books())
# The games are the books in folders. Each of the others is `play`, or a rule of the cookbook.
GAMES = [reference for reference, path in bundled_books().items() if path.is_dir()]


def test_the_books_are_found():
    assert "play" in bundled_books()
    assert {"d6", "d6-house", "ffg", "ffg-house", "gurps", "gurps-house", "fabletop", "bounty", "d20"} <= {
        *GAMES
    }


@every_book
def test_it_lints_without_a_warning(reference):
    found = rulewright.lint(reference)
    assert not found, "\n".join(map(str, found))


@pytest.mark.parametrize("reference", GAMES)
def test_a_copy_of_a_game_lints_without_a_warning_on_its_own(reference, tmp_path):
    found = rulewright.lint(shutil.copytree(bundled_books()[reference], tmp_path / "copy"))
    assert not found, "\n".join(map(str, found))


def test_the_encounters_lint_without_a_warning():
    found = rulewright.lint(*bundled_encounters().values())
    assert not found, "\n".join(map(str, found))


@every_book
def test_its_examples_pass(reference):
    failures = [result for result in load(reference).test() if not result.passed]
    assert not failures, "\n".join(f"{result.failure}\n{result.explanation}" for result in failures)


@pytest.mark.parametrize("reference", GAMES)
def test_the_examples_of_a_game_reach_all_of_it(reference):
    gaps = coverage(reference).gaps()
    assert not gaps, "\n".join(map(str, gaps))


@every_book
def test_it_and_each_of_its_entries_has_a_doc(reference):
    book = load(reference)
    model = engine_of(book).book.model
    bare = [
        f"{section}.{name}"
        for section in SECTIONS
        for name, entry in model[section].items()
        if entry.layer is model.layers[-1] and not entry.doc
    ]
    assert book.doc
    assert not bare, f"these have no doc: {', '.join(bare)}"


@pytest.mark.parametrize("name", ["bounty", "ffg-house", "gurps-house"])
def test_the_largest_books_fit_the_limits_that_the_manual_gives(name):
    assert rulewright.load(name, limits=rulewright.Limits(size=50_000, files=60)).id == name
