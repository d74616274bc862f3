"""Tables as GMs keep them: in any file, either way up, and never with a cell lost in silence."""

import csv
import io
import sys
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import rulewright

LOOT = [["d6", "Find", "Worth"], ["1-3", "Rags, torn", 0], ["4-5", "Coins", 12], [6, "Gem", 50]]
LOOKED_UP = [
    {"find": find, "worth": worth}
    for find, worth in [("Rags, torn", 0)] * 3 + [("Coins", 12)] * 2 + [("Gem", 50)]
]


def as_csv(rows, separator=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows(rows)
    return stream.getvalue()


def as_markdown(rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    return "\n".join([lines[0], "|" + ":--:|" * len(rows[0]), *lines[1:]])


def as_xlsx(*sheets, merged=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Part {number}")
        for row in rows:
            sheet.append(row)
    if merged:
        sheet.merge_cells(merged)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def as_ods(rows):
    def cell(value):
        kind = (
            'office:value-type="string"'
            if isinstance(value, str)
            else f'office:value-type="float" office:value="{value}"'
        )
        return f"<table:table-cell {kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    sheet = f'<office:spreadsheet><table:table table:name="Loot">{body}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>",
        )
    return stream.getvalue()


WAYS = {
    "csv": as_csv,
    "tsv": lambda rows: as_csv(rows, "\t"),
    "md": as_markdown,
    "xlsx": as_xlsx,
    "ods": as_ods,
}
TURNS = {
    "upright": lambda rows: rows,
    "key last": lambda rows: [[*row[1:], row[0]] for row in rows],
    "sideways": lambda rows: [list(column) for column in zip(*rows, strict=True)],
}


@pytest.fixture
def imported(write, run):
    def imported(content, *options):
        write("loot.dat", content.replace("\\", "\n") if isinstance(content, str) else content)
        return run("import", "loot.dat", *options)

    return imported


def value_of(result, formula="[loot[n] for n in range(1, 6)]", **how):
    assert result.exit_code == 0, result.stderr
    return rulewright.loads(f"format: 1\nid: pasted\n{result.stdout}").roll(formula, **how).result


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("turn", TURNS)
def test_one_table_however_it_is_saved(imported, way, turn):
    result = imported(WAYS[way](TURNS[turn](LOOT)))
    assert value_of(result) == LOOKED_UP
    assert result.stdout == imported(as_csv(LOOT)).stdout
    assert bool(result.stderr) == (turn != "upright")


WORDS = st.sampled_from(
    ["Rags", "A rope, frayed", "Gem; flawed", "Épée", 'The "Eye"', "3 rats", "no", "#1 fan"]
)


@given(
    st.lists(st.tuples(st.integers(1, 3), WORDS, st.integers(-9, 999)), min_size=3, max_size=6),
    st.sampled_from(list(WAYS)),
    st.sampled_from(list(TURNS)),
)
@settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
def test_every_cell_comes_through(imported, rows, way, turn):
    table, expected = [["Roll", "Find", "Worth"], [1, "Dust", 0]], [{"find": "Dust", "worth": 0}]
    for width, word, worth in rows:
        low = len(expected) + 1
        table.append([low if width == 1 else f"{low}-{low + width - 1}", word, worth])
        expected += [{"find": word, "worth": worth}] * width
    result = imported(WAYS[way](TURNS[turn](table)), "--type", "find=text")
    assert value_of(result, f"[loot[n] for n in range(1, {len(expected)})]") == expected


SIX = ["Rags"] * 3 + ["Coins"] * 2 + ["Gem"]


@pytest.mark.parametrize(
    ("content", "values", "told"),
    [
        ('d6,Find\\1-3,Rags\\"4,5",Coins\\6,Gem', SIX, ""),
        ("d6;Find\\1-3;Rags\\4,5;Coins\\6;Gem", SIX, ""),
        ("Roll,Find\\1-3,Rags\\4 or 5,Coins\\6,Gem", SIX, ""),
        ("1-3,Rags\\4-5,Coins\\6,Gem", SIX, ""),
        ("1-3. Rags\\4-5. Coins\\6. Gem", SIX, ""),
        ("From,To,Find\\1,3,Rags\\4,5,Coins\\6,6,Gem", SIX, "the two ends of each key"),
        ("\\".join(SIX), SIX, "numbered 1 to 6"),
        ("\\".join(f"- {item}" for item in SIX), SIX, "numbered 1 to 6"),
        ("d6,Worth\\1-3,-\\4,\\5-6,7", [0, 0, 0, 0, 7, 7], "'-' is read as 0, like 1 other blank"),
        ("d6,Find\\3-,Rags\\4-5,Coins\\6,Gem", SIX, ""),
        ("d8,Find\\1-3,Rags\\4-5,Coins\\6,Gem", SIX, "there is no row for 7-8"),
        ("- Rags\\- Rags\\- Rags\\- Coins\\    - Coins\\- Gem", SIX, "gets a row of its own"),
        ("d6,Code\\1-3,007\\4-6,12", [7, 7, 7, 12, 12, 12], "'007' is read as 7"),
        ("d6,Wait\\1-3,3d\\4-6,5d", ["3d"] * 3 + ["5d"] * 3, ""),
        ("d6,Range\\1-3,4\\4-6,120/30", [4] * 6, "is read as a fraction"),
    ],
)
def test_keys_lists_and_blanks(imported, content, values, told):
    result = imported(content)
    assert value_of(result) == values
    assert told in result.stderr
    assert bool(told) == bool(result.stderr)


def test_the_zero_of_a_ten_sided_die(imported):
    result = imported("d10,Find\\1-9,Rags\\0,Gem")
    assert (value_of(result, "loot[10]"), "read as 10" in result.stderr) == ("Gem", True)


@pytest.mark.parametrize(("cell", "faces", "total"), [("1d6 × 10", [4], 40), ("1d6-1d4", [3, 3], 0)])
def test_dice_in_a_cell_keep_their_meaning(imported, cell, faces, total):
    result = imported(f"d6,Coins\\1-3,{cell}\\4-6,2d6")
    assert value_of(result, "sum(roll(loot[1]))", dice=faces) == total
    assert f"'{cell}' is read as" in result.stderr


def test_columns_named_with_numbers_are_never_counted_from_one(imported):
    result = imported("Level,AC -2,AC 2,AC 3\\1,22,18,17\\2,21,17,16")
    assert value_of(result, "[loot[1].ac_minus_2, loot[1].ac_2]") == [22, 18]
    with pytest.raises(rulewright.InputError, match="may be a position"):
        value_of(result, "loot[1, 2]")


def test_a_first_row_that_may_be_no_headings_is_named(imported):
    content = "Low,Rags\\Mid,Coins\\High,Gem"
    told = imported(content).stderr
    assert "'Low, Rags' is taken for the headings" in told
    assert "--no-headings" in told
    assert value_of(imported(content, "--no-headings"), "[loot[low], loot[high]]") == ["Rags", "Gem"]


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (
            "d6,Find\\1-2,Rags, torn\\3-6,Gem",
            ":2:11: error[unread-cell]: this row has 3 cells, but there are 2 headings",
        ),
        ("| d6 | Find |\\|-|-|\\| 1-2 | Rags | torn |\\| 3-6 | Gem |", "this row has 3 cells"),
        ("d6,Find\\1-3,Rags\\3-6,Gem", ":3:1: error[row-overlap]: 3 has two rows"),
        (as_xlsx([["d6", "Worth"], ["1-6", "=1+1"]]), "saved without its value"),
    ],
    ids=["csv", "markdown", "overlap", "formula"],
)
def test_what_cannot_be_taken_is_named_and_fails(imported, content, told):
    result = imported(content)
    assert (result.exit_code, told in result.stderr) == (1, True)


@pytest.mark.parametrize("headings", ["1,2,3", "1-1,2,3+"])
def test_two_axes(imported, headings):
    result = imported(f"d3,{headings}\\1,a,b,c\\2,e,f,g\\3,h,i,j")
    assert value_of(result, "loot[d3, d3]", dice=[2, 3]) == "g"


def test_the_other_sheets_are_named(imported):
    content = as_xlsx([["d6", "Find"], ["1-6", "Dust"]], LOOT)
    assert "2 'Part 2'" in imported(content).stderr
    assert value_of(imported(content, "--sheet", "part 2")) == LOOKED_UP


def test_a_merged_cell_fills_what_it_covers(imported):
    result = imported(as_xlsx([["d6", "Find"], ["1-3", "Rags"], ["4-6", None]], merged="B2:B3"))
    assert (value_of(result), "is merged" in result.stderr) == (["Rags"] * 6, True)


def test_a_workbook_that_cannot_be_read(imported, monkeypatch):
    far = openpyxl.Workbook()
    far.active["A1"], far.active["XFD1048576"] = 1, 2
    far.save(stream := io.BytesIO())
    assert "too many cells" in imported(stream.getvalue()).stderr
    assert "is damaged" in imported(as_xlsx(LOOT)[:900]).stderr
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert "the 'sheets' extra" in imported(as_xlsx(LOOT)).stderr
