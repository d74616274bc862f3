"""How often "beyond noise" is said, worked out over every way in which the runs could fall."""

from fractions import Fraction
from math import comb

import pytest

from rulewright.simulate.noise import change_of, mean_of
from rulewright.simulate.tally import Gap


def chance_that(holds, runs, up, down):
    """`up` and `down` are the chances that a pair of runs turns a loss into a win, or a win into a loss."""
    total = 0.0
    for ups in range(runs + 1):
        for downs in range(runs - ups + 1):
            chance = comb(runs, ups) * comb(runs - ups, downs)
            chance *= up**ups * down**downs * (1 - up - down) ** (runs - ups - downs)
            if chance > 1e-7 and holds(change_of(Gap(ups + downs, ups - downs, ups + downs), runs)):
                total += chance
    return total


@pytest.mark.parametrize("runs", [5, 30, 100])
@pytest.mark.parametrize("turned", [0.01, 0.1, 0.25])
def test_no_change_is_seldom_called_one(runs, turned):
    assert chance_that(lambda change: change.is_beyond_noise, runs, turned, turned) < 0.06


@pytest.mark.parametrize(("up", "down"), [(0.03, 0.0), (0.2, 0.1), (0.1, 0.5)])
def test_the_interval_holds_the_true_change(up, down):
    assert chance_that(lambda change: change.low <= up - down <= change.high, 100, up, down) > 0.93


def test_a_large_change_is_noticed():
    assert chance_that(lambda change: change.is_beyond_noise, 100, 0.3, 0.05) > 0.95


def test_the_interval_of_a_mean():
    # Fifty each of 1 and 3: the variance is 100/99, so the reach is 1.95996 * sqrt(1/99).
    assert [float(end) for end in mean_of({1: 50, 3: 50})] == pytest.approx([2, 1.80302, 2.19698], abs=1e-5)


def test_numbers_too_large_for_a_float():
    assert mean_of({0: 1, 10**400: 1}).value == Fraction(10**400, 2)
