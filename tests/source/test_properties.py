"""Seeded checks over generated files: positions, the two parsers, and no crash."""

import random

import pytest

from rulewright.source import events
from rulewright.source.nodes import Scalar, Sequence

ESCAPES = {'"': r"\"", "\\": r"\\", "é": r"\xe9", "×": r"\u00d7", "😀": r"\U0001F600"}


def written_scalar(chance, style):
    """A file with one scalar, and the offset at which each of its non-blank characters was put."""
    text = "😀é: 1\nk: " + chance.choice(["", "&mark "])
    text += {"|": "|  # a note\n  ", ">": ">-\n  "}.get(style, style)
    expected = []
    for word in range(chance.randint(1, 6)):
        if word:
            escaped = [r"\n", r"\t", r"\ ", "\\\n  ", r"\x20"] if style == '"' else []
            text += chance.choice([" ", "   ", "\n  ", "\n\n  ", "\n     ", *escaped])
        for character in ["a", *chance.choices("ab1(+'\"\\é×😀", k=chance.randint(0, 4))]:
            expected.append((character, len(text)))
            if style == '"' and character in ESCAPES and (character in '"\\' or chance.random() < 0.5):
                text += ESCAPES[character]
            else:
                text += "''" if style == character == "'" else character
    return text + (style if style in ("'", '"') else "") + "\nz: 2\n", expected


@pytest.mark.parametrize("style", ["", "'", '"', "|", ">"])
def test_every_character_knows_its_place(load, either_parser, style):
    chance = random.Random(1)
    for _ in range(100):
        text, expected = written_scalar(chance, style)
        scalar = load(text).node.values["k"]
        found = [
            (character, scalar.span_of(place, place + 1).start)
            for place, character in enumerate(scalar.text)
            if not character.isspace()
        ]
        assert found == expected, text
        assert found[-1][1] < scalar.span_of(len(scalar.text), len(scalar.text)).start <= text.rindex("z")


def in_full(node):
    if node is None:
        return None
    place = node.span.start, node.span.end
    if isinstance(node, Scalar):
        return node.text, place, node.quoted, node.offsets
    if isinstance(node, Sequence):
        return [in_full(item) for item in node.items], place, in_full(node.spelling)
    return [(in_full(node.keys[name]), in_full(value)) for name, value in node.values.items()], place


PIECES = [*":,[]{}'\"#&*!|>?-%\\\t\n é😀“”ab1", ": ", "- ", "\n  ", " #", "&a ", "*a", ", ", "---\n", "|#"]


def scrambled(chance):
    middle = "".join(chance.choices(PIECES, k=chance.randint(1, 6)))
    start, end = chance.choice([("", ""), ("[", "]"), ("{", "}"), ("{value: ", "}"), ("\n    ", "")])
    return f"constants:\n  k: {start}{middle}{end}\n  z: 1\n"


@pytest.mark.skipif(events.CParser is None, reason="the C parser is not installed")
def test_both_parsers_give_the_same_nodes_and_findings(load, monkeypatch):
    chance = random.Random(2)
    texts = [scrambled(chance) for _ in range(800)]
    quick = [load(text) for text in texts]
    monkeypatch.setattr(events, "CParser", None)
    for text, first in zip(texts, quick, strict=True):
        second = load(text)
        assert (in_full(first.node), first.found) == (in_full(second.node), second.found), text
    assert sum(loaded.node is not None for loaded in quick) > 100


@pytest.mark.skipif(events.CParser is None, reason="the C parser is not installed")
def test_an_ordinary_file_needs_only_the_c_parser(load, monkeypatch):
    monkeypatch.setattr(events, "pure_events", None)
    assert load("a: {b: [1, 'x'], doc: Why}\nc: >\n  é\n").plain == {
        "a": {"b": ["1", "x"], "doc": "Why"},
        "c": "é\n",
    }


def test_nothing_is_lost_without_an_error(load):
    chance = random.Random(3)
    for _ in range(500):
        text = scrambled(chance)
        loaded = load(text, "chapter")
        if not any(found.severity == "error" for found in loaded.found):
            assert not loaded.broken and "k" in loaded.plain["constants"], text
