"""Writes a site with `rulewright site`, and puts it on a plain static host, in a folder below the top."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

FOLDER = "table"


def write_site(top, books_folder, *words):
    command = [sys.executable, "-m", "rulewright", "site", "--output", top / FOLDER, *words]
    subprocess.run(command, cwd=books_folder, check=True, stdout=subprocess.DEVNULL)


class _Host(SimpleHTTPRequestHandler):
    def send_head(self):
        """So that one test serves both ways, the server's addresses lead to the site's."""
        if "." in self.path.partition("?")[0] or self.path.startswith(f"/{FOLDER}"):
            return super().send_head()
        self.send_response(302)
        self.send_header("Location", f"/{FOLDER}/#{self.path}")
        return self.end_headers()

    def log_message(self, *_):
        pass


class _QuietServer(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """A page that is closed hangs up."""


class Hosted:
    def __init__(self, top, port):
        self.top, self.address = top, f"http://127.0.0.1:{port}"


@contextmanager
def hosting(top):
    with _QuietServer(("127.0.0.1", 0), partial(_Host, directory=top)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Hosted(top, server.server_port)
        finally:
            server.shutdown()
