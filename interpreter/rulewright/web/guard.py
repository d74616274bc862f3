"""Turns away whatever does not come from the workbench's own page, and tells the browser to trust nothing else."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulewright.workbench.page import POLICY

# Another site can point its own name at this address, but cannot then send one of these as the Host.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")

_HEADERS = {
    "content-security-policy": f"{POLICY}; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


def _refusal(method: str, headers: Headers) -> str:
    host = headers.get("host", "").lower()
    if not _LOOPBACK.fullmatch(host):
        return "The workbench answers only at 127.0.0.1 and localhost."
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
        return "The workbench answers only its own page."
    is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if method in ("GET", "HEAD"):
        is_link = headers.get("sec-fetch-dest") == "document"
        return "The workbench answers only its own page." if is_foreign and not is_link else ""
    # A form on another site cannot send JSON, and a script there must first ask leave, which is never given.
    if is_foreign or headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        return "The workbench takes only JSON, from its own page."
    return ""


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = _refusal(scope["method"], Headers(scope=scope))
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send_guarded)
