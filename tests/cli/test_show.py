import pytest

import rulewright
from cli import small_game
from rulewright.book import shelf

table = small_game.table


def test_books_lists_every_bundled_book(table):
    assert [book["id"] for book in table.json("books")["books"]] == list(shelf.bundled_books())
    assert "play Turns and rounds" in table.lines("books")


def test_books_lists_the_encounters(table):
    assert "docking-bay d6-house Docking bay" in table.lines("books")
    listed = table.json("books")["encounters"]
    assert {"id": "barrow-door", "title": "At the barrow door", "books": ["d20"]} in listed


def test_the_cookbook_is_listed_apart_and_loads_by_id(table, tmp_path, monkeypatch):
    table.write("shelf/big/book.yaml", "format: 1\nid: big\ntitle: Big\nconstants: {a: 1}")
    table.write("shelf/unchecked.yaml", "format: 1\nid: unchecked\nconstants: {a: nonsense}")
    table.write("shelf/cookbook/bit.yaml", "format: 1\nid: bit\nextends: big\nchange: {constants: {a: 2}}")
    monkeypatch.setattr(shelf, "data_folder", lambda name: tmp_path / "shelf")
    assert table.lines("books")[1:6] == [
        "big Big",
        "unchecked",
        "",
        "cookbook house rule extends title",
        "bit big",
    ]
    assert rulewright.load("bit").roll("a").result == 2


def test_a_book_is_listed_by_its_rules_then_its_other_sections(table):
    lines = table.lines("show -b house.yaml")
    assert lines[:2] == ["house", "over game"]
    assert {"attack(skill, ...)", "Roll to hit.", "volley()", "modifiers flank, aimed"} <= set(lines)


def test_a_rule_shows_its_inputs_steps_and_modifiers(table):
    assert {
        "skill pool # The attacker's dice.",
        "difficulty integer default usual",
        "hit boolean aim >= difficulty",
        "flank to skill: add 1D, optional",
        "aimed to aim: add 1, optional (house.yaml:5)",
        "game game.yaml:20 added it",
    } <= set(table.lines("show -b house.yaml attack"))


def test_a_changed_step_shows_what_it_builds_on(table):
    table.over("change:\n  rules:\n    attack:\n      steps:\n        blow: previous + 1")
    lines = table.lines("show -b mine.yaml attack")
    assert lines[lines.index("blow integer previous + 1 (mine.yaml:8)") + 1] == "previous: 1d6"
    assert lines[-1] == "mine mine.yaml:8 changed steps.blow"


def test_a_list_is_shown_with_its_old_items(table):
    table.over("change: {ladders: {harm: [previous, dust]}}")
    assert "value [unhurt, stunned, wounded, killed, dust] (mine.yaml:4)" in table.lines(
        "show mine.yaml harm"
    )


def test_a_table_is_shown_as_it_finally_stands(table):
    lines = table.lines("show -b house.yaml tables.harm")
    assert lines[3:7] == ["under 3 unhurt", "3-4 stunned", "5+ killed house.yaml:10", ""]


def test_what_a_row_keeps_of_the_old_ones_is_written_out(table):
    table.write(
        "a.yaml",
        "format: 1\nid: a\ntables:\n  t:\n    key: integer\n    columns: {n: integer, says: text}\n"
        "    rows: {1-2: [1, low], 3-4: [key * 2, the previous one], else: [0, none]}",
    )
    table.write(
        "b.yaml", "format: 1\nid: b\nextends: a.yaml\nchange: {tables: {t: {rows: {2-3: {n: previous + 1}}}}}"
    )
    (entry,) = table.json("show -b b.yaml t")["entries"]
    assert [(row["key"], *row["cells"]) for row in entry["rows"]] == [
        ("1", "1", "low"),
        ("2", "1 + 1", "low"),
        ("3", "(key * 2) + 1", "the previous one"),
        ("4", "key * 2", "the previous one"),
        ("else", "0", "none"),
    ]


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("harm", ["ladders.harm", "tables.harm"]),
        ("ladders.harm", ["ladders.harm"]),
        ("table.harm", ["tables.harm"]),
        ("modifiers", ["modifiers.flank", "modifiers.aimed"]),
    ],
)
def test_what_a_name_picks(table, name, found):
    entries = table.json(f"show -b house.yaml {name}")["entries"]
    assert [f"{entry['section']}.{entry['name']}" for entry in entries] == found


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("show -b game.yaml atack", "did you mean 'attack'?"),
        ("show -b game.yaml rules.atack", "did you mean 'rules.attack'?"),
        ("show -b game.yaml attack.aimm", "did you mean 'attack.aim'?"),
        ("show -b game.yaml attack.nothing", "did you mean 'attack'?"),
        ("show -b play side", "ask for fighter.side"),
        ("show -b d20 -b gurps", "'gurps' and 'd20' are different games"),
        ("show -b game.yaml blow", "one of the steps of 'attack'"),
        ("show -b game.yaml roster", "has no roster"),
        ("show -b game.yaml house.yaml", "write -b house.yaml"),
        ("show -b mine.yaml flank", "removed at mine.yaml:4"),
        ("show attack", "show -b BOOK attack"),
        ("show plai", "did you mean 'play'?"),
        ("show", "'rulewright books'"),
    ],
)
def test_a_wrong_name_gets_a_hint(table, line, hint):
    table.over("remove: [modifiers.flank]")
    assert hint in table.error(line)


def test_a_book_may_stand_where_a_name_would(table):
    assert table.text("show play") == table.text("show -b play")
    assert table.text("show house.yaml attack") == table.text("show -b house.yaml attack")


def test_contents_as_json(table):
    contents = table.json("show -b house.yaml")
    assert contents["books"] == ["game", "house"]
    assert contents["rules"][0]["inputs"][0]["type"] == "pool"
    assert contents["constants"] == [{"name": "usual", "doc": "What an attack must reach."}]


def test_a_books_text_cannot_drive_the_terminal(table):
    table.over('title: "a\\e[2Jb"\nconstants: {c: {value: 1, doc: "a\\e[2Jb"}}')
    for line in ("show mine.yaml", "show mine.yaml c"):
        assert "a\\x1b[2Jb" in table.text(line)


@pytest.mark.parametrize("book", [name for name, path in shelf.bundled_books().items() if path.is_dir()])
def test_every_entry_of_a_bundled_game_can_be_shown(table, book):
    sections = [name for name, held in table.json(f"show {book}").items() if held and isinstance(held, list)]
    assert "shaped by" in table.text(f"show {book} {' '.join(sections[1:])}")


def test_one_step_is_shown_with_only_its_own_modifiers(table):
    shown = table.text("show -b house.yaml attack.aim")
    assert "roll(skill)" in shown
    assert "aimed" in shown
    assert "flank" not in shown
    assert "harm[blow]" not in shown


def test_a_house_rule_for_another_game_is_one_error_at_its_own_line(table):
    table.write("mine.yaml", "format: 1\nid: mine\nextends: [shield-sacrifice]\n")
    told = table.error("show -b gurps -b mine.yaml")
    assert "mine.yaml:3:11: error[two-games]" in told
    assert told.count("error[") == 1


FIELDS = """\
format: 1
id: fields
extends: [play]
rules:
  blow:
    inputs: {who: fighter, dice: {type: pool, default: 1d6, tags: [force]}}
    steps: {dealt: {value: roll(dice) + who.health, tags: [damage]}}
    result: dealt
  trip: {tags: [damage], result: 1d4}
modifiers:
  desperate: {to: blow.dealt, when: who.health < 3, add: 1}
  blood_price: {to: blow.dice, costs: {who.health: 1}, add: 1d6}
  padded: {to: damage, add: -1}
conditions:
  prone: {until: {up: {before: round}}}
  braced: {until: {hurt: {after: fighter.health, when: mine}}}
maneuvers:
  strike:
    steps: {dealt: blow(actor)}
    effects:
      wound: {set: actor.health, to: value - dealt}
      topple: {give: prone, to: actor}
  strain: {costs: {actor.health: 2}, effects: {rise: {end: actor.prone}}}
  last_gasp: {before: fighter.out, requires: {own: mine}, effects: {stop: {cancel: event}}}
change:
  sheets:
    fighter:
      health: {type: integer, default: 5}
      stamina: {type: integer, default: health}
      out: {is: health <= 0}
"""


def users(table, name):
    table.write("fields.yaml", FIELDS)
    ((uses,),) = (entry["uses"] for entry in table.json(f"show -b fields.yaml {name}")["entries"])
    return {
        key: {f"{one['name']} {one['part']}".strip() for one in uses[key]}
        for key in ("set_by", "read_by", "waited_on_by")
    }


def test_a_field_shows_who_sets_it_reads_it_and_waits_on_it(table):
    assert users(table, "fighter.health") == {
        "set_by": {"strike wound", "strain costs", "blood_price"},
        "read_by": {
            "blow dealt",
            "desperate",
            "blood_price",
            "strain requires",
            "fighter.out",
            "fighter.stamina",
        },
        "waited_on_by": {"last_gasp", "braced hurt"},
    }
    lines = set(table.lines("show -b fields.yaml fighter.health"))
    assert {
        "strike.wound to value - dealt",
        "blood_price pays from it",
        "last_gasp before fighter.out",
    } <= lines


def test_a_derived_field_is_set_by_way_of_those_behind_it(table):
    assert users(table, "fighter.out")["set_by"] == {"strike wound", "strain costs", "blood_price"}


@pytest.mark.parametrize("name", ["prone", "fighter.prone"])
def test_a_condition_is_a_field_of_its_holder(table, name):
    found = users(table, name)
    assert (found["set_by"], found["read_by"]) == ({"strike topple", "strain rise", "prone up"}, set())


def test_a_sheet_says_in_brief_who_sets_its_fields(table):
    table.write("fields.yaml", FIELDS)
    assert {"health blood_price, strike, strain", "prone strike, strain"} <= set(
        table.lines("show -b fields.yaml fighter")
    )


def test_a_tag_shows_the_steps_that_carry_it(table):
    table.write("fields.yaml", FIELDS)
    (tag,) = table.json("show -b fields.yaml damage")["entries"]
    assert [step["name"] for step in tag["steps"]] == ["blow.dealt", "trip.result"]
    assert [modifier["name"] for modifier in tag["modifiers"]] == ["padded"]
    assert "blow.dice pool default 1d6" in table.lines("show -b fields.yaml force")
    assert "padded to dealt: add -1" in table.lines("show -b fields.yaml blow.dealt")
    assert "did you mean 'damage'?" in table.error("show -b fields.yaml damge")
