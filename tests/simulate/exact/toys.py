"""Graphs that are written by hand, with no book behind them."""

from rulewright.base.limits import Limits
from rulewright.play.exact.graph import Chance, Decided, Decision, Option, Way
from rulewright.simulate.exact.best import BestFight
from rulewright.simulate.exact.solving import ExactFight
from rulewright.simulate.tally import win

RED, BLUE = win("red"), win("blue")
VICTORS = {"won": ("red",), "lost": ("blue",), "drawn": ()}


class Toy:
    """`leave(state)` gives a list of (state, rounds, chance), or a mapping of labels to states, the policies' first."""

    def __init__(self, start, leave, fields=lambda state: {}):
        self._states, self._numbers = [start], {start: 0}
        self._leave, self._fields = leave, fields
        self.work = self.size = 0

    def _number(self, state):
        if state not in self._numbers:
            self._numbers[state] = len(self._states)
            self._states.append(state)
            self.size += 1000
        return self._numbers[state]

    def step(self, position):
        self.work += 500
        state = self._states[position]
        if state in VICTORS:
            return Decided(VICTORS[state])
        ways = self._leave(state)
        if isinstance(ways, dict):
            # The policies' option goes last, so that nothing can rest on its being first.
            options = [Option(label, label, self._number(to)) for label, to in reversed(ways.items())]
            return Decision("Ann", "", options, len(options) - 1)
        return Chance([Way(self._number(to), rounds, float(chance)) for to, rounds, chance in ways])

    def state_at(self, position):
        return {"Ann": {name: str(value) for name, value in self._fields(self._states[position]).items()}}


def _toy(graph):
    return Toy("start", graph.__getitem__) if isinstance(graph, dict) else graph


def settle(graph, rounds=100, first_round=0, **limits):
    fight = ExactFight(_toy(graph), Limits(**limits), rounds, first_round)
    fight.work()
    return fight.settled()


def play_best(graph, rounds=100, **limits):
    fight = BestFight(_toy(graph), "red", Limits(**limits), rounds)
    fight.work()
    return fight.best_play()


def holds(settled, ending, truth):
    found = settled.endings.get(ending, 0.0)
    return found - 1e-13 <= truth <= found + settled.error_bound
