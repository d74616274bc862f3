"""The Handbook view, in a real browser."""

import io
import json
import zipfile

from playwright.sync_api import expect

from web.serving import HOUSE_RULE
from web.using import assert_accessible, click, downloaded


def test_the_handbook_is_read_searched_and_downloaded(page, files):
    markup = '<img src=x onerror=alert(1)> "handbook.css"'
    rule = f"rules: {{brace: {{doc: {json.dumps(markup)}, result: 1d4}}}}\n"
    files.write("mine.yaml", f"{HOUSE_RULE}title: Our table\n{rule}")
    page.goto("/handbook?book=mine.yaml")
    book = page.frame_locator("iframe")
    expect(book.get_by_role("heading", level=1)).to_have_text("Our table")
    assert_accessible(page)

    book.get_by_label("Search the handbook").fill("brace")
    page.keyboard.press("Enter")
    expect(book.locator(":target")).to_contain_text(markup)
    expect(book.locator("img")).to_have_count(0)
    book.get_by_role("link", name="A to Z").first.click()
    expect(book.get_by_role("heading", level=1)).to_have_text("A to Z")
    expect(book.get_by_role("link", name="ogre")).to_have_count(0)
    page.get_by_label("For the GM").check()
    expect(book.get_by_role("link", name="ogre")).to_be_visible()

    _, saved = downloaded(page, lambda: click(page, "Download"))
    assert b"Our table" in zipfile.ZipFile(io.BytesIO(saved)).read("handbook/markdown/index.md")
    page.go_back()
    expect(book.locator(":target")).to_contain_text(markup)
