"""What is known of one fight by one book, without sampling."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.report.exact.advice import Advice
from rulewright.report.exact.bounded import WIDEST, Bounded
from rulewright.report.simulation.figures import Start
from rulewright.simulate.exact.results import Settled
from rulewright.simulate.tally import DRAW, UNFINISHED, Ending, win

NOT_BEGUN = Settled({}, {}, 1.0, 0, "stopped")


class Occasion(NamedTuple):
    """What was worked out."""

    title: str
    sides: Sequence[str]
    first_round: int
    last_round: int
    start: Start | None


@dataclass(frozen=True)
class Answer:
    """By the policies; or by one side's best play, which then has `advice` and a `usual` answer to set it beside."""

    occasion: Occasion
    settled: Settled
    advice: Advice | None = None
    usual: "Answer | None" = None

    @property
    def sides(self) -> list[str]:
        """The encounter's, and any that its fighters may go over to."""
        met = sorted(ending.side for ending in self.settled.endings if ending.kind == "win")
        return list(dict.fromkeys([*self.occasion.sides, *met]))

    def chance(self, ending: Ending) -> Bounded:
        low = min(self.settled.endings.get(ending, 0.0), 1.0)
        high = low + self.settled.error_bound
        if self.advice and self.usual:
            aim = win(self.advice.side)
            found = self.settled.endings.get(aim, 0.0)
            # It can always do as the policies do. Whatever a better play would add, it takes from the other endings.
            least = max(found, self.usual.chance(aim).low)
            if ending == aim:
                low, high = min(least, 1.0), max(high, self.advice.at_most)
            else:
                low = max(low - max(self.advice.at_most - found - self.settled.error_bound, 0.0), 0.0)
                high = max(low, min(high, 1 - least))
        return Bounded(low, min(high, 1.0))

    @property
    def error_bound(self) -> float:
        own = self.chance(win(self.advice.side)).width if self.advice else 0.0
        return min(max(self.settled.error_bound, own), 1.0)

    @property
    def is_settled(self) -> bool:
        return self.error_bound <= WIDEST

    @property
    def rounds(self) -> Mapping[int, float]:
        return {number: chance for number, chance in self.settled.rounds.items() if chance}

    def lasting(self, rounds: Iterable[int]) -> Bounded:
        """The chance that it ends in one of these."""
        low = min(sum(self.settled.rounds.get(number, 0.0) for number in rounds), 1.0)
        return Bounded(low, min(low + self.settled.error_bound, 1.0))

    @property
    def mean_rounds(self) -> Bounded:
        """What was not followed may end at once, or go on to the limit."""
        known = sum(number * chance for number, chance in self.settled.rounds.items())
        rest = max(1 - sum(self.settled.rounds.values()), 0.0)
        first, last = self.occasion.first_round, self.occasion.last_round
        return Bounded(known + rest * first, min(known + self.settled.error_bound * last, max(known, last)))

    @property
    def gain(self) -> Bounded:
        """What best play adds to its side's chance. It can always do as the policies do."""
        assert self.advice and self.usual
        aim = win(self.advice.side)
        low, high = self.chance(aim).less(self.usual.chance(aim))
        return Bounded(max(low, 0.0), max(high, 0.0))

    @property
    def both(self) -> list["Answer"]:
        """With the one by the policies first, if there are two."""
        return [self.usual, self] if self.usual else [self]


def endings_of(answers: Sequence[Answer]) -> list[Ending]:
    """Each side's win, and the other endings that are likely enough to show."""
    others = [other for other in (DRAW, UNFINISHED) if any(one.chance(other).low > 1e-9 for one in answers)]
    return [*dict.fromkeys(win(side) for one in answers for side in one.sides), *others]
