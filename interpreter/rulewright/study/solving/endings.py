"""Which of a fight's endings the chance is of."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from rulewright.base.errors import InputError
from rulewright.base.wording import suggest
from rulewright.check.fights.encounters import identifier
from rulewright.simulate.tally import DRAW, THROUGH, Ending, Tally, win
from rulewright.study.scenarios import Scenario
from rulewright.study.solving.targets import Target

_Amount = TypeVar("_Amount", int, float)


class Goal(NamedTuple):
    chance: Fraction
    subject: str
    ending: Ending | None
    """None for a formula's being true."""
    is_even: bool = False
    """If so, only the fights that somebody won count, so that draws favour neither side."""

    def parts(self, endings: Mapping[Ending, _Amount]) -> tuple[_Amount, _Amount]:
        """The chance is the first of these in the second."""
        counted = [amount for one, amount in endings.items() if one.kind == "win" or not self.is_even]
        return sum(amount for one, amount in endings.items() if one == self.ending), sum(counted)

    def counted_in(self, tally: Tally) -> tuple[int, int]:
        return self.parts(tally.endings) if self.ending else (tally.values[0, True], tally.runs)


def goal_of(scenario: Scenario, target: Target, test: str | None = None, best: str | None = None) -> Goal:
    """Unless a side is named, it is of the `test`, or the side that plays its `best`, or the party, or the first side.

    Raises `InputError`.
    """
    scene = scenario.scenes[0]
    if test and not target.whose:
        return Goal(target.chance, test, None)
    party = scene.encounter.party
    sides = list(dict.fromkeys([*scene.encounter.sides, *scene.cast.values()]))
    if scenario.scenes[1:]:
        own = [one.encounter.party.side for one in scenario.scenes if one.encounter.party]
        if target.whose and not _named(target.whose, [*own, "party"]):
            raise InputError(
                "in a day, the chance is that of the party getting through it all;"
                f" leave out '{target.whose}='"
            )
        return Goal(target.chance, "getting through it all", THROUGH)
    own_side = (best and _named(best, sides)) or (party.side if party else sides[0])
    side = _named(target.whose, sides) if target.whose else own_side
    if side is None and _named(target.whose, ["draw"]):
        return Goal(target.chance, "a draw", DRAW)
    if side is None:
        fighter = _named(target.whose, list(scene.cast))
        hint = f"they fight for '{scene.cast[fighter]}'" if fighter else suggest(target.whose, sides)
        raise InputError(f"there is no side called '{target.whose}'; {hint}")
    if target.is_even and sides[1:]:
        return Goal(Fraction(1, len(sides)), f"the wins going to {side}", win(side), True)
    return Goal(target.chance, f"a win for {side}", win(side))


def _named(typed: str, names: Sequence[str]) -> str | None:
    alike = [name for name in names if identifier(name).casefold() == identifier(typed).casefold()]
    return typed if typed in alike else next(iter(alike), None)
