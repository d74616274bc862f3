"""A loop whose dice bear only on a running total is added up at once."""

from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest

import rulewright

BOOK = """
format: 1
id: totals
rules:
  plain:
    inputs: {left: integer, total: {type: integer, default: 0}}
    repeat: {while: left > 0, with: {left: left - 1, total: total + 1d6}}
    result: total
  shrinking:
    inputs: {left: integer, total: integer, passes: {type: integer, default: 0}}
    repeat:
      while: left > 0
      with: {left: left - 1, passes: passes + 1, total: if left == 2 then total else total - 1d(left)}
    result: floor(60 / total) + passes + 1d2
  circling:
    inputs: {turn: integer, total: {type: integer, default: 0}}
    repeat: {while: turn >= 0, with: {turn: (turn + 1) mod 3, total: total + 1d6}}
    result: total
"""


@pytest.fixture(scope="module")
def book():
    limits = rulewright.Limits(odds_work=300_000)
    return rulewright.load("totals", resolver={"totals": BOOK}.get, limits=limits)


def test_many_passes_take_little_work(book):
    odds = book.odds("plain(300)")
    assert (odds.mean, odds[300], odds[301], len(odds)) == (1050, F(1, 6**300), F(300, 6**300), 1501)


def test_passes_may_differ_and_the_result_may_fail_only_at_a_total_that_is_never_reached(book):
    throws = list(product(range(1, 5), range(1, 4), [1], [1, 2]))
    counts = Counter(60 // (20 - sum(dice)) + 4 + last for *dice, last in throws)
    assert dict(book.odds("shrinking(4, 20)")) == {value: F(n, len(throws)) for value, n in counts.items()}


@pytest.mark.parametrize(
    ("question", "words"), [("shrinking(3, 3)", "1/3"), ("circling(0)", "can never stop")]
)
def test_failures_are_still_found(book, question, words):
    with pytest.raises(rulewright.RulewrightError, match=words):
        book.odds(question)
