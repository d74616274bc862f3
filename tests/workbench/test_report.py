"""The page's report on a draft is the one that `compare` prints."""

from itertools import chain

from cli import small_game
from rulewright.workbench.editor.editing import changes
from rulewright.workbench.state import Workbench

table = small_game.table


def test_it_is_of_the_unsaved_text_and_has_all_that_compare_prints(table, tmp_path):
    draft = small_game.HOUSE.replace("5+: killed", "4+: killed")
    found = changes(Workbench(tmp_path, lambda *_, **__: None), "house.yaml", draft)
    table.write("house.yaml", draft)
    for length, flag in (("brief", ""), ("full", "--all")):
        cells = [cell for one in found[length] for cell in (one["title"], *chain(*one["rows"]), one["note"])]
        printed = table.text(f"compare -b house.yaml {flag}").partition("\n")[2].partition("Add --all")[0]
        assert " ".join(cells).split() == printed.split()
    assert "row 4+ now gives killed" in printed
