"""The parser's ready-made tables read as the grammar does."""

import json
from random import Random

import lark
import pytest

import rulewright
from rulewright.formula import builder, lark_parser

PIECES = "1 x 2d6 3D ( ) [ ] , . + - * ^ < = if then else and or not in for by mod 'a' f( t[ d( kh1 é −"


def read(parser, text):
    try:
        return parser.parse(text)
    except lark.UnexpectedInput as error:
        return type(error), error.pos_in_stream, getattr(error, "expected", None)


def test_the_tables_are_of_this_grammar():
    kept = json.loads(lark_parser.TABLES.read_bytes())["stamp"]
    assert kept.split()[-1] == lark_parser.stamp().split()[-1], "run: python tools/make_parser_tables.py"


def test_they_give_the_same_trees_and_errors():
    kept, fresh, random = lark_parser.parser(None), lark_parser.fresh_parser(), Random(1)
    texts = [" ".join(random.choices(PIECES.split(), k=random.randint(1, 5))) for _ in range(2000)]
    texts += [
        "[f(x, n=2).y ^ 2 for x in t[(n)d(6)kh1] if not x in xs by -x]",
        "if a or b and c then 1 else 2 * 3",
    ]
    readings = [read(fresh, text) for text in texts]
    assert [read(kept, text) for text in texts] == readings
    assert sum(isinstance(one, lark.Tree) for one in readings) > 50


def test_another_release_of_lark_works_out_its_own(monkeypatch):
    monkeypatch.setattr(lark, "__version__", "99")
    monkeypatch.setattr(lark.Lark, "_load_from_dict", lambda *_, **__: pytest.fail("the tables were read"))
    monkeypatch.setattr(builder, "_grammar", builder._grammar.__wrapped__)
    assert rulewright.load().roll("10203 - 200 - 3").result == 10000
