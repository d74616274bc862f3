"""The exceptions that callers see, and the one that stages raise among themselves."""

from collections.abc import Iterable
from typing import Any

from rulewright.base.diagnostics import NO_REMEDY, Diagnostic, Remedy, diagnose
from rulewright.base.positions import Span
from rulewright.base.wording import printable

_MOST_SHOWN = 100


class RulewrightError(Exception):
    """Anything that could not be done. `diagnostics` holds the places at fault, where there are any."""

    def __init__(self, message: str = "", diagnostics: Iterable[Diagnostic] = ()) -> None:
        self.diagnostics = tuple(diagnostics)
        lines = [printable(line) for line in message.splitlines()]
        lines += map(str, self.diagnostics[:_MOST_SHOWN])
        if len(self.diagnostics) > _MOST_SHOWN:
            lines.append(f"and {len(self.diagnostics) - _MOST_SHOWN:,} more")
        super().__init__("\n".join(lines))
        self._message = message

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._message, self.diagnostics)


class BookError(RulewrightError):
    """A book cannot be found or read, or has errors."""


class InputError(RulewrightError):
    """What was asked of a book is at fault: the formula, an input, a constant or the dice given."""


class RollError(RulewrightError):
    """A formula failed while it was being worked out."""


class LimitError(RollError):
    """The work went beyond one of the `Limits`."""


class SaveError(RulewrightError):
    """A file could not be written, and is as it was."""


class CancelledError(RulewrightError):
    """A `progress` function returned True."""


def in_context(error: RulewrightError, context: str) -> RulewrightError:
    """The same error, under a line that says when it arose."""
    return type(error)("\n".join(filter(None, [context, error._message])), error.diagnostics)


def reason_of(error: BaseException) -> str:
    """Why a library or the system failed. It is never empty, as the text of a timeout or a cancellation is."""
    return getattr(error, "strerror", None) or " ".join(str(error).split()) or type(error).__name__


class Fault(Exception):
    """A failure on its way to becoming a diagnostic. Code that knows the place fills in `span`."""

    remedy = NO_REMEDY
    limit = ""
    """Which of the `Limits` it went over, if any."""

    def __init__(self, code: str, message: str, hint: str, span: Span | None = None) -> None:
        super().__init__(code, message, hint, span)
        self.code = code
        self.message = message
        self.hint = hint
        self.span = span

    def at(self, span: Span | None) -> "Fault":
        """Places the fault, unless something nearer to it already has."""
        self.span = self.span or span
        return self

    def mended_by(self, remedy: Remedy) -> "Fault":
        self.remedy = remedy
        return self

    def diagnostic(self, fallback: Span) -> Diagnostic:
        return diagnose(self.span or fallback, self.code, self.message, self.hint, remedy=self.remedy)

    def public(self, fallback: Span) -> RollError:
        return (LimitError if self.code == "limit" else RollError)("", [self.diagnostic(fallback)])


class Poisoned(Exception):
    """What is being checked depends on something whose error has been reported already."""
