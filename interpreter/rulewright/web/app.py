"""The routes. They serve the page alone, and are promised to nobody else.

`POST /api/NAME` takes a JSON object of arguments. The answer is lines of JSON: any number of
`{"progress": ...}`, then one `{"result": ...}` or `{"error": ...}`. Hanging up cancels the work.
"""

import asyncio
import json
import mimetypes
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from rulewright.web.guard import Guard
from rulewright.web.workers import WorkerPool
from rulewright.workbench.calls import answer_to, failure
from rulewright.workbench.files.folder import Folder
from rulewright.workbench.files.jobs import FILE_JOBS
from rulewright.workbench.page import STATIC_FOLDERS, page_file

VIEWS = ("", "roll", "edit", "party", "fight", "simulate", "handbook")

_LINES = "application/x-ndjson"
_LARGEST_REQUEST = 16_000_000


class _Working(Response):
    """Passes on what a worker says, for as long as the browser listens."""

    def __init__(self, workers: WorkerPool, job: str, arguments: dict[str, Any]) -> None:
        super().__init__()
        self._workers, self._job, self._arguments = workers, job, arguments

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def tell(line: bytes) -> None:
            await send({"type": "http.response.body", "body": line, "more_body": True})

        headers = [(b"content-type", _LINES.encode())]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        # The request has been read, so all that is left to receive is its end.
        hung_up = asyncio.ensure_future(receive())
        try:
            await self._workers.run(self._job, self._arguments, tell, hung_up)
        finally:
            hung_up.cancel()
        await send({"type": "http.response.body", "body": b""})


async def _arguments(request: Request) -> dict[str, Any] | None:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > _LARGEST_REQUEST:
                return None
        arguments = json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        return None
    return arguments if isinstance(arguments, dict) else None


def workbench(folder: Folder, workers: WorkerPool) -> ASGIApp:
    # Windows may have these down as plain text, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")

    async def page(request: Request) -> Response:
        return FileResponse(page_file())

    async def api(request: Request) -> Response:
        job, arguments = request.path_params["job"], await _arguments(request)
        if arguments is None:
            return Response(failure("the request is too large, or is not a JSON object"), 400, None, _LINES)
        if job in FILE_JOBS:
            answer = await run_in_threadpool(answer_to, partial(FILE_JOBS[job], folder), arguments)
            return Response(answer, media_type=_LINES)
        return _Working(workers, job, arguments)

    routes = [
        *(Route(f"/{view}", page) for view in VIEWS),
        Route("/api/{job}", api, methods=["POST"]),
        *(
            Mount(f"/static/{inner}", StaticFiles(directory=folder))
            for inner, folder in STATIC_FOLDERS.items()
        ),
    ]
    return Guard(Starlette(routes=routes))
