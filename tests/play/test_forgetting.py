"""What a fight forgets must change nothing, and must be enough for its positions to merge."""

import shutil
from pathlib import Path

import pytest

import rulewright
from play.forgetful import Forgetful, ends_within
from play.random_books import random_book
from rulewright.base.data import data_folder
from rulewright.play.exact.fights import FightGraph
from rulewright.play.exact.forgetting import formulas

TESTS = Path(__file__).parents[1]


@pytest.fixture
def brawl(tmp_path):
    shutil.copy(TESTS / "play" / "brawl.yaml", tmp_path)

    def load(change="{}", sides=("slow", "quick"), deciding=False, more=""):
        path = tmp_path / "mine.yaml"
        path.write_text(f"format: 1\nid: mine\nextends: [brawl.yaml]\nchange: {change}\n{more}\n")
        encounter = rulewright.Encounter.of(
            rulewright.load(path), dict(zip(("red", "blue"), sides, strict=True))
        )
        return Forgetful(encounter, deciding, rounds=20)

    return load


def values_between_turns(fight, runs=25):
    """How many values each field is seen with, where that is more than one."""
    found = {}

    def seen(position):
        if fight.stage_of(position) == ("mark", "go"):
            for thing in position.things:
                for name, at in fight.compiled.fields[thing.sheet].items():
                    value = thing.fields[at]
                    value = position.things[value].fields if name == "plan" else value
                    found.setdefault(f"{thing.name}.{name}", set()).add(value)
                found.setdefault(f"{thing.name}.clock", set()).add(thing.clock)

    for seed in range(runs):
        assert fight.play(seed, fight.forgetting, seen) == fight.play(seed)
    left_out = ("health", "waiting", "sore", "holder", "alight", "mood")
    return {name: len(one) for name, one in found.items() if len(one) > 1 and not name.endswith(left_out)}


def in_turn(effect):
    return f"{{maneuvers: {{turn: {{effects: {{extra: {effect}}}}}}}}}"


def hurt_when(test):
    return in_turn(f"{{when: '{test}', set: actor.health, to: value - 1}}")


def rolled_when(test):
    return f"{{maneuvers: {{round: {{effects: {{initiative: {{when: '{test}'}}}}}}}}}}"


ORDERS = {"slow.initiative": 2, "quick.initiative": 2}


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ("{}", ORDERS),
        (rolled_when("fight.round <= 1"), ORDERS),
        (rolled_when("who.initiative == 0"), ORDERS),
        (rolled_when("true"), {}),
        # Rounds 1, 2 and later; by then each 1 or 2 more than a multiple of 3, or one.
        (hurt_when("fight.round == 2"), {**ORDERS, "fight.round": 3}),
        (hurt_when("fight.round mod 3 == 0"), {**ORDERS, "fight.round": 4}),
        (hurt_when("actor.punches > 1"), {**ORDERS, "slow.punches": 3, "quick.punches": 3}),
        # It is lit with 12 seconds to go, and seen with 12, 7 and 2.
        (in_turn("{when: actor has no alight, give: alight, to: actor}"), {**ORDERS, "alight.clock": 3}),
    ],
)
def test_what_is_kept(brawl, change, kept):
    assert values_between_turns(brawl(change)) == kept


def test_a_maneuver_with_no_policy_counts_only_if_someone_decides(brawl):
    assert "fight.tally" in values_between_turns(brawl(deciding=True))


def test_a_book_that_is_too_intricate_keeps_everything(brawl, monkeypatch):
    monkeypatch.setattr(formulas, "_MOST_NODES", 10)
    assert {"fight.round", "fight.time", "fight.tally"} <= values_between_turns(brawl(), 2).keys()


NO_OFFERS = "act: {when: 'false'}, hit: {do: 'punch(actor, first(fight.fighters - [actor]))'}"


@pytest.mark.parametrize("turn", ["", NO_OFFERS])
def test_a_graph_comes_to_an_end_and_keeps_its_chances(brawl, turn):
    fight = brawl(
        "{sheets: {fighter: {health: {default: 2}}}, maneuvers: {roll: {effects: {note: {to: 1d2}}},"
        f" punch: {{effects: {{bruise: {{when: 'false'}}}}}}, turn: {{effects: {{ready: {{to: 1}}, {turn}}}}}}}}}"
    )
    merged, whole = (FightGraph(fight.engine.branching_play, fight.lowered) for _ in range(2))
    whole._legs.tidy = None
    assert ends_within(merged, 3)[0] == pytest.approx(ends_within(whole, 3)[0])
    # Each turn makes a new plan and adds to the tallies, yet later rounds bring nothing new.
    assert ends_within(merged, 12)[1] == ends_within(merged, 6)[1]


TRAPS = {
    "the round is read late": (hurt_when("fight.round == 4"), ""),
    "the round is read whole": (hurt_when("fight.round > actor.health"), ""),
    "the round is put back": (in_turn("{when: 1d6 == 1, set: fight.round, to: 0}"), ""),
    "the clock is read": (hurt_when("fight.time > 14"), ""),
    "the clock jumps": (
        "{maneuvers: {turn: {effects: {wait: {set: fight.time, to: value + 1d2 * 900}}}}}",
        "",
    ),
    "one rolls again": (in_turn("{when: 1d4 == 1, do: roll(actor)}"), ""),
    "one is slowed": (in_turn("{set: actor.initiative, to: value - 1d4}"), ""),
    "initiative is compared": (hurt_when("actor.initiative > 10"), ""),
    "the key has a field that changes": (
        "{maneuvers: {round: {steps: {order: '[x for x in fight.fighters by x.initiative - 3 * x.health]'}}}}",
        "",
    ),
    "a tally lengthens a condition": (
        "{sheets: {fighter: {punches: {type: number}}, fight: {tally: {type: number}}},"
        " maneuvers: {turn: {effects: {light: {when: actor has no alight, give: alight, to: actor},"
        " fan: {for: x in actor.alight, set: x.lasts, to: actor.punches + 5}}}}, conditions: {alight: {then: {burn: {to: 0}}}}}",
        "",
    ),
    "a total is rolled at the start": (
        "{sheets: {fighter: {frailty: {is: 0}}}, roster: {quick: {frailty: 1d4}, slow: {frailty: 1d4}},"
        " maneuvers: {turn: {effects:"
        " {ache: {before: think, when: actor.frailty == 1 and actor.plan.mood > 0, set: actor.health, to: value - 2}}}}}",
        "",
    ),
    "a reinforcement": (
        in_turn(
            "{when: 'count(fight.fighters) == 2 and 1d4 == 1', set: fight.fighters,"
            " to: 'value + [slow(side=actor.side, initiative=10)]'}"
        ),
        "",
    ),
    "a watched tally": (
        "{}",
        "maneuvers: {tire: {after: fighter.punches, requires: {own: mine and event.new == 3},"
        " effects: {ache: {set: actor.health, to: value - 2}}}}",
    ),
    "actions are read on another's turn": (hurt_when("first(fight.fighters).plan.mood == 1"), ""),
    "an overwrite can be cancelled": (
        "{maneuvers: {turn: {effects: {think: {when: 'false'}, muse: {before: act, do: muse(actor)}}}}}",
        "maneuvers:\n  muse: {effects: {think: {set: actor.plan, to: plan(mood=1d2 - 1)}}}\n"
        "  dither: {before: muse, effects: {stop: {when: 1d2 == 1, cancel: event}}}",
    ),
    "an overwrite can be barred": (
        "{maneuvers: {turn: {effects: {think: {when: 'false'}, muse: {before: act, do: muse(actor)}}}}}",
        "maneuvers: {muse: {requires: {fit: actor.health > 7}, effects: {think: {set: actor.plan, to: plan(mood=1)}}}}",
    ),
    "a step outlives what it read": (
        "{maneuvers: {turn: {steps: {had: actor.punches}, effects: {note: {set: fight.tally, to: had},"
        " wipe: {set: actor.punches, to: 0}, ache: {set: actor.health, to: value - had}}}}}",
        "",
    ),
    "a trigger reads a step of its event late": (
        "{maneuvers: {punch: {steps: {so_far: actor.punches}, effects: {note: {when: 1d20 == 1, do: so_far}}}}}",
        "maneuvers: {ache: {after: punch, requires: {own: mine}, effects: {pause: {set: fight.tally, to: 0},"
        " ache: {when: event.so_far > 0, set: actor.health, to: value - 1}, wipe: {set: actor.punches, to: 0}}}}",
    ),
    "speed is rolled at the start": (
        "{roster: {quick: {speed: 1d3 - 1}}, maneuvers: {roll: {effects: {note: {to: 1d2}}}}}",
        "",
    ),
}


@pytest.mark.parametrize(("change", "more"), TRAPS.values(), ids=TRAPS)
def test_a_rule_that_looks_back(brawl, change, more):
    brawl(change, more=more).check(range(12))


@pytest.mark.parametrize("seed", range(16))
def test_random_books(tmp_path, seed):
    (path := tmp_path / "random.yaml").write_text(random_book(seed))
    encounter = rulewright.Encounter.of(
        rulewright.load(path), {"red": "one", "blue": ["other"] * (1 + seed % 3 // 2)}
    )
    fight = Forgetful(encounter, deciding=seed % 2 == 1, rounds=6)
    fight.check(range(2))
    fight.check_from_midway(seed)


@pytest.mark.parametrize(
    ("book", "sides"), [("fight/tangle.yaml", "brawler"), ("simulate/books/coven.yaml", "witch")]
)
def test_books_that_do_everything(book, sides):
    encounter = rulewright.Encounter.of(rulewright.load(TESTS / book), {"red": sides, "blue": sides})
    for deciding in (False, True):
        Forgetful(encounter, deciding, rounds=6).check(range(2))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "rules", "red", "blue"),
    [
        ("d20", "", "priest", "2*goblin"),
        ("d20", "card-initiative", "warrior", "orc"),
        ("bounty", "", "bounty_hunter", "2*stormtrooper"),
        ("gurps-house", "rolled-initiative", "knight", "thug"),
        ("d6-house", "", "smuggler", "bounty_hunter"),
        ("ffg-house", "", "smuggler", "stormtrooper"),
    ],
)
def test_the_bundled_games(game, rules, red, blue):
    paths = [data_folder("rulebooks") / "cookbook" / f"{rule}.yaml" for rule in rules.split()]
    encounter = rulewright.Encounter.of(rulewright.load(game, *paths), {"red": red, "blue": blue})
    for deciding in (False, True):
        Forgetful(encounter, deciding, rounds=5).check(range(1, 2))
