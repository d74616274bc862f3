"""What a static site costs a visitor, beside the same page from `rulewright serve`: python tools/bench_site.py

It needs Playwright, Chromium on PATH, and `npm install --prefix tests/web`.
"""

import gzip
import os
import re
import shutil
import statistics
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserType, sync_playwright

MODULES = Path(
    os.environ.get("RULEWRIGHT_NODE_MODULES") or Path(__file__).parents[1] / "tests/web/node_modules"
)
COMMAND = [sys.executable, "-m", "rulewright"]
BOOK = ["-b", "d6-house"]
REPEATS = 3

sent: list[Path] = []


class Host(SimpleHTTPRequestHandler):
    def copyfile(self, source, output):
        sent.append(Path(source.name))
        super().copyfile(source, output)

    def log_message(self, *_):
        pass


def visit(chromium: BrowserType, profile: str, address: str) -> tuple[float, ...]:
    """In a browser that has just been started. Gives seconds to paint and to roll, and bytes as they are and zipped."""
    sent.clear()
    quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    with chromium.launch_persistent_context(
        profile, executable_path=shutil.which("chromium"), args=quiet
    ) as browser:
        page = browser.new_page()
        started = time.perf_counter()
        page.goto(address, wait_until="commit")
        # Playwright's own waiting would look only twice a second.
        for selector, then in ((".actions:not([hidden]) button.primary", ".click()"), (".result", "")):
            page.wait_for_function(f"() => document.querySelector('{selector}')", timeout=120_000)
            page.evaluate(f"void document.querySelector('{selector}'){then}")
        rolled = time.perf_counter() - started
        painted = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime") / 1000
        # What was compiled is put away once the page is quiet.
        page.wait_for_timeout(5000)
    contents = [path.read_bytes() for path in sent]
    return painted, rolled, sum(map(len, contents)), sum(len(gzip.compress(one)) for one in contents)


def visits(chromium: BrowserType, site: str) -> list[tuple[float, ...]]:
    with TemporaryDirectory() as profile, TemporaryDirectory() as folder:
        serving = [*COMMAND, "serve", *BOOK, "--port", "0", "--no-open"]
        with subprocess.Popen(serving, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                served = visit(chromium, profile, re.search(r"http://\S+", server.stdout.readline())[0])
            finally:
                server.terminate()
        return [served, visit(chromium, profile, site), visit(chromium, profile, site)]


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        writing = [*COMMAND, "site", *BOOK, "--output", folder, "--pyodide", MODULES / "pyodide"]
        subprocess.run(writing, check=True, stdout=subprocess.DEVNULL)
        host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder))
        threading.Thread(target=host.serve_forever, daemon=True).start()
        runs = [visits(playwright.chromium, f"http://127.0.0.1:{host.server_port}/") for _ in range(REPEATS)]
    rows = [[*map(statistics.median, zip(*row, strict=True))] for row in zip(*runs, strict=True)]
    print(
        "| Visit | Download | Compressed | Page shows | First roll | Against the server |\n"
        + "| --- " * 6
        + "|"
    )
    for name, (painted, rolled, size, zipped) in zip(
        ("Server, just started", "Site, first", "Site, second"), rows, strict=True
    ):
        sizes = f"{size / 1e6:.1f} MB | {zipped / 1e6:.1f} MB" if name.startswith("Site") else " | "
        print(f"| {name} | {sizes} | {painted:.1f} s | {rolled:.1f} s | {rolled / rows[0][1]:.1f}x |")


if __name__ == "__main__":
    main()
