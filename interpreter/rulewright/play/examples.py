"""A runner whose choices are answered from a play example's list."""

from typing import Any

from rulewright.base.errors import Fault
from rulewright.check.fights.examples import PlayExample
from rulewright.play.answers import PASS, TypedAnswer, chosen, resolve
from rulewright.play.compiled import CompiledBook
from rulewright.play.directing import DirectedRunner
from rulewright.play.runner import Lineup, Offering, Pick
from rulewright.program.nodes import Choose
from rulewright.roll.sources import Source


class ExampleRunner(DirectedRunner):
    """A choice takes the next answer if that fits it. Otherwise it is declined, or left to the policies."""

    def __init__(self, example: PlayExample, compiled: CompiledBook, source: Source) -> None:
        super().__init__(example.book, Lineup(compiled, example.encounter), source)
        self.answers = list(example.answers)
        self.refusal = ""
        """Why the next answer was last turned down."""
        self._follows_policies = example.follows_policies

    def _next_for(self, name: str, side: str) -> str | None:
        return self.answers[0][1].text if self.answers and self.answers[0][0] in (name, side) else None

    def _use_answer(self) -> None:
        del self.answers[0]
        self.refusal = ""

    def decide(self, offering: Offering) -> Pick | None:
        if not any(True for move in offering.moves for _ in self.legal(offering, move)):
            self._answered(offering)
            return None
        text = self._next_for(*self.chooser_of(offering.actor))
        if text == PASS:
            self._use_answer()
            return None
        option = self._answered(offering)
        if option:
            self._use_answer()
        elif self._follows_policies:
            option = self.by_policy(offering)
        self.chosen = option is not None
        return option

    def _answered(self, offering: Offering) -> Pick | None:
        """The option that the next answer names, if it is for this offer and is legal."""
        text = self._next_for(*self.chooser_of(offering.actor))
        answer = TypedAnswer.read(text or "")
        if not any(move.name == answer.maneuver for move in offering.moves):
            return None
        try:
            found, _ = resolve(self, offering, answer, self.evaluate)
        except Fault as fault:
            self.refusal = f"{fault.message}; {fault.hint}"
            return None
        return found.move, found.arguments

    def choose(self, options: tuple[Any, ...], default: Any, chooser: Any, node: object) -> Any:
        assert isinstance(node, Choose)
        name, side = self.chooser_of(chooser)
        choices = self.choices(options, default, node)
        text = self._next_for(name, side)
        label = chosen(text, list(choices), self.subject()) if text and len(choices) > 1 else None
        if label is None:
            return default
        self._use_answer()
        self.record("choice", name, (self.subject(), label))
        return choices[label]
