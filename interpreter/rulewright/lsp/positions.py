"""Places in a file as an editor counts them: before the text is tidied, and in its own units."""

import re
from bisect import bisect_right

from lsprotocol import types

from rulewright.source.decode import tidied

_BYTES_A_UNIT = {"utf-8": 1, "utf-16": 2, "utf-32": 4}
_HIDDEN_LINE_END = re.compile("[\x85\u2028\u2029]")


class EditorText:
    def __init__(self, text: str, encoding: str) -> None:
        self.lines = re.split("\r\n|[\r\n]", text)
        self._encoding = encoding
        # A book's lines also end at some characters that an editor's do not.
        self._starts = [
            (number, start)
            for number, line in enumerate(self.lines)
            for start in (0, *(end.end() for end in _HIDDEN_LINE_END.finditer(line)))
        ]

    def _units(self, text: str) -> int:
        codec = self._encoding if self._encoding == "utf-8" else f"{self._encoding}-le"
        return len(text.encode(codec, "surrogatepass")) // _BYTES_A_UNIT[self._encoding]

    def column(self, position: types.Position) -> int:
        """In characters of the editor's own line."""
        line = self.lines[position.line] if position.line < len(self.lines) else ""
        ends = range(len(line) + 1)
        return bisect_right(ends, position.character, key=lambda end: self._units(line[:end])) - 1

    def at(self, number: int, column: int) -> types.Position:
        """The other way."""
        before = self.lines[number][:column] if number < len(self.lines) else ""
        return types.Position(number, self._units(before))

    def position(self, line: int, column: int) -> types.Position:
        """For a line and a column as a finding gives them."""
        number, start = self._starts[min(line, len(self._starts)) - 1]
        rest = self.lines[number][start:]
        end = bisect_right(range(len(rest) + 1), column - 1, key=lambda end: len(tidied(rest[:end]))) - 1
        return self.at(number, start + end)

    def range(self, line: int, column: int, end_line: int, end_column: int) -> types.Range:
        return types.Range(self.position(line, column), self.position(end_line, end_column))
