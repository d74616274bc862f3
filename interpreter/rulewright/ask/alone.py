"""A maneuver on its own, among the fighters that its inputs name."""

from contextlib import suppress
from functools import partial
from random import Random

from rulewright.ask.engine import Engine
from rulewright.ask.maneuvers import ManeuverTrials, Prepare, Start, going_back, trial_of
from rulewright.ask.placing import Placing, way_round
from rulewright.ask.typed import Inputs, typed_formula, typed_values
from rulewright.base.diagnostics import Findings, Remedy
from rulewright.base.errors import Fault
from rulewright.check.fights.trials import TrialFight, lower_setup
from rulewright.check.queries import ask
from rulewright.play.alone import set_up_for
from rulewright.play.moves import Move
from rulewright.play.option_words import title_of
from rulewright.play.refusals import as_clause, bar_formula, bar_words
from rulewright.play.runner import Lineup, Runner


def on_its_own(
    engine: Engine,
    what: str,
    inputs: Inputs | None,
    of: str | None,
    given: str | None,
    placing: Placing | None = None,
) -> ManeuverTrials:
    """If it is barred as the book sets the fighters up, `placing` finds them somewhere better."""
    formula, name, placing = typed_formula("formula", what), what.strip(), placing or Placing()
    while True:
        placed, findings = placing.added_to(engine, inputs), Findings()
        lower = partial(lower_setup, what=formula, inputs=typed_values("input", placed))
        setup = ask(engine.book, formula.span, lower, findings)
        if not (_is_barred(engine, name, setup) and placing.mend(engine, name, inputs)):
            break
    trial = trial_of(engine, engine.book.program.maneuvers[name], of, given, {}, findings)
    notes = trial.query.notes + placing.notes(engine, title_of(trial.maneuver))
    again: Prepare | None = None

    def prepare(runner: Runner, move: Move) -> Start:
        nonlocal again
        if again:
            return again(runner, move)
        arguments = set_up_for(runner, move, setup)
        if move.admit and isinstance(bar := move.admit(runner, *arguments), int):
            message = (
                f"'{title_of(move.maneuver)}' is barred: {as_clause(bar_words(runner, move, arguments, bar))}"
            )
            hint = f"{bar_formula(move.maneuver.bars[bar])}, so {way_round(engine, name, placed)}"
            remedy = Remedy(hint="pick other fighters, or change their fields")
            raise Fault("illegal-move", message, hint, formula.span).mended_by(remedy)
        start = Start(runner, arguments)
        if runner.lineup.is_fixed and not setup.arguments.chance:
            again = going_back(runner, start)
        return start

    return ManeuverTrials(
        engine, setup.encounter, trial._replace(query=trial.query._replace(notes=notes)), prepare
    )


def _is_barred(engine: Engine, name: str, setup: TrialFight) -> bool:
    """A fault is left to the roll or the odds, which tell of it."""
    move = engine.fast_play.moves[name]
    with suppress(Fault, RecursionError):
        if move.admit:
            runner = Runner(Lineup(engine.fast_play, setup.encounter), Random(0))
            return isinstance(move.admit(runner, *set_up_for(runner, move, setup)), int)
    return False
