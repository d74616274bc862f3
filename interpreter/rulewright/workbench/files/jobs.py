"""What the page can ask of its files. These run no book, and are answered however busy the other jobs are."""

from collections.abc import Callable
from typing import Any

from rulewright.workbench.files import (
    creating,
    deleted,
    draft_copies,
    managing,
    saved_fights,
    sharing,
    transfer,
)
from rulewright.workbench.files.folder import Folder

FILE_JOBS: dict[str, Callable[..., Any]] = {
    "listing": Folder.listing,
    "read": Folder.read,
    "look": Folder.look,
    "save": Folder.save,
    "save-copy": creating.save_copy,
    "save-over": deleted.save_over,
    "draft-copies": draft_copies.sync,
    "create": creating.create,
    "standings": saved_fights.standings,
    "users": managing.users,
    "rename": managing.rename,
    "duplicate": managing.duplicate,
    "delete": deleted.delete,
    "discard": deleted.discard,
    "deleted": deleted.listing,
    "restore": deleted.restore,
    "purge": deleted.purge,
    "download": transfer.download,
    "upload": transfer.upload,
    "share": sharing.share,
    "open-link": sharing.open_link,
}
"""Each takes the folder, then the request's arguments."""
