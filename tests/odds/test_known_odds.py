"""Figures that are published, or were worked out by other means."""

from fractions import Fraction as F
from pathlib import Path

import pytest

import rulewright

BIG_POOL = "3y2g2b2r2p2k"


@pytest.fixture(scope="module")
def book():
    return rulewright.load(Path(__file__).with_name("known_odds.yaml"))


@pytest.mark.parametrize(
    ("what", "inputs", "of", "value", "probability"),
    [
        ("4d6dl1", {}, None, 18, F(21, 1296)),
        ("roll_under", {"skill": 12}, None, True, F(20, 27)),
        ("roll_under", {"skill": 16}, None, True, F(53, 54)),
        ("symbols", {"dice": "yygpp"}, "successes >= 1", True, F(6455, 9216)),
        ("symbols", {"dice": "yygpp"}, "successes >= 1 and advantage >= 2", True, F(1217, 12288)),
        ("symbols", {"dice": "yygpp"}, "successes < 1 and triumphs >= 1", True, F(89, 2304)),
        ("symbols", {"dice": BIG_POOL}, "successes >= 1", True, F(3247800239, 5159780352)),
        ("exchange(3, 2)", {}, None, 0, F(2275, 7776)),
        ("exchange(3, 2)", {}, None, 1, F(2611, 7776)),
        ("exchange(3, 2)", {}, None, 2, F(2890, 7776)),
        ("battle(5, 5)", {}, None, True, F(1599054692224736155, 3158920892214411264)),
        ("craps", {}, "won", True, F(244, 495)),
        ("craps().won", {}, None, True, F(244, 495)),
        ("reroll_once", {}, None, 1, F(1, 100)),
        ("roll(2D - 3D)", {}, None, 0, 1),
    ],
)
def test_exact_probability(book, what, inputs, of, value, probability):
    odds = book.odds(what, inputs, of=of)
    assert (odds[value], odds.exact, odds.error_bound) == (probability, True, 0)


@pytest.mark.parametrize(
    ("what", "mean"),
    [("4d6dl1", F(15869, 1296)), ("2d20kh1", F(553, 40)), ("reroll_once", F(119, 20)), ("blessed", F(11, 2))],
)
def test_exact_mean(book, what, mean):
    assert book.odds(what).mean == mean


@pytest.mark.parametrize(
    ("what", "value", "probability"),
    [
        ("battle(30, 30)", True, 0.676113632632),
        ("duel(30, 30)", True, 0.553939609336),
        ("1000d6", 3500, 0.00738580420888),
    ],
)
def test_exact_odds_known_as_decimals(book, what, value, probability):
    odds = book.odds(what)
    assert odds.exact
    assert float(odds[value]) == pytest.approx(probability, rel=1e-11)


@pytest.mark.parametrize(
    ("what", "probability"),
    [
        ("wild(3D) >= 10", F(827, 1296)),
        ("wild(3D, true) >= 10", F(767, 1296)),
        ("wild(1D) >= 7", F(1, 6)),
        ("wild(1D, true) == 6", 0),
        ("2d6!kh1 >= 8", F(335, 1296)),
    ],
)
def test_exploding_dice_are_within_their_bound(book, what, probability):
    odds = book.odds(what)
    assert not odds.exact
    assert abs(odds[True] - probability) <= odds.error_bound <= 1e-12


def test_roll_and_keep(book):
    assert float(book.odds("7d10!kh5 >= 35")[True]) == pytest.approx(0.589333914, abs=5e-10)


def test_joint_outcomes_of_a_big_symbol_pool(book):
    odds = book.odds("symbols", {"dice": BIG_POOL})
    assert (len(odds), sum(odds.values())) == (3394, 1)


def test_a_counter_in_a_cycle_has_its_mean(book):
    odds = book.odds("craps", of="rolls")
    assert not odds.exact
    assert odds[1] == F(1, 3)
    assert odds.error_bound <= 1e-12
    assert abs(odds.mean - F(557, 165)) < 1e-9
