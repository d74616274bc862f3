import os
import shutil
from pathlib import Path

import pytest

from web.serving import PATIENCE, serving

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as server:
        yield server


# Playwright keeps an event loop running in this thread, which must be gone before other modules' tests.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        found = (
            os.environ.get("RULEWRIGHT_CHROMIUM")
            or shutil.which("chromium")
            or shutil.which("chromium-browser")
        )
        if not (found or Path(playwright.chromium.executable_path).exists()):
            give_up = pytest.fail if os.environ.get("RULEWRIGHT_REQUIRE_BROWSER") else pytest.skip
            give_up(
                "there is no browser: put chromium on PATH, name one in RULEWRIGHT_CHROMIUM, or run 'playwright install chromium'"
            )
        launched = playwright.chromium.launch(executable_path=found, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def page(browser, served):
    """It fails the test if a script throws, or if the page asks anyone but its own server for anything."""
    opened = browser.new_page(base_url=served.address, viewport={"width": 1280, "height": 800})
    opened.set_default_timeout(PATIENCE * 1000)
    faults, asked = [], []
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on("request", lambda request: asked.append(request.url))
    opened.on("dialog", lambda dialog: dialog.accept())
    yield opened
    opened.close()
    assert not faults
    assert not [url for url in asked if not url.startswith((served.address, "data:"))]
