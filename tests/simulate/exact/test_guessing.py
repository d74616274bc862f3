"""Whole fights in which something is rolled in secret, against sums that are worked out here."""

from fractions import Fraction
from functools import cache

import pytest

import rulewright

TARGET = "inputs: {target: {type: fighter, from: '[x for x in fight.fighters if x.side != actor.side]'}}"
GAME = f"""
format: 1
id: alley
extends: [play]
roster: {{tough: {{sheet: fighter}}}}
change:
  sheets:
    fighter:
      hp: {{type: integer, default: 5, min: 0}}
      acts: {{type: integer, default: 1, tags: [quiet]}}
      blocks: {{type: integer, default: 1}}
      guard: {{type: integer, default: GUARD}}
      out: {{is: hp == 0}}
  maneuvers:
    turn: {{effects: {{refill: {{set: actor.acts, to: 1, before: act}}}}}}
maneuvers:
  jab:
    tags: [action]
    {TARGET}
    costs: {{actor.acts: 1}}
    policy: 1
    steps: {{aim: 1d6, harm: HARM}}
    effects: {{land: {{when: aim >= 4, do: "hurt(target, harm)"}}}}
  hurt: {{inputs: {{amount: integer}}, effects: {{lose: {{set: actor.hp, to: value - amount}}}}}}
"""
CALL = "choose([1, 2, 3], 1)"
BLOCK = "  block: {before: hurt, requires: {m: mine}, costs: {actor.blocks: 1}, policy: 1, effects: {s: {cancel: event}}}"


def feint(secret, steps="", harm=3):
    land = f"{{when: '{secret} == {CALL}', do: 'hurt(target, {harm})'}}"
    return f"  feint: {{tags: [action], {TARGET}, costs: {{actor.acts: 1}}, {steps} effects: {{land: {land}}}}}\n"


def shift(effect, tags=""):
    return f"  shift: {{before: round, tags: [{tags}], effects: {{roll: {effect}}}}}\n"


def alley(text, guard="1", harm="1d3"):
    book = rulewright.loads(GAME.replace("GUARD", guard).replace("HARM", harm) + text)
    return rulewright.Encounter.of(book, {"us": "tough", "them": "tough"})


@cache
def blind(ours, theirs):
    """With a feint that does 3 a third of the time. The two may both miss, and be back where they were."""
    if min(ours, theirs) <= 0:
        return Fraction(theirs <= 0)

    def answered(left):
        return sum(blind(ours - harm, left) for harm in (1, 2, 3)) / 6

    def worth(harms):
        miss = 1 - sum(harms.values())
        hits = sum(
            chance * (answered(theirs - harm) + blind(ours, theirs - harm) / 2 if harm < theirs else 1)
            for harm, chance in harms.items()
        )
        return (hits + miss * answered(theirs)) / (1 - miss / 2)

    return max(worth(dict.fromkeys((1, 2, 3), Fraction(1, 6))), worth({3: Fraction(1, 3)}))


GM_STEP = feint("stance", "steps: {stance: {value: 1d3, tags: [gm]}},")
ROLLED = "{set: actor.guard, to: 1d3}"
HIDDEN = {
    "loose dice": (feint("1d3"),),
    "a step": (GM_STEP,),
    "a step that reads one": (feint("copy", "steps: {stance: {value: 1d3, tags: [gm]}, copy: 4 - stance},"),),
    "a rule": (feint("stance", "steps: {stance: secret()},") + "rules: {secret: {tags: [gm], result: 1d3}}",),
    "a modifier": (
        feint("stance", "steps: {stance: 0},") + "modifiers: {m: {to: feint.stance, add: 1d3, tags: [gm]}}",
    ),
    "a field": (feint("target.guard") + shift(ROLLED), "1, tags: [gm]"),
    "a maneuver": (feint("target.guard") + shift(ROLLED, "gm"), "1, tags: [quiet]"),
    "a condition": (
        feint("first(target.stance).n")
        + shift("{give: stance(n=1d3), to: actor}")
        + "conditions: {stance: {tags: [gm], fields: {n: integer}, until: {x: {before: round}}}}",
    ),
}


@pytest.mark.parametrize("name", HIDDEN)
def test_a_guess_at_a_hidden_roll_is_right_a_third_of_the_time(name):
    found = alley(*HIDDEN[name]).exact(best="us")
    assert found.settled and found.chances["us"] == pytest.approx(blind(5, 5), abs=1e-9)
    assert any("makes no use" in note for note in found.to_json()["notes"])
    verdicts = {one["name"]: one["verdict"] for one in found.best["choices"]}
    assert verdicts == {"jab": "sometimes", "feint": "sometimes", "pass": "never"} | dict.fromkeys(
        "123", "tied"
    )


def test_a_secret_of_the_set_up_is_guessed_at_without_trying_the_same_twice():
    game = alley(feint("target.guard", harm=5), "1d3, tags: [gm]")
    # It loses only if both guesses fail, and two jabs do 5 or 6 between them.
    chance = 1 - Fraction(1, 3) * Fraction(3, 36)
    assert game.exact(best="us").chances["us"] == pytest.approx(chance)
    assert game.start(seed=1).exact(best="us").chances["us"] == pytest.approx(chance)
    assert alley(feint("target.guard", harm=5), "1d3").exact(best="us").chances["us"] == pytest.approx(1)


def test_a_fight_that_is_under_way_is_worth_the_same_whatever_was_rolled_in_secret():
    chances = []
    for face in (1, 2, 3):
        fight = alley(GM_STEP).start(real_dice=True)
        fight.answer("feint")
        fight.answer([face])
        chances.append(fight.exact(best="us").chances["us"])

    def after(theirs):
        return blind(5, theirs) / 2 + sum(blind(5 - harm, theirs) for harm in (1, 2, 3)) / 6

    assert chances == pytest.approx([(after(2) + 2 * after(5)) / 3] * 3)


def test_a_secret_stays_one_when_it_is_passed_to_another_maneuver():
    seen, hidden = (alley(BLOCK, harm=harm).exact(best="us") for harm in ("1d3", "{value: 1d3, tags: [gm]}"))
    assert hidden.policies.chances["us"] - 1e-9 <= hidden.chances["us"] < seen.chances["us"] - 0.05
    assert "amount" in str(seen.best["situations"]) and "amount" not in str(hidden.best["situations"])
    # Not to block is no pass.
    assert {one["name"]: one["verdict"] for one in seen.best["choices"]}["pass"] == "never"


def test_where_best_play_is_not_settled_the_other_side_has_the_mirror_of_its_range():
    from rulewright.report.exact.advice import Advice
    from rulewright.report.exact.answers import Answer, Occasion
    from rulewright.simulate.exact.results import Settled
    from rulewright.simulate.tally import win

    def answer(chance, *more):
        settled = Settled({win("us"): chance, win("them"): 1 - chance}, {1: 1.0}, 0.0, 1, "")
        return Answer(Occasion("", ["us", "them"], 0, 9, None), settled, *more)

    found = answer(0.7, Advice("us", 0.8), answer(0.6))
    assert [*found.chance(win("us")), *found.chance(win("them"))] == pytest.approx([0.7, 0.8, 0.2, 0.3])


@pytest.mark.parametrize(("step", "is_idle"), [("{value: 1d3, tags: [gm]}", False), ("{value: 1d3}", True)])
def test_a_step_may_be_written_out_to_be_tagged(step, is_idle, tmp_path):
    (tmp_path / "alley.yaml").write_text(GAME.replace("GUARD", "1").replace("HARM", "1d3"))
    change = f"change: {{maneuvers: {{jab: {{steps: {{harm: {step}}}}}}}}}"
    (tmp_path / "mine.yaml").write_text(f"format: 1\nid: mine\nextends: [alley.yaml]\n{change}")
    assert ("no-effect" in [one.code for one in rulewright.lint(tmp_path / "mine.yaml")]) == is_idle


def test_where_the_best_guesses_are_not_proved_the_chance_is_still_of_play_that_does_not_peek():
    text = GAME.replace("GUARD", "1").replace("HARM", "1d3").replace("min: 0", "min: 0, tags: [gm]") + feint(
        "1d3"
    )
    book = rulewright.loads(text, limits=rulewright.Limits(exact_work=1_000_000))
    found = rulewright.Encounter.of(book, {"us": "tough", "them": "tough"}).exact(best="us")
    assert found.policies.settled and not found.settled
    assert found.policies.chances["us"] <= found.chances["us"] <= blind(5, 5)
    assert "does not peek" in found.to_json()["notes"][-1]
