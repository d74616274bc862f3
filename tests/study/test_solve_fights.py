"""`simulate --solve`, and the search itself on coins of known bias."""

import importlib.util
import json
import shlex
from concurrent.futures import ThreadPoolExecutor
from math import comb
from pathlib import Path

import pytest
from click.testing import CliRunner

import rulewright
from rulewright.cli.main import main
from rulewright.simulate.workers import Workers
from rulewright.study.solving.confidence import exact_interval
from simulate import duels

folder, over = duels.folder, duels.over

FRAIL = "constants: {unread: 3}\nchange: {sheets: {fighter: {health: {default: 1}}}}"
"""The first hit wins, and red strikes first."""
DUEL = "simulate -b mine.yaml --side red=duellist --side blue=duellist --seed 1 --jobs 1"
SIDES = {"red": "duellist", "blue": "duellist"}


def red_wins(aim, foes=1, hits=0.55):
    """Red must hit each foe, before any of those who are left hits red."""
    own = min(max((aim + 6) / 20, 0), 1)
    if not foes:
        return 1
    spared = (1 - hits) ** (foes - 1)
    return own * spared * red_wins(aim, foes - 1, hits) / (1 - (1 - own) * (1 - hits) ** foes)


def run(line, status=0):
    result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status == 2 else result.stdout


def data(line, status=0):
    return json.loads(run(f"{line} --format json", status))


@pytest.fixture(autouse=True)
def frail(folder, over):
    return rulewright.Encounter.of(over(FRAIL), SIDES)


@pytest.fixture(scope="module")
def bench():
    spec = importlib.util.spec_from_file_location("bench", Path(__file__).parents[2] / "tools/bench_solve.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def test_an_interval_misses_no_more_often_than_it_may():
    for runs, chance in [(25, 0.001), (25, 0.3), (60, 0.5), (200, 0.97)]:
        missing = [
            hits
            for hits in range(runs + 1)
            if not (ends := exact_interval(hits, runs, 0.01))[0] <= chance <= ends[1]
        ]
        assert sum(comb(runs, hits) * chance**hits * (1 - chance) ** (runs - hits) for hits in missing) < 0.01
    # Clopper and Pearson's is from 0.3983 to 0.6017.
    assert exact_interval(50, 100, 0.05) == pytest.approx((0.3983, 0.6017), abs=0.005)


def test_on_coins_it_is_right_or_says_that_it_cannot_tell(bench):
    for name, coins in bench.CASES.items():
        found = [bench.searched(coins, seed) for seed in range(12)]
        verdicts = {bench.judged(coins, one) for one in found}
        assert "wrong" not in verdicts, name
        assert max(one.runs for one in found) <= 10_000
        if "clearly" in name:
            assert verdicts == {"right"}
            assert sum(one.runs for one in found) < 12 * 8_000 / 4
        if "just as near" in name:
            assert {one.verdict for one in found} == {"unsure"}


def test_the_runs_go_to_the_contenders():
    found = data(f"{DUEL} --solve red.aim=-5..13:3 --chance 45%")
    assert (found["value"], found["verdict"]) == ("1", "nearest")
    assert min(range(-5, 14, 3), key=lambda aim: abs(red_wins(aim) - 0.45)) == 1
    assert all(
        one["interval"][0] <= red_wins(int(one["value"])) <= one["interval"][1] for one in found["tried"]
    )
    runs = {one["value"]: one["runs"] for one in found["tried"]}
    assert runs["1"] >= 4 * runs["13"]
    assert sum(runs.values()) == found["runs"] < found["budget"] == 10_000


def test_a_head_count_for_a_named_side_and_for_an_even_fight():
    assert red_wins(5, 3) < 0.03 < 0.15 < red_wins(5, 2) < 0.25 < 0.65 < red_wins(5, 1) < 0.7
    assert data(f"{DUEL} --solve blue --chance Blue=80%")["value"] == "2"
    assert "Nearest to an even fight: blue=1, with about 6" in run(f"{DUEL} --set blue=4 --solve blue")


def test_it_says_when_it_cannot_tell_and_repeats_whoever_plays(frail, monkeypatch):
    halfway = (red_wins(4) + red_wins(5)) / 2
    found = rulewright.solve_fight(frail, "red.aim", halfway, values=[4, 5], runs=900, seed=2)
    assert (found.verdict, {found.value, *found.rivals}, found.runs) == ("unsure", {"4", "5"}, 900)
    assert "cannot be told apart" in found.summary
    monkeypatch.setattr("rulewright.study.solving.fights._WORTH_SHARING", 0)
    with ThreadPoolExecutor(2) as pool:
        again = rulewright.solve_fight(
            frail, "red.aim", halfway, values=[4, 5], runs=900, seed=2, executor=pool
        )
    assert again.to_json() == found.to_json()


def test_a_name_that_does_not_matter_is_found_out_early():
    found = data(f"{DUEL} --solve unread=1..4")
    assert (found["value"], found["verdict"]) == (None, "no effect")
    assert found["runs"] < 1000


def test_a_formula_a_comparison_and_a_table():
    found = data(f"{DUEL} --solve red.aim=-5,1,13 --of duellist_1.out --chance 15%")
    assert (found["value"], found["subject"]) == ("13", "duellist_1.out")
    Path("keen.yaml").write_text("format: 1\nid: keen\nextends: [mine.yaml]\nchange: {constants: {armor: 6}}")
    # With an armor of 6 blue never misses, so red wins as often as it hits.
    both = data(f"{DUEL} -b keen.yaml --compare --solve red.aim=-5,1,13 --chance 50%")
    assert (both["before"]["value"], both["after"]["value"]) == ("1", "-5")
    table = data(f"{DUEL} --vary red.aim=-5,1,13 --chance blue=15% --runs 200")
    assert (table["nearest"]["value"], [cell["runs"] for cell in table["cells"]]) == ("13", [200] * 3)


def test_a_saved_fight_and_a_day(frail):
    fight = frail.start(seed=1)
    fight.set("duellist_2.aim", 100)
    # Blue can no longer miss, so red has one blow.
    assert rulewright.solve_fight(fight, "duellist_1.aim", "red=25%", values="-6..14:5", seed=1).value == "-1"
    assert "5" in rulewright.solve_fight(fight, "duellist_1.aim", runs=100, seed=1).tried
    Path("band.yaml").write_text("format: 1\nparty: Band\nbooks: [mine.yaml]\nmembers: {Ann: duellist}")
    day = rulewright.Day.of([frail, frail], rulewright.Party.load("band.yaml"), "red")
    found = rulewright.solve_fight(day, "Ann.aim", values=[-2, 5, 14], seed=1)
    assert (found.value, round(red_wins(5) ** 2, 1)) == ("5", 0.5)
    with pytest.raises(rulewright.InputError, match="getting through it all"):
        rulewright.solve_fight(day, "Ann.aim", "blue=50%")


def test_worked_out_exactly_it_tells_apart_what_sampling_cannot(frail):
    target = (red_wins(4) + red_wins(5)) / 2 + 0.001
    found = rulewright.solve_fight(frail, "red.aim", target, exact=True)
    assert (found.value, found.verdict, found.runs) == ("5", "nearest", 0)
    assert {"4", "6"} < set(found.tried)
    assert all(chance == pytest.approx(red_wins(int(aim)), abs=1e-6) for aim, chance in found.tried.items())
    line = f"{DUEL} --chance 20% --best red"
    assert data(f"{line} --solve blue")["chance"] == pytest.approx(red_wins(5, 2), abs=1e-6)
    assert data(f"{line} --vary blue=1..3")["nearest"]["value"] == "2"


def test_a_fight_too_big_to_settle_is_left_in_doubt():
    book = rulewright.load("duel.yaml", limits=rulewright.Limits(exact_work=3000))
    found = rulewright.solve_fight(rulewright.Encounter.of(book, SIDES), "red.aim", values=[4, 5], exact=True)
    assert (found.verdict, len(found.rivals)) == ("unsure", 1)
    assert "Too little is settled exactly" in found.summary
    assert "% to " in found.summary and "about" not in found.summary


def test_stopping_gives_what_it_has(frail, monkeypatch):
    found = rulewright.solve_fight(frail, "red.aim", runs=10**9, progress=lambda so_far: so_far.runs > 100)
    assert (found.verdict, "settles nothing" in found.summary) == ("stopped", True)
    plain = Workers.counts

    def interrupted(self, plan, runs, done):
        if done:
            raise KeyboardInterrupt
        return plain(self, plan, runs, done)

    monkeypatch.setattr(Workers, "counts", interrupted)
    found = data(f"{DUEL} --solve red.aim=1..3", 130)
    assert (found["verdict"], found["runs"]) == ("stopped", 75)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("--chance 65%", "add --solve NAME"),
        ("--solve blu", "did you mean 'blue'"),
        ("--solve blue --chance rad=65%", "did you mean 'red'"),
        ("--vary blue=1..2 --chance duellist_1=65%", "they fight for 'red'"),
        ("--solve blue --of duellist_1.health", "yes or no"),
        ("--solve blue=1..9 --runs 5", "5 fights cannot try 9 values"),
        ("--solve red.aim=1,tree", "tree"),
        ("--solve blue --save kept", "--set"),
    ],
)
def test_mistakes(words, told):
    assert told in run(f"{DUEL} {words}", 2)
