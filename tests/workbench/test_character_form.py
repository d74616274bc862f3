"""The form for a member writes what a GM would, and nothing else."""

import shutil
from difflib import ndiff
from pathlib import Path

import pytest

import rulewright
from rulewright.book.shelf import bundled_books
from web.serving import BOOKS
from workbench.party_bench import PARTY, WHERE, Refused, record, with_typed

GAMES = ["d20", "d6", "d6-house", "ffg", "ffg-house", "gurps", "gurps-house", "bounty", "fabletop"]
BY_HAND = """
  # The veteran
  Ann: {from: warrior,   max_hp: 20+8}    # level 3
  Bo: priest  # our healer
  Cy:
    hp: 3   # ouch
    from: warrior
    weapons:
      - longsword
      - shortbow(range=90)
# The end
"""


def differing(old, new):
    return [line for line in ndiff(old.split("\n"), new.split("\n")) if line[0] in "+-"]


def test_the_rests_come_first_and_book_keeping_is_left_out(desk):
    names = [one["name"] for one in desk.ask("rests", books=["d20"])]
    assert names[:2] == ["short_rest", "long_rest"]
    assert {"heal", "spend_hit_die"} <= set(names)
    assert not {"count_attack", "end_routine", "turn", "roll_initiative"} & set(names)
    assert "defend" not in [one["name"] for one in desk.ask("rests", books=["gurps"])]


def test_a_remark_in_brackets_is_passed_over_as_in_a_spreadsheet(desk):
    desk.party("d20")
    typed = record(dex="14 (+2)", armor="15 (chain mail)", str="2 * (3 + 4)", max_hp="9")
    assert "+2 has no field" in desk.tried(typed)["notes"]["dex"]
    desk.add("Ann", typed)
    assert [desk.fields("Ann")[name] for name in ("dex", "armor", "str")] == [14, 15, 14]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_fighter_of_a_game_goes_through_the_form_unharmed(desk, game):
    desk.party(game)
    layout = desk.ask("sheets", where=WHERE, entry=None)["sheets"]["fighter"]
    starts = [entry["name"] for entry in layout["roster"]]
    field = next(
        name
        for name in dict(layout["groups"])["main"]
        if layout["fields"][name]["kind"] in ("integer", "pool")
    )
    desk.party(
        game, "".join(f"\n  Our {one}:  # {one}\n    from: {one}\n    doc: Ours." for one in starts) + "\n"
    )
    for member in desk.ask("party", file=PARTY)["members"]:
        name, was, before = member["name"], member["record"], desk.read()
        trial = desk.tried(was)
        assert (trial["errors"], bool(member["card"])) == ({}, True)
        # All that the form shows, typed back, says nothing new.
        shown = {
            key: str(value).lower() if isinstance(value, bool) else value
            for key, value in trial["shown"].items()
            if "." not in key
            and not layout["fields"][key]["printed_as"]
            and key in dict(layout["groups"])["main"]
        }
        assert (
            desk.save(
                name,
                was,
                with_typed(
                    was,
                    **shown,
                    **{
                        key: one
                        for key, one in trial["held"].items()
                        if key in dict(layout["groups"]).get("gear", ())
                    },
                ),
            )["undo"]
            == []
        ), desk.members
        assert desk.save(name, was, was)["undo"] == [], desk.members
        assert desk.read() == before
        higher = "9D" if layout["fields"][field]["kind"] == "pool" else str(int(trial["shown"][field]) + 1)
        desk.change(name, **{field: higher})
        assert differing(before, desk.read()) == [f"+     {field}: {higher}"]
    desk.assert_lints_clean()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_games_own_roster_goes_through_the_form_unharmed(desk, game):
    shutil.copytree(bundled_books()[game], "own")
    where = {"books": ["own"]}
    sheets = desk.ask("sheets", where=where, entry=None)["sheets"]
    for sheet, layout in sheets.items():
        for entry in (one["name"] for one in layout["roster"]):
            about = desk.ask("sheets", where=where, entry=entry)
            trial = desk.ask(
                "try-record", where=where, sheet=sheet, entry=entry, record=about["record"], was=None
            )
            assert trial["errors"] == {}, entry
            assert desk.change_entry(entry, where)["undo"] == [], desk.members
        for entry in [one["name"] for one in layout["roster"] if one["is_own"]][:2]:
            about = desk.ask("sheets", where=where, entry=entry)
            before = desk.read(about["file"])
            desk.change_entry(entry, where, doc="Changed.")
            added = [line for line in differing(before, desk.read(about["file"])) if line[0] == "+"]
            assert len(added) == 1 or "doc" not in about["record"]["values"]
            assert "doc: Changed." in added[-1]


@pytest.mark.parametrize(
    ("name", "typed", "lines"),
    [
        (
            "Ann",
            {"str": "18"},
            [
                "-   Ann: {from: warrior,   max_hp: 20+8}    # level 3",
                "+   Ann: {from: warrior,   max_hp: 20+8, str: 18}    # level 3",
            ],
        ),
        ("Bo", {"hp": "2"}, ["-   Bo: priest  # our healer", "+   Bo: {from: priest, hp: 2}  # our healer"]),
        ("Cy", {"hp": "4"}, ["-     hp: 3   # ouch", "+     hp: 4   # ouch"]),
        ("Cy", {"hp": None}, ["-     hp: 3   # ouch", "+     # ouch (was on hp)"]),
        ("Cy", {"speed": "25 ft."}, ["+     speed: 25"]),
        ("Cy", {"speed": "30"}, []),
        ("Cy", {"doc": "a: b # c\nd"}, ['+     doc: "a: b # c\\nd"']),
        ("Cy", {"prone": [record()]}, ["+     prone: 1"]),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_file_written_by_hand_keeps_all_that_was_not_changed(desk, name, typed, lines, ending):
    desk.party("d20", BY_HAND)
    before = desk.read()
    desk.write(before.replace("\n", ending))
    desk.change(name, **typed)
    assert sorted(differing(before, desk.read().replace(ending, "\n"))) == sorted(lines)
    assert desk.read().count(ending) == desk.read().count("\n")


@pytest.mark.parametrize(
    ("game", "filled", "written"),
    [
        ("d20", record("warrior"), " warrior"),
        ("d20", record(), " {}"),
        ("d20", record(hp="12/20"), "\n    max_hp: 20\n    hp: 12"),
        ("d20", record(dex="14", ac="12", str="10"), "\n    dex: 14"),
        ("d20", record(ac="17", saves=["strength"]), "\n    saves: [strength]\n    ac: 17"),
        ("d20", record(player="[Kim]"), '\n    player: "[Kim]"'),
        (
            "d20",
            record(weapons=[record("longsword"), record(damage="1d4", kind="piercing")]),
            "\n    weapons: [longsword, weapon(damage=1d4, kind=piercing)]",
        ),
        (
            "d6",
            record(dexterity="3d + 2", blaster="3D+2", sneak="4d"),
            "\n    dexterity: 3D+2\n    sneak: 4D",
        ),
        ("d6", record("smuggler", weapon=record(None, ammo="3")), "\n    from: smuggler\n    weapon.ammo: 3"),
        ("d6", record("smuggler", weapon=record("heavy_blaster_pistol")), " smuggler"),
        *(
            (
                "d6",
                record(weapon=record("blaster_pistol", **{box: "3-8/20/40"})),
                "\n    weapon: blaster_pistol\n    weapon.short: 8\n    weapon.medium: 20\n    weapon.long: 40",
            )
            for box in ("short", "medium", "long")
        ),
        (
            "bounty",
            record(weapons=[record(name="Kim's gun", kind="pistol")]),
            '\n    weapons: "[weapon(name=\\"Kim\'s gun\\", kind=pistol)]"',
        ),
    ],
)
def test_a_new_member_holds_only_what_differs(desk, game, filled, written):
    desk.party(game)
    assert "errors" not in desk.add("Dee", filled)
    assert desk.members == f"\n  Dee:{written}\n"
    desk.assert_lints_clean()


def test_what_is_worked_out_follows_and_can_be_overridden(desk):
    desk.party("d20")
    assert desk.tried(record(dex="16"))["shown"]["ac"] == "13"
    assert desk.tried(record(armor="10 + 5"))["notes"] == {"armor": "comes to 15"}
    assert desk.tried(record(dex="16", ac="19"))["shown"]["ac"] == "19"


def test_each_fault_stands_beside_its_field_and_the_rest_is_still_worked_out(desk):
    desk.party("d20")
    gear = [record("longsword"), record("dagger", damage="lots"), record(damage="1d6")]
    filled = record(dex="16", str="strong", hp="99", weapons=gear)
    trial = desk.tried(filled)
    assert trial["errors"].keys() == {"str", "hp", "weapons.1.damage", "weapons.2.kind"}
    assert trial["errors"]["str"] == "'strong' is not a whole number; write one such as 12"
    assert (trial["shown"]["ac"], trial["shown"]["weapons.0.damage"]) == ("13", "1d8")
    assert desk.add("Dee", filled)["errors"] == trial["errors"]
    assert desk.members == " {}\n"


@pytest.mark.parametrize(
    ("name", "fault"),
    [(" ", "give them a name"), ("ann", "already"), ("d6", "reads as dice"), ("gm", "meaning")],
)
def test_a_name_that_a_fight_could_not_use_is_refused(desk, name, fault):
    desk.party("d20", BY_HAND)
    assert fault in desk.add(name, record())["errors"]["its name"]


def test_a_game_of_ones_own_gets_a_form(desk):
    shutil.copy(BOOKS / "game.yaml", ".")
    desk.write(
        "format: 1\nid: own\nextends: [game.yaml]\ndice:\n  y: {faces: [1, 2, 3]}\n  g: {faces: [0, 1]}\n"
        "change:\n  sheets:\n    fighter:\n      aim: {type: pool, default: 1g}\n"
        "      rolls: {type: list of integer, default: '[]'}\n      vows: {type: list of text, default: []}\n",
        "own.yaml",
    )
    file = desk.ask("new-party", name="Crew", books=["own.yaml"])["file"]
    assert file == PARTY
    desk.add("Règle d'or", record(aim="2y1g", rolls="3, 4", vows="never, ever: again"))
    fields = desk.fields("Règle_d_or")
    assert (fields["aim"].replace(" ", ""), fields["rolls"], fields["vows"]) in [
        (aim, [3, 4], ["never", "ever: again"]) for aim in ("2y+1g", "1g+2y")
    ]


def test_a_wound_given_as_state_leaves_the_maximum(desk):
    desk.party("bounty", "\n  Dee: {health: 6}\n")
    desk.change("Dee", is_state=True, health="2")
    assert (desk.fields("Dee")["health"], desk.fields("Dee")["max_health"]) == (2, 6)


def test_an_edit_made_elsewhere_stays(desk):
    desk.party("d20", BY_HAND)
    was = desk.opened("Cy")
    desk.write(desk.read().replace("hp: 3 ", "hp: 5 ").replace("priest", "warrior"))
    elsewhere = desk.read()
    clash = desk.save("Cy", was, with_typed(was, hp="1"))
    assert (clash["is_clash"], "changed to 5" in clash["errors"]["hp"], desk.read()) == (
        True,
        True,
        elsewhere,
    )
    desk.save("Cy", was, with_typed(was, str="9"))
    assert differing(elsewhere, desk.read()) == ["+     str: 9"]
    desk.save("Cy", was, with_typed(was, hp="1"), anyway=True)
    assert (desk.fields("Cy")["hp"], desk.fields("Cy")["str"]) == (1, 9)


def test_members_are_renamed_copied_and_removed(desk):
    desk.party("d20", BY_HAND)
    was = desk.opened("Bo")
    desk.save("Bo", was, was, name="Bo: the Good")
    assert desk.ask("copy-member", file=PARTY, name="Ann")["name"] == "Ann 2"
    assert differing(BY_HAND, desk.members) == [
        "+   Ann 2: {from: warrior,   max_hp: 20+8}    # level 3",
        "-   Bo: priest  # our healer",
        '+   "Bo: the Good": priest  # our healer',
    ]
    for name in ("Cy", "Ann", "Ann 2", "Bo: the Good"):
        desk.ask("remove-member", file=PARTY, name=name)
    assert desk.ask("party", file=PARTY)["members"] == []
    desk.assert_lints_clean()
    desk.add("Dee", record("priest"))
    assert [one["name"] for one in desk.ask("party", file=PARTY)["members"]] == ["Dee"]


def test_members_who_share_text_are_left_alone(desk):
    desk.party("d20", "\n  Ann: &one {from: warrior, hp: 3}\n  Bo: *one\n")
    before = desk.read()
    with pytest.raises(Refused, match="no & or"):
        desk.change("Ann", hp="4")
    assert desk.read() == before


def test_a_member_with_a_fault_hides_nobody_and_can_be_mended(desk):
    desk.party("d20", "\n  Ann: {from: warrior, strenth: 3}\n  Bo: priest\n")
    assert [bool(one["card"]) for one in desk.ask("party", file=PARTY)["members"]] == [False, True]
    assert list(desk.tried(desk.opened("Ann"))["errors"]) == ["strenth"]
    desk.change("Ann", strenth=None)
    desk.assert_lints_clean()


def test_a_rest_is_made_by_those_who_are_ticked_and_only_once(desk):
    desk.party("d20", "\n  Ann Lee: {from: warrior, hp: 1}\n  Bo: {from: priest, hp: 1}\n")
    asked = {"version": desk.ask("party", file=PARTY)["version"], "inputs": {}, "who": ["Ann Lee"]}
    assert desk.ask("rest", file=PARTY, maneuver="long_rest", **asked)["changes"] == [
        ["Ann Lee", ["hp 20 (was 1)"]]
    ]
    assert desk.members == "\n  Ann Lee: warrior\n  Bo: {from: priest, hp: 1}\n"
    with pytest.raises(Refused, match="changed meanwhile"):
        desk.ask("rest", file=PARTY, maneuver="long_rest", **asked)


def test_an_empty_party_is_kept_out_of_a_fight(desk):
    desk.party("d20")
    with pytest.raises(rulewright.InputError, match="no members yet"):
        rulewright.Encounter.load("barrow-door").with_party(rulewright.Party.load(PARTY))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["d20", "d6-house", "ffg-house", "gurps-house", "bounty"])
def test_every_condition_and_each_kind_of_gear_of_a_game_can_be_given(desk, game):
    desk.party(game)
    sheets = desk.ask("sheets", where=WHERE, entry=None)["sheets"]

    def filled(sheet):
        fields = sheets[sheet]["fields"].items()
        return record(**{name: [*one["choices"], "1"][0] for name, one in fields if one["is_required"]})

    for name, field in sheets["fighter"]["fields"].items():
        layout = sheets.get(field["of"]) if field["kind"] == "sheet" else None
        if layout and not field["is_fixed"] and (field["changes"] or not layout["is_condition"]):
            items = [filled(field["of"]), *(record(one["name"]) for one in layout["roster"])]
            for at, given in enumerate([[one] if field["is_list"] else one for one in items[:3]]):
                assert "errors" not in desk.add(f"With {name} {at}", record(**{name: given})), name
    for member in desk.ask("party", file=PARTY)["members"]:
        assert member["card"] and not desk.tried(member["record"])["errors"]
    desk.assert_lints_clean()


def test_a_fault_that_shows_in_another_field_goes_to_the_one_that_caused_it(desk):
    desk.party("bounty")
    weapons = [record(name) for name in ("blaster_pistol", "carbine", "sniper_blaster", "auto_blaster")]
    assert list(desk.tried(record(might="3", weapons=weapons, wisdom="1"))["errors"]) == ["weapons"]


def test_a_party_in_a_folder_takes_a_name_and_books_that_its_members_fit(desk):
    shutil.copy(BOOKS / "game.yaml", ".")
    desk.write("format: 1\nid: mine\nextends: [game.yaml]\n", "mine.yaml")
    Path("ours").mkdir()
    file, rest = "ours/crew.yaml", "members:\n  Ann: ogre  # big\n"
    desk.write(f"format: 1\nparty: Crew\nbooks:\n  - ../game.yaml\n{rest}", file)
    with pytest.raises(Refused, match="not everyone fits"):
        desk.ask("change-party", file=file, title="Crew", books=["fabletop"])
    desk.ask("change-party", file=file, title="Us: two", books=["game.yaml", "mine.yaml"])
    assert desk.read(file) == f'format: 1\nparty: "Us: two"\nbooks: [../game.yaml, ../mine.yaml]\n{rest}'
    assert desk.new_entry("Rat", record(), where={"party": file})["file"] == "mine.yaml"


@pytest.mark.parametrize(
    ("game", "first", "elsewhere"),
    [
        ("game.yaml", ["health"], {"quiet": "x"}),
        ("d20", ["str", "dex", "con"], {"state": "hp", "totals": "ac", "gear": "weapons"}),
        (
            "d6",
            ["dexterity", "knowledge"],
            {"main": "blaster", "From perception": "sneak", "state": "wounds"},
        ),
        ("gurps", ["st", "dx", "iq", "ht"], {"totals": "dodge_score"}),
    ],
)
def test_what_a_player_fills_in_comes_first(desk, game, first, elsewhere):
    shutil.copy(BOOKS / "game.yaml", ".")
    groups = dict(desk.ask("sheets", where={"books": [game]}, entry=None)["sheets"]["fighter"]["groups"])
    assert groups["main"][: len(first)] == first
    assert all(field in groups[title] for title, field in elsewhere.items())


def test_what_a_rest_uses_up_is_told_by_its_values(desk):
    desk.party("d6", "\n  Ann: {medpacs: 1}\n  Bo: {wounds: 1}\n")
    asked = {"version": desk.ask("party", file=PARTY)["version"], "inputs": {"patient": "Bo"}, "who": ["Ann"]}
    [use] = [one["name"] for one in desk.ask("rests", books=["d6"]) if one["title"] == "Use a medpac"]
    assert dict(desk.ask("rest", file=PARTY, maneuver=use, **asked)["changes"])["Ann"] == [
        "medpacs 0 (was 1)"
    ]


def test_a_bare_number_for_dice_is_noted(desk):
    desk.party("d6")
    typed = record(blaster="5", dodge="4+2", strength="3D", brawling="0", medpacs="2", natural_armor="+2")
    notes = desk.tried(typed)["notes"]
    assert notes["blaster"] == "5 is a plain number, with no dice; write 5D for dice"
    assert notes["dodge"] == "comes to 6, a plain number, with no dice"
    assert [name for name, note in notes.items() if "no dice" in note] == ["blaster", "dodge"]
