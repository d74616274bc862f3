"""Every bundled book and cookbook rule lints clean, passes its examples and documents its entries."""

from functools import cache

import pytest

import rulewright
from rulewright.api.book import engine_of
from rulewright.api.fights.encounter_file import bundled_encounters
from rulewright.book.model import SECTIONS
from rulewright.book.shelf import bundled_books

every_book = pytest.mark.parametrize("reference", bundled_books())
load = cache(rulewright.load)


def test_the_books_are_found():
    assert "play" in bundled_books()


@every_book
def test_it_lints_without_a_warning(reference):
    found = rulewright.lint(reference)
    assert not found, "\n".join(map(str, found))


def test_the_encounters_lint_without_a_warning():
    found = rulewright.lint(*bundled_encounters().values())
    assert not found, "\n".join(map(str, found))


@every_book
def test_its_examples_pass(reference):
    failures = [result for result in load(reference).test() if not result.passed]
    assert not failures, "\n".join(f"{result.failure}\n{result.explanation}" for result in failures)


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
