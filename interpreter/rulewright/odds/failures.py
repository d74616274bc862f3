"""Says what went wrong: the step that grew too big, or how often a roll fails and with which dice."""

from fractions import Fraction
from functools import cached_property
from random import Random

from rulewright.base.advice import to_be_estimated
from rulewright.base.errors import Fault
from rulewright.base.limits import Limits, over_limit
from rulewright.base.positions import Span
from rulewright.check.queries import Query
from rulewright.odds.work import TooBig
from rulewright.program.nodes import walk
from rulewright.program.whole import Program
from rulewright.roll.compiler import Compiler, placing_faults
from rulewright.roll.sources import face_at, one_by_one
from rulewright.roll.trace import Tracer
from rulewright.values.dice import Die, Thrown

_SEARCH_WORK = 3_000_000
_LONGEST_EXAMPLE = 1_000
_NOWHERE = "the formula"


class Steps:
    """Names the step that a place in a book belongs to."""

    def __init__(self, program: Program) -> None:
        self._program = program

    @cached_property
    def _names(self) -> dict[Span, str]:
        names: dict[Span, str] = {}
        for rule in self._program.rules.values():
            if rule.kind != "query":
                owner = f"{rule.kind} '{rule.name}'"
                places = [(root, f"the loop of {owner}" if rule.repeat else owner) for root in rule.roots()]
                slots = rule.slots.values()
                places += [(held.body, f"{_part(held.label)} of {owner}") for held in slots if held.body]
                names |= {node.span: name for root, name in places for node in walk(root)}
        return names

    def at(self, span: Span | None) -> str:
        return self._names.get(span, _NOWHERE) if span else _NOWHERE


def _part(label: str) -> str:
    return "the result" if label == "result" else f"step '{label}'"


def refusal(too_big: TooBig, limits: Limits, steps: Steps) -> Fault:
    how = "has too many outcomes" if too_big.limit == "outcomes" else "takes too long"
    fault = over_limit(limits, too_big.limit, f"{steps.at(too_big.span)} {how} for exact odds")
    return to_be_estimated(fault, otherwise="make it smaller").at(too_big.span)


class Failure(Fault):
    """Some rolls fail, with this probability in all. This is the fault of one of them."""

    def __init__(self, fault: Fault, probability: Fraction, is_exact: bool) -> None:
        super().__init__(fault.code, fault.message, fault.hint, fault.span)
        self.remedy = fault.remedy
        self.probability = probability
        self.is_exact = is_exact

    def explained(self, traced: Compiler, query: Query) -> Fault:
        found = None if self.code == "endless" else failing_roll(traced, query)
        fault, faces = found or (self._named(traced.program), [])
        return with_example(fault, f"a roll fails {self._how_often()}", faces)

    def _named(self, program: Program) -> Fault:
        """With its rule, as a failing roll would give it. A loop that never stops names its own."""
        where = Steps(program).at(self.span)
        if where == _NOWHERE or where.rpartition(" of ")[2] in self.message:
            return self
        return Fault(self.code, f"in {where}, {self.message}", self.hint, self.span).mended_by(self.remedy)

    def _how_often(self) -> str:
        chance = self.probability
        if chance == 1:
            return "every time"
        if not self.is_exact and chance < 1e-11:
            return "with a probability under 1e-11"
        percent = f"{float(chance) * 100:.3g}%" if chance > 1e-300 else "under 1e-300"
        if self.is_exact and chance.denominator < 10**24:
            return f"with probability {chance} ({percent})"
        return f"with a probability of about {percent}"


def with_example(fault: Fault, how_often: str, faces: list[int]) -> Fault:
    example = f", for example with --dice {','.join(map(str, faces))}" if faces else ""
    message = f"{fault.message}; {how_often}{example}"
    return Fault(fault.code, message, fault.hint, fault.span).mended_by(fault.remedy)


class _TooLong(Exception):
    """The roll has thrown more dice than an example can list."""


class _LoadedDice:
    """Leans each throw some way or other, so that rare totals and runs come up soon. Half of them are fair."""

    def __init__(self, rng: Random, longest: int) -> None:
        self._rng = rng
        self._longest = longest
        kind = rng.random()
        self._habit = self._leaning() if kind < 0.3 else None if kind < 0.5 else (0.0, 0.0)
        self.faces: list[int] = []

    def _leaning(self) -> tuple[float, float]:
        """Where among the faces, and how strongly."""
        rng = self._rng
        return rng.choice([0.0, 0.999999999, rng.random()]), rng.choice([0.0, rng.random(), 0.97, 1.0])

    def throw(self, die: Die, count: int, name: str, limits: Limits) -> Thrown:
        (where, strength), sides = self._habit or self._leaning(), len(die.faces)
        favourite = int(where * sides)
        strength = min(strength, 0.9) if favourite in die.explodes else strength

        def next_position() -> int:
            if len(self.faces) >= self._longest:
                raise _TooLong
            position = favourite if self._rng.random() < strength else self._rng.randrange(sides)
            self.faces.append(face_at(die, position))
            return position

        return one_by_one(die, count, next_position, limits)


def failing_roll(traced: Compiler, query: Query) -> tuple[Fault, list[int]] | None:
    """Looks for faces with which the roller fails, short runs first."""
    limits, rng = query.program.limits, Random(0)
    function = traced.function(query.rule, query.program)
    spent = 0
    while spent < _SEARCH_WORK:
        dice = _LoadedDice(rng, min(50 + spent // 500, _LONGEST_EXAMPLE))
        tracer = Tracer(limits, dice)
        try:
            with placing_faults(limits):
                function(tracer)
        except Fault as fault:
            return fault, dice.faces
        except _TooLong:
            pass
        spent += 20 + len(dice.faces) + limits.steps - tracer.work
    return None
