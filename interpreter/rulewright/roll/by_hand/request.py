"""Dice that are thrown together: what to pick up, and how little of them need be told."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from rulewright.base.wording import listed, with_article
from rulewright.roll.by_hand.foresight import every_face, foresee
from rulewright.roll.by_hand.sight import TOTAL, Part, Scene, Sight
from rulewright.roll.by_hand.sums import Weights, dice_in, numbered_dice, total_range
from rulewright.roll.sources import Handful, handful_words
from rulewright.values.dice import Die, Roll, roll_of
from rulewright.values.words import capitalised, name_words

_MOST_BESIDES = 2
"""The most faces that are worth giving with a total."""


def _shown_by(part: Part) -> set[str]:
    return {name for die, _ in part.pool.dice for name in die.symbols or [TOTAL]}


def _adds_up(sight: Sight, at: int) -> bool:
    """Whether one total, or one set of counts, could mean anything for this part and those before it."""
    is_summed = any(
        weight == reading.weights.get((0, name))
        for reading in sight.readings
        for (part, name), weight in reading.weights.items()
        if part == at
    )
    return is_summed or all(
        _shown_by(sight.parts[at]).isdisjoint(_shown_by(other)) for other in sight.parts[:at]
    )


def _goes_with(sight: Sight, at: int) -> bool:
    """Grouping two throws must not cost either the chance to be told as a total."""
    return _adds_up(sight, at) or all(len(dice_in(part)) == 1 for part in sight.parts[: at + 1])


def _counts_plainly(part: Part) -> bool:
    """If not, it would be unclear what its total is."""
    kinds = [die for die, _ in part.pool.dice]
    return not (any(die.altered and die.altered.worth != 1 for die in kinds) or (part.keeping and kinds[1:]))


def dice_words(parts: Iterable[Part]) -> str:
    """`the red die and 2d6`"""
    counts: dict[str, tuple[Die, int]] = {}
    for die, count in (one for part in parts for one in part.pool.dice):
        counts[die.name] = die, count + counts.get(die.name, (die, 0))[1]
    return listed(handful_words(Handful(*one)) for one in counts.values())


def range_words(dice: Sequence[Die], more: int = 0) -> str:
    low, high = total_range(dice)
    if low is None:
        return "any number" if high is None else f"{high + more} or less"
    return f"{low + more} or more" if high is None else f"{low + more} to {high + more}"


class Request:
    def __init__(self, scene: Scene, book_dice: Iterable[Die], *, by_faces: bool = False) -> None:
        """`by_faces` takes nothing less, as when some of the pool's have been given already."""
        self._scene, self._book_dice = scene, list(book_dice)
        sight = every_face(scene) if by_faces else foresee(scene)
        most = next((at for at in range(1, len(sight.parts)) if not _goes_with(sight, at)), None)
        self._sight = foresee(scene, most=most) if most else sight
        self.parts = self._sight.parts
        self.dice = [(at, die) for at, part in enumerate(self.parts) for die in dice_in(part)]
        """Each with the number of its part."""
        shown = [name for _, die in self.dice for name in die.symbols]
        in_order = [name for die in self._book_dice for name in die.symbols if name in shown]
        self.symbols = list(dict.fromkeys([*in_order, *shown]))

    # What is enough

    def _seen(self, known: Mapping[int, Roll]) -> Sight:
        return foresee(self._scene, known, len(self.parts)) if known else self._sight

    def in_the_way(self, known: Mapping[int, Roll]) -> dict[int, str]:
        """The other parts that cannot be lumped together, each with the step that reads it apart."""
        sight = self._seen(known)
        rest = [at for at in range(len(self.parts)) if at not in known]
        found = {at: sight.whole[at] for at in rest if at in sight.whole}
        rest = sorted(
            (at for at in rest if at not in found), key=lambda at: (-len(dice_in(self.parts[at])), -at)
        )
        for place, at in enumerate(rest):
            shared = [
                (other, name)
                for other in rest[:place]
                if other not in found
                for name in _shown_by(self.parts[at]) & _shown_by(self.parts[other])
            ]
            for weights, step in sight.readings:
                if any(weights.get((at, name), 0) != weights.get((other, name), 0) for other, name in shared):
                    found.setdefault(at, step)
        return found

    @cached_property
    def besides(self) -> dict[int, str] | None:
        """The parts whose faces must come with a total or with counts, and why. None if those are no use."""
        if not all(_counts_plainly(part) and _adds_up(self._sight, at) for at, part in enumerate(self.parts)):
            return None
        found, first = self.in_the_way({}), dice_in(self.parts[0])
        if found.keys() - {0} and len(first) == 1:
            # It may be only one face of the first die that has the others looked at.
            middle = {0: roll_of([(first[0], [len(first[0].faces) // 2])], self.parts[0].pool.flat)}
            alone = (step for weights, step in self._sight.readings if {at for at, _ in weights} == {0})
            found = found if self.in_the_way(middle) else {0: next(alone, "")}
        is_few = sum(len(dice_in(self.parts[at])) for at in found) <= _MOST_BESIDES
        return dict(sorted(found.items())) if is_few and len(found) < len(self.parts) else None

    def why_faces(self, known: Mapping[int, Roll]) -> str:
        step = next(filter(None, self.in_the_way(known).values()), "")
        return "the rules look at the dice one by one" + f", for '{name_words(step)}'" * bool(step)

    def why_besides(self) -> str:
        besides = self.besides or {}
        step, dice = next(filter(None, besides.values()), ""), dice_words(self.parts[at] for at in besides)
        return f"the rules look at {dice} apart from the rest" + f", for '{name_words(step)}'" * bool(step)

    def readings_of(self, parts: Sequence[int], known: Mapping[int, Roll]) -> list[Weights]:
        """What is read of the symbols on parts that are lumped together."""
        found = (
            {name: weight for (at, name), weight in reading.weights.items() if at in parts and name != TOTAL}
            for reading in self._seen(known).readings
        )
        return [
            dict(one) for one in dict.fromkeys(tuple(sorted(weights.items())) for weights in found if weights)
        ]

    @cached_property
    def cancelling(self) -> list[tuple[str, str]]:
        """Pairs of symbols of which only the difference is read."""
        readings = self.readings_of(range(len(self.parts)), {})
        return [
            (one, other)
            for at, one in enumerate(self.symbols)
            for other in self.symbols[at + 1 :]
            if any(one in weights for weights in readings)
            and all(weights.get(one, 0) == -weights.get(other, 0) for weights in readings)
        ]

    @cached_property
    def brought(self) -> dict[str, tuple[str, ...]]:
        """Each symbol that is only ever on one face, with the commoner ones beside it. On a die that is a single mark."""
        faces: dict[str, set[tuple[str, ...]]] = {}
        for face in (face for die in self._book_dice if die.symbols for face in die.faces):
            for name in face if isinstance(face, tuple) else ():
                faces.setdefault(name, set()).add(tuple(sorted(face)))  # type: ignore[arg-type]
        found = {}
        for name in self.symbols:
            only, *others = faces.get(name) or [()]
            beside = tuple((Counter(only) - Counter([name])).elements())
            if beside and not others and all(len(faces[other]) > 1 for other in beside):
                found[name] = beside
        return found

    # In words

    @property
    def pick_up(self) -> str:
        if len(self.parts) > 1 and len({die.name for _, die in self.dice}) == 1 and self.besides != {}:
            return listed(f"{dice_words([part])} ({name_words(part.step or 'next')})" for part in self.parts)
        return dice_words(self.parts)

    @cached_property
    def totalled(self) -> list[Die]:
        """The dice that a total is of. Empty where none is taken, or where it would only be the face."""
        dice = numbered_dice(self.parts) if self.besides is not None else []
        return dice if len(self.dice) > 1 else []

    @property
    def total_words(self) -> str:
        keeping = self.parts[0].keeping if len(self.parts) == 1 else None
        if keeping:
            end, kept = "highest" if keeping[0] in ("kh", "dl") else "lowest", len(self.totalled)
            return f"the {end} face" if kept == 1 else f"the total of the {end} {kept}"
        return (
            "the total of the dice that are kept"
            if any(part.keeping for part in self.parts)
            else "the total of the dice"
        )

    @property
    def bonus_words(self) -> str:
        flat = sum(part.pool.flat for part in self.parts)
        return f"Leave out {f'the {flat:+} and any other' if flat else 'any'} bonus: it is added for you."

    @property
    def count_notes(self) -> list[str]:
        pairs = listed(f"{name_words(one)} against {name_words(other)}" for one, other in self.cancelling)
        brought = (
            (name_words(name), listed(map(name_words, others))) for name, others in self.brought.items()
        )
        rare = [f"{with_article(name)} brings its own {others}" for name, others in brought]
        notes = [f"You may cancel {pairs} first."] * bool(pairs)
        return notes + [f"{capitalised(listed(rare))}: do not count that too."] * bool(rare)

    def label_of(self, at: int) -> str:
        """What goes before the faces of a part."""
        return name_words(self.parts[at].pool.dice[0][0].name)

    @property
    def ways(self) -> str:
        """How it may be answered, for someone who must type. Empty for a single die with numbers."""
        besides = "".join(f" {self.label_of(at)} FACE" for at in self.besides or ())
        if self.symbols and self.besides is not None:
            counts = zip((2, 1) if self.dice[1:] else (1,), self.symbols, strict=False)
            example = ", ".join(f"{count} {name_words(name)}" for count, name in counts)
            total = " total N" * bool(self.totalled)
            return " ".join(
                [f"Count the symbols, as in '{example}{total}{besides}', or type 'blank'.", *self.count_notes]
            )
        if self.symbols:
            return "Name what each die shows, in that order, with commas between and + within a face."
        if not self.totalled:
            return "Type the faces, in that order." * (len(self.dice) > 1)
        total = f"{self.total_words} ({range_words(self.totalled)})"
        if besides or (
            len(self.parts) + len(self.parts[0].pool.dice) > 2 and self.parts[0].pool.dice[0][1] == 1
        ):
            total += f", as 'total N{besides}'"
        return f"Type the faces{' in that order' * (len({die.name for _, die in self.dice}) > 1)}, or {total}. {self.bonus_words}"
