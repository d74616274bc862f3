"""Checking makes many small objects that last. Searching them for garbage as they are made took half of its time.

Examples are checked with the collector running, since each leaves a copy of the program's index behind.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
