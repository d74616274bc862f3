"""Whole fights by real books, against chains that are worked out here, and against sampling."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt
from pathlib import Path

import pytest

import rulewright

BOOKS = Path(__file__).parent.parent / "books"
TWO_DICE = Counter(map(sum, product(range(1, 7), repeat=2)))


def luck_by_hand(edge, pick):
    """The hero's chance, from their stamina, the foe's and their luck."""
    leads = Counter()
    for (ours, ways), (theirs, more) in product(TWO_DICE.items(), repeat=2):
        leads[(ours + edge > theirs) - (ours + edge < theirs)] += ways * more
    ahead = Fraction(leads[1], leads[1] + leads[-1])

    @cache
    def chance(ours, theirs, luck):
        if ours <= 0 or theirs <= 0:
            return int(theirs <= 0)
        wins, losses = [chance(ours, theirs - 2, luck)], [chance(ours - 2, theirs, luck)]
        if luck >= 2:
            lucky = Fraction(sum(ways for total, ways in TWO_DICE.items() if total <= luck), 36)
            wins.append(
                lucky * chance(ours, theirs - 4, luck - 1) + (1 - lucky) * chance(ours, theirs - 1, luck - 1)
            )
            losses.append(
                lucky * chance(ours - 1, theirs, luck - 1) + (1 - lucky) * chance(ours - 3, theirs, luck - 1)
            )
        return ahead * pick(wins) + (1 - ahead) * pick(losses)

    return chance


def test_testing_ones_luck_is_worth_what_its_own_recurrence_says():
    encounter = rulewright.Encounter.of(rulewright.load(BOOKS / "luck.yaml"), {"hero": "hero", "foe": "ogre"})
    found = encounter.exact(best="hero")
    assert found.chances["hero"] == pytest.approx(luck_by_hand(-1, max)(4, 5, 6), abs=1e-9)
    assert found.policies.chances["hero"] == pytest.approx(
        luck_by_hand(-1, lambda some: some[0])(4, 5, 6), abs=1e-9
    )
    assert found.error_bound < 1e-8
    # The 121 ways for the dice to fall before each question are not a position each.
    assert found.to_json()["positions"] < 5_000


def duel(rounds):
    text = f"format: 1\nencounter: Duel\nbooks: [luck]\nrounds: {rounds}\nsides: {{hero: {{A: hero}}, foe: {{B: ogre}}}}"
    return rulewright.Encounter.loads(text, rulewright.load(BOOKS / "luck.yaml"))


def assert_agrees(exact, sampled):
    def is_near(chance, count):
        return abs(count / runs - chance) <= 4 * sqrt(chance * (1 - chance) / runs) + 1e-9

    runs = sampled.runs
    assert is_near(exact.unfinished, sampled.unfinished)
    assert all(is_near(chance, sampled.wins[side]) for side, chance in exact.chances.items())
    mean = exact.mean_rounds[0]
    variance = sum(chance * (length - mean) ** 2 for length, chance in exact.rounds.items())
    assert abs(sampled.rounds.mean - mean) <= 4 * sqrt(variance / runs) + 1e-9


@pytest.mark.parametrize("rounds", [3, 4, 6])
def test_the_limit_of_rounds_is_that_of_a_simulation(rounds):
    encounter = duel(rounds)
    assert_agrees(encounter.exact(), encounter.simulate(1_000, seed=1))


def test_and_so_it_is_from_a_fight_under_way():
    fight = duel(6).start(seed=2)
    for _ in range(2):
        fight.answer(fight.pending.suggestion)
    assert_agrees(fight.exact(), fight.simulate(1_000, seed=1))


def test_the_policies_answer_may_rest_on_a_roll_that_an_earlier_effect_made():
    book = rulewright.loads("""
format: 1
id: echo
extends: [play]
roster: {one: {sheet: fighter}}
maneuvers:
  game:
    steps: {coin: 1d2, call: "choose([1, 2], coin)"}
    effects:
      throw: {do: coin}
      fall: {for: x in fight.fighters, when: (x == actor) != (call == coin), set: x.down, to: true}
change:
  sheets: {fighter: {down: {type: boolean, default: false}, out: {is: down}}}
  maneuvers: {turn: {effects: {act: {do: game(actor)}}}}
""")
    found = rulewright.Encounter.of(book, {"red": "one", "blue": "one"}).exact(best="red")
    assert found.policies.chances["red"] == 1


def test_the_policies_do_the_same_when_a_side_is_asked():
    encounter = rulewright.Encounter.of(rulewright.load("fabletop"), {"red": "adventurer", "blue": "brute"})
    assert encounter.exact(best="red").policies.chances == pytest.approx(encounter.exact().chances, abs=1e-9)
