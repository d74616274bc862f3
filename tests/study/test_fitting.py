"""Comparing with a house rule whose own names the question or the encounter uses."""

from fractions import Fraction
from pathlib import Path

import pytest

import rulewright
from cli import small_game
from rulewright.api.book import engine_of
from rulewright.ask.engine import Engine
from rulewright.load.fitting.fit import fit
from rulewright.verify.examples import run_example
from rulewright.workbench.asking.odds import odds
from rulewright.workbench.encounters.building import open_encounter
from rulewright.workbench.encounters.simulating import simulate
from rulewright.workbench.state import Workbench
from workbench.night_bench import subject

table = small_game.table

GAME = """\
format: 1
id: game
extends: [play]
ladders:
  talent: [brute, tough]
  size: [small, large]
  grade: [d4, d8]
constants: {bonus: 0}
sheets:
  weapon:
    name: {type: text, default: weapon}
    damage: {type: integer, default: 2}
roster:
  club: {sheet: weapon}
  guard: {sheet: fighter}
rules:
  blow:
    inputs: {who: fighter, build: size, extra: {type: integer, default: 0}}
    steps:
      might: (if brute in who.talents then 1 else 0) + (if build == large then 2 else 0)
      total: who.weapon.damage + might + extra + bonus
    result: total
maneuvers:
  strike:
    tags: [action]
    most: 1
    inputs: {target: {type: fighter, from: "[x for x in fight.fighters if x.side != actor.side]"}}
    policy: 1
    steps: {damage: "blow(actor, actor.build)"}
    effects: {wound: {set: target.health, to: value - damage}}
change:
  sheets:
    fighter:
      health: {type: integer, default: 12, min: 0}
      weapon: {type: weapon, default: club}
      spares: {type: list of weapon, default: "[]"}
      talents: {type: list of talent, default: "[]"}
      titles: {type: list of text, default: "[]"}
      grade: {type: grade, default: d4}
      build: {type: size, default: small}
      out: {is: health == 0}
"""

# All that it adds makes a blow harder, by an amount that tells which.
HOUSE = """\
ladders: {mood: [calm, wild]}
constants: {zeal: 0, troll_health: 20}
tables:
  heft: {key: size, columns: {adds: integer, label: text}, rows: {small: [0, wee], middling: [1, so so], large: [3, huge]}}
sheets: {charm: {power: {type: integer, default: 1}}}
conditions:
  raging: {until: {spent: {after: turn}}, then: {tire: {set: holder.health, to: 1}}}
roster:
  maul: {sheet: weapon, name: huge, damage: "doubled(heft[large].adds)", keen: 10}
  troll: {sheet: fighter, health: troll_health, weapon: maul, talents: [berserk, brute], luck: 20}
  chief: {from: troll, health: previous + 1, grade: d10}
  amulet: {sheet: charm, power: 4}
rules:
  doubled: {inputs: {n: integer}, result: 2 * n}
  rank:
    inputs: {who: fighter}
    steps:
      swing: {call: "blow(who, small)", with: {edge: 1, extra: troll_health}}
    result:
      cases:
        who.build == huge: 1000
        who.build == middling: 2000
        who has raging: swing
        else: 0
maneuvers:
  pray: {tags: [action], most: 1, effects: {bless: {set: actor.luck, to: value + 1}}}
modifiers:
  house:
    to: blow.total
    add: >-
      who.luck + who.weapon.keen + zeal + edge + 5 * count(who.raging) + (if berserk in who.talents then 30 else 0)
change:
  ladders: {talent: [previous, berserk], size: [small, middling, large, huge], grade: [d4, d8, d10]}
  sheets:
    weapon: {keen: {type: integer, default: 0}}
    fighter:
      luck: {type: integer, default: 0}
      lucky: {is: luck > 0}
      mood: {type: mood, default: calm}
      trinket: {type: charm, default: charm()}
  rules:
    blow:
      inputs: {edge: {type: integer, default: 0}}
      steps: {spare: might + 100, total: previous + 0 * spare}
"""


@pytest.fixture(autouse=True)
def books(table):
    table.write("game.yaml", GAME)
    table.over(HOUSE)


def answers(table, question):
    found = table.json(f"compare -b mine.yaml {question}")
    (before,), (after,) = (found[side]["outcomes"] for side in ("before", "after"))
    return before["value"], after["value"], " ".join(found["notes"])


BLOW = "blow who=guard build=small"
QUESTIONS = [
    (f"{BLOW} who.luck=3", 2, 5, "no field 'luck', so its side goes without it"),
    (f"{BLOW} who.weapon.keen=3 who.weapon.damage=4", 4, 7, "no field 'keen'"),
    (f"{BLOW} who.raging=1", 2, 7, "no condition 'raging', so its side goes without it"),
    (f"{BLOW} 'who.talents=[berserk, brute]'", 3, 33, "no word 'berserk', so its side goes without it"),
    (f"{BLOW} who.trinket=amulet who.mood=wild", 2, 2, "no field 'trinket'"),
    (f"{BLOW} who.weapon=maul", 6, 16, "along with the rule 'doubled' and the table 'heft'"),
    ("blow who=troll build=small", 7, 67, "no roster entry 'troll', so its side borrows that from mine"),
    ("blow who=guard build=huge", 4, 2, "no word 'huge', so its side has the nearest, 'large', instead"),
    ("blow who=guard build=size.middling", 2, 2, "the nearest, 'small'"),
    (f"{BLOW} extra=troll_health", 22, 22, "no constant 'troll_health', so its side borrows"),
    (f"{BLOW} extra=zeal --set zeal=3", 5, 8, "no constant 'zeal', so its side borrows"),
    (f"{BLOW} extra=amulet.power", 6, 6, "no sheet 'charm', so its side borrows"),
    ("'blow(guard, small, doubled(2))'", 6, 6, "no rule 'doubled', so its side borrows"),
    ("'100 * chief.health + chief.weapon.damage'", 2106, 2106, "along with the roster entry 'troll'"),
    (f"{BLOW} who.grade=d10 --of who.grade", "d4", "d10", "no word 'd10', so its side goes without it"),
    (f"{BLOW} who.raging=1 --of 'rank(who)'", 22, 28, "and the condition 'raging'"),
    (f"{BLOW} --of 'who has no raging'", True, True, "no condition 'raging', so its side borrows"),
    (f"{BLOW} --of spare", 100, 100, "no step 'spare'"),
    (f"{BLOW} edge=4 --of 'result + 10 * edge'", 42, 46, "no input 'edge', so its side borrows"),
    (f"{BLOW} who.luck=1 --given who.lucky", 2, 3, "along with the field 'luck'. Nothing in game uses"),
    (f"{BLOW} who.mood=wild --of 'who.mood == wild'", True, True, "no field 'mood'"),
    ("'blow(guard(luck=3, weapon=club(keen=1, damage=5)), small, 1, 10)'", 6, 20, "no input 'edge'"),
    ("'blow(fighter(talents=[brute, berserk]), large) + x' x=troll.health", 25, 55, "no word 'berserk'"),
    ("'blow(guard(build=huge), small)' --of who.build", "small", "huge", "no word 'huge', so its side goes"),
    ("strike actor=guard actor.luck=3 target=troll --of target.health", 18, 15, "no field 'luck'"),
    (
        "strike actor=guard actor.raging=1 target=guard --of 'count(target.raging)'",
        0,
        0,
        "no condition 'raging'",
    ),
]


@pytest.mark.parametrize(("question", "before", "after", "note"), QUESTIONS)
def test_a_question(table, question, before, after, note):
    old, new, notes = answers(table, question)
    assert (old, new) == (before, after)
    assert note in notes


@pytest.mark.parametrize(
    ("test", "of_small", "of_large"),
    [
        ("build == middling", False, False),
        ("middling != build", True, True),
        ("build >= middling", False, True),
        ("build > middling", False, True),
        ("build <= middling", True, False),
        ("middling > build", True, False),
        ("build < huge", True, True),
        ("build in [middling, large]", False, True),
        ("build not in [middling, large]", True, False),
        ("berserk in who.talents", False, False),
        ("berserk not in who.talents", True, True),
        ("not berserk in who.talents", True, True),
    ],
)
def test_a_test_of_a_new_word_has_the_same_answer_on_both_sides(table, test, of_small, of_large):
    for build, answer in (("small", of_small), ("large", of_large)):
        assert answers(table, f"blow who=guard build={build} --of '{test}'")[:2] == (answer, answer)


def test_text_that_is_spelt_like_a_new_word_stays_text(table):
    before, after, notes = answers(table, f"{BLOW} who.weapon.name=huge --of who.weapon.name")
    assert (before, after) == ("huge", "huge")
    assert "game has no" not in notes


def test_a_slip_is_still_a_slip(table):
    assert "did you mean 'luck'" in table.error(f"compare -b mine.yaml {BLOW} who.luk=1")


def test_a_later_book_changes_what_is_borrowed(table):
    later = "change: {roster: {troll: {health: previous + 1}}}\nremove: [roster.troll.weapon]"
    table.write("later.yaml", f"format: 1\nid: later\nextends: [mine.yaml]\n{later}")
    asked = "-b later.yaml --against game.yaml '100 * troll.health + troll.weapon.damage'"
    assert answers(table, asked)[:2] == (2102, 2102)


def test_from_python_with_lists_and_constants_of_its_own():
    house = rulewright.load("mine.yaml")
    before, after = (
        house.underneath().with_constants({"bonus": 100}),
        house.with_constants({"troll_health": 9}),
    )
    inputs = {"who": {"talents": ["berserk", "brute"]}, "build": "small", "extra": "troll.health"}
    cells = rulewright.vary(after, "blow", {"who.luck": [0, 1]}, inputs, against=before)
    assert [(cell.before.mean, cell.after.mean) for cell in cells.values()] == [(112, 42), (112, 43)]
    assert "game has no field 'luck', so its side goes without it." in cells.notes


def test_an_example_of_the_house_rule(table):
    example = """
examples:
  a troll strikes:
    sides: {red: {Ann: {from: troll, raging: 1}}, blue: {Bo: {from: guard, health: 99}}}
    do: ["strike(Ann, Bo)", {set: Bo.health, to: value - zeal}, {give: raging, to: Bo, with: {lasts: zeal}}]
    state: {Bo.health: 92, berserk in Ann.talents: false}
"""
    table.over(HOUSE + example)
    house = rulewright.load("mine.yaml")
    before, after = engine_of(house.underneath()).book, engine_of(house).book
    found = fit(before, after, *after.model.examples.values())
    assert run_example(Engine(found.book), *found.entries).failure is None
    assert house.test()[0].failure


@pytest.mark.slow
def test_all_that_a_house_books_examples_read_can_be_borrowed():
    house = rulewright.load("d6-house")
    before, after = engine_of(house.underneath()).book, engine_of(house).book
    examples = tuple(after.model.examples.values())
    assert fit(after, after, *examples) == (after, examples, ())
    found = fit(before, after, *examples)
    assert found.book.program.rules.keys() > before.program.rules.keys()
    assert found.book.program.maneuvers.keys() == before.program.maneuvers.keys()


# Simulations


def encounter(table, ann, rest="", books="mine.yaml"):
    sides = f"sides:\n  red:\n    Ann: {ann}\n  blue:\n    Bo: {{from: guard, health: 900}}"
    table.write("duel.yaml", f"format: 1\nencounter: Duel\nbooks: [{books}]\nrounds: 1\n{sides}\n{rest}")


def first_blows(found):
    return tuple(900 - Fraction(found[side]["of"]["Bo.health"]["mean"]) for side in ("before", "after"))


SIMULATE = "simulate duel.yaml --compare --runs 2 --of Bo.health"


@pytest.mark.parametrize(
    ("ann", "rest", "options", "blows", "note"),
    [
        ("{luck: 3, titles: [the bold, berserk]}", "", "", (2, 5), "no field 'luck'"),
        ("{weapon.keen: 3, weapon.damage: 4}", "", "", (4, 7), "no field 'keen'"),
        ("{weapon.keen: 3, spares: [maul, club(keen=1)]}", "", "", (2, 5), "no roster entry 'maul'"),
        ("{from: guard, raging: 1}", "", "", (2, 7), "no condition 'raging'"),
        ("{talents: [brute, berserk]}", "", "", (3, 33), "no word 'berserk'"),
        ("\n      talents:\n        - berserk\n        - brute", "", "", (3, 33), "no word 'berserk'"),
        ("troll", "", "", (7, 67), "no roster entry 'troll'"),
        ("{from: troll(luck=0), weapon: club}", "", "", (3, 33), "no roster entry 'troll'"),
        ("guard", "set: {zeal: 4, bonus: 1}", "", (3, 7), "no constant 'zeal'"),
        ("guard", "policies: {Ann: {pray: 9}}", "", (2, 3), "no maneuver 'pray'"),
        (
            "{luck: 2}",
            "policies: {red: {strike: actor.luck}}",
            "",
            (2, 4),
            "no field 'luck', so its side borrows",
        ),
        ("guard", "fight: {time: troll_health}", "", (2, 2), "no constant 'troll_health'"),
        ("guard", "", "--set Ann.luck=5 --set zeal=1", (2, 8), "no constant 'zeal'"),
        ("guard", "", "--set Ann.weapon=maul", (6, 16), "no roster entry 'maul'"),
    ],
)
def test_an_encounter(table, ann, rest, options, blows, note):
    encounter(table, ann, rest)
    found = table.json(f"{SIMULATE} {options}")
    assert first_blows(found) == blows
    assert note in " ".join(found["notes"])
    assert note in " ".join(table.lines(f"{SIMULATE} {options}"))


def test_varying_and_counting_what_only_the_house_rule_has(table):
    encounter(table, "troll", "policies: {Ann: {pray: 9}}")
    found = table.json(f"{SIMULATE} --vary Ann.luck=0,5 --vary troll_health=30 --of Ann.luck --of Ann.health")
    assert list(map(first_blows, found["cells"])) == [(7, 48), (7, 53)]
    before, after = (found["cells"][1][side]["of"] for side in ("before", "after"))
    assert [side[text]["mean"] for text in ("Ann.luck", "Ann.health") for side in (before, after)] == [
        "5",
        "6",
        "28",
        "28",
    ]


def test_what_was_borrowed_travels_to_workers_and_into_a_save(table):
    sides = "{red: {Ann: troll}, blue: {Bo: {health: 60, weapon.damage: 10}}}"
    table.write("duel.yaml", f"format: 1\nencounter: Duel\nbooks: [mine.yaml]\nsides: {sides}")
    found = table.json(
        "simulate duel.yaml --compare --runs 4 --jobs 2 --save kept --of 'berserk in Ann.talents'"
    )
    assert (found["before"]["wins"]["blue"], found["after"]["wins"]["red"]) == (4, 4)
    assert rulewright.Fight.load(next(Path("kept").glob("*before*"))).value("Bo.health") == 60 - 2 * 7


@pytest.mark.parametrize(
    ("over", "extends", "blows", "before", "is_gone"),
    [
        ("change: {constants: {bonus: 1}}", "game.yaml", (3, 8), "campaign", False),
        ("change: {constants: {bonus: 1}}", "mine.yaml", (3, 8), "campaign.yaml without mine", False),
        ("change: {constants: {zeal: 1}}", "mine.yaml", (2, 8), "game", True),
    ],
)
def test_the_house_rule_lies_under_another_of_the_encounters_books(
    table, over, extends, blows, before, is_gone
):
    table.write("campaign.yaml", f"format: 1\nid: campaign\nextends: [{extends}]\n{over}")
    encounter(table, "{luck: 5}", books="mine.yaml, campaign.yaml")
    found = table.json(f"{SIMULATE} -b mine.yaml")
    assert (first_blows(found), found["books"]["before"]) == (blows, before)
    assert ("more than one book: mine and campaign" in found["notes"][0]) == is_gone


def test_in_the_workbench(table):
    table.write(
        "campaign.yaml", "format: 1\nid: campaign\nextends: [game.yaml]\nchange: {constants: {bonus: 1}}"
    )
    encounter(table, "{luck: 5}", books="mine.yaml, campaign.yaml")
    bench = Workbench(Path.cwd(), lambda *told: None)
    plan = open_encounter(bench, "duel.yaml")["plan"] | {"books": ["campaign.yaml", "mine.yaml"]}
    found = simulate(bench, subject(plan), 2, compare=True, of="Bo.health")
    assert found["studies"][1]["fields"][0]["means"] == [[897, 892]]
    assert found["notes"] == ["campaign has no field 'luck', so its side goes without it."]
    found = odds(
        bench,
        "blow",
        {"who": "troll", "build": "small"},
        {},
        file="mine.yaml",
        text=Path("mine.yaml").read_text(),
    )
    assert found["fields"][0]["means"] == [[7, 67]]
    assert "no roster entry 'troll'" in found["caveats"][0]


def test_a_question_about_a_house_rule_that_an_earlier_book_extends(table):
    table.write(
        "campaign.yaml", "format: 1\nid: campaign\nextends: [mine.yaml]\nchange: {constants: {bonus: 1}}"
    )
    found = table.json(f"compare -b campaign.yaml -b mine.yaml {BLOW} who.luck=5")
    assert (found["before"]["mean"], found["after"]["mean"]) == ("3", "8")
