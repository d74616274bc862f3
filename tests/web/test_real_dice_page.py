"""Real dice and a maneuver's choices, in a real browser."""

from playwright.sync_api import expect

import rulewright
from web.using import assert_accessible, click

BOOK = """\
format: 1
id: thrown
extends: [game.yaml]
dice:
  lucky: {faces: [1, 2, 3, 4, 5, 6], explode: [6]}
  omen: {faces: [[], [sun], [sun, sun], [storm], [sun, edge], [edge, edge]]}
rules:
  swing:
    inputs: {who: fighter}
    steps: {special: roll(1lucky), others: roll(2d6 + 1), mishap: special == 1}
    result: special + others - (if mishap then 3 else 0)
  augur:
    steps: {thrown: roll(3omen), fortune: thrown.sun - thrown.storm, edges: thrown.edge}
    result: [fortune, edges]
maneuvers:
  feint:
    inputs: {target: fighter}
    steps: {signs: augur()}
    effects:
      bank: {set: actor.edges, to: signs.edges, say: "{actor} finds {signs.edges} edge(s)."}
      spend: {offer: spending, to: actor, with: {target: target}}
  nick:
    tags: [spending]
    inputs: {target: fighter}
    costs: {actor.edges: 1}
    policy: 1
    effects: {hurt: {set: target.health, to: value - 1}}
  gash:
    tags: [spending]
    inputs: {target: fighter}
    costs: {actor.edges: 2}
    effects: {hurt: {set: target.health, to: value - 5}}
change:
  sheets:
    fighter: {edges: {type: integer, default: 0, tags: [quiet]}}
  maneuvers:
    strike: {steps: {blow: swing(actor)}}
"""
ENCOUNTER = """\
format: 1
encounter: Yard
books: [thrown.yaml]
sides:
  red: {Ann: {from: guard, health: 500}}
  blue: {Ogre: {from: ogre, health: 100}}
"""


def open_fight(page, files, **control):
    files.write("thrown.yaml", BOOK)
    files.write("yard.yaml", ENCOUNTER)
    encounter = rulewright.Encounter.load(files.on_disk() / "yard.yaml")
    files.write("yard.fight", encounter.start(seed=1, **control).dumps())
    page.goto("/fight?file=yard.fight")
    return page.locator(".order li", has_text="Ogre"), page.locator(".faces").get_by_role("textbox")


def enter(page, text):
    expect(page.locator(".faces").get_by_role("textbox")).to_be_focused()
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def test_one_side_throws_in_one_go_by_keyboard_and_corrects_it(page, files):
    ogre, box = open_fight(page, files, auto="all", real_dice=["red"])
    expect(page.get_by_role("heading", name="Ann, swing: throw the lucky die and 2d6")).to_be_visible()
    assert_accessible(page)

    enter(page, "2 total 19")
    expect(page.locator(".faces").get_by_role("alert")).to_contain_text("4 to 14")
    expect(box).to_have_value("2 total 19")
    page.reload()
    expect(box).to_have_value("2 total 19")
    page.keyboard.press("Escape")
    page.keyboard.press("w")
    expect(page.get_by_label("Real dice: blue")).to_be_visible()
    box.fill("")
    enter(page, "9")
    expect(page.locator(".faces .more")).to_contain_text("What does the lucky die show?")
    enter(page, "2")
    expect(ogre).to_contain_text("health 90")

    # The computer has thrown for the ogre, and it is Ann's throw again.
    story = page.get_by_role("log")
    expect(story).to_contain_text("Round 2")
    blow = story.locator("li", has_text="from 100 to 90")
    blow.locator("summary").click()
    expect(blow.locator(".face")).to_have_text(["2", "total 7"])
    expect(blow).to_contain_text("[total 7] + 1")

    expect(box).to_have_value("")
    box.press("ArrowUp")
    expect(box).to_have_value("total 9 lucky 2")
    expect(ogre).to_contain_text("health 100")
    expect(story).not_to_contain_text("Round 2")
    enter(page, "6, 1, 1")
    expect(page.locator(".faces .more")).to_contain_text("throw it again")
    enter(page, "4")
    expect(ogre).to_contain_text("health 87")
    click(page, "Undo")
    expect(ogre).to_contain_text("health 100")
    expect(page.get_by_role("heading", name="throw the lucky die and 2d6")).to_be_visible()


def test_a_throw_is_tapped_in_and_who_throws_is_changed(page, files):
    page.set_viewport_size({"width": 820, "height": 1180})
    ogre, box = open_fight(page, files, auto="all", real_dice=["red"])
    for key in ("3", "5", "Back", "4"):
        click(page, key)
    expect(box).to_have_value("3 4 ")
    page.get_by_text("Who plays").click()
    page.get_by_label("Real dice: blue").click()
    expect(page.get_by_label("Real dice: blue")).to_be_checked()
    page.keyboard.press("Escape")
    expect(box).to_have_value("3 4 ")
    click(page, "4")
    expect(ogre).to_contain_text("health 88")

    expect(page.get_by_role("heading", name="Ogre, swing: throw")).to_be_visible()
    page.get_by_role("radio", name="Total").check()
    for key in ("1", "0", "Enter"):
        click(page, key)
    expect(page.locator(".faces .more")).to_be_visible()
    for part in (".faces .pad", ".order li:last-child", ".log > li:last-child"):
        expect(page.locator(part)).to_be_in_viewport()
    assert_accessible(page)
    # A key adds to an entry that stops short of a die, after a reload or a correction too.
    page.reload()
    click(page, "6")
    expect(box).to_have_value("total 10 lucky 6 then ")
    page.reload()
    click(page, "2")
    expect(page.locator(".order li", has_text="Ann")).to_contain_text("health 487")
    box.press("ArrowUp")
    expect(box).to_have_value("total 10 lucky 6 then 2")
    for _ in range(3):
        click(page, "Back")
    expect(box).to_have_value("total 10 lucky")
    click(page, "5")
    expect(page.locator(".order li", has_text="Ann")).to_contain_text("health 489")
    click(page, "Roll these for me")
    expect(page.get_by_role("heading", name="Ogre, swing: throw")).to_be_visible()


def test_a_rolled_maneuver_takes_symbols_by_name_and_asks_how_they_are_spent(page, files):
    files.write("thrown.yaml", BOOK)
    page.goto("/roll?book=thrown.yaml&what=feint&in.actor=guard&in.target=ogre")
    click(page, "Enter real dice")
    for key in ("edge", "sun", "edge", "edge"):
        click(page, key)
    expect(page.locator(".faces").get_by_role("textbox")).to_have_value("3 edge, 1 sun")
    click(page, "Enter")

    asked = page.locator(".roll-question")
    expect(asked).to_contain_text("Guard finds 3 edges.")
    expect(asked.locator(".left")).to_contain_text("edges 3")
    expect(asked.get_by_role("button", name="suggested")).to_contain_text("Nick")
    expect(asked.get_by_role("button", name="suggested")).to_be_focused()
    assert_accessible(page)
    asked.get_by_role("button", name="Gash").click()
    expect(asked.locator(".left")).to_contain_text("edges 1")
    click(page, "Leave the rest to the book")
    expect(page.locator(".result dd")).to_have_text("Ogre: health from 9 to 3")
    expect(page.locator(".told")).to_contain_text("Guard finds 3 edges.")

    page.get_by_label("Always leave choices to the book").check()
    expect(page.locator(".result dd")).to_have_text("Ogre: health from 9 to 6")
    click(page, "Correct that roll")
    expect(page.locator(".faces").get_by_role("textbox")).to_have_value("3 edge, 1 sun")
    enter(page, "storm, blank, sun + sun")
    expect(page.locator(".result")).to_contain_text("nothing changes")
    expect(page.locator(".face")).to_have_text(["storm", "blank", "sun + sun"])
    assert_accessible(page)

    # A lone number that may be a face or the total is not guessed at.
    page.goto("/roll?book=thrown.yaml&what=3d6")
    click(page, "Enter real dice")
    enter(page, "4")
    expect(page.locator(".faces .more")).to_contain_text("Is 4 one die, or the total?")
    enter(page, "3 5")
    expect(page.locator(".result dd")).to_have_text("12")
    click(page, "Correct that roll")
    enter(page, "4")
    enter(page, "")
    expect(page.locator(".result dd")).to_have_text("4")
