"""Where faces come from: a random generator, a list, or a person with real dice."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from numbers import Integral
from random import Random
from typing import Protocol, cast

from rulewright.base.errors import Fault, InputError
from rulewright.base.limits import Limits, over_limit
from rulewright.base.wording import counted, listed
from rulewright.values.dice import Die, Pool, Thrown
from rulewright.values.words import name_words

Ask = Callable[[str, "Handful"], Sequence[int]]
AGAIN = "(exploded)"
"""Ends the subject of a throw that follows from another."""


class Source(Protocol):
    def throw(self, die: Die, count: int, name: str, limits: Limits) -> Thrown:
        """Throws `count` dice of one kind, for the step called `name`."""


def draw(bits: Callable[[int], int], sides: int) -> int:
    """A position from 0. Drawing again when the bits are too large keeps every face equally likely."""
    width = (sides - 1).bit_length()
    position = bits(width)
    while position >= sides:
        position = bits(width)
    return position


def too_many_dice(limits: Limits) -> Fault:
    return over_limit(limits, "dice", "this throw has too many dice")


def one_by_one(die: Die, count: int, next_position: Callable[[], int], limits: Limits) -> Thrown:
    """A die that explodes is thrown again before the next die is."""
    thrown = []
    spare = limits.dice - count
    for _ in range(count):
        positions = [next_position()]
        while positions[-1] in die.explodes:
            spare -= 1
            if spare < 0:
                raise too_many_dice(limits)
            positions.append(next_position())
        thrown.append((die, positions))
    return thrown


def _as_read(die: Die) -> Sequence[int]:
    """A die with numbers is read by its number, and one with symbols by its position from 1."""
    return range(1, len(die.faces) + 1) if die.symbols else cast(Sequence[int], die.physical.faces)


def position_of(die: Die, face: int) -> int:
    faces = _as_read(die)
    if type(face) is not int or face not in faces:
        hint = f"its faces are {Handful(die, 1).legend}"
        raise Fault("bad-face", f"the die '{die.name}' cannot show {face}", hint)
    return faces.index(face)


def face_at(die: Die, position: int) -> int:
    """What `position_of` reads."""
    face = die.physical.faces[position]
    return face if isinstance(face, int) else position + 1


def read_faces(text: str) -> list[int]:
    """As a person types them: `3,4,6` or `3 4 6`."""
    words = text.replace(",", " ").replace("−", "-").split()
    for word in words:
        if not re.fullmatch(r"[-+]?[0-9]{1,18}", word):
            raise InputError(
                f"'{word}' is not a face; write numbers such as 3,4,6, and a symbol die's face by its position from 1"
            )
    return [int(word) for word in words]


def faces_given(faces: object) -> list[int]:
    """As a program passes them."""
    if isinstance(faces, Iterable) and not isinstance(faces, str | bytes):
        given = list(faces)
        if all(isinstance(face, Integral) and not isinstance(face, bool) for face in given):
            return [int(face) for face in given]
    raise InputError("the faces thrown go in one list of whole numbers, such as [3, 4, 6]")


def check_generator(rng: object) -> None:
    if not hasattr(rng, "getrandbits"):
        raise InputError("a generator of random numbers is needed, such as random.Random(7)") from None


class Handful:
    """Dice of one kind that are waiting to be thrown."""

    def __init__(self, die: Die, count: int) -> None:
        self._die, self._as_thrown = die.physical, die
        self.die = die.name
        self.count = count

    def __str__(self) -> str:
        return f"{self.count}{self.die}"

    def __repr__(self) -> str:
        return f"<Handful {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handful) and (self.die, self.count) == (other.die, other.count)

    def __hash__(self) -> int:
        return hash((self.die, self.count))

    @property
    def faces(self) -> Sequence[int]:
        """What may be answered for each die, once for each of its sides."""
        return _as_read(self._die)

    @property
    def legend(self) -> str:
        """The faces as a prompt would say them."""
        faces = self._die.faces
        if self._die.symbols:
            runs = [
                (shows, [at for at, _ in run])
                for shows, run in groupby(_symbols_of(self), lambda one: one[1])
            ]
            return ", ".join(
                f"{'-'.join(dict.fromkeys([places[0], places[-1]]))} {name_words(shows).replace('+', ' and ')}"
                for shows, places in runs
            )
        if isinstance(faces, range) or list(faces) == list(range(1, len(faces) + 1)):
            return f"1 to {len(faces)}"
        return listed(map(str, dict.fromkeys(faces)))

    def roll(self, rng: Random) -> list[int]:
        """An answer, for a caller who would rather not throw these by hand."""
        return [face_at(self._die, draw(rng.getrandbits, len(self._die.faces))) for _ in range(self.count)]

    def check(self, faces: Sequence[int]) -> str:
        """What is wrong with these faces as an answer; empty if nothing is."""
        if len(faces) != self.count:
            dice = handful_words(self)
            return f"{dice} need{'s' * (not dice.endswith(' dice'))} {counted(self.count, 'face')}, not {len(faces)}"
        try:
            for face in faces:
                position_of(self._die, face)
        except Fault as fault:
            return f"{fault.message}: {fault.hint}"
        return ""


class RandomDice:
    def __init__(self, rng: Random) -> None:
        self.bits = rng.getrandbits

    def throw(self, die: Die, count: int, name: str, limits: Limits) -> Thrown:
        bits, sides = self.bits, len(die.faces)
        if die.explodes:
            return one_by_one(die, count, lambda: draw(bits, sides), limits)
        return [(die, [draw(bits, sides)]) for _ in range(count)]


class ListedDice:
    def __init__(self, faces: Sequence[int], asked: list[Handful] | None = None) -> None:
        """Each handful that is thrown is added to `asked`."""
        self._faces = faces
        self._used = 0
        self._asked = [] if asked is None else asked

    def throw(self, die: Die, count: int, name: str, limits: Limits) -> Thrown:
        self._asked.append(Handful(die, count))

        def next_position() -> int:
            if self._used == len(self._faces):
                message = f"the dice given ran out after {counted(self._used, 'face')}, while throwing {count}{die.name}"
                hint = (
                    "give every face, in the order thrown; a face that explodes is followed by its next throw"
                )
                raise Fault("dice-count", f"{message} for '{name}'" if name else message, hint)
            self._used += 1
            try:
                return position_of(die, self._faces[self._used - 1])
            except Fault as fault:
                fault.message += f" (face number {self._used} of those given)"
                raise

        return one_by_one(die, count, next_position, limits)

    def check_all_used(self) -> None:
        if spare := list(self._faces[self._used :]):
            given = counted(len(self._faces), "face was", "faces were")
            hint = f"leave out the last: {listed(map(str, spare))}; dice that are not needed are not thrown"
            raise Fault("dice-count", f"{given} given, but only {self._used} thrown", hint)


class AskedDice:
    """Asks for a handful at once, as it is thrown at the table, and then for those that exploded."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask

    def throw(self, die: Die, count: int, name: str, limits: Limits) -> Thrown:
        thrown: Thrown = [(die, []) for _ in range(count)]
        waiting, spare = thrown, limits.dice
        while waiting:
            spare -= len(waiting)
            if spare < 0:
                raise too_many_dice(limits)
            handful = Handful(die, len(waiting))
            subject = name if waiting is thrown else f"{name or 'dice'} {AGAIN}"
            faces = faces_given(self._ask(subject, handful))
            if wrong := handful.check(faces):
                raise Fault("bad-face", wrong, "answer with one face for each die")
            for (_, positions), face in zip(waiting, faces, strict=True):
                positions.append(position_of(die, face))
            waiting = [entry for entry in waiting if entry[1][-1] in die.explodes]
        return thrown


def pool_in(handful: Handful) -> Pool:
    return Pool(((handful._as_thrown, handful.count),))


def _symbols_of(handful: Handful) -> list[tuple[str, str]]:
    """What is typed for each face of a symbol die, and what that face shows."""
    faces = enumerate(handful._die.faces if handful._die.symbols else (), 1)
    return [(str(at), "+".join(face) or "blank") for at, face in faces if isinstance(face, tuple)]


def handful_words(handful: Handful) -> str:
    """`2d6`, `the red die`, `3 blue dice`."""
    if re.fullmatch(r"[dD](?:[0-9]*|F)!?", handful.die):
        return str(handful)
    kind = name_words(handful.die).removesuffix(" die")
    return f"the {kind} die" if handful.count == 1 else f"{handful.count} {kind} dice"


def die_words(die: Die) -> str:
    """`the d6`, `the red die`."""
    words = handful_words(Handful(die, 1))
    return words if words.startswith("the ") else f"the {die.name}"
