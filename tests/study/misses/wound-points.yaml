# Hook: the effect `hurt` of the maneuver `assault`, which now takes Wound Points.
# Missed: the effect `hurt` of the maneuver `fall`, which goes by `clash` straight to `suffer`.
format: 1
id: wound-points
title: Wound Points, first draft
extends: [d6]

maneuvers:
  lose_points:
    inputs: {amount: integer}
    effects: {book: {set: actor.wound_points, to: value - amount}}

change:
  sheets:
    fighter:
      wound_points: {type: integer, default: 6 * strength.D + strength.flat, min: 0}
      out: {is: previous or wound_points == 0}
  rules:
    attack: {result: [previous, excess]}
  maneuvers:
    assault: {effects: {hurt: {do: "lose_points(target, outcome.excess)"}}}

examples:
  a shot of 12 against 5 takes 7 of 12 points:
    sides: {crew: {Ann: civilian}, gang: {Cy: {from: civilian, weapon: blaster_pistol, place: 5}}}
    do: ["shoot(Cy, Ann)"]
    dice: [[5, 5], [3, 3, 3, 3], [2, 3]]
    state: {Ann.wound_points: 5, Ann.wounds: 0}
  MISS a fall of 12 against 5 takes 7 too:
    sides: {crew: {Ann: civilian}}
    do: ["fall(Ann, 10)"]
    dice: [[4, 4, 4], [2, 3]]
    state: {"[Ann.wound_points, Ann.wounds]": [5, 0]}
