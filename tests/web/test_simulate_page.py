"""Simulate, in a real browser."""

from playwright.sync_api import expect

from web.using import SIDES, click, row


def test_a_stopped_simulation_keeps_its_results(page):
    page.goto("/simulate?book=game.yaml&side=red=guard&side=blue=9*ogre")
    expect(page.get_by_label("How many ogre")).to_have_value("9")
    page.get_by_label("Fights", exact=True).fill("900000000")
    click(page, "Simulate")
    expect(row(page, "won by blue")).to_contain_text("100%")
    click(page, "Stop")
    expect(page.get_by_text("Stopped after")).to_be_visible()
    click(page, "Won by blue")
    expect(page.get_by_role("heading", name="The fight is won by blue.")).to_be_visible()


def test_a_simulation_varies_a_head_count(page):
    page.goto(f"/simulate?{SIDES}")
    page.get_by_label("Fights", exact=True).fill("20")
    page.get_by_text("Balance it").click()
    page.get_by_label("Vary", exact=True).fill("guard")
    page.get_by_label("Over", exact=True).fill("9,10")
    click(page, "Simulate")
    # Nine guards strike first, for at least the ogre's 9 health.
    expect(page.locator(".figures").first.locator("td")).to_have_text(["100%", "0%", "100%", "0%"])
