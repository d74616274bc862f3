"""Listens on the loopback address until it is interrupted."""

import asyncio
import errno
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn

from rulewright.base.errors import InputError
from rulewright.web.app import workbench
from rulewright.web.workers import WorkerPool
from rulewright.workbench.files.folder import Folder

HOST = "127.0.0.1"
USUAL_PORT = 8420


def serve(root: Path, books: Sequence[str], port: int | None, ready: Callable[[str], object]) -> None:
    """`ready` is given the address. With no `port` it is the usual one, which bookmarks rely on, if that is free."""
    folder = Folder(root, [*map(Folder(root).reference, books)])
    with _listening(port) as listener:
        ready(f"http://{HOST}:{listener.getsockname()[1]}/")
        with suppress(KeyboardInterrupt):
            asyncio.run(_run(listener, folder))


async def _run(listener: socket.socket, folder: Folder) -> None:
    workers = WorkerPool(folder.root)

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # Or it would wait for the answers that are still being worked out.
            await workers.close()
            await super().shutdown(sockets)

    config = uvicorn.Config(
        workbench(folder, workers),
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    await Server(config).serve([listener])


def _listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((HOST, 0))
        why = "is in use" if error.errno == errno.EADDRINUSE else "cannot be used"
        raise InputError(f"port {port} {why}; choose another with --port, or leave that out") from None
