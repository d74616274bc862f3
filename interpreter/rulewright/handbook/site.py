"""Puts the pages together, and gives every file of the handbook."""

from collections.abc import Iterator
from itertools import groupby

from rulewright.book.model import SECTIONS, Layer, Model
from rulewright.check.play.places import QUIET
from rulewright.check.queries import Checked
from rulewright.handbook.atlas import Atlas
from rulewright.handbook.changes import changes_page
from rulewright.handbook.chapters import HEADINGS, PLAY, Chapter, book_title, chapters_of, in_reading_order
from rulewright.handbook.document import (
    Block,
    Fact,
    Facts,
    Page,
    Paragraph,
    Section,
    Site,
    Target,
    Term,
    Words,
    joined,
    spoken,
    titled,
)
from rulewright.handbook.html import html_files
from rulewright.handbook.markdown import markdown_files
from rulewright.handbook.reference import reference_page
from rulewright.report.entries_text import first_sentence


def game_layers(model: Model) -> list[Layer]:
    """The books that are not house rules: the lowest, and `play`."""
    lowest = next((layer for layer in model.layers if layer.found.key != PLAY), None)
    return [layer for layer in model.layers if not lowest or layer.index <= lowest.index]


def handbook_files(book: Checked, baseline: Checked) -> dict[str, str]:
    """By path, with forward slashes."""
    known = {PLAY, *(layer.found.key for layer in baseline.model.layers)}
    atlas = Atlas(book, [layer for layer in book.model.layers if layer.found.key not in known])
    chapters = chapters_of(atlas)
    aids = [reference_page(atlas), changes_page(Atlas(baseline), atlas), _index(atlas)]
    title = _title(atlas)
    site = Site(title, [_front(atlas, title, aids, chapters), *aids, *(chapter.page for chapter in chapters)])
    return html_files(site) | markdown_files(site)


def _title(atlas: Atlas) -> str:
    layers = atlas.model.layers
    tops = [layer for layer in layers if sum(layer.index in other.sees for other in layers) == 1]
    # Of several house rules side by side, none speaks for the whole.
    if len(tops) > 1:
        return f"{book_title(game_layers(atlas.model)[-1])}, with house rules"
    return book_title(tops[0])


def _front(atlas: Atlas, title: str, aids: list[Page], chapters: list[Chapter]) -> Page:
    purposes = (
        "Choices, conditions and tables, to print.",
        "Each difference, before and after.",
        "Everything, from A to Z.",
    )
    blocks: list[Block] = [Facts("", list(map(_leads_to, aids, ([one] for one in purposes))), "cards")]
    for layer in in_reading_order(atlas):
        own = [
            _leads_to(one.page, atlas.line(first_sentence(one.summary)) if one.summary != layer.doc else [])
            for one in chapters
            if one.layer is layer
        ]
        badges = [Term("house rules", "house")] if atlas.is_house(layer) else []
        contents: list[Block] = [*atlas.prose(layer.doc), *([Facts("", own, "contents")] if own else [])]
        blocks.append(Section([book_title(layer)], contents, role="book", badges=badges))
    return Page("index", title, blocks, role="front")


def _leads_to(page: Page, words: Words) -> Fact:
    return Fact([Term(page.title, "link", page.target)], [Paragraph(words)] if words else [])


def _index(atlas: Atlas) -> Page:
    return Page("a-to-z", "A to Z", [*_by_letter(atlas), *_by_tag(atlas)])


def _by_letter(atlas: Atlas) -> Iterator[Section]:
    places = [(section, name) for section in HEADINGS for name in atlas.model[section]]
    places.sort(key=lambda place: spoken(place[1]).casefold())
    for letter, group in groupby(places, lambda place: spoken(place[1]).casefold()[0]):
        facts = [
            Fact([atlas.link(section, name), Term(f" {SECTIONS[section]}", "aside")], [])
            for section, name in group
        ]
        yield Section([letter.upper()], [Facts("", facts, "index")], role="letter")


def _by_tag(atlas: Atlas) -> Iterator[Section]:
    tagged: dict[str, list[Words]] = {}
    for name, maneuver in atlas.model["maneuvers"].items():
        for tag in maneuver.tags:
            tagged.setdefault(tag, []).append([atlas.link("maneuvers", name)])
    tagged.pop(QUIET, None)
    kinds = [
        Section([titled(tag)], [Paragraph(joined(links))], Target("tags", tag))
        for tag, links in tagged.items()
    ]
    if kinds:
        yield Section(["Maneuvers by kind"], kinds)
