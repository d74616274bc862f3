"""Cuts runs into batches, has them played here or elsewhere, and hands back their counts in order."""

import os
import pickle
import signal
import threading
import zlib
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from functools import lru_cache
from importlib.metadata import version
from time import perf_counter
from typing import Protocol, Self

from rulewright.base.errors import InputError, RulewrightError
from rulewright.base.progress import stop_reporting
from rulewright.simulate.tally import Count
from rulewright.simulate.watching import ClusterWatch, WorkersLost

_SECONDS_HERE, _SECONDS_AWAY = 0.1, 0.3
"""What a batch should take: long enough to be worth sending, and short enough to stop promptly."""
_BATCHES_A_WORKER = 2
_UNKNOWN_WORKERS = 8
_WORTH_SHARING = 3.0
"""Seconds of work left, beyond which starting processes pays."""
_MOST_PROCESSES = 61
"""Windows can wait on no more."""

Timed = tuple[Count, float]


class Plan(Protocol):
    """It must pickle."""

    def play(self, runs: range) -> Count: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Who plays. Processes that it starts are kept from one plan to the next, until it is closed."""

    def __init__(
        self, jobs: int | None = 1, executor: Executor | None = None, watch: ClusterWatch | None = None
    ) -> None:
        """With `jobs` None, it works alone at first, and turns to all the cores if there is much to do."""
        if jobs is not None and (type(jobs) is not int or jobs < 1):
            raise InputError("jobs is a number of processes, at least 1")
        if executor is not None and not callable(getattr(executor, "submit", None)):
            raise InputError(
                "an executor is a concurrent.futures.Executor; for Dask, pass client.get_executor()"
            )
        self._is_patient = jobs is None
        self._jobs = jobs or cores()
        self._executor = executor
        self._watch = watch or ClusterWatch.of(executor)
        self._own: Executor | None = None
        self._worked_alone = 0.0
        if executor is not None and self._jobs == 1:
            self._jobs = getattr(executor, "_max_workers", _UNKNOWN_WORKERS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._own:
            self._own.shutdown(wait=True, cancel_futures=True)

    def counts(self, plan: Plan, runs: int, done: int = 0) -> Generator[Count, None, None]:
        """One for each batch after run `done`. Batches are sized by the clock, which changes nothing in their sum."""
        size, warm = 1, done + 3
        while done < runs and self._executor is None and (self._jobs == 1 or self._is_patient):
            count, seconds = _timed(plan, range(done + 1, min(done + size, runs) + 1))
            done += count.runs
            size = _next_size(count.runs, seconds, _SECONDS_HERE)
            self._worked_alone += seconds
            # The first runs compile the book, and say little about the rest.
            left = seconds / count.runs * (runs - done) if done > warm else 0
            if max(left, self._worked_alone) > _WORTH_SHARING and self._worked_alone > _SECONDS_AWAY:
                self._is_patient = False
            yield count
        if done < runs:
            with self._watch.explaining() if self._watch else _explaining():
                yield from self._shared(plan, done, runs)

    def _shared(self, plan: Plan, sent: int, runs: int) -> Generator[Count, None, None]:
        if self._executor is None:
            self._executor = self._own = _processes(min(self._jobs, cores() * 4, _MOST_PROCESSES))
        parcel, release = zlib.compress(pickle.dumps(plan), 1), _release()
        waiting: deque[Future[Timed]] = deque()
        room, size = self._jobs * _BATCHES_A_WORKER, 1
        try:
            while waiting or sent < runs:
                while sent < runs and len(waiting) < room:
                    # Towards the end the batches shrink, so that all the workers finish together.
                    last = sent + max(1, min(size, (runs - sent) // self._jobs))
                    batch = range(sent + 1, last + 1)
                    waiting.append(self._executor.submit(play_parcel, release, parcel, batch))
                    sent = last
                if self._watch:
                    self._watch.wait_for(waiting[0])
                count, seconds = waiting[0].result()
                waiting.popleft()
                size = _next_size(count.runs, seconds, _SECONDS_AWAY)
                yield count
        finally:
            for future in waiting:
                future.cancel()


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise WorkersLost(
            "a worker process ended before its runs were played. It may have run out of memory; or, in a script,"
            " the call is not under `if __name__ == '__main__':`"
        ) from None
    except CancelledError:
        raise WorkersLost("the executor cancelled the runs; it may have been shut down") from None


def _next_size(runs: int, seconds: float, wanted: float) -> int:
    return max(1, min(int(runs * wanted / max(seconds, 1e-6)), runs * 16))


def _timed(plan: Plan, runs: range) -> Timed:
    started = perf_counter()
    return plan.play(runs), perf_counter() - started


@lru_cache(maxsize=1)
def _release() -> str:
    return version("rulewright")


def play_parcel(release: str, parcel: bytes, runs: range) -> Timed:
    """What a worker is asked to do."""
    if release != _release():
        raise RulewrightError(
            f"a worker has Rulewright {_release()}, and this is {release}; install the same release on all of them"
        )
    return _timed(_unpacked(parcel), runs)


@lru_cache(maxsize=2)
def _unpacked(parcel: bytes) -> Plan:
    """Kept, so that a worker compiles a book once for all its batches."""
    plan: Plan = pickle.loads(zlib.decompress(parcel))
    return plan


def _processes(jobs: int) -> Executor:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    # A fork would copy the locks that other threads hold.
    is_unsafe = method == "fork" and threading.active_count() > 1
    return ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn" if is_unsafe else method), _serve)


def _serve() -> None:
    """Ctrl-C is for the parent to deal with, and a worker does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    stop_reporting()
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
