"""Calls a function with a request's arguments, and words its result or its error as one line of JSON."""

import inspect
import json
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import UnionType
from typing import Any, get_args, get_origin

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import InputError, RulewrightError

# What was typed has no file. It goes by a label, and for these two its text starts with `name=`.
_PREFIXES = {"<input>": "in.", "<set>": "set."}
# Hints are written for the command line.
_OPTIONS = {
    r"use --set \w+=\.\.\.": "set it under Rulings",
    r" with --sample N(, such as --sample \d+)?": " from rolls",
}
# A value that is out of bounds is placed at the rule that was asked for, so only the message names its input.
_BOUNDED_INPUT = re.compile(r"'(\w+)' must be at ")


class FieldError(InputError):
    """A mistake in the part of the page's form that has this name."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """For errors that do not say where they are."""
    try:
        yield
    except RulewrightError as error:
        if error.diagnostics or isinstance(error, FieldError):
            raise
        raise FieldError(field, str(error)) from None


def line(**message: Any) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def failure(message: str, field: str | None = None) -> bytes:
    return line(error={"message": message, "field": field, "findings": [], "can_estimate": False})


def answer_to(function: Callable[..., Any], arguments: dict[str, Any]) -> bytes:
    try:
        _check(function, arguments)
        return line(result=function(**arguments))
    except RulewrightError as error:
        return line(error=_told(error))
    except OSError as error:
        return failure(f"a file cannot be used: {error.strerror or error}")
    except Exception as error:
        traceback.print_exc()
        return failure(f"Rulewright itself has failed ({type(error).__name__}); its terminal has the details")


def finding(found: Diagnostic) -> dict[str, Any]:
    field = None
    if found.file in _PREFIXES:
        field = _PREFIXES[found.file] + found.source_line.partition("=")[0]
    elif (
        found.file == "<formula>"
        and found.source_line.isidentifier()
        and (named := _BOUNDED_INPUT.match(found.message))
    ):
        field = f"in.{named[1]}"
    elif found.file.startswith("<"):
        field = found.file.strip("<>")
    hint = found.hint
    for option, on_the_page in _OPTIONS.items():
        hint = re.sub(option, on_the_page, hint)
    return {**found.to_json(), "hint": hint, "source_line": found.source_line, "field": field}


def _told(error: RulewrightError) -> dict[str, Any]:
    return {
        "message": str(error).removesuffix("\n".join(map(str, error.diagnostics))).strip(),
        "field": error.field if isinstance(error, FieldError) else None,
        "findings": [finding(found) for found in error.diagnostics],
        "can_estimate": any("--sample" in found.hint for found in error.diagnostics),
    }


def _check(function: Callable[..., Any], arguments: dict[str, Any]) -> None:
    signature = inspect.signature(function)
    try:
        signature.bind(**arguments)
    except TypeError as error:
        raise InputError(f"the request does not fit: {error}") from None
    for name, value in arguments.items():
        if not _fits(value, signature.parameters[name].annotation):
            raise InputError(f"the request does not fit: '{name}' has the wrong type")


def _fits(value: Any, annotation: Any) -> bool:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is UnionType:
        return any(_fits(value, part) for part in parts)
    if origin is None:
        return type(value) is annotation
    if type(value) is not origin:
        return False
    return all(_fits(item, parts[-1]) for item in (value.values() if isinstance(value, dict) else value))
