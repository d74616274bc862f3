"""One call of a rule or a sheet: its inputs, steps, modifiers and loop."""

from functools import reduce

from naive.formulas import Place
from naive.values import Failed, Rolled, larger, number, plus, smaller, times

MOST_PASSES = 60


class Endless(Exception):
    """These faces keep a loop going for longer than is worth following."""


class Call:
    def __init__(self, book, hand, name="", given=()):
        self.book, self.hand, self.name = book, hand, name
        self.rule = book.rule(name)
        self.inputs, self.steps = self.rule.get("inputs", {}), self.rule.get("steps", {})
        self.modifiers = book.modifiers_of(name)
        self.switches = {name for found in self.modifiers.values() for name, it in found if "optional" in it}
        self.given = dict(given)
        self._adjusted_inputs = {}
        self._pass = {}

    def place(self, written, wanted="", **variables):
        return Place(self, written, wanted, variables)

    def run(self):
        """Judges the inputs, and loops until the last pass."""
        for name, value in list(self.given.items()):
            for bound, pick in (("min", larger), ("max", smaller)):
                written = self.inputs.get(name, {}).get(bound)
                if written and pick(value, self.place(written, self.type_of(name)).value()) != value:
                    raise Failed
        loop = self.rule.get("repeat")
        for _ in range(MOST_PASSES):
            if not (loop and self.place(loop["while"]).value()):
                return self
            fresh = {
                name: self.place(written, self.type_of(name)).value()
                for name, written in loop.get("with", {}).items()
            }
            self.given |= fresh
            self._adjusted_inputs |= {name: fresh[name] for name in fresh if name in self._adjusted_inputs}
            self._pass = {}
        raise Endless

    def type_of(self, name):
        return self.inputs[name]["type"].raw if name in self.inputs else ""

    def once(self, key, work):
        if key not in self._pass:
            self._pass[key] = work()
        return self._pass[key]

    def step(self, written):
        return self.once(written, self.place(written).value)

    def result(self):
        written = self.rule["result"]
        if isinstance(written.raw, list):
            return {name: self.read(name) for name in written.items}
        return self.step(written)

    def has(self, name):
        return name in self.inputs or name in self.steps or name in self.switches

    def is_pool(self, name):
        if name in self.steps:
            return self.place(self.steps[name]).is_pool()
        return self.type_of(name) == "pool"

    def read(self, name):
        if name in self.switches:
            return self.given.get(name, False)
        if name in self.steps:
            return self.once(name, lambda: self._adjusted(name))
        if name not in self._adjusted_inputs:
            self._adjusted_inputs[name] = self._adjusted(name)
        return self._adjusted_inputs[name]

    def _unmodified(self, name):
        if name in self.steps:
            return self.step(self.steps[name])
        if name not in self.given:
            self.given[name] = self.place(self.inputs[name]["default"], self.type_of(name)).value()
        return self.given[name]

    def _adjusted(self, name):
        if name not in self.modifiers:
            return self._unmodified(name)
        is_pool = self.is_pool(name)

        def work_out(written, wanted=""):
            place = self.place(written, wanted, value=(lambda: self._unmodified(name), is_pool))
            return self.once((name, written), place.value)

        def applying(operation):
            for switch, modifier in self.modifiers[name]:
                asked = operation in modifier and ("optional" not in modifier or self.read(switch))
                if asked and ("when" not in modifier or work_out(modifier["when"])):
                    yield modifier

        def operand(modifier, operation):
            return work_out(modifier[operation], "pool" if is_pool and operation != "multiply" else "")

        setters = list(applying("set"))
        value = operand(setters[-1], "set") if setters else self._unmodified(name)
        amounts, groups = [], {}
        for modifier in applying("add"):
            heap = groups.setdefault(modifier["group"].raw, []) if "group" in modifier else amounts
            heap.append(operand(modifier, "add"))
        amounts += [reduce(pick, group, 0) for group in groups.values() for pick in (larger, smaller)]
        for amount in amounts:
            value = value + amount if isinstance(value, Rolled) else plus(value, amount)
        for operation, combine in (("multiply", times), ("at_least", larger), ("at_most", smaller)):
            for modifier in applying(operation):
                value = combine(value, number(operand(modifier, operation)))
        for switch, modifier in self.modifiers[name]:
            if "then" in modifier and ("optional" not in modifier or self.read(switch)):
                so_far = {"value": (lambda running=value: running, is_pool)}
                test = modifier.get("when")
                if modifier.keys().isdisjoint(["set", "add", "multiply", "at_least", "at_most"]):
                    applies = test is None or self.place(test, "", **so_far).value()
                else:
                    applies = test is None or work_out(test)
                if applies:
                    value = self.place(modifier["then"], "pool" if is_pool else "", **so_far).value()
        return value
