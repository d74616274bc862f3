"""Saving on the disks and systems that users have."""

import errno
from pathlib import Path

import pytest

from rulewright import SaveError
from rulewright.base import storage


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "night.fight"
    path.write_bytes(b"old")
    return path


def test_a_read_only_file_is_kept(saved):
    saved.chmod(0o444)
    with pytest.raises(SaveError, match="is read-only"):
        storage.replace_file(saved, b"new", b"old")
    assert saved.read_bytes() == b"old"


def test_a_read_only_fight_can_be_looked_at_and_copied(write, run):
    run("fight", "docking-bay", "--seed", "1", "--save", "night.fight")
    before = Path("night.fight").read_bytes()
    Path("night.fight").chmod(0o444)
    played = run("fight", "night.fight", input="1\nsave copy.fight\n1\n")
    assert "read-only" in played.stderr
    assert Path("night.fight").read_bytes() == before != Path("copy.fight").read_bytes()


@pytest.mark.filterwarnings("ignore:flock not supported")
def test_a_disk_without_flock(saved, monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    storage.replace_file(saved, b"new", b"old")
    assert saved.read_bytes() == b"new"


@pytest.mark.parametrize(("refusals", "left"), [(3, b"new"), (99, b"old")])
def test_a_reader_that_holds_the_file_as_on_windows(saved, monkeypatch, refusals, left):
    replace, tries = Path.replace, []

    def held(self, target):
        tries.append(target)
        if len(tries) <= refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(storage.time, "sleep", lambda seconds: None)
    if left == b"old":
        with pytest.raises(SaveError, match="close any program that has it open"):
            storage.replace_file(saved, b"new", b"old")
    else:
        storage.replace_file(saved, b"new", b"old")
    assert saved.read_bytes() == left
    assert not list(saved.parent.glob("*.draft"))
