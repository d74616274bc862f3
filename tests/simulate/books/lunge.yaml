format: 1
id: lunge
extends: bout.yaml
doc: A blow that is less sure than a jab and does more, which the policies never try.
maneuvers:
  lunge:
    tags: [action]
    inputs:
      target: {type: fighter, from: "[x for x in fight.fighters if x.side != actor.side and not x.out]"}
      flourish: {type: integer, default: 0}
    costs: {actor.actions: 1}
    effects:
      wound: {when: d6 >= 5, set: target.health, to: value - 2d2}
