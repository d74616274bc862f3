"""All the exact answers that one question took: by one book or two, and for each of the values that were varied."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.base.wording import counted, listed
from rulewright.report.exact.answers import Answer, endings_of
from rulewright.report.exact.bounded import (
    WIDEST,
    Bounded,
    bound_text,
    chance_text,
    change_text,
    number_text,
    points_text,
)
from rulewright.report.simulation.balance import chance_words
from rulewright.report.simulation.cells import Cells
from rulewright.report.simulation.figures import ending_text
from rulewright.simulate.tally import UNFINISHED, Ending, win

DIFFERS, EQUAL, UNSETTLED = "differs", "equal", "not settled"
_WORTH_A_WARNING = 1e-4


class Change(NamedTuple):
    name: str
    ending: Ending | None
    """None for the mean length."""
    before: Bounded
    after: Bounded
    is_settled: bool

    @property
    def size(self) -> Bounded:
        return self.after.less(self.before)

    @property
    def verdict(self) -> str:
        return DIFFERS if not self.size.may_be_zero else EQUAL if self.is_settled else UNSETTLED

    @property
    def texts(self) -> list[str]:
        """Before, after, and the change."""
        if self.ending:
            return [chance_text(self.before), chance_text(self.after), points_text(self.size)]
        return [number_text(self.before), number_text(self.after), change_text(self.size)]


def changes_between(before: Answer, after: Answer) -> list[Change]:
    """The last is of the length."""
    is_settled = before.is_settled and after.is_settled
    ends = [
        Change(ending_text(one), one, before.chance(one), after.chance(one), is_settled)
        for one in endings_of([before, after])
    ]
    return [*ends, Change("mean rounds", None, before.mean_rounds, after.mean_rounds, is_settled)]


@dataclass(frozen=True)
class Cell:
    values: tuple[str, ...]
    """One for each name that was varied."""
    answers: Sequence[Answer]
    """One, or before and after."""

    def changes(self) -> list[Change]:
        before, after = self.answers
        return changes_between(before, after)

    def usual_change(self) -> Change | None:
        """Beside best play: that in the same side's chance, by the policies."""
        before, after = self.answers
        if not (before.usual and after.usual and after.advice):
            return None
        aim = win(after.advice.side)
        found = next(one for one in changes_between(before.usual, after.usual) if one.ending == aim)
        return found._replace(name=f"{found.name}, by the policies")

    def verdict(self) -> str:
        """Of how the fight ends."""
        verdicts = {one.verdict for one in self.changes()[:-1]}
        return next(one for one in (DIFFERS, UNSETTLED, EQUAL) if one in verdicts)

    def comparison(self) -> str:
        *ends, length = self.changes()
        advice = self.answers[-1].advice
        aim, how = (win(advice.side), f"With best play for {advice.side}, the") if advice else (None, "The")
        most = max(
            ends, key=lambda one: (one.verdict == DIFFERS, one.ending == aim, round(abs(one.size.middle), 9))
        )
        assert most.ending
        how = "With best play, the" if most.ending == aim and most.verdict == DIFFERS else how
        chance, (before, after, change) = chance_words(most.ending).removeprefix("the "), most.texts
        if most.verdict == UNSETTLED:
            return f"Too little is settled to tell whether the {chance} changes."
        if most.verdict == EQUAL:
            bound = bound_text(max(one.size.width for one in ends))
            said = f"{how} chances are equal by both books, to within {bound} points."
            if length.verdict == DIFFERS:
                return f"{said} But the mean length goes from {length.texts[0]} to {length.texts[1]} rounds."
            return said if advice else f"{said} The change may never come into play here."
        way = "rises" if most.size.low > 0 else "falls"
        if not most.is_settled:
            return f"{how} {chance} surely {way}: the change is from {change} points."
        return f"{how} {chance} {way} from {before} to {after} ({change} points)."

    def on_what_is_new(self) -> Iterator[str]:
        """The maneuvers that only the second book has."""
        before, after = self.answers[0].advice, self.answers[-1].advice
        if not (before and after and all(one.is_settled for one in self.answers)):
            return
        known = {*(one.use.name for one in before.worths), *(before.never_offered or ())}
        for use, title in after.worths:
            if use.name and not use.subject and use.name not in known:
                worth = (
                    "at best as good as another" if use.verdict == "tied" else f"{use.verdict} worth taking"
                )
                yield f"{title} is new, and is {worth}."
        for name, title in (after.never_offered or {}).items():
            if name not in known:
                yield f"{title} is new, but {after.side} can never choose it here."


def _on_best_play(answer: Answer) -> str:
    assert answer.advice and answer.usual
    side, gain = answer.advice.side, answer.gain
    best, usual = (chance_text(one.chance(win(side))) for one in (answer, answer.usual))
    if gain.width > 2 * WIDEST:
        return f"The chance of a win for {side} is {best} with best play, and {usual} by the policies."
    if gain.may_be_zero:
        why = "The policies cannot be bettered" if answer.advice.worths else "There is nothing to choose"
        return f"{why}: the chance of a win for {side} is {best} with best play too."
    return f"Best play raises the chance of a win for {side} from {usual} to {best} ({points_text(gain)} points)."


@dataclass(frozen=True)
class ExactBalance(Cells[Cell]):
    @property
    def answers(self) -> list[Answer]:
        return [one for cell in self.cells for one in cell.answers]

    @property
    def error_bound(self) -> float:
        return max(one.error_bound for answer in self.answers for one in answer.both)

    @property
    def is_settled(self) -> bool:
        return self.error_bound <= WIDEST

    def most_even(self) -> Cell | None:
        """By the last book, and of the fights that are won. None unless what is unsettled cannot change that."""
        leads = [(lead, cell) for cell in self.cells if (lead := _lead(cell.answers[-1]))]
        if not (self.is_whole and leads):
            return None
        least, cell = min(leads, key=lambda pair: round(pair[0].high, 9))
        is_sure = all(other is cell or lead.low > least.high - 8 * WIDEST for lead, other in leads)
        return cell if is_sure else None

    def summary(self) -> str:
        """It may be empty."""
        first = self.cells[0]
        if self.varied:
            return self._on_evenness()
        if self.books:
            return " ".join([first.comparison(), *first.on_what_is_new()])
        return _on_best_play(first.answers[0]) if first.answers[0].advice else ""

    def _on_evenness(self) -> str:
        if (cell := self.most_even()) is None:
            why = "Not finished" if not self.is_whole else "" if self.is_settled else "Not all is settled"
            return why and f"{why}, so there is no telling which value makes the fight most even."
        answer, book = cell.answers[-1], f" by {self.books[1]}" if self.books else ""
        how = f", with best play for {answer.advice.side}" if answer.advice else ""
        shares = listed(f"{side} {chance_text(answer.chance(win(side)), 2)}" for side in answer.sides)
        return f"Closest to an even fight{book}{how}: {self.where(cell)}, with wins for {shares}."

    def shortfall(self) -> str:
        """How much is not settled, and why. Empty if all is."""
        if not self.is_whole:
            at = f" at {self.where(self.cells[-1])}" if self.varied else ""
            return f"Stopped{at}. This is what had been settled so far."
        if self.is_settled:
            return ""
        cells = [
            cell
            for cell in self.cells
            if not all(one.is_settled for each in cell.answers for one in each.both)
        ]
        at = f" at {listed(map(self.where, cells))}" if self.varied else ""
        answers = [one for cell in cells for each in cell.answers for one in each.both]
        worst = max(answers, key=lambda one: one.error_bound)
        if worst.advice and worst.advice.notes and worst.both[0].is_settled:
            return (
                f"There are more ways to guess{at} than could be followed. Play that does not peek was found that"
                f" wins {worst.advice.side} the lower end of their range, and none could win more than the upper."
            )
        tenths = int((1 - worst.error_bound) * 1000)
        share = (
            f"{'as little as ' * bool(cells[1:] or self.books)}{tenths / 10:g}%" if tenths else "next to none"
        )
        return (
            f"This fight is too big to settle exactly{at}. Following the likeliest"
            f" {counted(worst.settled.positions, 'position')} settled {share} of it."
            " The rest could go any way, so each true chance lies somewhere in its range."
        )

    def caveats(self) -> Iterator[str]:
        yield from self.notes
        answers = self.answers
        yield from dict.fromkeys(note for one in answers if one.advice for note in one.advice.caveats())
        start = answers[-1].occasion.start
        stuck = max(answers, key=lambda one: one.chance(UNFINISHED).low)
        if start and start.is_decided:
            yield "This fight was over already. To work it out from the start, name its encounter."
        elif stuck.chance(UNFINISHED).low > _WORTH_A_WARNING:
            yield (
                f"It can reach the limit of {counted(stuck.occasion.last_round, 'round')}: someone may be out of"
                " reach, or have no policy above 0. --set rounds=N raises the limit."
            )
        elif all(one.is_settled and not any(one.rounds) for one in answers):
            yield "It is over before its first round. It takes two sides, each with someone who is not out."


def _lead(answer: Answer) -> Bounded | None:
    """How far the likeliest winner is ahead of the least likely, as a share of the fights that are won."""
    wins = [answer.chance(win(side)).low for side in answer.sides]
    doubt, won = answer.error_bound, sum(wins)
    if len(wins) < 2 or (answer.is_settled and not won):
        return None
    lead = max(wins) - min(wins)
    return Bounded(max(lead - doubt, 0.0) / (won + doubt), (lead + doubt) / (won + doubt))
