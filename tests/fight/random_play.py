"""Plays as a restless table would: any answer, with edits and changes of control at any moment."""

from contextlib import suppress

from rulewright import InputError, RollError


def all_that_shows(fight):
    return fight.pending, fight.fighters, fight.state, fight.outcome, fight.auto, fight.real_dice


def all_that_is_told(events):
    return [(event, event.explain(), event.explain(full=True)) for event in events]


def random_step(fight, random):
    """The name of a method of the fight, and its arguments."""
    question, chance = fight.pending, random.random()
    if question and chance < 0.85:
        if question.dice:
            return "answer", {"answer": question.dice.roll(random)}
        answers = [option.answer for option in question.options]
        return "answer", {"answer": question.suggestion if chance < 0.4 else random.choice(answers)}
    who = random.choice(fight.fighters)
    numbers = [name for name, value in who.fields.items() if type(value) is int]
    alone = [name for name, made in fight.encounter.book.maneuvers.items() if len(made.inputs) == 1]
    roster = fight.encounter.book.maneuvers["turn"].inputs[0].choices
    return random.choice(
        [
            ("set", {"field": f"{who.name}.{random.choice(numbers)}", "to": "value + 1d2"}),
            ("do", {"maneuver": f"{random.choice(alone)}({who.name})"}),
            ("wait", {"seconds": random.choice([1, 5, 60])}),
            (
                "add",
                {"name": f"Late_{random.randrange(999)}", "side": who.side, "entry": random.choice(roster)},
            ),
            ("remove", {"name": who.name}) if len(fight.fighters) > 3 else ("wait", {"seconds": 2}),
            ("control", {"real_dice": not fight.real_dice}),
            ("control", {"auto": [] if fight.auto else [who.side]}),
        ]
    )


def take(fight, step):
    """Its events; None if the rules refuse it."""
    with suppress(InputError, RollError):
        return getattr(fight, step[0])(**step[1])
    return None
