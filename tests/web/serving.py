"""Runs `rulewright serve` as a user would, in a scratch folder."""

import http.client
import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

PATIENCE = int(os.environ.get("RULEWRIGHT_PATIENCE", 120))
"""Seconds. Nothing waits this long unless it has failed."""

BOOKS = Path(__file__).parent / "books"
HOUSE_RULE = "format: 1\nid: mine\nextends: [game.yaml]\n"


class Refused(Exception):
    def __init__(self, error):
        super().__init__(" ".join([error["message"], *(found["message"] for found in error["findings"])]))
        self.fields = [error["field"], *(found["field"] for found in error["findings"])]


class Served:
    def __init__(self, folder):
        self.folder, self.port, self.process = folder, 0, None

    def start(self, port=None):
        """On the port that it had before, unless another is given."""
        port = self.port if port is None else port
        command = [sys.executable, "-m", "rulewright", "serve", "-b", "game.yaml", "--port", str(port)]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)
        self.port = int(re.search(r":(\d+)/$", self.process.stdout.readline())[1])
        self.address = f"http://127.0.0.1:{self.port}"

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.communicate()
        self.process = None

    @contextmanager
    def request(self, path, body=None, **headers):
        """The response, unread. Leaving the block hangs up."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            sent = {"content_type": "application/json", **headers}
            sent = {name.replace("_", "-"): value for name, value in sent.items()}
            connection.request("GET" if body is None else "POST", path, body, sent)
            with connection.getresponse() as response:
                yield response

    def ask(self, job, **arguments):
        with self.request(f"/api/{job}", json.dumps(arguments)) as response:
            answer = json.loads(response.read().splitlines()[-1])
        if "error" in answer:
            raise Refused(answer["error"])
        return answer["result"]

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
        return path


@contextmanager
def serving(scratch):
    served = Served(shutil.copytree(BOOKS, scratch / "books"))
    served.start()
    try:
        yield served
    finally:
        served.stop()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)
    return found
