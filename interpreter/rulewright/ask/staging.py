"""Finds the fewest changes to some fighters that let one of them make a maneuver.

It watches which fields the maneuver's tests read, and tries likely values in just those.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from heapq import heappop, heappush
from itertools import count, product
from random import Random
from typing import Any, NamedTuple

from rulewright.ask.engine import Engine
from rulewright.ask.typed import Inputs, typed_formula, typed_values
from rulewright.base.errors import Fault
from rulewright.check.fights.trials import lower_setup
from rulewright.check.places import QUIET
from rulewright.check.queries import ask
from rulewright.check.records import FIGHTER
from rulewright.play.alone import as_record, set_up_for
from rulewright.play.runner import Lineup, Runner
from rulewright.play.things import Thing
from rulewright.play.watching import Spot, watched
from rulewright.program.rules import rule_id
from rulewright.roll.trace import UNSET
from rulewright.values.notation import spoken
from rulewright.values.types import Type

SLIGHT = 0.1
"""The cost of a change to a budget or a position, which leaves a fighter who they were."""

_MOST_LOOKS = 10
_MOST_OPTIONS = 8
_MOST_VALUES = 100
_NUMBERS = (1, 0, 2, 3, 5, 10, 20)
_ROUND = (1, 2, 5, 10, 20, 50, 100)
_DISTANCES = sorted({*_ROUND, 3, 4, 6, 8, 15, 30, 40, 60, 80, 150, 200})
_SEAT = ("side", "side_number", "number_in_side")


class Change(NamedTuple):
    thing: Thing
    position: int
    value: Any
    path: str
    text: str
    cost: float
    is_numeric: bool


class _Verdict(NamedTuple):
    passed: int
    """How many of the tests."""
    picked: dict[str, str] | None
    """If they all were, what was picked for the inputs that have a list to pick from."""
    reads: dict[Spot, str]
    """Each with the path of its thing."""
    is_wanted: bool


class Staged(NamedTuple):
    cost: float
    inputs: dict[str, str]
    is_wanted: bool
    """Whether the book's policy would make it."""


class Stage:
    """A maneuver among the fighters that `inputs` name. Raises `RulewrightError` or `Fault` if it cannot be set up."""

    def __init__(
        self, engine: Engine, what: str, inputs: Inputs, fixed: Collection[str], *, picks: bool = True
    ) -> None:
        """What is `fixed` is left as it is. Unless it `picks` inputs from their lists, they take their defaults."""
        formula, values = typed_formula("formula", what), typed_values("input", inputs)
        setup = ask(engine.book, formula.span, lambda checker: lower_setup(checker, formula, values))
        self._model, self._program = engine.book
        self._compiled, self._fixed = engine.fast_play, fixed
        self._move = self._compiled.moves[what]
        self._runner = Runner(Lineup(self._compiled, setup.encounter), Random(0))
        self._arguments = set_up_for(self._runner, self._move, setup)
        self._picks = picks
        self.tries = 0
        self.furthest = Staged(0, {}, False)
        """After a search that fails, the changes that passed the most tests."""

    def search(self) -> Staged | None:
        order = count()
        first = self._judged(())
        if first.picked is not None:
            return Staged(0, first.picked, first.is_wanted)
        waiting: list[tuple[int, float, int, tuple[Change, ...], _Verdict]] = [(0, 0, -1, (), first)]
        most = first.passed
        for _ in range(_MOST_LOOKS):
            if not waiting:
                break
            _, cost, _, made, before = heappop(waiting)
            if before.passed > most:
                most, self.furthest = before.passed, self._staged(made, before)
            found: list[tuple[float, tuple[Change, ...], _Verdict]] = []
            for (thing, position), path in before.reads.items():
                if any(one.thing is thing and one.position == position for one in made):
                    continue
                for change in self._changes(thing, position, path):
                    changes, dearer = (*made, change), cost + change.cost
                    now = self._judged(changes)
                    if now.picked is not None:
                        found.append((dearer, changes, now))
                        break
                    # Within one test, a change that has more fields read has got further.
                    if (now.passed, bool(now.reads.keys() - before.reads.keys())) > (before.passed, False):
                        heappush(waiting, (-now.passed, dearer, next(order), changes, now))
            if found:
                return self._staged(*self._at_a_fair_distance(*min(found, key=lambda one: one[0])[1:]))
        return None

    def values_at(self, path: str) -> tuple[Any, Any]:
        owner, _, name = path.rpartition(".")
        thing = {text: thing for thing, text in self._paths().items()}[owner]
        at = {field: at for field, at, _ in self._compiled.stored(thing.sheet)}[name]
        others = [one for one in self._runner.fighters if one is not thing]
        return thing[at], others[0][at] if len(others) == 1 and self._is_place(thing, name) else None

    def nearest_place(self) -> str:
        """The least move of one fighter, towards another or away, that passes the test which fails now."""
        first, fighters = self._judged(()), self._runner.fighters
        for thing, (name, at, type) in product(fighters[::-1], self._compiled.stored(FIGHTER.name)):
            if (thing, at) not in first.reads or not (type.is_numeric and self._is_place(thing, name)):
                continue

            def will_do(value: Any, thing: Thing = thing, at: int = at) -> bool:
                return self._judged((Change(thing, at, value, "", "", 0, True),)).passed > first.passed

            bad, origins = thing[at], [one[at] for one in fighters if one is not thing]
            near = [one + step * (1 if bad >= one else -1) for one in origins for step in (*_DISTANCES, 0)]
            good = next(filter(will_do, sorted(near, key=lambda one: abs(one - bad))), None)
            while good is not None and abs(good - bad) >= 2:
                middle = (good + bad) // 2
                good, bad = (middle, bad) if will_do(middle) else (good, middle)
            if good is not None:
                return f"{thing.name}.{name}={spoken(good)}"
        return ""

    def _staged(self, changes: tuple[Change, ...], verdict: _Verdict) -> Staged:
        inputs = {one.path: one.text for one in changes} | (verdict.picked or {})
        return Staged(sum(one.cost for one in changes), inputs, verdict.is_wanted)

    def _at_a_fair_distance(
        self, changes: tuple[Change, ...], verdict: _Verdict
    ) -> tuple[tuple[Change, ...], _Verdict]:
        """A round number about half way to the furthest that will do, so a shot is neither point-blank nor at its limit."""
        actor, *others = self._runner.fighters
        moves = [one for one in changes if self._is_place(one.thing, one.path.rpartition(".")[2])]
        if len(moves) != 1 or not others or not moves[0].is_numeric:
            return changes, verdict
        (move,) = moves
        origin = (others[0] if move.thing is actor else actor)[move.position]
        way = -1 if move.value < origin else 1
        legal = {}
        for distance in _DISTANCES:
            value = origin + way * distance
            tried = tuple(
                move._replace(value=value, text=spoken(value)) if one is move else one for one in changes
            )
            if (now := self._judged(tried)).picked is not None:
                legal[distance] = tried, now
        fair = [distance for distance in legal if 2 * distance >= max(legal)]
        return legal[min(fair, key=lambda one: (one not in _ROUND, one))] if fair else (changes, verdict)

    def _judged(self, changes: tuple[Change, ...]) -> _Verdict:
        self.tries += 1
        self._runner.refill()
        with _applied(changes):
            paths = self._paths()
            with watched(paths) as reads:
                attempts = self._attempts(
                    list(self._arguments), 0 if self._picks else len(self._move.options)
                )
                passed, arguments = max(attempts, key=lambda one: one[0])
            picked = (self._spelt(arguments, paths) if self._picks else {}) if arguments else None
            is_wanted = False
            with suppress(Fault, RecursionError):
                policy = self._move.policy
                is_wanted = bool(arguments and policy and policy(self._runner, *arguments) > 0)
        return _Verdict(passed, picked, {spot: paths[spot[0]] for spot in reads}, is_wanted)

    def _attempts(self, arguments: list[Any], done: int) -> Iterator[tuple[int, list[Any] | None]]:
        """How far each way to pick its inputs gets, with the arguments of those that get all the way."""
        move = self._move
        try:
            if done == len(move.options):
                verdict = move.admit(self._runner, *arguments) if move.admit else ()
                bars = len(move.maneuver.bars)
                yield (done + verdict, None) if isinstance(verdict, int) else (done + bars, arguments)
                return
            name, (position, listing) = list(move.maneuver.options)[done], move.options[done]
            listed, given = list(listing(self._runner, *arguments)), arguments[position]
        except (Fault, RecursionError):
            yield -1, None
            return
        if move.maneuver.rule.inputs[name].type == FIGHTER and given is not UNSET:
            values = [given] * (given in listed)
        else:
            values = [given] if name in self._fixed else [given] * (given is UNSET and bool(listed)) + listed
        yield done, None
        for value in values[:_MOST_OPTIONS]:
            yield from self._attempts([*arguments[:position], value, *arguments[position + 1 :]], done + 1)

    def _paths(self) -> dict[Thing, str]:
        """Of the things whose fields an input can change."""
        paths = {one: one.name for one in (*self._runner.fighters, self._runner.fight)}
        for thing in (waiting := list(paths)):
            for name, position, _ in self._compiled.holding[thing.sheet]:
                if isinstance(held := thing[position], Thing) and held not in paths:
                    paths[held] = f"{paths[thing]}.{name}"
                    waiting.append(held)
        return paths

    def _spelt(self, arguments: list[Any], paths: Mapping[Thing, str]) -> dict[str, str]:
        """The inputs that were picked from their lists."""
        inputs, picked = self._move.maneuver.rule.inputs, {}
        for name in self._move.maneuver.options.keys() - set(self._fixed):
            value, type = arguments[self._move.positions[name]], inputs[name].type
            if value is UNSET or type == FIGHTER:
                continue
            if isinstance(value, Thing):
                entry = self._compiled.roster_names.get((value.sheet, as_record(self._runner, value)))
                picked[name] = entry or paths.get(value) or self._listed(value, paths)
            elif not (type.is_record or type.of):
                picked[name] = self._text(value, type)
        return {name: text for name, text in sorted(picked.items()) if text}

    def _listed(self, thing: Thing, paths: Mapping[Thing, str]) -> str:
        for holder, path in paths.items():
            for name, position, type in self._compiled.holding[holder.sheet]:
                if type.of and holder[position][:1] == (thing,):
                    return f"first({path}.{name})"
        return thing.name if thing.name in self._model["roster"] else ""

    def _text(self, value: Any, type: Type) -> str:
        if type.of:
            return f"[{', '.join(self._text(item, type.item) for item in value)}]"
        if type.kind == "ladder":
            return self._program.ladders[type.name][int(value)]
        return str(value).lower() if type.kind == "boolean" else spoken(value)

    def _changes(self, thing: Thing, position: int, path: str) -> Iterator[Change]:
        # What is read may also be the offset of a printed total, which lies beyond the fields.
        stored = {at: (name, type) for name, at, type in self._compiled.stored(thing.sheet)}
        if position not in stored:
            return
        name, type = stored[position]
        path = f"{path}.{name}"
        if name in _SEAT or any(f"{path}.".startswith(f"{one}.") for one in self._fixed if "." in one):
            return
        is_place = self._is_place(thing, name)
        cost = self._cost(thing, position, name, type)
        for value, text in list(self._values(thing, position, name, type, is_place))[:_MOST_VALUES]:
            if value != thing[position]:
                yield Change(
                    thing, position, value, path, text or self._text(value, type), cost, type.is_numeric
                )

    def _is_place(self, thing: Thing, name: str) -> bool:
        return thing.sheet == FIGHTER.name and name not in self._runner.live and self._compiled.is_place(name)

    def _cost(self, thing: Thing, position: int, name: str, type: Type) -> float:
        """How much it makes a fighter into someone else."""
        field = self._model.at(("sheets", thing.sheet, name))
        if self._is_place(thing, name):
            # It is the others who come to the actor.
            return SLIGHT * (1.1 if thing is self._runner.fighters[0] else 1)
        if field and QUIET in field.tags and type.is_numeric:
            return SLIGHT
        if type.innermost.kind == "sheet" and name not in self._runner.live:
            return 1.5
        is_state = name in self._runner.live or position in self._compiled.changing.get(thing.sheet, ())
        return 1 if is_state else 2

    def _values(
        self, thing: Thing, position: int, name: str, type: Type, is_place: bool
    ) -> Iterator[tuple[Any, str]]:
        """Each with its spelling, unless that is plain. The likeliest come first."""
        old, inner = thing[position], type.innermost
        if type.kind == "boolean":
            yield not old, ""
        elif type.kind in ("integer", "number") and old is not None:
            others = [one[position] for one in self._runner.fighters if is_place and one is not thing]
            near = [other + step for other in others for step in (1, 0, *_DISTANCES)] or [old + 1, old // 2]
            yield from ((number, "") for number in dict.fromkeys([*near, *_NUMBERS]))
        elif inner.kind == "ladder" and inner in (type, type.of):
            words = range(len(self._program.ladders[inner.name]))
            yield from (((*old, word) if type.of else word, "") for word in words)
        elif name in self._runner.live and type.of and not old:
            with suppress(Fault, TypeError):
                yield (self._condition(name, thing),), "1"
        elif inner.kind == "sheet" and inner != FIGHTER and (not type.of or (type.of == inner and not old)):
            for (sheet, record), entry in self._compiled.roster_names.items():
                if sheet == inner.name:
                    gear = self._runner.adopt(record, sheet)
                    yield ((gear,), f"[{entry}]") if type.of else (gear, entry)

    def _condition(self, name: str, holder: Thing) -> Thing:
        maker = self._program.rules[rule_id("sheet", name)]
        if maker.chance or any(given.required for given in maker.inputs.values()):
            raise Fault("missing-input", "it cannot be given by a number alone", "")
        record = self._compiled.certain.function(maker)(self._runner, *[UNSET] * len(maker.inputs))
        condition = self._runner.adopt(record, name)
        condition[self._compiled.fields[name]["holder"]] = holder
        return condition


@contextmanager
def _applied(changes: tuple[Change, ...]) -> Iterator[None]:
    old = [one.thing[one.position] for one in changes]
    for one in changes:
        one.thing[one.position] = one.value
    try:
        yield
    finally:
        for one, value in zip(changes, old, strict=True):
            one.thing[one.position] = value
