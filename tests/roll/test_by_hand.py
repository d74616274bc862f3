"""One entry of real dice: what is asked for together, what is enough, and what is refused."""

from itertools import product
from random import Random

import pytest

import rulewright
from rulewright import InputError
from rulewright.api.book import engine_of
from rulewright.ask import asking
from rulewright.roll.by_hand.entries import Unfinished
from rulewright.roll.by_hand.source import EnteredDice, NotYetThrown

BOOK = rulewright.loads("""\
format: 1
id: table
dice:
  lucky: {faces: [1, 2, 3, 4, 5, 6], explode: [6]}
  even: {faces: [2, 4, 6]}
  good: {faces: [[], [hit], [hit, hit], [hit, edge], [hit, glory], [edge]]}
  bad: {faces: [[], [miss], [ill_luck], [miss, ill_luck]]}
constants:
  harsh: false
rules:
  code:
    inputs: {dice: {type: pool, default: 2d6 + 2}}
    steps:
      special: roll(1lucky)
      others: roll(dice)
      mishap: special == 1
      total: if harsh and mishap then others - max(faces(others)) else special + others
    result: [total, mishap]
  pooled:
    steps:
      thrown: roll(2good + 2bad)
      hits: thrown.hit - thrown.miss
      edges: thrown.edge - thrown.ill_luck
    result: [hits, edges]
  gross: {steps: {thrown: roll(2good + 1bad), hits: thrown.hit, misses: thrown.miss}, result: [hits, misses]}
  summed: {steps: {one: roll(2d4), other: roll(2d6), total: one + other}, result: total}
  marked: {steps: {plain: roll(2d6), red: roll(1d6), total: plain + red}, result: total + red}
  versus: {steps: {mine: 2d4 + 0, theirs: 2d6 + 0}, result: mine - theirs}
  maybe: {steps: {aim: roll(1d20), harm: roll(1d8)}, result: if aim > 10 then sum(harm) else 0}
  asks: {steps: {one: roll(1d4), pick: "choose([1, 2], 1)", other: roll(1d6)}, result: one + pick + other}
  better: {steps: {skill: 1d8 + 0, luck: 1d6 + 0}, result: "max(skill, luck)"}
  thrown: {inputs: {dice: pool}, result: roll(dice)}
  doubles: {steps: {pair: thrown(2d6)}, result: max(faces(pair)) == min(faces(pair))}
  passed_on: {steps: {pair: thrown(2d6)}, result: pair >= 7}
  top: {inputs: {of: roll}, result: max(faces(of))}
  handed_over: {steps: {pair: roll(2d6)}, result: top(pair)}
""")


def rolled(what, *entries, **constants):
    engine = engine_of(BOOK).with_constants(constants)
    return asking.roll(engine, what, {}, (EnteredDice(engine.book.program, entries, Random(1)), None))


def request(what, *entries, **constants):
    with pytest.raises(NotYetThrown) as waiting:
        rolled(what, *entries, **constants)
    return waiting.value.request


@pytest.mark.parametrize(
    ("what", "pick_up"),
    [
        ("code", "the lucky die and 2d6"),
        ("pooled", "2 good dice and 2 bad dice"),
        ("summed", "2d4 and 2d6"),
        ("better", "1d8 and 1d6"),
        ("versus", "2d4"),
        ("maybe", "1d20"),
        ("asks", "1d4"),
        ("[sum(roll(1d4)) + 1d6 for n in [1, 2]]", "1d4"),
    ],
)
def test_only_dice_that_are_surely_thrown_together_are_asked_for_together(what, pick_up):
    assert request(what).pick_up == pick_up


@pytest.mark.parametrize(
    ("what", "entry", "result"),
    [
        ("3d6 + 2", "1, 5 6", 14),
        ("3d6 + 2", "12", 14),
        ("3d6 + 2", "4+3+5", 14),
        ("3d6", "4 + 3 + 1", 8),
        ("3d6 + 2", "=12", 14),
        ("1d8 + 1d6", "5", 5),
        ("2d20kh1 + 1", "17", 18),
        ("4d6dl1", "total 13", 13),
        ("4d6dl1", "1 3 4 6", 13),
        ("4dF", "+ - 0 +", 1),
        ("4dF", "−2", -2),
        ("2d6!", "6 2 3", 11),
        ("2d6!", "6!6!1 2", 15),
        ("2d6!", "30", 30),
        ("1d6!", "14", 14),
        ("summed", "13", 13),
        ("marked", "total 11 d6 5", 16),
        ("passed_on", "7", True),
        ("code", "4 3 5", {"total": 14, "mishap": False}),
        ("code", "total 9 lucky 1", {"total": 11, "mishap": True}),
        ("code", "9 lucky die 1", {"total": 11, "mishap": True}),
        ("code", "1 total 9", {"total": 11, "mishap": True}),
        ("code", "6 3 5 6 2", {"total": 24, "mishap": False}),
        ("code", "total 14 lucky 6 then 6 2", {"total": 24, "mishap": False}),
        ("code", "total 22 lucky 6 6 2", {"total": 24, "mishap": False}),
        ("code", "total 22 lucky 14", {"total": 24, "mishap": False}),
        ("pooled", "3 hits, 1 miss, 2 Ill Luck", {"hits": 2, "edges": -2}),
        ("pooled", "hit 2 edge 1", {"hits": 2, "edges": 1}),
        ("pooled", "2h 1e", {"hits": 2, "edges": 1}),
        ("pooled", "a glory and 1 hit", {"hits": 2, "edges": 0}),
        ("pooled", "hit + hit, glory, blank, miss+ill luck", {"hits": 2, "edges": -1}),
        ("pooled", "3 5 1 4", {"hits": 2, "edges": -1}),
        ("pooled", "blank", {"hits": 0, "edges": 0}),
    ],
)
def test_what_an_entry_comes_to(what, entry, result):
    assert rolled(what, entry).result == result


@pytest.mark.parametrize(
    ("what", "entry", "why"),
    [
        ("3d6 + 2", "19", r"cannot come to 19: the total of the dice is 3 to 18, without any bonus"),
        ("3d6", "12+2", "leave out any bonus"),
        ("2d6 + 2", "5+2", "put spaces between faces, and leave out"),
        ("3d6", "1 2 7", "cannot show 7: its faces are 1 to 6"),
        ("3d6", "1 2 3 4", "3 faces for 3d6, not 4"),
        ("3d6", "", "say what the dice show"),
        ("3d6", "1 2 3 total 7", "come to 6, not 7"),
        ("3d6", "2!3 1 1", "not thrown again"),
        ("sum(roll(2even))", "7", "4 to 12, but no faces add up to that"),
        ("code", "total 20 lucky 2", "with 2 on the lucky die: the total of the dice is 4 to 14"),
        ("doubles", "total 8", "a total is not enough here, since the rules look at the dice one by one"),
        ("handed_over", "8", "a total is not enough"),
        ("better", "total 8", "a total is not enough"),
        ("sum(roll(2d6 + minus(1d4)))", "total 5", "a total is not enough"),
        ("pooled", "5 hits", "0 to 4 hit, not 5"),
        ("pooled", "4 hits 1 edge", "no faces of these dice come to 4 hit and 1 edge; they show 0 to 4 hit"),
        ("pooled", "blank, hit", "That leaves 2 bad dice"),
        ("pooled", "2 hist", "did you mean 'hit'"),
        ("pooled", "2 3 hits", "not a count of any symbol"),
        ("pooled", "total 3", "no numbers to total"),
    ],
)
def test_what_is_refused(what, entry, why):
    with pytest.raises(InputError, match=why):
        rolled(what, entry)


@pytest.mark.parametrize(
    ("entry", "question", "more", "total"),
    [
        ("12", "rules look at the lucky die apart from the rest, for 'mishap'", "4", 14),
        ("6 1 2", "shows 6, so throw it again", "3", 14),
        ("total 12 lucky 6", "added to the total of 12", "3", 17),
        ("4 1", "That leaves 1d6", "2", 9),
    ],
)
def test_it_asks_for_the_little_more_that_is_needed(entry, question, more, total):
    with pytest.raises(Unfinished, match=question) as unfinished:
        rolled("code", entry)
    assert rolled("code", f"{unfinished.value.so_far} {more}").result["total"] == total


def test_a_total_is_enough_until_the_face_that_has_the_others_looked_at():
    assert rolled("code", "total 9 lucky 2", harsh="true").result["total"] == 11
    with pytest.raises(
        InputError, match="with that face, the rules look at the dice one by one, for 'total'"
    ):
        rolled("code", "total 9 lucky 1", harsh="true")
    assert rolled("code", "1 3 5", harsh="true").result["total"] == 5


def test_a_special_die_goes_with_the_others_under_a_games_harsher_reading():
    engine = engine_of(rulewright.load("d6")).with_constants({"wild_one_drops": "true"})
    source = EnteredDice(engine.book.program, ["total 12 wild 3"], Random(1))
    assert asking.roll(engine, "wild_roll(4D+1).total", {}, (source, None)).result == 13


def test_counts_are_taken_exactly_where_some_faces_give_them():
    good, bad = [(0, 0), (1, 0), (2, 0), (1, 1), (1, 0), (0, 1)], [(0, 0), (-1, 0), (0, -1), (-1, -1)]
    possible = {tuple(map(sum, zip(*faces, strict=True))) for faces in product(good, good, bad, bad)}
    for hits, edges in product(range(-3, 6), range(-3, 4)):
        entry = (
            f"{abs(hits)} {'miss' if hits < 0 else 'hit'}, {abs(edges)} {'ill luck' if edges < 0 else 'edge'}"
        )
        if (hits, edges) in possible:
            assert rolled("pooled", entry).result == {"hits": hits, "edges": edges}
        else:
            with pytest.raises(InputError):
                rolled("pooled", entry)


def test_cancelling_is_offered_only_where_the_rules_cancel():
    assert request("pooled").cancelling == [("hit", "miss"), ("edge", "ill_luck")]
    assert request("gross").cancelling == []


def test_no_faces_are_made_up():
    roll = rolled("code", "total 9 lucky 2")
    assert "[total 7] + 2" in roll.explain(full=True)
    dice = [die for line in roll.to_json()["trace"] for die in line["dice"]]
    assert [die["faces"] for die in dice] == [[2], []]
    assert "[2 hit, 1 miss]" in rolled("pooled", "2 hit 1 miss").explain(full=True)
    assert "good[hit+hit, blank]" in rolled("pooled", "hit+hit, blank, miss, blank").explain(full=True)
