"""What the suffixes of other dice tools, such as `mi2` and `ro<3`, mean in our own language."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from rulewright.formula.offers import Offer

_TEST = r"(?:[<>]=?|=)?[0-9]{1,9}"
SUFFIX = (
    rf"(?:[kdp][hl]|min?|max?)(?:[0-9]{{1,9}})?|[kd][0-9]{{1,9}}|k|(?:r[ro]?|e|x)(?:{_TEST})?|c[sf]{_TEST}"
    r"|![!p]?(?:(?:[<>]=?)?[0-9]{1,9}|(?!=(?!=)))|s[ad]?"
)
_PARTS = re.compile(r"([^0-9<>=]+)([<>=]*)([0-9]*)")
_ENDS = {"kh": "keep the highest", "kl": "keep the lowest", "dh": "drop the highest", "dl": "drop the lowest"}
_SAME = {"ph": "dh", "pl": "dl", "min": "mi", "max": "ma"}
_FACES = {"==": "{}", "<=": "{} or less", "<": "less than {}", ">=": "{} or more", ">": "more than {}"}
_MOST_READINGS = 4


class _Step(NamedTuple):
    """One reading of one suffix."""

    action: str
    test: str
    number: int
    purpose: str = ""
    """Said only where the suffix has other readings."""


class Dice(NamedTuple):
    number: str
    """Digits, a formula in brackets, or nothing."""
    sides: str
    are_held: bool = False
    """Whether they go into a pool."""


def readings(dice: Dice, suffixes: str) -> list[Offer]:
    """A formula for each way in which tools read it. Where they all agree, there is one, with no purpose."""
    parts = re.findall(SUFFIX, suffixes.lower())
    if "".join(parts) != suffixes.lower():
        return []
    choices = [_steps(dice, part) for part in parts]
    offers = []
    for steps in islice(product(*filter(None, choices)), _MOST_READINGS):
        ordered = sorted(steps, key=lambda step: _STAGES.get(step.action, 2))
        purposes = [step.purpose for step in ordered if step.purpose]
        if [step.action for step in ordered] != [step.action for step in steps]:
            purposes.append("keep or drop last")
        elif any(step.action in _ENDS for step in steps) and re.search("[ex]|!p|![0-9]", suffixes.lower()):
            purposes.append("keep or drop each die with all its extra throws")
        if formula := _written(dice, ordered):
            offers.append(Offer(formula, "to " + " and ".join(purposes) if purposes else ""))
    return offers


# The order in which they act: on the die, on each face, then on the lot.
_STAGES = {"explode": 0, "penetrate": 0, "until": 0, "once": 1, "mi": 1, "ma": 1}


def _steps(dice: Dice, suffix: str) -> list[_Step]:
    parts = _PARTS.fullmatch(suffix)
    assert parts
    word, sign, digits = _SAME.get(parts[1], parts[1]), parts[2], parts[3]
    number, test = int(digits or 1), "==" if sign in ("", "=") else sign
    # Roll20 takes `<3` to hold 3 itself, and the others do not.
    tests = [test, f"{test}="] if test in ("<", ">") and word not in ("rr", "e", "x") else [test]
    faces = {one: _FACES[one].format(number) for one in tests}
    match word:
        case "kh" | "kl" | "dh" | "dl" | "mi" | "ma":
            return [_Step(word, "", number)]
        case "k" | "d":
            ends = ("kh", "kl") if word == "k" else ("dl", "dh")
            other = ("only", "==", number, f"keep those that show {number}")
            third = _Step(*other) if word == "k" else _Step("count of", "", number, "throw that many dice")
            return [_Step(end, "", number, _ENDS[end]) for end in ends] + [third] * bool(digits)
        case "rr" | "ro" | "r":
            ways = {"rr": ["until"], "ro": ["once"], "r": ["once", "until"]}[word]
            said = {"once": "reroll {} once", "until": "reroll {} until it stands"}
            is_plain = len(ways) == len(tests) == 1
            return [
                _Step(way, one, number, "" if is_plain else said[way].format(faces[one]))
                for way in ways
                for one in tests
            ]
        case "cs" | "cf":
            counts = [_Step("count", one, number, f"count the dice that show {faces[one]}") for one in tests]
            return [*counts, _Step("nothing", "", 0, "add the dice up, as where it only marks a critical")]
        case "s" | "sa" | "sd":
            return []
    return list(_explosions(dice, word, sign, digits and number, faces))


def _explosions(
    dice: Dice, word: str, sign: str, number: int | str, faces: dict[str, str]
) -> Iterator[_Step]:
    top = int(dice.sides) if dice.sides.isdigit() else 0
    if not isinstance(number, int):
        yield _Step("penetrate" if word == "!p" else "explode", "==", top)
    elif word == "!p":
        yield _Step("unknown", "", 0)
    elif word == "x" and not sign:
        if number <= top:
            yield _Step("explode", "==", number, f"explode on {number}")
        yield _Step("times", "", number, "multiply" if number <= top else "")
    elif word in ("e", "x") or (not sign and number == top):
        yield _Step("explode", next(iter(faces)), number)
    else:
        meant = faces if sign else {test: _FACES[test].format(number) for test in ("==", ">=")}
        for test, said in meant.items():
            low, high = _stretch(test, number, top)
            if low <= (top if test == "==" else high):
                yield _Step("explode", test, number, f"explode on {said}")
        if not sign and number > top:
            yield _Step("unknown", "", 0)
        if sign:
            yield _Step("compare", sign, number, "explode on the top face and compare the total")


def _stretch(test: str, number: int, top: int) -> tuple[int, int]:
    """The lowest and the highest face that pass the test."""
    low = {"<": 1, "<=": 1, ">": number + 1}.get(test, number)
    high = {">": top, ">=": top, "<": number - 1}.get(test, number)
    return low, high


def _face_list(step: _Step, top: int) -> str:
    low, high = _stretch(step.test, step.number, top)
    return f"[{low}]" if low == high else f"range({low}, {high})"


def _written(dice: Dice, steps: list[_Step]) -> str | None:
    """It stands wherever dice can, with no need of brackets."""
    die = f"d{dice.sides}"
    top = int(dice.sides) if dice.sides.isdigit() else 0
    thrown, faces, is_altered = f"{dice.number}{die}", "", False
    size = int(dice.number or 1) if dice.number[:1] != "(" else None
    for at, step in enumerate(steps):
        action, test, number, _ = step
        listed = faces or f"faces({f'roll({thrown})' if is_altered else thrown})"
        is_bare = thrown.endswith(die) and not faces
        is_last = at == len(steps) - 1
        if action in ("explode", "penetrate", "until") and (faces or not top):
            return None
        if action == "explode" and (test, number) == ("==", top) and is_bare:
            thrown += "!"
        elif action in ("explode", "until"):
            function = "exploding" if action == "explode" else "rerolling"
            thrown, is_altered = f"{function}({thrown}, {_face_list(step, top)})", True
        elif action == "penetrate" and is_bare:
            # A die's total tells how often it exploded, since its last throw is below the top.
            faces = f"[f - floor(f / {top}) for f in faces({thrown}!)]"
        elif action == "once" and is_bare:
            faces = f"[if f {test} {number} then {die} else f for f in {listed}]"
        elif action in ("mi", "ma") and not thrown.endswith("!"):
            faces = f"[{'max' if action == 'mi' else 'min'}(f, {number}) for f in {listed}]"
        elif action in _ENDS:
            kept = number if action[0] == "k" else None if size is None else max(size - number, 0)
            if not (faces or is_altered or re.search("[kd][hl]", thrown)):
                thrown += f"{action}{number}"
            elif kept is None:
                return None
            else:
                faces = f"{'highest' if action in ('kh', 'dl') else 'lowest'}({listed}, {kept})"
            size = None if size is None or kept is None else min(size, kept)
        elif action == "only":
            faces = f"[f for f in {listed} if f == {number}]"
        elif action == "count" and is_last:
            return f"count([f for f in {listed} if f {test} {number}])"
        elif action == "compare" and is_bare and is_last:
            return f"{thrown}! {test} {number}"
        elif action == "times" and is_last and dice.are_held and is_bare:
            return f"scaled({thrown}, {number})"
        elif action in ("times", "count of") and is_last:
            total = _written(dice._replace(are_held=False), steps[:-1])
            return total and (f"({total} * {number})" if action == "times" else f"({total})d{number}")
        elif action != "nothing":
            return None
    return (
        f"sum({faces})" if faces else f"sum(roll({thrown}))" if is_altered and not dice.are_held else thrown
    )
