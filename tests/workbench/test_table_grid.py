"""A grid becomes ordinary YAML that says what it shows, and the rest of the file stays as it was."""

import shutil
import sys
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import pytest

import rulewright
from rulewright import InputError
from rulewright.workbench.editor.editing import entry
from rulewright.workbench.editor.tables.jobs import read_sheet, table, write_table
from rulewright.workbench.state import Workbench
from web.serving import HOUSE_RULE

RANGES = f"""{HOUSE_RULE.replace("id: ", "id: under-")}
tables:
  reach:
    key: integer
    columns: {{cost: integer, band: text}}
    rows: {{1-5: [1, near], 6-10: [2, far], else: [9, beyond]}}
"""
OVER_RANGES = HOUSE_RULE.replace("game.yaml", "ranges.yaml")
LOOT = """# Mine
tables:
  loot:   # from the zine
    key: integer
    value: text
    rows:
      # the dull end
      1-3: rags
      4-5: coins  # copper
      6: gem
"""


@pytest.fixture
def bench(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[1] / "web" / "books", tmp_path, dirs_exist_ok=True)
    (tmp_path / "mine.yaml").write_text(HOUSE_RULE)
    (tmp_path / "ranges.yaml").write_text(RANGES)
    monkeypatch.chdir(tmp_path)
    return Workbench(tmp_path, lambda *_: None)


def new(bench, rows, columns=(("", ""),), name="loot", key="", text=HOUSE_RULE):
    columns = list(map(list, columns))
    return write_table(
        bench, "mine.yaml", text, HOUSE_RULE, True, name, "", key, columns, rows, [""] * len(rows)
    )


def changed(bench, text, name, edits, columns=None, more=()):
    """`edits` has a new row, or None, for some of the keys."""
    grid = table(bench, "mine.yaml", text, name)["grid"]
    pairs = [(row[0], edits.get(row[0], row)) for row in grid["rows"]] + [("", row) for row in more]
    was, rows = (list(part) for part in zip(*(pair for pair in pairs if pair[1]), strict=True))
    columns = columns or list(map(list, grid["columns"]))
    return write_table(
        bench, "mine.yaml", text, text, False, name, grid["doc"], grid["key"], columns, rows, was
    )


def value(written, formula):
    assert not written["errors"]
    Path("result.yaml").write_text(written["text"])
    return rulewright.load("result.yaml").roll(formula).result


def test_a_new_table_is_written_as_a_gm_would(bench):
    written = new(bench, [["1–3", "rags"], ["", ""], ["4+", "a gem: #1"]], name="Small loot")
    rows = '    rows:\n      1-3: rags\n      4+: "a gem: #1"\n'
    assert (
        written["text"] == f"{HOUSE_RULE}\ntables:\n  small_loot:\n    key: integer\n    value: text\n{rows}"
    )
    about = entry(bench, "mine.yaml", written["text"], "tables", "small_loot")
    assert (about["used_by"], about["look_up"]) == ([], "small_loot[1d4]")
    assert entry(bench, "mine.yaml", HOUSE_RULE, "tables", "harm")["used_by"] == ["check"]


def test_types_are_worked_out(bench):
    columns = [(name, "") for name in ("Hit points", "share", "dice", "lethal", "harm")]
    rows = [["Small", "-1", "0.5", "1d6", "no", "Graze"], ["Very large", "2", "1", "2d6+1", "Yes", "Wound"]]
    written = new(bench, rows, columns, "size")
    assert written["types"] == ["integer", "number", "pool", "boolean", "result_of"]
    assert value(
        written, "size[very_large].lethal and size[small].harm == graze and size[small].hit_points < 0"
    )
    grown = changed(bench, written["text"], "size", {}, more=[["Huge", "9", "2", "3d6", "yes", "wound"]])
    assert value(grown, "size[huge].hit_points") == 9


@pytest.mark.parametrize(
    "cell", ["[a, b]", "{x}", "*a", "&a b", "null", "previous", "'", '"', "a\n- b", "!x", ""]
)
def test_a_cells_text_stays_text(bench, cell):
    written = new(bench, [["1", "x", cell]], [("a", "text"), ("b", "text")])
    assert value(written, "loot[1].b") == " ".join(cell.split())


@pytest.mark.parametrize(
    ("rows", "more", "field", "words"),
    [
        ([["1-3", "1"], ["3-4", "2"]], {}, "cell.1.0", "covers 3 too"),
        ([["1", "1"], ["", ""], ["2 or more", "2"]], {}, "cell.2.0", "write '2+'"),
        ([["1", "1"], ["2", ""]], {}, "cell.1.1", "needs a value"),
        ([["1", "1"], ["", "2"]], {}, "cell.1.0", "needs a number"),
        ([["1", "1"], ["2", "2"], ["3", "usual_targt"]], {}, "cell.2.1", "usual_target"),
        ([["1", "x", "1"], ["2", "y", "1 +"]], {"columns": [("a", ""), ("b", "integer")]}, "cell.1.2", ""),
        ([["1", "x", "1"]], {"columns": [("a", ""), ("", "")]}, "column.2", "needs a name"),
        ([["1", "1"]], {"name": "harm"}, "name", "already"),
        ([["1", "1"]], {"name": " "}, "name", "needs a name"),
        ([["", ""]], {}, "cell.0.0", "at least one row"),
    ],
)
def test_an_error_names_its_cell(bench, rows, more, field, words):
    written = new(bench, rows, **more)
    assert "text" not in written
    assert words in written["errors"][field]


def test_a_new_table_may_be_what_a_broken_file_lacks(bench):
    text = f"{HOUSE_RULE}rules: {{find: {{result: 'loot[1d2]'}}}}\n"
    assert value(new(bench, [["1-2", "7"]], text=text), "find()") == 7


def test_an_own_table_keeps_its_comments(bench):
    edits = {"4-5": ["4", "silver"], "6": None}
    written = changed(bench, HOUSE_RULE + LOOT, "loot", edits, more=[["5-6", "ruby"]])
    expected = LOOT.replace("4-5: coins", "4: silver").replace("6: gem", "5-6: ruby")
    assert written["text"] == HOUSE_RULE + expected
    assert changed(bench, HOUSE_RULE + LOOT, "loot", {})["text"] == HOUSE_RULE + LOOT


def test_an_own_table_gains_a_column(bench):
    edits = {"1-3": ["1-3", "rags", "0"], "4-5": ["4-5", "coins", "5"], "6": ["6", "gem", "50"]}
    written = changed(bench, HOUSE_RULE + LOOT, "loot", edits, [["find", "text"], ["worth", ""]])
    assert value(written, "loot[6].worth") == 50
    assert all(comment in written["text"] for comment in ("# from the zine", "# the dull end", "# copper"))


def test_only_what_differs_from_the_book_is_written(bench):
    written = changed(bench, HOUSE_RULE, "harm", {"0-2": ["0", "graze"], "3+": ["1+", "wound"]})
    assert written["text"] == f"{HOUSE_RULE}\nchange:\n  tables:\n    harm:\n      rows:\n        1+: wound\n"
    back = changed(bench, written["text"], "harm", {"0": ["0-2", "graze"], "1+": ["3+", "wound"]})
    assert back["text"].strip() == HOUSE_RULE.strip()


def test_narrowing_a_books_row_takes_effect_or_is_refused(bench):
    assert (
        "no row covers 3-4" in changed(bench, HOUSE_RULE, "harm", {"3+": ["5+", "wound"]})["errors"]["rows"]
    )
    written = changed(bench, HOUSE_RULE, "harm", {"0-2": ["0-4", "graze"], "3+": ["5+", "wound"]})
    assert value(written, "[harm[4], harm[5]]") == ["graze", "wound"]
    written = changed(bench, OVER_RANGES, "reach", {"6-10": None})
    assert value(written, "[reach[5].cost, reach[6].cost]") == [1, 9]


def test_rows_that_build_on_the_book_stay_as_written(bench):
    line = "        1-10: {cost: previous + 1}  # dearer\n"
    text = f"{OVER_RANGES}change:\n  tables:\n    reach:\n      rows:\n{line}"
    written = changed(bench, text, "reach", {"else": ["else", "9", "gone"]})
    assert written["text"] == f"{text}        else: {{band: gone}}\n"
    written = changed(bench, text, "reach", {"1-5": ["1-5", "7", "near"]})
    assert value(written, "[reach[5].cost, reach[6].cost]") == [7, 3]
    assert "# dearer" in written["text"]


def test_a_books_table_gains_a_column(bench):
    edits = {
        "1-5": ["1-5", "1", "near", "0"],
        "6-10": ["6-10", "2", "far", "-2"],
        "else": ["else", "9", "beyond", "-9"],
    }
    written = changed(
        bench, OVER_RANGES, "reach", edits, [["cost", "integer"], ["band", "text"], ["aim", ""]]
    )
    assert value(written, "[reach[7].aim, reach[7].cost, reach[99].aim]") == [-2, 2, -9]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["d6-house", "ffg-house", "gurps-house", "d20", "bounty"])
def test_every_bundled_table_opens_and_takes_a_change(bench, game):
    text = HOUSE_RULE.replace("game.yaml", game)
    for name in bench.book([game]).book.model["tables"]:
        assert changed(bench, text, name, {})["text"] == text
        first, *_, last = table(bench, "mine.yaml", text, name)["grid"]["rows"]
        written = changed(bench, text, name, {first[0]: [first[0], *last[1:]]})
        assert not written["errors"]
        assert table(bench, "mine.yaml", written["text"], name)["grid"]["rows"][0][1:] == last[1:]


def sheet(bench, name, content):
    return read_sheet(bench, "mine.yaml", HOUSE_RULE, name, b64encode(content).decode())


def test_a_spreadsheet_fills_the_grid(bench):
    found = sheet(
        bench, "Wound effects.csv", "Margin;Effect;Penalty\n≤ 0;Miss;\n1 or more;Graze;−0,5\n".encode()
    )
    assert found["grid"]["name"] == "wound_effects"
    assert found["grid"]["columns"] == [["effect", "result_of"], ["penalty", "number"]]
    assert found["grid"]["rows"] == [["under 1", "Miss", "0"], ["1+", "Graze", "-0.5"]]
    assert "in row '≤ 0', under 'Penalty': this empty cell is read as 0" in str(found["notes"])
    assert "--" not in str(found["notes"])


def test_a_workbook_fills_the_grid(bench):
    workbook = pytest.importorskip("openpyxl").Workbook()
    for row in (["d6", "Coins"], ["1-5", 2], [6, 30]):
        workbook.active.append(row)
    workbook.save(content := BytesIO())
    assert sheet(bench, "loot.xlsx", content.getvalue())["grid"]["rows"] == [["1-5", "2"], ["6", "30"]]


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n\x1a\n\0\0\0", b"PK\x03\x04oops", b"1,2\n" * 2000])
def test_what_is_no_table_is_refused(bench, content):
    with pytest.raises(InputError) as raised:
        sheet(bench, "odd.csv", content)
    assert str(raised.value)
    assert "--" not in str(raised.value)


def test_without_the_reader_of_workbooks_it_says_what_else_to_do(bench, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(InputError, match="paste them in"):
        sheet(bench, "loot.xlsx", b"PK\x03\x04")


@pytest.mark.parametrize("typed", ["Loot", "LOOT", " loot "])
def test_a_new_name_is_spelt_one_way(bench, typed):
    written = new(bench, [["1", "2", "3"]], [("Coins", ""), ("Small Gems", "")], name=typed)
    Path("mine.yaml").write_text(written["text"])
    assert rulewright.load("mine.yaml").roll("loot[1]").result == {"coins": 2, "small_gems": 3}


@pytest.mark.parametrize(
    ("key", "hint"),
    [("3, 4", "'3-4'"), ("3,4,5", "'3-5'"), ("3 or 4", "'3-4'"), ("3, 6", "rows of their own")],
)
def test_keys_in_a_list_are_told_their_range(bench, key, hint):
    assert hint in new(bench, [[key, "rags"]])["errors"]["cell.0.0"]
