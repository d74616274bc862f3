"""A duel by the small book of play, in a scratch folder. Any folder of tests can take these fixtures."""

import shutil
from pathlib import Path

import pytest

import rulewright

ARENA = Path(__file__).parents[1] / "play" / "books" / "arena.yaml"

DUEL = """\
format: 1
encounter: Duel
books: [arena.yaml]
sides:
  red: {Ann: archer}
  blue: {Bo: {from: archer, health: 4, shields: 1}}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ARENA, "arena.yaml")
    Path("duel.yaml").write_text(DUEL)
    return tmp_path


@pytest.fixture
def duel():
    return rulewright.Encounter.load("duel.yaml")


@pytest.fixture
def fight(duel):
    """Ann is up, and every throw is asked for."""
    return duel.start(real_dice=True)


@pytest.fixture
def over():
    """Loads a house rule over the arena. Its text starts at line 4."""

    def load(text):
        Path("mine.yaml").write_text(f"format: 1\nid: mine\nextends: [arena.yaml]\n{text}\n")
        return rulewright.load("mine.yaml")

    return load
