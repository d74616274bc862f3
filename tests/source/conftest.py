import pytest

from rulewright.base.diagnostics import Findings
from rulewright.base.limits import Limits
from rulewright.source import events
from rulewright.source.decode import decode
from rulewright.source.nodes import Scalar, Sequence
from rulewright.source.reader import read_yaml
from rulewright.source.schema import validate


def _plain(node):
    if node is None or isinstance(node, Scalar):
        return node and node.text
    if isinstance(node, Sequence):
        return [_plain(item) for item in node.items]
    return {name: _plain(value) for name, value in node.values.items()}


class Loaded:
    """A file taken through decoding and reading, and through validation if a `kind` is given."""

    def __init__(self, data, kind=None, **limits):
        findings = Findings()
        self.source = decode("book.yaml", data, findings, Limits(**limits))
        self.node = self.source and read_yaml(self.source, findings, Limits(**limits))
        self.broken = None
        if kind and self.node:
            validated = validate(self.node, kind, findings)
            self.node, self.broken = validated.root, validated.broken
        self.plain = _plain(self.node)
        self.found = findings.all
        self.places = [(found.code, found.line, found.column) for found in self.found]
        self.said = "\n".join(f"{found.message} / {found.hint}" for found in self.found)


@pytest.fixture(scope="session")
def load():
    return Loaded


@pytest.fixture(params=["c", "pure"])
def either_parser(request, monkeypatch):
    if request.param == "pure":
        monkeypatch.setattr(events, "CParser", None)
