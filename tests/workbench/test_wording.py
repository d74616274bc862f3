"""No message that the page shows sends a GM to a command or a flag."""

import json
import re
import shutil

import pytest

from rulewright.workbench.answering import answer
from rulewright.workbench.state import Workbench
from rulewright.workbench.wording import without_flags
from web.serving import BOOKS, HOUSE_RULE


def lint(text):
    return "lint", {"file": "mine.yaml", "text": text}


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        (lint(HOUSE_RULE + "constants: {a: QQ + 1}"), "the book's handbook"),
        (lint(HOUSE_RULE + "constants: {a: result}"), "give the formula a step of its own"),
        (lint(HOUSE_RULE + "rules: {a: {steps: {b: 1}, result: 2}}"), "give it a 'doc'"),
        (lint(HOUSE_RULE.replace("game.yaml", "qqq")), "give a path from this file"),
        (("outline", {"books": ["qqq"]}), "there is no book 'qqq'"),
    ],
)
def test_a_jobs_answer(tmp_path, monkeypatch, asked, told):
    shutil.copytree(BOOKS, tmp_path, dirs_exist_ok=True)
    (tmp_path / "mine.yaml").write_text(HOUSE_RULE)
    monkeypatch.chdir(tmp_path)
    said = json.dumps(json.loads(answer(Workbench(tmp_path, lambda *_: None), *asked)))
    assert told in said
    assert not re.search(r"--[a-z]|rulewright [a-z]", said)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("it fails; half the time, for example with --dice 1,2", "it fails; half the time"),
        ("it is a party; name an encounter, and give this with --party", "it is a party; name an encounter"),
        ("no party; start one, as in: rulewright fight FILE", "no party; start one"),
        ("no book; name one, as in -b BOOK", "no book; name one"),
        ("'a --b' cannot be read; try 1--x", "'a --b' cannot be read; try 1--x"),
    ],
)
def test_only_the_clause_goes(message, shown):
    assert without_flags(message) == shown
