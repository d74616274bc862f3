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
}


@pytest.mark.parametrize("name", BOOKS)
def test_best_play_sees_the_coin_only_if_the_prompt_has_asked_for_it(name):
    game = encounter(BOOKS[name])
    is_thrown_first = game.start(real_dice=True).pending.kind == "dice"
    found = game.exact(best="red")
    assert found.chances["red"] == pytest.approx(1 if is_thrown_first else 0.5)
    assert found.policies.chances["red"] == pytest.approx(0.5)


def test_the_books_go_both_ways():
    first = [encounter(text).start(real_dice=True).pending.kind for text in BOOKS.values()]
    assert 5 <= first.count("dice") <= len(BOOKS) - 5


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
