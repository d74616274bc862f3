"""The page and the jobs name each other by text, which no type checker follows."""

import re

from rulewright.workbench.files.jobs import FILE_JOBS
from rulewright.workbench.jobs import JOBS, job_called
from rulewright.workbench.page import STATIC_FOLDERS

SCRIPTS = [path for path in STATIC_FOLDERS[""].rglob("*.js") if path.parent.name != "vendor"]
PAGE = "".join(path.read_text(encoding="utf-8") for path in SCRIPTS)


def test_each_job_is_there_and_is_used():
    assert all(callable(job_called(name)) for name in JOBS)
    assert not [name for name in JOBS | FILE_JOBS if f'"{name}"' not in PAGE]


def test_the_page_asks_for_no_other():
    asked = set(re.findall(r'\b(?:call|ask)\("([\w-]+)"', PAGE))
    assert len(asked) > 30
    assert asked <= JOBS.keys() | FILE_JOBS.keys()
