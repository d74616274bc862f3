"""Writes a handbook into a folder."""

import re
from collections.abc import Mapping
from pathlib import Path

from rulewright.base.output_folder import Product, Tidied, write_folder

HANDBOOK = Product("handbook", re.compile(r"markdown/[a-z0-9-]+\.md|[a-z0-9-]+\.(html|css|js)"))


def write_handbook(folder: Path, files: Mapping[str, str], *, leave_none: bool = False) -> Tidied:
    contents = {name: text.encode() for name, text in files.items()}
    return write_folder(folder, contents, HANDBOOK, leave_none=leave_none)
