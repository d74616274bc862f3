"""The odds of an option in a fight, up to the end of the action that it is part of."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rulewright.ask.maneuvers import ManeuverTrials, Prepare, Start, going_back, trial_of
from rulewright.ask.typed import typed_formula
from rulewright.base.advice import to_be_estimated
from rulewright.base.errors import Fault, InputError
from rulewright.base.wording import suggest
from rulewright.check.fights.examples import GM
from rulewright.check.fights.trials import UNDER_WAY
from rulewright.check.records import FIGHTER
from rulewright.fight.history import Stretch
from rulewright.fight.replaying import Setup, replayed
from rulewright.play.answers import PASS, TypedAnswer, chosen, resolve
from rulewright.play.frames import Changing, Frame, Offered, Performing, Reacting, value_types
from rulewright.play.moves import Move
from rulewright.play.option_words import label_words
from rulewright.play.position import position_of, restore
from rulewright.play.runner import Offering, Pick, Runner
from rulewright.play.stepping import Choosing, Control, StepRunner
from rulewright.play.things import Thing
from rulewright.program.maneuvers import ACTOR, AFTERMATH, EVENT, FIGHT, ROUNDS_AND_TURNS, Maneuver
from rulewright.roll.trace import UNSET

_ROLLS_FROM_MID_ROLL = 1_000


def option_trials(
    setup: Setup, stretch: Stretch, answer: str, of: str | None, given: str | None, *, is_sampled: bool
) -> ManeuverTrials:
    """They are made on a copy of the fight, as `stretch` leaves it. Raises `Fault`."""
    runner, encounter = replayed(setup, stretch), setup.encounter
    asked, cast = runner.question, {one.name: one for one in runner.fighters}
    if not isinstance(asked, Offering | Choosing):
        raise InputError("odds are given for an option, and none is on offer just now")
    frames, option = _under_way(runner, runner.frames), None
    if isinstance(asked, Offering) and answer != PASS:
        found, _ = resolve(runner, asked, TypedAnswer.read(answer), runner.evaluate)
        option = found.move, found.arguments

    def alone(move: Move, arguments: Sequence[object]) -> ManeuverTrials:
        trial = trial_of(encounter.engine, move.maneuver, of, given, cast)
        return ManeuverTrials(
            encounter.engine, encounter.lowered, trial, going_back(runner, Start(runner, arguments))
        )

    is_action = isinstance(asked, Offering) and asked.event is None
    if option and ((not frames) if runner.is_at_a_mark else is_action):
        return alone(*option)
    named = _fighters_named([*runner.moves, *filter(None, [option])])
    named |= {ACTOR: asked.actor} if isinstance(asked, Offering) else {}
    try:
        trial = trial_of(encounter.engine, _at_the_end(runner), of, given, named | cast)
    except InputError as error:
        # It may speak of the option's own steps, which are gone by the end of the action.
        with suppress(InputError):
            if option and is_action:
                return alone(*option)
        raise error from None
    start = Start(runner, (runner.fight, None))
    if isinstance(asked, Offering) and runner.is_at_a_mark:
        prepare = going_back(runner, start, _answered(frames, asked, option, runner.gifts))
    else:
        step = (
            {"answer": _label(asked, answer)}
            if isinstance(asked, Choosing)
            else {"answer": answer, "new": True}
        )
        prepare = _from_mid_roll(setup, stretch._replace(steps=[*stretch.steps, step]), runner, start)
        if not is_sampled:
            fault = Fault(
                "limit", "this is asked in the middle of a roll, from where there are no exact odds", ""
            )
            raise to_be_estimated(fault, rolls=_ROLLS_FROM_MID_ROLL).at(typed_formula("option", answer).span)
    return ManeuverTrials(encounter.engine, encounter.lowered, trial, prepare)


def at_stake(runner: StepRunner) -> str | None:
    """Whom the action that is under way is aimed at, or else whoever is asked to react."""
    for move, arguments in reversed(runner.moves):
        if move.name in ROUNDS_AND_TURNS:
            break
        named = _fighters_named([(move, arguments)])
        if others := [one for name, one in named.items() if name != ACTOR and one is not named.get(ACTOR)]:
            return others[0].name
    asked = runner.question
    return asked.actor.name if isinstance(asked, Offering) and asked.event is not None else None


def _under_way(runner: Runner, frames: Sequence[Frame]) -> list[Frame]:
    """Those of the action that is being made, without the turns and rounds around it."""
    inner: list[Frame] = []
    for frame in frames:
        name = runner.compiled.by_id[frame.maneuver].name if isinstance(frame, Performing) else ""
        if name in ROUNDS_AND_TURNS or name.startswith(AFTERMATH):
            break
        inner.append(frame)
    offers = [at for at, frame in enumerate(inner) if isinstance(frame, Offered)]
    del inner[offers[-1] if offers else len(inner) :]
    # A trigger cannot go on without the maneuver that set it off.
    while inner and not isinstance(last := inner[-1], Changing):
        if isinstance(last, Performing) and not runner.compiled.by_id[last.maneuver].maneuver.is_trigger:
            break
        inner.pop()
    return inner


def _answered(frames: list[Frame], offering: Offering, option: Pick | None, gifts: int) -> list[Frame]:
    """The frames just after the answer, before anything has come of it."""
    if not frames:
        return []
    asking, *outer = frames
    assert isinstance(asking, Offered | Reacting)
    if option is None:
        if isinstance(asking, Offered):
            return outer
        return [
            asking._replace(fighters=asking.fighters[1:], trigger=asking.trigger + (not asking.fighters[1:])),
            *outer,
        ]
    move, arguments = option
    if isinstance(asking, Offered):
        taken = [count + (one is move) for count, one in zip(asking.taken, offering.moves, strict=True)]
        asking = asking._replace(taken=tuple(taken))
    values = (*arguments, *[UNSET] * (len(value_types(move.maneuver)) - len(arguments)))
    return [Performing(move.maneuver.rule.id, UNSET, gifts, (), values), asking, *outer]


def _fighters_named(running: Sequence[Pick]) -> dict[str, Thing]:
    """By the inputs of these maneuvers, of which the last counts most."""
    return {
        name: value
        for move, arguments in running
        for (name, given), value in zip(move.maneuver.rule.inputs.items(), arguments, strict=False)
        if given.type == FIGHTER and isinstance(value, Thing)
    }


def _at_the_end(runner: StepRunner) -> Maneuver:
    """It does nothing, and so answers for the state that it is made in."""
    rule = runner.moves[-1][0].maneuver.rule
    inputs = {name: rule.inputs[name] for name in (FIGHT, EVENT)}
    slots = {given.slot: rule.slots[given.slot] for given in inputs.values()}
    return Maneuver(replace(rule, name=UNDER_WAY, inputs=inputs, slots=slots), (), quiet=True)


def _label(asked: Choosing, answer: str) -> str:
    if (label := chosen(answer, list(asked.choices), asked.subject)) is None:
        choices = [label_words(one, asked.type) for one in asked.choices]
        raise InputError(f"'{answer}' is not one of the choices; {suggest(answer, choices)}")
    return label


def _from_mid_roll(setup: Setup, stretch: Stretch, waiting: StepRunner, start: Start) -> Prepare:
    """There is no position within a formula, so each try plays its faces so far again, and on to the next mark."""
    things = position_of(waiting, known=waiting.founding)[1]
    control = Control((GM, *(waiting.field(one, "side") for one in waiting.fighters)), False)

    def prepare(new: Runner, move: Move) -> Start:
        ahead = replayed(replace(setup, seed=new.rng.getrandbits(48)), stretch, control, waiting.marks + 1)
        position, _ = position_of(ahead, _under_way(ahead, ahead.frames), ahead.founding)
        restore(new, position, things[: len(position.things)])
        return start

    return prepare
