"""What calamine does not tell of a workbook's sheets, read from their XML before it is given them.

It gives a cell with an error, or with a formula never worked out, as an empty one, and knows no merged cells in
`.ods`. It also sets aside memory for a sheet's whole rectangle, and ends the process if there is not enough.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

Place = tuple[int, int]
"""A row and a column, from 0."""


@dataclass
class Survey:
    height: int = 0
    width: int = 0
    characters: int = 0
    errors: dict[Place, str] = field(default_factory=dict)
    unworked: dict[Place, str] = field(default_factory=dict)
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    """The first cell of each block, and the last."""

    def note(self, row: int, column: int, characters: int) -> None:
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
        self.characters += characters


def surveys(archive: ZipFile) -> dict[str, Survey]:
    """By the sheet's name. A damaged file raises whatever reading it does."""
    return dict(_ods(archive) if "content.xml" in archive.namelist() else _xlsx(archive))


def _elements(archive: ZipFile, part: str, *tags: str) -> Iterator[tuple[str, dict[str, str], Element]]:
    """Each is given when it closes, with no namespace in its tag or its attributes."""
    with archive.open(part) as stream:
        for _, element in iterparse(stream):
            if (tag := _bare(element.tag)) in tags:
                yield tag, _attributes(element), element
                element.clear()


def _bare(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_bare(name): value for name, value in element.items()}


def _xlsx(archive: ZipFile) -> Iterator[tuple[str, Survey]]:
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    parts = {link["Id"]: "xl/" + re.sub("^/?xl/", "", link["Target"]) for _, link, _ in links}
    lengths = [
        len("".join(text.itertext()))
        for part in archive.namelist()
        if part.lower() == "xl/sharedstrings.xml"
        for _, _, text in _elements(archive, part, "si")
    ]
    for _, sheet, _ in _elements(archive, "xl/workbook.xml", "sheet"):
        yield sheet["name"], _xlsx_sheet(archive, parts.pop(sheet["id"]), lengths)


def _xlsx_sheet(archive: ZipFile, part: str, lengths: list[int]) -> Survey:
    survey, row = Survey(), -1
    for tag, attributes, element in _elements(archive, part, "row", "mergeCell"):
        if tag == "mergeCell":
            corners = attributes["ref"].split(":")
            survey.merged.append((_place(corners[0]), _place(corners[-1])))
            continue
        row, column = int(attributes.get("r", row + 2)) - 1, -1
        for cell in element:
            row, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            inside = {_bare(child.tag): "".join(child.itertext()) for child in cell}
            value, type = inside.get("v") or inside.get("is", ""), cell.get("t")
            if type == "e":
                survey.errors[row, column] = value
            elif "f" in inside and not value and (type != "str" or "v" not in inside):
                survey.unworked[row, column] = f"={inside['f']}"
            if inside:
                survey.note(row, column, lengths[int(value)] if value and type == "s" else len(value))
    return survey


def _place(address: str) -> Place:
    letters = address.rstrip("0123456789")
    column = 0
    for letter in letters[:8].upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(address[len(letters) :]) - 1, column - 1


def _ods(archive: ZipFile) -> Iterator[tuple[str, Survey]]:
    survey, row = Survey(), 0
    for tag, attributes, element in _elements(archive, "content.xml", "table-row", "table"):
        if tag == "table":
            yield attributes.get("name", ""), survey
            survey, row = Survey(), 0
            continue
        rows, column = int(attributes.get("number-rows-repeated", 1)), 0
        for cell in element:
            marks = _attributes(cell)
            columns = int(marks.get("number-columns-repeated", 1))
            if "value-type" in marks or "formula" in marks:
                _ods_cell(survey, cell, marks, (row, column), rows, columns)
            column += columns
        row += rows


def _ods_cell(
    survey: Survey, cell: Element, marks: dict[str, str], place: Place, rows: int, columns: int
) -> None:
    row, column = place
    text = "".join(cell.itertext())
    spaces = sum(int(_attributes(run).get("c", 1)) for run in cell.iter() if _bare(run.tag) == "s")
    length = len(marks.get("string-value") or text) + spaces
    survey.note(row + rows - 1, column + columns - 1, rows * columns * length)
    if any(_bare(name) == "value-type" and value == "error" for name, value in cell.items()):
        survey.errors[place] = text
    elif "value-type" not in marks and not len(cell):
        survey.unworked[place] = marks["formula"].removeprefix("of:")
    down, across = (int(marks.get(f"number-{way}-spanned", 1)) - 1 for way in ("rows", "columns"))
    if down or across:
        survey.merged.append((place, (row + down, column + across)))
