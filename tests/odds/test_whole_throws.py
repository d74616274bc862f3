"""Going through the faces, against every sequence of faces where that is few, and against counting where it is not."""

import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction as F
from math import comb, factorial
from pathlib import Path

import pytest

import rulewright
from naive.dice import FAILED, enumerate_faces
from naive.evaluator import NaiveBook
from naive.test_agreement import frozen
from odds.whole_formulas import random_book
from rulewright.odds import listing
from rulewright.odds.whole import race
from rulewright.odds.work import Work

PATH = Path(__file__).with_name("whole_throws.yaml")
MECHANICS = re.findall(
    r"^  (\w+):\n(?:    doc:.*\n)?    inputs: \{n: integer\}", PATH.read_text(), re.MULTILINE
)


@pytest.fixture(scope="module")
def book():
    return rulewright.load(PATH)


@pytest.fixture
def sweeps(monkeypatch):
    """Has even the smallest throws swept, and notes each sweep that ends."""
    ended, answer = [], race._Faces._answer
    monkeypatch.setattr(listing, "_tried", lambda work, allowed, solve: None)
    monkeypatch.setattr(race, "_only_listed", lambda work, allowed, solve: None)
    monkeypatch.setattr(race, "_FEW_THROWS", 0)
    monkeypatch.setattr(
        race._Faces, "_answer", lambda faces, spread: ended.append(1) or answer(faces, spread)
    )
    return ended


def loaded(text, **options):
    return rulewright.load("book", resolver={"book": text}.get, **options)


def test_random_readings_have_the_odds_of_every_sequence_of_faces(sweeps):
    checked = Counter()
    for seed in range(80):
        text = random_book(seed)
        chances, unseen = enumerate_faces(NaiveBook(text).question("asked()"), 300)
        if unseen:
            continue
        sweeps.clear()
        try:
            odds = loaded(text).odds("asked")
        except rulewright.RollError as error:
            assert ("every time" if chances[FAILED] == 1 else f"probability {chances[FAILED]} (") in str(
                error
            ), seed
            checked["failures"] += bool(sweeps)
        else:
            assert {repr(frozen(one)) for one in odds if type(one) is bool} <= set(map(repr, chances)), seed
            assert {frozen(value): chance for value, chance in odds.items()} == chances, seed
            checked["answers"] += bool(sweeps)
    assert checked["answers"] > 20 and checked["failures"] > 4


@pytest.fixture(scope="module")
def other_book():
    """A book remembers what it has solved, so each way has its own."""
    return rulewright.load(PATH)


SMALL = {"dominant": 1, "face_to_face": 2, "gobbled": 2, "victories": 2, "victories_b": 2, "arrays": 2}


@pytest.mark.parametrize("name", [name for name in MECHANICS if name != "keep_with_sets"])
def test_a_mechanic_has_the_odds_that_listing_its_throws_gives(name, book, other_book, sweeps, monkeypatch):
    question = f"{name}({SMALL.get(name, 3)})"
    swept = dict(book.odds(question))
    assert sweeps or name == "glitch"
    monkeypatch.setattr(Work, "within", lambda work, allowed, solve: solve())
    assert swept == dict(other_book.odds(question))


@pytest.mark.parametrize(
    ("question", "value", "chance"),
    [
        # From icepool 2.1.3.
        *[(f"cancel_same{words}(6)", 0, F(737353, 181398528)) for words in ("", "_b", "_c")],
        *[(f"cancel_lower{words}(8)", 0, F(62900267765, 156728328192)) for words in ("", "_b", "_c")],
        *[(f"straight{words}(8)", 5, F(52857, 625000)) for words in ("", "_b", "_c")],
        ("arrays(6)", True, F(4696617436843743365666704597889926627, 22452257707354557240087211123792674816)),
        # By counting.
        ("count(range(1, 10) - [d10, d10, d10, d10, d10, d10, d10, d10])", 2, F(factorial(10) // 2, 10**8)),
        *[
            (f"distinct{words}(12)", 12, F(factorial(20) // factorial(8), 20**12))
            for words in ("", "_b", "_c")
        ],
        *[(f"span{words}(12)", 9, F(11 * (10**12 - 2 * 9**12 + 8**12), 20**12)) for words in ("", "_b")],
        *[(f"widest{words}(9)", 57, F(comb(9, 5) * 9**4, 10**9)) for words in ("", "_b", "_c")],
        ("median(19)", 1, sum(F(comb(19, ones) * 19 ** (19 - ones), 20**19) for ones in range(10, 20))),
        (
            "victories(10)",
            10,
            sum(F((top**10 - (top - 1) ** 10) * (10 - top) ** 10, 10**20) for top in range(1, 11)),
        ),
    ],
)
def test_at_real_sizes(book, question, value, chance):
    odds = book.odds(question)
    assert odds.exact
    assert odds[value] == chance


def test_exploding_dice_keep_their_bound(book):
    odds = book.odds("max(dice) - min(dice)", {"dice": "faces(6d6!)"})
    # All six show the same: one of five numbers, after any number of sixes.
    assert abs(odds[0] - F(5, 6**6 - 1)) <= odds.error_bound < 1e-12


def test_a_step_can_be_asked_about(book):
    odds = book.odds("widest", {"n": 12}, of="height", given="width >= 7")
    assert dict(odds) == dict.fromkeys(range(1, 11), F(1, 10))


def test_a_rare_failure_is_reported_with_its_chance_and_its_place(book):
    with pytest.raises(rulewright.RollError) as caught:
        book.odds("max([f for f in dice if times(dice, f) > 1])", {"dice": "faces(12d20)"})
    (fault,) = caught.value.diagnostics
    assert (fault.code, fault.column) == ("empty-list", 1)
    assert f"probability {F(factorial(20) // factorial(8), 20**12)} " in fault.message


def test_a_loop_that_outlasts_the_dice_is_left_to_listing(sweeps):
    text = """
format: 1
id: slow
rules:
  wound_down:
    inputs: {dice: list of integer, turns: {type: integer, default: 0}}
    repeat: {while: turns < 20 * max(dice) - min(dice), with: {turns: turns + 1}}
    result: turns
"""
    assert dict(loaded(text).odds("wound_down(faces(2d2))")) == {19: F(1, 4), 38: F(1, 4), 39: F(1, 2)}


def test_what_listing_answers_within_the_limit_is_still_answered(monkeypatch):
    """Nothing merges here, so going through the faces comes to nothing, and must not count against the limit."""
    question = "sum([(item(d, i) * item(d, 6 - i)) ^ 3 for i in range(1, 5)]) == 5", {"d": "faces(5d12)"}
    works = []
    with monkeypatch.context() as patch:
        patch.setattr(Work, "within", lambda work, allowed, solve: works.append(work) or solve())
        rulewright.load().odds(*question)
    needed = works[0].limits.odds_work - works[0].left
    book = rulewright.load(limits=rulewright.Limits(odds_work=needed + 2_000))
    assert book.odds(*question)[True] == F(1, 12**5)


MANY_SMALL_THROWS = """
format: 1
id: many
rules:
  kept:
    steps: {dice: faces(2d2!)}
    result: "[x * 2 for x in dice if x != clamp(3d2dl1, -1, 2) by 3d2dl1 - x]"
  either:
    result: if d2 == 1 then kept() else [1]
  outer:
    steps: {dice: faces(2d3)}
    result: if max(dice) - min(dice) > 1 then either() else dice
"""


@pytest.mark.parametrize("question", ["either", "outer"])
def test_what_listing_answers_quickly_is_still_answered_quickly(question, monkeypatch):
    """These throws would be past counting if they were listed together, which they never are."""
    works, start = [], Work.__init__
    monkeypatch.setattr(Work, "__init__", lambda work, *given: works.append(work) or start(work, *given))

    def answered(**options):
        odds = loaded(MANY_SMALL_THROWS, **options).odds(question)
        work = works[-1]
        return odds, 2 * work.limits.odds_work - work.left - work.refundable

    with monkeypatch.context() as patch:
        patch.setattr(listing, "_tried", lambda work, allowed, solve: solve())
        expected, needed = answered()
    odds, spent = answered()
    assert spent < 10 * needed
    assert all(abs(odds[value] - chance) < 1e-12 for value, chance in expected.items())
    assert answered(limits=rulewright.Limits(odds_work=needed * 11 // 10))[0].keys() == expected.keys()


def test_small_throws_do_not_import_it():
    code = "import rulewright, sys; rulewright.load().odds('max(d) - min(d)', {'d': 'faces(3d6)'}); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "rulewright.odds.listing" in modules
    assert "rulewright.odds.whole" not in modules


def test_a_loop_may_throw_its_own_dice():
    text = """
format: 1
id: own
rules:
  paired:
    inputs:
      mine: {type: list of integer, default: faces(8d6)}
      theirs: {type: list of integer, default: faces(8d6)}
      wins: {type: integer, default: 0}
    repeat:
      while: count(mine) > 0
      with:
        mine: remaining(mine, max(mine))
        theirs: remaining(theirs, max(theirs))
        wins: if max(mine) > max(theirs) then wins + 1 else wins
    result: wins
"""
    # From icepool 2.1.3.
    assert loaded(text).odds("paired")[8] == F(16023640421, 940369969152)


def test_inside_a_maneuver():
    text = """
format: 1
id: sets
extends: [play]
change:
  sheets:
    fighter: {health: {type: integer, default: 20}}
roster:
  one: {sheet: fighter}
  other: {sheet: fighter}
rules:
  width:
    steps: {dice: faces(14d10)}
    result: max([count([g for g in dice if g == f]) for f in dice])
maneuvers:
  strike:
    inputs: {target: fighter}
    effects:
      wound: {set: target.health, to: value - width()}
"""
    odds = loaded(text).odds("strike", {"actor": "one", "target": "other"}, of="target.health")
    assert odds[20 - 9] == pytest.approx(F(10 * comb(14, 9) * 9**5, 10**14), rel=1e-9)


@pytest.mark.parametrize(
    ("what", "inputs", "narrower", "smaller"),
    [
        ("thrown_by", {"size": 24}, "sum(result)", {"size": "5"}),
        ("faces(16d20)", {}, "sum(result)", "faces(3d20)"),
        ("text(dice)", {"dice": "faces(16d20)"}, None, {"dice": "faces(3d20)"}),
    ],
)
def test_a_refusal_shows_what_can_be_asked(what, inputs, narrower, smaller):
    book = rulewright.load(PATH, limits=rulewright.Limits(odds_work=100_000))
    with pytest.raises(rulewright.LimitError) as caught:
        book.odds(what, inputs)
    hint = caught.value.diagnostics[0].hint
    assert re.findall(r"of='(.*?)'", hint) == [narrower] * bool(narrower)
    if narrower:
        assert book.odds(what, inputs, of=narrower).exact
    typed = smaller if isinstance(smaller, str) else " ".join(map("=".join, smaller.items()))
    assert f"make it smaller, as in {typed};" in hint
    assert (book.odds(smaller) if isinstance(smaller, str) else book.odds(what, smaller)).exact


def test_a_refusal_suggests_nothing_beside_the_question():
    book = rulewright.load(PATH, limits=rulewright.Limits(odds_work=100_000))
    with pytest.raises(rulewright.LimitError) as caught:
        book.odds("paired(30)", of="result >= 4")
    assert "of=" not in caught.value.diagnostics[0].hint


def test_it_reports_progress_and_can_be_stopped(book):
    told = []
    with pytest.raises(rulewright.CancelledError):
        book.odds("paired(30)", progress=lambda progress: told.append(progress) or progress.done > 300_000)
    assert "paired" in told[-1].step
