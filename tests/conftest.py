import gc
from pathlib import Path

import pytest

# Loaded books are many small objects and no garbage. Searching them often took a third of the suite's time.
gc.set_threshold(200_000)

# These load whole games, play many fights, or start other programs.
SLOW = (
    "cli/test_new.py", "cli/test_show.py", "docs/test_pages.py", "handbook/", "hostile/test_hostile_books.py",
    "lints/test_pre_commit.py", "lsp/", "rulebooks/", "simulate/", "web/",
)  # fmt: skip


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.relative_to(Path(__file__).parent).as_posix().startswith(SLOW):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True, scope="session")
def scratch_cache(tmp_path_factory):
    """No test, nor any process that one starts, touches the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEWRIGHT_CACHE", str(tmp_path_factory.mktemp("cache")))
        # Printed tables are laid out for the width of the terminal.
        patch.setenv("COLUMNS", "100")
        yield
