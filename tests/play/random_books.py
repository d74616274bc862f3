"""Small books whose rules read and write a few fields in every way, and whose dice show any difference."""

import json
from random import Random

FIELDS = ("a", "b", "c", "rank")


class Writer:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.steps = []

    def pick(self, *options):
        option = self.rng.choice(options)
        return option() if callable(option) else option

    def who(self):
        return self.pick(
            "actor", "actor", "actor", "first(fight.fighters)", "first(fight.fighters - [actor])"
        )

    def place(self):
        own = f"{self.who()}.{self.pick(*FIELDS)}"
        return self.pick(own, own, own, own, own, "fight.pot", f"{self.who()}.kit.wear")

    def read(self):
        return self.pick(*[self.place] * 4, "fight.round", *self.steps)

    def test(self):
        return self.pick(
            lambda: f"{self.read()} {self.pick('==', '<', '>', '>=', '!=')} {self.pick(0, 1, 2, 3)}",
            lambda: f"{self.pick(1, 2)} < {self.read()} + {self.pick(1, -1)}",
            lambda: f"{self.read()} mod {self.pick(2, 3)} == 0",
            lambda: f"{self.read()} > {self.read()}",
            lambda: f"fight.round {self.pick('==', '<', '>')} {self.pick(1, 2, 3)}",
            lambda: f"{self.who()} has {self.pick('dizzy', 'lit')}",
            lambda: self.pick(
                "fight.time > 11", "actor.out", "first(fight.order + [actor]) == actor", "actor.fixed > 1"
            ),
        )

    def number(self):
        return self.pick(
            0, 1, "1d4", "1d4", "value + 1", "value + 1", "min(value + 1, 3)", "max(value, 2)", "value - 1", self.read,
            lambda: f"value + {self.read()}",
            lambda: f"if {self.test()} then value + 1 else 0",
        )  # fmt: skip

    def effect(self, *more):
        effect = self.pick(
            *[lambda: {"set": self.place(), "to": self.number()}] * 5,
            lambda: {"for": "x in fight.fighters", "set": f"x.{self.pick(*FIELDS)}", "to": "1d4"},
            lambda: {"give": self.pick("dizzy", "lit(heat=1d2)"), "to": self.who()},
            lambda: {"when": self.test(), "set": f"{self.who()}.health", "to": "value - 1d2"},
            lambda: {"when": self.test(), "set": f"{self.who()}.health", "to": "value - 1d2"},
            *more,
        )
        return (
            {"when": self.pick(self.test, self.test, "1d2 == 1"), **effect}
            if self.rng.random() < 0.35
            else effect
        )

    def maneuver(self, *more, most=2, **keys):
        self.steps = []
        steps = {"noted": self.pick(self.read, lambda: f"{self.read()} + 1")}
        self.steps = ["noted"]
        effects = {f"e{n}": {**self.effect(*more), **keys} for n in range(self.rng.randint(1, most))}
        self.steps = []
        return {"effects": effects, **({"steps": steps} if "noted" in str(effects) else {})}

    def book(self):
        chore = {"do": "chore(actor)"}
        cause = self.pick(
            "chore", "chore", "turn", "swing", "prepare", "fighter.b", "fighter.lit", "fighter.health"
        )
        moment = self.pick("before", "after")
        cancels = [{"when": "1d2 == 1", "cancel": "event"}] * 4 * (moment == "before")
        newcomer = {
            "when": "count(fight.fighters) < 4",
            "set": "fight.fighters",
            "to": "value + [fighter(side=actor.side)]",
        }
        roll = self.pick(
            "fight.round == 1", "fight.round == 1", "x.rank == 0", "true", "not x.out", "fight.round < 3"
        )
        key = self.pick("-x.rank", "[x.rank, x.fixed]", "x.rank + x.fixed", "x.rank - x.a")
        whole = {"type": "integer", "default": 0}
        return {
            "format": 1,
            "id": "random",
            "extends": ["play"],
            "sheets": {"kit": {"wear": whole}},
            "roster": {
                "one": {"sheet": "fighter"},
                "other": {"sheet": "fighter", "fixed": self.pick(1, 2, "1d2")},
            },
            "conditions": {
                "dizzy": {"until": {"past": {"after": "turn", "times": self.pick(1, 3)}}},
                "lit": {
                    "fields": {"heat": whole},
                    "lasts": self.pick(7, 12, 900),
                    "then": {
                        "burn": {
                            "set": self.pick("holder.health", "holder.a"),
                            "to": self.pick("value - heat", 1),
                        }
                    },
                },
            },
            "maneuvers": {
                "swing": {"tags": ["action"], "most": 1, "policy": 2, **self.maneuver(chore)},
                "trick": {
                    "tags": ["action"],
                    "most": 1,
                    **self.pick({}, {"policy": f"if {self.test()} then 3 else 0"}),
                    **self.pick({}, {"requires": {"fit": self.test()}}, {"costs": {"actor.c": 1}}),
                    **self.maneuver(chore, newcomer),
                },
                "chore": {**self.pick({}, {}, {"requires": {"fit": self.test()}}), **self.maneuver()},
                "prepare": self.maneuver(),
                "answer": {moment: cause, **self.pick({}, {"policy": 1}), **self.maneuver(*cancels, most=1)},
            },
            "change": {
                "sheets": {
                    "fight": {"pot": whole},
                    "fighter": {
                        **dict.fromkeys((*FIELDS, "fixed"), whole),
                        "kit": {"type": "kit", "default": "kit()"},
                        "health": {"type": "integer", "default": 9},
                        "out": {"is": "health <= 0"},
                    },
                },
                "maneuvers": {
                    "turn": self.maneuver({"do": "prepare(actor)"}, chore, before="act"),
                    "round": {
                        "steps": {
                            "order": f"[x for x in fight.fighters {self.pick('', 'if not x.out')} by {key}]"
                        },
                        "effects": {
                            "rolls": {
                                "before": "sort",
                                "for": "x in fight.fighters",
                                "when": roll,
                                "set": "x.rank",
                                "to": "1d6",
                            }
                        },
                    },
                },
            },
        }


def random_book(seed):
    return json.dumps(Writer(seed).book(), indent=1)
