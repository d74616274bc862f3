"""Building an encounter, in a real browser."""

import json
import re

from playwright.sync_api import expect

import rulewright
from web.serving import HOUSE_RULE
from web.using import SIDES, SURE, add_foes, assert_accessible, click

GATE = """\
format: 1
encounter: The gate  # for Thursday
books: [game.yaml]
sides:
  red: {Big: ogre}
  blue:
    # The night shift.
    Guard: {from: guard, count: 2}
policies:
  blue: {strike: 2}
"""


def test_a_hand_written_encounter_is_changed_by_form_and_nothing_is_lost(page, files):
    files.write("gate.yaml", GATE)
    files.write("sure.yaml", SURE)
    page.goto("/fight?encounter=gate.yaml")
    page.get_by_label("Add a house rule").select_option("sure.yaml")
    expect(page.get_by_role("button", name="Guard 2, x 6, y 2")).to_be_visible()
    page.get_by_label("How many Guard").fill("5000")
    expect(page.locator(".groups .field-error")).to_contain_text("too many fighters")
    click(page, "Guard 2, x 6, y 2")
    click(page, "x 4, y 4")
    click(page, "Guard 2, x 6, y 2")
    page.get_by_label("How many Guard").fill("2")
    click(page, "Guard 2, x 6, y 2")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    click(page, "rock")
    click(page, "rock, x 2, y 3")
    click(page, "x 4, y 4")
    click(page, "Remove Big")
    click(page, "Undo")
    page.reload()
    expect(page.get_by_role("button", name="Guard 2, x 5, y 3")).to_be_visible()
    expect(page.get_by_text("From 400 fights")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Save", exact=True).dblclick()
    expect(page.get_by_text("Saved in gate.yaml", exact=True)).to_be_visible()
    saved = files.read("gate.yaml")
    for kept in (
        "# for Thursday",
        "# The night shift.",
        "blue: {strike: 2}",
        "red: {Big: ogre}",
        "[game.yaml, sure.yaml]",
    ):
        assert kept in saved
    fight = rulewright.Encounter.load(files.on_disk() / "gate.yaml").start(seed=1)
    assert fight.value("[Guard_1.x, Guard_2.x, Guard_2.y] + [rock.x for rock in fight.rocks]") == [6, 5, 3, 4]

    title = page.get_by_label("Title")
    files.write("gate.yaml", saved.replace("The gate", "Theirs"))
    expect(title).to_have_value("Theirs")
    title.fill("Mine")
    files.write("gate.yaml", theirs := saved.replace("The gate", "Theirs again"))
    expect(page.get_by_role("alert")).to_contain_text("changed elsewhere")
    click(page, "Save")
    expect(page.locator(".error")).to_contain_text("was left as it is")
    click(page, "Save mine as a copy")
    expect(page.get_by_text("Saved in mine.yaml", exact=True)).to_be_visible()
    assert (files.read("gate.yaml"), files.read("mine.yaml")) == (theirs, saved.replace("The gate", "Mine"))


def test_a_long_roster_is_searched_and_the_odds_follow_the_foes(page, files):
    markup = "<img src=x onerror=alert(1)>"
    crowd = "".join(f"  beast_{number}: {{from: guard}}\n" for number in range(120))
    files.write(
        "many.yaml", f"{SURE}roster:\n{crowd}  wyrm: {{from: ogre, health: 99, doc: {json.dumps(markup)}}}\n"
    )
    page.goto("/fight?book=many.yaml")
    click(page, "Start the fight")
    expect(page.get_by_role("group", name="Side 1", exact=True)).to_contain_text("Put someone on this side")
    search = page.get_by_role("combobox", name="Add to side 1")
    search.fill("beast")
    expect(page.get_by_role("option", name="70 more")).to_be_attached()
    search.fill("onerror")
    expect(page.get_by_role("listbox")).to_have_text(f"wyrm{markup}")
    assert_accessible(page)
    search.fill("ogre")
    page.get_by_role("listbox").get_by_role("option").click()
    add_foes(page, "beast 117")
    hardness = page.get_by_role("region", name="How hard is it?")
    expect(hardness).to_contain_text("Almost sure to win")
    add_foes(page, "wyrm")
    expect(hardness).to_contain_text("Almost sure to lose")
    click(page, "Remove Wyrm")
    page.get_by_label("The name of Beast 117").fill("Beast")
    # The ogre's 9 outlasts two of them, who land 4 blows, and not three.
    page.get_by_role("link", name="Find an even number of foes").click()
    expect(page.locator(".summary")).to_contain_text("leaps from 100% at Beast=2 to 0% at Beast=3")


def test_how_hard_can_be_stopped_and_who_plays_is_remembered(page, files):
    endless = "change: {maneuvers: {strike: {steps: {blow: 0}}}}"
    files.write("slow.yaml", f"format: 1\nid: slow\nextends: [game.yaml]\n{endless}\n")
    page.goto("/fight?book=slow.yaml&side=red=20*guard&side=blue=20*ogre")
    hardness = page.get_by_role("region", name="How hard is it?")
    expect(hardness).to_contain_text("Too early to say")
    click(page, "Stop")
    expect(hardness).to_contain_text("Stopped after")
    expect(hardness).to_contain_text("Too early to say")
    page.get_by_role("group", name="Who plays red").get_by_label("Real dice").check()
    page.get_by_role("group", name="Who plays blue").get_by_label("Computer plays").check()

    page.goto(f"/fight?{SIDES}")
    page.get_by_role("button", name="Start the fight").dblclick()
    expect(page.locator(".round")).to_have_text("Round 1")
    (name,) = [one for one in files.names() if one.endswith(".fight")]
    fight = rulewright.Fight.load(files.on_disk() / name, keep_saving=False)
    assert (list(fight.auto), list(fight.real_dice)) == (["blue"], ["red"])


def test_a_side_from_the_roster_becomes_a_party_in_mid_fight(page, files):
    files.write("sure.yaml", SURE)
    page.goto("/fight?book=sure.yaml&side=red=guard&side=blue=ogre")
    click(page, "Start the fight")
    click(page, "Strike Ogre suggested")
    expect(page.locator(".order li", has_text="Ogre")).to_contain_text("health 7")
    page.get_by_text("Menu", exact=True).click()
    click(page, "Keep the party…")
    page.get_by_label("Side", exact=True).select_option("blue")
    click(page, "Make a party")
    expect(page.locator(".field-error")).to_contain_text("Give the party a name")
    page.get_by_label("The party's name").fill("Brutes")
    click(page, "Make a party")
    click(page, "Keep the party")
    expect(page.get_by_role("dialog")).to_contain_text("Kept in Brutes.")
    assert_accessible(page)
    assert "ogre: {from: ogre, health: 7}" in files.read("brutes.yaml")
    page.keyboard.press("Escape")
    click(page, "Strike Guard suggested")
    expect(page.locator(".order li", has_text="Guard")).to_contain_text("health 1")


def test_a_foe_is_made_on_the_spot_and_an_ally_joins_the_party(page, files):
    # Neither book sees the other, so the foe needs a new one.
    files.write("sure.yaml", SURE)
    files.write("mine.yaml", HOUSE_RULE)
    members = "{Ann: guard, Cy: {from: guard, health: 0}}"
    files.write(
        "crew.yaml",
        f"format: 1\nparty: Crew\nbooks: [sure.yaml, mine.yaml]\nmembers: {members}\n",
    )
    page.goto("/fight?new=1&party=crew.yaml")
    expect(page.get_by_role("checkbox", name="Cy")).not_to_be_checked()

    def make(name):
        page.get_by_role("button", name="New foe…").dblclick()
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_label("Start from").select_option("ogre")
        page.get_by_role("dialog").get_by_role("button", name="Save").click()
        expect(page.get_by_label(f"How many {name}")).to_have_value("1")

    make("Imp")
    click(page, "Undo")
    expect(page.get_by_label("How many Imp")).to_be_hidden()
    assert "foes-and-gear" not in files.read("crew.yaml")
    make("Troll")
    assert "foes-and-gear" in files.read("crew.yaml")
    for _ in range(2):
        page.get_by_role("combobox", name="Add to side 1").fill("ogre")
        page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="Side 1", exact=True).get_by_label("How many Ogre")).to_have_value(
        "2"
    )
    expect(page.get_by_role("link", name="Find an even number")).to_have_attribute(
        "href", re.compile("solve=Troll")
    )
    assert_accessible(page)
    click(page, "Start the fight")
    expect(page.locator(".round")).to_have_text("Round 1")
    (name,) = [one for one in files.names() if one.endswith(".fight")]
    fight = rulewright.Fight.load(files.on_disk() / name, keep_saving=False)
    assert {one.name: one.side for one in fight.fighters} == {
        "Ann": "party",
        "Ogre_1": "party",
        "Ogre_2": "party",
        "Troll": "foes",
    }

    files.write("crew.yaml", files.read("crew.yaml").replace("Ann: guard", "Ann: guard, Bo-Bo: ogre"))
    click(page, "GM's hand")
    click(page, "Let them join")
    expect(page.locator(".order li", has_text="Bo-Bo")).to_contain_text("health 9")
    page.get_by_text("Menu", exact=True).click()
    click(page, "Keep the party…")
    page.get_by_label("Ogre 1 did not come with the party").select_option(label="Add Ogre 1 to the party")
    expect(page.locator(".kept-members")).to_contain_text("Joins the party")
    assert_accessible(page)
    click(page, "Keep the party")
    expect(page.get_by_role("dialog")).to_contain_text("Kept in Crew.")
    assert "Bo-Bo: ogre, Cy: {from: guard, health: 0}, Ogre_1: ogre}" in files.read("crew.yaml")
    assert not any("imp:" in files.read(one) for one in files.names() if one.endswith(".yaml"))
