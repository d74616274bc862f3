"""What all parts of the checker share: the program so far, the findings, and the order of work."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault, Poisoned
from rulewright.base.positions import Span
from rulewright.base.progress import worked
from rulewright.book.model import Entry, Layer, Model, Value
from rulewright.check.reuse import Trails, Work
from rulewright.formula.parser import parse
from rulewright.formula.syntax import Expr
from rulewright.program.nodes import Const, Origin
from rulewright.program.rules import Rule, RuleKind, rule_id
from rulewright.program.whole import Program
from rulewright.source.nodes import Scalar

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

_NESTING_BEFORE_A_FRESH_START = 40


class Use(NamedTuple):
    """The place that asks for a name."""

    span: Span
    layer: Layer | None = None
    hint: str = ""
    """How to break a circle here."""


class _Job(NamedTuple):
    key: Hashable
    label: str
    use: Use
    work: Callable[[], Any]


class _TooDeep(Exception):
    pass


class Checker(Trails):
    """Checks each thing once, when something first needs it."""

    def __init__(
        self,
        model: Model,
        program: Program,
        findings: Findings,
        builders: "Builders",
        earlier: Work | None = None,
    ) -> None:
        super().__init__(findings, earlier or {})
        self.model = model
        self.program = program
        self.limits = program.limits
        self.nesting = 0
        self._builders = builders
        self._done: dict[Hashable, Any] = {}
        self._jobs: list[_Job] = []
        self._running: set[Hashable] = set()

    def rule(self, kind: RuleKind, name: str, use: Use) -> Rule:
        self.noted(Checker._outline, kind, name, use=use)
        return self.program.rules[rule_id(kind, name)]

    def _outline(self, kind: RuleKind, name: str, use: Use) -> object:
        """All that lowering may read of a rule that it calls, unless it notes more."""
        key, rules = rule_id(kind, name), self.program.rules
        if key not in rules:
            work = partial(self.reused, key, partial(self._builders[kind], self, name))
            rules[key] = self.need(key, name.partition("@")[0], use, work)
        rule = rules[key]
        inputs = [(name, *given[:3]) for name, given in rule.inputs.items()]
        # A caller may copy a plain value, or the fields of a roster entry.
        result = rule.result
        copied = (result.span, result.value) if isinstance(result, Const) else kind == "roster" and result
        return (
            result.type,
            inputs,
            copied,
            rule.origin,
            rule.chance,
            rule.choice,
            rule.counts_symbols,
            rule.depth,
        )

    def parse(self, scalar: Scalar) -> Expr:
        if scalar not in self._done:
            self._done[scalar] = parse(scalar, self.limits)
        return cast(Expr, self._done[scalar])

    def once(self, key: Hashable, work: Callable[[], _Result]) -> _Result:
        """Keeps the answer to something that cannot need itself."""
        if key not in self._done:
            self._done[key] = self.traced(key, work)
        self.recall(key)
        return cast(_Result, self._done[key])

    def index(self, name: str, work: Callable[[], _Result]) -> _Result:
        """Keeps what follows from the model alone, for every later question about the book too."""
        indexes = self.model.indexes
        if name not in indexes:
            indexes[name] = self.traced(name, work)
        self.recall(name)
        return cast(_Result, indexes[name])

    def is_running(self, key: Hashable) -> bool:
        return key in self._running

    def need(self, key: Hashable, label: str, use: Use, work: Callable[[], _Result]) -> _Result:
        """The result of `work`, which may be begun more than once. Raises `Poisoned` if it failed."""
        if key not in self._done:
            job = _Job(key, label, use, work)
            if key in self._running:
                self._report_circle(job)
                raise Poisoned
            self._jobs.append(job)
            self._running.add(key)
            if len(self._jobs) == 1:
                self._drive()
            elif self.nesting > _NESTING_BEFORE_A_FRESH_START:
                raise _TooDeep
            else:
                self._run()
        self.recall(key)
        if self._done[key] is Poisoned:
            raise Poisoned
        return cast(_Result, self._done[key])

    def _drive(self) -> None:
        # A long chain would overflow Python's stack, so the newest job starts again from here, and those
        # that wait on it follow.
        outer = self.nesting
        while self._jobs:
            self.nesting = 0
            try:
                self._run()
            except _TooDeep:
                continue
        self.nesting = outer

    def _run(self) -> None:
        job = self._jobs[-1]
        self.nesting += 3
        try:
            result = self.traced(job.key, job.work)
        except (Fault, Poisoned) as fault:
            self.report(fault, job.use.span)
            result = Poisoned
        self.nesting -= 3
        self._done[job.key] = result
        self._running.remove(self._jobs.pop().key)

    def attempt(
        self, span: Span, work: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result | None:
        """Reports what goes wrong, so that checking can go on."""
        worked("checking a book", 2_000)
        try:
            return work(*arguments)
        except (Fault, Poisoned) as fault:
            self.report(fault, span)
            return None

    def report(self, fault: Fault | Poisoned, span: Span) -> None:
        self.spoil()
        if isinstance(fault, Fault):
            self.findings.add(fault.diagnostic(span))

    def _report_circle(self, closing: _Job) -> None:
        start = [job.key for job in self._jobs].index(closing.key)
        circle = [*self._jobs[start + 1 :], closing]
        # The uppermost book in the circle is the one that closed it.
        culprit = max(
            reversed(circle), key=lambda job: (job.use.layer.index if job.use.layer else -1, job.use.hint)
        )
        turn = circle.index(culprit)
        labels = [
            label for label, _ in groupby(job.label for job in circle[turn:] + circle[:turn]) if label
        ] or [closing.label]
        if len(labels) > 12:
            labels[6:-5] = ["..."]
        chain = " -> ".join([*labels, labels[0]])
        hint = culprit.use.hint or "break the circle; a rule that must start over uses 'repeat'"
        is_local = not any(isinstance(job.key, str) for job in circle)
        if is_local and len(labels) == 1 and labels[0] in self.model["constants"] and not culprit.use.hint:
            hint = f"inside this rule, '{labels[0]}' does not mean the constant; rename one of the two"
        self.findings.error(culprit.use.span, "cycle", f"'{labels[0]}' depends on itself: {chain}", hint)


Builders = dict[RuleKind, Callable[[Checker, str], Rule]]


def origin_of(value: Value) -> Origin:
    return Origin(value.span, value.layer.id, value.changed)


def entry_origin(entry: Entry) -> Origin:
    """The last book to shape an entry."""
    layer, span = entry.changes[-1] if entry.changes else (entry.layer, entry.span)
    return Origin(span, layer.id, bool(entry.changes))


def sound(entry: Entry) -> Entry:
    if entry.broken:
        raise Poisoned
    return entry
