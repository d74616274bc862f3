"""Plays on a Dask cluster. Only the `cluster` extra installs what this needs."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from rulewright.base.errors import InputError, RulewrightError
from rulewright.base.wording import listed
from rulewright.simulate.workers import Workers

_SECONDS_TO_WAIT = 15


@contextmanager
def on_cluster(address: str) -> Iterator[Workers]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise RulewrightError(
            "--scheduler needs Dask, which the 'cluster' extra installs: pip install 'rulewright[cluster]'"
        ) from None
    example = "give the address that 'dask scheduler' prints, such as tcp://HOST:8786"
    # Given no address, Dask would start a cluster of its own.
    if not address.strip():
        raise InputError(f"--scheduler is empty; {example}")
    settings = import_module("dask.config")
    wait = settings.get("distributed.comm.timeouts.connect", _SECONDS_TO_WAIT, settings.collect())
    try:
        client = distributed.Client(address, timeout=wait, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"no Dask scheduler answers at '{address}' ({error}); {example}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=wait)
        except TimeoutError:
            raise RulewrightError(
                f"the cluster at '{address}' has no workers; start one with: dask worker {address}"
            ) from None
        threads = sum(client.nthreads().values())
        try:
            _check_installed(client)
            with Workers(max(threads, 2), client.get_executor(pure=False)) as workers:
                yield workers
        except (distributed.KilledWorker, CancelledError, OSError) as error:
            raise RulewrightError(
                f"the cluster at '{address}' failed before its runs were played: {error}"
            ) from None


def _check_installed(client: Any) -> None:
    """A worker without Rulewright could not even read its task."""
    lacking = [worker for worker, found in client.run(find_spec, "rulewright").items() if found is None]
    if lacking:
        raise RulewrightError(
            f"Rulewright is not installed on {listed(lacking)}; install it on every worker and on the scheduler"
        )
