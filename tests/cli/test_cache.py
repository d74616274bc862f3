"""The command line's cache saves work, and never changes an answer."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import rulewright
from rulewright.base.data import data_folder
from rulewright.cli import cache, cache_folder
from rulewright.cli.main import main

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs owners and modes")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The cache folder, beside a house rule over a book in a folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    write("game/book.yaml", "format: 1\nid: game\nconstants: {base: 1}\nrules: {score: {result: base}}")
    write("house.yaml", "format: 1\nid: house\nextends: [game]")
    return tmp_path / "cache"


@pytest.fixture
def loads(monkeypatch):
    """Gains an item whenever a book is checked afresh."""
    calls, loaded = [], cache.loaded_with_warnings
    monkeypatch.setattr(
        cache, "loaded_with_warnings", lambda *arguments: calls.append(1) or loaded(*arguments)
    )
    return calls


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def score(*more, book="house.yaml"):
    result = CliRunner().invoke(main, ["roll", "-b", book, "score", *more], catch_exceptions=False)
    return result.output.splitlines()[0].removeprefix("score: ")


def test_the_second_run_checks_nothing(loads):
    assert [score(), score("--set", "base=7"), score()] == ["1", "7", "1"]
    assert len(loads) == 1


@pytest.mark.parametrize("name", ["game/book.yaml", "house.yaml"])
def test_an_edit_is_seen_though_size_and_time_stay(name, folder):
    write("house.yaml", "format: 1\nid: house\nextends: [game]\nchange: {constants: {base: previous + 1}}")
    assert score() == "2"
    before = Path(name).stat()
    write(name, Path(name).read_text().replace("1}", "5}"))
    os.utime(name, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert score() == "6"
    assert len(list(folder.iterdir())) == 1


def test_chapters_that_come_and_go_are_seen():
    assert score() == "1"
    write("game/more.yaml", "modifiers: {extra: {to: score.step, add: 1}}")
    assert "error" in score()
    Path("game/more.yaml").unlink()
    assert score() == "1"
    shutil.rmtree("game")
    assert "there is no book 'game'" in score()


def test_the_same_name_in_another_folder_is_another_book(monkeypatch):
    assert score() == "1"
    write("other/house.yaml", "format: 1\nid: house\nrules: {score: {result: 9}}")
    monkeypatch.chdir("other")
    assert score() == "9"


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"score", b"scare")]
)
def test_a_damaged_entry_is_replaced(damage, folder, loads):
    score()
    [entry] = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [score(), score()] == ["1", "1"]
    assert len(loads) == 2


@posix_only
@pytest.mark.parametrize("exposed", ["entry", "folder", "owner", "link"])
def test_what_another_user_could_have_written_is_not_read(exposed, folder, loads, monkeypatch):
    score()
    [entry] = folder.iterdir()
    assert (folder.stat().st_mode & 0o777, entry.stat().st_mode & 0o777) == (0o700, 0o600)
    if exposed == "owner":
        monkeypatch.setattr(os, "geteuid", lambda: entry.stat().st_uid + 1)
    elif exposed == "link":
        entry.symlink_to(entry.rename("elsewhere").resolve())
    else:
        (entry if exposed == "entry" else folder).chmod(0o770)
    monkeypatch.setattr(cache.pickle, "loads", lambda entry: pytest.fail("it was read"))
    assert score() == "1"


def test_a_folder_that_cannot_be_made_is_done_without(folder):
    folder.write_text("a file")
    assert score() == "1"


def test_a_folder_that_cannot_be_written_is_done_without(folder, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    monkeypatch.setattr(Path, "replace", refuse)
    assert score() == "1"
    assert not list(folder.iterdir())


def test_it_can_be_turned_off(monkeypatch, tmp_path):
    monkeypatch.setenv("RULEWRIGHT_CACHE", "off")
    assert score() == "1"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game", "house.yaml"]


def test_the_library_keeps_none(folder):
    assert rulewright.load("house.yaml").roll("score").result == 1
    assert not folder.exists()


@pytest.mark.parametrize(("cap", "most"), [("MOST_ENTRIES", 2), ("MOST_BYTES", 2500)])
def test_the_entries_used_longest_ago_go_first(cap, most, folder, monkeypatch):
    monkeypatch.setattr(cache_folder, cap, most)
    store = cache_folder.CacheFolder.of_user()
    for time, name in enumerate("ab"):
        store.write(name, bytes(1000))
        os.utime(next(folder.glob(f"{name}.*")), (time, time))
    write(folder / "notes.txt", "not ours")
    assert store.read("a")
    store.write("c", bytes(1000))
    assert sorted(path.stem for path in folder.iterdir()) == ["a", "c", "notes"]


def in_a_process(*arguments):
    """What the command printed, and the modules that it imported."""
    command = [sys.executable, "-X", "importtime", "-m", "rulewright", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stdout, {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_a_cached_roll_imports_nothing_heavy():
    write("pools.yaml", "format: 1\nid: pools\ndice: {D: {faces: [1, 2]}}\n")
    write(
        "roll.yaml",
        "format: 1\nid: roll\nextends: [pools.yaml]\nrules: {r: {inputs: {p: pool}, result: roll(p) + 1}}",
    )
    arguments = ["roll", "-b", "roll.yaml", "r", "p=5D+1", "--seed", "1"]
    heavy = {"lark", "ruamel.yaml", "jsonschema", "charset_normalizer"}
    (first, cold), (second, warm) = in_a_process(*arguments), in_a_process(*arguments)
    assert first == second
    assert heavy <= cold
    assert not warm & {*heavy, "rich", "importlib.metadata"}
    assert not warm & {f"rulewright.{stage}" for stage in ("odds", "play", "simulate", "lints")}


def test_edited_code_misses_the_cache(folder):
    shutil.copytree(Path(rulewright.__file__).parent, "rulewright")
    for name in ("rulebooks", "schemas"):
        shutil.copytree(data_folder(name), f"rulewright/{name}", dirs_exist_ok=True)
    in_a_process("roll", "-b", "house.yaml", "score")
    with Path("rulewright/check/rules.py").open("a") as code:
        code.write("# edited\n")
    in_a_process("roll", "-b", "house.yaml", "score")
    assert len(list(folder.iterdir())) == 2


def test_the_grammars_tables_are_kept_and_made_anew_if_damaged(folder):
    def rolled():
        command = [sys.executable, "-m", "rulewright", "roll", "2d6 + 3", "--dice", "1,4"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[0]

    assert rolled() == "2d6 + 3: 8"
    (entry,) = folder.iterdir()
    made = entry.stat().st_ino
    assert (rolled(), entry.stat().st_ino) == ("2d6 + 3: 8", made)
    entry.write_bytes(b"damaged")
    assert rolled() == "2d6 + 3: 8"
    assert entry.read_bytes() != b"damaged"
