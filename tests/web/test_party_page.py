"""A party, its foes and its gear, made with no YAML typed."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import rulewright
from spreadsheet.test_layouts import as_xlsx
from web.using import assert_accessible, click

KIT = (Path(__file__).parent / "kit.yaml").read_text(encoding="utf-8")
MAP = b"format: 1\nmap: Owls\nbooks: [kit.yaml]\nname: name\nfields: {health: life.most}\n"
HEAD = "format: 1\nparty: Crew\nbooks: [kit.yaml]\nmembers:\n"
BY_HAND = HEAD + "  # Our best\n  Ann: {from: ogre, health: 2+2}  # hurt\n  Bo: guard\n"


@pytest.fixture
def crew(page, files):
    files.write("kit.yaml", KIT)
    files.write("crew.yaml", BY_HAND)
    page.goto("/party?file=crew.yaml")
    expect(card(page, "Ann")).to_contain_text("Health 4")


def card(page, name):
    return page.get_by_role("region", name=name, exact=True)


def box(page, name):
    return page.locator(f"dialog:last-of-type [name='{name}']")


def picked(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def save(page):
    page.locator("dialog:last-of-type").get_by_role("button", name="Save", exact=True).dblclick()


def test_a_party_is_made_with_characters_and_gear_of_its_own(page, files):
    files.write("kit.yaml", KIT)
    page.goto("/party?book=kit.yaml")
    page.get_by_label("Name").fill("Crew")
    assert_accessible(page)
    page.get_by_role("button", name="Create").dblclick()
    click(page, "Add a character")
    box(page, "its name").fill("Dee Dee")
    box(page, "from").select_option("ogre")
    expect(box(page, "health")).to_have_attribute("placeholder", "9")
    box(page, "vigor").fill("12")
    expect(box(page, "guard_score")).to_have_attribute("placeholder", "14")
    box(page, "guard_score").fill("high")
    box(page, "brave").check()
    box(page, "knacks").select_option("lucky")
    page.get_by_text("Change tool").click()
    box(page, "tool.far").fill("3/8")
    expect(box(page, "tool.near")).to_have_attribute("placeholder", "3")
    save(page)
    expect(box(page, "guard_score")).to_be_focused()
    expect(page.locator("[data-path=guard_score]")).to_contain_text("'high' is not a whole number")
    assert_accessible(page)

    page.reload()
    expect(box(page, "guard_score")).to_have_value("high")
    box(page, "guard_score").fill("15")
    box(page, "pack").select_option(label="A new tool, named in the roster…")
    expect(page.get_by_role("dialog", name="New tool for the roster")).to_contain_text("Needed")
    box(page, "its name").fill("Big axe")
    box(page, "damage").fill("2D6 + 1")
    save(page)
    expect(box(page, "grip")).to_be_focused()
    expect(page.get_by_text("This needs a value")).to_be_in_viewport()
    expect(page.get_by_text("Not saved yet:")).to_be_in_viewport()
    box(page, "grip").select_option("quick")
    save(page)
    expect(page.get_by_label("Remove Big axe")).to_be_visible()
    save(page)
    expect(card(page, "Dee Dee")).to_contain_text("big axe")
    assert files.read("crew.yaml") == HEAD + (
        "  Dee Dee:\n    from: ogre\n    vigor: 12\n    guard_score: 15\n    knacks: [lucky]\n    brave: true\n"
        "    chosen: true\n    tool.near: 3\n    tool.far: 8\n    pack: [big_axe]\n"
    )
    folder = files.on_disk()
    assert not list(folder.glob("crew-*"))
    assert rulewright.Party.load(folder / "crew.yaml").members["Dee_Dee"].fields["guard_score"] == 15
    assert rulewright.load(folder / "kit.yaml").roll("big_axe.damage").result == "2d6+1"


def test_members_are_changed_rested_copied_and_removed(page, files, crew):
    click(page, "State: Bo")
    box(page, "health").fill("1")
    page.get_by_label("Add a condition").select_option("dazed")
    assert_accessible(page)
    save(page)
    expect(card(page, "Bo")).to_contain_text("dazed")
    assert files.read("crew.yaml") == BY_HAND.replace("guard", "{from: guard, health: 1, dazed: 1}")

    click(page, "Rest")
    box(page, "hours").fill("3")
    page.get_by_role("checkbox", name="Ann").uncheck()
    assert_accessible(page)
    click(page, "Do it")
    expect(page.get_by_role("dialog")).to_contain_text("Bo health 4")
    click(page, "Done")
    rested = files.read("crew.yaml")
    assert rested == BY_HAND.replace("guard", "{from: guard, health: 4, dazed: 1}")

    page.get_by_label("Copy: Ann").dblclick()
    expect(card(page, "Ann 2")).to_be_visible()
    page.get_by_label("Remove: Ann", exact=True).dblclick()
    expect(page.locator(".member h2")).to_have_text(["Ann 2", "Bo"])
    assert_accessible(page)
    page.locator(".toast").get_by_role("button", name="Undo").click()
    expect(page.locator(".member h2")).to_have_text(["Ann", "Ann 2", "Bo"])
    page.locator(".party-head").get_by_role("button", name="Undo").click()
    expect(page.locator(".member h2")).to_have_text(["Ann", "Bo"])
    assert files.read("crew.yaml") == rested


def test_an_edit_made_elsewhere_is_never_overwritten_and_nothing_typed_is_lost(page, files, crew):
    page.get_by_label("Edit: Ann").press("Enter")
    expect(box(page, "health")).to_have_value("2+2")
    box(page, "its name").fill("Anna")
    box(page, "health").fill("7")
    page.keyboard.press("Escape")
    expect(page.get_by_label("Edit: Ann")).to_be_focused()
    elsewhere = BY_HAND.replace("2+2", "5").replace("Bo: guard", "Bo: ogre")
    files.write("crew.yaml", elsewhere)
    page.keyboard.press("Enter")
    box(page, "health").press("Enter")
    expect(page.locator("[data-path=health]")).to_contain_text("changed to 5 elsewhere")
    assert files.read("crew.yaml") == elsewhere
    click(page, "Save mine anyway")
    expect(card(page, "Anna")).to_contain_text("Health 7")
    assert files.read("crew.yaml") == elsewhere.replace("Ann", "Anna").replace("5", "7")


def test_a_dropped_file_and_pasted_rows_make_characters_and_foes(page, files, crew, way):
    rows = "Name,Health,Stamina,Hobby\nCy,5,11,chess\nDi,6,12,\n"
    carried = page.evaluate_handle(
        "(rows) => { const all = new DataTransfer(); all.items.add(new File([rows], 'us.csv')); return all; }",
        rows,
    )
    page.dispatch_event(".party-page", "drop", {"dataTransfer": carried})
    expect(page.locator(".arrivals")).to_contain_text("Left out: Stamina: 11; Hobby: chess")
    page.get_by_label("Stamina").select_option("vigor")
    expect(page.locator(".arrivals")).to_contain_text("vigor 11")
    page.get_by_role("checkbox", name="Di").uncheck()
    assert_accessible(page)
    page.get_by_role("button", name="Add 1").dblclick()
    expect(page.locator(".member h2")).to_have_text(["Ann", "Bo", "Cy"])
    expect(card(page, "Cy")).not_to_contain_text("Left out")
    assert files.read("crew.yaml") == BY_HAND + (
        "  Cy:\n    doc: |-\n      Left out:\n      - Hobby: chess\n    health: 5\n    vigor: 11\n    chosen: true\n"
    )

    click(page, "Import foes")
    picker = page.locator("dialog input[type=file]")
    picker.set_input_files(picked("bats.xlsx", as_xlsx([["Name", "Health"], ["Bat", 1]])))
    expect(page.get_by_role("dialog")).to_contain_text(
        "save the sheet as CSV" if way == "site" else "health 1"
    )
    picker.set_input_files(
        [picked("owls.json", b'[{"name": "Owl", "life": {"most": 4}}]'), picked("owls.yaml", MAP)]
    )
    expect(page.locator(".arrivals")).to_contain_text("health 4")
    page.get_by_label("Read", exact=True).select_option("headings")
    expect(page.get_by_label("life")).to_be_visible()
    page.get_by_label("Or paste rows").fill("Name\tHealth\nCave rat\t1\n")
    click(page, "Add 1")
    click(page, "Edit: Cave rat")
    box(page, "health").fill("2")
    save(page)
    expect(page.locator(".toast")).to_contain_text("Saved in kit.yaml")
    assert rulewright.load(files.on_disk() / "kit.yaml").roll("cave_rat.health").result == 2
    files.write("pets.yaml", "format: 1\nparty: Pets\nbooks: [kit.yaml]\nmembers: {Pip: cave_rat}\n")
    click(page, "Remove: Cave rat")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(["pets.yaml"])
    assert "cave_rat" in files.read("kit.yaml")
    click(page, "Remove it")
    expect(page.get_by_label("Edit: Cave rat")).to_be_hidden()
    assert files.read("kit.yaml") == KIT


def test_the_editor_takes_a_roster_entry_from_the_form_as_one_edit(page, files):
    text = "format: 1\nid: mine\nextends: [game.yaml]  # ours\n"
    files.write("mine.yaml", text)
    page.goto("/edit?file=mine.yaml")
    page.get_by_role("radio", name="The book").check()
    click(page, "New fighter")
    box(page, "its name").fill("Troll")
    box(page, "from").select_option("ogre")
    box(page, "health").fill("12")
    click(page, "Put in the file")
    editor = page.get_by_label("The file's text")
    expect(editor).to_contain_text("health: 12")
    assert files.read("mine.yaml") == text
    click(page, "Save")
    expect(page.locator(".save-state")).to_have_text("Saved")
    assert files.read("mine.yaml") == text + "\nroster:\n  troll:\n    from: ogre\n    health: 12\n"
    editor.press("Control+z")
    expect(editor).not_to_contain_text("roster")
    expect(editor).to_contain_text("# ours")
