"""Answers the page from a Web Worker, where the current folder is a copy of the files that the browser keeps."""

import gc
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rulewright.base import keeping
from rulewright.site.next_visit import kept
from rulewright.workbench.answering import Reporter, answer
from rulewright.workbench.calls import answer_to
from rulewright.workbench.files.folder import Folder
from rulewright.workbench.files.jobs import FILE_JOBS
from rulewright.workbench.state import Workbench


def answerer(
    say: Callable[[str], object], is_called_off: Callable[[], bool], books: str
) -> Callable[[str, str], str]:
    """Gives a function from a job and its arguments to its answer. Those and `books` are JSON."""
    # A book is many small objects and no garbage.
    gc.set_threshold(1_000_000)
    keeping.kept_reading, keeping.kept_tables = kept, partial(kept, "grammar")
    bench = Workbench(Path.cwd(), Reporter(lambda line: say(line.decode()), is_called_off))
    folder = Folder(Path.cwd(), json.loads(books), in_browser=True)

    def ask(job: str, arguments: str) -> str:
        if job in FILE_JOBS:
            return answer_to(partial(FILE_JOBS[job], folder), json.loads(arguments)).decode()
        return answer(bench, job, json.loads(arguments)).decode()

    return ask
