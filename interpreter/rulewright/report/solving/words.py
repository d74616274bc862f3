"""Says what a search has found."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from rulewright.base.wording import counted, listed
from rulewright.report.exact.bounded import WIDEST, Bounded, chance_text
from rulewright.report.figures import percent
from rulewright.report.solving.solution import Aim, Solution, Solved, Tried


def _percent(aim: Aim) -> str:
    return f"{float(aim.chance) * 100:.{3 if aim.is_even else 6}g}%"


def goal(aim: Aim) -> str:
    return "an even fight" if aim.is_even else _percent(aim)


def purpose(aim: Aim) -> str:
    if aim.is_even:
        return f"to make it even, with {_percent(aim)} of {aim.subject}"
    return f"to make the chance of {aim.subject} {_percent(aim)}"


def share(aim: Aim, chance: float | Fraction | None) -> str:
    return "-" if chance is None else percent(chance, 1 if aim.noun else 2)


def is_a_range(one: Tried) -> bool:
    """It was worked out only in part, so its middle is no likelier than its ends."""
    return not (one.runs or one.error) and one.high - one.low > WIDEST


def cell_of(aim: Aim, one: Tried) -> str:
    return (
        chance_text(Bounded(float(one.low), float(one.high))) if is_a_range(one) else share(aim, one.chance)
    )


def chance_of(aim: Aim, one: Tried) -> str:
    return cell_of(aim, one) if one.is_sure or is_a_range(one) else f"about {cell_of(aim, one)}"


def runs_of(tried: Sequence[Tried], values: Collection[str], last: str = "and") -> str:
    """Three or more in a row go by their ends."""
    rows = [
        [one.value for one in row] for is_in, row in groupby(tried, lambda one: one.value in values) if is_in
    ]
    return listed((part for row in rows for part in ([f"{row[0]} to {row[-1]}"] if row[2:] else row)), last)


def place_of(solved: Solved, found: Solution) -> str:
    """Which of several searches it is."""
    where = " and ".join(map("=".join, found.where.items()))
    book = solved.books[found.book == "after"] if found.book else ""
    return ", ".join(filter(None, [where and f"at {where}", book and f"by {book}"]))


def summary(found: Solution) -> str:
    aim, best, good = found.aim, found.best, [one for one in found.tried if not one.error]
    of = f" of {aim.subject}" if aim.is_even else ""
    answer = f"{aim.name}{aim.sign}{best.value}, with {chance_of(aim, best)}{of}"
    if found.verdict == "stopped":
        return f"Not finished, so this settles nothing. Nearest to {goal(aim)} so far: {answer}."
    if found.verdict == "no effect":
        values = f"the {len(good):,} values tried ({runs_of(found.tried, [one.value for one in good])})"
        chance = f"{chance_of(aim, best)}{of}"
        if not good[1:]:
            return f"Changing {aim.name} makes no difference: the chance is {chance}."
        if found.runs:
            fewest = counted(min(one.runs for one in good), aim.noun)
            return f"No sign that {aim.name} matters: with the same dice, {fewest} went alike at each of {values}, with {chance}."
        return f"Changing {aim.name} makes no difference: the chance is {chance} at each of {values}."
    if found.leap:
        ends = " to ".join(f"{cell_of(aim, one)} at {aim.name}{aim.sign}{one.value}" for one in found.leap)
        nearer = "" if found.rivals else f" The nearer is {best.value}."
        return f"Nothing comes near {goal(aim)}: the {f'share{of}' if of else 'chance'} leaps from {ends}.{nearer}"
    said = f"Nearest to {goal(aim)}: {answer}."
    if found.verdict == "out of reach":
        way = "up" if best.high < aim.chance else "down"
        reach = "makes it an even fight" if aim.is_even else f"brings the chance {way} to {goal(aim)}"
        said = f"No value that was tried {reach}. The nearest is {answer}."
    return " ".join([said, *_doubts(found)])


def _doubts(found: Solution) -> Iterator[str]:
    aim, rivals = found.aim, runs_of(found.tried, found.rivals)
    more = (
        f"More {aim.noun}s may settle it."
        if found.runs
        else "Too little is settled exactly. Try a smaller fight, or sample it, which follows the policies."
    )
    if not found.rivals:
        if found.verdict == "unsure":
            yield f"The values next to it were not tried, and may be nearer. {more}"
    elif all(one.is_sure for one in found.tried if one.value in (found.best.value, *found.rivals)):
        yield f"Just as near: {rivals}."
    else:
        within = f" in {counted(found.runs, aim.noun)}" if found.runs else ""
        open_ones = runs_of(found.tried, (found.best.value, *found.rivals))
        if found.rivals[2:] and " and " in rivals and " and " not in open_ones:
            rivals = f"the others from {open_ones}"
        yield f"It cannot be told apart from {rivals}{within}."
        yield from [more] if found.verdict == "unsure" and found.runs >= 0.9 * aim.budget else []


def caveats(solved: Solved) -> Iterator[str]:
    """What holds for all its searches."""
    yield from solved.notes
    if not solved.is_whole and (solved.varied or solved.books):
        yield "Stopped before every search was done. These are the results so far."
    if solved.aim.noun:
        yield (
            f"Sampled, not exact. 19 times in 20, all the intervals of {'a' if solved.solutions[1:] else 'the'}"
            " search hold together, however often it looked. That makes them wider than those of a single sample."
        )


def sentences(solved: Solved) -> list[str]:
    return [*summaries(solved), *notes_of(solved)]


def summaries(solved: Solved) -> Iterator[str]:
    for found in solved.solutions:
        place = place_of(solved, found)
        yield f"{place[0].upper()}{place[1:]}: {_lowered(summary(found))}" if place else summary(found)


def notes_of(solved: Solved) -> Iterator[str]:
    """Those of its searches, each once. Of several, they leave out what each has tried."""
    told: dict[str, list[str]] = {}
    for found in solved.solutions:
        for note in found.notes:
            told.setdefault(note, []).append(place_of(solved, found))
    is_one = not solved.solutions[1:]
    for note, places in told.items():
        if is_one or len(places) == len(solved.solutions):
            yield note
        elif not note.startswith("Tried") or "rises and falls" in note:
            yield f"{places[0][0].upper()}{'; '.join(places)[1:]}: {_lowered(note)}"


def _lowered(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
