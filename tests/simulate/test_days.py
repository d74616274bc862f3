"""A day of fights, from Python."""

import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from pathlib import Path

import pytest

import rulewright
from rulewright import Day, Encounter, InputError, Party
from rulewright.simulate.seeds import first_seed
from rulewright.simulate.tally import Count
from rulewright.study.simulating import SimulationPlan
from simulate.test_exact import RUNS, assert_near
from simulate.trails import ENCOUNTER, PARTY, exact_day, trail

pytestmark = pytest.mark.usefixtures(trail.__name__)


def day_of(*files, between=(), party="hunters.yaml"):
    return Day.of(map(Encounter.load, files), Party.load(party), between=between)


@pytest.mark.parametrize("between", [(), "nap"])
def test_against_the_exact_chances(between):
    stops, deaths = exact_day([2, 1], bool(between))
    found = day_of("ford.yaml", "den.yaml", between=between).simulate(RUNS, seed=1)
    first, second = found.encounters
    assert_near(found.through, stops["fight 2"].total())
    assert_near(second.runs, stops["fight 1"].total())
    assert (first.runs, first.wins["party"], second.wins["party"]) == (RUNS, second.runs, found.through)
    assert found.stopped == [first.wins["pack"], second.wins["pack"]]
    for (name, stop), chance in deaths.items():
        assert_near(found.deaths[name][stop], chance)
    assert found.deaths["Bo"]["all"] == found.deaths["Bo"]["fight 1"] + found.deaths["Bo"]["fight 2"]
    assert list(found.left) == ["outset", "fight 1", *["rest 1"] * bool(between), "fight 2"]
    for stop in list(found.left)[1:]:
        for at, (name, field) in enumerate([("Ann", "health"), ("Bo", "health"), ("Ann", "quiver.arrows")]):
            for value in range(5):
                chance = sum(chance for state, chance in stops[stop].items() if state[at] == value)
                assert_near(found.left[stop][name][field].get(value, 0), chance)
    assert found.left["outset"]["Bo"] == {"health": {3: RUNS}}


def by_hand(encounters, text, side, rest, seed, run):
    """The fights of one run, played with its dice, and the party as its file has it after each stop."""
    party, fights, states = Party.loads(text, encounters[0].book), [], []
    for number, encounter in enumerate(encounters):
        if number:
            party.do(rest, seed=first_seed(seed, 2 * number - 1) + run)
            states.append(party.members)
        fights.append(
            encounter.with_party(party, side).start(seed=first_seed(seed, 2 * number) + run, auto="all")
        )
        if fights[-1].winner != (side or "party"):
            break
        fights[-1].keep(party)
        states.append(party.members)
    return fights, states


def check_by_hand(encounters, text, side, rest, runs):
    day = Day.of(encounters, Party.loads(text, encounters[0].book), side, between=rest)
    found, left, rounds = day.simulate(runs, seed=3), Counter(), Counter()
    stops = list(found.left)[1:]
    for run in range(1, runs + 1):
        fights, states = by_hand(encounters, text, side, rest, 3, run)
        told = found.fights(run)
        assert [(one.winner, one.value("fight.round")) for one in told] == [
            (one.winner, one.value("fight.round")) for one in fights
        ]
        rounds[sum(one.value("fight.round") for one in fights)] += 1
        for stop, members in zip(stops, states, strict=False):
            left.update(
                (stop, name, *pair)
                for name, one in members.items()
                for pair in one.fields.items()
                if type(pair[1]) in (int, bool)
            )
    assert rounds == {value: chance * runs for value, chance in found.rounds.items()}
    counted = {
        (stop, name, field, value): count
        for stop in stops
        for name, fields in found.left[stop].items()
        for field, values in fields.items()
        for value, count in values.items()
        if any(key[:3] == (stop, name, field) for key in left)
    }
    assert counted == {key: left[key] for key in counted}
    return counted


def test_it_is_playing_keeping_and_resting_by_hand():
    encounters = [Encounter.load(name) for name in ("den.yaml", "ford.yaml", "den.yaml")]
    assert ("fight 3", "Ann", "quiver.arrows", 0) in check_by_hand(encounters, PARTY, None, "nap", 12)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "side", "members", "rest"),
    [
        ("spider-den", "heroes", "{Ann: {from: warrior, max_hp: 28}, Bo: priest, Cy: mage}", "short_rest"),
        ("docking-bay", "crew", "{Ann: smuggler, Bo: bounty_hunter, Cy: bounty_hunter}", "rest"),
        ("back-alley", "fugitives", "{Ann: exile, Bo: smuggler, Cy: exile}", "rest_a_night"),
        ("toll-bridge", "watch", "{Ann: knight, Bo: knight, Cy: swordsman}", "short_rest"),
    ],
)
def test_a_bundled_game_by_hand(name, side, members, rest):
    text = f"format: 1\nparty: Company\nbooks: [play]\nmembers: {members}\n"
    assert check_by_hand([Encounter.load(name)] * 2, text, side, rest, 3)


def test_what_only_one_encounter_sets_is_not_carried_on():
    Path("hardy.yaml").write_text(
        "format: 1\nid: hardy\nextends: [trail.yaml]\nconstants: {warmth: 1}\n"
        "change: {sheets: {fighter: {coat: {type: integer, default: warmth}}}}\n"
    )
    Path("snow.yaml").write_text(
        ENCOUNTER.format("Snow", "Wolf: {from: wolf, health: 0}") + "set: {warmth: 5}\n"
    )
    encounters = [Encounter.load(name, "hardy.yaml") for name in ("snow.yaml", "den.yaml")]
    found = Day.of(encounters, Party.load("hunters.yaml")).simulate(3, seed=1, of="Ann.coat")
    assert [list(one.of["Ann.coat"]) for one in found.encounters] == [[5], [1]]


def test_a_fight_that_no_run_comes_to():
    Path("fallen.yaml").write_text(
        PARTY.replace("Bo: hunter", "").replace("quiver.arrows: 3", "health: 0, dead: true")
    )
    found = day_of("ford.yaml", "den.yaml", between="nap", party="fallen.yaml").simulate(
        5, seed=1, of="Mother.health"
    )
    second = found.encounters[1]
    assert (found.through, found.stopped, found.any_death) == (0, [5, 0], 0)
    assert (second.runs, second.wins, second.interval("party"), second.of) == (
        0,
        {"party": 0, "pack": 0},
        (0, 1),
        {},
    )
    assert found.to_json()["encounters"][1]["rounds"] is None
    assert found.encounters[0].fighters["Ann"]["causes"] == [
        {"maneuver": "already out", "by": None, "count": 5}
    ]
    with pytest.raises(InputError, match="no run came as far as 'The den'"):
        second.rounds  # noqa: B018
    with pytest.raises(InputError, match="run 2 ended in fight 1"):
        second.fight(2)


def test_an_unfinished_fight_ends_the_day():
    Path("brief.yaml").write_text(Path("ford.yaml").read_text() + "rounds: 1\n")
    found = day_of("brief.yaml", "den.yaml").simulate(5, seed=1)
    assert (found.stopped, found.encounters[0].unfinished, found.examples["unfinished"]) == ([5, 0], 5, 1)


def test_a_formula_is_read_in_each_fight_that_has_its_fighters():
    found = day_of("ford.yaml", "den.yaml").simulate(200, seed=1, of=["Mother.out", "Ann.out and Bo.out"])
    assert [list(one.of) for one in (*found.encounters, found)] == [
        ["Ann.out and Bo.out"], ["Mother.out", "Ann.out and Bo.out"], ["Ann.out and Bo.out"],
    ]  # fmt: skip
    assert found.of["Ann.out and Bo.out"][False] * 200 == found.through
    assert found.encounters[1].of["Mother.out"][True] * found.encounters[1].runs == found.through
    with pytest.raises(InputError, match="did you mean 'health'"):
        day_of("ford.yaml", "den.yaml").simulate(1, of="Mother.helth")


def test_a_day_of_one_fight_is_that_encounters_simulation():
    plain = Encounter.load("ford.yaml").with_party(Party.load("hunters.yaml")).simulate(50, seed=2)
    assert day_of("ford.yaml").simulate(50, seed=2).to_json()["encounters"] == [plain.to_json()]


def test_a_fight_under_way_can_come_first():
    party = Party.load("hunters.yaml")
    fight = Encounter.load("den.yaml").with_party(party).start(seed=1, auto=["pack"], real_dice=True)
    fight.set("Mother.health", 2)
    fight.set("Bo.health", 1)
    fight.answer("strike")
    fight.answer([6])
    found = Day.of([fight, Encounter.load("ford.yaml")], party).simulate(20, seed=1, of="Bo.health")
    assert found.encounters[1].runs == 20
    assert found.left["fight 1"]["Ann"]["quiver.arrows"] == {2: 20}
    assert list(found.encounters[0].of["Bo.health"]) == [1]
    assert [one.encounter.title for one in found.fights(1)] == ["The den", "The ford"]


def test_whoever_plays_the_runs():
    day = pickle.loads(pickle.dumps(day_of("ford.yaml", "den.yaml", between="nap")))
    plan = SimulationPlan.of(day._scenario, 3, ["Ann.health"])
    assert reduce(Count.then, map(plan.play, [range(1, 2), range(2, 30), range(30, 61)])) == plan.play(
        range(1, 61)
    )
    with ThreadPoolExecutor(2) as pool:
        assert day.simulate(60, seed=3, executor=pool).to_json() == day.simulate(60, seed=3).to_json()


def test_progress_stops_it():
    found = day_of("ford.yaml", "den.yaml").simulate(
        10**9, seed=1, progress=lambda so_far: so_far.through > 3
    )
    assert found.through > 3
    assert found.runs < found.asked


def test_a_fault_says_where_in_the_day():
    Path("odd.yaml").write_text(
        "format: 1\nid: odd\nextends: [trail.yaml]\nchange: {maneuvers: {nap: {effects: {heal: {to: 1 mod (value - value)}}}}}\n"
    )
    day = Day.of([Encounter.load("den.yaml", "odd.yaml")] * 2, Party.load("hunters.yaml"), between="nap")
    with pytest.raises(
        rulewright.RollError, match=r"in run \d+ of seed 1:\nin nap after fight 1:\nodd.yaml:4"
    ):
        day.simulate(20, seed=1)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: day_of(), "from 1 to 50 fights"),
        (lambda: day_of("ford.yaml", "den.yaml", between="nab"), "did you mean 'nap'"),
        (lambda: Day.of([Encounter.load("ford.yaml")]), "'The ford' has no party"),
        (lambda: Day.of(["ford.yaml"], Party.load("hunters.yaml")), "an Encounter is needed"),
        (lambda: Day.of(Encounter.load("ford.yaml")), "go in one list"),
        (
            lambda: Day.of([Encounter.load("den.yaml").with_party(Party.load("hunters.yaml")).start()] * 2),
            "only come first",
        ),
    ],
)
def test_what_is_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()


@pytest.mark.parametrize(("health", "favoured"), [(1, "foes"), (999, "party")])
def test_the_side_that_is_favoured_is_the_one_that_wins(run, write, health, favoured):
    # An ogre outlasts two blows, and its first fells anyone with 1 health.
    write("small.yaml", (Path(__file__).parents[1] / "web/books/game.yaml").read_text())
    head = "format: 1\nbooks: [small.yaml]\n"
    write("gate.yaml", head + "encounter: Gate\nsides: {party: {Al: guard}, foes: {Foe: ogre}}\n")
    write("crew.yaml", head + f"party: Crew\nmembers: {{Al: {{health: {health}}}}}\n")
    said = run("simulate", "gate.yaml", "--party", "crew.yaml", "--vary", "Foe=1,2", "--runs", "20").output
    assert f"which still favours {favoured}." in " ".join(said.split())
