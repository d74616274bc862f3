--- idle
ladders:
  size: [small, large]  ### warning[unused] ^size^ nothing uses the ladder 'size'
constants:
  cover: 2  ### warning[unused] nothing uses the constant 'cover'
tables:
  cost: {key: integer, value: integer, rows: {else: 1}}  ### warning[unused] nothing uses the table 'cost'
rules:
  aim:
    doc: Takes no account of cover or cost.
    inputs:
      skill: integer
      range: {type: integer, min: 0}  ### warning[unused] never reads its input 'range'
    steps:
      bonus: skill * 2  ### warning[unused] nothing in 'aim' uses the step 'bonus'
    result: d20 + skill

--- offered
dice:
  risk: {faces: [0, 1]}
ladders:
  stance: [calm, wild]
constants:
  base_difficulty: 10
  shown: 3
  lookup: {value: 2, doc: How many weapons can be carried.}
tables:
  loot: {doc: For the GM., key: integer, value: text, rows: {else: coins}}
sheets:
  weapon: {damage: pool}
roster:
  knife: {sheet: weapon, damage: d4}
rules:
  throw: {inputs: {why: text}, result: d20}
  attack:
    inputs: {skill: integer, most: integer, spent: {type: integer, max: most}}
    steps:
      total: throw('attack') + skill + spent
      critical: total >= 20
      damage: d8
      reach: {value: skill / 2, doc: For --of.}
      mood: if total > 5 then wild else calm
    result: total >= base_difficulty
examples:
  it is shown: {formula: shown, expect: 3}

--- misspelt_change
extends: [offered]
constants:
  base_dificulty: {value: 12, doc: Harder.}  ### warning[unused] to alter 'base_difficulty', put it under 'change:'
