"""A saved fight holds rolls that its players were never shown. This plays it again with the others that they might be."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement, islice, product
from math import factorial, prod
from typing import NamedTuple

from rulewright.base.errors import Fault, RulewrightError
from rulewright.base.progress import report
from rulewright.fight.history import History, Stretch
from rulewright.fight.replaying import played, set_up, start_of
from rulewright.play.exact.showing import Secrets, plain
from rulewright.play.stepping import Choosing, Step, StepRunner, Throwing
from rulewright.program.rules import Slot
from rulewright.roll.sources import Source, face_at
from rulewright.study.exact.secrets import may_choose
from rulewright.study.midfight.lead_in import LeadIn
from rulewright.study.midfight.standing import Standing
from rulewright.values.dice import Die, Pool, Thrown

_MOST_STEPS, _STEPS_A_REPLAY = 60_000, 20
_MOST_MISFITS = 40
"""Those that do not fit what was shown may yet, once an earlier throw is changed too."""


def ways_to_fall(faces: Sequence[int], count: int, *, in_order: bool) -> Iterator[tuple[list[int], float]]:
    sides, whole = Counter(faces), len(faces) ** count
    for fall in product(sides, repeat=count) if in_order else combinations_with_replacement(sides, count):
        orders = 1 if in_order else factorial(count) // prod(map(factorial, Counter(fall).values()))
        yield list(fall), orders * prod(map(sides.__getitem__, fall)) / whole


def shown_by(runner: StepRunner, secrets: Secrets) -> Hashable:
    """What its log, its prompt and the sheets have shown."""
    shown: list[object] = [runner.step, type(runner.question)]
    visits = [(visit, True) for visit in runner.open_visits]
    for entry in runner.log:
        if entry.kind == "steps":
            visits.append((entry.subject, False))
        elif entry.kind == "formula" and secrets.shows(entry.subject.node):
            shown.append(plain(entry.detail.value))
        elif entry.kind == "set" and entry.detail[0].name not in secrets.fields:
            shown.append((entry.subject.name, entry.detail[0].name, plain(entry.detail[2])))
        elif entry.kind in ("give", "end") and entry.subject.sheet not in secrets.fields:
            shown.append(entry.subject.sheet)
    shown += [
        plain(event.value)
        for visit, is_in_hand in visits
        for event in visit.passes[-1]
        if isinstance(event.what, Slot)
        and (event.what.role != "input" or event.within)
        and secrets.shows((visit.rule.name, event.what), is_in_hand=is_in_hand)
    ]
    shown += [
        plain(thing[at])
        for thing in runner.founding
        for name, at, _ in runner.compiled.stored(thing.sheet)
        if name not in secrets.fields
    ]
    return tuple(shown)


class _Noting(LeadIn):
    """Notes each handful: its step, its dice, the maneuver that throws it, and what for."""

    handfuls: list[tuple[int, Die, int, str, str]]

    def thrown(self, pool: Pool, source: Source, name: str) -> Thrown:
        dice = [(die, count) for die, count in pool.dice if count > 0]
        while dice and self.edit():
            pass
        if self.has_steps_left and not (dice[1:] and self._is_next("lump")):
            within = self.moves[-1][0].name if self.moves else ""
            self.handfuls += [(self.step + at, *one, within, name) for at, one in enumerate(dice)]
        return super().thrown(pool, source, name)


class _Past(NamedTuple):
    steps: list[Step]
    history: History
    chance: float


def pasts_of(standing: Standing, secrets: Secrets) -> tuple[list[tuple[Standing, float]], bool]:
    """Each with its chance, by what the players have been shown; and whether every unseen roll could be tried."""
    setup, history, now = standing.setup, standing.history, standing.now
    is_in_a_formula = isinstance(now.question, Choosing | Throwing) and any(
        may_choose(now.compiled.program, move.maneuver) for move, _ in now.moves
    )
    is_veiled = bool(secrets.fields) or any(move.name in secrets.maneuvers for move, _ in now.moves)
    if not (is_veiled or is_in_a_formula):
        return [(standing, 1.0)], True
    stretch = Stretch(0, "", history.steps()) if is_veiled else history.last
    pending = len(stretch.steps) - len(history.last.steps) * is_in_a_formula

    def replay(steps: list[Step], chance: float) -> tuple[tuple[Hashable, Hashable], _Past]:
        report("weighing the rolls that were not shown")
        after, runner = played(setup, History(history.control, recent=(stretch._replace(steps=steps),)))
        whole = after if is_veiled else history.with_last(after.last)
        return (shown_by(runner, secrets), repr(after.last[1:])), _Past(steps, whole, chance)

    noting = _Noting(setup.encounter, stretch.steps, None)
    noting.handfuls = []
    if not stretch.start:
        set_up(setup, noting)
    noting.played(start_of(setup, stretch, noting))
    pasts = dict([replay(stretch.steps, 1.0)])
    (shown, _), left, is_whole = (
        next(iter(pasts)),
        _MOST_STEPS // (len(stretch.steps) + _STEPS_A_REPLAY),
        True,
    )
    idle: Counter[object] = Counter()
    """How many throws of a kind have, in a row, left no trace. Those before them will have left none either."""
    for at, die, count, within, name in reversed(noting.handfuls):
        if within and idle[within, name, die] >= 2 * len(now.fighters):
            continue
        if not (at >= pending or within in secrets.maneuvers or (secrets.fields and not within)):
            continue
        sides = [face_at(die, side) for side in range(len(die.faces))]
        falls = list(islice(ways_to_fall(sides, count, in_order=False), left + 1))
        if len(falls) * len(pasts) > left:
            is_whole = False
            continue
        left -= len(falls) * len(pasts)
        found: dict[tuple[Hashable, Hashable], _Past] = {}
        for (steps, _, chance), (faces, share) in product(pasts.values(), falls):
            # With other dice the rules may ask for other things, and then it was not those.
            with suppress(Fault, RulewrightError):
                step = {"faces": faces, "auto": True}
                key, past = replay([*steps[:at], step, *steps[at + 1 :]], chance * share)
                first = found.get(key, past._replace(chance=0.0))
                found[key] = first._replace(chance=first.chance + past.chance)
        fitting = {key: past for key, past in found.items() if key[0] == shown}
        is_idle = len(fitting) <= sum(key[0] == shown for key in pasts)
        idle[within, name, die] = (idle[within, name, die] + 1) * is_idle
        if fitting:
            pasts = found if len(found) - len(fitting) <= _MOST_MISFITS // len(falls) else fitting
    kept = [past for key, past in pasts.items() if key[0] == shown]
    whole = sum(past.chance for past in kept)
    return [(standing.with_history(past.history), past.chance / whole) for past in kept], is_whole
