"""Fights under the policies, against closed forms."""

from fractions import Fraction
from math import comb

import pytest

from rulewright.base.errors import CancelledError, Fault
from rulewright.base.limits import Limits
from rulewright.base.progress import watching
from rulewright.simulate.exact.solving import ExactFight
from rulewright.simulate.tally import DRAW, UNFINISHED
from simulate.exact.toys import BLUE, RED, Toy, holds, settle

TRADE = {
    "start": [("blow", 1, 1)],
    "blow": [("won", 0, 0.3), ("lost", 0, 0.1), ("drawn", 0, 0.1), ("blow", 1, 0.5)],
}


def race(size, chance):
    """Each round, one side scores. The first to `size` wins."""

    def leave(state):
        ours, theirs = state
        return [
            ("won" if ours + 1 == size else (ours + 1, theirs), 1, chance),
            ("lost" if theirs + 1 == size else (ours, theirs + 1), 1, 1 - chance),
        ]

    truth = sum(comb(size - 1 + lost, lost) * chance**size * (1 - chance) ** lost for lost in range(size))
    return Toy((0, 0), leave), truth


def test_endings_and_lengths_are_those_of_a_geometric_series():
    found = settle(TRADE)
    assert found.endings == pytest.approx({RED: 0.6, BLUE: 0.2, DRAW: 0.2}, abs=1e-12)
    assert [found.rounds[length] for length in (1, 2, 9)] == pytest.approx([0.5, 0.25, 2**-9])
    assert 0 < found.error_bound < 1e-11
    assert found.shortfall == ""


@pytest.mark.parametrize("left", [0, 1, 3])
def test_a_fight_is_unfinished_when_one_round_too_many_would_begin(left):
    found = settle(TRADE, left, first_round=7)
    assert found.endings[UNFINISHED] == pytest.approx(2**-left)
    assert max(found.rounds) == 7 + left
    assert sum(found.rounds.values()) == pytest.approx(1)


def test_several_rounds_may_begin_on_one_way():
    graph = {"start": [("won", 2, 0.5), ("lost", 10**9, 0.5)]}
    found = settle(graph, 3)
    assert (found.endings, found.rounds) == ({RED: 0.5, UNFINISHED: 0.5}, {2: 0.5, 3: 0.5})


def test_nothing_is_followed_beyond_the_limit_of_rounds():
    found = settle(Toy(1, lambda state: [(2 * state, 1, 0.5), (2 * state + 1, 1, 0.5)]), 4)
    assert (found.endings, found.positions) == ({UNFINISHED: 1}, 31)


def test_a_stalemate_is_not_played_out():
    graph = {
        "start": [("won", 1, 0.25), ("tick", 1, 0.75)],
        "tick": [("tock", 1, 1)],
        "tock": [("tick", 1, 1)],
    }
    found = settle(graph, 100_000, exact_work=100_000)
    assert found.endings == {RED: 0.25, UNFINISHED: 0.75}
    assert found.rounds[100_000] == 0.75


def test_a_stalemate_still_loses_the_tails_of_its_throws():
    found = settle({"start": [("start", 1, 1 - 1e-12)]}, 100_000)
    assert found.endings[UNFINISHED] == pytest.approx(1 - 1e-7, abs=1e-10)
    assert found.error_bound >= 0.99e-7


def test_a_slow_fight_is_followed_to_its_end():
    def leave(health):
        return [(health - 1 or "won", 1, 0.001), (health, 1, 0.999)]

    found = settle(Toy(8, leave), 6_000)
    assert holds(
        found, UNFINISHED, sum(comb(6_000, hits) * 0.001**hits * 0.999 ** (6_000 - hits) for hits in range(8))
    )
    assert found.error_bound < 1e-8


def test_a_loop_within_a_round_is_solved():
    graph = {"start": [("again", 0, 0.9), ("won", 0, 0.1)], "again": [("start", 0, 0.9), ("lost", 0, 0.1)]}
    found = settle(graph)
    assert found.endings[RED] == pytest.approx(10 / 19, abs=1e-12)
    assert list(found.rounds) == [0]


@pytest.mark.parametrize("way_on", [[("spin", 0, 1)], [("spin", 0, 0.5), ("twirl", 0, 0.5)]])
def test_a_round_that_never_ends_is_an_error(way_on):
    graph = {"start": [("won", 1, 0.75), ("spin", 1, 0.25)], "spin": way_on, "twirl": [("spin", 0, 1)]}
    with pytest.raises(Fault, match=r"never seems to end .*; at least 25% of fights"):
        settle(graph)


def test_a_fault_says_how_likely_it_is_unless_it_lies_beyond_the_limit():
    def leave(state):
        if state == "bad":
            raise Fault("division-by-zero", "this divides by zero", "do not")
        return (
            [("on", 1, 0.125), ("won", 1, 0.875)] if state == "start" else [("bad", 1, 0.1), ("won", 1, 0.9)]
        )

    with pytest.raises(Fault, match=r"divides by zero; at least 1\.2% of fights"):
        settle(Toy("start", leave))
    assert settle(Toy("start", leave), 1).endings == {RED: 0.875, UNFINISHED: 0.125}


def test_endless_positions_are_left_once_they_are_negligible():
    found = settle(
        Toy(0, lambda count: [(count + 1, 1, 0.5), ("won" if count % 2 else "lost", 0, 0.5)]), 1000
    )
    assert holds(found, RED, 1 / 3)
    assert found.error_bound < 1e-9
    assert found.positions < 50


def test_the_likeliest_is_what_most_flows_into_by_any_number_of_laps():
    """One way to `far` is a tenth as likely as each of the others, but all the laps together make it 9 in 10."""

    def leave(state):
        if state == "start":
            return [("lap", 0, 0.9), *(((number,), 0, 0.01) for number in range(10))]
        if state == "lap":
            return [("lap", 1, 0.999), ("far", 0, 0.001)]
        return [("won", 0, 1)] if state == "far" else [((*state, number), 0, 0.1) for number in range(10)]

    assert settle(Toy("start", leave), 10_000, exact_work=1_000_000).endings[RED] > 0.89


@pytest.mark.parametrize(
    ("limits", "reason"), [({"exact_work": 450_000}, "work"), ({"exact_memory": 1_300_000}, "memory")]
)
def test_what_is_not_followed_is_in_the_bound(limits, reason):
    graph, truth = race(30, Fraction(11, 20))
    found = settle(graph, **limits)
    assert holds(found, RED, truth)
    assert holds(found, BLUE, 1 - truth)
    assert 1e-6 < found.error_bound < 0.9
    assert found.shortfall == reason


def test_a_hopeless_fight_is_given_up_but_not_one_that_is_only_long():
    tree = Toy(
        (),
        lambda state: (
            [((*state, face), 1, 1 / 6) for face in range(6)] if len(state) < 30 else [("won", 0, 1)]
        ),
    )
    assert settle(tree, exact_work=4_000_000).shortfall == "hopeless"
    assert tree.work < 1_400_000
    graph, truth = race(70, Fraction(1, 2))
    found = settle(graph, 200, exact_work=4_000_000)
    assert holds(found, RED, truth)
    assert found.error_bound < 1e-5


def test_what_was_settled_can_be_had_after_a_stop():
    graph, truth = race(40, Fraction(3, 4))
    fight = ExactFight(graph, Limits(), 100)
    assert fight.settled().error_bound == 1
    with pytest.raises(CancelledError), watching(lambda progress: progress.done > 500_000):
        fight.work()
    with watching(lambda progress: True):
        found = fight.settled()
    assert holds(found, RED, truth)
    assert found.shortfall == "stopped"
    assert 1e-9 < found.error_bound < 0.9
