"""What makes a second visit quicker. It lies among the compiled modules, which the browser keeps for this release."""

import hashlib
import pickle
import py_compile
import shutil
import sys
import zipfile
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TypeVar

_Kept = TypeVar("_Kept")


def kept(key: Hashable, read: Callable[[], _Kept]) -> _Kept:
    path = Path(sys.pycache_prefix or "", hashlib.sha256(ascii(key).encode()).hexdigest())
    value: _Kept = pickle.loads(path.read_bytes()) if path.exists() else read()
    if not path.exists():
        path.write_bytes(pickle.dumps(value))
    return value


def compile_library(archive: str, unpacked: str, copy: str) -> None:
    """Makes a `copy` of Python's own library, in which the modules that Pyodide needs to start are compiled."""
    files = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}
    names = [file.removeprefix(f"{archive}/") for file in files if file.startswith(archive)]
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    with zipfile.ZipFile(shutil.copy(archive, copy), "a") as library:
        for name in names:
            source = f"{unpacked}/{name}"
            py_compile.compile(source, f"{source}c", invalidation_mode=unchecked)
            library.write(f"{source}c", f"{name}c")
