"""A likely misunderstanding is told wherever the answer is."""

import json

import pytest

import rulewright

BOOK = "format: 1\nid: mine\nconstants: {x: 5}\nrules: {one: {inputs: {n: {type: integer, default: 1}}, result: x + n}}\n"


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_on_standard_error_and_in_json(run, command):
    text, data = run(command, "6d10>=8"), run(command, "6d10>=8", "--format", "json")
    [note] = json.loads(data.stdout)["notes"]
    assert text.stderr == data.stderr == f"note: {note}\n"
    assert "count([f for f in faces(6d10) if f >= 8])" in note
    assert "count(" not in text.stdout


def test_a_table_and_a_comparison_say_it_once(run, write):
    write("mine.yaml", BOOK)
    write("top.yaml", "format: 1\nid: top\nextends: [mine.yaml]\nchange: {constants: {x: 6}}")
    for words in (["odds", "--vary", "x=-1..2"], ["compare"]):
        result = run(*words, "-b", "top.yaml", "one", "n=d66", "--format", "json")
        assert len(json.loads(result.stdout)["notes"]) == result.stderr.count("note:") == 1


def test_a_signed_setting(run, write):
    write("mine.yaml", BOOK)
    result = run("roll", "-b", "mine.yaml", "one", "--set", "x=+2")
    assert result.stdout.startswith("one: 3")
    assert "'previous + 2'" in result.stderr
    pasted = run("roll", "-b", "mine.yaml", "one", "--set", "x=previous + 2")
    assert (pasted.stdout[:6], pasted.stderr) == ("one: 8", "")
    assert rulewright.load("mine.yaml").with_constants({"x": -2}).roll("one").notes == ()


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_a_books_warnings_are_mentioned_from_the_cache_too(run, write, command):
    write("mine.yaml", BOOK.replace("x + n", "x + n + d66"))
    for _ in range(2):
        assert "mine.yaml has 1 warning (line 4" in run(command, "-b", "mine.yaml", "one").stderr
    write("mine.yaml", "# rulewright: ignore-file misread\n" + BOOK.replace("x + n", "x + n + d66"))
    assert run(command, "-b", "mine.yaml", "one").stderr == ""


@pytest.mark.parametrize("added", ["1", "1d6"])
def test_a_number_added_to_symbol_dice_is_a_warning(run, write, added):
    write(
        "mine.yaml",
        f"format: 1\nid: mine\nextends: [ffg]\nmodifiers:\n  aim: {{to: attack.pool, add: {added}}}",
    )
    [found] = rulewright.lint("mine.yaml")
    assert (found.code, found.line, found.underlined) == ("misread", 5, added)


def test_a_maneuver_has_notes_too():
    roll = rulewright.load("gurps").roll(
        "attack", {"actor": "knight", "target": "raider", "target.hp": "min(d66, 9)", "target.place": 1}
    )
    assert "66 sides" in roll.notes[0]


def test_an_input_that_a_released_book_gained_leaves_a_house_rules_own_in_its_place(write):
    change = (
        "{rules: {injury: {inputs: {extra: {type: integer, default: 0}}, steps: {lost: previous + extra}}}}"
    )
    write("mine.yaml", f"format: 1\nid: mine\nextends: [gurps]\nchange: {change}")
    assert rulewright.load("mine.yaml").roll("injury(8, 4, crushing, 2)").result == 6


ARMS = """format: 1
id: arms
ladders: {reach: [near, far_off]}
dice: {OWN: {faces: [0, 0], doc: It holds a place.}}
constants: {OWN: 1OWN, very_hard: 20}
sheets: {bow: {span: {type: number, default: 1}}}
rules:
  plain: {inputs: {dice: pool}, result: sum(roll(dice))}
  filled: {inputs: {dice: pool}, result: "sum(roll(if dice.OWN > 0 then dice - OWN + 1d4 else dice))"}
  aim:
    inputs: {target: integer, at: reach, call: text}
    result: [target, at, call]
"""


@pytest.mark.parametrize(
    ("formula", "inputs", "note"),
    [
        (
            "plain",
            {"dice": "OWN + 1d6"},
            "'OWN' counts as 0 here; write the dice that it stands for in its place. It holds a place.",
        ),
        ("plain(2OWN)", {}, "'OWN' counts as 0 here"),
        ("roll(OWN + 1d6)", {}, "'OWN' counts as 0 here"),
        ("filled", {"dice": "OWN + 1d6"}, None),
        ("OWN + 1d6", {}, None),
        ("bow(span=3-7/25/50).span", {}, "'3-7/25/50' is read as arithmetic, since 'span' holds one number"),
        ("bow(span=10/20/30).span", {}, "is read as arithmetic"),
        ("bow(span=10 / 20 / 30).span + bow(span=1/2).span", {}, None),
    ],
)
def test_what_a_sheet_prints_is_not_misread_in_silence(write, formula, inputs, note):
    write("arms.yaml", ARMS)
    notes = rulewright.load("arms.yaml").roll(formula, inputs).notes
    assert [note in one for one in notes] == [True] if note else not notes


def test_an_input_may_be_a_name_as_people_write_it(write):
    write("arms.yaml", ARMS)
    rolled = rulewright.load("arms.yaml").roll(
        "aim", {"target": "Very hard", "at": "Far Off", "call": "Near"}
    )
    assert rolled.result == {"target": 20, "at": "far_off", "call": "Near"}
