"""The roller and the odds must agree with the naive evaluator on generated books.

Set RULEWRIGHT_BOOKS to a number to try that many new books in place of the usual few.
"""

import os
from collections import deque
from collections.abc import Mapping
from fractions import Fraction
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

import rulewright
from naive.calls import Endless
from naive.dice import FAILED, Hand, enumerate_faces, outcome
from naive.evaluator import RULED_OUT, NaiveBook
from naive.random_books import Writer

BOOKS = int(os.environ.get("RULEWRIGHT_BOOKS", "0"))
MOST_SEQUENCES = 250

cases = st.builds(
    lambda size, random: Writer(random, size).case(), st.integers(1, 4), st.randoms(use_true_random=True)
)


def trying(books):
    return settings(
        max_examples=BOOKS or books,
        derandomize=not BOOKS,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )


def both(case):
    return rulewright.load(*case.books, resolver=case.books.get), NaiveBook(*case.books.values())


def frozen(value):
    """As the naive evaluator gives it."""
    if isinstance(value, Mapping):
        return frozenset((name, frozen(field)) for name, field in value.items())
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def result_of(work, *arguments, **options):
    try:
        return work(*arguments, **options)
    except rulewright.RulewrightError as error:
        if error.diagnostics[0].code in ("dice-count", "bad-face", "limit"):
            raise
        return FAILED


class LoadedDice:
    """Stands in for a generator. Where it can, it first offers a number that the die does not have."""

    def __init__(self, throws):
        self.waiting = deque()
        for sides, position, _ in throws:
            width = (sides - 1).bit_length()
            self.waiting += [(width, sides)] * (position % 2 and sides < 2**width) + [(width, position)]

    def getrandbits(self, width):
        expected_width, bits = self.waiting.popleft()
        assert width == expected_width
        return bits


@trying(150)
@given(cases)
def test_the_roller_gives_the_same_result_for_the_same_faces(case):
    book, naive = both(case)
    question, compiled, random = naive.question(case.formula), book.compile(case.formula), Random(0)
    for _ in range(6):
        hand = Hand(random.randrange)
        expected = outcome(question, hand)
        faces = [throw.face for throw in hand.throws]

        loaded = LoadedDice(hand.throws)
        assert frozen(result_of(compiled, loaded)) == expected, faces
        assert not loaded.waiting

        roll = result_of(book.roll, case.formula, dice=faces)
        assert frozen(getattr(roll, "result", FAILED)) == expected, faces
        if expected != FAILED:
            assert sorted(faces_told(roll.to_json()["trace"])) == sorted(faces), roll.explain()


def faces_told(lines):
    for line in lines:
        yield from (face for die in line["dice"] for face in die["faces"])
        yield from faces_told(line["steps"])


@pytest.mark.parametrize("views", ["", "of", "of given", "given"])
@trying(25)
@given(cases)
def test_the_odds_are_those_of_every_sequence_of_faces(views, case):
    book, naive = both(case)
    asked = {view: getattr(case, view) for view in views.split()}
    try:
        chances, unseen = enumerate_faces(naive.question(case.formula, **asked), MOST_SEQUENCES)
    except Endless:
        assume(False)
    assume(unseen < Fraction(1, 4))
    ruled_out = chances.pop(RULED_OUT, 0)
    odds = result_of(book.odds, case.formula, **asked)
    if FAILED in chances or ruled_out == 1:
        assert odds is FAILED
        return
    assume(not unseen or (odds is not FAILED and chances))
    assert odds is not FAILED
    found = {frozen(value): chance for value, chance in odds.items()}
    assert len(found) == len(list(odds.items()))
    if not unseen:
        assert found == {value: chance / (1 - ruled_out) for value, chance in chances.items()}
        assert odds.exact
        return
    # The sequences that were not gone through could give anything.
    slack = Fraction(odds.error_bound)
    for value in {*found, *chances}:
        least, most = chances[value] / (1 - ruled_out), (chances[value] + unseen) / (1 - ruled_out)
        assert least - slack <= found.get(value, 0) <= most + slack, value
