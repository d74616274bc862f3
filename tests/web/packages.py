"""The npm packages that some browser tests need. `npm install --prefix tests/web` fetches them."""

import os
from pathlib import Path

import pytest


def missing(why):
    """`.ci/run` requires all that the README's command may skip."""
    (pytest.fail if os.environ.get("RULEWRIGHT_REQUIRE_BROWSER") else pytest.skip)(why)


def npm_package(name):
    folder = Path(os.environ.get("RULEWRIGHT_NODE_MODULES") or Path(__file__).parent / "node_modules", name)
    if not folder.is_dir():
        missing(f"there is no {name}: run 'npm install --prefix tests/web'")
    return folder
