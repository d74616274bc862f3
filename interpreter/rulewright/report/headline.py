"""The few changes that matter most, of all that a rolled maneuver has made."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from rulewright.base.errors import Fault
from rulewright.book.model import Model
from rulewright.check.places import STATUS
from rulewright.play.runner import Runner
from rulewright.program.export import Exporter
from rulewright.program.maneuvers import ACTOR, FIGHT
from rulewright.program.rules import rule_id
from rulewright.report.state_changes import StateChanges, condition_words, value_words
from rulewright.values.words import fighter_words, in_words, name_words

NO_CHANGE = "nothing changes"
_MOST = 3
_OUT, _STATUS, _CONDITION, _FIELD, _GEAR = range(5)
"""In order of weight."""


class Headline:
    """Made before the maneuver, and read after it."""

    def __init__(self, model: Model, runner: Runner, export: Exporter) -> None:
        self._runner, self._export = runner, export
        fields = model["sheets"]["fighter"].entries()
        self._status = [name for name, field in fields.items() if name == "out" or STATUS in field.tags]
        self._changes, self._before = StateChanges(runner), self._derived()

    def _derived(self) -> dict[tuple[str, str], Any]:
        runner, found = self._runner, {}
        for name in self._status:
            rule = runner.compiled.program.rules.get(rule_id("derived", f"fighter.{name}"))
            for fighter in runner.fighters:
                with suppress(Fault):
                    if rule:
                        value = runner.compiled.certain.function(rule)(runner, fighter)
                        found[fighter.name, name] = self._export(value, rule.result.type)
        return found

    def _news(self, untold: Collection[tuple[str, str]]) -> Iterator[tuple[str, int, str]]:
        for (owner, name), new in self._derived().items():
            if (old := self._before.get((owner, name), new)) != new:
                yield owner, _OUT if name == "out" else _STATUS, _from_to(name, old, new)
        for thing, path, name, type, old, new in self._changes.found(self._runner, untold):
            owner, is_gear, _ = path.partition(".")
            if name in self._runner.live:
                weight, words = _CONDITION, condition_words(name, old, new)
            else:
                weight = _STATUS if name in self._status else _FIELD
                words = _from_to(name, self._export(old, type), self._export(new, type))
            if is_gear:
                weight, words = _GEAR, f"{name_words(thing.name or thing.sheet)} {words}"
            yield owner, weight, words

    def text(self, untold: Collection[tuple[str, str]], names: Mapping[str, str]) -> str:
        """What befalls others comes before what befalls the actor. `names` has what else to call some fighters."""
        news = sorted(
            self._news(untold), key=lambda one: (one[1] != _OUT, one[0] == FIGHT, one[0] == ACTOR, one[1])
        )
        by_owner: dict[str, list[str]] = {}
        for owner, _, words in news[:_MOST]:
            who = "The fight" if owner == FIGHT else fighter_words(names.get(owner, owner))
            by_owner.setdefault(who, []).append(words)
        told = ". ".join(f"{who}: {', '.join(words)}" for who, words in by_owner.items())
        more = len(news[_MOST:])
        return told + f" (and {more} more change{'s' * (more > 1)})" * bool(more) or NO_CHANGE


def _from_to(name: str, old: Any, new: Any) -> str:
    if name == "out":
        return f"{'out of' if new else 'back in'} the fight"
    if isinstance(new, bool | dict | list | tuple):
        return value_words(name, new)
    return f"{name_words(name)} from {in_words(old)} to {in_words(new)}"
