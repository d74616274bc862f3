"""Real first drafts, each silently wrong on one route. Its example that starts with MISS shows where."""

import re
from pathlib import Path

import pytest

import rulewright
from cli import small_game

table = small_game.table
pytestmark = pytest.mark.slow

FOLDER = Path(__file__).parent / "misses"


@pytest.mark.parametrize(
    ("draft", "missed"),
    [
        ("idle-setback", "treat_injury"),
        ("grazes-by-a-step", "shot"),
        ("maimed", "bleed"),
        ("wound-points", "fall"),
    ],
)
def test_the_report_names_the_miss_and_fits_a_screen(table, draft, missed):
    table.write("draft.yaml", (FOLDER / f"{draft}.yaml").read_text(encoding="utf-8"))
    assert [one.name[:4] for one in rulewright.load("draft.yaml").test() if not one.passed] == ["MISS"]
    text = table.text("compare -b draft.yaml")
    routes = text.partition("What it does not reach\n")[2].partition("\n\n")[0]
    assert missed in routes.replace(",", " ").split()
    assert len(text.splitlines()) <= 30 and max(map(len, text.splitlines())) <= 100
    assert "could not be run" not in text and "fighter, fighter" not in text


def test_two_halvings_are_told_to_use_then(table):
    draft = (FOLDER / "grazes-by-two-sets.yaml").read_text(encoding="utf-8")
    table.write("draft.yaml", draft)
    warned = table.run("lint draft.yaml").output
    assert "warning[unmodified-value]" in warned and "write 'then'" in warned
    assert "draft.yaml has 1 warning" in table.run("compare -b draft.yaml").stderr
    table.write("draft.yaml", draft.replace("set: floor", "then: floor"))
    assert "warning[" not in table.run("lint draft.yaml").output
    assert all(one.passed for one in rulewright.load("draft.yaml").test())


def test_a_whole_house_book_fits_a_screen_too(table):
    assert len(table.lines("compare -b d6-house")) <= 30


RIGHT_FORMS = {
    "idle-setback": """
modifiers:
  talent_dice:
    to: skill
    when: unflappable in who.talents
    then: value + (if value.setback == 0 then 1boost else min(value.setback, 2) * -1setback)
change:
  ladders: {talent: [previous, unflappable]}
""",
    "grazes-by-a-step": """
modifiers:
  barely_hit: {to: damage, when: margin == 0, then: floor(value / 2)}
  nearly_stopped: {to: damage, when: defense_failed_by == 1, then: floor(value / 2)}
""",
    "maimed": """
maneuvers:
  be_maimed:
    before: fighter.trauma
    requires: {lethal: mine and event.new == killed, limbs_to_lose: actor.maimings < 3}
    effects:
      stop: {cancel: event}
      lose: {set: actor.maimings, to: value + 1}
      live: {set: actor.trauma, to: incapacitated}
change:
  sheets:
    fighter: {maimings: {type: integer, default: 0}}
""",
    "wound-points": """
modifiers:
  by_points: {to: harm, costs: {who.wound_points: "min(outcome.excess, who.wound_points)"}, set: unhurt}
change:
  sheets:
    fighter:
      wound_points: {type: integer, default: 6 * strength.D + strength.flat, min: 0}
      out: {is: previous or wound_points == 0}
""",
}
RIGHT_FORMS["grazes-by-two-sets"] = RIGHT_FORMS["grazes-by-a-step"]


@pytest.mark.parametrize("draft", RIGHT_FORMS)
def test_each_has_a_short_form_that_misses_nothing(table, draft):
    text = (FOLDER / f"{draft}.yaml").read_text(encoding="utf-8")
    head, examples = re.match(r".*?^extends: .*?\n", text, re.S | re.M)[0], text[text.index("\nexamples:") :]
    # Whoever is left incapacitated rolls ten dice for how long they are out.
    examples = examples.replace(
        "    state: {Ann.maimings: 3,", f"    dice: {[1] * 30}\n    state: {{Ann.maimings: 3,"
    )
    table.write("right.yaml", head + RIGHT_FORMS[draft] + examples)
    assert RIGHT_FORMS[draft].count("\n") <= 15
    assert [one.name for one in rulewright.load("right.yaml").test() if not one.passed] == []
    assert rulewright.lint("right.yaml") == []
    assert table.json("compare -b right.yaml")["not_reached"] == []


def test_a_trigger_on_the_turn_is_told_whom_it_misses(table):
    bleed = "{before: turn, requires: {own: mine}, effects: {lose: {do: 'suffer(actor, 1)'}}}"
    table.write("draft.yaml", f"format: 1\nid: draft\nextends: [gurps]\nmaneuvers: {{bleed: {bleed}}}")
    assert "while they are out" in table.json("compare -b draft.yaml")["notes"][0]


def test_an_example_whose_dice_have_only_slipped_is_no_differing_answer(table):
    game = "rules: {hit: {steps: {jam: 0, blow: 1d6 + 1d8}, result: jam + blow}}"
    example = "examples: {sum: {formula: hit(), dice: [2, 3, 4], error: only 2 thrown}}"
    table.write("hits.yaml", f"format: 1\nid: hits\n{game}\n{example}")
    table.write(
        "draft.yaml",
        "format: 1\nid: draft\nextends: [hits.yaml]\nchange: {rules: {hit: {steps: {jam: 1d4}}}}",
    )
    assert [one["other_dice"] for one in table.json("compare -b draft.yaml")["examples"]] == [True]


def test_a_book_that_only_lists_house_rules_is_compared_with_the_game(table):
    table.write("ours.yaml", "format: 1\nid: ours\nextends: [supply-die, temporary-hit-points]")
    assert table.lines("compare -b ours.yaml")[0] == "before: d20; after: ours"


def test_the_rule_that_is_held_is_no_other_route_and_the_advice_can_be_typed(table):
    rule = "format: 1\nid: draft\nextends: [ffg]\nmodifiers: {graze: {to: %s, at_least: 1}}"
    table.write("draft.yaml", rule % "attack.wounds, when: hit")
    report = table.text("compare -b draft.yaml")
    assert "weapon_attack calls" not in report
    assert "To reach them all, modify after_soak.result." in report
    table.write("draft.yaml", rule % "after_soak.result")
    assert rulewright.load("draft.yaml").roll("attack(1ability, 4, 7).wounds", dice=[2]).result == 1


def test_a_bonus_to_hit_is_not_told_of_other_ways_to_be_hurt(table):
    table.write(
        "draft.yaml", "format: 1\nid: draft\nextends: [d20]\nmodifiers: {keen: {to: attack.total, add: 1}}"
    )
    names = [route["name"] for route in table.json("compare -b draft.yaml")["not_reached"]]
    assert "check" in names
    assert "scorch" not in names


def test_a_house_rule_s_own_example_shows_a_change_that_throws_no_dice(table):
    rule = "change: {rules: {damage_taken: {steps: {resisted: amount}}}}"
    example = "examples: {whole: {formula: 'damage_taken(skeleton, 7, piercing)', expect: 7}}"
    table.write("draft.yaml", f"format: 1\nid: draft\nextends: [d20]\n{rule}\n{example}")
    assert (
        "damage_taken(skeleton, 7, piercing)"
        in table.text("compare -b draft.yaml").split("Odds that move most")[1]
    )
