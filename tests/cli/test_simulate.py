"""`rulewright simulate`"""

import csv
import io
import json
import os
import select
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from rulewright import Fight
from rulewright.cli.main import main
from simulate import duels

folder, duel, over = duels.folder, duels.duel, duels.over

DUEL = "simulate -b duel.yaml --side red=duellist --side blue=duellist --seed 1"
SURE = "change: {maneuvers: {strike: {effects: {wound: {when: true, to: value - 10}}}}}"
"""Everyone loses 10 a blow, so that a fight can be followed by hand."""


def run(line, status=0):
    result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


def data(line):
    return json.loads(run(f"{line} --format json"))


def words(text):
    return " ".join(text.split())


@pytest.fixture
def sure(over):
    over(SURE)
    return f"{DUEL} -b mine.yaml --runs 10"


# One simulation


def test_json_of_a_fight_without_chance(sure):
    found = data(f"{sure} --of duellist_1.health")
    assert {key: found[key] for key in ("runs", "seed", "wins", "draws", "unfinished")} == {
        "runs": 10, "seed": 1, "wins": {"red": 10, "blue": 0}, "draws": 0, "unfinished": 0,
    }  # fmt: skip
    # Wilson's interval for n of n starts at n / (n + 1.96^2).
    assert found["intervals"]["red"] == pytest.approx([10 / 13.8415, 1], abs=1e-4)
    assert (found["rounds"]["mean"], found["of"]["duellist_1.health"]["mean"]) == ("3", "10")
    assert found["maneuvers"]["strike"] == {"red": 30, "blue": 20}
    assert found["fighters"] == {
        "duellist_1": {"side": "red", "out": 0, "round": None, "causes": []},
        "duellist_2": {
            "side": "blue",
            "out": 10,
            "round": 3,
            "causes": [{"maneuver": "strike", "by": "duellist_1", "count": 10}],
        },
    }


def test_text_of_it(sure):
    shown = words(run(sure))
    for row in ("won by red 10 100% 72.2% to 100% █", "duellist_2 blue strike 100% (duellist_1) 100% 3.0"):
        assert row in shown
    assert "strike 3.00 2.00" in shown
    assert "| won by red | 10 | 100% |" in words(run(f"{sure} --format markdown"))


def test_csv_of_it(sure):
    rows = csv.DictReader(io.StringIO(run(f"{sure} --format csv")))
    found = {(row["measure"], row["name"], row["detail"]): (row["count"], row["value"]) for row in rows}
    assert found["outcome", "won by red", ""] == ("10", "1")
    assert found["mean", "rounds", ""] == ("", "3")
    assert found["cause", "duellist_2", "strike by duellist_1"] == ("10", "1")
    assert found["maneuver", "strike", "blue"] == ("20", "2")


@pytest.mark.parametrize(
    "more", ["", "--compare", "--vary red=1..2", "--compare --vary red=1..2 --vary armor=1,2"]
)
def test_every_report_can_be_drawn_and_put_in_a_spreadsheet(sure, more):
    line = f"{sure} {more} --of duellist_1.health --of duellist_1.out --of duellist_1.side"
    rows = list(csv.reader(io.StringIO(run(f"{line} --format csv --chart out.svg"))))
    assert len({len(row) for row in rows}) == 1
    assert "won by red" in "".join(ElementTree.parse("out.svg").getroot().itertext())
    assert "duellist_1.health" in run(line)


def test_a_draw(over):
    over(
        "change: {maneuvers: {strike: {effects: {burst: {for: x in fight.fighters, set: x.health, to: 0}}}}}"
    )
    found = data(f"{DUEL} -b mine.yaml --runs 5")
    assert (found["wins"], found["draws"]) == ({"red": 0, "blue": 0}, 5)


def test_unfinished_fights_are_pointed_out():
    shown = words(run(f"{DUEL} --runs 4 --set armor=99 --set rounds=3"))
    assert "4 fights reached the limit of 3 rounds" in shown
    assert "run 1 (unfinished)" in shown


def test_a_fight_with_one_side_is_pointed_out():
    assert "It takes two sides" in words(run("simulate -b duel.yaml --side red=2*duellist --runs 2"))


def test_a_long_list_of_idle_maneuvers_is_wrapped(over):
    idle = ", ".join(f"idle_maneuver_{number}: {{tags: [action]}}" for number in range(12))
    over(f"maneuvers: {{{idle}}}")
    shown = run(f"{DUEL} -b mine.yaml --runs 2")
    assert "idle_maneuver_10 and idle_maneuver_11" in words(shown)
    assert max(len(line) for line in shown.splitlines() if "idle" in line) <= 100


def test_the_results_outlive_a_chart_that_cannot_be_written(sure):
    result = CliRunner().invoke(main, [*shlex.split(sure), "--chart", f"{'x' * 300}.svg"])
    assert result.exit_code == 2
    assert "won by red 10" in words(result.stdout)


def test_a_condition_that_runs_out_is_a_cause(over):
    over(
        "conditions: {venom: {lasts: 10, then: {die: {set: holder.health, to: 0}}}}\n"
        "change: {maneuvers: {strike: {effects: {bite: {when: actor.side == 'red', give: venom, to: target}}}}}"
    )
    fallen = data(f"{DUEL} -b mine.yaml --runs 3 --set armor=99")["fighters"]["duellist_2"]
    assert (fallen["round"], fallen["causes"]) == (2, [{"maneuver": "venom", "by": None, "count": 3}])


# Opening a run


@pytest.mark.parametrize("more", ["", "--vary blue.health=10,28", "--set armor=5"])
def test_the_command_that_it_prints_opens_that_run(more):
    told, command = words(run(f"{DUEL} --runs 20 {more}")).split("Worth a look")[1].split("rulewright ")
    assert f"run {command.split()[-1]} (won by red)" in told
    assert "won by red" in run(command)
    assert not list(Path().glob("*.fight"))


def test_saved_runs_are_the_ones_that_were_counted():
    found = data(f"{DUEL} --runs 50 --save kept")
    lengths = [outcome["value"] for outcome in found["rounds"]["outcomes"]]
    fights = {
        what: Fight.load(f"kept/run-{number}-{what.replace(' ', '-')}.fight")
        for what, number in found["examples"].items()
    }
    assert (fights["won by red"].winner, fights["won by blue"].winner) == ("red", "blue")
    assert [fights[what].value("fight.round") for what in ("shortest", "longest")] == [
        min(lengths),
        max(lengths),
    ]
    data(f"{DUEL} --runs 50 --save kept")
    assert len(list(Path("kept").glob("*.fight"))) == 8


# Comparing


def test_a_house_rule_that_changes_who_wins(over):
    over("change: {sheets: {fighter: {aim: {default: 5 * side_number}}}}")
    found = data(f"{DUEL} -b mine.yaml --compare --runs 300 --save kept")
    assert (found["books"], found["verdict"]) == ({"before": "duel", "after": "mine"}, "beyond noise")
    assert found["before"] == data(f"{DUEL} --runs 300")
    assert found["after"] == data(f"{DUEL} -b mine.yaml --runs 300")
    red = found["changes"][0]
    lost = found["after"]["wins"]["red"] - found["before"]["wins"]["red"]
    assert red["interval"][0] < lost / 300 < red["interval"][1] < 0
    assert {Fight.load(path).winner for path in Path("kept").glob("*.fight")} == {"red", "blue"}


def test_one_that_only_throws_the_same_odds_with_other_dice(over):
    over("change: {maneuvers: {strike: {effects: {wound: {when: d100 > 45}}}}}")
    verdicts = [
        data(f"{DUEL} -b mine.yaml --compare --runs 50 --seed {seed}")["verdict"] for seed in range(12)
    ]
    # One in twenty is a false alarm, so three in twelve would happen one time in fifty.
    assert verdicts.count("within noise") >= 10


def test_one_that_never_comes_into_play(over):
    over("maneuvers: {taunt: {tags: [action], effects: {jeer: {set: actor.aim, to: 9}}}}")
    shown = words(run(f"{DUEL} -b mine.yaml --compare --runs 20"))
    assert "No difference: with the same dice, 20 fights ended just as before" in shown
    assert "new, and never made: taunt" in shown


def test_a_chance_cannot_change_by_more_than_everything(over):
    over("change: {sheets: {fighter: {health: {default: 'if side_number == 1 then 0 else 30'}}}}")
    Path("sure.yaml").write_text(f"format: 1\nid: sure\nextends: [duel.yaml]\n{SURE}")
    red, blue, _ = data(f"{DUEL} -b mine.yaml --against sure.yaml --runs 2")["changes"]
    assert (red["change"], red["interval"][0], blue["interval"][1]) == ("-1", -1, 1)


def test_against_any_other_book(over):
    over(SURE)
    found = data(f"{DUEL} --against mine.yaml --runs 20")
    assert found["before"]["wins"] == {"red": 20, "blue": 0}
    assert found["after"]["wins"] == data(f"{DUEL} --runs 20")["wins"]


# Varying


def winners(line):
    return [max(cell["wins"], key=cell["wins"].get) for cell in data(line)["cells"]]


def test_a_field(sure):
    assert winners(f"{sure} --vary blue.health=20,30,31") == ["red", "red", "blue"]


def test_a_head_count(sure):
    # Red fells one a round, and takes 10 from each who is left: 0, 10, 30.
    assert winners(f"{sure} --set blue.health=10 --vary blue=1..3") == ["red", "red", "blue"]


def test_a_constant_gives_what_setting_it_gives():
    cells = data(f"{DUEL} --runs 30 --vary armor=10,20")["cells"]
    assert cells == [
        {"values": {"armor": armor}} | data(f"{DUEL} --runs 30 --set armor={armor}") for armor in ("10", "20")
    ]
    assert cells[0]["rounds"] != cells[1]["rounds"]


def test_one_of_a_group(sure):
    Path("gang.yaml").write_text(
        "format: 1\nencounter: Gang\nbooks: [mine.yaml]\n"
        "sides: {red: {Hero: duellist}, blue: {Thug: {from: duellist, count: 2, health: 10}}}"
    )
    assert winners("simulate gang.yaml --runs 2 --vary Thug_1.health=10,20") == ["red", "blue"]
    assert winners("simulate gang.yaml --runs 2 --vary Thug=2,3 --vary Hero.health=30,31") == [
        "red", "red", "blue", "red",
    ]  # fmt: skip


def test_the_most_even_value_is_named():
    line = f"{DUEL} --runs 100 --vary blue.health=10,33,90"
    assert data(line)["most_even"] == {"blue.health": "33"}
    assert "Closest to an even fight: blue.health=33" in run(line)


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ("--vary armr=1..3", "did you mean 'armor'?"),
        ("--vary red.helth=1..3", "did you mean 'health'?"),
        ("--vary red=1,many", "is a head count"),
        ("--vary red=1..2 --vary blue=1..2 --vary armor=1..2", "one or two names"),
        ("--vary armor=1..100 --vary red.aim=1..100", "10,000 simulations"),
        ("--vary armor=1,2 --set armor=3", "both set and varied"),
        ("--compare", "no game lies under 'duel'"),
        ("--of d6", "cannot depend on a throw"),
        ("--of Ann.health", "no fighter called 'Ann'"),
        ("--chart out.png", "ends in .svg"),
        ("--chart nowhere/out.svg", "no folder 'nowhere'"),
    ],
)
def test_mistakes(more, told):
    assert told in run(f"{DUEL} --runs 5 {more}", status=2)


def test_a_rulebook_in_place_of_an_encounter():
    assert "'duel.yaml' is a rulebook, not an encounter" in run("simulate duel.yaml", status=2)


def test_a_mistaken_last_value_is_found_before_any_fight_is_played():
    told = run(f"{DUEL} --runs {10**12} --jobs 1 --vary red.aim=1,2,tree", status=2)
    assert told.count("red.aim=tree") == 1
    assert "no constant or word called 'tree'" in told


# Stopping


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize("jobs", [1, 2])
def test_progress_is_shown_and_ctrl_c_gives_the_results_so_far(jobs):
    ours, theirs = os.openpty()
    line = f"{DUEL} --runs {10**9} --jobs {jobs} --format json"
    command = [sys.executable, "-c", "from rulewright.cli.main import run; run()", *line.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, start_new_session=True) as process:
        try:
            shown = b""
            while b" of 1,000,000,000 fights" not in shown:
                assert select.select([ours], [], [], 60)[0], shown
                shown += os.read(ours, 4096)
            os.killpg(process.pid, signal.SIGINT)  # As a terminal does, to the workers too.
            found = json.loads(process.communicate(timeout=60)[0])
            shown += os.read(ours, 4096)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert process.returncode == 130
    assert b"These are the results so far" in shown
    assert b"Traceback" not in shown
    assert sum(found["wins"].values()) == found["runs"] < found["asked"]
