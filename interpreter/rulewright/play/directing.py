"""A logged runner that can be directed: formulas and effects may name its fighters."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rulewright.base.diagnostics import Findings
from rulewright.base.positions import Span
from rulewright.book.model import Entry, Value
from rulewright.check.fights.scenes import lower_scene, lower_view
from rulewright.check.queries import Checked, Query, ask
from rulewright.play.answers import labels_of
from rulewright.play.log import LoggedRunner
from rulewright.play.moves import Move
from rulewright.play.runner import Lineup
from rulewright.program.maneuvers import EVENT, FIGHT, Maneuver
from rulewright.program.nodes import Choose
from rulewright.program.rules import Rule, Slot
from rulewright.program.whole import Program
from rulewright.roll.sources import Source
from rulewright.source.nodes import typed_scalar
from rulewright.values.types import Type


class DirectedRunner(LoggedRunner):
    def __init__(self, book: Checked, lineup: Lineup, source: Source) -> None:
        super().__init__(lineup, source)
        self.book = book

    @property
    def names(self) -> list[str]:
        return [fighter.name for fighter in self.fighters]

    def _arguments(self, rule: Rule) -> list[Any]:
        given = {FIGHT: self.fight, EVENT: None}
        return [given[name] if name in given else self.cast[name] for name in rule.inputs]

    def typed(self, label: str, text: str) -> Value:
        scalar = typed_scalar(f"<{label}>", text)
        return Value(scalar, scalar, self.book.model.layers[-1])

    def lower_view(self, value: Value, want: Type | None = None) -> Query:
        """Raises `InputError`."""
        return ask(self.book, value.span, partial(lower_view, fighters=self.names, value=value, want=want))

    def view(self, query: Query) -> Any:
        return self.compiled.certain.function(query.rule, query.program)(self, *self._arguments(query.rule))

    def evaluate(self, name: str, text: str, type: Type) -> Any:
        return self.view(self.lower_view(self.typed(name, text), type))

    def enact(self, effects: Sequence[Entry], span: Span, findings: Findings) -> None:
        """Raises `InputError` before anything has changed."""
        lower = partial(lower_scene, fighters=self.names, effects=effects, span=span)
        self.perform(*ask(self.book, span, lambda checker: (lower(checker), checker.program), findings))

    def perform(self, scene: Maneuver, program: Program) -> None:
        Move(self.compiled, scene, program).perform(self, *self._arguments(scene.rule))

    # What a `choose` needs

    def choices(self, options: tuple[Any, ...], default: Any, node: Choose) -> dict[str, Any]:
        """By label. The default is always one of them."""
        return {text: value for value, text in labels_of(self, [*options, default], node.type).items()}

    def subject(self) -> str:
        """The step that is being worked out."""
        slots = [event.what for event in self.open_events if isinstance(event.what, Slot)]
        steps = [slot.label for slot in slots if slot.label != "result"]
        return steps[-1] if steps else self.moves[-1][0].name if self.moves else ""
