"""What the page can ask of its files. These run no book, and are answered however busy the other jobs are."""

from collections.abc import Callable
from typing import Any

from rulewright.workbench import creating, saved_fights
from rulewright.workbench.folder import Folder

FILE_JOBS: dict[str, Callable[..., Any]] = {
    "listing": Folder.listing,
    "read": Folder.read,
    "save": Folder.save,
    "save-copy": creating.save_copy,
    "create": creating.create,
    "standings": saved_fights.standings,
}
"""Each takes the folder, then the request's arguments."""
