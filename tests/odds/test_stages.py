"""Rules whose later draws are solved apart, against the roller given every run of faces."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import rulewright
from rulewright import RollError

BOOK = """
format: 1
id: stages
rules:
  push:
    inputs: {{start: integer, goal: integer}}
    steps: {{spent: "if start < goal then 1 else 0", more: "if spent > 0 then d2 else 0", total: start + more}}
    result: [spent, total]
  fray:
    steps:
      aim: d3
      base: 1 + d2
      needed: base + d2
      first: push(aim - needed + 4, {0})
      hit: first.total >= {1}
      blow: push(d2 + first.spent, {2}).total
      second: "push({3}, 4)"
      third: "push({4}, 3)"
      luck: push(1, 2).total
      a: "{5}"
      b: "{6}"
      c: "{7}"
    result: [a, b, c]
"""
READINGS = [
    "hit",
    "if hit and luck > 2 then third.spent + luck else 0",
    "aim > 1 and luck == 2",
    "first.spent + (if hit then second.spent else 0)",
    "if hit then third.total > 2 else false",
    "if hit and blow > 2 then third.spent else -1",
    "if not hit then 0 else second.total - blow",
    "if hit then (if third.spent > 0 then third.total else blow) else needed - base",
    "hit and second.total + third.total > 6",
    "if hit then 6 / (third.total - 4) > 1 else false",
    "if aim == base then blow else third.total mod 2",
    "needed - aim + base - aim > 2",
]


class _Throw(Exception):
    pass


def by_rolling(book):
    """None if some roll fails."""
    chances, waiting = Counter(), [((), Fraction(1))]
    for faces, chance in waiting:
        left = list(faces)

        def ask(subject, handful, left=left):
            if not left:
                raise _Throw(handful)
            return [left.pop(0)]

        try:
            chances[tuple(book.roll("fray", ask=ask).result.values())] += chance
        except _Throw as wanted:
            sides = 3 if not wanted.args[0].check([3]) else 2
            waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
        except RollError:
            return None
    return chances


@pytest.mark.parametrize("seed", range(25))
def test_they_agree(seed):
    rng = Random(seed)
    goals = [rng.randint(2, 4) for _ in range(3)]
    links = (
        rng.choice(["blow", "blow + aim - base", "first.total"]),
        rng.choice(["5 - second.total", "blow", "second.spent + needed - base"]),
    )
    book = rulewright.loads(BOOK.format(*goals, *links, *rng.sample(READINGS, 3)))
    if (expected := by_rolling(book)) is None:
        with pytest.raises(RollError):
            book.odds("fray")
    else:
        assert {tuple(value.values()): chance for value, chance in book.odds("fray").items()} == expected
