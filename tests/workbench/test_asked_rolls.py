"""A maneuver that is rolled on its own asks its choices."""

import pytest

from rulewright import InputError
from rulewright.workbench.asking.rolling import roll
from rulewright.workbench.state import Workbench

pytestmark = pytest.mark.slow


@pytest.fixture
def shot(tmp_path):
    bench = Workbench(tmp_path, lambda *_, **__: None)
    inputs = {"actor": "smuggler", "target": "stormtrooper"}
    return lambda **how: roll(bench, ["ffg"], "combat_check", inputs, {}, **how)


def test_what_a_roll_leaves_is_spent_only_when_asked(shot):
    how = {"real_dice": True, "asks_choices": True}
    asked = shot(**how, answers=["2 successes, 3 advantage, 1 threat"])["question"]
    assert [(one.name, one.value) for one in asked["left"]] == [("advantage", "2"), ("triumph", "0")]
    assert sum(option["is_suggested"] for option in asked["options"]) == 1
    assert "2 Successes and 2 Advantage" in asked["events"][-1]["text"]
    # Damage 7 and 2 Successes, less soak 5.
    passed = shot(**how, answers=["2 success, 2 advantage", "pass"])
    assert passed["result"] == [["", "Stormtrooper: wounds from 0 to 4"]]
    with pytest.raises(InputError, match="no longer one of the choices"):
        shot(**how, answers=["2 success, 2 advantage", "juggle"])


def test_a_roll_that_changes_nothing_is_headed_by_its_story(shot):
    [[label, headline]] = shot(real_dice=True, answers=["1 failure"])["result"]
    assert label == "nothing changes"
    assert "miss" in headline


@pytest.mark.parametrize("seed", range(4))
def test_taking_every_suggestion_is_leaving_it_to_the_book(shot, seed):
    answers = []
    while asked := (rolled := shot(asks_choices=True, answers=answers, seed=seed)).get("question"):
        answers.append(next(option["answer"] for option in asked["options"] if option["is_suggested"]))
    assert rolled["result"] == shot(seed=seed)["result"]
