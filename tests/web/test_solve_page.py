"""Solving for a value, in a real browser."""

import re

from playwright.sync_api import expect

from web.using import SURE, assert_accessible, click


def test_the_odds_are_solved_for_an_input_and_for_each_row(page):
    page.goto("/roll?book=game.yaml&what=check&in.bonus=1")
    page.get_by_label("Solve for").fill("target")
    expect(page.locator("[data-field=of] .field-error")).to_contain_text(re.compile("odds of success$"))
    page.get_by_label("Odds of").fill("success")
    page.get_by_label("To make the chance").fill("likely")
    expect(page.locator("[data-field=chance] .field-error")).to_contain_text("not a chance")
    page.get_by_label("To make the chance").fill("70")
    # Two dice reach 6 in 26 of 36 throws.
    expect(page.locator(".summary")).to_have_text("Nearest to 70%: target=7, with 72.22%.")
    expect(page.locator(".solved tbody th")).to_have_text(["6", "7", "8"])
    assert_accessible(page)
    page.reload()
    page.get_by_label("Vary").select_option("bonus")
    page.get_by_label("Over", exact=True).fill("0..2")
    expect(page.locator(".solved tbody td:first-of-type")).to_have_text(["6", "7", "8"])
    assert_accessible(page)


def test_a_fight_is_solved_and_a_search_can_be_stopped(page, files):
    files.write("sure.yaml", SURE)
    page.goto("/simulate?book=sure.yaml&side=red=guard&side=blue=ogre")
    page.get_by_text("Balance it").click()
    page.get_by_label("Solve for").fill("guard.health")
    page.get_by_label("To make the chance").fill("100%")
    expect(page.get_by_label("Fights, at most")).to_have_value("10000")
    click(page, "Simulate")
    # The ogre lands four blows before the fifth fells it.
    expect(page.locator(".summary")).to_contain_text("Nearest to 100%: guard.health=9,")
    expect(page.get_by_role("button", name="Stop")).to_have_count(0)
    assert_accessible(page)
    page.goto(
        "/simulate?book=game.yaml&side=red=guard&side=blue=guard&solve=red.health=3,1%2B2,7&vary=usual_target&over=1..900&go=1"
    )
    expect(page.locator(".solved tbody tr").first).to_be_visible()
    click(page, "Stop")
    expect(page.get_by_text("Not finished. Solving for red.health")).to_be_visible()
