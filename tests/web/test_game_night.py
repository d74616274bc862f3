"""A whole game night, with no YAML typed."""

import json

from click.testing import CliRunner
from playwright.sync_api import expect

from rulewright.cli.main import main
from web.using import SURE, add_foes, assert_accessible, click


def add_character(page, name, start, health=None):
    click(page, "Add a character")
    form = page.get_by_role("dialog")
    form.get_by_label("Name", exact=True).fill(name)
    form.get_by_label("Start from").select_option(start)
    if health:
        form.get_by_label("Health", exact=True).fill(health)
    form.get_by_role("button", name="Save", exact=True).click()
    expect(form).to_have_count(0)


def test_from_blank_sheets_to_the_second_fight(page, files, monkeypatch):
    rest = "maneuvers: {nap: {tags: [rest], effects: {mend: {set: actor.health, to: value + 1}}}}\n"
    files.write("sure.yaml", SURE + rest)
    page.goto("/party?book=sure.yaml")
    page.get_by_label("Name").fill("The crew")
    click(page, "Create")
    add_character(page, "Ann", "ogre", "12")
    add_character(page, "Bo", "guard")

    page.get_by_role("link", name="To a fight").click()
    page.get_by_label("Title").fill("The gate")
    page.get_by_role("checkbox", name="Bo").uncheck()
    add_foes(page, "guard", "guard")
    hardness = page.get_by_role("region", name="How hard is it?")
    expect(hardness).to_contain_text("Almost sure to win")
    # Each guard takes two of Ann's blows.
    expect(hardness).to_contain_text("About 4 rounds")
    click(page, "Save")
    expect(page.get_by_text("Saved in the-gate.yaml", exact=True)).to_be_visible()

    # The computer plays the foes. Two of them strike in round 1, and one in each of the next two.
    click(page, "Start the fight")
    for blows, foe in enumerate((1, 1, 2, 2), 1):
        expect(page.locator(".round")).to_have_text(f"Round {blows}")
        page.get_by_role("button", name=f"Strike Guard {foe} suggested").press("Enter")
    panel = page.locator(".aftermath")
    expect(panel.get_by_role("row", name="Ann")).to_contain_text("Health 4")
    expect(panel.get_by_role("row", name="Bo")).to_contain_text("Was not here")
    assert_accessible(page)
    before = files.read("the-crew.yaml")
    page.get_by_role("button", name="Keep the party").dblclick()
    expect(panel).to_contain_text("Kept in The crew.")
    page.reload()
    click(page, "Undo the keeping")
    expect(panel).to_contain_text("would be kept")
    assert files.read("the-crew.yaml") == before
    click(page, "Keep the party")
    click(page, "Rest…")
    click(page, "Do it")
    click(page, "Done")
    expect(panel.get_by_role("row", name="Ann")).to_contain_text("Health 5")

    page.get_by_label("Next encounter").select_option(label="The gate")
    click(page, "Go on with this party")
    expect(page.get_by_role("checkbox", name="Ann health 5")).to_be_checked()
    expect(hardness).to_contain_text("Almost sure to lose")
    click(page, "Start the fight")
    expect(page.locator(".order li", has_text="Ann")).to_contain_text("health 5")
    expect(page.locator(".order li")).to_have_count(3)

    # Bo comes late, and is then here for the rest of the night.
    click(page, "GM's hand")
    click(page, "Let them join")
    expect(page.locator(".order li")).to_have_count(4)
    page.get_by_text("Menu", exact=True).click()
    click(page, "Keep the party…")
    click(page, "Go on with this party")
    expect(page.get_by_role("checkbox", name="Bo")).to_be_checked()
    page.go_back()
    click(page, "Undo")
    expect(page.locator(".order li")).to_have_count(3)

    page.get_by_text("Menu", exact=True).click()
    page.get_by_role("link", name="Other fights").click()
    expect(page.locator(".saved-fights li", has_text="the-gate-2.fight")).to_contain_text(
        "party against foes · Round 1, Ann is up"
    )
    expect(page.locator(".saved-fights li", has_text="the-gate.fight")).to_contain_text(
        "Won by party, in round 4"
    )
    assert_accessible(page)

    monkeypatch.chdir(files.on_disk())

    def run(*words):
        result = CliRunner().invoke(main, words)
        assert result.exit_code == 0, result.output
        return result.stdout

    linted = run("lint", "the-crew.yaml", "the-gate.yaml")
    assert "the-crew.yaml:" not in linted
    assert "the-gate.yaml:" not in linted
    members = json.loads(run("party", "the-crew.yaml", "--format", "json"))["members"]
    assert [members[name]["fields"]["health"] for name in ("Ann", "Bo")] == [5, 4]
    assert (
        json.loads(run("simulate", "the-gate.yaml", "--runs", "2", "--format", "json"))["wins"]["party"] == 2
    )
    assert "Ann comes with the party: health 5" in run(
        "fight", "the-gate.yaml", "--party", "the-crew.yaml", "--no-save"
    )
    assert (
        json.loads(run("simulate", "the-gate-2.fight", "--runs", "2", "--format", "json"))["wins"]["foes"]
        == 2
    )
