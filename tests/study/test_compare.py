from fractions import Fraction

import pytest

import rulewright
from cli import small_game

table = small_game.table

OUTCOME = "attack skill=1D --of outcome"


def chances(odds):
    return {one["value"]: one["probability"] for one in odds["outcomes"]}


def said(table, line):
    return " ".join(table.lines(line))


def test_before_and_after_side_by_side(table):
    lines = [line.rstrip("█| ") for line in table.lines(f"compare -b house.yaml {OUTCOME}")]
    assert lines[1:] == [
        "before: game; after: house",
        "",
        "outcome before after change",
        "unhurt 66.67% 66.67% 0",
        "stunned 16.67% 16.67% 0",
        "wounded 8.33% 0% -8.33",
        "killed 8.33% 16.67% +8.33",
        "",
        "The largest shift: the chance of killed rises from 8.33% to 16.67% (+8.33 points).",
    ]


def test_the_change_in_the_mean(table):
    table.over("change: {rules: {attack: {steps: {blow: previous + 2}}}}")
    asked = "compare -b mine.yaml attack skill=1D --of blow"
    assert {"mean 3.50 5.50 +2", "spread 1.71 1.71 0"} <= set(table.lines(asked))
    assert table.json(asked)["mean_change"] == "2"
    assert "at least 3 rises from 66.67% to 100%" in said(table, f"{asked} --at-least")
    assert "mean,3.5,5.5,2" in table.lines(f"{asked} --format csv")


def test_the_baseline_is_all_under_the_last_book(table):
    table.over("change: {constants: {usual: 1}}")
    found = table.json(f"compare -b house.yaml -b mine.yaml {OUTCOME}")
    assert (chances(found["before"])["killed"], chances(found["after"])["killed"]) == ("1/6", "1/3")
    found = table.json(f"compare -b house.yaml -b mine.yaml --against game.yaml {OUTCOME}")
    assert chances(found["before"])["killed"] == "1/12"
    assert found["books"] == {"before": "game", "after": "house + mine"}


@pytest.mark.parametrize("asked", ["attack skill=1D --of hit", "d6!", "attack --of hit --vary skill=1D,2D"])
def test_nothing_changed(table, asked):
    assert "Nothing changed" in said(table, f"compare -b house.yaml {asked}")


def test_fields_that_change_only_together(table):
    table.write("a.yaml", "format: 1\nid: a\nrules: {r: {steps: {x: d2, y: d2}, result: [x, y]}}")
    table.write("b.yaml", "format: 1\nid: b\nextends: a.yaml\nchange: {rules: {r: {steps: {y: x}}}}")
    assert "x 1, y 1 rises from 25.00% to 50.00%" in said(table, "compare -b b.yaml r")


LACKING = """\
constants: {extra: 0}
change:
  rules:
    attack:
      inputs: {edge: {type: integer, default: 0}}
      steps: {aim: previous + edge + extra}
"""


@pytest.mark.parametrize(
    ("book", "given", "lacks"),
    [
        ("house.yaml", "--with aimed", "modifier 'aimed'"),
        ("mine.yaml", "edge=1", "input 'edge'"),
        ("mine.yaml", "--set extra=1", "constant 'extra'"),
    ],
)
def test_what_the_baseline_lacks_is_left_out_and_told(table, book, given, lacks):
    table.over(LACKING)
    asked = f"compare -b {book} attack skill=1D --of hit {given}"
    found = table.json(asked)
    assert (chances(found["before"])[True], chances(found["after"])[True]) == ("1/2", "2/3")
    assert f"game has no {lacks}" in said(table, asked)


def test_a_modifier_that_the_house_rule_removes(table):
    table.over("remove: [modifiers.flank]")
    text = said(table, "compare -b mine.yaml attack skill=1D --of hit --with flank")
    assert "yes falls from 91.67% to 50.00%" in text
    assert "mine has no modifier 'flank'" in text


def test_a_setting_that_hides_the_change(table):
    table.over("change: {constants: {usual: 1}}")
    assert "hides the change" in said(table, f"compare -b mine.yaml {OUTCOME} --set usual=2")


def test_a_record_with_more_fields_and_a_ladder_with_more_words(table):
    table.over(
        "change:\n  ladders: {harm: [unhurt, grazed, stunned, wounded, killed]}\n"
        "  tables: {harm: {rows: {3: grazed}}}\n  rules: {attack: {result: [hit, outcome, blow]}}"
    )
    asked = "compare -b mine.yaml attack skill=1D"
    lines = table.lines(asked)
    start = lines.index("outcome before after change")
    assert [line.split()[:3] for line in lines[start + 2 : start + 4]] == [
        ["grazed", "0%", "8.33%"],
        ["stunned", "16.67%", "8.33%"],
    ]
    assert lines[-1] == "Left out, since only one of the books gives it: blow."
    assert "outcome,grazed,0,0.0833333333333,0.0833333333333" in table.lines(f"{asked} --format csv")


def test_results_of_different_kinds(table):
    table.over("change: {rules: {volley: {result: shot.outcome}}}")
    assert {"no 50.00% 0%", "killed 0% 8.33%"} <= {
        " ".join(line.split()[:3]) for line in table.lines("compare -b mine.yaml volley")
    }


def test_varied(table):
    lines = table.lines(f"compare -b house.yaml {OUTCOME} --vary difficulty=4,1")
    assert lines[8:11] == [
        "1 before 33.3% 33.3% 16.7% 16.7%",
        "after 33.3% 33.3% 0% 33.3%",
        "change 0 0 -16.7 +16.7",
    ]
    assert lines[12].startswith("The largest shift is at difficulty=1: the chance of killed rises")


def test_varied_over_what_only_the_house_rule_has(table):
    table.over(LACKING)
    found = table.json("compare -b mine.yaml attack skill=1D --of hit --vary edge=0,1 --vary extra=1")
    assert [(chances(cell["before"])[True], chances(cell["after"])[True]) for cell in found["cells"]] == [
        ("1/2", "2/3"),
        ("1/2", "5/6"),
    ]
    assert len(found["notes"]) == 2


def test_the_luck_of_a_sample_is_no_change(table):
    table.over("change: {rules: {attack: {steps: {blow: 7 - 1d6}}}}")
    sampled = f"{OUTCOME} --sample 2000 --seed 1"
    assert "Nothing changed by more than the luck" in said(table, f"compare -b mine.yaml {sampled}")
    assert "killed rises" in said(table, f"compare -b house.yaml {sampled}")


def test_from_python(table):
    house = rulewright.load("house.yaml")
    found = rulewright.compare(house.underneath(), house, "attack", {"skill": "1D"}, of="outcome")
    assert found.changed
    assert found.shifts == {"unhurt": 0, "stunned": 0, "wounded": Fraction(-1, 12), "killed": Fraction(1, 12)}
    assert found.to_json() == table.json(f"compare -b house.yaml {OUTCOME}")


def test_without_a_question_it_lists_the_changes(table):
    """An attack hits half the time, and then killed on a 6, and now on a 5 too."""
    lines = table.lines("compare -b house.yaml")
    assert lines[2:16] == [
        "What it changes",
        "harm row 5+ now gives killed (was 5: wounded)",
        "aimed modifies attack.aim: add 1, if called for",
        "",
        "What that reaches",
        "rules attack and volley",
        "",
        "No other route was found that it leaves alone.",
        "",
        "Odds that move most",
        "8.3% -> 16.7% attack(1D).outcome: killed (game.yaml:40)",
        "",
        "Answers now differ in 2 of 3 inherited examples",
        "game.yaml:40 'a five wounds' gives killed, not wounded",
    ]
    assert [one["name"] for one in table.json("compare -b house.yaml")["examples"]] == [
        "a five wounds",
        "deaths are rare",
    ]


@pytest.mark.parametrize(
    ("change", "path", "reached"),
    [
        ("change: {constants: {usual: 5}}", "constants.usual", "attack volley"),
        ("change: {dice: {D: {explode: [6]}}}", "dice.D.explode", "attack volley"),
        ("change: {ladders: {harm: [previous, dust]}}", "ladders.harm", "attack volley rest"),
        ("change: {rules: {volley: {steps: {shot: attack(2D)}}}}", "rules.volley.steps.shot", "volley"),
        ("change: {rules: {rest: {inputs: {state: {default: killed}}}}}", "rules.rest.inputs.state", "rest"),
        ("remove: [tables.harm.rows.5]", "tables.harm.rows.5", "attack volley"),
        ("change: {tables: {harm: {rows: {4: killed}}}}", "tables.harm.rows.4", "attack volley"),
        ("remove: [modifiers.flank]", "modifiers.flank", "attack volley"),
        ("rules: {more: {result: attack(1D)}}", "rules.more", ""),
    ],
)
def test_what_a_change_reaches(table, change, path, reached):
    table.over(change)
    found = table.json("compare -b mine.yaml")
    assert [(one["path"], one["source"]) for one in found["changes"]] == [(path, "mine.yaml:4")]
    assert [rule["name"] for rule in found["rules"]] == reached.split()
    for output in ("text", "csv", "markdown"):
        assert path.split(".")[1] in table.text(f"compare -b mine.yaml --format {output}")


def test_a_book_that_changes_only_prose(table):
    table.over("change: {rules: {attack: {doc: Other words.}}}")
    assert "Nothing changed" in table.text("compare -b mine.yaml")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare 1d6", "say which house rule"),
        ("compare -b game.yaml volley", "no book lies under 'game'"),
        ("compare -b mine.yaml more", "game has no rule 'more'"),
        ("compare -b mine.yaml 'more() + 1'", "the baseline, game, cannot"),
        ("compare -b mine.yaml attack skil=1D", "did you mean 'skill'?"),
        ("compare -b mine.yaml volley --set usuall=1", "did you mean 'usual'?"),
        ("compare -b mine.yaml --of hit", "--of needs a rule"),
    ],
)
def test_what_cannot_be_compared(table, line, message):
    table.over("rules: {more: {result: 1d6}}")
    assert message in table.error(line)


def test_a_new_field_reaches_no_rule_but_a_changed_one_does(table):
    head = "format: 1\nid: mine\nextends: [d20]\nchange: {sheets: {fighter: "
    table.write("mine.yaml", head + "{luck: {type: integer, default: 1}}}}\n")
    assert "reaches none of the rules" in table.text("compare -b mine.yaml")
    table.write("mine.yaml", head + "{proficiency: {default: 3}}}}\n")
    reached = {rule["name"]: rule["through"] for rule in table.json("compare -b mine.yaml")["rules"]}
    assert reached["weapon_attack"] == ["sheets.fighter"] and "gap" not in reached


def test_an_example_whose_dice_no_longer_fit_is_not_listed(table):
    table.over("change: {rules: {attack: {steps: {blow: 'max(previous, 1d1)'}}}}")
    assert "leaving out 2 whose dice no longer fit" in table.text("compare -b mine.yaml")
    assert [one["other_dice"] for one in table.json("compare -b mine.yaml")["examples"]] == [True, True]
