"""The odds of an option run to the end of the action that it is part of."""

from fractions import Fraction
from pathlib import Path

import pytest

import rulewright
from rulewright import CancelledError, Encounter, InputError, LimitError

BOOK = Path(__file__).with_name("ambush.yaml")


def started(*answers):
    book = rulewright.load(BOOK)
    fight = Encounter.of(book, {"a": "scout(luck=1)", "b": "scout"}).start(seed=1, real_dice=True)
    for answer in answers:
        fight.answer(answer)
    return fight


def drops(fight, answer, **how):
    saved = fight.dumps()
    odds = fight.odds(answer, of="target.out", **how)
    assert fight.dumps() == saved
    return odds[True]


@pytest.mark.parametrize(
    ("answers", "option", "chance"),
    [
        # A guard of 2, and 1 for the flinch, and 1 or 2 for ducking.
        ((), "shoot", Fraction(11, 40)),
        (("shoot",), "duck", Fraction(11, 40)),
        (("shoot",), "pass", Fraction(7, 20)),
        (("shoot", "pass"), "flinch", Fraction(7, 20)),
        (("shoot", "pass"), "pass", Fraction(8, 20)),
        (("shoot", "duck", [2]), "pass", Fraction(6, 20)),
        (("shoot", "pass", "pass", [9]), "press", Fraction(3, 4)),
        (("shoot", "pass", "pass", [9]), "pass", Fraction(1, 2)),
    ],
)
def test_each_option_has_its_chance_to_drop_the_target(answers, option, chance):
    fight = started(*answers)
    assert drops(fight, option) == chance
    assert abs(drops(fight, option, sample=1500, seed=1) - chance) < 0.05


def test_a_reaction_tells_all_that_changes_and_its_actor_is_who_reacts():
    fight = started("shoot", "pass")
    assert fight.odds("flinch", of="actor.guard")[3] == 1
    assert sorted(map(len, fight.odds("flinch"))) == [1, 2]


def test_an_option_within_an_action_still_has_its_own_steps():
    assert started("shoot", "pass", "pass", [9]).odds("press", of="effort").mean == 2


def test_a_choice_in_the_middle_of_a_roll_is_estimated_from_the_faces_so_far():
    fight = started("shoot", "pass", "pass", [2])
    with pytest.raises(LimitError, match="middle of a roll"):
        drops(fight, "yes")
    assert drops(fight, "no", sample=20) == 0
    # Half of the d2, and then half of the d4.
    assert abs(drops(fight, "yes", sample=300, seed=1) - Fraction(1, 4)) < 0.1
    with pytest.raises(InputError, match="not one of the choices"):
        drops(fight, "perhaps", sample=1)


def test_dice_have_no_odds():
    with pytest.raises(InputError, match="none is on offer"):
        started("shoot", "duck").odds("roll")


def test_stopping_leaves_the_fight_as_it_was():
    fight = started("shoot")
    saved = fight.dumps()
    with pytest.raises(CancelledError):
        fight.odds("duck", sample=10**7, progress=lambda *_: True)
    assert fight.dumps() == saved
    assert drops(fight, "pass") == Fraction(7, 20)


def test_a_refusal_says_what_can_be_typed_where_it_was_asked(run, write):
    throw = "rules: {throw: {steps: {huge: 1d10000000}, result: huge}}"
    write("big.yaml", BOOK.read_text().replace("aim: 1d10", "aim: throw()") + throw)
    with pytest.raises(LimitError) as raised:
        rulewright.load("big.yaml").odds("shoot", {"actor": "scout", "target": "scout"})
    told = {
        "sample=10000": str(raised.value),
        "--sample 10000": run(*["odds", "-b", "big.yaml", "shoot", "actor=scout", "target=scout"]).stderr,
        "'sample 10000'": run(
            *["fight", "-b", "big.yaml", "--side", "a=scout", "--side", "b=scout"], input="odds shoot\n"
        ).stderr,
    }
    for advice, text in told.items():
        assert "step 'huge' of rule 'throw'" in text
        assert advice in text
        assert "requires" not in text
        assert ("Limits" in text) == (advice == "sample=10000")


def test_what_is_asked_of_a_reaction_is_mended_in_its_own_words():
    with pytest.raises(InputError, match=r"(?s)the action under way has no .*target\.out"):
        started("shoot").odds("pass", of="out")
