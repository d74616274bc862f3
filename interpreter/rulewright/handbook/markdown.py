"""Writes pages as Markdown, with tables and heading anchors as GitHub has them, and no HTML."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from urllib.parse import quote

from rulewright.handbook.document import (
    Block,
    Facts,
    Grid,
    Page,
    Paragraph,
    Section,
    Site,
    Term,
    Words,
    plain,
    sections_in,
)
from rulewright.report.grid import markdown_rows, markdown_words

FOLDER = "markdown"

_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+=:]|(?<=\d)[.)])")


def markdown_files(site: Site) -> dict[str, str]:
    writer = _Writer(site)
    return {f"{FOLDER}/{page.name}.md": writer.page(page) for page in site.pages}


def _text(text: str) -> str:
    # `!` could make an image of a link that follows, and site generators run what stands in braces.
    core = re.sub(r"!$|\{", r"\\\g<0>", markdown_words(text))
    return " " * text[:1].isspace() + core + " " * (bool(core) and text[-1:].isspace())


def _line(text: str) -> str:
    return _STARTS_A_BLOCK.sub(r"\1\\\2", text.strip())


def _slug(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", " ".join(heading.lower().split())).replace(" ", "-")


def _heading(section: Section) -> Words:
    """With its kind, which tells a rule from a table of the same name."""
    is_entry = section.anchor and section.badges
    return [*section.title, f" ({plain(section.badges[:1])})"] if is_entry else section.title


class _Writer:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._addresses = {page.target: f"{page.name}.md" for page in site.pages}
        for page in site.pages:
            seen = {_slug(page.title): 0}
            for section in sections_in(page.blocks):
                slug = base = _slug(plain(_heading(section)))
                while slug in seen:
                    seen[base] += 1
                    slug = f"{base}-{seen[base]}"
                seen[slug] = 0
                if section.anchor:
                    self._addresses.setdefault(section.anchor, f"{page.name}.md#{quote(slug)}")

    def page(self, page: Page) -> str:
        aids = [Term(other.title, "link", other.target) for other in self._site.pages if not other.group]
        ways = " · ".join(self._words([aid]) for aid in [aids[0].reading("Contents"), *aids[1:]])
        return "\n\n".join([f"# {_text(page.title)}", ways, *self._blocks(page.blocks, 2)]) + "\n"

    def _words(self, words: Words) -> str:
        # Neighbours are escaped together, since two harmless halves could make markup.
        pieces = []
        for is_plain, run in groupby(words, lambda word: not self._marks(word)):
            if is_plain:
                pieces.append(_text("".join(map(_plain, run))))
            else:
                pieces += [self._marks(word) for word in run]
        return "".join(pieces)

    def _marks(self, word: str | Term) -> str:
        """Empty for what is written as plain text."""
        if isinstance(word, str):
            return ""
        if word.target and (address := self._addresses.get(word.target.whole)):
            return f"[{_text(word.text).strip()}]({address})"
        is_name = word.kind == "name" and word.text[0].isalnum() and word.text[-1].isalnum()
        return f"*{_text(word.text)}*" if is_name else ""

    def _blocks(self, blocks: Iterable[Block], level: int) -> Iterator[str]:
        for block in blocks:
            match block:
                case Paragraph():
                    yield _line(self._words(block.words))
                case Facts():
                    yield from [f"**{block.title}**"] * bool(block.title)
                    yield "\n".join(self._facts(block))
                case Grid():
                    yield from [f"**{block.title}**"] * bool(block.title)
                    rows = [[self._words(cell) for cell in row] for row in (block.heading, *block.rows)]
                    yield "\n".join(markdown_rows(rows))
                case Section():
                    yield f"{'#' * level} {self._words(_heading(block))}"
                    if badges := block.badges[bool(block.anchor) :]:
                        yield _line(" · ".join(self._words([badge]) for badge in badges))
                    yield from self._blocks(block.blocks, level + 1)

    def _facts(self, facts: Facts) -> Iterator[str]:
        for number, fact in enumerate(facts.items, 1):
            is_ordered = facts.role == "ordered"
            marker = f"{number}. " if is_ordered else "- "
            first, *rest = [self._words(line.words) for line in fact.lines] or [""]
            label = "" if is_ordered else self._words(fact.label)
            yield marker + _line(": ".join(filter(None, [label, first])))
            yield from (f"{' ' * len(marker)}- {_line(line)}" for line in rest)


def _plain(word: str | Term) -> str:
    if isinstance(word, str):
        return word
    return f"({word.text})" if word.kind == "house" else word.text
