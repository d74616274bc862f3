"""Where a site's page gets Pyodide: from that project's CDN, or from a copy inside the site."""

import json
from pathlib import Path
from typing import NamedTuple

from rulewright.base.errors import InputError
from rulewright.base.wording import listed

VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"

_SIZES = {"pyodide.asm.wasm": 9_597_892, "python_stdlib.zip": 2_545_550, "pyodide-lock.json": 119_077}
"""What Pyodide fetches for itself, in bytes, for the bar of progress."""
_SCRIPTS = ("pyodide", "pyodide.asm")


class Runtime(NamedTuple):
    address: str
    """Of its folder: from the site's own, or in full."""
    suffix: str
    """Of its scripts."""
    size: int
    files: dict[str, bytes]
    version: str


def from_cdn() -> Runtime:
    return Runtime(CDN, ".mjs", sum(_SIZES.values()), {}, VERSION)


def copied_from(folder: Path) -> Runtime:
    names = [*(f"{script}.mjs" for script in _SCRIPTS), *_SIZES]
    # Where npm and Pyodide's own archives unpack it.
    places = [folder / inner for inner in ("", "pyodide", "package", "node_modules/pyodide")]
    found = next((place for place in places if (place / names[0]).is_file()), folder)
    if lacking := [name for name in names if not (found / name).is_file()]:
        why = f"it has no {listed(lacking, 'or')}" if folder.is_dir() else "there is no such folder"
        raise InputError(
            f"'{folder}' is not a copy of Pyodide {VERSION}: {why}."
            f" Run 'npm install pyodide@{VERSION}', and give --pyodide node_modules/pyodide"
        )
    # Many hosts do not know .mjs for a script, and a browser then refuses it.
    files = {f"pyodide/{name.replace('.mjs', '.js')}": (found / name).read_bytes() for name in names}
    size = sum(len(files[f"pyodide/{name}"]) for name in _SIZES)
    return Runtime("pyodide/", ".js", size, files, _version_in(found))


def _version_in(folder: Path) -> str:
    try:
        return str(json.loads((folder / "package.json").read_bytes())["version"])
    except (OSError, ValueError, LookupError, TypeError):
        return ""
