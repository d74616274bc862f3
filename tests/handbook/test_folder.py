"""The command, and what it does to the folder."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from handbook.reading import GAME, HOUSE
from rulewright.cli.main import main
from rulewright.handbook.folder import HANDBOOK

OUT = Path("out/book")


@pytest.fixture(autouse=True)
def books(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.yaml").write_text(GAME)
    Path("house.yaml").write_text(HOUSE)


def write(book, *more, status=0):
    result = CliRunner().invoke(
        main, ["handbook", "-b", book, "--output", str(OUT), *more], catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return result.output


def held():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_it_writes_both_formats_and_the_same_again():
    assert "Wrote 6 pages" in write("house.yaml")
    first = held()
    assert {"out/book/index.html", "out/book/markdown/index.md", "out/book/handbook.css"} <= first.keys()
    write("house.yaml")
    assert held() == first


def test_set_and_against_reach_the_page_of_changes():
    write("house.yaml", "--against", "house.yaml", "--set", "target=15")
    changes = (OUT / "markdown/changes.md").read_text(encoding="utf-8")
    assert "| 12 | 15 |" in changes and "Harm" not in changes


def test_its_stale_pages_go_and_all_else_stays():
    write("house.yaml")
    (OUT / "notes.html").write_text("mine")
    (OUT / "rules-copy.html").write_bytes((OUT / "rules-house.html").read_bytes())
    (OUT / "markdown/rules-house.md").write_text("my edit")
    output = write("game.yaml")
    assert "no longer has: rules-house.html" in output and "read-only mark: markdown/rules-house.md" in output
    assert not (OUT / "rules-house.html").exists()
    assert (OUT / "rules-copy.html").exists()
    assert (OUT / "notes.html").read_text() == "mine"
    assert (OUT / "markdown/rules-house.md").read_text() == "my edit"


@pytest.mark.parametrize(
    "name", ["index.html", "markdown/changes.md", "markdown", "index.html/inner", HANDBOOK.record]
)
def test_someone_elses_file_in_the_way_stops_it_before_anything_is_written(name):
    (OUT / name).parent.mkdir(parents=True)
    (OUT / name).write_text("mine")
    before = held()
    assert name.removesuffix("/inner") in write("game.yaml", status=2)
    assert held() == before


def test_an_edited_page_is_not_replaced_but_other_line_ends_are_no_edit():
    write("game.yaml")
    page = OUT / "index.html"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    write("house.yaml")
    page.write_text("my edit")
    assert "index.html" in write("game.yaml", status=2)
    assert page.read_text() == "my edit"


@pytest.mark.parametrize(
    ("name", "target"), [("markdown", "elsewhere"), ("index.html", "elsewhere/new.html")]
)
def test_it_does_not_write_through_a_link(name, target):
    Path("elsewhere").mkdir()
    OUT.mkdir(parents=True)
    try:
        (OUT / name).symlink_to(Path(target).absolute())
    except OSError:
        pytest.skip("this system does not allow links")
    write("game.yaml", status=2)
    assert not list(Path("elsewhere").iterdir())


def test_the_record_cannot_lead_it_out_of_the_folder():
    write("game.yaml")
    record = json.loads((OUT / HANDBOOK.record).read_text())
    Path("out/index.html").write_bytes((OUT / "index.html").read_bytes())
    record["files"]["../index.html"] = record["files"]["index.html"]
    (OUT / HANDBOOK.record).write_text(json.dumps(record))
    write("game.yaml")
    assert Path("out/index.html").exists()


def test_a_run_that_is_cut_short_can_be_made_good(monkeypatch):
    write("game.yaml")
    replace = Path.replace

    def full_disk(draft, target):
        if target.suffix == ".md":
            raise OSError(28, "No space left on device")
        return replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", full_disk)
        assert "No space left" in write("house.yaml", status=2)
    write("game.yaml")
    assert not [name for name in held() if "rules-house" in name or name.endswith(".draft")]


def test_a_faulty_book_or_a_file_for_a_folder_is_an_error():
    Path("house.yaml").write_text(HOUSE.replace("aim > 20", "aimm > 20"))
    assert "unknown-name" in write("house.yaml", status=2)
    assert not OUT.exists()
    OUT.parent.mkdir()
    OUT.write_text("mine")
    assert "is a file" in write("game.yaml", status=2)
