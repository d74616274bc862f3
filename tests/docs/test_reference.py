"""The manual's tables agree with the code."""

import dataclasses
import re
import subprocess
import sys

import pytest

import rulewright
from docs.pages import PAGES, ROOT, blocks
from rulewright.cli.main import COMMANDS
from rulewright.values.notation import spoken


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def formula_rows():
    for head, body in re.findall(r"^(\| Formula \|.*)\n.*\n((?:\|.*\n)+)", page("docs/language.md"), re.M):
        for line in body.splitlines():
            row = {
                name.strip(): cell.strip(" `")
                for name, cell in zip(head.split("|"), line.split("|"), strict=True)
            }
            faces = [int(face) for face in row.get("Faces thrown", "").split(",") if face]
            yield pytest.param(row["Formula"], faces, row["Gives"], id=row["Formula"])


@pytest.fixture(scope="module")
def sample():
    return rulewright.loads(blocks(page("docs/language.md"))[0].text)


@pytest.mark.parametrize(("formula", "faces", "gives"), list(formula_rows()))
def test_a_formula_gives_what_its_row_says(sample, formula, faces, gives):
    assert spoken(sample.roll(formula, dice=faces).result) == gives


def test_the_table_of_built_ins_is_up_to_date():
    subprocess.run([sys.executable, ROOT / "tools" / "make_builtins_table.py", "--check"], check=True)


def test_every_limit_is_listed_with_its_default():
    for limit in dataclasses.fields(rulewright.Limits):
        assert f"| `{limit.name}` | {limit.default:,} |" in page("docs/embedding.md")


def test_every_command_is_listed():
    listed = re.findall(r"^\| \[?`(\w+)", page("docs/commands.md"), re.M)
    assert not set(COMMANDS) - set(listed), "give each a row in the first table of docs/commands.md"


def test_the_readme_lists_every_page():
    linked = {(ROOT / path).resolve() for path in re.findall(r"\]\((docs/[^)#]*)", page("README.md"))}
    unlisted = [path.name for path in PAGES[1:] if not {path, path.parent} & linked]
    assert not unlisted, "give each a row in the README's table"
