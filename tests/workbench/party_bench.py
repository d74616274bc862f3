"""Asks for the party's jobs as the page does, in a scratch folder."""

import base64
import copy
import json
from functools import partial
from pathlib import Path

import rulewright
from rulewright.workbench.calls import answer_to
from rulewright.workbench.jobs import job_called
from rulewright.workbench.state import Workbench

PARTY = "crew.yaml"
WHERE = {"party": PARTY}


class Refused(Exception):
    pass


def record(start="", **typed):
    return {"start": start, "values": typed, "typed": list(typed)}


def with_typed(old, **typed):
    """None clears a field."""
    new = copy.deepcopy(old)
    new["values"] = {name: value for name, value in (new["values"] | typed).items() if value is not None}
    new["typed"] = [*new["typed"], *typed]
    return new


def dropped(name, content):
    return {
        "name": name,
        "content": base64.b64encode(content.encode() if isinstance(content, str) else content).decode(),
    }


class Desk:
    def __init__(self, folder):
        self.bench = Workbench(folder, lambda *_: None)

    def ask(self, job, **arguments):
        answer = json.loads(answer_to(partial(job_called(job), self.bench), arguments))
        if error := answer.get("error"):
            raise Refused(" ".join([error["message"], *(found["message"] for found in error["findings"])]))
        return answer["result"]

    def write(self, text, file=PARTY):
        Path(file).write_bytes(text.encode())

    def read(self, file=PARTY):
        return Path(file).read_bytes().decode()

    def party(self, book, members=" {}\n"):
        self.write(f"format: 1\nparty: Crew\nbooks: [{book}]\nmembers:{members}")

    @property
    def members(self):
        """The text under that key."""
        return self.read().partition("members:")[2]

    def opened(self, name):
        return next(one["record"] for one in self.ask("party", file=PARTY)["members"] if one["name"] == name)

    def tried(self, filled, sheet="fighter", entry=None, was=None):
        return self.ask("try-record", where=WHERE, sheet=sheet, entry=entry, record=filled, was=was)

    def save(self, old, was, filled, name=None, is_state=False, anyway=False):
        given = {"old": old, "name": name or old, "was": was, "record": filled}
        return self.ask("save-member", file=PARTY, is_state=is_state, anyway=anyway, **given)

    def add(self, name, filled):
        return self.save(None, record(), filled, name)

    def change(self, name, is_state=False, **typed):
        was = self.opened(name)
        return self.save(name, was, with_typed(was, **typed), is_state=is_state)

    def new_entry(self, name, filled, sheet="fighter", where=WHERE):
        given = {"entry": None, "name": name, "was": record(), "record": filled}
        return self.ask("save-entry", where=where, sheet=sheet, anyway=False, **given)

    def change_entry(self, entry, where=WHERE, **typed):
        about = self.ask("sheets", where=where, entry=entry)
        given = {
            "entry": entry,
            "name": entry,
            "was": about["record"],
            "record": with_typed(about["record"], **typed),
        }
        return self.ask("save-entry", where=where, sheet=about["sheet"], anyway=False, **given)

    def fields(self, name):
        """As any program reads them from the file."""
        return rulewright.Party.load(PARTY).members[name].fields

    def assert_lints_clean(self):
        found = [str(one) for one in rulewright.lint(*map(str, Path().glob("*.yaml")))]
        assert not found, found
