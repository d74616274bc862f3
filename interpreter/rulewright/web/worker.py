"""One worker process: it reads jobs as lines of JSON, and does them one at a time in the current folder."""

import gc
import json
import os
import signal
import sys
import threading
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from rulewright.workbench.answering import Reporter, answer
from rulewright.workbench.state import Workbench

_Queue = SimpleQueue[tuple[dict[str, Any], threading.Event]]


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
    cancelled = threading.Event()
    bench = Workbench(Path.cwd(), Reporter(_say, lambda: cancelled.is_set()), jobs=None)
    while True:
        message, cancelled = queue.get()
        _say(answer(bench, message["job"], message["arguments"]))


if __name__ == "__main__":
    main()
