--- table
dice:
  boost: {faces: [[], [hit], [hit, hit, edge]], aliases: [b, blue]}
  setback: {faces: [[], [miss]]}
  wild: {faces: [1, 2, 3, 4, 5, 6], explode: [6]}
  D: {faces: [1, 2, 3, 4, 5, 6]}
  twin: {faces: [1, 2, 3, 4, 5, 6]}
  odd: {faces: [-1, 0, 0, 10], explode: [10, -1]}
  spark: {faces: [[], [hit], [hit, edge]], explode: [edge]}
constants:
  held: pool(1d8+3)
tables:
  damage: {key: integer, value: pool, rows: {else: 1d8 - key}}
rules:
  take: {inputs: {dice: {type: pool, default: if true then 2d4 else 1}}, result: dice}
  total: {inputs: {thrown: roll}, result: thrown + count(faces(thrown)) * 100}
examples:
  pools add, subtract and multiply: {formula: text(2 * (3D+2) - 1D * 3 - 5), expect: 3D-1}
  the plain number never carries: {formula: "[(1D+2 + 2).D, (1D+2 + 2).flat]", expect: [1, 4]}
  an integer is a pool: {formula: text(take(2)), expect: "2"}
  notation:
    formula: "text(1D, ' ', 3D+2, ' ', pool(1d8-1), ' ', 1setback + 2boost, ' ', 1D - 1D, ' ', -1D)"
    expect: 1D 3D+2 1d8-1 2boost + 1setback 0 -1D
  aliases: {formula: (1b + 2blue).boost + (1boost).b, expect: 4}
  a computed count: {formula: (1 + 1)D + (1d4)boost, dice: [3], expect: 2D + 3boost}
  min and max go kind by kind:
    formula: "[min(3D+1, 2D + 1boost + 2), max(3D+1, 2D + 1boost + 2), max(-2D, 0)]"
    expect: [2D+1, 3D + 1boost + 2, 0]
  plain dice in a pool: {formula: "[held.d8, held.d6, held.flat]", expect: [1, 0, 3]}
  picked up in an input: {formula: text(take(1d8 + 1d4 - 2)), expect: 1d4 + 1d8 - 2}
  in a default, through an if: {formula: text(take()), expect: 2d4}
  in a cell: {formula: "text(damage[1])", expect: 1d8-1}
  beside a pool in a sum: {formula: text(1d4 + 1 + 1D + 1d8), expect: 1D + 1d4 + 1d8 + 1}
  but not in the test of an if: {formula: text(take(if 1d4 > 2 then 1d8 else 1d10)), dice: [3], expect: 1d8}
  nor in a count: {formula: text(take((1d4)d8)), dice: [3], expect: 3d8}
  the first ordinary named die is the d6:
    formula: "[take(3d6) == 3D, take(3d6) == 3twin, take(3d6) == 3wild, (3D).d6 == 3]"
    expect: [true, false, false, true]
  named dice go in the book's order, then plain ones by their sides:
    formula: faces(roll(1d20 + 1d8 + 1odd + 1D + 1wild))
    dice: [[6, 1], 6, [10, -1, 0], 8, 20]
    expect: [6, 7, 8, 9, 20]
  fewer than none of a kind is none: {formula: roll(2D - 3D + 1wild + 2), dice: [3], expect: 5}
  a roll counts as its total: {formula: "[roll(2D+1) * 2, sum(roll(1D-3))]", dice: [1, 2, 1], expect: [8, -2]}
  a roll can be passed on: {formula: total(roll(2D+1)), dice: [1, 2], expect: 204}
  one exploding die: {formula: roll(1wild), dice: [6, 6, 2], expect: 14}
  symbols go by position: {formula: roll(2boost + 1setback), dice: [3, 2, 2], expect: {hit: 3, edge: 1, miss: 1}}
  a symbol that its dice cannot show: {formula: roll(1boost).miss, dice: [3], expect: 0}
  symbols can explode: {formula: roll(1spark).hit, dice: [3, 3, 1], expect: 2}
  symbols beside numbers: {formula: roll(1boost + 1D + 1), dice: [2, 4], expect: {hit: 1, total: 5}}

--- bad_pools
extends: [table]
rules:
  mistakes:
    steps:
      a: 3D > 10            ### error[type] roll(
      b: 2D * 2D            ### error[type]
      c: 3D / 2             ### error[type]
      e: 2bost              ### error[unknown-name] ^bost^ did you mean 'boost'
      f: boost              ### error[unknown-name] 1boost
      g: (2boost).hit       ### error[unknown-name] roll(...).hit
      h: roll(1boost).hti   ### error[unknown-name] did you mean 'hit'
      i: 1D + 4d6kh3        ### error[type] cannot keep or drop
      j: faces(3D)          ### error[type] faces(roll(...))
      k: roll(roll(1D))     ### error[type] thrown already
      l: 3D * 1.5           ### error[type]
    result: 1

--- bad_dice
dice:
  endless: {faces: [1, 2], explode: [1, 2]}   ### error[endless]
  stray: {faces: [1, 2], explode: [3]}        ### error[bad-die] ^3^
  mixed: {faces: [1, [hit]]}                  ### error[bad-die] not both
  bare: {faces: [hit, miss]}                  ### error[bad-die] is a list
  green: {faces: [1, 2], aliases: [g]}
  grey: {faces: [1, 2], aliases: [g]}         ### error[name-taken] ^g^

--- always_explodes
extends: [table]
change:
  dice:
    wild: {explode: [previous, 1, 2, 3, 4, 5]}   ### error[endless] 'wild'

--- one_side_that_explodes
rules:
  spin: {result: 1d1!}   ### error[endless]

--- sides_that_are_worked_out
rules:
  spin: {inputs: {sides: integer}, result: 1d(sides)!}
examples:
  the error names the rule: {formula: spin(1), error: in rule 'spin'}

--- altered_dice
dice:
  boost: {faces: [[], [hit]]}
rules:
  save: {inputs: {bonus: {type: pool, default: 0}}, steps: {dice: pool(1d20) + bonus}, result: sum(roll(dice))}
modifiers:
  bane: {to: save.dice, optional: true, add: minus(1d4)}
  mistaken: {to: save.bonus, optional: true, add: -1d4}  ### warning[misread] ^-1d4^ write 'minus(1d4)'
examples:
  a subtracted die is thrown and taken off: {formula: save(bane=true), dice: [3, 12], expect: 9}
  it does not cancel a die that is added: {formula: "save(1d4, bane=true)", dice: [4, 1, 10], expect: 13}
  scaling takes the plain number along: {formula: "sum(roll(scaled(2d6 + 1, 3)))", dice: [1, 4], expect: 18}
  rerolling: {formula: "sum(roll(rerolling(1d6, [1, 2])))", dice: [1, 2, 5], expect: 5}
  exploding: {formula: "sum(roll(exploding(1d6, [5, 6])))", dice: [5, 6, 1], expect: 12}

--- mod_as_a_name
rules:
  check: {inputs: {mod: integer}, result: mod + 7 mod mod}
examples:
  it is an operator only between two values: {formula: check(mod=4), expect: 7}
