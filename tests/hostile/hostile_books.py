"""Books that are made to hurt. Each has a rule `r`, and the code that loading or rolling it is refused with.
`ASKED` holds those that are asked something else, or that deserve an answer.

Run as a script, it tries those that are named under caps on memory and time, and prints a line of JSON for each.
"""

import json
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner

import rulewright
from rulewright.cli.main import main as command

HEAD = "format: 1\nid: hostile\n"
MEMORY, SECONDS = 2**30, 120


def lines(pattern, count):
    """`@` counts from 0, and `$` from 1."""
    return "".join(pattern.replace("@", str(at)).replace("$", str(at + 1)) + "\n" for at in range(count))


def rule(formula, more=""):
    return f"{more}rules:\n  r:\n    result: >-\n      {formula}\n"


def steps(count, each, last):
    return (
        "rules:\n  r:\n    result: s0\n    steps:\n"
        + lines(f'      s@: "{each}"', count)
        + f"      s{count}: {last}\n"
    )


def constants(count, each):
    return rule("1", "constants:\n" + lines(f'  c@: "{each}"', count))


def loop(step):
    inputs = "inputs: {n: {type: integer, default: 0}}"
    return f"rules: {{r: {{{inputs}, repeat: {{while: n >= 0, with: {{n: n + {step}}}}}, result: n}}}}"


DOUBLING = (
    lines("  f@: {inputs: {x: integer}, result: f$(x) + f$(x + 1)}", 60)
    + "  f60: {inputs: {x: integer}, result: x}\n"
)
MANY = "range(1, 20000)"

BOOKS = {
    "alias bomb": ("limit", "constants:\n  a0: &a0 [1]\n" + lines(f"  a$: &a$ [{'*a@, ' * 9}]", 30)),
    "merge bomb": ("limit", "constants:\n  a0: &a0 {value: 1}\n" + lines("  a$: &a$ {<<: [*a@, *a@]}", 60)),
    "alias inside itself": ("yaml", "constants: &a {c: *a}"),
    "too long": ("limit", "doc: " + "a" * 2_000_000),
    "deep YAML": ("limit", "constants: " + "[" * 500_000),
    "deep brackets": ("limit", rule("(" * 5000 + "1" + ")" * 5000)),
    "endless cases": ("limit", "rules:\n  r:\n    result:\n      cases:\n" + lines("        1d6 == @: @", 5000) + "        else: 0\n"),
    "a whole deck, over and over": ("limit", rule("count([drawn(range(1, 90000), 90000) for n in range(1, 90000)])")),
    "deep signs": ("limit", rule("-" * 5000 + "1")),
    "unclosed quotes": ("syntax", rule("1 + " + "‘" * 200_000)),
    "long number": ("limit", rule("9" * 5000)),
    "tower of powers": ("limit", rule("9 ^ 9 ^ 9 ^ 9")),
    "squared again and again": ("limit", steps(100, "s$ * s$", "1/3 + d2")),
    "many long numbers": ("limit", rule(f"[[10 ^ 990 + x for x in {MANY}] for y in {MANY}]")),
    "huge throw": ("limit", rule("999999999999d6")),
    "huge pool": ("limit", rule("roll(999999999999D)", "dice: {D: {faces: [1, 2]}}\n")),
    "huge die": ("bad-die", rule("d" + "9" * 900)),
    "always explodes": ("endless", rule("d1!")),
    "nearly always explodes": ("limit", rule("roll(999D)", f"dice: {{D: {{faces: [{'1, ' * 999}2], explode: [1]}}}}\n")),
    "huge list": ("limit", rule("count(range(1, 10 ^ 30))")),
    "lists of lists": ("limit", rule(f"[range(d2, 20000) for x in {MANY}]")),
    "list that doubles": ("limit", steps(60, "s$ + s$", "[d2]")),
    "list that holds itself twice": ("limit", steps(60, "[s$, s$]", "d2")),
    "text that doubles": ("limit", steps(60, "text(s$, s$)", "text(d2)")),
    "calls that double": ("limit", rule("f0(d2)") + DOUBLING),
    "long chain": ("limit", steps(1000, "s$ + 1", "d2")),
    "endless loop": ("limit", loop("d6")),
    "circle of constants": ("cycle", "constants: {a: b, b: a}"),
    "circle of books": ("cycle", "extends: [circle]"),
    "endless books": ("limit", "extends: [deeper]"),
    "many slow constants": ("limit", constants(200, "f0(@)") + DOUBLING),
    "many big constants": ("limit", constants(1000, "range(@, 20000)")),
    "many mistakes": ("unknown-name", constants(3000, "cc@")),
    "many long misspelt names": ("unknown-name", "constants:\n" + lines(f"  {'ab' * 18}@: {'ab' * 18}@x", 520)),
}  # fmt: skip

FACES = ", ".join(map(str, range(1, 3999)))
STALEMATE = "format: 1\nencounter: Stalemate\nbooks: [play]\nrounds: 999999\nsides: {a: {A: fighter()}, b: {B: fighter()}}"
UNKILLABLE = (
    "format: 1\nencounter: Deathless\nbooks: [d20]\nrounds: 999999\n"
    "sides: {a: {A: {from: goblin, hp: 9999999, max_hp: 9999999}}, b: {B: {from: goblin, hp: 9999999, max_hp: 9999999}}}"
)

# The text of `file.yaml`, a command's words, and a part of the refusal; None if there should be an answer.
ASKED = {
    "idle fight": (STALEMATE, "fight file.yaml --auto all", "no end in sight"),
    "idle simulation": (STALEMATE, "simulate file.yaml", "no end in sight"),
    "fight that nobody wins": (UNKILLABLE, "fight file.yaml --auto all", "no end in sight"),
    "simulation that nobody wins": (UNKILLABLE, "simulate file.yaml --jobs 1", "no end in sight"),
    "mean of unlike fractions": ("", "odds 1/(1d9000+10^90)", None),
    "that mean as JSON": ("", "odds 1/(1d9000+10^90) --format json", None),
    "long fractions in a table": ("", "odds 8000d6", None),
    "long fractions as JSON": ("", "odds 8000d6 --format json", "too long to list"),
    "long fractions as CSV": ("", "odds 30000d2 --format csv", "too long to list"),
    "many cells": (HEAD + "constants: {n: 1}", "odds -b file.yaml 1000d6+n --vary n=1..20 --format json", "too long to list"),
    "many outcomes as JSON": ("", "odds 1d900000 --format json", "too long to list"),
    "die that explodes on 3,998 faces": (HEAD + f"dice: {{D: {{faces: [{FACES}, 0], explode: [{FACES}]}}}}", "lint file.yaml", None),
}  # fmt: skip


def resolver(text):
    def resolve(name):
        above = {"circle": "hostile"}.get(name, f"{name}_")
        return HEAD + (text if name == "hostile" else f"extends: [{above}]")

    return resolve


def refusal(name, limits):
    try:
        rulewright.load("hostile", resolver=resolver(BOOKS[name][1]), limits=limits).roll(
            "r", seed=1
        ).explain()
    except rulewright.RulewrightError as error:
        return error.diagnostics[0].code
    return None


def outcome(name):
    text, words, refused = ASKED[name]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("file.yaml").write_text(text)
        result = CliRunner().invoke(command, words.split(), env={"RULEWRIGHT_CACHE": "off"})
    if result.exit_code == 0:
        return "answered"
    return "limit" if refused and refused in result.stderr else result.stderr or repr(result.exception)


def main(steps, *names):
    import resource

    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    for name in names:
        start = time.process_time()
        code = outcome(name) if name in ASKED else refusal(name, rulewright.Limits(steps=int(steps)))
        used = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(json.dumps([name, code, *used]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
