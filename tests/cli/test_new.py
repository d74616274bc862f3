from pathlib import Path

import pytest

import rulewright
from cli import small_game
from rulewright.book.shelf import COOKBOOK, bundled_books

table = small_game.table


def check(name):
    """It lints clean and passes, and would not pass without its modifier or its change."""
    assert rulewright.lint(name) == []
    results = rulewright.load(name).test()
    assert results and all(result.passed for result in results)
    path = Path(name)
    text = path.read_text(encoding="utf-8")
    for part in ["add: 1", *["previous + 1  #"] * ("\nchange:" in text)]:
        path.write_text(text.replace(part, part.replace("1", "0")), encoding="utf-8")
        assert not all(result.passed for result in rulewright.load(name).test())


@pytest.mark.parametrize(
    "parent", [name for name, path in bundled_books().items() if path.parent.name != COOKBOOK]
)
def test_over_each_bundled_book(table, parent):
    table.text(f"new thursday.yaml --extends {parent}")
    assert "modifies check_thursday.bonus" in table.text("compare -b thursday.yaml")
    check("thursday.yaml")


def test_it_changes_a_number_of_the_book_underneath(table):
    table.text("new next.yaml --extends game.yaml")
    assert rulewright.load("next.yaml").roll("usual").result == 5
    assert {"name": "attack", "through": ["constants.usual"]} in table.json("compare -b next.yaml")["rules"]


def test_its_commented_lines_work(table):
    table.write("parent.yaml", "format: 1\nid: parent\nrules: {r: {steps: {s: 2}, result: s}}")
    table.text("new child.yaml --extends parent.yaml")
    text = Path("child.yaml").read_text(encoding="utf-8").replace("RULE", "r").replace("STEP", "s")
    table.write("child.yaml", text.replace("# change:", "change:").replace("# when:", "when:"))
    book = rulewright.load("child.yaml")
    assert book.roll("r").result == 3
    assert book.roll("check_child(target=9, help_child=true).total", dice=[1, 1]).result == 3
    assert book.roll("check_child(target=8, help_child=true).total", dice=[1, 1]).result == 2


def test_two_can_be_used_together(table):
    for name in ("one", "two"):
        table.text(f"new {name} --extends game.yaml")
    assert table.json("roll -b one.yaml -b two.yaml usual")["result"] == 6


def test_it_names_a_schema_that_is_there(table):
    table.text("new deep/fresh.yaml")
    modeline = Path("deep/fresh.yaml").read_text(encoding="utf-8").splitlines()[0]
    schema = Path("deep", modeline.removeprefix("# yaml-language-server: $schema="))
    assert schema.read_text(encoding="utf-8").strip() == table.text("schema").strip()


def test_a_fresh_game(table):
    table.text("new fresh.yaml")
    assert rulewright.load("fresh.yaml").roll("check", dice=[4, 4]).result == {"total": 8, "success": True}
    check("fresh.yaml")


def test_the_commands_that_it_suggests_work(table):
    suggested = table.lines("new 'my rules.yaml' --extends house.yaml")[1:]
    for line in suggested:
        table.text(line.removeprefix("rulewright "))
    assert len(suggested) == 4


def test_a_parents_path_is_relative_to_the_new_file(table):
    table.write("odd, name #1.yaml", "format: 1\nid: odd\nextends: game.yaml")
    table.text("new deep/er/next.yaml --extends house.yaml --extends 'odd, name #1.yaml'")
    text = Path("deep/er/next.yaml").read_text(encoding="utf-8")
    assert 'extends: [../../house.yaml, "../../odd, name #1.yaml"]' in text
    check("deep/er/next.yaml")


def test_over_one_of_its_own(table):
    table.text("new one.yaml --extends game.yaml")
    table.text("new two.yaml --extends one.yaml")
    check("two.yaml")


@pytest.mark.parametrize(
    "parent",
    [
        "",
        "rules: {check_child: {result: 1d6}, Check_Child_2: {result: 1}}\nconstants: {help_child: true}",
        "constants: {bonus: 1, target: 2, total: 3, success: 4}",
        "ladders: {degree: [failure, success, total, bonus, target]}",
        "dice: {total: {faces: [[success], [bonus]], aliases: target}}",
        "sheets: {target: {n: integer}}\nroster: {bonus: {sheet: target, n: 1}}",
        "constants: {n: -2}\nrules: {n: {inputs: {a: integer}, result: a}}",
        "constants: {n: 5}\nrules: {n: {result: 1d6}}",
        "constants: {n: 5}\nsheets: {s: {f: {type: integer, max: 5}}}\nroster: {r: {sheet: s, f: n}}",
        "constants: {n: 1}\ntables: {t: {key: integer, value: integer, rows: {1: 1}}}\nrules: {r: {result: 't[n]'}}",
        "constants: {n: 5}\nmaneuvers: {n: {}}\nextends: play",
        "constants: {Stärke: 10 ^ 40}",
        "rules: {r: {inputs: {n: {type: integer, min: 50}}, result: n}}",
        "rules: {r: {inputs: {n: integer}, result: n / 4}}",
        "rules: {r: {inputs: {n: integer}, result: n}}\nmodifiers: {m: {to: r.n, multiply: 0}}",
        "dice: {s: {faces: [[], [a]]}}\nrules: {r: {inputs: {p: pool}, result: roll(p)}}",
    ],
)
def test_over_an_unusual_parent(table, parent):
    table.write("parent.yaml", f"format: 1\nid: parent\n{parent}")
    table.text("new child.yaml --extends parent.yaml")
    check("child.yaml")


@pytest.mark.parametrize(
    ("name", "written", "identifier"),
    [
        ("Café Night!.yaml", "Café Night!.yaml", "cafe-night"),
        ("v1.2", "v1.2.yaml", "v1-2"),
        ("(+).yml", "(+).yml", "my-rules"),
        ("2024.yaml", "2024.yaml", "2024"),
        ("sub/game.yaml", "sub/game.yaml", "game-2"),
        ("league/book.yaml", "league", "league"),
    ],
)
def test_any_file_name_gives_an_id(table, name, written, identifier):
    table.text(f"new '{name}' --extends game.yaml")
    assert rulewright.load(written).id == identifier


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("new house.yaml", "exists already"),
        ("new house", "exists already"),
        ("new .", "is a folder"),
        ("new book.yaml", "chapters of the files beside it"),
        ("new folder/more.yaml", "would become a chapter"),
        ("new x.yaml --extends gam.yaml", "did you mean 'game.yaml'?"),
    ],
)
def test_what_it_refuses(table, line, message):
    table.write("folder/book.yaml", "format: 1\nid: folder")
    before = {path: path.read_bytes() for path in Path().rglob("*.yaml")}
    assert message in table.error(line)
    assert {path: path.read_bytes() for path in Path().rglob("*.yaml")} == before
