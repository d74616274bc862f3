"""The form for an encounter writes ordinary files, and changes only what was changed."""

from pathlib import Path

import pytest

import rulewright
from rulewright.fight.encounter_file import bundled_encounters
from rulewright.workbench.calls import FieldError
from rulewright.workbench.encounters import building as encounters
from rulewright.workbench.encounters.scenarios import scenario_of
from workbench.night_bench import group, plan, side, subject
from workbench.party_bench import PARTY, Refused

FORD = """\
# For Thursday.
format: 1
encounter: The ford  # working title
doc: >-
  Cold water,
  and worse.
books: [d20]
sides:
  # The players.
  heroes:
    Ann: {from: warrior, hp: 9}  # still hurt
  raiders:
    # They come from the reeds.
    Goblin:
      from: goblin
      count: 2  # three is too many
    Orc: orc
policies:
  raiders: {dash: 0}  # they stand fast
  Orc: {dash: 1}
"""


def opened(desk, text=FORD, file="ford.yaml"):
    Path(file).parent.mkdir(exist_ok=True)
    desk.write(text, file)
    return desk.ask("encounter", encounter=file)


def saved(desk, read):
    file = desk.ask("save-encounter", plan=read["plan"], version=read["version"])["plan"]["file"]
    desk.assert_lints_clean()
    return desk.read(file)


def field_at_fault(desk, wanted):
    with pytest.raises(FieldError) as caught:
        encounters.check(desk.bench, wanted)
    return caught.value.field


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_encounters())
def test_a_bundled_encounter_is_copied_as_it_was_written(desk, name):
    text = bundled_encounters()[name].read_text(encoding="utf-8")
    assert saved(desk, desk.ask("encounter", encounter=name)) == text


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", ["bounty", "d20", "d6", "d6-house", "fabletop", "ffg", "ffg-house", "gurps", "gurps-house"]
)
def test_a_night_in_every_game(desk, game):
    offers = desk.ask("encounter-offers", books=[game])
    first, second, *_ = offers["roster"]
    desk.party(game, f"\n  Ann Lee: {first}\n  Bo: {second}\n")
    wanted = plan([game], side("party"), side("foes", group("Foe", from_=second, count=2)), party=PARTY)
    wanted["party"]["places"] = {"Bo": {one["name"]: "2" for one in offers["places"]}}
    wanted["fight"] = {one["name"]: one["choices"][0] for one in offers["fight"] if one["choices"]}
    saved(desk, {"plan": wanted, "version": None})
    party = rulewright.Party.load(PARTY)
    fight = (
        rulewright.Encounter.load("party-against-foes.yaml").with_party(party).start(seed=1, real_dice=True)
    )
    sheets = {one.name: one for one in fight.fighters}
    assert sorted(sheets) == ["Ann_Lee", "Bo", "Foe_1", "Foe_2"]
    assert all(sheets["Bo"].fields[one["name"]] == 2 for one in offers["places"])

    assert desk.ask("simulate", subject=subject(wanted), runs=2)["fights"][0]["party"] == "party"
    file = desk.ask("start-encounter", plan=wanted, auto=["party", "foes"], real_dice=False)["file"]
    shown = desk.ask("keep-preview", file=file)
    desk.ask("keep", file=file, party=PARTY, version=shown["version"])
    now = desk.ask("members", party=PARTY)["members"]
    assert [one["state"] for one in now] == [one["state"] for one in shown["members"]]
    assert not desk.ask("keep-preview", file=file)["has_news"]
    desk.assert_lints_clean()


def test_only_what_was_changed_is_written(desk):
    read = opened(desk)
    heroes, raiders = read["plan"]["sides"]
    read["plan"] |= {"title": "Ford: at #1", "set": {"starting_gap": "15"}, "rounds": "20"}
    heroes["fighters"][0]["fields"]["hp"] = "7"
    raiders["name"] = "band"
    raiders["fighters"][0]["fields"]["count"] = "4"
    raiders["fighters"][1]["name"] = "Chief"
    raiders["fighters"].insert(0, group("Bones", from_="skeleton", count=1))
    assert saved(desk, read) == (
        FORD.replace("The ford", '"Ford: at #1"')
        .replace("hp: 9", "hp: 7")
        .replace("raiders:", "band:")
        .replace("count: 2", "count: 4")
        .replace("Orc:", "Chief:")
        .replace("    # They come", "    Bones: skeleton\n    # They come")
        + "\nset:\n  starting_gap: 15\nrounds: 20\n"
    )


def test_a_policy_goes_with_its_fighter_and_every_comment_stays(desk):
    read = opened(desk)
    read["plan"]["sides"][1]["fighters"] = [group("Spider", from_="giant_spider")]
    text = saved(desk, read)
    assert "Orc" not in text
    assert all(line[line.index("#") :] in text for line in FORD.splitlines() if "#" in line)


@pytest.mark.parametrize(
    "text",
    [
        "{format: 1, encounter: Flat, books: d20, sides: {a: {A: orc}, b: {B: goblin}}}",
        "format: 1\r\nencounter: Flat\r\nfight:\r\nset:\r\nbooks:\r\n- d20\r\n"
        "sides:\r\n    a: {A: orc}\r\n    b:\r\n        B: goblin",
    ],
)
def test_any_layout_takes_a_new_side_and_a_house_rule(desk, text):
    desk.write("format: 1\nid: mine\nextends: [d20]\n", "mine.yaml")
    read = opened(desk, text, "later/flat.yaml")
    read["plan"]["sides"].insert(0, side("first", group("C", from_="mage", hp=3)))
    read["plan"]["sides"][2]["fighters"].append(group("D", from_="orc"))
    read["plan"] |= {"books": ["d20", "mine.yaml"], "set": {"starting_gap": "7"}, "rounds": "9"}
    assert "../mine.yaml" in saved(desk, read)
    fight = rulewright.Encounter.load("later/flat.yaml").start(seed=1, real_dice=True)
    assert fight.value("[C.hp, C.place, A.place, D.place]") == [3, 0, 7, 14]


def test_a_file_that_was_changed_elsewhere_is_left_as_it_is(desk):
    read = opened(desk)
    read["plan"]["title"] = "Mine"
    desk.write(f"{FORD}# Theirs.\n", "ford.yaml")
    with pytest.raises(Refused, match="changed elsewhere"):
        saved(desk, read)
    assert "Mine" in saved(desk, read | {"version": None})
    assert desk.read("ford.yaml") == f"{FORD}# Theirs.\n"


def test_text_that_two_fighters_share_is_not_changed_for_both(desk):
    text = "format: 1\nencounter: Twins\nbooks: [d20]\nsides:\n  a: {A: &orc {from: orc, hp: 3}}\n  b: {B: *orc}\n"
    read = opened(desk, text)
    read["plan"]["sides"][0]["fighters"][0]["fields"]["hp"] = "4"
    with pytest.raises(Refused, match=r"no & or \*"):
        saved(desk, read)
    assert desk.read("ford.yaml") == text


def test_a_party_is_known_by_its_members_who_fight_as_they_now_are(desk):
    desk.party("d20", "\n  Ann: {from: warrior, hp: 4}\n  Bo: priest\n")
    read = opened(desk)
    assert read["plan"]["party"] == {"file": PARTY, "side": 0, "absent": ["Bo"], "places": {}}
    assert saved(desk, read) == FORD
    file = desk.ask("start-encounter", plan=read["plan"], auto=[], real_dice=True)["file"]
    fight = rulewright.Fight.load(file)
    assert fight.value("[one.hp for one in fight.fighters if one.side == Ann.side]") == [4]


def test_a_fault_is_laid_at_its_field(desk):
    def wanted(*foes, **more):
        return plan(["d20"], side("a", group("A", from_="orc")), side("b", *foes), **more)

    orc = group("B", from_="orc")
    desk.party("fabletop", "\n  Ann: adventurer\n")
    assert field_at_fault(desk, wanted()) == "side.1"
    assert field_at_fault(desk, wanted(orc, group("A", from_="orc"))) == "fighter.1.1"
    assert field_at_fault(desk, wanted(orc, group("C", from_="orc", hp="lots"))) == "fighter.1.1.hp"
    assert field_at_fault(desk, wanted(group("B", from_="orc", count=999_999))) == "fighter.1.0"
    assert field_at_fault(desk, wanted(orc, set={"starting_gap": "3 +"})) == "set.starting_gap"
    assert field_at_fault(desk, wanted(orc, rounds="many")) == "rounds"
    assert field_at_fault(desk, wanted(orc, party=PARTY)) == "party"
    assert field_at_fault(desk, wanted(orc, party="gone.yaml")) == "party"
    with pytest.raises(Refused, match="does not fit"):
        desk.ask("check-encounter", plan=wanted(orc) | {"sides": [{"name": 1}]})


def test_allies_stand_beside_the_party_and_are_not_of_it(desk):
    desk.party("d20", "\n  Ann: warrior\n  Bo: priest\n")
    allies = side(
        "heroes", group("Scout", from_="goblin", count=2, tags="ally"), group("Stand-in", from_="orc")
    )
    wanted = plan(["d20"], allies, side("foes", group("Orc", from_="orc")), party=PARTY, title="Ford")
    assert "Scout: {from: goblin, count: 2, tags: [ally]}" in saved(desk, {"plan": wanted, "version": None})
    read = desk.ask("encounter", encounter="ford.yaml")["plan"]
    assert read["party"]["file"] == PARTY
    scene = scenario_of(desk.bench, subject(read)).scenes[0]
    assert (scene.members, len(scene.cast)) == (("Ann", "Bo"), 5)

    desk.party("d20", "\n  Cy: mage\n")
    joined = rulewright.Encounter.load("ford.yaml").with_party(rulewright.Party.load(PARTY), side="heroes")
    fighters = joined.start(seed=1, real_dice=True).fighters
    assert sorted(one.name for one in fighters if one.side == "heroes") == ["Cy", "Scout_1", "Scout_2"]

    allies["fighters"][0]["fields"]["hp"] = "lots"
    assert field_at_fault(desk, wanted) == "fighter.0.1.hp"
    allies["fighters"][0]["name"] = "Cy"
    assert field_at_fault(desk, wanted) == "fighter.0.1"
