"""The options that several commands share, and what they mean."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from rulewright.ask.catalog import maneuvers_of, rules_of
from rulewright.ask.engine import Engine
from rulewright.base.errors import InputError
from rulewright.base.wording import listed, printable, suggest
from rulewright.cli.cache import load_cached

_Command = TypeVar("_Command", bound=Callable[..., Any])

_ONE_CALL = re.compile(r"\s*(\w+)\(((?:[^()]|\([^()]*\))*)\)((?:\.\w+)*)\s*")

FORMULAS_MAY_START_WITH_MINUS = {"ignore_unknown_options": True}
FILE = click.Path(dir_okay=False, path_type=Path)

books_option = click.option(
    "-b",
    "--book",
    "books",
    multiple=True,
    metavar="BOOK",
    help="A bundled id or a path. Several stack in order.",
)
set_option = click.option(
    "--set", "settings", multiple=True, metavar="CONSTANT=VALUE", help="Give a constant another value."
)


def format_option(*formats: str) -> Callable[[_Command], _Command]:
    return click.option(
        "--format", "output", type=click.Choice(formats), default=formats[0], help="How to print the answer."
    )


def together(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    """Several options as one, in the order that help lists them."""
    return lambda command: reduce(lambda so_far, option: option(so_far), reversed(options), command)


question_options = together(
    books_option,
    click.argument("words", nargs=-1, metavar="WHAT [NAME=VALUE]..."),
    click.option("--with", "switches", multiple=True, metavar="MODIFIER", help="Apply an optional modifier."),
    set_option,
)


def open_book(books: Sequence[str], settings: Iterable[str] = ()) -> Engine:
    return load_cached(books).with_constants(pairs(settings, "--set"))


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(printable(f"note: {note}"), err=True)


def pairs(words: Iterable[str], what: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for word in words:
        name, equals, value = (part.strip() for part in word.partition("="))
        if not (name and equals) or value.startswith("="):
            hint = "; put a formula that holds spaces in quotes" if what == "an input" else ""
            raise InputError(f"{what} is written name=value, without spaces, but this is '{word}'{hint}")
        if name in found:
            raise InputError(f"'{name}' is given twice; leave one out")
        found[name] = value
    return found


def question(
    book: Engine, words: Sequence[str], switches: Iterable[str], *others: Engine
) -> tuple[str, dict[str, str]]:
    """`WHAT` and its inputs, from what was typed. A modifier may belong to one of the `others` instead."""
    context, rules = click.get_current_context(), book.book.model["rules"]
    for word in words:
        if word.startswith("--") or (word[:1] == "-" and word[1:].isalpha()):
            known = [name for one in context.command.params for name in one.opts if name.startswith("-")]
            hint = suggest(word.partition("=")[0], known)
            raise click.UsageError(f"there is no option '{printable(word)}'; {hint}")
    if not words:
        named = f"a rule ({listed(rules, 'or')}) or " if rules else ""
        raise click.UsageError(f"say what to work out: {named}a formula such as 3d6")
    what, inputs = words[0], pairs(words[1:], "an input")
    for switch in dict.fromkeys(name.strip() for typed in switches for name in typed.split(",")):
        if (call := _ONE_CALL.fullmatch(what)) and call[1] in rules:
            _check_switch(book, call[1], switch)
            what = f"{call[1]}({', '.join(filter(str.strip, [call[2], f'{switch}=true']))}){call[3]}"
            continue
        if not any(switch in _switches(other).get(what.strip(), ()) for other in others):
            _check_switch(book, what.strip(), switch)
        if inputs.setdefault(switch, "true") != "true":
            raise InputError(f"'{switch}' is given twice; leave one out")
    return what, inputs


def _switches(book: Engine) -> dict[str, list[str]]:
    askable = rules_of(book.book) | maneuvers_of(book.book)
    return {name: [given.name for given in rule.inputs if given.modifier] for name, rule in askable.items()}


def _check_switch(book: Engine, what: str, switch: str) -> None:
    owners = _switches(book)
    if switch in owners.get(what, ()):
        return
    others = [name for name, switches in owners.items() if switch in switches]
    if what not in owners:
        if what.isidentifier():
            return  # The name itself is at fault, and is reported as such.
        raise InputError(
            f"--with goes with one rule; in a longer formula, write {switch}=true in the rule's brackets"
        )
    if any(given.name == switch for given in (rules_of(book.book) | maneuvers_of(book.book))[what].inputs):
        hint = f"it is an input, so write {switch}=..."
    elif others:
        hint = f"it belongs to {listed(others)}"
    else:
        hint = suggest(switch, owners[what], "" if owners[what] else "it has none")
    raise InputError(f"'{what}' has no optional modifier called '{switch}'; {hint}")


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))
