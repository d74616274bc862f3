import pytest

from web import chromium
from web.serving import PATIENCE, serving
from web.stores import FilesOnDisk

browser = chromium.browser


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture
def served(_server):
    """It is running again, if the last test stopped it."""
    if not _server.process:
        _server.start()
    return _server


@pytest.fixture
def files(served):
    return FilesOnDisk(served.folder)


@pytest.fixture
def page(browser, served, files):
    """It fails the test if, in any tab, a script throws, the page's policy blocks a part of it, or it asks another host."""
    context = browser.new_context(base_url=served.address, viewport={"width": 1280, "height": 800})
    context.set_default_timeout(PATIENCE * 1000)
    faults, asked = [], []
    context.on("weberror", lambda thrown: faults.append(thrown.error))
    context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    context.on("request", lambda request: asked.append(request.url))
    context.on("dialog", lambda dialog: dialog.accept())
    yield context.new_page()
    context.close()
    assert not faults
    assert not [url for url in asked if not url.startswith(("http://127.0.0.1:", "data:", "blob:"))]
