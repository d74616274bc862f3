"""Works out duels of each bundled game exactly, by the policies and with best play.

    python tools/bench_exact.py [exact] [best] [GAME ...]

Each runs in a fresh process, which loads its book before the clock starts. It fails if an answer disagrees with
sampling by more than four standard errors, if best play does worse than the policies, or if it takes a gigabyte.
"""

import argparse
import math
import platform
import resource
import sys
from time import process_time

from bench_play import afresh, row, table

import rulewright

RUNS = 4_000
DUELS = [
    ("bounty", "smuggler", "stormtrooper"),
    ("d20", "warrior", "orc"),
    ("d6-house", "smuggler", "stormtrooper"),
    ("fabletop", "adventurer", "brute"),
    ("ffg", "smuggler", "stormtrooper"),
    ("ffg-house", "smuggler", "stormtrooper"),
    ("gurps-house", "raider", "raider"),
]


def worked_out(game: str, red: str, blue: str, best: str | None) -> tuple[list[str], list[str]]:
    """The cells of its row, and what is wrong."""
    encounter = rulewright.Encounter.of(rulewright.load(game), {"red": red, "blue": blue})
    start = process_time()
    found = encounter.exact(best=best)
    seconds = process_time() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    usual = found.policies or found
    low, high = usual.interval("red")
    sampled = encounter.simulate(RUNS, seed=1).wins["red"] / RUNS
    nearest = min(max(sampled, low), high)
    faults = {
        "disagrees with sampling": abs(sampled - nearest) > 4 * math.sqrt(nearest * (1 - nearest) / RUNS),
        "does worse than the policies": found.chances["red"] < low,
        "takes a gigabyte": megabytes > 1000,
    }
    cells = [f"{seconds:.1f} s", f"{megabytes:.0f} MB", f"{found.to_json()['positions']:,}", f"{low:.2%}"]
    if best:
        cells += [f"{chance:.2%}" for chance in found.interval("red")]
    else:
        cells += [
            f"{found.error_bound:.1g}" if found.error_bound < 0.01 else f"{found.error_bound:.2f}",
            f"{sampled:.1%}",
        ]
    return cells, [fault for fault, is_so in faults.items() if is_so]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*", help="by default, both parts and every game")
    words = parser.parse_args().words
    parts = {"exact": ("Bound", "Sampled"), "best": ("Best found", "At most")}
    if unknown := set(words) - {*parts, *(game for game, _, _ in DUELS)}:
        parser.error(f"there is no part or game called {', '.join(sorted(unknown))}")
    print(f"Python {platform.python_version()}, {platform.machine()}")
    wrong = []
    for part in [part for part in parts if part in words] or parts:
        table("Book", "Duel", "Time", "Peak memory", "Positions", "The first wins", *parts[part])
        for game, red, blue in [duel for duel in DUELS if duel[0] in words] or DUELS:
            cells, faults = afresh(worked_out, game, red, blue, "red" if part == "best" else None)
            row(f"`{game}`", f"`{red}`, `{blue}`", *cells)
            wrong += [f"{part} in {game} {fault}" for fault in faults]
    if wrong:
        sys.exit("\n".join(wrong))


if __name__ == "__main__":
    main()
