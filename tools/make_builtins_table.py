"""Writes the table of built-in functions in docs/language.md. With `--check`, fails if it is out of date."""

import re
import sys
from pathlib import Path

from rulewright.check.builtins import BUILTINS

PAGE = Path(__file__).resolve().parent.parent / "docs" / "language.md"
HEAD = "| Function | What it gives |\n| --- | --- |\n"


def main() -> None:
    rows = [
        f"| `{builtin.usage.replace(') or ', ')`, `')}` | {builtin.doc} |\n" for builtin in BUILTINS.values()
    ]
    old = PAGE.read_text(encoding="utf-8")
    new, tables = re.subn(re.escape(HEAD) + r"(\|.*\n)*", lambda _: HEAD + "".join(rows), old)
    if tables != 1:
        sys.exit(f"{PAGE.name} should have one table that starts:\n{HEAD}")
    if "--check" not in sys.argv:
        PAGE.write_text(new, encoding="utf-8", newline="\n")
    elif new != old:
        sys.exit("the table of built-ins is out of date: run python tools/make_builtins_table.py")


if __name__ == "__main__":
    main()
