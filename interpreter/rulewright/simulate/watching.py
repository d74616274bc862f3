"""Notices when a Dask cluster can play no more. Dask itself would wait for a worker for ever."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, Future, wait
from contextlib import contextmanager, suppress
from importlib import import_module
from time import monotonic
from typing import Any

from rulewright.base.errors import RulewrightError, reason_of

_SECONDS_TO_WAIT = 15
_SECONDS_A_LOOK = 0.5


class WorkersLost(RulewrightError):
    """No more runs can be played. Those that have been counted are sound."""


def patience() -> float:
    """Seconds to wait for a scheduler or a worker: the user's own Dask setting, if there is one."""
    settings = import_module("dask.config")
    chosen = settings.get("distributed.comm.timeouts.connect", _SECONDS_TO_WAIT, settings.collect())
    return float(import_module("dask.utils").parse_timedelta(chosen))


class ClusterWatch:
    def __init__(self, client: Any, *, has_had_workers: bool = False) -> None:
        """A cluster that grows on demand may take any time to start its first worker."""
        self._client = client
        self._name = f"the cluster at '{client.scheduler.address}'" if client.scheduler else "the cluster"
        self._patience = patience()
        self._has_had_workers = has_had_workers

    @classmethod
    def of(cls, executor: Executor | None) -> "ClusterWatch | None":
        """None unless it is Dask's, which has no public way back to its client."""
        is_dask = type(executor).__module__.startswith("distributed.")
        return cls(client) if is_dask and (client := getattr(executor, "_client", None)) else None

    def wait_for(self, future: Future[Any]) -> None:
        """What it raises, other than `WorkersLost`, is for `explaining` to put into words."""
        last_seen = monotonic()
        while not wait([future], _SECONDS_A_LOOK).done:
            if not self._is_connected():
                raise ConnectionError
            if self._client.nthreads(callback_timeout=self._patience):
                last_seen, self._has_had_workers = monotonic(), True
            elif self._has_had_workers and monotonic() - last_seen > self._patience:
                raise WorkersLost(
                    f"{self._name} lost its last worker, and none came back in {self._patience:g} seconds;"
                    " that worker's log may say why"
                )
        self._has_had_workers = True

    def _is_connected(self) -> bool:
        return bool(self._client.status == "running")

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Dask fails in many ways that share no class, and hands on whatever a worker raised."""
        try:
            yield
        except RulewrightError:
            raise
        except Exception as error:
            raise WorkersLost(self._reason(error)) from error

    def _reason(self, error: Exception) -> str:
        if isinstance(error, ConnectionError | TimeoutError) or not self._is_connected():
            return f"the scheduler of {self._name} has stopped, or can no longer be reached"
        if isinstance(error, CancelledError):
            return f"{self._name} cancelled the runs; it may have been restarted or shut down"
        # A result that is lost with its worker, between being reported and being fetched, fails in Dask's own code.
        with suppress(OSError):
            if not self._client.nthreads(callback_timeout=self._patience):
                return f"{self._name} lost its last worker; that worker's log may say why"
        return f"{self._name} failed: {reason_of(error)}"
