"""Numbers, dice and ranges as spreadsheets and printed tables write them, in a book's own notation."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from rulewright.base.errors import Fault
from rulewright.formula.syntax import KEYWORDS, SHAPED_LIKE_DICE

TRUTHS = dict.fromkeys(("yes", "y", "true"), "true") | dict.fromkeys(("no", "n", "false"), "false")

UNREAD = "?"
"""Stands for a cell that could not be read. It is no formula, so the book will not load until it is mended."""

DATE_HINT = "spreadsheets make dates of 1-3 and 1/2; format the column as text, and type it again"

_TAKEN = {*KEYWORDS, "key", "value", "result", "previous", "doc", "tags", "under", "over", "to"}
_VULGAR = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}
_DIGITS = r"(?:[0-9]{1,3}(?:[ '’][0-9]{3})+|[0-9]*)(?:[.,][0-9]+)*(?<=[0-9])"
_NUMBER = re.compile(
    rf"([-+]?) ?(?:([0-9]{{1,9}}/[1-9][0-9]{{0,8}})|({_DIGITS})([eE][-+]?[0-9]{{1,2}})?)( ?%)?"
)
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_DICE = re.compile(r"[-+]?(?:[0-9]*[dD][0-9]+|[0-9]+D)(?:[-+](?:[0-9]*[dD][0-9]+|[0-9]+D?))*")
_WITHOUT_SIDES = re.compile(r"[0-9]+d([-+][0-9]+)?")
_MULTIPLIED = re.compile(r"(.+?)[x×*]([0-9]{1,9})")
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"[0-9]{{1,2}}\.?[- /]?{_MONTH}(?:[- /][0-9]{{2,4}})?|{_MONTH}[- /][0-9]{{1,4}}(?:,? [0-9]{{4}})?"
    r"|[0-9]{1,4}([-/.])[0-9]{1,2}\1(?:[0-9]{1,2}|[0-9]{4})(?:[ T][0-9:]+)?",
    re.IGNORECASE,
)
_END = r"([-+]?[0-9.,/]*[0-9](?: ?%)?)"
_KEY_FORMS = [
    (re.compile(pattern.replace("N", _END)), form)
    for pattern, form in (
        ("N", "{}"),
        (r"(?:from )?N ?(?:-|to|\.\.\.?|…) ?N", "{} to {}"),
        ("over N to N", "over {} to {}"),
        ("N to under N", "{} to under {}"),
        (r"N ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up|greater))", "{}+"),
        ("(?:>=|≥|at least) ?N", "{}+"),
        ("(?:>|over|above|more than) ?N", "over {}"),
        ("(?:<|under|below|less than) ?N", "under {}"),
        ("(?:<=|≤|up to|at most) ?N", "up to {}"),
        ("N ?-", "up to {}"),
        ("N (?:or|and|&) (?:less|lower|below|under|fewer)", "up to {}"),
    )
]
_BETWEEN_KEYS = re.compile(r",? (?:or|and|&) (?=[-+]?[0-9])|, |; ?", re.IGNORECASE)
_TIGHT_LIST = re.compile(r"(?![0-9]{1,3}(?:,[0-9]{3})+$)[0-9]+(?:,[0-9]+){2,}")
_NOTHING = re.compile(r"[-−–—―‑ ]*|n/a|none", re.IGNORECASE)
_THROW = re.compile(
    r"(?<!\w)(?:[0-9]*d(?:[0-9]+|%)|[0-9]+d)(?!\w)|^(?:die |dice )?roll$|^dic?e$", re.IGNORECASE
)
_LONGEST = 60


def _plain(text: str) -> str:
    return re.sub("[−–—‑]", "-", text) if len(text) <= _LONGEST else ""


def decimal_mark(texts: Iterable[str], usual: str | None) -> str | None:
    """The one that the file's own numbers show, or `usual` if none does; None if it is left open."""
    numbers = (found[3] for text in texts if (found := _NUMBER.fullmatch(_plain(text))) and found[3])
    marks = {mark for digits in numbers if not _EITHER_WAY.fullmatch(digits) and (mark := _mark_in(digits))}
    return marks.pop() if len(marks) == 1 else None if marks else usual


def _mark_in(digits: str) -> str | None:
    marks: list[str] = re.findall("[.,]", digits)
    return marks[-1] if marks and marks.count(marks[-1]) == 1 else None


def is_number(text: str) -> bool:
    return text in _VULGAR or bool(_NUMBER.fullmatch(_plain(text)))


def number(text: str, mark: str | None) -> str:
    """Raises `Fault`, as do the other readers here."""
    found = _NUMBER.fullmatch(_plain(_VULGAR.get(text, text)))
    if not found or _DATE.fullmatch(text):
        raise unread(text, "a number")
    sign, fraction, digits, exponent, percent = found.groups("")
    if _EITHER_WAY.fullmatch(digits):
        if mark is None:
            message = f"'{text}' may be a fraction, or a number of thousands"
            raise Fault(
                "unread-cell", message, "say which sign is the decimal one: --decimal , or --decimal ."
            )
    else:
        mark = _mark_in(digits)
    whole, _, decimals = digits.partition(mark or "\n")
    if not re.fullmatch(r"[0-9]*|[0-9]{1,3}(?:[ '’.,][0-9]{3})+", whole):
        raise unread(text, "a number")
    value = Decimal(f"{re.sub('[^0-9]', '', whole) or 0}.{decimals or 0}{exponent}")
    written = f"{value:f}"
    written = written.rstrip("0").rstrip(".") if "." in written else written
    return f"{sign.strip('+')}{fraction or written}{percent.strip()}"


def _dice(text: str) -> str | None:
    plain = re.sub(" ?([-+x×*]) ?", r"\1", _plain(text))
    times = _MULTIPLIED.fullmatch(plain)
    dice = times[1] if times else plain
    dice = dice.upper() if _WITHOUT_SIDES.fullmatch(dice) else dice
    if not _DICE.fullmatch(dice):
        return None
    # In a pool, a minus would take those dice out before the throw.
    dice = re.sub(r"(?<=.)-([0-9]*[dD][0-9]+)", r"+minus(\1)", dice)
    return f"scaled({dice}, {times[2]})" if times else dice


def is_dice(text: str) -> bool:
    return bool(_dice(text))


def may_be_a_unit(text: str) -> bool:
    """`3d` may be three days, or three pence."""
    return bool(re.fullmatch("[0-9]+d", text))


def pool(text: str, mark: str | None) -> str:
    if dice := _dice(text):
        return dice
    if is_number(text) and (flat := number(text, mark)).lstrip("-").isdigit():
        return flat
    raise unread(text, "dice")


def is_respelt(text: str, value: str) -> bool:
    """Whether a number or a pool has been changed by more than its spaces and signs."""
    if is_dice(text):
        return value != _plain(text).replace(" ", "")
    return bool(re.fullmatch(r"0[0-9]+|[0-9]+[eE][0-9]+", text))


def is_nothing(text: str) -> bool:
    """Whether it is blank, or what tables print for a blank."""
    return bool(_NOTHING.fullmatch(text))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def names_a_throw(heading: str) -> bool:
    return bool(_THROW.search(heading[:_LONGEST]))


def top_of_throw(heading: str) -> int | None:
    """The most that the dice of a heading such as `2d6` can show."""
    found = re.fullmatch(r"([0-9]{0,3})[dD]([0-9]{1,4})", heading)
    return int(found[1] or 1) * int(found[2]) if found else None


@lru_cache(maxsize=4096)
def is_key(text: str) -> bool:
    """Whether it is, or was before a spreadsheet made a date of it, a number, a range or a list of them."""
    forms = [form for form, _ in _KEY_FORMS]
    return is_date(text) or all(
        is_number(part) or any(form.fullmatch(_plain(part).lower()) for form in forms)
        for part in key_parts(text)
    )


def key_parts(text: str) -> list[str]:
    """The keys that `2, 12` or `1,2,3` lists. Whether `4,5` lists two, only the other keys can tell."""
    plain = _plain(text)
    if _TIGHT_LIST.fullmatch(plain):
        return plain.split(",")
    return (
        _BETWEEN_KEYS.split(plain) if plain and not is_date(text) and _BETWEEN_KEYS.search(plain) else [text]
    )


def key(text: str, mark: str | None) -> tuple[str, list[str]]:
    """A pattern for the key, and the numbers that fill it."""
    plain = _plain(text).lower()
    if plain in ("else", "other", "otherwise"):
        return "else", []
    if is_number(text):
        return "{}", [number(text, mark)]
    for pattern, form in _KEY_FORMS:
        if (found := pattern.fullmatch(plain)) and not _DATE.fullmatch(plain):
            return form, [number(end, mark) for end in found.groups()]
    raise unread(text, "a number or a range")


def unread(text: str, wanted: str) -> Fault:
    if not text:
        return Fault("unread-cell", f"this cell is empty, but should be {wanted}", "fill it in")
    if _DATE.fullmatch(text):
        return Fault("unread-cell", f"'{text}' is a date, but should be {wanted}", DATE_HINT)
    return Fault("unread-cell", f"'{text[:_LONGEST]}' cannot be read as {wanted}", "mend the cell")


def name_for(text: str, otherwise: str) -> str:
    """A heading or a word as a name that a formula can use."""
    signed = re.sub(r"(?<!\S)[-−–](?=[0-9])", "minus_", text.lower())
    name = re.sub(r"\W+", "_", signed).strip("_")[:_LONGEST]
    if name in _TAKEN or SHAPED_LIKE_DICE.fullmatch(name):
        return f"{name}_"
    return name if name.isidentifier() else re.sub("[^a-z0-9_]", "", f"{otherwise}_{name}").strip("_")
