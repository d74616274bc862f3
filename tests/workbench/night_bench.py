"""What the page would send for an encounter."""

from rulewright.fight.encounter import encounter_from_roster
from rulewright.fight.live import LiveFight
from rulewright.workbench.fights.fighting import saved


def group(name, **fields):
    return {"name": name, "was": "", "fields": {key.rstrip("_"): str(value) for key, value in fields.items()}}


def side(name, *fighters):
    return {"name": name, "was": "", "fighters": list(fighters)}


def plan(books, *sides, party=None, **more):
    joining = party and {"file": party, "side": 0, "absent": [], "places": {}}
    blank = {"file": "", "text": "", "title": "", "fight": {}, "set": {}, "rounds": ""}
    return blank | {"books": books, "sides": list(sides), "party": joining} | more


def subject(plan=None, **more):
    return {"plan": plan, "file": "", "from_start": False, "books": [], "then": [], "between": []} | more


def start(bench, books, **sides):
    """Gives the file of a fight among roster entries, as the command line would name them."""
    return saved(bench, LiveFight.start(encounter_from_roster(bench.book(books), sides), None))["file"]
