"""A small game and a house rule over it, and a way to run commands beside them."""

import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulewright.cli.main import main

GAME = """\
format: 1
id: game
title: A small game
dice:
  D: {faces: [1, 2, 3, 4, 5, 6]}
ladders:
  harm: [unhurt, stunned, wounded, killed]
constants:
  usual: {value: 4, doc: What an attack must reach.}
tables:
  harm:
    key: integer
    value: harm
    rows:
      under 3: unhurt
      3-4: stunned
      5: wounded
      6+: killed
rules:
  attack:
    doc: Roll to hit. Then roll for harm.
    inputs:
      skill: {type: pool, doc: The attacker's dice.}
      difficulty: {type: integer, default: usual}
    steps:
      aim: roll(skill)
      hit: aim >= difficulty
      blow: 1d6
      outcome: if hit then harm[blow] else unhurt
    result: [hit, outcome]
  volley:
    steps: {shot: attack(1D)}
    result: shot.hit
  rest:
    inputs: {state: {type: harm, default: wounded}}
    result: shift(state, -1d2)
modifiers:
  flank: {to: attack.skill, add: 1D, optional: true}
examples:
  a five wounds: {formula: attack(1D).outcome, dice: [4, 5], expect: wounded}
  a six kills: {formula: attack(1D).outcome, dice: [4, 6], expect: killed}
  deaths are rare: {formula: attack(1D).outcome, odds: {killed: 1/12}}
"""

HOUSE = """\
format: 1
id: house
extends: [game.yaml]
modifiers:
  aimed: {to: attack.aim, add: 1, optional: true}
change:
  tables:
    harm:
      rows:
        5+: killed
"""


class Table:
    def write(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")

    def over(self, text, name="mine.yaml"):
        """Writes a house rule over the game, whose text starts at line 4."""
        self.write(name, f"format: 1\nid: {Path(name).stem}\nextends: [game.yaml]\n{text}\n")

    def run(self, line, input=None, **how):
        return CliRunner(**how).invoke(
            main, shlex.split(line), input=input, prog_name="rulewright", catch_exceptions=False
        )

    def text(self, line, **how):
        result = self.run(line, **how)
        assert result.exit_code == 0, result.output
        return result.stdout

    def lines(self, line):
        """With runs of spaces closed up."""
        return [" ".join(printed.split()) for printed in self.text(line).splitlines()]

    def json(self, line):
        return json.loads(self.text(f"{line} --format json"))

    def error(self, line):
        result = self.run(line)
        assert (result.exit_code, result.stdout) == (2, ""), result.output
        return result.stderr


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    table = Table()
    table.write("game.yaml", GAME)
    table.write("house.yaml", HOUSE)
    return table
