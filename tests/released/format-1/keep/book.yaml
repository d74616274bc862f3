format: 1
id: keep
title: A game that uses every part of format 1
extends: [play]

dice:
  D: {faces: [1, 2, 3, 4, 5, 6]}
  lucky: {faces: [1, 2, 3, 4], explode: [4]}
  omen: {faces: [[], [sun], [moon], [sun, sun]], aliases: [o]}

ladders:
  injury: [unhurt, grazed, wounded, slain]

constants:
  easy: 7
  share: {value: 50%, doc: What a shield leaves of a blow.}

tables:
  harm:
    key: integer
    value: injury
    rows: {under 1: unhurt, 1-3: grazed, over 3 to 6: wounded, 7+: slain}
  loss:
    key: injury
    columns: {health: integer, cry: text}
    rows:
      unhurt: [0, ha]
      grazed to wounded: {health: 2 * rank(key), cry: ow}
      else: [99, alas]

sheets:
  weapon:
    damage: pool
    edge: {type: integer, default: 3, min: 0}
    heavy: {is: damage.D >= 2}

roster:
  sword: {sheet: weapon, damage: 1D+1}
  guard: {sheet: fighter}
  knight: {sheet: fighter, health: 12, shields: 1, weapon: sword(damage=2D)}

rules:
  blow:
    inputs: {who: fighter, needed: {type: integer, default: easy}}
    steps:
      skill: pool(2D)
      aim: roll(skill)
      hit: aim >= needed
      outcome: if hit then harm[roll(who.weapon.damage)] else unhurt
    result: [hit, outcome]
  suns:
    inputs: {seen: {type: integer, default: 0}, throws: {type: integer, default: 0}}
    repeat: {while: seen < 1, with: {seen: roll(1omen).sun, throws: throws + 1}}
    result: throws

modifiers:
  reeling: {to: blow.skill, add: -1D * count(who.dazed)}
  mist: {to: blow.needed, add: 1, group: sight, optional: true}
  night: {to: blow.needed, add: 3, group: sight, optional: true}
  mercy: {to: blow.outcome, when: not who.weapon.heavy, at_most: wounded}

examples:
  mercy holds a light weapon back: {formula: blow(guard), dice: [3, 4, 6], expect: {outcome: wounded}}
  only the worst of a group counts: {formula: "blow(guard, mist=true, night=true).hit", odds: {true: 6/36}}
  a loop: {formula: suns(), mean: 2}
  a die explodes: {formula: sum(roll(1lucky)), dice: [4, 4, 1], expect: 9}
  kept dice: {formula: 4d6kh3 + 2d20kl1, dice: [1, 2, 3, 4, 15, 9], expect: 18}
  a list: {formula: "[x ^ 2 for x in range(1, 5) if x mod 2 == 1 by -x]", expect: [25, 9, 1]}
  a setting: {set: {easy: 12}, formula: blow(guard).hit, odds: {true: 1/36}}
  a condition on the odds: {formula: 1d6, given: result > 4, mean: 11/2}
  a bound: {formula: "weapon(damage=1D, edge=-1)", error: at least 0}
