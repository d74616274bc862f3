"""An arrow hits on 11 or more of a d20, half the time, and does a d6."""

from fractions import Fraction
from math import comb

import pytest

import rulewright
from rulewright import InputError, LimitError, Limits

SHOT = {"actor": "archer", "target": "wolf"}


@pytest.fixture
def arena():
    return rulewright.load("arena.yaml")


def test_of_reads_the_state_afterwards(arena):
    odds = arena.odds("shoot", SHOT, of="target.health")
    twelfth = Fraction(1, 12)
    assert dict(odds.items()) == {0: 3 * twelfth, 1: twelfth, 2: twelfth, 3: twelfth, 4: 6 * twelfth}
    assert odds.exact


def test_given_sees_the_steps(arena):
    assert arena.odds("shoot", SHOT, of="target.out", given="shot.hit")[True] == Fraction(1, 2)


def test_conditions_and_reactions_count(arena):
    assert arena.odds("shoot", SHOT | {"actor.dazed": 2}, of="target.out")[True] == Fraction(8, 20) / 2
    assert arena.odds("shoot", SHOT | {"target.shields": 1}, of="target.out")[True] == 0


def test_a_roll_of_it_takes_real_dice(arena):
    assert arena.roll("shoot", SHOT, of="target.health", dice=[11, 3]).result == 1


def test_a_house_rule_is_compared(over):
    book = over("modifiers: {keen: {to: attack.damage, when: hit, add: 1}}")
    compared = rulewright.compare(rulewright.load("arena.yaml"), book, "shoot", SHOT, of="target.out")
    assert (compared.before[True], compared.after[True]) == (Fraction(3, 12), Fraction(4, 12))


def test_a_barred_maneuver_has_no_odds(arena):
    with pytest.raises(InputError, match=r"'Shoot' is barred: .* no actions left"):
        arena.odds("shoot", SHOT | {"actor.actions": 0})


def test_in_a_fight_they_start_from_its_state_and_leave_it_alone(fight):
    fight.set("Bo.shields", 0)
    fight.set("Bo.health", 2)
    saved = fight.dumps()
    assert fight.odds("shoot Bo", of="Bo.out")[True] == Fraction(5, 12)
    assert (fight.dumps(), fight.value("Bo.health")) == (saved, 2)


def test_too_many_ways_can_be_sampled(over):
    over(
        "maneuvers:\n  volley:\n    inputs: {target: fighter}\n"
        "    effects: {arrows: {for: 'n in range(1, 30)', set: target.place, to: value + 1d2}}"
    )
    book = rulewright.load("mine.yaml", limits=Limits(odds_work=200_000))
    with pytest.raises(LimitError, match="--sample"):
        book.odds("volley", SHOT | {"target.place": 0}, of="target.place")
    odds = book.odds("volley", SHOT | {"target.place": 0}, of="target.place", sample=400, seed=1)
    # The sum of 30 coins has a mean of 45 and a spread of 2.74, so the mean of 400 has one of 0.14.
    assert not odds.exact
    assert abs(odds.mean - 45) < 0.6


def test_without_of_the_result_lists_what_changes(arena):
    assert arena.roll("shoot", SHOT, dice=[11, 6]).result == ["target.health 0", "target gains dying"]
    assert arena.roll("shoot", SHOT, dice=[1]).explain().startswith("Shoot: nothing changes")
    odds = arena.odds("shoot", SHOT)
    assert (odds[[]], odds[["target.health 3"]]) == (Fraction(1, 2), Fraction(1, 12))
    assert arena.odds("shoot", SHOT, given="not shot.hit")[[]] == 1


def test_equal_positions_merge_after_each_effect(over):
    book = over(
        "maneuvers:\n  volley:\n    inputs: {target: fighter}\n"
        "    effects: {arrows: {for: 'n in range(1, 30)', set: target.place, to: value + 1d2}}"
    )
    odds = book.odds("volley", SHOT | {"target.place": 0}, of="target.place")
    assert dict(odds.items()) == {30 + twos: Fraction(comb(30, twos), 2**30) for twos in range(31)}


TALLIES = "change:\n  sheets:\n    fighter:\n" + "".join(
    f"      t{n}: {{type: integer, default: 0}}\n" for n in range(9)
)


def test_what_the_question_does_not_read_is_left_out(over):
    """Nine d10s are kept apart, and all that can be afforded is one or two of them."""
    effects = ", ".join(f"e{n}: {{set: actor.t{n}, to: 1d10}}" for n in range(9))
    last = "last: {when: actor.t0 > 8, set: actor.t1, to: 0}"
    over(TALLIES + "maneuvers: {scatter: {effects: {" + effects + ", " + last + "}}}")
    book = rulewright.load("mine.yaml", limits=Limits(odds_work=1_000_000))
    odds = book.odds("scatter", {"actor": "archer"}, of="actor.t1 > 5")
    assert (odds[True], odds.exact) == (Fraction(8, 10) / 2, True)
    with pytest.raises(LimitError):
        book.odds("scatter", {"actor": "archer"}, of=" + ".join(f"actor.t{n}" for n in range(9)))


def test_a_field_that_only_a_rare_path_reads_still_counts(over):
    book = over(
        TALLIES + "maneuvers: {gamble: {effects: {"
        "mark: {set: actor.t0, to: 1d6}, wait: {set: actor.t1, to: 1d100}, "
        "rare: {when: actor.t1 == 100 and 1d100 == 100, set: actor.t2, to: actor.t0}}}}"
    )
    odds = book.odds("gamble", {"actor": "archer"}, of="actor.t2")
    assert dict(odds.items()) == {0: Fraction(9_999, 10_000)} | {n: Fraction(1, 60_000) for n in range(1, 7)}


def flurry(middle):
    return TALLIES + (
        "maneuvers:\n  flurry:\n    effects:\n"
        "      wound: {set: actor.t0, to: value + 1d2}\n"
        f"      middle: {middle}\n"
        "      again: {when: 1d2 == 2 and actor.t1 >= 0, do: flurry(actor)}\n"
    )


def test_an_answer_that_cannot_change_ends_the_following(over):
    """The scars never repeat. But wounds only rise: they stay under 3 after one blow, or after two of 1."""
    book = over(flurry("{set: actor.t1, to: 10 * value + 1d8}"))
    odds = book.odds("flurry", {"actor": "archer"}, of="actor.t0 >= 3")
    assert (odds[False], odds.exact) == (Fraction(1, 2) + Fraction(1, 4) / 4, True)


def test_an_answer_that_may_be_undone_is_followed_on(over, monkeypatch):
    """Each blow is healed, with all before it, half the time. So the last one decides."""
    monkeypatch.setattr("rulewright.play.exact.flow.QUICK", 0)
    book = over(flurry("{when: 1d2 == 1, set: actor.t0, to: 0}"))
    low, high = book.odds("flurry", {"actor": "archer"}, of="actor.t0 >= 1").interval(True)
    assert low <= 0.5 <= high < low + 1e-12


def test_a_maneuver_that_surely_never_ends_is_an_error(over):
    book = over("maneuvers: {spin: {effects: {turn: {set: actor.place, to: 1d2}, again: {do: spin(actor)}}}}")
    with pytest.raises(LimitError, match="keep setting one another off"):
        book.odds("spin", {"actor": "archer"}, of="actor.place")


def test_steps_that_one_effect_throws_are_merged_between_their_throws(over):
    """Six d20s in one formula are 64 million ways, but each step matters only as part of the next."""
    steps = ", ".join(f"s{n}: {f's{n - 1} + ' if n else ''}1d20" for n in range(6))
    book = over("maneuvers: {rally: {steps: {" + steps + "}, effects: {go: {set: actor.place, to: s5}}}}")
    odds = book.odds("rally", {"actor": "archer"}, of="actor.place")
    assert (odds.exact, odds.mean, odds[7]) == (True, 63, Fraction(6, 20**6))


def test_an_answer_is_not_settled_while_a_change_waits_to_be_made(over, monkeypatch):
    """The trigger raises the field past 5, and then the effect that it waited on sets it to 0 + 1 after all."""
    monkeypatch.setattr("rulewright.play.exact.flow.QUICK", 0)
    book = over(
        TALLIES + "maneuvers:\n"
        "  nudge: {effects: {up: {set: actor.t0, to: value + 1}}}\n"
        "  surge:\n    before: fighter.t0\n    requires: {own: mine}\n"
        "    effects: {up: {set: actor.t0, to: value + 9}, then: {set: actor.t1, to: 1d6}}\n"
    )
    asked = "nudge", {"actor": "archer"}
    assert book.roll(*asked, of="actor.t0", dice=[3]).result == 1
    assert dict(book.odds(*asked, of="actor.t0 > 5").items()) == {False: 1}
