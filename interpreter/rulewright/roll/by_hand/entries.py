"""Reads one entry of real dice: their faces, the counts of their symbols, or their total."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from rulewright.base.errors import InputError
from rulewright.base.wording import counted, listed
from rulewright.roll.by_hand.lumps import left_of, lumped
from rulewright.roll.by_hand.request import Request, dice_words
from rulewright.roll.by_hand.sums import numbered_dice
from rulewright.roll.by_hand.typed import ROLL, THEN, TOTAL_IS, Word, words_of
from rulewright.roll.sources import Handful, die_words, draw, face_at, handful_words
from rulewright.values.dice import Die, Thrown
from rulewright.values.words import capitalised, name_words


class Unfinished(InputError):
    """A sound entry that needs a little more. That is to be put after `so_far`."""

    question = so_far = ""
    dice: Sequence[Die] = ()
    """Those whose faces are wanted."""
    request: Request


def entered(request: Request, text: str, rng: Callable[[], Random]) -> list[Thrown]:
    """How each part fell. `rng` throws what is left to the computer. Raises `InputError`."""
    return _Entry(request, " ".join(text.split()), rng).read()


def _position(die: Die, face: int | tuple[str, ...], request: Request) -> int | None:
    if isinstance(face, int):
        faces = Handful(die, 1).faces
        return faces.index(face) if face in faces else None
    # A rare symbol is enough to name its face.
    names = [
        sorted(face),
        sorted([*face, *(other for name in face for other in request.brought.get(name, ()))]),
    ]
    shows = [sorted(one) for one in die.faces if isinstance(one, tuple)] if die.symbols else []
    return next((shows.index(name) for name in names if name in shows), None)


class _Entry:
    def __init__(self, request: Request, text: str, rng: Callable[[], Random]) -> None:
        self.request, self.text = request, text
        words = words_of(text, request)
        self.rng = rng() if any(word.keyword == ROLL for word in words) else None
        words = [word for word in words if word.keyword != ROLL]
        cut = next((at for at, word in enumerate(words) if word.keyword == THEN), len(words))
        self.words, self.later = words[:cut], [word for word in words[cut:] if word.is_a_face]
        self.fallen: Thrown = [(die, []) for _, die in request.dice]
        self.total: int | None = None
        self.counts: Counter[str] | None = None

    def read(self) -> list[Thrown]:
        request = self.request
        self._take_total()
        loose = self._take_named()
        if not (loose or self.rng or self.total is not None or len(self._waiting()) < len(self.fallen)):
            raise InputError("say what the dice show")
        if self._is_a_total(loose):
            self.total, loose = loose[0].numbers[0], []
            self.text = f"{TOTAL_IS} {self.text}"
        elif self._are_counts(loose):
            self.counts, loose = self._counted(loose), []
        is_lumped = self.total is not None or self.counts is not None
        if is_lumped and request.besides is None and self._waiting():
            what = "counts are" if self.total is None else "a total is"
            raise InputError(f"{what} not enough here, since {request.why_faces({})}; give every face")
        self._place(loose, is_lumped)
        if not is_lumped:
            self._ask_for_the_rest()
            self._throw_again()
            return list(self._seen().values())
        # A total is of the dice as they lay when it was given.
        left = None if self.total is None else left_of(request, self.total, self._seen())
        self._ask_for_those_besides()
        if sum(map(len, self._seen().values())) + len(self._waiting()) < len(self.fallen):
            raise InputError("give every face, or leave out those that the total or the counts cover")
        self._throw_again()
        return lumped(request, self._seen(), left, self.counts)

    def _seen(self) -> dict[int, Thrown]:
        """The parts of which every die has a face."""
        parts = enumerate(map(self._of_part, range(len(self.request.parts))))
        return {at: thrown for at, thrown in parts if all(positions for _, positions in thrown)}

    def _unfinished(self, question: str, so_far: str, dice: Sequence[Die]) -> Unfinished:
        error = Unfinished(f"{question} Answer again, with that after '{so_far}'.")
        error.question, error.so_far, error.dice, error.request = question, so_far, dice, self.request
        return error

    def _of_part(self, part: int) -> Thrown:
        return [one for (at, _), one in zip(self.request.dice, self.fallen, strict=True) if at == part]

    def _besides(self) -> Thrown:
        return [one for at in self.request.besides or () for one in self._of_part(at)]

    def _waiting(self) -> Thrown:
        return [one for one in self.fallen if not one[1]]

    # Telling the ways apart

    def _take_total(self) -> None:
        at = next((at for at, word in enumerate(self.words) if word.keyword == TOTAL_IS), None)
        if at is None:
            return
        beside = [place for place in (at + 1, at - 1) if 0 <= place < len(self.words)]
        place = next((place for place in beside if len(self.words[place].numbers) == 1), None)
        if place is None or sum(word.keyword == TOTAL_IS for word in self.words) > 1:
            raise InputError("write the total once, as in 'total 11'")
        if not numbered_dice(self.request.parts):
            raise InputError("these dice have no numbers to total; count their symbols")
        self.total = self.words[place].numbers[0]
        self.words = [word for number, word in enumerate(self.words) if number not in (at, place)]

    def _take_named(self) -> list[Word]:
        """Places the faces that follow the name of their die, and gives the other words."""
        loose, name, order = [], "", self._besides() + self.fallen if self.total is not None else self.fallen
        for word in self.words:
            name = word.die or name
            free = [one for one in order if one[0].name == name and not one[1]] if name else []
            if word.is_a_face and free:
                self._put(free[0], word, may_be_summed=True)
            elif word.is_a_face:
                loose.append(word)
        return loose

    def _is_a_total(self, loose: Sequence[Word]) -> bool:
        """A lone number is, unless it could be only the first of the faces that are needed."""
        request, waiting = self.request, self._waiting()
        if (
            self.total is not None
            or self.rng
            or request.symbols
            or len(loose) != 1
            or len(loose[0].numbers) != 1
        ):
            return False
        if len(waiting) < len(self.fallen):
            return len(waiting) > 1 and self.words[0] is loose[0]
        is_a_face = _position(waiting[0][0], loose[0].numbers[0], request) is not None
        if len(waiting) == 1:
            return not is_a_face and bool(waiting[0][0].explodes) and request.besides is not None
        return not is_a_face or request.besides == {}

    def _are_counts(self, loose: Sequence[Word]) -> bool:
        """Names that would do as either are taken as counts, which claim less."""
        waiting = [die for die, _ in self._waiting()]
        if all(word.symbols is None for word in loose):
            return False
        fits = all(
            bool(die.symbols) != bool(word.numbers) and self._positions(die, word)
            for die, word in zip(waiting, loose, strict=False)
        )
        # Nobody counts blanks, so this is a list of faces that stops short.
        if fits and 1 < len(loose) < len(waiting) and any(word.symbols == () for word in loose):
            return False
        is_die_by_die = fits and len(loose) >= len(waiting)
        is_plainly_so = len(waiting) == 1 or any(
            word.numbers or len(word.symbols or ()) != 1 for word in loose
        )
        has_room = len(loose) == len(waiting) or any(die.explodes for die in waiting)
        if self.request.besides is None:
            return len(loose) != len(waiting) and any(word.numbers for word in loose) and not is_die_by_die
        return not (is_die_by_die and has_room and is_plainly_so)

    def _counted(self, loose: Sequence[Word]) -> Counter[str]:
        """A count stands before its symbol, unless the entry ends with one."""
        counts: Counter[str] = Counter()
        times: int | None = None
        for word in reversed(loose) if loose[-1].numbers else loose:
            if word.numbers and (times is not None or len(word.numbers) > 1 or word.numbers[0] < 0):
                raise InputError(
                    f"'{word.text}' is not a count of any symbol; write each count from 0 up, before its symbol"
                )
            if word.numbers:
                times = word.numbers[0]
                continue
            shown = Counter(word.symbols)
            shown |= Counter(other for name in shown for other in self.request.brought.get(name, ()))
            counts.update({name: count * (1 if times is None else times) for name, count in shown.items()})
            times = None
        if times is not None:
            raise InputError(f"'{times}' is not a count of any symbol; write each count before its symbol")
        return counts

    # Faces

    def _positions(self, die: Die, word: Word) -> list[int] | None:
        faces = word.numbers or [word.symbols or ()]
        found = [_position(die, face, self.request) for face in faces]
        return None if None in found else [at for at in found if at is not None]

    def _put(self, one: tuple[Die, list[int]], word: Word, *, may_be_summed: bool = False) -> None:
        die, positions = one
        found = self._positions(die, word) or (may_be_summed and _explosions_to(die, word.numbers))
        if not found:
            may_be_total = bool(self.request.totalled and word.numbers and self.total is None)
            hint = f"; for a total, write '{TOTAL_IS} {word.text}'" * may_be_total
            raise InputError(
                f"{die_words(die)} cannot show {name_words(word.text)}: its faces are {Handful(die, 1).legend}{hint}"
            )
        if any(at not in die.explodes for at in found[:-1]):
            raise InputError(f"'{word.text}' cannot be: {die_words(die)} is not thrown again on that face")
        positions += found

    def _exploded(self) -> Thrown:
        """In the order that they are thrown again."""
        return sorted(
            (one for one in self.fallen if one[1] and one[1][-1] in one[0].explodes),
            key=lambda one: len(one[1]),
        )

    def _place(self, loose: Sequence[Word], is_lumped: bool) -> None:
        is_short = is_lumped and (len(loose) < len(self._waiting()) or bool(self._exploded()))
        waiting = [one for one in (self._besides() if is_short else self.fallen) if not one[1]]
        for at, word in enumerate(loose):
            if not (room := waiting[at : at + 1] or self._exploded()):
                if is_short:
                    raise InputError(f"'{word.text}' is one number too many beside the total")
                wanted = counted(len(waiting), "face")
                raise InputError(
                    f"{wanted} for {dice_words(self.request.parts)}, not {len(loose)}; take out what is spare"
                )
            self._put(room[0], word)

    def _ask_for_the_rest(self) -> None:
        waiting = self._waiting()
        if waiting and not self.rng:
            dice = [die for die, _ in waiting]
            rest = listed(handful_words(Handful(die, dice.count(die))) for die in dict.fromkeys(dice))
            is_lone = len(waiting) == len(self.fallen) - 1 and self.text.isdigit()
            start = f"With {self.text} on {die_words(self.fallen[0][0])}, that" if is_lone else "That"
            question = f"{start} leaves {rest}. What {'does it' if len(dice) == 1 else 'do they'} show?"
            raise self._unfinished(question, self.text, dice)
        self._roll(waiting)

    def _ask_for_those_besides(self) -> None:
        request = self.request
        for at in request.besides or ():
            if dice := [die for die, positions in self._of_part(at) if not positions]:
                question = f"What does {die_words(dice[0])} show? {capitalised(request.why_besides())}."
                raise self._unfinished(question, f"{self.text} {name_words(dice[0].name)}", dice[:1])

    def _roll(self, dice: Thrown) -> None:
        for die, positions in dice:
            assert self.rng
            positions.append(draw(self.rng.getrandbits, len(die.faces)))

    def _throw_again(self) -> None:
        for word in self.later:
            if not self._exploded():
                raise InputError(f"no die is thrown again, so '{word.text}' is one face too many")
            self._put(self._exploded()[0], word)
        while again := self._exploded():
            if self.rng:
                self._roll(again)
                continue
            die, positions = again[0]
            shown = "that face" if die.symbols else face_at(die, positions[-1])
            added = f" That is added to the total of {self.total}." * (self.total is not None)
            so_far = self.text if self.later else f"{self.text.removesuffix(f' {THEN}')} {THEN}"
            raise self._unfinished(
                f"{capitalised(die_words(die))} shows {shown}, so throw it again.{added}", so_far, [die]
            )


def _explosions_to(die: Die, numbers: Sequence[int]) -> list[int] | None:
    """The only faces by which a die that explodes on its highest comes to this number."""
    sides = len(die.faces)
    if (
        len(numbers) != 1
        or die.explodes != {sides - 1}
        or not sides < numbers[0] < 100 * sides
        or not numbers[0] % sides
    ):
        return None
    is_plain = isinstance(die.faces, range) or list(die.faces) == list(range(1, sides + 1))
    return (
        [sides - 1] * (numbers[0] // sides) + [numbers[0] % sides - 1]
        if is_plain and not die.altered
        else None
    )
