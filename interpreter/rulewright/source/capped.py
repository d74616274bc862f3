"""Caps on findings, so that a file or a book made of faults is refused quickly."""

from dataclasses import replace

from rulewright.base.diagnostics import Diagnostic, Findings
from rulewright.base.errors import Fault
from rulewright.base.positions import Span

_MOST = 200
_STOP = f"has more than {_MOST} errors, so the rest of it was not checked"
_MEND = "mend those that are listed, then check it again"


class CappedFindings(Findings):
    """Past the cap, a warning is left out and an error raises `Fault`."""

    def __init__(self) -> None:
        super().__init__()
        self._errors = 0
        self._warnings = 0

    def error(self, span: Span, code: str, message: str, hint: str) -> None:
        self._errors += 1
        if self._errors > _MOST:
            raise Fault("limit", f"this file {_STOP}", _MEND, span)
        super().error(span, code, message, hint)

    def warning(self, span: Span, code: str, message: str, hint: str) -> None:
        self._warnings += 1
        if self._warnings <= _MOST:
            super().warning(span, code, message, hint)


class TooManyErrors(Exception):
    """Not a `Fault`, which the checker would report and go on from."""


class BookFindings(Findings):
    """The same cap for a whole stack of books. Past it, an error raises `TooManyErrors`."""

    def __init__(self) -> None:
        super().__init__()
        self._errors: set[Diagnostic] = set()

    def add(self, *diagnostics: Diagnostic) -> None:
        for found in diagnostics:
            self._errors.update([found] if found.severity == "error" else [])
            if len(self._errors) > _MOST:
                super().add(replace(found, code="limit", message=f"this book {_STOP}", hint=_MEND))
                raise TooManyErrors
            super().add(found)
