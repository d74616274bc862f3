"""What it costs to refuse or answer each of the tests' hostile inputs at the default limits: python tools/bench_hostile.py"""

import json
import runpy
import subprocess
import sys
from pathlib import Path

from rulewright import Limits

SCRIPT = Path(__file__).resolve().parents[1] / "tests" / "hostile" / "hostile_books.py"


def main():
    print("| Input | Ends with | Time | Peak memory |\n| --- | --- | --- | --- |")
    inputs = runpy.run_path(str(SCRIPT))
    for name in (*inputs["BOOKS"], *inputs["ASKED"]):
        told = subprocess.check_output([sys.executable, SCRIPT, str(Limits().steps), name])
        _, code, seconds, peak = json.loads(told)
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"| {name} | `{code}` | {seconds:.1f} s | {megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
