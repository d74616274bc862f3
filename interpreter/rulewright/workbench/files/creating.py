"""Makes new files: an empty house rule, a small game to build on, or a copy of what is in the editor."""

import re
from importlib.resources import files

from rulewright.base.wording import id_from
from rulewright.book.shelf import bundled_books
from rulewright.source.placing import in_brackets
from rulewright.source.quoting import as_yaml
from rulewright.workbench.calls import FieldError
from rulewright.workbench.files.folder import Folder
from rulewright.workbench.files.names import (
    is_taken,
    name_beside,
    numbered,
    refuse_chapter,
    stem_from,
    title_from,
)
from rulewright.workbench.files.references import titled_as_copy


def create(folder: Folder, name: str, extends: list[str]) -> dict[str, str]:
    """With nothing to extend, it is a game."""
    stem = stem_from(name)
    file, identifier = f"{stem}.yaml", id_from(stem)
    if identifier in bundled_books():
        raise FieldError("name", f"a bundled book is called '{identifier}'; add a word to the name")
    refuse_chapter(folder)
    if is_taken(folder, file):
        raise FieldError("name", f"'{file}' exists already; choose another name")
    head = f"id: {identifier}\ntitle: {as_yaml(title_from(name))}\n"
    if extends:
        text = f"format: 1\n{head}extends: {in_brackets(map(folder.reference, extends))}\n"
    else:
        starter = files(__package__).joinpath("starter.yaml").read_text(encoding="utf-8")
        text = re.sub(r"^id: .*\ntitle: .*\n", lambda _: head, starter, count=1, flags=re.MULTILINE)
    folder.save(file, text, None)
    return {"file": file}


def save_copy(folder: Folder, file: str, text: str) -> dict[str, str]:
    refuse_chapter(folder)
    text = titled_as_copy(text.encode(errors="replace")).decode()
    for copy in numbered(name_beside(folder, file, "copy")):
        path = folder.path(copy)
        if not is_taken(folder, copy):
            folder.save(copy, text, None)
        # If an answer was lost, the copy has been made already.
        if path.is_file() and path.read_bytes() == text.encode(errors="replace"):
            break
    return {"file": copy}
