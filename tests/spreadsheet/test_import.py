"""Tables as spreadsheets save them, imported, pasted into a book and looked up."""

import csv
import io
from fractions import Fraction

import pytest

import rulewright

ROWS = [
    ["Margin", "Effect", "Penalty", "Share", "Bleeding"],
    ["under 0", "Graze, no more", "0", "0.5", "1d4"],
    ["0-3", 'Blessé "léger"', "-1", "1.25", "1d6+1"],
    ["4+", "Down: #1", "-1200", "2", "2"],
]


def saved(rows, separator=",", **how):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, **how).writerows(rows)
    return stream.getvalue()


def changed(*pairs):
    changes = dict(pairs)
    return [[changes.get(cell, cell) for cell in row] for row in ROWS]


@pytest.fixture
def imported(write, run):
    def imported(content, *options):
        write("harm.csv", content)
        return run("import", "harm.csv", *options)

    return imported


def pasted(result):
    assert result.exit_code == 0, result.stderr
    text = f"format: 1\nid: pasted\n{result.stdout}"
    assert rulewright.lint("pasted", resolver={"pasted": text}.get) == []
    return rulewright.loads(text)


@pytest.mark.parametrize(
    "content",
    [
        saved(ROWS),
        saved(ROWS, "\t").encode("utf-16"),
        saved(ROWS, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
        saved(changed(("0.5", "0,5"), ("1.25", "1,25"), ("-1200", "-1.200")), ";").encode("cp1252"),
        saved(changed(("-1200", "-1,200"), ("0", "0.00"), ("1.25", "1.250"))),
        "sep=;\n" + saved(ROWS, ";"),
        saved([["Harm, by margin", "", "", "", ""], [], *ROWS[:2], [""] * 5, *ROWS[2:], [""] * 5]),
        saved([["Harm"], ["Saved:", "2024-03-01"], *ROWS[:2], ROWS[0], *ROWS[2:], ["House rules"]], ";"),
        saved([["", *row, ""] for row in ROWS]),
        saved([[f" {cell}\xa0" for cell in row] for row in ROWS]),
        saved(
            changed(
                ("under 0", "≤ −1"), ("0-3", "0 – 3"), ("4+", "4 or more"), ("-1", "−1"), ("1d6+1", "1d6 + 1")
            )
        ),
        saved(changed(("under 0", "<0"), ("0-3", '="0-3"'), ("4+", ">3"))),
    ],
)
def test_each_way_of_saving_gives_the_same_table(imported, content):
    book = pasted(imported(content))
    assert [list(book.roll(f"harm[{key}]").result.values()) for key in (-1, 0, 3, 4)] == [
        ["Graze, no more", 0, Fraction(1, 2), "1d4"],
        *[['Blessé "léger"', -1, Fraction(5, 4), "1d6+1"]] * 2,
        ["Down: #1", -1200, 2, "2"],
    ]
    assert list(book.roll("harm[0]").result) == ["effect", "penalty", "share", "bleeding"]


@pytest.mark.parametrize(
    ("content", "formula", "value"),
    [
        ("d100,Hit\n01-95,arm\n96-00,head\n", "harm[100]", "head"),
        ("00,low\n01-99,high\n", "harm[0]", "low"),
        ("1-3;5\n4-6;7\n", "harm[2]", 5),
        ("Range,Bonus\nPoint blank,+2\nFar,-2\n", "harm[point_blank]", 2),
        ("Metres;Hit\n0-1,5;yes\nover 1,5;no\n", "harm[1.6]", False),
        (
            "Roll,Value,Value,2\n1,50%,a,b\n",
            "text(harm[1].value_, harm[1].value__3, harm[1].column_2)",
            "1/2ab",
        ),
        ('Roll,Says\n1,"a\nb"\n2,null\n3,\n', "text(harm[1], harm[2], harm[3])", "a bnull"),
    ],
)
def test_kinds_of_table(imported, content, formula, value):
    assert pasted(imported(content)).roll(formula).result == value


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("Roll,Harm\n3-Jan,1\n4-6,2\n", "2:1: error[unread-cell]: '3-Jan' is a date"),
        ("Roll,Harm\n1,1\n04/06/2024,2\n", "3:1: error[unread-cell]: '04/06/2024' is a date"),
        ("Roll,Harm\n1 or so,1\n3,2\n4,2\n", "2:1: error[unread-cell]: '1 or so' cannot be read"),
        ("Roll,Harm\n1,1\n6-4,2\n", "3:1: error[row-key]"),
        ("Roll,Harm\n1,1\n2,1-3\n", "3:3: error[unread-cell]: '1-3' cannot be read as a number"),
        ("Roll,Harm\n1,1\n,2\n", "3:1: error[unread-cell]: this cell is empty"),
        ("Roll;Harm\n1;1\n2;1,000\n", "3:3: error[unread-cell]: '1,000' may be a fraction"),
        ("Roll,Harm\n1,1\n1,2\n", "3:1: error[unread-cell]: '1' has a row already"),
    ],
)
def test_a_cell_that_cannot_be_read_is_named_and_keeps_the_book_from_loading(imported, content, told):
    result = imported(content)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"harm.csv:{told}")
    with pytest.raises(rulewright.BookError):
        rulewright.loads(f"format: 1\nid: pasted\n{result.stdout}")


def test_options_settle_what_is_open(imported):
    content = "Roll;Cost;Notes\n1;1,000;2\n2;5;see p. 3\n"
    for mark, cost in ((",", 1), (".", 1000)):
        book = pasted(imported(content, "--decimal", mark, "--type", "Notes=text", "--name", "Price list"))
        assert book.roll("price_list[1]").result == {"cost": cost, "notes": "2"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no table"),
        ("Roll,Harm\n", "no rows"),
        (b"PK\x03\x04\x00", "save the sheet as CSV"),
        ('Roll,Harm\n1,"open\n2,b\n', "never closed"),
    ],
)
def test_what_is_no_table(imported, content, words):
    result = imported(content)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_y_and_n_are_yes_and_no(imported):
    book = pasted(imported("Roll,Drops\n1,Y\n2,no\n3,n\n"))
    assert [book.roll(f"harm[{key}]").result for key in (1, 2, 3)] == [True, False, False]
