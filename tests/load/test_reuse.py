"""A check that takes over earlier work must find, and build, just what a fresh one does."""

from dataclasses import fields, is_dataclass
from pathlib import Path
from random import Random

import pytest

import rulewright
from load.random_house_rules import HouseRules
from rulewright.base.positions import Span
from rulewright.load import recent
from rulewright.load.checking import examine
from rulewright.load.shelves import find, shelf_for

BOOKS = {"tangle": (Path(__file__).parents[1] / "fight" / "tangle.yaml").read_text()}


def examined(name, **books):
    shelf = shelf_for((BOOKS | books).get, None, None)
    return examine([find(shelf, name)], shelf)


def plain(value):
    if isinstance(value, Span):
        return value.source.name, value.start, value.end
    if is_dataclass(value):
        return {part.name: plain(getattr(value, part.name)) for part in fields(value)}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def afresh(monkeypatch, name, **books):
    with monkeypatch.context() as patch:
        patch.setattr(recent, "_checks", {})
        return examined(name, **books)


def compare(monkeypatch, game, seeds):
    """Gives how many of the house rules were sound."""
    rules, sound = HouseRules(game, *examined(game).book), 0
    for seed in seeds:
        text = rules.one(Random(seed))
        warm, fresh = examined("house", house=text), afresh(monkeypatch, "house", house=text)
        assert list(map(str, warm.diagnostics)) == list(map(str, fresh.diagnostics)), text
        if fresh.book:
            sound += 1
            is_same = plain(warm.program) == plain(fresh.program)
            assert is_same, text
    return sound


@pytest.mark.parametrize(("game", "count"), [("tangle", 80), pytest.param("d20", 25, marks=pytest.mark.slow)])
def test_a_house_rule_is_checked_as_if_its_game_had_never_been(monkeypatch, game, count):
    assert count / 5 < compare(monkeypatch, game, range(count)) < count * 4 / 5


@pytest.mark.parametrize(
    "body",
    [
        "change: {sheets: {fighter: {grit: {type: integer, default: 1}}}}",
        "conditions: {dazed: {lasts: 5}}",
        "maneuvers: {wave: {tags: [free], effects: {tire: {set: actor.luck, to: 0}}}}",
        "modifiers: {steady: {to: swing.aim, add: 1}}",
    ],
)
def test_what_a_house_rule_does_not_reach_is_not_lowered_again(body):
    game = examined("tangle").program
    house = examined("house", house=f"format: 1\nid: house\nextends: [tangle]\n{body}").program
    assert house.maneuvers["suffer"].effects is game.maneuvers["suffer"].effects


def test_a_house_rule_leaves_the_game_under_it_as_it_was():
    game = (
        "format: 1\nid: game\ntables:\n  harm: {key: integer, value: integer, rows: {1: 5, 2: 6, else: 7}}\n"
    )
    game += "rules:\n  hit: {steps: {a: 1, b: 2}, result: 'harm[1] + a'}\n"
    house = "format: 1\nid: house\nextends: [game]\nremove: [tables.harm.rows.1, rules.hit.steps.b]\n"
    house += "change: {rules: {hit: {steps: {a: 10}}}}\n"
    resolver = {"game": game, "house": house}.get
    results = [
        rulewright.load(name, resolver=resolver).roll("hit").result for name in ("game", "house", "game")
    ]
    assert results == [5 + 1, 7 + 10, 5 + 1]


def test_a_warning_in_the_game_is_told_each_time():
    game = "format: 1\nid: game\nrules: {hit: {steps: {a: 1d6}, result: a}}\n"
    game += "modifiers: {idle: {to: hit.a, when: 1 > 2, add: 1}}\n"
    for number in range(3):
        house = f"format: 1\nid: house\nextends: [game]\nconstants: {{mine: {number}}}"
        assert [found.code for found in examined("house", game=game, house=house).diagnostics] == [
            "no-effect"
        ]


def test_a_circle_through_the_game_is_told_with_its_steps():
    game = "format: 1\nid: game\nrules: {hit: {steps: {aim: throw()}, result: aim}, throw: {result: 1d6}}"
    house = "format: 1\nid: house\nextends: [game]\nchange: {rules: {throw: {result: hit()}}}"
    assert examined("game", game=game).book
    (found,) = examined("house", game=game, house=house).diagnostics
    assert found.message.endswith("hit -> aim -> throw -> hit")


def test_only_a_few_games_are_remembered():
    for number in range(20):
        examined(f"game{number}", **{f"game{number}": "format: 1\nid: game\n"})
    assert len(recent._checks) == 6
