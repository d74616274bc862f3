"""Times a whole `rulewright` process against one that only imports the libraries it stands on.

    python tools/bench_startup.py [--rounds N] [-- ARGUMENTS...]

The cache is in a scratch folder, which is emptied before each first run. Times are medians of alternating
rounds: CPU time where the system reports that of child processes, else time on the clock.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
from statistics import median

ATTACK = ["roll", "-b", "d6-house", "attack", "skill=5D+1", "difficulty=15", "damage=5D", "strength=3D"]
IMPORTS = "import lark, ruamel.yaml, jsonschema, click"


def clock() -> float:
    if sys.platform == "win32":
        return time.perf_counter()
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(arguments: list[str], cache: str, python: str = sys.executable) -> float:
    environment = os.environ | {"RULEWRIGHT_CACHE": cache}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = clock()
    subprocess.run([python, *arguments], env=environment, stdout=subprocess.DEVNULL, check=True)
    return clock() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("arguments", nargs="*", default=ATTACK)
    options = parser.parse_args()
    command = ["-m", "rulewright", *options.arguments]
    runs = {f"`{IMPORTS}`": ["-c", IMPORTS], "First run": command, "Second run": command}
    # Python compiles the project's modules just once, as an installer would.
    seconds(command, "off")
    rounds = []
    for _ in range(options.rounds):
        with tempfile.TemporaryDirectory() as cache:
            rounds.append([seconds(arguments, cache) for arguments in runs.values()])
    medians = [median(times) for times in zip(*rounds, strict=True)]
    print(f"rulewright {' '.join(options.arguments)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, median of {options.rounds}\n")
    print("| Process | Time | Ratio |\n| --- | --- | --- |")
    for name, taken in zip(runs, medians, strict=True):
        print(f"| {name} | {taken * 1000:.0f} ms | {taken / medians[0]:.2f}x |")


if __name__ == "__main__":
    main()
