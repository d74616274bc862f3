--- base
extends: [play]
rules:
  blow: {inputs: {power: integer, luck: {type: integer, default: 0}}, result: power + luck}
  strike:
    inputs: {might: {type: integer, default: 1}}
    steps: {dealt: "blow(1d6 + might)", plain: might + 1, least: "min(might, 3)"}
    result: dealt
conditions:
  marked: {fields: {depth: integer, width: {type: integer, default: 0}}}
maneuvers:
  hurt:
    inputs: {amount: integer}
    effects: {lose: {set: actor.health, to: value - amount}}
  quake:
    effects:
      shake: {for: x in fight.fighters, do: "hurt(x, 1)"}
      mark: {give: marked(depth=2), to: actor}
change:
  sheets: {fighter: {health: {type: integer, default: 10}}}

--- adding
extends: [base]
change:
  rules:
    blow: {inputs: {edge: {type: integer, default: 0}}, result: previous + 100 * edge}
    strike:
      inputs: {edge: {type: integer, default: 2}}
      steps: {dealt: previous(edge=edge)}
examples:
  the old call gains an input: {formula: strike(), dice: [3], expect: 204}
  and the odds agree: {formula: strike(), mean: 204.5}

--- replacing
extends: [adding]
change: {rules: {strike: {steps: {dealt: "previous(power=5, edge=3, luck=10) + 1000"}}}}
examples:
  an input given again is replaced, and its dice are not thrown: {formula: strike(), expect: 1315}

--- effects
extends: [base]
change:
  maneuvers:
    quake:
      effects:
        shake: {do: previous(amount=4)}
        mark: {give: previous(width=3)}
examples:
  an effect's call is amended too:
    sides: {red: {Ann: fighter()}, blue: {Bo: fighter()}}
    do: [quake(Ann)]
    state: {Ann.health: 6, Bo.health: 6, first(Ann.marked).depth: 2, first(Ann.marked).width: 3}

--- faults
extends: [base]
constants:
  fresh: previous(luck=1)   ### error[no-previous] ^previous^
change:
  rules:
    strike:
      steps:
        dealt: previous(3)   ### error[arguments] ^3^
        plain: previous(luck=1)   ### error[arguments] ^previous^
        least: previous(luck=1)   ### error[arguments] ^previous^

--- misspelt
extends: [base]
change: {rules: {strike: {steps: {dealt: previous(lcuk=1)}}}}   ### error[unknown-input] ^lcuk^

--- twice
extends: [base]
change: {rules: {strike: {steps: {dealt: "previous(luck=1, luck=2)"}}}}   ### error[arguments]
