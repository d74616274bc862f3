--- core
constants: {armor: 12, bonus: +1, nothing: 0}
tables:
  range:
    key: integer
    columns: {needed: integer, shift: integer, note: text}
    rows: {under 5: [10, +1, near], 5+: [15, -1, far]}
sheets:
  gun: {damage: pool, reach: {type: integer, default: 10}, mark: {type: text, default: plain}}
roster:
  rifle: {sheet: gun, damage: 2d6}
rules:
  check:
    inputs: {skill: {type: integer, default: 3}, with_gun: {type: gun, default: rifle}}
    steps: {luck: 1}
    result: d20 + skill + luck + bonus + nothing + with_gun.reach + range[skill].shift >= armor + range[skill].needed

--- replaces
extends: [core]
change:
  constants:
    armor: +2  ### warning[signed-number] ^+2^ sets 'constants.armor' to 2 ... 'previous + 2'
  tables:
    range:
      rows:
        5+: {needed: +5}  ### warning[signed-number] ^+5^ 'previous + 5'
  roster:
    rifle:
      damage: +1d6  ### warning[signed-number] 'previous + 1d6'
      reach: +5  ### warning[signed-number] 'previous + 5'
  rules:
    check:
      inputs:
        skill: {default: +1}  ### warning[signed-number] 'previous + 1'
      steps:
        luck: +3  ### warning[signed-number] 'previous + 3'
examples:
  it replaces: {formula: armor, expect: 2}

--- as_the_hints_say
extends: [core]
change:
  constants: {armor: previous + 2}
  tables: {range: {rows: {5+: {needed: previous + 5}}}}
  roster: {rifle: {damage: previous + 1d6, reach: previous + 5}}
  rules: {check: {inputs: {skill: {default: previous + 1}}, steps: {luck: previous + 3}}}
examples:
  they add: {formula: "[armor, range[5].needed, rifle.reach]", expect: [14, 20, 15]}

--- signed_already_or_text
extends: [core]
change:
  constants: {bonus: +2, nothing: +1}
  tables: {range: {rows: {5+: {shift: +2, note: +1}}}}
  roster: {rifle: {mark: +1}}
