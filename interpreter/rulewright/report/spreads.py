"""One set of odds as the tables and charts read it, and the odds of each field of a record."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Literal

from rulewright.odds.sampling import wilson_interval
from rulewright.odds.weighing import Chances, moment
from rulewright.report.figures import root_of

Kind = Literal["boolean", "number", "ladder", "record", "unordered"]
NOTHING = "nothing"


@dataclass(frozen=True)
class Spread:
    chances: Chances
    ladders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The words of each field that is of a ladder, by its path. The value itself has the empty path."""
    rolls: frozenset[str] = frozenset()
    """The paths of the fields that are rolls, which count only the symbols that their dice can show."""
    error_bound: float = 0.0
    samples: int | None = None
    seed: int | None = None
    has_mean: bool = True
    """False for numbers whose endless tail grows too fast to have one."""
    lists_text: bool = False
    """Whether each outcome is a list of texts, such as all that a maneuver has changed."""
    overlaps: bool = False
    """Whether several outcomes can come up at once, so that their chances may not be added."""

    @cached_property
    def kind(self) -> Kind:
        if "" in self.ladders:
            return "ladder"
        if all(isinstance(value, bool) for value in self.chances):
            return "boolean"
        if all(isinstance(value, int | Fraction) for value in self.chances):
            return "number"
        return "record" if any(isinstance(value, Mapping) for value in self.chances) else "unordered"

    @property
    def is_exact(self) -> bool:
        return not (self.error_bound or self.samples)

    def weight_of(self, values: Iterable[Any]) -> int:
        weights = self.chances.weights
        return sum([weights.get(value, 0) for value in values])

    def chance_of(self, values: Iterable[Any]) -> Fraction:
        return Fraction(self.made_certain(self.weight_of(values)), self.chances.whole)

    @cached_property
    def _known(self) -> int:
        return self.chances.whole if self.overlaps else sum(self.chances.weights.values())

    def made_certain(self, weight: int) -> int:
        """A tail that was cut off does not keep a certainty from reading as one."""
        return self.chances.whole if weight == self._known else weight

    def interval(self, chance: Fraction) -> tuple[float, float]:
        """Where a sampled chance lies, with 95% confidence."""
        assert self.samples
        return wilson_interval(round(chance * self.samples), self.samples)

    @cached_property
    def mean(self) -> Fraction:
        return moment(self.chances.weights)

    @cached_property
    def deviation(self) -> Fraction:
        """The standard deviation, to many places."""
        return root_of(max(moment(self.chances.weights, 2) - self.mean**2, Fraction(0)))

    def cells(self, value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
        """One outcome's fields by their paths, with records in records laid flat."""
        if isinstance(value, Mapping):
            for name, part in value.items():
                yield from self.cells(part, f"{path}.{name}" if path else name)
        else:
            yield path, value

    @cached_property
    def fields(self) -> dict[str, "Spread"]:
        """The odds of each field on its own. What is no record has one field, with the empty path."""
        if self.kind != "record":
            return {"": self}
        outcomes = [(dict(self.cells(value)), weight) for value, weight in self.chances.weights.items()]
        paths = {path for cells, _ in outcomes for path in cells}
        for roll in self.rolls & {path.rpartition(".")[0] for path in paths if path}:
            # A throw with no symbol dice in it is a bare total.
            for cells in (cells for cells, _ in outcomes if roll in cells):
                cells[f"{roll}.total".lstrip(".")] = cells.pop(roll)
        found = {}
        for path in dict.fromkeys(path for cells, _ in outcomes for path in cells):
            summed: dict[Any, int] = {}
            for cells, weight in outcomes:
                value = _hashable(cells.get(path, 0 if self.is_count(path) else None))
                summed[value] = summed.get(value, 0) + weight
            found[path] = self._with(Chances(summed, self.chances.whole), self.ladders.get(path))
        return found

    def by_item(self) -> "Spread":
        """The chance that each text is among those listed."""
        summed: dict[Any, int] = {}
        for items, weight in self.chances.weights.items():
            for item in dict.fromkeys(items or [NOTHING]):
                summed[item] = summed.get(item, 0) + weight
        chances = Chances(
            {item: self.made_certain(weight) for item, weight in summed.items()}, self.chances.whole
        )
        return replace(self, chances=chances, lists_text=False, overlaps=True)

    def is_count(self, path: str) -> bool:
        return bool(path) and path.rpartition(".")[0] in self.rolls

    def field_at(self, path: str) -> "Spread | None":
        if path not in self.fields and self.is_count(path):
            roll, _, name = path.rpartition(".")
            bare_total = self.fields.get(roll) if name == "total" else None
            return bare_total or self._with(Chances({0: 1}, 1), None)
        return self.fields.get(path)

    def _with(self, chances: Chances, words: tuple[str, ...] | None) -> "Spread":
        return replace(self, chances=chances, ladders={"": words} if words else {}, rolls=frozenset())


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


def kind_of(spreads: Sequence[Spread]) -> Kind:
    kinds = {spread.kind for spread in spreads}
    return kinds.pop() if len(kinds) == 1 else "unordered"


def have_means(spreads: Sequence[Spread]) -> bool:
    return all(spread.kind == "number" and spread.has_mean for spread in spreads)


def shared_fields(spreads: Sequence[Spread]) -> dict[str, list[Spread]]:
    """The fields that all of them have. Where there are none, the whole values stand as one."""
    paths = dict.fromkeys(path for spread in reversed(spreads) for path in spread.fields)
    found = {path: [part for spread in spreads if (part := spread.field_at(path))] for path in paths}
    return {path: parts for path, parts in found.items() if len(parts) == len(spreads)} or {"": list(spreads)}


def outcomes_of(spreads: Sequence[Spread]) -> list[Any]:
    """All that any of them gives, rising. A ladder's words are there even if they cannot come up."""
    ladders = {
        path: merged([spread.ladders.get(path, ()) for spread in spreads])
        for path in {path for spread in spreads for path in spread.ladders}
    }
    if kind_of(spreads) == "boolean":
        return [False, True]
    values = dict.fromkeys([*ladders.get("", ()), *(value for spread in spreads for value in spread.chances)])

    return sorted(values, key=partial(place_of, ladders))


def place_of(ladders: Mapping[str, Sequence[str]], value: Any, path: str = "") -> tuple[Any, ...]:
    """Where a value comes among others. `ladders` has the words of each field, by its path."""
    if isinstance(value, int | Fraction):
        return 0, value
    if isinstance(value, Mapping):
        return 1, [
            place_of(ladders, part, f"{path}.{name}" if path else name) for name, part in value.items()
        ]
    if isinstance(value, list | tuple):
        return 2, [place_of(ladders, part, path) for part in value]
    if value in ladders.get(path, ()):
        return 3, ladders[path].index(value)
    # Pools and the like: 2D comes before 10D.
    return 4, [(len(part) * part.isdigit(), part) for part in re.split("([0-9]+)", str(value))]


def merged(ladders: Sequence[Sequence[str]]) -> list[str]:
    """The last ladder's order, with each word that it lacks put after the word that it followed."""
    words = list(ladders[-1])
    for ladder in ladders[:-1]:
        position = 0
        for word in ladder:
            if word not in words:
                words.insert(position, word)
            position = words.index(word) + 1
    return words
