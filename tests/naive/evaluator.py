"""A third evaluator, as plain as it can be, for the roller and the odds to agree with.

It works from the books as written, and shares only the formula parser with the interpreter. It takes them to
be free of errors, to name every entry and field differently, and to hold no pools or rolls in lists.
"""

from functools import partial

from naive.books import Written, row_for, stack
from naive.calls import Call
from naive.dice import Dice
from naive.values import Failed, Pool, Rolled, Word, number

RULED_OUT = "not as given"


class NaiveBook(dict):
    def __init__(self, *texts):
        super().__init__(stack(*texts))
        self.dice = Dice(self["dice"])
        self.pools = {}

    def question(self, formula, of=None, given=None):
        """A function from a hand of dice to the answer. `of` and `given` need `formula` to call a rule."""
        formula, of, given = (text and Written(text) for text in (formula, of, given))

        def answer(hand):
            place = Call(self, hand).place(formula)
            if not (of or given):
                return self.export(place.value())
            name = formula.tree.callee.name
            types = self.inputs_of(name)
            arguments = {
                one.name.name: place.as_type(one.value, types[one.name.name])
                for one in formula.tree.arguments
            }
            call = Call(self, hand, name, arguments).run()
            result = (lambda: call.once("result", call.result), self.gives_pool(name))
            if given and not call.place(given, result=result).value():
                return RULED_OUT
            return self.export(call.place(of, result=result).value() if of else result[0]())

        return answer

    def export(self, value):
        if isinstance(value, Pool):
            return self.dice.notation(value)
        if isinstance(value, Rolled):
            total = {"total": number(value)} if value.faces or value.flat else {}
            return self.export({**total, **value.symbols}) if value.symbols else number(value)
        if isinstance(value, dict):
            return frozenset((name, self.export(field)) for name, field in value.items())
        if isinstance(value, list):
            return tuple(map(self.export, value))
        return str(value) if isinstance(value, Word) else value

    def rule(self, name):
        """A sheet is a rule that gives all its fields."""
        if name not in self["sheets"]:
            return self["rules"].get(name, {})
        fields = self["sheets"][name]
        return {
            "inputs": {name: field for name, field in fields.items() if "is" not in field},
            "steps": {name: field["is"] for name, field in fields.items() if "is" in field},
            "result": Written(list(fields)),
        }

    def modifiers_of(self, rule):
        found = {}
        for name, modifier in self["modifiers"].items():
            for owner, target in (target.split(".") for target in modifier["to"].items):
                if owner == rule:
                    found.setdefault(target, []).append((name, modifier))
        return found

    def inputs_of(self, name):
        """The type of each input; None if the book has nothing of that name to call."""
        name = self["roster"][name]["sheet"].raw if name in self["roster"] else name
        if not self.rule(name):
            return None
        call = Call(self, None, name)
        return {input: call.type_of(input) for input in [*call.inputs, *call.switches]}

    def call(self, hand, name, given):
        if name in self["roster"]:
            entry, types = self["roster"][name], self.inputs_of(name)
            written = {field: entry[field] for field in entry if field != "sheet" and field not in given}
            kept = {field: Call(self, hand).place(written[field], types[field]).value() for field in written}
            name, given = entry["sheet"].raw, kept | given
        return Call(self, hand, name, given).run().result()

    def named(self, hand, name):
        if name in self["constants"]:
            return Call(self, hand).step(self["constants"][name])
        return self.call(hand, name, {}) if name in self["roster"] else self.word(name)

    def word(self, name):
        (words,) = (ladder.items for ladder in self["ladders"].values() if name in ladder.items)
        return Word(words.index(name), tuple(words))

    def look_up(self, hand, name, key, column=None):
        table = self["tables"][name]
        types = table.get("columns") or {"": table["value"]}

        def cell(versions, column):
            found = row_for(versions, str(key) if isinstance(key, Word) else key)
            if found is None:
                raise Failed
            cells, older = found
            if column not in cells:
                return cell(older, column)
            call, type = Call(self, hand), types[column].raw
            previous = partial(call.once, "previous", partial(cell, older, column))
            variables = {"key": (lambda: key, False), "previous": (previous, type == "pool")}
            return call.place(cells[column], type, **variables).value()

        if column or "" in types:
            return cell(table["rows"], column or "")
        return {column: cell(table["rows"], column) for column in types}

    def gives_pool(self, name):
        if name in self["tables"]:
            return "value" in self["tables"][name] and self["tables"][name]["value"].raw == "pool"
        written = self["constants"].get(name) or self["rules"].get(name, {}).get("result")
        return bool(written) and Call(self, None, name).place(written).is_pool()

    def is_pool_field(self, name):
        for table in self["tables"].values():
            if name in table.get("columns", {}):
                return table["columns"][name].raw == "pool"
        calls = (Call(self, None, owner) for owner in [*self["rules"], *self["sheets"]])
        return any(call.has(name) and call.is_pool(name) for call in calls)
