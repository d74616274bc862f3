"""Plays on a Dask cluster. Only the `cluster` extra installs what this needs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from rulewright.base.errors import InputError, RulewrightError, reason_of
from rulewright.base.extras import require
from rulewright.base.wording import listed
from rulewright.simulate.watching import ClusterWatch, patience
from rulewright.simulate.workers import Workers


@contextmanager
def on_cluster(address: str) -> Iterator[Workers]:
    require("cluster", "--scheduler", "distributed")
    example = "give the address that 'dask scheduler' prints, such as tcp://HOST:8786"
    # Given no address, Dask would start a cluster of its own.
    if not address.strip():
        raise InputError(f"--scheduler is empty; {example}")
    try:
        client = import_module("distributed").Client(address, timeout=patience(), set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(
            f"no Dask scheduler answers at '{address}' ({reason_of(error)}); {example}"
        ) from None
    try:
        watch = ClusterWatch(client, has_had_workers=True)
        with watch.explaining():
            threads = _threads_ready(client, address)
        with Workers(max(threads, 2), client.get_executor(pure=False), watch) as workers:
            yield workers
    finally:
        # A scheduler that has gone cannot be taken leave of.
        with suppress(OSError):
            client.close(timeout=patience())


def _threads_ready(client: Any, address: str) -> int:
    try:
        client.wait_for_workers(1, timeout=patience())
    except TimeoutError:
        raise RulewrightError(
            f"the cluster at '{address}' has no workers; start one with: dask worker {address}"
        ) from None
    # A worker without Rulewright could not even read its task.
    lacking = [worker for worker, found in client.run(find_spec, "rulewright").items() if found is None]
    if lacking:
        raise RulewrightError(
            f"Rulewright is not installed on {listed(lacking)}; install it on every worker and on the scheduler"
        )
    return sum(client.nthreads(callback_timeout=patience()).values())
