"""Drafts that load and run, but quietly do something else than was meant. Each has a twin that is right."""

import pytest

import rulewright
from cli import small_game

table = small_game.table

BUFFER = """\
change: {sheets: {fighter: {buffer: {type: integer, default: 0}}}}
maneuvers:
  absorb:
    before: suffer
    requires: {own: mine and actor.buffer > 0}
    steps: {rest: "max(event.amount - actor.buffer, 0)"}
    effects:
      stop: {cancel: event}
      %s
      use: {set: actor.buffer, to: "max(value - event.amount, 0)"}
      go: {do: "suffer(actor, rest)"}
"""
WATCH = "maneuvers: {stand_firm: {before: fighter.%s, requires: {own: mine and %s}, effects: {stay: {cancel: event}}}}"
BONUS = "modifiers: {savage: {to: %s, add: 2}}"
DRAFTS = [
    ("stale-field", BUFFER % "", BUFFER % "work_out: {do: rest}"),
    ("stale-field", WATCH % ("out", "actor.hp == 0"), WATCH % ("out", "event.new and actor.hp > 5")),
    ("stale-field", WATCH % ("prone", "actor has prone"), WATCH % ("prone", "count(event.new) > 0")),
    ("even-on-failure", BONUS % "attack.damage", BONUS % "attack.damage, when: hit"),
    ("even-on-failure", BONUS % "attack.damage, when: who.hero", BONUS % "damage, when: who.hero"),
    (
        "signed-number",
        "roster: {boss: {from: orc, max_hp: +6}}",
        "roster: {boss: {from: orc, max_hp: previous + 6}}",
    ),
]


def findings(table, rule):
    table.write("draft.yaml", f"format: 1\nid: draft\nextends: [d20]\n{rule}")
    return rulewright.lint("draft.yaml")


@pytest.mark.parametrize(("code", "draft", "right"), DRAFTS)
def test_the_draft_is_warned_of_and_its_twin_is_not(table, code, draft, right):
    assert [one.code for one in findings(table, draft)] == [code]
    assert findings(table, right) == []


@pytest.mark.parametrize(
    ("draft", "hint"),
    [
        ("maneuvers: {wince: {after: harm}}", "as 'to: harm'"),
        ("ladders: {size: [d4, 1d6]}", "write 'd6'"),
        ("maneuvers: {rest: {effects: {mend: {do: {call: heal, with: {amount: 1}}}}}}", "'with' beside that"),
        ("conditions: {dazed: {until: {after: turn, when: mine, times: 2}}}", "some_name"),
    ],
)
def test_a_slip_gets_one_error_with_its_fix(table, draft, hint):
    (error,) = [one for one in findings(table, draft) if one.severity == "error"]
    assert hint in error.hint
