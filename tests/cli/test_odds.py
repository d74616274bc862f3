import csv
import io
import sys
import time

import pytest

from cli import small_game
from rulewright.cli import terminal

table = small_game.table

ATTACK = "odds -b game.yaml attack skill=1D"


def figures(lines):
    return [line.rstrip("▏▎▍▌▋▊▉█# ") for line in lines]


def test_numbers_have_all_three_views_a_mean_and_a_spread(table):
    lines = figures(table.lines("odds 2d6"))
    assert lines[2] == "result exactly fraction at least at most"
    assert "7 16.67% 1/6 58.33% 58.33%" in lines
    assert lines[-1] == "mean 7, spread 2.42, from 2 to 12"


@pytest.mark.parametrize(("view", "row"), [("--at-least", "10 16.67% 1/6"), ("--at-most", "10 91.67% 11/12")])
def test_one_view(table, view, row):
    assert row in figures(table.lines(f"odds 2d6 {view}"))


def test_a_ladder_keeps_its_order_and_all_its_words(table):
    rows = [line.split()[:3] for line in table.lines("odds -b game.yaml rest")[3:]]
    assert rows == [
        ["unhurt", "50.00%", "1/2"],
        ["stunned", "50.00%", "1/2"],
        ["wounded", "0%", "0"],
        ["killed", "0%", "0"],
    ]


def test_a_small_record_is_shown_jointly(table):
    lines = figures(table.lines(ATTACK))
    assert lines[2:5] == ["hit outcome chance fraction", "no unhurt 50.00% 1/2", "yes unhurt 16.67% 1/6"]


def test_a_large_record_is_shown_field_by_field(table):
    table.over("rules: {both: {steps: {a: 1d6, b: 1d4}, result: [a, b]}}")
    lines = figures(table.lines("odds -b mine.yaml both"))
    assert {"6 16.67% 1/6 16.67% 100%", "4 25.00% 1/4 25.00% 100%"} <= set(lines)
    assert "6 4 4.17% 1/24" in figures(table.lines("odds -b mine.yaml both --all"))


def test_a_field_with_one_value_needs_no_table(table):
    table.over("rules: {both: {steps: {a: 1d20, b: 4}, result: [a, b]}}")
    lines = table.lines("odds -b mine.yaml both")
    assert "The same every time: b 4." in lines
    assert not any(line.startswith("b ") for line in lines)


def test_of_given_with_and_set(table):
    odds = table.json(f"{ATTACK} --with flank --set usual=11 --given hit --of aim")
    assert [(one["value"], one["probability"]) for one in odds["outcomes"]] == [(11, "2/3"), (12, "1/3")]
    assert (odds["mean"], odds["exact"], odds["error_bound"]) == ("34/3", True, 0.0)


def test_an_endless_tail_is_folded_and_owned_up_to(table):
    lines = table.lines("odds d6!")
    assert len(lines) < 30
    assert "rarest are cut off" in lines[-1]
    assert len(table.lines("odds d6! --all")) > 70


def test_csv_lists_every_outcome(table):
    rows = list(csv.DictReader(io.StringIO(table.text("odds 1d200-101 --format csv"))))
    assert len(rows) == 200
    assert rows[1] == {
        "value": "-99",
        "probability": "1/200",
        "decimal": "0.005",
        "at_least": "0.995",
        "at_most": "0.01",
    }


def test_a_books_text_stays_text(table):
    table.over("""tables: {t: {key: integer, value: text, rows: {1: "=A1|<b>\\e", 2: plain}}}""")
    asked = "odds -b mine.yaml t[d2]"
    assert "\n'=A1|<b>\\x1b,1/2" in table.text(f"{asked} --format csv")
    assert r"| =A1\|\<b\>\\x1b | 50.00% | 1/2 |" in table.text(f"{asked} --format markdown")
    assert "=A1|<b>\\x1b" in table.text(asked)


def test_bars_suit_the_console(table):
    assert "█" in table.text("odds 2d6")
    plain = table.text("odds 2d6", charset="cp1252")
    assert plain.isascii()
    bars = [line.count("#") for line in plain.splitlines()[3:9]]
    assert bars == pytest.approx([40 * ways / 6 for ways in range(1, 7)], abs=0.5)


def test_a_narrow_terminal_is_not_overrun(table, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    assert max(map(len, table.text("odds 3d6").splitlines())) <= 60


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_colour_is_for_terminals_that_want_it(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    assert terminal.pen().paint("#") == "#"
    monkeypatch.setattr(sys, "stdout", Terminal())
    assert "\x1b[" in terminal.pen().paint("#")
    monkeypatch.setenv("NO_COLOR", "1")
    assert terminal.pen().paint("#") == "#"


def test_progress_is_shown_on_a_terminal_and_wiped(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", 0.01)
    with terminal.showing_progress() as status:
        status.cell(2, 9)
        for _ in range(1000):
            if "2 of 9" in screen.getvalue():
                break
            time.sleep(0.01)
    *_, shown, wiped, rest = screen.getvalue().split("\r")
    assert "2 of 9" in shown
    assert (wiped, rest) == (" " * len(shown), "")


def test_an_interruption_ends_it_cleanly(table, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("rulewright.ask.asking.odds", interrupted)
    result = table.run("odds 3d6")
    assert (result.exit_code, result.output.strip()) == (130, "stopped")


def test_a_sample_says_so_and_gives_intervals(table):
    asked = "odds 'd4 == 1' --sample 4000 --seed 3"
    lines = table.lines(asked)
    assert lines == table.lines(asked)
    assert "Sampled, not exact: 4,000 rolls, seed 3." in " ".join(lines)
    _, _, low, _, high = lines[4].replace("%", "").split()[:5]
    assert float(high) - float(low) == pytest.approx(2 * 1.96 * (0.25 * 0.75 / 4000) ** 0.5 * 100, rel=0.1)
    result = table.run(f"{asked} --format csv")
    assert result.stdout.startswith("value,probability,decimal,low,high,samples\n")
    assert "Sampled" in result.stderr


def test_a_pool_that_was_not_thrown_gets_a_hint(table):
    assert 'ask for "roll(3D)"' in table.text("odds -b game.yaml 3D")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("odds", "say what to work out"),
        ("odds 1d6 --seed 1", "--seed goes with --sample"),
        ("odds 1d6 --sample 0", "--sample"),
        ("odds 1d6 --at-least --at-most", "only one"),
        ("odds 1d6 --atleast", "did you mean '--at-least'?"),
        ("odds '1d6 > 2' --at-least", "needs numbers or a ladder's words"),
        (f"{ATTACK} --of outcom", "did you mean 'outcome'?"),
    ],
)
def test_bad_input(table, line, message):
    assert message in table.error(line)
