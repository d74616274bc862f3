"""Simulate, in a real browser."""

import re

from playwright.sync_api import expect

import rulewright
from simulate.bouts import LUNGE, jab, red_wins
from simulate.duels import BOOKS
from web.serving import HOUSE_RULE
from web.using import SIDES, SURE, assert_accessible, click, row

DUEL = "format: 1\nencounter: Duel\nbooks: [sure.yaml]\nsides: {red: {Big: ogre}, blue: {Foe: guard}}\n"


def test_results_outlast_a_stop_a_visit_and_a_reload_and_tell_when_they_are_old(page, files):
    page.goto("/simulate?book=game.yaml&side=red=guard&side=blue=9*ogre")
    expect(page.get_by_label("How many ogre")).to_have_value("9")
    page.get_by_label("Fights", exact=True).fill("900000000")
    click(page, "Simulate")
    expect(row(page, "won by blue")).to_contain_text("100%")
    click(page, "Stop")
    stopped = page.get_by_text("Not finished. Stopped after")
    said = stopped.text_content()
    click(page, "Won by blue")
    expect(page.get_by_role("heading", name="The fight is won by blue.")).to_be_visible()
    page.go_back()
    expect(stopped).to_have_text(said)
    page.get_by_role("link", name="Roll and odds").click()
    page.get_by_role("navigation").get_by_role("link", name="Simulate").click()
    expect(stopped).to_have_text(said)
    page.reload()
    expect(row(page, "won by blue")).to_contain_text("100%")
    assert_accessible(page)
    old = page.get_by_text("have changed since these results")
    game = files.read("game.yaml")
    files.write("game.yaml", game.replace("1d4", "1d6"))
    expect(old).to_be_visible()
    files.write("game.yaml", game)
    expect(old).to_have_count(0)


def test_a_house_rule_stays_on_when_an_encounter_of_its_game_is_picked(page, files):
    files.write("mine.yaml", HOUSE_RULE)
    files.write("duel.yaml", DUEL.replace("sure.yaml", "game.yaml"))
    page.goto("/simulate?new=1&book=mine.yaml")
    page.get_by_label("What to play").select_option("encounter=duel.yaml")
    expect(page.locator("summary", has_text="Who fights")).to_contain_text("by game.yaml + mine.yaml")
    expect(page.get_by_label("What to play")).to_have_value("encounter=duel.yaml")
    page.get_by_label("What to play").select_option(
        page.locator("[label='Bundled encounters'] option").first.get_attribute("value")
    )
    expect(page.locator("summary", has_text="Who fights")).to_contain_text(re.compile(r", by [\w-]+$"))


def test_a_search_for_an_even_fight_names_one_only_when_it_is_finished(page):
    page.goto(f"/simulate?{SIDES}")
    page.get_by_label("Fights", exact=True).fill("20")
    page.get_by_text("Balance it").click()
    page.get_by_label("Vary", exact=True).fill("guard")
    page.get_by_label("Over", exact=True).fill("9,10")
    click(page, "Simulate")
    # Nine guards strike first, for at least the ogre's 9 health.
    expect(page.locator(".figures").first.locator("td")).to_have_text(["100%", "0%", "100%", "0%"])
    expect(page.get_by_text("Closest to an even fight")).to_be_visible()

    page.get_by_label("Fights", exact=True).fill("500")
    page.get_by_label("Over", exact=True).fill("1..199")
    expect(page.get_by_text("answer an earlier question")).to_be_visible()
    click(page, "Simulate")
    expect(page.locator(".figures").first.locator("tbody th").nth(2)).to_have_text("3")
    click(page, "Stop")
    expect(page.get_by_text("Not finished")).to_be_visible()
    expect(page.get_by_text("Closest to an even fight")).to_have_count(0)


def test_a_saved_fight_and_a_partys_day(page, files):
    files.write("sure.yaml", SURE)
    files.write("duel.yaml", DUEL)
    files.write(
        "crew.yaml", "format: 1\nparty: Crew\nbooks: [sure.yaml]\nmembers: {Ann: {from: ogre, health: 3}}\n"
    )
    fight = rulewright.Encounter.load(files.on_disk() / "duel.yaml").start(seed=1)
    fight.add("Helper", "red", "guard", {"health": 1})
    fight.set("Foe.health", 99)
    files.write("duel.fight", fight.dumps())
    page.goto("/simulate?file=duel.fight&runs=5")
    click(page, "Simulate")
    expect(page.get_by_text("Played 5 fights, from round 1")).to_be_visible()
    expect(row(page, "won by blue").locator(".chance")).to_have_text("100%")
    expect(row(page, "Helper (red)").locator(".chance")).to_have_text("100%")
    page.get_by_label("Its start").check()
    click(page, "Simulate")
    expect(row(page, "won by red").locator(".chance")).to_have_text("100%")
    expect(row(page, "Helper (red)")).to_be_visible()

    page.get_by_label("What to play").select_option("encounter=duel.yaml")
    page.get_by_text("Who fights").click()
    page.get_by_label("Party", exact=True).select_option("crew.yaml")
    page.get_by_text("A day of fights").click()
    page.get_by_label("Then another encounter").select_option("duel.yaml")
    page.get_by_label("Fights", exact=True).fill("5")
    click(page, "Simulate")
    # Ann takes one blow of 2 in each.
    expect(row(page, "stopped in fight 2").locator(".chance")).to_have_text("100%")
    assert_accessible(page)


def test_exact_chances_and_best_play_and_sampling_what_was_stopped(page, files):
    for book in ("bout.yaml", "lunge.yaml"):
        files.write(book, (BOOKS / book).read_text())
    page.goto("/simulate?book=lunge.yaml&side=red=fencer&side=blue=fencer&runs=20")
    page.get_by_label("Best play for").select_option("red")
    expect(page.get_by_label("Exact")).to_be_checked()
    expect(page.get_by_label("Fights", exact=True)).to_be_hidden()
    click(page, "Simulate")
    won = page.locator(".exact tr", has_text="won by red")
    expect(won).to_contain_text(f"{float(red_wins()):.4%}{float(red_wins(blows=(jab(), LUNGE))):.4%}")
    expect(page.locator(".advice")).to_contain_text("should choose 'Lunge")
    assert "best=red" in page.url
    assert_accessible(page)

    page.get_by_label("Best play for").select_option("")
    page.get_by_text("Balance it").click()
    page.get_by_label("Vary", exact=True).fill("blue.health")
    page.get_by_label("Over", exact=True).fill("4..30")
    click(page, "Simulate")
    expect(page.locator(".exact th", has_text="blue.health")).to_be_visible()
    click(page, "Stop")
    expect(page.get_by_text("This is what had been settled so far")).to_be_visible()
    page.get_by_label("Over", exact=True).fill("4")
    click(page, "Sample it instead")
    expect(page.get_by_text("Played 20 fights")).to_be_visible()
