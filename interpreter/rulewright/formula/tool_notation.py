"""Turns the notation of other dice tools into our own language, wherever they all read it in one way.

Each pattern here is one that the grammar refuses, so no formula of ours changes its meaning.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.formula.dice_suffixes import SUFFIX, Dice, readings
from rulewright.formula.offers import Offer, is_short, offered
from rulewright.formula.syntax import KEYWORDS, without_text
from rulewright.source.nodes import Respelt, Scalar

_OURS = re.compile(r"([0-9]+|%|F)!?([kd][hl][0-9]+)?")
_PLAIN = r"[0-9]*[dD](?:[0-9]+|%|[fF])"
_COMMAND = re.compile(r"^\s*[/!](?:r|roll|gr|gmr|gmroll)\s+(?=\S)", re.IGNORECASE)
_COMMENT = re.compile(r"#.*", re.DOTALL)
_LABEL = re.compile(r"(?:(?<![\w.])(?:[0-9]|[dD][0-9%fF])[\w!<>=%.]*|[)}])(\s*\[[^\[\]]*\])")
_SPACED_DICE = re.compile(r"(?<![\w.])[0-9]+(\s*[dD]\s+|\s+[dD])(?=[0-9%]|[fF]\b)")
_COUNTED_WORD = re.compile(r"(?<![\w.])[0-9]+(\s*([^\W\d]+)(?:\s+di[c]?e)?)(?![\w(\[])")
_DIE_TIMES = re.compile(r"(?<![\w.])[0-9]+([^\W\d]+?)([xX])[0-9]+(?!\w)")
_TIMES = re.compile(
    r"(?:(?<![\w.])(?:[0-9]|[dD][0-9%])[\w!%.]*\s+|\)\s*|(?<![\w.])[1-9][0-9]*(?:[dD][0-9]+(?=[xX]\s+[0-9(]))?)"
    r"([xX])(?=\s*(?:[0-9(]|[dD][0-9%]))"
)
_TERM = re.compile(rf"(?<![\w.])([0-9]{{0,9}})[dD]([0-9]{{1,9}}|%|[fF])((?i:{SUFFIX}){{0,6}})(?![\w!])")
_GROUP_END = re.compile(r"\}(?:([kdp][hl])([0-9]*)(?!\w))?|\)([kdp][hl])([0-9]*)(?!\w)", re.IGNORECASE)
_EDGE = re.compile(r"(?<=[\w)!%])\s+(adv|advantage|dis|disadv|disadvantage)\b(?![(\[.])", re.IGNORECASE)
_LONE_DIE = re.compile(r"(?<![\w.)])1?[dD]([0-9]+)(?![\w!])")
_LONGEST = 2000
_MOST_OFFERS = 4

Edit = tuple[int, int, list[Offer]]
"""A stretch of text, and a reading of it for each way that tools have."""


class Words(NamedTuple):
    """What the book has, which comes before any notation."""

    has: Callable[[str], bool]
    die: Callable[[str], str | None]
    """The name of the die that a player would spell in this way."""
    is_pool: bool = False
    """Whether the formula is to give a pool, whose dice should stay unthrown."""


def in_our_words(scalar: Scalar, words: Words) -> Scalar:
    """Raises `Fault` where tools disagree, and in a book, which keeps to our own language."""
    if len(scalar.text) > _LONGEST:
        return scalar
    first = _Rewriting(scalar, words, 0)
    if not first.changed:
        return scalar
    if first.doubt:
        span, offers = first.doubt
        if is_short(scalar.text):
            wholes = [_Rewriting(scalar, words, choice).text.strip() for choice in range(len(offers))]
            offers = [Offer(whole, offer.purpose) for whole, offer in zip(wholes, offers, strict=True)]
        written = span.source.text[span.start : span.end].strip()
        message = f"dice tools read '{written}' in different ways, so it is not accepted here"
        raise Fault("dice-notation", message, offered(offers[:_MOST_OFFERS]), span)
    if not scalar.span.source.typed:
        message = "this is the shorthand of other dice tools, which a question may use, but a book may not"
        raise Fault("dice-notation", message, f"write '{' '.join(first.text.split())}'", first.changed)
    return Respelt(first.text, scalar.span, scalar.quoted, tuple(first.offsets), scalar.text)


class _Rewriting:
    """`choice` says which reading to take wherever there are several."""

    def __init__(self, scalar: Scalar, words: Words, choice: int) -> None:
        self.text, self._words, self._typed = scalar.text, words, scalar.span.source.typed
        self.offsets = list(
            scalar.offsets or range(scalar.span.start, scalar.span.start + len(self.text) + 1)
        )
        self.changed: Span | None = None
        self.doubt: tuple[Span, list[Offer]] | None = None
        for find in (
            self._wrapping,
            self._labels,
            self._times,
            self._spacing,
            self._edges,
            self._terms,
            self._groups,
        ):
            edits = sorted(find(without_text(self.text)))
            place = Scalar(self.text, scalar.span, offsets=tuple(self.offsets)).span_of if edits else None
            for start, end, offers in reversed(edits):
                assert place
                self.changed = place(start, end)
                if offers[0].purpose:
                    self.doubt = self.changed, offers
                self._replace(start, end, offers[min(choice, len(offers) - 1)].formula)

    def _replace(self, start: int, end: int, new: str) -> None:
        self.text = self.text[:start] + new + self.text[end:]
        self.offsets[start:end] = ([self.offsets[start]] * (len(new) - 1) + [self.offsets[end - 1]])[
            : len(new)
        ]

    def _is_taken(self, token: str) -> bool:
        """Whether the grammar would read it as a name that the book has, with or without a count."""
        name = re.match(r"[0-9]*(\w*)", token)
        return bool(name and name[1]) and self._words.has(name[1] if name else "")

    def _wrapping(self, text: str) -> Iterator[Edit]:
        if command := _COMMAND.match(text):
            yield _edit(*command.span(), "")
        # Some tools take `6 # 4d6` for six rolls.
        if (comment := _COMMENT.search(text)) and re.search(
            r"[^\W\d]", text[command.end() if command else 0 : comment.start()]
        ):
            yield _edit(*comment.span(), "")

    def _labels(self, text: str) -> Iterator[Edit]:
        for found in _LABEL.finditer(text):
            if re.search(r"[^\W\d]", found[1]) and not self._is_taken(found[0]):
                yield _edit(*found.span(1), "")

    def _times(self, text: str) -> Iterator[Edit]:
        for found in _TIMES.finditer(text):
            if self._is_taken(text[found.start(1) :]) and self._words.die(found[1]):
                continue
            rest = text[found.end() :].strip()
            count = text[: found.start(1)].lstrip()
            if count.isdigit() and re.fullmatch(rf"{_PLAIN}\w*", rest):
                repeated = Offer(f"[{rest} for n in range(1, {count})]", "to roll it that many times")
                yield 0, len(text), [Offer(f"{count} * {rest}", "to multiply"), repeated]
            elif not self._is_taken(text[found.start(1) :]) or found[0][-2].isspace():
                yield _edit(*found.span(1), "*")
        for found in _DIE_TIMES.finditer(text):
            if self._words.die(found[1]) and not self._is_taken(found[0]):
                yield _edit(*found.span(2), " * ")

    def _spacing(self, text: str) -> Iterator[Edit]:
        taken = set()
        for found in _SPACED_DICE.finditer(text):
            # With a die called `d`, `3d 2` may be short for `3d+2`.
            if not (found[1][-1].isspace() and self._words.die("d")):
                taken.add(found.start())
                yield _edit(*found.span(1), "d")
        for found in _COUNTED_WORD.finditer(text):
            name = None if found[2] in (*KEYWORDS, "mod") else self._words.die(found[2])
            is_apart = found[1] != found[2]
            if name and found.start() not in taken and (is_apart or (self._typed and name != found[2])):
                yield _edit(*found.span(1), name)

    def _edges(self, text: str) -> Iterator[Edit]:
        found = _EDGE.search(text)
        if (
            not found
            or not re.search(rf"(?<![\w.]){_PLAIN}", text)
            or text[: found.start()].split()[-1] in (*KEYWORDS, "mod")
        ):
            return
        rest = (self.text[: found.start()] + self.text[found.end() :]).strip()
        end, pick, word = ("kh", "max", "higher") if found[1][0] in "aA" else ("kl", "min", "lower")
        offers = [Offer(f"{pick}({rest}, {rest})", f"to roll the whole twice and take the {word}")]
        if _LONE_DIE.search(rest):
            twice = _LONE_DIE.sub(rf"2d\1{end}1", rest, count=1)
            offers.insert(0, Offer(twice, f"to throw the first die twice and keep the {word}"))
        yield 0, len(text), offers

    def _terms(self, text: str) -> Iterator[Edit]:
        for found in _TERM.finditer(text):
            count, sides, suffixes = found.groups()
            if _OURS.fullmatch(sides + suffixes) or self._is_taken(found[0]):
                continue
            # Without a count it may be a name, such as a loop variable or a misspelling.
            if not count and sides.isalpha() and suffixes:
                continue
            start = found.start()
            if not count and text[start - 1 : start] == ")":
                start = _opening(text, start - 1)
                count = self.text[start : found.start()]
                if start < 0 or re.search(rf"{_PLAIN}\w*[^\W\d]", count):
                    continue
            sides = "100" if sides == "%" else sides.upper()
            are_held = self._words.is_pool and _is_added(text[:start], text[found.end() :])
            if offers := readings(Dice(count, sides, are_held), suffixes):
                yield start, found.end(), offers

    def _groups(self, text: str) -> Iterator[Edit]:
        for found in _GROUP_END.finditer(text):
            start = _opening(text, found.start())
            is_braced = found[0][0] == "}"
            if start < 0 or text[start] != "({"[is_braced] or re.search(r"\w$", text[:start]):
                continue
            inner = text[start + 1 : found.start()]
            size = _items_in(inner)
            end = (found[1] or found[3] or "").lower().replace("p", "d")
            number = int((found[2] or found[4] or "1")[:9])
            kept = number if end[:1] == "k" else max(size - number, 0)
            pick = "highest" if end in ("kh", "dl") else "lowest"
            if (
                size == 1
                and is_braced
                and end[:1] == "k"
                and re.fullmatch(rf"\s*{_PLAIN}(\s*\+\s*{_PLAIN})*\s*", inner)
            ):
                among = Offer(f"sum({pick}(faces(roll({inner})), {kept}))", "to keep among the dice")
                yield start, found.end(), [among, Offer(f"({inner})", "to keep the whole")]
            elif size > 1 and ":" not in inner:
                opening, closing = ("sum([", "])") if not end else (f"sum({pick}([", f"], {kept}))")
                if end and kept == 1:
                    opening, closing = "max(" if pick == "highest" else "min(", ")"
                yield _edit(start, start + 1, opening)
                yield _edit(*found.span(), closing)


def _edit(start: int, end: int, new: str) -> Edit:
    return start, end, [Offer(new, "")]


def _is_added(before: str, after: str) -> bool:
    """Whether what stands between them is a term of the outermost sum."""
    return bool(re.fullmatch(r"\s*|[^(\[{]*\+\s*", before)) and after.lstrip()[:1] in "+-"


def _opening(text: str, closing: int) -> int:
    """Where the bracket that is closed at `closing` opens, or -1."""
    depth = 0
    for at in range(closing, -1, -1):
        depth += (text[at] in ")]}") - (text[at] in "([{")
        if not depth:
            return at
    return -1


def _items_in(text: str) -> int:
    depth, items = 0, 1
    for char in text:
        depth += (char in "([{") - (char in ")]}")
        items += char == "," and not depth
    return items
