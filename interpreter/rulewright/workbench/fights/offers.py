"""A fight's question as the page asks it: one entry for each maneuver, the likeliest first."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rulewright.ask.catalog import InputInfo
from rulewright.check.records import FIGHTER
from rulewright.fight import prospects
from rulewright.fight.foresight import at_stake
from rulewright.fight.ground import Ground
from rulewright.fight.live import LiveFight
from rulewright.fight.questions import Option, Question
from rulewright.play.answers import Labelled, label, labelled
from rulewright.play.moves import Move
from rulewright.play.option_words import label_words
from rulewright.play.runner import Offering
from rulewright.play.stepping import Choosing, StepRunner
from rulewright.play.things import Thing
from rulewright.play.throwers import thrower_of
from rulewright.program.maneuvers import Place
from rulewright.values.words import in_words, name_words
from rulewright.workbench.asking.rolling import trace_json
from rulewright.workbench.glances import Glances

_MOST_DETAILED = 60
"""Of one maneuver's options, how many have their usual values and their area worked out."""
_EVENTS_RECALLED = 400


def choices_json(fight: LiveFight, question: Question, glances: Glances) -> dict[str, Any]:
    """What is added to a question that is no throw."""
    runner, asked = fight.runner, fight.runner.question
    if isinstance(asked, Offering):
        return _offer(fight, question, asked, glances) | {"at_stake": at_stake(runner)}
    if not isinstance(asked, Choosing):
        return {}
    chooser = runner.cast.get(asked.who) or thrower_of(runner)
    is_own = chooser and asked.type != FIGHTER and runner.field(chooser, "side") == asked.side
    return {
        "choices": [{"answer": one.answer, "text": one.text, "doc": one.doc} for one in question.options],
        "at_stake": at_stake(runner),
        "of_fighters": asked.type == FIGHTER,
        "left": glances.stocks(chooser) if chooser and is_own else [],
    }


def ranked(
    runner: StepRunner, offering: Offering, move: Move, options: Iterable[Option]
) -> list[tuple[Any, Labelled]]:
    """Those of its options, each with its rating, the best first."""
    runner.refill()
    known = {str(one): one for one in reversed(labelled(runner, offering, move))}
    rated = [
        (
            0 if one.barred else prospects.rating(runner, offering, move, known[one.answer].arguments),
            known[one.answer],
        )
        for one in options
        if one.answer in known
    ]
    return sorted(rated, key=lambda pair: -max(pair[0], 0))


def _offer(fight: LiveFight, question: Question, offering: Offering, glances: Glances) -> dict[str, Any]:
    runner, ground = fight.runner, Ground(fight, offering)
    events = [event for _, event in fight.told(_EVENTS_RECALLED)]
    done = [event.what for event in events if event.kind == "maneuver" and event.who == question.who]
    habits, offered, barred = Counter(done), [], []
    purses: dict[tuple[Thing, Place], None] = {}
    for move in offering.moves:
        options = [one for one in (*question.options, *question.barred) if one.maneuver == move.name]
        runner.refill()
        purses |= dict.fromkeys(prospects.purses(runner, offering, move))
        # What is barred only by where the book would aim it may yet be aimed elsewhere.
        if options[0].barred and ground.aimed_by(move):
            some = labelled(runner, offering, move)[:1]
            if some and any(not one.barred for one in ground.aims(some[0])):
                options = [replace(one, barred="") for one in options]
        if options[0].barred:
            barred.append(
                {
                    "maneuver": move.name,
                    "title": options[0].title,
                    "doc": options[0].doc,
                    "why": options[0].barred,
                }
            )
        else:
            rated = ranked(runner, offering, move, options)
            offered.append((rated[0][0], move, _maneuver(runner, ground, options, [one for _, one in rated])))
    names = {move.name for _, move, _ in offered}
    last = next((name for name in reversed(done) if name in names), None)
    suggested = question.suggestion.partition(" ")[0]

    def rank(entry: tuple[Any, Move, Any]) -> tuple[Any, ...]:
        rating, move, _ = entry
        return move.name != suggested, move.name != last, -max(rating, 0), -habits[move.name], not move.policy

    held = [(payer, place) for payer, place in purses if isinstance(payer, Thing)]
    rolled = [pair for pair in held if offering.event is None and glances.comes_from_a_roll(pair[1])]
    return {
        "maneuvers": [
            shown
            | {"is_unlikely": rating <= 0 and "unlikely" in runner.book.model["maneuvers"][move.name].tags}
            for rating, move, shown in sorted(offered, key=rank)
        ],
        "barred": barred,
        "left": glances.left_in(rolled or held, offering.actor),
        "roll": _roll(fight) if rolled else None,
    }


def _maneuver(
    runner: StepRunner, ground: Ground, options: list[Option], best_first: list[Labelled]
) -> dict[str, Any]:
    best, first, by_answer = best_first[0], options[0], {one.answer: one for one in options}
    move = best.move
    types = {name: given.type for name, given in move.maneuver.rule.inputs.items()}
    written = runner.book.model["maneuvers"][move.name].entries("inputs")

    def picked(name: str) -> dict[str, Any]:
        said = move.maneuver.labels.get(name, {})
        listing = dict.fromkeys(one.inputs[name] for one in options)
        values = [[one, name_words(said.get(one, "")) or label_words(one, types[name])] for one in listing]
        return {"name": name, "type": str(types[name]), "doc": written[name].doc, "values": values}

    def option(place: int, one: Labelled) -> dict[str, Any]:
        told = by_answer[str(one)]
        found: dict[str, Any] = {
            "answer": told.answer,
            "inputs": one.labels,
            "text": told.text,
            "barred": told.barred,
        }
        if place < _MOST_DETAILED and not told.barred:
            runner.refill()
            values = {
                given.name: prospects.usual(runner, move, one.arguments, given.name)
                for given in first.open_inputs
            }
            found["usual"] = {
                name: label(runner, value, types[name]) for name, value in values.items() if value is not None
            }
            found["caught"] = prospects.caught(runner, move, one.arguments)
            found["price"] = prospects.price(prospects.payments(runner, move, one.arguments))
        return found

    def free(given: InputInfo) -> dict[str, Any]:
        is_number = types[given.name].is_numeric
        low, high = prospects.bounds(runner, move, best.arguments, given.name) if is_number else (None, None)
        limits = {
            "min": None if low is None else in_words(low),
            "max": None if high is None else in_words(high),
        }
        return {"name": given.name, "type": given.type, "doc": given.doc, "choices": given.choices, **limits}

    aimed = ground.aimed_by(move)
    moves = not aimed and ground.moves(best)
    return {
        "maneuver": move.name,
        "title": first.title,
        "doc": first.doc,
        "picked": [picked(name) for name in best.labels],
        "free": [free(given) for given in first.open_inputs],
        "options": [option(*pair) for pair in enumerate(best_first)],
        "place": "aim" if aimed else "move" if moves else None,
        "place_inputs": aimed or (ground.measured_by(best) if moves else []),
    }


def _roll(fight: LiveFight) -> dict[str, Any] | None:
    """The throw whose points are being spent: of those in this action, the latest by a maneuver that is still running."""

    def has_dice(lines: list[dict[str, Any]]) -> bool:
        return any(line["dice"] or has_dice(line["steps"]) for line in lines)

    running, thrown = {move.name for move, _ in fight.runner.moves}, []
    for _, event in reversed(fight.told_and_untold(_EVENTS_RECALLED)):
        if has_dice(trace := event.to_json()["trace"]):
            thrown.append((event.what in running, event.text, trace))
        if event.text and not event.depth:
            break
    if not thrown:
        return None
    _, text, trace = max(thrown, key=lambda one: one[0])
    return {"text": text, "trace": trace_json(trace)}
