"""The browser, for the tests of the workbench and of the handbook."""

import os
import shutil
from pathlib import Path

import pytest

from web import firefox
from web.packages import missing
from web.serving import PATIENCE

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


# Playwright keeps an event loop running in this thread, which must be gone before other modules' tests.
@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        if firefox.PROGRAM:
            launched = firefox.launch(playwright, tmp_path_factory.mktemp("downloads"))
            yield launched
            launched.close()
            return
        found = (
            os.environ.get("RULEWRIGHT_CHROMIUM")
            or shutil.which("chromium")
            or shutil.which("chromium-browser")
        )
        if not (found or Path(playwright.chromium.executable_path).exists()):
            missing(
                "there is no browser: put chromium on PATH, name one in RULEWRIGHT_CHROMIUM, or run 'playwright install chromium'"
            )
        launched = playwright.chromium.launch(executable_path=found, args=QUIET)
        yield launched
        launched.close()
