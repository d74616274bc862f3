"""Damages the tests' small books and an encounter, then lints, loads and runs them.

    python tools/fuzz_loader.py [--seed N] [--tries N]

A file must be refused with a clear error or else work, and `lint` and `load` must agree on which.
"""

import re
from functools import cache
from pathlib import Path

from fuzzing import LIMITS, attempt, check_told, main

import rulewright

TESTS = Path(__file__).resolve().parents[1] / "tests"
ENCOUNTER = """\
format: 1
encounter: Yard
books: [yard]
set: {reach: 2}
fight: {time: 5}
sides:
  a: {Ann: guard}
  b:
    Bob: {from: guard, count: 2, health: 3, dazed: 1}
policies: {a: {hit: 1}}
rounds: 3
"""
YARD = """\
format: 1
id: yard
extends: [play]
constants: {reach: 1}
change: {sheets: {fighter: {health: {type: integer, default: 5, min: 0}, out: {is: health == 0}}}}
roster: {guard: {sheet: fighter}}
conditions: {dazed: {lasts: 5, until: {soon: {after: round}}}}
maneuvers:
  hit:
    tags: [action]
    most: 1
    policy: 1
    inputs: {target: {type: fighter, from: "fight.fighters - [actor]"}}
    effects: {hurt: {set: target.health, to: value - reach}, daze: {give: dazed, to: target}}
  duck: {before: hit, requires: {lucky: event.target == actor}, policy: 0, effects: {stop: {cancel: event}}}
examples:
  a hit hurts: {sides: {a: {A: guard}, b: {B: guard}}, do: "hit(A, B)", state: {B.health: 4}}
"""
NOISE = [
    *"[]{}:,-?&*!|>'\"%@`#\\\t\n\r\0\x1b\x85\xa0\ufeff\u2028“”−é😀",
    "\n  ", ": ", "- ", "&a ", "*a", "<<: ", "---\n", "!!str ", "\\U", "\\e", "~", "[]", "{}", "''", "previous",
    "9" * 50, "9" * 5000, "-1", "0", "1/0", "٣", "²", "[[1]]", "{a: 1}", '"\\e[2J"', "else", "value", "result",
]  # fmt: skip
_PIECE = re.compile(r"\w+|\[[^][\n]*\]|\{[^{}\n]*\}|(?<=: ).+")


@cache
def shelves():
    """Sets of books that may extend one another, each by its name."""
    found = [{"yard": YARD, "fight": ENCOUNTER}] * 8
    for path in sorted(TESTS.glob("check/cases/**/*.yaml")):
        text = re.sub(r" *###.*", "", path.read_text(encoding="utf-8"))
        _, *parts = re.split(r"^--- (\S+).*\n", text, flags=re.MULTILINE)
        names, bodies = parts[::2], parts[1::2]
        found.append(
            {name: f"format: 1\nid: {name}\n{body}" for name, body in zip(names, bodies, strict=True)}
        )
    return [shelf for shelf in found if shelf]


def damaged(chance, text, donor):
    pieces, lines = list(_PIECE.finditer(text)), text.splitlines(keepends=True)
    way = chance.random()
    if way < 0.7 and pieces:
        start, end = chance.choice(pieces).span()
        new = chance.choice(chance.choice([NOISE, _PIECE.findall(text), _PIECE.findall(text + donor)]))
        return text[:start] + new + text[end:]
    if way < 0.85 and lines:
        place = chance.randrange(len(lines))
        line, other = lines[place], chance.choice(donor.splitlines(keepends=True))
        lines[place] = chance.choice(["", line * 2, "  " + line, line[2:], line + other])
        return "".join(lines)
    place = chance.randint(0, len(text))
    return text[:place] + chance.choice(NOISE) + text[place + chance.randint(0, 3) :]


def make(chance):
    number = chance.randrange(len(shelves()))
    name, text = chance.choice(list(shelves()[number].items()))
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        text = damaged(chance, text, chance.choice(list(chance.choice(shelves()).values())))
    content = text.encode(chance.choice(["utf-8"] * 18 + ["utf-16", "cp1252"]), "replace")
    return number, name, content[: chance.randint(0, len(content))] if chance.random() < 0.02 else content


def try_out(made):
    number, name, content = made
    books = {"resolver": {**shelves()[number], name: content}.get, "limits": LIMITS}
    found = attempt(rulewright.lint, name, **books)
    check_told(found or [])
    is_sound = found is not None and all(one.severity == "warning" for one in found)
    book = attempt(rulewright.load, "yard" if name == "fight" else name, **books)
    assert name == "fight" or is_sound == (book is not None), "lint and load disagree"
    if not is_sound:
        return "refused"
    if name in ("yard", "fight"):
        encounter = attempt(rulewright.Encounter.loads, content if name == "fight" else ENCOUNTER, book)
        assert encounter or name == "yard", "lint passed an encounter that does not load"
        if encounter:
            attempt(encounter.start, seed=1, auto=encounter.sides)
    attempt(book.test)
    for rule in book.rules:
        attempt(book.roll, rule, seed=1)
    return "ran"


if __name__ == "__main__":
    main(__doc__, make, try_out)
