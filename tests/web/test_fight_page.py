"""The fight screen, in a real browser."""

import json
from pathlib import Path

from playwright.sync_api import expect

import rulewright
from web.serving import HOUSE_RULE
from web.using import SIDES, assert_accessible, click, row


def test_running_a_fight(page, files):
    page.goto(f"/fight?{SIDES}")
    page.get_by_label("The name of side 1").fill("watch")
    for side in ("watch", "blue"):
        page.get_by_role("group", name=f"Who plays {side}").get_by_label("Real dice").check()
    click(page, "Start the fight")
    expect(page.get_by_role("img", name="rock, x 2, y 3")).to_be_visible()
    ogre = page.locator(".order li", has_text="Ogre")
    click(page, "Strike Ogre suggested")
    click(page, "4")
    expect(ogre).to_contain_text("health 5")
    paragraph = page.get_by_role("log").locator("li", has_text="Ogre's health goes from 9 to 5.")
    expect(paragraph).not_to_contain_text("ogre.health")
    paragraph.locator("summary").click()
    expect(paragraph).to_contain_text("ogre.health: 9 -> 5")
    click(page, "Undo")
    expect(ogre).to_contain_text("health 9")
    click(page, "Redo")
    expect(ogre).to_contain_text("health 5")
    expect(page.get_by_role("button", name="Redo")).to_be_disabled()
    click(page, "Undo")
    click(page, "2")
    expect(ogre).to_contain_text("health 7")

    ogre.click()
    click(page, "Give condition")
    expect(ogre).to_contain_text("dazed")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)

    save = files.on_disk() / "watch-against-blue.fight"
    elsewhere = rulewright.Fight.load(save)
    assert elsewhere.value("[ogre.health, count(ogre.dazed)]") == [7, 1]
    elsewhere.set("guard.health", 1)
    files.write(save.name, save.read_bytes())
    expect(page.locator(".order li", has_text="guard")).to_contain_text("health 1")
    click(page, "Strike Guard suggested")
    click(page, "1")
    expect(page.get_by_role("heading", name="The fight is won by blue.")).to_be_visible()


def test_a_maneuvers_odds_run_in_order_and_enter_goes_on_after_an_undo(page, files):
    steps = "change: {maneuvers: {strike: {steps: {blow: 2d2}}}}"
    files.write("twice.yaml", f"format: 1\nid: twice\nextends: [game.yaml]\n{steps}\n")
    page.goto(f"/fight?{SIDES.replace('game', 'twice')}")
    click(page, "Start the fight")
    click(page, "Odds of Strike")
    # From 9, a blow of 2 to 4. The likeliest is in the middle.
    expect(page.locator("dialog .bars th")).to_have_text([f"Ogre: health {left}" for left in (5, 6, 7)])
    page.keyboard.press("Escape")
    click(page, "Strike Ogre suggested")
    expect(page.get_by_role("log")).to_contain_text("Ogre's health")
    click(page, "Undo")
    expect(page.get_by_role("log")).not_to_contain_text("Ogre's health")
    expect(page.get_by_role("button", name="suggested")).to_be_focused()
    page.locator(".order li", has_text="Ogre").click()
    expect(page.locator(".sheet-row").first).to_contain_text("health")


def test_an_option_names_what_its_yes_or_number_is_for(page, files):
    inputs = '{hard: {type: boolean, from: "[true, false]"}, paces: {type: integer, from: "[2]"}}'
    shove = f"{{tags: [action], inputs: {inputs}, effects: {{go: {{when: hard, set: actor.x, to: paces}}}}}}"
    files.write("shoving.yaml", f"{HOUSE_RULE}maneuvers: {{shove: {shove}}}\n")
    page.goto(f"/fight?{SIDES.replace('game', 'shoving')}")
    click(page, "Start the fight")
    click(page, "Shove…")
    expect(page.locator(".picking .option")).to_have_text(["Hard: yes", "Hard: no"])


def test_a_books_text_stays_text_in_a_fight(page, files):
    markup = "<img src=x onerror=alert(1)><b id=injected>"
    quoted = json.dumps(markup)
    maneuvers = f"""
  wave: {{tags: [action], label: {quoted}, say: {quoted}}}
  nap: {{tags: [action], requires: {{tired: {{value: actor.health > 99, doc: {quoted}}}}}}}
"""
    files.write("waving.yaml", f"{HOUSE_RULE}maneuvers:{maneuvers}")
    page.goto(f"/fight?{SIDES.replace('game', 'waving')}")
    click(page, "Start the fight")
    page.get_by_role("button", name="All options").click()
    expect(page.locator(".barred")).to_contain_text(markup)
    page.locator("dialog .option > :first-child", has_text=markup).click()
    expect(page.get_by_role("log")).to_contain_text(markup)
    expect(page.locator("main img, #injected")).to_have_count(0)


def test_an_undo_after_reloading_leaves_the_first_half_of_a_paragraph(page, files):
    files.write("waves.yaml", f"{HOUSE_RULE}maneuvers: {{wave: {{tags: [action], say: A wave.}}}}\n")
    page.goto(f"/fight?{SIDES.replace('game', 'waves')}")
    click(page, "Start the fight")
    log = page.get_by_role("log")
    for waves in (1, 2):
        click(page, "Wave")
        expect(log.get_by_text("A wave.")).to_have_count(waves)
    page.reload()
    expect(log).to_contain_text("A wave, twice.")
    click(page, "Undo")
    expect(log.get_by_text("A wave.")).to_have_count(1)


def test_whether_an_option_drops_its_target(page, files):
    files.write("ambush.yaml", (Path(__file__).parents[1] / "fight" / "ambush.yaml").read_text())
    page.goto("/fight?book=ambush.yaml&side=red=scout&side=blue=scout")
    click(page, "Start the fight")
    click(page, "Odds of Shoot")
    page.get_by_label("Will Scout 2 be out?").check()
    expect(row(page, "yes")).to_contain_text("27.5")
    assert_accessible(page)
    page.keyboard.press("Escape")
    click(page, "Shoot Scout 2 suggested")
    for name, chance in (("Odds of Duck", "27.5"), ("Odds of passing", "35")):
        click(page, name)
        expect(row(page, "yes")).to_contain_text(chance)
        page.keyboard.press("Escape")

    page.goto("/roll?book=ambush.yaml&what=shoot")
    page.get_by_label("Will the target be out?").check()
    expect(row(page, "yes")).to_contain_text("27.5")
