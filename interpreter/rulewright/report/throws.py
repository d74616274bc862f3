"""Shows the dice of one throw."""

from itertools import groupby
from typing import Any

from rulewright.program.operations import kept_slice
from rulewright.roll.sources import face_at
from rulewright.values.dice import Die, Lumped, Thrown, roll_of

Keeping = tuple[str, int] | None


def _dropped(thrown: Thrown, keeping: Keeping) -> set[int]:
    if keeping is None:
        return set()
    totals = [sum(roll_of([entry], 0).faces) for entry in thrown]
    rising = sorted(range(len(thrown)), key=totals.__getitem__)
    return set(rising) - set(rising[kept_slice(len(thrown), *keeping)])


def _face(die: Die, position: int) -> str:
    face = die.physical.faces[position]
    return str(face) if isinstance(face, int) else "+".join(face) or "blank"


def _chain(die: Die, positions: list[int]) -> str:
    """`6!3` exploded, and `1r3` was rerolled."""
    rerolls = die.altered.rerolls if die.altered else ()
    links = [_face(die, at) + ("r" if face_at(die, at) in rerolls else "!") for at in positions[:-1]]
    return "".join([*links, _face(die, positions[-1])])


def thrown_text(thrown: Thrown, flat: int, keeping: Keeping) -> str:
    """`[6!3 4 (1)] + 2`: a 6 that exploded into a 3, a 4, and a dropped 1. Mixed dice are named."""
    if isinstance(thrown, Lumped):
        return f"[{thrown.words}]{flat_text(flat)}"
    dropped = _dropped(thrown, keeping)
    kinds = [(die, list(group)) for die, group in groupby(enumerate(thrown), key=lambda entry: entry[1][0])]
    groups = []
    for die, entries in kinds:
        chains = []
        for index, (_, positions) in entries:
            chain = _chain(die, positions)
            chains.append(f"({chain})" if index in dropped else chain)
        faces = (", " if die.symbols else " ").join(chains)
        group = f"{die.name if die.symbols or len(kinds) > 1 else ''}[{faces}]"
        worth = die.altered.worth if die.altered else 1
        groups.append({1: group, -1: f"-{group}"}.get(worth, f"{group}*{worth}"))
    return (" ".join(groups) or "[no dice]") + flat_text(flat)


def flat_text(flat: int) -> str:
    return f" {'+' if flat > 0 else '-'} {abs(flat)}" if flat else ""


def dice_json(thrown: Thrown, keeping: Keeping) -> list[dict[str, Any]]:
    """One entry a die. Its `faces` are as `--dice` takes them. A total or counts make one entry, with no die."""
    if isinstance(thrown, Lumped):
        return [{"die": "", "faces": [], "shows": [thrown.words], "kept": True}]
    dropped = _dropped(thrown, keeping)
    return [
        {
            "die": die.name,
            "faces": [face_at(die, position) for position in positions],
            "shows": [_face(die, position) for position in positions],
            "kept": index not in dropped,
        }
        for index, (die, positions) in enumerate(thrown)
    ]
