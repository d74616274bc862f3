"""What a fight comes to, worked out without sampling."""

from typing import Any

from rulewright.base.errors import InputError
from rulewright.base.wording import suggest
from rulewright.report.exact.balance import Cell, ExactBalance
from rulewright.report.exact.data import answer_json, exact_json


class ExactResult:
    """Each true chance lies between the one here and that plus `error_bound`."""

    def __init__(self, balance: ExactBalance) -> None:
        """Use `Encounter.exact` or `Fight.exact`."""
        self._balance, (answer,) = balance, balance.answers
        found = answer_json(answer)
        self.chances: dict[str, float] = found["chances"]
        """Each side's, of winning."""
        self.draws: float = found["draws"]
        self.unfinished: float = found["unfinished"]
        self.error_bound = answer.error_bound
        self.settled = answer.is_settled
        """False if it was too big, or was stopped."""
        self.rounds = dict(answer.rounds)
        """The chance that it ends in each round."""
        self.mean_rounds: tuple[float, float] = (*answer.mean_rounds,)
        """The least and the most that the mean length can be."""
        self.best: dict[str, Any] | None = found.get("best")
        """With best play: its `side`, `gain`, `situations` and `choices`, as in the JSON."""
        self.policies = answer.usual and ExactResult(
            ExactBalance([Cell((), [answer.usual])], is_whole=balance.is_whole)
        )
        """With best play: the same fight, by the book's policies."""
        self._intervals: dict[str, list[float]] = found["intervals"]

    def __repr__(self) -> str:
        return f"<ExactResult {self._balance.answers[0].occasion.title}: within {self.error_bound:.1g}>"

    def interval(self, side: str) -> tuple[float, float]:
        """Where a side's chance of winning surely lies."""
        if side not in self.chances:
            raise InputError(f"there is no side called '{side}'; {suggest(str(side), self.chances)}")
        low, high = self._intervals[side]
        return low, high

    def to_json(self) -> dict[str, Any]:
        """What `rulewright simulate --exact --format json` prints, ready for `json.dumps`."""
        return exact_json(self._balance)
