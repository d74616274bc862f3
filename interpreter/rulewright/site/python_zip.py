"""Rulewright and its libraries as one archive for Pyodide, taken from this very install."""

import io
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution, version
from importlib.util import find_spec
from pathlib import Path

from rulewright.base.data import data_folder

_LIBRARIES = {
    "attrs": ["attr", "attrs"],
    "charset-normalizer": ["charset_normalizer"],
    "jmespath": ["jmespath"],
    "jsonschema": ["jsonschema"],
    "jsonschema-specifications": ["jsonschema_specifications"],
    "lark": ["lark"],
    "markupsafe": ["markupsafe"],
    "referencing": ["referencing"],
    "ruamel.yaml": ["ruamel.yaml"],
    "wcwidth": ["wcwidth"],
}
"""Each with its modules. Any compiled part of these is only a faster copy."""

_UNUSED_FOLDERS = {"__pycache__", "benchmarks", "cli", "lsp", "static", "tests", "web"}
_UNUSED_SUFFIXES = {".c", ".pxd", ".pyc", ".pyd", ".pyi", ".pyx", ".so"}


def python_zip() -> bytes:
    """The same install gives the same bytes, so a site that is written again is not downloaded again."""
    package = Path(__file__).parents[1]
    files = dict(_under(package, "rulewright"))
    for name in ("rulebooks", "schemas"):
        files.update(_under(data_folder(name), f"rulewright/{name}"))
    for module in (module for modules in _LIBRARIES.values() for module in modules):
        spec = find_spec(module)
        assert spec and spec.origin
        files.update(_under(Path(spec.origin).parent, module.replace(".", "/")))
    files |= {path.name: path.read_bytes() for path in (package / "site" / "stand_ins").glob("[a-z]*.py")}
    files["rulewright.dist-info/METADATA"] = f"Name: rulewright\nVersion: {version('rulewright')}\n".encode()
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return stream.getvalue()


def licences() -> str:
    """Of all that is in the archive."""
    told = []
    for found in map(distribution, ["rulewright", *_LIBRARIES]):
        paths = [path for path in found.files or () if path.name.upper().startswith(("LICEN", "COPYING"))]
        told += [f"==== {found.name} {found.version} ====", *(path.read_text("utf-8") for path in paths)]
    return "\n\n".join(told)


def _under(folder: Path, name: str) -> Iterator[tuple[str, bytes]]:
    for path in folder.rglob("*"):
        inner = path.relative_to(folder)
        if path.is_file() and path.suffix not in _UNUSED_SUFFIXES and _UNUSED_FOLDERS.isdisjoint(inner.parts):
            yield f"{name}/{inner.as_posix()}", path.read_bytes()
