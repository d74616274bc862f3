"""The shape of a saved fight in format 1."""

from typing import Any


def _record(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "required": list(properties), "properties": properties}


def _list(items: Any, **more: Any) -> dict[str, Any]:
    return {"type": "array", "items": items, **more}


def _only(**properties: Any) -> dict[str, Any]:
    return {**_record(**properties), "maxProperties": len(properties)}


_TEXT, _INTEGER, _BOOLEAN = {"type": "string"}, {"type": "integer"}, {"type": "boolean"}
_PAIR = _list(_TEXT, minItems=2, maxItems=2)

_EDIT = {
    "anyOf": [
        _only(set=_TEXT, to=_TEXT),
        _only(give=_TEXT, to=_TEXT),
        _only(end=_TEXT),
        _only(do=_TEXT),
        _only(add=_TEXT, side=_TEXT, fields={"type": "object", "additionalProperties": _TEXT}),
        _only(remove=_TEXT),
    ]
}

SAVE_SCHEMA = _record(
    format={"const": 1},
    seed=_INTEGER,
    auto=_list(_TEXT),
    real_dice=_BOOLEAN,
    digest=_TEXT,
    books=_list(
        _record(
            name=_TEXT,
            bundled=_BOOLEAN,
            extends={"type": "object", "additionalProperties": _INTEGER},
            files=_list(_PAIR, minItems=1),
        )
    ),
    set=_list(_PAIR),
    encounter=_PAIR,
    carried={"type": ["object", "null"]},
    steps=_list({"anyOf": [_record(faces=_list(_INTEGER)), _record(answer=_TEXT), _record(edit=_EDIT)]}),
    **{"from": _list(_TEXT)},
)
