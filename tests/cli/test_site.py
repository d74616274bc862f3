"""What `rulewright site` writes. The page that it writes is tried in tests/web."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import typing_extensions
from ruamel.yaml import YAML

import rulewright
from rulewright.site.runtime import VERSION

ROOT = Path(__file__).resolve().parents[2]
GAME = "format: 1\nid: game\nconstants: {edge: 1}\n"
HOUSE = "format: 1\nid: house\nextends: [../game]\nchange: {constants: {edge: 2}}\n"
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")


@pytest.fixture
def site(run, write):
    write("game/book.yaml", GAME)
    write("game/foes.yaml", "constants: {ambushers: 4}\n")
    write("table/house.yaml", HOUSE)
    write("table/secret.yaml", "format: 1\nid: secret\n")
    return lambda *words: run("site", "--output", "out", *words)


def manifest():
    return json.loads(Path("out/site.json").read_text())


def contents():
    return {path: path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}


def test_it_holds_the_named_books_and_what_they_extend_and_says_so(site, tmp_path):
    result = site("-b", str(tmp_path / "table/house.yaml"))
    assert "whole of its books, foes included" in result.stdout
    assert "game/book.yaml, game/foes.yaml and table/house.yaml" in result.stdout
    assert manifest()["start"] == ["table/house.yaml"]
    assert manifest()["files"] == {
        "game/book.yaml": GAME,
        "game/foes.yaml": "constants: {ambushers: 4}\n",
        "table/house.yaml": HOUSE,
    }
    assert manifest()["pyodide"]["address"] == f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
    assert not [path for path, content in contents().items() if str(tmp_path).encode() in content]


def test_a_book_in_the_current_folder_keeps_its_folder(site, run, monkeypatch):
    monkeypatch.chdir("game")
    assert run("site", "-b", ".", "-b", "bounty", "--output", "out").exit_code == 0
    assert (manifest()["start"], list(manifest()["files"])) == (
        ["game", "bounty"],
        ["game/book.yaml", "game/foes.yaml"],
    )


def test_writing_again_replaces_its_own_files_alone(site, write):
    for name in PYODIDE:
        write(f"node_modules/pyodide/{name}", name)
    assert "needs no other host" in site("-b", "table/house.yaml", "--pyodide", "node_modules").stdout
    first = contents()
    assert first[Path("out/pyodide/pyodide.asm.wasm")] == b"pyodide.asm.wasm"
    site("-b", "table/house.yaml", "--pyodide", "node_modules/pyodide")
    assert contents() == first

    write("out/CNAME", "ours")
    assert site().exit_code == 0
    assert not [path for path, content in contents().items() if b"ambushers: 4" in content]
    assert len([path for path in Path("out").iterdir() if path.is_dir()]) == 1
    assert Path("out/CNAME").read_text() == "ours"

    write("out/index.html", "my own page")
    result = site()
    assert (result.exit_code, "would replace index.html" in result.stderr) == (2, True)
    assert Path("out/index.html").read_text() == "my own page"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--pyodide nowhere", f"there is no such folder. Run 'npm install pyodide@{VERSION}'"),
        ("--pyodide table", "it has no pyodide.mjs"),
        ("-b d2O", "did you mean 'd20'?"),
        ("-b faulty.yaml", "faulty.yaml:3:16: error[unknown-name]"),
        ("-b rooted.yaml", "would not open away from this computer"),
    ],
)
def test_what_would_not_work_is_refused_before_anything_is_written(site, write, tmp_path, words, said):
    write("faulty.yaml", "format: 1\nid: faulty\nconstants: {a: b}\n")
    write("rooted.yaml", f"format: 1\nid: rooted\nextends: [{json.dumps(str(tmp_path / 'game'))}]\n")
    result = site(*words.split())
    assert (result.exit_code, said in result.stderr, Path("out").exists()) == (2, True, False)


def test_its_python_needs_nothing_that_is_installed_here(site, write):
    site()
    zipfile.ZipFile(next(Path("out").glob("static-*/python.zip"))).extractall("unpacked")
    # Pyodide's Python is new enough to do without this, and the one that runs the tests may not be.
    shutil.copy(typing_extensions.__file__, "unpacked")
    write(
        "odd.yaml",
        "format: 1\nid: odd\ntables: {t: {rows: 3, colums: 1}}\nrules: {r: {steps: [], result: 1 +}}\n",
    )
    script = """
import json, pkgutil, sys
sys.path.append("unpacked")
import rulewright.workbench as workbench
for module in pkgutil.walk_packages(workbench.__path__, "rulewright.workbench."):
    __import__(module.name)
import rulewright
print(json.dumps([found.message for found in rulewright.lint("odd.yaml")]))
"""
    alone = subprocess.run([sys.executable, "-I", "-S", "-c", script], capture_output=True, text=True)
    assert alone.returncode == 0, alone.stderr
    installed = [found.message for found in rulewright.lint("odd.yaml")]
    assert len(installed) > 2
    assert json.loads(alone.stdout) == installed
    assert "Permission is hereby granted" in Path("out/licences.txt").read_text()


def test_the_tests_use_the_pinned_pyodide():
    assert json.loads((ROOT / "tests/web/package.json").read_text())["devDependencies"]["pyodide"] == VERSION


def test_the_pages_workflow_uploads_what_its_command_writes(run):
    [job] = YAML(typ="safe").load(ROOT / ".github/workflows/pages.yml")["jobs"].values()
    [command] = [step["run"] for step in job["steps"] if step.get("run", "").startswith("rulewright")]
    [uploaded] = [step["with"]["path"] for step in job["steps"] if "upload-pages" in step.get("uses", "")]
    assert run(*command.split()[1:]).exit_code == 0
    assert Path(uploaded, "index.html").is_file()
