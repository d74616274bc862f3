"""Whether some dice can come to a total, or to some counts of symbols."""

from collections.abc import Mapping, Sequence

from rulewright.program.operations import kept_slice
from rulewright.roll.by_hand.sight import Part
from rulewright.values.dice import Die

Weights = Mapping[str, int]
_MOST_WORK = 400_000
"""Past this much, a total or a count within its range is believed."""


def dice_in(part: Part) -> list[Die]:
    """One for each that is picked up, in throwing order."""
    return [die for die, count in part.pool.dice for _ in range(count)]


def numbered_dice(parts: Sequence[Part]) -> list[Die]:
    """Those that count towards a total."""
    found = []
    for part in parts:
        dice = [die for die in dice_in(part) if not die.symbols]
        found += dice[kept_slice(len(dice), *part.keeping)] if part.keeping else dice
    return found


def _numbers(die: Die, *, again: bool) -> Sequence[int]:
    if isinstance(die.faces, range) and not die.explodes:
        return () if again else die.faces
    if isinstance(die.faces, range) and die.explodes == {len(die.faces) - 1}:
        return die.faces[-1:] if again else die.faces[:-1]
    return sorted(
        {face for at, face in enumerate(die.faces) if isinstance(face, int) and (at in die.explodes) == again}
    )


def total_range(dice: Sequence[Die]) -> tuple[int | None, int | None]:
    """None where explosions leave no end to it."""
    ends = {die.order: (_numbers(die, again=False), _numbers(die, again=True)) for die in dice}
    low, high = (sum(ends[die.order][0][at] for die in dice) for at in (0, -1))
    more = [faces[at] for _, faces in ends.values() if faces for at in (0, -1)]
    return None if min(more, default=0) < 0 else low, None if max(more, default=0) > 0 else high


def can_total(dice: Sequence[Die], total: int) -> bool:
    low, high = total_range(dice)
    if (low is not None and total < low) or (high is not None and total > high):
        return False
    if low is None or (total - low + 1) * sum(len(die.faces) for die in dice) > _MOST_WORK:
        return True
    # Bit n stands for a total of n above the least.
    reached, within = 1, (2 << (total - low)) - 1
    for die in dice:
        last, again, before = _numbers(die, again=False), _numbers(die, again=True), 0
        while reached != before:
            before = reached
            for face in again:
                reached |= (reached << min(face, total - low + 1)) & within
        reached = 0
        for face in last:
            reached |= (before << min(face - last[0], total - low + 1)) & within
    return bool(reached >> (total - low))


def most_of(dice: Sequence[Die], symbol: str) -> int | None:
    showing = [die for die in dice if symbol in die.symbols]
    if any(die.explodes for die in showing):
        return None
    return sum(max(face.count(symbol) for face in die.faces if isinstance(face, tuple)) for die in showing)


def can_show(dice: Sequence[Die], counts: Weights, readings: Sequence[Weights]) -> bool:
    """Whether any faces read as these counts do."""

    def read(shown: Weights) -> tuple[int, ...]:
        return tuple(
            sum(weights.get(name, 0) * count for name, count in shown.items()) for weights in readings
        )

    # Each half of the dice has far fewer outcomes than all of them.
    halves, work = [{read({})}, {read({})}], 0
    for at, die in enumerate(die for die in dice if die.symbols):
        faces = {
            read({name: face.count(name) for name in face}) for face in die.faces if isinstance(face, tuple)
        }
        work += len(halves[at % 2]) * len(faces)
        if die.explodes or work > _MOST_WORK:
            return True
        halves[at % 2] = {
            tuple(map(int.__add__, so_far, face)) for so_far in halves[at % 2] for face in faces
        }
    wanted = read(counts)
    return any(tuple(map(int.__sub__, wanted, half)) in halves[1] for half in halves[0])
