"""Writes pages as HTML that works from a folder, with no server. All markup is made by `Markup.format`."""

import json
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import groupby, takewhile
from urllib.parse import quote

from markupsafe import Markup, escape

from rulewright.base.wording import printable
from rulewright.book.model import SECTIONS
from rulewright.handbook.document import (
    Block,
    Fact,
    Facts,
    Grid,
    Page,
    Paragraph,
    Section,
    Site,
    Target,
    Term,
    Words,
    joined,
    plain,
    sections_in,
    words_in,
)

_ASSETS = ("handbook.css", "handbook.js")
_ELEMENTS = {"name": "var", "code": "code"}


def html_files(site: Site) -> dict[str, str]:
    writer = _Writer(site)
    pages = {f"{page.name}.html": str(writer.page(number)) for number, page in enumerate(site.pages)}
    return pages | {name: _asset(name) for name in _ASSETS} | {"search-index.js": writer.search_index()}


def _asset(name: str) -> str:
    return (files("rulewright.handbook") / "assets" / name).read_text(encoding="utf-8")


def _text(text: str) -> Markup:
    return escape(printable(text.replace("\n", " ")))


def _lines(pieces: Iterable[Markup]) -> Markup:
    return Markup("\n").join(pieces)


def _id(target: Target) -> str:
    kind = SECTIONS.get(target.section, target.section).split()[0]
    return "-".join(f"{kind}-{target.name}{'.' * bool(target.part)}{target.part}".split())


def _role(role: str) -> Markup:
    return Markup(' class="{}"').format(role) if role else Markup()


class _Writer:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._template = Markup(_asset("page.html"))
        self._addresses = {page.target: f"{page.name}.html" for page in site.pages}
        self._holders: dict[Target, Section | Fact] = {}
        for page in site.pages:
            for section in sections_in(page.blocks):
                facts = (fact for block in section.blocks if isinstance(block, Facts) for fact in block.items)
                holders: list[Section | Fact] = [section, *facts]
                for holder in holders:
                    if holder.anchor and holder.anchor not in self._holders:
                        self._holders[holder.anchor] = holder
                        self._addresses[holder.anchor] = f"{page.name}.html#{quote(_id(holder.anchor))}"

    def page(self, number: int) -> Markup:
        site, page = self._site, self._site.pages[number]
        lead = list(takewhile(lambda block: isinstance(block, Paragraph), page.blocks))
        return self._template.format(
            window=_text(page.title if page.title == site.title else f"{page.title} · {site.title}"),
            site=_text(site.title),
            role=page.role,
            navigation=_lines(self._navigation(page)),
            group=_text(page.group if page.group != page.title else ""),
            title=_text(page.title),
            contents=self._contents(page),
            lead=self._blocks(lead, 2),
            body=self._blocks(page.blocks[len(lead) :], 2),
            neighbours=_lines(self._neighbours(number)),
        )

    def search_index(self) -> str:
        """A script, since a page that is opened from a folder may not fetch data."""
        records = []
        for page in self._site.pages:
            lead = [block for block in page.blocks if isinstance(block, Paragraph)]
            kind = "chapter" if page.group else "page"
            records.append([page.title, kind, f"{page.name}.html", _prose(lead)])
            for one in sections_in(page.blocks):
                if one.anchor and (noun := SECTIONS.get(one.anchor.section)):
                    records.append([plain(one.title), noun, self._addresses[one.anchor], _prose(one.blocks)])
        # The second form of `<` keeps the text harmless even if the script is pasted into a page.
        lines = ",\n".join(json.dumps(record).replace("<", "\\u003c") for record in records)
        return f"window.handbookIndex = [\n{lines}\n];\n"

    def _navigation(self, current: Page) -> Iterator[Markup]:
        for group, pages in groupby(self._site.pages, lambda page: page.group):
            if group:
                yield Markup('<p class="group">{}</p>').format(_text(group))
            yield Markup("<ul>")
            for page in pages:
                here = Markup(' aria-current="page"') if page is current else ""
                title = "Contents" if page is self._site.pages[0] else _text(page.title)
                yield Markup('<li><a href="{}.html"{}>{}</a></li>').format(page.name, here, title)
            yield Markup("</ul>")

    def _contents(self, page: Page) -> Markup:
        """The sections within each of the page's own."""
        kinds = [block for block in page.blocks if isinstance(block, Section) and page.outlined]
        facts = []
        for kind in kinds:
            links = [Term(plain(entry.title), "link", entry.anchor) for entry in sections_in(kind.blocks)]
            facts.append(Fact(kind.title, [Paragraph(joined([link] for link in links))]))
        if sum(len(kind.blocks) for kind in kinds) < 4:
            return Markup()
        listing = self._facts(Facts("", facts), 2)
        return Markup('<nav class="here" aria-label="On this page">{}</nav>').format(listing)

    def _neighbours(self, number: int) -> Iterator[Markup]:
        for step, relation, words in ((-1, "prev", "Previous"), (1, "next", "Next")):
            if 0 <= number + step < len(self._site.pages):
                page = self._site.pages[number + step]
                link = Markup('<a rel="{}" href="{}.html"><small>{}</small> {}</a>')
                yield link.format(relation, page.name, words, _text(page.title))

    def _words(self, words: Words) -> Markup:
        return Markup().join(_text(word) if isinstance(word, str) else self._term(word) for word in words)

    def _term(self, term: Term) -> Markup:
        if term.kind == "break":
            return Markup("<br>\n")
        role = _role("" if term.kind in ("link", *_ELEMENTS) else term.kind)
        target = term.target
        if target and (address := self._addresses.get(target) or self._addresses.get(target.whole)):
            return Markup('<a{} href="{}">{}</a>').format(role, address, _text(term.text))
        return Markup("<{0}{1}>{2}</{0}>").format(_ELEMENTS.get(term.kind, "span"), role, _text(term.text))

    def _blocks(self, blocks: Iterable[Block], level: int) -> Markup:
        return _lines(self._block(block, level) for block in blocks)

    def _block(self, block: Block, level: int) -> Markup:
        match block:
            case Paragraph():
                return Markup("<p{}>{}</p>").format(_role(block.role), self._words(block.words))
            case Facts():
                return self._facts(block, level)
            case Grid():
                return self._grid(block)
        badges = Markup(" ").join(self._words([badge]) for badge in block.badges)
        title = self._words(block.title)
        header = Markup("<header><h{0}>{1}</h{0}> {2}</header>").format(level, title, badges)
        inside = _lines([header, self._blocks(block.blocks, level + 1)])
        return Markup("<section{}{}>\n{}\n</section>").format(_role(block.role), self._anchor(block), inside)

    def _anchor(self, holder: Section | Fact) -> Markup:
        if holder.anchor and self._holders.get(holder.anchor) is holder:
            return Markup(' id="{}"').format(_text(_id(holder.anchor)))
        return Markup()

    def _facts(self, facts: Facts, level: int) -> Markup:
        told = [self._blocks(fact.lines, level) for fact in facts.items]
        if facts.role == "ordered":
            body = Markup("<ol>\n{}\n</ol>").format(_lines(map(Markup("<li>{}</li>").format, told)))
        elif not any(fact.label for fact in facts.items):
            body = Markup("<div{}>{}</div>").format(_role(facts.role), _lines(told))
        else:
            item = Markup("<div{}><dt>{}</dt> <dd>{}</dd></div>")
            items = (
                item.format(self._anchor(fact), self._words(fact.label), lines)
                for fact, lines in zip(facts.items, told, strict=True)
            )
            body = Markup("<dl{}>\n{}\n</dl>").format(_role(facts.role), _lines(items))
        title = _text(facts.title)
        if facts.role == "folded":
            return Markup("<details><summary>{}</summary>\n{}</details>").format(title, body)
        return Markup("<h{0}>{1}</h{0}>\n{2}").format(level, title, body) if facts.title else body

    def _grid(self, grid: Grid) -> Markup:
        def cells(template: str, row: Iterable[Words]) -> Markup:
            return Markup().join(Markup(template).format(self._words(cell)) for cell in row)

        line = Markup("<tr>{}{}</tr>")
        rows = (
            line.format(cells('<th scope="row">{}</th>', row[:1]), cells("<td>{}</td>", row[1:]))
            for row in grid.rows
        )
        caption = Markup("<caption>{}</caption>").format(_text(grid.title)) if grid.title else ""
        return Markup(
            '<div class="grid {}"><table>{}\n<thead><tr>{}</tr></thead>\n<tbody>\n{}\n</tbody></table></div>'
        ).format(grid.role, caption, cells('<th scope="col">{}</th>', grid.heading), _lines(rows))


def _prose(blocks: Iterable[Block]) -> str:
    """What is searched. An entry is not found by the names of those that use it."""
    own = (block for block in blocks if not (isinstance(block, Paragraph) and block.role == "backlinks"))
    return " ".join(" · ".join(filter(None, map(plain, words_in(own)))).replace(". · ", ". ").split())
