"""Advice on odds that are too big, as it can be typed wherever the question was asked."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from rulewright.base.diagnostics import Remedy
from rulewright.base.errors import Fault

NOTHING_CHANGED = (
    "nothing in this maneuver changes the answer; the odds run only to its end,"
    " so whatever it sets up for later is not counted"
)


class Wording(NamedTuple):
    estimate: str
    narrow: str
    raise_limit: str = ""


PYTHON = Wording(
    "estimate the odds with sample={rolls}, which is the command line's --sample",
    "ask about one thing, as in of='{example}'",
    "load the book with a higher Limits({limit}=...)",
)
COMMAND_LINE = Wording(
    "estimate the odds with --sample N, such as --sample {rolls}", "ask about one thing, as in --of {quoted}"
)
PROMPT = Wording(
    "estimate the odds by adding 'sample {rolls}'", "ask about one thing, by adding 'of {example}'"
)
_FORM = Wording("estimate the odds from rolls", "ask for the odds of one thing, such as {example}")

_wording = ContextVar("wording", default=PYTHON)


@contextmanager
def advising(wording: Wording) -> Iterator[None]:
    token = _wording.set(wording)
    try:
        yield
    finally:
        _wording.reset(token)


def to_be_estimated(fault: Fault, *, rolls: int = 100_000, example: str = "", otherwise: str = "") -> Fault:
    """`example` is a narrower thing to ask about, where that would help."""

    def hint(wording: Wording) -> str:
        ways = [
            wording.narrow * bool(example),
            wording.estimate,
            "{otherwise}" * bool(otherwise),
            wording.raise_limit * bool(fault.limit),
        ]
        quoted = f'"{example}"' if "(" in example else example
        words = {
            "rolls": rolls,
            "example": example,
            "quoted": quoted,
            "otherwise": otherwise,
            "limit": fault.limit,
        }
        return "; or ".join(filter(None, ways)).format_map(words)

    fault.hint = hint(_wording.get())
    return fault.mended_by(Remedy(hint=hint(_FORM), can_estimate=True))
