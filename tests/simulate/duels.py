"""The small books that are simulated, in a scratch folder. Any folder of tests can take these fixtures."""

import shutil
from pathlib import Path

import pytest

import rulewright

BOOKS = Path(__file__).parent / "books"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(BOOKS, tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.fixture(scope="session")
def duel():
    return rulewright.Encounter.of(
        rulewright.load(BOOKS / "duel.yaml"), {"red": "duellist", "blue": "duellist"}
    )


@pytest.fixture
def over():
    """Writes and loads mine.yaml, a house rule over the duel. Its text starts at line 4."""

    def load(text):
        Path("mine.yaml").write_text(f"format: 1\nid: mine\nextends: [duel.yaml]\n{text}\n")
        return rulewright.load("mine.yaml")

    return load
