"""Turns the clock back to 0, and forgets the ages of conditions that cannot run out."""

from math import inf
from typing import Any

from rulewright.play.exact.forgetting.facts import ANY, is_known
from rulewright.play.exact.forgetting.survey import Survey
from rulewright.play.state import State
from rulewright.program.maneuvers import FIGHT, Set


class Clocks:
    def __init__(self, survey: Survey) -> None:
        facts, compiled = survey.facts, survey.setting.compiled
        time, program = facts.field(FIGHT, "time"), compiled.program
        self._time_at, self._is_read = time[1], time in facts.views
        self._longest = inf if self._is_read else _longest_fight(survey)
        lasts = {name: facts.field(name, "lasts") for name in program.conditions if facts.exists(name)}
        self._untimed = [name for name, field in lasts.items() if facts.value(ANY, field) is None]
        self._timed = [
            (name, field[1], not facts.everyones[field] & facts.varying, field in facts.views)
            for name, field in lasts.items()
            if name not in self._untimed
        ]
        counting = {
            one.condition for each in program.listeners().values() for one in each.endings if one.times
        }
        watched = [name for name in lasts if program.conditions[name].kept_in.path in compiled.watched_places]
        self._uncounted = [name for name in watched if name not in counting]
        """They end at their first moment, so they have a count only where a trigger has cancelled that."""

    def turn_back(self, state: State) -> None:
        """It looks at as few conditions as it can, since what is looked at keeps stretches of play apart."""
        now = state.fight[self._time_at]
        state.fight[self._time_at] -= (shift := 0 if self._is_read else now)
        for name in self._untimed if now else ():
            for condition in state.live[name]:
                condition.given_at = 0
        for name, lasts_at, is_fixed, is_read in self._timed:
            for condition in state.live[name]:
                condition.given_at -= shift
                lasts = condition[lasts_at]
                if is_fixed and (lasts is None or condition.given_at + lasts > self._longest):
                    condition.given_at, condition[lasts_at] = 0, lasts if is_read else None
        for name in self._uncounted:
            for condition in state.live[name]:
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
