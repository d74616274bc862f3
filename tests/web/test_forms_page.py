"""Roll and odds opens with a form that works, and keeps its question. Odds are counted by hand from the dice."""

import re

from playwright.sync_api import expect

from web.serving import HOUSE_RULE
from web.using import assert_accessible, click, row

FILLERS = "".join(f"  filler_{number}: {{result: {number}}}\n" for number in range(15))
MELEE = f"""{HOUSE_RULE}
rules:
{FILLERS}maneuvers:
  stab:
    doc: A thrust with a short blade.
    tags: [action]
    inputs: {{target: {{type: fighter, from: "fight.fighters - [actor]"}}}}
    requires: {{near: {{value: abs(actor.x - target.x) <= 1, doc: The target is too far off.}}}}
    effects: {{hurt: {{set: target.health, to: value - 1d2}}}}
  mob: {{tags: [action], requires: {{crowd: {{value: count(fight.fighters) > 2, doc: It takes a crowd.}}}}}}
  storm:
    effects: {{hail: {{set: actor.health, to: count(faces(40d20))}}}}
modifiers:
  blessed: {{to: check.bonus, add: 2, optional: true}}
change: {{constants: {{usual_target: 8}}}}
"""
PARTY = "format: 1\nparty: The watch\nbooks: [game.yaml]\nmembers:\n  Ann: {from: guard, health: 20}\n"


def test_a_maneuver_opens_ready_to_be_made(page, files):
    files.write("melee.yaml", MELEE)
    files.write("watch.yaml", PARTY)
    page.goto("/roll?book=melee.yaml")
    page.get_by_label("Search the menu").fill("harm")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Formula")).to_have_value(re.compile(r"^harm\["))
    expect(page.get_by_text("Always: result")).to_contain_text("miss")
    page.get_by_label("Search the menu").fill("blade")
    expect(page.locator(".found button")).to_have_count(1)
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(row(page, "Target: health 8")).to_contain_text("50.0%")
    expect(page.get_by_label("target’s x")).to_have_value("4")

    page.get_by_label("target", exact=True).select_option(label="Ann")
    expect(row(page, "Target: health 19")).to_contain_text("50.0%")
    click(page, "Roll")
    expect(page.locator(".result")).to_contain_text("Ann")
    assert_accessible(page)

    page.get_by_label("target’s x").fill("30")
    expect(page.locator(".excuse")).to_contain_text("the target is too far off")
    expect(page.locator(".result")).to_be_hidden()
    expect(page.locator("main .error")).to_have_count(0)
    assert_accessible(page)
    click(page, "Set it up for me")
    expect(row(page, "Target: health 19")).to_contain_text("50.0%")

    page.get_by_label("Rule", exact=True).select_option("mob")
    expect(page.locator(".excuse")).to_contain_text(re.compile("try it in a fight.*it takes a crowd"))
    expect(page.locator("main .error")).to_have_count(0)

    page.get_by_label("Rule", exact=True).select_option("storm")
    expect(page.get_by_text("too much to work out exactly")).to_be_visible()
    click(page, "Estimate from 10,000 rolls")
    expect(page.locator(".charts-holder")).to_contain_text("health 40")


def test_another_book_gets_the_same_question(page, files):
    files.write("melee.yaml", MELEE)
    page.goto("/roll?book=game.yaml&what=check&in.bonus=1")
    expect(row(page, "yes")).to_contain_text("72.2%")  # 26 in 36
    click(page, "Roll")
    expect(page.locator(".result")).to_be_visible()
    page.get_by_label("Book", exact=True).select_option("melee.yaml")
    expect(row(page, "yes")).to_contain_text("58.3%")  # 21
    expect(page.get_by_label("bonus", exact=True)).to_have_value("1")
    expect(page.locator(".result")).to_have_count(0)
    page.get_by_label("blessed").check()
    page.get_by_label("Odds of").fill("success")
    page.get_by_label("Vary").select_option("target")
    page.get_by_label("Over", exact=True).fill("13-15")
    expect(page.locator(".figures td")).to_have_text(["16.7%", "8.3%", "2.8%"])  # 6, 3 and 1
    assert_accessible(page)
    page.get_by_label("Book", exact=True).select_option("game.yaml")
    expect(page.get_by_text("has no place for: blessed")).to_be_visible()
    expect(page.locator(".figures td")).to_have_text(["2.8%", "0%", "0%"])


def test_a_pool_is_thrown_small_chances_show_and_the_tabs_fit_a_phone(page, files):
    files.write("pools.yaml", f"{HOUSE_RULE}dice: {{D: {{faces: [1, 2, 3, 4, 5, 6]}}}}\n")
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto("/roll?book=pools.yaml&what=1D%2B1")
    expect(row(page, "7")).to_contain_text("16.7%")
    click(page, "Roll")
    expect(page.locator(".result dd")).to_have_text(re.compile("^[2-7]"))
    page.get_by_label("Formula").fill("3D+1")
    page.get_by_text("The figures").click()
    expect(page.locator(".figures td").first).to_have_text("0.46%")  # 1 in 216
    assert_accessible(page)
    page.get_by_label("Formula").fill("1d2500 == 1")
    expect(page.locator(".bars .chance")).to_have_text(["99.96%", "0.04%"])
    for width in (320, 600, 820, 1000):
        page.set_viewport_size({"width": width, "height": 640})
        assert page.locator(".masthead nav").evaluate("(nav) => nav.scrollWidth <= nav.clientWidth")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
