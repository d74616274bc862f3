--- looked_up_separately
dice:
  harm: {faces: [2]}
ladders:
  harm: [light, heavy]
constants:
  harm: 1
tables:
  harm: {key: harm, columns: {harm: integer}, rows: {light: [10], heavy: [20]}}
rules:
  harm: {inputs: {kind: harm}, result: "harm[kind].harm + harm + (3harm).harm * 100"}
examples:
  one spelling serves them all: {formula: harm(harm.heavy), expect: 321}

--- nearest_first
ladders:
  letters: [a, b, c, e]
constants:
  a: 1
  b: 2
  c: 3
rules:
  pick: {inputs: {a: integer, b: integer}, result: "[[a, b, c, rank(e)] for a in [100]]"}
  round: {inputs: {x: number}, result: floor(x)}
examples:
  loop variable, input, constant, word: {formula: "first(pick(10, 20))", expect: [100, 20, 3, 3]}
  a book's own name hides a built-in: {formula: round(2.9), expect: 2}
  a hidden word has its ladder's name: {formula: rank(letters.b), expect: 1}

--- ambiguous_words
ladders:
  injury: [none, light, grave]
  armour: [light, heavy, none]
sheets:
  report: {light: integer}
rules:
  worn: {inputs: {kind: {type: armour, default: none}}, result: kind != light}
  filed: {inputs: {injury: report}, result: injury.light}
  hurt: {inputs: {injury: injury}, result: injury > injury.light}
examples:
  with the ladder's name: {formula: "[rank(injury.light), rank(armour.light)]", expect: [1, 0]}
  where the type is known: {formula: "[worn(light), worn()]", expect: [false, true]}
  unless that name is a record: {formula: filed(report(7)), expect: 7}
  an input of the ladder's own name: {formula: hurt(grave), expect: true}
  words compare by position: {formula: "heavy < none and grave > none and max(light, grave) == grave", expect: true}
  shift stops at the ends: {formula: "[shift(grave, n) for n in [-9, -1, 0, 9]]", expect: [none, light, grave, grave]}

--- bad_words
extends: [ambiguous_words]
constants:
  a: light             ### error[ambiguous] injury.light or armour.light
  b: injury.grav       ### error[unknown-name] did you mean 'grave'
  c: grave > heavy     ### error[type]
  e: grave + 1         ### error[type] shift
ladders:
  twice: [up, down, up]   ### error[name-taken]

--- reserved
constants:
  if: 1          ### error[bad-name]
  mod: 1
  key: 1         ### error[bad-name]
  result: 1      ### error[bad-name]
  previous: 1    ### error[bad-name]
  d6: 1          ### error[bad-name] reads as dice
  dF: 1          ### error[bad-name] reads as dice
  to-hit: 1      ### error[bad-name] write 'to_hit'
  2nd: 1         ### error[bad-name]
  loop: "[1 for key in [1]]"   ### error[bad-name] ^key^
ladders:
  pool: [shallow, deep]   ### error[name-taken] built-in type
rules:
  check:
    inputs: {value: integer}   ### error[bad-name]
    steps: {d20: 1}            ### error[bad-name]
    result: 1

--- nearly_reserved
constants: {dodge: 1, d20_bonus: 2, order: 3, notice: 4, iffy: 5, elsewhere: 6, d: 7, d6x: 8, stärke: 9}
examples:
  are ordinary names: {formula: dodge + d20_bonus + order + notice + iffy + elsewhere + d + d6x + stärke, expect: 45}

--- base
ladders:
  injury: [unhurt, wounded]
constants:
  cover: 2
rules:
  attack:
    steps: {net: round(7/2) - cover}
    result: if net > 0 then wounded else unhurt

--- a_step_over_a_constant
extends: [base]
change:
  rules:
    attack:
      steps:
        cover: 5   ### error[hides-name] ^cover^ means a constant

--- a_constant_over_a_word
extends: [base]
constants:
  wounded: 1   ### error[hides-name] ^wounded^ means a ladder's word

--- a_rule_over_a_built_in
extends: [base]
rules:
  round: {inputs: {x: number}, result: floor(x)}   ### error[hides-name] ^round^ means a built-in

--- a_switch_over_a_constant
extends: [base]
modifiers:
  cover: {to: attack.net, add: -2, optional: true}   ### error[hides-name] ^cover^

--- a_word_of_a_second_ladder
extends: [base]
ladders:
  pride: [wounded, whole]
examples:
  leaves the formulas underneath as they were: {formula: attack(), expect: wounded}

--- a_built_in_that_nothing_underneath_uses
extends: [base]
rules:
  abs: {result: 6}
examples:
  may be hidden: {formula: abs(), expect: 6}

--- plain
rules:
  blow: {result: pool(2d6)}

--- a_die_that_would_become_the_d6
extends: [plain]
dice:
  D: {faces: [1, 2, 3, 4, 5, 6]}
examples:
  is the same die: {formula: blow() == 2D, expect: true}
