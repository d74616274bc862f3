"""Real first drafts, each silently wrong on one route. Its example that starts with MISS shows where."""

from pathlib import Path

import pytest

import rulewright
from cli import small_game

table = small_game.table
pytestmark = pytest.mark.slow

FOLDER = Path(__file__).parent / "misses"


@pytest.mark.parametrize(
    ("draft", "missed"),
    [
        ("idle-setback", "treat_injury"),
        ("grazes-by-a-step", "shot"),
        ("maimed", "bleed"),
        ("wound-points", "fall"),
    ],
)
def test_the_report_names_the_miss_and_fits_a_screen(table, draft, missed):
    table.write("draft.yaml", (FOLDER / f"{draft}.yaml").read_text(encoding="utf-8"))
    assert [one.name[:4] for one in rulewright.load("draft.yaml").test() if not one.passed] == ["MISS"]
    text = table.text("compare -b draft.yaml")
    routes = text.partition("What it does not reach\n")[2].partition("\n\n")[0]
    assert missed in routes.replace(",", " ").split()
    assert len(text.splitlines()) <= 30 and max(map(len, text.splitlines())) <= 100
    assert "could not be run" not in text and "fighter, fighter" not in text


def test_two_halvings_are_told_to_use_then(table):
    draft = (FOLDER / "grazes-by-two-sets.yaml").read_text(encoding="utf-8")
    table.write("draft.yaml", draft)
    warned = table.run("lint draft.yaml").output
    assert "warning[unmodified-value]" in warned and "write 'then'" in warned
    assert "draft.yaml has 1 warning" in table.run("compare -b draft.yaml").stderr
    table.write("draft.yaml", draft.replace("set: floor", "then: floor"))
    assert "warning[" not in table.run("lint draft.yaml").output
    assert all(one.passed for one in rulewright.load("draft.yaml").test())


def test_a_whole_house_book_fits_a_screen_too(table):
    assert len(table.lines("compare -b d6-house")) <= 30
