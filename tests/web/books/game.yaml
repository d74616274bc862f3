format: 1
id: game
title: A small game
extends: [play]

ladders:
  result_of: [miss, graze, wound]

constants:
  usual_target: 7

tables:
  harm:
    key: integer
    value: result_of
    rows: {under 0: miss, 0-2: graze, 3+: wound}

sheets:
  rock:
    x: {type: integer, tags: [across]}
    y: {type: integer, tags: [down]}

conditions:
  dazed: {doc: Seeing stars.}

roster:
  guard: {sheet: fighter, health: 3}
  ogre: {sheet: fighter, health: 9}

rules:
  check:
    doc: Two dice and a bonus against a target.
    inputs:
      bonus: {type: integer, max: 5}
      target: {type: integer, default: usual_target}
    steps:
      total: 2d6 + bonus
      success: total >= target
      outcome: harm[total - target]
    result: [success, outcome]

modifiers:
  helped: {to: check.bonus, add: 1, optional: true}

maneuvers:
  strike:
    tags: [action]
    inputs: {target: {type: fighter, from: "[f for f in fight.fighters if f.side != actor.side]"}}
    costs: {actor.actions: 1}
    policy: 1
    steps: {blow: 1d4}
    effects:
      hurt: {set: target.health, to: value - blow}

change:
  sheets:
    fight:
      rocks: {type: list of rock, default: "[rock(x=2, y=3)]"}
    fighter:
      health: {type: integer, default: 3, tags: [status]}
      actions: {type: integer, default: 1, tags: [quiet]}
      x: {type: integer, default: 3 * side_number, tags: [across]}
      y: {type: integer, default: number_in_side, tags: [down]}
      out: {is: health <= 0}
  maneuvers:
    turn:
      effects:
        refresh: {set: actor.actions, to: 1, before: act}

examples:
  two dice reach seven more often than not:
    formula: check(bonus=0).success
    odds: {true: 7/12}
