"""Writes the JSON Schemas in schemas/. Run it after changing the format: python tools/make_schemas

Each file stands alone, so that an editor needs no other. `title` is what a message calls the thing,
and `x-hint` is the fix that it offers. Shapes are told apart by `type` alone, which keeps validation linear.
"""

import json
from pathlib import Path

from schema_map import MAP, QUERY
from schema_parts import (
    BASICS,
    EFFECT,
    FACE,
    FIGHT,
    FORMAT,
    SCALAR,
    SET,
    SIDES,
    each_of,
    entry,
    formula,
    named,
    names,
    use,
    word,
)
from schema_sections import sections

FOLDER = Path(__file__).resolve().parents[2] / "schemas"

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

PARTY = {
    "format": FORMAT,
    "party": word("The party's title."),
    "books": names("The books that its members are written for: bundled ids, or paths from this file."),
    "members": named(
        "Each member, by name.",
        entry(
            "a member",
            "name a roster entry, or write it as in {from: warrior, max_hp: 28}",
            {"from": word("The roster entry to start from.")},
            also=SCALAR,
            others=formula("This member's value for a field."),
        ),
        "Ann: {from: warrior}",
    ),
    "fights": named(
        "The fights that have been kept, so that none counts twice.", word("Its title."), "mark: title"
    ),
}


def schema(title, hint, properties, required=(), **definitions):
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": "Written by tools/make_schemas.",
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
        "party": schema(
            "a party",
            "give it 'format: 1', 'party', 'books' and 'members'",
            PARTY,
            ("format", "party", "books", "members"),
        ),
        "map": schema(
            "a map",
            "give it 'format: 1', 'map', 'books', 'name' and 'fields'",
            MAP,
            ("format", "map", "books", "name"),
            query=QUERY,
        ),
    }
    return {f"{name}.schema.json": json.dumps(content, indent=2) + "\n" for name, content in schemas.items()}


if __name__ == "__main__":
    for name, text in files().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
