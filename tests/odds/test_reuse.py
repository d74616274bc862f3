"""Work is shared between questions, and kept small within one, without changing any answer."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import rulewright
from rulewright.odds.problems import _Plan

BOOK = """
format: 1
id: reuse
constants: {edge: 0}
rules:
  contest:
    inputs: {mine: integer, theirs: integer}
    steps: {margin: (mine)d6 + edge - (theirs)d6}
    result: margin
  parity:
    steps:
      a: 1d60
      b: 1d60
      c: 1d60
      a_odd: a mod 2
      b_odd: b mod 2
      a_high: a > 40
      b_high: b > 40
      c_high: c > 40
      highs: (if a_high then 1 else 0) + (if b_high then 1 else 0) + (if c_high then 1 else 0)
      odds: a_odd + b_odd
      same: a_odd == b_odd and a_high == b_high
    result: [highs, odds, same]
  untied:
    inputs: {tries: {type: integer, default: 1}}
    steps: {mine: 1d4, theirs: 1d4}
    repeat: {while: mine == theirs and tries < 3, with: {tries: tries + 1}}
    result: mine - theirs
"""


def test_a_value_is_narrowed_to_what_is_still_wanted_from_it():
    odds = rulewright.loads(BOOK, limits=rulewright.Limits(outcomes=2_000)).odds("parity")
    kinds = [(face % 2, face > 4) for face in range(1, 7)]
    counts = Counter((a[1] + b[1] + c[1], a[0] + b[0], a == b) for a, b, c in product(kinds, repeat=3))
    found = {tuple(value.values()): chance for value, chance in odds.items()}
    assert found == {value: Fraction(count, 216) for value, count in counts.items()}


def test_a_loop_that_only_tries_again():
    odds = rulewright.loads(BOOK).odds("untied")
    assert (odds[0], odds[3]) == (Fraction(1, 64), Fraction(63, 64) / 12)


def test_the_cells_of_a_table_share_one_plan(monkeypatch):
    book, made = rulewright.loads(BOOK), []
    monkeypatch.setattr(_Plan, "__init__", lambda *given, make=_Plan.__init__: made.append(1) or make(*given))
    book.odds("contest", {"mine": 1, "theirs": 1}, of="margin > 0")
    first = len(made)
    table = rulewright.vary(book, "contest", {"mine": "1..3", "theirs": "1..3"}, of="margin > 0")
    assert first > 0
    assert len(made) == first, "a cell only calls what has been planned"
    assert (table["1", "1"][True], table["2", "1"][True]) == (Fraction(5, 12), Fraction(181, 216))


def test_a_shared_plan_is_not_used_for_another_question():
    book, inputs = rulewright.loads(BOOK), {"mine": 1, "theirs": 1}
    assert book.odds("contest", inputs, of="margin > 0")[True] == Fraction(5, 12)
    assert book.odds("contest", inputs, of="margin > 1")[True] == Fraction(10, 36)
    assert book.odds("contest", inputs, of="margin > 0", given="margin != 0")[True] == Fraction(1, 2)
    assert book.with_constants({"edge": 1}).odds("contest", inputs, of="margin > 0")[True] == Fraction(7, 12)
    for _ in range(2):
        with pytest.raises(rulewright.InputError, match="margn"):
            book.odds("contest", inputs, of="margn > 0")
