"""Reads a pool as its players write it: `3d+2`, `2y1g2p`, `yygpp` or `2 yellow, 1 green and 2 purple`."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from rulewright.base.errors import Fault
from rulewright.values.dice import Die, Pool, pool_of

_TOKEN = re.compile(r"(?P<number>[0-9]{1,9}(?![0-9]))|(?P<word>[^\W\d]+)|(?P<sign>[-+−–])|(?P<gap>[,;&])|\S")
_FORMULA = re.compile(r"\s*[-+]?\s*[0-9]+[^\W\d]*(\s*[-+−–]\s*[0-9]+[^\W\d]*)*\s*")
_PLAIN_DICE = re.compile(r"(?<![^\W\d])[dD]([0-9]|F\b)")
_BETWEEN_TERMS = ("and", "plus", "vs", "versus", "against")
_AFTER_A_NAME = ("die", "dice")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"))
_LONGEST = 2000


class _Term(NamedTuple):
    sign: str
    """`+`, `-`, `,` or nothing."""
    number: int | None
    dice: list[Die]
    """Several for a run of letters, and none for a plain number."""
    start: int
    end: int


def die_spelt(word: str, dice: Mapping[str, Die]) -> Die | None:
    """Another case or a plural will do, unless that spelling names a die of its own."""
    if word in dice:
        return dice[word]
    word = word.casefold()
    singulars = [word[: -len(end)] + instead for end, instead in _PLURALS if word.endswith(end)]
    for spelling in [word, *(one for one in singulars if len(one) > 1)]:
        if len(found := {die.order: die for name, die in dice.items() if name.casefold() == spelling}) == 1:
            return found.popitem()[1]
    return None


def players_pool(text: str, dice: Mapping[str, Die]) -> Pool | None:
    """None if it is no such pool. Raises `Fault` if it names only dice, but could be either of two pools."""
    # `3d6` is not three of a die called `d`, and six more.
    terms = None if len(text) > _LONGEST or _PLAIN_DICE.search(text) else _terms(text, dice)
    if not terms or not any(term.dice for term in terms):
        return None
    _refuse_loose_counts(text, terms)
    added = {die.order for term in terms if term.sign != "-" for die in term.dice}
    if added and any(die.order not in added for term in terms if term.sign == "-" for die in term.dice):
        if _FORMULA.fullmatch(text) and all(len(term.dice) < 2 for term in terms):
            return None
        raise _opposed(terms)
    # In `2y - 1y 1g`, the minus may or may not reach the last die.
    for before, term in pairwise(terms):
        if before.sign == "-" and before.dice and term.sign in ("", ","):
            raise _unclear(
                f"the minus may or may not take away '{text[term.start : term.end]}' too",
                "give it a + or a - of its own",
            )
    return _pool(terms)


def _terms(text: str, dice: Mapping[str, Die]) -> list[_Term] | None:
    terms: list[_Term] = []
    sign, is_times = "", False
    for token in _TOKEN.finditer(text):
        kind, word, last = token.lastgroup, token[0], terms[-1] if terms and not sign else None
        named = _dice_in(word, dice) if kind == "word" else []
        if kind == "number":
            if is_times and last and last.number is not None:
                return None
            terms.append(_Term(sign, int(word), [], *token.span()))
        elif named and last and not last.dice:
            terms[-1] = last._replace(dice=named, end=token.end())
        elif named:
            terms.append(_Term(sign, None, named, *token.span()))
        elif kind == "sign" and sign in ("", ","):
            sign = "+" if word == "+" else "-"
            continue
        elif terms and sign in ("", ",") and (kind == "gap" or word.casefold() in _BETWEEN_TERMS):
            sign = ","
            continue
        elif word in ("x", "X", "×") and last and (last.number is None or not last.dice):
            is_times = True
            continue
        elif not (last and last.dice and word.casefold() in _AFTER_A_NAME):
            return None
        sign, is_times = "", False
    return None if sign in ("+", "-") else terms


def _dice_in(word: str, dice: Mapping[str, Die]) -> list[Die]:
    if die := die_spelt(word, dice):
        return [die]
    letters = [die for letter in word if (die := die_spelt(letter, dice))]
    return letters if len(letters) == len(word) else []


def _refuse_loose_counts(text: str, terms: list[_Term]) -> None:
    for before, term, after in zip([None, *terms], terms, [*terms[1:], None], strict=False):
        written = text[term.start : term.end]
        if term.number not in (None, 1) and term.dice[1:]:
            each = _pool(terms)
            first = [term._replace(dice=term.dice[:1]), term._replace(number=1, dice=term.dice[1:])]
            one = _pool([part for other in terms for part in (first if other is term else [other])])
            hint = f"write '{one}' for the first alone, or '{each}' for each"
            raise _unclear(f"in '{written}', the count may be of the first kind or of each", hint)
        follows_a_name = before and before.number is None and not term.sign and term.number is not None
        leans_back = term.dice and written.lstrip("0123456789")[:1].isspace()
        if follows_a_name and (not term.dice or (leans_back and terms[0].number is None)):
            raise _unclear(f"the count {term.number} may belong to the dice before it", _counts_first(terms))
        stands_loose = (before and term.sign in ("", ",")) or (
            after and after.sign in ("", ",") and after.dice and not before
        )
        if not term.dice and stands_loose:
            signed = _pool(terms)
            hint = f"to add it as a plain number, write '{signed}'; a count goes straight before its die"
            raise _unclear(f"{term.number} may be a plain number or a count of dice", hint)


def _counts_first(terms: list[_Term]) -> str:
    hint = "put each count before its die"
    if (
        any(term.sign for term in terms[1:])
        or terms[0].number is not None
        or any(term.dice[1:] for term in terms)
    ):
        return hint
    counts = [term.number for term in terms[1:]] + [None]
    moved = [term._replace(number=count) for term, count in zip(terms, counts, strict=True) if term.dice]
    return f"{hint}: write '{_pool(moved)}'"


def _opposed(terms: list[_Term]) -> Fault:
    first = next(at for at, term in enumerate(terms) if term.sign == "-" and term.dice)
    together = _pool([term._replace(sign="+") if term.dice else term for term in terms])
    hint = f"write '{together}' to throw them too"
    if any(term.dice for term in terms[:first]):
        hint += f", or '{_pool(terms[:first])}' to leave them out"
    return _unclear("the dice after the minus may be opposing dice, or dice to take away", hint)


def _unclear(why: str, hint: str) -> Fault:
    return Fault("dice-notation", f"this pool can be read in two ways: {why}", hint)


def _pool(terms: list[_Term]) -> Pool:
    signed = [
        (term, (1 if term.number is None else term.number) * (-1 if term.sign == "-" else 1))
        for term in terms
    ]
    counts = [(die, count) for term, count in signed for die in term.dice]
    return pool_of(counts, sum(count for term, count in signed if not term.dice))
