"""Balance questions, answered exactly: by one book or two, and for each value of one or two names."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from rulewright.ask.engine import Engine
from rulewright.base.errors import CancelledError, InputError, RulewrightError, in_context
from rulewright.base.progress import OnProgress, Progress, report, watching
from rulewright.report.exact.answers import Answer
from rulewright.report.exact.balance import Cell, ExactBalance
from rulewright.study.exact.solving import Solving, not_begun, on_what_has_no_policy, side_called
from rulewright.study.scenarios import Scenario, Scene
from rulewright.study.variants import Values, Variants

_MANY_POSITIONS = 2_000


def check_is_one_fight(scenario: Scenario) -> None:
    if scenario.scenes[1:]:
        raise InputError(
            "a day of fights cannot be worked out exactly; take one fight at a time, or sample the day"
        )


class ExactStudy:
    """It keeps what it has found, so that it can be stopped at any moment and still answer."""

    def __init__(
        self,
        scenario: Scenario,
        best: str | None = None,
        *,
        against: Sequence[Engine] = (),
        settings: Mapping[str, str] | None = None,
        varied: Mapping[str, str] | None = None,
    ) -> None:
        """`best` is the side that plays its best. The rest is as for `Variants`. Raises `InputError`."""
        check_is_one_fight(scenario)
        self._side = None if best is None else side_called(scenario.scenes[0], best)
        self._variants = Variants(scenario, against, settings, varied)
        self.fights = self._variants.cells * len(self._variants.books or "1")
        """How many there are to work out."""
        self.done = 0
        self._notes: tuple[str, ...] = ()
        self._found: dict[Values, list[Answer]] = {}
        self._in_hand: tuple[list[Answer], int, Solving] | None = None
        """Only one fight's positions are held at a time."""

    @property
    def spent(self) -> float:
        """On the fight in hand, as a share of the most work allowed."""
        in_hand = self._in_hand
        return in_hand[-1].spent if in_hand else 0.0

    def __str__(self) -> str:
        which = f"fight {min(self.done + 1, self.fights):,} of {self.fights:,}, " if self.fights > 1 else ""
        return f"{which}{self.spent:.0%} of the work allowed"

    def work(self) -> None:
        """Reports progress."""
        for values in self._variants.trials():
            report("checking the values")
            self._scenes(values)
        for values in self._variants.each():
            scenes = self._scenes(values)
            answers = self._found[values] = [not_begun(scene, self._side) for scene in scenes]
            # The last comes first, since all was written for its book.
            for at in reversed(range(len(scenes))):
                report("setting the fight up")
                with self._variants.blaming(values), self._blaming(at):
                    self._in_hand = answers, at, Solving(scenes[at], self._side)
                    self._in_hand[-1].work()
                    self._take_stock()
                self._in_hand = None
                self.done += 1
                if answers[at].settled.positions > _MANY_POSITIONS and self.done < self.fights:
                    gc.collect()

    def _scenes(self, values: Values) -> list[Scene]:
        with self._variants.blaming(values):
            scenarios, _ = self._variants.at(values)
            for at, scenario in reversed(list(enumerate(scenarios))):
                with self._blaming(at):
                    if standing := scenario.scenes[0].standing:
                        standing.check()
        self._variants.note_how_taken_up(scenarios)
        self._notes = () if self._side else tuple(on_what_has_no_policy(scenarios[-1].scenes[0]))
        return [one.scenes[0] for one in scenarios]

    @contextmanager
    def _blaming(self, book: int) -> Iterator[None]:
        try:
            yield
        except RulewrightError as error:
            books = self._variants.books
            raise (in_context(error, f"by {books[book]}:") if books else error) from None

    def _take_stock(self) -> None:
        if self._in_hand:
            answers, at, solving = self._in_hand
            answers[at] = solving.answer()

    def balance(self) -> ExactBalance | None:
        """None until a fight has been begun. While one is in hand, this takes some work."""
        self._take_stock()
        cells, variants = (
            [Cell(values, tuple(answers)) for values, answers in self._found.items()],
            self._variants,
        )
        is_whole = self.done == self.fights
        return (
            ExactBalance(cells, variants.varied, variants.books, is_whole, (*variants.notes, *self._notes))
            if cells
            else None
        )


def exactly(scenario: Scenario, best: str | None = None, progress: OnProgress | None = None) -> ExactBalance:
    """If `progress` stops it, this is what had been settled by then."""
    study, is_stopped = ExactStudy(scenario, best), False

    def hear(told: Progress) -> bool:
        nonlocal is_stopped
        assert progress
        is_stopped = progress(told) is True
        return is_stopped

    try:
        with watching(hear if callable(progress) else progress):
            study.work()
    except CancelledError:
        if not is_stopped:
            raise
    balance = study.balance()
    assert balance
    return balance
