"""Does one job at a time for whoever runs the workbench, telling of its progress, until it is called off."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from rulewright.workbench.calls import answer_to, failure, line
from rulewright.workbench.jobs import job_called
from rulewright.workbench.state import Workbench

_SECONDS_BETWEEN_REPORTS = 0.1


class _CalledOff(BaseException):
    """Not an `Exception`, so that nothing on the way takes it for a fault."""


class Reporter:
    """A workbench's `report`. It says lines of JSON, and ends the work once that `is_called_off`."""

    def __init__(self, say: Callable[[bytes], object], is_called_off: Callable[[], bool]) -> None:
        self._say, self._is_called_off = say, is_called_off
        self._reported = 0.0

    def __call__(self, what: str, done: int = 0, total: int = 0, partial: object = None) -> None:
        if partial or time.monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
            if self._is_called_off():
                raise _CalledOff
            self._reported = time.monotonic()
            self._say(line(progress={"what": what, "done": done, "total": total, "partial": partial}))


def answer(bench: Workbench, job: str, arguments: dict[str, Any]) -> bytes:
    if (function := job_called(job)) is None:
        return failure("there is no such job")
    try:
        return answer_to(partial(function, bench), arguments)
    except _CalledOff:
        return failure("stopped")
