"""The processes that run books. The server stays free to answer, and work that will not stop can be killed."""

import asyncio
import sys
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from rulewright.workbench.calls import failure, line

Tell = Callable[[bytes], Awaitable[None]]

_MOST_AT_ONCE = 6
_MOST_IDLE = 3
_LONGEST_LINE = 256_000_000
_GRACE_SECONDS = 2
"""How long cancelled work has to stop by itself, which keeps the books that its process has loaded."""


class _Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self.process, self._requests, self._answers = process, process.stdin, process.stdout
        self.subjects: deque[str] = deque(maxlen=4)

    def send(self, **message: Any) -> None:
        self._requests.write(line(**message))

    async def relay(self, tell: Tell) -> None:
        """Raises `EOFError` if the process ends first."""
        while (said := await self._answers.readuntil()).startswith(b'{"progress"'):
            await tell(said)
        await tell(said)

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.communicate()


class WorkerPool:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._all: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._room = asyncio.Semaphore(_MOST_AT_ONCE)
        self._closed = False

    async def run(
        self, job: str, arguments: dict[str, Any], tell: Tell, cancelled: asyncio.Future[Any]
    ) -> None:
        async with self._room:
            if cancelled.done() or self._closed:
                return
            worker = await self._take(repr(arguments.get("file") or arguments.get("books")))
            worker.send(job=job, arguments=arguments)
            relaying = asyncio.ensure_future(worker.relay(tell))
            await asyncio.wait([relaying, cancelled], return_when=asyncio.FIRST_COMPLETED)
            if not relaying.done():
                worker.send(cancel=True)
            try:
                await asyncio.wait_for(relaying, _GRACE_SECONDS)
            except (TimeoutError, EOFError, asyncio.LimitOverrunError):
                await self._end(worker)
                if not self._closed:
                    await tell(failure("the work ended without an answer; it may have run out of memory"))
                return
            self._idle.append(worker)
            if len(self._idle) > _MOST_IDLE:
                await self._end(self._idle.pop(0))

    async def _take(self, subject: str) -> _Worker:
        """By preference, one that has the same books loaded already."""
        self._idle = [worker for worker in self._idle if worker.process.returncode is None]
        if self._idle:
            worker = max(reversed(self._idle), key=lambda idle: subject in idle.subjects)
            self._idle.remove(worker)
        else:
            worker = await self._start()
        if subject not in worker.subjects:
            worker.subjects.append(subject)
        return worker

    async def _start(self) -> _Worker:
        # -P keeps Python from importing anything out of the folder of books.
        # What a killed simulation leaves is cleared up, and is nothing to warn of.
        command = [
            sys.executable,
            "-P",
            "-Wignore:resource_tracker:UserWarning",
            "-m",
            "rulewright.web.worker",
        ]
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *command, cwd=self._root, stdin=pipe, stdout=pipe, limit=_LONGEST_LINE, start_new_session=True
        )
        self._all.add(worker := _Worker(process))
        return worker

    async def _end(self, worker: _Worker) -> None:
        self._all.discard(worker)
        await worker.end()

    async def close(self) -> None:
        self._closed = True
        for worker in list(self._all):
            with suppress(ProcessLookupError):
                worker.process.kill()
            await worker.process.wait()
