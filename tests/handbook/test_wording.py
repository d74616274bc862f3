"""Formulas in words."""

import json
import re
from pathlib import Path

import pytest

from handbook.reading import Read, stack
from rulewright.check.builtins import BUILTINS
from rulewright.handbook.phrases import FUNCTIONS

WORDINGS = {
    "a - (b - 1)": "a − (b − 1)",
    "(a - b) - 1": "a − b − 1",
    "(a + b) * 2": "(a + b) × 2",
    "a / (b * 2)": "a ÷ (b × 2)",
    "-(a + b)": "−(a + b)",
    "-a ^ 2": "−(a to the power of 2)",
    "a mod 3 + 1": "(the remainder of a ÷ 3) + 1",
    "a * 30%": "a × 30%",
    "floor(a / 2) + 1": "(a ÷ 2, rounded down) + 1",
    "floor(a / 2 + 1)": "a ÷ 2 + 1, rounded down",
    "min(a + 1, b)": "the lesser of (a + 1) and b",
    "min(3, a)": "a, but at most 3",
    "clamp(a, 1, b)": "a, kept between 1 and b",
    "not (a < b or a == 1)": "not (a is below b or a is 1)",
    "not a >= b": "a is below b",
    "a > 1 or b > 1 and a < 9": "a is above 1 or (b is above 1 and a is below 9)",
    "a not in [1, 2]": "a is not among (1, 2)",
    "1 + (if a > b then 1 else 2)": "1 + (1 if a is above b, otherwise 2)",
    "if a > 1 then 1 else if b > 1 then 2 else 3": "if a is above 1: 1; otherwise, if b is above 1: 2; otherwise: 3",
    "2d6! + (a)d8": "(2d6, adding another throw for each top face) + a d8",
    "4dF + d%": "4dF + 1d100",
    "(a)d(b)": "a dice of b sides",
    "roll(3D + 2)": "a roll of (3D+2)",
    "roll(p + 2o).sun": "the sun of a roll of (p + 2 omen)",
    "p.D + p.flat": "the number of D dice in p + the plain number in p",
    "shift(hurt.fine, -1)": "1 step down from fine",
    "sum(highest(faces(4d6), 2))": "the total of the 2 highest of the dice in 4d6",
    "all([x > a for x in range(1, 3)])": "for every x in the numbers from 1 to 3, x is above a",
    "count([x for x in [a, b] if x > 2]) == 0": "there is no x in (a, b) where x is above 2",
    "[x * 2 for x in [a, b] by -x]": "x × 2 for each x in (a, b), from the lowest −x up",
    "choose([1, 2], 1)": "a choice among (1, 2), by default 1",
    "gap(a, b + 1)": "gap (near: a, far: b + 1)",
    "gap(far=a, near=2)": "gap (far: a, near: 2)",
    "round(a)": "a, rounded to the nearest",
    "most(p) - least(p)": "(the most that p can show) − (the least that p can show)",
    "first(range(1, a), b)": "the first b of (the numbers from 1 to a)",
    "drawn([a, b])": "one drawn at random from (a, b)",
    "remaining([a, b], 2)": "what is left of (a, b) after 2",
}

HEAD = """
format: 1
id: game
dice: {D: {faces: [1, 2, 3, 4, 5, 6]}, omen: {faces: [[], [sun]], aliases: [o]}}
ladders: {hurt: [fine, down]}
rules:
  gap: {inputs: {near: integer, far: integer}, result: far - near}
"""


def told(files, page="game"):
    """What each rule's result and steps come to, by the rule's name."""
    text = Read(files, f"markdown/rules-{page}.md").text
    return {
        name.lower(): rest.strip()
        for name, rest in re.findall(r"(\w+) \(rule\)(.*?)(?=\w+ \(rule\)|Ladders|$)", text)
    }


def results(head, inputs, formulas, page="game"):
    rules = (
        f"  rule{n}: {{inputs: {inputs}, result: {json.dumps(one)}}}\n" for n, one in enumerate(formulas)
    )
    found = told(stack(game=head + "".join(rules)).handbook(), page)
    return {one: found[f"rule{n}"].partition("Result ")[2] for n, one in enumerate(formulas)}


def test_formulas_are_worded_without_ambiguity():
    assert results(HEAD, "{a: integer, b: integer, p: pool}", WORDINGS) == WORDINGS


def test_the_manuals_table_of_wordings_is_true():
    manual = (Path(__file__).parents[2] / "docs/handbook.md").read_text(encoding="utf-8")
    rows = dict(
        re.findall(r"^\| `(.*)` \| (.*) \|$", manual.partition("## Formulas")[2].partition("\n## ")[0], re.M)
    )
    assert len(rows) > 3
    assert (
        results("format: 1\nid: game\nextends: [d20]\nrules:\n", "{skill: integer, who: fighter}", rows)
        == rows
    )


def test_every_built_in_has_a_wording():
    assert FUNCTIONS.keys() == BUILTINS.keys()


def test_a_books_own_rule_is_not_mistaken_for_the_built_in_that_it_hides():
    head = HEAD + "  floor: {inputs: {storey: integer}, result: storey}\n"
    assert results(head, "{a: integer}", ["floor(a)"]) == {"floor(a)": "floor (a)"}


def changed(*changes):
    books = {"game": "{format: 1, id: game, rules: {hit: {steps: {blow: 1d6 + 1}, result: blow}}}"}
    for number, change in enumerate(changes):
        under = [*books][-1]
        books[f"h{number}"] = (
            f"{{format: 1, id: h{number}, extends: [{under}.yaml], change: {{rules: {{hit: {change}}}}}}}"
        )
    return told(stack(**books).handbook())["hit"]


@pytest.mark.parametrize(
    ("changes", "wording"),
    [
        (["{steps: {blow: previous * 2}}"], "blow: (1d6+1) × 2"),
        (["{steps: {blow: previous * 2}}", "{steps: {blow: 9 - previous}}"], "blow: 9 − (1d6+1) × 2"),
        (
            ["{steps: {blow: previous * previous}}"],
            "blow: blow before h0 × blow before h0; where blow before h0 is 1d6+1",
        ),
        (
            ["{steps: {extra: previous.blow * 2, blow: previous + extra}}"],
            "blow: blow before h0 + extra; where blow before h0 is 1d6+1 (h0) extra: blow before h0 × 2; where",
        ),
        (["{result: previous + 3}"], "Result blow + 3"),
    ],
)
def test_previous_is_resolved_and_its_dice_are_never_told_twice(changes, wording):
    assert wording in changed(*changes)


def test_a_tall_pile_of_changes_does_not_double_at_each_book():
    assert len(changed(*['{steps: {blow: "max(previous, previous + 1)"}}'] * 30)) < 30 * 120


def test_the_deepest_formulas_can_be_told():
    deep = "abs(" * 45 + "previous" + ")" * 45
    assert changed(*[f"{{steps: {{blow: {deep}}}}}"] * 6).count("without its sign") == 6 * 45


EVENTS = """
format: 1
id: game
extends: [play]
roster: {guard: {sheet: fighter}, captain: {from: guard, luck: 2}}
rules:
  test: {inputs: {who: fighter}, steps: {total: {value: 1d6, tags: [rolled]}}, result: total}
conditions: {dazed: {until: {hurt: {after: fighter.luck, when: mine}}}}
modifiers:
  lucky: {to: rolled, when: who has no dazed, costs: {who.luck: 1}, policy: 1, then: value + 1}
maneuvers:
  reel:
    after: fighter.luck
    requires: {own: mine and event.new == 0}
    effects: {sway: {give: dazed, to: actor, times: 2}}
change: {sheets: {fighter: {luck: {type: integer, default: 0}}}}
"""


@pytest.mark.parametrize(
    "wording",
    [
        "total in test",
        "in the end make it the value so far + 1, if who is not dazed and the player chooses to, at a cost of 1 from who’s luck",
        "after any change to a fighter’s luck of the holder’s own",
        "it is their own and event’s new is 0",
        "Give dazed to actor, 2 times.",
        "guard, except as follows",
    ],
)
def test_events_and_costs_are_worded(wording):
    files = stack(game=EVENTS).handbook()
    assert wording in " ".join(Read(files, name).text for name in files if name.endswith(".md"))
