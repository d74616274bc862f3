"""A release of a bundled game gains names, and house rules written for the release before go on working."""

import json
import pickle
import runpy
from pathlib import Path

import pytest

import rulewright
from rulewright.book import later_names, shelf

FIRST = """\
format: 1
id: game
ladders: {harm: [unhurt, hurt]}
constants: {usual: 10}
sheets: {gun: {damage: integer}}
rules:
  attack:
    inputs: {skill: integer}
    steps: {aim: skill}
    result: aim
"""

SECOND = """\
format: 1
id: game
dice: {luck: {faces: [7]}}
ladders: {harm: [unhurt, hurt, slain]}
constants: {usual: 10, cover: 2}
tables: {notes: {key: harm, value: text, rows: {unhurt-hurt: behind cover, slain: slain}}}
sheets: {gun: {damage: integer, weight: {type: integer, default: 3}}}
rules:
  attack:
    inputs: {skill: integer, wind: {type: integer, default: 0}}
    steps:
      aim: skill + drift
      drift: halve(cover) + wind + gun(1).weight + (2luck).luck - 6
    result: aim
  halve: {inputs: {n: integer}, result: floor(n / 2)}
modifiers: {steady: {to: attack.drift, add: 100, optional: true}}
"""

GAINED = "game: luck slain cover notes weight wind drift halve n steady"


@pytest.fixture
def release(tmp_path, monkeypatch):
    for module in (shelf, later_names):
        monkeypatch.setattr(module, "data_folder", lambda name: tmp_path)

    def release(text, gained=""):
        (tmp_path / "game.yaml").write_text(text)
        (tmp_path / "later-names.txt").write_text(f"# A comment.\n{gained}\n")
        later_names.later_names.cache_clear()

    later_names.later_names.cache_clear()
    yield release
    later_names.later_names.cache_clear()


def house(text):
    return f"format: 1\nid: house\nextends: [game]\n{text}"


@pytest.mark.parametrize(
    ("text", "formula", "expected"),
    [
        ("constants: {cover: 50}", "[cover, attack(5)]", [50, 5]),
        ("constants: {cover: 50, cover_game: 60}", "[cover, cover_game, attack(5)]", [50, 60, 5]),
        ("constants: {slain: 50}", "[slain, attack(5)]", [50, 5]),
        ("ladders: {spot: [open, cover]}", "[rank(cover), attack(5)]", [1, 5]),
        ("dice: {luck: {faces: [1, 2]}}", "[(3luck).luck, attack(5)]", [3, 5]),
        ("dice: {fate: {faces: [1, 2], aliases: [luck]}}", "[(3luck).fate, attack(5)]", [3, 5]),
        ("rules: {halve: {result: 50}}", "[halve(), attack(5)]", [50, 5]),
        ("sheets: {halve: {x: integer}}", "[halve(50).x, attack(5)]", [50, 5]),
        ("modifiers: {steady: {to: attack.aim, add: 1, optional: true}}", "attack(5, steady=true)", 6),
        ("modifiers: {wind: {to: attack.aim, add: 1, optional: true}}", "attack(5, wind=true)", 6),
        ("constants: {wind: 50}\nmodifiers: {gale: {to: attack.aim, add: wind}}", "attack(5)", 55),
        ("change: {rules: {attack: {steps: {drift: 50, aim: previous + drift}}}}", "attack(5)", 55),
        ("change: {rules: {attack: {steps: {cover: 50, aim: previous + cover}}}}", "attack(5)", 55),
        ("change: {rules: {attack: {steps: {drift: previous.aim}, result: aim + drift}}}", "attack(5)", 10),
        (
            "change: {rules: {attack: {inputs: {wind: {type: integer, default: 50}}, result: aim + wind}}}",
            "attack(5)",
            55,
        ),
        ("change: {sheets: {gun: {weight: {type: text, default: heavy}}}}", "gun(1).weight", "heavy"),
        ("change: {ladders: {harm: [slain, previous]}}", "rank(slain)", 0),
    ],
)
def test_a_house_rule_means_what_it_meant(release, text, formula, expected):
    for version in ((FIRST,), (SECOND, GAINED)):
        release(*version)
        book = rulewright.loads(house(text))
        assert book.roll(formula).result == expected
        assert pickle.loads(pickle.dumps(book)).odds(formula)[expected] == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("modifiers: {walls: {to: attack.drift, add: cover}}", 7),
        ("change: {constants: {cover: 4}}", 6),
        ("rules: {mine: {inputs: {wind: integer}, result: 'attack(5, wind=wind)'}}", 5),
        ("change: {rules: {attack: {steps: {drift: 50}}}}", 55),
        ("change: {rules: {attack: {steps: {drift: previous + 1}, result: aim + drift}}}", 7),
        ("change: {rules: {attack: {inputs: {wind: {default: 50}}}}}", 55),
    ],
)
def test_a_newer_house_rule_can_use_and_change_them(release, text, expected):
    release(SECOND, GAINED)
    assert rulewright.loads(house(text)).roll("attack(5)").result == expected


def test_the_bundled_one_is_still_there_and_lint_says_where(release):
    release(SECOND, GAINED)
    books = {"house": house("constants: {cover: 50}")}
    assert rulewright.load("house", resolver=books.get).roll("cover_game").result == 2
    [found] = [found for found in rulewright.lint("house", resolver=books.get) if found.code == "clash"]
    assert (found.file, found.line, found.severity) == ("house", 4, "warning")
    assert "'cover_game'" in found.message


def test_prose_keeps_its_words(release):
    release(SECOND, GAINED)
    book = rulewright.loads(house("constants: {cover: 1, slain: 2}"))
    assert book.roll("[notes[hurt], notes[shift(hurt, 1)]]").result == ["behind cover", "slain"]


def test_a_name_of_the_first_release_does_not_give_way(release):
    release(SECOND, GAINED)
    with pytest.raises(rulewright.BookError, match="already a constant called 'usual'"):
        rulewright.loads(house("constants: {usual: 1}"))


@pytest.mark.parametrize(
    ("text", "gained", "problems"),
    [
        (SECOND, GAINED, []),
        (SECOND, GAINED.replace(" drift", ""), ["game: add 'drift' to later-names.txt"]),
        (FIRST.replace("constants: {usual: 10}\n", ""), "", ["game: constants.usual has gone"]),
        (
            FIRST.replace("usual: 10", "usual: 10, aim: 1"),
            "game: aim",
            ["game: constants.aim needs a word that is not yet in use"],
        ),
    ],
)
def test_the_release_check(release, tmp_path_factory, text, gained, problems):
    old = tmp_path_factory.mktemp("old")
    (old / "game.yaml").write_text(FIRST)
    release(text, gained)
    tool = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "check_names.py"))
    assert list(tool["problems"](old)) == problems


# An input or a step may take a word that the game uses elsewhere, if it is listed with its owner.
BEFORE_WHO = """\
format: 1
id: game
sheets: {hero: {luck: {type: integer, default: 1}}}
rules:
  test: {inputs: {skill: integer}, steps: {total: skill}, result: total}
  climb: {inputs: {who: hero}, steps: {tried: test(10), level: who.luck}, result: tried + level}
"""

WITH_WHO = """\
format: 1
id: game
sheets: {hero: {luck: {type: integer, default: 1}}}
rules:
  test:
    inputs: {skill: integer, who: {type: hero, default: hero()}}
    steps: {level: skill, total: level}
    result: total
  climb:
    inputs: {who: hero}
    steps:
      tried: {call: test(10), with: {who: who}}
      level: who.luck + test(max(0, 0), who=who)
    result: tried + level
modifiers: {idle: {to: test.level, when: level_of_luck > who.luck + 99, add: 1}}
constants: {level_of_luck: 0}
"""


@pytest.mark.parametrize(
    ("text", "formula", "expected"),
    [
        (
            "change: {rules: {test: {inputs: {who: {type: integer, default: 5}}, result: total + who}}}",
            "test(1, 2)",
            3,
        ),
        ("change: {rules: {test: {steps: {who: 7, total: previous + who}}}}", "test(1)", 8),
        ("change: {rules: {test: {steps: {level: 7, total: previous + level}}}}", "test(1)", 8),
        (
            "change: {rules: {test: {inputs: {edge: {type: integer, default: 0}}, result: total + edge}}}",
            "test(1, 2)",
            3,
        ),
        ("constants: {level: 7}\nmodifiers: {up: {to: test.total, add: level}}", "test(1)", 8),
        (
            "change: {sheets: {hero: {might: {type: integer, default: test(3)}}}}",
            "[hero().might, test(1)]",
            [3, 1],
        ),
        ("change: {sheets: {hero: {might: integer}}}", "climb(hero(might=2)) + test(1)", 12),
    ],
)
def test_a_word_in_use_gives_way_within_its_owner_alone(release, text, formula, expected):
    for version in ((BEFORE_WHO,), (WITH_WHO.partition("modifiers")[0], "game: test.who test.level")):
        release(*version)
        assert rulewright.loads(house(text)).roll(formula).result == expected


def test_the_game_s_own_modifiers_and_calls_follow_the_word_that_gave_way(release):
    release(WITH_WHO, "game: test.who test.level idle level_of_luck")
    text = "change: {rules: {test: {steps: {who: 0, level: 0, total: previous + who + level}}}}\n"
    book = rulewright.loads(house(text + "modifiers: {blessed: {to: climb.level, add: who.luck}}"))
    assert book.roll("climb(hero(luck=3))").result == 16
    assert book.roll("climb(hero(luck=-100))").result == 10 + 1 - 100 + 1 - 100


def test_a_house_rule_keeps_a_name_that_the_language_has_since_taken(release):
    release(FIRST.replace("aim: skill", "aim: skill + most(1d4)"))
    book = rulewright.loads(house("rules: {most: {result: 50}}"))
    assert book.roll("[most(), attack(1)]").result == [50, 5]


@pytest.mark.parametrize(
    ("game", "removed"),
    [
        ("d6", "maneuvers.bleed, maneuvers.round.effects.death_rolls"),
        ("d6", "maneuvers.round.effects.death_rolls"),
        ("d6-house", "maneuvers.revive, maneuvers.give_up, maneuvers.round.effects.death_rolls"),
    ],
)
def test_what_a_house_rule_removes_is_not_brought_back_by_a_later_effect(game, removed):
    book = rulewright.loads(f"format: 1\nid: house\nextends: [{game}]\nremove: [{removed}]\n")
    sides = "{crew: {Ann: civilian, Bo: {from: civilian, trauma: mortally_wounded}}, gang: {Cy: civilian}}"
    text = f"format: 1\nencounter: Test\nbooks: [house]\nsides: {sides}\n"
    fight = rulewright.Encounter.loads(text, book).start(seed=1, auto="all")
    assert fight.winner
    assert fight.value("Bo.rounds_dying") == 0


def test_a_replaced_rule_is_not_passed_later_inputs():
    book = rulewright.loads(
        "format: 1\nid: house\nextends: [d20]\nremove: [rules.damage_taken]\n"
        "rules: {damage_taken: {inputs: {who: fighter, amount: integer, kind: damage_type}, result: amount - 1}}"
    )
    inputs = {"actor": "warrior", "target": "orc", "target.place": 5}
    # A 1 on the die, plus 3, less 1, is the least that a hit takes from 16.
    assert sorted(book.odds("strike", inputs, of="target.hp", given="target.hp < 16"))[-1] == 13
    with pytest.raises(rulewright.InputError, match="no input called 'mundane'"):
        book.roll("damage_taken(orc, 5, fire, mundane=true)")


def test_later_modifiers_and_gifts_go_with_what_is_removed():
    book = rulewright.loads(
        "format: 1\nid: house\nextends: [d20]\n"
        "remove: [maneuvers.disengage, conditions.disengaged, maneuvers.opportunity_attack,\n"
        "  rules.saving_throw, modifiers.light_footed, modifiers.rooted]\n"
        "rules: {saving_throw: {inputs: {who: fighter, ability: ability, dc: integer}, result: d4 >= dc}}"
    )
    assert book.roll("saving_throw(orc(restrained=1), dexterity, 3)", dice=[3]).result


def test_each_input_and_step_that_a_bundled_rule_has_gained_gives_way():
    for game, names in later_names.later_names().items():
        model = rulewright.load(game)._engine.book.model
        change = {"rules": {}, "maneuvers": {}}
        for owner, _, name in (listed.partition(".") for listed in names if listed.count(".") == 1):
            entry = change["rules" if owner in model["rules"] else "maneuvers"].setdefault(
                owner, {"inputs": {}}
            )
            entry["inputs"][name] = {"type": "text", "default": "theirs"}
        book = rulewright.loads(json.dumps({"format": 1, "id": "house", "extends": [game], "change": change}))
        for section, owners in change.items():
            for owner, entry in owners.items():
                own = book._engine.book.model[section][owner].entries("inputs")
                assert all(own[name].layer.id == "house" for name in entry["inputs"])


def over(game, text):
    return rulewright.loads(f"format: 1\nid: mine\nextends: [{game}]\n{text}")


def test_a_ladder_that_is_listed_anew_keeps_the_words_that_it_has_gained():
    book = over("gurps", "change: {ladders: {damage_type: [crushing, piercing, cutting, impaling, holy]}}")
    assert book.roll("rank(holy)").result == 4
    assert book.roll("corrosion > holy").result


def test_a_condition_that_is_written_anew_keeps_the_fields_that_it_has_gained():
    book = over(
        "ffg", "remove: [conditions.staggered]\nconditions: {staggered: {until: {soon: {after: round}}}}"
    )
    assert book.roll("staggered().for_turns").result == 1


@pytest.mark.parametrize("step", ["to_hit", "defense_roll"])
def test_a_roll_of_ones_own_need_not_have_a_part_that_the_game_has_come_to_read(step):
    own = "rules: {sure: {steps: {success: true, critical: false}, result: [success, critical]}}\n"
    book = over("gurps", own + f"change: {{maneuvers: {{attack: {{steps: {{{step}: sure()}}}}}}}}")
    assert book.maneuvers["attack"]
    fight = rulewright.Encounter.load("toll-bridge").with_book(book).start(seed=1, auto="all")
    assert fight.outcome


def test_what_only_later_parts_still_read_can_be_removed():
    book = over("d20", "remove: [conditions.poisoned, maneuvers.suffer.effects.sicken, modifiers.hampered]")
    bitten = book.odds(
        "strike", {"actor": "giant_spider", "target": "orc", "target.place": 5}, of="target has poisoned"
    )
    assert bitten[False] == 1
    with pytest.raises(rulewright.BookError, match="poisoned"):
        over("d20", "remove: [conditions.poisoned]")
