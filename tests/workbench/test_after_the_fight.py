"""Keeping a party from the workbench, the list of saved fights, and simulating what is under way."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import rulewright
from rulewright.simulate.workers import Workers
from rulewright.study.balancing import BalanceStudy
from rulewright.workbench.encounters.scenarios import scenario_of
from rulewright.workbench.files import managing
from rulewright.workbench.files.saved_fights import standings
from web.using import SURE
from workbench.night_bench import group, plan, side, subject
from workbench.party_bench import PARTY, Refused

MEMBERS = "\n  Ann: ogre  # the strong one\n  Bo: guard\n"


@pytest.fixture(autouse=True)
def _books(desk):
    shutil.copy(Path(__file__).parents[1] / "web" / "books" / "game.yaml", ".")
    desk.write(SURE, "sure.yaml")
    desk.party("sure.yaml", MEMBERS)


def ambush():
    """Alone, Ann takes one blow from a guard, and fells him with her second."""
    wanted = plan(["sure.yaml"], side("party"), side("foes", group("Foe", from_="guard")), party=PARTY)
    wanted["party"]["absent"] = ["Bo"]
    return wanted


def duel():
    return plan(
        ["sure.yaml"], side("red", group("Big", from_="ogre")), side("blue", group("Foe", from_="guard"))
    )


def started(desk, wanted, *auto):
    return desk.ask("start-encounter", plan=wanted, auto=list(auto), real_dice=False)["file"]


def keep(desk, file, party=PARTY, **whom):
    shown = desk.ask("keep-preview", file=file, party=party, whom=whom)
    return desk.ask("keep", file=file, party=party, version=shown["version"], whom=shown["whom"])


def unkept(desk, file):
    return {one["name"]: dict(one["ways"]) for one in desk.ask("keep-preview", file=file)["unkept"]}


def step(desk, file, move, *words):
    desk.ask("step", file=file, version=desk.ask("fight", file=file)["version"], move=move, words=[*words])


def test_it_is_kept_once_and_can_be_taken_back(desk):
    file, before = started(desk, ambush(), "party", "foes"), desk.read()
    shown = desk.ask("keep-preview", file=file)
    assert [(one["state"], one["writes"], one["absent"]) for one in shown["members"]] == [
        ("health 7", ["health 7 (was 9)"], False),
        ("health 3", [], True),
    ]
    assert desk.read() == before
    way = keep(desk, file)
    after = desk.read()
    assert "Ann: {from: ogre, health: 7}  # the strong one\n  Bo: guard\n" in after
    with pytest.raises(Refused, match="has changed since this was shown"):
        desk.ask("keep", file=file, party=PARTY, version=shown["version"])
    desk.ask("keep-undo", file=file, way=way)
    assert desk.read() == before
    keep(desk, file)
    assert desk.read() == after

    healed = after.replace("health: 7", "health: 8")
    desk.write(healed)
    keep(desk, file)
    with pytest.raises(Refused, match="cannot be taken back"):
        desk.ask("keep-undo", file=file, way=way)
    assert desk.read() == healed


@pytest.mark.parametrize(
    ("edit", "ways", "member", "line"),
    [
        (("Ann:", "Anne:"), ["Anne", "Ann"], "Anne", "Anne: {from: ogre, health: 5}  # the strong one"),
        (("  Ann: ogre  # the strong one\n", ""), ["Ann"], "Ann", "Ann: {from: ogre, health: 5}"),
        (("ogre", "{from: ogre, health: 8}"), ["Ann"], "Ann", "Ann: {from: ogre, health: 5}  # the strong"),
    ],
)
def test_what_an_edit_would_lose_is_told_and_can_be_kept(desk, edit, ways, member, line):
    file = started(desk, ambush())
    step(desk, file, "set", "Ann.health", "5")
    desk.write(desk.read().replace(*edit))
    (told,) = desk.ask("keep-preview", file=file)["unkept"]
    assert "health 5" in told["why"]
    assert [way for way, _ in told["ways"]] == ways
    keep(desk, file, Ann=member)
    assert line in desk.read()
    assert len(rulewright.Party.load(PARTY).members) == 2
    assert not unkept(desk, file)
    assert not desk.ask("keep-preview", file=file)["has_news"]


def test_a_late_member_has_their_own_sheet_and_is_kept(desk):
    file = started(desk, ambush())
    desk.write(desk.read().replace("Bo: guard", "Bo: {from: guard, health: 20}\n  Cy O'Dd: ogre"))
    assert desk.ask("absent", file=file) == ["Bo", "Cy O'Dd"]
    with pytest.raises(Refused, match="is in the party"):
        step(desk, file, "add", "Bo", "party", "ogre")
    for name, field in (("Bo", "Bo.health"), ("Cy O'Dd", "Cy_O_Dd.health")):
        step(desk, file, "join", name)
        step(desk, file, "set", field, "value - 2")
    assert desk.ask("absent", file=file) == []
    assert not unkept(desk, file)
    keep(desk, file)
    assert "Bo: {from: guard, health: 18}\n  Cy O'Dd: {from: ogre, health: 7}" in desk.read().replace('"', "")
    desk.write(SURE.replace("2", "1"), "sure.yaml")
    renewed = desk.ask("restart-fight", file=file)["file"]
    assert rulewright.Fight.load(renewed).value("[Bo.health, Cy_O_Dd.health]") == [18, 7]


def test_a_newcomer_is_added_when_asked_and_is_a_member_from_then_on(desk):
    file, before = started(desk, ambush()), desk.read()
    step(desk, file, "add", "Sir Pell", "party", "ogre")
    offered = {"Sir_Pell": {"Sir Pell": "Add Sir Pell to the party"}}
    assert unkept(desk, file) == offered
    desk.ask("keep-undo", file=file, way=keep(desk, file, Sir_Pell="Sir Pell"))
    assert (desk.read(), unkept(desk, file)) == (before, offered)
    keep(desk, file, Sir_Pell="Sir Pell")
    assert "  Sir Pell: ogre\n" in desk.read()
    step(desk, file, "set", "Sir_Pell.health", "4")
    keep(desk, file)
    assert "  Sir Pell: {from: ogre, health: 4}\n" in desk.read()


def test_a_party_that_was_renamed_is_asked_for_once(desk):
    file = started(desk, ambush(), "party", "foes")
    Path(PARTY).rename("band.yaml")
    assert desk.ask("keep-preview", file=file)["lost"] == PARTY
    keep(desk, file, "band.yaml")
    assert desk.ask("keep-preview", file=file)["party"] == "band.yaml"


def test_a_side_becomes_a_party_with_its_newcomers(desk):
    file = started(desk, duel())
    fight = rulewright.Fight.load(file)
    fight.add("Late Comer", "red", "guard")
    fight.set("Big.health", 5)
    fight.set("Late_Comer.health", 1)
    made = desk.ask("keep-side", file=file, side="red", title="The reds")["party"]
    keep(desk, file, made)
    assert "  Big: {from: ogre, health: 5}\n  Late Comer: {from: guard, health: 1}\n" in desk.read(
        "the-reds.yaml"
    )
    assert not desk.ask("keep-preview", file=file)["has_news"]
    assert rulewright.Party.load(made).members["Big"].fields["health"] == 5


def test_whoever_was_not_here_stays_away_when_the_rules_are_renewed(desk):
    file = started(desk, ambush())
    rulewright.Fight.load(file).set("Ann.health", 5)
    keep(desk, file)
    desk.write(SURE.replace("2", "1"), "sure.yaml")
    renewed = rulewright.Fight.load(desk.ask("restart-fight", file=file)["file"])
    assert sorted(one.name for one in renewed.fighters) == ["Ann", "Foe"]


def test_a_save_says_where_it_stands_without_its_books(desk):
    going, over, old = started(desk, duel()), started(desk, duel(), "red", "blue"), started(desk, duel())
    content = json.loads(desk.read(old))
    del content["standing"]
    desk.write(json.dumps(content), old)
    desk.write("{", "damaged.fight")
    Path("game.yaml").unlink()
    assert standings(desk.bench.folder) == {
        going: {"sides": ["red", "blue"], "round": "1", "who": "Big", "outcome": ""},
        over: {"sides": ["red", "blue"], "round": "2", "who": "", "outcome": "won by red"},
        old: {"sides": ["red", "blue"]},
    }


def chances(desk, asked, **more):
    found = desk.ask("simulate", subject=asked, runs=3, **more)
    return [[dict(zip(found["endings"], one, strict=True)) for one in cell] for cell in found["chances"]]


def test_a_saved_fight_goes_on_from_where_it_stands_or_from_its_start(desk):
    file = started(desk, duel())
    fight = rulewright.Fight.load(file)
    fight.set("Big.health", 2)
    assert chances(desk, subject(file=file))[0][0]["won by blue"] == 1
    assert chances(desk, subject(file=file, from_start=True))[0][0]["won by red"] == 1
    assert [
        cell[0]["won by red"] for cell in chances(desk, subject(file=file), vary="Big.health", over="2,3")
    ] == [0, 1]

    desk.write(SURE.replace("sure", "hard").replace("game", "sure").replace("2", "3"), "hard.yaml")
    ((before, after),) = chances(desk, subject(file=file, books=["hard.yaml"]), compare=True)
    assert (before["won by red"], after["won by red"]) == (0, 1)

    fight.add("Giant", "blue", "ogre", {"health": 50})
    for from_start in (False, True):
        assert chances(desk, subject(file=file, from_start=from_start))[0][0]["won by blue"] == 1


def test_those_carried_into_a_fight_are_hurt_at_its_start_too(desk):
    fight = rulewright.Fight.load(started(desk, duel()))
    fight.set("Big.health", 2)
    fight.carry(fight.encounter, ["Big"]).save("second.fight")
    assert chances(desk, subject(file="second.fight", from_start=True))[0][0]["won by blue"] == 1


def test_a_day_wears_the_party_down(desk):
    desk.write("format: 1\nencounter: More\nbooks: [game.yaml]\nsides: {foes: {Foe: guard}}\n", "more.yaml")
    # Ann's 9 lasts for four blows, and she takes one in each fight.
    assert chances(desk, subject(ambush(), then=["more.yaml"] * 3))[0][0]["through it all"] == 1
    assert chances(desk, subject(ambush(), then=["more.yaml"] * 4))[0][0]["stopped in fight 5"] == 1
    file = started(desk, ambush())
    assert chances(desk, subject(file=file, then=["more.yaml"] * 4))[0][0]["stopped in fight 5"] == 1


def test_a_run_is_opened_only_as_it_went_and_cannot_be_kept(desk):
    asked = subject(ambush())
    found = desk.ask("simulate", subject=asked, runs=1)
    run = {"subject": asked, "mark": found["mark"], "seed": found["seed"], "run": 1}
    assert desk.ask("keep-preview", file=desk.ask("replay", **run)["file"])["party"] is None
    desk.write(SURE.replace("2", "3"), "sure.yaml")
    with pytest.raises(Refused, match="have changed since"):
        desk.ask("replay", **run)


def test_a_stopped_study_names_no_even_fight_to_any_caller(desk):
    study = BalanceStudy(scenario_of(desk.bench, subject(duel())), 1, varied={"Foe": "1..9"})
    with closing(study.work(Workers())) as work:
        next(work), next(work)
    assert study.balance().summary().startswith("Not finished")
    assert study.to_json(study.balance())["most_even"] is None


def test_results_so_far_name_no_even_fight(desk, monkeypatch):
    monkeypatch.setattr("rulewright.workbench.encounters.simulating._SECONDS_BETWEEN_RESULTS", -1)
    told = []
    desk.bench.report = lambda what, done, total, partial: told.append(partial)
    found = desk.ask("simulate", subject=subject(duel()), runs=20, vary="Foe", over="1..3")
    assert found["summary"].startswith("Closest to an even fight")
    so_far = [one for one in told if one["runs"] < 60]
    assert so_far
    assert not any(one["summary"] or one["is_whole"] for one in so_far)
    assert all(len(one["chances"]) == max(1, one["runs"] // 20) for one in so_far)


def test_the_preview_lists_all_that_would_be_written(desk):
    desk.party("d6", "\n  Ann: {blaster: 3D, character_points: 5, weapon: blaster_pistol}\n")
    file = started(
        desk, plan(["d6"], side("party"), side("foes", group("Foe", from_="stormtrooper")), party=PARTY)
    )
    for field, value in [("blaster", "5D"), ("character_points", "0"), ("weapon.ammo", "95")]:
        step(desk, file, "set", f"Ann.{field}", value)
    [ann] = desk.ask("keep-preview", file=file)["members"]
    assert {"blaster 5D (was 3D)", "character points 0 (was 5)"} < set(ann["writes"])
    assert "ammo 95" in " ".join(ann["writes"])


def test_a_new_name_or_title_is_no_change_of_rules(desk):
    desk.write("format: 1\nid: top\nextends: sure.yaml\nconstants:\n  spare: 1\n", "top.yaml")
    file = started(desk, duel() | {"books": ["top.yaml"]})
    managing.rename(desk.bench.folder, "sure.yaml", "certain.yaml", "Certain")
    managing.rename(desk.bench.folder, "top.yaml", "ours.yaml", "Ours")
    assert "title: Ours" in desk.read("ours.yaml")
    assert not desk.ask("fight", file=file)["edited"]
    desk.write(desk.read("ours.yaml").replace("spare: 1", "spare: 2"), "ours.yaml")
    assert desk.ask("fight", file=file)["edited"]
