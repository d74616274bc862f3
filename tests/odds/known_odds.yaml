format: 1
id: known-odds
title: Mechanics whose odds are known, written as a GM would

dice:
  D: {faces: [1, 2, 3, 4, 5, 6]}
  boost: {aliases: [b], faces: [[], [], [s], [s, a], [a, a], [a]]}
  setback: {aliases: [k], faces: [[], [], [f], [f], [t], [t]]}
  ability: {aliases: [g], faces: [[], [s], [s], [s, s], [a], [a], [s, a], [a, a]]}
  difficulty: {aliases: [p], faces: [[], [f], [f, f], [t], [t], [t], [t, t], [f, t]]}
  proficiency:
    aliases: [y]
    faces: [[], [s], [s], [s, s], [s, s], [a], [s, a], [s, a], [s, a], [a, a], [a, a], [triumph]]
  challenge:
    aliases: [r]
    faces: [[], [f], [f], [f, f], [f, f], [t], [t], [f, t], [f, t], [t, t], [t, t], [despair]]

ladders:
  wound: [miss, none, stunned, wounded, incapacitated, mortal, killed]

tables:
  accuracy:
    key: integer
    value: pool
    rows: {0: 0, 1-3: 1, 4-8: 2, 9-12: 1D, 13-15: 1D+1, 16-20: 1D+2, 21-25: 2D, 26-30: 2D+1, 31+: 2D+2}
  harm:
    key: integer
    value: wound
    rows: {under 0: none, 0-3: stunned, 4-7: wounded, 8-11: incapacitated, 12-15: mortal, 16+: killed}

rules:
  roll_under:
    inputs: {skill: integer}
    steps: {thrown: 3d6}
    result: thrown <= skill and thrown < 17

  wild:
    inputs: {code: pool, mishaps: {type: boolean, default: false}}
    steps:
      wild_die: 1d6!
      others: faces(roll(code - 1D))
    result: if mishaps and wild_die == 1 then sum(others) - sum(highest(others, 1)) else wild_die + sum(others)

  symbols:
    inputs: {dice: pool}
    steps:
      thrown: roll(dice)
      successes: thrown.s + thrown.triumph - thrown.f - thrown.despair
      advantage: thrown.a - thrown.t
      triumphs: thrown.triumph
      despairs: thrown.despair
    result: [successes, advantage, triumphs, despairs]

  shot:
    inputs: {skill: pool, dodge: pool, weapon: pool, strength: pool}
    steps:
      margin: roll(skill) - roll(dodge)
      to_the_head: 1d6 == 1
      damage: roll(weapon + accuracy[margin] + (if to_the_head then 1D else 0))
    result: if margin < 0 then miss else harm[damage - roll(strength)]

  duel:
    inputs:
      striker: integer
      target: integer
      first_strikes: {type: boolean, default: true}
    steps:
      hit: d20 + 5 >= 15
      damage: if hit then 1d8 + 3 else 0
    repeat:
      while: striker > 0
      with: {striker: target - damage, target: striker, first_strikes: not first_strikes}
    result: not first_strikes

  exchange:
    doc: The armies that the defender loses.
    inputs: {attacking: integer, defending: integer}
    steps:
      pairs: min(attacking, defending)
      attack: highest(faces((attacking)d6), pairs)
      defence: highest(faces((defending)d6), pairs)
    result: count([i for i in range(1, pairs) if item(attack, i) > item(defence, i)])

  battle:
    inputs: {attackers: integer, defenders: integer}
    steps:
      at_stake: min(attackers, defenders, 2)
      beaten: exchange(min(attackers, 3), min(defenders, 2))
    repeat:
      while: attackers > 0 and defenders > 0
      with: {attackers: attackers - (at_stake - beaten), defenders: defenders - beaten}
    result: defenders == 0

  craps:
    inputs:
      point: {type: integer, default: 0}
      rolls: {type: integer, default: 1}
    steps:
      thrown: 2d6
      won: if point == 0 then thrown in [7, 11] else thrown == point
      lost: if point == 0 then thrown in [2, 3, 12] else thrown == 7
    repeat:
      while: not (won or lost)
      with: {point: if point == 0 then thrown else point, rolls: rolls + 1}
    result: [won, rolls]

  reroll_once:
    steps: {thrown: 1d10}
    result: if thrown == 1 then 1d10 else thrown

  blessed:
    steps: {thrown: 1d6}
    result: thrown

modifiers:
  prayer: {to: blessed.thrown, add: 1, group: holy}
  relic: {to: blessed.thrown, add: 2, group: holy}
