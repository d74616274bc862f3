"""The registry of codes is whole. Their examples run with docs/checks.md."""

import ast
import runpy
from pathlib import Path

import rulewright
from rulewright.lints.codes import all_codes

PACKAGE = Path(rulewright.__file__).parent
ROOT = Path(__file__).resolve().parents[2]


def codes_in_the_source():
    """A code is the first argument of a fault, or follows the span of a finding."""
    for path in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call) or len(call.args) < 3:
                continue
            name = ast.unparse(call.func).rpartition(".")[2].lstrip("_")
            is_fault = name.endswith("Fault") or name == "Mismatch"
            if is_fault or name in ("error", "warning", "diagnose", "fail"):
                code = call.args[0 if is_fault else 1]
                choices = [code.body, code.orelse] if isinstance(code, ast.IfExp) else [code]
                for choice in choices:
                    if isinstance(choice, ast.Constant) and " " not in choice.value:
                        yield choice.value, "warning" if name == "warning" else None


def test_every_code_in_the_source_has_an_entry_and_no_entry_is_left_over():
    assert {code for code, _ in codes_in_the_source()} == set(all_codes()), "see lints/codes.toml"


def test_every_warning_is_listed_as_one_so_that_it_can_be_suppressed():
    warned = {code for code, severity in codes_in_the_source() if severity}
    assert warned == {name for name, code in all_codes().items() if "warning" in code.severities}


def test_the_page_of_checks_is_up_to_date():
    tool = runpy.run_path(str(ROOT / "tools" / "make_checks.py"))
    assert tool["PAGE"].read_text(encoding="utf-8") == tool["page"](), "run: python tools/make_checks.py"


def test_explain_lists_every_code(run):
    assert [line.split()[0] for line in run("explain").stdout.splitlines()] == list(all_codes())


def test_explain_takes_a_code_as_a_finding_shows_it(run):
    told = run("explain", "warning[row-gap]").stdout
    assert told.startswith("row-gap (warning): Some keys between")
    assert "7-12: friendly" in told
    assert "# rulewright: ignore row-gap" in told


def test_explain_suggests_a_code(run):
    result = run("explain", "row-gaps")
    assert result.exit_code == 2
    assert "did you mean 'row-gap'?" in result.stderr
