"""Honest text prints as itself. What could drive a terminal, or hide in a name, is spelt out."""

import shlex

import pytest

from rulewright.base.wording import printable
from rulewright.report.grid import columns

MAGE = "\U0001f9d9\u200d\u2640\ufe0f"
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    "text",
    [
        MAGE,
        "\U0001f468\u200d\U0001f469\u200d\U0001f467",  # a family
        "\U0001f9dd\U0001f3fd\u200d\u2642\ufe0f",  # an elf, with a skin tone
        "\u2764\ufe0f\u200d\U0001f525",  # a heart on fire
        "\U0001f642\u200d\u2194\ufe0f",  # a shaking head
        "1\ufe0f\u20e3 \u2694\ufe0e \u845b\U000e0100",  # variation selectors
        "\U0001fa77 \U0001fabd",  # newer than Python 3.11
        WALES,
        "\u0645\u06cc\u200c\u0631\u0648\u0645",  # Persian
        "\u0915\u094d\u200d\u0937",  # a half form in Devanagari
        "\u0d05\u0d35\u0d28\u0d4d\u200d",  # a Malayalam word that ends in a joiner
    ],
)
def test_it_prints_as_itself(text):
    assert printable(f"a {text} b\x1b") == f"a {text} b\\x1b"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("h\u200dp", r"h\u200dp"),
        ("\u200d\U0001f525", "\\u200d\U0001f525"),
        ("\U0001f525\u200d\u200d\U0001f525", "\U0001f525\\u200d\\u200d\U0001f525"),
        ("\U0001f525\u202e\U0001f525", "\U0001f525\\u202e\U0001f525"),
        ("\u0645\u200f\u2066\u061c\u0645", "\u0645\\u200f\\u2066\\u061c\u0645"),
        ("a\u200b\u2028\x9b", r"a\u200b\u2028\x9b"),
        ("\U0001f3f4\U000e0067", "\U0001f3f4\\U000e0067"),
        ("10\u202fm\u3000x", "10 m x"),
    ],
)
def test_it_is_spelt_out(text, shown):
    assert printable(text) == shown


def test_a_joined_emoji_takes_two_cells_of_a_column():
    assert columns([[MAGE, "x"], ["abc", "y"]], indent="") == [f"{MAGE}   x", "abc  y"]


def test_a_roll_shows_it(run):
    assert MAGE in run(*shlex.split(f"roll \"'{MAGE}'\"")).stdout
