import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from rulewright.base.data import data_folder

HERE = Path(__file__).parent
HEAD = "format: 1\nid: x\n"
BOOK = (HERE / "every_key.yaml").read_text(encoding="utf-8")
CHAPTER = "format: 1\n" + BOOK[BOOK.index("doc:") :].replace("extends: base.yaml\n", "")
ENCOUNTER = """\
format: 1
encounter: The gate
doc: Some prose.
books: [a.yaml]
set: {limit: 3}
fight: {round: 2}
sides: {a: {One: guard}, b: {Two: {from: guard, count: 3, health: 1}}}
policies: {a: {strike: 1}}
rounds: 10
"""
FILES = {"rulebook": BOOK, "chapter": CHAPTER, "encounter": ENCOUNTER}


def schema(kind):
    return json.loads((data_folder("schemas") / f"{kind}.schema.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("kind", FILES)
def test_every_key_is_accepted_here_and_in_an_editor(load, kind):
    loaded = load(FILES[kind], kind)
    assert (loaded.said, loaded.broken) == ("", frozenset())
    guessed = json.loads(json.dumps(YAML(typ="safe", pure=True).load(FILES[kind])))
    Draft7Validator.check_schema(schema(kind))
    Draft7Validator(schema(kind)).validate(guessed)
    assert not Draft7Validator(schema(kind)).is_valid({**guessed, "rulez": {}})


@pytest.mark.parametrize("kind", FILES)
def test_every_key_has_a_description(kind):
    def properties(part):
        if isinstance(part, dict):
            yield from part.get("properties", {}).items()
            for inner in part.values():
                yield from properties(inner)

    found = list(properties(schema(kind)))
    assert len(found) > 8
    assert [name for name, part in found if not part.get("description")] == []


def test_the_schema_files_are_up_to_date():
    for name, text in runpy.run_path(str(HERE.parents[1] / "tools" / "make_schemas"))["files"]().items():
        assert (data_folder("schemas") / name).read_text(encoding="utf-8") == text, "run tools/make_schemas"


# What follows HEAD, then the one finding (code, line, column, words), and what is taken out.
FAULTS = [
    ("rulez: {}", "unknown-key", 3, 1, "did you mean 'rules'?", ""),
    ("Rules: {}", "unknown-key", 3, 1, "small letters", ""),
    ("banana: 1", "unknown-key", 3, 1, "use format, id,", ""),
    ("rules:\n  r: {reslt: 1}", "unknown-key", 4, 7, "did you mean 'result'?", ""),
    ("rules:\n  r:\n    result: 1\n    modifiers: {}", "unknown-key", 6, 5, "left margin", ""),
    ("rules:\n  r:\n    result: 1\n    repeat: {while: 1, steps: {}}", "unknown-key", 6, 24, "to 'r'", ""),
    ("modifiers:\n  m: {to: a.b, at least: 1}", "unknown-key", 4, 16, "'at_least'", ""),
    ("change:\n  examples: {}", "unknown-key", 4, 3, "left margin", ""),
    ("rules:\n  r: {steps: {a: 1}}", "missing-key", 4, 3, "'r' has no 'result'", "rules r"),
    ("rules:\n  r: {inputs: {a: {min: 1}}, result: a}", "missing-key", 4, 16, "no 'type'", "rules r"),
    ("roster:\n  r: {Sheet: s}", "missing-key", 4, 3, "where it says 'Sheet'", "roster r"),
    ("sheets:\n  s: {f: {min: 1}}", "missing-key", 4, 7, "'type' or 'is'", "sheets s"),
    ("modifiers:\n  m: {to: a.b}", "missing-key", 4, 3, "'set', 'add'", "modifiers m"),
    ("tables:\n  t: {key: k, rows: {1: 1}}", "missing-key", 4, 3, "'value' or 'columns'", "tables t"),
    ("examples:\n  e: {formula: 1}", "missing-key", 4, 3, "'expect', 'odds'", "examples e"),
    ("examples:\n  e: {expect: 1}", "missing-key", 4, 3, "no 'formula'", "examples e"),
    ("examples:\n  e: {do: x}", "missing-key", 4, 3, "needs 'sides'", "examples e"),
    ("examples:\n  e: {sides: {a: {b: c}}, mean: 1}", "missing-key", 4, 3, "needs 'formula'", "examples e"),
    ("conditions:\n  c: {until: {u: {before: a, after: b}}}", "wrong-shape", 4, 30, "both", "conditions c"),
    ("change: {tables: {t: {value: a, columns: {b: c}}}}", "wrong-shape", 3, 33, "both", "change tables t"),
    ("tables:\n  t: 5", "wrong-shape", 4, 6, "should be a table, not '5'", "tables t"),
    ("rules: [a, b]", "wrong-shape", 3, 8, "not a list", "rules"),
    ("change: 5", "wrong-shape", 3, 9, "sections", "change"),
    ("change: {rules: 5}", "wrong-shape", 3, 17, "entries", "change rules"),
    ("change:\n  rules:\n    r:", "wrong-shape", 5, 5, "empty", "change rules r"),
    ("constants:\n  c:\n  d: 1", "wrong-shape", 4, 3, "'c' is empty", "constants c"),
    ("constants:\n  c:\n    - 1\n    -", "wrong-shape", 6, 6, "item 2 of 'c' is empty", "constants c"),
    ("dice:\n  d: {faces: []}", "wrong-shape", 4, 14, "empty", "dice d"),
    ("dice:\n  d: {faces: [[[1]]]}", "wrong-shape", 4, 16, "single word", "dice d"),
    ("ladders:\n  l: low, high", "wrong-shape", 4, 6, "[low, middle, high]", "ladders l"),
    ("extends: [[a]]", "wrong-shape", 3, 11, "item 1 of 'extends'", "extends"),
    ("modifiers:\n  m: {to: a, add: 1, optional: maybe}", "wrong-shape", 4, 32, "true or", "modifiers m"),
    ("constants:\n  c:1", "yaml", 4, 3, "write c: 1", "constants"),
    ("constants:\n  c: #1", "needs-quotes", 4, 6, '"#1"', "constants c"),
    ("constants:\n  c: {5}", "needs-quotes", 4, 6, "write 5 without the braces", "constants c"),
    ("rules:\n  r: {result: {5}}", "needs-quotes", 4, 15, '"{5}"', "rules r"),
    ("rules:\n  r: {result: [a ? b : c]}", "needs-quotes", 4, 16, '"a ? b : c"', "rules r"),
    ("doc:\n  Note: twice", "needs-quotes", 4, 3, '"Note: twice"', "doc"),
    ("doc: Rule #1 holds", "needs-quotes", 3, 11, "cuts the text short", ""),
    ("title: #1 squad", "needs-quotes", 3, 8, "cuts the text short", ""),
    ("constants:\n  c: [0,5, 2]", "needs-quotes", 4, 7, "two items, 0 and 5", ""),
    ("tables:\n  t: {key: k, value: v, rows: {1: {5}}}", "needs-quotes", 4, 35, "the braces", "tables t"),
]


@pytest.mark.parametrize(("text", "code", "line", "column", "words", "broken"), FAULTS)
def test_faults(load, text, code, line, column, words, broken):
    loaded = load(HEAD + text, "rulebook")
    assert loaded.places == [(code, line, column)], loaded.said
    assert words in loaded.said
    assert loaded.broken == ({tuple(broken.split())} if broken else set())
    Draft7Validator(schema("rulebook")).validate(loaded.plain)


@pytest.mark.parametrize(
    ("text", "kind", "place", "words", "usable"),
    [
        ("id: x", "rulebook", ("format", 1, 1), "write 'format: 1'", True),
        ("format: 1.0\nid: x", "rulebook", ("format", 1, 9), "write 'format: 1'", True),
        ("format: 2\nid: x\nnovel: 1", "rulebook", ("format", 1, 9), "upgrade", False),
        ("format: 1", "rulebook", ("missing-key", 1, 1), "no 'id'", True),
        ("format: 1\nid: my rules", "rulebook", ("wrong-shape", 2, 5), "letters, digits", True),
        ("- a\n- b", "rulebook", ("wrong-shape", 1, 1), "should be a rulebook", False),
        ("format: 1\nid: x", "chapter", ("unknown-key", 2, 1), "book.yaml", True),
        ("extends: x", "chapter", ("unknown-key", 1, 1), "book.yaml", True),
        ("format: 1\nencounter: x\nbooks: b", "encounter", ("missing-key", 1, 1), "no 'sides'", False),
    ],
)
def test_faults_of_a_whole_file(load, text, kind, place, words, usable):
    loaded = load(text, kind)
    assert (loaded.places, loaded.node is not None) == ([place], usable)
    assert words in loaded.said
    if usable:
        Draft7Validator(schema(kind)).validate(loaded.plain)


def test_one_run_reports_everything_and_keeps_the_rest(load):
    loaded = load(
        HEAD + "Rules:\n  good: {Result: 1, banana: 2}\n  bad: {steps: {a: 1}}\ndice: 5", "rulebook"
    )
    assert loaded.places == [
        ("unknown-key", 3, 1),
        ("unknown-key", 4, 10),
        ("unknown-key", 4, 21),
        ("missing-key", 5, 3),
        ("wrong-shape", 6, 7),
    ]
    assert loaded.plain == {"format": "1", "id": "x", "rules": {"good": {"result": "1"}}}
    assert loaded.broken == {("rules", "bad"), ("dice",)}


def test_what_is_left_empty_is_valid(load):
    text = "doc:\nremove:\nmodifiers:\n  # none yet\nchange:\nconditions:\n  c:\nrules:\n  r:\n    steps: ~\n"
    loaded = load(text + "    result: ''", "chapter")
    assert loaded.found == []
    assert loaded.plain == {
        "modifiers": {},
        "change": {},
        "conditions": {"c": {}},
        "rules": {"r": {"steps": {}, "result": ""}},
    }


def test_mending_one_place_leaves_its_alias_alone(load):
    loaded = load("roster:\n  a: &x {sheet: s, result: 1}\nrules:\n  r: *x", "chapter")
    assert loaded.plain == {"roster": {"a": {"sheet": "s", "result": "1"}}, "rules": {"r": {"result": "1"}}}


def test_nesting_up_to_the_limit_is_validated(load):
    assert load("constants:\n  c: " + "[" * 98 + "]" * 98, "chapter").found == []


def test_a_file_made_of_faults_stops_at_the_cap(load):
    loaded = load("".join(f"q{number}: 1\n" for number in range(1000)), "chapter")
    assert (loaded.node, len(loaded.found), loaded.places[-1]) == (None, 201, ("limit", 201, 1))


def test_nodes_come_without_the_heavy_libraries():
    check = "import sys, rulewright.source.nodes; print({'ruamel.yaml', 'jsonschema'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
