"""Small fights against Markov chains that are written here, and share nothing with the interpreter."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import sqrt

import rulewright

RUNS = 4000
HIT = Fraction(11, 20)
BLOWS = {0: 1 - HIT} | dict.fromkeys(range(4, 12), HIT / 8)
"""Of duel.yaml: d20 + 5 against 15, for d8 + 3."""


def endings(start, one_round, rounds):
    """The chance of each (last state, round). `one_round` gives (chance, state, whether it is over)."""
    going, ended = {start: 1.0}, defaultdict(float)
    for number in range(1, rounds + 1):
        following = defaultdict(float)
        for state, chance in going.items():
            for step, after, is_over in one_round(state):
                if is_over:
                    ended[after, number] += chance * step
                else:
                    following[after] += chance * step
        going = following
    return ended, sum(going.values())


def margin(ended, measure):
    chances = Counter()
    for (state, number), chance in ended.items():
        chances[measure(state, number)] += chance
    return chances


def assert_near(count, chance):
    assert abs(count - RUNS * chance) <= 4 * sqrt(RUNS * chance * (1 - chance)) + 1


def assert_spread(odds, chances):
    counts = dict(odds.items())
    assert all(chances[value] for value in counts)
    for value, chance in chances.items():
        assert_near(counts.get(value, 0) * RUNS, chance)


def plain_round(state):
    red, blue = state
    for first, chance in BLOWS.items():
        if first >= blue:
            yield float(chance), (red, blue - first), True
        else:
            for second, reply in BLOWS.items():
                yield float(chance * reply), (red - second, blue - first), second >= red


def test_a_plain_duel(duel):
    ended, _ = endings((30, 30), plain_round, 40)
    simulation = duel.simulate(RUNS, seed=1, of="duellist_1.health")
    red_wins = margin(ended, lambda state, _: state[1] <= 0)[True]
    assert_near(simulation.wins["red"], red_wins)
    assert simulation.wins["blue"] == RUNS - simulation.wins["red"]
    assert_spread(simulation.rounds, margin(ended, lambda _, number: number))
    assert_spread(simulation.of["duellist_1.health"], margin(ended, lambda state, _: state[0]))
    # Red strikes in every round, and blue in all but the one in which they fall.
    rounds = simulation.rounds.mean * RUNS
    assert simulation.maneuvers["strike"] == {"red": rounds, "blue": rounds - simulation.wins["red"]}


def test_pools_are_counted_in_their_own_order(duel):
    (counted,) = duel.simulate(50, seed=1, of="pool((if duellist_1.out then 10 else 2)d6)").of.values()
    assert list(counted) == ["2d6", "10d6"]


def test_fights_that_reach_the_limit_of_rounds(duel):
    text = "format: 1\nencounter: Brief\nbooks: [duel.yaml]\nrounds: 5\nsides: {red: {A: duellist}, blue: {B: duellist}}"
    ended, going = endings((30, 30), plain_round, 5)
    simulation = rulewright.Encounter.loads(text, duel.book).simulate(RUNS, seed=2)
    assert_near(simulation.unfinished, going)
    assert_near(simulation.wins["blue"], margin(ended, lambda state, _: state[0] <= 0)[True])
    assert max(rounds for rounds, _ in simulation.rounds.items()) == 5


TRICKS = """\
change:
  sheets: {fighter: {health: {default: 14}, shields: {type: integer, default: 2 - side_number}}}
  maneuvers:
    round: {steps: {order: "if 1d3 == 1 then fight.fighters else [x for x in fight.fighters by -x.side_number]"}}
    strike:
      requires: {steady: count(actor.stunned) == 0}
      steps: {damage: if d20 + actor.aim >= armor then d8 + 3 else 0}
      effects: {land: {when: damage > 0, do: "suffer(target, damage)"}}
remove: [maneuvers.strike.effects.wound]
conditions:
  stunned: {until: {recovered: {after: turn, when: event.actor == holder}}}
maneuvers:
  suffer:
    inputs: {amount: integer}
    effects:
      lose: {set: actor.health, to: value - amount}
      stun: {when: amount >= 9, give: stunned, to: actor}
  block:
    before: suffer
    requires: {mine: event.actor == actor}
    costs: {actor.shields: 1}
    policy: if event.amount >= actor.health then 1 else 0
    effects: {stop: {cancel: event}}
"""


def tricky_turn(state, who):
    """A fighter is (health, shields, is stunned)."""
    (health, shields, is_stunned), (theirs, their_shields, are_stunned) = state[who], state[1 - who]
    for damage, chance in ({0: 1} if is_stunned else BLOWS).items():
        if damage >= theirs and their_shields:
            other = theirs, their_shields - 1, are_stunned
        else:
            other = theirs - damage, their_shields, are_stunned or damage >= 9
        yield float(chance), ((health, shields, False), other)[:: -1 if who else 1], other[0] <= 0


def tricky_round(state):
    for first, order in ((0, 1 / 3), (1, 2 / 3)):
        for chance, middle, is_over in tricky_turn(state, first):
            for reply, after, is_ended in [(1, middle, True)] if is_over else tricky_turn(middle, 1 - first):
                yield order * chance * reply, after, is_ended


def test_a_duel_with_initiative_a_condition_and_a_trigger(over):
    ended, _ = endings(((14, 1, False), (14, 0, False)), tricky_round, 25)
    encounter = rulewright.Encounter.of(over(TRICKS), {"red": "duellist", "blue": "duellist"})
    simulation = encounter.simulate(RUNS, seed=3)
    assert_near(simulation.wins["red"], margin(ended, lambda state, _: state[1][0] <= 0)[True])
    assert_near(simulation.maneuvers["block"]["red"], margin(ended, lambda state, _: state[0][1])[0])
    assert_spread(simulation.rounds, margin(ended, lambda _, number: number))
    assert simulation.fighters["duellist_2"]["causes"] == [
        {"maneuver": "strike", "by": "duellist_1", "count": simulation.wins["red"]}
    ]


def outnumbered_round(state):
    """The hero strikes the first foe who stands, and then each foe who stands strikes back."""
    hero, first, second = state
    for damage, chance in BLOWS.items():
        foes = (max(first - damage, 0), second) if first else (0, max(second - damage, 0))
        left = {hero: float(chance)}
        for _ in filter(None, foes):
            before, left = left, defaultdict(float)
            for health, so_far in before.items():
                for blow, reply in BLOWS.items():
                    left[max(health - blow, 0)] += so_far * reply
        for health, so_far in left.items():
            yield so_far, (health, *foes), not health or not any(foes)


def test_one_against_two(duel):
    sides = "{red: {Hero: duellist}, blue: {Foe: {from: duellist, count: 2, health: 9}}}"
    text = f"format: 1\nencounter: Odds\nbooks: [duel.yaml]\nsides: {sides}"
    ended, _ = endings((30, 9, 9), outnumbered_round, 25)
    simulation = rulewright.Encounter.loads(text, duel.book).simulate(RUNS, seed=4)
    for place, name in enumerate(("Hero", "Foe_1", "Foe_2")):
        assert_near(simulation.fighters[name]["out"], margin(ended, lambda state, _, at=place: state[at])[0])
    assert_spread(simulation.rounds, margin(ended, lambda _, number: number))


def test_grouped_bonuses_and_a_pool_cut_below_nothing_are_the_same_in_every_way_of_asking():
    book = rulewright.loads("""
format: 1
id: agreeing
extends: [play]
dice: {D: {faces: [1, 2, 3, 4, 5, 6]}}
roster: {anyone: {sheet: fighter}}
rules:
  blessed: {steps: {total: 1d6}, result: total}
  hampered: {inputs: {skill: pool}, result: roll(skill)}
modifiers:
  small: {to: blessed.total, add: 1, group: luck}
  large: {to: blessed.total, add: 2, group: luck}
  pinned: {to: hampered.skill, add: -3D}
change:
  sheets:
    fight: {high: {type: integer, default: 0}, low: {type: integer, default: 9}, over: {is: round > 0}}
  maneuvers:
    round:
      effects:
        high: {set: fight.high, to: blessed()}
        low: {set: fight.low, to: hampered(2D)}
""")
    blessed = dict.fromkeys(range(3, 9), Fraction(1, 6))
    assert (book.roll("blessed", dice=[1]).result, book.roll("hampered(2D)", dice=[]).result) == (3, 0)
    assert (dict(book.odds("blessed")), dict(book.odds("hampered(2D)"))) == (blessed, {0: 1})
    encounter = rulewright.Encounter.of(book, {"red": "anyone", "blue": "anyone"})
    counted = encounter.simulate(RUNS, seed=1, of=["fight.high", "fight.low"]).of
    assert_spread(counted["fight.high"], Counter(blessed))
    assert dict(counted["fight.low"]) == {0: 1}
