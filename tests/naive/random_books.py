"""Writes a random well-typed book, house rules over it, and a question to ask."""

import json
from dataclasses import dataclass, replace
from itertools import count

from naive.random_formulas import TYPES, WORDS, Formulas

DICE = {
    "S": {"faces": [[], ["hit"], ["hit", "hit", "edge"]]},
    "A": {"faces": [0, 1, 1]},
    "D": {"faces": [1, 2, 3, 4, 5, 6]},
    "X": {"faces": [1, 2, 4], "explode": [4]},
}
BASICS = {"dice": DICE, "ladders": {"grade": WORDS}}
ROWS = {
    "integer": [["under 1", "1-2", "3+"], ["-3 to -1", "2", "else"], ["under 0", "0", "1 to 3", "over 3"]],
    "number": [["under 0.5", "0.5 to under 2", "2", "over 2"], ["over 0 to 1.5", "else"]],
    "grade": [WORDS, ["fair", "else"]],
}
CHANGED_ROWS = {
    "integer": ["2+", "0-1", "under 2", "3"],
    "number": ["over 1", "0 to under 1"],
    "grade": ["low", "high"],
}
OPERATIONS = {
    "integer": ["set", "add", "add", "add", "multiply", "at_least", "at_most", "then", "then"],
    "pool": ["set", "add", "add", "add", "multiply", "at_least", "at_most", "then", "then"],
    "roll": ["set", "add"],
    "list": ["set", "add"],
    "grade": ["set", "at_least", "at_most", "then"],
    "boolean": ["set"],
}
READERS = {
    "list": ["<faces>", "faces(<roll>)", "highest(<list>, <count>)", "[<x> + <integer> for <x> in <list>]",
             "[<x> for <x> in <list> if <x> >= <integer>]", "sorted(<list>)", "lowest(<list>, 2)"],
    "integer": ["sum(<list>)", "count(<list>)", "max(<list>)", "min(<list>)", "item(<list>, <count>)", "sum(<roll>)",
                "<roll>.hit - <roll>.edge", "sum(highest(<list>, <count>))", "sum(lowest(<list>, 2))",
                "count([<x> for <x> in <list> if <x> > <integer>])", "2 * <integer> - <integer>",
                "sum([if <x> == 1 then <integer> else <x> for <x> in <list>])",
                "count([<x> for <x> in <faces> if <boolean> and <x> != <integer>])",
                "sum([floor(4 / (<x> - <integer>)) for <x> in <faces>])", "if <boolean> then <integer> else 0"],
    "boolean": ["<integer> in <list>", "<integer> > <integer>", "any([<x> == <integer> for <x> in <list>])",
                "all([<x> > <integer> for <x> in <faces>])"],
    "roll": ["roll(<pool>)", "<roll>"],
}  # fmt: skip
DECLARED = ["integer", "integer", "pool", "pool", "boolean", "grade", "list", "number"]


@dataclass
class Case:
    books: dict
    """The text of each by its name, lowest first."""
    formula: str
    of: str
    given: str

    def __repr__(self):
        asked = f"formula: {self.formula}\nof: {self.of}\ngiven: {self.given}"
        return "\n".join(["", *self.books.values(), asked])


def _declared(type):
    return "list of integer" if type == "list" else type


def _yaml(value, indent=""):
    if not (isinstance(value, dict) and value):
        return " " + json.dumps(value)
    return "".join(f"\n{indent}{key}:{_yaml(item, indent + '  ')}" for key, item in value.items())


class _Rule:
    def __init__(self, name, outside):
        self.name, self.outside = name, outside
        self.members = {}
        """Each may use those before it."""
        self.steps, self.required, self.optional = [], [], []
        self.result = None
        """A type, or a list of names."""

    def before(self, member=None):
        names = list(self.members)
        return self.outside.seeing(
            {name: self.members[name] for name in names[: [*names, None].index(member)]}
        )


class Writer:
    def __init__(self, random, size):
        self.random, self.size = random, size
        self.formulas = Formulas(random)
        self.fixed = Formulas(random, chance=False, failing=False)
        self.rules, self.constants, self.tables, self.modifiers = [], {}, {}, {}
        self.loops = 0.3
        """The share of rules that loop."""
        self._numbers = count(1)

    def name(self, stem):
        return f"{stem}{next(self._numbers)}"

    def maybe(self, chance=0.5):
        return self.random.random() < chance

    def some(self, most):
        return range(self.random.randint(0, min(most, self.size)))

    def case(self):
        book = dict(BASICS)
        for section, most, write in (("constants", 2, self.constant), ("tables", 2, self.table)):
            book[section] = dict(write() for _ in self.some(most))
        if self.maybe(0.1 * self.size):
            book |= self.sheet()
        book["rules"] = dict(self.rule() for _ in range(1 + len(self.some(2))))
        book["modifiers"] = dict(self.modifier() for _ in self.some(5))
        return self._case_of([book, *(self.house_rule() for _ in self.some(2))])

    def case_of_throws(self):
        """One rule whose steps read a few throws in many ways, which is where odds take most shortcuts."""
        rule, steps = _Rule("r", self.formulas), {}
        for at in range(2 + self.size):
            name = self.name("s")
            type = self.random.choice(["integer", "integer", *READERS] if at else ["list", "list", "roll"])
            steps[name] = f"({rule.before().fill(self.random.choice(READERS[type]), 1)})"
            rule.members[name] = type
        rule.result = list(steps)[-self.random.randint(1, 2) :]
        self.rules.append(rule)
        rules = {"r": {"steps": steps, "result": rule.result}}
        return self._case_of([{**BASICS, "rules": rules}])

    def case_of_a_loop(self):
        """Modifiers and defaults that throw dice make a loop's inputs the hardest thing to follow."""
        self.loops = 1
        name, rule = self.rule()
        modifiers = dict(self.modifier() for _ in self.some(3))
        return self._case_of([{**BASICS, "rules": {name: rule}, "modifiers": modifiers}])

    def _case_of(self, books):
        texts = {}
        for number, book in enumerate(books):
            head = {"format": 1, "id": f"book{number}", "extends": [f"book{number - 1}"] * bool(number)}
            texts[f"book{number}"] = (
                _yaml({key: it for key, it in (head | book).items() if it}).lstrip() + "\n"
            )
        rule = self.rules[-1]
        within = rule.before().seeing({} if isinstance(rule.result, list) else {"result": rule.result})
        of = within.write(self.random.choice([*TYPES, "text"]), self.random.randint(0, 2))
        return Case(texts, rule.outside.fill(self.call(rule), 1), of, within.write("boolean", 1))

    def constant(self):
        name, type = self.name("c"), self.random.choice(["integer", "integer", "pool", "boolean", "list"])
        self.constants[name] = type, self.fixed
        formula = self.fixed.write(type, 1)
        self.fixed, self.formulas = self.fixed.seeing({name: type}), self.formulas.seeing({name: type})
        return name, formula

    def table(self):
        name, key = self.name("t"), self.random.choice(["integer", "integer", "number", "grade"])
        columns = {self.name("col"): self.random.choice(DECLARED) for _ in range(self.random.randint(1, 2))}
        cells = self.formulas.seeing({"key": key})
        rows = {
            row: [cells.write(type, self.random.randint(0, 1)) for type in columns.values()]
            for row in self.random.choice(ROWS[key])
        }
        self.tables[name] = key, columns, cells
        if len(columns) == 1:
            (type,) = columns.values()
            self.formulas = self.formulas.seeing({f"{name}[<{key}>]": type})
            return name, {"key": key, "value": _declared(type), "rows": {row: rows[row][0] for row in rows}}
        self.formulas = self.formulas.seeing({f"{name}[<{key}>].{it}": type for it, type in columns.items()})
        return name, {"key": key, "columns": {it: _declared(columns[it]) for it in columns}, "rows": rows}

    def sheet(self):
        within = self.fixed.seeing({"size": "integer"})
        sheet = {
            "size": "integer",
            "dice": {"type": "pool", "default": within.write("pool", 1)},
            "worth": {"is": within.seeing({"dice": "pool"}).write("integer", 1)},
        }
        records = ["thing(<integer>)", "thing(dice=<pool>, size=2)", "ready", "ready(size=<integer>)"]
        fields = {"size": "integer", "dice": "pool", "worth": "integer"}
        self.formulas = self.formulas.seeing(
            {f"{self.random.choice(records)}.{name}": type for name, type in fields.items()}
        )
        ready = {"sheet": "thing", "size": self.fixed.write("integer", 1)}
        return {"sheets": {"thing": sheet}, "roster": {"ready": ready}}

    def rule(self):
        rule = _Rule(self.name("r"), self.formulas)
        inputs, steps = {}, {}
        for _ in range(self.random.randint(1, 2 + self.size)):
            if self.maybe(0.35):
                name, type = self.name("i"), self.random.choice(DECLARED)
                inputs[name] = {"type": _declared(type)}
                if self.maybe(0.6):
                    inputs[name]["default"] = rule.before().write(type, 1)
                if type == "integer" and "default" not in inputs[name] and self.maybe(0.2):
                    inputs[name]["min"] = "-1"
                (rule.optional if "default" in inputs[name] else rule.required).append((name, type))
            else:
                name, type = self.name("s"), self.random.choice(TYPES)
                steps[name] = rule.before().write(type, self.random.randint(1, 2))
                rule.steps.append(name)
            rule.members[name] = type
        written = {"inputs": inputs, "steps": dict(self.random.sample(list(steps.items()), len(steps)))}
        if self.maybe(self.loops):
            written["repeat"] = self.loop(rule, inputs)
        if self.maybe(0.4):
            names = self.random.sample(list(rule.members), min(len(rule.members), self.random.randint(1, 3)))
            rule.result = written["result"] = names
            calls = {f"{self.call(rule)}.{name}": rule.members[name] for name in names}
        else:
            rule.result = self.random.choice(TYPES)
            written["result"] = f"({rule.before().write(rule.result)})"
            calls = {self.call(rule): rule.result}
        self.formulas = self.formulas.seeing(calls)
        self.rules.append(rule)
        return rule.name, {key: part for key, part in written.items() if part}

    def loop(self, rule, inputs):
        """One that counts its passes, or may go round in a circle until a die lets it out, or does both."""
        within = rule.before()
        updates = {
            name: within.fill(f"clamp(<{type}>, -2, 3)")
            if type in ("integer", "number")
            else within.write(type, 1)
            for name, type in rule.required + rule.optional
            if type not in ("pool", "list") and self.maybe(0.7)
        }
        circling = "d3 == 3 and <boolean>"
        if self.maybe(0.25):
            return {"while": within.fill(circling)} | ({"with": updates} if updates else {})
        counter = self.name("n")
        inputs[counter] = {"type": "integer", "default": "0"}
        rule.members[counter] = "integer"
        tests = ["{} < 2", "{} < 2 and <boolean>", "<boolean> and {} < 3", circling]
        test = within.fill(self.random.choice(tests))
        return {"while": test.format(counter), "with": {counter: f"{counter} + 1", **updates}}

    def call(self, rule):
        given = rule.required + [one for one in rule.optional if self.maybe(0.4)]
        self.random.shuffle(given)
        return f"{rule.name}({', '.join(f'{name}=<{type}>' for name, type in given)})"

    def modifier(self):
        name = self.name("m")
        if self.modifiers and self.maybe():
            rule, target, _ = self.random.choice(list(self.modifiers.values()))
        else:
            rule = self.random.choice([*self.rules, self.rules[-1]])
            target = self.random.choice(list(rule.members))
        type = rule.members[target]
        # A step of fractions may happen to be whole, so it is adjusted by whole numbers alone.
        operations = OPERATIONS["integer" if type == "number" else type]
        within = rule.before(target).seeing({"value": type})
        modifier = {"to": f"{rule.name}.{target}"}
        for operation in dict.fromkeys(self.random.choices(operations, k=self.random.choice([1, 1, 2]))):
            modifier[operation] = within.write("count" if operation == "multiply" else type, 1)
            if operation == "add" and type == "pool" and self.maybe(0.2):
                modifier[operation] = self.random.choice(["1d2", "1d3-1", "2"])
        if type == "number":
            whole = rule.before(target)
            modifier |= {key: whole.write("integer", 1) for key in modifier if key != "to"}
        if "add" in modifier and type in ("integer", "pool", "number") and self.maybe(0.6):
            modifier["group"] = self.random.choice(["g", "g", "h"])
        if self.maybe(0.6):
            modifier["when"] = within.write("boolean", 1)
        self.modifiers[name] = rule, target, modifier
        if self.maybe(0.2):
            modifier["optional"] = True
            rule.optional.append((name, "boolean"))
        return name, modifier

    def house_rule(self):
        book, change = {}, {}
        removable = [name for name, (_, _, modifier) in self.modifiers.items() if "optional" not in modifier]
        if removable and self.maybe(0.2):
            name = self.random.choice(removable)
            del self.modifiers[name]
            book["remove"] = [f"modifiers.{name}"]
        for name, (type, within) in self.constants.items():
            if type != "list" and self.maybe(0.3):
                change.setdefault("constants", {})[name] = within.seeing({"previous": type}).write(type, 1)
        for name, (key, columns, within) in self.tables.items():
            if self.maybe():
                cells = {it: within.seeing({"previous": type}).write(type, 1) for it, type in columns.items()}
                first = next(iter(cells))
                row = cells[first] if len(cells) == 1 else self.random.choice([cells, {first: cells[first]}])
                change.setdefault("tables", {})[name] = {"rows": {self.random.choice(CHANGED_ROWS[key]): row}}
        for name, (rule, target, modifier) in self.modifiers.items():
            if "when" in modifier and self.maybe(0.2):
                test = rule.before(target).seeing({"previous": "boolean"}).fill("previous or <boolean>")
                change.setdefault("modifiers", {})[name] = {"when": test}
        for rule in self.rules:
            if steps := self.changed_steps(rule):
                change.setdefault("rules", {})[rule.name] = {"steps": steps}
        return book | {"modifiers": dict(self.modifier() for _ in self.some(2)), "change": change}

    def changed_steps(self, rule):
        steps = {}
        for at, name in enumerate(rule.steps):
            # `[previous, 1]` would splice, and `previous.hit` could be a step or a symbol.
            if self.maybe(0.3) and (type := rule.members[name]) != "number":
                old = {f"previous.{other}": rule.members[other] for other in rule.steps[: at + 1]}
                within = rule.before(name).seeing(old | {"previous": type})
                steps[name] = f"({within.write(type)})"
                if self.maybe(0.3):
                    new = self.name("s")
                    steps[new] = replace(within, names=within.names | {"previous": ""}).write("boolean", 1)
                    steps[name] = f"if {new} then {steps[name]} else previous"
        return steps
