"""The page's exact answers."""

import json
import shutil

import pytest

from simulate.bouts import LUNGE, jab, red_wins
from simulate.duels import BOOKS
from workbench.night_bench import group, plan, side, subject
from workbench.party_bench import Refused


@pytest.fixture
def bout(desk, tmp_path):
    shutil.copytree(BOOKS, tmp_path, dirs_exist_ok=True)
    sides = side("red", group("Ann", from_="fencer")), side("blue", group("Bo", from_="fencer"))
    return lambda **more: subject(plan(["lunge.yaml"], *sides, **more))


def test_best_play_is_compared_with_the_rules_underneath(desk, bout):
    found = desk.ask("exact", subject=bout(), best="Red", compare=True)
    truths = [f"{float(one):.4%}" for one in (red_wins(), red_wins(blows=(jab(), LUNGE)))]
    assert found["panels"][0]["rows"][1][:3] == ["won by red", *truths]
    assert "Ann should choose 'Lunge Bo'" in found["hints"][1][0]
    with pytest.raises(Refused, match="did you mean 'blue'"):
        desk.ask("exact", subject=bout(), best="bleu")


def test_a_table_is_told_as_it_grows_and_names_no_flag(desk, bout, monkeypatch):
    monkeypatch.setattr("rulewright.workbench.encounters.exactly._SECONDS_BETWEEN_RESULTS", -1)
    told = []
    desk.bench.report = lambda what, done, total, partial: told.append(partial)
    found = desk.ask("exact", subject=bout(rounds="5"), vary="Bo.health", over="2..4")
    assert "limit of 5 rounds" in found["notes"][-1]
    assert "--" not in json.dumps(found)
    assert next(filter(None, told))["shortfall"].startswith("Stopped at Bo.health=2")
    assert not any(one["summary"] or one["is_whole"] for one in told if one)
