"""Runs a play example."""

from functools import partial

from rulewright.api.engine import Engine
from rulewright.api.examples import Mismatch, Sample, check_odds
from rulewright.api.fights.trials import Experiment
from rulewright.base.errors import Fault
from rulewright.book.model import Entry
from rulewright.check.play.examples import PlayExample, lower_play_example
from rulewright.play.bout import Arguments, Bout, Lineup, placed_in_play
from rulewright.play.rehearsal import Rehearsal
from rulewright.play.script import Move
from rulewright.play.snapshots import Snapshot
from rulewright.play.state import Unfinished
from rulewright.report.fight_log import events_text
from rulewright.roll.sources import ListedDice
from rulewright.values.notation import spoken

_MEND = "mend the example or the rule"


def run_play_example(engine: Engine, entry: Entry, sample: Sample) -> None:
    """Raises `Mismatch`, or the error that playing it met."""
    example = lower_play_example(engine.book, entry)
    engine = engine.for_book(example.book)
    if example.chances:
        trial, expected = example.chances
        check_odds(
            engine,
            expected,
            Experiment(engine, example.encounter, trial, partial(_prepare, example)).odds(sample),
        )
    if example.state or not example.chances:
        _play(engine, entry, example)


def _prepare(example: PlayExample, bout: Bout, move: Move) -> tuple[Arguments, Snapshot]:
    bout.set_up()
    if not example.follows_policies:
        bout.policies = dict.fromkeys(
            (fighter.name for fighter in bout.fighters),
            dict.fromkeys(bout.script.moves.values(), lambda *_: 0),
        )
    return (bout.fight, None, *bout.fighters), Snapshot(bout)


def _play(engine: Engine, entry: Entry, example: PlayExample) -> None:
    dice = ListedDice(example.dice)
    bout = Rehearsal(
        example.book,
        Lineup(engine.script, example.encounter),
        dice,
        example.answers,
        example.follows_policies,
    )
    try:
        bout.set_up()
        try:
            bout.perform(example.scene, example.encounter.program)
        except Unfinished:
            bout.record("note", "the limit of rounds is reached")
        _check(engine, entry, example, bout)
        dice.check_all_used()
    except (Fault, RecursionError) as error:
        fault = placed_in_play(error, engine.script)
        if isinstance(fault, Mismatch) or (
            fault.code in ("dice-count", "bad-face") and not entry.get("error")
        ):
            message = fault.message if isinstance(fault, Mismatch) else f"'{entry.name}': {fault.message}"
            mismatch = Mismatch(
                "example", message, fault.hint, fault.span if isinstance(fault, Mismatch) else entry.span
            )
            mismatch.explanation = events_text([event for _, event in engine.chronicler(bout).events()])
            raise mismatch from None
        raise fault.public(entry.span) from None


def _check(engine: Engine, entry: Entry, example: PlayExample, bout: Rehearsal) -> None:
    if bout.answers:
        who, answer = bout.answers[0]
        hint = bout.refusal or "answers are taken in order, each by the first choice that it fits"
        raise Mismatch(
            "example", f"'{entry.name}' never uses the answer '{who}: {answer.text}'", hint, answer.span
        )
    export = engine.fast.exporter()
    for written, *queries in example.state:
        got, expected = (export(bout.view(query), query.type) for query in queries)
        if got != expected:
            message = f"'{entry.name}' leaves {written.key.text} {spoken(got)}, not {spoken(expected)}"
            raise Mismatch("example", message, _MEND, written.span)
