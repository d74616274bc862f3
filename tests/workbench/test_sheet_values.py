"""A sheet takes every value in the form in which it shows it."""

import pytest

from rulewright.base.errors import RulewrightError
from rulewright.fight.encounter import encounter_from_roster
from rulewright.fight.live import LiveFight
from rulewright.workbench.asking.outline import fighters_in
from rulewright.workbench.fights import fighting
from rulewright.workbench.fights.board import board
from rulewright.workbench.sheet_values import Field
from rulewright.workbench.state import Workbench
from workbench.night_bench import start

GAMES = ["bounty", "d20", "d6", "d6-house", "fabletop", "ffg", "ffg-house", "gurps", "gurps-house"]


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Workbench(tmp_path, lambda *_, **__: None)


def stored(drawn):
    sheets = [*drawn["fighters"], drawn["state"]]
    return {
        f"{sheet['name']}.{field['name']}": field["value"]
        for sheet in sheets
        for field in sheet["fields"]
        if not field["derived"]
    }


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_field_of_every_roster_entry_reads_back(bench, game):
    engine = bench.book([game])
    entries = list(fighters_in(engine.book))
    fight = LiveFight.start(encounter_from_roster(engine, {"a": entries[::2], "b": entries[1::2]}), 1)
    tried, wrong = set(), []
    for _ in range(2):
        for path, text in stored(board(fight, [])).items():
            if (key := (path.partition(".")[2], text)) in tried:
                continue
            tried.add(key)
            field = Field(fight, path)
            try:
                # The formula itself, since setting a field to what it holds is no step at all.
                same = fight.value(f"{field.place} == ({field.formula(text)})")
            except RulewrightError as error:
                same = str(error)
            if same is not True:
                wrong.append((path, text, same))
        for _ in range(40):
            if fight.pending:
                fight.answer(fight.pending.suggestion)
    assert len(tried) > 20
    assert not wrong


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_what_one_sheet_shows_can_be_typed_on_another(bench, game):
    entries = list(fighters_in(bench.book([game]).book))
    file = start(bench, [game], a=entries[:1], b=entries[1:])
    drawn = fighting.look(bench, file)
    values, own = stored(drawn), drawn["fighters"][0]["name"]
    others = {
        path.partition(".")[2]: text
        for path, text in values.items()
        if not path.startswith("fight.") and text != values.get(f"{own}.{path.partition('.')[2]}", text)
    }
    for name, text in others.items():
        if f"{own}.{name}" not in stored(drawn):
            continue
        typed = "=" * text.startswith("-") + text
        drawn = fighting.step(bench, file, drawn["version"], "set", [f"{own}.{name}", typed])
        # A number is held within its field's bounds.
        assert stored(drawn)[f"{own}.{name}"] == text or text.isdigit(), name
    assert others


@pytest.mark.parametrize(
    ("field", "typed", "shown"),
    [
        ("motto", "it's a trap", "it's a trap"),
        ("motto", "1 + 1", "1 + 1"),
        ("motto", "", ""),
        ("sworn", "Yes", "yes"),
        ("mood", "very cross", "very_cross"),
        ("mood", "calm", "calm"),
        ("sayings", "[hello there, bye]", "[hello there, bye]"),
        ("sayings", "", "[]"),
        ("weight", "7/2", "7/2"),
        ("weight", "value + 2", "3"),
        ("weight", "=-2", "-2"),
        ("bonus", "-2", "-2"),
        ("life", "-5", "15"),
        ("life", "− 5", "15"),
        ("life", "+3", "23"),
        ("life", "30/35", "30"),
        ("life", "30 of 35", "30"),
        ("pack", "[torch, torch]", "[torch, torch]"),
    ],
)
def test_values_as_a_person_types_them(bench, tmp_path, field, typed, shown):
    (tmp_path / "kit.yaml").write_text("""
format: 1
id: kit
extends: [play]
ladders: {mood: [calm, glum, very_cross]}
sheets: {item: {left: {type: integer, default: 5}}}
roster: {torch: {sheet: item}, ann: {sheet: fighter, pack: "[torch]", life: 20}}
maneuvers: {rest: {tags: [action]}}
change:
  sheets:
    fighter:
      motto: {type: text, default: onward}
      sworn: {type: boolean, default: false}
      mood: {type: mood, default: glum}
      sayings: {type: list of text, default: "['hm']"}
      bonus: {type: integer, default: 0}
      top: {type: integer, default: 35}
      life: {type: integer, default: top, min: 0, max: top}
      weight: {type: number, default: 1}
      pack: {type: list of item, default: "[]"}
""")
    file = start(bench, ["kit.yaml"], a=["ann"], b=["ann"])
    fight, _ = fighting.opened(bench, file)
    fight.set("first(ann_1.pack).left", 2)
    drawn = fighting.step(
        bench, file, fighting.look(bench, file)["version"], "set", [f"ann_1.{field}", typed]
    )
    assert stored(drawn)[f"ann_1.{field}"] == shown
    # What was held already stays as it was, and only the other is new.
    assert (
        fighting.opened(bench, file)[0].value("[one.left for one in ann_1.pack]")
        == [2, 5][: 1 + (field == "pack")]
    )


def test_what_could_be_misread_is_asked_about(bench):
    file = start(bench, ["gurps"], a=["swordsman"], b=["raider"])

    def typed(text):
        version = fighting.look(bench, file)["version"]
        return stored(fighting.step(bench, file, version, "set", ["swordsman.hp", text]))["swordsman.hp"]

    with pytest.raises(RulewrightError, match="not 99; type 4 alone"):
        typed("4/99")
    for signed, ends in (("-5", ["3", "-5"]), ("+1", ["9", "1"])):
        typed("8")
        with pytest.raises(RulewrightError, match="a change, or the new value") as asked:
            typed(signed)
        assert [typed("8") and typed(text) for _, text in asked.value.more["readings"]] == ends
