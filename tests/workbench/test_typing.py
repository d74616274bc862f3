"""No sequence of tabs, crashes, outside edits, lost answers and restarts loses what was typed.

`typing.mjs` plays the page's own modules under Node, against the real file jobs. RULEWRIGHT_SEQUENCES says how many.
"""

import json
import os
import re
import shutil
import subprocess
from functools import partial
from itertools import count
from pathlib import Path

import pytest

import rulewright.workbench
from rulewright.workbench.calls import answer_to, line
from rulewright.workbench.files import deleted, draft_copies
from rulewright.workbench.files.folder import Folder
from rulewright.workbench.files.jobs import FILE_JOBS
from web.packages import missing

SEQUENCES = int(os.environ.get("RULEWRIGHT_SEQUENCES", "60"))
MODULES = ("edit/manuscript.js", "parts/draft-copies.js", "parts/drafts.js", "parts/storage.js")


class World:
    """What happens outside the page."""

    def __init__(self, root):
        self.root, self._edits = root, count()

    def begin(self, files):
        shutil.rmtree(self.root, ignore_errors=True)
        self.root.mkdir()
        for file in files:
            self.edit(file)
        self.restart()

    def restart(self):
        self.folder = Folder(self.root)

    def remove(self, file):
        path = self.root / file
        words = re.findall(r"<\d+>", path.read_text()) if path.exists() else []
        path.unlink(missing_ok=True)
        return words

    def edit(self, file):
        words = self.remove(file)
        (self.root / file).write_text(f"format: 1\nid: outside-{next(self._edits)}\n")
        return words

    def move(self, file, to):
        if (self.root / file).exists() and not (self.root / to).exists():
            (self.root / file).rename(self.root / to)

    def everything(self):
        paths = [self.root / one["file"] for one in self.folder.files()]
        paths += [
            self.folder.hidden("deleted", one["id"], one["name"]) for one in deleted.listing(self.folder)
        ]
        copies = draft_copies.sync(self.folder, {}, [], [])
        return {"files": "".join(path.read_text() for path in paths), "copies": copies}


@pytest.mark.slow
def test_no_sequence_loses_a_word(tmp_path):
    if not (node := shutil.which("node")):
        missing("there is no Node.js")
    for module in MODULES:
        (tmp_path / module).parent.mkdir(exist_ok=True)
        shutil.copy(Path(rulewright.workbench.__file__).parent / "static" / module, tmp_path / module)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    script = shutil.copy(Path(__file__).with_name("typing.mjs"), tmp_path)
    world, typed = World(tmp_path / "files"), 0
    with subprocess.Popen(
        [node, script, "0", str(SEQUENCES)], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as page:
        for job, arguments in map(json.loads, page.stdout):
            if job == "done":
                typed = arguments["typed"]
                break
            if job in FILE_JOBS:
                page.stdin.write(answer_to(partial(FILE_JOBS[job], world.folder), arguments))
            else:
                page.stdin.write(line(result=getattr(world, job)(**arguments)))
            page.stdin.flush()
    assert page.returncode == 0
    assert typed > SEQUENCES
