"""Best play, against backward induction in fractions and against small cases worked by hand."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest

from rulewright.base.errors import CancelledError, Fault
from rulewright.base.limits import Limits
from rulewright.base.progress import watching
from rulewright.simulate.exact.best import BestFight
from rulewright.simulate.exact.results import ROUNDS_LEFT, Values
from rulewright.simulate.tally import UNFINISHED
from simulate.exact.toys import RED, VICTORS, Toy, holds, play_best


def tangle(rng, size):
    """Within a round, ways lead only to higher numbers."""
    graph = {}
    for state in range(size):
        later = list(range(state + 1, size))
        if len(later) > 1 and rng.random() < 0.45:
            graph[state] = {f"to{to}": to for to in rng.sample(later, rng.randint(2, min(3, len(later))))}
            continue
        ways = [(to, 0) for to in later] + [(to, 1) for to in range(size)] + [(end, 0) for end in VICTORS] * 2
        ways = rng.sample(ways, rng.randint(1, 3))
        weights = [rng.randint(1, 4) for _ in ways]
        graph[state] = [
            (*way, Fraction(weight, sum(weights))) for way, weight in zip(ways, weights, strict=True)
        ]
    return graph


def induction(leave, start, rounds, pick):
    @cache
    def worth(state, left):
        if left < 0 or state in VICTORS:
            return int(left >= 0 and state == "won")
        ways = leave(state)
        if isinstance(ways, dict):
            return pick([worth(to, left) for to in ways.values()])
        return sum(chance * worth(to, left - begun) for to, begun, chance in ways)

    return [worth(start, left) for left in range(rounds + 1)][-1]


def verdicts(found):
    return {use.name: (use.verdict, use.usual_verdict) for use in found.uses}


@pytest.mark.parametrize("rounds", [0, 1, 3, 12, 70])
def test_random_graphs_agree_with_backward_induction(rounds):
    for seed in range(40):
        leave = tangle(Random(seed), 4 + seed % 9).__getitem__
        best, usual = (induction(leave, 0, rounds, pick) for pick in (max, lambda worths: worths[0]))
        found = play_best(Toy(0, leave, lambda state: {"state": state}), rounds)
        assert holds(found.usual, RED, usual), seed
        assert best - 1e-8 <= found.best.endings.get(RED, 0) <= best + 1e-13, seed
        assert best <= found.at_most <= best + 1e-8, seed
        assert 0 < best - usual < 1e-8 or bool(found.situations) == (best > usual), seed
        assert sum(one.gain for one in found.situations) <= best - usual + 1e-5, seed


def gamble(state):
    """A stake is safe to hold while health is over 4."""
    if state == "start":
        return [(("asked", health, mood), 1, Fraction(1, 30)) for health in range(1, 11) for mood in range(3)]
    kind, health, mood = state
    if kind == "asked":
        return {option: (option, health, mood) for option in ("strike", "guard", "copy", "yield")}
    chance = {"guard": Fraction(45, 100), "yield": 0}.get(kind, Fraction(health, 10))
    return [("won", 0, chance), ("lost", 0, 1 - chance)]


def test_a_situation_names_only_the_fields_that_tell_and_ties_go_to_the_policies():
    found = play_best(Toy("start", gamble, lambda state: {"mood": state[2], "health": state[1]}))
    (one,) = found.situations
    assert (one.usual, one.best, one.when) == (
        "strike",
        "guard",
        [Values("Ann", "health", list("1234"), True)],
    )
    assert (one.times, one.gain, one.usual_chance, one.best_chance, one.share) == pytest.approx(
        (0.4, 0.08, 0.25, 0.45, 1)
    )
    assert verdicts(found) == {
        "strike": ("sometimes", "always"),
        "guard": ("sometimes", "never"),
        "copy": ("tied", "never"),
        "yield": ("never", "never"),
    }


def test_a_situation_that_no_field_tells_says_how_often_it_holds():
    (one,) = play_best(Toy("start", gamble, lambda state: {"mood": state[2]})).situations
    assert (one.when, one.share) == ([], pytest.approx(0.4))


@pytest.mark.parametrize("rounds", [100, 100_000])
def test_best_play_does_not_put_off_for_ever_what_the_policies_do(rounds):
    graph = {
        "start": {"wait": "idle", "fidget": "other", "strike": "blow"},
        "other": {"wait": "idle", "fidget": "start"},
        "idle": [("start", 1, 1)],
        "blow": [("won", 0, 0.3), ("lost", 0, 0.2), ("start", 1, 0.5)],
    }
    found = play_best(graph, rounds)
    assert found.usual.endings == {UNFINISHED: 1}
    assert (found.best.endings[RED], found.at_most) == pytest.approx((0.6, 0.6), abs=1e-7)
    assert found.best.rounds[0] == 0.5
    assert [(one.best, one.gain) for one in found.situations] == [("strike", pytest.approx(0.6))]
    assert verdicts(found)["strike"] == ("always", "never")


def test_a_circle_of_free_decisions_is_worth_only_its_way_out():
    graph = {
        "start": {"strike": "poor", "turn": "other"},
        "other": {"turn": "start", "lunge": "good"},
        "poor": [("won", 0, 0.25), ("start", 1, 0.25), ("lost", 0, 0.5)],
        "good": [("won", 0, 0.5), ("start", 1, 0.25), ("lost", 0, 0.25)],
    }
    for rounds, truth in [(0, 0.5), (1, 0.625), (100, 2 / 3)]:
        found = play_best(graph, rounds)
        assert (found.best.endings[RED], found.at_most) == pytest.approx((truth, truth), abs=1e-8)


def test_in_the_last_round_there_is_nothing_to_lose():
    graph = {
        "start": {"jab": "jab", "charge": "charge"},
        "jab": [("won", 0, 0.2), ("start", 1, 0.8)],
        "charge": [("won", 0, 0.5), ("lost", 0, 0.5)],
    }
    found = play_best(graph, 2)
    assert found.best.endings[RED] == pytest.approx(1 - 0.8 * 0.8 * 0.5)
    assert [(one.best, one.when) for one in found.situations] == [
        ("charge", [Values(*ROUNDS_LEFT, ["0"], True)])
    ]


def test_an_option_that_cannot_be_better_is_not_followed_far():
    def leave(state):
        if isinstance(state, tuple):
            return [((*state, face), 0, 1 / 6) for face in range(6)]
        return {
            "start": {"strike": "blow", "wander": "risk"},
            "blow": [("won", 0, 0.7), ("lost", 0, 0.3)],
            "risk": [("lost", 0, 0.4), ((), 0, 0.6)],
        }[state]

    found = play_best(Toy("start", leave))
    assert found.at_most == pytest.approx(0.7)
    assert found.best.positions < 1_500


def duel(state):
    kind, ours, theirs = state
    if kind == "asked":
        return {option: (option, ours, theirs) for option in ("jab", "swing", "mend")}
    if kind == "foe":
        return [
            (("asked", ours - harm, theirs) if ours > harm else "lost", 1, Fraction(1, 4))
            for harm in range(4)
        ]
    if kind == "mend":
        return [(("foe", min(ours + 1, 24), theirs), 0, 1)]
    harms = (1, 2) if kind == "jab" else (0, 0, 0, 7)
    return [
        (("foe", ours, theirs - harm) if theirs > harm else "won", 0, Fraction(1, len(harms)))
        for harm in harms
    ]


def test_the_best_chance_is_between_the_bounds_however_little_is_followed():
    start, gaps = ("asked", 24, 24), []
    truth = induction(duel, start, 30, max)
    for work in (300_000, 1_000_000, 20_000_000):
        found = play_best(Toy(start, duel), 30, exact_work=work)
        lower = found.best.endings.get(RED, 0)
        assert found.usual.endings.get(RED, 0) <= lower <= truth + 1e-13 <= found.at_most + 1e-13
        gaps.append(found.at_most - lower)
    assert gaps[0] > 1e-3
    assert gaps[-1] < 1e-8


def test_best_play_so_far_can_be_had_after_a_stop():
    start = ("asked", 24, 24)
    fight = BestFight(Toy(start, duel), "red", Limits(), 30)
    assert fight.best_play().at_most == 1
    with pytest.raises(CancelledError), watching(lambda progress: "best play" in progress.step):
        fight.work()
    with watching(lambda progress: True):
        found = fight.best_play()
    assert found.best.shortfall == "stopped"
    assert 0.3 < found.best.endings[RED] <= induction(duel, start, 30, max) <= found.at_most


def test_a_fault_that_only_a_player_would_come_to_names_the_choice():
    def leave(state):
        if state == "bad":
            raise Fault("division-by-zero", "this divides by zero", "do not")
        if state == "start":
            return {"strike": "lost", "juggle": "throw"}
        return [("bad", 0, 0.5), ("won", 0, 0.5)]

    with pytest.raises(Fault, match="if red chooses 'juggle' at times, at least 50% of fights"):
        play_best(Toy("start", leave))
