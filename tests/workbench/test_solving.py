"""The jobs that solve for a value. The page itself is walked through in tests/web/."""

import json
from functools import partial

import pytest

from cli.small_game import GAME
from rulewright.workbench.calls import answer_to
from rulewright.workbench.jobs import job_called
from simulate.duels import BOOKS
from workbench.night_bench import start, subject

ATTACK = {"what": "attack", "inputs": {"skill": "3D"}, "constants": {}, "solve": "difficulty", "chance": "65"}


def error_of(desk, job, **arguments):
    return json.loads(answer_to(partial(job_called(job), desk.bench), arguments))["error"]


@pytest.fixture
def duel(desk):
    desk.write((BOOKS / "duel.yaml").read_text(), "duel.yaml")
    return subject(file=start(desk.bench, ["duel.yaml"], red=["duellist"], blue=["duellist"]))


def test_a_draft_is_solved_before_and_after(desk):
    desk.write(GAME, "game.yaml")
    desk.write(text := "format: 1\nid: mine\nextends: [game.yaml]\n", "mine.yaml")
    text += "modifiers: {easy: {to: attack.aim, add: 2}}"
    assert desk.ask("solve", **ATTACK, of="hit", file="mine.yaml", text=text)["summaries"] == [
        "By game: nearest to 65%: difficulty=10, with 62.50%.",
        "By mine: nearest to 65%: difficulty=12, with 62.50%.",
    ]


@pytest.mark.parametrize(
    ("field", "asked"),
    [
        ("of", {"of": "aim"}),
        ("chance", {"chance": "1"}),
        ("solve", {"solve": "x"}),
        ("over", {"vary": "skill"}),
    ],
)
def test_a_mistake_in_the_odds_is_put_in_its_field_and_names_no_flag(desk, field, asked):
    desk.write(GAME, "game.yaml")
    error = error_of(desk, "solve", **{**ATTACK, "books": ["game.yaml"], "of": "hit", **asked})
    assert (error["field"], "--" in error["message"]) == (field, False)


@pytest.mark.parametrize(
    ("field", "asked"),
    [("chance", {"chance": "green=5%"}), ("solve", {"solve": "x"}), ("best", {"exact": True, "best": "x"})],
)
def test_a_mistake_in_a_fight_is_put_in_its_field(desk, duel, field, asked):
    assert error_of(desk, "solve-fight", **{"subject": duel, "solve": "armor", **asked})["field"] == field


def test_a_fight_is_solved_exactly(desk, duel):
    # Nobody can reach an armor of 26.
    found = desk.ask("solve-fight", subject=duel, solve="armor=6,26", chance="red=60%", exact=True, of=None)
    assert [row[:2] for row in found["tables"][0]["rows"][1:]] == [["6", "nearest"], ["26", ""]]
