"""What is going on when a fight asks something, in words."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from rulewright.base.wording import listed
from rulewright.book.model import LABEL, Entry
from rulewright.check.fights.examples import GM
from rulewright.check.records import FIGHTER
from rulewright.play.answers import given_inputs, label
from rulewright.play.moves import Move
from rulewright.play.option_words import THEM, Picked, label_words, option_text, takes_an_object, title_of
from rulewright.play.runner import Arguments, Offering
from rulewright.play.stepping import Choosing, StepRunner, Throwing
from rulewright.play.things import Event, Thing
from rulewright.play.throwers import actor_of, entry_of, fighter_given, step_of, thrower_of
from rulewright.program.maneuvers import NEW, OLD, ROUNDS_AND_TURNS, Offer, formulas_in
from rulewright.program.rules import Rule, Slot
from rulewright.report.explanation import Line
from rulewright.report.gist import holds_chance
from rulewright.roll.sources import AGAIN
from rulewright.roll.trace import Visit
from rulewright.values.types import BOOLEAN, Type
from rulewright.values.words import capitalised, fighter_words, in_words, name_words, state_words

_TURN, _AID = "turn", "lend_aid"
_MOST_FIGURES = 5
_LONGEST_FIGURE = 60
_OF_ANY_THROW = {
    *("roll", "rolls", "rolled", "throw", "thrown", "die", "dice", "pool", "faces", "natural", "check", "success"),
    *("total", "outcome", "result", "previous", "one", "first", "second", "other", "others", "better", "worse"),
}  # fmt: skip
"""Words that do not say what dice are for."""


def _small(text: str) -> str:
    return text[:1].lower() + text[1:]


# Offers


def offer_text(runner: StepRunner, offering: Offering) -> str:
    who, cause, event = fighter_words(offering.actor.name), runner.moves[-1][0], offering.event
    if event is None and cause.name in (_TURN, _AID):
        return f"{who} is up" if cause.name == _TURN else f"{who} may give aid"
    if event is not None and event.path:
        return f"{who} may react: {_change(runner, event, offering.moves[0])}"
    move, arguments = _deed(runner)
    actor, title = actor_of(move, arguments), _small(title_of(move.maneuver))
    if actor is None or actor is offering.actor:
        return f"{who} {'has a choice' if event is None else 'may react'}, as part of '{title}'"
    is_over = event is not None and offering.moves[0].name in move.maneuver.listeners["after"].triggers
    doing = _doing(runner, move, arguments, offering.actor, is_over=is_over and move is cause)
    return f"{who} may {'respond' if event is None else 'react'}: {fighter_words(actor.name)} {doing}"


def _deed(runner: StepRunner) -> tuple[Move, Arguments]:
    """What someone picked, rather than the maneuver within it that does the work."""
    maneuvers = runner.compiled.program.maneuvers.values()
    offers = (effect.action for one in maneuvers for effect in one.effects)
    offered = {name for action in offers if isinstance(action, Offer) for name in action.maneuvers}
    for move, arguments in reversed(runner.moves):
        if move.name in offered or (move.maneuver.is_trigger and move.maneuver.policy):
            return move, arguments
        if move.name in ROUNDS_AND_TURNS:
            break
    return runner.moves[-1]


def _doing(runner: StepRunner, move: Move, arguments: Arguments, asked: Thing, *, is_over: bool) -> str:
    given = [one for one in given_inputs(move, arguments) if one[2].kind == "sheet"]
    picked = [Picked(name, label(runner, value, type), type) for name, value, type in given]
    picked = [one._replace(label=THEM) if one.label == asked.name else one for one in picked]
    if picked and takes_an_object(move.maneuver, picked[0]) and not is_over:
        return f"is trying to {_small(option_text(move.maneuver, picked))}"
    targets = [label_words(one.label, one.type) for one in picked if one.type == FIGHTER]
    title = _small(title_of(move.maneuver))
    return f"{'has used' if is_over else 'is using'} {title}{f' on {listed(targets)}' * bool(targets)}"


def change_values(runner: StepRunner, event: Event) -> tuple[str, Any, Any]:
    """Labels for the owner and for the old and the new value; for a condition, how many there are."""
    watched = runner.compiled.program.watched[event.path]
    is_condition = watched.name in runner.compiled.program.conditions
    old, new = (
        len(value) if is_condition else label(runner, value, watched.type)
        for value in (event[OLD](), event[NEW]())
    )
    return label(runner, event[watched.sheet](), Type("sheet", watched.sheet)), old, new


def _change(runner: StepRunner, event: Event, trigger: Move) -> str:
    watched = runner.compiled.program.watched[event.path]
    owner, old, new = change_values(runner, event)
    owner = fighter_words(owner) if watched.sheet == FIGHTER.name else f"the {name_words(owner)}"
    is_coming = trigger.name in watched.listeners["before"].triggers
    if isinstance(new, int) or watched.type == BOOLEAN:
        state = state_words(watched.name, new > old if isinstance(new, int) else new == "yes")
        return f"{'unless this is stopped, ' * is_coming}{owner} {state}"
    old, new = (label_words(value, watched.type) for value in (old, new))
    return f"{owner}'s {name_words(watched.name)} {'would go' if is_coming else 'went'} from {old} to {new}"


# Choices


def choice_text(runner: StepRunner, asked: Choosing) -> str:
    fighter, parts = thrower_of(runner), [capitalised(fighter_words(asked.who))]
    # Where a side picks a fighter, the one whose maneuver it is may only stand for the side.
    is_for_another = fighter and asked.who == asked.side != fighter.name and asked.type != FIGHTER
    if fighter and is_for_another and asked.side in (GM, runner.field(fighter, "side")):
        parts.append(f"for {fighter_words(fighter.name)}")
    labels, subject = _labels(runner, fighter), name_words(asked.subject)
    if any(step.name == asked.subject and _label(step) for step in _steps_in_hand(runner)[-1:]):
        subject = labels.pop()
    who = ", ".join(parts) + f" ({', '.join(labels)})" * bool(labels)
    if asked.type == BOOLEAN or subject.endswith("?"):
        return f"{who}: {subject.removesuffix('?')}?"
    return f"{who}{',' * (len(parts) > 1)} chooses {subject}"


def figures_text(runner: StepRunner, lines: Sequence[Line]) -> str:
    """The latest few. Whoever has a choice to make needs more of them than whoever only has to throw."""
    is_choice, vague = isinstance(runner.question, Choosing), _vague_words(runner)
    owners = filter(None, (entry_of(runner, visit.rule) for visit, _ in runner.in_hand()))
    steps = {name: step for owner in owners for name, step in owner.entries("steps").items()}
    figures: dict[str, str] = {}
    first: dict[str, str] = {}  # Of the steps that share a label, the later ones only add to the roll.
    for line in lines:
        label = _label(step := steps.get(line.name))
        if _is_nameless(step) or (isinstance(line.value, list) and str in map(type, line.value)):
            continue
        name = label if label and not label.endswith("?") else name_words(line.name)
        is_number, is_thrown = type(line.value) is int, holds_chance(line)
        if is_choice:
            is_told = is_thrown or (is_number and line.value)
        else:
            is_plain = is_thrown and not isinstance(line.value, dict | list)
            is_told = (is_plain or (is_number and line.modifiers)) and _is_telling(name, vague)
        words = in_words(line.value)
        is_told = is_told and first.setdefault(name, line.name) == line.name
        if is_told and line.name.isidentifier() and len(words) <= _LONGEST_FIGURE:
            figures.pop(line.name, None)
            figures[line.name] = f"{name} {f'({words})' if isinstance(line.value, dict) else words}"
    is_worth_telling = figures and (is_choice or any(map(holds_chance, lines)))
    return f"So far: {', '.join([*figures.values()][-_MOST_FIGURES:])}." if is_worth_telling else ""


def _vague_words(runner: StepRunner) -> set[str]:
    return _OF_ANY_THROW | {
        word for name in runner.compiled.program.dice for word in name.casefold().split("_")
    }


def _is_telling(name: str, vague: Collection[str]) -> bool:
    return any(word not in vague for word in name_words(name).casefold().split())


# Labels


def _label(entry: Entry | None) -> str:
    return " ".join(entry.text(LABEL).split()) if entry else ""


def _is_nameless(entry: Entry | None) -> bool:
    """With `label: ""`."""
    return bool(entry and entry.get(LABEL)) and not _label(entry)


def _own_calls(runner: StepRunner) -> list[tuple[Visit, Slot | None]]:
    """From the innermost maneuver or condition inwards."""
    in_hand = runner.in_hand()
    starts = [at for at, (visit, _) in enumerate(in_hand) if visit.rule.kind in ("maneuver", "condition")]
    return in_hand[starts[-1] if starts else 0 :]


def _steps_in_hand(runner: StepRunner) -> list[Entry]:
    return [step for call in _own_calls(runner) if (step := step_of(runner, *call))]


def _effect_in_hand(runner: StepRunner, rule: Rule) -> Entry | None:
    program, model = runner.compiled.program, runner.book.model
    if rule.kind != "maneuver":
        then = (kind := program.conditions.get(rule.name)) and kind.then
        effects, written = (
            (then.effects, model["conditions"][rule.name].entries("then")) if then else ((), {})
        )
    else:
        effects, written = (
            program.maneuvers[rule.name].effects,
            model["maneuvers"][rule.name].entries("effects"),
        )
    running = {id(event.what) for event in runner.open_events}
    return next((written.get(one.name) for one in effects if running & {*map(id, formulas_in(one))}), None)


def _labels(runner: StepRunner, fighter: Thing | None) -> list[str]:
    """What the book calls all that is being worked out, outermost first."""
    entries: list[Entry | None] = []
    labels = []
    for visit, slot in _own_calls(runner):
        entry = entry_of(runner, visit.rule)
        if visit.rule.kind == "rule":
            entries.append(entry)
        elif visit.rule.kind in ("maneuver", "condition") and not slot:
            entries.append(_effect_in_hand(runner, visit.rule))
        if visit.rule.kind == "maneuver" and _is_nameless(entry):
            labels.append(_served(runner, fighter))
        entries.append(step_of(runner, visit, slot))
    return [*dict.fromkeys(filter(None, [*labels, *map(_label, entries)]))]


def _served(runner: StepRunner, fighter: Thing | None) -> str:
    """The maneuver that a nameless one does the work of."""
    for move, arguments in reversed(runner.moves):
        if move.name in ROUNDS_AND_TURNS:
            break
        if not _is_nameless(entry_of(runner, move.maneuver.rule)):
            actor, title = actor_of(move, arguments), _small(title_of(move.maneuver))
            return (
                title
                if actor is None or actor is fighter
                else f"against {fighter_words(actor.name)}'s {title}"
            )
    return ""


# Dice


def dice_text(
    runner: StepRunner, asked: Throwing, thrower: Thing | None, dice: str, parts: Sequence[str] = ()
) -> str:
    """`parts` are steps that each throw only some of the dice, and so do not say what they are for."""
    who = capitalised(fighter_words(thrower.name if thrower else "gm"))
    again = " again" * asked.subject.endswith(AGAIN)
    return f"{', '.join(filter(None, [who, _purpose(runner, thrower, parts)]))}: throw {dice}{again}"


def _purpose(runner: StepRunner, thrower: Thing | None, parts: Sequence[str]) -> str:
    """With no label, the innermost step or rule whose name says something, after its maneuver if that is the thrower's own."""
    if labels := _labels(runner, thrower):
        return labels[0] + f" ({', '.join(labels[1:])})" * (len(labels) > 1)
    vague, own = _vague_words(runner), _own_calls(runner)
    vague |= {word for one in _steps_in_hand(runner) if _is_nameless(one) for word in one.name.split("_")}
    vague |= {word for part in parts for word in part.casefold().split("_")}
    step = next(_telling_names(own, vague), "")
    if not own or own[0][0].rule.kind != "maneuver":
        return step
    maneuver = runner.compiled.program.maneuvers[own[0][0].rule.name]
    title = _small(title_of(maneuver))
    is_own = fighter_given(own[0][0], "actor") is thrower and maneuver.name not in ROUNDS_AND_TURNS
    is_step_of_maneuver = own[0][1] is not None and step == name_words(own[0][1].label)
    if is_own and is_step_of_maneuver and not set(step.split()) - vague <= set(title.split()):
        return f"{title} ({step})"
    return step or title


def _telling_names(calls: Sequence[tuple[Visit, Slot | None]], vague: Collection[str]) -> Iterator[str]:
    for visit, slot in reversed(calls):
        step = slot.label if slot and slot.label.replace(" ", "_").isidentifier() else ""
        rule = visit.rule.name if visit.rule.kind in ("rule", "table") else ""
        # A step such as `saved` is a verdict, and its rule says better what is thrown for.
        names = (rule, step) if step.endswith("ed") else (step, rule)
        yield from (name_words(name) for name in names if _is_telling(name, vague))
