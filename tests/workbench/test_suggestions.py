"""Every form opens with values that work, and a GM's own fighters can be picked."""

import shutil
from pathlib import Path

import pytest

import rulewright
from rulewright.book.shelf import bundled_books
from rulewright.workbench.asking.odds import odds
from rulewright.workbench.asking.outline import outline
from rulewright.workbench.asking.rolling import roll
from rulewright.workbench.asking.suggesting.jobs import suggest
from rulewright.workbench.asking.suggesting.telling import telling
from rulewright.workbench.calls import FieldError
from rulewright.workbench.state import Workbench
from web.serving import HOUSE_RULE

DUEL = f"""{HOUSE_RULE}
sheets:
  bow: {{arrows: {{type: integer, default: 2}}}}
roster:
  longbow: {{sheet: bow}}
  sling: {{sheet: bow, arrows: 1}}
  archer: {{sheet: fighter, bows: "[longbow]"}}
maneuvers:
  stab:
    tags: [action]
    inputs: {{target: {{type: fighter, from: "fight.fighters - [actor]"}}}}
    requires: {{near: abs(actor.x - target.x) <= 1, dizzy: target has dazed}}
    effects: {{hurt: {{set: target.health, to: value - 1d2}}}}
  loose:
    tags: [action]
    inputs: {{bow: {{type: bow, from: actor.bows}}}}
    costs: {{bow.arrows: 1}}
  patch:
    tags: [action]
    inputs: {{friend: {{type: fighter, from: "[f for f in fight.fighters if f.side == actor.side and f != actor]"}}}}
  mob: {{tags: [action], requires: {{crowd: count(fight.fighters) > 2}}}}
change: {{sheets: {{fighter: {{bows: {{type: list of bow, default: "[]"}}}}}}}}
"""
PARTY = """format: 1
party: The watch
books: [game.yaml]
members:
  Ann Lee: {from: guard, health: 20}
  Bo: ogre
  Cy: {health: 7}
  Di: wizard
"""
# Each takes a third fighter, a hold that one has on another, or the state of one item in a list.
ONLY_IN_A_FIGHT = {
    *("attack_together", "flank", "help_up", "auto_fire_hit", "disengage"),
    *("squeeze", "gasp", "break_free", "let_go", "release", "press", "break_lock", "leverage"),
    *("turn_aside", "improve_reaction", "pressing_injury", "reload", "repair"),
}


@pytest.fixture
def bench(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[1] / "web" / "books", tmp_path, dirs_exist_ok=True)
    (tmp_path / "mine.yaml").write_text(DUEL)
    (tmp_path / "watch.yaml").write_text(PARTY)
    monkeypatch.chdir(tmp_path)
    return Workbench(tmp_path, lambda *_: None)


def chances(study):
    field = study["fields"][0]
    return dict(zip(field["labels"]["exactly"], field["chances"]["exactly"][0][-1], strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("book", bundled_books())
def test_every_bundled_form_opens_with_values_that_work(bench, book):
    found = outline(bench, [book])
    names = [name for group in found["menu"] for name in group["options"]]
    assert sorted(names) == sorted(one["name"] for one in found["askable"])
    unworkable = set()
    for name in names:
        start = suggest(bench, name, {}, {}, [book])
        if start["works"]:
            assert odds(bench, name, start["inputs"], {}, [book], sample=30)["fields"] is not None
            assert roll(bench, [book], name, start["inputs"], {})
        else:
            unworkable.add(name)
    assert unworkable <= ONLY_IN_A_FIGHT
    assert not unworkable & set(found["menu"][0]["options"])


@pytest.mark.parametrize(
    ("what", "fixed", "inputs"),
    [
        ("check", {}, {"bonus": "0"}),
        ("strike", {}, {"actor": "guard", "target": "ogre"}),
        ("stab", {}, {"actor": "guard", "target": "ogre", "target.x": "4", "target.dazed": "1"}),
        (
            "stab",
            {"target.x": "9"},
            {"actor": "guard", "target": "ogre", "actor.x": "10", "target.dazed": "1"},
        ),
        ("loose", {}, {"actor": "archer", "bow": "longbow"}),
        ("loose", {"actor": "ogre"}, {"actor.bows": "[longbow]", "bow": "longbow"}),
        ("patch", {}, {"actor": "guard", "friend": "ogre", "friend.side": "first"}),
    ],
)
def test_it_changes_no_more_than_it_must(bench, what, fixed, inputs):
    assert suggest(bench, what, fixed, {}, ["mine.yaml"]) == {"inputs": inputs | fixed, "works": True}


def test_it_owns_up_when_nothing_works(bench):
    assert not suggest(bench, "mob", {}, {}, ["mine.yaml"])["works"]


def test_a_cost_can_draw_on_gear_that_is_given_by_name(bench):
    book = rulewright.load("mine.yaml")
    held = {"actor": "archer", "bow": "longbow"}
    assert book.roll("loose", held, of="first(actor.bows).arrows").result == 1
    assert book.roll(
        "loose", held | {"bow": "sling"}, of="[bow.arrows, first(actor.bows).arrows]"
    ).result == [0, 2]


def test_members_of_a_party_can_be_picked(bench):
    [party] = outline(bench, ["game.yaml"])["parties"]
    assert [name for _, name in party["members"]] == ["Ann Lee", "Bo", "Cy"]
    assert party["others"] == ["Di"]
    ann, bo, cy = (value for value, _ in party["members"])
    for target, health in ((ann, 20), (bo, 9), (cy, 7)):
        found = odds(
            bench, "strike", {"actor": "guard", "target": target}, {}, ["game.yaml"], of="target.health"
        )
        assert chances(found) == {str(health - blow): 0.25 for blow in (1, 2, 3, 4)}
    assert "Ann Lee" in str(roll(bench, ["game.yaml"], "strike", {"actor": bo, "target": ann}, {}))
    with pytest.raises(FieldError, match="no member called 'Ed'") as raised:
        odds(bench, "strike", {"actor": "Ed @ watch.yaml", "target": ann}, {}, ["game.yaml"])
    assert raised.value.field == "in.actor"


@pytest.mark.parametrize(("book", "typed", "mean"), [("d6", "5D+1", 18.5), ("d6", "3d+2", 12.5)])
def test_a_bare_pool_is_thrown(bench, book, typed, mean):
    found = odds(bench, typed, {}, {}, [book])
    assert found["fields"][0]["means"] == [[pytest.approx(mean)]]
    assert "thrown" in found["notes"][0]


@pytest.mark.parametrize(
    ("name", "over", "values"),
    [
        ("skill", "2D-4D", ["2D", "3D", "4D"]),
        ("skill", "2D+1 – 3D+1", ["2D+1", "3D+1"]),
        ("skill", "4D-1D,4D-1", ["4D-1D", "4D-1"]),
        ("difficulty", "5 to 7", ["5", "6", "7"]),
        ("difficulty", "5-15:5,20", ["5", "10", "15", "20"]),
        ("difficulty", "7-5", ["7", "6", "5"]),
    ],
)
def test_a_range_may_have_a_dash(bench, name, over, values):
    found = odds(bench, "check", {"skill": "2D", "difficulty": "5"}, {}, ["d6"], vary=name, over=over)
    assert list(found["varied"][1]) == values


def test_one_value_to_vary_over_gets_a_hint(bench):
    found = odds(bench, "check", {"difficulty": "5"}, {}, ["d6"], vary="skill", over="2D-1")
    assert ".." in found["notes"][0]


@pytest.mark.parametrize(
    ("written", "what", "switched"),
    [
        ("modifiers: {aimed: {to: check.bonus, add: 2, optional: true}}", "check", {"aimed": "true"}),
        ("change: {modifiers: {helped: {add: 3}}}", "check", {"helped": "true"}),
        ("modifiers: {heavy: {to: strike.blow, add: 2, optional: true}}", "strike", {"heavy": "true"}),
        (
            "modifiers: {easy: {to: strike.blow, when: target has dazed, add: 2}}",
            "strike",
            {"target.dazed": "1"},
        ),
        (
            "change: {rules: {check: {inputs: {rushed: {type: boolean, default: false}},"
            " steps: {total: if rushed then previous - 2 else previous}}}}",
            "check",
            {"rushed": "true"},
        ),
        ("change: {constants: {usual_target: 9}}", "check", {}),
        ("change: {roster: {ogre: {health: 2}}}", "strike", {}),
        ("rules: {luck: {result: 1d6}}", "luck", {}),
        ("", "check", {}),
    ],
)
def test_before_and_after_asks_what_shows_the_change(bench, written, what, switched):
    found = telling(bench, "mine.yaml", HOUSE_RULE + written, None, {})
    assert (found["what"], found["switched"]) == (what, switched)


def test_a_switch_that_the_gm_has_set_is_left_alone(bench):
    text = HOUSE_RULE + "modifiers: {aimed: {to: check.bonus, add: 2, optional: true}}"
    assert telling(bench, "mine.yaml", text, "check", {"bonus": "1"})["switched"] == {"aimed": "true"}
    assert telling(bench, "mine.yaml", text, "check", {"bonus": "1", "aimed": "false"})["switched"] == {}


def test_nothing_is_switched_on_in_a_rule_that_has_no_before(bench):
    found = telling(bench, "game.yaml", Path("game.yaml").read_text(), None, {})
    assert (found["what"], found["switched"]) == ("check", {})
