"""The handbook of a book, to read in the page or to download."""

import base64
import io
import zipfile
from typing import Any

from rulewright.handbook.site import handbook_files
from rulewright.workbench.state import Workbench


def handbook(bench: Workbench, books: list[str], players: bool) -> dict[str, Any]:
    with bench.reporting():
        files = handbook_files(bench.book(books).book, None, players=players)
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"handbook/{name}", text)
    shown = {
        name: text for name, text in files.items() if name.endswith(".html") or name == "search-index.js"
    }
    return {"files": shown, "zip": base64.b64encode(stream.getvalue()).decode()}
