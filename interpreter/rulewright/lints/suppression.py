"""Comments that suppress warnings: `# rulewright: ignore CODE, CODE -- why`, and `ignore-file`."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.base.diagnostics import Diagnostic, Findings
from rulewright.base.limits import Limits
from rulewright.base.positions import SourceFile, Span
from rulewright.base.wording import suggest
from rulewright.lints.codes import all_codes
from rulewright.source.nodes import Node, Scalar, Sequence
from rulewright.source.reader import read_yaml

_COMMENT = re.compile(
    r"(?<!\S)# *rulewright *: *((?:ignore|disable|suppress|allow)[\w-]*)(.*)", re.IGNORECASE
)
_CODE = re.compile(r"[^\s,\[\]]+")
_REASON = re.compile(r"\s(?:--|[–—#])")
_FORM = "write # rulewright: ignore CODE, or ignore-file CODE; a reason goes after ' -- '"
_MOST = 1000


class Suppression(NamedTuple):
    code: str
    span: Span
    lines: range | None
    """None for the whole file."""

    def covers(self, found: Diagnostic) -> bool:
        return (
            (found.severity, found.code) == ("warning", self.code)
            and found.file == self.span.source.name
            and (self.lines is None or found.line in self.lines)
        )


def suppressions_in(source: SourceFile, findings: Findings, limits: Limits) -> list[Suppression]:
    """Reports the comments that cannot be followed."""
    found: list[Suppression] = []
    lines = source.text.split("\n")
    for comment in _comments(source, limits):
        verb = Span(source, *comment.span(1))
        listed = _REASON.split(comment[2], maxsplit=1)[0]
        codes = list(_CODE.finditer(source.text, comment.start(2), comment.start(2) + len(listed)))
        if comment[1].lower() not in ("ignore", "ignore-file") or not codes:
            findings.warning(verb, "bad-suppression", "this comment suppresses nothing", _FORM)
            continue
        covered = None if comment[1].lower() == "ignore-file" else _lines_under(lines, verb.line)
        for code in codes:
            span = Span(source, *code.span())
            if _can_be_suppressed(code[0].lower(), span, findings):
                found.append(Suppression(code[0].lower(), span, covered))
            if len(found) >= _MOST:
                hint = "use ignore-file"
                findings.warning(span, "bad-suppression", f"a file's first {_MOST} suppressions count", hint)
                return found
    return found


def _can_be_suppressed(code: str, span: Span, findings: Findings) -> bool:
    warnings = [name for name, known in all_codes().items() if "warning" in known.severities]
    if code in warnings:
        return True
    if code in all_codes():
        message, hint = f"'{code}' is an error, and only warnings can be suppressed", "mend the error"
    else:
        message, hint = f"there is no warning called '{code}'", suggest(code, warnings, _FORM)
    findings.warning(span, "bad-suppression", message, hint)
    return False


def _comments(source: SourceFile, limits: Limits) -> list[re.Match[str]]:
    """A `#` inside a quoted or block scalar is text, so the file is parsed to tell."""
    root = read_yaml(source, Findings(), limits) if _COMMENT.search(source.text) else None
    if root is None:
        return []
    texts = sorted(set(_texts(root)))
    comments, place = [], 0
    while comment := _COMMENT.search(source.text, place):
        before = bisect_right(texts, (comment.start(), len(source.text)))
        if before and comment.start() < texts[before - 1][1]:
            place = texts[before - 1][1]
        else:
            comments.append(comment)
            place = comment.end()
    return comments


def _texts(node: Node) -> Iterator[tuple[int, int]]:
    if isinstance(node, Scalar):
        # A block scalar's span starts at its header, which may hold a comment.
        yield node.offsets[0] if node.offsets else node.span.start, node.span.end
    else:
        children = node.items if isinstance(node, Sequence) else (*node.keys.values(), *node.values.values())
        for child in children:
            yield from _texts(child)


def _lines_under(lines: list[str], number: int) -> range:
    """The line that a comment stands on or above, and all that is indented under it."""

    def is_blank(line: str) -> bool:
        return line.lstrip()[:1] in ("", "#")

    def indent(line: str) -> int:
        return len(line) - len(line.lstrip())

    first = next((at for at in range(number - 1, len(lines)) if not is_blank(lines[at])), len(lines) - 1)
    end = first + 1
    while end < len(lines) and (is_blank(lines[end]) or indent(lines[end]) > indent(lines[first])):
        end += 1
    return range(number, end + 1)
