"""Times exact odds beside icepool, and fails if any probability differs.

    python tools/bench_odds [--rounds N] [--all] [WORKLOAD]...

Every run is a fresh process, so nothing is cached. Imports and loading the book are left out; reading the
question is not. The best CPU time of the rounds is kept.
"""

import argparse
import hashlib
import json
import platform
import statistics
import sys
from fractions import Fraction
from importlib.metadata import version
from pathlib import Path

from measuring import in_fresh_process, peak_megabytes, timed

BOOK = Path(__file__).parents[2] / "tests" / "odds" / "known_odds.yaml"

WORKLOADS = {
    "symbols": ("symbols", {"dice": "3y2g2b2r2p2k"}),
    "shot": ("shot", {"skill": "7D+1", "dodge": "5D", "weapon": "5D", "strength": "3D+2"}),
    "100d6": ("100d6", {}),
    "20d10kh5": ("20d10kh5", {}),
    "100d10kh10": ("100d10kh10", {}),
    "duel": ("duel(30, 30)", {}),
    "battle-5": ("battle(5, 5)", {}),
    "battle-30": ("battle(30, 30)", {}),
    "1000d6": ("1000d6", {}),
}
SLOW_FOR_ICEPOOL = "1000d6"
"""Runs only with --all, and never counts towards the mean, which it would swamp."""

SIDES = ("rulewright", "ordinary", "tuned")


def measure(workload, side):
    if side == "rulewright":
        from rulewright import Odds, load  # noqa: F401 (naming Odds imports all that odds need)

        book = load(BOOK)
        result, seconds = timed(lambda: book.odds(*WORKLOADS[workload]))
    else:
        import peer

        result, seconds = timed(peer.WAYS[workload][side == "tuned"])
    return {"seconds": seconds, "megabytes": peak_megabytes(), "digest": digest(result)}


def digest(result):
    total = sum(result.values())
    rows = []
    for value, weight in result.items():
        value = value.values() if isinstance(value, dict) else value
        chance = Fraction(weight) / total
        plain = value if isinstance(value, int | str) else tuple(value)
        rows.append(f"{plain} {chance.numerator:x}/{chance.denominator:x}")
    return hashlib.sha256("\n".join(sorted(rows)).encode()).hexdigest()


def race(workload, rounds, patience):
    """The best run of each side that finished. A slow side runs just once."""

    def run(side):
        return in_fresh_process(Path(__file__).parent, "--side", side, workload, patience=patience)

    runs = {side: [run(side)] for side in SIDES}
    for _ in range(rounds - 1):
        for side, (first, *_) in runs.items():
            if first and first["seconds"] < 1:
                runs[side].append(run(side))
    if len({one["digest"] for found in runs.values() for one in found if one}) != 1:
        sys.exit(f"the answers for {workload} differ")
    return [min(filter(None, found), key=lambda one: one["seconds"], default=None) for found in runs.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=", ".join(WORKLOADS))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--all", action="store_true", help=f"with {SLOW_FOR_ICEPOOL}")
    parser.add_argument("--patience", type=float, default=60, help="seconds before a run is given up")
    parser.add_argument("--side", choices=SIDES, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.side:
        print(json.dumps(measure(options.workloads[0], options.side)))
        return
    print(f"Python {platform.python_version()}, icepool {version('icepool')}, best of {options.rounds}\n")
    print("| Workload | Rulewright | icepool, ordinary | Ratio | icepool, tuned | Ratio | Peak memory |")
    print("| --- " * 7 + "|")
    ratios = []
    for workload in options.workloads or [w for w in WORKLOADS if options.all or w != SLOW_FOR_ICEPOOL]:
        ours, ordinary, tuned = race(workload, options.rounds, options.patience)
        if not (ours and tuned):
            sys.exit(f"{workload} did not finish; give it more --patience")
        cells = [f"`{workload}`", f"{ours['seconds'] * 1000:,.1f} ms"]
        for run in (ordinary, tuned):
            if run:
                cells += f"{run['seconds'] * 1000:,.1f} ms", f"{run['seconds'] / ours['seconds']:,.1f}x"
            else:
                cells += f"stopped after {options.patience:g} s", ""
        print(
            f"| {' | '.join(cells)} | {ours['megabytes']:.0f} MB, {tuned['megabytes']:.0f} MB |", flush=True
        )
        ratios += [tuned["seconds"] / ours["seconds"]] if workload != SLOW_FOR_ICEPOOL else []
    if ratios:
        print(f"\nGeometric mean against tuned icepool: {statistics.geometric_mean(ratios):.1f}x")


if __name__ == "__main__":
    main()
