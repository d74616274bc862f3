"""A handbook opened from its folder, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import rulewright
from handbook.reading import GAME, HOUSE, stack
from rulewright.handbook.folder import write_handbook
from web import chromium

browser = chromium.browser

MARKUP = "<b id=injected>dusk</b>"


@pytest.fixture
def page(browser, tmp_path):
    write_handbook(tmp_path, stack(game=GAME.replace("From the side.", MARKUP), house=HOUSE).handbook())
    opened = browser.new_page(viewport={"width": 800, "height": 1000})
    faults = []
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on("console", lambda message: faults.append(message.text))
    opened.goto((tmp_path / "index.html").as_uri())
    yield opened
    opened.close()
    assert not faults


def test_search_leads_to_an_entry_by_keyboard(page):
    page.keyboard.press("/")
    page.keyboard.type("harm")
    expect(page.get_by_role("option").first).to_contain_text("Injury by margin")
    page.get_by_role("combobox").fill("swing")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("rules-game.html#rule-blow$"))
    expect(page.locator(":target")).to_contain_text("Swing, and see what it does.")


def test_a_books_text_stays_text_in_the_results(page):
    page.get_by_role("combobox").fill("dusk")
    expect(page.get_by_role("option")).to_contain_text([MARKUP])
    expect(page.locator("#injected")).to_have_count(0)


def test_the_dark_theme_is_kept_from_page_to_page_but_not_printed(page):
    page.get_by_role("button", name="Dark").click()
    page.get_by_role("button", name="Chapters").click()
    page.get_by_label("Chapters").get_by_role("link", name="Quick reference").click()
    expect(page.get_by_role("heading", name="Quick reference")).to_be_visible()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.get_by_role("banner")).to_be_hidden()


@pytest.mark.parametrize("book", ["d6-house", "ffg-house", "gurps-house", "d20"])
def test_a_turn_prints_on_one_page_and_the_opening_pages_fit_a_phone(browser, tmp_path, book):
    write_handbook(tmp_path, rulewright.load(book).handbook(players=True))
    page = browser.new_page(viewport={"width": 375, "height": 700})
    for name in ("index", "changes", "quick-reference", "turn"):
        page.goto((tmp_path / f"{name}.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 375, name
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, paper
    page.close()
