"""The rules that other people's books and programs call: their names, inputs, fields and known figures."""

from fractions import Fraction
from functools import cache

import pytest

import rulewright

load = cache(rulewright.load)

D6 = ("d6", "d6-house")
FFG = ("ffg", "ffg-house")
GURPS = ("gurps", "gurps-house")
FABLETOP = ("fabletop", "bounty")
SYMBOLS = dict.fromkeys(["net_success", "net_advantage", "triumph", "despair"], "integer")

# The books, the rule, its first inputs (`?` marks one with a default), and its type or some of its fields.
DOORS = [
    (D6, "check", "skill difficulty", {"total": "integer", "success": "boolean"}),
    (D6[1:], "accuracy_bonus", "margin", "pool"),
    (D6[1:], "group_bonus", "people", "pool"),
    (D6, "falling_damage", "metres", "pool"),
    (D6, "injury", "margin", "injury"),
    (D6[1:], "natural_healing", "bonus?", None),
    (D6, "attack", "skill difficulty damage strength", {"hit": "boolean", "injury": "injury"}),
    (FFG, "skill_pool", "characteristic ranks", "pool"),
    (FFG, "upgrade_skill", "pool times", "pool"),
    (FFG, "check", "pool", {"success": "boolean", **SYMBOLS}),
    (FFG, "attack", "pool damage soak", {"hit": "boolean", "wounds": "integer"}),
    (FFG, "incapacitated", "wounds threshold", "boolean"),
    (FFG, "minions_left", "size threshold wounds", "integer"),
    (GURPS[1:], "damage", "st", "integer"),
    (GURPS[1:], "damage_notation", "st", "text"),
    (GURPS[1:], "effective_st", "st two_handed? weapon_bonus? per_die?", "integer"),
    (GURPS, "success_roll", "skill", {"success": "boolean", "critical": "boolean", "margin": "integer"}),
    (FABLETOP, "check", "trait", {"stars": "integer", "moon": "boolean", "skull": "boolean"}),
    (FABLETOP[1:], "damage", "stars cover", "integer"),
    (FABLETOP[1:], "death_roll", "", None),
]

VALUES = [
    (D6, "check(3D, 10).total", [2, 3, 5], 10),
    (D6[1:], "[accuracy_bonus(9), accuracy_bonus(31)]", [], ["1D", "2D+2"]),
    (D6[1:], "group_bonus(20)", [], "6D"),
    (D6[1:], "falling_damage(6.5)", [], "5D"),
    (D6[1:], "injury(8)", [], "incapacitated"),
    (D6[:1], "injury(8)", [], "wounded"),
    (D6, "3D + 1d6", [], "4D"),
    (FFG, "skill_pool(3, 1)", [], "1proficiency + 2ability"),
    (FFG, "upgrade_skill(3ability, 1)", [], "1proficiency + 2ability"),
    (FFG, "[1b, 1k, 1g, 1p]", [], ["1boost", "1setback", "1ability", "1difficulty"]),
    (FFG, "[1y, 1r, 1w]", [], ["1proficiency", "1challenge", "1force"]),
    (FFG[1:], "incapacitated(9, 9)", [], False),
    (FFG[1:], "minions_left(3, 5, 6)", [], 2),
    (GURPS[1:], "damage_notation(10)", [], "(1d+1)/2{6}"),
    (GURPS[1:], "[effective_st(10), effective_st(10, true, 8, 1)]", [], [10, 26]),
    (FABLETOP[1:], "[damage(3, none), damage(3, half)]", [], [3, 2]),
]

CHANCES = [
    (D6, "check", {"skill": "3D", "difficulty": 10}, "success", True, "827/1296"),
    (D6[1:], "natural_healing", {}, None, "better", "5/12"),
    (FFG, "check", {"pool": "yr"}, "success", True, "25/72"),
    (GURPS, "success_roll", {"skill": 12}, "success", True, "20/27"),
    (FABLETOP, "check", {"trait": 2}, "stars", 0, "4/9"),
    (FABLETOP[1:], "death_roll", {}, None, "worst", "1/18"),
    (FABLETOP[1:], "death_roll", {}, None, "small", "8/27"),
]

MEANS = [
    (FFG[1:], "attack", {"pool": "yygpp", "damage": 9, "soak": 4}, "wounds", "30503/6144"),
    (GURPS[1:], "damage", {"st": 10}, None, "13/6"),
]


def in_each_book(names, cases):
    return pytest.mark.parametrize(
        f"book, {names}",
        [pytest.param(book, *rest, id=f"{book}:{rest[0]}") for books, *rest in cases for book in books],
    )


@in_each_book("name, inputs, result", DOORS)
def test_its_shape(book, name, inputs, result):
    rule, wanted = load(book).rules[name], inputs.split()
    first, further = rule.inputs[: len(wanted)], rule.inputs[len(wanted) :]
    assert [given.name for given in first] == [word.rstrip("?") for word in wanted]
    assert not [given.name for given in first if given.required and f"{given.name}?" in wanted]
    assert not [given.name for given in further if given.required]
    if isinstance(result, dict):
        assert result.items() <= dict(rule.fields).items()
    elif result:
        assert rule.result == result


@in_each_book("formula, dice, expected", VALUES)
def test_a_value(book, formula, dice, expected):
    assert load(book).roll(formula, dice=dice).result == expected


@in_each_book("name, inputs, of, value, chance", CHANCES)
def test_a_chance(book, name, inputs, of, value, chance):
    odds = load(book).odds(name, inputs, of=of)
    assert abs(odds[value] - Fraction(chance)) <= (0 if odds.exact else 1e-12)


@in_each_book("name, inputs, of, mean", MEANS)
def test_a_mean(book, name, inputs, of, mean):
    assert load(book).odds(name, inputs, of=of).mean == Fraction(mean)


@pytest.mark.parametrize(
    ("book", "name", "words"),
    [
        ("d6-house", "natural_healing", "worse same better"),
        (
            "bounty",
            "death_roll",
            "miracle unscathed small semi_significant significant more_significant extreme worst",
        ),
    ],
)
def test_the_words_that_it_can_give(book, name, words):
    assert {word for word, _ in load(book).odds(name).items()} == set(words.split())


def test_the_cover_that_damage_takes():
    assert set(load("bounty").rules["damage"].inputs[1].choices) == {"none", "half", "full"}


def test_damage_by_strength_throws_one_die():
    assert sum(load("gurps-house").roll("damage(10)", dice=[face]).result for face in range(1, 7)) == 13


def test_a_whole_attack():
    inputs = {"skill": "5D+1", "difficulty": 15, "damage": "5D", "strength": "3D"}
    odds = load("d6-house").odds("attack", inputs, of="injury")
    expected = {
        "unhurt": 0.197119640,
        "stunned": 0.092739140,
        "wounded": 0.177709336,
        "incapacitated": 0.218494013,
        "mortally_wounded": 0.171362436,
        "killed": 0.142575436,
    }
    assert {word: float(chance) for word, chance in odds.items()} == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("book", ["bounty"])
@pytest.mark.parametrize("name", ["stormtrooper", "smuggler"])
def test_the_roster_is_ready_to_fight(book, name):
    assert load(book).roll(f"{name}.out").result is False
