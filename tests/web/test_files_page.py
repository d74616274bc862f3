"""The GM's files and unsaved text, in a real browser. The odds are those of two dice, counted in 36ths."""

import io
import re
import zipfile
from contextlib import suppress

import pytest
from playwright.sync_api import expect

import rulewright
from web.serving import HOUSE_RULE, wait_until
from web.using import SIDES, assert_accessible, click, downloaded, losing_the_answer, row

HARDER = HOUSE_RULE + "change: {constants: {usual_target: 8}}\n"
BRAWL = "format: 1\nencounter: Brawl\nbooks: [mine.yaml]  # ours\nsides: {a: {A: guard}, b: {B: ogre}}\n"


def editor(page):
    return page.get_by_label("The file's text")


def add(page, text):
    editor(page).press("ControlOrMeta+End")
    page.keyboard.insert_text(text)


def choose(page, file, action):
    page.get_by_label(f"More for {file}", exact=True).click()
    click(page, action)


def toast(page):
    return page.locator(".toast")


def tab(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def visible(files):
    return [name for name in files.names() if not name.startswith(".")]


def test_each_tab_keeps_its_own_text_and_a_closed_tabs_is_offered(page, files):
    files.write("mine.yaml", HOUSE_RULE)
    page.goto("/edit?file=mine.yaml")
    add(page, "# first")
    # A window that a page opens starts with a copy of its storage, as a duplicated tab does.
    with page.expect_popup() as opened:
        page.evaluate("void open(location.href)")
    other = opened.value
    expect(editor(other)).to_contain_text("# first")
    editor(other).press("ControlOrMeta+a")
    other.keyboard.insert_text(HOUSE_RULE + "# second")
    click(other, "Save")
    expect(other.locator(".save-state")).to_have_text("Saved")
    add(other, " and more")
    other.close(run_before_unload=False)
    page.reload()
    expect(editor(page)).to_contain_text("# first")
    expect(page.get_by_role("alert")).to_contain_text("changed elsewhere")
    expect(page.locator(".notices")).to_contain_text("It has # second and more.")
    expect(page.locator(".working")).to_have_count(0)  # it fades in, which axe takes for poor contrast
    assert_accessible(page)
    size = page.viewport_size
    page.set_viewport_size({"width": 375, "height": 740})
    expect(page.get_by_role("button", name="Load the other version")).to_be_in_viewport(ratio=1)
    assert page.locator(".notices").evaluate("(all) => all.scrollHeight <= all.clientHeight")
    assert page.locator(".cm-editor").bounding_box()["height"] > 150
    page.set_viewport_size(size)
    page.get_by_role("button", name="Save mine as a copy").dblclick()
    expect(page.get_by_role("heading", name="mine-copy.yaml")).to_be_visible()
    assert [name for name in visible(files) if "copy" in name] == ["mine-copy.yaml"]
    assert files.read("mine-copy.yaml") == HOUSE_RULE + "# first"

    page.get_by_role("link", name="← Files").click()
    expect(page.locator(".offer")).to_have_count(1)
    click(page, "Discard the text of mine.yaml")
    expect(page.locator(".offer")).to_have_count(0)
    click(page, "Undo")
    click(page, "Carry on with mine.yaml")
    expect(editor(page)).to_contain_text("# second and more")
    files.write("brawl.yaml", BRAWL)
    for view in ("Roll and odds", "Simulate", "Fight"):
        tab(page, view)
        if view == "Fight":
            expect(page.locator(".unsaved-notice")).to_be_hidden()
            # The list may show the bundled fights, one of which is a brawl too, before the new file.
            page.get_by_role("link", name=re.compile("^Brawl")).first.click()
        expect(page.locator(".unsaved-notice:visible")).to_contain_text("Unsaved edits to mine.yaml")
    page.locator(".unsaved-notice").get_by_role("link").click()
    files.write("mine.yaml", HOUSE_RULE + "# theirs")
    click(page, "Save mine in its place")
    expect(page.locator(".save-state")).to_have_text("Saved")
    assert files.read("mine.yaml") == HOUSE_RULE + "# second and more"
    assert HOUSE_RULE + "# theirs" in [files.read(name) for name in files.names()]


def test_text_outlasts_its_file(page, files):
    files.write("mine.yaml", HOUSE_RULE)
    page.goto("/edit?file=mine.yaml")
    add(page, "# typed")
    files.rename("mine.yaml", "moved.yaml")
    expect(page.get_by_role("alert")).to_contain_text("renamed to moved.yaml")
    page.reload()
    expect(page.get_by_label("Your files")).to_contain_text("moved.yaml")
    expect(page.locator(".offer pre")).to_contain_text("# typed")
    assert_accessible(page)
    click(page, "Carry on with mine.yaml")
    expect(page.get_by_role("heading", name="moved.yaml")).to_be_visible()

    files.remove("moved.yaml")
    expect(page.get_by_role("alert")).to_contain_text("no longer there")
    tab(page, "Roll and odds")
    tab(page, "House rules")
    click(page, "Carry on with moved.yaml")
    expect(editor(page)).to_contain_text("# typed")
    click(page, "Save")
    expect(page.get_by_role("button", name="Share")).to_be_visible()
    editor(page).press("ControlOrMeta+a")
    page.keyboard.insert_text("notes: not a book")
    click(page, "Save")
    expect(page.locator(".save-state")).to_have_text("Saved")
    page.get_by_role("link", name="← Files").click()
    page.get_by_label("Name", exact=True).fill("Règles maison")
    page.get_by_label("Game", exact=True).check()
    page.reload()
    expect(page.get_by_label("Your files")).to_contain_text("moved.yaml")
    expect(page.locator(".offer")).to_have_count(0)

    page.get_by_role("button", name="Create").dblclick()
    expect(editor(page)).to_contain_text("id: regles-maison")
    expect(page.get_by_label("Findings")).to_contain_text("No errors")
    assert rulewright.load(files.on_disk() / "règles-maison.yaml").roll("usual_target").result == 8


@pytest.mark.server_only
def test_a_lost_answer_and_a_restart_cost_nothing(page, files, served):
    files.write("mine.yaml", HOUSE_RULE)
    rolling, fighting, simulating = (page.context.new_page() for _ in range(3))
    simulating.goto(f"/simulate?{SIDES}&runs=5")
    expect(simulating.get_by_label("Fights", exact=True)).to_be_visible()
    rolling.goto("/roll?book=game.yaml&what=check&in.bonus=0")
    fighting.goto(f"/fight?{SIDES}")
    page.goto("/edit?file=mine.yaml&what=check&in.bonus=0")
    expect(row(page, "yes")).to_contain_text("58.3%")  # 21
    expect(row(rolling, "yes")).to_contain_text("58.3%")

    add(page, "# before\n")
    with losing_the_answer(page, "save", lambda: page.keyboard.press("ControlOrMeta+s")):
        page.keyboard.insert_text("# after\n")
    expect(editor(page)).to_contain_text("# after")
    click(page, "Save")
    expect(page.locator(".save-state")).to_have_text("Saved")
    assert files.read("mine.yaml") == HOUSE_RULE + "# before\n# after\n"

    served.stop()
    add(page, "change: {constants: {usual_target: 8}}\n")
    expect(page.get_by_label("Findings")).to_contain_text("not answering")
    expect(page.locator(".charts-holder")).to_have_class(re.compile("stale"))
    rolling.get_by_label("bonus", exact=True).fill("1")
    expect(rolling.locator(".error").first).to_contain_text("not answering")
    click(simulating, "Simulate")
    expect(simulating.get_by_label("Results")).to_contain_text("not answering")
    tab(fighting, "Handbook")
    expect(fighting.locator("main")).to_be_empty()
    served.start()
    expect(page.get_by_label("Findings")).to_contain_text("No errors")
    expect(row(page, "yes")).to_contain_text("41.7%")  # 15
    expect(row(rolling, "yes")).to_contain_text("72.2%")  # 26
    expect(fighting.get_by_title("The handbook")).to_be_visible()
    expect(simulating.get_by_label("Results")).to_contain_text("Played 5 fights")

    def is_on_disk():
        with suppress(FileNotFoundError):
            return any(
                "# seen elsewhere" in path.read_text() for path in files.on_disk().glob("*/unsaved/[!.]*")
            )

    add(page, "# seen elsewhere")
    wait_until(is_on_disk)
    for one in (rolling, fighting, simulating):
        one.close()
    served.stop()
    served.start(port=0)
    page.goto(f"{served.address}/edit")
    click(page, "Carry on with mine.yaml")
    expect(editor(page)).to_contain_text("# seen elsewhere")


def test_storage_that_is_full_or_blocked_is_told_of(page, files):
    files.write("mine.yaml", HOUSE_RULE)
    page.goto("/edit?file=mine.yaml")
    expect(editor(page)).to_be_visible()
    page.evaluate("""() => {
        for (let size = 2 ** 22, key = 0; size >= 1; ) {
            try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
        }
    }""")
    add(page, "# typed")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    click(page, "Save")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert files.read("mine.yaml") == HOUSE_RULE + "# typed"

    page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });""")
    page.reload()
    add(page, " again")
    expect(page.get_by_role("alert")).to_contain_text("switched off")
    tab(page, "Roll and odds")
    tab(page, "House rules")
    expect(editor(page)).to_contain_text("# typed again")


def test_renaming_duplicating_and_deleting(page, files):
    files.write("mine.yaml", HOUSE_RULE)
    files.write("brawl.yaml", BRAWL)
    page.goto("/edit?file=mine.yaml")
    add(page, "# typed")
    choose(page, "mine.yaml", "Rename…")
    page.get_by_label("File name").fill("game")
    page.keyboard.press("Enter")
    expect(page.locator(".field-error")).to_contain_text("exists already")
    assert_accessible(page)
    page.get_by_label("File name").fill("ours")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="ours.yaml", exact=True)).to_be_visible()
    expect(editor(page)).to_contain_text("# typed")
    assert files.read("brawl.yaml") == BRAWL.replace("mine", "ours")
    click(page, "Undo")
    expect(page.get_by_role("heading", name="mine.yaml", exact=True)).to_be_visible()
    assert files.read("brawl.yaml") == BRAWL
    click(page, "Save")
    expect(page.locator(".save-state")).to_have_text("Saved")

    page.get_by_role("link", name="← Files").click()
    page.get_by_label("More for brawl.yaml").click()
    page.get_by_role("link", name="Open in Fight").click()
    click(page, "Start the fight")
    page.get_by_text("Menu", exact=True).click()
    click(page, "Rename…")
    page.get_by_label("File name").fill("Night 1")
    page.keyboard.press("Enter")
    expect(toast(page)).to_contain_text("to Night 1.fight")
    page.get_by_text("Menu", exact=True).click()
    expect(page.get_by_text("Saved in Night 1.fight")).to_be_visible()
    tab(page, "House rules")
    under = page.get_by_label("Laid over")
    under.select_option("mine.yaml")
    choose(page, "mine.yaml", "Rename…")
    page.get_by_label("File name").fill("ours")
    page.keyboard.press("Enter")
    expect(under).to_have_value("ours.yaml")
    expect(under).not_to_contain_text("mine.yaml")
    expect(toast(page)).to_contain_text("to ours.yaml")
    click(page, "Undo")
    expect(under).to_have_value("mine.yaml")
    choose(page, "brawl.yaml", "Duplicate")
    expect(page.get_by_role("link", name="Brawl (copy)")).to_be_visible()
    choose(page, "brawl-copy.yaml", "Delete")
    expect(toast(page)).to_contain_text("Deleted brawl-copy.yaml")
    click(page, "Undo")
    choose(page, "brawl-copy.yaml", "Delete")
    expect(toast(page)).to_contain_text("Deleted brawl-copy.yaml")
    choose(page, "mine.yaml", "Delete")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(["Night 1.fight", "brawl.yaml"])
    click(page, "Delete it")
    expect(toast(page)).to_contain_text("Deleted mine.yaml")
    assert "mine.yaml" not in files.names()
    expect(under).not_to_contain_text("mine.yaml")
    page.reload()
    page.get_by_text("Deleted files").click()
    assert_accessible(page)
    click(page, "Restore mine.yaml")
    expect(toast(page)).to_contain_text("Restored")
    assert files.read("mine.yaml") == HOUSE_RULE + "# typed"
    click(page, "Empty…")
    click(page, "Delete for good")
    expect(page.get_by_role("button", name="Empty…")).to_be_hidden()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert not [name for name in files.names() if "brawl-copy" in name and not name.endswith(".lock")]


def test_downloading_and_uploading(page, files, way):
    files.write("mine.yaml", HOUSE_RULE)
    before = {name: files.read(name) for name in visible(files)}
    page.goto("/edit")
    _, backup = downloaded(page, lambda: click(page, "Download all"))
    expect(page.get_by_text("in this browser only")).to_have_count(int(way == "site"))
    with zipfile.ZipFile(io.BytesIO(backup)) as archive:
        assert archive.read("mine.yaml").decode() == HOUSE_RULE
    assert downloaded(page, lambda: choose(page, "mine.yaml", "Download")) == (
        "mine.yaml",
        HOUSE_RULE.encode(),
    )

    def upload(name, content):
        page.locator("input[type=file]").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": content}
        )

    files.remove("game.yaml")
    files.write("mine.yaml", HARDER)
    upload("backup.zip", backup)
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(["mine.yaml"])
    assert "game.yaml" not in files.names()
    click(page, "Keep both")
    expect(toast(page)).to_contain_text("mine-2.yaml")
    expect(page.get_by_label("Laid over")).to_contain_text("mine-2.yaml")
    assert {name: files.read(name) for name in visible(files)} == before | {
        "mine.yaml": HARDER,
        "mine-2.yaml": HOUSE_RULE,
    }
    upload("backup.zip", backup[:-30])
    expect(page.get_by_role("alert")).to_contain_text("damaged")
    upload("notes.txt", b"words")
    expect(page.get_by_role("dialog")).to_contain_text("notes.txt: it is not a rulebook")


def test_a_shared_link_leads_to_the_odds_and_overwrites_nothing(page, files):
    files.write("mine.yaml", HARDER)
    page.goto("/roll?book=mine.yaml&what=check&in.bonus=1")
    expect(row(page, "yes")).to_contain_text("58.3%")  # 21
    click(page, "Share")
    link = page.get_by_label("Link").input_value()
    assert_accessible(page)
    assert "shared=" in link.partition("#")[2]

    theirs = files.read("game.yaml").replace("2d6 + bonus", "3d6 + bonus")
    files.write("game.yaml", theirs)
    visitor = page.context.new_page()
    visitor.goto(link)
    expect(visitor.get_by_text("will be added as game-2.yaml")).to_be_visible()
    assert_accessible(visitor)
    assert "game-2.yaml" not in files.names()
    click(visitor, "Add and see the odds")
    expect(row(visitor, "yes")).to_contain_text("58.3%")
    assert (files.read("game.yaml"), files.read("mine.yaml")) == (theirs, HARDER)
    assert files.read("mine-2.yaml") == HARDER.replace("game.yaml", "game-2.yaml")

    def paste(text):
        tab(visitor, "House rules")
        visitor.get_by_label("A link that someone has shared").fill(text)
        click(visitor, "Open the link")

    names = visible(files)
    paste(link)
    expect(row(visitor, "yes")).to_contain_text("58.3%")
    paste(link[:-40])
    expect(visitor.get_by_role("alert")).to_contain_text("cut short")
    assert visible(files) == names

    visitor.get_by_role("link", name="Go to your files").click()
    visitor.get_by_role("link", name="mine-2.yaml").click()
    add(visitor, "".join(f"# {line**9}\n" for line in range(300)))
    click(visitor, "Share")
    expect(visitor.get_by_role("dialog")).to_contain_text("too long for some chat programs")
    page.goto(visitor.get_by_label("Link").input_value())
    click(page, "Add and see the odds")
    expect(page.get_by_role("heading", name="mine-2-2.yaml")).to_be_visible()
    expect(page.locator(".charts-holder .bars").first).to_be_visible()
