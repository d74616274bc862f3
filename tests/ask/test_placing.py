"""A maneuver that is asked about on its own has its fighters put where it can be made."""

from fractions import Fraction

import pytest

import rulewright
from rulewright import InputError

YARD = """
format: 1
id: yard
extends: play
constants: {gap: 30}
roster:
  fencer: {sheet: fighter, reach: 2}
  archer: {sheet: fighter, reach: 20}
  sniper: {sheet: fighter, reach: 100}
  sleeper: {sheet: fighter, reach: 100, drawn: false}
  pauper: {sheet: fighter, reach: 2, arrows: 0}
maneuvers:
  hit:
    tags: [action]
    inputs: {target: {type: fighter, from: fight.fighters}}
    steps: {apart: abs(actor.spot - target.spot)}
    requires:
      near: {value: apart <= actor.reach, doc: They are too far off.}
      ready: {value: actor.drawn, doc: Nothing is drawn.}
    costs: {actor.actions: 1, actor.arrows: 1}
    effects:
      fall: {when: 1d100 > apart, set: target.down, to: true}
change:
  sheets:
    fighter:
      spot: {type: integer, default: gap * (side_number - 1)}
      reach: {type: integer, default: 1}
      arrows: {type: integer, default: 5}
      actions: {type: integer, default: 0}
      drawn: {type: boolean, default: true, tags: [fleeting]}
      down: {type: boolean, default: false}
      out: {is: down}
  maneuvers:
    turn:
      effects:
        refill: {set: actor.actions, to: 1, before: act}
"""


@pytest.fixture(scope="module")
def yard():
    return rulewright.loads(YARD)


def apart(odds):
    """The chance to hit tells how far apart they stood."""
    return 100 - 100 * odds[True]


def hit(book, actor, **more):
    inputs = {name.replace("_", "."): value for name, value in more.items()}
    return book.odds("hit", {"actor": actor, "target": "fencer", **inputs}, of="target.out")


@pytest.mark.parametrize(
    ("actor", "distance"), [("fencer", 1), ("archer", 10), ("sniper", 30), ("sleeper", 30)]
)
def test_they_are_moved_only_if_need_be_and_then_to_half_range(yard, actor, distance):
    assert apart(hit(yard, actor)) == distance


def test_a_note_says_where_and_its_values_give_the_same_answer(yard):
    (note,) = (placed := hit(yard, "archer")).notes
    assert (
        "with actor.spot=0, target.spot=10 and actor.actions=1; to put them elsewhere, give target.spot"
        in note
    )
    given = hit(yard, "archer", actor_spot=0, target_spot=10, actor_actions=1)
    assert (given[True], given.notes) == (placed[True], ())
    assert yard.roll("hit", {"actor": "archer", "target": "fencer"}, seed=1).notes == (note,)


@pytest.mark.parametrize(
    ("given", "bar"),
    [
        ({"target_spot": 30}, "too far off"),
        ({"actor_spot": 0}, "too far off"),
        ({"target": "fencer(spot=30)"}, "too far off"),
        ({"actor_drawn": False}, "othing is drawn"),
        ({"actor_actions": 0}, "no actions left"),
    ],
)
def test_what_is_given_is_kept(yard, given, bar):
    with pytest.raises(InputError, match=bar):
        hit(yard, "fencer", **given)


def test_a_constant_that_places_rest_on_gives_them(yard):
    with pytest.raises(InputError, match="too far off"):
        hit(yard.with_constants({"gap": 3}), "fencer")


def test_what_lasts_is_not_made_up_and_is_the_bar_that_is_told(yard):
    with pytest.raises(InputError, match=r"(?s)no arrows left.*as in actor\.arrows=1"):
        hit(yard, "pauper")


@pytest.mark.parametrize("actors", [["sniper", "archer", "fencer"], ["fencer", "sleeper"]])
def test_all_cells_have_the_same_places(yard, actors):
    table = rulewright.vary(yard, "hit", {"actor": actors}, {"target": "fencer"}, of="target.out")
    assert [apart(cell) for cell in table.values()] == [1] * len(actors)
    assert len(table.notes) == 1


def test_both_books_have_the_same_places(yard):
    longer = rulewright.loads(YARD.replace("reach: 2}", "reach: 50}", 1))
    for books in ((yard, longer), (longer, yard)):
        compared = rulewright.compare(*books, "hit", {"actor": "fencer", "target": "fencer"}, of="target.out")
        assert compared.before[True] == compared.after[True] == Fraction(99, 100)


@pytest.mark.slow
def test_melee_may_take_more_than_a_place():
    book, pair = rulewright.load("ffg"), {"actor": "hired_gun", "target": "smuggler"}
    assert "target.engagement=1" in book.roll("combat_check", pair, seed=1).notes[0]
