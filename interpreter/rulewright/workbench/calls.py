"""Calls a function with a request's arguments, and words its result or its error as one line of JSON."""

import base64
import inspect
import json
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import UnionType
from typing import Any, Union, get_args, get_origin, is_typeddict

from rulewright.base.diagnostics import Diagnostic, remedy_of
from rulewright.base.errors import InputError, RulewrightError
from rulewright.workbench.wording import hint_of, without_flags

# What was typed has no file. It goes by a label, which is the name of its field on the page, or the start of it.
_PREFIXES = {"<input>": "in.", "<formula>": "in.", "<set>": "set."}


class FieldError(InputError):
    """A mistake in the part of the page's form that has this name."""

    more: dict[str, Any] | None = None
    """What to ask next, where the field is only unfinished."""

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


def bytes_of(content: str) -> bytes:
    """Of a file that the page has sent."""
    try:
        return base64.b64decode(content, validate=True)
    except ValueError:
        raise InputError("the request does not fit: a file's content is in base64") from None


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
        return failure(
            f"Rulewright itself has failed ({type(error).__name__}); its terminal or console has the details"
        )


def finding(found: Diagnostic) -> dict[str, Any]:
    remedy = remedy_of(found)
    field = found.file.strip("<>") if found.file.startswith("<") else None
    # Only a rule's bare name has a field for each input.
    if remedy.input and found.file in _PREFIXES and (field != "formula" or found.source_line.isidentifier()):
        field = _PREFIXES[found.file] + remedy.input
    return {
        **found.to_json(),
        "message": without_flags(found.message),
        "hint": hint_of(found),
        "source_line": found.source_line,
        "field": field,
    }


def _told(error: RulewrightError) -> dict[str, Any]:
    message = str(error).removesuffix("\n".join(map(str, error.diagnostics))).strip()
    return {
        "message": without_flags(message),
        "field": error.field if isinstance(error, FieldError) else None,
        **({"more": error.more} if isinstance(error, FieldError) and error.more else {}),
        "findings": [finding(found) for found in error.diagnostics],
        "can_estimate": any(remedy_of(found).can_estimate for found in error.diagnostics),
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
    if origin in (UnionType, Union):
        return any(_fits(value, part) for part in parts)
    if is_typeddict(annotation):
        keys = annotation.__annotations__
        return (
            type(value) is dict
            and value.keys() == keys.keys()
            and all(_fits(value[key], keys[key]) for key in keys)
        )
    if origin is None:
        return annotation is Any or type(value) is annotation
    if type(value) is not origin:
        return False
    return all(_fits(item, parts[-1]) for item in (value.values() if isinstance(value, dict) else value))
