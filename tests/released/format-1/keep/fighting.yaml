change:
  sheets:
    fighter:
      health: {type: integer, default: 8, min: 0, tags: [status]}
      actions: {type: integer, default: 1, tags: [quiet]}
      shields: {type: integer, default: 0}
      weapon: {type: weapon, default: sword}
      out: {is: health == 0}
  maneuvers:
    turn:
      effects:
        refill: {set: actor.actions, to: 1, before: act}

conditions:
  dazed: {most: 1, until: {shaken_off: {after: turn, when: event.actor == holder}}}
  poisoned:  # rulewright: ignore never-given
    fields: {dose: {type: integer, default: 1}}
    lasts: 60
    then: {bite: {set: holder.health, to: value - dose}}

maneuvers:
  strike:
    tags: [action]
    inputs: {target: {type: fighter, from: "[x for x in fight.fighters if x.side != actor.side]"}}
    requires: {standing: not target.out}
    costs: {actor.actions: 1, actor.weapon.edge: 1}
    policy: 1
    steps: {swing: blow(actor)}
    effects:
      wound: {when: swing.hit, do: "suffer(target, loss[swing.outcome].health)"}
  shout:
    tags: [action]
    most: 1
    steps: {loudly: "choose([false, true], false)"}
    effects:
      daze: {for: x in fight.fighters, when: loudly and x.side != actor.side, give: dazed, to: x}
  suffer:
    inputs: {amount: integer}
    effects:
      lose: {set: actor.health, to: value - amount}
  block:
    before: suffer
    requires: {mine: event.actor == actor}
    costs: {actor.shields: 1}
    policy: 1
    effects:
      rest: {set: actor.health, to: value - ceil(event.amount * share)}
      stop: {cancel: event}

examples:
  a shield takes half:
    sides: {red: {Ann: guard}, blue: {Bo: knight}}
    do: strike(Ann, Bo)
    dice: [6, 1, 4]
    answers: ["Bo: block"]
    state: {Bo.health: 10, Bo.shields: 0, Ann.weapon.edge: 2}
