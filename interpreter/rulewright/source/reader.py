"""Text to nodes, built from the parser's events so that nothing is guessed and no position is lost."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ruamel.yaml import events as yaml

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault
from rulewright.base.limits import Limits, over_limit
from rulewright.base.positions import SourceFile, Span
from rulewright.base.progress import worked
from rulewright.source.capped import CappedFindings
from rulewright.source.decode import decode
from rulewright.source.events import PARSE_ERRORS, attempts
from rulewright.source.nodes import Mapping, Node, Scalar, Sequence
from rulewright.source.offsets import character_offsets
from rulewright.source.quoting import Pair, check_comment, check_thousands, is_bare, is_empty, mend_braces
from rulewright.source.yaml_errors import report_bad_escape, report_misread_start, report_yaml_error

_ANCHORS_AND_TAGS = re.compile(r"(?:[&!][^\s,\[\]{}]*+(?:\s++|#.*+)*+)*+")
_COMMENT = re.compile(r"(?<![^\s,\[\]{}])#.*")
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_yaml(source: SourceFile, findings: Findings, limits: Limits) -> Node | None:
    """The file's one document; None, with an error reported, if there is none to be had."""
    for parser, text in attempts(source.text):
        builder = _Builder(source, text, limits)
        try:
            root = builder.build(parser(text))
        except Fault as fault:
            builder.findings.add(fault.diagnostic(Span(source, 0, 0)))
            root = None
        except PARSE_ERRORS as error:
            with suppress(Fault):  # Over the cap, there is enough to tell already.
                builder.report(error)
            root = None
            continue
        break
    findings.add(*builder.findings.all)
    return root


def glance_at(content: str | bytes, limits: Limits) -> dict[str, Node]:
    """The top keys of a file that is not being checked. Empty if it cannot be read."""
    source = decode("", content, Findings(), limits)
    root = source and read_yaml(source, Findings(), limits)
    return root.values if isinstance(root, Mapping) else {}


@dataclass(slots=True)
class _Open:
    """A list or mapping whose end has not come yet."""

    start: int
    is_mapping: bool
    in_brackets: bool
    anchor: str | None
    size_before: int
    height: int = 0
    children: list[Node] = field(default_factory=list)


class _Anchored(NamedTuple):
    node: Node
    size: int
    height: int


class _Builder:
    def __init__(self, source: SourceFile, text: str, limits: Limits) -> None:
        self.findings = CappedFindings()
        self._source = source
        self._text = text
        self._limits = limits
        self._open: list[_Open] = []
        self._root: Node | None = None
        self._size = len(text)
        self._anchors: dict[str, _Anchored | None] = {}
        self._unused_anchors: dict[str, Span] = {}
        self._quoted: list[tuple[int, int]] = []
        self._last_scalar: Span | None = None
        self._document_start = 0
        self._misread = False

    def build(self, events: Iterable[Any]) -> Node | None:
        for event in events:
            worked("reading a file", 50)
            kind = type(event)
            if kind is yaml.ScalarEvent:
                self._scalar(event)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                self._begin(event, kind is yaml.MappingStartEvent)
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                self._finish(event)
            elif kind is yaml.AliasEvent:
                self._alias(event)
            elif kind is yaml.DocumentStartEvent:
                self._document_start = event.start_mark.index
        if self._misread:
            return None
        if self._root is None:
            hint = "start it with 'format: 1', then an 'id' for a book, or 'encounter' for a fight"
            raise Fault("yaml", "this file is empty", hint)
        for name, span in self._unused_anchors.items():
            message = f"YAML takes '&{name}' for a label, not part of the value, and nothing uses the label"
            hint = "remove it, or put the whole value in quotes"
            self.findings.warning(span, "needs-quotes", message, hint)
        return self._root

    def report(self, error: Exception) -> None:
        brackets = (part.start for part in reversed(self._open) if self._is_bracketed(part))
        if not self._misread:
            report_yaml_error(error, self._source, self._last_scalar, next(brackets, None), self.findings)

    def _span(self, start: int, end: int) -> Span:
        return Span(self._source, start, end)

    def _is_bracketed(self, part: _Open) -> bool:
        # A lone `a: b` in a list is a mapping too, but has no braces.
        return part.in_brackets and self._text[part.start] == "[{"[part.is_mapping]

    def _report_misread(self, start: int) -> None:
        """What stands at `start` was meant as text, so the tree is not the one its author had in mind."""
        in_brackets = bool(self._open) and self._open[-1].in_brackets
        report_misread_start(self._source, start, self.findings, in_brackets=in_brackets)
        self._misread = True

    def _content_start(self, event: Any) -> int:
        start: int = event.start_mark.index
        if event.anchor is None and event.ctag is None:
            return start
        if event.ctag is not None:
            self._report_misread(start)
        skipped = _ANCHORS_AND_TAGS.match(self._text, start)
        return skipped.end() if skipped else start

    def _scalar(self, event: Any) -> None:
        start, end = self._content_start(event), event.end_mark.index
        value, style = event.value, event.style or ""
        if not value and not style:
            if event.anchor is not None:
                self._report_misread(event.start_mark.index)
            self._add(self._nothing(end), 0)
            return
        span = self._last_scalar = self._span(start, end)
        if not style and end - start == len(value) and self._text.startswith(value, start):
            scalar = Scalar(value, span)
            if self._text.startswith(" ", end) and not (self._open and self._open[-1].in_brackets):
                scalar = check_comment(scalar, self.findings)
        else:
            scalar = self._styled(value, style, span)
        if event.anchor is not None:
            self._anchors[event.anchor] = _Anchored(scalar, end - start, 0)
            label = event.start_mark.index
            self._unused_anchors[event.anchor] = self._span(label, label + 1 + len(event.anchor))
        self._add(scalar, 0)

    def _styled(self, value: str, style: str, span: Span) -> Scalar:
        _, start, end = span
        quoted = style in ("'", '"')
        if quoted:
            self._quoted.append((start, end))
            start, end = start + 1, end - 1
            if _SURROGATE.search(value):
                report_bad_escape(span, self.findings)
                self._misread = True
        elif style:
            if not value.strip() and self._text[start + 1 : start + 3].lstrip("+-")[:1].isdigit():
                self._report_misread(start)
            span = self._span(start, start + len(self._text[start:end].rstrip()))
            header_end = self._text.find("\n", start, end)
            start = end if header_end < 0 else header_end + 1
        return Scalar(value, span, quoted, character_offsets(self._text, start, end, style, value))

    def _nothing(self, place: int) -> Scalar:
        """An empty value. In a mapping it goes by its key; the parser may point at a later line."""
        if self._open and self._open[-1].is_mapping:
            parent = self._open[-1]
            place = parent.children[-1].span.end if parent.children else parent.start
            if self._text.startswith(":", place):
                place += 1
        return Scalar("", self._span(place, place))

    def _begin(self, event: Any, is_mapping: bool) -> None:
        start = self._content_start(event)
        self._check_depth(1, self._span(start, start + 1))
        if event.anchor is not None:
            self._anchors[event.anchor] = None
        self._open.append(_Open(start, is_mapping, bool(event.flow_style), event.anchor, self._size))

    def _finish(self, event: Any) -> None:
        part = self._open.pop()
        if self._is_bracketed(part):
            end = event.end_mark.index
        else:
            end = max([part.start + 1, *(child.span.end for child in part.children[-2:])])
        span = self._span(part.start, end)
        node: Node
        if part.is_mapping:
            node = self._mapping(part, span)
        elif part.in_brackets:
            node = Sequence(tuple(part.children), span, Scalar(self._without_comments(part.start, end), span))
            check_thousands(node, self.findings)
        else:
            node = Sequence(tuple(part.children), span)
        if part.anchor is not None:
            size = end - part.start + self._size - part.size_before
            self._anchors[part.anchor] = _Anchored(node, size, part.height + 1)
        self._add(node, part.height + 1)

    def _alias(self, event: Any) -> None:
        span = self._span(event.start_mark.index, event.end_mark.index)
        if event.anchor not in self._anchors:
            self._report_misread(span.start)
            self._add(Scalar(self._text[span.start : span.end], span), 0)
            return
        anchored = self._anchors[event.anchor]
        if anchored is None:
            message = f"'*{event.anchor}' stands inside the very part that it repeats"
            raise Fault("yaml", message, "write out what belongs here", span)
        self._unused_anchors.pop(event.anchor, None)
        self._size += anchored.size
        if self._size > self._limits.size:
            message = "this file is too long with its aliases written out"
            raise over_limit(self._limits, "size", message).at(span)
        self._check_depth(anchored.height, span)
        self._add(anchored.node, anchored.height)

    def _check_depth(self, more: int, span: Span) -> None:
        if len(self._open) + more > self._limits.depth:
            raise over_limit(self._limits, "depth", "this is nested too deeply").at(span)

    def _add(self, node: Node, height: int) -> None:
        if self._open:
            parent = self._open[-1]
            parent.children.append(node)
            if height > parent.height:
                parent.height = height
        elif not is_empty(node):
            if self._root is not None:
                raise Fault(
                    "yaml",
                    "'---' starts a second document here, but a file holds only one",
                    "remove this line, or move what follows to a file of its own",
                    self._span(self._document_start, self._document_start + len("---")),
                )
            self._root = node

    def _without_comments(self, start: int, end: int) -> str:
        if self._text.find("#", start, end) < 0:
            return self._text[start:end]
        parts = []
        for opening, closing in [*self._quoted[bisect_left(self._quoted, (start, start)) :], (end, end)]:
            parts.append(_COMMENT.sub(lambda comment: " " * len(comment[0]), self._text[start:opening]))
            parts.append(self._text[opening:closing])
            start = closing
        return "".join(parts)

    def _mapping(self, part: _Open, span: Span) -> Mapping:
        pairs = self._pairs(part.children)
        if part.in_brackets:
            pairs = mend_braces(pairs, self.findings)
        mapping = Mapping({}, {}, span)
        merged: list[Mapping] = []
        for key, value in pairs:
            if key.text == "<<" and not key.quoted:
                merged += self._merged(key, value)
            elif key.text not in mapping.keys:
                mapping.keys[key.text] = key
                mapping.values[key.text] = value
            elif not is_bare(key, value):
                first, second = mapping.keys[key.text].span.line, key.span.line
                lines = f"line {first}" if first == second else f"lines {first} and {second}"
                message = f"'{key.text}' is written twice, on {lines}"
                hint = "keep one of them, or put what both say under one"
                self.findings.error(key.span, "duplicate-key", message, hint)
        if not merged:
            return mapping
        # Inherited keys come first; the mapping's own values win, then those of the earliest merge.
        keys = {name: key for other in (*merged, mapping) for name, key in other.keys.items()}
        whole = Mapping(dict(keys), keys, span)
        for other in (*reversed(merged), mapping):
            whole.keys.update(other.keys)
            whole.values.update(other.values)
        return whole

    def _pairs(self, children: list[Node]) -> list[Pair]:
        pairs = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            name = key.spelling if isinstance(key, Sequence) else key
            if isinstance(name, Scalar) and not is_empty(name):
                pairs.append((name, value))
            elif not self._misread:
                self.findings.error(
                    key.span, "yaml", "a name belongs here, before a colon", "write it as 'name: value'"
                )
        return pairs

    def _merged(self, key: Scalar, value: Node) -> list[Mapping]:
        parts = value.items if isinstance(value, Sequence) else (value,)
        mappings = [part for part in parts if isinstance(part, Mapping)]
        if len(mappings) < len(parts) and not self._misread:
            message = "'<<' copies in the keys of another entry, but this is not one"
            hint = "mark that entry with '&name', and write '<<: *name' here"
            self.findings.error(key.span, "yaml", message, hint)
        return mappings
