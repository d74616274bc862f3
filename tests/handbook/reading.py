"""Reads a handbook's files back, as a browser or a Markdown viewer would."""

import re
from functools import cache
from html.parser import HTMLParser

from markdown_it import MarkdownIt

import rulewright

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])

GAME = """
format: 1
id: game
title: A small game
dice:
  D: {faces: [1, 2, 3, 4, 5, 6]}
  omen: {faces: [[], [sun], [sun, storm]], aliases: [o]}
ladders:
  hurt: [fine, grazed, down]
constants:
  target: {value: 10, doc: The usual number to reach.}
tables:
  harm:
    doc: Injury by margin, for a `blow`.
    key: integer
    value: hurt
    rows: {under 1: fine, 1-8: grazed, 9+: down}
sheets:
  blade: {edge: integer, motto: {type: text, default: none at all}}
roster:
  sabre: {sheet: blade, edge: 2, motto: 1 + 1 for all}
rules:
  blow:
    doc: Swing, and see what it does.
    inputs: {skill: pool}
    steps:
      aim: roll(skill)
      margin: aim - target
    result: harm[margin]
modifiers:
  flank: {to: blow.skill, add: 1D, optional: true, doc: From the side.}
  gloom: {to: blow.margin, add: -2, doc: It is always dusk.}
"""

HOUSE = """
format: 1
id: house
title: Our table
extends: [game.yaml]
remove: [modifiers.gloom]
modifiers:
  lucky: {to: blow.margin, when: aim > 20, add: 3, doc: Fortune helps.}
change:
  constants: {target: 12}
  tables: {harm: {rows: {6-8: down}}}
  rules: {blow: {steps: {margin: previous * 2}}}
"""


def stack(**books):
    """The last of these books, which may extend the others as NAME.yaml."""
    texts = {f"{name}.yaml": text for name, text in books.items()}
    return rulewright.load([*texts][-1], resolver=texts.get)


@cache
def bundled(book):
    return rulewright.load(book).handbook()


class Read(HTMLParser):
    """A page's elements, links, anchors and text. Markdown is rendered first."""

    def __init__(self, files, name):
        super().__init__()
        self.tags, self.attributes, self.links, self.anchors, self._text = set(), set(), [], [], []
        html = files[name]
        if name.endswith(".md"):
            html = MARKDOWN.render(html)
            self.anchors = github_anchors(html)
        self.feed(html)
        self.text = " ".join("".join(self._text).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self._text.append(" " * (tag in ("td", "th", "p", "dd")))
        for name, value in attributes:
            self.attributes.add(name)
            if name in ("href", "src"):
                self.links.append(value)
            elif name == "id":
                self.anchors.append(value)

    def handle_data(self, data):
        self._text.append(data)


def github_anchors(html):
    anchors = []
    for heading in re.findall(r"<h\d>(.*?)</h\d>", html):
        text = re.sub(r"<.*?>|&\w+;", "", heading).lower()
        slug = "".join(char for char in text if char.isalnum() or char in "_- ").replace(" ", "-")
        anchors.append(next(one for n in range(999) if (one := f"{slug}-{n}" if n else slug) not in anchors))
    return anchors


def pages(files):
    return {name: Read(files, name) for name in files if name.endswith((".html", ".md"))}


def both(files, page):
    """The text of a page in each format."""
    return [Read(files, name).text for name in (f"{page}.html", f"markdown/{page}.md")]
