"""`rulewright test` lists what no example reaches."""

from cli import small_game

table = small_game.table

DUEL = """\
format: 1
id: duel
extends: [play]
constants: {worst: "harm[9].loss"}
tables:
  harm:
    key: integer
    columns: {loss: integer, loud: boolean}
    rows: {under 3: [0, false], 3-5: [1, false], 6+: [2, true]}
rules:
  blow:
    inputs: {edge: {type: integer, default: 0}}
    steps:
      aim: 1d6 + edge
      graze: 1d2
      loss: if aim > 1 then harm[aim].loss else graze
    result: min(loss, 2)
  rant: {result: worst}
modifiers:
  lucky: {to: blow.aim, when: edge > 0, add: 1}
conditions:
  dazed: {}
change:
  sheets: {fighter: {health: {type: integer, default: 2}}}
maneuvers:
  strike:
    inputs: {target: fighter}
    effects:
      wound: {set: target.health, to: value - blow()}
      daze: {when: target.health == 0, give: dazed, to: target}
examples:
  a middling blow:
    sides: {a: {Ann: {}}, b: {Bo: {}}}
    do: strike(Ann, Bo)
    dice: [4]
    state: {Bo.health: 1}
"""

THE_REST = """\
  a heavy blow dazes:
    sides: {a: {Ann: {}}, b: {Bo: {}}}
    do: strike(Ann, Bo)
    dice: [6]
    state: {count(Bo.dazed): 1}
  only a 2 does nothing: {formula: blow(), odds: {0: 1/6}}
  luck: {formula: blow(1), dice: [1], expect: 1}
  the worst: {formula: rant(), expect: 2}
"""


def test_rows_steps_modifiers_and_effects_are_listed(table):
    table.write("duel.yaml", DUEL)
    assert table.lines("test duel.yaml") == [
        "duel.yaml: 1 passed, 0 failed",
        "No example reaches:",
        "duel.yaml:9: table 'harm', rows under 3, 6+",
        "duel.yaml:15: rule 'blow', step graze",
        "duel.yaml:18: rule 'rant'",
        "duel.yaml:20: modifier 'lucky'",
        "duel.yaml:22: condition 'dazed'",
        "duel.yaml:30: maneuver 'strike', effect daze",
    ]
    assert table.run("test --strict duel.yaml").exit_code == 1


def test_examples_of_every_kind_count(table):
    table.write("duel.yaml", DUEL + THE_REST)
    assert table.lines("test --strict duel.yaml") == ["duel.yaml: 5 passed, 0 failed"]


def test_a_house_rule_answers_only_for_what_it_writes(table):
    table.write("duel.yaml", DUEL)
    table.write(
        "hard.yaml",
        "format: 1\nid: hard\nextends: [duel.yaml]\n"
        "change: {tables: {harm: {rows: {5: [2, true], 8+: [3, true]}}}}\n"
        "examples: {five: {formula: blow(), dice: [5], expect: 2}}\n",
    )
    assert table.lines("test hard.yaml")[1:] == ["No example reaches:", "hard.yaml:4: table 'harm', row 8+"]
