"""`lint` on encounter files."""

import pytest

import rulewright

GAME = """\
format: 1
id: game
extends: [play]
constants: {reach: 1}
change:
  sheets:
    fighter: {health: {type: integer, default: 5, min: 0, max: 9}}
roster: {guard: {sheet: fighter}}
maneuvers:
  hit: {tags: [action], effects: {hurt: {set: actor.health, to: value - reach}}}
"""
SIDES = "sides:\n  a: {Ann: guard}\n  b: {Bob: guard}\n"


@pytest.fixture
def linted(write):
    write("game.yaml", GAME)

    def linted(body, books="../game.yaml"):
        write("fights/one.yaml", f"format: 1\nencounter: One\nbooks: [{books}]\n{body}")
        return rulewright.lint("fights/one.yaml")

    return linted


@pytest.mark.parametrize(
    ("body", "code", "line", "said"),
    [
        (SIDES + "  c: {Cy: gaurd}", "unknown-name", 7, "did you mean 'guard'?"),
        (SIDES + "  c: {Cy: {from: guard, helth: 2}}", "unknown-input", 7, "did you mean 'health'?"),
        (SIDES + "  c: {Cy: {from: guard, health: 10}}", "out-of-bounds", 7, "9"),
        (SIDES + "  c: {Cy: {from: guard, count: many}}", "type", 7, "whole number"),
        (SIDES + "  c: {Cy: {from: guard, count: 5000}}", "limit", 7, "'fighters' limit"),
        (SIDES + "  c: {Cy: 3*guard}", "type", 7, "{from: guard, count: 3}"),
        (SIDES + "  c: {Cy: 2 guards}", "type", 7, "{from: guard, count: 2}"),
        (SIDES + "  c: {Cy: guard x4}", "type", 7, "{from: guard, count: 4}"),
        (SIDES + "  c: {Cy: {form: guard}}", "unknown-input", 7, "did you mean 'from'?"),
        (SIDES + "  c: {Cy: {from: guard, Count: 2}}", "unknown-input", 7, "did you mean 'count'?"),
        (SIDES + "  c: {Ann: guard}", "name-taken", 7, "two fighters"),
        (SIDES + "  c: {Cy: {from: guard, count: 0}}", "no-effect", 7, "not in the fight"),
        (SIDES + "set: {raech: 2}", "unknown-name", 7, "did you mean 'reach'?"),
        (SIDES + "policies: {Anne: {hit: 1}}", "unknown-name", 7, "did you mean 'Ann'?"),
        (SIDES + "policies: {a: {turn: 1}}", "no-effect", 7, "never asked"),
        (SIDES + "rounds: 0", "no-fight", 7, "first round"),
        (SIDES + "round: 3", "unknown-key", 7, "'rounds'"),
        ("sides:\n  a: {Ann: guard}", "no-fight", 4, "only one side"),
        (SIDES + "rounds: 3  # rulewright: ignore no-fight", "unused-suppression", 7, "no-fight"),
    ],
)
def test_a_mistake_is_found_in_the_encounter(linted, body, code, line, said):
    (found,) = linted(body)
    assert (found.code, found.file.replace("\\", "/"), found.line) == (code, "fights/one.yaml", line)
    assert said in f"{found.message} {found.hint}"


def test_a_sound_encounter_is_clean(linted):
    assert linted(SIDES + "set: {reach: 2}\npolicies: {a: {hit: 1}}") == []
    assert linted("sides:  # rulewright: ignore no-fight\n  a: {Ann: guard}") == []


def test_its_books_must_be_there_and_load(linted, write):
    (missing,) = linted(SIDES, "../gmae.yaml")
    assert (missing.code, missing.line, missing.hint) == ("missing-book", 3, "did you mean '../game.yaml'?")
    write("game.yaml", GAME.replace("- reach", "- raech"))
    assert [(one.code, one.file) for one in linted(SIDES)] == [("unknown-name", "game.yaml")]
    assert len(rulewright.lint(".")) == 1


def test_its_books_may_clash(linted, write):
    for number in (2, 3):
        write(
            f"{number}.yaml",
            f"format: 1\nid: b\nextends: game.yaml\nchange: {{constants: {{reach: {number}}}}}",
        )
    assert [one.code for one in linted(SIDES, "../2.yaml, ../3.yaml")] == ["clash"]
    assert linted(SIDES + "# rulewright: ignore-file clash", "../2.yaml, ../3.yaml") == []


def test_a_bundled_encounter_goes_by_its_name(run):
    result = run("lint", "--strict", "barrow-door")
    assert (result.exit_code, result.stderr) == (0, "0 errors, 0 warnings\n")
