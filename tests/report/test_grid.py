import csv
import io

import pytest

from rulewright.report.grid import columns, csv_text, markdown_table


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("=1+1", "'=1+1"),
        ("\t=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("+A1", "'+A1"),
        ("-1D", "'-1D"),
        ("-2+3", "'-2+3"),
        ("a;=1", "a;'=1"),
        ("-3", "-3"),
        ("-7/2", "-7/2"),
        ("-1.5e-07", "-1.5e-07"),
        ('say "a, b"\nthen', 'say "a, b" then'),
    ],
)
def test_a_cell_is_never_a_formula(cell, written):
    assert list(csv.reader(io.StringIO(csv_text([[cell, "next"]])))) == [[written, "next"]]


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("a|b", r"a\|b"),
        ("<b>", r"\<b\>"),
        ("![x](y)", r"!\[x\](y)"),
        ("_a_ *b* `c`", r"\_a\_ \*b\* \`c\`"),
        ("https://example.com", r"https\://example.com"),
        ("two\nlines", "two lines"),
        ("net_success", "net_success"),
    ],
)
def test_a_cell_is_never_markup(cell, written):
    assert markdown_table([["h", "n"], [cell, "1"]], right=[1]) == [
        "| h | n |",
        "| --- | ---: |",
        f"| {written} | 1 |",
    ]


def test_columns_line_up_by_what_a_terminal_shows():
    assert columns([["剣", "1"], ["axe", "10"]], right=[1], indent="") == ["剣    1", "axe  10"]


def test_one_long_cell_does_not_widen_its_column():
    assert columns([["a", "b"], ["x" * 60, "c"]], indent="")[0] == "a  b"
