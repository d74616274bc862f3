import pytest

from web import chromium
from web.serving import PATIENCE, serving

browser = chromium.browser


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture
def page(browser, served):
    """It fails the test if a script throws, if the page's policy blocks a part of it, or if it asks another server."""
    opened = browser.new_page(base_url=served.address, viewport={"width": 1280, "height": 800})
    opened.set_default_timeout(PATIENCE * 1000)
    faults, asked = [], []
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    opened.on("request", lambda request: asked.append(request.url))
    opened.on("dialog", lambda dialog: dialog.accept())
    yield opened
    opened.close()
    assert not faults
    assert not [url for url in asked if not url.startswith((served.address, "data:"))]
