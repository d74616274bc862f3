"""`odds --solve` and `compare --solve`. Expected chances are counted here, die by die."""

import csv
import io
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import rulewright
from cli import small_game
from simulate.duels import BOOKS

table = small_game.table

HIT = "odds -b game.yaml attack --of hit"


def reaching(dice, total):
    return Fraction(sum(sum(faces) >= total for faces in product(range(1, 7), repeat=dice)), 6**dice)


def nearest(values, chance_at, target):
    return min(values, key=lambda value: abs(chance_at(value) - target))


def said(table, line):
    return " ".join(table.text(line).split())


@pytest.mark.parametrize(
    "chance", ["65%", "65", "0.65", ".65", "65 %", "13/20", "13 in 20", "0,65", "YES=65%"]
)
def test_the_difficulty_for_a_chance_however_that_is_typed(table, chance):
    found = table.json(f"{HIT} skill=3D --solve difficulty --chance '{chance}'")
    assert (found["value"], found["verdict"]) == ("10", "nearest")
    assert Fraction(found["probability"]) == reaching(3, 10)


def test_it_agrees_with_trying_every_value_wherever_it_starts():
    rng, book = Random(1), rulewright.load()
    for _ in range(25):
        target, start = Fraction(rng.randrange(1, 100), 100), rng.randrange(-40, 60)
        found = rulewright.solve(book, "3d6 >= x", "x", target, {"x": start})
        least = min(abs(reaching(3, x) - target) for x in range(25))
        assert abs(reaching(3, int(found.value)) - target) == least, (target, start)
        assert found.chance == reaching(3, int(found.value))


def test_the_answer_stands_between_its_neighbours(table):
    assert table.lines(f"{HIT} skill=2D --solve usual --chance 60%")[3:9] == [
        "usual chance off by",
        f"6 72.22% +12.22 {'█' * 40}",
        f"7 nearest 58.33% -1.67 {'█' * 32}▎",
        f"8 41.67% -18.33 {'█' * 23}▏",
        "",
        "Nearest to 60%: usual=7, with 58.33%.",
    ]


def test_a_pool_goes_by_dice_or_by_points(table):
    asked = "difficulty=11 --chance 70% --solve skill"
    assert table.json(f"{HIT} {asked}")["value"] == f"{nearest(range(1, 6), lambda n: reaching(n, 11), 0.7)}D"
    dice, points = nearest(product(range(1, 6), range(3)), lambda one: reaching(one[0], 11 - one[1]), 0.7)
    assert table.json(f"{HIT} skill=1D+1 {asked}")["value"] == f"{dice}D+{points}"
    assert table.json(f"{HIT} {asked}=1D..5D+2")["value"] == f"{dice}D+{points}"


def test_a_ladder_word_and_a_threshold(table):
    # Resting drops one step or two, so only `killed` is still wounded half the time.
    for threshold in ("--at-least Wounded --chance 40%", "--at-least --chance wounded=40%"):
        found = table.json(f"odds -b game.yaml rest --solve state {threshold}")
        assert (found["value"], found["probability"]) == ("killed", "1/2")
    assert table.json("odds '2d6 + x' --solve x --at-most 9 --chance 40%")["value"] == "3"
    assert "a result of at least 10, with 62.50%" in said(table, "odds 3d6 --at-least --chance 65%")


def test_a_field_in_a_maneuver_starts_from_the_roster():
    book = rulewright.load(BOOKS / "duel.yaml")
    who = {"actor": "duellist", "target": "duellist"}
    found = rulewright.solve(book, "strike", "actor.aim", "80%", who, of="target.health < 30")
    assert (found.value, found.chance) == ("10", Fraction(4, 5))
    assert min(map(int, found.tried)) > 0


def test_ties_and_plateaus(table):
    found = table.json("odds 'd4 >= x' --solve x --chance 62.5%")
    assert (found["verdict"], {found["value"], *found["rivals"]}) == ("tied", {"2", "3"})
    assert "x=5, with 50.00%. Just as near: 6 to 9." in said(
        table, "odds 'd4 > floor(x / 5) + 1' --solve x --chance 51%"
    )
    # Of all that are certain, the one at which it first is.
    assert table.json("odds 'd6 + x >= 20' x=90 --solve x --chance 100%")["value"] == "19"


def test_a_leap_past_the_target_is_not_called_near(table):
    told = said(table, "odds 'x > 40' --solve x --chance 65%")
    assert "Nothing comes near 65%: the chance leaps from 0% at x=40 to 100% at x=41." in told


def test_a_chance_that_rises_and_falls_is_said_to(table):
    found = table.json("odds '2d6 == x' --solve x --chance 65%")
    assert (found["value"], found["verdict"]) == ("7", "out of reach")
    assert "rises and falls, so another may be nearer" in found["notes"][0]
    listed = table.json("odds '2d6 == x' --solve x=2..12 --chance 8%")
    assert {listed["value"], *listed["rivals"]} == {"4", "10"}


def test_a_name_that_makes_no_difference(table):
    found = table.json("odds -b game.yaml attack skill=2D --of 'blow > 3' --solve difficulty --chance 65%")
    assert (found["value"], found["verdict"], found["probability"]) == (None, "no effect", "1/2")


def test_bounds_hold_it_back_and_say_so(table):
    table.over("rules: {test: {inputs: {x: {type: integer, min: 0, max: 6}}, result: d20 + x >= 20}}")
    told = said(table, "odds -b mine.yaml test --solve x --chance 65%")
    assert "No value that was tried brings the chance up to 65%. The nearest is x=6, with 35.00%." in told
    assert "The book takes no x=7: 'x' must be at most 6" in told


def test_it_steps_over_a_value_at_which_the_book_fails(table):
    found = table.json("odds 'd20 + x + 0 / (x - 2) >= 15' --solve x --chance 50%")
    assert found["value"] == "4"
    assert "No chance at x=2: this divides by zero" in found["notes"][-1]
    assert "divides by zero" in table.error("odds 'x / 0 > d6' --solve x --chance 50%")


def test_for_each_row_and_each_book(table):
    table.over("modifiers: {easy: {to: attack.aim, add: 2}}")
    line = "compare -b mine.yaml attack --of hit --solve difficulty --chance 65% --vary skill=2D..4D"
    for dice, cell in enumerate(table.json(line)["cells"], 2):
        usual = nearest(range(30), lambda total, dice=dice: reaching(dice, total), 0.65)
        assert (cell["before"]["value"], cell["after"]["value"]) == (str(usual), str(usual + 2))
    rows = list(csv.DictReader(io.StringIO(table.text(f"{line} --format csv"))))
    answers = [(row["skill"], row["book"], row["difficulty"]) for row in rows if row["answer"]]
    assert answers[2:4] == [("3D", "before", "10"), ("3D", "after", "12")]
    assert "| 3D | after | 12 |" in table.text(f"{line} --format markdown --chart solved.svg")


def test_a_table_tells_its_nearest_row(table):
    line = f"{HIT} --vary skill=2D,3D --vary difficulty=4..12:2 --chance 65%"
    found = table.json(line)
    assert len(found["cells"]) == 10
    assert [cell["value"] for cell in found["nearest"]["cells"]] == ["6", "10"]
    assert "At skill=3D: nearest to 65%: difficulty=10, with 62.50%." in said(table, line)


def test_a_sample_keeps_to_its_budget_and_repeats(table):
    line = "odds 'd6 >= x and d100 > 0' --given 'd10 == 1' --solve x --chance 65% --sample 40000 --seed 1"
    found = table.json(line)
    assert (found["value"], found["verdict"]) == ("3", "nearest")
    assert found["interval"][0] < 2 / 3 < found["interval"][1]
    assert sum(one["runs"] for one in found["tried"]) == found["runs"] <= 40000
    assert table.json(line) == found


@pytest.mark.parametrize(
    ("line", "told"),
    [
        (f"{HIT} skill=2D --solve difficulty", "as in --chance 65%"),
        (f"{HIT} skill=2D --chance 65%", "add --solve NAME"),
        (f"{HIT} skill=2D --solve difficulty --chance 1", "could be 1% or 100%"),
        (f"{HIT} skill=2D --solve difficulty --chance 120%", "from 0% to 100%"),
        (f"{HIT} skill=2D --solve difficulty --chance likely", "write it as 65%"),
        (f"{HIT} skill=2D --solve dificulty --chance 65%", "did you mean 'difficulty'"),
        (f"{HIT} skill=2D --solve difficulty=1,tree --chance 65%", "at difficulty=tree"),
        (f"{HIT} --solve skill --solve difficulty --chance 65%", "one name"),
        (f"{HIT} --solve skill --vary skill=1D..2D --chance 65%", "both solved for and varied"),
        (f"{HIT} skill=1D+1d4 --solve skill --chance 65%", "which dice to change"),
        ("odds -b game.yaml attack skill=2D --solve difficulty --chance 65%", "as in --of hit"),
        ("odds '2d6 + x' --solve x --chance 65%", 'as in --of "result >= 8", or add --at-least 8'),
        ("odds -b game.yaml rest --solve state --at-least --chance wouned=65%", "did you mean 'wounded'"),
        ("odds 'd6 > 3' --solve x --chance 65%", "'x'"),
    ],
)
def test_mistakes(table, line, told):
    assert told in table.error(line)


def test_it_can_be_cancelled():
    with pytest.raises(rulewright.CancelledError, match="x=2"):
        rulewright.solve(rulewright.load(), "d20 > x", "x", 0.5, progress=lambda now: "x=2" in now.step)
