"""Puts a question to one book or two: once, or for each value of one or two inputs or constants."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any, TypeVar

from rulewright.ask.engine import Engine
from rulewright.ask.odds import Odds
from rulewright.ask.seeds import checked_seed
from rulewright.ask.typed import formula_text
from rulewright.base.errors import InputError, RulewrightError, in_context
from rulewright.base.progress import worked
from rulewright.base.wording import counted, suggest
from rulewright.report.study import Case, Study, readings_of
from rulewright.study.comparing import Comparer, Comparison
from rulewright.study.ranges import values_in
from rulewright.study.requests import (
    Asker,
    OddsRequest,
    constant_type,
    in_the_same_places,
    input_type,
    input_types,
)

_MOST_CELLS = 10_000
_WORK_A_CELL = 20_000
_MOST_NAMED = 4

Varied = Mapping[str, str | Sequence[Any]]
"""For each name, a list of values, or a string as `--vary` takes it."""


_Cell_co = TypeVar("_Cell_co", bound=Odds | Comparison, covariant=True)


class OddsTable(Mapping[tuple[str, ...], _Cell_co]):
    """By the values of the varied names, as they were given or would be typed: `table["3D", 10]`."""

    def __init__(self, cells: dict[tuple[str, ...], _Cell_co], study: Study) -> None:
        self.varied = study.varied
        self.notes = study.notes + study.readings
        self._cells = cells
        self._study = study

    def __getitem__(self, values: object) -> _Cell_co:
        given = values if isinstance(values, tuple) else (values,)
        try:
            return self._cells[tuple(formula_text("key", value) for value in given)]
        except InputError:
            raise KeyError(values) from None

    def __repr__(self) -> str:
        return f"<OddsTable over {' and '.join(self.varied)}: {counted(len(self), 'cell')}>"

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def to_json(self) -> dict[str, Any]:
        """What `--vary` prints with `--format json`, ready for `json.dumps`."""
        self._study.check_listable()
        cells = [
            {"values": dict(zip(self.varied, values, strict=True)), **cell.to_json()}
            for values, cell in self._cells.items()
        ]
        study = self._study
        compared = {"summary": study.summary()} if study.books else {}
        varied = {name: list(values) for name, values in self.varied.items()}
        return {"vary": varied, "cells": cells, **compared, "notes": list(self.notes)}


def studied(
    book: Engine,
    against: Engine | None,
    question: OddsRequest,
    varied: Varied | None = None,
    starting: Callable[[int, int], None] = lambda number, total: None,
) -> tuple[Any, Study]:
    """`Odds`, a `Comparison` or an `OddsTable` of either, with its layout. `starting` hears of each cell."""
    return in_the_same_places(book, question, lambda asked: _studied(book, against, asked, varied, starting))


def _studied(
    book: Engine,
    against: Engine | None,
    question: OddsRequest,
    varied: Varied | None,
    starting: Callable[[int, int], None],
) -> tuple[Any, Study]:
    asker = Asker(book) if against is None else Comparer(against, book)
    # All the samples of one study share a seed, so that it alone repeats them.
    if question.sample and question.seed is None:
        question = replace(question, seed=checked_seed(None))
    if varied is None:
        return asker.ask(question)
    if not 1 <= len(varied) <= 2:
        raise InputError(f"one or two names can be varied at once, not {len(varied)}")
    books = [book] if against is None else [book, against]
    constants = {name for name in varied if is_constant(books, question.what, name)}
    runs = {name: values_of(book, question.what, name, varied[name], name in constants) for name in varied}
    if (total := prod(map(len, runs.values()))) > _MOST_CELLS:
        raise InputError(
            f"that makes {total:,} sets of odds, and {_MOST_CELLS:,} is the most; narrow a range"
        )
    question = without(question, runs, constants)
    cells: dict[tuple[str, ...], Odds | Comparison] = {}
    cases = []
    notes: dict[str, None] = {}
    readings = []
    barred: dict[tuple[str, ...], RulewrightError] = {}
    for number, values in enumerate(product(*runs.values()), 1):
        starting(number, total)
        worked("varying", _WORK_A_CELL, number - 1, total)
        now = dict(zip(runs, values, strict=True))
        try:
            cells[values], study = asker.ask(with_values(question, now, constants))
        except RulewrightError as error:
            if not error.diagnostics:
                raise  # It has nothing to do with these values.
            placed = in_context(error, f"at {_where(runs, values)}:")
            if error.diagnostics[0].code != "illegal-move":
                raise placed from None
            barred[values] = placed
            continue
        notes |= dict.fromkeys(study.notes)
        readings.append(study.readings)
        cases.append(Case(values, tuple(study.spreads)))
    if not cells:
        raise next(iter(barred.values()))
    for at, name in enumerate(runs):
        answered = {values[at] for values in cells}
        runs[name] = [value for value in runs[name] if value in answered]
    told = (*notes, *_why_barred(runs, barred))
    study = replace(
        study, title=question.title, cases=cases, varied=runs, notes=told, readings=readings_of(readings)
    )
    return OddsTable(cells, study), study


def _where(names: Collection[str], values: Sequence[str]) -> str:
    return " and ".join(map("=".join, zip(names, values, strict=True)))


def _why_barred(names: Collection[str], barred: Mapping[tuple[str, ...], RulewrightError]) -> Iterator[str]:
    by_reason: dict[str, list[str]] = {}
    for values, error in barred.items():
        by_reason.setdefault(error.diagnostics[0].message, []).append(_where(names, values))
    for reason, cells in by_reason.items():
        more = [f"{len(cells) - _MOST_NAMED:,} more"] * (len(cells) > _MOST_NAMED)
        yield f"No odds at {'; '.join(cells[:_MOST_NAMED] + more)}, where {reason}."


def without(question: OddsRequest, names: Collection[str], constants: Collection[str]) -> OddsRequest:
    """Less any values that it gives these names, of which some are `constants`."""
    inputs = {name: one for name, one in question.inputs.items() if name in constants or name not in names}
    settings = {name: one for name, one in question.constants.items() if name not in constants}
    return replace(question, inputs=inputs, constants=settings)


def with_values(question: OddsRequest, now: Mapping[str, str], constants: Collection[str]) -> OddsRequest:
    inputs = {name: now[name] for name in now if name not in constants}
    settings = {name: _outright(now[name]) for name in now if name in constants}
    return replace(
        question, inputs={**question.inputs, **inputs}, constants={**question.constants, **settings}
    )


def _outright(value: str) -> str | int:
    """In a run of values, `-1` cannot mean one less."""
    return int(value) if re.fullmatch(r"[-+][0-9]{1,18}", value) else value


def is_constant(books: Sequence[Engine], what: str, name: str) -> bool:
    """A rule's input comes before a constant of the same name, as it does in the rule's formulas."""
    if any(input_type(book, what, name) for book in books):
        return False
    if any(constant_type(book, name) for book in books):
        return True
    inputs = input_types(books[0], what)
    if inputs is not None and "." not in name and what.strip() in books[0].book.model["rules"]:
        known = [*inputs, *books[0].book.model["constants"]]
        raise InputError(f"'{name}' is neither an input of '{what}' nor a constant; {suggest(name, known)}")
    return False


def values_of(
    book: Engine, what: str, name: str, values: str | Sequence[Any], of_constant: bool
) -> list[str]:
    if isinstance(values, str):
        type = constant_type(book, name) if of_constant else input_type(book, what, name)
        found = values_in(book, name, values, type)
    else:
        found = [formula_text(name, value) for value in values]
    if not found:
        raise InputError(f"'{name}' has no values to run over; give it at least one")
    return list(dict.fromkeys(found))
