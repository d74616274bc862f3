"""How well a search by sampling does, on coins whose bias is known, beside a table with the same runs for each value.

    python tools/bench_solve.py [TRIALS]

A trial is *right* if it names the truly nearest value with no doubt, *open* if it says that it cannot tell and the
nearest is among those that it leaves open, and *wrong* otherwise. The table plays 1,000 runs a value and names the
row that looks nearest. Everything is counted and seeded, so the figures are the same on every machine.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import exp
from random import Random
from typing import NamedTuple

from rulewright.report.solving.solution import Aim, Solution
from rulewright.study.solving.fights import BUDGET, FIRST_RUNS
from rulewright.study.solving.gauges import Gauge, Reading, sampled
from rulewright.study.solving.scales import Scale
from rulewright.study.solving.searches import Searches, finished

TABLE_RUNS = 1_000


class Coins(NamedTuple):
    bias: Callable[[int], float]
    values: range
    start: int | None = None
    """With none, the values are listed."""
    target: Fraction = Fraction(1, 2)

    def off(self, value: int) -> float:
        return round(abs(self.bias(value) - self.target), 9)


def falling(middle: float, slope: float) -> Callable[[int], float]:
    return lambda value: 1 / (1 + exp(min((value - middle) * slope, 50)))


CASES = {
    "steep, one clearly nearest": Coins(falling(3.2, 1.8), range(1, 9)),
    "the same, outwards from 7": Coins(falling(3.2, 1.8), range(1, 9), 7),
    "two nearly as near (4 and 8 points off)": Coins(falling(4.33, 0.5), range(1, 9)),
    "two just as near": Coins(falling(4.5, 0.8), range(1, 9)),
    "two 1 point apart in nearness": Coins(falling(4.475, 0.8), range(1, 9)),
    "gentle, 60 values, 65%": Coins(falling(33, 0.1), range(1, 61), target=Fraction(13, 20)),
    "the same, outwards from 10": Coins(falling(33, 0.1), range(1, 61), 10, Fraction(13, 20)),
    "rises and falls": Coins(
        lambda value: (0.2, 0.62, 0.9, 0.8, 0.51, 0.3, 0.1, 0.0)[value - 1], range(1, 9)
    ),
    "85%, below a plateau, outwards from 3": Coins(
        lambda value: min(0.1 + 0.18 * value, 1), range(1, 9), 3, Fraction(17, 20)
    ),
    "out of reach, 90%": Coins(lambda value: 0.05 * value, range(1, 9), target=Fraction(9, 10)),
}


def tosses(seed: int, bias: float, runs: range) -> int:
    """As in a simulation, runs with the same numbers have the same dice, whatever the value."""
    toss = Random(f"{seed} {runs[0]}").random
    return sum(toss() < bias for _ in runs)


def searched(coins: Coins, seed: int, budget: int = BUDGET) -> Solution:
    so_far: dict[str, Reading] = {}

    def read(value: str, runs: range) -> Iterator[Reading]:
        had = so_far.get(value, sampled(0, 0, 0))
        hits, total = had.hits + tosses(seed, coins.bias(int(value)), runs), had.runs + len(runs)
        # A fight's runs differ in more than who wins, so only equal coins go alike.
        so_far[value] = sampled(hits, total, total, coins.bias(int(value)))
        yield so_far[value]

    places = coins.values if coins.start is None else range(1, 1025)
    setup = Scale(places, str, coins.start), Gauge(read, budget, FIRST_RUNS, "toss")
    aim = Aim("x", coins.target, "heads", "toss", budget, seed)
    return finished(Searches("", aim, {}, (), lambda where, side: setup)).solutions[0]


def judged(coins: Coins, found: Solution) -> str:
    least = min(map(coins.off, coins.values))
    nearest = {value for value in coins.values if coins.off(value) == least}
    named = [int(one) for one in (found.best.value, *found.rivals)]
    if not found.rivals and found.verdict != "unsure":
        return "right" if named[0] in nearest else "wrong"
    # It leaves open the values that it skipped beside those that it names, and says so.
    tried = [int(one.value) for one in found.tried]
    low = max((one for one in tried if one < min(named)), default=0)
    high = min((one for one in tried if one > max(named)), default=10**6)
    return (
        "open" if any(one in named or (low < one < high and one not in tried) for one in nearest) else "wrong"
    )


def is_nearest(coins: Coins, value: int) -> bool:
    return coins.off(value) == min(map(coins.off, coins.values))


def by_table(coins: Coins, seed: int) -> int:
    def off(value: int) -> Fraction:
        return abs(Fraction(tosses(seed, coins.bias(value), range(TABLE_RUNS)), TABLE_RUNS) - coins.target)

    return min(coins.values, key=off)


def main(trials: int) -> None:
    print("| Coins | Right | Open | Wrong | Its pick is nearest | Runs | The table's is | Its runs |")
    print(f"| --- |{' ---: |' * 7}")
    for name, coins in CASES.items():
        found = [searched(coins, seed) for seed in range(trials)]
        verdicts = Counter(judged(coins, one) for one in found)
        picks = sum(is_nearest(coins, int(one.best.value)) for one in found)
        table = sum(is_nearest(coins, by_table(coins, seed)) for seed in range(trials))
        shares = [
            f"{count / trials:.1%}"
            for count in (*map(verdicts.__getitem__, ("right", "open", "wrong")), picks)
        ]
        runs = f"{sum(one.runs for one in found) / trials:,.0f}"
        print(
            f"| {name} | {' | '.join(shares)} | {runs} | {table / trials:.1%} | {TABLE_RUNS * len(coins.values):,} |"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
