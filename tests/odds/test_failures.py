"""An error counts only if some roll reaches it, and then comes with its probability and dice that show it."""

import re
from pathlib import Path

import pytest

import rulewright

BOOK = """
format: 1
id: faulty
dice:
  D: {faces: [1, 2, 3, 4, 5, 6]}
tables:
  gappy: {key: integer, value: integer, rows: {2-5: 1, 7-13: 2}}
rules:
  guarded:
    steps: {thrown: 1d6, share: 6 / (thrown - 1)}
    result: if thrown > 1 then share else 0
  narrowing:
    doc: Its share can be worked out as soon as the first die is known, but only some rolls need it.
    inputs: {least: integer}
    steps: {first: 1d20, second: 1d20, share: floor(20 / (first - 1)), enough: first >= least}
    result: if enough then second + share + second else second
  tries:
    inputs: {made: {type: integer, default: 1}}
    repeat: {while: d6 > 1, with: {made: made + 1}}
    result: made
  stuck:
    inputs: {at: integer}
    repeat: {while: at > 2, with: {at: if at == 6 then 6 else 1d6}}
    result: at
"""


@pytest.fixture(scope="module")
def book():
    return rulewright.loads(BOOK)


@pytest.mark.parametrize(
    ("what", "code", "how_often"),
    [
        ("1 / (1d6 - 1)", "division-by-zero", "with probability 1/6 "),
        ("1 / (10d6 - 60)", "division-by-zero", f"with probability 1/{6**10} "),
        ("1 / (1d100 * 100 + 1d100 - 7731)", "division-by-zero", "with probability 1/10000 "),
        ("gappy[2d6]", "no-row", "with probability 5/36 "),
        ("item(faces(3d6), 1d4)", "bad-value", "with probability 1/4 "),
        ("narrowing(1)", "division-by-zero", "with probability 1/20 "),
        ("1 / (1d6! - 20)", "division-by-zero", f"about {100 / 6**4:.3g}%"),
        ("1 / (tries() - 30)", "division-by-zero", f"about {100 * 5**29 / 6**30:.3g}%"),
        ("1 / (400d6 - 1400)", "division-by-zero", "about 1.17%"),
    ],
)
def test_an_error_that_a_roll_can_reach(book, what, code, how_often):
    with pytest.raises(rulewright.RollError) as raised:
        book.odds(what)
    (found,) = raised.value.diagnostics
    assert found.code == code
    assert how_often in found.message
    faces = re.search(r"--dice ([0-9,]+)", found.message)[1]
    with pytest.raises(rulewright.RollError) as again:
        book.roll(what, dice=[int(face) for face in faces.split(",")])
    assert again.value.diagnostics[0].code == code


@pytest.mark.parametrize(
    ("what", "options"),
    [
        ("guarded", {}),
        ("narrowing(2)", {}),
        ("if 1d6 > 6 then 1 / 0 else 1", {}),
        ("gappy[1d6 + 6]", {}),
        ("1d6", {"of": "1 / (result - 1)", "given": "result > 1"}),
        ("stuck(1)", {}),
    ],
)
def test_an_error_that_no_roll_reaches(book, what, options):
    assert sum(book.odds(what, **options).values()) == 1


def test_a_loop_that_sometimes_cannot_stop(book):
    with pytest.raises(rulewright.RulewrightError, match=r"rule 'stuck' can never stop.* probability 1/3 "):
        book.odds("stuck(3)")


@pytest.mark.parametrize("way", ["roll", "odds"])
def test_a_die_that_turns_out_to_always_explode_names_its_rule(way):
    book = rulewright.loads("format: 1\nid: x\nrules: {burst: {inputs: {n: integer}, result: 1d(n)!}}")
    with pytest.raises(rulewright.RollError, match=r"rule 'burst', .* never stop"):
        getattr(book, way)("burst(1)")


def test_a_die_that_always_explodes(book):
    with pytest.raises(rulewright.RulewrightError, match="never stop"):
        book.odds("1d1!")
    house = "format: 1\nid: house\nextends: [base]\nchange: {dice: {D: {explode: [1, 2, 3, 4, 5, 6]}}}"
    with pytest.raises(rulewright.BookError, match="never stop"):
        rulewright.load("house", resolver={"base": BOOK, "house": house}.get)


@pytest.fixture(scope="module")
def cramped():
    path = Path(__file__).parents[2] / "tools" / "bench_odds" / "too_big.yaml"
    return rulewright.load(path, limits=rulewright.Limits(odds_work=300_000, outcomes=20_000))


@pytest.mark.parametrize(
    ("what", "step"),
    [
        ("100000d6", "the formula"),
        ("faces(30d20)", "the formula"),
        ("symbols(40y + 40r)", "step 'thrown' of rule 'symbols'"),
        ("tangle(100)", "the result of rule 'tangle'"),
        ("duel(1000, 1000)", "the loop of rule 'duel'"),
        ("drift(2)", "the loop of rule 'drift'"),
        # Few outcomes, but each is heavy.
        ("1d10000 * 10^990", "the formula"),
        ("1d130 / 1d130", "the formula"),
        ("[x * 10^990 for x in range(1, 1d200)]", "the formula"),
    ],
)
def test_too_big_names_the_step_and_offers_a_sample(cramped, what, step):
    with pytest.raises(rulewright.LimitError) as raised:
        cramped.odds(what)
    (found,) = raised.value.diagnostics
    assert found.message.startswith(step)
    assert "--sample" in found.hint


def test_what_is_too_big_can_be_sampled(cramped):
    low, high = cramped.odds("ruin(10, 20)", sample=400, seed=1).interval(True)
    assert low < 0.5 < high


def test_progress_names_the_step_and_can_stop_the_work():
    book, heard = rulewright.load(Path(__file__).with_name("known_odds.yaml")), []

    def interrupt(progress):
        heard.append(progress)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        book.odds("duel(1000, 1000)", progress=interrupt)
    assert "rule 'duel'" in heard[0].step
    assert 0 < heard[0].done < heard[0].limit
    assert float(book.odds("duel(30, 30)")[True]) == pytest.approx(0.553939609336)
