"""Takes the place of a lead-in's dice, so that every way in which it can go is tried in turn."""

from collections.abc import Sequence
from random import Random
from typing import Any

from rulewright.play.stepping import Choosing, StepRunner, Throwing


class Script(Random):
    """The faces and answers of one way. Only `side` is asked for answers; the others follow their policies."""

    def __init__(self, entries: Sequence[Any], side: str | None) -> None:
        super().__init__(0)
        self.entries, self.side = iter(entries), side


class Fork(BaseException):
    """The script has run out. It is no `Exception`, so that nothing on its way takes it for a book's mistake."""

    def __init__(self, question: Choosing | Throwing, runner: StepRunner) -> None:
        self.question, self.runner = question, runner
