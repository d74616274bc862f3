"""What stands beside the editor: Before and after, the book, and the grid for tables."""

import re

from playwright.sync_api import expect

import rulewright
from web.serving import HOUSE_RULE
from web.using import assert_accessible, click, row

PASTE = """(box, text) => {
  const event = new Event("paste", {bubbles: true, cancelable: true});
  box.dispatchEvent(Object.assign(event, {clipboardData: {getData: () => text}}));
}"""


def cell(page, number, place):
    return page.locator(f"[name='cell.{number}.{place}']")


def saved(page, files, name="mine.yaml"):
    click(page, "Save")
    expect(page.locator(".save-state")).to_have_text("Saved")
    return rulewright.load(files.on_disk() / name)


def test_an_optional_rule_is_switched_on_and_the_book_is_searched(page, files):
    files.write("mine.yaml", HOUSE_RULE + "modifiers: {aimed: {to: check.bonus, add: 2, optional: true}}\n")
    page.goto("/edit?file=mine.yaml")
    expect(page.locator(".switched")).to_contain_text("aimed")
    expect(row(page, "yes")).to_contain_text(re.compile("58.3%.*83.3%"))  # 21 in 36, then 30
    assert_accessible(page)
    click(page, "Switch off")
    expect(row(page, "yes")).to_contain_text(re.compile("58.3%.*58.3%"))
    expect(page.locator(".switched")).to_have_count(0)

    page.get_by_label("The book", exact=True).check()
    found, search = page.locator(".beside .entries:not(.found) button"), page.get_by_label("Search the book")
    search.fill("graze")
    expect(found).to_have_text([re.compile("harm.*row 0-2: graze"), re.compile("result_of")])
    assert_accessible(page)
    search.fill("17")
    expect(found).to_have_text([re.compile(r"harm.*17 is in row 3\+")])
    found.click()
    expect(page.locator("tr.marked")).to_contain_text("wound")
    assert_accessible(page)
    click(page, "← All entries")
    search.fill("ogre")
    expect(found).to_have_text([re.compile("^ogre")])
    found.click()
    click(page, "Change this: ogre health")
    expect(page.get_by_label("The file's text")).to_contain_text("health: previous")
    page.keyboard.insert_text("12")
    assert saved(page, files).roll("ogre.health").result == 12


def test_a_books_table_is_changed_in_a_grid(page, files):
    files.write("mine.yaml", "# Grim\n" + HOUSE_RULE)
    page.goto("/edit?file=mine.yaml")
    page.get_by_label("The book", exact=True).check()
    page.get_by_role("button", name=re.compile("^harm")).click()
    click(page, "Change this: all of harm")
    page.get_by_role("button", name="Remove row 1").dblclick()
    expect(cell(page, 0, 0)).to_have_value("0-2")
    page.locator("dialog").get_by_role("button", name="Undo").click()
    cell(page, 2, 0).fill("2+")
    click(page, "Put in the file")
    expect(page.locator("[data-field='cell.2.0']")).to_contain_text("The row '0-2' covers 2 too")
    expect(cell(page, 2, 0)).to_be_focused()
    expect(cell(page, 2, 0)).to_be_in_viewport(ratio=0.9)
    assert_accessible(page)
    page.keyboard.press("ArrowUp")
    page.keyboard.insert_text("0-1")
    page.get_by_role("button", name="Put in the file").dblclick()
    editor = page.get_by_label("The file's text")
    expect(editor).to_contain_text(re.compile(r"# Grim.*2\+: wound$"))
    editor.press("ControlOrMeta+z")
    expect(editor).not_to_contain_text("change")
    editor.press("ControlOrMeta+y")
    page.get_by_label("What it changes").check()
    expect(page.get_by_label("The report")).to_contain_text("(was 2: graze)")
    assert_accessible(page)
    assert saved(page, files).roll("[harm[1], harm[2]]").result == ["graze", "wound"]

    # A grid that was left half done undoes nothing that has been written since, nor while it is open.
    def write_elsewhere(rows):
        files.write("mine.yaml", f"{HOUSE_RULE}change:\n  tables:\n    harm:\n      rows: {{{rows}}}\n")
        expect(editor).to_contain_text(rows)

    page.get_by_label("The book", exact=True).check()
    click(page, "Change this: all of harm")
    cell(page, 0, 1).fill("graze")
    page.keyboard.press("Escape")
    write_elsewhere("0-1: miss, 2+: wound")
    click(page, "Change this: all of harm")
    expect(page.locator(".cells-notes")).to_contain_text("those changes as well as yours")
    expect(cell(page, 1, 1)).to_have_value("miss")
    write_elsewhere("under 0: wound, 0-1: miss, 2-8: wound, 9+: miss")
    click(page, "Put in the file")
    expect(page.locator(".cells-notes")).to_contain_text("is now “wound” in the file. Your “graze” would")
    expect(page.locator(".cells-notes")).to_contain_text("press Put in the file again")
    click(page, "Put in the file")
    expect(page.locator("dialog")).to_have_count(0)
    harms = saved(page, files).roll("[harm[n] for n in [-1, 0, 2, 9]]").result
    assert harms == ["graze", "miss", "wound", "miss"]


def test_a_new_table_is_pasted_or_opened_and_outlasts_a_reload(page, files):
    def open_grid():
        page.get_by_label("The book", exact=True).check()
        click(page, "New table")

    files.write("mine.yaml", HOUSE_RULE)
    page.goto("/edit?file=mine.yaml")
    open_grid()
    cell(page, 0, 0).evaluate(PASTE, "d6\tFind\tWorth\r\n1–3\tRags\t0\r\n4–5\tCoins\t5\r\n")
    expect(cell(page, 1, 1)).to_have_value("Coins")
    page.get_by_label("Name", exact=True).fill("Small loot")
    page.reload()
    page.get_by_label("More for mine.yaml").click()
    click(page, "Rename…")
    page.get_by_label("File name").fill("ours")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="ours.yaml")).to_be_visible()
    open_grid()
    expect(page.get_by_text("as you left it")).to_be_visible()
    cell(page, 1, 2).press("Enter")
    expect(cell(page, 2, 0)).to_be_focused()
    cell(page, 2, 0).evaluate(PASTE, '6\t"A ""big""\ngem"\t50')
    assert_accessible(page)
    click(page, "Put in the file")
    expect(page.get_by_text("Nothing uses this table yet")).to_be_visible()
    assert saved(page, files, "ours.yaml").roll("small_loot[6]").result == {
        "find": 'A "big" gem',
        "worth": 50,
    }

    click(page, "Change this: all of small_loot")
    sheet = {"name": "loot.csv", "mimeType": "text/csv", "buffer": b"d6,Worth,Find\n1-5,1,Dust\n6,9,Ring\n"}
    page.locator("dialog input[type=file]").set_input_files(sheet)
    expect(cell(page, 1, 1)).to_have_value("Ring")
    click(page, "Put in the file")
    expect(page.locator("table.parts")).to_contain_text("Dust")
    click(page, "See its odds")
    expect(row(page, "Dust")).to_contain_text("83.3%")
