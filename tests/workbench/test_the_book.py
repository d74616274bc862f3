"""Searching the book beside the editor, what can be changed in it, and how a changed row is told."""

import pytest

from rulewright.workbench.editor.changing import change
from rulewright.workbench.editor.editing import changes, entry, lint
from rulewright.workbench.editor.searching import search
from rulewright.workbench.state import Workbench

HEAD = "format: 1\nid: mine\nextends: [d6-house]\n"


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    (folder / "mine.yaml").write_text(HEAD)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        yield Workbench(folder, lambda *_: None)


@pytest.mark.parametrize(
    ("sought", "section", "name", "why"),
    [
        ("Killed", "tables", "harm", "row 16+: «killed»"),
        ("16", "tables", "harm", "row «16»+: killed"),
        ("14", "tables", "harm", "14 is in row 12-15: mortally_wounded"),
        ("-3", "tables", "harm", "-3 is in row under 0: unhurt"),
        ("harm mortally wounded", "tables", "harm", "row 12-15: «mortally»_«wounded»"),
        ("resistance roll", "tables", "harm", "«resistance» «roll»"),
        ("use a medpac", "maneuvers", "medpac", "label «Use» «a» «medpac»"),
        ("harm[", "rules", "injury", "«harm[»"),
        ("blaster_rifle", "roster", "stormtrooper", "weapon «blaster»_«rifle»"),
    ],
)
def test_a_search_says_why_it_matched(bench, sought, section, name, why):
    [found] = [
        one
        for one in search(bench, "mine.yaml", HEAD, sought)
        if (one["section"], one["name"]) == (section, name)
    ]
    marked = (
        f"{match['where']} "
        + "".join(f"«{piece}»" if at % 2 else piece for at, piece in enumerate(match["text"]))
        for match in found["matches"]
    )
    assert why in "\n".join(marked)


def test_the_name_itself_comes_first_and_a_number_is_no_part_of_another(bench):
    assert search(bench, "mine.yaml", HEAD, "harm")[0]["name"] == "harm"
    text = f"{HEAD}constants: {{many: 7160, few: 716}}\n"
    assert [one["name"] for one in search(bench, "mine.yaml", text, "716") if one["section"] != "tables"] == [
        "few"
    ]


def test_a_changed_row_names_only_the_keys_that_changed(bench):
    text = f"{HEAD}change: {{tables: {{harm: {{rows: {{13+: killed}}}}}}}}\n"
    told = str(changes(bench, "mine.yaml", text))
    assert "13-15: mortally_wounded" in told
    assert "12-15" not in told


@pytest.mark.slow
@pytest.mark.parametrize(
    ("section", "name"),
    [
        ("roster", "stormtrooper"),
        ("roster", "blaster_rifle"),
        ("rules", "check"),
        ("maneuvers", "medpac"),
        ("sheets", "armor"),
        ("modifiers", None),
        ("conditions", None),
    ],
)
def test_change_this_starts_a_change_without_errors(bench, section, name):
    names = [name] if name else list(bench.book(["d6-house"]).book.model[section])[:6]
    about = [entry(bench, "mine.yaml", HEAD, section, one)["changeable"] for one in names]
    paths = [path for one in about for items in one.values() for path in items.values() if path]
    assert paths
    for path in paths:
        text = HEAD + change(bench, "mine.yaml", HEAD, HEAD, path)["insert"][2]
        findings = lint(bench, "mine.yaml", text)["findings"]
        assert not [found["message"] for found in findings if found["severity"] == "error"], path
