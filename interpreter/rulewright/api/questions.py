"""One question about odds, put to one book or to two that may not have the same names."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rulewright.api.book import Book, engine_of
from rulewright.api.odds import Odds
from rulewright.api.typed import Inputs
from rulewright.odds.answers import Progress
from rulewright.program.rules import Program, rule_id
from rulewright.report.spreads import Spread
from rulewright.report.study import Case, Study
from rulewright.values.notation import spoken
from rulewright.values.types import BASIC_TYPES, UNKNOWN, Type

OnProgress = Callable[[Progress], object]


@dataclass(frozen=True, slots=True)
class Question:
    what: str
    inputs: Inputs = field(default_factory=dict)
    """With the fields of records as dotted names."""
    constants: Inputs = field(default_factory=dict)
    of: str | None = None
    given: str | None = None
    sample: int | None = None
    seed: int | None = None
    progress: OnProgress | None = None

    @property
    def title(self) -> str:
        words = [self.what, *(f"{name}={_typed(value)}" for name, value in self.inputs.items())]
        clauses = [f"with {name}={_typed(value)}" for name, value in self.constants.items()]
        clauses += [f"given {self.given}"] if self.given else []
        return ", ".join([" ".join(words), *clauses])

    @property
    def subject(self) -> str:
        return self.of or "result"


def _typed(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else spoken(value)


class Asker:
    """Keeps a book for each set of constants, since each book keeps the work done for its odds."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._settled: dict[str, Book] = {}

    def ask(self, question: Question) -> tuple[Odds, Spread]:
        key = repr(question.constants)
        if key not in self._settled:
            self._settled[key] = (
                self.book.with_constants(question.constants) if question.constants else self.book
            )
        book = self._settled[key]
        odds = book.odds(
            question.what,
            question.inputs,
            of=question.of,
            given=question.given,
            sample=question.sample,
            seed=question.seed,
            progress=question.progress,
        )
        return odds, spread_of(engine_of(book).book.program, odds)


def study_of(book: Book, question: Question) -> tuple[Odds, Study]:
    odds, spread = Asker(book).ask(question)
    return odds, Study(question.title, question.subject, [Case((), (spread,))])


def spread_of(program: Program, odds: Odds) -> Spread:
    types = dict(_field_types(program, _type_of(program, odds), "", ()))
    return Spread(
        dict(odds),
        {path: program.ladders[type.name] for path, type in types.items() if type.kind == "ladder"},
        frozenset(path for path, type in types.items() if type.kind == "roll"),
        odds.error_bound if odds.samples is None else 0.0,
        odds.samples,
        odds.seed,
        has_mean=odds.mean is not None or not all(isinstance(value, int | Fraction) for value in odds),
        lists_text=odds.type == "list of text",
    )


def _type_of(program: Program, odds: Odds) -> Type:
    """A ladder, a sheet, a table and a rule may share a name, so the values must tell which is meant."""
    value = next(iter(odds))
    if isinstance(value, str) and odds.type in program.ladders:
        return Type("ladder", odds.type)
    for type, fields in program.records.items():
        if type.name == odds.type and isinstance(value, Mapping) and value.keys() == fields.keys():
            return type
    return BASIC_TYPES.get(odds.type, UNKNOWN)


def _field_types(
    program: Program, type: Type, path: str, within: tuple[Type, ...]
) -> Iterator[tuple[str, Type]]:
    yield path, type
    for name, part in program.records.get(type, {}).items() if type not in within else ():
        yield from _field_types(program, part.type, f"{path}.{name}" if path else name, (*within, type))


def input_types(book: Book, what: str) -> Mapping[str, Type] | None:
    """None where `what` is a formula, whose inputs are whatever names it is given."""
    program = engine_of(book).book.program
    maneuver = program.maneuvers.get(what.strip())
    rule = maneuver.rule if maneuver else program.rules.get(rule_id("rule", what.strip()))
    return {name: given.type for name, given in rule.inputs.items()} if rule else None


def input_type(book: Book, what: str, path: str) -> Type | None:
    """Of an input, or of a field within one. None if there is no such thing."""
    name, *fields = path.split(".")
    type = (input_types(book, what) or {}).get(name)
    for name in fields:
        part = engine_of(book).book.program.records.get(type, {}).get(name) if type else None
        type = part.type if part else None
    return type


def constant_type(book: Book, name: str) -> Type | None:
    rule = engine_of(book).book.program.rules.get(rule_id("constant", name))
    return rule.result.type if rule else None
