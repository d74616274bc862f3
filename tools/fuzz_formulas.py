"""Feeds the formula parser, and all that follows it, with formulas that are odd or broken.

    python tools/fuzz_formulas.py [--seed N] [--tries N]

A formula must be refused with a clear error, or else roll, and what it rolls must be among its exact odds.
"""

from functools import cache

from fuzzing import LIMITS, attempt, check_printable, main

import rulewright
from rulewright.check.builtins import BUILTINS
from rulewright.formula.syntax import KEYWORDS

BOOK = """
format: 1
id: fuzz
dice: {D: {faces: [1, 2, 3], explode: [3]}, s: {faces: [[], [hit], [hit, edge]]}}
ladders: {size: [small, large]}
constants: {n: 3, half: 1/2, none: "range(1, 0)"}
tables: {t: {key: number, columns: {a: integer, b: size}, rows: {under 0: [1, small], 0-3: [2, large]}}}
sheets: {thing: {power: {type: integer, default: 1, max: 5}, dice: {type: pool, default: 1D}}}
roster: {axe: {sheet: thing}}
rules: {f: {inputs: {x: integer}, steps: {a: x + d2, b: a > 1}, result: [a, b]}}
"""
ATOMS = [
    "0", "1", "2", "-1", "3", "n", "half", "none", "0.5", "30%", "true", "false", "small", "large", "size.small",
    "axe", "axe.power", "x", "[]", "[1,2]", "'a'", "1D", "2s", "0D",
    "d2", "d4", "2d3", "0d6", "d0", "d1", "d1!", "d3!", "3d3kh2", "2d3dl5", "2d3kl0", "dF", "2dF!", "d%", "1D+1",
    "roll(2s)", "roll(1D)", "f(1)", "f(d2).a",
    "9" * 30, "9" * 400, "9" * 1000, "1" + "0" * 5000, "0." + "0" * 400 + "1", "10^308", "1/10^400",
]  # fmt: skip
SIGNS = ["+", "-", "*", "/", "^", "mod", "==", "!=", "<", "<=", ">", ">=", "in", "and", "or", "−", "×", "≥"]
SHAPES = [
    "(@)", "-@", "not @", "[@, @]", "[@]", "if @ then @ else @", "[@ for x in @]", "[x for x in @ if @ by @]",
    "(@)d(@)", "(@)d4kh1", "(@)D", "(@).hit", "(@).D", "(@).flat", "t[@]", "t[@].b", "f(@)", "f(x=@).b",
    "thing(power=@)", "axe(dice=@)", "range(@, @)", "roll(@)", "faces(@)",
]  # fmt: skip
NOISE = [
    *"()[]{},.:;=!%'\"\\#$?_ \n\t\0\x1b‘”٣²éd\u202e\u0301\ud800😀", *sorted(KEYWORDS), "mod", "kh", "1e3", "previous",
]  # fmt: skip


@cache
def book():
    return rulewright.loads(BOOK, limits=LIMITS)


def formula(chance, depth):
    if depth <= 0 or chance.random() < 0.2:
        return chance.choice(ATOMS)
    call = f"{chance.choice(list(BUILTINS))}({', '.join('@' * chance.choice([1, 1, 1, 2, 2, 3]))})"
    first, *rest = chance.choice([f"@ {chance.choice(SIGNS)} @", chance.choice(SHAPES), call]).split("@")
    return first + "".join(formula(chance, depth - 1) + part for part in rest)


def make(chance):
    text = formula(chance, chance.randint(1, 3))
    while chance.random() < 0.25:
        place = chance.randint(0, len(text))
        text = text[:place] + chance.choice(["", *NOISE]) + text[place + chance.randint(0, 2) :]
    return text


def try_out(text):
    roll = attempt(book().roll, text, seed=1)
    if roll is None:
        return "refused"
    check_printable(roll.explain())
    roll.to_json()
    odds = attempt(book().odds, text)
    if odds is None:
        return "rolled"
    values = [outcome["value"] for outcome in odds.to_json()["outcomes"]]
    assert not odds.exact or roll.to_json()["result"] in values, "the roll is not among the odds"
    return "rolled, with odds"


if __name__ == "__main__":
    main(__doc__, make, try_out)
