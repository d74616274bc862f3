"""Writes the formula parser's tables. Run it after changing grammar.lark, and for a new release of Lark."""

import json

from lark.grammar import Rule
from lark.lexer import TerminalDef

from rulewright.formula.lark_parser import TABLES, fresh_parser, stamp

if __name__ == "__main__":
    data, memo = fresh_parser().memo_serialize([TerminalDef, Rule])
    written = json.dumps({"stamp": stamp(), "data": data, "memo": memo}, separators=(",", ":"))
    TABLES.write_text(f"{written}\n", encoding="utf-8", newline="\n")
