import gc
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulewright.cli.main import main

# Loaded books are many small objects and no garbage. Searching them often took a third of the suite's time.
gc.set_threshold(200_000)

# These load whole games, play many fights, or start other programs.
SLOW = (
    "cli/test_new.py", "cli/test_show.py", "cli/test_simulate.py", "docs/test_pages.py", "handbook/",
    "hostile/test_hostile_books.py", "lsp/", "rulebooks/", "simulate/", "verify/test_pre_commit.py", "web/",
)  # fmt: skip


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.relative_to(Path(__file__).parent).as_posix().startswith(SLOW):
            item.add_marker(pytest.mark.slow)
        # On a busy machine a test can act before the page is ready for it. Pytest counts each such rerun.
        if "way" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(autouse=True, scope="session")
def scratch_cache(tmp_path_factory):
    """No test, nor any process that one starts, touches the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEWRIGHT_CACHE", str(tmp_path_factory.mktemp("cache")))
        # Printed tables are laid out for the width of the terminal.
        patch.setenv("COLUMNS", "100")
        yield


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files into a scratch folder, which becomes the current one."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


@pytest.fixture
def run(write):
    return lambda *words, input=None: CliRunner().invoke(
        main, words, input, prog_name="rulewright", catch_exceptions=False
    )


def pytest_addoption(parser):
    parser.addoption("--way", choices=["server", "site"], help="run the browser tests against this alone")
