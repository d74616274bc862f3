"""Turns the clock back to 0, and forgets the ages of conditions that cannot run out."""

from math import inf
from typing import Any, NamedTuple

from rulewright.play.exact.forgetting.facts import is_known
from rulewright.play.exact.forgetting.survey import Survey
from rulewright.play.state import State
from rulewright.program.maneuvers import FIGHT, Set


class Timed(NamedTuple):
    condition: str
    lasts_at: int
    is_fixed: bool
    """Whether `lasts` stays as it was given."""
    is_unread: bool
    counts_moments: bool


class Clocks:
    def __init__(self, survey: Survey) -> None:
        facts, program = survey.facts, survey.whole.program
        time = facts.field(FIGHT, "time")
        self._time_at, self._is_read = time[1], time in facts.views
        self._longest = inf if self._is_read else _longest_fight(survey)
        counting = {
            one.condition for each in program.listeners().values() for one in each.endings if one.times
        }
        self._timed = [
            Timed(
                name,
                lasts[1],
                not facts.everyones[lasts] & facts.varying,
                lasts not in facts.views,
                name in counting,
            )
            for name in program.conditions
            if facts.exists(name) and (lasts := facts.field(name, "lasts"))
        ]

    def turn_back(self, state: State) -> None:
        shift = 0 if self._is_read else state.fight[self._time_at]
        state.fight[self._time_at] -= shift
        for name, lasts_at, is_fixed, is_unread, counts_moments in self._timed:
            for condition in state.live[name]:
                condition.given_at -= shift
                lasts = condition[lasts_at]
                if is_fixed and (lasts is None or condition.given_at + lasts > self._longest):
                    condition.given_at, condition[lasts_at] = 0, None if is_unread else lasts
                if not counts_moments:
                    condition.moments = {}


def _longest_fight(survey: Survey) -> Any:
    """The most time that can pass within the limit of rounds, if only the round's own effects move the clock."""
    round, steps = survey.whole.program.maneuvers["round"], dict[str, Any]()
    first = round.effects[0]
    is_counted = isinstance(first.action, Set) and first.action.place.path == "fight.round"
    if not (survey.setting.round_rises and is_counted) or first.when or first.each or first.repeat_while:
        return inf
    for effect, step in survey.whole.ticks:
        if (
            not (any(effect is own for own in round.effects) and is_known(step) and step >= 0)
            or effect.each
            or effect.repeat_while
        ):
            return inf
        steps[effect.name] = max(step, steps.get(effect.name, 0))
    return sum(steps.values()) * (survey.setting.encounter.rounds + 1)
