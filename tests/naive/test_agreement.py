"""The roller and the odds must agree with the naive evaluator on generated books.

Set RULEWRIGHT_BOOKS to a number to try that many new books in place of the usual few.
"""

import os
import re
from collections import Counter, deque
from collections.abc import Mapping
from fractions import Fraction
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

import rulewright
from naive.calls import Endless
from naive.dice import FAILED, Hand, enumerate_faces, outcome
from naive.evaluator import RULED_OUT, NaiveBook
from naive.random_books import Writer
from rulewright.odds.tabulating import Tabulator

BOOKS = int(os.environ.get("RULEWRIGHT_BOOKS", "0"))
MOST_SEQUENCES = 250
LIMITS = rulewright.Limits(odds_work=1_000_000)
"""Low, since a loop whose states never end may take half of it."""

writers = st.builds(Writer, st.randoms(use_true_random=True), st.integers(1, 4))
cases = writers.map(Writer.case)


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
    book = rulewright.load(*case.books, resolver=case.books.get, limits=LIMITS)
    return book, NaiveBook(*case.books.values())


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
            assert sorted(faces_told(roll.to_json()["trace"])) == sorted(faces), roll.explain(full=True)
            check_short_form(roll)


def faces_told(lines, key="faces"):
    for line in lines:
        yield from (face for die in line["dice"] for face in die[key])
        yield from faces_told(line["steps"], key)


def check_short_form(roll):
    """It hides no die, and no house rule."""
    short, full = (roll.explain(full=full).partition("\n")[2] for full in (False, True))
    faces = " ".join(faces_told(roll.to_json()["trace"], "shows"))
    in_brackets = " ".join(re.findall(r"\[([^][]*)\]", short))
    thrown, shown = (Counter(re.findall(r"-?\d+|[a-z]{2,}", text)) for text in (faces, in_brackets))
    places = [set(re.findall(r"[\w.<>]+:\d+", text)) for text in (full, short)]
    assert "more)" in short or (thrown <= shown and places[0] <= places[1]), f"{short}\n\n{full}"


def check_failure(message, question, chance, unseen):
    """The error must say how often a roll fails, and its example must be such a roll."""
    told = re.search(r"a roll fails (every time|with probability ([0-9/]+)|.* about ([0-9.e-]+)%)", message)
    assert told, message
    how_often = Fraction(told[3]) / 100 if told[3] else Fraction(told[2] or 1)
    slack = how_often / 100 if told[3] else 0
    assert chance - slack <= how_often <= chance + unseen + slack, message
    example = re.search(r"--dice ([0-9,-]+)", message)
    faces = deque(map(int, example[1].split(",")) if example else ())

    def hand(sides):
        face = faces.popleft()
        return sides[face - 1] if isinstance(sides[0], list) else face

    assert (outcome(question, hand), len(faces)) == (FAILED, 0), message


@pytest.mark.parametrize("views", ["", "of", "of given", "given"])
@trying(20)
@given(cases)
def test_the_odds_are_those_of_every_sequence_of_faces(views, case):
    check_odds(case, views)


@trying(60)
@given(writers.map(Writer.case_of_throws))
def test_however_a_throw_is_read(case):
    check_odds(case, "")


@trying(40)
@given(writers.map(Writer.case_of_a_loop), st.sampled_from(["", "of"]))
def test_however_a_rule_loops(case, views):
    check_odds(case, views)


@trying(60)
@given(st.one_of(cases, writers.map(Writer.case_of_throws), writers.map(Writer.case_of_a_loop)))
def test_the_steps_that_large_terms_take(case):
    with patch.object(Tabulator, "solve_each", return_value=None):
        check_odds(case, "")


def check_odds(case, views):
    book, naive = both(case)
    asked = {view: getattr(case, view) for view in views.split()}
    question = naive.question(case.formula, **asked)
    try:
        chances, unseen = enumerate_faces(question, MOST_SEQUENCES)
    except Endless:
        assume(False)
    assume(unseen < Fraction(1, 4))
    ruled_out = chances.pop(RULED_OUT, 0)
    try:
        odds = book.odds(case.formula, **asked)
    except rulewright.RulewrightError as error:
        (fault,) = error.diagnostics
        assume(not unseen or (FAILED in chances and fault.code != "limit"))
        if FAILED in chances:
            check_failure(fault.message, question, chances[FAILED], unseen)
        else:
            assert (fault.code, ruled_out) == ("impossible", 1)
        return
    assert FAILED not in chances
    assume(chances or not unseen)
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
