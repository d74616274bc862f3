"""Writes out, pass by pass, a loop that goes through some dice."""

from collections.abc import Sequence
from typing import Any

from rulewright.odds.lowering import Linker, Lowering
from rulewright.odds.terms import Term
from rulewright.odds.whole.forms import ALL, VOID, Unsuited, high_of
from rulewright.odds.whole.frames import Frames
from rulewright.odds.whole.scalars import UNFINISHED, Fails
from rulewright.program.fields import Fields
from rulewright.program.nodes import Ref
from rulewright.program.rules import Rule

_FEWEST_PASSES = 12


def _check_plain(rule: Rule, given: Sequence[str]) -> None:
    """An input that is worked out when first needed may depend on which pass that is."""
    assert rule.repeat
    changing = {update.slot for update in rule.repeat.updates}
    bodies = [
        held.body for key, held in rule.slots.items() if held.lasting and held.body and key not in given
    ]
    read = {node.slot for node in rule.reach(*bodies) if isinstance(node, Ref)}
    if read & changing or any(update.modified for update in rule.repeat.updates):
        raise Unsuited


def looped(
    running: Frames,
    arguments: Sequence[Any],
    linker: Linker,
    rule: Rule,
    named: Sequence[str],
    fields: Fields,
) -> Any:
    assert rule.repeat
    given = [rule.inputs[name].slot for name in named]
    _check_plain(rule, given)
    used = [node.slot for node in rule.reach(*rule.roots()) if isinstance(node, Ref)]
    lasting = [key for key in used if rule.slots[key].lasting]
    keys = list(dict.fromkeys([*given, *[update.slot for update in rule.repeat.updates], *lasting]))
    known = {key: Term("param", at, (), rule.origin.span) for at, key in enumerate(keys)}

    opening = Lowering(linker, rule, {key: known[key] for key in given}, None)
    frame = running.frame(arguments)
    for check in opening.checks(named):
        running.value(check, frame)
    state, code = running.guarded(lambda: [running.value(opening.slot(key), frame) for key in keys])
    if code != 0:
        raise Unsuited

    lowering = Lowering(linker, rule, known, None)
    test, result = lowering(rule.repeat.test), lowering(rule.result, fields)
    updates = {keys.index(update.slot): lowering(update.value) for update in rule.repeat.updates}
    # A pass mostly uses up a die or a face. If some roll needs more passes, the whole attempt is given up.
    passes = _FEWEST_PASSES + sum([max(high_of(dice.size), len(dice.counts)) for dice in running.dice])
    endings, is_going = [], True
    for _ in range(passes):
        frame = running.frame(state)
        goes_on = running.truth(running.only_if(is_going, test, frame))
        stops = running.joined(ALL, [is_going, running.negated(goes_on)])
        endings.append((running.negated(goes_on), running.only_if(stops, result, frame)))
        is_going = running.joined(ALL, [is_going, goes_on])
        # The next pass is written as though the loop went on, which keeps the lengths of its lists known.
        new = {at: running.only_if(is_going, update, frame) for at, update in updates.items()}
        if is_going is False or any(value is VOID for value in new.values()):
            break
        state = [new.get(at, value) for at, value in enumerate(state)]
    else:
        running.risk(UNFINISHED, is_going)
    found = VOID
    for stops, value in reversed(endings):
        found = running.either(stops, value, found)
    if found is VOID:
        raise Fails
    return found
