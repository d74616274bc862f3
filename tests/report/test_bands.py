from fractions import Fraction
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.odds.weighing import Chances
from rulewright.report.bands import bands_of, chances_in
from rulewright.report.figures import percent, rounded
from rulewright.report.spreads import Spread, merged


def spread_of(weights):
    return Spread(Chances(weights, sum(weights.values())))


def labels(weights, most):
    return [band.label for band in bands_of([spread_of(weights)], most)]


def test_a_short_run_is_left_alone():
    assert labels({value: 10**value for value in range(8)}, 100) == list("01234567")


def test_long_tails_are_folded():
    # Of 40 coins, up to 9 heads have 0.034%, and up to 10 have 0.111%.
    found = labels({heads: comb(40, heads) for heads in range(41)}, 100)
    assert found == ["up to 9", *map(str, range(10, 31)), "31+"]


def test_a_wide_run_is_grouped_in_round_steps():
    assert labels(dict.fromkeys(range(-7, 31), 1), 5) == ["-7 to -1", "0-9", "10-19", "20-29", "30"]


def test_words_without_an_order_keep_the_likeliest():
    assert labels({"2D": 5, "10D": 4, "a": 1, "b": 1}, 3) == ["2D", "10D", "2 others"]


numbers = st.one_of(st.integers(-200, 200), st.fractions(-2, 2, max_denominator=50))
weights = st.dictionaries(numbers, st.sampled_from([1, 2, 10**4]), min_size=1, max_size=40)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(weights, min_size=1, max_size=2), st.integers(4, 30))
def test_folding_loses_nothing(all_weights, most):
    spreads = [spread_of(one) for one in all_weights]
    bands = bands_of(spreads, most)
    assert len(bands) <= most
    assert [value for band in bands for value in band.values] == sorted(set().union(*all_weights))
    for spread in spreads:
        chances = spread.chances.items()
        assert chances_in(spread, bands, "at least") == [
            sum(chance for value, chance in chances if value >= band.values[0]) for band in bands
        ]
        assert chances_in(spread, bands, "at most") == [
            sum(chance for value, chance in chances if value <= band.values[-1]) for band in bands
        ]


def test_two_ladders_merge_in_the_order_of_both():
    assert merged(["abcd", "axcde"]) == list("abxcde")


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (Fraction(5, 12), "41.67%"),
        (Fraction(1, 10**400), "<0.01%"),
        (0.999999, ">99.99%"),
    ],
)
def test_only_what_is_certain_reads_as_certain(chance, text):
    assert percent(chance) == text


def test_a_number_too_large_for_a_float_is_rounded():
    assert rounded(Fraction(7 * 10**400, 2)) == "3.5e+400"
