"""Work that would go on and on is cut short, by a limit or by the host."""

from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

import rulewright
from hostile.hostile_books import HEAD, STALEMATE, lines
from rulewright import CancelledError, Encounter, Fight, LimitError, Limits, watching


def stalemate(folder, rounds=999999, **limits):
    (folder / "idle.yaml").write_text(STALEMATE.replace("999999", str(rounds)))
    return Encounter.load(folder / "idle.yaml", limits=Limits(**limits))


@pytest.mark.parametrize("play", [lambda one: one.start(auto="all"), lambda one: one.simulate(1)])
def test_a_fight_with_no_end_is_refused_at_its_rounds(tmp_path, play):
    with pytest.raises(LimitError) as caught:
        play(stalemate(tmp_path, overtime=0))
    [found] = caught.value.diagnostics
    assert (found.line, found.underlined) == (4, "999999")
    assert found.message.startswith("this fight has gone on for 100 rounds")
    assert "allow 1,000 or fewer" in found.hint


def test_the_rounds_that_the_hint_allows_are_played_out(tmp_path):
    assert dict(stalemate(tmp_path, 1000, overtime=0).simulate(1).rounds) == {1000: 1}


def test_a_long_fight_that_was_played_opens_under_any_overtime(tmp_path):
    (tmp_path / "tired.yaml").write_text(
        HEAD
        + "extends: [play]\nmaneuvers: {rest: {tags: [action], policy: 1, requires: {fresh: actor.last < fight.round},"
        " effects: {e: {set: actor.last, to: fight.round}}}}\n"
        "change: {sheets: {fighter: {last: {type: integer, default: 0}, out: {is: last > 120}}}}"
    )
    (tmp_path / "long.yaml").write_text(STALEMATE.replace("[play]", "[tired.yaml]"))
    saved = Encounter.load(tmp_path / "long.yaml").start(auto="all").dumps()
    opened = Fight.loads(saved, limits=Limits(overtime=0))
    assert (opened.value("fight.round"), opened.value("A.last"), opened.pending) == (121, 121, None)
    assert len(opened.events) > 240


def test_a_mean_too_long_to_be_exact_is_rounded_and_says_so():
    odds = rulewright.load().odds("1 / (1d9000 + 10^90)")
    with localcontext(prec=250):
        expected = sum(1 / Decimal(face + 10**90) for face in range(1, 9001)) / 9000
    assert abs(odds.mean / Fraction(expected) - 1) < Fraction(1, 10**200)
    assert "the mean is rounded" in odds.to_json()["notes"][0]
    assert odds[Fraction(1, 10**90 + 1)] == Fraction(1, 9000)


def test_a_mean_of_many_fractions_stays_exact():
    odds = rulewright.load().odds("1 / 1d2000")
    assert (odds.mean, odds.notes) == (sum(Fraction(1, face) for face in range(1, 2001)) / 2000, ())


def test_odds_too_long_to_list_can_still_be_read():
    odds = rulewright.load().odds("20000d2")
    with pytest.raises(LimitError, match="20,001 outcomes"):
        odds.to_json()
    assert (odds[20000], odds.mean) == (Fraction(1, 2**20000), 30000)


def test_the_nearest_of_many_long_names_is_found():
    stem = "ab" * 18
    with pytest.raises(rulewright.BookError, match=f"did you mean '{stem}_317_left'"):
        rulewright.loads(HEAD + "constants:\n" + lines(f"  {stem}_@_left: 1", 520) + f"  x: {stem}_317_lefts")


MANY = HEAD + "constants:\n" + lines("  c@: '@'", 3000)
LONG_CALLS = {
    "odds": lambda _: rulewright.load().odds("100d100!kh50"),
    "sample": lambda _: rulewright.load().odds("3d6", sample=10**12),
    "load": lambda _: rulewright.loads(MANY),
    "lint": lambda _: rulewright.lint("many", resolver=lambda _: MANY),
    "fight": lambda folder: stalemate(folder).start(auto="all"),
    "simulate": lambda folder: stalemate(folder, 3).simulate(10**12),
    "simulate on two cores": lambda folder: stalemate(folder, 3).simulate(10**12, jobs=2),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_a_host_can_cancel_any_long_call(tmp_path, name):
    heard = []
    with pytest.raises(CancelledError), watching(lambda progress: heard.append(progress) or len(heard) > 1):
        LONG_CALLS[name](tmp_path)
    assert len(heard) == 2


def test_progress_cancels_the_calls_that_take_it():
    book = rulewright.loads(HEAD + "constants: {n: 1}")
    endless = {"sample": 10**12, "progress": lambda _: True}
    for call in (
        lambda: book.odds("3d6", **endless),
        lambda: rulewright.compare(book, book, "3d6", **endless),
        lambda: rulewright.vary(book, "3d6 + n", {"n": "1..3"}, **endless),
    ):
        with pytest.raises(CancelledError, match="sampling"):
            call()


@pytest.mark.parametrize("after", [1, 5, 20])
def test_a_book_loads_rightly_after_a_cancelled_try(after):
    text, heard = MANY + f"  last: c2999 + {after}\n", []
    with pytest.raises(CancelledError), watching(lambda one: heard.append(one) or len(heard) == after):
        rulewright.loads(text.replace("hostile", f"try{after}"))
    assert rulewright.loads(text.replace("hostile", f"try{after}")).roll("last").result == 2999 + after


def test_a_cancelled_step_leaves_the_fight_as_it_was():
    fight = Encounter.load("toll-bridge").start(seed=1)
    before = fight.dumps()
    with pytest.raises(CancelledError), watching(lambda _: True):
        fight.control(auto="all")
    assert fight.dumps() == before


def test_only_true_cancels_and_an_outer_watcher_still_hears():
    outer = []
    with watching(outer.append):
        odds = rulewright.load().odds("d1", sample=50_000, progress=lambda _: 1)
    assert (odds.samples, outer[0].step, outer[0].limit) == (50_000, "sampling", 50_000)
