# Hook: the step `basic_damage` of the maneuver `attack`, halved once for each margin.
# Missed: the step `injury` calls the rule `shot` when the stroke is `fire`, and never reads `basic_damage`.
format: 1
id: grazes-by-a-step
title: Grazes, first draft
extends: [gurps]

change:
  maneuvers:
    attack:
      steps:
        barely_hit: if to_hit.margin == 0 then 2 else 1
        nearly_stopped: if stoppable and target.defense > 0 and defense_roll.margin == -1 then 2 else 1
        basic_damage: floor(previous / barely_hit / nearly_stopped)

examples:
  with both margins a blow of 8 does 2:
    sides:
      gang: {Cy: {from: brawler, weapon: baton, place: 0}}
      crew: {Ann: {from: brawler, speed: 6, max_hp: 20, place: 1}}
    do: ["attack(Cy, Ann, swing, no)"]
    answers: ["Ann: defend how=dodge retreat=false"]
    dice: [[4, 4, 4], [3, 3, 4], 6]
    state: {Ann.hp: 18}
  MISS with both margins a bullet of 8 does 2:
    sides:
      gang: {Cy: {from: gunman, skill: 12, place: 0}}
      crew: {Ann: {from: brawler, speed: 6, max_hp: 20, place: 1}}
    do: ["attack(Cy, Ann, fire, no)"]
    answers: ["Ann: defend how=dodge retreat=false"]
    dice: [[4, 4, 4], [3, 3, 4], [4, 4]]
    state: {Ann.hp: 18}
