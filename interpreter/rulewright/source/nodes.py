"""YAML as it was typed: every scalar is text, and knows where each of its characters stands.

Nothing changes a node. They are not frozen only because frozen ones are slow to make and to unpickle.
"""

from dataclasses import dataclass

from rulewright.base.positions import SourceFile, Span, whole


@dataclass(slots=True, eq=False)
class Scalar:
    text: str
    """Empty, and not `quoted`, where nothing was written."""
    span: Span
    quoted: bool = False
    offsets: tuple[int, ...] | None = None
    """The file offset of each character and of the end; None where they run on from `span.start`."""

    @property
    def prose(self) -> str:
        """What it says where it is not a formula."""
        return self.text

    def span_of(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file."""
        if self.offsets is None:
            return Span(self.span.source, self.span.start + start, self.span.start + end)
        first = self.offsets[start]
        return Span(self.span.source, first, self.offsets[end - 1] + 1 if end > start else first)

    def part(self, start: int, end: int) -> "Scalar":
        offsets = self.offsets and self.offsets[start : end + 1]
        return Scalar(self.text[start:end], self.span_of(start, end), offsets=offsets)


@dataclass(slots=True, eq=False)
class Respelt(Scalar):
    """One in whose `text` some names have been given other spellings."""

    written: str = ""

    @property
    def prose(self) -> str:
        return self.written


@dataclass(slots=True, eq=False)
class Sequence:
    items: tuple["Node", ...]
    span: Span
    spelling: Scalar | None = None
    """For a list in `[...]`, its own text with comments blanked: the formula that it spells."""


@dataclass(slots=True, eq=False)
class Mapping:
    values: dict[str, "Node"]
    keys: dict[str, Scalar]
    span: Span


Node = Scalar | Sequence | Mapping


def stand_in(text: str, span: Span) -> Scalar:
    """Text that is not in the file, but is taken to stand at `span`."""
    return Scalar(text, span, offsets=(span.start,) * (len(text) + 1))


def typed_scalar(label: str, text: str) -> Scalar:
    """A value from a command line or a caller; `label` stands where a file's name would."""
    return Scalar(text, whole(SourceFile(label, text, typed=True)))
