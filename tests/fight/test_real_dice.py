"""Real dice: whose they are, and how they are entered."""

import pytest

import rulewright
from rulewright import Encounter, Fight, InputError

BOOK = """\
format: 1
id: table
extends: [play]
roster:
  duellist: {sheet: fighter}
rules:
  guard_roll: {inputs: {who: fighter}, result: 1d8 + 0}
maneuvers:
  lunge:
    tags: [action]
    inputs: {target: {type: fighter, from: "[x for x in fight.fighters if x.side != actor.side]"}}
    steps: {reach: 1d20 + 0, guard: guard_roll(target)}
    effects:
      hurt: {set: target.hurt, to: value + reach - guard}
change:
  sheets:
    fighter: {hurt: {type: integer, default: 0}}
"""


def duel(book=BOOK, **control):
    sides = {"red": "duellist", "blue": "duellist"}
    return Encounter.of(rulewright.loads(book), sides).start(seed=1, **control)


def asked_in(fight, answer):
    """The dice that are asked for, until there is something else to answer."""
    fight.answer(answer)
    asked = []
    while fight.pending.dice:
        asked.append(str(fight.pending.dice))
        fight.answer("roll")
    return asked


@pytest.mark.parametrize(
    ("real_dice", "asked"),
    [(True, ["1d20", "1d8"]), (["red"], ["1d20"]), ("blue", ["1d8"]), (["gm"], []), ([], []), (False, [])],
)
def test_a_defender_throws_their_own_dice(real_dice, asked):
    fight = duel(real_dice=real_dice)
    assert fight.pending.side == "red"
    assert asked_in(fight, "lunge") == asked


@pytest.mark.parametrize(("real_dice", "is_asked"), [(True, True), (["gm"], True), (["red", "blue"], False)])
def test_a_throw_that_is_nobodys_is_the_gms(real_dice, is_asked):
    fight = duel(BOOK + "  maneuvers: {round: {steps: {seconds: 1d4 + 0}}}\n", real_dice=real_dice)
    fight.answer("pass")
    fight.answer("pass")
    assert (fight.pending.kind == "dice") == is_asked


def test_who_throws_is_changed_saved_and_undone():
    fight = duel(real_dice=["red"])
    fight.answer("lunge")
    fight.control(real_dice=["blue"])
    fight = Fight.loads(fight.dumps())
    assert (fight.real_dice, str(fight.pending.dice)) == (("blue",), "1d8")
    fight.undo()
    assert (fight.real_dice, str(fight.pending.dice)) == (("red",), "1d20")
    with pytest.raises(InputError, match="did you mean 'blue'"):
        fight.control(real_dice=["bleu"])
