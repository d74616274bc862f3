"""Writes random rules that read a few small throws in every way that a list can be read."""

from random import Random

HELPERS = """
format: 1
id: random
dice:
  odd: {faces: [0, 2, 2, 5]}
  sign: {faces: [[], [hit], [hit, ward]]}
tables:
  gappy: {key: integer, value: integer, rows: {under 1: 7, 1-2: 0, 4-9: 3}}
rules:
  times:
    inputs: {dice: list of integer, face: {type: integer, min: 0}}
    result: count([f for f in dice if f == face])
  thrown_by:
    inputs: {size: integer}
    result: faces((size)d3)
  topped_up:
    inputs: {dice: list of integer}
    result: dice + faces(1d2)
  peeled:
    inputs: {dice: list of integer, bar: integer, taken: {type: integer, default: 0}}
    repeat:
      while: count(dice) > 0 and sum(dice) > bar
      with: {dice: "remaining(dice, max(dice))", taken: taken + 1}
    result: dice + [taken]
"""
THROWS = [
    "faces(3d3)", "faces(2d4)", "faces(3d2)", "faces(roll(2d3 + 1d2))", "faces(roll(2odd))", "faces(3d3kh2)",
    "faces(3d3dl1)", "faces(3d2kl2)", "faces((d3 - 1)d3)", "[d3 for i in range(1, 3)]", "[d2, d3, d3]", "[d2, d2, d2 + 1, d2]",
    "[2d2kh1 for i in range(1, 2)]", "[if f == 1 then d3 else f for f in faces(2d3)]", "faces(2dF)",
    "[f for f in faces(2d3) if d2 == 1]", "thrown_by(2)",
]  # fmt: skip
FORMS = {
    "L": [
        "[{N} for {x} in {l}]", "[{x} for {x} in {l} if {B}]", "[{N} for {x} in {l} if {B}]",
        "[{x} for {x} in {l} by {N}]", "({l} + {l})", "({l} - {l})", "sorted({l})", "highest({l}, {n})",
        "lowest({l}, {n})", "first({l}, {n})", "remaining({l}, {l})", "remaining({l}, {n})", "[{n}, {n}]",
        "range(1, 3)", "range({n}, {n})", "(if {b} then {l} else {l})", "peeled({l}, {n})",
    ],
    "N": [
        "count({l})", "sum({l})", "max({l})", "min({l})", "max([0] + {l})", "item({l}, {n})", "first({l})",
        "times({l}, {n})", "({n} + {n})", "({n} - {n})", "({n} * {n})", "max({n}, {n})", "min({n}, {n})",
        "abs({n})", "floor({n} / 2)", "ceil(6 / {n})", "({n} mod 3)", "clamp({n}, 1, {n})", "gappy[{n}]",
        "rank({n}, {l})", "(if {b} then {n} else {n})", "count({l})", "sum({l})",
    ],
    "B": [
        "({n} in {l})", "({n} == {n})", "({n} != {n})", "({n} > {n})", "({n} <= {n})", "({b} and {b})",
        "({b} or {b})", "(not {b})", "any([{B} for {x} in {l}])", "all([{B} for {x} in {l}])", "({l} == {l})",
        "({n} / 2 < {n})", "({b} == {b})",
    ],
}  # fmt: skip
THIRDS = ["d3", "2", "sum(topped_up(a))", "(count(a))d2", "roll(2sign).hit", "(min(2, max([0] + a)))d2"]


def written(random, kind, depth, variables=()):
    """In a form, a small letter stands outside the comprehension, and a capital within it."""
    if depth <= 0 or random.random() < 0.1:
        number = random.choice(["1", "2", "3", "c", "count(b)", *variables * 4])
        return {"L": random.choice("aab"), "N": number, "B": f"({number} in {random.choice('ab')})"}[kind]
    variable = f"v{len(variables)}"
    text, *rest = random.choice(FORMS[kind]).split("{")
    for piece in rest:
        letter, inner = piece[0], (*variables, variable) if piece[0].isupper() else variables
        part = (
            variable
            if letter == "x"
            else written(random, letter.upper(), depth - random.randint(1, 2), inner)
        )
        text += part + piece[2:]
    return text


def random_book(seed):
    """Its rule is `asked`."""
    random = Random(seed)
    steps = {"a": random.choice(THROWS), "b": random.choice(THROWS), "c": random.choice(THIRDS)}
    steps |= {name: written(random, random.choice("NNNBBL"), random.randint(2, 4)) for name in "xy"}
    lines = "".join(f'      {name}: "{formula}"\n' for name, formula in steps.items())
    return f"{HELPERS}  asked:\n    steps:\n{lines}    result: {random.choice(['x', '[x, y]'])}\n"
