"""Times exact odds beside icepool, in several spellings of each workload, and fails if any probability differs.

    python tools/bench_odds [--rounds N] [--all] [--ordinary] [WORKLOAD]...

Every run is a fresh process, so nothing is cached. Imports and loading the book are left out. Reading the question,
planning it, and listing every value with its `Fraction` are counted; icepool has only to give its whole-number
weights. Each spelling keeps its best CPU time of the rounds, and the slowest spelling stands for the workload.
"""

import argparse
import hashlib
import json
import os
import platform
import statistics
import sys
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import in_fresh_process, peak_megabytes, timed
from workloads import BOOK, WORKLOADS

SLOW_FOR_ICEPOOL = "1000d6"
"""Runs only with --all, and never counts towards the mean, which it would swamp."""


def measure(workload, side):
    """`side` is "ordinary", "tuned", or the number of a spelling."""
    if side.isdigit():
        from rulewright import Odds, load  # noqa: F401 (naming Odds imports all that odds need)

        book = load(BOOK)
        rows, seconds = timed(lambda: list(book.odds(*WORKLOADS[workload][int(side)]).items()))
    else:
        import peer

        result, seconds = timed(peer.WAYS[workload][side == "tuned"])
        rows = list(result.items())
    return {"seconds": seconds, "megabytes": peak_megabytes(), "digest": digest(rows)}


def digest(rows):
    total = sum(weight for _, weight in rows)
    lines = []
    for value, weight in rows:
        value = value.values() if isinstance(value, dict) else value
        chance = Fraction(weight) / total
        plain = value if isinstance(value, int | str) else tuple(value)
        lines.append(f"{plain} {chance.numerator:x}/{chance.denominator:x}")
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()


def race(workload, sides, rounds, patience):
    """The best run of each side, or None if it did not finish. A slow side runs just once."""

    def run(side):
        return in_fresh_process(Path(__file__).parent, "--side", side, workload, patience=patience)

    runs = {side: [run(side)] for side in sides}
    for _ in range(rounds - 1):
        for side, (first, *_) in runs.items():
            if first and first["seconds"] < 1:
                runs[side].append(run(side))
    if len({one["digest"] for found in runs.values() for one in found if one}) != 1:
        sys.exit(f"the answers for {workload} differ")
    return {
        side: min(filter(None, found), key=lambda one: one["seconds"], default=None)
        for side, found in runs.items()
    }


def milliseconds(run):
    return f"{run['seconds'] * 1000:,.1f}" if run else "stopped"


def compare(workload, options):
    """Prints its row, and gives the ratios of its slowest spelling and of its fastest."""
    spellings = [str(at) for at in range(len(WORKLOADS[workload]))]
    peers = ["tuned", "ordinary"] if options.ordinary else ["tuned"]
    runs = race(workload, spellings + peers, options.rounds, options.patience)
    ours, tuned = [runs[side] for side in spellings], runs["tuned"]
    if not (all(ours) and tuned):
        sys.exit(f"{workload} did not finish; give it more --patience")
    ratios = sorted(tuned["seconds"] / run["seconds"] for run in ours)
    cells = [f"`{workload}`", ", ".join(map(milliseconds, ours))]
    cells += ", ".join(milliseconds(runs[side]) for side in peers), f"{ratios[0]:,.1f}x"
    cells.append(f"{max(run['megabytes'] for run in ours):.0f} MB, {tuned['megabytes']:.0f} MB")
    print(f"| {' | '.join(cells)} |", flush=True)
    return ratios[0], ratios[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=", ".join(WORKLOADS))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--all", action="store_true", help=f"with {SLOW_FOR_ICEPOOL}")
    parser.add_argument("--ordinary", action="store_true", help="with icepool as its manual would write it")
    parser.add_argument("--patience", type=float, default=60, help="seconds before a run is given up")
    parser.add_argument("--side", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.side:
        print(json.dumps(measure(options.workloads[0], options.side)))
        return
    with TemporaryDirectory() as folder:
        # Each of the many processes would otherwise compile all its Python, where none may be kept.
        if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
            os.environ["PYTHONPYCACHEPREFIX"] = folder
        report(options)


def report(options):
    from importlib.metadata import version

    print(f"Python {platform.python_version()}, icepool {version('icepool')}, best of {options.rounds}\n")
    peers = "Tuned icepool, and ordinary" if options.ordinary else "Tuned icepool"
    print(f"| Workload | Each spelling, ms | {peers}, ms | Ratio of the slowest | Peak memory |")
    print("| --- " * 5 + "|")
    chosen = options.workloads or [one for one in WORKLOADS if options.all or one != SLOW_FOR_ICEPOOL]
    ratios = {workload: compare(workload, options) for workload in chosen}
    ratios.pop(SLOW_FOR_ICEPOOL, None)
    if ratios:
        slowest, fastest = map(statistics.geometric_mean, zip(*ratios.values(), strict=True))
        print(
            f"\nGeometric mean against tuned icepool: {slowest:.1f}x ({fastest:.1f}x for the fastest spellings)"
        )


if __name__ == "__main__":
    main()
