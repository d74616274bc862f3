"""Times simulated fights.

    python tools/bench_play.py [duel] [cores] [memory] [sizes]

Each side of a comparison runs in a fresh process, which loads and compiles its book before the clock starts.
It fails if the two sides' results disagree.
"""

import argparse
import math
import multiprocessing
import platform
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from time import perf_counter, process_time
from typing import Any

from bench_roll import duel as duel_by_hand

import rulewright

DUEL = Path(__file__).parents[1] / "tests" / "simulate" / "books" / "duel.yaml"

ARMIES = {
    "d20": "goblin",
    "d6-house": "stormtrooper",
    "ffg": "smuggler",
    "gurps-house": "raider",
    "bounty": "stormtrooper",
}


def processes(count: int = 1) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))


def afresh(function: Callable[..., Any], *arguments: Any) -> Any:
    with processes() as process:
        return process.submit(function, *arguments).result()


def table(*heading: str) -> None:
    print()
    row(*heading)
    row(*["---"] * len(heading))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def duellists() -> rulewright.Encounter:
    return rulewright.Encounter.of(rulewright.load(DUEL), {"red": "duellist", "blue": "duellist"})


# Against the same duel written by hand

_kept: list[rulewright.Encounter] = []


def played(seed: int, runs: int = 1_000) -> tuple[float, int, int]:
    """The seconds a run, red's wins and the runs."""
    if not _kept:
        _kept.append(duellists())
        _kept[0].simulate(50)
    start = process_time()
    wins = _kept[0].simulate(runs, seed=seed).wins["red"]
    return (process_time() - start) / runs, wins, runs


def by_hand(seed: int, runs: int = 12_000) -> tuple[float, int, int]:
    rng, start = Random(seed), process_time()
    wins = sum([duel_by_hand(rng) for _ in range(runs)])
    return (process_time() - start) / runs, wins, runs


def duel() -> None:
    with processes() as ours, processes() as theirs:
        rounds = [
            (ours.submit(played, seed).result(), theirs.submit(by_hand, seed).result()) for seed in range(25)
        ]
    sides = [list(zip(*side, strict=True)) for side in zip(*rounds, strict=True)]
    best = [min(seconds) for seconds, _, _ in sides]
    shares = [sum(wins) / sum(runs) for _, wins, runs in sides]
    table("Duel", "A second", "Ratio", "First to strike wins")
    row("By hand, with `randint`", f"{1 / best[1]:,.0f}", "1", f"{shares[1]:.3f}")
    row("Simulated", f"{1 / best[0]:,.0f}", f"1/{best[0] / best[1]:.1f}", f"{shares[0]:.3f}")
    if abs(shares[0] - shares[1]) > 4 * math.sqrt(sum(0.25 / sum(runs) for _, _, runs in sides)):
        sys.exit("the two duels disagree")


# Two cores against one


def shared_out(jobs: int, runs: int) -> tuple[float, float, dict[str, Any]]:
    """Seconds on the clock, and of CPU in all the processes. Starting them is part of both."""

    def cpu() -> float:
        return process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    # This process was spawned, and would hand that on. A user's has the system's own method.
    multiprocessing.set_start_method(multiprocessing.get_all_start_methods()[0], force=True)
    encounter = duellists()
    encounter.simulate(50)
    start, used = perf_counter(), cpu()
    result = encounter.simulate(runs, seed=1, jobs=jobs).to_json()
    return perf_counter() - start, cpu() - used, result


def spin(count: int) -> int:
    return sum(number * number for number in range(count))


def ceiling() -> float:
    """What two processes gain on a bare loop just now. It is under 2 if the machine is busy."""
    with processes(2) as pool:
        list(pool.map(spin, [2_000_000] * 2))
        start = perf_counter()
        pool.submit(spin, 16_000_000).result()
        middle = perf_counter()
        list(pool.map(spin, [8_000_000] * 2))
        return (middle - start) / (perf_counter() - middle)


def cores(runs: int = 30_000) -> None:
    rounds = [[afresh(shared_out, jobs, runs) for jobs in (1, 2)] for _ in range(3)]
    if any(result != rounds[0][0][2] for pair in rounds for _, _, result in pair):
        sys.exit("the result depends on the number of jobs")
    clock, cpu = ([min(pair[side][part] for pair in rounds) for side in (0, 1)] for part in (0, 1))
    table("Jobs", f"Clock, {runs:,} duels", "Speed", "CPU in all")
    for side in (0, 1):
        row(f"{side + 1}", f"{clock[side]:.2f} s", f"{clock[0] / clock[side]:.2f}x", f"{cpu[side]:.2f} s")
    print(f"\nA bare loop gains {ceiling():.2f}x from a second process.")


# Memory


def peak_megabytes(name: str, runs: int) -> float:
    encounter = duellists() if name == "duel" else rulewright.Encounter.load(name)
    encounter.simulate(runs, seed=1, of="fight.time")
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def memory() -> None:
    table("Encounter", "Runs", "Peak memory", "Runs", "Peak memory")
    for name, sizes in {"duel": (1_000, 100_000), "barrow-door": (100, 5_000)}.items():
        peaks = [(f"{runs:,}", f"{afresh(peak_megabytes, name, runs):.1f} MB") for runs in sizes]
        row(f"`{name}`", *peaks[0], *peaks[1])


# Small fights and big ones


def armies(name: str, entry: str) -> list[str]:
    """The best of three alternating rounds of the same fights, so that the first round's compiling is left out."""
    book, runs = rulewright.load(name), {4: 30, 40: 2}
    sides = {size: {"red": f"{size}*{entry}", "blue": f"{size}*{entry}"} for size in runs}
    encounters = {size: rulewright.Encounter.of(book, sides[size]) for size in runs}
    best, turns = dict.fromkeys(runs, math.inf), dict.fromkeys(runs, 0.0)
    for size in [*runs] * 3:
        start = process_time()
        simulation = encounters[size].simulate(runs[size], seed=1)
        best[size] = min(best[size], (process_time() - start) / runs[size])
        turns[size] = sum(simulation.maneuvers["turn"].values()) / runs[size]
        if simulation.unfinished * 2 > runs[size]:
            sys.exit(f"{name}: most fights of {size} against {size} do not finish")
    cells = [cell for size in runs for cell in (f"{best[size] * 1000:,.1f} ms", f"{turns[size]:,.0f}")]
    return [*cells, f"{best[40] / turns[40] / (best[4] / turns[4]):.1f}x"]


def sizes() -> None:
    table("Book", "Fighter", "4 against 4", "Turns", "40 against 40", "Turns", "Cost of a turn")
    for name, entry in ARMIES.items():
        row(f"`{name}`", f"`{entry}`", *afresh(armies, name, entry))


PARTS = {part.__name__: part for part in (duel, cores, memory, sizes)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help="by default, all of them")
    parts = parser.parse_args().parts or list(PARTS)
    if not set(parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}")
    for part in parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
