"""House rules, in a real browser. The odds are those of two dice, counted in 36ths."""

import re

from playwright.sync_api import expect

import rulewright
from web.serving import HOUSE_RULE
from web.using import click, row


def test_writing_a_house_rule(page, files):
    page.goto("/edit")
    page.get_by_label("Name").fill("Ann's mode")
    click(page, "Create")
    page.get_by_label("The book", exact=True).check()
    page.get_by_role("button", name="usual_target").click()
    page.get_by_role("button", name="Change this").click()
    editor = page.get_by_label("The file's text")
    expect(editor).to_contain_text("usual_target: previous")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(editor).not_to_be_focused()
    page.get_by_role("button", name="Change this").click()
    expect(editor).to_be_focused()
    page.keyboard.insert_text("previos + 1")
    expect(page.get_by_label("Findings")).to_contain_text("previos")
    expect(page.locator(".cm-lintRange-error")).to_have_text("previos")
    page.get_by_label("Findings").get_by_role("button").click()
    page.keyboard.insert_text("previous")
    page.get_by_label("Before and after").check()
    expect(row(page, "yes")).to_contain_text(re.compile("58.3%.*41.7%"))  # 21, then 15
    page.get_by_label("What it changes").check()
    expect(page.get_by_label("The report")).to_contain_text(re.compile("usual_target.*What that reaches"))
    page.get_by_label("List everything").check()
    expect(page.get_by_label("The report")).to_contain_text("anns-mode.yaml:")

    page.keyboard.press("ControlOrMeta+s")
    expect(page.locator(".save-state")).to_have_text("Saved")
    name = "anns-mode.yaml"
    assert rulewright.load(files.on_disk() / name).roll("usual_target").result == 8

    files.write(name, HOUSE_RULE + "# theirs\n")
    expect(editor).to_contain_text("# theirs")
    editor.press("ControlOrMeta+End")
    page.keyboard.insert_text("# mine")
    expect(page.locator(".save-state")).to_have_text("Not saved")
    files.write(name, HOUSE_RULE + "# theirs again\n")
    page.reload()
    click(page, "Save")
    click(page, "Save mine as a copy")
    expect(page.get_by_role("heading", name="anns-mode-copy.yaml")).to_be_visible()
    assert files.read(name) == HOUSE_RULE + "# theirs again\n"
    assert files.read("anns-mode-copy.yaml") == HOUSE_RULE + "# theirs\n# mine"


def test_findings_do_not_cover_the_line_being_typed(page, files):
    files.write("long.yaml", HOUSE_RULE + "#\n" * 60)
    page.goto("/edit?file=long.yaml")
    expect(page.get_by_label("Findings")).to_contain_text("No errors")
    page.get_by_label("The file's text").press("ControlOrMeta+End")
    page.keyboard.insert_text("constants: {a: p, b: q, c: r, e: s, f: last}")
    expect(page.get_by_label("Findings")).to_contain_text("last")
    expect(page.locator(".cm-line", has_text="constants")).to_be_in_viewport(ratio=0.5)
