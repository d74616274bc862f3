"""Times this checkout against another release: house rules over a loaded game, simulation, odds and start-up.

    python tools/bench_release.py OTHER_PYTHON [--rounds N] [--only WORDS]

OTHER_PYTHON has the other release installed. Each measurement is a fresh process, the two sides take turns, and the
least CPU time of the rounds is kept. No two house rules are the same.
"""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from bench_startup import ATTACK, seconds

KINDS = {
    "a constant": "change: {constants: {quality_price: previous + 1N}}",
    "a modifier": "modifiers: {keenN: {to: combat_check.pool, add: 1boost}}",
    "a step of the rule that every check calls": "change: {rules: {check: {steps: {net_success: previous + 1N}}}}",
    "a field of every fighter, and a trigger": """
change: {sheets: {fighter: {gritN: {type: integer, default: 1}}}}
maneuvers:
  steelN: {after: turn, requires: {mine: event.actor == actor}, effects: {up: {set: actor.gritN, to: value + 1}}}""",
    "a condition, and an action that gives it": """
conditions: {readyN: {until: {over: {after: turn, when: event.actor == holder}}}}
maneuvers: {prepareN: {tags: [action], effects: {ready: {give: readyN, to: actor}}}}""",
}
TIMED = """
import pathlib, sys, time, rulewright
folder = pathlib.Path(sys.argv[1])
{}
before = time.process_time()
{}
print((time.process_time() - before) / {})
"""
# The first house rule imports the libraries that read a user's file.
LOADED = (
    "rulewright.load('ffg'), rulewright.load(folder.parent / 'first.yaml'); files = sorted(folder.iterdir())"
)
LOAD = TIMED.format(LOADED, "for file in files: rulewright.load(file)", 10)
SIMULATE = TIMED.format(
    "fight = rulewright.Encounter.load('NAME'); fight.simulate(5)", "fight.simulate(150, seed=1)", 1
)
ODDS = TIMED.format(
    "book = rulewright.load('d20')",
    "book.odds('strike', {'actor': 'warrior', 'target': 'goblin', 'target.place': 0}, sample=3000)",
    1,
)


def written(folder, bodies):
    folder.mkdir()
    for number, body in enumerate(bodies):
        head = f"format: 1\nid: house-{number}\nextends: [ffg]\n"
        (folder / f"house-{number}.yaml").write_text(head + body.replace("N", str(number)) + "\n")
    return folder


def in_process(code, folder, python):
    return float(subprocess.check_output([python, "-c", code, folder]))


def start_up(is_first, python):
    with tempfile.TemporaryDirectory() as cache:
        times = [seconds(["-m", "rulewright", *ATTACK], cache, python) for _ in range(1 if is_first else 4)]
    return min(times)


def cases(scratch):
    (scratch / "first.yaml").write_text("format: 1\nid: first\nextends: [ffg]\n")
    for number, (kind, body) in enumerate(KINDS.items()):
        yield f"Load: {kind}", partial(in_process, LOAD, written(scratch / str(number), [body] * 10))
    lint = ["-m", "rulewright", "lint", written(scratch / "all", [*KINDS.values()] * 20)]
    yield "`rulewright lint` on 100 of these", partial(seconds, lint, "off")
    for name in ("barrow-door", "cargo-bay", "customs-post", "roadblock", "toll-bridge"):
        yield f"Simulate `{name}` 150 times", partial(in_process, SIMULATE.replace("NAME", name), scratch)
    yield "Sample a maneuver 3,000 times", partial(in_process, ODDS, scratch)
    yield "Start-up, first run", partial(start_up, True)
    yield "Start-up, later runs", partial(start_up, False)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="the rows that hold these words")
    options = parser.parse_args()
    print("| Work | The other release | This one | Times as fast |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        for label, measure in cases(Path(scratch)):
            if options.only in label:
                rounds = [(measure(options.other), measure(sys.executable)) for _ in range(options.rounds)]
                theirs, ours = map(min, zip(*rounds, strict=True))
                print(f"| {label} | {theirs:.3f} s | {ours:.3f} s | {theirs / ours:.2f} |", flush=True)


if __name__ == "__main__":
    main()
