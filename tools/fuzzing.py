"""What the fuzzers share: the loop, the caps, and what counts as a failure."""

import argparse
import signal
import sys
import traceback
from collections import Counter
from pathlib import Path
from random import Random

import rulewright
from rulewright.lints.codes import all_codes

LIMITS = rulewright.Limits(
    steps=50_000, odds_work=50_000, outcomes=10_000, dice=2_000, items=2_000, effects=500
)
"""Low, so that a try is quick and often meets a limit."""

_SECONDS_A_TRY = 5
_MEMORY = 2**30


class TooSlow(BaseException):
    pass


def check_told(diagnostics):
    """Each finding has a known code, a place, a cause and a fix, and is safe to print."""
    for found in diagnostics:
        assert found.severity in all_codes()[found.code].severities, found.code
        assert (1, 1) <= (found.line, found.column) <= (found.end_line, found.end_column), found.code
        assert found.message and found.hint, found.code
        check_printable(str(found))


def check_printable(text):
    assert text.replace("\n", "").isprintable(), "a control character is printed"


def attempt(work, *arguments, **options):
    """The result, or None after a proper refusal."""
    try:
        return work(*arguments, **options)
    except rulewright.RulewrightError as error:
        check_printable(str(error))
        check_told(error.diagnostics)
        return None


def _too_slow(*_):
    raise TooSlow


def _kind_of(error):
    frames = traceback.extract_tb(error.__traceback__)
    last = next((frame for frame in reversed(frames) if "interpreter" in frame.filename), frames[-1])
    detail = str(error)[:40] if isinstance(error, AssertionError) else ""
    return f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno} {detail}"


def main(description, make, try_out):
    """`make` gives an input from a generator, and `try_out` says how far it got. It needs a Unix."""
    import resource

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seed", type=int, default=0, help="of the first try; each try takes the next")
    parser.add_argument("--tries", type=int, default=10_000)
    options = parser.parse_args()
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    signal.signal(signal.SIGPROF, _too_slow)
    outcomes, failures = Counter(), Counter()
    for seed in range(options.seed, options.seed + options.tries):
        made = make(Random(seed))
        signal.setitimer(signal.ITIMER_PROF, _SECONDS_A_TRY)
        try:
            outcomes[try_out(made)] += 1
        except (Exception, TooSlow) as error:
            failures[kind := _kind_of(error)] += 1
            if failures[kind] == 1:
                print(f"--seed {seed} --tries 1: {kind} {error!s:.200}\n  {made!r:.200}", flush=True)
            if options.tries == 1:
                print(made)
                raise
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{options.tries:,} tries: {dict(outcomes)}; {failures.total()} failures of {len(failures)} kinds")
    sys.exit(bool(failures))
