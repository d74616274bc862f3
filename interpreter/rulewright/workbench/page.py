"""Where the page's own files are, and what a browser is to let it do."""

from pathlib import Path

_HERE = Path(__file__).parent

STATIC_FOLDERS = {"handbook-assets/": _HERE.parent / "handbook" / "assets", "": _HERE / "static"}
"""By their addresses under `static/`."""

POLICY = "; ".join(
    (
        "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'",
        # The editor writes its own style sheet, with its marks as pictures inside it.
        "style-src 'self' 'unsafe-inline'; img-src 'self' data:",
        # A page of the handbook is shown in a frame, under this same policy.
        "frame-src blob:",
        # No script can turn a string into markup, so a book's text stays text.
        "require-trusted-types-for 'script'; trusted-types worker",
    )
)


def page_file() -> Path:
    return STATIC_FOLDERS[""] / "index.html"
