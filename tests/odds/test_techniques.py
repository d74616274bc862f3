"""The shortcuts that only large throws and loops take, against plain counting and closed forms."""

from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright

BOOK = """
format: 1
id: techniques
dice:
  star: {faces: [[], [hit]]}
rules:
  beating:
    inputs: {mine: integer, theirs: integer}
    steps: {best: max(faces((theirs)d10))}
    result: count([x for x in faces((mine)d10) if x > best])
  volley:
    inputs: {shots: integer}
    steps:
      hits: "[x for x in faces((shots)d6) if x >= 3]"
      wounds: "[x for x in hits if d6 >= 4]"
    result: count(wounds)
  shared:
    steps: {thrown: "[x + d2 for x in faces(2d3)]"}
    result: sum(thrown) - sum(thrown)
  lucky_on_odd_turns:
    inputs: {turn: {type: integer, default: 1}}
    repeat: {while: d4 > 1 + turn mod 2, with: {turn: turn + 1}}
    result: turn mod 2
  unread_counter:
    inputs: {prize: {type: integer, default: d2}, tries: {type: integer, default: 0}}
    repeat: {while: d3 == 3, with: {tries: tries + 1}}
    result: prize
  unread_share:
    inputs: {heads: integer, share: {type: number, default: 0}}
    repeat: {while: d3 == 3, with: {share: 6 / heads}}
    result: d2
  ruin:
    inputs: {purse: integer, goal: integer}
    repeat:
      while: purse > 0 and purse < goal
      with: {purse: if d3 == 1 then purse + 1 else purse - 1}
    result: purse > 0
"""

trying = settings(max_examples=30, derandomize=True, database=None, deadline=None)


@pytest.fixture(scope="module")
def book():
    return rulewright.loads(BOOK)


def binomial(count, chance):
    return {n: comb(count, n) * chance**n * (1 - chance) ** (count - n) for n in range(count + 1)}


def thrown(dice, add, start):
    """Adds one die at a time."""
    ways = Counter({start: 1})
    for faces in dice:
        before, ways = ways, Counter()
        for (value, count), face in product(before.items(), faces):
            ways[add(value, face)] += count
    return {value: F(count, ways.total()) for value, count in ways.items()}


def with_dice(*kinds):
    lines = [f"  {name}: {{faces: {faces}}}" for name, faces in zip("AB", kinds, strict=True)]
    return rulewright.loads("\n".join(["format: 1", "id: two", "dice:", *lines]))


faces = st.lists(st.integers(-4, 9), min_size=1, max_size=8)


@trying
@given(faces, faces, st.integers(0, 40), st.integers(0, 40), st.sampled_from([1, 3, 50]))
def test_sums_of_many_uneven_dice(one, other, count, other_count, stretch):
    one = [face * stretch for face in one]
    count //= 1 + stretch // 10
    book, expected = with_dice(one, other), thrown([one] * count + [other] * other_count, int.__add__, 0)
    assert dict(book.odds(f"sum(roll({count}A + {other_count}B))")) == expected
    assert dict(book.odds(f"roll({count}A) + roll({other_count}B)")) == expected


@trying
@given(faces, faces, st.integers(0, 12), st.integers(0, 5), st.integers(0, 4), st.booleans())
def test_the_best_few_of_two_kinds(one, other, count, other_count, keep, top):
    expected = thrown(
        [one] * count + [other] * other_count,
        lambda kept, face: tuple(sorted((*kept, face), reverse=top)[:keep]),
        (),
    )
    formula = f"{'highest' if top else 'lowest'}(faces(roll({count}A + {other_count}B)), {keep})"
    assert dict(with_dice(one, other).odds(formula)) == expected


def test_a_big_throw_with_rerolls(book):
    die = [face for first in range(1, 7) for face in (range(1, 7) if first == 1 else [first] * 6)]
    odds = book.odds("sum([if f == 1 then d6 else f for f in faces(40d6)])")
    assert dict(odds) == thrown([die] * 40, int.__add__, 0)


def test_a_big_throw_whose_hits_throw_again(book):
    assert dict(book.odds("volley(60)")) == binomial(60, F(1, 3))


def test_a_big_throw_against_the_best_of_another(book):
    expected = Counter()
    for best in range(1, 11):
        for count, chance in binomial(30, F(10 - best, 10)).items():
            expected[count] += chance * F(best**4 - (best - 1) ** 4, 10**4)
    assert dict(book.odds("beating(30, 4)")) == expected


def test_any_and_all_of_a_big_throw(book):
    assert book.odds("any([f == d20 for f in faces(30d20)])")[False] == F(19, 20) ** 30
    assert book.odds("all([f >= d20 for f in faces(30d20)])")[True] == F(21, 40) ** 30


def test_a_big_throw_that_explodes(book):
    odds = book.odds("count([f for f in faces(roll(30d6! + 2star)) if f + d2 > 8])")
    assert abs(odds[5] - binomial(30, F(11, 72))[5]) <= odds.error_bound <= 1e-12


def test_what_no_face_needs_cannot_fail(book):
    assert dict(book.odds("beating(0, 0)")) == {0: 1}
    with pytest.raises(rulewright.RollError, match="every time"):
        book.odds("beating(1, 0)")
    with pytest.raises(rulewright.RollError, match="probability 91/216"):
        book.odds("sum([floor(6 / (f - d6)) for f in faces(3d6)])")


def test_dice_thrown_for_each_face_are_thrown_once(book):
    assert dict(book.odds("shared")) == {0: 1}


def test_a_count_of_members_whose_dice_do_not_matter(book):
    assert dict(book.odds("count([d6 for i in range(1, d2)])")) == {1: F(1, 2), 2: F(1, 2)}


def test_a_loop_without_end_leaves_work_for_its_likely_states():
    odds = rulewright.loads(BOOK, limits=rulewright.Limits(odds_work=400_000)).odds("lucky_on_odd_turns")
    assert abs(odds[1] - F(1, 2) / (1 - F(1, 2) * F(3, 4))) <= odds.error_bound <= 1e-12


def test_a_counter_that_nothing_reads_beside_an_input_that_throws(book):
    odds = book.odds("unread_counter")
    assert (dict(odds), odds.exact) == ({1: F(1, 2), 2: F(1, 2)}, True)


def test_an_update_that_nothing_reads_can_still_fail(book):
    assert dict(book.odds("unread_share(2)")) == {1: F(1, 2), 2: F(1, 2)}
    with pytest.raises(rulewright.RollError, match="probability 1/3 "):
        book.odds("unread_share(0)")


def test_a_loop_whose_states_all_lead_to_one_another(book):
    assert book.odds("ruin(25, 40)")[True] == F(2**25 - 1, 2**40 - 1)
