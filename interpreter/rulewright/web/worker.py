"""One worker process: it reads jobs as lines of JSON, and does them one at a time in the current folder."""

import gc
import json
import os
import signal
import sys
import threading
import time
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from rulewright.workbench.calls import answer_to, failure, line
from rulewright.workbench.jobs import JOBS
from rulewright.workbench.state import Workbench

_Queue = SimpleQueue[tuple[dict[str, Any], threading.Event]]

_SECONDS_BETWEEN_REPORTS = 0.1


class _Cancelled(BaseException):
    """Not an `Exception`, so that nothing on the way takes it for a fault."""


class _Reporter:
    def __init__(self) -> None:
        self.cancelled = threading.Event()
        self._reported = 0.0

    def __call__(self, what: str, done: int = 0, total: int = 0, partial: object = None) -> None:
        if self.cancelled.is_set():
            raise _Cancelled
        if partial or time.monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
            self._reported = time.monotonic()
            _say(line(progress={"what": what, "done": done, "total": total, "partial": partial}))


def _listen(queue: _Queue) -> None:
    cancelled = threading.Event()
    for text in sys.stdin.buffer:
        message = json.loads(text)
        if "cancel" in message:
            cancelled.set()
        else:
            queue.put((message, cancelled := threading.Event()))
    # The server has gone, so nobody waits for the work in hand.
    os._exit(0)


def _say(said: bytes) -> None:
    sys.stdout.buffer.write(said)
    sys.stdout.buffer.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A book is many small objects and no garbage.
    gc.set_threshold(1_000_000)
    queue: _Queue = SimpleQueue()
    threading.Thread(target=_listen, args=[queue], daemon=True).start()
    reporter = _Reporter()
    bench = Workbench(Path.cwd(), reporter)
    while True:
        message, reporter.cancelled = queue.get()
        try:
            if job := JOBS.get(message["job"]):
                _say(answer_to(partial(job, bench), message["arguments"]))
            else:
                _say(failure("there is no such job"))
        except _Cancelled:
            _say(failure("stopped"))


if __name__ == "__main__":
    main()
