"""What stands at the cursor. Text that is being typed is seldom valid YAML, so this reads it loosely."""

import re
from typing import NamedTuple

from rulewright.book.model import Path

_KEY = re.compile(r"""("[^"]*"|'[^']*'|[^\s{\["'#][^:#]*?) *:(?: +|$)""")
_LEAD = re.compile(r" *(?:- +)*")
_ANCHOR = re.compile(r"\s*(?:&\S+\s*)?")
_IN_BRACES = re.compile(r"""(?<!\w)(?:"[^"]*"?|'[^']*'?)|:(?=\s)|[{}\[\](),]""")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_WORD_END = re.compile(r"\w*")


class Cursor(NamedTuple):
    path: Path
    """The keys that lead to it, without `change`."""
    changing: bool
    in_key: bool
    before: str
    """The value or key so far, up to the start of the word."""
    word: str
    after: str
    """The rest of the line."""
    start: int
    """The word's place in its line."""


def cursor_at(lines: list[str], number: int, column: int) -> Cursor | None:
    """None inside a comment."""
    line = lines[number] if number < len(lines) else ""
    column = min(column, len(line))
    start = column - len(_at(_WORD_END, line[:column][::-1]))
    word = _at(_WORD_END, line, start)
    if _COMMENT.search(line[:start]):
        return None
    path, value = _block_path([*lines[:number], line[:start]])
    in_key = value is None
    if value is not None:
        inner, in_key, value = _flow_path(value)
        path += inner
    changing = path[:1] == ["change"]
    before = line[:start].strip() if value is None else value
    return Cursor(tuple(path[changing:]), changing, in_key, before, word, line[start + len(word) :], start)


def _at(pattern: re.Pattern[str], text: str, start: int = 0) -> str:
    found = pattern.match(text, start)
    return found[0] if found else ""


def _block_path(lines: list[str]) -> tuple[list[str], str | None]:
    """The keys that indentation gives, and the value so far; None where a key would come."""
    stack: list[tuple[int, str]] = []
    value: str | None = None
    for number, written in enumerate(lines, 1):
        line = _COMMENT.sub("", written.replace("\ufeff", "").replace("\xa0", " "))
        is_last = number == len(lines)
        if not (line.strip() or is_last):
            continue
        if value and value.strip() and stack and len(line) - len(line.lstrip()) > stack[-1][0]:
            value += f"\n{line}"
            continue
        indent = len(_at(_LEAD, line))
        while stack and stack[-1][0] >= indent:
            stack.pop()
        if key := _KEY.match(line, indent):
            stack.append((indent, key[1].strip("\"'")))
            value = line[key.end() + len(_at(_ANCHOR, line, key.end())) :]
        else:
            value = line[indent:] if "-" in line[:indent] else None
    return [name for _, name in stack], value


def _flow_path(value: str) -> tuple[list[str], bool, str]:
    """The keys within `{...}`, whether a key would come, and the innermost value so far."""
    if not value.lstrip("[ ").startswith("{"):
        return [], False, value
    # An open brace's key, or None before its colon; a bracket is an empty key.
    opened: list[str | None] = []
    start = 0
    for found in _IN_BRACES.finditer(value):
        sign = found[0]
        if sign in "{[(":
            opened.append(None if sign == "{" else "")
        elif sign in "}])":
            del opened[-1:]
        elif sign == ":" and opened[-1:] == [None]:
            opened[-1] = value[start : found.start()].strip().strip("\"'")
        elif sign == "," and opened[-1:] != [""]:
            opened[-1:] = [None]
        else:
            continue
        if sign in "{:,":
            start = found.end()
    return [name for name in opened if name], opened[-1:] == [None], value[start:].lstrip()
