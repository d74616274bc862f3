"""Solves a question about odds for one input, field or constant."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import prod
from typing import Any

from rulewright.ask.catalog import maneuvers_of, rules_of
from rulewright.ask.engine import Engine
from rulewright.ask.placing import Placing, as_set_up
from rulewright.ask.seeds import sampling
from rulewright.ask.typed import formula_text
from rulewright.base.errors import Fault, InputError, RulewrightError, in_context
from rulewright.base.progress import report, watching
from rulewright.report.bands import View, bands_of, is_ordered, weights_in
from rulewright.report.odds_report import check_view
from rulewright.report.solving.solution import Aim, Solved
from rulewright.report.spreads import Spread
from rulewright.report.study import Study, readings_of
from rulewright.roll.compiler import placing_faults
from rulewright.simulate.seeds import first_seed
from rulewright.study.comparing import Comparer, names_of
from rulewright.study.requests import Asker, OddsRequest, constant_type, input_type
from rulewright.study.solving.gauges import Gauge, Reading, is_a_typo, sampled
from rulewright.study.solving.outcomes import Wanted, reading_of
from rulewright.study.solving.scales import Scale, given_scale, open_scale
from rulewright.study.solving.searches import (
    MOST_SEARCHES,
    Searches,
    Where,
    finished,
    known_already,
    nearest_in_table,
)
from rulewright.study.solving.targets import Target
from rulewright.study.varying import Varied, is_constant, values_of, with_values, without
from rulewright.values.typed_pools import players_pool
from rulewright.values.types import POOL, Type

_FIRST_ROLLS = 200
_THRESHOLDS_AROUND = 20


class OddsSolver:
    def __init__(
        self,
        book: Engine,
        against: Engine | None,
        question: OddsRequest,
        name: str,
        values: str | Sequence[Any] | None,
        target: Target,
        view: View = "exactly",
        varied: Varied | None = None,
    ) -> None:
        """With no `values`, it searches outwards from the name's present one. Raises `InputError`."""
        what, varied = question.what, varied or {}
        books = [book] if against is None else [book, against]
        self._name, self._wanted = name, Wanted(question.of, target.whose, view)
        self._are_listed = values is not None
        self._constants = {one for one in (name, *varied) if is_constant(books, what, one)}
        rows = {one: values_of(book, what, one, varied[one], one in self._constants) for one in varied}
        if (total := prod(map(len, rows.values()))) > MOST_SEARCHES:
            raise InputError(
                f"that makes {total:,} searches, and {MOST_SEARCHES:,} is the most; narrow a range"
            )
        if values is None:
            scale = _open_scale(book, question, name, name in self._constants)
        else:
            scale = given_scale(values, values_of(book, what, name, values, name in self._constants))
        self._question = replace(without(question, [name, *rows], self._constants), placing=Placing())
        sample = sampling(question.sample, question.seed)
        self._budget, self._seed = sample or (0, 0)
        self._asker = Asker(book) if against is None else Comparer(against, book)
        self._notes: dict[str, None] = {}
        self._readings: list[tuple[str, ...]] = []
        aim = Aim(
            name,
            target.chance,
            self._wanted.subject,
            "roll" * bool(self._budget),
            self._budget,
            sample and sample[1],
        )
        names = () if against is None else names_of(against, book)
        self.searches = Searches(self._question.title, aim, rows, names, partial(self._setup, scale))

    def solved(self) -> Solved | None:
        return self.searches.solved(list(self._notes), readings_of(self._readings))

    def _setup(self, scale: Scale, where: Where, side: int) -> tuple[Scale, Gauge]:
        gauge, asker = self._gauge(where, side), self._asker
        if isinstance(asker, Comparer) and scale.start is not None:
            asked = with_values(
                self._question, {**where, self._name: scale.text(scale.start)}, self._constants
            )
            gauge = gauge._replace(is_deaf=asker.leaves_out(asked, side, self._name))
        return scale, gauge

    def _gauge(self, where: Where, side: int) -> Gauge:
        so_far: dict[str, Reading] = {}

        def exactly(value: str, runs: range) -> Iterator[Reading]:
            # Once a value has been answered, a refusal is only noted, and needs no advice.
            question, reports = replace(self._question, advises=not self._readings), list[object]()
            with watching(reports.append):
                spread = self._spread(question, where, value, side)
            yield self._wanted.reading(spread)._replace(effort=len(reports) - 1)

        def by_sample(value: str, runs: range) -> Iterator[Reading]:
            had = so_far.get(value, sampled(0, 0, 0))
            more = replace(self._question, sample=len(runs), seed=first_seed(self._seed, runs[0]))
            try:
                new = self._wanted.reading(self._spread(more, where, value, side))
            except InputError as error:
                # What is given may not have come up yet.
                if not any(one.code == "impossible" for one in error.diagnostics):
                    raise
                new = sampled(0, 0, 0)
            so_far[value] = sampled(had.hits + new.hits, had.counted + new.counted, had.runs + len(runs))
            yield so_far[value]

        return (
            Gauge(by_sample, self._budget, _FIRST_ROLLS, "roll")
            if self._budget
            else Gauge(exactly, is_quick=True)
        )

    def _spread(self, question: OddsRequest, where: Where, value: str, side: int) -> Spread:
        report(f"the odds at {self._name}={value}")
        asked, asker = with_values(question, {**where, self._name: value}, self._constants), self._asker
        try:
            _, study = asker.ask_one(asked, side) if isinstance(asker, Comparer) else asker.ask(asked)
        except RulewrightError as error:
            is_its_own = error.diagnostics and (self._are_listed or not is_a_typo(error))
            raise (in_context(error, f"at {self._name}={value}:") if is_its_own else error) from None
        self._notes |= dict.fromkeys(study.notes)
        self._readings.append(study.readings)
        return study.spreads[0]


def _open_scale(book: Engine, question: OddsRequest, name: str, of_constant: bool) -> Scale:
    what, now, other = question.what.strip(), None, None
    type = constant_type(book, name) if of_constant else input_type(book, what, name)
    if "." in name and book.is_maneuver(what):
        with suppress(RulewrightError, Fault, LookupError):
            now, other = as_set_up(book.with_constants(question.constants), what, question.inputs, name)
    scale = open_scale(
        book, name, type, _present(book, question, name, type, of_constant) if now is None else now
    )
    if not (isinstance(now, int) and isinstance(other, int) and other in scale.places):
        return scale
    # Beyond the other fighter, the same distances only come again.
    if now < other:
        return scale._replace(places=range(scale.places.start, other + 1))
    return scale._replace(places=range(other, scale.places.stop), has_floor=True)


def _present(book: Engine, question: OddsRequest, name: str, type: Type | None, of_constant: bool) -> Any:
    """As a formula holds it. None where it has none, or none that stands without the rest of the question."""
    book = book.with_constants(question.constants)
    what, (owner, dot, field) = question.what.strip(), name.partition(".")
    rule = None if of_constant else (rules_of(book.book) | maneuvers_of(book.book)).get(what)
    given = next((one for one in rule.inputs if one.name == owner), None) if rule else None
    texts = {key: formula_text(key, value) for key, value in question.inputs.items()}
    if of_constant or name in texts:
        formulas = [name if of_constant else texts[name]]
    else:
        written = [texts.get(owner), *((given.default, given.min, given.max) if given else ())]
        formulas = [f"({text}){dot}{field}" for text in written if text]
    for text in formulas:
        with suppress(RulewrightError, Fault):
            if type in (POOL, None) and (pool := players_pool(text, book.book.program.dice)):
                return pool
            query = book.query(f"pool({text})" if type == POOL else text, None)
            if type is None and query.rule.chance:
                query = book.query(f"pool({text})", None)
            if not query.rule.chance:
                with placing_faults(book.limits):
                    return book.fast.function(query.rule, query.program)(book.fast.quiet_run())
    return None


def nearest_in(study: Study, of: str | None, target: Target, view: View) -> Solved:
    """Of odds that have been worked out: the row of their table that comes nearest, or else the threshold."""
    samples = sum(spread.samples or 0 for spread in study.spreads)
    if view != "exactly" and not target.whose and is_ordered(study.spreads):
        cases = {case.values: case.spreads for case in study.cases}
        aim = Aim(of or "a result", target.chance, "", "roll" * bool(samples), sign=f" of {view} ")

        def setup(where: Where, side: int) -> tuple[Scale, Gauge]:
            return known_already(_thresholds(cases[tuple(where.values())][side], target, view))

        return finished(Searches("", aim, study.varied, study.books, setup))
    if not study.varied:
        check_view(study, view)
        raise InputError(
            "--chance needs something to find: add --solve NAME, or --vary NAME=VALUES;"
            " or for the number that a roll reaches so often, --at-least or --at-most"
        )
    wanted = Wanted(of, target.whose, view)
    aim = Aim(list(study.varied)[-1], target.chance, wanted.subject, "roll" * bool(samples))
    cells = {case.values: list(map(wanted.reading, case.spreads)) for case in study.cases}
    return nearest_in_table(aim, study.varied, study.books, cells)


def _thresholds(spread: Spread, target: Target, view: View) -> dict[str, Reading]:
    """Those around the target, since there may be a million."""
    bands = bands_of([spread], None)
    weights, whole = weights_in(spread, bands, view)
    goal = int(target.chance * whole)
    nearest = min(range(len(bands)), key=lambda at: abs(weights[at] - goal))
    around = slice(max(nearest - _THRESHOLDS_AROUND, 0), nearest + _THRESHOLDS_AROUND)
    pairs = zip(bands[around], weights[around], strict=True)
    return {band.label: reading_of(spread, weight) for band, weight in pairs}
