"""Times compiled rules against the same rules written by hand in Python.

    python tools/bench_roll.py [--runs N]

Both sides run in this process, in alternating rounds, and the best CPU time of each is kept. It fails if their
averages disagree by more than chance allows.
"""

import argparse
import math
import platform
import statistics
import sys
from collections.abc import Callable
from random import Random
from time import process_time

import rulewright

BOOK = """
format: 1
id: duel
rules:
  duel:
    doc: Two fighters strike in turn until one falls. True if the first to strike wins.
    inputs:
      mine: {type: integer, default: 30}
      theirs: {type: integer, default: 30}
      my_turn: {type: boolean, default: true}
    steps:
      blow: if d20 + 5 >= 15 then d8 + 3 else 0
    repeat:
      while: mine > 0 and theirs > 0
      with:
        mine: if my_turn then mine else mine - blow
        theirs: if my_turn then theirs - blow else theirs
        my_turn: not my_turn
    result: mine > 0
"""

ROUNDS = 7

Roller = Callable[[Random], float]


def duel(rng: Random) -> bool:
    randint = rng.randint
    mine = theirs = 30
    while True:
        if randint(1, 20) + 5 >= 15:
            theirs -= randint(1, 8) + 3
            if theirs <= 0:
                return True
        if randint(1, 20) + 5 >= 15:
            mine -= randint(1, 8) + 3
            if mine <= 0:
                return False


def best_three(rng: Random) -> int:
    faces = [rng.randint(1, 6) for _ in range(4)]
    return sum(faces) - min(faces) + 2


def ten_dice(rng: Random) -> int:
    return sum([rng.randint(1, 6) for _ in range(10)])


def exploding(rng: Random) -> int:
    total = 0
    for _ in range(3):
        while (face := rng.randint(1, 6)) == 6:
            total += face
        total += face
    return total


def successes(rng: Random) -> int:
    return len([1 for _ in range(6) if rng.randint(1, 10) >= 8])


BY_HAND: dict[str, Roller] = {
    "duel": duel,
    "4d6kh3 + 2": best_three,
    "10d6": ten_dice,
    "3d6!": exploding,
    "count([f for f in faces(6d10) if f >= 8])": successes,
}


def race(rollers: list[Roller], runs: int) -> tuple[list[float], list[list[float]]]:
    """The best seconds a run of each, and all their results."""
    best = [math.inf for _ in rollers]
    results: list[list[float]] = [[] for _ in rollers]
    for number in range(ROUNDS):
        for side, roller in enumerate(rollers):
            rng = Random(number * len(rollers) + side)
            start = process_time()
            rolled = [roller(rng) for _ in range(runs)]
            best[side] = min(best[side], (process_time() - start) / runs)
            results[side] += rolled
    return best, results


def agree(ours: list[float], theirs: list[float]) -> bool:
    spread = math.sqrt((statistics.variance(ours) + statistics.variance(theirs)) / len(ours))
    return abs(statistics.fmean(ours) - statistics.fmean(theirs)) < 4 * spread


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10_000, help="rolls in each round")
    runs = parser.parse_args().runs
    book = rulewright.loads(BOOK)
    print(f"Python {platform.python_version()}, {platform.machine()}, best of {ROUNDS} rounds of {runs:,}\n")
    print(
        "| Roll | Compiled, a second | By hand, a second | Ratio | Averages |\n| --- | --- | --- | --- | --- |"
    )
    for what, by_hand in BY_HAND.items():
        (ours, theirs), results = race([book.compile(what), by_hand], runs)
        means = ", ".join(f"{statistics.fmean(rolled):.3f}" for rolled in results)
        print(f"| `{what}` | {1 / ours:,.0f} | {1 / theirs:,.0f} | {theirs / ours:.2f}x | {means} |")
        if not agree(*results):
            sys.exit(f"the two versions of {what} disagree")


if __name__ == "__main__":
    main()
