"""What the page asks for when a form opens."""

from functools import partial
from typing import Any

from rulewright.workbench.asking.questions import spelt_out
from rulewright.workbench.asking.suggesting.finding import Finder
from rulewright.workbench.state import Draft, Workbench


def suggest(
    bench: Workbench,
    what: str,
    fixed: dict[str, str],
    constants: dict[str, str],
    books: list[str] | None = None,
    file: str | None = None,
    text: str = "",
) -> dict[str, Any]:
    """Inputs for a rule or a maneuver of `books`, or of a draft of `file`, among them those that are `fixed`."""
    book = bench.drafted(Draft(file, text)) if file else bench.book(books or [])
    with bench.reporting():
        finder = Finder(book.with_constants(constants), partial(spelt_out, bench))
        inputs, works = finder.start(what, fixed)
    return {"inputs": inputs, "works": works}
