"""The scenarios that one balance question takes: by one book or two, and for each value of one or two names."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from math import prod

from rulewright.ask.engine import Engine
from rulewright.base.errors import InputError, RulewrightError, in_context
from rulewright.load.fitting.gaps import Gap
from rulewright.study.baselines import Baseline
from rulewright.study.days import rests_in
from rulewright.study.ranges import values_in
from rulewright.study.requests import constant_type
from rulewright.study.scenarios import Scenario
from rulewright.study.simulating import Formulas, readable

_MOST_CELLS = 1_000

Values = tuple[str, ...]
"""One for each name that is varied."""


class Variants:
    def __init__(
        self,
        scenario: Scenario,
        against: Sequence[Engine] = (),
        settings: Mapping[str, str] | None = None,
        varied: Mapping[str, str] | None = None,
    ) -> None:
        """`against` has a book for each fight. `settings` and `varied` hold text as `--set` and `--vary` take it.

        Raises `InputError`.
        """
        self._scenario, self._settings = scenario, dict(settings or {})
        self._baselines = list(map(Baseline, against, scenario.scenes))
        self.books: tuple[str, ...] = self._baselines[0].names if against else ()
        self._notes: dict[str, None] = {}
        if len({one.names for one in self._baselines}) > 1:
            told = (f"{one.names[0]} with {one.names[1]}" for one in self._baselines)
            self._notes[f"The fights have different books, so they compare {'; '.join(told)}."] = None
        self.varied = {name: self._values(name, text) for name, text in (varied or {}).items()}
        if both := [name for name in self.varied if name in self._settings]:
            raise InputError(f"'{both[0]}' is both set and varied; leave one of them out")
        if len(self.varied) > 2:
            raise InputError(f"one or two names can be varied at once, not {len(self.varied)}")
        self.cells = prod(map(len, self.varied.values()))
        if self.cells > _MOST_CELLS:
            raise InputError(
                f"that makes {self.cells:,} simulations, and {_MOST_CELLS:,} is the most; narrow a range"
            )

    @property
    def notes(self) -> tuple[str, ...]:
        """On the scenarios that have been made so far."""
        return tuple(self._notes)

    def each(self) -> Iterator[Values]:
        """With two names varied, the second runs fastest."""
        return product(*self.varied.values())

    def trials(self) -> list[Values]:
        """A few cells that hold every value. Trying them first keeps a typo in the last from wasting the others."""
        lists = list(self.varied.values())
        return [tuple(one[at % len(one)] for one in lists) for at in range(max(map(len, lists), default=0))]

    def _values(self, name: str, text: str) -> list[str]:
        if book := self._only_before(name):
            return list(dict.fromkeys(values_in(book, name, text, constant_type(book, name))))
        book, knob = self._scenario.knob(name)
        return list(dict.fromkeys(values_in(book, name, text, knob.type)))

    def _only_before(self, name: str) -> Engine | None:
        """The book that it is compared with, if the name is a constant of that one alone."""
        if any(scene.knows(name) for scene in self._scenario.scenes if self._baselines):
            return None
        return next((one.book for one in self._baselines if one.alone_has(name)), None)

    def at(self, values: Values, of: Sequence[str] = ()) -> tuple[list[Scenario], list[Formulas]]:
        """For each book, its scenario, and the formulas as it can read them."""
        settings = self._settings | dict(zip(self.varied, values, strict=True))
        own = {name: text for name, text in settings.items() if not self._only_before(name)}
        after = self._scenario.changed(own)
        found = self._paired(after, settings, of) if self.books else ([after], [readable(after, of)])
        for name in (name for name in settings if name not in own):
            self._notes[Gap("constant", name, "left out").note(*self.books[::-1])] = None
        return found

    def _paired(
        self, after: Scenario, settings: Mapping[str, str], texts: Sequence[str]
    ) -> tuple[list[Scenario], list[Formulas]]:
        of = readable(after, texts, self.books[1])
        pairs = [
            one.pair(scene, settings, own)
            for one, scene, own in zip(self._baselines, after.scenes, of, strict=True)
        ]
        old, new, old_of = zip(*pairs, strict=True)
        for one in self._baselines:
            self._notes |= one.notes
        for text in (
            text for scene in old[1:] for text in after.between if text not in rests_in(scene, [text])
        ):
            self._notes[Gap("maneuver", text, "left out").note(*self.books)] = None
        return [replace(after, scenes=old), replace(after, scenes=new)], [old_of, of]

    def note_how_taken_up(self, scenarios: Sequence[Scenario]) -> None:
        """Once it is known that a fight which is under way can go on by each book."""
        for scenario, book in zip(scenarios, self.books or ("",), strict=True):
            if standing := scenario.scenes[0].standing:
                self._notes |= dict.fromkeys(standing.notes(book))

    @contextmanager
    def blaming(self, values: Values) -> Iterator[None]:
        try:
            yield
        except RulewrightError as error:
            settings = list(map("=".join, zip(self.varied, values, strict=True)))
            if not error.diagnostics or all(setting in str(error).partition("\n")[0] for setting in settings):
                raise
            raise in_context(error, f"at {' and '.join(settings)}:") from None
