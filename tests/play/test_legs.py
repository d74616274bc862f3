"""A fight that is put together from legs, most of them played from other positions, is the fight played straight.

The dice are loaded: they follow from the round and from one field, so that each position has just one future.
"""

from pathlib import Path
from random import Random

import pytest

import rulewright
from play.forgetful import Forgetful
from play.random_books import random_book
from rulewright.base.errors import Fault
from rulewright.odds.work import Spread
from rulewright.play.exact.legs import Legs
from rulewright.play.exact.runner import LegRunner
from rulewright.play.exact.throws import Throws
from rulewright.play.position import restore
from rulewright.play.quick.runner import QuickLineup
from rulewright.play.runner import Runner
from rulewright.play.state import Unfinished
from rulewright.roll.runs import Run

TESTS = Path(__file__).parent.parent


def loaded(runner, pool, field):
    salt = runner.field(runner.fight, "round"), [runner.field(one, field) for one in runner.fighters]
    return Run(runner.limits, Random(f"{salt} {pool}")).throw(pool)


def end_state(runner):
    """Inert conditions have no order between holders, so things are told by where they are held."""

    def told(thing, seen=()):
        if type(thing) is tuple:
            return [told(one, seen) for one in thing]
        if not isinstance(thing, list):
            return thing
        if thing in seen or (seen and thing.sheet == "fighter"):
            return thing.sheet, thing.name if thing.sheet == "fighter" else ""
        clock = (thing.given_at, thing.moments) if thing.sheet in runner.live else None
        return [told(one, (*seen, thing)) for one in thing], clock

    return [told(one) for one in (runner.fight, *runner.fighters)]


class Straight(Runner):
    def __init__(self, lineup, field):
        super().__init__(lineup, Random(0))
        self._field = field

    def name_for(self, record, sheet):
        return sheet if sheet in self.live else self.compiled.name_of(record, sheet)

    def throw(self, pool):
        return loaded(self, pool, self._field)

    def total(self, pool):
        return sum((roll := self.throw(pool)).faces) + roll.flat


def straight(fight, start, field):
    runner = Straight(fight.lineup, field)
    restore(runner, start)
    try:
        return end_state(runner) if runner.play(resume=True) else "unfinished"
    except Fault as fault:
        return fault.code


def by_legs(legs, lineup, start, counts):
    other = Runner(lineup, Random(0))
    legs.load(0)
    restore(other, start, legs.world.twins(restore(other, start)))
    position = legs.position_of(other, None, start.rounds_left)
    while True:
        if (point := legs.cell.value_in(position)).is_over:
            legs.load(position)
            return end_state(legs.runner)
        counts[bool(known := legs.known(point, position))] += 1
        try:
            ((change, _),) = (known or legs.played(point, position)).changes
        except Unfinished:
            return "unfinished"
        except Fault as fault:
            return fault.code
        position = position & change.kept | change.put


@pytest.fixture
def check(monkeypatch):
    def check(encounter, field, fights, starts, rounds=4):
        def throw(runner, pool):
            return runner.fork(lambda: Spread({loaded(runner, pool, field): 1}, 1))

        monkeypatch.setattr(LegRunner, "throw", throw)
        monkeypatch.setattr(LegRunner, "total", Straight.total)
        monkeypatch.setattr(
            LegRunner, "called", lambda runner, site, *given: runner.step_by_step(site, given)
        )
        fight = Forgetful(encounter, rounds=rounds)
        monkeypatch.setattr("rulewright.roll.expressions.Expressions._is_simple", lambda *_: False)
        positions = []
        for seed in range(fights):
            fight.play(seed, seen=positions.append)
        exact = fight.engine.branching_play
        lineup, move = QuickLineup(exact, fight.lowered), exact.moves["encounter"]
        legs = Legs(lineup, Throws(exact.planner, move.maneuver.rule.origin.span), move)
        legs.most_work, counts = 10**12, [0, 0]
        for start in Random(1).sample(positions, min(starts, len(positions))):
            # With such dice, a loop that goes on by chance may never end.
            if (end := straight(fight, start, field)) != "limit":
                assert by_legs(legs, lineup, start, counts) == end
        assert counts[False]
        return counts

    return check


@pytest.mark.parametrize(
    ("book", "sides", "field"),
    [("fight/tangle.yaml", "brawler", "health"), ("simulate/books/coven.yaml", "witch", "health")],
)
def test_books_that_do_everything(check, book, sides, field):
    encounter = rulewright.Encounter.of(
        rulewright.load(TESTS / book, limits=rulewright.Limits(effects=500)), {"red": sides, "blue": sides}
    )
    played, known = check(encounter, field, fights=4, starts=40, rounds=8)
    assert known > played / 10


@pytest.mark.parametrize("seed", range(8))
def test_random_books(check, tmp_path, seed):
    (path := tmp_path / "random.yaml").write_text(random_book(seed))
    check(rulewright.Encounter.of(rulewright.load(path), {"red": "one", "blue": "other"}), "a", 2, 10)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "red", "blue", "field"),
    [
        ("d20", "priest", "2*goblin", "hp"),
        ("bounty", "bounty_hunter", "2*stormtrooper", "health"),
        ("gurps-house", "knight", "thug", "hp"),
        ("d6-house", "smuggler", "bounty_hunter", "wounds"),
        ("ffg-house", "smuggler", "bounty_hunter", "wounds"),
    ],
)
def test_the_bundled_games(check, game, red, blue, field):
    check(rulewright.Encounter.of(rulewright.load(game), {"red": red, "blue": blue}), field, 1, 6, rounds=12)
