# Hook: two modifiers on `attack.basic_damage`, each with `set: floor(value / 2)`.
# Missed: both at once. Each `value` is the damage before any modifier and the last `set` wins, so it is halved once.
format: 1
id: grazes-by-two-sets
title: Grazes, first draft
extends: [gurps]

modifiers:
  barely_hit: {to: attack.basic_damage, when: to_hit.margin == 0, set: floor(value / 2)}
  nearly_stopped:
    to: attack.basic_damage
    when: stoppable and target.defense > 0 and defense_roll.margin == -1
    set: floor(value / 2)

examples:
  an attack that succeeds by 0 turns 8 into 4:
    sides:
      gang: {Cy: {from: brawler, weapon: baton, place: 0}}
      crew: {Ann: {from: brawler, speed: 6, max_hp: 20, place: 1}}
    do: ["attack(Cy, Ann, swing, no)"]
    dice: [[4, 4, 4], 6]
    state: {Ann.hp: 16}
  a defense that fails by 1 turns 8 into 4:
    sides:
      gang: {Cy: {from: brawler, weapon: baton, place: 0}}
      crew: {Ann: {from: brawler, speed: 6, max_hp: 20, place: 1}}
    do: ["attack(Cy, Ann, swing, no)"]
    answers: ["Ann: defend how=dodge retreat=false"]
    dice: [[4, 4, 3], [3, 3, 4], 6]
    state: {Ann.hp: 16}
  MISS both together turn 8 into 2:
    sides:
      gang: {Cy: {from: brawler, weapon: baton, place: 0}}
      crew: {Ann: {from: brawler, speed: 6, max_hp: 20, place: 1}}
    do: ["attack(Cy, Ann, swing, no)"]
    answers: ["Ann: defend how=dodge retreat=false"]
    dice: [[4, 4, 4], [3, 3, 4], 6]
    state: {Ann.hp: 18}
