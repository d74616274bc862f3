"""The Lark parser. Working out its tables takes twenty times as long as reading them, so they ship ready made."""

import json
import zlib
from pathlib import Path
from typing import Any

import lark

GRAMMAR = Path(__file__).with_name("grammar.lark")
TABLES = GRAMMAR.with_suffix(".json")
"""Written by tools/make_parser_tables.py."""


def stamp() -> str:
    """Tables serve only the grammar and the release of Lark that they came from."""
    return f"lark {lark.__version__}, grammar {zlib.crc32(GRAMMAR.read_text(encoding='utf-8').encode()):08x}"


def fresh_parser(transformer: Any = None) -> lark.Lark:
    text = GRAMMAR.read_text(encoding="utf-8")
    # The basic lexer never splits a name to fit, as the contextual one does with `a order`.
    return lark.Lark(text, parser="lalr", lexer="basic", transformer=transformer, maybe_placeholders=True)


def parser(transformer: Any) -> lark.Lark:
    kept = json.loads(TABLES.read_bytes(), object_pairs_hook=_with_numbers_for_keys)
    if kept["stamp"] != stamp():
        return fresh_parser(transformer)
    made: lark.Lark = lark.Lark._load_from_dict(kept["data"], kept["memo"], transformer=transformer)  # type: ignore[no-untyped-call]
    return made


def _with_numbers_for_keys(pairs: list[tuple[str, Any]]) -> dict[str | int, Any]:
    return {int(key) if key.isdigit() else key: value for key, value in pairs}
