"""Bytes, as editors and word processors save them, to clean text."""

import re
import unicodedata
from math import inf

from rulewright.base.diagnostics import Findings
from rulewright.base.limits import Limits, over_limit
from rulewright.base.positions import SourceFile, Span
from rulewright.source.shipped import shipped

_WIDEST_CHARACTER = 4

# Given a sample to judge, the library may take sound UTF-8 such as `doc: ×` for a mess, and choose another
# encoding. Given none, it takes the first that fits. Latin-1 comes last, so that a stray byte gets a position.
_NARROW = (["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"], 0)
# Only UTF-16 and UTF-32 have zero bytes. Without a mark, it takes a sample to tell their byte order.
_WIDE = (["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"], 4096)

_LINE_END = re.compile("\r\n|[\r\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
# What a typesetter makes of `-`, `/`, `*`, `fi` and `fl`, and nobody can tell from them on the page.
_TYPESET = {"\u2010": "-", "\u2011": "-", "\u2012": "-", "\u2044": "/", "\u2215": "/", "\u2217": "*"}
_PLAIN = str.maketrans(
    _TYPESET | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
)
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ACCENTED = re.compile(r"[!-~]?[^\x00-\x7f]\S{0,255}")
_FENCE = re.compile(r"(\n*)```\w* *(?=\n)")

_SAVE_AGAIN = "save it as plain text, in UTF-8"


def decode(name: str, data: bytes | str, findings: Findings, limits: Limits) -> SourceFile | None:
    """The file's text with LF line ends, plain spaces and composed accents; None after an error."""
    top = Span(SourceFile(name, ""), 0, 0)
    text = None
    if len(data) <= (limits.size + 1) * _WIDEST_CHARACTER:
        text = (
            data if isinstance(data, str) else file.text if (file := shipped(name, data)) else to_text(data)
        )
        if text is None or "\0" in text or text.startswith("{\\rtf"):
            findings.error(top, "encoding", "this is not a plain text file", _SAVE_AGAIN)
            return None
        text = _LINE_END.sub("\n", text)
        text = text if text.isascii() else _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text))
    if text is None or len(text) > limits.size:
        findings.add(over_limit(limits, "size", "this file is too long").diagnostic(top))
        return None
    source = SourceFile(name, _unfenced(text if text.isascii() else _composed(text)))
    if odd := _NOT_TEXT.search(source.text):
        message = f"the character U+{ord(odd[0]):04X} cannot stand in a text file"
        findings.error(Span(source, *odd.span()), "encoding", message, f"delete it, or {_SAVE_AGAIN}")
        return None
    return source


def tidied(line: str) -> str:
    """What `decode` makes of a line, but for its spaces: an editor's columns are told by its length."""
    return _composed(_INVISIBLE.sub("", line))


def _unfenced(text: str) -> str:
    """Text that is copied from a chat or a web page may bring its code fence along. Its lines are left empty."""
    opening = _FENCE.match(text)
    if not opening:
        return text
    body = text[opening.end() :].rstrip()
    return opening[1] + (body.rstrip("`") if body.endswith("\n```") else text[opening.end() :])


def _composed(text: str) -> str:
    # Normalizing is quadratic in a run of accents, so it works on stretches that end at a space.
    return _ACCENTED.sub(lambda found: unicodedata.normalize("NFC", found[0]).translate(_PLAIN), text)


def to_text(data: bytes) -> str | None:
    """None if it is in none of the encodings that are read."""
    from charset_normalizer import from_bytes

    encodings, sample = _WIDE if 0 in data else _NARROW
    match = from_bytes(
        data, steps=1, chunk_size=sample, threshold=inf, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    return None if match is None else str(match).removeprefix("\ufeff")
