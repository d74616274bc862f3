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
