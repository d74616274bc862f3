"""The cookbook's page, and what an example inside a house rule cannot check: refusals, and rules used together."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from icepool import d, d6, d10, d20, highest, lowest

import rulewright
from rulewright.ask.browsing import bundled
from rulewright.book.shelf import bundled_books

PAGE = (Path(__file__).parents[2] / "docs/cookbook.md").read_text(encoding="utf-8")
PARENTS = {book.id: book.extends[0] for book in bundled() if book.cookbook}
RECIPES = {
    aim: (formula, mean)
    for aim, formula, mean in re.findall(r"^\| (.*) \| `(.*)` \| ([\d/]+) \|$", PAGE, re.M)
}

SAME_DICE = {
    "Roll with advantage": highest(d20, d20),
    "Roll with disadvantage": lowest(d20, d20),
    "Drop the lowest of four": d6.highest(4, 3),
    "Keep the middle of three": d20.middle(3),
    "Roll damage twice, and keep the better": highest(2 @ d6, 2 @ d6),
    "Reroll each 1 or 2, once": 2 @ d6.reroll([1, 2], depth=1),
    "Reroll 1s until there are none": 2 @ d6.reroll([1], depth="inf"),
    "Count each 1 as a 2": 3 @ d6.map({1: 2}),
    "Count successes, at 7 or more": 5 @ (d10 >= 7),
    "Count a 10 as two successes": 5 @ d10.map(lambda face: (face >= 7) + (face == 10)),
    "Let each 1 cancel a success": 5 @ d10.map(lambda face: (face >= 7) - (face == 1)),
    "Let sixes explode": 2 @ d6.explode(depth=20),
    "Let a six explode only once": 2 @ d6.explode(depth=1),
    "Roll a d66": 10 * d6 + d6,
    "Roll for the number of dice": d(4) @ d6,
}


def test_the_page_leads_to_every_file_and_names_its_parent():
    rows = re.findall(r"\[([\w-]+)\]\(\.\./rulebooks/cookbook/\1\.yaml\) \| `([\w-]+)` \|", PAGE)
    assert dict(rows) == PARENTS
    assert RECIPES.keys() == SAME_DICE.keys()


@pytest.mark.parametrize("aim", SAME_DICE)
def test_a_recipe_has_the_odds_that_icepool_gives(aim):
    (formula, mean), die = RECIPES[aim], SAME_DICE[aim]
    odds = rulewright.load().odds(formula)
    assert die.mean() == pytest.approx(Fraction(mean), abs=1e-11)
    for value in die.outcomes():
        assert odds[int(value)] == pytest.approx(die.probability(value), abs=1e-11)


@pytest.mark.parametrize("rule", PARENTS)
def test_a_house_rule_is_short_and_has_examples(rule):
    text = bundled_books()[rule].read_text(encoding="utf-8")
    body, examples = text.partition("\nextends:")[2].split("\nexamples:")
    lines = [line for line in body.splitlines()[1:] if line and not line.lstrip().startswith("doc:")]
    assert len(lines) <= 25
    assert examples.strip()


def lint_together(folder, *books):
    (folder / "all.yaml").write_text(f"format: 1\nid: all\nextends: [{', '.join(books)}]\n")
    return rulewright.lint(folder / "all.yaml")


@pytest.mark.parametrize("game", ["d6", "ffg", "gurps"])
def test_all_of_a_games_house_rules_go_together(tmp_path, game):
    rules = [
        rule for rule, parent in PARENTS.items() if parent.startswith(game) and rule != "aim-as-initiative"
    ]
    assert len(rules) > 3
    assert not lint_together(tmp_path, f"{game}-house", *rules)


def test_so_do_those_of_a_game_with_no_house_book(tmp_path):
    assert not lint_together(tmp_path, *(rule for rule, parent in PARENTS.items() if parent == "d20"))


@pytest.mark.parametrize("order", [1, -1])
def test_a_pair_both_take_effect_in_either_order(order):
    book = rulewright.load(*["scaling-strong-attack", "edge-protection"][::order])
    # A roll of 4 becomes 6, which is not over twice the DR, so the 3 that get through only crush.
    assert book.roll("injury(blow(10, baton, strong=true), 3, cutting)", dice=[4]).result == 3
    assert rulewright.load("gurps").roll("injury(6, 3, cutting)").result == 4


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("rule", "rival", "name"),
    [
        ("scaling-strong-attack", "change: {constants: {strong_bonus: 3}}", "strong_bonus"),
        ("rolled-initiative", "change: {maneuvers: {round: {steps: {order: fight.fighters}}}}", "order"),
        (
            "blind-defense",
            "change: {maneuvers: {attack: {effects: {defend: {when: to_hit.success}}}}}",
            "defend",
        ),
        ("force-point-adds", "change: {modifiers: {force_doubles: {multiply: 3}}}", "force_doubles"),
        ("buy-initiative", "conditions: {hasty: {}}", "hasty"),
    ],
)
def test_a_clash_is_reported_in_either_order(tmp_path, rule, rival, name, order):
    (tmp_path / "rival.yaml").write_text(f"format: 1\nid: rival\nextends: [{PARENTS[rule]}]\n{rival}\n")
    found = lint_together(tmp_path, *[rule, "rival.yaml"][::order])
    assert any(name in one.message + one.source_line for one in found), found


def start(rule, sides):
    text = f"format: 1\nencounter: Test\nbooks: [{rule}]\nsides: {sides}\n"
    return rulewright.Encounter.loads(text, rulewright.load(rule)).start(real_dice=True)


def test_buying_more_initiative_than_dexterity_is_refused():
    fight = start("buy-initiative", "{crew: {Ann: {from: civilian, dexterity: 2D}}, gang: {Cy: civilian}}")
    with pytest.raises(rulewright.InputError):
        fight.answer("buy_initiative dice=3")
    fight.answer("buy_initiative dice=2")
    assert fight.value("first(Ann.hasty).dice") == 2


@pytest.mark.parametrize(("book", "is_blind"), [("blind-defense", True), ("gurps", False)])
def test_a_blind_defense_is_named_before_there_is_a_roll_to_read(book, is_blind):
    fight = start(book, "{gang: {Thug: {from: thug, speed: 9}}, alone: {Knight: {from: knight, place: 1}}}")
    fight.answer("attack target=Knight stroke=thrust all_out=no")
    assert (fight.pending.kind != "dice") == is_blind
    assert any(option.maneuver == "defend" for option in fight.pending.options) == is_blind
