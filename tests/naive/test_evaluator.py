"""The naive evaluator itself, against figures that are known."""

from fractions import Fraction

import pytest

from naive.dice import FAILED, enumerate_faces
from naive.evaluator import NaiveBook

BOOK = """
rules:
  reroll: {steps: {first: d10}, result: if first == 1 then d10 else first}
  check: {steps: {total: 1d6}, result: total}
  race:
    inputs: {left: {type: integer, default: 3}, turns: {type: integer, default: 0}}
    repeat: {while: left > 0, with: {left: left - d2, turns: turns + 1}}
    result: turns
modifiers:
  small: {to: check.total, add: 1, group: luck}
  large: {to: check.total, add: 2, group: luck}
"""


@pytest.mark.parametrize(
    ("formula", "mean"),
    [
        ("4d6dl1", "15869/1296"),
        ("2d20kh1", "553/40"),
        ("reroll()", "119/20"),
        ("check()", "11/2"),
        ("race()", "9/4"),
    ],
)
def test_means(formula, mean):
    chances, unseen = enumerate_faces(NaiveBook(BOOK).question(formula), 2000)
    assert unseen == 0
    assert sum(value * chance for value, chance in chances.items()) == Fraction(mean)


def test_endless_throws_are_bracketed():
    chances, unseen = enumerate_faces(NaiveBook(BOOK).question("2d6!kh1 >= 8"), 500)
    assert 0 < unseen < Fraction(1, 1000)
    assert chances[True] <= Fraction(335, 1296) <= chances[True] + unseen


def test_failures_are_an_outcome():
    chances, _ = enumerate_faces(NaiveBook(BOOK).question("1 / (d2 - 1)"), 10)
    assert chances == {FAILED: Fraction(1, 2), 1: Fraction(1, 2)}
