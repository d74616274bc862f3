"""All the simulations that one question took: by one book or two, and for each of the values that were varied."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rulewright.base.wording import counted, listed
from rulewright.report.figures import percent, points, rounded
from rulewright.report.simulation.cells import Cells
from rulewright.report.simulation.figures import Figures, ending_text, endings_in
from rulewright.simulate.noise import Estimate, change_of, mean_of
from rulewright.simulate.tally import ROUNDS, THROUGH, UNFINISHED, Count, Ending, Gap, Measure

_SURE = Fraction(1)


class Change(NamedTuple):
    name: str
    measure: Measure
    before: Fraction
    after: Fraction
    estimate: Estimate
    is_chance: bool

    def text(self, figure: Fraction) -> str:
        return percent(figure, 1) if self.is_chance else rounded(figure)

    def signed(self, figure: Fraction) -> str:
        return points(figure, 1) if self.is_chance else rounded(figure, signed=True)

    @property
    def interval(self) -> str:
        return f"{self.signed(self.estimate.low)} to {self.signed(self.estimate.high)}"


@dataclass(frozen=True)
class Cell:
    values: tuple[str, ...]
    """One for each name that was varied."""
    figures: Sequence[Figures]
    """One, or before and after."""
    count: Count

    def changes(self) -> list[Change]:
        before, after = self.figures
        endings = endings_in(self.figures)
        # With two sides, one's gain is the other's loss, and they are not two chances to be fooled.
        looks = max(1, len(endings) - 1)

        def change(name: str, measure: Measure, old: Fraction, new: Fraction, is_chance: bool) -> Change:
            gap = self.count.gaps.get(measure, Gap())
            estimate = change_of(gap, after.runs, looks if isinstance(measure, Ending) else 1)
            if is_chance:
                estimate = estimate._replace(low=max(estimate.low, -_SURE), high=min(estimate.high, _SURE))
            return Change(name, measure, old, new, estimate, is_chance)

        found = [
            change(ending_text(one), one, before.chance(one), after.chance(one), True) for one in endings
        ]
        for mark, name in after.marks.items():
            old_chance, new_chance = (Fraction(side.tally.marks[mark], side.runs) for side in self.figures)
            found.append(change(name, mark, old_chance, new_chance, True))
        lengths = [mean_of(side.rounds).value for side in self.figures]
        found.append(change("mean rounds", ROUNDS, lengths[0], lengths[1], False))
        for place, (old, new) in enumerate(zip(before.views, after.views, strict=True)):
            if old.has_mean and new.has_mean:
                name = new.text if new.is_test else f"mean {new.text}"
                was, now = mean_of(old.counts).value, mean_of(new.counts).value
                found.append(change(name, place, was, now, new.is_test))
        return found

    def judged(self, *changes: Change) -> str:
        if not self.count.unlike:
            return "same"
        return "beyond noise" if any(one.estimate.is_beyond_noise for one in changes) else "within noise"

    def verdict(self) -> str:
        """Of how the fights end."""
        return self.judged(*(one for one in self.changes() if isinstance(one.measure, Ending)))

    def summary(self) -> str:
        fights = counted(self.count.runs, self.figures[0].noun)
        if not self.count.unlike:
            return f"No difference: with the same dice, {fights} ended just as before. The change may never come into play here."
        changes = self.changes()
        ends = [one for one in changes if isinstance(one.measure, Ending)]
        most = max(
            ends,
            key=lambda one: (one.estimate.is_beyond_noise, one.measure == THROUGH, abs(one.estimate.value)),
        )
        if most.estimate.is_beyond_noise:
            way = "rises" if most.estimate.value > 0 else "falls"
            said = (
                f"Beyond noise: {_chance_of(most)} {way} from {most.text(most.before)} to {most.text(most.after)}"
                f" ({most.signed(most.estimate.value)} points; 95% interval {most.interval})."
            )
        else:
            what = "how far the party gets" if most.measure == THROUGH else "who wins"
            said = (
                f"Within noise: {fights} each show no change in {what}. Any change in {_chance_of(most)}"
                f" is likely to be from {most.interval} points; four times the runs would halve that range."
            )
        others = [one.name for one in changes[len(ends) :] if one.estimate.is_beyond_noise]
        also = "It also changes" if most.estimate.is_beyond_noise else "But it does change"
        return f"{said} {also} these, by more than luck would: {listed(others)}." if others else said


def _chance_of(change: Change) -> str:
    assert isinstance(change.measure, Ending)
    return chance_words(change.measure)


def chance_words(ending: Ending) -> str:
    kind, side = ending
    if kind == "win":
        return f"the chance of a win for {side}"
    if kind in ("through", "stopped"):
        return f"the chance of {'getting' if kind == 'through' else 'being'} {ending_text(ending)}"
    return "the chance of a draw" if kind == "draw" else "the chance of an unfinished fight"


@dataclass(frozen=True)
class Balance(Cells[Cell]):
    @property
    def figures(self) -> list[Figures]:
        return [one for cell in self.cells for one in cell.figures]

    def most_even(self) -> Cell | None:
        """By the last book, and of the fights that were won. A cell that was cut short is too noisy to count."""

        def lead(cell: Cell) -> Fraction:
            wins = cell.figures[-1].contest
            return Fraction(max(wins) - min(wins), sum(wins))

        whole = [cell for cell in self.cells if cell.figures[-1].runs == cell.figures[-1].asked]
        return min((cell for cell in whole if any(cell.figures[-1].contest)), key=lead, default=None)

    def summary(self) -> str:
        """Of a comparison, or of which value makes the fight most even. It may be empty."""
        if not self.varied:
            return self.cells[0].summary() if self.books else ""
        if not self.is_whole:
            return "Not finished, so there is no telling which value makes the fight most even."
        cell = self.most_even()
        if cell is None or len((figures := cell.figures[-1]).contest) < 2:
            return ""
        book = f" by {self.books[1]}" if self.books else ""
        if THROUGH in figures.aims:
            chance = percent(figures.chance(THROUGH), 1)
            return f"Closest to an even chance of getting through it all{book}: {self.where(cell)}, with {chance}."
        shares = listed(f"{aim.side} {percent(figures.chance(aim), 1)}" for aim in figures.aims)
        wins = figures.contest
        lead, decided = max(wins) - min(wins), max(wins) + min(wins)
        is_even = not change_of(Gap(decided, lead, decided), figures.runs).is_beyond_noise
        favoured = figures.aims[wins.index(max(wins))].side
        judged = "which is within noise of even" if is_even else f"which still favours {favoured}"
        return f"Closest to an even fight{book}: {self.where(cell)}, with wins for {shares}, {judged}."

    def caveats(self) -> Iterator[str]:
        yield from self.notes
        figures = self.figures
        last = figures[-1]
        if not self.is_whole:
            at = f" at {self.where(self.cells[-1])}" if self.varied else ""
            yield f"Stopped after {last.runs:,} of {counted(last.asked, last.noun)}{at}. These are the results so far."
        yield from dict.fromkeys(note for one in figures for note in one.caveats())
        fights = [one for whole in figures for one in whole.parts if not one.is_decided]
        if unfinished := sum(one.tally.endings[UNFINISHED] for one in fights):
            limits = {one.setting.rounds for one in fights if one.tally.endings[UNFINISHED]}
            limit = counted(limits.pop(), "round") if len(limits) == 1 else "rounds"
            yield (
                f"{counted(unfinished, 'fight')} reached the limit of {limit}."
                " Look at one: someone may be out of reach, or have no policy above 0. --set rounds=N raises the limit."
            )
        elif fights and not any(rounds for one in fights for rounds in one.rounds):
            yield "Every fight was over before its first round. It takes two sides, each with someone who is not out."
