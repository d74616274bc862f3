"""The public surface is exactly what `promised.txt` lists."""

import re

import pytest

import rulewright
from docs.pages import PAGES
from released.surface import promised, surface


@pytest.fixture(scope="module")
def now():
    return surface()


def test_nothing_that_was_promised_has_gone(now):
    assert sorted(promised() - now) == [], "users rely on these: put them back"


def test_nothing_is_public_by_accident(now):
    assert sorted(now - promised()) == [], (
        "make these private, or promise them: python tests/released/surface.py"
    )


def test_the_manual_names_all_that_is_public_in_python():
    manual = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    words = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", manual, re.DOTALL))))
    members = [line.split()[1] for line in promised() if re.fullmatch(r"python \w+\.\w+", line)]
    assert sorted(name for name in (*rulewright.__all__, *members) if name.split(".")[-1] not in words) == []
