from pathlib import Path

import pytest
from click.testing import CliRunner

from rulewright.cli.main import main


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
    return lambda *words: CliRunner().invoke(main, words, prog_name="rulewright", catch_exceptions=False)
