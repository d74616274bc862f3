"""What a fighter's card says of them: how they are hurt, what they hold, and what they have left to spend."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from rulewright.ask.engine import Engine
from rulewright.base.errors import Fault
from rulewright.check.chance import paid_from
from rulewright.check.places import FLEETING, QUIET, STATUS
from rulewright.check.play.refills import refills_of
from rulewright.fight.places import declared, fighters_axes
from rulewright.fight.sheets import Sheet
from rulewright.play.sheets import SEAT
from rulewright.play.stepping import StepRunner
from rulewright.play.things import Thing
from rulewright.program.maneuvers import Offer, Place
from rulewright.program.nodes import Const
from rulewright.program.rules import rule_id
from rulewright.program.whole import Program
from rulewright.report.standing import field_phrases, path_words
from rulewright.values.types import Type
from rulewright.values.words import fighter_words, in_words, name_words

_LONGEST = 28


class Stat(NamedTuple):
    name: str
    value: str
    """Empty for a yes or a no, which is all in the name."""
    most: str = ""
    is_minor: bool = False
    """The first to go where room is short."""


class Budgets(NamedTuple):
    """Fields, as `sheet.field`."""

    spent: frozenset[str]
    """Those that a cost is taken from."""
    picked: frozenset[str]
    """Those that pay for what a player picks."""
    in_turn: frozenset[str]
    """Those that pay for what a turn offers."""
    refilled: frozenset[str]


@lru_cache(maxsize=8)
def _budgets_of(program: Program) -> Budgets:
    maneuvers = program.maneuvers
    offered = {
        name: {
            other
            for one in maneuver.effects
            if isinstance(one.action, Offer)
            for other in one.action.maneuvers
        }
        for name, maneuver in maneuvers.items()
    }
    triggers = {name for name, one in maneuvers.items() if one.is_trigger and one.policy}
    choosing = [rule for rule in program.rules.values() if rule.choice]
    bought = filter(None, (paid_from(node) for rule in choosing for node in rule.reach(*rule.roots())))

    def costs(names: Iterable[str]) -> frozenset[str]:
        return frozenset(cost.path for name in names for cost in maneuvers[name].costs)

    return Budgets(
        costs(maneuvers) | {place.path for place in bought},
        costs(triggers.union(*offered.values())),
        costs(offered.get("turn", ())),
        frozenset(map(".".join, refills_of(program))),
    )


class Glances:
    def __init__(self, runner: StepRunner, engine: Engine) -> None:
        self._runner, self._budgets = runner, _budgets_of(runner.book.program)
        self._book, self._explainer, self._fast = runner.book, engine.explainer(), engine.fast
        self._axes = fighters_axes(self._book)
        entries = self._runner.compiled.roster_names.items()
        self._roster = {(sheet, name): record for (sheet, record), name in entries if sheet != "fighter"}

    def of(self, sheet: Sheet, thing: Thing, *, is_up: bool = False) -> list[Stat]:
        """What has `status` or `out_of` comes first, then what has become of them, their gear, their turn, and what matters least."""
        fields, stored = declared(self._book, thing.sheet), self._runner.compiled.fields[thing.sheet]
        hidden = {*SEAT, *self._axes} if thing.sheet == "fighter" else {"fighters", "order", "waiting"}
        found: list[tuple[int, Stat]] = []
        for name, field in fields.items():
            is_status, is_notable = STATUS in field.tags, name in sheet.notable
            if name in hidden:
                continue
            if field.get("out_of"):
                most = self.most(thing, name)
                is_status = is_status or bool(most)
                rank, stats = (
                    1,
                    [Stat(name_words(name), in_words(sheet.fields[name]), most)] * (is_status or is_notable),
                )
            elif name not in stored:
                rank, stats = 1, _phrased(name, sheet.fields[name]) if is_notable else []
            elif QUIET in field.tags and not is_status:
                rank, stats = 3, self._budget(thing, name, is_up=is_up)
            elif (type := self._type(thing, name).innermost).kind == "sheet" and type.name != "fighter":
                rank, stats = 2, [*self._gear(thing, name, sheet.notable)]
            else:
                rank, stats = 1, self._own(thing, name, is_notable=is_notable)
            is_leading = is_status and rank == 1
            found += [
                (0, one._replace(is_minor=False)) if is_leading else (4 if one.is_minor else rank, one)
                for one in stats
            ]
        return [one for _, one in sorted(found, key=lambda pair: pair[0]) if len(one.value) <= _LONGEST]

    def _budget(self, thing: Thing, name: str, *, is_up: bool) -> list[Stat]:
        """A turn's while it lasts, and any other once it is used up."""
        path, budgets = f"{thing.sheet}.{name}", self._budgets
        is_used_up = (
            path in budgets.refilled and not self._runner.field(thing, name) and self._as_new(thing, name)
        )
        is_news = path in budgets.picked and is_used_up and not self._runs_down(name)
        is_shown = is_up if path in budgets.in_turn else is_news
        count = self._count(thing, name)._replace(is_minor=not is_up)
        return [count] if is_shown and thing.sheet == "fighter" else []

    def _runs_down(self, name: str) -> bool:
        """Whether every turn takes from it, so that to have none left is usual."""
        effects = self._book.model["maneuvers"]["turn"].entries("effects").values()
        return any(
            one.text("set") == f"actor.{name}" and one.text("to").startswith("value -") for one in effects
        )

    def _own(self, thing: Thing, name: str, *, is_notable: bool) -> list[Stat]:
        """A field that this fight has changed, or that an earlier one may have."""
        field, path = declared(self._book, thing.sheet)[name], f"{thing.sheet}.{name}"
        raw, type, new = self._runner.field(thing, name), self._type(thing, name), self._as_new(thing, name)
        if not (is_notable or self._can_change(thing, name)):
            return []
        if not type.is_numeric:
            is_odd = is_notable or new not in (None, raw)
            return _phrased(name, self._explainer.value(raw, type)) if is_odd else []
        count, is_spent = self._count(thing, name), path in self._budgets.spent
        is_full = count.most == count.value
        if thing.sheet not in ("fighter", "fight"):
            is_stock = (field.get("max") and count.most) or (is_spent and not is_full and (raw or count.most))
            return [count] if is_notable or is_stock or new not in (None, raw) else []
        is_shown = is_notable or field.get("max") or (is_spent and (raw or count.most)) or (raw and new == 0)
        is_untouched = is_spent and (is_full or not (count.most or is_notable))
        is_minor = is_untouched or path in self._budgets.refilled or FLEETING in field.tags
        return [count._replace(is_minor=is_minor)] if is_shown else []

    def _gear(self, holder: Thing, field: str, notable: Collection[str]) -> Iterator[Stat]:
        """Each piece with what has become of it; or by name alone, if it may change hands."""
        held, plain = self._runner.field(holder, field), Counter[str]()
        is_one = isinstance(held, Thing)
        things = [
            one
            for one in ([held] if is_one else held)
            if isinstance(one, Thing) and holder.sheet == "fighter"
        ]
        for thing in things:
            fields, stored = declared(self._book, thing.sheet), self._runner.compiled.fields[thing.sheet]
            names = [name for name in fields if name in stored and QUIET not in fields[name].tags]
            stats = [
                one
                for name in names
                for one in self._own(thing, name, is_notable=f"{field}.{name}" in notable)
            ]
            own = name_words(field if is_one and thing.name == thing.sheet else thing.name)
            yield from (one if at else one._replace(name=f"{own} {one.name}") for at, one in enumerate(stats))
            # One that it would have by default, and that nothing has happened to, is not worth the room.
            is_given = own != name_words(declared(self._book, "fighter")[field].text("default"))
            plain[own] += not stats and (field in notable or (is_given and self._can_change(holder, field)))
        for name, number in (+plain).items():
            is_at_hand = is_one and field in notable
            yield Stat(
                "" if is_at_hand else name_words(field),
                f"{number} × " * (number > 1) + name,
                is_minor=not is_at_hand,
            )

    def _type(self, thing: Thing, name: str) -> Type:
        return self._book.program.records[Type("sheet", thing.sheet)][name].type

    def _can_change(self, thing: Thing, name: str) -> bool:
        compiled = self._runner.compiled
        return compiled.fields[thing.sheet][name] in compiled.changing.get(thing.sheet, ())

    def _as_new(self, thing: Thing, name: str) -> Any:
        """A field as the gear's roster entry has it, or else its default; None unless that is the same for everyone."""
        if record := self._roster.get((thing.sheet, thing.name)):
            return self._runner.field(record, name, thing.sheet)
        maker = self._book.program.rules[rule_id("sheet", thing.sheet)]
        slot = maker.slots[maker.inputs[name].slot]
        return slot.body.value if isinstance(slot.body, Const) else () if slot.text == "[]" else None

    def most(self, thing: Thing, name: str) -> str:
        """Its `out_of`; or the field that it starts as, if that is where it is counted down from."""
        if rule := self._book.program.rules.get(rule_id("derived", f"{thing.sheet}.{name}.out_of")):
            with suppress(Fault):
                limit = self._fast.function(rule)(self._fast.quiet_run(), thing)
                return in_words(limit) if limit else ""
        field, stored = declared(self._book, thing.sheet).get(name), self._runner.compiled.fields[thing.sheet]
        start = field.text("default").strip() if field else ""
        is_stock = field and (
            field.text("max").strip() == start or f"{thing.sheet}.{name}" in self._budgets.spent
        )
        most = self._runner.field(thing, start) if is_stock and start in stored else 0
        return in_words(most) if most else ""

    def _count(self, thing: Thing, name: str) -> Stat:
        return Stat(name_words(name), in_words(self._runner.field(thing, name)), self.most(thing, name))

    # Beside a question

    def left_in(self, purses: Iterable[tuple[Thing, Place]], asked: Thing) -> list[Stat]:
        """An empty one is left out, unless it is a turn's or a roll's, or has been fuller."""
        found = []
        for payer, place in sorted(purses, key=lambda purse: (not purse[1].quiet, purse[1].position)):
            count = self._count(payer, place.name)
            owner = f"{fighter_words(payer.name)}'s " * (payer.sheet == "fighter" and payer is not asked)
            if place.quiet or payer[place.position] or count.most:
                found.append(count._replace(name=owner + count.name))
        return found

    def stocks(self, fighter: Thing) -> list[Stat]:
        """What a choice might spend."""
        fields = declared(self._book, "fighter").items()
        names = [
            name
            for name, field in fields
            if f"fighter.{name}" in self._budgets.spent and QUIET not in field.tags
        ]
        return [self._count(fighter, name) for name in names if self._runner.field(fighter, name)]

    def comes_from_a_roll(self, place: Place) -> bool:
        """Book-keeping that is spent, but that no turn refills or draws on."""
        return place.quiet and place.path not in self._budgets.refilled | self._budgets.in_turn


def _phrased(name: str, value: Any) -> list[Stat]:
    return [
        Stat(path_words(name) if words else said, words)
        for said, words in field_phrases({name: value}).values()
    ]
