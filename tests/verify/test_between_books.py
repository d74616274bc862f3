"""Warnings that depend on the books beside and above the one that is linted."""

import pytest

import rulewright

CORE = """\
constants: {bonus: 1}
rules: {attack: {steps: {damage: d8}, result: damage}}
"""


@pytest.fixture
def book(write):
    return lambda name, body: write(f"{name}.yaml", f"format: 1\nid: book\n{body}\n")


def found(*paths):
    return [(one.code, one.file, one.line) for one in rulewright.lint(*paths)]


def test_a_constant_is_used_by_a_book_above_that_is_beside_it_or_in_the_run(book):
    use = "modifiers: {more: {to: attack.damage, add: bonus}}"
    book("core", CORE)
    book("stranger", "constants: {bonus: 1}\nrules: {other: {result: d6 + bonus}}")
    assert found("core.yaml") == [("unused", "core.yaml", 3)]
    book("far/house", f"extends: [../core.yaml]\n{use}")
    assert found("core.yaml") == [("unused", "core.yaml", 3)]
    assert found(".") == found("far/house.yaml") == []
    book("middle", "extends: [core.yaml]")
    book("near", f"extends: [middle.yaml]\n{use}")
    assert found("core.yaml") == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("modifiers: {four: {to: attack.damage, set: 4}}", "modifiers: {five: {to: attack.damage, set: 5}}"),
        ("change: {modifiers: {more: {add: 2}}}", "remove: [modifiers.more]"),
    ],
)
def test_siblings_clash(book, first, second):
    book("core", CORE + "modifiers: {more: {to: attack.damage, add: bonus}}")
    book("first", f"extends: [core.yaml]\n{first}")
    book("second", f"extends: [core.yaml]\n{second}")
    book("both", "extends: [first.yaml, second.yaml]")
    book("stacked", f"extends: [first.yaml]\n{second}")
    (clash,) = rulewright.lint("both.yaml")
    assert (clash.code, clash.file) == ("clash", "second.yaml")
    assert "first.yaml:4" in clash.message
    assert found("stacked.yaml", "first.yaml", "second.yaml") == []


def test_a_suppression_holds_whether_or_not_a_book_above_uses_the_entry(book):
    book("core", CORE.replace("{bonus: 1}", "{bonus: 1}  # rulewright: ignore unused"))
    assert found("core.yaml") == []
    book("house", "extends: [core.yaml]\nmodifiers: {more: {to: attack.damage, add: bonus}}")
    assert found("core.yaml") == []
