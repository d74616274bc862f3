"""A checked book with its compiled code: what every question is put to."""

from collections.abc import Callable
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING, Any

from rulewright.ask.seeds import Sample
from rulewright.ask.typed import Inputs, flattened, typed_formula, typed_if_any, typed_values
from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault, InputError, RulewrightError
from rulewright.book.signed_numbers import warn_of_sign
from rulewright.check.places import QUIET, quiet_among
from rulewright.check.queries import Checked, Query, Views, ask, check_unread, lower_query, notes_of
from rulewright.check.settings import with_constants
from rulewright.check.state import entry_origin
from rulewright.load.doc_values import with_values_in_docs
from rulewright.load.roles import house_files
from rulewright.program.export import ALREADY_PLAIN
from rulewright.report.explainer import Explainer
from rulewright.report.explanation import Explanation, Line, cited
from rulewright.report.records import RecordNames
from rulewright.report.short.choosing import Chooser
from rulewright.report.short.flow import Flow
from rulewright.report.short.lines import short_form
from rulewright.roll.compiler import Compiler, placed, placing_faults
from rulewright.roll.runs import Run
from rulewright.roll.sources import ListedDice, Source, check_generator
from rulewright.roll.trace import Tracer

if TYPE_CHECKING:
    from rulewright.ask.odds import Odds
    from rulewright.odds.planner import Planner
    from rulewright.play.compiled import CompiledBook
    from rulewright.play.exact.book import ExactBook
    from rulewright.play.lasting import Lasting
    from rulewright.play.log import LoggedRunner
    from rulewright.report.fight_log import LogTeller
    from rulewright.simulate.counting import CountingBook

_CALLERS_FAULTS = ("dice-count", "bad-face", "impossible", "illegal-move")


class Engine:
    def __init__(self, book: Checked, base: "Engine | None" = None, notes: tuple[str, ...] = ()) -> None:
        """`base` has the same book with other constants, and shares the odds that those do not touch."""
        self.book = book
        self.notes = notes
        """What every answer from it should be read with."""
        self.limits = book.program.limits
        self.fast = Compiler(book.program)
        self.traced = Compiler(book.program, traced=True)
        self._base = base
        self._views: Views = {}

    # Odds and play are imported when first used, so that a plain roll does not wait for them.

    @cached_property
    def planner(self) -> "Planner":
        from rulewright.odds.planner import Planner

        return Planner(self.book.program, self.fast, self._base.planner if self._base else None)

    @cached_property
    def logged_play(self) -> "CompiledBook":
        """The maneuvers, compiled to keep a log."""
        from rulewright.play.compiled import CompiledBook

        return self._narrated(CompiledBook(self.fast, self.traced))

    @cached_property
    def resumable_play(self) -> "CompiledBook":
        """Likewise, for a fight that stops at each question."""
        from rulewright.play.compiled import CompiledBook

        return self._narrated(CompiledBook(self.fast, self.traced, suspends=True))

    def _narrated(self, compiled: "CompiledBook") -> "CompiledBook":
        from rulewright.report.telling.narrator import Narrator
        from rulewright.report.telling.script import Script

        compiled.narrator = partial(Narrator, Script(self.book, self.fast))
        return compiled

    @cached_property
    def fast_play(self) -> "CompiledBook":
        from rulewright.play.compiled import CompiledBook

        return CompiledBook(self.fast, self.fast)

    @cached_property
    def lasting(self) -> "Lasting":
        from rulewright.play.lasting import Lasting

        return Lasting(self.book)

    @cached_property
    def counting_play(self) -> "CountingBook":
        from rulewright.simulate.counting import CountingBook

        return CountingBook(self.book.program)

    @cached_property
    def branching_play(self) -> "ExactBook":
        from rulewright.play.exact.book import ExactBook

        return ExactBook(self.planner)

    def is_maneuver(self, what: str) -> bool:
        return isinstance(what, str) and what.strip() in self.book.program.maneuvers

    def __reduce__(self) -> tuple[Any, ...]:
        return Engine, (self.book, None, self.notes)

    def with_constants(self, constants: Inputs | None) -> "Engine":
        settings, findings = typed_values("set", constants), Findings()
        book = with_constants(self.book, settings, findings)
        for name, given in flattened("set", constants).items():
            old = self.book.model["constants"][name]
            # A number from a program has no sign that could be mistaken.
            if isinstance(given, str) and old.text("type") != "text":
                warn_of_sign(settings[name].node, old["value"].node, f"'{name}'", findings)
        return self.for_book(book, notes_of(findings))

    def for_book(self, book: Checked, notes: tuple[str, ...] = ()) -> "Engine":
        return self if book is self.book else Engine(with_values_in_docs(book), self, self.notes + notes)

    def query(
        self, what: str, inputs: Inputs | None, of: str | None = None, given: str | None = None
    ) -> Query:
        formula = typed_formula("formula", what)
        answer, test = typed_if_any("of", of), typed_if_any("given", given)
        values = typed_values("input", inputs)
        lower = partial(lower_query, what=formula, inputs=values, of=answer, given=test, views=self._views)
        query = ask(self.book, formula.span, lower, findings := Findings())
        check_unread(query, self.book.model, findings)
        return (
            query._replace(notes=self.notes + notes_of(findings)) if self.notes or findings.reports else query
        )

    def roll(self, query: Query, source: Source) -> tuple[Any, Callable[[], Explanation]]:
        """The exported result, and a way to get its explanation."""
        tracer = Tracer(self.limits, source)
        try:
            with placing_faults(self.limits):
                value = self.traced.function(query.rule, query.program)(tracer)
                if isinstance(source, ListedDice):
                    source.check_all_used()
                return self.fast.exporter()(value, query.type), partial(self._explanation, query, tracer)
        except Fault as fault:
            raise public_error(fault, query) from None

    def value(self, query: Query) -> Any:
        """The exported result of a query without chance."""
        return self.roll(query, ListedDice(()))[0]

    def explainer(self, names: RecordNames | None = None) -> Explainer:
        dice = self.book.model["dice"].items()
        places = {name: place for name, entry in dice if (place := cited(entry_origin(entry)))}
        return Explainer(self.fast.exporter(), places, names)

    def log_teller(self, runner: "LoggedRunner") -> "LogTeller":
        from rulewright.report.fight_log import LogTeller

        return LogTeller(runner, self.explainer(), house_files(self.book.model.layers))

    def _explanation(self, query: Query, tracer: Tracer) -> Explanation:
        if not tracer.top:
            return Explanation()
        visit, model, fast = tracer.top[0], self.book.model, self.fast
        names = RecordNames(query.program, visit, lambda rule: fast.function(rule)(fast.quiet_run()))
        explainer = self.explainer(names)
        bundled = {file.name for layer in model.layers if layer.found.bundled for file in layer.sources}
        parts, short = short_form(
            Chooser(Flow(visit), explainer, bundled - house_files(model.layers), self._quiet)
        )
        rest = [Line("...", "(the rest is too long to show)")] if tracer.truncated else []
        return Explanation(explainer.query_lines(visit) + rest, short + rest, parts)

    @cached_property
    def _quiet(self) -> set[str]:
        rules = self.book.model["rules"].items()
        steps = {f"rule:{name}.{step}" for name, entry in rules for step in quiet_among(entry, "steps")}
        return steps | {f"rule:{name}" for name, entry in rules if QUIET in entry.tags}

    def odds(
        self, query: Query, sample: Sample = None, advise: Callable[[Fault], None] | None = None
    ) -> "Odds":
        """`advise` may add to the hint of a refusal."""
        from rulewright.ask.odds import odds_of

        try:
            return odds_of(self.planner, self.traced, query, sample, advise)
        except Fault as fault:
            raise public_error(fault, query) from None

    def compile(self, query: Query) -> Callable[[Random], Any]:
        function = self.fast.function(query.rule, query.program)
        limits, type, exporter = self.limits, query.type, self.fast.exporter
        words = query.program.ladders[type.name] if type.kind == "ladder" else None
        plain = type.kind in ALREADY_PLAIN

        def compiled(rng: Random) -> Any:
            try:
                value = function(Run(limits, rng))
                return value if plain else words[value] if words else exporter()(value, type)
            except (Fault, RecursionError) as error:
                raise public_error(placed(error, limits), query) from None
            except AttributeError:
                check_generator(rng)
                raise

        return compiled


def public_error(fault: Fault, query: Query) -> RulewrightError:
    span = query.rule.origin.span
    was_typed = fault.span and fault.span.source.typed
    if fault.code in _CALLERS_FAULTS or (fault.code == "out-of-bounds" and was_typed):
        return InputError("", [fault.diagnostic(span)])
    return fault.public(span)
