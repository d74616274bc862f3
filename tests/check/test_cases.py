"""Runs every book in `tests/check/cases`. `casefiles.py` says how they are written."""

from pathlib import Path

import pytest

from check.casefiles import CaseFile

FOLDER = Path(__file__).parent / "cases"


def _cases():
    for path in sorted(FOLDER.rglob("*.yaml")):
        file = CaseFile(path.read_text(encoding="utf-8"), every_warning=path.parent.name == "lints")
        assert file.books, f"{path.name} has no '--- NAME' line"
        for name in file.books:
            yield pytest.param(file, name, id=f"{path.relative_to(FOLDER).with_suffix('').as_posix()}/{name}")


@pytest.mark.parametrize(("file", "name"), list(_cases()))
def test_case(file, name):
    if problems := file.problems(name):
        pytest.fail("\n".join(problems), pytrace=False)


@pytest.mark.parametrize(
    ("book", "problem"),
    [
        ("constants: {a: b}", "not expected"),
        ("constants: {a: 1}  ### error[unknown-name]", "not found"),
        ("constants: {a: b}  ### error[type]", "not found"),
        ("constants: {a: b}  ### warning[unknown-name]", "not found"),
        ("constants: {a: b}  ### error[unknown-name] ^a^", "not found"),
        ("constants: {a: b}  ### error[unknown-name] other words", "not found"),
        ("examples: {sum: {formula: 1 + 1, expect: 3}}", "gives 2, not 3"),
    ],
)
def test_the_harness_notices(book, problem):
    assert problem in "\n".join(CaseFile(f"--- book\n{book}").problems("book"))
