"""Questions, options and refusals are in words, and what is shown can be typed back."""

import re
from copy import copy
from random import Random

import pytest
from click.testing import CliRunner

import rulewright
from rulewright import Encounter, Fight, InputError
from rulewright.cli.main import main
from rulewright.fight.encounter_file import bundled_encounters

BOOK = """\
format: 1
id: yard
extends: [play]
dice:
  omen: {faces: [[], [], [ill_luck], [ill_luck, ill_luck]]}
ladders:
  manner: [plainly, with_flair]
sheets:
  gun: {power: {type: integer, default: 1}, ammo: {type: integer, default: 3}}
roster:
  long_rifle: {sheet: gun, power: 4}
  big_rifle: {from: long_rifle, power: 6}
  guard: {sheet: fighter}
  sniper: {sheet: fighter, gun: long_rifle(power=5)}
rules:
  dice_roll: {inputs: {who: fighter}, steps: {total: 1d6}, result: total}
  exchange:
    inputs: {who: fighter, target: fighter}
    steps: {aim: dice_roll(who), soak_up: dice_roll(target)}
    result: aim - soak_up
conditions:
  pinned_down: {lasts: 10, fields: {how: {type: manner, default: with_flair}, tally: {type: integer, default: 2, tags: [quiet]}}}
  noted: {tags: [quiet]}
maneuvers:
  shoot:
    tags: [action]
    inputs:
      target: {type: fighter, from: "[x for x in fight.fighters if x.side != actor.side]"}
      weapon: {type: gun, from: "[actor.gun]"}
      extra: {type: integer, default: 0}
    costs: {weapon.ammo: 2}
    effects: {inner: {do: "resolve_shot(actor, target, extra)"}}
  resolve_shot:
    inputs: {target: fighter, extra: integer}
    steps: {harm: "exchange(actor, target)"}
    effects: {hurt: {set: target.hit_points, to: value - harm - extra}}
  duck_down: {before: resolve_shot, policy: 0, requires: {aimed_at: event.target == actor}}
  taunt:
    tags: [action]
    label: Hurl words of scorn at
    inputs:
      target: {type: fighter, from: "[x for x in fight.fighters if x != actor]"}
      how: {type: manner, from: "[plainly, with_flair]"}
      very_loud: {type: boolean, from: "[false, true]", default: false}
  take_cover: {tags: [action], requires: {wall_nearby: {value: actor.hit_points > 50, doc: There is no wall.}}}
  climb_up: {tags: [action], requires: {rope_in_hand: actor.hit_points > 60}}
  pray: {tags: [action], costs: {actor.luck_points: 1}}
  help_up: {tags: [action], inputs: {friend: {type: fighter, from: "[x for x in fight.fighters if x.out]"}}}
  read_omens: {tags: [on_joining], effects: {read: {set: actor.luck_points, to: roll(2omen).ill_luck}}}
change:
  sheets:
    fighter:
      hit_points: {type: integer, default: 9}
      luck_points: {type: integer, default: 0}
      gun: {type: gun, default: long_rifle}
      out: {is: hit_points <= 0}
"""
YARD = """\
format: 1
encounter: Yard
books: [yard.yaml]
sides:
  red: {Ann: guard}
  blue: {Guard: {from: guard, count: 2}}
"""


@pytest.fixture
def yard(folder):
    (folder / "yard.yaml").write_text(BOOK)
    (folder / "fight.yaml").write_text(YARD)
    return Encounter.load("fight.yaml").start(real_dice=True)


def prompt(*typed):
    result = CliRunner().invoke(
        main, ["fight", "fight.yaml", "--no-save", "--real-dice"], input="\n".join(typed)
    )
    return " ".join(result.output.split()).partition("> ")[2]


def test_an_option_has_words_beside_its_answer(yard):
    assert [(option.answer, option.text) for option in yard.pending.options][1:6] == [
        ("shoot target=Guard_2 weapon=long_rifle", "Shoot Guard 2, with the long rifle"),
        ("taunt target=Guard_1 how=plainly very_loud=no", "Hurl words of scorn at Guard 1, plainly"),
        (
            "taunt target=Guard_1 how=plainly very_loud=yes",
            "Hurl words of scorn at Guard 1, plainly, very loud",
        ),
        ("taunt target=Guard_1 how=with_flair very_loud=no", "Hurl words of scorn at Guard 1, with flair"),
        (
            "taunt target=Guard_1 how=with_flair very_loud=yes",
            "Hurl words of scorn at Guard 1, with flair, very loud",
        ),
    ]


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("Shoot Guard 2, with the long rifle", "shoot target=Guard_2 weapon=long_rifle"),
        ("SHOOT guard 2", "shoot target=Guard_2 weapon=long_rifle"),
        ("shoot at guard 1 extra=(1 + 1)", "shoot target=Guard_1 weapon=long_rifle extra=(1 + 1)"),
        ("shoot Guard_1", "shoot target=Guard_1 weapon=long_rifle"),
        ("taunt with flair guard 2", "taunt target=Guard_2 how=with_flair very_loud=no"),
        (
            "hurl words of scorn at guard 1 very loud plainly",
            "taunt target=Guard_1 how=plainly very_loud=yes",
        ),
        ("taunt target guard 1; how plainly", "taunt target=Guard_1 how=plainly very_loud=no"),
        ("Pass", "pass"),
    ],
)
def test_words_are_saved_as_the_answer_that_they_mean(yard, typed, saved):
    yard.answer(typed)
    assert yard._live.history.steps()[0] == {"answer": saved}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("shoot guard 3", "'guard 3' is not an option for 'Shoot'; did you mean 'Guard [12]'"),
        ("shoot", "say which: 'Shoot Guard 1, with the long rifle' or 'Shoot Guard 2, with the long rifle'"),
        ("shoot guard 1 quickly", "'quickly' is not an option for 'Shoot'"),
        ("take cover", "Ann cannot use 'Take cover': there is no wall; choose"),
        ("help up guard 1", "Ann cannot use 'Help up': there is nobody that it can be used on"),
    ],
)
def test_a_refusal_is_in_words(yard, typed, message):
    with pytest.raises(InputError, match=message):
        yard.answer(typed)


def test_each_kind_of_bar_is_a_sentence(yard):
    yard.set("Ann.gun.ammo", 1)
    assert {option.title: option.barred for option in yard.pending.barred} == {
        "Shoot": "It needs 2 ammo, and the long rifle has 1.",
        "Take cover": "There is no wall.",
        "Climb up": "The requirement 'rope in hand' is not met.",
        "Pray": "Ann has no luck points left.",
        "Help up": "There is nobody that it can be used on.",
    }


def test_two_maneuvers_with_one_label_are_told_apart(yard, folder):
    more = "maneuvers: {wave: {tags: [action], label: Greet}, bow_low: {tags: [action], label: Greet}}"
    (folder / "more.yaml").write_text(f"format: 1\nid: more\nextends: [yard.yaml]\n{more}")
    fight = Encounter.load("fight.yaml", "more.yaml").start()
    assert [option.text for option in fight.pending.options][-3:] == [
        "Greet (wave)",
        "Greet (bow low)",
        "Pass",
    ]
    fight.answer("greet (bow low)")
    assert fight._live.history.steps() == [{"answer": "bow_low"}]


def test_a_reaction_names_what_was_chosen_and_dice_name_their_thrower(yard):
    yard.answer("shoot guard 2")
    assert yard.pending.text == "Guard 2 may react: Ann is trying to shoot them, with the long rifle"
    yard.answer("pass")
    assert (yard.pending.text, yard.pending.thrower) == ("Ann, aim: throw 1d6", "Ann")
    yard.answer([5])
    asked = Fight.loads(yard.dumps()).pending
    assert (asked.text, asked.so_far) == ("Guard 2, soak up: throw 1d6", "So far: aim 5.")
    assert (asked.thrower, asked.who) == ("Guard_2", "Ann")


@pytest.mark.parametrize(
    ("trigger", "text"),
    [
        ("before: fighter.hit_points", "Guard 2 may react: Guard 2's hit points would go from 9 to 5"),
        ("after: fighter.hit_points", "Guard 2 may react: Guard 2's hit points went from 9 to 5"),
        ("after: shoot", "Ann may react, as part of 'shoot'"),
    ],
)
def test_a_reaction_says_whether_its_cause_has_happened(yard, folder, trigger, text):
    wince = f"maneuvers: {{wince: {{{trigger}, policy: 0, requires: {{own: mine}}}}}}"
    (folder / "more.yaml").write_text(f"format: 1\nid: more\nextends: [yard.yaml]\n{wince}")
    fight = Encounter.load("fight.yaml", "more.yaml").start(real_dice=True)
    for answer in ("shoot guard 2", "pass", [6], [2]):
        fight.answer(answer)
    assert fight.pending.text == text


def test_a_sides_choice_says_whom_it_is_for(yard, folder):
    steps = '{aim: 1d6, needed: 1 + 3, try_again: "aim < needed and choose([true, false], true, actor.side)"}'
    leap = f"maneuvers: {{leap: {{tags: [action], steps: {steps}, effects: {{go: {{do: try_again}}}}}}}}"
    (folder / "more.yaml").write_text(f"format: 1\nid: more\nextends: [yard.yaml]\n{leap}")
    fight = Encounter.load("fight.yaml", "more.yaml").start(real_dice=True)
    fight.answer("leap")
    fight.answer([2])
    assert (fight.pending.text, fight.pending.so_far) == (
        "Red, for Ann: try again?",
        "So far: aim 2, needed 4.",
    )


LEAPING = """\
format: 1
id: more
extends: [yard.yaml]
rules:
  luck: {inputs: {side: text}, label: luck, steps: {pray: "choose([true, false], true, side)"}, result: if pray then 1d4 else 0}
  race:
    inputs: {who: fighter, rival: fighter}
    steps:
      a: {value: 1d6, label: head start}
      gap: {value: 1 + a, label: ""}
      order: "[who.side for n in [1d2]]"
      b: {value: "luck(rival.side)", label: roll to keep up, who: rival}
    result: gap + count(order) + b
maneuvers:
  sprint: {tags: [action], steps: {lead: "race(actor, item(fight.fighters, 2))"}, effects: {go: {do: lead}}}
  leap: {tags: [action], effects: {go: {do: "strain(actor)"}, foe: {do: "strain(item(fight.fighters, 2))"}}}
  strain: {label: "", steps: {tried: 1d6}, effects: {go: {do: tried}}}
  trip:
    tags: [action]
    steps:
      flops: "choose([true, false], true, 'gm')"
      next_up: {value: "choose(fight.fighters, actor, actor.side)", label: "who is next?"}
    effects:
      fall: {when: 1d6 > 1, set: actor.hit_points, to: value - 1d4, label: bruises}
      slip: {when: 1d8 > 1, do: flops}
      hand_on: {do: next_up}
  mend:
    tags: [action]
    inputs: {gun: {type: gun, from: "[x for x in [actor.gun] if x.ammo == 0]", if_none: their gun is not empty}}
change:
  ladders: {manner: {labels: {plainly: with no fuss}}}
"""


def leaping(folder, old="", new=""):
    (folder / "more.yaml").write_text(LEAPING.replace(old, new))
    return Encounter.load("fight.yaml", "more.yaml").start(real_dice=True)


def asked_after(fight, *answers):
    return [(fight.answer(answer), fight.pending.text)[1] for answer in answers]


def test_labels_say_what_a_question_is_for_and_who_says_whose_it_is(yard, folder):
    fight = leaping(folder)
    assert asked_after(fight, "sprint", [3], [1])[::2] == [
        "Ann, head start: throw 1d6",
        "Blue, for Guard 1 (roll to keep up, luck): pray?",
    ]
    assert fight.pending.so_far == "So far: head start 3."
    assert asked_after(fight, "pray") == ["Guard 1, roll to keep up (luck): throw 1d4"]
    assert fight.pending.thrower == "Guard_1"


def test_a_maneuver_with_an_empty_label_goes_by_the_one_that_it_serves(yard, folder):
    assert asked_after(leaping(folder), "leap", [3]) == [
        "Ann, leap: throw 1d6",
        "Guard 1, against Ann's leap: throw 1d6",
    ]


def test_an_effects_label_is_for_its_own_dice_and_the_gm_is_told_whom_a_choice_is_for(yard, folder):
    assert asked_after(leaping(folder), "trip", [2], [1], [2], "yes") == [
        "Ann, bruises: throw 1d6",
        "Ann, bruises: throw 1d4",
        "Ann, trip: throw 1d8",
        "The GM, for Ann: flops?",
        "Red: who is next?",
    ]


@pytest.mark.parametrize("typed", ["Hurl words of scorn at Guard 1, with no fuss", "taunt guard 1 plainly"])
def test_a_ladders_word_is_shown_by_its_label_and_typed_either_way(yard, folder, typed):
    fight = leaping(folder)
    assert fight.pending.options[2].text == "Hurl words of scorn at Guard 1, with no fuss"
    fight.answer(typed)
    assert fight._live.history.steps()[0] == {"answer": "taunt target=Guard_1 how=plainly very_loud=no"}


def test_the_book_says_why_there_is_nothing_to_pick(yard, folder):
    assert leaping(folder).pending.barred[-1].barred == "Their gun is not empty."
    assert prompt("help help up").endswith("it picks 'friend' from [x for x in fight.fighters if x.out]")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("who: rival}", "who: rivl}", "no input 'rivl' that is a fighter(?s:.*)did you mean 'rival'"),
        ("{plainly: with", "{planly: with", "no word 'planly'(?s:.*)did you mean 'plainly'"),
    ],
)
def test_a_slip_in_a_questions_words_is_an_error(yard, folder, old, new, message):
    with pytest.raises(rulewright.RulewrightError, match=message):
        leaping(folder, old, new)


def test_why_says_which_dice_are_waiting(yard):
    shown = prompt("shoot guard 2", "pass", "why duck down")
    assert "nothing is on offer until these dice are thrown (Ann, aim: throw 1d6)" in shown


def test_a_character_point_to_resist_damage_is_the_targets_to_buy_and_throw():
    sides = "sides: {patrol: {Stormtrooper: stormtrooper}, crew: {Smuggler: smuggler}}"
    fight = Encounter.loads(
        f"format: 1\nencounter: Duel\nbooks: [d6-house]\n{sides}", rulewright.load("d6-house")
    ).start(seed=1)
    fight.control(real_dice=True)
    fight.do("shoot(Stormtrooper, Smuggler)")
    assert asked_after(fight, "pass", [5], [5, 5], [3], [4], [4, 4, 4, 4], [2], [2, 2], "yes")[-2:] == [
        "Crew, for Smuggler (roll to resist damage): spend a Character Point?",
        "Smuggler, roll to resist damage (Character Point): throw the wild die",
    ]


def test_a_newcomers_dice_owe_nothing_to_the_throw_that_was_interrupted(yard):
    for answer in ("shoot guard 2", "pass", [5]):
        yard.answer(answer)
    yard.add("Late", "blue", "guard")
    asked = yard.pending
    assert (asked.text, asked.subject, asked.so_far) == (
        "Late, read omens: throw 2 omen dice",
        "read_omens",
        "",
    )
    assert asked.dice.legend == "1-2 blank, 3 ill luck, 4 ill luck and ill luck"
    yard.answer([1, 4])
    assert yard.pending.text == "Guard 2, soak up: throw 1d6"


def test_a_sheet_reads_without_its_book_keeping(yard):
    yard.set("Ann.hit_points", 4)
    for condition in ("noted", "pinned_down", "pinned_down"):
        yard.give(condition, "Ann")
    assert yard.fighters[0].text == "hit points 4, pinned down (with flair, for 10 seconds) twice"


def test_commands_take_names_in_words(yard):
    shown = prompt(
        "set guard 1.hit points to 3",
        "set Guard 2's gun ammo = 7",
        "show Guard_1.hit_points * 10 + Guard_2.gun.ammo",
        "give pinned down to guard 2",
        "end guard 2 pinned down",
        "remove guard 1",
        "undo",
        "show guard 1",
    )
    assert "error" not in shown
    assert "gun.ammo 37 " in shown
    assert "Guard 2 is now pinned down." in shown
    assert "Guard 2 is no longer pinned down." in shown
    assert "undone: remove Guard 1" in shown
    assert "hit_points 3" in shown


def test_a_formula_waits_under_help(yard):
    assert prompt("why take cover") == "why take cover Take cover There is no wall."
    assert prompt("help take cover").endswith(
        "Take cover (take_cover) It is barred. There is no wall."
        " As the book has it, it needs 'wall_nearby' (actor.hit_points > 50)"
    )


def test_the_odds_of_one_thing_as_it_may_be_typed(yard):
    assert "error" not in prompt("odds 1 of guard 1.out")
    assert "note: nothing in this maneuver changes" in prompt("odds 1 of fight.round")
    assert "put 'of' before it, as in 'of target.out'" in prompt("odds 1 target.out")


def test_many_options_are_summed_up_in_words_that_can_be_typed(yard):
    shown = prompt("show", "odds hurl words of scorn at guard 1 plainly of target.out", "1 extra=2", "undo")
    assert (
        "Hurl words of scorn: target Guard 1 or Guard 2; how plainly or with flair; very loud no or yes"
        in shown
    )
    assert "error" not in shown
    assert "undone: Shoot Guard 1, with the long rifle, extra 2" in shown


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("{from: guard, gun.power: 7}", "long_rifle"),
        ("{from: guard, gun.power: 6}", "long_rifle"),
        ("{from: guard, gun: big_rifle}", "big_rifle"),
        ("{from: guard, gun: big_rifle, gun.power: 4}", "big_rifle"),
        ("sniper", "long_rifle"),
        ("{from: sniper, gun.ammo: 2d6}", "long_rifle"),
        ("{from: guard, gun: gun(power=7)}", "gun"),
    ],
)
def test_gear_keeps_the_name_of_the_entry_that_it_was_made_from(yard, written, name):
    encounter = Encounter.loads(YARD.replace("Ann: guard", f"Ann: {written}"), rulewright.load("yard.yaml"))
    assert Fight.loads(encounter.start().dumps()).pending.options[0].inputs["weapon"] == name


def test_a_rolled_maneuver_is_a_story_with_its_result_unchanged(yard):
    inputs = {"actor": "sniper", "target": "guard", "actor.gun.power": 9, "weapon": "actor.gun"}
    roll = rulewright.load("yard.yaml").roll("shoot", inputs, dice=[6, 2])
    assert roll.result == ["target.hit_points 5"]
    assert roll.explain().startswith(
        "Shoot. Guard: hit points from 9 to 5\n  Sniper uses shoot on Guard, with the long rifle."
    )
    assert "soak_up" not in roll.explain()
    assert "soak_up" in roll.explain(full=True)
    assert roll.to_json()["trace"][0]["who"] == "actor"


def test_a_headline_leads_with_what_matters_most_and_counts_the_rest(yard, folder):
    effects = """
      tire: {set: actor.luck_points, to: 2}
      jam: {set: target.gun.ammo, to: 0}
      pin: {give: pinned_down, to: target}
      hurt: {set: target.hit_points, to: value - harm}"""
    maul = f"maneuvers:\n  maul:\n    inputs: {{target: fighter, harm: integer}}\n    effects:{effects}"
    (folder / "more.yaml").write_text(f"format: 1\nid: more\nextends: [yard.yaml]\n{maul}")
    book, inputs = rulewright.load("more.yaml"), {"actor": "sniper", "target": "guard"}
    assert [str(book.roll("maul", {**inputs, "harm": harm})) for harm in (0, 9)] == [
        "Maul. Guard: pinned down, long rifle ammo from 3 to 0. Sniper: luck points from 0 to 2",
        "Maul. Guard: out of the fight, pinned down, hit points from 9 to 0 (and 2 more changes)",
    ]


def test_the_odds_of_changes_are_printed_in_words_but_kept_by_name_in_a_spreadsheet(yard):
    line = ["odds", "-b", "yard.yaml", "resolve_shot", "actor=guard", "target=guard", "extra=0"]
    assert "Target: hit points 4" in CliRunner().invoke(main, line).output
    assert "[target.hit_points 4],1/36" in CliRunner().invoke(main, [*line, "--format", "csv"]).output


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_encounters())
def test_every_bundled_question_is_in_words_that_can_be_typed_back(name):
    fight, random = Encounter.load(name).start(seed=1, real_dice=True), Random(1)
    for _ in range(60):
        if not (asked := fight.pending):
            break
        options = (*asked.options, *asked.barred)
        shown = [
            asked.text,
            asked.so_far,
            *(one.text + one.barred for one in options),
            *(x.text for x in fight.fighters),
        ]
        assert not [text for text in shown if re.search(r"_|=|->|\w\.\w\w", text)]
        if asked.kind == "dice":
            fight.answer("roll")
            continue
        option, other = random.choice(asked.options), copy(fight)
        fight.answer(option.text.lower())
        other.answer(option.answer)
        assert fight._live.history.steps() == other._live.history.steps()
