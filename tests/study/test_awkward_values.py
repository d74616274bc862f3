"""Searches, tables and hints, where some values are too big, barred or of no account."""

from fractions import Fraction
from math import perm
from pathlib import Path

import pytest

import rulewright
from cli import small_game
from rulewright import InputError, LimitError, Limits

table = small_game.table

RANGE = """
format: 1
id: range
extends: [play]
change:
  sheets:
    fighter:
      place: {type: integer, default: "if side_number == 1 then 0 else 4"}
      most: {type: integer, default: 3}
      health: {type: integer, default: most, max: most}
      reach: {type: integer, default: 17}
      is_marked: {type: boolean, default: false}
      out: {is: health <= 0}
roster:
  archer: {sheet: fighter}
rules:
  width:
    inputs: {n: integer}
    steps: {dice: faces((n)d10)}
    result: max([count([g for g in dice if g == f]) for f in dice])
maneuvers:
  shoot:
    inputs: {target: fighter}
    requires: {near: abs(actor.place - target.place) <= actor.reach}
    effects:
      hit: {when: d4 > floor(abs(actor.place - target.place) / 6), set: target.health, to: 0}
  mark:
    inputs: {target: fighter}
    effects:
      mark: {set: target.is_marked, to: true}
  volley:
    inputs: {target: fighter}
    effects:
      hit: {for: "x in range(1, 30)", set: target.health, to: value - d20}
"""
WHO = {"actor": "archer", "target": "archer"}
SHOOT = "odds -b range.yaml shoot actor=archer target=archer --of target.out"


@pytest.fixture
def book(table):
    Path("range.yaml").write_text(RANGE)
    return rulewright.load("range.yaml")


def test_a_search_stops_where_the_chance_is_certain(book):
    found = rulewright.solve(book, "width", "n", "100%", of="result >= 2")
    assert (found.value, found.chance) == ("11", 1)
    assert max(map(int, found.tried)) < 22


def test_a_value_that_is_too_big_loses_nothing(book):
    small = rulewright.load("range.yaml", limits=Limits(dice=6))
    found = rulewright.solve(small, "width", "n", "99%", of="result >= 2")
    assert (found.value, found.chance) == ("6", 1 - Fraction(perm(10, 6), 10**6))


def test_a_chance_that_levels_off_is_not_sent_further(table):
    found = table.json("odds 'd2 == 1 and (n)d6 >= 9' --solve n --chance 90%")
    assert int(found["value"]) <= 9
    assert "levels off" in found["notes"][0]


def test_a_tie_goes_to_the_value_nearest_the_present_one(table):
    for start, value in ((0, "3"), (-1, "-3"), (1, "3")):
        assert table.json(f"odds 'd6 > abs(x)' x={start} --solve x --chance 50%")["value"] == value


def test_a_place_stays_on_its_own_side(book):
    found = rulewright.solve(book, "shoot", "target.place", "5%", WHO, of="target.out")
    assert (found.value, found.chance) == ("12", Fraction(1, 2))
    assert min(map(int, found.tried)) >= 0


def test_a_book_without_the_name_is_asked_once(table):
    table.over("constants: {ease: 1}\nmodifiers: {easy: {to: attack.aim, add: ease}}")
    found = table.json("compare -b mine.yaml attack skill=2D --of hit --solve ease --chance 60%")
    assert (found["before"]["verdict"], len(found["before"]["tried"])) == ("no effect", 1)
    assert not found["before"]["notes"]
    assert found["after"]["verdict"] == "nearest"


def test_a_barred_cell_loses_no_table(book, table):
    found = table.json(f"{SHOOT} --vary target.place=6,30")
    assert found["vary"] == {"target.place": ["6"]}
    assert "No odds at target.place=30, where 'Shoot' is barred" in found["notes"][0]
    grid = table.lines(
        f"{SHOOT} --vary target.place=6,12 --vary actor.reach=10,17 --chance 60% --chart c.svg"
    )
    assert {"6 75.0% 75.0%", "12 - 50.0%"} <= set(grid)
    assert "is barred" in table.error(f"{SHOOT} --vary target.place=30,40")


@pytest.mark.parametrize(("given", "nearest"), [(30, 17), (-90, -17)])
def test_out_of_range_says_where_to_stand(book, given, nearest):
    with pytest.raises(InputError, match=f"will do is target.place={nearest}$"):
        book.odds("shoot", WHO | {"target.place": given})


def test_a_bound_names_what_it_rests_on(book):
    with pytest.raises(InputError, match="at most 3, and is 9: the limit is most"):
        book.odds("shoot", WHO | {"target.health": 9})


def test_a_maneuver_that_only_sets_something_up_says_so(book):
    assert "sets up for later" in book.odds("mark", WHO, of="target.out").notes[0]
    assert not book.odds("mark", WHO, of="target.is_marked").notes
    assert not book.odds("shoot", WHO, of="target.out").notes


def test_too_many_ways_suggests_one_thing(book):
    small = rulewright.load("range.yaml", limits=Limits(odds_work=20_000))
    with pytest.raises(LimitError, match=r"as in of='target\.out'"):
        small.odds("volley", WHO)
