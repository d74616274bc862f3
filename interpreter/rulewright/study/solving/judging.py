"""What a search has come to, and no more than it has looked at."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from rulewright.base.wording import counted
from rulewright.report.solving.solution import Aim, Solution, Tried, Verdict
from rulewright.report.solving.words import runs_of
from rulewright.study.solving.contest import Contest
from rulewright.study.solving.gauges import is_out_of_bounds
from rulewright.study.solving.search import Search

_MOST_FAULTS = 3
_THE_SAME = 1e-9
_WIDE_OF_IT = 0.25


def solution_of(search: Search, aim: Aim, where: Mapping[str, str], book: str = "") -> Solution | None:
    """None until a value has a chance."""
    now, scale = search.contest(), search.scale
    if not now.good:
        return None
    tried, contenders = search.tried(), now.contenders
    is_tie = all(now.good[at].is_sure for at in contenders)
    is_flat = len(contenders) == len(now.good) > 1 and (
        _are_level(list(now.good.values())) if is_tie else bool(search.spent) and search.are_alike(contenders)
    )
    best = _choice(now, scale.start, is_tie)
    if is_tie and now.is_out_of_reach and not is_flat:
        # Where the chance only creeps on, by less than any figure shows, the least change will do.
        level = [at for at in now.good if at not in contenders and now.are_level(at, best)]
        if level:
            contenders = sorted([*contenders, *level])
            best = _least_change(contenders, scale.start)
    if is_flat and not is_tie:
        best = max(contenders, key=lambda at: tried[at].runs)
    lacks_neighbours = scale.is_ordered and any(
        at in scale.places and at not in tried for at in (best - 1, best + 1)
    )
    verdict: Verdict = "nearest"
    if not search.is_whole:
        verdict = "stopped"
    elif is_flat or search.gauge.is_deaf:
        verdict = "no effect"
    elif now.is_out_of_reach:
        verdict = "out of reach"
    elif contenders[1:] or lacks_neighbours:
        verdict = "tied" if is_tie and contenders[1:] else "unsure"
    # A name's bounds are no fault of the book's, and are told only where they hold the answer back.
    walls = [at for at, error in search.faults.items() if scale.start is not None and is_out_of_bounds(error)]
    shown = {at: one for at, one in tried.items() if at not in walls}
    notes = [*_scope(search, now, aim.name, verdict, best, walls), *_faults(aim.name, list(shown.values()))]
    rows = list(shown.values())
    return Solution(
        aim,
        verdict,
        tried[best],
        tuple(tried[at].value for at in contenders if at != best),
        tuple(rows if scale.is_ordered else sorted(rows, key=_by_chance)),
        search.spent,
        tuple(notes),
        where,
        book,
        _leap(now, best, aim.chance) if scale.is_ordered else (),
    )


def _by_chance(one: Tried) -> Fraction:
    return Fraction(2) if one.chance is None else one.chance


def _are_level(ones: Sequence[Tried]) -> bool:
    return max(one.low for one in ones) <= min(one.high for one in ones)


def _choice(now: Contest, start: int | None, is_tie: bool) -> int:
    """Of several that are as near, the one at which the chance first gets there, and then the least change."""
    level = [at for at in now.contenders if is_tie or now.ranks[at] == now.ranks[now.best]]

    def is_amid_its_like(at: int) -> bool:
        beside = (now.good[other] for other in (at - 1, at + 1) if other in now.good)
        return all(abs(_by_chance(one) - _by_chance(now.good[at])) < _THE_SAME for one in beside)

    return _least_change([at for at in level if not is_amid_its_like(at)] or level, start)


def _least_change(places: Sequence[int], start: int | None) -> int:
    """Upwards, of two that are as near."""
    return min(places, key=lambda at: (abs(at - (start or 0)), -at))


def _leap(now: Contest, best: int, target: Fraction) -> tuple[Tried, ...]:
    """The answer and a neighbour, if the chance passes from one to the other without coming near the target."""
    for pair in ((best, best + 1), (best - 1, best)):
        if all(at in now.good and now.off(at) > _WIDE_OF_IT for at in pair):
            one, other = map(now.good.__getitem__, pair)
            if one.high < target < other.low or other.high < target < one.low:
                return one, other
    return ()


def _scope(
    search: Search, now: Contest, name: str, verdict: Verdict, best: int, walls: Sequence[int]
) -> Iterator[str]:
    scale, places = search.scale, search.scale.places
    first, last = min(now.good), max(now.good)
    if verdict == "stopped" or search.gauge.is_deaf:
        return
    for at in (at for at in walls if at - 1 in now.contenders or at + 1 in now.contenders):
        yield f"The book takes no {name}={scale.text(at)}: {search.tried()[at].error}."
    is_at_the_end = scale.start is not None and (
        best == places[-1] or (best == places[0] and not scale.has_floor)
    )
    runs = (now.level_run(end, way, scale.start) for end, way in ((last, 1), (first, -1)))
    level = next((run for run in runs if run[2:] and best in run and not search.faults), None)
    if verdict == "out of reach" and level:
        ends = f"{scale.text(level[-1])} to {scale.text(level[0])}"
        yield f"The chance levels off: it is the same from {name}={ends}, so something else holds it back."
    elif verdict == "out of reach" and search.is_too_dear:
        yield "Values further out take too long for exact odds. A sample can look there."
    elif verdict == "out of reach" and is_at_the_end and now.contenders == [best]:
        yield f"The search goes no further than {scale.text(best)}; give it a range to look beyond."
    if scale.start is None and len(now.good) + len(search.faults) == len(places):
        if now.turns and scale.is_ordered:
            yield "The chance both rises and falls, so values far from this one may come near too."
        return
    some = f"{counted(len(now.good), 'value')} from {scale.text(first)} to {scale.text(last)}"
    if verdict == "no effect":
        yield "Other values were not tried; give a range or a list to try them."
    elif now.turns:
        yield f"Tried {some}. The chance both rises and falls, so another may be nearer; list values to have each tried."
    elif verdict != "unsure" and now.contenders == [best]:
        yield f"Tried {some}. Any other is further off, unless the chance turns back somewhere."
    else:
        skipped = any(at not in now.good and at not in search.faults for at in range(first, last))
        yield f"Tried {some}{', though not every one between' * skipped}."


def _faults(name: str, tried: Sequence[Tried]) -> Iterator[str]:
    errors = list(dict.fromkeys(one.error for one in tried if one.error))
    for error in errors[:_MOST_FAULTS]:
        values = {one.value for one in tried if one.error == error}
        yield f"No chance at {name}={runs_of(tried, values)}: {error}."
    if errors[_MOST_FAULTS:]:
        yield f"In all, {sum(bool(one.error) for one in tried):,} values have no chance."
