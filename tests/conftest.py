import gc

import pytest

# Loaded books are many small objects and no garbage. Searching them often took a third of the suite's time.
gc.set_threshold(200_000)


@pytest.fixture(autouse=True, scope="session")
def scratch_cache(tmp_path_factory):
    """No test, nor any process that one starts, touches the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEWRIGHT_CACHE", str(tmp_path_factory.mktemp("cache")))
        # Printed tables are laid out for the width of the terminal.
        patch.setenv("COLUMNS", "100")
        yield
