"""A party through a campaign: joining fights, advancing, resting, and never losing an edit."""

import json
import shutil
from pathlib import Path

import pytest

import rulewright
from fight.campaigning import BAND, CELLAR, HEAD, edit, keep, start, text
from rulewright import Encounter, Fight, InputError, Party, SaveError

pytestmark = pytest.mark.usefixtures("camp")


def wounded(**how):
    fight = start(**how)
    fight.set("Ann.health", 5)
    return fight


# Joining


def test_the_members_form_a_side_or_take_the_place_of_one(write):
    write("yard.yaml", CELLAR + "  Heroes: {Zed: scout}\npolicies: {Zed: {shoot: 0}, Heroes: {shoot: 2}}\n")
    yard, party = Encounter.load("yard.yaml"), Party.load("band.yaml")
    assert yard.with_party(party).sides == ("party", "rats", "Heroes")
    fight = yard.with_party(party, "heroes").start()
    assert [(one.name, one.side) for one in fight.fighters[2:]] == [("Ann", "Heroes"), ("Bo", "Heroes")]
    with pytest.raises(InputError, match="did you mean 'Heroes'"):
        yard.with_party(party, "heros")


def test_a_member_cannot_be_on_two_sides(write):
    write("yard.yaml", CELLAR + "  heroes: {Ann: scout}\n")
    with pytest.raises(InputError, match=r"give it as heroes=band\.yaml"):
        Encounter.load("yard.yaml").with_party(Party.load("band.yaml"))


def test_the_log_opens_with_what_each_brought():
    edit("band.yaml", "Bo: scout", "Bo: {from: scout, health: 3, gun.ammo: 1, cursed: 1, hide: 2}")
    assert [event.text for event in start().events[:2]] == [
        "Ann comes with the party: health 12 of 12.",
        "Bo comes with the party: health 3 of 10, gun ammo 1, cursed.",
    ]


def test_the_partys_own_books_are_laid_over_the_encounters(write):
    write(
        "pcs/ours.yaml",
        "format: 1\nid: ours\nextends: [../campaign.yaml]\nroster: {giant: {from: scout, vigour: 40}}",
    )
    write("pcs/band.yaml", "format: 1\nparty: Ours\nbooks: [ours.yaml]\nmembers: {Gog: giant}\n")
    write(
        "tough.yaml", "format: 1\nid: tough\nextends: [campaign.yaml]\nchange: {roster: {rat: {vigour: 7}}}"
    )
    fight = Encounter.load("cellar.yaml", "tough.yaml").with_party(Party.load("pcs/band.yaml")).start()
    assert Fight.loads(fight.dumps()).value("[Gog.health, Rat_1.health]") == [40, 7]


@pytest.mark.parametrize(
    ("member", "column", "words"),
    [
        ("Bo: scuot", 7, "did you mean 'scout'"),
        ("Bo: {from: scout, helth: 3}", 21, "did you mean 'health'"),
        ("Bo: {from: scout, health: 11}", 3, "at most 10"),
        ("Bo: {from: scout, count: 2}", 21, "a party has no 'count'"),
    ],
)
def test_a_fault_is_placed_in_the_partys_file(run, member, column, words):
    edit("band.yaml", "Bo: scout", member)
    (found,) = rulewright.lint("band.yaml")
    assert (found.file, found.line, found.column) == ("band.yaml", 6, column)
    assert words in str(found)
    assert f"band.yaml:6:{column}" in run("fight", "cellar.yaml", "--party", "band.yaml").output


def test_one_kind_of_file_given_for_another_is_named(run):
    assert "is a party, not an encounter" in run("fight", "band.yaml").output
    assert "is not a party" in run("party", "cellar.yaml").output
    assert (
        "there is no party file 'bnad.yaml'"
        in run("fight", "cellar.yaml", "--party", "rats=bnad.yaml").output
    )


# Nothing twice, and nothing lost


def test_an_edit_made_meanwhile_is_not_overwritten():
    fight = wounded()
    edit("band.yaml", "# leads", "# leads, badly")
    with pytest.raises(SaveError, match="has changed since this fight took it in"):
        keep(fight)
    assert text() == BAND.replace("# leads", "# leads, badly")


def test_nor_is_one_made_after_the_party_was_loaded():
    fight, party = wounded(), Party.load("band.yaml")
    edit("band.yaml", "12", "13")
    with pytest.raises(SaveError, match="changed by someone else"):
        fight.keep(party)
    assert (text(), party.dumps()) == (BAND.replace("12", "13"), BAND)


def test_keeping_anyway_takes_both_and_the_file_has_the_last_word():
    fight = wounded()
    fight.set("Bo.health", 2)
    edit("band.yaml", "vigour: 12", "vigour: 14")
    edit("band.yaml", "Bo: scout", "Bo: {from: scout, health: 9}")
    assert keep(fight, anyway=True).changes == {"Ann": {"health": "5"}}
    fight.set("Ann.health", 6)
    assert keep(fight, anyway=True).changes == {"Ann": {"health": "6"}}
    assert start().value("[Ann.vigour, Ann.health, Bo.health]") == [14, 6, 9]


def test_a_fight_can_be_kept_again_as_it_goes_on_and_is_listed_once():
    fight = wounded()
    fight.save("one.fight")
    keep(fight)
    fight = Fight.load("one.fight")
    assert keep(fight).changes == {}
    fight.undo()
    assert keep(fight).changes == {"Ann": {"health": None}}
    assert text().count("The cellar") == 1


def test_a_fight_does_not_count_twice_after_a_rest():
    fight = wounded()
    copy = Fight.loads(fight.dumps())
    keep(fight)
    Party.load("band.yaml").do("sleep")
    rested = text()
    assert rested.startswith(BAND)
    with pytest.raises(SaveError, match="has changed since this fight was kept"):
        keep(fight)
    assert keep(fight, anyway=True).changes == {}
    with pytest.raises(SaveError, match=r"has been kept in 'band\.yaml' already"):
        keep(copy, anyway=True)
    with pytest.raises(SaveError, match="already"):
        copy.restart(Encounter.load("cellar.yaml").with_party(Party.load("band.yaml")))
    assert text() == rested


def test_a_copy_made_between_two_keepings_cannot_be_kept_after_the_second():
    fight = wounded()
    keep(fight)
    fight.set("Ann.health", 2)
    copy = Fight.loads(fight.dumps())
    keep(fight)
    assert "The cellar (kept 2 times)" in text()
    Party.load("band.yaml").do("sleep")
    with pytest.raises(SaveError, match="already"):
        keep(copy, anyway=True)
    for purse in (1, 2):
        fight.set("Bo.purse", purse)
        assert keep(fight, anyway=True).changes == {"Bo": {"purse": str(purse)}}


def test_a_read_only_file_is_left_alone():
    Path("band.yaml").chmod(0o444)
    with pytest.raises(SaveError, match="read-only"):
        keep(wounded())
    assert not Path("band.yaml.bak").exists()


# Advancing


def test_an_advance_in_the_roster_reaches_the_next_fight():
    fight = start()
    fight.set("Bo.health", 5)
    fight.set("first(Bo.spares).ammo", 1)
    keep(fight)
    edit("campaign.yaml", "vigour: 10", "vigour: 15")
    edit("campaign.yaml", "power: 5", "power: 8")
    assert start().value("[Bo.vigour, Bo.health, first(Bo.spares).power, first(Bo.spares).ammo]") == [
        15,
        5,
        8,
        1,
    ]


def test_restart_takes_in_the_roster_and_the_file_and_keeps_what_has_happened(run):
    typed = "set Ann.health to 5\nset Bo.gun.ammo to 1\nset Bo.place to 3\ngive dazed to Bo\nset Rat_1.health to 1\n"
    run("fight", "cellar.yaml", "--party", "band.yaml", input=typed)
    edit("campaign.yaml", "power: 3", "power: 6")
    edit("campaign.yaml", "vigour: 3", "vigour: 9")
    edit("band.yaml", "vigour: 12", "vigour: 20, soak: 2, cursed: 1")
    edit("band.yaml", "Bo: scout", "Bo: {from: scout, vigour: 11}\n  Cy: rat")
    result = run("fight", "the-cellar.fight", input="restart\nkeep\n")
    assert result.exit_code == 0, result.output
    assert "band.yaml has changed since" in result.output
    fight = Fight.load("the-cellar-2.fight")
    assert fight.value("[Ann.vigour, Ann.health, Ann.soak, count(Ann.cursed), Cy.health]") == [20, 5, 2, 1, 9]
    assert fight.value("[Bo.health, Bo.gun.power, Bo.gun.ammo, Bo.place, count(Bo.dazed)]") == [
        11,
        6,
        1,
        3,
        1,
    ]
    assert fight.value("[Rat_1.health, Rat_2.health]") == [1, 9]
    assert "Ann: {from: scout, vigour: 20, soak: 2, cursed: 1, health: 5}" in text()


def test_a_given_total_survives_a_save_and_being_carried(write):
    write("den.yaml", CELLAR.replace("count: 2", "soak: 2") + "  band: {Ann: scout}\n")
    fight = Encounter.load("den.yaml").start()
    fight.set("Rat.hide", 3)
    carried = Fight.loads(fight.dumps()).carry(Encounter.load("cellar.yaml"))
    assert carried.value("Rat.soak") == 5


def test_restarting_with_the_encounter_as_it_began_loses_nothing_that_was_kept():
    fight = wounded()
    keep(fight)
    again = fight.restart(fight.encounter)
    assert again.value("Ann.health") == 5
    assert keep(again).changes == {}


def test_next_takes_the_whole_party_and_keep_then_covers_both_fights(run):
    typed = "set Bo.health to 0\nset Ann.purse to 4\nnext cellar.yaml party\nset Ann.health to 6\nkeep\n"
    result = run("fight", "cellar.yaml", "--party", "band.yaml", input=typed)
    assert result.exit_code == 0, result.output
    assert start().value("[Bo.health, Ann.purse, Ann.health]") == [0, 4, 6]


@pytest.mark.parametrize("place", ["heroes=band.yaml", "--party heroes=band.yaml"])
def test_next_leaves_the_foes_behind_and_can_take_another_sides_place(run, write, place):
    write("yard.yaml", CELLAR.replace("Rat:", "Pup:").replace("cellar", "yard") + "  heroes: {Zed: scout}\n")
    run(
        "fight",
        "cellar.yaml",
        "--party",
        "band.yaml",
        input=f"add Di party rat\nnext yard.yaml {place}\n",
    )
    fighters = {one.name: one.side for one in Fight.load("the-yard.fight").fighters}
    assert fighters == {"Pup_1": "rats", "Pup_2": "rats", "Ann": "heroes", "Bo": "heroes", "Di": "heroes"}


def test_the_partys_books_come_along_into_an_encounter_that_lacks_them(write):
    write(
        "ours.yaml",
        "format: 1\nid: ours\nextends: [campaign.yaml]\nroster: {giant: {from: scout, vigour: 40}}",
    )
    write("band.yaml", "format: 1\nparty: Ours\nbooks: [ours.yaml]\nmembers: {Gog: giant}\n")
    fight = start()
    fight.set("Gog.health", 33)
    assert fight.carry(Encounter.load("cellar.yaml")).value("[Gog.health, Gog.vigour]") == [33, 40]


def test_restart_names_the_edits_and_a_renamed_member_is_not_there_twice(run):
    run("fight", "cellar.yaml", "--party", "band.yaml", input="set Ann.health to 5\n")
    edit("band.yaml", "vigour: 12", "vigour: 12, health: 8")
    edit("band.yaml", "Bo:", "Bob:")
    told = " ".join(run("fight", "the-cellar.fight", input="restart\n").output.lower().split())
    assert "as edited in the file: ann's health" in told
    assert "bo is no longer in the party" in told
    assert {one.name for one in Fight.load("the-cellar-2.fight").fighters} == {"Ann", "Bob", "Rat_1", "Rat_2"}


def test_the_prompt_says_what_is_not_kept_and_how_to_keep_it(run):
    wounds = "set Ann.health to 5\nset Bo.gun.ammo to 1\nadd Pal party scout\n"
    run("fight", "cellar.yaml", "--party", "band.yaml", input=wounds)
    edit("band.yaml", "vigour: 12", "vigour: 14, health: 8")
    edit("band.yaml", "Bo: scout", "Cy: scout\n  Bob: scout")
    told = " ".join(run("fight", "the-cellar.fight", input="keep anyway\n").output.split())
    assert "Ann has health 5 in the fight, but the file has been changed, and stands: health 8" in told
    assert all(way in told for way in ("'keep Ann'", "'keep Bo as Bob'", "'keep Pal'", "gun ammo 1"))
    late = "add Cy party\nset Cy.health to 2\n"
    run("fight", "the-cellar.fight", input=f"{late}keep Ann\nkeep Bo as Bob\nkeep pal\n")
    party = Party.load("band.yaml")
    assert list(party.members) == ["Ann", "Cy", "Bob", "Pal"]
    assert [party.members["Ann"].fields[name] for name in ("vigour", "health")] == [14, 5]
    assert "Cy: {from: scout, health: 2}\n  Bob: {from: scout, gun.ammo: 1}" in party.dumps()


def test_two_numbers_in_one_field_are_not_taken_for_a_sum():
    edit("band.yaml", "Bo: scout", "Bo: {from: scout, health: 4/10}")
    assert "each number in its own field" in rulewright.lint("band.yaml")[0].hint


def test_a_condition_can_be_written_as_true_or_false():
    edit("band.yaml", "Bo: scout", "Bo: {from: scout, cursed: true, feverish: false}")
    assert start().value("[count(Bo.cursed), count(Bo.feverish)]") == [1, 0]


def test_a_rest_between_keep_and_next_is_not_undone(run):
    run("fight", "cellar.yaml", "--party", "band.yaml", input="set Ann.health to 1\nkeep\n")
    run("party", "band.yaml", "--do", "sleep")
    run("fight", "the-cellar.fight", input="next cellar.yaml party\n")
    assert Fight.load("the-cellar-2.fight").value("Ann.health") == 9


def test_a_save_finds_its_party_after_both_have_moved(run, tmp_path):
    run("fight", "cellar.yaml", "--party", "band.yaml", input="set Ann.health to 1\n")
    Path("moved").mkdir()
    for name in ("band.yaml", "campaign.yaml", "the-cellar.fight"):
        shutil.move(name, "moved")
    assert run("fight", "moved/the-cellar.fight", input="keep\n").exit_code == 0
    assert "health: 1" in text("moved/band.yaml")


# Resting


def test_each_who_can_rests_and_they_do_it_side_by_side(write):
    members = (
        "  Ann: {from: scout, health: 1, feverish: 1}\n  Bo: {from: scout, health: 4}\n  Cy: {dead: true}\n"
    )
    write("band.yaml", f"{HEAD}members:\n{members}")
    update = Party.load("band.yaml").do("sleep")
    # Eight hours are 240 seconds of this game's clock, for two as for one.
    assert update.changes == {
        "Ann": {"health": "9", "feverish": "[feverish(lasts=360)]"},
        "Bo": {"health": None},
    }
    assert update.notes == ("Cy cannot use 'Sleep': the dead sleep on",)
    assert "  Bo: scout\n" in text()


def test_those_who_are_out_give_no_aid(write):
    write("band.yaml", HEAD + "members: {Cy: {bandages: 2, actions: 1, health: 0}}\n")
    update = Party.load("band.yaml").do("bind")
    assert (update.changes, update.notes[0].endswith("they are out")) == ({}, True)


def test_a_rest_takes_inputs_and_can_be_for_some(run):
    edit("band.yaml", "Bo: scout", "Bo: {from: scout, health: 0}\n  Cy: {bandages: 2, actions: 1, health: 1}")
    printed = run(
        "party",
        "band.yaml",
        "--do",
        "bind patient=Bo",
        "--do",
        "sleep hours=2",
        "--only",
        "cy",
        "--format",
        "json",
    )
    fields = {name: one["fields"] for name, one in json.loads(printed.stdout)["members"].items()}
    assert (fields["Bo"]["health"], fields["Cy"]["health"], fields["Cy"]["bandages"]) == (1, 3, 1)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["--do", "slep"], "did you mean 'sleep'"),
        (["--do", "xyzzy"], "this book has sleep and bind"),
        (["--do", "sleep huors=2"], "did you mean 'hours'"),
        (["--do", "sleep hours=true"], "whole number"),
        (["--do", "sleep", "--only", "Anne"], "did you mean 'Ann'"),
    ],
)
def test_a_slip_in_a_rest_is_named_and_nothing_is_written(run, words, told):
    result = run("party", "band.yaml", *words)
    assert (result.exit_code, text()) == (2, BAND)
    assert told in result.output
