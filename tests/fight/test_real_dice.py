"""Real dice: whose they are, and how they are entered."""

from collections import Counter
from random import Random

import pytest
from click.testing import CliRunner

import rulewright
from rulewright import Encounter, Fight, InputError
from rulewright.cli.main import main
from rulewright.roll.by_hand.entries import entered
from rulewright.roll.sources import face_at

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


MIXED = BOOK.replace("reach: 1d20 + 0", "reach: sum(roll(1lucky + 2d6))") + (
    "dice: {lucky: {faces: [1, 2, 3, 4, 5, 6], explode: [6]}}\n"
)


def lunging(**control):
    fight = duel(MIXED, **control)
    fight.answer("lunge")
    return fight


def hurt(fight):
    return fight.value("[x.hurt for x in fight.fighters if x.side == 'blue']")[0]


@pytest.mark.parametrize(
    "answers",
    [[[6], [3], [1, 2]], ["6", "3", "1,2"], ["6 1 2 3"], [[6, 1, 2, 3]], ["6!3 1 2"], ["total 12"], ["12"]],
)
def test_a_throw_is_given_handful_by_handful_or_in_one_go(answers):
    fight = lunging(real_dice=True)
    assert fight.pending.text.endswith("throw the lucky die")
    assert "throw the lucky die and 2d6" in fight.pending.in_one_go
    for answer in answers:
        fight.answer(answer)
    fight = Fight.loads(fight.dumps())
    fight.answer([5])
    assert hurt(fight) == 12 - 5


def test_an_entry_is_one_thing_to_undo_and_an_unfinished_one_changes_nothing():
    fight = lunging(real_dice=True)
    before = fight.dumps()
    with pytest.raises(InputError, match="throw it again"):
        fight.answer("6 1 2")
    assert fight.dumps() == before
    fight.answer("6 1 2 3")
    fight.undo()
    assert str(fight.pending.dice) == "1lucky"
    fight.redo()
    assert str(fight.pending.dice) == "1d8"


def test_the_prompt_asks_for_more_and_corrects_a_throw(tmp_path):
    (tmp_path / "table.yaml").write_text(MIXED)
    arguments = [
        "fight",
        "--side",
        "red=duellist",
        "--side",
        "blue=duellist",
        "--real-dice-for",
        "red",
        "--no-save",
        "--seed",
        "1",
    ]
    lines = "dice real blue\nlunge\n6 1 2\n3\ncorrect\ntotal 9\n2\nlog dice\n"
    done = CliRunner().invoke(main, [*arguments, "-b", str(tmp_path / "table.yaml")], input=lines)
    assert done.exit_code == 0, done.output
    for said in (
        "real dice for: red and blue",
        "throw it again",
        "taken back: 6 1 2 then 3",
        "[total 9]",
        "0 -> 7",
    ):
        assert said in done.output


def summed_up(request, thrown):
    """The faces as a player would call them out: counts, or a total with the faces that must come with it."""
    if request.symbols:
        marks = Counter(name for die, (at,) in thrown[0] for name in die.faces[at])
        marks -= Counter(other for name in marks.elements() for other in request.brought.get(name, ()))
        for one, other in request.cancelling:
            marks -= Counter(dict.fromkeys((one, other), min(marks[one], marks[other])))
        return ", ".join(f"{count} {name}" for name, count in marks.items()) or "blank"
    numbers = sorted(sum(die.faces[at] for at in chain) for part in thrown for die, chain in part)
    if keeping := request.parts[0].keeping:
        numbers = numbers[-1:] if keeping == ("kh", 1) else numbers[:1]
    besides = [
        f"{die.name} {'!'.join(str(at + 1) for at in chain)}"
        for at in request.besides
        for die, chain in thrown[at]
    ]
    return " ".join([f"total {sum(numbers)}", *besides])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["back-alley", "spider-den", "stage-depot", "docking-bay", "cargo-bay"])
def test_totals_and_counts_play_out_as_their_faces_do(name):
    by_faces, by_sums = (Encounter.load(name).start(seed=2, auto="all", real_dice=True) for _ in range(2))
    rng, lumps = Random(5), 0
    for _ in range(40):
        if not by_faces.pending:
            break
        request = by_faces.pending._request
        thrown = entered(request, "roll", lambda: rng)
        faces = " ".join(
            "!".join(str(face_at(die, at)) for at in chain) for part in thrown for die, chain in part
        )
        is_lumped = len(request.dice) > 1
        lumps += is_lumped
        told = by_sums.answer(summed_up(request, thrown) if is_lumped else faces)
        assert [event.text for event in told] == [event.text for event in by_faces.answer(faces)]
    assert lumps
    assert [one.fields for one in by_sums.fighters] == [one.fields for one in by_faces.fighters]


def test_a_fight_is_simulated_from_between_a_total_and_the_throw_after_it():
    book = MIXED.replace(
        "hurt: {type: integer, default: 0}", "hurt: {type: integer, default: 0}, out: {is: hurt > 20}"
    )
    fight = duel(book, real_dice=True)
    fight.answer("lunge")
    fight.answer("total 40")
    # No guard of 1d8 keeps that under 21.
    assert dict(fight.simulate(20, seed=1).rounds) == {1: 1}


def test_a_total_will_not_do_where_the_story_tells_of_the_faces():
    book = BOOK.replace(
        "reach: 1d20 + 0", 'reach: {value: roll(2d6), say: "The best is {max(faces(reach))}."}'
    )
    fight = duel(book, real_dice=True)
    fight.answer("lunge")
    with pytest.raises(InputError, match="a total is not enough"):
        fight.answer("total 7")
