format: 1
id: duel
extends: play
doc: Two fighters strike in turn until one falls.
constants:
  armor: 15
change:
  sheets:
    fighter:
      health: {type: integer, default: 30}
      aim: {type: integer, default: 5}
      out: {is: health <= 0}
roster:
  duellist: {sheet: fighter}
maneuvers:
  strike:
    tags: [action]
    most: 1
    inputs:
      target: {type: fighter, from: "fight.fighters - [actor]"}
    policy: if target.side == actor.side or target.out then 0 else 1
    effects:
      wound: {when: d20 + actor.aim >= armor, set: target.health, to: value - (d8 + 3)}
