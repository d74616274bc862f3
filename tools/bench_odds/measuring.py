"""What the benchmarks of odds share."""

import gc
import json
import subprocess
import sys
from time import process_time


def timed(work):
    """Its result and its CPU seconds. The garbage of imports and loading is collected beforehand."""
    gc.collect()
    start = process_time()
    return work(), process_time() - start


def peak_megabytes():
    if sys.platform == "win32":
        return float("nan")
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def in_fresh_process(script, *arguments, patience=None):
    """The JSON that it prints; None if it had to be stopped."""
    command = [sys.executable, str(script), *arguments]
    try:
        return json.loads(
            subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=patience).stdout
        )
    except subprocess.TimeoutExpired:
        return None
