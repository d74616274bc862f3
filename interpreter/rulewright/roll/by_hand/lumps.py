"""Takes a total or some counts in the place of faces, once it is sure that the dice can show them."""

from collections.abc import Mapping, Sequence

from rulewright.base.errors import InputError
from rulewright.base.wording import listed
from rulewright.program.operations import kept_slice
from rulewright.roll.by_hand.request import Request, dice_words, range_words
from rulewright.roll.by_hand.sight import Part
from rulewright.roll.by_hand.sums import (
    Weights,
    can_show,
    can_total,
    dice_in,
    most_of,
    numbered_dice,
    total_range,
)
from rulewright.roll.by_hand.typed import BLANK, TOTAL_IS
from rulewright.values.dice import Die, Lumped, Thrown, roll_of
from rulewright.values.words import name_words


def _kept(part: Part, size: int) -> slice:
    return kept_slice(size, *part.keeping) if part.keeping else slice(None)


def left_of(request: Request, total: int, seen: Mapping[int, Thrown]) -> int:
    """What is left of a total for the parts whose faces have not been given. Raises `InputError`."""
    parts, rolls = request.parts, {at: roll_of(thrown, 0).faces for at, thrown in seen.items()}
    before = sum(sum(faces[_kept(parts[at], len(faces))]) for at, faces in rolls.items())
    dice = numbered_dice([part for at, part in enumerate(parts) if at not in seen])
    if can_total(dice, total - before):
        return total - before
    if not dice:
        raise InputError(f"those faces come to {before}, not {total}")
    low, high = total_range(dice)
    has_gaps = (low is None or low <= total - before) and (high is None or total - before <= high)
    beside = f" with {before} on {dice_words(parts[at] for at in seen)}" * bool(seen)
    raise InputError(
        f"{dice_words(parts)} cannot come to {total}{beside}: {request.total_words} is {range_words(dice, before)}"
        + (", but no faces add up to that" if has_gaps else ", without any bonus")
    )


def lumped(
    request: Request, seen: Mapping[int, Thrown], total: int | None, counts: Weights | None
) -> list[Thrown]:
    """Every part. `total` and `counts` are of those that were not `seen`, and the first of those takes them all."""
    parts = request.parts
    rest = [at for at in range(len(parts)) if at not in seen]
    known = {at: roll_of(thrown, parts[at].pool.flat) for at, thrown in seen.items()}
    if rest and request.in_the_way(known):
        raise InputError(f"with that face, {request.why_faces(known)}; give every face")
    dice = [die for at in rest for die in dice_in(parts[at])]
    has_numbers = not all(die.symbols for die in dice)
    if has_numbers and total is None:
        raise InputError(f"the numbers are missing: add '{TOTAL_IS} N' for {request.total_words}")
    if counts is not None:
        _check_counts(request, dice, counts, request.readings_of(rest, known))
    elif any(die.symbols for die in dice):
        raise InputError(f"the symbols are missing: count them, or add '{BLANK}'")
    thrown, left, unplaced = dict(seen), total or 0, dict(counts or {})
    words = ", ".join([*[f"{TOTAL_IS} {total}"] * has_numbers, *_counts_words(unplaced)]) or BLANK
    for at in rest:
        own = dice_in(parts[at])
        numbers = [0 for die in own if not die.symbols]
        if kept := range(len(numbers))[_kept(parts[at], len(numbers))]:
            numbers[kept[0]], left = left, 0
        shown = {name: unplaced.pop(name) for die in own for name in die.symbols if name in unplaced}
        thrown[at] = Lumped(parts[at].pool, numbers, shown, words if at == rest[0] else "counted already")
    return [thrown[at] for at in range(len(parts))]


def _counts_words(counts: Weights) -> list[str]:
    return [f"{count} {name_words(name)}" for name, count in counts.items() if count]


def _check_counts(
    request: Request, dice: Sequence[Die], counts: Weights, readings: Sequence[Weights]
) -> None:
    limits = {name: most_of(dice, name) for name in request.symbols}
    for name, count in counts.items():
        if (most := limits[name]) is not None and count > most:
            raise InputError(f"these dice show 0 to {most} {name_words(name)}, not {count}")
    if not can_show(dice, counts, readings):
        ranges = listed(f"0 to {most} {name_words(name)}" for name, most in limits.items())
        shown = listed(_counts_words(counts)) or "nothing at all"
        raise InputError(f"no faces of these dice come to {shown}; they show {ranges}, but not in every mix")
