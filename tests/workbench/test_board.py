"""What the fight screen is told: the options, the places, and how everyone stands."""

import re
import shutil

import pytest

from rulewright.base.errors import InputError
from rulewright.workbench.encounters import building as encounters
from rulewright.workbench.fights import fighting
from rulewright.workbench.fights.setting_up import offers
from rulewright.workbench.state import Workbench
from web.serving import BOOKS
from workbench.skirmish import SKIRMISH, YARD


class Table:
    def __init__(self, folder, encounter):
        (folder / "night.yaml").write_text(encounter)
        self.bench = Workbench(folder, lambda *_, **__: None)
        plan = encounters.open_encounter(self.bench, "night.yaml")["plan"]
        self.file = encounters.start(self.bench, plan, [], False)["file"]
        self.board = fighting.look(self.bench, self.file)

    def step(self, move, *words):
        self.board = fighting.step(self.bench, self.file, self.board["version"], move, list(words))

    def until(self, is_wanted):
        while not is_wanted(self.board["question"]):
            is_turn = self.board["question"]["subject"] == "turn"
            self.step("answer", "pass" if is_turn else self.board["question"]["suggestion"])

    def turn_of(self, name):
        self.until(lambda asked: (asked["who"], asked["subject"]) == (name, "turn"))

    @property
    def offered(self):
        return {one["maneuver"]: one for one in self.board["question"]["maneuvers"]}

    def places(self, maneuver):
        found = fighting.places(self.bench, self.file, self.offered[maneuver]["options"][0]["answer"])
        return {tuple(one["at"]): one for one in found}

    def value(self, formula):
        return fighting.opened(self.bench, self.file)[0].value(formula)

    def card(self, name):
        sheet = next(one for one in self.board["fighters"] if one["name"] == name)
        return {one.name: (one.value, one.most) for one in sheet["glance"]}


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(BOOKS / "game.yaml", tmp_path)
    (tmp_path / "skirmish.yaml").write_text(SKIRMISH)
    return lambda encounter=YARD: Table(tmp_path, encounter)


def duel(book, one, other):
    return f"format: 1\nencounter: Duel\nbooks: [{book}]\nsides:\n  red: {{Ann: {one}}}\n  blue: {{Bo: {other}}}\n"


def test_names_keep_their_apostrophes_and_hyphens(table):
    yard = table(
        YARD.replace("Ann", "Zoë O'Hara").replace("Cy: ogre", "Will-o'-wisp: {from: ogre, count: 2}")
    )
    yard.step("add", "Jean-Luc", "red", "guard")
    yard.step("set", "Zoë_O_Hara.health", "2")
    board = fighting.look(yard.bench, yard.file)
    assert {"Zoë O'Hara", "Will-o'-wisp 2", "Jean-Luc"} <= set(board["names"].values())
    story = " ".join(event["text"] for event in board["events"])
    assert "Zoë O'Hara" in story
    assert "Jean-Luc joins" in story
    assert "O Hara" not in str(board)
    yard.step("answer", board["question"]["suggestion"])


def test_options_are_ranked_by_policy_and_then_by_what_this_fighter_did(table):
    yard = table()
    assert list(yard.offered) == ["strike", "step", "lob", "jab", "brace"]
    assert [(one["title"], one["why"]) for one in yard.board["question"]["barred"]] == [
        ("Nap", "They are wide awake.")
    ]
    yard.step("answer", "brace")
    assert list(yard.offered)[1] == "step"
    yard.turn_of("Ann")
    assert list(yard.offered) == ["strike", "brace", "step", "lob", "jab"]


def test_a_path_goes_round_what_is_in_the_way_and_is_one_undo(table):
    yard = table()
    yard.turn_of("Bo")
    places = yard.places("step")
    near = {(x, y) for x in range(-1, 8) for y in range(-2, 7) if 0 < abs(x - 3) + abs(y - 2) <= 3}
    assert set(places) == near - {(2, 3)}
    assert places[1, 3]["answers"] == ("step way=west", "step way=west", "step way=south")
    yard.step("go", *places[1, 3]["answers"])
    assert yard.value("[Bo.x, Bo.y, Bo.paces]") == [1, 3, 0]
    yard.step("undo")
    assert (yard.value("[Bo.x, Bo.y, Bo.paces]"), yard.board["redo"]) == (
        [3, 2, 3],
        "Bo: Step: west, and 2 more",
    )
    yard.step("redo")
    assert yard.value("[Bo.x, Bo.y]") == [1, 3]


def test_a_path_stops_when_someone_else_is_asked(table, tmp_path):
    trip = "  trip: {after: step, policy: 1, requires: {foe: event.actor.side != actor.side}}\n"
    (tmp_path / "skirmish.yaml").write_text(SKIRMISH.replace("  brace:\n", f"{trip}  brace:\n"))
    yard = table()
    yard.step("go", *yard.places("step")[5, 1]["answers"])
    assert (yard.value("Ann.x"), yard.board["question"]["who"], yard.board["up"]) == (4, "Cy", "Ann")


def test_an_area_says_whom_it_catches_even_if_the_book_would_aim_it_out_of_reach(table, tmp_path):
    (tmp_path / "skirmish.yaml").write_text(SKIRMISH.replace("default: actor.x,", "default: 40,"))
    places = table().places("lob")
    assert (places[6, 1]["caught"], places[5, 1]["caught"]) == (["Cy"], [])
    assert places[6, 2]["barred"] == "That is too far to lob."
    assert sum(not one["barred"] for one in places.values()) == 25


def test_text_for_an_input_loses_the_quotes_that_hold_it_together(table, tmp_path):
    vow = "  vow: {tags: [action], inputs: {to: {type: text, default: win}}, effects: {say_so: {set: actor.motto, to: to}}}\n"
    (tmp_path / "skirmish.yaml").write_text(SKIRMISH.replace("  brace:\n", f"{vow}  brace:\n"))
    yard = table()
    yard.step("go", 'vow to="keep the king\'s peace"')
    assert yard.value("Ann.motto") == "keep the king's peace"


def test_a_step_from_a_page_that_is_behind_is_refused(table):
    yard = table()
    seen = yard.board["version"]
    yard.step("answer", "brace")
    with pytest.raises(InputError, match="moved on elsewhere"):
        fighting.step(yard.bench, yard.file, seen, "answer", ["brace"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("book", "entry", "pace"),
    [("d20", "{from: warrior, speed: 30}", 30), ("d6", "{from: thug, move: 10}", 10)],
)
def test_places_on_a_line_are_those_within_a_move(table, book, entry, pace):
    line = table(duel(book, entry, entry))
    line.turn_of("Ann")
    start, places = line.value("Ann.place"), line.places("move")
    assert set(places) == {(start + away,) for away in range(-pace, pace + 1) if away}
    line.step("go", *places[start - 4,]["answers"])
    assert line.value("Ann.place") == start - 4


@pytest.mark.slow
def test_a_card_shows_what_was_brought_in_and_what_is_left(table):
    ann = "{from: smuggler, wounds: 6, strain: 2, wound_threshold: 18, strain_threshold: 12}"
    alley = table(duel("ffg", ann, "{from: thugs, size: 4, wound_threshold: 5, wounds: 6}"))
    alley.step("set", "Ann.stimpacks", "7")
    alley.step("set", "Ann.engagement", "3")
    assert list(alley.card("Ann").items())[:2] == [("wounds", ("6", "18")), ("strain", ("2", "12"))]
    assert list(alley.card("Bo").items())[:2] == [("wounds", ("6", "20")), ("members", ("3", "4"))]
    assert not {"members", "engagement"} & {*alley.card("Ann")}
    assert table(duel("d6", "{from: smuggler, weapon.ammo: 3}", "thug")).card("Ann")[
        "heavy blaster pistol ammo"
    ] == ("3", "25")
    grid = table(duel("bounty", "stormtrooper", "stormtrooper"))
    grid.turn_of("Ann")
    grid.step("set", "Ann.squares", "2")
    grid.step("set", "Bo.weapons.1.ammo", "1")
    assert (grid.card("Ann")["squares"][0], grid.card("Bo")["blaster rifle ammo"]) == ("2", ("1", "3"))


@pytest.mark.slow
def test_what_is_usual_is_no_news_and_what_is_unlikely_waits_for_its_policy(table):
    bay = table(duel("d6-house", "smuggler", "{from: civilian, wounds: 2}"))
    bay.turn_of("Ann")
    assert bay.offered["give_up"]["is_unlikely"]
    assert (bay.value("Ann.planned"), "planned" in bay.card("Ann")) == (0, False)
    bay.turn_of("Bo")
    assert not bay.offered["give_up"]["is_unlikely"]


@pytest.mark.slow
def test_a_thing_has_the_pattern_that_it_had_in_the_encounter(table):
    grid = table(duel("bounty", "stormtrooper", "stormtrooper"))
    grid.step("set", "fight.blocks", "[block(x=1, y=9, cover=full), block(x=2, y=9, cover=half)]")
    brushes = [kind["values"]["cover"] for kind in offers(grid.bench, ["bounty"])["things"]]
    assert [brushes[thing["kind"]] for thing in grid.board["map"]["things"]] == ["full", "half"]


@pytest.mark.slow
def test_points_are_spent_with_their_roll_in_view(table):
    alley = table(duel("ffg", "smuggler", "hired_gun"))
    alley.turn_of("Ann")
    assert alley.board["question"]["roll"] is None
    alley.step("dice", "real")
    alley.step("answer", alley.offered["combat_check"]["options"][0]["answer"])
    while (asked := alley.board["question"])["subject"] != "resolve_attack":
        if asked["kind"] != "dice":
            alley.step("answer", "pass")
            continue
        # Every good die shows two Advantage, and every bad one is blank.
        handful = fighting.opened(alley.bench, alley.file)[0].pending.dice
        face = re.search(r"(\d+) advantage and advantage", handful.legend)
        alley.step("answer", " ".join([face[1] if face else "1"] * handful.count))
    shown = [face for line in flat(asked["roll"]["trace"]) for die in line["dice"] for face in die["shows"]]
    assert ("advantage", str(2 * shown.count("advantage+advantage"))) in [one[:2] for one in asked["left"]]
    assert "advantage+advantage" in shown


def flat(lines):
    return [one for line in lines for one in (line, *flat(line["steps"]))]
