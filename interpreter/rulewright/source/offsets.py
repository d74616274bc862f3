"""Where each character of a scalar's value stands in the file."""

import re

_BLANK = " \t\n"
_PIECES = {
    "'": re.compile(r"''|[^ \t\n]"),
    '"': re.compile(r"\\(?:x..|u....|U........|.)|[^ \t\n]", re.DOTALL),
}
_PLAIN_PIECE = re.compile(r"[^ \t\n]")
_BLANK_ESCAPE = re.compile(r"\\(?:[ \t\ntn]|(?:x|u00|U000000)(?:20|09|0[aA]))")


def character_offsets(text: str, start: int, end: int, style: str, value: str) -> tuple[int, ...]:
    """One offset a character of `value`, and one for its end. `text[start:end]` is the scalar's body.

    Folding only ever changes white space, so the other characters pair up in order.
    """
    if text.startswith(value, start) and not (style == '"' and "\\" in value) and "''" not in text[start:end]:
        return tuple(range(start, start + len(value) + 1))
    pieces = (
        piece
        for piece in _PIECES.get(style, _PLAIN_PIECE).finditer(text, start, end)
        if not _BLANK_ESCAPE.fullmatch(piece[0])
    )
    offsets = []
    place = start
    for character in value:
        if character not in _BLANK and (piece := next(pieces, None)):
            offsets.append(piece.start())
            place = piece.end()
        else:
            offsets.append(place)
            if place + 1 < end and text[place] in _BLANK and text[place + 1] in _BLANK:
                place += 1
    return (*offsets, place)
