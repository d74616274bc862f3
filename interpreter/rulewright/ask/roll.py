"""The outcome of one roll."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from rulewright.base.wording import printable
from rulewright.report.explanation import Line, headline, lines_text
from rulewright.values.notation import jsonable


class Roll:
    """`result` is the answer. `seed` repeats it, and is None where the caller supplied the dice or generator.

    `notes` tell how something that was typed has been read, where another meaning is likely.
    """

    def __init__(
        self,
        title: str,
        result: Any,
        seed: int | None,
        lines: Callable[[], list[Line]],
        notes: tuple[str, ...] = (),
    ) -> None:
        self.notes = notes
        self.result = result
        self.seed = seed
        self._title = title
        self._make_lines = lines

    @cached_property
    def _lines(self) -> list[Line]:
        return self._make_lines()

    def explain(self) -> str:
        """The answer, then every die, table row and modifier behind it."""
        return "\n".join([str(self), *lines_text(self._lines)])

    def to_json(self) -> dict[str, Any]:
        """What `rulewright roll --format json` prints, ready for `json.dumps`."""
        return {
            "result": jsonable(self.result),
            "seed": self.seed,
            "trace": [line.to_json() for line in self._lines],
            "notes": list(self.notes),
        }

    def __str__(self) -> str:
        return printable(f"{self._title}: {headline(self.result)}")

    def __repr__(self) -> str:
        return f"<Roll {self}>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("result", "seed", "notes", "_title", "_lines")}
