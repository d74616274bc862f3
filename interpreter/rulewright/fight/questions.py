"""What a fight tells its caller: the question that is waiting, and how everyone stands."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from rulewright.ask.catalog import InputInfo, inputs_info
from rulewright.ask.engine import Engine
from rulewright.base.errors import Fault
from rulewright.play.answers import PASS, given_inputs, label, labelled, open_inputs, why_barred
from rulewright.play.carrying import SEAT, places
from rulewright.play.compiled import FIRST_INPUT, Move
from rulewright.play.runner import Offering
from rulewright.play.session import Choosing, Session, Throwing
from rulewright.play.things import Thing
from rulewright.program.rules import RecordField, rule_id
from rulewright.report.fight_log import condition_text
from rulewright.roll.sources import Handful
from rulewright.values.types import Type

ROLL = "roll"
STATUS = "status"


@dataclass(frozen=True, slots=True)
class Option:
    answer: str
    """What to pass to `Fight.answer`."""
    maneuver: str | None = None
    inputs: Mapping[str, str] = field(default_factory=dict)
    """Those that are picked from a list."""
    barred: str = ""
    """Why it cannot be made; empty if it can."""
    doc: str = ""
    open_inputs: tuple[InputInfo, ...] = ()
    """Those that have a default, which `name=value` in the answer replaces."""


@dataclass(frozen=True, slots=True)
class Question:
    kind: Literal["action", "reaction", "choice", "dice"]
    who: str
    """A fighter, a side, or `gm`."""
    side: str
    subject: str
    """The maneuver that offers an action or is reacted to, or the step that a choice or throw is for."""
    options: tuple[Option, ...]
    barred: tuple[Option, ...]
    suggestion: str
    """The answer that the book's policy gives. For dice it is `roll`, which has Rulewright throw them."""
    dice: Handful | None = None
    so_far: str = ""
    """What the rule that asks has worked out."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """A fighter, or the fight itself, as it stands."""

    name: str
    side: str
    out: bool
    fields: Mapping[str, Any]
    """Stored and derived. Another thing goes by its name, and its own fields follow as `weapon.ammo`."""
    conditions: tuple[str, ...]
    notable: tuple[str, ...]
    """The fields worth showing at a glance: positions, those tagged `status`, and those that have changed."""


def question_of(engine: Engine, session: Session) -> Question | None:
    asked = session.question
    if asked is None:
        return None
    if isinstance(asked, Offering):
        return _offering(engine, session, asked)
    so_far = engine.log_teller(session).so_far()
    if isinstance(asked, Throwing):
        actors = [arguments[FIRST_INPUT - 1] for move, arguments in session.moves if move.maneuver.has_actor]
        who, side = session.chooser_of(actors[-1] if actors else "")
        subject = ", ".join(filter(None, [session.moves[-1][0].name if session.moves else "", asked.subject]))
        return Question("dice", who, side, subject, (), (), ROLL, asked.handful, so_far)
    assert isinstance(asked, Choosing)
    return Question(
        "choice",
        asked.who,
        asked.side,
        asked.subject,
        tuple(map(Option, asked.choices)),
        (),
        asked.default,
        None,
        so_far,
    )


def _offering(engine: Engine, session: Session, offering: Offering) -> Question:
    options = [option for move in offering.moves for option in _options(engine, session, offering, move)]
    cause, arguments = session.moves[-1]
    subject = cause.name
    if offering.event is not None:
        inputs = [
            f"{name}={label(session, value, type)}" for name, value, type in given_inputs(cause, arguments)
        ]
        owner = f"{arguments[FIRST_INPUT - 1].name}'s " if cause.maneuver.has_actor else ""
        subject = owner + " ".join([cause.name, *inputs])
    return Question(
        "action" if offering.event is None else "reaction",
        *session.chooser_of(offering.actor),
        subject,
        (*(option for option in options if not option.barred), Option(PASS)),
        tuple(option for option in options if option.barred),
        session.answer_for(offering, session.by_policy(offering)),
    )


def _options(engine: Engine, session: Session, offering: Offering, move: Move) -> list[Option]:
    entry = engine.book.model["maneuvers"][move.name]
    free = open_inputs(offering, move)
    infos = tuple(info for info in inputs_info(engine.book, entry, move.maneuver.rule) if info.name in free)
    options = {
        str(one): Option(
            str(one),
            move.name,
            one.labels,
            why_barred(session, offering, move, one.arguments),
            entry.doc,
            infos,
        )
        for one in labelled(session, offering, move)
    }
    return list(options.values()) or [
        Option(move.name, move.name, {}, "there is nothing to choose for it", entry.doc, infos)
    ]


def stored_values(session: Session, thing: Thing) -> dict[str, Any]:
    """A thing's stored fields as they are, with those of the things that it alone holds."""
    values = {}
    for name, position, type in session.compiled.stored(thing.sheet):
        value = values[name] = thing[position]
        if type.kind == "sheet" and type.name != "fighter":
            values |= {f"{name}.{inner}": value[at] for inner, at, _ in session.compiled.stored(type.name)}
    return values


def sheet_of(engine: Engine, session: Session, thing: Thing, at_start: Mapping[str, Any]) -> Sheet:
    book, explainer = engine.book, engine.explainer()
    maker = book.program.rules[rule_id("sheet", thing.sheet)]
    now = stored_values(session, thing)
    fields: dict[str, Any] = {}
    notable: list[str] = []
    conditions: list[str] = []

    def add(owner: Thing, prefix: str) -> None:
        declared = book.model["sheets"][owner.sheet].entries() if owner.sheet in book.model["sheets"] else {}
        for name, shape in book.program.records[Type("sheet", owner.sheet)].items():
            path = prefix + name
            if shape.position is not None and name in session.live and name not in declared:
                conditions.extend(prefix + _condition(engine, session, one) for one in owner[shape.position])
                continue
            if shape.position is None:
                fields[path] = _derived(engine, shape, owner)
            else:
                fields[path] = explainer.value(owner[shape.position], shape.type)
            tags = declared[name].tags if name in declared else []
            swapped = prefix and now.get(prefix[:-1]) is not at_start.get(prefix[:-1])
            changed = path in now and path in at_start and now[path] != at_start[path] and not swapped
            is_place = (
                not prefix
                and thing.sheet == "fighter"
                and name in maker.inputs
                and name not in SEAT
                and places(maker, name)
            )
            if STATUS in tags or ((is_place or changed) and "quiet" not in tags):
                notable.append(path)
            if (
                shape.position is not None
                and shape.type.kind == "sheet"
                and shape.type.name != "fighter"
                and not prefix
            ):
                add(owner[shape.position], f"{name}.")

    add(thing, "")
    if thing is session.fight:
        notable = [name for name in notable if name not in ("fighters", "order", "waiting")]
        return Sheet(thing.name, "", False, fields, tuple(conditions), tuple(notable))
    return Sheet(thing.name, fields["side"], bool(fields["out"]), fields, tuple(conditions), tuple(notable))


def _derived(engine: Engine, shape: RecordField, thing: Thing) -> Any:
    """None where it cannot be worked out, such as the first of an empty list."""
    assert shape.rule
    try:
        value = engine.fast.function(engine.book.program.rules[shape.rule])(engine.fast.quiet_run(), thing)
    except Fault:
        return None
    return engine.explainer().value(value, shape.type)


def _condition(engine: Engine, session: Session, condition: Thing) -> str:
    record = list(condition)
    record[session.compiled.fields[condition.sheet]["lasts"]] = session.time_left(condition)
    return condition_text(session, engine.explainer(), condition.sheet, record)
