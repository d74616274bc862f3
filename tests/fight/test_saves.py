"""Nothing that has been shown is ever lost."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import rulewright
from fight.forging import forged
from rulewright import BookError, Fight, SaveError
from rulewright.api.book import engine_of

SAVE = Path("duel.fight")


def test_it_resumes_wherever_it_stopped(fight):
    fight.save(SAVE)
    for answer in ("shoot Bo", [15], [6], "block", "heal", "2", "daze Ann times=2"):
        fight.answer(answer)
        resumed = Fight.load(SAVE, keep_saving=False)
        assert (resumed.pending, resumed.events, resumed.fighters) == (
            fight.pending,
            fight.events,
            fight.fighters,
        )


def test_stopping_does_not_change_the_dice_to_come(duel):
    unbroken = duel.start(seed=5)
    duel.start(seed=5).save(SAVE)
    for _ in range(6):
        if unbroken.pending:
            answer = unbroken.pending.suggestion
            assert Fight.load(SAVE).answer(answer) == unbroken.answer(answer)


def test_a_full_disk_refuses_the_step_and_keeps_the_file(fight, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    fight.save(SAVE)
    before, asked = SAVE.read_bytes(), fight.pending
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(SaveError, match="No space left"):
            fight.answer("daze Bo")
    assert (SAVE.read_bytes(), fight.pending) == (before, asked)
    fight.answer("daze Bo")
    assert Fight.load(SAVE).value("count(Bo.dazed)") == 1


def test_a_kill_in_the_middle_of_a_write_keeps_the_step_before(fight):
    fight.save(SAVE)
    script = (
        "import os, rulewright\n"
        "fight = rulewright.Fight.load('duel.fight')\n"
        "fight.set('Ann.health', 7)\n"
        "os.fsync = lambda descriptor: os._exit(9)\n"
        "fight.set('Ann.health', 1)\n"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    resumed = Fight.load(SAVE)
    assert resumed.value("Ann.health") == 7
    resumed.set("Ann.health", 6)
    assert Fight.load(SAVE).value("Ann.health") == 6


def test_a_second_writer_is_refused(fight):
    fight.save(SAVE)
    other = Fight.load(SAVE)
    fight.answer("daze Bo")
    with pytest.raises(SaveError, match="changed by someone else"):
        other.answer("heal")
    assert Fight.load(SAVE).pending == fight.pending


def test_no_other_file_is_written_over(fight):
    with pytest.raises(SaveError, match="already exists"):
        fight.save("arena.yaml")
    assert rulewright.load("arena.yaml").id == "arena"


def test_edited_books_do_not_touch_it_until_it_is_restarted(fight):
    fight.set("Ann.health", 6)
    fight.save(SAVE)
    assert Fight.load(SAVE).edited_books() == ()
    book = Path("arena.yaml")
    book.write_text(book.read_text().replace("aim >= 11", "aim >= 19"))
    old = Fight.load(SAVE, keep_saving=False)
    new = old.restart(old.encounter.with_book(rulewright.load(*old.edited_books())))
    for each in (old, new):
        each.answer("shoot Bo")
        each.answer([11])
    # Under the old rules an 11 hits, and the damage is asked for.
    assert (old.pending.kind, new.pending.kind, new.value("Ann.health")) == ("dice", "action", 6)


def test_it_opens_without_its_books(fight):
    fight.answer("daze Bo")
    fight.save(SAVE)
    Path("arena.yaml").unlink()
    Path("duel.yaml").unlink()
    assert Fight.load(SAVE).fighters == fight.fighters


def rewritten(**changes):
    return lambda text: json.dumps(json.loads(text) | changes)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[: len(text) // 2], "damaged: it cannot be read at line"),
        (lambda text: "", "not a saved fight"),
        (lambda text: "[" * 100_000, "not a saved fight"),
        (lambda text: text.replace("target=Bo", "target=Ann"), "altered"),
        (rewritten(steps=7), "'steps' is not as it was written"),
        (rewritten(format=3), "newer Rulewright"),
    ],
)
def test_a_damaged_save_is_refused_and_left_alone(fight, damage, words):
    fight.answer("daze Bo")
    SAVE.write_text(text := damage(fight.dumps()))
    with pytest.raises(BookError, match=words):
        Fight.load(SAVE)
    assert SAVE.read_text() == text


def with_play_altered(fight, change):
    def alter(saved):
        assert (saved["books"][0]["name"], saved["books"][0]["bundled"]) == ("play", True)
        change(saved["books"][0]["files"])

    return forged(fight, alter)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda files: files[0].append(files[0].pop() + "dice: {odd: {faces: 5}}\n"), "a list of faces"),
        (lambda files: files.append(files[0]), "a chapter cannot have it"),
    ],
)
def test_a_book_that_a_save_calls_bundled_is_validated(fight, change, words):
    with pytest.raises(BookError, match=words):
        Fight.loads(with_play_altered(fight, change))


def test_a_save_shares_the_nodes_of_a_shipped_file(fight):
    books = Fight.loads(fight.dumps()).encounter.book, rulewright.load("play")
    saved, shipped = (engine_of(book).book.model.layers[0].parts[0] for book in books)
    assert saved is shipped


def test_a_save_survives_what_editors_and_mail_do_to_text(fight):
    fight.answer("daze Bo")
    SAVE.write_bytes(fight.dumps().replace("\n", "\r\n").encode("utf-8-sig"))
    assert Fight.load(SAVE).pending == fight.pending


def test_fights_that_share_books_are_loaded_apart(duel, over):
    """Loading remembers the books of recent saves, which must not let one fight colour another."""
    stored = duel.start(real_dice=True).dumps()
    Fight.loads(stored).set("Bo.health", 1)
    assert Fight.loads(stored).value("Bo.health") == 4
    for number in (1, 2):
        book = over(f"constants: {{luck: {number}}}")
        for ruled, luck in ((book, number), (book.with_constants({"luck": 7}), 7)):
            assert Fight.loads(duel.with_book(ruled).start().dumps()).value("luck") == luck
    with pytest.raises(BookError, match="'size' limit"):
        Fight.loads(stored, limits=rulewright.Limits(size=500))
