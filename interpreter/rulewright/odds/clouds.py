"""Follows a loop whose inputs go their own ways, without ever listing their values together.

A state holds, for each input, one value or a *cloud*: a spread of values that pass the same tests, independent of
the other inputs. What a pass leaves unchanged is kept apart from what it moves. So two totals that are each worn
down by a few draws make a state for each pair of counts of draws, and not for each pair of totals.
"""

from collections.abc import Iterable, Sequence
from itertools import compress, product
from math import gcd, lcm, prod
from operator import getitem
from typing import Any

from rulewright.odds.columns import Unsuited
from rulewright.odds.costs import weight_cost
from rulewright.odds.exploring import STOPPED, State
from rulewright.odds.formulas import Function
from rulewright.odds.terms import Term
from rulewright.odds.tracks import Path, Track, Tracks
from rulewright.odds.work import Weights, Work

_SPARE_CLOUDS = 8

_Cases = tuple[Sequence[Any], Sequence[int], int]
"""What a track can come to, the weight of each, and the total of which those are parts."""


class Cloud:
    __slots__ = ("total", "weights")

    def __init__(self, weights: Weights) -> None:
        self.weights, self.total = weights, sum(weights.values())


class _Signs(dict[Any, tuple[bool, ...]]):
    """How the tests of one input come out, for each value or cloud."""

    def __init__(self, work: Work, tests: Function, inputs: int) -> None:
        self._work, self._tests, self._inputs = work, tests, inputs

    def __missing__(self, value: Any) -> tuple[bool, ...]:
        self.learn([value])
        return self[value]

    def learn(self, values: Iterable[Any]) -> None:
        if new := [value for value in values if value not in self]:
            calls = [(value,) * self._inputs for value in new]
            self.update(zip(new, self._tests.for_each(self._work, calls), strict=True))


class Clouds:
    """One call of the loop. Raises `Unsuited` as soon as the clouds turn out to be no fewer than the values."""

    def __init__(self, work: Work, tracks: Tracks, *, as_chances: bool) -> None:
        """Unless moves are wanted `as_chances`, a state stands for as many rolls as its clouds' weights add up to.

        The ends then come to the same weights, by way of far shorter numbers.
        """
        self.work, self.tracks, self.as_chances = work, tracks, as_chances
        self.signs = [_Signs(work, tests, tracks.inputs) for tests in tracks.signs]
        self.solved: dict[tuple[Term, ...], dict[Any, tuple[Weights, int]]] = {}
        self._clouds: dict[frozenset[tuple[Any, int]], Cloud] = {}
        self._open: dict[tuple[tuple[bool, ...], ...], list[_Way]] = {}
        self._stand_ins: dict[tuple[int, tuple[bool, ...]], tuple[Any, ...]] = {}
        """One value for all that pass the same tests, where nothing more is ever read from them."""
        self._ways: dict[int, _Way] = {}

    def landed(self, position: int, weights: Weights) -> list[tuple[Any, int]]:
        """Cuts what comes to an input into parts that each pass the same tests, and gives each its weight."""
        signs = self.signs[position]
        signs.learn(weights)
        each = list(map(signs.__getitem__, weights))
        parts = dict.fromkeys(each, weights)
        if len(parts) > 1:
            parts = {sign: dict(compress(weights.items(), map(sign.__eq__, each))) for sign in parts}
        found = []
        for sign, part in parts.items():
            if (position, sign) not in self._stand_ins:
                self._stand_ins[position, sign] = (
                    () if self.tracks.reads(position, sign) else (next(iter(part)),)
                )
            if stand_in := self._stand_ins[position, sign]:
                found.append((stand_in[0], sum(part.values())))
                continue
            held = self._cloud(part) if len(part) > 1 else next(iter(part))
            signs[held] = sign
            found.append((held, sum(part.values()) if self.as_chances else gcd(*part.values())))
        return found

    def _cloud(self, weights: Weights) -> Cloud:
        common = gcd(*weights.values())
        if common > 1:
            weights = {value: weight // common for value, weight in weights.items()}
        cloud = self._clouds.setdefault(frozenset(weights.items()), Cloud(weights))
        # The signs are of clouds as well as of values.
        if 2 * len(self._clouds) > sum(map(len, self.signs)) + _SPARE_CLOUDS:
            raise Unsuited
        return cloud

    def _ways_for(self, signs: tuple[tuple[bool, ...], ...]) -> list["_Way"]:
        known = {
            test: value
            for tests, values in zip(self.tracks.tests, signs, strict=True)
            for test, value in zip(tests, values, strict=True)
        }
        ways = self._open[signs] = []
        for at, path in enumerate(self.tracks.paths):
            if all(known[test] == value for test, value in path.settled):
                if at not in self._ways:
                    self._ways[at] = _Way(self, path)
                ways.append(self._ways[at])
        return ways

    def passes(self, states: Sequence[State]) -> list[tuple[Weights, int]]:
        found = []
        for state in states:
            signs = tuple(map(getitem, self.signs, state))
            moves = [way.moves(state) for way in self._open.get(signs) or self._ways_for(signs)]
            weights, total = moves.pop()
            for more, of in moves:
                if not more:
                    continue
                if total % of:
                    finer = of // gcd(total, of)
                    weights, total = {to: weight * finer for to, weight in weights.items()}, total * finer
                else:
                    weights = weights.copy()
                factor = total // of
                for to, weight in more.items():
                    weights[to] = weights.get(to, 0) + weight * factor
            found.append((weights, total))
        bits = found[-1][1].bit_length()
        self.work.spend(len(states) * 20 * weight_cost(bits, bits))
        return found


class _Way:
    """A path, with what each of its tracks has been found to do."""

    def __init__(self, clouds: Clouds, path: Path) -> None:
        if path.tracks is None:
            raise Unsuited
        self._work = clouds.work
        lands = [path.result is None and bool(track.values) for track in path.tracks]
        self._followed = [
            _Followed(clouds, track, at if lands[at] else None) for at, track in enumerate(path.tracks)
        ]
        self._sources = [track.source for track in path.tracks]
        self._unread = (
            [] if clouds.as_chances else [at for at in range(clouds.tracks.inputs) if at not in self._sources]
        )
        self._width = sum(lands)
        values = sum([len(one.values) for one in path.tracks])
        self._result = Function(path.result, values) if path.result else None
        self._results: dict[tuple[Any, ...], tuple[Weights, int]] = {}

    def moves(self, state: State) -> tuple[Weights, int]:
        held = tuple([None if source is None else state[source] for source in self._sources])
        if self._result is not None:
            weights, total = self._results.get(held) or self._result_of(self._result, held)
        else:
            values, ways, totals = zip(*map(getitem, self._followed, held))  # noqa: B905
            if () in values:
                return {}, 1
            weights = dict(zip(product(*values[: self._width]), map(prod, product(*ways))))  # noqa: B905
            total = prod(totals)
        for at in self._unread:
            if type(state[at]) is Cloud:
                weights = {to: weight * state[at].total for to, weight in weights.items()}
        return weights, total

    def _result_of(self, formula: Function, held: tuple[Any, ...]) -> tuple[Weights, int]:
        values, weights, totals = (
            zip(*map(getitem, self._followed, held), strict=True) if held else ((), (), ())
        )
        self._work.hold(prod(map(len, values)))
        calls = [sum(parts, ()) for parts in product(*values)]
        results: Weights = {}
        for result, parts in zip(formula.for_each(self._work, calls), product(*weights), strict=True):
            results[STOPPED, result] = results.get((STOPPED, result), 0) + prod(parts)
        self._work.spend(10 * len(calls))
        common = gcd(total := prod(totals), *results.values())
        self._results[held] = (
            {result: weight // common for result, weight in results.items()},
            total // common,
        )
        return self._results[held]


class _Followed(dict[Any, _Cases]):
    """Where one track leads from each value or cloud. Unless it gives an input, it comes to tuples of values."""

    def __init__(self, clouds: Clouds, track: Track, position: int | None) -> None:
        self._clouds, self._track, self._position = clouds, track, position
        self._terms = track.values + track.tests
        first = self._terms[0]
        self._may_stay = position is not None and track.source is not None and first.chance and first.is_whole
        self._directions: set[bool] = set()
        self._moves: dict[Any, tuple[int, Weights, int]] = {}
        """From each single value: the weight of staying, where else it goes, and their total."""

    def __missing__(self, held: Any) -> _Cases:
        start = held.weights if type(held) is Cloud else {held: 1}
        scale = held.total if type(held) is Cloud and self._clouds.as_chances else 1
        staying, moved, total = self._spread_from(start)
        if self._position is None:
            cases = list(moved.items())
        else:
            self._check_worth(start, staying)
            cases = [
                case
                for part in (staying, moved)
                if part
                for case in self._clouds.landed(self._position, part)
            ]
        merged: Weights = {}
        for value, weight in cases:
            merged[value] = merged.get(value, 0) + weight
        common = gcd(total * scale, *merged.values())
        self[held] = tuple(merged), [weight // common for weight in merged.values()], total * scale // common
        return self[held]

    def _check_worth(self, start: Weights, staying: Weights) -> None:
        """Clouds would be without number if values went both ways, or if some were likelier to stay than others."""
        if len(self._directions) > 1:
            raise Unsuited
        if staying and self._terms[0].chance:
            stayed, started = sum(staying.values()), sum(start.values())
            if any(weight * started != start[value] * stayed for value, weight in staying.items()):
                raise Unsuited

    def _learn(self, values: Weights) -> None:
        clouds, terms = self._clouds, self._terms
        solved = clouds.solved.setdefault(terms, {})
        if new := [value for value in values if value not in solved]:
            if len(terms) == 1 and terms[0].kind in ("param", "const"):
                found = [({value if terms[0].kind == "param" else terms[0].data: 1}, 1) for value in new]
            else:
                # It reads just one input, so it does not matter what the others are.
                calls = [(value,) * clouds.tracks.inputs for value in new]
                found = clouds.tracks.problem(terms).solve_each(clouds.work, calls)
            solved.update(zip(new, found, strict=True))
        self._moves |= {
            value: self._moves_of(value, *solved[value]) for value in values if value not in self._moves
        }

    def _moves_of(self, value: Any, after: Weights, total: int) -> tuple[int, Weights, int]:
        track, width = self._track, len(self._track.values)
        if len(self._terms) > 1:
            pick, wanted = slice(width) if self._position is None else 0, track.wanted
            after = {new[pick]: ways for new, ways in after.items() if new[width:] == wanted}
        elif self._position is None and width:
            after = {(new,): ways for new, ways in after.items()}
        elif self._position is None:
            after = {(): after[track.wanted[0]]} if track.wanted[0] in after else {}
        if not self._may_stay:
            return 0, after, total
        moved = after.copy()
        staying = moved.pop(value, 0)
        if moved:
            self._directions |= {min(moved) > value, max(moved) > value}
        return staying, moved, total

    def _spread_from(self, start: Weights) -> tuple[Weights, Weights, int]:
        """The weights of the values that have stayed as they were, and of the rest."""
        if not start.keys() <= self._moves.keys():
            self._learn(start)
        moves, work = list(map(self._moves.__getitem__, start)), self._clouds.work
        common = lcm(*{total for _, _, total in moves})
        cost = weight_cost(max(start.values()).bit_length(), common.bit_length())
        work.spend(20 + sum([2 + len(after) for _, after, _ in moves]) * 2 * cost)
        staying: Weights = {}
        moved: Weights = {}
        for (value, weight), (stays, after, total) in zip(start.items(), moves, strict=True):
            weight *= common // total
            if stays:
                staying[value] = stays * weight
            for new, ways in after.items():
                if new in moved:
                    moved[new] += ways * weight
                else:
                    moved[new] = ways * weight
        work.hold(len(moved), common.bit_length())
        return staying, moved, common
