# A whole game, small enough to read in a minute. It rolls and fights as it is: change anything.
format: 1
id: my-game
title: My game
extends: [play]  # turns and rounds, and nothing else

# Numbers that the rules share, and that a house rule can change.
constants:
  usual_target: {value: 8, doc: What a check must reach when nothing else is said.}

# A table turns one value into another.
tables:
  harm:
    doc: The health that a blow takes, by how far it beat the target.
    key: integer
    value: integer
    rows:
      under 0: 0
      0-2: 1
      3-5: 2
      6+: 4

# A rule works like a spreadsheet: named steps over its inputs, and a result.
rules:
  check:
    doc: Two dice and a bonus must reach the target.
    inputs:
      bonus: {type: integer, default: 0}
      target: {type: integer, default: usual_target}
    steps:
      total: 2d6 + bonus
      margin: total - target
      success: margin >= 0
    result: [success, margin]

# A modifier adjusts an input or a step. An optional one is a tick box.
modifiers:
  helped: {doc: Someone lends a hand., to: check.bonus, add: 1, optional: true}

# Ready-made fighters. Their fields are at the end of this file.
roster:
  hero: {sheet: fighter, skill: 2, health: 8}
  brute: {sheet: fighter, skill: 1, defence: 9, health: 7}

# What a fighter can do. Those tagged 'action' are offered on their turn.
maneuvers:
  attack:
    doc: Check your skill against a foe's defence.
    tags: [action]
    inputs:
      target: {type: fighter, from: "[x for x in fight.fighters if x.side != actor.side and not x.out]"}
    costs: {actor.actions: 1}
    policy: 1  # how much the computer likes it
    steps:
      blow: check(actor.skill, target.defence)
    effects:
      wound: {when: blow.success, set: target.health, to: "value - harm[blow.margin]"}

# What this game adds to the fighters and the turns of 'play'.
change:
  sheets:
    fighter:
      skill: {type: integer, default: 0}
      defence: {type: integer, default: usual_target}
      health: {type: integer, default: 5, min: 0, tags: [status]}
      actions: {type: integer, default: 1, tags: [quiet]}
      out: {is: health == 0}
  maneuvers:
    turn:
      effects:
        refill: {set: actor.actions, to: 1, before: act}
