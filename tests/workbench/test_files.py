"""Listing, making, renaming, duplicating and deleting the GM's files."""

import pytest

import rulewright
from rulewright.base.errors import RulewrightError
from rulewright.workbench.calls import FieldError
from rulewright.workbench.editor import editing
from rulewright.workbench.files import creating, deleted, managing
from rulewright.workbench.files.folder import Folder
from rulewright.workbench.state import Workbench
from web.serving import BOOKS

GAME = (BOOKS / "game.yaml").read_text()
HOUSE = "format: 1\nid: mine\ntitle: Mine  # ours\nextends: [game.yaml]\n"
BRAWL = "format: 1\nencounter: Brawl\nbooks: [mine.yaml]\nsides: {a: {A: guard}, b: {B: ogre}}\n"
PARTY = "format: 1\nparty: The crew\nbooks: [mine.yaml]\nmembers: {Ann: guard}\n"
MAP = "format: 1\nmap: Cards\nbooks: [game.yaml]\nsheet: fighter\nname: name\nfields: {health: hp}\n"


def write(folder, **files):
    for name, content in files.items():
        (path := folder.root / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def held(folder):
    return {one["file"]: (folder.root / one["file"]).read_bytes().decode() for one in folder.files()}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = Folder(tmp_path)
    write(
        folder,
        **{"game.yaml": GAME, "mine.yaml": HOUSE, "brawl.yaml": BRAWL, "crew.yaml": PARTY, "cards.yaml": MAP},
    )
    return folder


def save_a_fight():
    rulewright.Encounter.load("brawl.yaml").with_party(rulewright.Party.load("crew.yaml"), "a").start().save(
        "night.fight"
    )


def test_every_kind_is_listed_with_its_title_and_its_books(folder):
    save_a_fight()
    write(folder, **{"broken.yaml": "title: Half done\nrules: [", "tool.yaml": "services: {}"})
    assert {one["file"]: (one["kind"], one["title"], one["uses"]) for one in folder.files()} == {
        "brawl.yaml": ("encounter", "Brawl", ["mine.yaml"]),
        "broken.yaml": ("rulebook", "Half done", []),
        "cards.yaml": ("map", "Cards", ["game.yaml"]),
        "crew.yaml": ("party", "The crew", ["mine.yaml"]),
        "game.yaml": ("rulebook", "A small game", ["play"]),
        "mine.yaml": ("rulebook", "Mine", ["game.yaml"]),
        "night.fight": ("fight", "Brawl", ["mine.yaml"]),
    }


@pytest.mark.parametrize(
    ("file", "text", "slip"),
    [
        ("brawl.yaml", BRAWL, "ogre"),
        ("crew.yaml", PARTY, "guard"),
        ("cards.yaml", MAP, "health"),
        ("gone.yaml", HOUSE, "game"),
    ],
)
def test_every_kind_is_linted(folder, file, text, slip):
    bench = Workbench(folder.root, lambda *_, **__: None)
    assert editing.lint(bench, file, text)["findings"] == []
    (found,) = editing.lint(bench, file, text.replace(slip, f"{slip}x"))["findings"]
    assert found["here"]
    assert f"{slip}x" in found["message"]


@pytest.mark.parametrize("text", ["", "# a note", "just words", "notes: not a book", "- a: list", "a: ["])
def test_what_was_saved_stays_listed_after_a_restart(folder, text):
    folder.save("mine.yaml", text, folder.read("mine.yaml")["version"])
    managing.rename(Folder(folder.root), "mine.yaml", "other", None)
    assert Folder(folder.root).read("other.yaml")["text"] == text


def test_a_new_game_is_clean_and_fights(folder):
    file = creating.create(folder, "Règles: maison", [])["file"]
    assert "id: regles-maison\n" in folder.read(file)["text"]
    assert not list(rulewright.lint(file))
    # Two dice reach 8 in 15 ways out of 36.
    assert float(rulewright.load(file).odds("check().success")[True]) == pytest.approx(15 / 36)
    assert (
        rulewright.Encounter.of(rulewright.load(file), {"a": "hero", "b": "brute"})
        .start(auto=["a", "b"])
        .pending
        is None
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("extends: [game.yaml]  # why\n", "extends: [new game.yaml]  # why\n"),
        ("extends: game.yaml", "extends: new game.yaml\n"),
        (
            "extends:\n# first\n- play\n- './game.yaml' # second\n",
            "extends:\n# first\n- play\n- ./new game.yaml # second\n",
        ),
        ('extends: [\n  play,\n  "game.yaml",\n]\n', "extends: [\n  play,\n  new game.yaml,\n]\n"),
        (
            "doc: né\xa0game.yaml\r\nextends: [game.yaml]\r\n",
            "doc: né\xa0game.yaml\r\nextends: [new game.yaml]\r\n",
        ),
        ("extends: [game.yaml]\nrules: {half: [\n", "extends: [new game.yaml]\nrules: {half: [\n"),
        ("extends: [sub/game.yaml]\n", "extends: [sub/game.yaml]\n"),
    ],
)
def test_a_rename_mends_a_reference_and_nothing_else(folder, before, after):
    write(folder, **{"other.yaml": f"\ufeff{before}"})
    managing.rename(folder, "game.yaml", "new game", None)
    assert held(folder)["other.yaml"] == f"\ufeff{after}"


def test_a_rename_is_followed_by_every_kind_and_can_be_taken_back(folder):
    save_a_fight()
    write(
        folder,
        **{
            "sub/deep.yaml": BRAWL.replace("mine", "../mine"),
            "flow.yaml": '{"id": "a", "extends": ["mine.yaml"]}\n',
        },
    )
    before = held(folder)
    assert sorted(managing.users(folder, "mine.yaml")) == [
        "brawl.yaml",
        "crew.yaml",
        "flow.yaml",
        "night.fight",
        "sub/deep.yaml",
    ]
    managing.rename(folder, "mine.yaml", "ours, too", None)
    assert managing.rename(folder, "crew.yaml", "band.yml", None)["mended"] == ["night.fight"]
    assert not [
        found for found in rulewright.lint("brawl.yaml", "band.yml", "sub") if found.severity == "error"
    ]
    fight = rulewright.Fight.load("night.fight")
    assert not fight.edited_books()
    assert '"./band.yml"' in held(folder)["night.fight"]
    managing.rename(folder, "band.yml", "crew.yaml", None)
    managing.rename(folder, "ours, too.yaml", "mine.yaml", None)
    assert held(folder) | {"flow.yaml": ""} == before | {"flow.yaml": ""}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("title: Mine  # ours\n", 'title: "A: b"  # ours\n'),
        ("title: >-\n  Mine\n", 'title: "A: b"\n'),
        ("title:\n", 'title: "A: b"\n'),
        ("", 'title: "A: b"\n'),
    ],
)
def test_a_title_is_changed_in_place(folder, before, after):
    write(folder, **{"mine.yaml": f"format: 1\nid: mine\n{before}extends: [game.yaml]\n"})
    managing.rename(folder, "mine.yaml", "mine", "A: b")
    assert held(folder)["mine.yaml"] == f"format: 1\nid: mine\n{after}extends: [game.yaml]\n"


@pytest.mark.parametrize(
    "name", ["", "GAME", "../out", "a/b", ".hidden", "book", "nul", "a?b", "x" * 300, "a\nb"]
)
def test_a_name_that_will_not_do_changes_nothing(folder, name):
    before = held(folder)
    with pytest.raises(FieldError):
        managing.rename(folder, "mine.yaml", name, "Other")
    assert held(folder) == before


def test_a_user_that_cannot_be_mended_stops_a_rename(folder):
    before = held(folder)
    (folder.root / "crew.yaml").chmod(0o444)
    with pytest.raises(RulewrightError, match="read-only"):
        managing.rename(folder, "mine.yaml", "ours", None)
    assert held(folder) == before


def test_a_book_in_chapters_goes_as_one(folder):
    chapter = "constants: {extra: 1}\n"
    write(
        folder,
        **{
            "big/book.yaml": HOUSE.replace("game", "../game"),
            "big/more.yaml": chapter,
            "top.yaml": "id: t\nextends: [big]\n",
        },
    )
    assert managing.rename(folder, "big/book.yaml", "large", None)["file"] == "large/book.yaml"
    assert held(folder)["top.yaml"] == "id: t\nextends: [large]\n"
    assert managing.users(folder, "large/more.yaml") == ["top.yaml"]
    assert managing.duplicate(folder, "large/more.yaml") == {"file": "large-copy/book.yaml"}
    assert rulewright.load("large-copy").roll("extra").result == 1
    assert 'id: large-copy\ntitle: "Mine (copy)"  # ours' in held(folder)["large-copy/book.yaml"]
    before = held(folder)
    gone = deleted.delete(folder, "large/book.yaml")
    assert not (folder.root / "large").exists()
    deleted.restore(folder, **gone)
    assert held(folder) == before


def test_deleted_files_are_passed_over_and_never_restored_over_another(folder):
    write(folder, **{"bad.yaml": "format: 1\nid: bad\nextends: [nothing]\n"})
    first = deleted.delete(folder, "bad.yaml")
    deleted.discard(folder, "mine.yaml", "format: 1\nrules: [")
    assert not [found for found in rulewright.lint(".") if found.severity == "error"]
    write(folder, **{"bad.yaml": HOUSE})
    assert [one["name"] for one in deleted.listing(folder)] == ["mine-unsaved.yaml", "bad.yaml"]
    assert deleted.restore(folder, **first) == {"file": "bad-2.yaml"}
    assert held(folder)["bad.yaml"] == HOUSE
    for id in (first["id"], "..", ""):
        with pytest.raises(RulewrightError, match="no longer"):
            deleted.restore(folder, id)


def test_a_copy_that_is_asked_for_twice_is_made_once(folder):
    copies = [creating.save_copy(folder, "mine.yaml", text)["file"] for text in ("one", "two", "one", "two")]
    assert copies == ["mine-copy.yaml", "mine-copy-2.yaml"] * 2


def test_a_copy_says_so_and_is_listed_after_its_original(folder):
    creating.save_copy(folder, "mine.yaml", HOUSE + "rules: {broken")
    listed = [(one["file"], one["title"]) for one in folder.files() if one["file"].startswith("mine")]
    assert listed == [("mine.yaml", "Mine"), ("mine-copy.yaml", "Mine (copy)")]
    assert held(folder)["mine-copy.yaml"].rstrip().endswith("# ours\nextends: [game.yaml]\nrules: {broken")
