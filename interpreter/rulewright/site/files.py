"""Every file of a site. The page is the workbench's own, marked so that it looks for Python in the browser."""

import hashlib
import json
import re

from rulewright.base.output_folder import Product
from rulewright.site.published import Published
from rulewright.site.python_zip import licences, python_zip
from rulewright.site.runtime import Runtime
from rulewright.workbench.page import POLICY, STATIC_FOLDERS, page_file

SITE = Product(
    "site", re.compile(r"index\.html|site\.json|licences\.txt|\.nojekyll|(static-\w+|pyodide)(/\w[\w.-]*)+")
)

_PYODIDE_LICENCE = """==== Pyodide ====

Under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). Its source is at
https://github.com/pyodide/pyodide. It holds Python, under the PSF License (https://docs.python.org/3/license.html).
"""


def site_files(books: Published, runtime: Runtime) -> dict[str, bytes]:
    static = {
        f"{inner}{path.relative_to(folder).as_posix()}": path.read_bytes()
        for inner, folder in STATIC_FOLDERS.items()
        for path in sorted(folder.rglob("[!.]*"))
        if path.is_file() and path.suffix != ".html"
    }
    static["python.zip"] = python_zip()
    # A browser that has kept some files of an earlier release must not mix them with these.
    home = f"static-{_digest(*static.values(), runtime.address.encode(), *runtime.files.values())}/"
    manifest = {
        "pyodide": {"address": runtime.address, "suffix": runtime.suffix},
        "size": runtime.size + len(static["python.zip"]),
        "start": books.start,
        "files": books.texts,
    }
    return {
        **{home + name: content for name, content in static.items()},
        **runtime.files,
        "site.json": json.dumps(manifest, indent=1).encode(),
        "licences.txt": f"{licences()}\n\n{_PYODIDE_LICENCE}".encode(),
        # Or GitHub Pages would take the folder for the source of a blog.
        ".nojekyll": b"",
        "index.html": _page(home).encode(),
    }


def _page(home: str) -> str:
    """A static host sends no policy of ours, so the page holds it."""
    page = page_file().read_text(encoding="utf-8").replace('"static/', f'"{home}')
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    return page.replace("<html ", "<html data-site ").replace("<title>", f"{policy}\n    <title>")


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]
