"""What many runs of an encounter came to."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from rulewright.ask.odds import Odds
from rulewright.base.errors import InputError
from rulewright.base.wording import counted, suggest
from rulewright.odds.outcomes import Outcomes
from rulewright.odds.sampling import wilson_interval
from rulewright.report.simulation.figures import Figures
from rulewright.simulate.tally import DRAW, UNFINISHED, win
from rulewright.values.types import INTEGER, Type


class SimulationResults:
    """The counts of runs 1 to `runs`. They depend on the seed alone, not on who played them."""

    def __init__(self, figures: Figures) -> None:
        self._figures = figures
        self.seed = figures.seed
        self.runs = figures.runs
        """Those played, which are fewer than `asked` while it goes on, or if it was stopped."""
        self.asked = figures.asked
        self.wins = {side: figures.tally.endings[win(side)] for side in figures.sides}
        self.draws = figures.tally.endings[DRAW]
        """Fights that were over with no one side left standing."""
        self.unfinished = figures.tally.endings[UNFINISHED]
        """Fights that reached the limit of rounds."""

    def __repr__(self) -> str:
        return f"<Simulation of {self._figures.title}: {counted(self.runs, 'run')}, seed {self.seed}>"

    def interval(self, side: str) -> tuple[float, float]:
        """Where a side's chance of winning lies, with 95% confidence."""
        if side not in self.wins:
            raise InputError(f"there is no side called '{side}'; {suggest(str(side), self.wins)}")
        return wilson_interval(self.wins[side], self.runs)

    def _odds(self, counts: dict[Any, int], type: Type, words: tuple[str, ...] = ()) -> Odds:
        are_numbers = type.is_numeric and all(isinstance(value, int | Fraction) for value in counts)
        outcomes = Outcomes(list(counts), list(counts.values()), self.runs, type, words, are_numbers)
        return Odds(outcomes, self.seed)

    @cached_property
    def rounds(self) -> Odds:
        """How long the fights lasted, the unfinished ones included."""
        return self._odds(self._figures.rounds, INTEGER)

    @cached_property
    def of(self) -> dict[str, Odds]:
        """By each formula's text."""
        return {view.text: self._odds(view.counts, view.type, view.words) for view in self._figures.views}

    @cached_property
    def fighters(self) -> dict[str, dict[str, Any]]:
        """By name: their `side`, in how many fights they ended `out`, the mean `round` of that, and its `causes`."""
        return {
            one.name: {
                "side": one.side,
                "out": one.out,
                "round": None if one.round is None else float(one.round),
                "causes": [
                    {"maneuver": maneuver or None, "by": by or None, "count": count}
                    for (maneuver, by), count in one.causes.items()
                ],
            }
            for one in self._figures.casualties
        }

    @property
    def maneuvers(self) -> dict[str, dict[str, int]]:
        """How often each side made each maneuver, over all the runs. Those tagged `quiet` are left out."""
        return self._figures.uses

    @property
    def examples(self) -> dict[str, int]:
        """Runs that are worth a look, by what they show: `won by crew`, `unfinished`, `longest`."""
        return self._figures.examples

    def to_json(self) -> dict[str, Any]:
        """What `rulewright simulate --format json` prints, ready for `json.dumps`."""
        return {
            "runs": self.runs,
            "seed": self.seed,
            "wins": self.wins,
            "draws": self.draws,
            "unfinished": self.unfinished,
            "intervals": {side: list(self.interval(side)) for side in self.wins},
            "encounter": self._figures.title,
            "asked": self.asked,
            "rounds": self.rounds.to_json(),
            "fighters": self.fighters,
            "maneuvers": self.maneuvers,
            "of": {text: odds.to_json() for text, odds in self.of.items()},
            "examples": self.examples,
        }
