# What a GM writes before learning the format. Each error must say what to write instead.

--- core
extends: [play]
dice:
  boost: {faces: [[], [edge]], aliases: [b]}
ladders:
  band: [short, long]
conditions:
  dazed: {lasts: 5}
rules:
  aim:
    inputs: {range: band, dice: {type: pool, default: 2d6}}
    steps: {natural: roll(dice), hit: natural > 7}
    result: [hit]
  attack:
    inputs: {who: fighter, target: fighter}
    steps: {bonus: 0}
    result: d20 + bonus
maneuvers:
  suffer:
    inputs: {amount: integer}
    effects: {lose: {set: actor.health, to: value - amount}}
change:
  sheets:
    fighter:
      health: {type: integer, default: 5}

--- names
extends: [core]
modifiers:
  a: {to: attack.bonus, add: 1, when: dazed}  ### error[unknown-name] write who has dazed or target has dazed
  b: {to: attack.bonus, add: health}  ### error[unknown-name] write who.health or target.health
  c: {to: attack.bonus, add: actor.health}  ### error[unknown-name] here, write 'who' or 'target'
  d: {to: aim.dice, add: 1, when: dazed}  ### error[unknown-name] use a rule that takes a fighter
  e: {to: attack, add: 1}  ### error[unknown-name] use attack.result, attack.who
  f: {to: aim.dice, add: bb}  ### error[unknown-name] write 2boost
maneuvers:
  flinch:
    after: suffer
    requires: {hard: amount > 3}  ### error[unknown-name] write event.amount
    costs: {health: 1}  ### error[unknown-name] write actor.health
  gloat:
    after: attack  ### error[unknown-name] it is a rule, so wait on the maneuver
  trip:
    effects:
      fall:
        do: suffer(2)  ### error[type] 'actor' ### error[missing-input] comes first, as in suffer(actor, ...)

--- types
extends: [core]
modifiers:
  a: {to: attack.bonus, add: 1, when: who.dazed}  ### error[type] write count(...) > 0
  b: {to: attack.bonus, add: 1, when: who.dazed > 0}  ### error[type] write count(...) around it
  c: {to: attack.bonus, add: 1, when: who is dazed}  ### error[syntax] FIGHTER has CONDITION
  d: {to: aim.dice, add: 1, when: range == "short"}  ### error[type] word without quotes
  e: {to: aim.dice, multiply: 0.5}  ### error[type] multiply the step that holds the thrown total
conditions:
  bleeding: {lasts: 3 rounds}  ### error[syntax] 'until' counts turns and rounds

--- step_not_listed
extends: [core]
rules:
  fumbles: {result: "[x.natural == 2 for x in [aim(short)]]"}  ### error[unknown-name] add 'result: [previous, natural]' to 'aim'

--- step_listed_as_told
extends: [core]
change:
  rules:
    aim:
      result: [previous, natural]
examples:
  it can be read: {formula: aim(short).natural, dice: [1, 2], expect: 3}

--- keys
extends: [core]
modifiers:
  a: {to: attack.bonus, add: 1, if: true}  ### error[unknown-key] write 'when'
  b: {to: attack.bonus, add: 1, subtract: 1}  ### error[unknown-key] as in 'add: -1'
conditions:
  angry: {max: 3}  ### error[unknown-key] write 'most'
maneuvers:
  rest:
    when: true  ### error[unknown-key] under 'requires'
    effects:
      mend: {set: actor.health, to: 1, add: 1}  ### error[unknown-key] 'to: value + 1'
examples:
  a scene:  ### error[missing-key] write 'state' for 'expect'
    sides: {red: {Ann: {health: 3}}}
    do: rest(Ann)
    expect: {Ann.health: 1}
