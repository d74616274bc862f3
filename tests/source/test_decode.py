import codecs
import unicodedata

import pytest

from rulewright.base.diagnostics import Findings
from rulewright.base.limits import Limits
from rulewright.source.decode import decode

CLEAN = "id: épée\nrules:\n  coup:\n    doc: |\n      Un “bon” coup – vif.\n    result: 2 × 3\n"

SAVED = {
    "utf-8": CLEAN.encode(),
    "utf-8 with a mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "a mark in mid-file": CLEAN.replace("rules", "\ufeffrules").encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r"),
    "line separators": CLEAN.replace("\n", "\u2028"),
    "windows-1252": CLEAN.encode("cp1252"),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "zero-width spaces": CLEAN.replace("coup:", "co\u200bup:"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN).encode(),
    **{
        f"{encoding} {'with' if mark else 'without'} a mark": (mark + CLEAN).encode(encoding)
        for encoding in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
        for mark in ("", "\ufeff")
    },
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(load, way):
    loaded = load(SAVED[way])
    assert (loaded.source.text, loaded.found) == (CLEAN, [])


ODD = [
    "é",
    "ß",
    "×",
    "€",
    "“a” – b",
    "🎲⚔️💀",
    "骰子规则",
    "Кубик",
    "╔═╦═╗┌─┬┐",
    "★☆§¶†#*#*?!",
    "x" * 5000 + "é",
    "Ã©",
    "coding: cp1252 é",
]
WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def text_of(data):
    return decode("book.yaml", data, Findings(), Limits()).text


@pytest.mark.parametrize("odd", ODD, ids=lambda odd: ascii(odd[:9]))
@pytest.mark.parametrize("end", ["", "\n"], ids=["open", "ended"])
def test_what_looks_like_a_mess_is_read_as_it_was_written(odd, end):
    book = f"# {odd}\nformat: 1\nid: odd\ndoc: {odd}{end}"
    for text in (odd + end, f"doc: {odd}{end}", f"roll;{odd}\n1;2{end}", book):
        assert text_of(text.encode()) == text
        for encoding in ("utf-8", *WIDE):
            assert text_of(f"\ufeff{text}".encode(encoding)) == text
    for encoding in WIDE:
        assert text_of(book.encode(encoding)) == book


@pytest.mark.parametrize(
    "text", ["é", "a: é", "a: é\n", "a: 2 × 3", "€;½\n1;2\n", "a: b\n" * 2000 + "c: “ü”"], ids=len
)
def test_one_accent_is_enough_for_windows_1252(text):
    assert text_of(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", WIDE)
@pytest.mark.parametrize("text", ["a: 1", "id: é\n", "1,2\n", "roll\tresult\n1-3\tblessé\n"])
def test_a_short_file_needs_no_mark(text, encoding):
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize("data", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF32_LE])
def test_an_empty_file_is_text(data):
    assert text_of(data) == ""


@pytest.mark.parametrize(
    ("data", "place"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", ("encoding", 1, 1)),
        (b"PK\3\4\x14\0\6\0" + bytes(range(256)), ("encoding", 1, 1)),
        (rb"{\rtf1\ansi id: x}", ("encoding", 1, 1)),
        (codecs.BOM_UTF16_LE + b"a\0b", ("encoding", 1, 1)),
        ("a: 1\nb: x\x1b[31m", ("encoding", 2, 5)),
        (b"a: 1\nb: x\x1b[31m", ("encoding", 2, 5)),
        (b"\7\7\7\7", ("encoding", 1, 1)),
        ("a: é\nb: \x0c".encode("utf-16"), ("encoding", 2, 4)),
        (b"format: 1\nid: ab\0\ntitle: A book that was cut by a crash\n", ("encoding", 1, 1)),
        (b"a: \x81", ("encoding", 1, 4)),
        ("a: \ud800", ("encoding", 1, 4)),
    ],
)
def test_what_is_not_text_is_refused(load, data, place):
    loaded = load(data)
    assert (loaded.source, loaded.places) == (None, [place])


def test_size_counts_characters(load):
    assert load("a: éééé".encode("utf-32"), size=7).found == []
    assert load("a: ééééé", size=7).places == [("limit", 1, 1)]
    assert load(b"a" * 100, size=7).places == [("limit", 1, 1)]
