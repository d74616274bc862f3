# The book that introduces the format, and a house rule over it.

--- skirmish
title: A small dice-pool game
dice:
  D: {faces: [1, 2, 3, 4, 5, 6]}
ladders:
  injury: [unhurt, stunned, wounded, killed]
constants:
  base_difficulty: 10
tables:
  harm:
    key: integer
    value: injury
    rows:
      under 0: unhurt
      0-3: stunned
      4-11: wounded
      12+: killed
rules:
  attack:
    doc: Roll to hit, then damage against toughness.
    inputs:
      skill: pool
      weapon: {type: pool, default: 4D}
      toughness: {type: pool, default: 3D}
      difficulty: {type: integer, default: base_difficulty}
    steps:
      aim: roll(skill)
      hit: aim >= difficulty
      margin: roll(weapon) - roll(toughness)
      outcome: if hit then harm[margin] else unhurt
    result: [hit, outcome]
modifiers:
  flank:
    to: attack.skill
    add: 1D
    optional: true
examples:
  a roll equal to the difficulty hits:
    formula: attack(skill=2D).outcome
    dice: [4, 6, 3, 3, 3, 3, 2, 3, 3]
    expect: wounded
  a miss throws no damage dice:
    formula: attack(skill=2D)
    dice: [4, 5]
    expect: {hit: false, outcome: unhurt}

--- thursday
extends: [skirmish]
modifiers:
  good_shot:
    to: attack.weapon
    when: aim >= difficulty + 10
    add: 1D
change:
  tables:
    harm:
      rows:
        9+: killed
examples:
  a good shot adds a die, and nine kills:
    formula: attack(skill=3D+2, flank=true).outcome
    dice: [[5, 5, 4, 4], [3, 3, 2, 2, 2], [1, 1, 1]]
    expect: killed
  the old row keeps the rest:
    formula: harm[8]
    expect: wounded

--- misspelt
extends: [skirmish]
modifiers:
  good_shot:
    to: attack.weapon
    when: aimm >= difficulty + 10  ### error[unknown-name] ^aimm^ rule 'attack' has no step or input called 'aimm' did you mean 'aim'?
    add: 1D
