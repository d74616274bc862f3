"""House rules that alter any part of a game at random. Most have errors, many of them far from the change."""

import json

from rulewright.book.model import NOTES, Entry
from rulewright.book.targets import tagged_members

SAMPLES = [
    "0",
    "2",
    "1/2",
    "true",
    "'text'",
    "1d6",
    "pool(2d6)",
    "[1, 2]",
    "choose([1, 2], 1)",
    "previous + 1",
]
TYPES = ["integer", "number", "boolean", "pool", "text", "fighter", "list of integer"]


def parts_of(entry, path):
    for key, child in entry.children.items():
        if key != "doc":
            yield (*path, key), child
            if isinstance(child, Entry):
                yield from parts_of(child, (*path, key))


def nested(path, value):
    return {path[0]: nested(path[1:], value)} if path else value


class HouseRules:
    def __init__(self, game, model, program):
        self.game, self.model, self.program = game, model, program
        entries = [
            ((section, name), entry)
            for section, held in model.sections.items()
            for name, entry in held.items()
        ]
        self.parts = entries + [part for path, entry in entries for part in parts_of(entry, path)]
        self.values = [
            (path, part) for path, part in self.parts if not isinstance(part, Entry) and path[-1] != "rows"
        ]
        self.names = sorted({path[-1] for path, part in self.parts if isinstance(part, Entry)})
        self.names += [word for words in program.ladders.values() for word in words]
        self.tags = sorted({tag for entry in model["maneuvers"].values() for tag in entry.tags})
        self.called_steps = [
            (caller, f"{name}.{inner}")
            for caller, entry in model["maneuvers"].items()
            for name, step in entry.entries("steps").items()
            if (rule := model["rules"].get(step.text("value").partition("(")[0]))
            for inner in rule.entries("steps")
        ]

    def one(self, random):
        return json.dumps({"format": 1, "id": "house", "extends": [self.game], **self.body(random)}, indent=1)

    def body(self, random):
        pick, model = random.choice, self.model
        name = pick(["novel", pick(self.names), pick(["max", "count", "floor"])])
        path, value = pick(self.values)
        alike = [other.text for at, other in self.values if at[::2] == path[::2] and at[-1] not in NOTES]
        maneuver, sheet = pick([*model["maneuvers"]]), pick(["fighter", *model["sheets"]])
        owner = pick([*model["rules"].values(), *model["maneuvers"].values()])
        member = pick([*owner.entries("steps"), *owner.entries("inputs"), "result"])
        ladder = pick([*model["ladders"]])
        field = pick([{"type": "integer", "default": 1}, {"is": "1"}, {"type": pick(TYPES)}])
        heal = {"effects": {"wait": {"set": "fight.time", "to": "value + 1"}}}
        trigger = {
            pick(["before", "after"]): pick([maneuver, *self.tags]),
            "requires": {"it": f"event.{member} == 1"},
        }
        watched = pick([*model["sheets"][sheet].entries()])
        caller, read = pick(self.called_steps)
        changes = [
            nested(path, pick(SAMPLES)),
            nested(path, pick(alike or SAMPLES)),
            nested(
                path, pick(TYPES) if path[-1] == "type" else f"if 1d2 == 1 then previous else {value.text}"
            ),
            {"constants": {pick([*model["constants"], "novel"]): pick(SAMPLES)}},
            {"sheets": {sheet: {name: field}}},
            {
                "sheets": {
                    sheet: {
                        pick([*model["sheets"][sheet].entries()]): pick(
                            [field, {"max": 0}, {"tags": "quiet"}]
                        )
                    }
                }
            },
            {"ladders": {ladder: pick([["previous", name], [name, "previous"], [name]])}},
            {
                "rules": {
                    pick([*model["rules"]]): {
                        "result": f"if {pick([*model['rules']])}() == 1 then previous else previous"
                    }
                }
            },
            {"maneuvers": {maneuver: {"tags": [pick(self.tags)]}}},
            {
                "maneuvers": {
                    maneuver: {"inputs": {name: pick([field, {"type": "integer", "default": "1d4"}])}}
                }
            },
            {"dice": {pick([*model["dice"], "novel"]): {"faces": pick([[1, 2, 3], [[name], []]])}}},
        ]
        additions = [
            {"remove": [".".join(pick(self.parts)[0])]},
            {"remove": [".".join(pick(self.parts)[0][:2])]},
            {"constants": {name: pick(SAMPLES)}},
            {"rules": {name: {"result": pick(SAMPLES)}}},
            {"ladders": {"novel_ladder": [name, "other"]}},
            {"dice": {name: {"faces": [1, 2, 3, 4, 5, 6]}}},
            {"conditions": {name: {"holder": sheet, "until": {"over": {"after": maneuver}}}}},
            {"modifiers": {name: {"to": f"{owner.name}.{member}", pick(["add", "set"]): pick(SAMPLES)}}},
            {"modifiers": {name: {"to": f"{owner.name}.{member}", "set": "value", "optional": True}}},
            {"maneuvers": {name: {"tags": [pick(self.tags)], **heal}}},
            {"maneuvers": {name: {**trigger, **heal}}},
            {"maneuvers": {name: {"after": maneuver, "requires": {"mine": "event.actor == actor"}, **heal}}},
            {
                "maneuvers": {
                    name: {
                        "after": f"{sheet}.{watched}",
                        "requires": {"it": "event.old != event.new"},
                        **heal,
                    }
                }
            },
            {"modifiers": {name: {"to": pick([*tagged_members(model), "novel"]), "then": "value"}}},
            {"modifiers": {name: {"to": f"{owner.name}.{member}", "then": "value", "policy": 1}}},
            {
                "maneuvers": {
                    name: {"after": caller, "requires": {"it": f"event.{read} == event.{read}"}, **heal}
                }
            },
        ]
        return pick([*({"change": change} for change in changes), *additions])
