"""Tells where each saved fight stands by what its file says of itself, with no book loaded."""

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from rulewright.base.errors import BookError
from rulewright.base.limits import Limits
from rulewright.fight.encounter_file import parse_encounter
from rulewright.workbench.files.folder import Folder


def standings(folder: Folder) -> dict[str, dict[str, Any]]:
    """By file. One that cannot be read is left out."""
    found = {}
    for one in (one for one in folder.files() if one["kind"] == "fight"):
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError, BookError):
            found[one["file"]] = _standing(folder.root / one["file"], one["stamp"])
    return found


@lru_cache(maxsize=5_000)
def _standing(path: Path, stamp: str) -> dict[str, Any]:
    """An older save tells only its sides."""
    saved = json.loads(path.read_bytes())
    if "standing" not in saved:
        return {"sides": list(parse_encounter("", saved["encounter"][1], Limits()).entry.entries("sides"))}
    told = {key: str(saved["standing"][key]) for key in ("round", "who", "outcome")}
    return {"sides": [*map(str, saved["standing"]["sides"])], **told}
