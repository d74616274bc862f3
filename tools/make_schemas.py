"""Writes the JSON Schemas in schemas/. Run it after changing the format: python tools/make_schemas.py

Each file stands alone, so that an editor needs no other. `title` is what a message calls the thing,
and `x-hint` is the fix that it offers. Shapes are told apart by `type` alone, which keeps validation linear.
"""

import json
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "schemas"

# An editor guesses numbers and booleans where Rulewright reads text.
SCALAR = ["string", "number", "boolean"]


def use(name, description):
    return {"$ref": f"#/definitions/{name}", "description": description}


def formula(description):
    return use("formula", description)


def word(description):
    return use("word", description)


def names(description):
    return use("names", description)


def named(description, each, hint, *, may_be_empty=True):
    """A mapping whose keys the author chooses."""
    return {
        "title": "a set of named entries",
        "description": description,
        "x-hint": f"write each on a line of its own, indented, as in '{hint}'",
        "type": ["object", "null"] if may_be_empty else "object",
        "additionalProperties": each,
        **({} if may_be_empty else {"minProperties": 1}),
    }


def formulas(description):
    return named(description, formula("A formula."), "name: formula")


NOTES = {
    "doc": use("prose", "Prose for the handbook."),
    "tags": use("optional-names", "Words to sort and find this by."),
}


def entry(title, hint, properties, *, required=(), also=(), others=False, **more):
    """A mapping with fixed keys. `also` lists the types of its short forms."""
    return {
        "title": title,
        "description": f"{title.capitalize()}.",
        "x-hint": hint,
        "type": [*also, "object"],
        "properties": {**properties, **NOTES},
        "additionalProperties": others,
        **({"required": list(required)} if required else {}),
        **more,
    }


def each_of(*keys):
    return [{"required": [key]} for key in keys]


def array(title, hint, description, items, **more):
    return {
        "title": title,
        "description": description,
        "x-hint": hint,
        "type": "array",
        "items": items,
        **more,
    }


BASICS = {
    "formula": {
        "title": "a formula",
        "x-hint": "write a number, a name or a calculation",
        "type": [*SCALAR, "array"],
        "items": formula("An item of the list."),
    },
    "word": {
        "title": "a single word or number",
        "x-hint": "write just one, without brackets",
        "type": SCALAR,
    },
    "prose": {"title": "text", "x-hint": "put the text in quotes", "type": [*SCALAR, "null"]},
    **{
        name: {
            "title": "a name or a list of names",
            "x-hint": "write one name, or several as in [first, second]",
            "type": [*SCALAR, "array", *empty],
            "items": word("A name."),
            **({} if empty else {"minItems": 1}),
        }
        for name, empty in (("names", []), ("optional-names", ["null"]))
    },
    "switch": {
        "title": "true or false",
        "x-hint": "write true or false",
        "type": ["boolean", "string"],
        "pattern": "^([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Yy][Ee][Ss]|[Nn][Oo])$(?!\\n)",
    },
}

FORMAT = {
    "description": "The version of the file format: 1.",
    "x-hint": "write 'format: 1'",
    "enum": [1, "1"],
}

FACE = {
    "title": "a face",
    "description": "A number, or the list of symbols on one face.",
    "x-hint": "write a number, or a list of symbols in [...]",
    "type": [*SCALAR, "array"],
    "items": word("A symbol."),
}

EFFECT = entry(
    "an effect",
    "write it as in {set: actor.health, to: value - 1}",
    {
        "when": formula("The effect happens only if this holds."),
        "for": word("Repeats the effect for each item of a list: 'x in xs'."),
        "while": formula("Repeats the effect as long as this holds."),
        "before": word("The effect that this one comes before."),
        "after": word("The effect that this one comes after."),
        "set": formula("The field to change; 'to' gives its new value."),
        "give": formula("The condition to give."),
        "end": formula("The condition to end."),
        "do": formula("The maneuver to carry out."),
        "offer": word("The tag of the maneuvers to choose from."),
        "cancel": word("The maneuver to call off."),
        "to": formula("The new value, or whom the effect is for."),
        "with": formulas("Values for the inputs or fields of what is given or offered."),
    },
)

SIDES = named(
    "The sides of the fight, each with its fighters.",
    named(
        "One side's fighters, by name.",
        entry(
            "a fighter",
            "name a roster entry, or write it as in {from: guard, count: 3}",
            {
                "from": word("The roster entry to start from."),
                "count": word("How many such fighters there are."),
            },
            also=SCALAR,
            others=formula("This fighter's value for a field."),
        ),
        "Guard: {from: guard}",
        may_be_empty=False,
    ),
    "patrol: {Guard: guard}",
    may_be_empty=False,
)
SET = formulas("Other values for the book's constants.")
FIGHT = formulas("Starting values for the fields of the fight.")


def sections(whole):
    """The sections that `change` mirrors. There entries are not `whole`, and so need no key."""

    def needs(*keys):
        return keys if whole else ()

    def one_of(kind, *keys):
        if whole:
            return {kind: each_of(*keys)}
        return {"not": {"type": "object", "required": list(keys)}} if kind == "oneOf" else {}

    empty = ["null"] if whole else []
    declared = {
        "type": word("integer, number, boolean, text, pool, roll, a ladder, a record, or 'list of' one."),
        "default": formula("The value when none is given."),
        "min": formula("The least that may be given."),
        "max": formula("The most that may be given."),
    }
    typed = "name a type, or write it as in {type: integer, default: 0}"
    field = entry(
        "a field",
        typed,
        {**declared, "is": formula("Works the field out from the others.")},
        also=SCALAR,
        **one_of("anyOf", "type", "is"),
    )
    long_formula = entry(
        "a formula",
        "write a formula, or {value: formula, doc: text}",
        {"value": formula("The formula.")},
        required=needs("value"),
        also=[*SCALAR, "array"],
        items=formula("An item of the list."),
    )
    steps = named("Named formulas, each worked out at most once, when needed.", long_formula, "name: formula")

    def inputs(**more):
        each = entry("an input", typed, {**declared, **more}, required=needs("type"), also=SCALAR)
        return named("What the caller gives, each with its type.", each, "name: integer")

    def effects(description):
        return named(description, use("effect", "An effect."), "name: {set: field, to: formula}")

    die = entry(
        "a die",
        "write it as in {faces: [1, 2, 3, 4]}",
        {
            "faces": array(
                "a list of faces",
                "list them as in [1, 2, 3, 4]",
                "Numbers, or for a symbol die one list of symbols a face.",
                FACE,
                minItems=1,
            ),
            "aliases": use("optional-names", "Other names for the die."),
            "explode": use("optional-names", "The faces that add another throw."),
        },
        required=needs("faces"),
    )
    rung = word("A word of the ladder.")
    in_order = "list its words from lowest to highest, as in [low, middle, high]"
    ladder = entry(
        "a ladder",
        in_order,
        {"value": array("a list of words", in_order, "The words, lowest first.", rung, minItems=1)},
        required=needs("value"),
        also=["array"],
        items=rung,
        minItems=1,
    )
    column = entry(
        "a column",
        "name a type, or write it as in {type: integer, doc: text}",
        {"type": declared["type"]},
        required=needs("type"),
        also=SCALAR,
    )
    row = {
        "title": "a row",
        "description": "The row's value, or its cells as a list or by column.",
        "x-hint": "write its value, or its cells as in [first, second]",
        "type": [*SCALAR, "array", "object"],
        "items": formula("A cell."),
        "additionalProperties": formula("A cell."),
    }
    table = entry(
        "a table",
        "give it 'key', 'value' or 'columns', and 'rows', indented under its name",
        {
            "key": word("What rows are looked up by: integer, number or a ladder."),
            "value": word("The type of each row's one value."),
            "columns": named("The columns, each with its type.", column, "name: integer", may_be_empty=False),
            "rows": named("Rows by key: a word, 3, 1-3, 16+, under 0, over 10 or else.", row, "1-3: value"),
        },
        required=needs("key", "rows"),
        **one_of("oneOf", "value", "columns"),
    )
    sheet = entry(
        "a sheet", "list its fields under its name, as in 'health: integer'", {}, others=field, also=empty
    )
    ready_made = entry(
        "a roster entry",
        "write it as in {sheet: name, field: value}",
        {"sheet": word("The sheet that this fills in.")},
        required=needs("sheet"),
        others=formula("The value of a field."),
    )
    rule = entry(
        "a rule",
        "give it 'inputs', 'steps' and a 'result', indented under its name",
        {
            "inputs": inputs(),
            "steps": steps,
            "result": formula("A formula, or a list of step and input names, which becomes a record."),
            "repeat": entry(
                "a loop",
                "give it 'while' and 'with', indented under 'repeat'",
                {
                    "while": formula("The rule starts over as long as this holds."),
                    "with": formulas("The inputs of the next pass; the others carry over."),
                },
                required=needs("while"),
            ),
        },
        required=needs("result"),
    )
    operations = {
        "set": formula("Replaces the value; the last one wins."),
        "add": formula("Is added to the value."),
        "multiply": formula("Multiplies the value."),
        "at_least": formula("Raises the value to this."),
        "at_most": formula("Lowers the value to this."),
    }
    modifier = entry(
        "a modifier",
        "write it as in {to: rule.step, add: 1}, or with those keys indented under its name",
        {
            "to": names("What it adjusts: rule.step or rule.input, or a list of them."),
            "when": formula("The modifier applies only if this holds."),
            **operations,
            "group": word("Within a group only the largest bonus and the largest penalty count."),
            "optional": use("switch", "If true, it applies only when asked for by name."),
        },
        required=needs("to"),
        **one_of("anyOf", *operations),
    )
    ending = entry(
        "an ending",
        "write it as in {after: turn}",
        {
            "before": names("The condition ends just before these maneuvers."),
            "after": names("The condition ends just after these maneuvers."),
            "when": formula("It ends only if this holds."),
            "times": formula("How many times this must come about."),
        },
        **one_of("oneOf", "before", "after"),
    )
    condition = entry(
        "a condition",
        "write {}, or keys such as 'lasts' and 'until' indented under its name",
        {
            "holder": word("The sheet of whoever can have the condition."),
            "fields": named("What each instance of the condition records.", field, "name: integer"),
            "lasts": formula("How long it lasts."),
            "most": formula("How many instances one holder can have."),
            "until": named("What ends it.", ending, "name: {after: turn}"),
            "then": effects("What happens when it ends."),
        },
        also=empty,
    )
    maneuver = entry(
        "a maneuver",
        "give it keys such as 'inputs' and 'effects', indented under its name",
        {
            "inputs": inputs(**{"from": formula("The values to choose from.")}),
            "steps": steps,
            "requires": named("What must hold for it to be allowed.", long_formula, "name: formula"),
            "costs": named("What it takes from each field.", formula("The amount."), "actor.field: 1"),
            "policy": formula("How much a fighter run by the program wants to do it."),
            "most": formula("How many times it may be done."),
            "priority": word("Its place among maneuvers set off at the same moment."),
            "before": names("The maneuvers that it comes just before."),
            "after": names("The maneuvers that it comes just after."),
            "effects": effects("What it does, in order."),
        },
        also=empty,
    )
    return {
        "dice": named("Named dice.", die, "name: {faces: [1, 2, 3]}"),
        "ladders": named("Ordered lists of words; each is a type.", ladder, "name: [low, high]"),
        "constants": named("Named formulas without chance.", long_formula, "name: 10"),
        "tables": named("Values looked up by a number or a word.", table, "name:"),
        "sheets": named("Record types, each with its fields.", sheet, "name: {field: integer}"),
        "roster": named("Ready-made records.", ready_made, "name: {sheet: name}"),
        "rules": named("Calculations from inputs, through steps, to a result.", rule, "name: {result: 1d6}"),
        "modifiers": named(
            "Adjustments to a rule's input or step.", modifier, "name: {to: rule.step, add: 1}"
        ),
        "conditions": named("States that come and go in play.", condition, "name: {}"),
        "maneuvers": named("What can be done, and what happens, in play.", maneuver, "name:"),
    }


PLAY_ONLY = {
    "fight": FIGHT,
    "do": {
        "title": "a maneuver or a list of things to do",
        "description": "The maneuvers and effects to carry out, in order.",
        "x-hint": "write one maneuver, or a list with '- ' before each",
        "type": [*SCALAR, "array"],
        "items": {**EFFECT, "title": "a maneuver or an effect", "type": [*SCALAR, "object"]},
    },
    "answers": use("optional-names", "The answers to the questions that come up, in order."),
    "policies": use("switch", "If true, the book's policies answer the questions."),
    "state": named("What each formula must come to afterwards.", formula("The value."), "formula: value"),
}

EXAMPLE = entry(
    "an example",
    "give it a 'formula' and what to 'expect', indented under its name",
    {
        "formula": formula("What to work out."),
        "expect": {
            "title": "a formula",
            "description": "The value that it must come to, or some fields of that value.",
            "x-hint": "write the value, or {field: value}",
            "type": [*SCALAR, "array", "object"],
            "items": formula("An item of the list."),
            "additionalProperties": formula("The value of a field."),
        },
        "dice": {
            "title": "a list of faces",
            "description": "The faces thrown, in order.",
            "x-hint": "list them as in [4, 6, 3]",
            "type": [*SCALAR, "array"],
            "items": FACE,
        },
        "odds": named(
            "The probability of each value listed.", word("A probability."), "7: 1/6", may_be_empty=False
        ),
        "mean": formula("The average that it must have."),
        "given": formula("Counts only the outcomes in which this holds."),
        "set": SET,
        "error": word("The formula must fail with a message that holds this text."),
        "sides": SIDES,
        **PLAY_ONLY,
    },
    dependencies={key: ["sides"] for key in PLAY_ONLY},
    **{
        "if": {"anyOf": each_of("sides", *PLAY_ONLY)},
        "then": {"dependencies": {key: ["formula"] for key in ("expect", "odds", "mean", "given")}},
        "else": {"required": ["formula"], "anyOf": each_of("expect", "odds", "mean", "error")},
    },
)

CHAPTER = {
    "format": FORMAT,
    **sections(whole=True),
    "examples": named("The book's own tests.", EXAMPLE, "name: {formula: 1 + 1, expect: 2}"),
    "change": {
        "title": "a set of sections",
        "description": "What this book alters in the books underneath, section by section.",
        "x-hint": "indent a section such as 'rules:' under it, and the entry to change under that",
        "type": ["object", "null"],
        "properties": sections(whole=False),
        "additionalProperties": False,
    },
    "remove": use("optional-names", "What this book takes out of the books underneath: modifiers.name."),
}

RULEBOOK = {
    "format": FORMAT,
    "id": {
        "title": "a name made of letters, digits, - and _",
        "description": "The book's short name: letters, digits, - and _.",
        "x-hint": "write it as in 'id: my-rules'",
        "type": SCALAR,
        "pattern": "^[-0-9A-Z_a-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u3040-\ud7a3]+$(?!\\n)",
    },
    "title": use("prose", "The book's name as the handbook prints it."),
    "extends": use("optional-names", "The books underneath, in order: bundled ids, or paths from this file."),
    **CHAPTER,
}

ENCOUNTER = {
    "format": FORMAT,
    "encounter": word("The encounter's title."),
    "books": names("The books to play by: bundled ids, or paths from this file."),
    "set": SET,
    "fight": FIGHT,
    "sides": SIDES,
    "policies": named(
        "How a side or a fighter chooses, in place of the book's policies.",
        named("A policy for each maneuver.", formula("How much it is wanted."), "maneuver: formula"),
        "side: {maneuver: formula}",
    ),
    "rounds": word("The most rounds to play."),
}


def schema(title, hint, properties, required=(), **definitions):
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": "Written by tools/make_schemas.py.",
        **entry(title, hint, properties, required=required),
        "definitions": {**BASICS, **definitions},
    }


def files():
    schemas = {
        "rulebook": schema(
            "a rulebook",
            "start it with 'format: 1' and 'id: my-rules'",
            RULEBOOK,
            ("format", "id"),
            effect=EFFECT,
        ),
        "chapter": schema("a chapter", "start it with a section, such as 'rules:'", CHAPTER, effect=EFFECT),
        "encounter": schema(
            "an encounter",
            "give it 'format: 1', 'encounter', 'books' and 'sides'",
            ENCOUNTER,
            ("format", "encounter", "books", "sides"),
        ),
    }
    return {f"{name}.schema.json": json.dumps(content, indent=2) + "\n" for name, content in schemas.items()}


if __name__ == "__main__":
    for name, text in files().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
