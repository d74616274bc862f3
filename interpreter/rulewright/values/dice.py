"""Dice, pools of them, and what a pool shows once thrown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

Face = int | tuple[str, ...]
"""A number, or the symbols on one face."""


class Die(NamedTuple):
    order: tuple[int, ...]
    """Tells the kinds apart, and sorts them as they are thrown."""
    name: str
    faces: Sequence[Face]
    """What each face counts for."""
    explodes: frozenset[int] = frozenset()
    """The positions, from 0, of the faces that add another throw."""
    symbols: tuple[str, ...] = ()
    """All that a symbol die can show; none on a die with numbers."""
    carry: int | None = None
    """How much of a pool's plain number makes one more such die, where its book says."""
    altered: "Alteration | None" = None

    @property
    def physical(self) -> "Die":
        """The die that a player picks up, and reads a face from."""
        return self.altered.die if self.altered else self


class Alteration(NamedTuple):
    """How a formula has changed what a die with numbers counts for. Faces go by their numbers."""

    die: Die
    worth: int = 1
    rerolls: tuple[int, ...] = ()
    explodes: tuple[int, ...] = ()

    def made(self) -> Die:
        die, worth, rerolls, explodes = self
        if self == Alteration(die):
            return die
        order = (*die.order, abs(worth), worth, len(rerolls), *rerolls, *explodes)
        if isinstance(die.faces, range) and not (rerolls or explodes):
            faces = range(worth, worth * (len(die.faces) + 1), worth)
            return die._replace(order=order, faces=faces, altered=self)
        # A face that is rerolled counts for nothing, and adds another throw.
        void, again = set(rerolls), {*rerolls, *explodes}
        counted = tuple([0 if face in void else face * worth for face in die.faces])
        positions = die.explodes.union(at for at, face in enumerate(die.faces) if face in again)
        return die._replace(order=order, faces=counted, explodes=positions, altered=self)

    def written(self, dice: str) -> str:
        for function, faces in (("rerolling", self.rerolls), ("exploding", self.explodes)):
            dice = f"{function}({dice}, {list(faces)})" if faces else dice
        return {1: dice, -1: f"minus({dice})"}.get(self.worth, f"scaled({dice}, {self.worth})")


def named_die(index: int, name: str, faces: Sequence[Face], explodes: Iterable[int] = ()) -> Die:
    symbols = {symbol: None for face in faces if isinstance(face, tuple) for symbol in face}
    return Die((0, index, 0), name, tuple(faces), frozenset(explodes), tuple(symbols))


def plain_die(sides: int, exploding: bool = False) -> Die:
    if exploding:
        return Die((1, sides, 1), f"d{sides}!", range(1, sides + 1), frozenset([sides - 1]))
    return Die((1, sides, 0), f"d{sides}", range(1, sides + 1))


FUDGE = Die((1, 3, 2), "dF", (-1, 0, 1))


class Pool(NamedTuple):
    """Dice not yet thrown: a count of each kind in throwing order, none of them zero, and a plain number."""

    dice: tuple[tuple[Die, int], ...] = ()
    flat: int = 0

    def __str__(self) -> str:
        terms = [(count, _written(die, abs(count))) for die, count in self.dice]
        if self.flat or not terms:
            terms.append((self.flat, str(abs(self.flat))))
        gap = " " if len(self.dice) > 1 else ""
        (count, first), *rest = terms
        tail = "".join(f"{gap}{'-' if n < 0 else '+'}{gap}{term}" for n, term in rest)
        return f"{'-' * (count < 0)}{first}{tail}"


def _written(die: Die, count: int) -> str:
    dice = f"{count}{die.name}"
    return die.altered.written(dice) if die.altered else dice


def pool_of(counts: Iterable[tuple[Die, int]], flat: int = 0) -> Pool:
    """Sums the counts kind by kind."""
    merged: dict[tuple[int, ...], tuple[Die, int]] = {}
    for die, count in counts:
        held = merged.get(die.order)
        merged[die.order] = (die, count + held[1] if held else count)
    return Pool(tuple([merged[order] for order in sorted(merged) if merged[order][1]]), flat)


class Roll(NamedTuple):
    """A thrown pool, with the order of its dice forgotten."""

    faces: tuple[int, ...] = ()
    """One number a die, explosions summed, lowest first."""
    flat: int = 0
    symbols: tuple[tuple[str, int], ...] = ()
    """The count of every symbol that its dice could show, zeros too, in alphabetical order."""


Thrown = list[tuple[Die, list[int]]]
"""Each die as it fell: the positions of its faces, more than one where it exploded."""


class Lumped(list[tuple[Die, list[int]]]):
    """Real dice of which only a total or some counts were told. No die has a face, since none is known."""

    def __init__(self, pool: Pool, numbers: Sequence[int], counts: Mapping[str, int], words: str) -> None:
        """`numbers` has one for each die with numbers: the whole total for one, and 0 for the rest."""
        super().__init__((die, []) for die, count in pool.dice for _ in range(count))
        self.numbers, self.counts, self.words = tuple(numbers), dict(counts), words


def roll_of(thrown: Thrown, flat: int) -> Roll:
    if isinstance(thrown, Lumped):
        unseen = {symbol: 0 for die, _ in thrown for symbol in die.symbols}
        return Roll(thrown.numbers, flat, tuple(sorted((unseen | thrown.counts).items())))
    numbers = []
    counts: dict[str, int] = {}
    for die, positions in thrown:
        total = 0
        for symbol in die.symbols:
            counts.setdefault(symbol, 0)
        for position in positions:
            face = die.faces[position]
            if isinstance(face, int):
                total += face
            else:
                for symbol in face:
                    counts[symbol] += 1
        if not die.symbols:
            numbers.append(total)
    numbers.sort()
    return Roll(tuple(numbers), flat, tuple(sorted(counts.items())))
