"""The mechanism of play, told as small books whose examples were worked out by hand."""

from pathlib import Path

import pytest

import rulewright

BOOKS = sorted((Path(__file__).parent / "books").glob("*.yaml"))


@pytest.mark.parametrize("path", BOOKS, ids=lambda path: path.stem)
def test_examples(path):
    results = rulewright.load(path).test()
    assert results
    assert [f"{result.failure}\n{result.explanation}" for result in results if not result.passed] == []
