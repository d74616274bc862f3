"""What the terminal at hand can show."""

import os
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import click

from rulewright.base.progress import Progress, watching
from rulewright.report.grid import one_line
from rulewright.report.panels import EIGHTHS, Pen

_WIDEST = 110
_QUIET_SECONDS = 1.0
_SECONDS_A_TICK = 0.25


def width() -> int:
    """Also where output is piped, lines are kept to a length that can be read."""
    return min(shutil.get_terminal_size((100, 24)).columns, _WIDEST)


def story_width() -> int:
    """0 where output is piped, so that each action stays on its line for a chat or a search."""
    return min(shutil.get_terminal_size((0, 0)).columns, _WIDEST)


def pen() -> Pen:
    try:
        blocks = bool(EIGHTHS.encode(sys.stdout.encoding or "ascii"))
    except (UnicodeError, LookupError):
        blocks = False
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Pen(width(), blocks, partial(click.style, fg="cyan") if coloured else str)


class Status:
    """What long work is doing now."""

    def __init__(self) -> None:
        self._cell: object = ""
        self._step = ""

    def cell(self, number: int, total: int) -> None:
        self._cell, self._step = f"{number:,} of {total:,}", ""

    def follow(self, work: object) -> None:
        """For work that, as text, says how it stands."""
        self._cell = work

    def fights(self, done: int, total: int, noun: str = "fights") -> None:
        self._step = f"{done:,} of {total:,} {noun}"

    def step(self, progress: Progress) -> None:
        step, done, limit = progress
        # A simulation counts its own fights.
        if not any(str(part).endswith((" fights", " days")) for part in (self._cell, self._step)):
            self._step = f"{done:,} of {limit:,} rolls" if step == "sampling" else step

    def __str__(self) -> str:
        return "".join(f", {part}" for part in (self._cell, self._step) if part)


@contextmanager
def showing_progress() -> Iterator[Status]:
    """Keeps one line of a terminal's standard error up to date once work drags, and wipes it afterwards."""
    status, done = Status(), threading.Event()
    ticker = threading.Thread(target=_tick, args=(status, done), daemon=True)
    if sys.stderr.isatty():
        ticker.start()
    try:
        with watching(status.step):
            yield status
    finally:
        done.set()
        if ticker.is_alive():
            ticker.join()


def _tick(status: Status, done: threading.Event) -> None:
    started, longest = time.monotonic(), 0
    while not done.wait(_SECONDS_A_TICK if longest else _QUIET_SECONDS):
        told = one_line(f"working: {time.monotonic() - started:.0f}s{status} (Ctrl-C stops it)")
        line = told[: width() - 1]
        longest = max(longest, len(line))
        click.echo(f"\r{line:<{longest}}", nl=False, err=True)
    if longest:
        click.echo(f"\r{' ' * longest}\r", nl=False, err=True)
