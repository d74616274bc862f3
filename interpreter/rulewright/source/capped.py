"""A cap on one file's findings, so that a file made of faults is refused quickly."""

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault
from rulewright.base.positions import Span

_MOST = 200


class CappedFindings(Findings):
    """Past the cap, a warning is left out and an error raises `Fault`."""

    def __init__(self) -> None:
        super().__init__()
        self._errors = 0
        self._warnings = 0

    def error(self, span: Span, code: str, message: str, hint: str) -> None:
        self._errors += 1
        if self._errors > _MOST:
            stop = f"this file has more than {_MOST} errors, so the rest of it was not checked"
            raise Fault("limit", stop, "mend those that are listed, then check it again", span)
        super().error(span, code, message, hint)

    def warning(self, span: Span, code: str, message: str, hint: str) -> None:
        self._warnings += 1
        if self._warnings <= _MOST:
            super().warning(span, code, message, hint)
