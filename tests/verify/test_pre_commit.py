"""The hooks, under real pre-commit. With RULEWRIGHT_TEST_INSTALL=1 it installs them too, as a user's would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHIPPED = [
    ".pre-commit-hooks.yaml",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    "interpreter",
    "rulebooks",
    "schemas",
]


def test_the_hooks_pass_a_good_book_and_stop_a_bad_one(write, tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment["PRE_COMMIT_HOME"] = str(tmp_path / "store")
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(*words, cwd="table"):
        return subprocess.run(words, cwd=cwd, env=environment, capture_output=True, text=True)

    def commit(folder):
        who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        for words in (["init"], ["add", "."], [*who, "commit", "-m", "Add files"]):
            run("git", *words, cwd=folder).check_returncode()
        return run("git", "rev-parse", "HEAD", cwd=folder).stdout.strip()

    def hooks(*options):
        return run(sys.executable, "-m", "pre_commit", "run", *options)

    Path("hooks").mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, f"hooks/{name}", ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, "hooks")
    language = "" if os.environ.get("RULEWRIGHT_TEST_INSTALL") else ", language: system"
    head = f"repos:\n- repo: {(tmp_path / 'hooks').as_posix()}\n  rev: '{commit('hooks')}'\n"
    write(
        "table/.pre-commit-config.yaml",
        f"{head}  hooks: [{{id: rulewright-lint{language}}}, {{id: rulewright-test{language}}}]\n",
    )
    write("table/my game/book.yaml", "format: 1\nid: game\n")
    write("table/my game/rules.yaml", "rules: {check: {result: d6}}\n")
    write("table/site.yml", "site_name: Ours\n")
    commit("table")
    for result in (hooks("--all-files"), hooks("--files", "site.yml")):
        assert (result.returncode, result.stdout.count("Passed")) == (0, 2), result.stdout
    write("table/my game/rules.yaml", "rules: {check: {result: d6 + skil}}\n")
    result = hooks("--files", "my game/rules.yaml")
    assert result.returncode == 1
    assert "rules.yaml:1:30: error[unknown-name]" in result.stdout

    # As the manual sets them up, they also see what a deleted chapter does to a book that is unchanged.
    documented = re.findall(
        r"- \{(id: rulewright-.*)\}", (ROOT / "docs" / "lint.md").read_text(encoding="utf-8")
    )
    listed = ", ".join(f"{{{hook}{language}}}" for hook in documented)
    write("table/.pre-commit-config.yaml", f"{head}  hooks: [{listed}]\n")
    write(
        "table/house.yaml",
        "format: 1\nid: house\nextends: [my game]\nrules: {twice: {result: 2 * check()}}\n",
    )
    commit("table")
    run("git", "rm", "my game/rules.yaml").check_returncode()
    result = hooks()
    assert (result.stdout.count("Failed"), "house.yaml:4:" in result.stdout) == (2, True), result.stdout
