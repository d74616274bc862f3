"""Races mechanics that read a throw as a whole against icepool, and fails if any probability differs.

python tools/bench_odds/whole_throws.py [MECHANIC]...

Each is asked in every spelling that the book has for it, and the slowest counts. Every run is a fresh process.
"""

import json
import sys
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from statistics import geometric_mean

from measuring import in_fresh_process, timed

BOOK = Path(__file__).parents[2] / "tests" / "odds" / "whole_throws.yaml"
ROUNDS = 2

# The number of dice, and of spellings.
MECHANICS = {
    "cancel_same": (12, 3), "best_left": (8, 2), "cancel_lower": (8, 3), "widest": (12, 3), "straight": (12, 3),
    "distinct": (20, 3), "paired": (12, 2), "arrays": (6, 1), "victories": (10, 2), "vampire": (12, 1),
    "span": (10, 2), "median": (19, 2), "middle": (12, 2),
}  # fmt: skip


def peers(icepool):
    """With icepool's own operations where it has them, and otherwise the smallest state that we could think of."""
    from icepool import Order, Vector, d6, d10, d20

    def walked(pools, start, step, end, order=Order.Descending):
        class Walk(icepool.MultisetEvaluator):
            def initial_state(self, asked, outcomes, *sizes):
                if asked != order:
                    raise icepool.UnsupportedOrder
                return start

            def next_state(self, state, order, face, *counts):
                return step(state, face, *counts)

            def final_outcome(self, state, order, outcomes, *sizes):
                return end(state)

        return Walk().evaluate(*pools)

    def best_left(best, face, action, danger):
        return best or (0 if action <= danger else 5 + action - danger if face == 6 else face)

    def cancel_lower(state, face, mine, theirs):
        blocks, left = state[0] + theirs, state[1]
        return (max(blocks - mine, 0), left + max(mine - blocks, 0)) if face >= 4 else (0, left)

    def ahead(state, face, mine, theirs):
        lead, differs = state
        return (
            (-1, False)
            if lead < 0 or lead + mine < theirs
            else (lead + mine - theirs, differs or mine != theirs)
        )

    def victories(state, face, mine, theirs):
        lead, is_over = state
        if is_over or (mine and theirs) or lead * (mine - theirs) < 0:
            return lead, True
        return lead + mine - theirs, False

    def vampire(n):
        def pool(size, is_red):
            return size @ d10.map(
                lambda f: Vector([f >= 6, f == 10, is_red and f == 10, is_red and f == 1]) * 1
            )

        def judged(hits, tens, messy, bestial):
            if hits + 2 * (tens // 2) < 3:
                return "bestial_failure" if bestial else "failure"
            return "success" if tens < 2 else "messy_critical" if messy else "critical"

        return (pool(n, False) + pool(n // 2, True)).map(judged, star=True)

    return {
        "cancel_same": lambda n: (d6.pool(n) - d6.pool(n)).size(),
        "best_left": lambda n: walked([d6.pool(n)] * 2, 0, best_left, int),
        "cancel_lower": lambda n: walked([d6.pool(n)] * 2, (0, 0), cancel_lower, lambda state: state[1]),
        "widest": lambda n: (
            d10.pool(n).largest_count_and_outcome().map(lambda w, h: 10 * w + h if w > 1 else 0)
        ),
        "straight": lambda n: d10.pool(n).largest_straight(),
        "distinct": lambda n: d20.pool(n).unique().size(),
        "paired": lambda n: d6.pool(n).sort_pair(">", d6.pool(n)).size(),
        "arrays": lambda n: walked([d6.highest(4, 3).pool(n)] * 2, (0, False), ahead, lambda state: state[1]),
        "victories": lambda n: walked([d10.pool(n)] * 2, (0, False), victories, lambda state: state[0]),
        "vampire": vampire,
        "span": lambda n: d20.pool(n)[-1, ..., 1].sum(),
        "median": lambda n: d20.pool(n)[n // 2],
        "middle": lambda n: d10.pool(n)[1:-1].sum(),
    }


def measure(side, name, size):
    if side == "icepool":
        peer = peers(import_module("icepool"))[name]

        def work():
            die = peer(size)
            return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}
    else:
        book = import_module("rulewright").load(BOOK)
        # Imports are left out on both sides.
        book.odds("1d2")
        import_module("rulewright.odds.whole.race")

        def work():
            return dict(book.odds(f"{name}({size})").items())

    odds, seconds = timed(work)
    return {"odds": {str(value): str(chance) for value, chance in odds.items()}, "seconds": seconds}


def best_of(side, name, size):
    runs = [in_fresh_process(__file__, "--one", side, name, str(size)) for _ in range(ROUNDS)]
    return min(runs, key=lambda run: run["seconds"])


def main(names):
    print("| Mechanic | Dice | Quickest spelling | Slowest | icepool | Slowest against icepool |")
    print("| --- | --- | --- | --- | --- | --- |")
    ratios = []
    for name in names or MECHANICS:
        size, spellings = MECHANICS[name]
        peer = best_of("icepool", name, size)
        ours = [best_of("rulewright", name + ending, size) for ending in ("", "_b", "_c")[:spellings]]
        if any(run["odds"] != peer["odds"] for run in ours):
            sys.exit(f"the odds of {name} differ from icepool's")
        times = [run["seconds"] for run in ours]
        ratios.append(peer["seconds"] / max(times))
        cells = " | ".join(
            f"{seconds * 1000:.0f} ms" for seconds in (min(times), max(times), peer["seconds"])
        )
        print(f"| `{name}` | {size} | {cells} | {ratios[-1]:.2f}x |", flush=True)
    print(f"\nThe geometric mean is {geometric_mean(ratios):.1f}x.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        print(json.dumps(measure(sys.argv[2], sys.argv[3], int(sys.argv[4]))))
    else:
        main(sys.argv[1:])
