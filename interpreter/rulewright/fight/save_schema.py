"""The shape of a saved fight in each format."""

from typing import Any


def _record(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "required": list(properties), "properties": properties}


def _list(items: Any, **more: Any) -> dict[str, Any]:
    return {"type": "array", "items": items, **more}


_TEXT, _INTEGER, _BOOLEAN = {"type": "string"}, {"type": "integer"}, {"type": "boolean"}
_PAIR = _list(_TEXT, minItems=2, maxItems=2)

_SHARED: dict[str, Any] = dict(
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
    **{"from": _list(_TEXT)},
)

# A step is looked at when it is played. Looking at them all would make a long fight slow to load.
SAVE_SCHEMAS = {
    1: _record(format={"const": 1}, steps=_list({"type": "object"}), **_SHARED),
    2: _record(
        format={"const": 2},
        layout=_TEXT,
        steps=_list({"type": "array", "prefixItems": [_INTEGER, _TEXT, {"type": "array"}]}, minItems=1),
        undone={"type": "array"},
        earlier=_TEXT,
        **_SHARED,
    ),
}
for _schema in SAVE_SCHEMAS.values():
    _schema["properties"]["real_dice_of"] = _list(_TEXT)
    _schema["properties"]["party"] = _record(
        joined={"type": "array", "prefixItems": [*[_TEXT] * 4, _list(_TEXT)], "minItems": 5, "maxItems": 5},
        outing=_list(_TEXT, minItems=3, maxItems=3),
    )
