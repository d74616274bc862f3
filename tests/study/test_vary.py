from fractions import Fraction
from pathlib import Path

import pytest

import rulewright
from cli import small_game

table = small_game.table

HIT = "odds -b game.yaml attack --of hit"


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("3,1,2,1", "3 1 2"),
        ("-1..2", "-1 0 1 2"),
        ("3..1", "3 2 1"),
        ("5..22:5,99", "5 10 15 20 99"),
        ("0.5..1.5:0.5", "0.5 1 1.5"),
        ("0..1:1/3", "0 1/3 2/3 1"),
        ("2D..4D", "2D 3D 4D"),
        ("2d..6d:2", "2D 4D 6D"),
        ("2D+1..4D+1", "2D+1 3D+1 4D+1"),
        ("2D..3D+2", "2D 2D+1 2D+2 3D 3D+1 3D+2"),
        ("2D+2..3D+1", "2D+2 3D 3D+1"),
        ("3D-1..3D+1", "3D-1 3D 3D+1"),
        ("1d8..3d8", "1d8 2d8 3d8"),
        ("stunned..killed", "stunned wounded killed"),
        ("max(1,2),[3,4],'a,..b'", "max(1,2) [3,4] 'a,..b'"),
    ],
)
def test_the_values(table, typed, values):
    assert rulewright.vary(rulewright.load("game.yaml"), "x", {"x": typed}).varied == {"x": values.split()}


def test_one_kind_of_die_among_several(table):
    table.write(
        "s.yaml",
        "format: 1\nid: s\ndice: {good: {faces: [[a]], aliases: g}, bad: {faces: [[z]], aliases: b}}",
    )
    rows = table.lines("odds -b s.yaml roll(p).a --vary p=gb..gggb")[4:]
    assert [row.split()[:4] for row in rows] == [[f"{n}good", "+", "1bad", f"{n}"] for n in (1, 2, 3)]


def test_a_symbol_that_some_pools_cannot_show_counts_as_none(table):
    table.write("s.yaml", "format: 1\nid: s\ndice: {good: {faces: [[], [a]]}}")
    assert table.lines("odds -b s.yaml roll(p) --vary p=3,1good+1 --format csv") == [
        "p,total mean,total spread,total 1,total 3,a mean,a spread,a 0,a 1",
        "3,3,0,0,1,0,0,1,0",
        "1good+1,1,0,1,0,0.5,0.5,0.5,0.5",
    ]
    found = table.lines("odds -b s.yaml 'roll((d2 - 1)good)' --at-least")
    assert any(line.startswith("1 25.00% 1/4") for line in found)
    assert found[-1] == "The same every time: total 0."


def test_a_test_has_one_column(table):
    rows = [line.split()[:2] for line in table.lines(f"{HIT} --vary skill=1D..2D")[3:]]
    assert rows == [["skill", "chance"], ["1D", "50.00%"], ["2D", "91.67%"]]


def test_a_ladder_has_a_column_for_each_word(table):
    asked = "odds -b game.yaml attack skill=1D --of outcome --vary difficulty=1,7"
    assert table.lines(asked)[3:] == [
        "difficulty unhurt stunned wounded killed",
        "1 33.3% 33.3% 16.7% 16.7%",
        "7 100% 0% 0% 0%",
    ]
    assert table.lines(f"{asked} --at-least")[3:5] == [
        "difficulty stunned wounded killed",
        "1 66.7% 33.3% 16.7%",
    ]


def test_an_input_by_a_constant(table):
    lines = table.lines(f"{HIT} --vary skill=1D,2D --vary usual=3..4")
    assert lines[3:] == ["skill \\ usual 3 4", "1D 66.7% 50.0%", "2D 97.2% 91.7%"]


def test_numbers_by_two_names_give_their_means(table):
    assert table.lines("odds (n)d(s) --vary n=1,2 --vary s=4,6")[2:] == [
        "result: mean",
        "n \\ s 4 6",
        "1 2.50 3.50",
        "2 5 7",
    ]


def test_a_varied_name_takes_the_place_of_one_that_was_given(table):
    assert table.text(f"{HIT} skill=9D --vary skill=1D") == table.text(f"{HIT} --vary skill=1D")


def test_csv_and_json(table):
    asked = f"{HIT} skill=1D --vary flank=false,true --vary difficulty=4"
    assert table.lines(f"{asked} --format csv") == [
        "flank,difficulty,yes",
        "false,4,0.5",
        "true,4,0.916666666667",
    ]
    cell = table.json(asked)["cells"][1]
    assert (cell["values"], cell["outcomes"][1]["probability"]) == (
        {"flank": "true", "difficulty": "4"},
        "11/12",
    )


def test_from_python(table):
    found = rulewright.vary(
        rulewright.load("game.yaml"), "attack", {"difficulty": [2, 6]}, {"skill": "1D"}, of="hit"
    )
    assert {values: odds[True] for values, odds in found.items()} == {
        ("2",): Fraction(5, 6),
        ("6",): Fraction(1, 6),
    }


def test_one_seed_repeats_a_whole_sampled_table(table):
    asked = f"{HIT} --vary skill=1D..3D --sample 50"
    first = table.json(asked)
    assert table.json(f"{asked} --seed {first['cells'][0]['seed']}") == first


@pytest.mark.parametrize(
    ("varied", "message"),
    [
        ("skil=1D", "did you mean 'skill'?"),
        ("skill", "name=value"),
        ("skill=", "is missing"),
        ("skill=1D,,2D", "is missing"),
        ("skill=1D..", "two ends"),
        ("skill=1..2..3", "two ends"),
        ("skill=1..5:0", "above zero"),
        ("skill=1D..wounded", "must both be"),
        ("skill=1D..2d8", "more than one kind"),
        ("skill=1D..2D+7", "list the pools"),
        ("skill=1..99999999999", "more than 1,000 values"),
        ("skill=1..200 --vary usual=1..200", "40,000 sets of odds"),
        ("skill=1D --vary usual=1 --vary difficulty=1", "one or two"),
        ("skill=1D --vary skill=2D", "given twice"),
        ("skill=1D,true", "at skill=true:"),
    ],
)
def test_bad_values(table, varied, message):
    assert message in table.error(f"{HIT} --vary {varied}")


def test_a_misspelt_word_of_a_ladder(table):
    assert "did you mean 'killed'?" in table.error("odds -b game.yaml rest --vary state=unhurt..kiled")


EIGHT = "faces: [1, 2, 3, 4, 5, 6, 7, 8]"


@pytest.mark.parametrize(
    ("under", "text", "typed", "values"),
    [
        ("", "", "1d6+1..2d6+1", "1d6+1 2d6+1"),
        ("", "", "1d6..2d6+1", "1d6 1d6+1 1d6+2 2d6 2d6+1"),
        ("", f"dice: {{D: {{{EIGHT}}}}}", "1D+2..2D", "1D+2 1D+3 2D"),
        ("", f"dice: {{D: {{{EIGHT}, carry: 2}}}}", "1D..2D+1", "1D 1D+1 2D 2D+1"),
        ("game.yaml", "change: {dice: {D: {carry: 5}}}", "2D..1D+3", "2D 1D+4 1D+3"),
        ("d6", "", "1D+1..2D", "1D+1 1D+2 2D"),
        ("d6", "change: {dice: {D: {carry: 4}}}", "1D+2..2D", "1D+2 1D+3 2D"),
        ("d6", "remove: dice.D.carry", "1D+1..2D", "1D+1 1D+2 2D"),
        ("d6", f"change: {{dice: {{D: {{{EIGHT}}}}}}}", "1D+2..2D", "1D+2 1D+3 2D"),
        ("d6", f"change: {{dice: {{D: {{carry: 2, {EIGHT}}}}}}}", "1D..2D+1", "1D 1D+1 2D 2D+1"),
    ],
)
def test_a_die_carries_where_its_book_says_or_else_at_its_average(table, under, text, typed, values):
    table.write("mine.yaml", f"format: 1\nid: mine\nextends: [{under}]\n{text}")
    assert rulewright.vary(rulewright.load("mine.yaml"), "x", {"x": typed}).varied == {"x": values.split()}


@pytest.mark.parametrize("carry", ["0", "-3", "2.5", "three", "''", "previous + 1"])
def test_a_carry_is_a_whole_number_above_zero(table, carry):
    table.over(f"change: {{dice: {{D: {{carry: {carry}}}}}}}")
    (found,) = rulewright.lint("mine.yaml")
    assert (found.code, found.line, found.column) == ("bad-die", 4, 28)


def test_a_carry_is_shown_with_its_die(table):
    table.over("change: {dice: {D: {carry: 5}}}")
    assert "carry 5" in "\n".join(table.lines("show -b mine.yaml D"))
    table.text("handbook -b mine.yaml --output book")
    pages = "".join(page.read_text(encoding="utf-8") for page in Path("book").rglob("*.html"))
    assert "One more die for each" in pages and "+5" in pages
