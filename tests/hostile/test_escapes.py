"""Whatever a book or an encounter says, no command lets it drive the terminal."""

import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulewright.cli.main import COMMANDS, main

# Clears the screen, sets the window's title, returns to the margin, and turns the text round.
ESCAPES = r"ZQ\e[2J\e]0;x\a\x9b1m\r\u202eZQ"

FILES = {
    "game.yaml": """\
format: 1
id: game
title: "@"
doc: "@"
extends: [play]
constants:
  motto: {value: "'@'", doc: "@", tags: ["@"]}
  reach: 1
tables:
  cry: {doc: "@", key: integer, value: text, rows: {1: "@", 2: "b@"}}
change:
  sheets:
    fighter:
      health: {type: integer, default: 1, doc: "@"}
      badge: {type: text, default: "@"}
      out: {is: health <= 0}
roster: {guard: {sheet: fighter, doc: "@"}}
rules:
  shout: {doc: "@", inputs: {word: {type: text, default: "@", doc: "@"}}, steps: {said: "cry[d2]"}, result: [said, word]}
conditions: {marked: {doc: "@", fields: {mark: {type: text, default: "@"}}}}
maneuvers:
  hit:
    doc: "@"
    say: "@ {actor} {said} {heard == motto? @ | {target.badge}}."
    tags: [action]
    most: 1
    policy: 1
    inputs: {target: {type: fighter, from: "fight.fighters - [actor]", doc: "@"}}
    steps: {said: "choose([motto, cry[2]], motto)", heard: "cry[d2]"}
    effects:
      paint: {set: target.badge, to: "text(said, heard)"}
      mark: {give: marked, to: target}
      hurt: {set: target.health, to: value - reach}
  nap:
    tags: [rest]
    requires: {tired: {value: actor.health > 0, doc: "@"}}
    effects: {dream: {set: actor.badge, to: "text(value, motto)"}}
examples:
  "fails @": {formula: shout().said, dice: [1], expect: "other @"}
  "errs @": {formula: motto, error: "@"}
""",
    "house.yaml": """\
format: 1
id: house
title: "@"
extends: [game.yaml]
change: {tables: {cry: {doc: "new @", rows: {1: "new @"}}}, constants: {motto: "'new @'"}}
""",
    "broken.yaml": 'format: 1\nid: broken\n"@": 1\nconstants: {"@": "@"}\n',
    "band.yaml": 'format: 1\nparty: "@"\nbooks: [game.yaml]\nmembers: {"Cy @": guard, Di: {health: 0, badge: "d@"}}\n',
    "lost.yaml": 'format: 1\nid: lost\nextends: ["@"]\n',
    "duel.yaml": """\
format: 1
encounter: "@"
books: [house.yaml]
sides: {"red @": {"Ann @": guard}, "blue @": {Bob: guard}}
""",
}
AT_THE_TABLE = (
    "help\nhelp hit\nwhy hit\nshow\nshow Bob\nshow Bob.badge\n"
    "odds 1 of target.badge\nauto nobody\n1\n1\nlog\nlog full\nundo\nquit\n"
)
LINES = [
    "roll -b house.yaml shout",
    "roll -b house.yaml motto",
    "roll -b house.yaml shout --format json",
    "roll -b house.yaml shout --ask",
    "roll -b house.yaml hit actor=guard target=guard",
    "roll -b broken.yaml 1",
    "roll -b lost.yaml 1",
    *(f"odds -b house.yaml shout --format {output}" for output in ("text", "csv", "markdown", "json")),
    "odds -b house.yaml shout --of said --vary reach=1..2",
    *(f"compare -b house.yaml shout --of said --format {output}" for output in ("text", "csv", "markdown")),
    "compare -b house.yaml",
    *(f"show -b house.yaml {name}" for name in ("", "motto", "cry", "shout", "hit", "fighter", "marked", "guard", "tables")),
    *(f"lint . --format {output}" for output in ("text", "json", "github", "sarif")),
    "test game.yaml broken.yaml",
    "fight duel.yaml --seed 1",
    "fight duel.yaml --auto all --no-save",
    "fight duel.yaml --auto nobody --no-save",
    *(f"simulate duel.yaml --runs 5 --of Bob.badge --format {output}" for output in ("text", "csv", "markdown")),
    "simulate duel.yaml --runs 5 --compare --save kept",
    "simulate duel.yaml --runs 5 --vary reach=1..2",
    "party band.yaml",
    "party band.yaml --do nap",
    "fight duel.yaml --party band.yaml --auto all --no-save",
    *(f"simulate duel.yaml duel.yaml --party band.yaml --between nap --runs 5 --format {output}" for output in ("text", "csv")),
    "site -b broken.yaml --output site",
    "import cells.csv",
    "import people.csv --roster -b game.yaml",
]  # fmt: skip
PRINT_NO_BOOKS_TEXT = {"books", "new", "explain", "schema", "lsp", "handbook", "serve"}


@pytest.fixture
def printed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text.replace("@", ESCAPES), encoding="utf-8")
    Path("people.csv").write_text("Name,Badge,ZQ\u202e\nZQ\u202e,ZQ\u202e,ZQ\u202e\n", encoding="utf-8")
    Path("cells.csv").write_text("Roll,Cry\n1,ZQ\u202e\n2,b\nZQ\u202e,c\n", encoding="utf-8")

    def printed(line):
        typed = AT_THE_TABLE if line.startswith("fight") else "1\n"
        # Without `color`, click would strip some escapes that a terminal would be sent.
        result = CliRunner().invoke(main, shlex.split(line), typed, color=True, catch_exceptions=False)
        return result.output_bytes.decode().replace("\r\n", "\n")

    return printed


@pytest.mark.parametrize("line", LINES)
def test_escapes_stay_text(printed, line):
    output = printed(line)
    assert "ZQ" in output
    assert "broken" in line or "lost" in line or line.startswith(("lint", "import")) or "error[" not in output
    assert not [row for row in output.split("\n") if not row.isprintable()]


def test_every_command_is_tried():
    assert {line.split()[0] for line in LINES} >= set(COMMANDS) - PRINT_NO_BOOKS_TEXT


@pytest.mark.parametrize(
    "line",
    [
        "lint .",
        "lint . --format github",
        "test .",
        "roll -b {} 1/0",
        "show -b {} nothing",
        "new n.yaml --extends {}",
    ],
)
def test_a_files_own_name_stays_text(printed, line):
    name = "ZQ\u202e\x9b.yaml"
    Path(name).write_text("format: 1\nid: odd\nconstants: {spare: 1}\n", encoding="utf-8")
    Path(f"other {name}").write_text("services: {}\n", encoding="utf-8")
    assert printed(line.format(name)).replace("\n", "").isprintable()
