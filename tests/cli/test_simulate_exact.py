"""`rulewright simulate --exact` and `--best`, and the same from Python."""

import csv
import io
import shlex
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import rulewright
from cli.test_simulate import data, run, words
from rulewright.cli.main import main
from rulewright.report.exact.bounded import Bounded, chance_text, points_text
from simulate import duels
from simulate.bouts import LUNGE, after_red, jab, red_wins

folder = duels.folder

SIDES = "--side red=fencer --side blue=fencer"
BOUT, LUNGING = f"simulate -b bout.yaml {SIDES}", f"simulate -b lunge.yaml {SIDES}"
BOTH = (jab(), LUNGE)


def assert_holds(found, truth):
    assert found["error_bound"] < 1e-8
    assert found["chances"]["red"] - 1e-12 <= truth <= found["chances"]["red"] + found["error_bound"]


def house_rule(text, over="bout.yaml"):
    Path("mine.yaml").write_text(f"format: 1\nid: mine\nextends: [{over}]\n{text}\n")
    return f"simulate -b mine.yaml {SIDES}"


def bout(book="bout.yaml", **options):
    sides = {"red": "fencer", "blue": "fencer"}
    return rulewright.Encounter.of(rulewright.load(book, **options), sides)


def test_chances_and_length_in_every_format():
    line = f"{BOUT} --exact --set red.health=1 --set blue.health=1"
    found = data(line)
    # A round decides it 8 times in 9, and red has 6 of those 8.
    assert_holds(found, Fraction(3, 4))
    assert found["rounds"]["outcomes"][1] == {"value": 2, "probability": pytest.approx(8 / 81)}
    low, high = found["rounds"]["mean_interval"]
    assert low - 1e-12 <= 9 / 8 <= high < low + 1e-6
    assert "won by red 75.0000%" in words(run(f"{line} --chart bout.svg"))
    assert "won by red" in "".join(ElementTree.parse("bout.svg").getroot().itertext())
    assert "| won by blue | 25.0000% |" in run(f"{line} --format markdown")
    first = next(csv.DictReader(io.StringIO(run(f"{line} --format csv"))))
    assert (first["name"], float(first["value"])) == ("won by red", pytest.approx(0.75))


def test_the_limit_of_rounds_leaves_some_unfinished():
    line = f"{BOUT} --exact --set red.health=1 --set blue.health=1 --set rounds=2"
    assert data(line)["unfinished"] == pytest.approx(1 / 81)
    assert "limit of 2 rounds" in run(line)


def test_a_fight_whose_rounds_have_been_renumbered_keeps_its_limit():
    fight = bout().start(real_dice=True)
    for field, value in {"fencer_1.health": 1, "fencer_2.health": 1, "fight.round": 0}.items():
        fight.set(field, value)
    fight.save("bout.fight")
    found = data("simulate bout.fight --exact --set rounds=2")
    assert found["unfinished"] == pytest.approx(1 / 81)
    assert [one["value"] for one in found["rounds"]["outcomes"]] == [0, 1]


def test_a_fault_is_placed_in_its_book():
    line = house_rule("change: {maneuvers: {jab: {steps: {hit: d6 >= 3 / (target.health - 1)}}}}")
    assert run(f"{line} --exact --compare", status=2).startswith("by mine:\nmine.yaml:4:")


def test_a_change_far_too_small_for_sampling_is_told_from_none():
    rare = "change: {maneuvers: {jab: {steps: {hit: previous or (actor.side == 'red' and d100 == 1 and d100 == 1 and d10 == 1)}}}}"
    line = f"{house_rule(rare)} --exact --compare"
    truth = red_wins(blows=(((1, Fraction(2, 3) + Fraction(1, 300_000)),),)) - red_wins()
    found = data(line)
    change = found["changes"][0]
    assert found["verdict"] == "differs"
    assert abs(change["change"] - truth) <= change["error_bound"] < truth / 100
    assert f"({float(truth) * 100:+.5f} points)" in words(run(line))
    assert "chances are equal by both books" in words(run(f"{LUNGING} --exact --compare"))


def test_a_table_names_the_most_even_value():
    found = data(f"{BOUT} --exact --vary blue.health=3..6")
    truths = {health: red_wins(4, health) for health in range(3, 7)}
    for cell, truth in zip(found["cells"], truths.values(), strict=True):
        assert_holds(cell, truth)
    assert found["most_even"] == {"blue.health": str(min(truths, key=lambda one: abs(truths[one] - 0.5)))}


def test_best_play_beside_the_policies():
    found = data(f"{LUNGING} --best RED")
    assert_holds(found, red_wins(blows=BOTH))
    assert_holds(found["policies"], red_wins())
    verdicts = {one["name"]: one["verdict"] for one in found["best"]["choices"]}
    assert verdicts == {"jab": "sometimes", "lunge": "sometimes", "pass": "never"}
    assert found["best"]["not_tried"] == ["lunge.flourish"]
    told = words(run(f"{LUNGING} --best red"))
    assert "should choose 'Lunge Fencer 2', not 'Jab Fencer 2'" in told
    assert f"from {float(red_wins()):.4%} to {float(red_wins(blows=BOTH)):.4%}" in told


def test_what_a_new_maneuver_is_worth():
    found = data(f"{LUNGING} --best red --compare")
    assert_holds(found["before"], red_wins())
    assert_holds(found["after"], red_wins(blows=BOTH))
    assert "Lunge is new, and is sometimes worth taking." in found["summary"]
    assert found["changes"][-1]["verdict"] == "equal"
    # One point of harm is all that is needed, and a jab is surer of it.
    told = words(run(f"{LUNGING} --best red --compare --set blue.health=1"))
    assert "equal by both books" in told
    assert "Lunge is new, and is never worth taking." in told
    table = words(run(f"{LUNGING} --best red --compare --vary blue.health=1,4 --chart both.svg"))
    assert f"{float(red_wins(blows=BOTH)):.4%}" in table


def test_a_new_reaction_that_never_comes_up_is_named():
    parry = "{before: jab, requires: {able: actor.health > 9}, policy: 1, effects: {stop: {cancel: event}}}"
    line = f"{house_rule(f'maneuvers: {{parry: {parry}}}')} --best red --compare"
    assert "Parry is new, but red can never choose it here." in data(line)["summary"]


def test_a_saved_fight_goes_on_between_two_throws():
    fight = bout("lunge.yaml").start(real_dice=True)
    fight.answer("lunge")
    fight.answer([6])
    fight.save("bout.fight")
    landed = [(harm, 3 * chance) for harm, chance in LUNGE]
    assert_holds(
        data("simulate bout.fight --exact"), sum(one * after_red(4, 4 - harm) for harm, one in landed)
    )
    best = sum(one * after_red(2, 4 - harm, BOTH) for harm, one in landed)
    assert_holds(data("simulate bout.fight --best red --set red.health=2"), best)
    # The book underneath has no lunge, but this one has been made.
    assert data("simulate bout.fight --exact --compare")["verdict"] == "equal"
    assert fight.exact().to_json() == data("simulate bout.fight --exact")


def test_best_play_answers_the_choice_that_a_saved_fight_waits_on():
    house_rule("change: {maneuvers: {jab: {steps: {hit: 'previous or choose([false, true], false)'}}}}")
    fight = bout("mine.yaml").start(real_dice=True)
    fight.set("fencer_1.health", 1)
    fight.set("fencer_2.health", 1)
    fight.answer("jab")
    fight.answer([1])
    assert fight.pending.kind == "choice"
    found = fight.exact(best="red")
    assert found.chances["red"] == pytest.approx(1)
    assert found.policies.chances["red"] == pytest.approx(after_red(1, 1))


def test_a_fight_that_is_too_big_gives_ranges_and_the_command_that_samples_it(monkeypatch):
    small = rulewright.Limits(exact_work=20_000)
    monkeypatch.setattr(
        "rulewright.ask.engine.Engine.limits", property(lambda _: small, lambda *_: None), raising=False
    )
    line = f"{BOUT} --set red.health=30 --set blue.health=30 --runs 20 --exact"
    found = data(line)
    low, high = found["intervals"]["red"]
    assert not found["settled"]
    assert low <= red_wins(30, 30) <= high == pytest.approx(low + found["error_bound"])
    told = run(line)
    assert "too big to settle exactly" in words(told)
    assert "20 fights" in run(told.splitlines()[-1].strip().removeprefix("rulewright "))


def test_stopping_gives_what_is_settled():
    heard = []
    found = bout().exact(progress=lambda progress: heard.append(progress) or True)
    low, high = found.interval("red")
    assert len(heard) == 1
    assert not found.settled
    assert low <= red_wins() <= high
    with pytest.raises(rulewright.CancelledError), rulewright.watching(lambda _: True):
        bout().exact(progress=lambda _: None)


def test_ctrl_c_gives_what_is_settled():
    def interrupt(progress):
        begun.append(progress.step == "setting the fight up")
        if sum(begun) == 2:
            raise KeyboardInterrupt

    begun = []
    with rulewright.watching(interrupt):
        result = CliRunner().invoke(main, shlex.split(f"{BOUT} --exact --vary blue.health=4..6"))
    assert result.exit_code == 130
    assert f"4 {float(red_wins()):.4%}" in words(result.stdout)
    assert "5 0% to 100%" in words(result.stdout)
    assert "Stopped at blue.health=5" in words(result.stdout)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--best rde", "did you mean 'red'?"),
        ("--best fencer_2", "is a fighter, and best play is for a whole side; did you mean 'blue'?"),
        ("--exact --of fight.round", "--of needs sampled runs"),
        ("--best red --seed 1 --tell 1", "--tell needs sampled runs, and --best plays none"),
        ("--exact --save runs", "--save needs sampled runs"),
    ],
)
def test_what_cannot_be_honoured_is_refused(flags, said):
    assert said in run(f"{BOUT} {flags}", status=2)


def test_flags_for_sampling_get_a_note():
    result = CliRunner().invoke(main, shlex.split(f"{BOUT} --exact --runs 1000 --seed 0 -j 2"))
    assert "no use for --runs, --seed or --jobs" in result.stderr


def test_a_party_has_one_fight_and_not_a_day():
    Path("bout-1.yaml").write_text(
        "format: 1\nencounter: Bout\nbooks: [bout.yaml]\nsides: {red: {A: fencer}, blue: {B: fencer}}"
    )
    Path("us.yaml").write_text(
        "format: 1\nparty: Us\nbooks: [bout.yaml]\nmembers: {Ann: {from: fencer, health: 2}}"
    )
    assert_holds(data("simulate bout-1.yaml --party red=us.yaml --exact"), red_wins(2, 4))
    assert "one fight at a time" in run(
        "simulate bout-1.yaml bout-1.yaml --party red=us.yaml --exact", status=2
    )


@pytest.mark.parametrize(
    ("low", "high", "text"),
    [
        (0.123456789, 0.123456790, "12.3457%"),
        (0.12341, 0.12344, "12.34%"),
        (0.1231, 0.1235, "12.3%"),
        (0.12345, 0.12551, "12.34% to 12.56%"),
        (0.1239, 0.5001, "12.3% to 50.1%"),
        (0.0, 1e-12, "0%"),
        (1e-9, 1e-9, "<0.0001%"),
    ],
)
def test_a_chance_has_only_the_digits_that_are_sure(low, high, text):
    assert chance_text(Bounded(low, high)) == text


def test_a_change_that_is_sure_never_reads_as_none():
    assert points_text(Bounded(1.2e-8, 1.2001e-8)) == "+0.0000012"
    assert points_text(Bounded(-1e-12, 1e-12)) == "0"
    assert points_text(Bounded(-0.2, 0.011)) == "-20.0 to +1.1"


def test_a_new_maneuver_with_no_policy_is_pointed_to_best_play():
    line = house_rule(
        "maneuvers: {taunt: {tags: [action], most: 1, effects: {x: {set: actor.actions, to: 0}}}}"
    )
    assert "Taunt is never made here" in words(run(f"{line} --exact --compare"))
    assert "never made here" not in words(run(f"{line} --best red"))


@pytest.mark.parametrize("how", ["--exact", "--runs 50"])
def test_a_table_that_is_aimed_at_a_chance_does_not_tell_the_most_even_row_too(how):
    told = words(run(f"{BOUT} {how} --vary red.health=1..2 --chance 65%"))
    assert "Nearest to 65%" in told or "The nearest is" in told
    assert "Closest to" not in told
