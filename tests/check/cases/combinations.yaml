# Features that meet: modifiers with `previous` and `repeat`, and plain dice in each place that expects a pool.

--- base
dice:
  D: {faces: [1, 2, 3, 4, 5, 6]}
constants:
  usual: 10
  kit: [1, 2]
tables:
  gear: {key: integer, columns: {cost: integer, dice: pool}, rows: {1-5: [key, 1d8], else: [0, 1D]}}
sheets:
  weapon: {damage: pool, big: {is: damage.D > 4}}
roster:
  rifle: {sheet: weapon, damage: 5D}
rules:
  die: {steps: {x: 1d6}, result: x}
  held: {inputs: {dice: {type: pool, default: 2D}}, result: dice}
  task: {inputs: {difficulty: {type: integer, default: usual, max: 30}}, result: difficulty}
  duel:
    inputs: {health: integer, rounds: {type: integer, default: 0}, force: {type: integer, default: 1}}
    steps: {blow: 1d6}
    repeat: {while: health > 0, with: {health: health - blow * force, rounds: rounds + 1}}
    result: rounds

--- previous_comes_before_modifiers
extends: [base]
modifiers:
  doubled: {to: die.x, add: value}
change:
  rules:
    die: {steps: {x: previous + previous}, result: x * 10 + previous.x}
examples:
  one throw serves all: {formula: die(), dice: [3], expect: 123}
  and so in the odds: {formula: die(), odds: {41: 1/6, 246: 1/6}}

--- modifiers_in_a_loop
extends: [base]
modifiers:
  tough: {to: duel.health, add: 1d4, optional: true}
  strong: {to: duel.force, add: 1d4, optional: true}
  first_blood: {to: duel.force, when: rounds == 0, add: 1, optional: true}
  second_wind: {to: duel.blow, when: rounds == 1, add: 1d4, optional: true}
examples:
  an input that the loop sets is adjusted once: {formula: "duel(1, tough=true)", dice: [1, 1, 1], expect: 2}
  so is one that carries over: {formula: "duel(4, strong=true)", dice: [1, 1, 1], expect: 2}
  but only if it is needed: {formula: "duel(0, strong=true)", expect: 0}
  its test is not made again: {formula: "duel(4, first_blood=true)", dice: [1, 1], expect: 2}
  a step is adjusted in each pass: {formula: "duel(4, second_wind=true)", dice: [1, 1, 2], expect: 2}
  the odds agree: {formula: "duel(4, strong=true)", odds: {1: 11/12, 2: 1/12}}

--- previous_in_a_loop
extends: [base]
change:
  rules:
    duel:
      steps: {blow: previous + previous}
      repeat: {while: previous and rounds < 3, with: {health: previous - 1}}
    die:
      repeat: {while: x == 1}
examples:
  each pass throws afresh: {formula: duel(8), dice: [1, 2], expect: 2}
  the test builds on the old one: {formula: duel(100), dice: [1, 1, 1], expect: 3}
  a rule can gain a loop: {formula: die(), odds: {1: 0, 2: 1/5}}

--- previous_in_every_section
extends: [base]
change:
  dice:
    D: {aliases: [pip]}
  constants:
    kit: [0, previous]
  tables:
    gear:
      rows: {2: [previous + 1, previous + 1d4], 9: {cost: previous + 5}}
  sheets:
    weapon: {big: {is: not previous}}
  roster:
    rifle: {damage: previous + 1d8}
  rules:
    held: {inputs: {dice: {default: previous + 1d8}}}
    task: {inputs: {difficulty: {max: previous + 5}}}
examples:
  a list: {formula: kit, expect: [0, 1, 2]}
  cells: {formula: "gear[2]", expect: {cost: 3, dice: 1d4 + 1d8}}
  a cell from the else row: {formula: "gear[9]", expect: {cost: 5, dice: 1pip}}
  fields: {formula: rifle, expect: {damage: 5D + 1d8, big: false}}
  a default: {formula: held(), expect: 2D + 1d8}
  a bound: {formula: task(35), expect: 35}

--- plain_dice_in_the_modifiers_of_a_pool
extends: [base]
modifiers:
  swapped: {to: held.dice, set: if value.D > 1 then 1d8 else 1d4, optional: true}
  less: {to: held.dice, add: -1d6, optional: true}  ### warning[misread] minus(1d6)
  floor: {to: held.dice, at_least: 1d8, optional: true}
  times: {to: held.dice, multiply: 1d4, optional: true}
  lucky: {to: held.dice, when: 1d6 > 3, add: 1, optional: true}
examples:
  set: {formula: held(swapped=true), expect: 1d8}
  add and at_least: {formula: "held(less=true, floor=true)", expect: 1D + 1d8}
  a factor is a number and so is thrown: {formula: held(times=true), dice: [3], expect: 6D}
  so is a test: {formula: held(lucky=true), dice: [4], expect: 2D+1}
  a mean may be written to nine places: {formula: 1d3 / 3, mean: 0.6666666667}

--- a_bounded_default_that_is_at_fault
extends: [base]
change:
  constants:
    usual: true  ### error[type] breaks base

--- a_faulty_die_is_told_once
extends: [base]
change:
  dice:
    D: {explode: [1, 2, 3, 4, 5, 6]}  ### error[endless] every face

--- slips
extends: [base]
remove: [examples.cells]  ### error[unknown-name] never run against the books above
dice:
  y: {faces: [[hit]]}
  g: {faces: [[], [hit]]}
ladders:
  harm: [unhurt, hurt]
tables:
  gear.heavy: {key: integer, value: integer, rows: {else: 1}}  ### error[bad-name] write 'gear_heavy'
rules:
  slips:
    steps:
      a: 4df  ### error[dice-notation] write '4dF'
      b: 4d6KH3  ### error[dice-notation] write '4d6kh3'
      c: 4d6kh3!  ### error[dice-notation] write '4d6!kh3'
      e: 4Dkh3  ### error[unknown-name] highest(faces(roll(4D)), 3)
      f: 2D!  ### error[syntax] with 'explode'
      g: 2yg  ### error[unknown-name] 2y + 1g
      h: count([x + y for x in kit for y in kit])  ### error[syntax] only one 'for'
      i: text('open)  ### error[syntax] no partner
      j: count(harm)  ### error[unknown-name] it is a ladder
      k: 'hello'  ### error[unknown-name] write "'hello'"
    result: 1
  hidden:
    inputs: {usual: {type: integer, default: usual}}  ### error[cycle] does not mean the constant
    result: usual

--- a_symbol_die_that_explodes
dice:
  placed: {faces: [[], [hit], [hit, edge]], explode: [2]}
  spelt: {faces: [[], [hit], [hit, edge]], explode: [[edge, hit]]}
  quiet: {faces: [[], [hit]], explode: }
examples:
  by position: {formula: roll(1placed).hit, dice: [2, 2, 3], expect: 3}
  by its symbols: {formula: roll(1spelt).hit, dice: [3, 3, 2], expect: 3}
  not at all: {formula: roll(1quiet).hit, dice: [2], expect: 1}

--- dice_that_other_tools_get_wrong
dice:
  D: {faces: [1, 2, 3, 4, 5, 6]}
rules:
  once_more: {steps: {throw: d10}, result: if throw == 1 then d10 else throw}
  hampered: {inputs: {skill: pool}, result: roll(skill)}
modifiers:
  pinned: {to: hampered.skill, add: -3D}
examples:
  whole chains are kept: {formula: 2d6!kh1, dice: [6, 1, 6, 5], expect: 11}
  and so in their odds: {formula: 2d6!kh1 >= 8, odds: {true: 335/1296}}
  a reroll stands: {formula: once_more(), dice: [1, 1], expect: 1}
  and so in its odds: {formula: once_more(), odds: {1: 1/100}, mean: 119/20}
  a penalty leaves no dice: {formula: hampered(2D), expect: 0}
  and never a negative die: {formula: hampered(2D), odds: {0: 1}}
