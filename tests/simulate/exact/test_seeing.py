"""Best play knows of a roll just when its player would.

In each book red must call a coin. Once it has been thrown that is a sure thing, and until then an even chance.
"""

import pytest

import rulewright

GAME = """
format: 1
id: coin
extends: [play]
roster: {one: {sheet: fighter}}
change:
  sheets:
    fighter:
      down: {type: boolean, default: false}
      out: {is: down}
      call: {type: integer, default: 1}
      luck: {type: integer, default: 1}
    fight:
      cup: {type: integer, default: 0, tags: [CUP]}
  maneuvers:
    turn: {effects: {act: {do: game(actor)}}}
maneuvers:
  settle:
    inputs: {right: boolean}
    effects:
      fall: {for: x in fight.fighters, when: (x == actor) != right, set: x.down, to: true}
"""
CALL = "choose([1, 2], 1)"


def formula(text, rules=""):
    return f"  game: {{effects: {{end: {{do: 'settle(actor, {text})'}}}}}}\n{rules}"


def rule(result):
    steps = f"{{coin: 1d2, call: '{CALL}'}}"
    return formula(
        "toss(actor)", f"rules:\n  toss: {{inputs: {{who: fighter}}, steps: {steps}, result: {result}}}"
    )


def reaction(moment, policy="0"):
    return f"""
  game: {{steps: {{coin: 1d2}}, effects: {{throw: {{do: toss(actor)}}, end: {{do: 'settle(actor, actor.call == fight.cup)'}}}}}}
  toss: {{steps: {{coin: 1d2}}, effects: {{show: {{set: fight.cup, to: coin}}}}}}
  switch: {{{moment}: toss, requires: {{own: mine}}, policy: '{policy}', effects: {{two: {{set: actor.call, to: 2}}}}}}
"""


def unthrown_step(policy):
    """No effect needs the coin until after the trigger."""
    return f"""
  game: {{effects: {{throw: {{do: toss(actor)}}}}}}
  toss: {{steps: {{coin: 1d2}}, effects: {{wait: {{set: actor.luck, to: 0}}}}}}
  switch:
    after: toss
    priority: 1
    requires: {{own: mine}}
    policy: '{policy}'
    effects: {{two: {{set: actor.call, to: 2}}}}
  judge: {{after: toss, requires: {{own: mine}}, effects: {{end: {{do: 'settle(actor, actor.call == event.coin)'}}}}}}
"""


def modifier(step):
    return formula(
        "toss(actor)",
        f"""
rules:
  toss: {{inputs: {{who: fighter}}, steps: {{call: 1, coin: 1d2}}, result: call == coin}}
modifiers:
  flip: {{to: toss.{step}, costs: {{who.luck: 1}}, policy: 0, then: 3 - value}}
""",
    )


def offer(first, second, more=""):
    effects = {"throw": "{set: fight.cup, to: coin}", "ask": "{offer: calling, to: actor}"}
    return f"""
  game:
    {more}
    steps: {{coin: 1d2}}
    effects:
      {first}: {effects[first]}
      {second}: {effects[second]}
      end: {{do: 'settle(actor, actor.call == fight.cup)'}}
  switch: {{tags: [calling], most: 1, effects: {{two: {{set: actor.call, to: 2}}}}}}
"""


def game(text, more=""):
    return f"  game: {{{text}}}\n{more}".replace("CALL", CALL)


def encounter(text, cup=""):
    return rulewright.Encounter.of(
        rulewright.loads(GAME.replace("CUP", cup) + text), {"red": "one", "blue": "one"}
    )


BOOKS = {
    "a call and then a coin": formula(f"{CALL} == 1d2"),
    "a coin and then a call": formula(f"1d2 == {CALL}"),
    "a coin in the branch of a call": formula(f"if {CALL} == 1 then 1d2 == 1 else 1d2 == 2"),
    "a call among arguments": formula(f"max({CALL}, 0) == min(1d2, 2)"),
    "a rule that calls first": rule("call == coin"),
    "a rule that throws first": rule("coin == call"),
    "a reaction before": reaction("before"),
    "a reaction after": reaction("after"),
    "a policy that reads the roll": reaction("after", "event.coin - 5"),
    "a step that nothing has needed": unthrown_step("0"),
    "a step that only the policy needs": unthrown_step("event.coin - 5"),
    "a modifier before the dice": modifier("call"),
    "a modifier after the dice": modifier("coin"),
    "an offer before": offer("ask", "throw"),
    "an offer after": offer("throw", "ask"),
    "a step and then a call": game("steps: {coin: 1d2}, effects: {end: {do: 'settle(actor, coin == CALL)'}}"),
    "a quiet step and then a call": game(
        "say: Heads?, steps: {coin: {value: 1d2, tags: [quiet]}}, effects: {end: {do: 'settle(actor, coin == CALL)'}}"
    ),
    "a step that was told in other words": game(
        "say: Heads?, steps: {coin: 1d2}, effects: {throw: {do: coin}, end: {do: 'settle(actor, coin == CALL)'}}"
    ),
    "a step that the log has told": game(
        "steps: {coin: 1d2}, effects: {throw: {do: coin}, end: {do: 'settle(actor, coin == CALL)'}}"
    ),
    "a step that both throws and calls": game(
        "steps: {right: '1d2 == CALL'}, effects: {end: {do: 'settle(actor, right)'}}"
    ),
    "a coin that picks the call": formula(f"if 1d2 == 1 then {CALL} == 1 else {CALL} == 2"),
    "a rule that has ended": formula(
        f"toss() == {CALL}", "rules: {toss: {steps: {coin: 1d2}, result: coin}}"
    ),
    "a rule in a step": game(
        "steps: {coin: toss()}, effects: {end: {do: 'settle(actor, coin == CALL)'}}",
        "rules: {toss: {result: 1d2}}",
    ),
    "a rule's input": formula(
        "ask(1d2)", f"rules: {{ask: {{inputs: {{n: integer}}, result: 'n == {CALL}'}}}}"
    ),
    "a rule's input that a step repeats": formula(
        "ask(1d2)",
        f"rules: {{ask: {{inputs: {{n: integer}}, steps: {{m: n + 1}}, result: 'm - 1 == {CALL}'}}}}",
    ),
    "a maneuver's input": game(
        "effects: {ask: {do: 'ask(actor, 1d2)'}}",
        "  ask: {inputs: {n: integer}, effects: {end: {do: 'settle(actor, n == CALL)'}}}",
    ),
    "an earlier argument": game(
        "effects: {ask: {do: 'pair(actor, 1d2, CALL)'}}",
        "  pair: {inputs: {n: integer, m: integer}, effects: {end: {do: 'settle(actor, n == m)'}}}",
    ),
    "an input's default": game(
        "inputs: {n: {type: integer, default: 1d2}}, effects: {end: {do: 'settle(actor, n == CALL)'}}"
    ),
    "a coin and then a modifier elsewhere": formula(
        "1d2 == call(actor)",
        "rules: {call: {inputs: {who: fighter}, steps: {side: 1}, result: side}}\n"
        "modifiers: {flip: {to: call.side, costs: {who.luck: 1}, policy: 0, then: 3 - value}}",
    ),
}


def shown_before_the_call(game, face):
    fight = game.start(real_dice=True)
    told = [event.text for event in fight.answer([face])] if fight.pending.kind == "dice" else []
    assert fight.pending.kind != "dice"
    return told, fight.pending.so_far, fight.pending.text


@pytest.mark.parametrize("name", BOOKS)
def test_best_play_sees_the_coin_only_if_the_fight_has_shown_it(name):
    game = encounter(BOOKS[name])
    is_shown = shown_before_the_call(game, 1) != shown_before_the_call(game, 2)
    found = game.exact(best="red")
    assert found.settled and found.chances["red"] == pytest.approx(1 if is_shown else 0.5)
    assert found.policies.chances["red"] == pytest.approx(0.5)
    # So too once the coin has been thrown in a fight that is under way.
    fight = game.start(real_dice=True)
    if fight.pending.kind == "dice":
        fight.answer([2])
        assert fight.exact(best="red").chances["red"] == pytest.approx(1 if is_shown else 0.5)


def test_the_books_go_both_ways():
    games = map(encounter, BOOKS.values())
    shown = [shown_before_the_call(one, 1) != shown_before_the_call(one, 2) for one in games]
    assert 8 <= sum(shown) <= len(BOOKS) - 8


@pytest.mark.parametrize(
    ("cup", "say", "chance"),
    [
        ("gm", "", 0.5),
        ("quiet", "say: A coin goes under the cup.", 0.5),
        ("quiet", "say: The coin shows {coin}.", 1),
        ("quiet", "", 1),
    ],
)
def test_a_roll_that_is_kept_from_the_players_is_not_used(cup, say, chance):
    game = encounter(offer("throw", "ask", say), cup)
    found = game.exact(best="red")
    assert found.chances["red"] == pytest.approx(chance)
    assert any("keeps cup from the players" in note for note in found.to_json()["notes"]) == (chance < 1)
    if cup == "quiet":
        told = " ".join(event.text for event in game.start(real_dice=True).answer([2]))
        assert ("2" in told) == (chance == 1)


@pytest.mark.parametrize("tags", ["gm", "quiet"])
def test_without_peeking_it_still_calls_the_likelier_side(tags):
    found = encounter(f"""
  game:
    say: A coin goes under the cup.
    steps: {{coin: {{value: 'min(1d4, 2)', tags: [{tags}]}}}}
    effects: {{throw: {{do: coin}}, end: {{do: 'settle(actor, {CALL} == coin)'}}}}
""").exact(best="red")
    assert (found.policies.chances["red"], found.chances["red"]) == pytest.approx((0.25, 0.75))
