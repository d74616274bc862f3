"""Only what is certain or impossible reads as 100% or 0%, and it always does."""

import re
import shlex
from fractions import Fraction

import pytest

from rulewright.odds.weighing import Chances
from rulewright.report.figures import as_float
from rulewright.report.spreads import Spread

ALMOST = 1 - Fraction(1, 10**15)


@pytest.mark.parametrize(
    ("question", "no", "yes"),
    [
        ("'1d6! >= 1'", "0%", "100%"),
        ("'2d6! < 2'", "100%", "0%"),
        ("'1d6! == 6'", "100%", "0%"),
        ("-b d6 check skill=3D difficulty=0 --of success", "0%", "100%"),
        # Six sixes in a row come up once in 46,656.
        ("'1d6! > 36'", ">99.99%", "<0.01%"),
        ("'6d6 > 6'", "<0.01%", ">99.99%"),
    ],
)
def test_a_tail_that_is_cut_off_leaves_a_certainty_whole(run, question, no, yes):
    shown = run(*shlex.split(f"odds {question}")).stdout
    assert re.findall(r"^ +(?:no|yes) +(\S+)", shown, re.MULTILINE) == [no, yes]


def test_so_it_does_in_a_table_of_varied_values(run):
    shown = run(*shlex.split("odds '1d6! >= goal' goal=1 --vary goal=0..2")).stdout
    assert re.findall(r"\S+%", shown) == ["100%", "100%", "83.33%"]


def test_and_for_a_change_that_a_maneuver_always_makes():
    spread = Spread(
        Chances(dict.fromkeys([("tired",), ("tired", "hurt")], ALMOST.numerator), 2 * ALMOST.denominator),
        lists_text=True,
    ).by_item()
    assert (spread.chance_of(["tired"]), spread.chance_of(["hurt"])) == (1, ALMOST / 2)


def test_the_workbench_is_not_told_that_a_near_certainty_is_one():
    tiny = Fraction(1, 10**400)
    assert as_float(Fraction(0)) == 0 < as_float(tiny) < as_float(1 - tiny) < 1 == as_float(Fraction(1))
