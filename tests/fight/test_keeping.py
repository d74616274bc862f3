"""What a fight writes back to a party's file, and how."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright
from fight.campaigning import BAND, CELLAR, GAME, HEAD, keep, start, text
from rulewright import Encounter, Party, SaveError

pytestmark = pytest.mark.usefixtures("camp")


def members():
    return text().partition("members:")[2].partition("fights:")[0]


def test_a_whole_fight_leaves_wounds_and_ammunition_and_no_book_keeping():
    # Ann and Bo each fell a rat with one shot, before either can act.
    fight = start(auto="all")
    fight.set("Ann.health", 7)
    assert keep(fight).changes == {"Ann": {"health": "7", "gun.ammo": "5"}, "Bo": {"gun.ammo": "5"}}
    assert (
        members()
        == "\n  Ann: {from: scout, vigour: 12, health: 7, gun.ammo: 5}  # leads\n  Bo: {from: scout, gun.ammo: 5}\n"
    )
    assert text("band.yaml.bak") == BAND
    assert start().value("[Ann.health, Bo.gun.ammo, Bo.health]") == [7, 5, 10]


@pytest.mark.parametrize(
    ("step", "written"),
    [
        (("set", "Bo.grit", "3D+1"), "grit: 3D+1"),
        (("set", "Bo.grit", "scaled(1d8, 2) + minus(1d4)"), "grit: "),
        (("set", "Bo.purse", "-7/2"), "purse: -7/2"),
        (("set", "Bo.motto", "'no: #1, \"ever\"'"), r'motto: "no: #1, \"ever\""'),
        (("set", "Bo.dead", "true"), "dead: true"),
        (("set", "Bo.vigour", "20"), "vigour: 20, health: 10"),
        (("set", "Bo.gun.power", "9"), "gun.power: 9"),
        (("set", "first(Bo.spares).ammo", "0"), "spares: [rifle(ammo=0), pistol(power=4)]"),
        (("set", "item(Bo.spares, 2).ammo", "1"), "spares: [rifle, pistol(power=4, ammo=1)]"),
        (("set", "Bo.gun", "gun(power=7, ammo=1)"), 'gun: "gun(power=7, ammo=1)"'),
        (("set", "Bo.gun", "rifle(power=7, ammo=1)"), 'gun: "rifle(power=7, ammo=1)"'),
        (("do", "swap(Bo, first(Bo.spares))"), "gun: rifle, spares: [pistol(power=4), pistol]"),
        (("give", "feverish", "Bo"), "feverish: 1"),
        (("give", "cursed", "Bo"), "cursed: 1"),
        (("give", "feverish(lasts=45)", "Bo"), "feverish: [feverish(lasts=45)]"),
        (("give", "lamed(leg, true)", "Bo"), "lamed: [lamed(where=leg, badly=true)]"),
    ],
)
def test_each_kind_of_value_is_written_and_read_back(step, written):
    fight = start()
    getattr(fight, step[0])(*step[1:])
    assert keep(fight).notes == ("the fight is not over: 'keep' again when it is",)
    assert f"Bo: {{from: scout, {written}" in members()
    (before,), (after,) = ([one for one in each.fighters if one.name == "Bo"] for each in (fight, start()))
    assert (after.fields | {"gun": ""}, after.conditions) == (before.fields | {"gun": ""}, before.conditions)


@pytest.mark.parametrize(
    "step",
    [
        ("set", "Bo.place", "3"),
        ("set", "Bo.actions", "3"),
        ("set", "Bo.friends", "[Ann]"),
        ("set", "Bo.gun.cocked", "true"),
        ("give", "dazed", "Bo"),
        ("give", "held(Rat_1)", "Bo"),
    ],
)
def test_what_belongs_to_the_fight_is_left_there(step):
    fight = start()
    getattr(fight, step[0])(*step[1:])
    assert keep(fight).changes == {}
    assert text() == BAND


def test_a_clock_keeps_the_time_that_is_left():
    fight = start()
    fight.give("feverish", "Bo")
    fight.wait(100)
    keep(fight)
    later = start()
    later.wait(499)
    assert later.value("Bo has feverish")
    later.wait(1)
    assert later.value("Bo has no feverish")


def test_a_field_is_brought_within_a_bound_that_has_moved():
    fight = start()
    fight.set("Bo.vigour", 4)
    assert keep(fight).changes == {"Bo": {"vigour": "4"}}


LAYOUTS = {
    "a block": (
        "members:\n  # first\n  Bo:   # the quiet one\n    health: 4  # ouch\n    # born so\n    from: 'scout'\n\n  # last\n",
        "members:\n  # first\n  Bo:   # the quiet one\n    # ouch (was on health)\n"
        "    # born so\n    from: 'scout'\n    purse: 2\n\n  # last\n",
    ),
    "braces, first key": (
        "members:\n  Bo: { health: 4,  from: scout }\n",
        "members:\n  Bo: { from: scout, purse: 2 }\n",
    ),
    "braces, last key": (
        "members:\n  Bo: {from: scout, health: 4}\n",
        "members:\n  Bo: {from: scout, purse: 2}\n",
    ),
    "braces over lines": (
        "members:\n  Bo: {\n    from: scout,  # who\n    health: 4,  # ouch\n    hide: 1\n  }\n",
        "members:\n  Bo: {\n    from: scout,  # who\n    # ouch (was on health)\n    hide: 1, purse: 2\n  }\n",
    ),
    "all on a line": ("members: {Bo: {health: 4}, Cy: rat}\n", "members: {Bo: {purse: 2}, Cy: rat}\n"),
    "no last line end": ("members:\n    Bo:\n        health: 4", "members:\n    Bo:\n        purse: 2\n"),
    "a formula for a start": (
        "members:\n  Bo: scout(health=4, hide=1)\n",
        'members:\n  Bo: {from: "scout(health=4, hide=1)", health: 10, purse: 2}\n',
    ),
}


@pytest.mark.parametrize(("before", "after"), LAYOUTS.values(), ids=LAYOUTS)
def test_the_layout_and_comments_stay(write, before, after):
    write("band.yaml", HEAD + before)
    fight = start()
    fight.set("Bo.health", 99)
    fight.set("Bo.purse", 2)
    keep(fight)
    assert text().partition("fights:")[0] == HEAD + after


def test_comments_inside_a_list_that_is_rewritten_move_above_it(write):
    write(
        "band.yaml",
        HEAD
        + "members:\n  Bo:\n    spares:  # two\n      - rifle  # father's\n      - pistol\n    hide: 1\n",
    )
    fight = start()
    fight.set("first(Bo.spares).ammo", 1)
    keep(fight)
    assert (
        members() == "\n  Bo:\n    # two\n    # father's\n    spares: [rifle(ammo=1), pistol]\n    hide: 1\n"
    )


def test_a_file_from_a_word_processor_keeps_its_mark_its_line_ends_and_its_spaces(write):
    saved = "\ufeff" + BAND.replace("# leads", "# leads\xa0on").replace("\n", "\r\n")
    write("band.yaml", saved)
    fight = start()
    fight.set("Bo.health", 4)
    keep(fight)
    assert text().partition("fights:")[0] == saved.replace("Bo: scout", "Bo: {from: scout, health: 4}")
    assert "\n" not in text().replace("\r\n", "")


@pytest.mark.parametrize("who", ["Ann", "Bo"])
def test_members_who_share_their_text_are_not_changed_together(write, who):
    write("band.yaml", shared := HEAD + "members:\n  Ann: &one {from: scout, hide: 1}\n  Bo: *one\n")
    fight = start()
    fight.set(f"{who}.health", 4)
    with pytest.raises(SaveError, match="write each member out in full"):
        keep(fight)
    assert text() == shared


def test_a_field_that_is_rolled_is_written_down_once_and_for_all(write):
    write("band.yaml", HEAD + "members:\n  Bo: {from: scout, vigour: 3d6 + 10}\n")
    fight = start()
    keep(fight)
    assert {start(seed).value("Bo.vigour") for seed in range(5)} == {fight.value("Bo.vigour")}


def test_what_only_the_fights_house_rule_knows_is_named_and_the_file_stays_sound(write):
    luck = (
        "change:\n  sheets: {fighter: {luck: {type: integer, default: 2}}}\n  roster: {scout: {vigour: 30}}\n"
    )
    write("luck.yaml", f"format: 1\nid: luck\nextends: [campaign.yaml]\n{luck}")
    fight = Encounter.load("cellar.yaml", "luck.yaml").with_party(Party.load("band.yaml")).start()
    fight.set("Bo.luck", 0)
    fight.set("Bo.purse", 1)
    update = keep(fight)
    assert update.changes == {"Bo": {"purse": "1"}}
    assert "Bo's luck is left behind" in " ".join(update.notes)
    assert rulewright.lint("band.yaml") == []


def test_someone_who_has_fled_keeps_their_wounds_and_their_curse(write):
    write("band.yaml", BAND.replace("Bo: scout", "Bo: {from: scout, cursed: 1}"))
    fight = start()
    fight.set("Bo.health", 2)
    fight.remove("Bo")
    fight.add("Di", "party", "rat")
    update = keep(fight)
    assert update.changes == {"Bo": {"health": "2"}}
    assert "Di did not come with the party" in update.notes[-1]


STEPS = st.sampled_from(
    [
        ("set", "Bo.health", "value - 3"),
        ("set", "Bo.health", "value + 3"),
        ("set", "Bo.vigour", "value + 3"),
        ("set", "Bo.hide", "value + 1"),
        ("set", "Bo.gun.ammo", "value - 2"),
        ("set", "Bo.gun.ammo", "value + 2"),
        ("do", "swap(Bo, first(Bo.spares))"),
        ("give", "lamed(arm)", "Bo"),
        ("give", "feverish", "Bo"),
        ("end", "Bo.lamed"),
        ("wait", 400),
    ]
)


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.lists(st.lists(STEPS, max_size=5), min_size=3, max_size=3))
def test_night_after_night_the_next_fight_starts_where_the_last_one_ended(nights):
    book = rulewright.loads(GAME)
    party, cellar = (
        Party.loads(HEAD + "members:\n  Bo: {from: scout, soak: 2}\n", book),
        Encounter.loads(CELLAR, book),
    )
    told = "[Bo.health, Bo.vigour, Bo.soak] + [100 * g.power + g.ammo for g in [Bo.gun] + Bo.spares]"
    fight = cellar.with_party(party).start(seed=1)
    for steps in nights:
        for verb, *rest in steps:
            getattr(fight, verb)(*rest)
        fight.keep(party)
        old, fight = fight, cellar.with_party(party).start(seed=1)
        assert fight.value(told) == old.value(told)
        assert sorted(fight.fighters[0].conditions) == sorted(old.fighters[0].conditions)
