"""A book and an encounter, saved and typed in other ways: the same result, or a finding."""

import re
import unicodedata

import pytest

import rulewright

BOOK = """\
format: 1
id: cafe
title: The Café's game
extends: [play]
ladders:
  injury: [unhurt, blessé, killed]
constants:
  big: 1250
  half: 0.5
  malus: -2
  scale: [0.25, 1.5]
change:
  sheets:
    fighter:
      vigour: {type: number, default: 2.5, min: -3}
      état: {type: injury, default: unhurt}
      cry: {type: text, default: "Stand, or fall"}
roster:
  garde: {sheet: fighter, vigour: 4 * half}
tables:
  harm:
    key: integer
    columns: {state: injury, delay: number}
    rows:
      -9 to -1: [unhurt, 0.5]
      0-3: [blessé, -1.5]
      over 3: [killed, 1000]
rules:
  attack:
    inputs:
      lucky: {type: boolean, default: false}
    steps:
      aim: 2d6 * 2 - 1 + malus
      hit: aim >= 3 and not lucky
      rows: "[harm[-1], harm[2], harm[4]]"
      sizes: "scale + [big, half]"
    result: [aim, hit, rows, sizes]
modifiers:
  keen: {to: attack.aim, add: -1, optional: false}
"""
ENCOUNTER = """\
format: 1
encounter: Café brawl
books: [règles du café.yml]
set: {half: 1.5}
fight: {time: 1500}
sides:
  héros:
    Zoé: {from: garde, count: 2, état: blessé, cry: "À moi, vite"}
  foes:
    Old Tom:
      from: garde
      vigour: -0.5 * 3
    Ned: {from: garde, vigour: 0.75}
rounds: 12
"""
FILES = {"règles du café.yml": BOOK, "the brawl.yml": ENCOUNTER}

ROWS = [
    {"state": "unhurt", "delay": 0.5},
    {"state": "blessé", "delay": -1.5},
    {"state": "killed", "delay": 1000},
]
FIELDS = ("side", "vigour", "état", "cry")
MEANT = [
    {"aim": 10, "hit": True, "rows": ROWS, "sizes": [0.25, 1.5, 1250, 0.5]},
    [("héros", 6, "blessé", "À moi, vite")] * 2
    + [("foes", -1.5, "unhurt", "Stand, or fall"), ("foes", 0.75, "unhurt", "Stand, or fall")],
    1500 + 12 * 5,
]

SAVED = {
    **{code: lambda text, code=code: text.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")},
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "curly quotes": lambda text: re.sub('"(.*)"', r"“\1”", text).replace("'", "’"),
    "minus signs": lambda text: text.replace("-", "−"),
    "dashes": lambda text: text.replace("-", "–"),
    "times signs": lambda text: text.replace("*", "×").replace(">=", "≥"),
    "a code fence": lambda text: f"```yaml\n{text}```\n",
    "trailing tabs": lambda text: text.replace("\n", "\t\n"),
    "tabs after colons": lambda text: text.replace(": ", ":\t"),
    "wider indents": lambda text: re.sub("(?m)^ +", r"\g<0>\g<0>", text),
}  # fmt: skip

CHOSEN = "héros|foes|state|delay|play|règles|du |café|or |fall|moi|vite|yml"
"""Words that their author may spell either way, since nothing else in the files refers to them."""
MOST_TRIED = 20

SLIPS = {
    "a tab to indent": (r"(?m)^  ", "\t"),
    "no space after a colon": (": ", ":"),
    "a decimal comma": (r"(?<=\d)\.(?=\d)", ","),
    "a thousands comma": (r"(?<=\b\d)(?=\d{3}\b)", ","),
    "a sign for a word": ("over ", ">"),
    "no quotes": ('"(.*)"', r"\1"),
    "no comma": (r'(?<!Stand)(?<!moi), ', " "),
    "a capital": (rf"\b(?!{CHOSEN})[a-zé]", lambda found: found[0].upper()),
}  # fmt: skip


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def saved(files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return saved


def understood():
    fight = rulewright.Encounter.load("the brawl.yml").start(seed=1, auto=["héros", "foes"])
    return [
        rulewright.load("règles du café.yml").roll("attack", dice=[3, 4]).result,
        list(zip(*(fight.value(f"[x.{field} for x in fight.fighters]") for field in FIELDS), strict=True)),
        fight.value("fight.time"),
    ]


@pytest.mark.parametrize("way", SAVED)
def test_saved_another_way(saved, way):
    saved({name: SAVED[way](text) for name, text in FILES.items()})
    assert understood() == MEANT
    assert rulewright.lint(".") == []


@pytest.mark.parametrize("slip", SLIPS)
def test_one_slip_is_never_misread_in_silence(saved, slip):
    pattern, typed = SLIPS[slip]
    places = [(name, found) for name, text in FILES.items() for found in re.finditer(pattern, text)]
    misread = []
    for name, found in places[:: len(places) // MOST_TRIED + 1]:
        text = found.string[: found.start()] + (typed(found) if callable(typed) else found.expand(typed))
        line = text.count("\n")
        text += found.string[found.end() :]
        saved(FILES | {name: text})
        if not rulewright.lint(name) and not rulewright.lint("the brawl.yml") and understood() != MEANT:
            misread.append(text.splitlines()[line])
    assert places
    assert misread == []


@pytest.mark.parametrize("main", ["book.yml", "Book.yaml", "BOOK.YAML"])
def test_a_folder_is_a_book_however_its_files_are_spelt(saved, tmp_path, main):
    (tmp_path / "my game").mkdir()
    chapter = "my game/Dégâts.YML"
    saved({f"my game/{main}": "format: 1\nid: g\nconstants: {a: 2}", chapter: "rules: {r: {result: a * 3}}"})
    assert (
        rulewright.load("my game").roll("r").result
        == rulewright.load(f"my game/{main}").roll("r").result
        == 6
    )
    assert rulewright.lint(chapter) == []
