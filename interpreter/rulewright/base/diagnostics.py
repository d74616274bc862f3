"""The one record that every stage reports its findings in."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulewright.base.positions import Span
from rulewright.base.wording import printable

Severity = Literal["error", "warning"]

_EXCERPT_WIDTH = 160
_MOST_KEPT_OF_A_LINE = 1000


class Remedy(NamedTuple):
    """What a front end with a form, and no flags, can do about a fault."""

    input: str = ""
    """The one to mend, where the fault is placed elsewhere."""
    hint: str = ""
    """In place of one that names a flag."""
    can_estimate: bool = False


NO_REMEDY = Remedy()


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A fault, where it is, and how to mend it. Lines and columns count characters from 1."""

    file: str
    line: int
    column: int
    severity: Severity
    code: str
    message: str
    hint: str
    end_line: int
    end_column: int
    source_line: str
    _source_column: int = field(default=1, repr=False)
    """Where `source_line` begins: of a very long line, only the stretch around the fault is kept."""
    _remedy: Remedy = field(default=NO_REMEDY, repr=False, compare=False)

    @property
    def underlined(self) -> str:
        """The text at fault, as far as `source_line` has it."""
        end = self.end_column - self._source_column if self.end_line == self.line else None
        return self.source_line[self.column - self._source_column : end]

    def to_json(self) -> dict[str, str | int]:
        names = ("file", "line", "column", "severity", "code", "message", "hint", "end_line", "end_column")
        return {name: getattr(self, name) for name in names}

    def __str__(self) -> str:
        head = f"{self.file}:{self.line}:{self.column}: {self.severity}[{self.code}]: {self.message}"
        return "\n".join(printable(line).rstrip() for line in (head, *self._excerpt()))

    def _excerpt(self) -> list[str]:
        if not self.source_line.strip():
            return [f"     = {self.hint}"] if self.hint else []
        start = self.column - self._source_column
        end = start + len(self.underlined)
        left = max(0, start - _EXCERPT_WIDTH // 2) if len(self.source_line) > _EXCERPT_WIDTH else 0
        text = self.source_line[left : left + _EXCERPT_WIDTH]
        indent = len(printable(text[: start - left]))
        carets = "^" * max(1, len(printable(text[start - left : end - left])))
        number = f"{self.line:>4}"
        return [f"{number} | {text}", f"{' ' * len(number)} | {' ' * indent}{carets} {self.hint}"]


def remedy_of(found: Diagnostic) -> Remedy:
    return found._remedy


def diagnose(
    span: Span, code: str, message: str, hint: str, severity: Severity = "error", remedy: Remedy = NO_REMEDY
) -> Diagnostic:
    source = span.source
    line, column = source.locate(span.start)
    end_line, end_column = source.locate(max(span.end, span.start))
    before = min(column - 1, _MOST_KEPT_OF_A_LINE // 2)
    kept = source.text[span.start - before : span.start - before + _MOST_KEPT_OF_A_LINE].partition("\n")[0]
    place = end_line, end_column, kept, column - before
    remedy = remedy._replace(input=source.value_of or remedy.input)
    return Diagnostic(source.name, line, column, severity, code, message, hint, *place, remedy)


class Findings:
    """Collects diagnostics, each once, so that one run reports them all."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}
        self.reports = 0
        """Repeats included."""

    def add(self, *diagnostics: Diagnostic) -> None:
        self.reports += len(diagnostics)
        self._found.update(dict.fromkeys(diagnostics))

    def error(self, span: Span, code: str, message: str, hint: str) -> None:
        self.add(diagnose(span, code, message, hint))

    def warning(self, span: Span, code: str, message: str, hint: str) -> None:
        self.add(diagnose(span, code, message, hint, "warning"))

    @property
    def all(self) -> list[Diagnostic]:
        return sorted(self._found, key=lambda found: (found.file, found.line, found.column))

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self.all if found.severity == "error"]
