"""Asks for odds that are too big in many ways, and fails unless each is refused in under a gigabyte.

python tools/bench_odds/too_big.py [KIND]...
"""

import json
import sys
from pathlib import Path

from measuring import in_fresh_process, peak_megabytes, timed

import rulewright

QUESTIONS = {
    "pools": [
        "100000d6",
        "1d2000000000",
        "1d900000 + 1d900000",
        "1000d1000kh500",
        "100d100!kh50",
        "(1d1000)d(1d1000)",
        "symbols(40y + 40g + 40b + 40r + 40p + 40k)",
    ],
    "joint": ["scatter(100)", "scatter(31)", "tangle(100)", "1d3000 * 1d3000"],
    "lists": [
        "faces(30d20)",
        "faces(100000d2)",
        "[1d6 for i in range(1, 30)]",
        "range(1, 1d50000)",
        "sum([1d6 for i in range(1, 50000)])",
    ],
    "throws": ["nested(20)", "paired(200)", "widest(1000)", "arrays(30)", "cancel_lower(60)"],
    "loops": [
        "duel(1000, 1000)",
        "battle(1000, 1000)",
        "ruin(5000, 10000)",
        "wander(60)",
        "drift(2)",
        "tries(1000000)",
        "history()",
    ],
    "numbers": [
        "1d900000 * 10^990",
        "[x * 10^990 for x in range(1, 1d5000)]",
        "1d1000 / 1d1000",
        "1d700 * 10^900 / (1d700 + 7^900)",
        "doubling()",
    ],
}
PATIENCE = 120
MOST_MEGABYTES = 1_000


def measure(question):
    book = rulewright.load(Path(__file__).with_suffix(".yaml"))

    def is_refused():
        try:
            book.odds(question)
        except rulewright.LimitError as error:
            return "--sample" in str(error)
        return False

    refused, seconds = timed(is_refused)
    return {"refused": refused, "seconds": seconds, "megabytes": peak_megabytes()}


def main(kinds):
    print("| Kind | Question | Refused after | Peak memory |\n| --- | --- | --- | --- |")
    wrong = []
    for kind in kinds or QUESTIONS:
        for question in QUESTIONS[kind]:
            run = in_fresh_process(__file__, "--one", question, patience=PATIENCE)
            if run:
                print(
                    f"| {kind} | `{question}` | {run['seconds']:.1f} s | {run['megabytes']:.0f} MB |",
                    flush=True,
                )
            if not (run and run["refused"]) or run["megabytes"] > MOST_MEGABYTES:
                wrong.append(question)
    if wrong:
        sys.exit(f"not refused in time and memory: {'; '.join(wrong)}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        print(json.dumps(measure(sys.argv[2])))
    else:
        main(sys.argv[1:])
