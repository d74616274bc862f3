"""Roster entries are added and changed in a book of the GM's own."""

import shutil
from pathlib import Path

import pytest

import rulewright
from web.serving import BOOKS
from workbench.party_bench import WHERE, Refused, record, with_typed

OWN = "d20-foes-and-gear.yaml"
HEAD = "format: 1\nid: mine\nextends: [game.yaml]\n"


def value(book, formula):
    return rulewright.load(book).roll(formula).result


def test_a_book_is_made_for_the_first_entry_and_the_party_lists_it(desk):
    desk.party("d20")
    desk.new_entry("Ann's axe", record(damage="1d12", kind="slashing"), "weapon")
    saved = desk.new_entry("Goblin chief", record("goblin", max_hp="21", weapons=[record("anns_axe")]))
    assert (saved["name"], saved["books"]) == ("goblin_chief", ["d20", OWN])
    assert desk.read(OWN).partition("roster:")[2] == (
        "\n  anns_axe:\n    sheet: weapon\n    damage: 1d12\n    kind: slashing\n"
        "  goblin_chief:\n    from: goblin\n    max_hp: 21\n    weapons: [anns_axe]\n"
    )
    assert f"books: [d20, {OWN}]" in desk.read()
    desk.assert_lints_clean()
    with pytest.raises(Refused, match="still needed"):
        desk.ask("remove-entry", where=WHERE, entry="anns_axe")
    desk.add("Dee", record("goblin_chief"))
    with pytest.raises(Refused, match="still needed"):
        desk.ask("remove-entry", where=WHERE, entry="goblin_chief")
    # Another party of that game shares it.
    assert desk.new_entry("Rat", record(), where={"books": ["d20"]})["books"] == ["d20", OWN]


def test_an_entry_of_the_game_is_changed_in_a_house_rule_and_changed_back(desk):
    desk.party("d20")
    desk.change_entry("longsword", damage="1d10", range="5")
    assert desk.read(OWN).endswith("\n\nchange:\n  roster:\n    longsword:\n      damage: 1d10\n")
    assert desk.tried(record(), "weapon", "longsword")["shown"]["damage"] == "1d8"
    desk.change_entry("longsword", damage=None)
    assert "change" not in desk.read(OWN)


@pytest.mark.parametrize("name", ["Goblin", "slashing", "if", "2 heads", "!"])
def test_a_name_that_is_taken_is_refused_and_no_book_is_made(desk, name):
    desk.party("d20")
    assert "name" in desk.new_entry(name, record())["errors"]["its name"]
    assert not Path(OWN).exists()


@pytest.mark.parametrize(
    ("rest", "after"),
    [
        ("", "\nroster:\n  rat:\n    sheet: fighter\n    health: 1\n"),
        ("roster:  # ours\n", "roster:  # ours\n  rat:\n    sheet: fighter\n    health: 1\n"),
        ("roster: {}  # ours\n", "roster:  # ours\n  rat:\n    sheet: fighter\n    health: 1\n"),
        ("roster: {a: {from: ogre}}", "roster: {a: {from: ogre}, rat: {sheet: fighter, health: 1}}"),
        (
            "roster:\n    a:\n      from: ogre\n      doc: |\n        Big.\n\n# Next\nconstants: {b: 1}\n",
            "roster:\n    a:\n      from: ogre\n      doc: |\n        Big.\n"
            "    rat:\n      sheet: fighter\n      health: 1\n\n# Next\nconstants: {b: 1}\n",
        ),
    ],
)
def test_the_editors_text_gains_the_entry_and_nothing_is_written(desk, rest, after):
    shutil.copy(BOOKS / "game.yaml", ".")
    desk.write(HEAD, "mine.yaml")
    where = {"file": "mine.yaml", "text": HEAD + rest}
    assert desk.new_entry("Rat", record(health="1"), where=where)["text"] == HEAD + after
    assert desk.read("mine.yaml") == HEAD


def test_formulas_that_build_on_the_book_are_shown_and_kept(desk):
    shutil.copy(BOOKS / "game.yaml", ".")
    rest = (
        "roster:\n  troll:\n    from: ogre\n    health: previous * 2  # twice\n    doc: >-\n      Big,\n      green.\n"
        "change:\n  roster:\n    guard: {health: previous + 1}\n"
    )
    desk.write(HEAD + rest, "mine.yaml")
    desk.party("mine.yaml")
    for entry, health in ("troll", "18"), ("guard", "4"):
        opened = desk.ask("sheets", where=WHERE, entry=entry)["record"]
        assert desk.tried(opened, entry=entry)["shown"]["health"] == health
        desk.change_entry(entry, y="7")
    assert desk.read("mine.yaml") == HEAD + rest.replace("green.\n", "green.\n    y: 7\n").replace(
        "1}", "1, y: 7}"
    )
    desk.change_entry("troll", doc="Small.")
    assert "    doc: Small.\n    y: 7\n" in desk.read("mine.yaml")
    assert value("mine.yaml", "[troll.health, guard.health]") == [18, 4]


def test_a_change_made_elsewhere_to_the_same_field_stands(desk):
    desk.party("d20")
    desk.new_entry("Rat", record(max_hp="2"))
    was = desk.ask("sheets", where=WHERE, entry="rat")["record"]
    desk.write(desk.read(OWN).replace("max_hp: 2", "max_hp: 3"), OWN)
    asked = {
        "sheet": "fighter",
        "entry": "rat",
        "name": "rat",
        "was": was,
        "record": with_typed(was, max_hp="4"),
    }
    assert desk.ask("save-entry", where=WHERE, anyway=False, **asked)["is_clash"]
    assert value(OWN, "rat.max_hp") == 3


def test_the_other_files_that_use_an_entry_are_named_before_it_goes(desk):
    desk.party("d20")
    desk.new_entry("Rat", record("goblin"))
    desk.write("format: 1\nid: theirs\nextends: [d20]\nroster: {rat: {from: orc}}\n", "theirs.yaml")
    for file, book, fighter in [
        ("cellar", OWN, "{from: rat, count: 2}"),
        ("prose", OWN, "{from: orc, doc: a rat}  # or a rat"),
        ("namesake", "theirs.yaml", "rat"),
    ]:
        sides = f"sides:\n  a: {{A: orc}}\n  b:\n    B: {fighter}\n"
        desk.write(f"format: 1\nencounter: rat\nbooks: [{book}]\n{sides}", f"{file}.yaml")
    desk.write(f"format: 1\nparty: Pets\nbooks: [{OWN}]\nmembers: {{Pip: rat}}\n", "pets.yaml")
    assert desk.ask("remove-entry", where=WHERE, entry="rat")["users"] == ["cellar.yaml", "pets.yaml"]
    assert "rat:" in desk.read(OWN)
    desk.ask("remove-entry", where=WHERE, entry="rat", anyway=True)
    assert "rat:" not in desk.read(OWN)
