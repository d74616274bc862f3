"""One question about odds, put to one book or to two that may not have the same names."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from rulewright.ask import asking
from rulewright.ask.engine import Engine
from rulewright.ask.odds import Odds, chances_of, type_of
from rulewright.ask.seeds import sampling
from rulewright.ask.typed import CALLER, Inputs, typed_formula, typed_values
from rulewright.book.model import Entry, Value, text_of
from rulewright.program.rules import rule_id
from rulewright.program.whole import Program
from rulewright.report.spreads import Spread
from rulewright.report.study import Case, Study
from rulewright.source.nodes import Node, Sequence
from rulewright.values.notation import spoken
from rulewright.values.types import TEXT, Type, list_of

if TYPE_CHECKING:
    from rulewright.ask.placing import Placing
    from rulewright.fight.live import LiveFight

_Answer = TypeVar("_Answer")


@dataclass(frozen=True, slots=True)
class OddsRequest:
    what: str
    inputs: Inputs = field(default_factory=dict)
    """With the fields of records as dotted names."""
    constants: Inputs = field(default_factory=dict)
    of: str | None = None
    given: str | None = None
    sample: int | None = None
    seed: int | None = None
    placing: "Placing | None" = None
    """Shared by the questions whose fighters must stand in the same places."""
    advises: bool = True
    """Whether a refusal looks for what can be asked instead, which takes time."""

    @property
    def title(self) -> str:
        words = [self.what, *(f"{name}={_typed(value)}" for name, value in self.inputs.items())]
        clauses = [f"with {name}={_typed(value)}" for name, value in self.constants.items()]
        clauses += [f"given {self.given}"] if self.given else []
        return ", ".join([" ".join(words), *clauses])

    def as_entry(self) -> Entry:
        """As an example would hold it."""
        texts = {"formula": self.what, "of": self.of, "given": self.given}
        formulas = {key: typed_formula(key, text) for key, text in texts.items() if text is not None}
        inputs, constants = typed_values("input", self.inputs), typed_values("set", self.constants)
        return typed_entry(
            "", formulas | {"inputs": typed_entry("inputs", inputs), "set": typed_entry("set", constants)}
        )

    def as_fitted(self, written: Entry, fitted: Entry) -> "OddsRequest":
        """With the changes that were made to its entry."""

        def given(key: str, old: Inputs) -> Inputs:
            same = written.values(key)
            return {
                name: old[name] if new is same[name] else untyped(new.node)
                for name, new in fitted.values(key).items()
            }

        of, test = (fitted.text(key) if fitted.get(key) else None for key in ("of", "given"))
        inputs, constants = given("inputs", self.inputs), given("set", self.constants)
        return replace(
            self, what=fitted.text("formula"), inputs=inputs, constants=constants, of=of, given=test
        )


def in_the_same_places(book: Engine, question: OddsRequest, ask: Callable[[OddsRequest], _Answer]) -> _Answer:
    """For `ask` to put a question many times over: to two books, or with other values."""
    if question.placing or not book.is_maneuver(question.what):
        return ask(question)
    from rulewright.ask.placing import Placing

    placing = Placing()
    return placing.throughout(lambda: ask(replace(question, placing=placing)))


def typed_entry(name: str, children: Mapping[str, Entry | Value]) -> Entry:
    return Entry(typed_formula(name, name).key, CALLER, dict(children))


def untyped(node: Node) -> str | list[str]:
    return list(map(text_of, node.items)) if isinstance(node, Sequence) else text_of(node)


def _typed(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else spoken(value)


class Asker:
    """Keeps a book for each set of constants, since each book keeps the work done for its odds."""

    def __init__(self, book: Engine) -> None:
        self.book = book
        self._settled: dict[str, Engine] = {}

    def ask(self, question: OddsRequest) -> tuple[Odds, Study]:
        key = repr(question.constants)
        if key not in self._settled:
            self._settled[key] = self.book.with_constants(question.constants)
        book = self._settled[key]
        sample = sampling(question.sample, question.seed)
        odds = asking.odds(
            book,
            question.what,
            question.inputs,
            question.of,
            question.given,
            sample,
            question.placing,
            advises=question.advises,
        )
        return odds, _study_of(book, odds, question.title, question.of or "result")


def option_study(fight: "LiveFight", answer: str, of: str | None, sample: int | None) -> Study:
    """The odds of an option in the middle of a fight."""
    odds = fight.odds(answer, of=of, sample=sample)
    return _study_of(fight.encounter.book, odds, fight.in_words(answer), of or "what changes")


def _study_of(book: Engine, odds: Odds, title: str, subject: str) -> Study:
    return Study(title, subject, [Case((), (spread_of(book.book.program, odds),))], readings=odds.notes)


def spread_of(program: Program, odds: Odds) -> Spread:
    types = dict(_field_types(program, type_of(odds), "", ()))
    return Spread(
        chances_of(odds),
        {path: program.ladders[type.name] for path, type in types.items() if type.kind == "ladder"},
        frozenset(path for path, type in types.items() if type.kind == "roll"),
        odds.error_bound if odds.samples is None else 0.0,
        odds.samples,
        odds.seed,
        has_mean=odds.mean is not None or not all(isinstance(value, int | Fraction) for value in odds),
        lists_text=type_of(odds) == list_of(TEXT),
    )


def _field_types(
    program: Program, type: Type, path: str, within: tuple[Type, ...]
) -> Iterator[tuple[str, Type]]:
    yield path, type
    for name, part in program.records.get(type, {}).items() if type not in within else ():
        yield from _field_types(program, part.type, f"{path}.{name}" if path else name, (*within, type))


def input_types(book: Engine, what: str) -> Mapping[str, Type] | None:
    """None where `what` is a formula, whose inputs are whatever names it is given."""
    program = book.book.program
    maneuver = program.maneuvers.get(what.strip())
    rule = maneuver.rule if maneuver else program.rules.get(rule_id("rule", what.strip()))
    return {name: given.type for name, given in rule.inputs.items()} if rule else None


def input_type(book: Engine, what: str, path: str) -> Type | None:
    """Of an input, or of a field within one. None if there is no such thing."""
    name, *fields = path.split(".")
    type = (input_types(book, what) or {}).get(name)
    for name in fields:
        part = book.book.program.records.get(type, {}).get(name) if type else None
        type = part.type if part else None
    return type


def constant_type(book: Engine, name: str) -> Type | None:
    rule = book.book.program.rules.get(rule_id("constant", name))
    return rule.result.type if rule else None
