"""Bytes, as editors and word processors save them, to clean text."""

import codecs
import re
import unicodedata

from rulewright.base.diagnostics import Findings
from rulewright.base.limits import Limits, over_limit
from rulewright.base.positions import SourceFile, Span

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_WIDEST_CHARACTER = 4
_SAMPLE = 4096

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
_UNDECODED = re.compile("[\udc80-\udcff]")

_SAVE_AGAIN = "save it as plain text, in UTF-8"


def decode(name: str, data: bytes | str, findings: Findings, limits: Limits) -> SourceFile | None:
    """The file's text with LF line ends, plain spaces and composed accents; None after an error."""
    top = Span(SourceFile(name, ""), 0, 0)
    text = None
    if len(data) <= (limits.size + 1) * _WIDEST_CHARACTER:
        try:
            text = data if isinstance(data, str) else to_text(data)
        except UnicodeDecodeError:
            text = "\0"
        text = _LINE_END.sub("\n", text)
        text = text if text.isascii() else _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text))
    if text is None or len(text) > limits.size:
        findings.add(over_limit(limits, "size", "this file is too long").diagnostic(top))
        return None
    if "\0" in text or text.startswith("{\\rtf"):
        findings.error(top, "encoding", "this is not a plain text file", _SAVE_AGAIN)
        return None
    source = SourceFile(name, _composed(_unfenced(text)))
    if odd := _NOT_TEXT.search(source.text):
        findings.error(
            Span(source, *odd.span()),
            "encoding",
            f"the character U+{ord(odd[0]):04X} cannot stand in a text file",
            f"delete it, or {_SAVE_AGAIN}",
        )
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
    return text if text.isascii() else _ACCENTED.sub(_compose_match, text)


def _compose_match(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", found[0]).translate(_PLAIN)


def to_text(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if wide := _wide_encoding(data[:_SAMPLE]):
        return data.decode(wide)
    # Byte by byte, so that a UTF-8 file with a Windows-1252 passage pasted in keeps both.
    return _UNDECODED.sub(_from_windows, data.decode("utf-8", "surrogateescape"))


def _from_windows(found: re.Match[str]) -> str:
    byte = ord(found[0]) - 0xDC00
    return bytes([byte]).decode("cp1252", "ignore") or chr(byte)


def _wide_encoding(sample: bytes) -> str | None:
    """UTF-16 or UTF-32 without a mark, told by where the zero bytes fall."""
    zeros = [sample[place::4].count(0) for place in range(4)]
    if not any(zeros):
        return None
    characters = len(sample) // 4
    if zeros[3] == characters and zeros[2] > characters // 2:
        return "utf-32-le"
    if zeros[0] == characters and zeros[1] > characters // 2:
        return "utf-32-be"
    even, odd = zeros[0] + zeros[2], zeros[1] + zeros[3]
    if max(even, odd) < len(sample) // 20:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"
