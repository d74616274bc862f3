"""A stock Firefox, driven over WebDriver BiDi, and what Playwright lacks there."""

import os
import shutil

import pytest

from web.serving import wait_until

PROGRAM = os.environ.get("RULEWRIGHT_FIREFOX")

TYPING = """Object.defineProperty(window, "__pw_bidiInsertText", {
  value(text) {
    const focused = document.activeElement;
    if (focused.matches("iframe")) return focused;
    document.execCommand("insertText", false, text);
  },
});"""
"""Playwright's own way adds to what a number box holds, and goes behind the editor's back."""


def skip(reason):
    return pytest.mark.skipif(bool(PROGRAM), reason=f"in Firefox, Playwright {reason}")


def launch(playwright, downloads):
    launched = playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=PROGRAM,
        downloads_path=downloads,
        firefox_user_prefs={"network.dns.disabled": True},
    )
    launched.downloads = downloads
    return launched


def make_do(context, monkeypatch):
    from playwright.sync_api import Locator

    context.add_init_script(TYPING)
    # Its double click is two first clicks, which no mouse sends.
    monkeypatch.setattr(Locator, "dblclick", Locator.click)


def downloaded(page, start):
    """Playwright is not told of it, so it is looked for on disk."""
    folder = page.context.browser.downloads
    shutil.rmtree(folder)
    folder.mkdir()
    start()
    [path] = wait_until(
        lambda: [one for one in folder.iterdir() if one.suffix != ".part" and one.stat().st_size]
    )
    return path.name, path.read_bytes()
