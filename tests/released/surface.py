"""Lists what users can build on, a line for each thing. Run it to add what is new to `promised.txt`."""

import inspect
import json
import re
import shlex
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.testing import CliRunner

import rulewright
from rulewright.base.data import data_folder
from rulewright.book.shelf import bundled_books
from rulewright.check.builtins import BUILTINS
from rulewright.cli.main import COMMANDS, main
from rulewright.lints.codes import all_codes
from rulewright.study.simulation import SimulationResults

PROMISED = Path(__file__).with_name("promised.txt")
STORED = Path(__file__).with_name("format-1").resolve()

JSON_OUTPUTS = {
    "roll": "roll -b grim.yaml blow who=guard --with mist --dice 6,6,3",
    "odds": "odds 1d2",
    "odds --sample": "odds 1d2 --sample 9",
    "odds --vary": "odds -b keep blow who=guard --of hit --vary needed=1,2",
    "odds --solve": "odds -b keep blow who=guard --of hit --solve needed --chance 50%",
    "compare": "compare -b grim.yaml blow who=guard --of outcome",
    "compare without WHAT": "compare -b grim.yaml",
    "books": "books",
    "show": "show -b grim.yaml",
    "show RULE": "show -b grim.yaml blow",
    "lint": "lint faulty.yaml",
    "party": "party band.yaml",
    "simulate": "simulate gate.yaml --runs 20 --seed 1 --of Ann.health",
    "simulate --solve": "simulate gate.yaml --solve Ann.health=1,9 --runs 20 --seed 1",
    "simulate --best": "simulate gate.yaml --best keepers --set rounds=1",
    "simulate a day": "simulate gate.yaml gate.yaml --party keepers=band.yaml --runs 10 --seed 1",
}
# The keys of these objects come from the books.
KEYED_BY_NAMES = (
    ".result", ".value", ".chances", ".values", ".vary", ".wins", ".intervals", ".examples", ".fighters", ".maneuvers",
    ".maneuvers.*", ".of", ".members", ".fields", ".deaths", ".deaths.*", ".left", ".left.*", ".left.*.*",
)  # fmt: skip


def parameters(name, function):
    given = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    for place, one in enumerate(given, 1):
        way = {one.KEYWORD_ONLY: "by name", one.VAR_POSITIONAL: f"from {place} on"}.get(
            one.kind, f"at {place}"
        )
        yield f"{name}({one.name}) {way}{'' if one.default is one.empty else f', default {one.default!r}'}"


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("rulewright")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    names |= {
        name for base in ours for name in re.findall(r"self\.(\w+)[^=\n(]* = ", inspect.getsource(base))
    }
    return sorted(name for name in names if not name.startswith("_"))


def python():
    for name in rulewright.__all__:
        thing = getattr(rulewright, name)
        yield name
        if not inspect.isclass(thing):
            yield from parameters(name, thing)
            continue
        yield from (
            f"{name} is a {base.__name__}"
            for base in thing.__bases__
            if base not in (object, tuple, SimulationResults)
        )
        for member in members(thing):
            yield f"{name}.{member}"
            if callable(method := getattr(thing, member, None)):
                yield from parameters(f"{name}.{member}", method)


def commands():
    for name in COMMANDS:
        yield name
        for option in main.get_command(None, name).params:
            if isinstance(option, click.Option):
                for flag in option.opts + option.secondary_opts:
                    yield f"{name} {flag}"
                    yield from (f"{name} {flag} {choice}" for choice in getattr(option.type, "choices", ()))


def keys(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict) and path.count(".steps") < 2:
        for key, inner in value.items():
            shown = "*" if path.endswith(KEYED_BY_NAMES) else key
            yield f"{path}.{shown}"
            yield from keys(inner, f"{path}.{shown}")


def json_outputs():
    for name, line in JSON_OUTPUTS.items():
        with TemporaryDirectory() as scratch, chdir(scratch if name == "lint" else STORED):
            Path(scratch, "faulty.yaml").write_text("format: 1\nid: faulty\nconstants: {a: b}\n")
            printed = CliRunner().invoke(
                main, [*shlex.split(line), "--format", "json"], catch_exceptions=False
            )
        yield from (f"{name}: {path}" for path in keys(json.loads(printed.stdout)))


def schema_keys(schema, path=""):
    if isinstance(schema, list):
        for branch in schema:
            yield from schema_keys(branch, path)
    elif isinstance(schema, dict):
        for key, inner in schema.get("properties", {}).items():
            yield f"{path}.{key}"
            yield from schema_keys(inner, f"{path}.{key}")
        for name, inner in schema.get("definitions", {}).items():
            yield from schema_keys(inner, f" {name}")
        yield from schema_keys(schema.get("additionalProperties"), f"{path}.*")
        for word in ("anyOf", "oneOf", "allOf", "then", "else", "items"):
            yield from schema_keys(schema.get(word), path)


def formats():
    for name in ("rulebook", "encounter", "party", "map"):
        schema = json.loads((data_folder("schemas") / f"{name}.schema.json").read_text(encoding="utf-8"))
        # Those under `change` mirror the rest.
        yield from (name + key for key in schema_keys(schema) if not key.startswith(".change."))


def surface():
    parts = {
        "book": bundled_books(),
        "code": all_codes(),
        "command": commands(),
        "function": BUILTINS,
        "json": json_outputs(),
        "key": formats(),
        "python": python(),
    }
    return {f"{kind} {line}" for kind, lines in parts.items() for line in lines}


def promised():
    return set(PROMISED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | surface())), encoding="utf-8")
