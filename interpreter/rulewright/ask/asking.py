"""Rolls a rule, a maneuver or a formula, or gives its odds."""

from typing import TYPE_CHECKING

from rulewright.ask.engine import Engine
from rulewright.ask.roll import Roll
from rulewright.ask.seeds import Sample
from rulewright.ask.typed import Inputs
from rulewright.base.errors import Fault
from rulewright.roll.sources import Source

if TYPE_CHECKING:
    from rulewright.ask.odds import Odds
    from rulewright.ask.placing import Placing


def roll(
    engine: Engine, what: str, inputs: Inputs | None, dice: tuple[Source, int | None], of: str | None = None
) -> Roll:
    """`dice` is what `source_of` gives."""
    source, seed = dice
    if engine.is_maneuver(what):
        from rulewright.ask.alone import on_its_own
        from rulewright.ask.maneuvers import ManeuverRoll

        trials = on_its_own(engine, what, inputs, of, None)
        return ManeuverRoll(trials.title, seed, trials.roll(source, inputs), trials.notes)
    query = engine.query(what, inputs, of)
    result, explanation = engine.roll(query, source)
    return Roll(" ".join(what.split()), result, seed, explanation, query.notes)


def odds(
    engine: Engine,
    what: str,
    inputs: Inputs | None,
    of: str | None,
    given: str | None,
    sample: Sample,
    placing: "Placing | None" = None,
    *,
    advises: bool = True,
) -> "Odds":
    """`sample` is what `sampling` gives."""
    if engine.is_maneuver(what):
        from rulewright.ask.alone import on_its_own

        return on_its_own(engine, what, inputs, of, given, placing).odds(sample)
    query = engine.query(what, inputs, of, given)

    def advise(fault: Fault) -> None:
        from rulewright.ask import instead

        instead.advise(engine, what, inputs, of, given, query, fault)

    return engine.odds(query, sample, advise if advises else None)
