"""Places in a file, down to the character."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple


class SourceFile:
    """The decoded text of a file, with LF line ends, under the name that messages give it."""

    def __init__(self, name: str, text: str, *, typed: bool = False, value_of: str = "") -> None:
        self.name = name
        self.text = text
        # True for a value from a command line or a caller, which has no lines worth citing.
        self.typed = typed
        self.value_of = value_of
        """The input or constant that it was typed for."""

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n")[:-1])]

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line(self, number: int) -> str:
        start = self._line_starts[number - 1]
        end = self.text.find("\n", start)
        return self.text[start:] if end < 0 else self.text[start:end]


class Span(NamedTuple):
    source: SourceFile
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.locate(self.start)[0]

    @property
    def place(self) -> str:
        """As a message cites it: `thursday.yaml:6`."""
        return self.source.name if self.source.typed else f"{self.source.name}:{self.line}"


def whole(source: SourceFile) -> Span:
    return Span(source, 0, len(source.text))
