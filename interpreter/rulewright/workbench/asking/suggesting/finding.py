"""Tries likely values for a rule or a maneuver until some work."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice

from rulewright.ask import asking
from rulewright.ask.engine import Engine
from rulewright.ask.seeds import sampling
from rulewright.ask.staging import SLIGHT, Stage, Staged
from rulewright.ask.typed import Inputs
from rulewright.base.errors import Fault, InputError, RulewrightError
from rulewright.base.progress import report
from rulewright.check.records import FIGHTER
from rulewright.program.maneuvers import ACTOR, EVENT, FIGHT
from rulewright.program.rules import rule_id
from rulewright.workbench.asking.suggesting.guesses import Guesses

_TRIAL_ROLLS = 12
_MOST_EXAMPLES = 6
_MOST_ACTORS = 30
_MOST_TRIES = 2_500
_MOST_CHECKED = 4
_MOST_TESTED = 16
_ACTORS_SIDE = "first"
_AFTERCARE = "aftercare"

Values = dict[str, str]


class Finder:
    def __init__(self, engine: Engine, spell_out: Callable[[Values], Inputs] = dict) -> None:
        """`spell_out` turns a form's values into inputs."""
        self._engine, self._spell_out = engine, spell_out
        self._model, self._program = engine.book
        self._guesses = Guesses(engine.book)

    def start(self, what: str, fixed: Values) -> tuple[Values, bool]:
        """Values to go with those that are `fixed`, and whether they work. If none do, they are the first guess."""
        if self._engine.is_maneuver(what):
            first, found = next(self._casts(what, fixed, {})), self._staged(what, fixed)
        elif what in self._model["rules"]:
            first, *rest = [guess | fixed for guess in self._for_rule(what)]
            found = iter([first, *rest])
        else:
            raise InputError(f"there is no rule or maneuver called '{what}'")
        working = next((values for values in islice(found, _MOST_TESTED) if self.works(what, values)), None)
        return (first, False) if working is None else (working, True)

    def works(self, what: str, values: Values) -> bool:
        try:
            asking.odds(self._engine, what, self._spell_out(values), None, None, sampling(_TRIAL_ROLLS, 1))
        except RulewrightError:
            return False
        return True

    def _for_rule(self, name: str) -> Iterator[Values]:
        rule = self._program.rules[rule_id("rule", name)]
        guessed = self._guesses.required(rule, self._model["rules"][name].entries("inputs"))
        calls = list(islice(self._guesses.calls_of(rule), _MOST_EXAMPLES))
        calls.sort(key=lambda call: not guessed.keys() <= call.keys())
        yield from ({key: call.get(key, guessed[key]) for key in guessed} for call in calls)
        yield guessed
        yield from (guessed | call for call in calls)
        yield {key: "1" if rule.inputs[key].type.is_numeric else text for key, text in guessed.items()}

    def _casts(self, what: str, fixed: Values, variant: Values) -> Iterator[Values]:
        """With each fighter of the roster as the actor. Those whom `variant` gives a side are friends."""
        maneuver = self._program.maneuvers[what]
        guessed = self._guesses.required(maneuver.rule, self._model["maneuvers"][what].entries("inputs"))
        guessed = {name: text for name, text in guessed.items() if name not in (FIGHT, EVENT)}
        actors = [fixed[ACTOR]] if ACTOR in fixed else self._guesses.actors[:_MOST_ACTORS]
        for actor in actors or [guessed[ACTOR]]:
            foes = self._guesses.fighters(actor)[1:] or self._guesses.fighters()
            friends = [name for name in self._guesses.actors if name != actor] or foes
            cast = {
                role: (others := friends if _side_of(role) in variant else foes)[number % len(others)]
                for number, role in enumerate(self._roles(what))
            }
            yield {ACTOR: actor} | guessed | {ACTOR: actor} | cast | variant | fixed

    def _roles(self, what: str) -> list[str]:
        """The fighters that it takes beside the actor."""
        maneuver = self._program.maneuvers[what]
        return [
            name
            for name, given in maneuver.rule.inputs.items()
            if given.type == FIGHTER
            and name != ACTOR
            and (name in maneuver.options or self._default(what, name) not in (ACTOR, f"{FIGHTER.name}()"))
        ]

    def _default(self, what: str, name: str) -> str:
        declared = self._model.at(("maneuvers", what, "inputs", name))
        return declared.text("default") if declared else ""

    def _staged(self, what: str, fixed: Values) -> Iterator[Values]:
        """The others are foes, unless only friends will do. Likewise a switch is off, unless it must be on."""
        roles, inputs = self._roles(what), self._program.maneuvers[what].rule.inputs
        friendly = [{_side_of(role): _ACTORS_SIDE} for role in roles]
        against = self._cheapest(what, fixed, {})
        first = next(against, None)
        if first and not first.is_wanted:
            # Some help can be given to anyone, but the book would give it only to a friend.
            helping = (one for variant in friendly for one in islice(self._cheapest(what, fixed, variant), 1))
            is_help = any(self._default(what, role) == ACTOR for role in roles)
            is_help |= _AFTERCARE in self._model["maneuvers"][what].tags
            yield from (one.inputs for one in helping if one.is_wanted or is_help)
        yield from (one.inputs for one in chain([first] if first else [], against))
        plain = {"boolean": "true", "integer": "1"}
        needed = {name: given.type.kind for name, given in inputs.items() if given.required}
        switched = {name: plain[kind] for name, kind in needed.items() if kind in plain}
        for variant in filter(None, [*friendly, switched, *({role: ACTOR} for role in roles)]):
            yield from (one.inputs for one in self._cheapest(what, fixed, variant))

    def _cheapest(self, what: str, fixed: Values, variant: Values) -> Iterator[Staged]:
        """Those that change the fighters least come first."""
        found: list[Staged] = []
        tries = 0
        for cast in self._casts(what, fixed, variant):
            report("who can make it")
            with suppress(RulewrightError, Fault, RecursionError):
                stage = Stage(self._engine, what, self._spell_out(cast), fixed)
                if staged := stage.search():
                    found.append(staged._replace(inputs=cast | staged.inputs))
                tries += stage.tries
            if found and found[-1].cost < 5 * SLIGHT:
                yield found.pop()
            if tries > _MOST_TRIES:
                break
        yield from sorted(found, key=lambda staged: staged.cost)[:_MOST_CHECKED]


def _side_of(role: str) -> str:
    return f"{role}.side"
