import pytest

from web import chromium, firefox
from web.hosting import FOLDER, hosting, write_site
from web.packages import npm_package
from web.serving import BOOKS, PATIENCE, serving
from web.stores import FilesInBrowser, FilesOnDisk

browser = chromium.browser


def pytest_generate_tests(metafunc):
    """A test of the page is run against the server, and against the static site."""
    if "way" in metafunc.fixturenames:
        ways = [way for way in ("server", "site") if metafunc.definition.get_closest_marker(f"{way}_only")]
        chosen = metafunc.config.getoption("way")
        metafunc.parametrize("way", [way for way in ways or ("server", "site") if chosen in (None, way)])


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


@pytest.fixture(scope="session")
def hosted(tmp_path_factory):
    top = tmp_path_factory.mktemp("hosted")
    write_site(top, BOOKS, "-b", "game.yaml", "--pyodide", npm_package("pyodide"))
    (top / FOLDER / "blank.html").write_text("<!doctype html><title>Blank</title>")
    with hosting(top) as host:
        yield host


@pytest.fixture
def workbench(way, request):
    return request.getfixturevalue("served" if way == "server" else "hosted")


@pytest.fixture
def context(browser, workbench, monkeypatch):
    """It fails the test if, in any tab, a script throws, the page's policy blocks a part of it, or it asks another host."""
    opened = browser.new_context(base_url=workbench.address, viewport={"width": 1280, "height": 800})
    opened.set_default_timeout(PATIENCE * 1000)
    if firefox.PROGRAM:
        firefox.make_do(opened, monkeypatch)
    faults, asked = [], []
    opened.on("weberror", lambda thrown: faults.append(thrown.error))
    opened.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    opened.on("request", lambda request: asked.append(request.url))
    opened.on("dialog", lambda dialog: dialog.accept())
    yield opened
    opened.close()
    assert not faults
    assert not [url for url in asked if not url.startswith(("http://127.0.0.1:", "data:", "blob:"))]


@pytest.fixture
def files(way, workbench, context, tmp_path):
    if way == "server":
        return FilesOnDisk(workbench.folder)
    return FilesInBrowser(context, workbench, tmp_path / "copied")


@pytest.fixture
def page(context, files):
    return context.new_page()
