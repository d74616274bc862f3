"""Times house rules over a game that the process has loaded already, against another release.

    python tools/bench_house_rules.py OTHER_PYTHON [--rounds N]

OTHER_PYTHON has the other release installed. Each side is a fresh process that loads `ffg` and then each house rule,
or that lints a folder of 100 of them. No two house rules are the same. The least CPU time of the rounds is kept.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

KINDS = {
    "A constant": "change: {constants: {quality_price: previous + 1N}}",
    "A modifier": "modifiers: {keenN: {to: combat_check.pool, add: 1boost}}",
    "A step of the rule that every check calls": "change: {rules: {check: {steps: {net_success: previous + 1N}}}}",
    "A field of every fighter, and a trigger": """
change: {sheets: {fighter: {gritN: {type: integer, default: 1}}}}
maneuvers:
  steelN: {after: turn, requires: {mine: event.actor == actor}, effects: {up: {set: actor.gritN, to: value + 1}}}""",
    "A condition, and an action that gives it": """
conditions: {readyN: {until: {over: {after: turn, when: event.actor == holder}}}}
maneuvers: {prepareN: {tags: [action], effects: {ready: {give: readyN, to: actor}}}}""",
}
MEASURE = """
import pathlib, sys, time, rulewright
work, folder = sys.argv[1], pathlib.Path(sys.argv[2])
rulewright.load("ffg"), rulewright.load(folder.parent / "first.yaml")
files, before = sorted(folder.iterdir()), time.process_time()
if work == "lint":
    assert not [found for found in rulewright.lint(folder) if found.severity == "error"]
else:
    for file in files:
        rulewright.load(file)
print((time.process_time() - before) / (1 if work == "lint" else len(files)))
"""


def written(folder, bodies):
    folder.mkdir()
    for number, body in enumerate(bodies):
        head = f"format: 1\nid: house-{number}\nextends: [ffg]\n"
        (folder / f"house-{number}.yaml").write_text(head + body.replace("N", str(number)) + "\n")
    return folder


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other")
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    print("| House rule | The other release | This one | Ratio |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        # So that the libraries which read a user's file have been imported on both sides.
        Path(scratch, "first.yaml").write_text("format: 1\nid: first\nextends: [ffg]\n")
        cases = [(kind, "load", [body] * 10) for kind, body in KINDS.items()]
        cases.append(("`lint` of 100, of all these kinds", "lint", [*KINDS.values()] * 20))
        for number, (label, work, bodies) in enumerate(cases):
            command = ["-c", MEASURE, work, written(Path(scratch, str(number)), bodies)]
            rounds = [
                [
                    float(subprocess.check_output([python, *command]))
                    for python in (options.other, sys.executable)
                ]
                for _ in range(options.rounds)
            ]
            theirs, ours = map(min, zip(*rounds, strict=True))
            print(f"| {label} | {theirs:.3f} s | {ours:.3f} s | {theirs / ours:.1f}x |", flush=True)


if __name__ == "__main__":
    main()
