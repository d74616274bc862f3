"""The short cuts of loading agree with the long ways round."""

import random
from pathlib import Path

import pytest

from rulewright import Limits
from rulewright.formula import builder, syntax
from rulewright.formula.parser import parse
from rulewright.source import schema
from rulewright.source.nodes import Mapping, Scalar, Sequence, typed_scalar

ENCOUNTER = "format: 1\nencounter: E\nbooks: [play]\nsides: {a: {A: {from: x, count: 2}, B: y}}\nrounds: 3\n"


def everything_in(node):
    yield node
    if not isinstance(node, Scalar):
        for child in node.items if isinstance(node, Sequence) else node.values.values():
            yield from everything_in(child)


@pytest.mark.parametrize("kind", ["rulebook", "encounter"])
def test_screening_gives_the_verdict_of_jsonschema(load, kind):
    text = Path(__file__).with_name("every_key.yaml").read_bytes() if kind == "rulebook" else ENCOUNTER
    root, chance, verdicts = load(text, kind).node, random.Random(1), []
    nodes = list(everything_in(root))
    mappings = [node for node in nodes if isinstance(node, Mapping) and node.values]
    keys = sorted({key for mapping in mappings for key in mapping.values})
    empty = [
        Scalar("", root.span),
        Scalar("", root.span, True),
        Sequence((), root.span),
        Mapping({}, {}, root.span),
    ]
    for _ in range(250):
        mapping = chance.choice(mappings)
        before = mapping.values
        key = chance.choice(chance.choice([keys, list(before)]))
        value = chance.choice(chance.choice([nodes, empty]))
        mapping.values = {name: old for name, old in before.items() if name != key}
        if chance.random() < 0.7 and mapping not in everything_in(value):
            mapping.values[key] = value
        verdicts.append(schema.screen_of(kind).passes(root))
        assert verdicts[-1] == schema._validator(kind).is_valid(schema._plain(root))
        mapping.values = before
    assert 25 < sum(verdicts) < 225


def test_a_chain_of_fields_parses_as_the_grammar_has_it():
    def outcome(read, text):
        try:
            tree = read(typed_scalar("", text))
        except builder.Fault as fault:
            return fault.message
        assert isinstance(tree, syntax.Expr)
        return repr(tree)

    words = ["actor", "d6", "d20_bonus", "dodge", "d", "if", "true", "x1", "d6kh1", "k3", "r1", "d4k1"]
    for text in (f"{a}.{b}{c}" for a in words for b in words for c in ("", ".ammo")):
        assert outcome(lambda scalar: parse(scalar, Limits()), text) == outcome(builder.build_tree, text), (
            text
        )
