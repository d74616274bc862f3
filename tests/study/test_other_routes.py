"""`compare` names the routes that a house rule does not reach, and few besides."""

from pathlib import Path

import pytest
import yaml

from cli import small_game
from rulewright.load.baselines import without_top
from rulewright.load.checking import load_books
from rulewright.load.shelves import NotingShelf
from rulewright.report.changes import differences
from rulewright.report.wiring import Wiring
from rulewright.study.routes.search import other_routes

table = small_game.table

DRAFTS = yaml.safe_load(Path(__file__).with_name("first_drafts.yaml").read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize("name", DRAFTS)
def test_a_first_draft_is_told_what_it_misses(table, name):
    draft = DRAFTS[name]
    head = {"format": 1, "id": "draft", "extends": [name.partition(",")[0]]}
    table.write("draft.yaml", yaml.safe_dump(head | draft["book"], sort_keys=False))
    after = load_books(["draft.yaml"], NotingShelf())
    before = without_top(after)
    routes = other_routes(Wiring(before), Wiring(after), list(differences(before, after)))
    names = {route.name for route in routes}
    assert names >= set(draft.get("missed", ()))
    assert not names & set(draft.get("reached", ()))
    assert len(names) <= draft.get("most", 10)


# Two ways to be hit, a third to lose health, and one to regain it.
BRAWL = """\
format: 1
id: brawl
extends: [play]
roster:
  thug: {sheet: fighter}
rules:
  check:
    inputs: {bonus: integer}
    steps: {total: 1d20 + bonus, margin: total - 11}
    result: [total]
  punch_damage:
    steps: {rolled: {value: 1d4, tags: [damage]}}
    result: rolled
  fall_damage:
    steps: {rolled: {value: 1d6, tags: [damage]}}
    result: rolled
maneuvers:
  punch:
    tags: [action]
    inputs: {target: {type: fighter, from: fight.fighters}}
    steps: {aim: check(1), dealt: punch_damage()}
    effects:
      hurt: {when: aim.margin >= 0, do: "suffer(target, dealt)"}
  fall:
    steps: {footing: check(0)}
    effects:
      hurt: {when: footing.total < 11, do: "suffer(actor, fall_damage())"}
  listen:
    steps: {heard: check(2)}
    effects: {roll: {do: heard}}
  suffer:
    inputs: {amount: integer}
    effects:
      lose: {set: actor.health, to: value - amount}
      count: {set: actor.blows, to: value + 1}
  bleed:
    effects: {lose: {set: actor.health, to: value - 1}}
  rest:
    effects: {mend: {set: actor.health, to: value + 1}}
change:
  sheets:
    fighter:
      health: {type: integer, default: 4, min: 0}
      blows: {type: integer, default: 0}
      out: {is: health == 0}
examples:
  a punch of four floors a thug:
    sides: {red: {Ann: thug}, blue: {Bo: thug}}
    do: ["punch(Ann, Bo)"]
    dice: [20, 4]
    state: {Bo.out: true}
"""
MINE = "requires: {own: mine}, effects: {stop: {cancel: event}}"


def over_brawl(table, text):
    table.write("brawl.yaml", BRAWL)
    table.write("mine.yaml", f"format: 1\nid: mine\nextends: [brawl.yaml]\n{text}\n")
    return "compare -b mine.yaml"


@pytest.mark.parametrize(
    ("draft", "routes"),
    [
        ("modifiers: {m: {to: punch.dealt, add: 1}}", {"fall_damage": "damage", "fall": "suffer"}),
        (
            "modifiers: {m: {to: punch_damage.rolled, then: value * 2}}",
            {"fall_damage": "damage", "fall": "suffer"},
        ),
        ("modifiers: {m: {to: suffer.amount, add: -1}}", {"bleed": "fighter.health"}),
        ("change: {maneuvers: {listen: {steps: {heard: check(3)}}}}", {"punch": "check", "fall": "check"}),
        ("change: {maneuvers: {punch: {effects: {hurt: {when: 'true'}}}}}", {"fall": "suffer"}),
        ("remove: [maneuvers.bleed]", {"suffer": "fighter.health"}),
        (f"maneuvers: {{shrug: {{before: suffer, {MINE}}}}}", {"bleed": "fighter.health"}),
        (f"maneuvers: {{shrug: {{before: [suffer, bleed], {MINE}}}}}", {}),
        (f"maneuvers: {{shrug: {{before: fighter.health, {MINE}}}}}", {}),
        (f"maneuvers: {{shrug: {{before: suffer, {MINE}}}, cling: {{before: fighter.out, {MINE}}}}}", {}),
        ("modifiers: {m: {to: damage, add: 1}}", {}),
        ("modifiers: {m: {to: [punch_damage.rolled, fall_damage.rolled], add: 1}}", {}),
        ("modifiers: {m: {to: check.total, add: 1}}", {}),
        ("change: {sheets: {fighter: {health: {default: 5}}}}", {}),
    ],
)
def test_each_route_comes_with_the_seam_that_would_reach_it(table, draft, routes):
    found = table.json(over_brawl(table, draft))["not_reached"]
    assert {route["name"]: route["seam"]["name"] for route in found} == routes


def test_a_route_is_told_with_its_reason(table):
    lines = table.lines(over_brawl(table, "modifiers: {m: {to: punch_damage.rolled, add: 1}}"))
    at = lines.index("What it does not reach")
    assert lines[at + 1 : at + 3] == [
        "fall_damage (for fall) has a step tagged damage, like punch_damage.rolled.",
        "To reach them all, modify the tag damage.",
    ]


def test_a_trigger_on_a_field_reaches_all_that_set_it(table):
    found = table.json(over_brawl(table, f"maneuvers: {{cling: {{before: fighter.out, {MINE}}}}}"))
    assert {one["name"] for one in found["maneuvers"]} == {"suffer", "punch", "fall", "bleed", "rest"}


def test_a_step_that_only_a_caller_reads_reaches_that_caller(table):
    found = table.json(over_brawl(table, "modifiers: {m: {to: check.margin, add: 1}}"))
    assert "punch" in {one["name"] for one in found["maneuvers"]}


def test_the_odds_of_a_scene_leave_its_dice_aside(table):
    """A punch hits on 10 or more, 11 times in 20. It floors on a 4, and now on a 3 too."""
    line = over_brawl(table, "modifiers: {m: {to: damage, add: 1}}")
    (moved,) = table.json(line)["odds"]
    assert (moved["of"], moved["value"], moved["before"], moved["after"]) == (
        "Bo.out",
        True,
        "11/80",
        "11/40",
    )
    assert any(told.startswith("13.8% -> 27.5% punch(Ann, Bo): Bo.out") for told in table.lines(line))


def test_the_house_rules_own_example_may_use_its_own_field(table):
    """A hard head takes 1 less, so that no punch floors it."""
    draft = """\
modifiers: {m: {to: suffer.amount, when: actor.hard_head, add: -1}}
change: {sheets: {fighter: {hard_head: {type: boolean, default: false}}}}
examples:
  a hard head:
    sides: {red: {Ann: thug}, blue: {Bo: {from: thug, hard_head: true}}}
    do: ["punch(Ann, Bo)"]
    dice: [20, 4]
    state: {Bo.out: false}"""
    (moved,) = table.json(over_brawl(table, draft))["odds"]
    assert (moved["example"], moved["before"], moved["after"]) == ("a hard head", "11/80", "0")


def test_a_long_list_is_cut_unless_all_is_asked_for(table):
    more = "".join(
        f"  try_{n}:\n    steps: {{got: check({n})}}\n    effects: {{roll: {{do: got}}}}\n" for n in range(12)
    )
    line = over_brawl(table, "modifiers: {m: {to: listen.heard, set: check(5)}}")
    table.write("brawl.yaml", BRAWL.replace("maneuvers:\n", f"maneuvers:\n{more}"))
    found = table.json(line)
    assert (len(found["not_reached"]), found["more_not_reached"]) == (10, 4)
    assert len(table.json(f"{line} --all")["not_reached"]) == 14
    assert "and 4 more" in table.text(line) and "Add --all" in table.text(line)
    assert "more" not in table.text(f"{line} --all")
