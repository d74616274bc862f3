"""Code compiled without a trace throws its dice by quicker ways, which must give the same rolls."""

from random import Random

import pytest

import rulewright

BOOK = """
format: 1
id: dice
dice:
  odd: {faces: [0, 0, 5, -1, 9], explode: [9, -1]}
  sign: {faces: [[], [hit], [hit, hit]]}
"""


@pytest.mark.parametrize(
    "formula",
    [
        "d20 + d8",
        "10d6",
        "4d6kh3",
        "3d6!kl2",
        "faces(roll(3odd + 2d4))",
        "roll(2odd - 1d6 + 3) + 0",
        "roll(3sign).hit",
    ],
)
def test_a_seed_gives_the_same_roll_with_and_without_a_trace(formula):
    book = rulewright.loads(BOOK)
    compiled = book.compile(formula)
    assert [compiled(Random(seed)) for seed in range(60)] == [
        book.roll(formula, seed=seed).result for seed in range(60)
    ]


@pytest.mark.parametrize("formula", ["21d6", "roll(11d6 + 10d4)", "20d2!"])
def test_the_limit_on_dice_holds(formula):
    compiled = rulewright.load(limits=rulewright.Limits(dice=20)).compile(formula)
    with pytest.raises(rulewright.LimitError, match="too many dice"):
        compiled(Random(1))
