"""Dropped files become members or roster entries."""

import json
from pathlib import Path

import pytest

import rulewright
from workbench.party_bench import WHERE, Refused, dropped

OWN = "d20-foes-and-gear.yaml"
COMPANY = dropped(
    "company.csv",
    "Name,Based on,Brawn,HP,AC,Weapons\n"
    'Ann the Bold,,16,28,18 (chain mail),"Long Sword, Spork (1d4 piercing)"\n'
    "Twin,Ann the Bold,,30,,\n"
    "Bo,priest,8,5/7,,\n"
    "Nobody,nothing,1,1,1,\n",
)
MAP = "format: 1\nmap: {0}\nbooks: [d20]\nname: name\nfields: {{{0}: vigor}}\n"


def preview(desk, *files, **how):
    return desk.ask("preview-import", where=WHERE, files=list(files), how=how)


def add(desk, *files, picked=None, as_members=True, **how):
    picked = picked or list(range(len(preview(desk, *files, **how)["arrivals"])))
    return desk.ask("import", where=WHERE, files=list(files), how=how, picked=picked, as_members=as_members)


def test_a_member_is_a_players_character_unless_their_row_says_not(desk):
    desk.party("d20")
    rows = dropped("rows.csv", "Name,HP,Player,PC\nIlse,22,,\nJo,9,Sam,\nMule,5,,no\n")
    add(desk, rows)
    assert [desk.fields(name)["hero"] for name in ("Ilse", "Jo", "Mule")] == [True, True, False]
    assert desk.members.count("hero: true") == 1
    add(desk, rows, as_members=False)
    assert "hero: true" not in desk.read(OWN)


def test_the_preview_tells_who_was_read_and_what_was_not(desk):
    desk.party("d20")
    read = preview(desk, COMPANY)
    assert [(one["name"], one["left_out"]) for one in read["arrivals"]] == [
        ("Ann the Bold", ["AC: chain mail", "Brawn: 16"]),
        ("Twin", []),
        ("Bo", ["Brawn: 8"]),
    ]
    assert [one["heading"] for one in read["columns"] if not one["read_as"]] == ["Brawn"]
    assert [one["place"] for one in read["told"] if one["is_error"]] == ["company.csv:5"]
    assert sorted(path.name for path in Path().glob("*.yaml")) == ["crew.yaml"]


def test_rows_join_the_party_with_their_own_gear_in_the_roster(desk):
    desk.party("d20", "\n  Bo: warrior  # first\n")
    added = add(desk, COMPANY, columns={"Brawn": "str"})
    assert (added["members"], added["entries"]) == (["Ann the Bold", "Twin", "Bo 2"], ["spork"])
    assert desk.members.startswith(
        "\n  Bo: warrior  # first\n  Ann the Bold:\n    doc: |-\n      Left out:\n      - AC: chain mail\n"
    )
    said = [
        [desk.fields(name)[key] for key in ("str", "hp", "max_hp")]
        for name in ("Ann_the_Bold", "Twin", "Bo_2")
    ]
    assert said == [[16, 28, 28], [16, 30, 30], [8, 5, 7]]
    assert desk.fields("Twin")["weapons"] == ["longsword", "spork"]
    desk.assert_lints_clean()


def test_only_those_who_are_ticked_join_the_roster_with_what_they_need(desk):
    desk.party("d20")
    assert add(desk, COMPANY, picked=[1], as_members=False, prefix="x_")["entries"] == [
        "x_ann_the_bold",
        "x_twin",
        "x_spork",
    ]
    assert rulewright.load(OWN).roll("x_twin.ac").result == 18
    assert desk.members == " {}\n"


def test_a_table_with_no_known_heading_can_be_given_some(desk):
    desk.party("d20")
    rows = dropped("pasted rows", "Nom\tVigueur\nÉlise\t12\n")
    read = preview(desk, rows)
    assert ([one["heading"] for one in read["columns"]], read["arrivals"]) == (["Nom", "Vigueur"], [])
    assert "rulewright" not in json.dumps(read["told"])
    add(desk, rows, columns={"Nom": "Name", "Vigueur": "con"})
    assert desk.members == "\n  Élise:\n    con: 12\n    hero: true\n"


def test_json_is_read_by_its_keys_or_through_the_map_that_is_chosen(desk):
    desk.party("d20")
    blocks = dropped(
        "some.json",
        json.dumps([{"name": "Rat", "vigor": 3, "dex": 15, "weapons": [{"name": "dagger", "plus": 1}]}]),
    )
    assert preview(desk, blocks)["arrivals"][0]["values"] == [["dex", "15"], ["weapons", "dagger"]]
    desk.write(MAP.format("str"), "one.yaml")
    both = blocks, dropped("other.yaml", MAP.format("con"))
    maps = preview(desk, *both)["maps"]
    assert [preview(desk, *both, map=name)["arrivals"][0]["values"] for name in maps] == [
        [["con", "3"]],
        [["str", "3"]],
    ]


def test_another_party_joins_less_what_this_book_lacks(desk):
    desk.party("d20")
    other = dropped(
        "old.yaml",
        "format: 1\nparty: Old\nbooks: [x.yaml]\nmembers:\n  Al: {from: warrior, luck: 2, hp: 3}\n",
    )
    assert preview(desk, other)["arrivals"][0]["left_out"][0].startswith("luck: ")
    add(desk, other)
    assert desk.members == "\n  Al:\n    from: warrior\n    hp: 3\n"


def test_what_a_file_says_stays_text(desk):
    desk.party("d20")
    add(desk, dropped("odd.csv", 'Name,Str,Notes\n"*a: {b} #c",9,"x: [1] {= shield_bonus}"\n'))
    assert list(rulewright.Party.load("crew.yaml").members) == ["a_b_c"]


def test_a_workbook_is_refused_kindly_where_it_cannot_be_read(desk, monkeypatch):
    desk.party("d20")
    monkeypatch.setattr("rulewright.workbench.characters.dropped.find_spec", lambda _: None)
    with pytest.raises(Refused, match="save the sheet as CSV"):
        preview(desk, dropped("a.xlsx", b"PK\x03\x04"))
