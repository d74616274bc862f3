"""However a mechanic is spelt, its odds are those worked out by other means, and take little work."""

from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import product
from math import comb
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright

SPELLINGS = Path(__file__).parents[2] / "tools" / "bench_odds" / "spellings.yaml"
LITTLE = rulewright.Limits(odds_work=150_000)

LOOPS = """
format: 1
id: loops
rules:
  duel:
    inputs: {a: integer, b: integer, sides: integer, pain: integer, rounds: {type: integer, default: 0}}
    steps:
      b_left: b - (if d4 > (if a <= pain then 2 else 1) then (1)d(sides) else 0)
      a_left: if b_left > 0 and d3 > 1 then a - d2 else a
    repeat: {while: "min(a, b) > 0", with: {a: a_left, b: b_left, rounds: rounds + 1}}
    result: [a, b]
  outnumbered:
    inputs: {a: integer, b: integer}
    repeat:
      while: a > 0 and b > 0
      with: {a: "a - (1)d(if b > a then 8 else 6)", b: "b - (1)d(if a > b then 8 else 6)"}
    result: a > 0
  tug:
    inputs: {a: integer, b: integer}
    repeat: {while: a > 0 and a < 4 and b > 0, with: {a: if d2 == 1 then a + 1 else a - 1, b: b - d2}}
    result: a == 4
  shares:
    inputs: {heads: integer, share: {type: number, default: 6 / heads}}
    repeat: {while: d2 == 1, with: {heads: heads}}
    result: if heads == 0 then 0 else share
  spare:
    inputs: {heads: integer, a: integer, share: {type: number, default: 6 / heads}}
    repeat: {while: a > 0, with: {a: a - d2}}
    result: if heads == 0 then 0 else share
  adding:
    inputs: {left: integer, total: {type: integer, default: 0}}
    repeat: {while: "all([left > 0])", with: {left: left - 1, total: "sum([total, d6])"}}
    result: total
  first_is_best:
    steps: {thrown: "[d6 for i in range(1, 3)]"}
    result: max(thrown) == first(thrown)
  bands:
    steps: {x: d20}
    result: if x > 17 then 1 else if x <= 3 then 2 else if x >= 12 then 3 else if x > 15 then 4 else if x < 6 then 5 else 6
  ignoring:
    inputs: {unused: number, used: integer}
    result: used + 1
"""

trying = settings(max_examples=25, derandomize=True, database=None, deadline=None)


@pytest.fixture(scope="module")
def book():
    return rulewright.load(SPELLINGS, limits=LITTLE)


@pytest.fixture(scope="module")
def loops():
    return rulewright.loads(LOOPS)


def summed(count, sides=6):
    ways = Counter({0: F(1)})
    for _ in range(count):
        before, ways = ways, Counter()
        for (total, chance), face in product(before.items(), range(1, sides + 1)):
            ways[total + face] += chance / sides
    return ways


@cache
def striker_wins(mine, theirs):
    """Each blow lands 11 times in 20, so the striker lands the next one 20 times in 29."""

    def after_a_hit(hitter, hit):
        return sum(
            F(1, 8) * (1 if hit <= blow else 1 - striker_wins(hit - blow, hitter)) for blow in range(4, 12)
        )

    return F(20, 29) * after_a_hit(mine, theirs) + F(9, 29) * (1 - after_a_hit(theirs, mine))


@pytest.mark.parametrize(
    "duel",
    [
        "duel(30, 30)",
        "duel_by_rounds(30, 30)",
        "duel_by_turns(30, 30)",
        "duel_of_sheets",
        "duel_by_wounds(30)",
    ],
)
def test_a_duel(book, duel):
    assert book.odds(duel)[True] == striker_wins(30, 30)


@pytest.mark.parametrize(
    "rule", ["battle_in_one", "battle_by_clashes", "battle_by_pairs", "battle_by_skirmishes"]
)
def test_a_battle(book, rule):
    assert book.odds(f"{rule}(5, 5)")[True] == F(1599054692224736155, 3158920892214411264)


@pytest.mark.parametrize(
    "check",
    [
        "opposed_symbols(3y + 2g + 2b, 2r + 2p + 2k)",
        "skill_check(5, 3, 2, 4, 2, 2)",
        "read_by_helpers(3y + 2g + 2b, 2r + 2p + 2k)",
        "cancelled(3y + 2g + 2b + 2r + 2p + 2k)",
    ],
)
def test_symbols(check):
    odds = rulewright.load(SPELLINGS, limits=rulewright.Limits(outcomes=20_000)).odds(check)
    succeeding = sum(chance for value, chance in odds.items() if value["successes"] >= 1)
    assert (len(odds), succeeding) == (3394, F(3247800239, 5159780352))


@cache
def wounds():
    words = ["none", "stunned", "wounded", "incapacitated", "mortal", "killed"]
    tops = [0, 3, 8, 12, 15, 20, 25, 30, 99]
    extras, expected = Counter(), Counter()
    for (aim, one), (dodge, other) in product(summed(7).items(), summed(5).items()):
        extras[
            next(at for at, top in enumerate(tops) if aim + 1 - dodge <= top) if aim + 1 >= dodge else None
        ] += one * other
    expected["miss"] = extras.pop(None)
    for (pips, chance), (head, share) in product(extras.items(), [(1, F(1, 6)), (0, F(5, 6))]):
        for (damage, one), (soak, other) in product(summed(5 + pips // 3 + head).items(), summed(3).items()):
            over = damage + pips % 3 - soak - 2
            expected[words[0 if over < 0 else min(5, 1 + over // 4)]] += chance * share * one * other
    return expected


@pytest.mark.parametrize("rule", ["shot", "shot_by_ifs", "shot_by_helpers", "shot_by_parts"])
def test_a_shot(book, rule):
    assert dict(book.odds(f"{rule}(7D+1, 5D, 5D, 3D+2)")) == wounds()


@pytest.mark.parametrize(
    "formula", ["total(30D)", "two_handfuls(15)", "one_at_a_time(30)", "with_a_bonus(30)"]
)
def test_a_sum(book, formula):
    assert dict(book.odds(formula).items()) == summed(30)


@pytest.mark.parametrize(
    "formula",
    [
        "best_of(100, 10)",
        "without_worst(100, 90)",
        "best_first(100d10, 10)",
        "100d10dl90",
        "sum(highest([d10 for i in range(1, 100)], 10))",
    ],
)
def test_the_best_few(book, formula):
    assert book.odds(formula)[100] == sum(comb(100, n) * F(9 ** (100 - n), 10**100) for n in range(10, 101))


@trying
@given(st.lists(st.integers(-3, 9), min_size=1, max_size=5), st.integers(1, 5), st.integers(0, 6))
def test_the_sum_of_the_best_or_the_rest(faces, count, few):
    book = rulewright.loads(f"format: 1\nid: one\ndice:\n  A: {{faces: {faces}}}")
    rolls = [sorted(roll) for roll in product(faces, repeat=count)]
    inputs = {"thrown": f"faces(roll({count}A))"}
    for formula, read in {
        f"sum(highest(thrown, {few}))": lambda roll: roll[::-1][:few],
        f"sum(first(thrown, {few}))": lambda roll: roll[:few],
        f"sum(thrown) - sum(lowest(thrown, {few}))": lambda roll: roll[few:],
    }.items():
        expected = Counter(sum(read(roll)) for roll in rolls)
        assert dict(book.odds(formula, inputs)) == {
            value: F(ways, len(rolls)) for value, ways in expected.items()
        }


def ends(start, moves):
    """Where a loop stops, if each pass either changes nothing or leads on for good. No moves is a stop."""

    @cache
    def from_(state):
        onward = [(after, chance) for after, chance in moves(*state) if after != state]
        found, leaving = Counter({} if onward else {state: F(1)}), sum(chance for _, chance in onward)
        for after, chance in onward:
            for end, share in from_(after).items():
                found[end] += chance * share / leaving
        return found

    return from_(start)


@trying
@given(st.integers(1, 7), st.integers(1, 7), st.integers(1, 4), st.integers(0, 4))
def test_a_duel_in_which_wounds_may_spoil_the_aim(loops, a, b, sides, pain):
    def moves(a, b):
        hit = F(2 if a <= pain else 3, 4)
        blows = [(0, 1 - hit), *[(blow, hit / sides) for blow in range(1, sides + 1)]]
        for (blow, chance), reply in product(blows if min(a, b) > 0 else [], range(3)):
            yield (a - reply * (b > blow), b - blow), chance / 3

    odds = loops.odds(f"duel({a}, {b}, {sides}, {pain})")
    assert {tuple(end.values()): chance for end, chance in odds.items()} == ends((a, b), moves)


def test_the_length_of_a_duel(loops):
    odds = loops.odds("duel(1, 1, 2, 0)", of="rounds")
    assert abs(odds[3] - F(1, 12) ** 2 * F(11, 12)) <= odds.error_bound <= 1e-12


def test_a_count_of_rounds_that_starts_at_one(book):
    odds = book.odds("duel_of_sheets(hero_health=1, foe_health=1)", of="round")
    assert abs(odds[2] - F(9, 20) ** 2 * (1 - F(9, 20) ** 2)) <= odds.error_bound <= 1e-12


def test_a_total_that_a_loop_adds_to():
    assert dict(rulewright.loads(LOOPS, limits=LITTLE).odds("adding(30)")) == summed(30)


def test_dice_thrown_one_by_one_keep_their_order_for_whoever_reads_it(loops):
    assert loops.odds("first_is_best")[True] == F(sum(face**2 for face in range(1, 7)), 216)


def test_a_pass_whose_inputs_meet_is_cut_at_each_draw():
    def moves(a, b):
        mine, theirs = 8 if b > a else 6, 8 if a > b else 6
        for x, y in product(range(1, mine + 1), range(1, theirs + 1)) if min(a, b) > 0 else ():
            yield (a - x, b - y), F(1, mine * theirs)

    odds = rulewright.loads(LOOPS).odds("outnumbered(9, 11)")
    assert odds[True] == sum(chance for (a, _), chance in ends((9, 11), moves).items() if a > 0)


def test_an_input_that_goes_both_ways(loops):
    def moves(a, b):
        for step, wear in product([1, -1], [1, 2]) if 0 < a < 4 and b > 0 else ():
            yield (a + step, b - wear), F(1, 4)

    assert loops.odds("tug(2, 9)")[True] == sum(
        chance for (a, _), chance in ends((2, 9), moves).items() if a == 4
    )


@pytest.mark.parametrize("call", ["shares({})", "spare({}, 3)"])
def test_a_default_that_no_roll_needs_cannot_fail(loops, call):
    assert dict(loops.odds(call.format(0))) == {0: 1}
    assert dict(loops.odds(call.format(4))) == {F(3, 2): 1}


def test_tests_in_any_order_and_one_that_never_holds(loops):
    assert dict(loops.odds("bands")) == {1: F(3, 20), 2: F(3, 20), 3: F(6, 20), 5: F(2, 20), 6: F(6, 20)}


def test_an_argument_that_a_helper_ignores_can_still_fail(loops):
    with pytest.raises(rulewright.RollError, match="probability 1/3 "):
        loops.odds("ignoring(1 / (d3 - 1), d6)")


@pytest.mark.parametrize("formula", ["100d6", "40d10kh3", "30d17 mod 5", "d6 > 6", "64d2"])
def test_listed_chances_are_in_lowest_terms(loops, formula):
    odds = loops.odds(formula)
    listed = [(value, chance.as_integer_ratio()) for value, chance in odds.items()]
    assert listed == [(value, odds[value].as_integer_ratio()) for value in odds]
    assert (sum(odds.values()), len(odds.items())) == (1, len(odds))
