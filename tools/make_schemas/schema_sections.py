"""The sections of a rulebook."""

from schema_parts import (
    FACE,
    SCALAR,
    SPELLINGS,
    array,
    each_of,
    entry,
    formula,
    formulas,
    named,
    names,
    said,
    spelt,
    use,
    word,
)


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

    def field(**more):
        keys = {
            **declared,
            "is": spelt("Works the field out from the others."),
            "say": said("What the log tells when it changes: prose with {formulas} in it."),
            **more,
        }
        return entry("a field", typed, keys, also=SCALAR, **one_of("anyOf", "type", "is"))

    def formula_with(**more):
        return entry(
            "a formula",
            "write a formula, or {value: formula, doc: text}",
            {"value": formula("The formula."), **SPELLINGS, **more},
            also=[*SCALAR, "array"],
            items=formula("An item of the list."),
            **one_of("anyOf", "value", "cases", "call"),
        )

    long_formula = formula_with()
    step = formula_with(
        say=said("How the log names it when it is worked out: prose with {formulas} in it."),
        label=use("prose", "What its dice are for, or what its choice asks, in plain words."),
        who=word("The input that holds the fighter whose dice or choice this is."),
    )
    costs = named("What it takes from each field.", formula("The amount."), "actor.field: 1")
    steps = named("Named formulas, each worked out at most once, when needed.", step, "name: formula")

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
            "carry": word("How much added to a pool makes one more die, in a range such as 2D..4D+2."),
            "explode": {
                **array(
                    "a face or a list of faces",
                    "list them as in [5, 6]",
                    "The faces that add another throw.",
                    FACE,
                ),
                "type": [*SCALAR, "array", "null"],
            },
        },
        required=needs("faces"),
    )
    rung = word("A word of the ladder.")
    in_order = "list its words from lowest to highest, as in [low, middle, high]"
    ladder = entry(
        "a ladder",
        in_order,
        {
            "value": array("a list of words", in_order, "The words, lowest first.", rung, minItems=1),
            "labels": named(
                "How some of its words read in an option.", use("prose", "Plain words."), "word: text"
            ),
        },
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
    headed = field(
        aliases=use("optional-names", "Other headings for the field, in what is imported."),
        out_of=formula("What a card shows the field out of. It is no limit. At 0 there is nothing to show."),
        printed_as=use("optional-names", "The forms of a spreadsheet's cell for it, as in '{low}/{high}'."),
    )
    sheet = entry(
        "a sheet", "list its fields under its name, as in 'health: integer'", {}, others=headed, also=empty
    )
    ready_made = entry(
        "a roster entry",
        "write it as in {sheet: name, field: value}",
        {"sheet": word("The sheet that this fills in."), "from": formula("The roster entry to start from.")},
        others=formula("The value of a field."),
        **one_of("anyOf", "sheet", "from"),
    )
    rule = entry(
        "a rule",
        "give it 'inputs', 'steps' and a 'result', indented under its name",
        {
            "inputs": inputs(),
            "steps": steps,
            "label": use("prose", "What its dice are for, in plain words."),
            "result": spelt("A formula, or a list of step and input names, which becomes a record."),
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
        "set": spelt("Replaces the value; the last one wins."),
        "add": spelt("Is added to the value."),
        "multiply": spelt("Multiplies the value."),
        "at_least": spelt("Raises the value to this."),
        "at_most": spelt("Lowers the value to this."),
        "then": spelt("Replaces the value after all else; its 'value' is the running one."),
    }
    modifier = entry(
        "a modifier",
        "write it as in {to: rule.step, add: 1}, or with those keys indented under its name",
        {
            "to": names("What it adjusts: rule.step, rule.input or a tag, or a list of them."),
            "when": formula("The modifier applies only if this holds."),
            **operations,
            "group": word("Within a group only the largest bonus and the largest penalty count."),
            "costs": costs,
            "policy": spelt("The payer's player is asked. Above 0, a fighter run by the program says yes."),
            "say": said("How the log names it when it makes a difference: prose with {formulas} in it."),
            "optional": use("switch", "If true, it applies only when asked for by name."),
        },
        required=needs("to"),
        **one_of("anyOf", *operations),
    )
    ending = entry(
        "an ending",
        "write it as in {after: turn}",
        {
            "before": names("The condition ends just before these maneuvers, or a change to sheet.field."),
            "after": names("The condition ends just after these maneuvers, or a change to sheet.field."),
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
            "fields": named("What each instance of the condition records.", field(), "name: integer"),
            "lasts": formula("How long it lasts."),
            "most": formula("How many instances one holder can have."),
            "until": named("What ends it.", ending, "name: {after: turn}"),
            "then": effects("What happens when it ends."),
            "say": said("What the log tells when it is given: prose with {formulas} in it."),
            "say_ended": said("What the log tells when it ends."),
        },
        also=empty,
    )
    maneuver = entry(
        "a maneuver",
        "give it keys such as 'inputs' and 'effects', indented under its name",
        {
            "inputs": inputs(
                **{"from": formula("The values to choose from.")},
                if_none=use("prose", "The reason that a player is given when 'from' is empty."),
            ),
            "steps": steps,
            "requires": named("What must hold for it to be allowed.", long_formula, "name: formula"),
            "costs": costs,
            "policy": spelt("How much a fighter run by the program wants to do it."),
            "most": formula("How many times it may be done."),
            "priority": word("Its place among maneuvers set off at the same moment."),
            "before": names("The maneuvers, or changes to sheet.field, that it comes just before."),
            "after": names("The maneuvers, or changes to sheet.field, that it comes just after."),
            "effects": effects("What it does, in order."),
            "label": use("prose", "What its options are called, in plain words; by default, its name."),
            "say": said("What the log tells when it is made: prose with {formulas} in it."),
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
