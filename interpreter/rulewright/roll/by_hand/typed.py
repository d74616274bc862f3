"""Splits what a person has typed of a throw into numbers, symbols and the names of dice."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.base.errors import InputError
from rulewright.base.wording import suggest
from rulewright.roll.by_hand.request import Request
from rulewright.values.words import name_words

ROLL, THEN, TOTAL_IS, BLANK = "roll", "then", "total", "blank"
_KEYWORDS = {ROLL: ROLL, THEN: THEN, ";": THEN, TOTAL_IS: TOTAL_IS, "=": TOTAL_IS, "sum": TOTAL_IS}
_BLANKS = (BLANK, "blanks", "none", "nothing")
_FILLERS = ("and", "the", "die", "dice", "net", "of", "all", "with", "is", "on", "x", "×", "an")
_NUMBER = r"[-+]?[0-9]{1,18}"
_SIGNS = {"+": "1", "-": "-1"}
_LONGEST = 2_000


class Word(NamedTuple):
    text: str
    numbers: tuple[int, ...] = ()
    """More than one where a die was thrown again: `6!3`."""
    symbols: tuple[str, ...] | None = None
    """What one face shows, or one symbol."""
    die: str = ""
    keyword: str = ""

    @property
    def is_a_face(self) -> bool:
        return bool(self.numbers) or self.symbols is not None


def words_of(text: str, request: Request) -> list[Word]:
    if len(text) > _LONGEST:
        raise InputError("that is too long to be a throw")
    symbols = {name.casefold(): name for name in request.symbols}
    dice = {die.name.casefold(): die.name for _, die in request.dice}
    text = text.casefold().replace("−", "-")
    for name in sorted([*symbols, *dice], key=len, reverse=True):
        text = text.replace(name.replace("_", " "), name)
    text = re.sub(r"(?<=[^\W\d]) *\+ *(?=[^\W\d])", "+", text)
    has_signs = any(-1 in die.physical.faces for _, die in request.dice)
    if not has_signs and _is_a_sum_of_faces(text, request):
        text = text.replace("+", " ")
    found: list[Word] = []
    for typed in _pieces(text, {*symbols, *dice}):
        number = _SIGNS.get(typed, typed) if has_signs else typed
        is_article = typed == "a" and "a" not in symbols and not (found and found[-1].numbers)
        if re.fullmatch(rf"{_NUMBER}(?:[!r]{_NUMBER})*!?", number):
            found.append(Word(typed, tuple(map(int, re.findall(_NUMBER, number)))))
        elif typed in dice and typed not in symbols:
            found.append(Word(typed, die=dice[typed]))
        elif typed in _KEYWORDS and typed not in symbols:
            found.append(Word(typed, keyword=_KEYWORDS[typed]))
        elif typed in symbols or not (typed in _FILLERS or is_article):
            found.append(Word(typed, symbols=_symbols(typed, symbols, request)))
    return found


def _is_a_sum_of_faces(text: str, request: Request) -> bool:
    """`4+3+5` for three dice. Two numbers may be a total and its bonus."""
    terms = [term.strip() for term in text.split("+")]
    return len(terms) == len(request.dice) > 2 and all(map(str.isdecimal, terms)) and not request.symbols


def _pieces(text: str, names: set[str]) -> Iterator[str]:
    for piece in re.findall(r"[=;]|[^\s,:=;]+", text):
        # A count may be written against its symbol.
        joined = re.fullmatch(r"([0-9]+)([^\W\d]+)|([^\W\d]+)([0-9]+)", piece)
        yield from filter(None, joined.groups()) if joined and piece not in names else [piece]


def _symbols(typed: str, symbols: dict[str, str], request: Request) -> tuple[str, ...]:
    if not symbols or (re.search("[0-9]", typed) and typed not in symbols):
        hint = (
            "put spaces between faces, and " * (len(request.dice) > 1) + request.bonus_words[:-1].lower()
            if re.search("[-+]", typed)
            else "write whole numbers, such as 3 4 6"
        )
        raise InputError(f"'{typed}' is not a face; {hint}")
    if typed in _BLANKS and typed not in symbols:
        return ()
    found = []
    for word in typed.split("+"):
        forms = (word, word.removesuffix("s"), word.removesuffix("es"))
        fits = [form for form in forms if form in symbols][:1] or [
            name for name in symbols if name.startswith(word)
        ]
        if len(fits) != 1:
            known = [name_words(symbols[name]) for name in fits or symbols]
            what = "could be more than one symbol" if fits else "is not on these dice"
            raise InputError(f"'{name_words(word)}' {what}; {suggest('' if fits else word, known)}")
        found.append(symbols[fits[0]])
    return tuple(found)
