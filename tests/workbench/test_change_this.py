"""'Change this' puts the right block in the right place, and touches nothing that is written."""

import shutil
from pathlib import Path

import pytest

from rulewright import InputError
from rulewright.workbench.editor.changing import change
from rulewright.workbench.state import Workbench
from web.serving import HOUSE_RULE

STEP = ["rules", "check", "steps", "total"]


@pytest.fixture
def changed(tmp_path, monkeypatch):
    """What follows the head of the file afterwards, with the selection in «»."""
    shutil.copytree(Path(__file__).parents[1] / "web" / "books", tmp_path, dirs_exist_ok=True)
    (tmp_path / "mine.yaml").write_text(HOUSE_RULE)
    monkeypatch.chdir(tmp_path)

    def insert(text, row, column, written):
        rows = text.split("\n")
        rows[row - 1] = rows[row - 1][: column - 1] + written + rows[row - 1][column - 1 :]
        return "\n".join(rows)

    def run(rest, path, sound=HOUSE_RULE):
        text = HOUSE_RULE + rest
        edit = change(Workbench(tmp_path, print), "mine.yaml", text, sound, path)
        text = insert(text, *edit["insert"]) if "insert" in edit else text
        start, end = edit["select"]
        return insert(insert(text, *end, "»"), *start, "«").removeprefix(HOUSE_RULE)

    return run


@pytest.mark.parametrize(
    ("before", "path", "after"),
    [
        (
            "",
            ["constants", "usual_target"],
            "\nchange:\n  constants:\n    # previous is 7\n    usual_target: «previous»\n",
        ),
        (
            "change:\n",
            ["tables", "harm", "rows", "3+"],
            "change:\n  tables:\n    harm:\n      rows:\n        3+: «wound»\n",
        ),
        (
            "change:\n  tables:\n    harm:\n      rows:\n        0-2: wound\n",
            ["tables", "harm", "rows", "under 0"],
            "change:\n  tables:\n    harm:\n      rows:\n        0-2: wound\n        under 0: «miss»\n",
        ),
        (
            "change:\n    rules:\n        check:\n            doc: >\n                Long\n\n# Tests\nexamples: {}\n",
            STEP,
            "change:\n    rules:\n        check:\n            doc: >\n                Long\n            steps:\n"
            "              # previous is 2d6 + bonus\n              total: «previous»\n\n# Tests\nexamples: {}\n",
        ),
        (
            "change: {constants: {usual_target: 8}}",
            STEP,
            "change: {rules: {check: {steps: {total: «previous»}}}, constants: {usual_target: 8}}",
        ),
        (
            "change: {rules: {check: {steps: {total: 3d6}}}}",
            STEP,
            "change: {rules: {check: {steps: {total: «3d6»}}}}",
        ),
    ],
)
def test_it_joins_what_is_there(changed, before, path, after):
    assert changed(before, path) == after


def test_the_files_own_entry_is_edited_where_it_stands(changed):
    own = "constants:\n  luck: 2\n"
    assert changed(own, ["constants", "luck"], HOUSE_RULE + own) == "constants:\n  «»luck: 2\n"


@pytest.mark.parametrize("rest", ["change: [", "change: 3\n"])
def test_it_does_not_guess_in_a_broken_file(changed, rest):
    with pytest.raises(InputError, match="mend"):
        changed(rest, STEP)
