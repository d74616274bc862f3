"""`rulewright new`"""

import os
import re
from collections import Counter
from collections.abc import Container, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

import click

from rulewright.ask.engine import Engine
from rulewright.base.errors import InputError
from rulewright.base.limits import Limits
from rulewright.base.wording import id_from, printable
from rulewright.book.shelf import SUFFIXES, FileShelf, Found, bundled_books, main_file
from rulewright.formula.syntax import NAME
from rulewright.load.checking import loaded
from rulewright.load.shelves import find
from rulewright.program.rules import rule_id
from rulewright.source.quoting import as_yaml
from rulewright.source.schema import schema_file
from rulewright.values.types import INTEGER
from rulewright.verify.examples import run_examples
from rulewright.verify.linting import Linter
from rulewright.verify.targets import Targets

_BOOK = """\
# yaml-language-server: $schema=./rulebook.schema.json
# After each edit, check this file with 'rulewright lint' and 'rulewright test'.
format: 1
id: {id}
title: {title}
{extends}{change}
# A rule works like a spreadsheet: named steps over its inputs, and a result.
rules:
  {rule}:
    doc: Two dice and a bonus must reach the target.
    inputs:
      bonus: {{type: integer, default: 0}}
      target: {{type: integer, default: 8}}
    steps:
      total: 2d6 + bonus
      success: total >= target
    result: [total, success]

# A modifier adjusts an input or a step of any rule that 'rulewright show' lists.
modifiers:
  {modifier}:
    doc: Someone lends a hand.
    to: {rule}.bonus
    add: 1
    optional: true      # only when asked for, by --with {modifier}
    # when: target > 8  # only while this holds; it sees the rule's inputs and steps

# An example is a test: these dice, in the order thrown, must give this answer.
examples:
  with help, seven is enough:
    formula: {rule}({modifier}=true)
    dice: [3, 4]
    expect: {{total: 8, success: true}}
{example}"""

_EXTENDS = """
# The books underneath: bundled ids, or paths from this file.
extends: [{}]

# 'change' alters what they say, and 'previous' stands for what it replaces. For a step of a rule:
# change: {{rules: {{RULE: {{steps: {{STEP: previous + 1}}}}}}}}
"""


@click.command("new")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--extends",
    "-b",
    "parents",
    multiple=True,
    metavar="BOOK",
    help="A bundled id or a path. Without one, the file is a small game of its own.",
)
def command(file: Path, parents: tuple[str, ...]) -> None:
    """Start a house rule, or a game, to edit.

    The file works as it is, and has an example. A file that exists is never overwritten.

    \b
    Examples:
      rulewright new thursday.yaml --extends d6-house
      rulewright new my-game.yaml
    """
    path, question = _write_starter(file, parents)
    name = f'"{path}"' if any(char in str(path) for char in " '()&;") else str(path)
    lines = [
        f"Wrote {path}. Edit it, and try:",
        f"  rulewright roll -b {name} {question}",
        f"  rulewright {'compare' if parents else 'odds'} -b {name}{'' if parents else f' {question}'}",
        f"  rulewright lint {name}",
        f"  rulewright test {name}",
    ]
    click.echo("\n".join(map(printable, lines)))


def _write_starter(path: Path, parents: Sequence[str]) -> tuple[Path, str]:
    """The file, and a rule of it with an input to try. It has been linted, and its examples run."""
    path = _checked_path(path)
    shelf = FileShelf(Limits())
    found = list({book.key: book for book in (find(shelf, parent) for parent in parents)}.values())
    under = Engine(loaded(found, shelf))
    layers = under.book.model.layers
    words = Counter(
        word for layer in layers for file in layer.sources for word in NAME.findall(file.text.casefold())
    )
    stem = id_from(path.resolve().parent.name if path.stem.lower() == "book" else path.stem)
    identifier = _unused(stem, "-", {layer.id for layer in layers})
    # Two house rules that start here can be used together, since their names differ.
    own = identifier.replace("-", "_")
    references = ", ".join(as_yaml(_reference(book, path)) for book in found)
    parts = {
        "id": identifier,
        "title": as_yaml(re.sub("[-_]+", " ", identifier).strip().capitalize()),
        "extends": _EXTENDS.format(references) if found else "",
        "rule": _unused(f"check_{own}" if found else "check", "_", words),
        "modifier": _unused(f"help_{own}" if found else "helped", "_", words),
    }
    # The books may not bear the change, as when it takes a default out of its bounds.
    changes = (_raised_constant(under, words), ("", ""))
    texts = (_BOOK.format(**parts, change=change, example=example) for change, example in changes)
    text = next((text for text in texts if _works(text, path, shelf)), None)
    if text is None:
        raise InputError(
            f"a book in '{path.parent}' cannot extend those books; choose a folder nearer to them"
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    # The first line tells an editor that the schema is here.
    with suppress(FileExistsError), path.with_name("rulebook.schema.json").open("xb") as copy:
        copy.write(schema_file("rulebook").read_bytes())
    return path, f"{parts['rule']} bonus=1"


def _raised_constant(under: Engine, words: Counter[str]) -> tuple[str, str]:
    """A change to the whole number that the books name most, and an example that goes by their value."""
    for name in sorted(under.book.model["constants"], key=lambda name: -words[name.casefold()]):
        if under.book.program.rules[rule_id("constant", name)].result.type == INTEGER:
            # In brackets, it cannot be taken for a rule of the same name.
            old = under.value(under.query(f"({name})", None))
            return (
                f"change:\n  constants:\n    {name}: previous + 1  # only a sample: put your own in its place\n",
                f"  {name} is one more than {old}:\n    formula: {name}\n    expect: {old + 1}\n",
            )
    return "", ""


def _checked_path(path: Path) -> Path:
    if path.is_dir():
        raise InputError(f"'{path}' is a folder; name a file, such as '{path / 'my-rules.yaml'}'")
    if path.suffix.lower() not in SUFFIXES:
        path = path.with_name(f"{path.name}.yaml")
    if os.path.lexists(path):
        raise InputError(f"'{path}' exists already; choose another name")
    if main_file(path.parent):
        raise InputError(
            f"'{path}' would become a chapter of the book in its folder; put it outside that folder"
        )
    if path.stem.lower() == "book" and any(any(path.parent.glob(f"*{suffix}")) for suffix in SUFFIXES):
        raise InputError(f"'{path}' would make chapters of the files beside it; choose another name")
    return path


def _unused(stem: str, joint: str, taken: Container[str]) -> str:
    names = (f"{stem}{joint}{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)


def _reference(parent: Found, path: Path) -> str:
    if parent.bundled:
        return parent.name
    try:
        relative = Path(os.path.relpath(parent.key, path.resolve().parent)).as_posix()
    except ValueError:  # On another drive.
        return Path(parent.key).as_posix()
    return f"./{relative}" if relative in bundled_books() else relative


def _works(text: str, path: Path, shelf: FileShelf) -> bool:
    name = str(path.resolve())
    linter = Linter(shelf, Targets())
    book = linter.book(Found(name, name, ((name, text),))).book
    if book is None or any(found.file == name for found in linter.finish()):
        return False
    return all(result.passed for result in run_examples(Engine(book)))
