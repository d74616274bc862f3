import codecs
import unicodedata

import pytest

CLEAN = "id: épée\nrules:\n  coup:\n    doc: |\n      Un “bon” coup – vif.\n    result: 2 × 3\n"

SAVED = {
    "utf-8": CLEAN.encode(),
    "utf-8 with a mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "a mark in mid-file": CLEAN.replace("rules", "\ufeffrules").encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r"),
    "line separators": CLEAN.replace("\n", "\u2028"),
    "windows-1252": CLEAN.encode("cp1252"),
    "windows-1252 pasted into utf-8": CLEAN[:20].encode() + CLEAN[20:].encode("cp1252"),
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


@pytest.mark.parametrize(
    ("data", "place"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", ("encoding", 1, 1)),
        (b"PK\3\4\x14\0\6\0" + bytes(range(256)), ("encoding", 1, 1)),
        (rb"{\rtf1\ansi id: x}", ("encoding", 1, 1)),
        (codecs.BOM_UTF16_LE + b"a\0b", ("encoding", 1, 1)),
        ("a: 1\nb: x\x1b[31m", ("encoding", 2, 5)),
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
