"""Each entry that a game's page lists as carrying a mechanic exists, and an example reaches it."""

import re
from pathlib import Path

import pytest

from rulebooks.loaded import coverage, load
from rulewright.api.book import engine_of
from rulewright.book.model import SECTIONS

PAGES = sorted((Path(__file__).parents[2] / "docs" / "games").glob("*.md"))
# These only declare things, so that there is nothing in them to reach.
DECLARATIONS = ("dice", "ladders", "sheets")


def listed_entries(page):
    table = page.read_text(encoding="utf-8").partition("| Mechanic | Entries |\n")[2].partition("\n\n")[0]
    rows = [line.split("|")[2] for line in table.splitlines()[1:]]
    assert rows
    assert all("`" in row for row in rows)
    return {tuple(path.split(".")) for row in rows for path in re.findall("`(.+?)`", row)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_each_listed_entry_is_there_and_reached(page):
    model = engine_of(load(page.stem)).book.model
    listed = listed_entries(page)
    missing = [
        path for path in listed if len(path) != 2 or path[0] not in SECTIONS or path[1] not in model[path[0]]
    ]
    assert not missing
    reached = set().union(*(coverage(layer.id).entries for layer in model.layers))
    assert not {path for path in listed - reached if path[0] not in DECLARATIONS}
