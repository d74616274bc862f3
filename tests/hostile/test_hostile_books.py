"""Hostile books are refused, in a process that is killed if it takes too much memory or time."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import rulewright
from hostile import hostile_books
from hostile.hostile_books import ASKED, BOOKS, HEAD, lines
from rulewright.load import checking

pytest.importorskip("resource")
TOOLS = Path(__file__).resolve().parents[2] / "tools"


def test_each_is_refused_under_the_caps():
    # Fewer steps than the default keep this quick; tools/bench_hostile.py runs them in full.
    ran = subprocess.run(
        [sys.executable, hostile_books.__file__, "100000", *BOOKS], capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout[-200:] + ran.stderr[-2000:]
    codes = {name: code for name, code, *_ in map(json.loads, ran.stdout.splitlines())}
    assert codes == {name: code for name, (code, _) in BOOKS.items()}


def test_each_question_is_answered_or_refused_under_the_caps():
    ran = subprocess.run(
        [sys.executable, hostile_books.__file__, "0", *ASKED], capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout[-200:] + ran.stderr[-2000:]
    codes = {name: code for name, code, *_ in map(json.loads, ran.stdout.splitlines())}
    assert codes == {name: "limit" if refused else "answered" for name, (*_, refused) in ASKED.items()}


def test_checking_stops_after_200_errors():
    found = rulewright.lint("hostile", resolver=hostile_books.resolver(BOOKS["many mistakes"][1]))
    assert [one.code for one in found] == ["unknown-name"] * 200 + ["limit"]
    assert found[123].hint == "did you mean 'c123'?"


def test_low_limits_for_a_roll_leave_room_for_many_constants():
    text = HEAD + hostile_books.constants(50, "sum(range(@, 100))")
    assert rulewright.loads(text, limits=rulewright.Limits(steps=1000)).roll("c1 + c2").result == 5050 + 5049


def test_a_tall_stack_is_not_checked_once_for_each_book_to_find_the_one_at_fault(monkeypatch):
    books = {f"b{at}": f"{HEAD}extends: [b{at - 1}]\n" for at in range(1, 65)}
    books["b0"] = HEAD + "constants:\n" + lines("  c@: 1", 1) + "rules: {r: {result: c0}}"
    books["b41"] += "remove: [constants.c0]"
    checks, check = [], checking.check_layers
    monkeypatch.setattr(
        checking, "check_layers", lambda *given, **how: checks.append(given) or check(*given, **how)
    )
    assert [one.file for one in rulewright.lint("b64", resolver=books.get)] == ["b41"]
    assert len(checks) <= 8


@pytest.mark.parametrize(("fuzzer", "tries"), [("fuzz_loader.py", 40), ("fuzz_formulas.py", 300)])
def test_the_fuzzers_run(fuzzer, tries):
    ran = subprocess.run([sys.executable, TOOLS / fuzzer, f"--tries={tries}"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "'refused'" in ran.stdout
    assert "'ran'" in ran.stdout or "with odds'" in ran.stdout
