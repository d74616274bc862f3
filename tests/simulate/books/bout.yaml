format: 1
id: bout
extends: play
doc: Two fencers jab in turn until one falls.
constants:
  needed: 3
change:
  sheets:
    fighter:
      health: {type: integer, default: 4, min: 0}
      actions: {type: integer, default: 1, tags: [quiet]}
      out: {is: health == 0}
  maneuvers:
    turn:
      effects:
        refill: {set: actor.actions, to: 1, before: act}
roster:
  fencer: {sheet: fighter}
maneuvers:
  jab:
    tags: [action]
    inputs:
      target: {type: fighter, from: "[x for x in fight.fighters if x.side != actor.side and not x.out]"}
    costs: {actor.actions: 1}
    policy: 1
    steps:
      hit: d6 >= needed
    effects:
      wound: {when: hit, set: target.health, to: value - 1}
