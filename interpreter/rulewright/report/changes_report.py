"""The report on a house rule, as data."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.report.bands import View, label_of
from rulewright.report.changes import Difference
from rulewright.values.notation import fraction_text, jsonable

MOST_ROUTES = 10
"""Beyond the likeliest few, a list of routes is read by nobody."""

_DEEDS = {
    "call": ("calls {}", "call {}"),
    "look up": ("looks up {}", "look up {}"),
    "do": ("does {}", "do {}"),
    "set": ("sets {}", "set {}"),
    "carry": ("has a step tagged {}", "have steps tagged {}"),
}
_TAKING_HOLD = {
    "tag": "modify the tag {}",
    "field": "wait on the field {}",
    "step": "modify {}",
    "rule": "modify a step of the rule {}",
    "table": "change the table {}",
    "maneuver": "change or wait on {}",
    "maneuvers": "wait on the tag {}",
}


class Told(NamedTuple):
    """One change, in words."""

    name: str
    words: str
    source: str | None


class Seam(NamedTuple):
    """The one place that several routes pass through."""

    kind: str
    """`tag`, `field`, `step`, `rule`, `table`, `maneuver`, or `maneuvers` for a tag that those carry."""
    name: str

    @property
    def advice(self) -> str:
        return _TAKING_HOLD[self.kind].format(self.name)


class Route(NamedTuple):
    """A rule or a maneuver that does the same as something that the house rule took hold of."""

    name: str
    section: str
    part: str
    """The step or effect that does it."""
    verb: str
    """`call`, `look up`, `do`, `set` or `carry`."""
    what: str
    """The rule, table, maneuver, field or tag."""
    like: str
    """The step or effect that does the same, at the hold or near it."""
    hold: str
    used_by: tuple[str, ...]
    """For a rule or a quiet maneuver, the maneuvers that come to it."""
    seam: Seam

    def reason(self, *, of_several: bool = False) -> str:
        deed = _DEEDS[self.verb][of_several].format(self.what)
        is_near = self.hold.partition(".")[0] == self.like.partition(".")[0]
        return f"{deed}, like {self.like}" if is_near else f"{deed}, like {self.hold} by way of {self.like}"

    def to_json(self) -> dict[str, Any]:
        more = {"used_by": list(self.used_by), "seam": self.seam._asdict(), "reason": self.reason()}
        return self._asdict() | more


class MovedOdds(NamedTuple):
    """The chance that moves most in the question that one example asks."""

    example: str
    file: str
    line: int
    question: str
    """Its formula, or what its scene does."""
    of: str
    """A field of the result, or a formula about the state after the scene; empty for the result itself."""
    view: View
    value: Any
    before: Fraction
    after: Fraction
    samples: int | None

    @property
    def size(self) -> Fraction:
        return abs(self.after - self.before)

    @property
    def event(self) -> str:
        if self.value is True and self.of:
            return self.of
        outcome = label_of(self.value) if self.view == "exactly" else f"{self.view} {label_of(self.value)}"
        return f"{self.of} is {outcome}" if self.of else outcome

    def to_json(self) -> dict[str, Any]:
        chances = {"before": fraction_text(self.before), "after": fraction_text(self.after)}
        points = float((self.after - self.before) * 100)
        return self._asdict() | chances | {"value": jsonable(self.value), "points": points}


class DifferingExample(NamedTuple):
    """An example of the baseline's that the two books answer differently."""

    name: str
    file: str
    line: int
    message: str
    other_dice: bool
    """The house rule throws more or fewer dice than it lists, so it tells nothing of the answer."""


@dataclass(frozen=True, slots=True)
class Changes:
    books: tuple[str, str]
    """The names of the books before and after."""
    entries: tuple[Difference, ...]
    in_words: tuple[Told, ...]
    rules: Mapping[str, list[str]]
    """Each rule of both books that the changes can reach, with the entries by which they do."""
    maneuvers: Mapping[str, list[str]]
    nearest: Mapping[str, list[str]]
    """By section, those of them that are worth naming, the nearest to the changes first."""
    not_reached: tuple[Route, ...]
    """The likeliest first."""
    odds: tuple[MovedOdds, ...]
    """The largest move first."""
    examples: tuple[DifferingExample, ...]
    examples_run: int
    notes: tuple[str, ...]
    """Such as that `lint` has a warning for the house rule."""

    def to_json(self, *, all_routes: bool = False) -> dict[str, Any]:
        """What `rulewright compare --format json` prints without a rule, ready for `json.dumps`."""
        routes = self.not_reached if all_routes else self.not_reached[:MOST_ROUTES]
        return {
            "books": dict(zip(("before", "after"), self.books, strict=True)),
            "changes": [entry.to_json() for entry in self.entries],
            "in_words": [told._asdict() for told in self.in_words],
            "rules": [{"name": name, "through": causes} for name, causes in self.rules.items()],
            "maneuvers": [{"name": name, "through": causes} for name, causes in self.maneuvers.items()],
            "not_reached": [route.to_json() for route in routes],
            "more_not_reached": len(self.not_reached) - len(routes),
            "odds": [moved.to_json() for moved in self.odds],
            "examples": [example._asdict() for example in self.examples],
            "examples_run": self.examples_run,
            "notes": list(self.notes),
        }
