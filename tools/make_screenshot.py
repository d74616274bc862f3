"""Writes docs/workbench.png. It needs Playwright, and Chromium on PATH or as Playwright installs it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).resolve().parents[1] / "docs/workbench.png"

HOUSE_RULE = """\
format: 1
id: thursday
extends: [d6-house]

modifiers:
  good_shot:
    doc: A hit by 10 or more does another die.
    to: attack.damage_code
    when: margin >= 10
    add: 1D

change:
  tables:
    harm:
      rows:
        14+: killed
"""


def photograph(address: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 660}, device_scale_factor=1.5)
        page.goto(f"{address}edit?file=thursday.yaml")
        page.locator(".charts-holder:not(.stale) .summary").wait_for(timeout=120_000)
        page.screenshot(path=PICTURE, animations="disabled")


def main() -> None:
    with TemporaryDirectory() as folder:
        Path(folder, "thursday.yaml").write_text(HOUSE_RULE)
        command = [sys.executable, "-m", "rulewright", "serve", "--port", "0", "--no-open"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                photograph(re.search(r"http://\S+", server.stdout.readline())[0])
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
