"""Files that come and go: downloads, uploads and shared links."""

import base64
import io
import json
import re
import zipfile
import zlib

import pytest

import rulewright
from rulewright.base.errors import RulewrightError
from rulewright.workbench.files import deleted, sharing, transfer
from rulewright.workbench.files.folder import Folder
from workbench import test_files
from workbench.test_files import GAME, HOUSE, held, save_a_fight, write

folder = test_files.folder
OTHER_GAME = GAME.replace("usual_target: 7", "usual_target: 9")


@pytest.fixture
def visitor(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("visitor"))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return {"name": "files.zip", "content": base64.b64encode(packed.getvalue()).decode()}


def test_a_backup_brings_everything_back(folder, visitor):
    save_a_fight()
    write(folder, **{"big/book.yaml": HOUSE, "big/more.yaml": "x: 1\r\n", "big/sub/é.yaml": HOUSE})
    backup = transfer.download(folder, None)
    transfer.upload(visitor, [backup], "ask")
    assert held(visitor) == held(folder)
    assert {one["fate"] for one in transfer.upload(visitor, [backup], "ask")["arrivals"]} == {"same"}


def test_a_name_that_is_taken_is_asked_about(folder, visitor):
    save_a_fight()
    backup = transfer.download(folder, None)
    write(visitor, **{"game.yaml": OTHER_GAME, "crew.yaml": HOUSE})
    before = held(visitor)
    assert transfer.upload(visitor, [backup], "ask")["asking"]
    assert held(visitor) == before
    transfer.upload(visitor, [backup], "keep both")
    assert held(visitor).items() > before.items()
    assert rulewright.load(visitor.root / "mine.yaml").roll("usual_target").result == 7
    assert '"./crew-2.yaml"' in held(visitor)["night.fight"]
    rulewright.Fight.load(visitor.root / "night.fight")
    transfer.upload(visitor, [zipped({"game.yaml": GAME})], "replace")
    assert held(visitor)["game.yaml"] == GAME
    (old,) = deleted.listing(visitor)
    assert visitor.read(deleted.restore(visitor, old["id"])["file"])["text"] == OTHER_GAME


def test_an_upload_leaves_out_what_is_not_the_workbenchs(visitor):
    odd = [
        "../up.yaml",
        "/top.yaml",
        "a/../../b.yaml",
        "..\\up2.yaml",
        ".hidden.yaml",
        ".git/a.yaml",
        "C:/a.yaml",
        "run.py",
    ]
    files = dict.fromkeys(odd, HOUSE) | {
        "tool.yaml": "services: {}",
        "fake.fight": "{}",
        "zeros.yaml": "\0" * 9,
    }
    done = transfer.upload(
        visitor, [zipped(files | {"huge.yaml": "#" * 9_000_000, "good.yaml": HOUSE})], "ask"
    )
    assert len(done["refused"]) == len(files) + 1
    assert [path.name for path in visitor.root.rglob("*") if path.suffix != ".lock"] == ["good.yaml"]


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: zipped({f"{number}.yaml": "#" * 7_000_000 for number in range(8)}), "too much"),
        (lambda: zipped({f"{number}.yaml": HOUSE for number in range(1001)}), "too much"),
        (lambda: zipped({"a.yaml": HOUSE}, zipfile.ZIP_BZIP2), "cannot be unpacked"),
        (lambda: {"name": "a.zip", "content": "AAAA"}, "cannot be unpacked"),
    ],
)
def test_an_upload_past_the_limits_adds_nothing(visitor, make, told):
    with pytest.raises(RulewrightError, match=told):
        transfer.upload(visitor, [zipped({"good.yaml": HOUSE}), make()], "ask")
    assert not held(visitor)


def code_of(files, books=("a.yaml",), view="/roll", question=()):
    packed = json.dumps([view, books, question, files]).encode()
    return f"1{base64.urlsafe_b64encode(zlib.compress(packed)).decode().rstrip('=')}z"


def test_a_link_holds_the_books_that_are_asked_and_no_others(folder, visitor):
    typed = {"mine.yaml": HOUSE + "# not saved\n"}
    code = sharing.share(folder, "/roll", ["mine.yaml"], [["what", "check"]], typed)["code"]
    assert sharing.open_link(visitor, code, False)["question"] == [["what", "check"]]
    assert not held(visitor)
    sharing.open_link(visitor, f"{code}).", True)  # as it stood in a sentence
    assert held(visitor) == {"game.yaml": GAME, **typed}


def test_a_link_overwrites_nothing_however_often_it_is_opened(folder, visitor):
    code = sharing.share(folder, "/roll", ["d6", "mine.yaml"], [], {})["code"]
    own = {"game.yaml": OTHER_GAME, "mine.yaml": HOUSE, "GAME-2.yaml": "services: {}"}
    write(visitor, **own)
    for _ in range(2):
        assert sharing.open_link(visitor, code, True)["books"] == ["d6", "mine-2.yaml"]
    new = {"game-3.yaml": GAME, "mine-2.yaml": HOUSE.replace("game", "game-3")}
    # Or the list would show each title twice.
    new = {name: re.sub(r"title: (Mine|.*game)", r'title: "\1 (copy)"', text) for name, text in new.items()}
    assert held(visitor) == {"game.yaml": OTHER_GAME, "mine.yaml": HOUSE, **new}


def test_the_same_text_is_reused_whatever_its_line_ends(folder, visitor):
    write(visitor, **{"game.yaml": "\ufeff" + GAME.replace("\n", "\r\n")})
    opened = sharing.open_link(visitor, sharing.share(folder, "/roll", ["mine.yaml"], [], {})["code"], True)
    assert {one["place"]: one["fate"] for one in opened["arrivals"]} == {
        "game.yaml": "same",
        "mine.yaml": "new",
    }


@pytest.mark.parametrize(
    ("files", "book", "place"),
    [
        ({"big/extra.yaml": GAME}, "big/extra.yaml", "extra.yaml"),
        ({"big/book.yaml": GAME, "big/extra.yaml": "doc: more"}, "big", "big-2"),
        ({"plain/book.yaml": GAME}, "plain", "plain-2"),
        ({"book.yaml": GAME}, ".", "a-small-game"),
        ({"d6/book.yaml": GAME}, "./d6", "d6-2"),
    ],
)
def test_a_link_neither_joins_a_visitors_book_nor_makes_one_of_their_files(visitor, files, book, place):
    write(visitor, **{"big/book.yaml": GAME, "plain/one.yaml": GAME, "own.yaml": GAME})
    before = {one["file"]: one["book"] for one in visitor.files()}
    assert sharing.open_link(visitor, code_of(files, [book]), True)["books"] == [place]
    assert {one["file"]: one["book"] for one in visitor.files() if one["book"] != place} == before
    assert rulewright.load(visitor.root / place).roll("usual_target").result == 7


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("", "damaged"),
        (code_of({"a.yaml": GAME})[:-9], "cut short"),
        (code_of({"a.yaml": GAME})[:-9] + "z", "cut short"),
        (code_of({"a.yaml": GAME}).replace("A", "B"), "damaged"),
        ("1" + "A" * 300_000, "more than a link may hold"),
        (code_of({"a.yaml": GAME + "#" * 3_000_000}), "more than a link may hold"),
        (code_of({f"{number}.yaml": GAME for number in range(201)}), "more than a link may hold"),
        (code_of({"a.yaml": 1}), "damaged"),
        (code_of({"a.yaml": GAME}, view="/fight"), "damaged"),
        (code_of({"a.yaml": GAME}, question=[["what"]]), "damaged"),
        (code_of({"../a.yaml": GAME}), "cannot hold"),
        (code_of({"a.fight": GAME}), "cannot hold"),
        (code_of({"a.yaml": "services: {}"}), "only books"),
        (code_of({"a.yaml": HOUSE}), "needs the book 'game.yaml'"),
        (code_of({}, ["game.yaml"]), "needs the book 'game.yaml'"),
    ],
    ids=lambda value: value[:20],
)
def test_a_link_that_is_not_sound_is_refused(folder, code, told):
    before = held(folder)
    with pytest.raises(RulewrightError, match=told):
        sharing.open_link(folder, code, True)
    assert held(folder) == before
