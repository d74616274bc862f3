"""Writes random formulas of a given type. The dice are small, so that every throw can be gone through."""

import re
from dataclasses import dataclass, field, replace
from random import Random

WORDS = ["low", "fair", "high", "top"]
TYPES = ["integer"] * 5 + ["pool", "pool", "roll", "roll", "boolean", "boolean", "list", "grade", "number"]

# <type> is any formula of that type, <count> a small integer, <amount> an integer or a roll, and <faces> a list
# that comes straight from a throw.
LEAVES = {
    "integer": ["0", "1", "2", "3", "5", "(-1)", "(-2)"],
    "number": ["0.5", "1.5", "25%", "2", "(-2.5)"],
    "boolean": ["true", "true", "false"],
    "grade": [*WORDS, "grade.fair"],
    "pool": [
        "1A",
        "2A",
        "(1A+1)",
        "1S",
        "2S",
        "1D",
        "1X",
        "pool(1d2)",
        "pool(2d3-1)",
        "pool(2)",
        "(1A + 1S)",
    ],
    "list": ["[1, 2]", "[3, 1, 1]", "[2]", "range(1, 0)"],
    "text": ["'a'"],
}
THROWS = {
    "integer": [
        "d2",
        "1d3",
        "2d2",
        "1d4",
        "d6",
        "1dF",
        "2d3kh1",
        "3d2kl2",
        "3d2dl1",
        "2d3dh1",
        "1d3!",
        "2d2!kh1",
    ],
    "boolean": ["(d2 == 1)", "(1d3 > 1)"],
    "roll": [
        "roll(2A)",
        "roll(2S)",
        "roll(1A + 1S + 1)",
        "roll(1X)",
        "roll(2d2)",
        "roll(3d2kh2)",
        "roll(1d3+1d2)",
    ],
    "list": ["faces(2d3)", "faces(3d2)", "faces(3d2kh2)", "faces(2d2!)", "[d2, d3]"],
}
FORMS = {
    "integer": [
        *["(<amount> + <amount>)", "(<amount> - <amount>)"] * 2,
        "(<amount> + <amount> - <amount>)", "(<amount> * <amount>)", "(-<amount>)", "(<amount> mod 3)",
        "(<integer> mod -2)", "(<count> ^ 2)", "floor(<amount> / 2)", "floor(<number>)", "ceil(<number>)",
        "round(<number>)", "abs(<amount>)", "(0 + abs(min(<amount>, <amount>)))", "abs(max(<amount>, <amount>, 1))",
        "clamp(<amount>, 0, 3)", "sum(<roll>)", "<roll>.hit", "<roll>.edge", "<pool>.A", "<pool>.flat", "<pool>.d6",
        "sum(<list>)", "count(<list>)", "max(<list> + [0])", "min([9] + <list>)", "first(<list> + [0])",
        "sum(highest(<list>, <count>))", "count([<x> for <x> in <list> if <x> >= <count>])", "rank(<grade>)",
    ],
    "number": ["(<amount> / 2)", "(<number> + <number>)", "(<number> * <amount>)", "(<number> - <integer>)",
               "max(<number>, <number>)", "(2 ^ <count>)", "(<number> mod 1.5)", "<integer>"],
    "boolean": [
        "(<amount> > <amount>)", "(<amount> >= <amount>)", "(<amount> <= 2)", "(<amount> == <amount>)",
        "(<amount> != <count>)", "(<number> < <number>)", "(<grade> >= <grade>)", "(<grade> == <grade>)",
        "(<pool> == <pool>)", "(<list> == <list>)", "(<amount> in <list>)", "(<integer> not in <list>)",
        "(<boolean> and <boolean>)", "(<boolean> or <boolean> or <boolean>)", "(not <boolean>)",
        "any([<x> > <integer> for <x> in <list>])", "all([<boolean>, <boolean>])", "(<roll>.hit > <roll>.edge)",
    ],
    "grade": ["shift(<grade>, <amount>)", "max(<grade>, <grade>)", "min(<grade>, <grade>)"],
    "pool": ["(<pool> + <pool>)", "(<pool> - <pool>)", "(<pool> + <count>)", "(1d2 + <pool>)", "(<pool> * 2)",
             "(<count>)A", "(<count>)S", "max(<pool>, <pool>)", "min(<pool>, <pool>)", "(-<pool>)",
             "pool(if <boolean> then 1d3 else 2d2+1)", "(if <boolean> then 1d2 else <pool>)", "pool((<count>)d2)"],
    "roll": [],
    "list": [
        "(<list> + <list>)", "(<list> - <list>)", "[<integer>, <integer>]", "range(1, <count>)", "sorted(<list>)",
        "highest(<list>, <count>)", "lowest(<list>, <count>)", "faces(<roll>)", "faces(<roll>)",
        "[<x> + <integer> for <x> in <list>]", "[<x> for <x> in <list> if <boolean>]",
        "[<x> * 2 for <x> in <list> if <x> != <count> by <integer> - <x>]",
        "[if <x> == 1 then <integer> else <x> for <x> in <list>]",
    ],
    "text": ["text(<grade>, ' ', <number>)", "text(<boolean>, <list>, <amount>)"],
}  # fmt: skip
FORMS_WITH_CHANCE = {
    "integer": [
        "choose([1, 2], <integer>)",
        "(<count>)d2",
        "(<count>)d3kh1",
        "(<count>)d(2 + clamp(<integer>, 0, 1))",
        "count([<x> for <x> in <faces> if <x> > <integer>])",
        "sum([if <x> == 1 then <integer> else <x> for <x> in <faces>])",
        "sum([<integer> for <x> in <faces> if <boolean>])",
    ],
    "boolean": ["any([<x> == <integer> for <x> in <faces>])", "all([<x> > <integer> for <x> in <faces>])"],
    "roll": ["roll(<pool>)"] * 6 + ["roll(<pool> + 1d2)"],
    "list": ["faces((<count>)d2)"],
}
FACES = ["faces(2d3)", "faces((<count>)d2)", "faces(<roll>)", "[<x> for <x> in <faces> if <x> != <count>]"]
FORMS_THAT_FAIL = {
    "integer": ["item(<list>, <count>)", "floor(6 / <amount>)", "rank(<integer>, <list>)", "max(<list>)"],
    "number": ["(<number> / <amount>)"],
}


@dataclass(frozen=True)
class Formulas:
    random: Random
    names: dict = field(default_factory=dict)
    """The type of each name in sight. A name may hold blanks of its own, as `table[<integer>]` does."""
    chance: bool = True
    failing: bool = True

    def seeing(self, names):
        return replace(self, names={**self.names, **names})

    def write(self, type, depth=2):
        pick = self.random.choice
        if type == "amount":
            return self.write(pick(["integer", "integer", "roll"]) if self.chance else "integer", depth)
        if type == "count":
            return pick(["1", "2", f"clamp({self.write('integer', depth)}, -1, 2)"])
        if type == "faces":
            return self.fill(pick(FACES), depth)
        names = [name for name, its in self.names.items() if its == type and (depth > 0 or "<" not in name)]
        if names and self.random.random() < (0.35 if depth > 0 else 0.7):
            # The later a name came into sight, the likelier it is.
            return self.fill(names[max(self.random.randrange(len(names)) for _ in range(2))], depth)
        forms = [*FORMS[type], *FORMS_WITH_CHANCE.get(type, []) * self.chance]
        forms = [form for form in forms if self.chance or "<roll>" not in form]
        if depth <= 0 or not forms or self.random.random() < 0.15:
            throws = self.chance and type in THROWS and (type == "roll" or self.random.random() < 0.45)
            return pick((THROWS if throws else LEAVES)[type])
        if self.random.random() < 0.15:
            return self.fill(f"(if <boolean> then <{type}> else <{type}>)", depth)
        if self.failing and type in FORMS_THAT_FAIL and self.random.random() < 0.02:
            forms = FORMS_THAT_FAIL[type]
        return self.fill(pick(forms), depth)

    def fill(self, form, depth=2):
        variable = f"x{depth}".replace("-", "_")

        def blank(found):
            if found[1] == "x":
                return variable
            in_loop = "<x>" in form and not form[: found.start()].endswith(" in ")
            return (self.seeing({variable: "integer"}) if in_loop else self).write(found[1], depth - 1)

        return re.sub(r"<(\w+)>", blank, form)
