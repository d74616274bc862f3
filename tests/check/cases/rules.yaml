--- like_a_spreadsheet
rules:
  doubled: {steps: {x: 1d6}, result: x + x}
  any_order:
    steps: {total: second * 10 + first, first: 1d4, second: 1d8, unused: 1d20}
    result: total
  listed: {steps: {a: 1d4, b: 1d8}, result: [b, a]}
  pair: {inputs: {a: integer, b: integer}, result: a * 10 + b}
  lazy_default: {inputs: {use: boolean, bonus: {type: integer, default: 1d6}}, result: if use then bonus + bonus else 0}
  default_from_a_step: {inputs: {x: {type: integer, default: base + 1}}, steps: {base: 1d6}, result: x * 10 + base}
  in_a_list: {steps: {x: 1d6}, result: "[x + 1d4 for n in range(1, 2)]"}
  values: {steps: {x: 1}, result: "[x, x]"}
  formula_list: {steps: {x: 1}, result: [x + 1, x]}
  takes_a_record: {inputs: {both: listed}, result: both.a - both.b}
examples:
  a step is worked out once: {formula: doubled(), dice: [4], expect: 8}
  once a call: {formula: doubled() - doubled(), dice: [4, 1], expect: 6}
  when first needed: {formula: any_order(), dice: [8, 3], expect: 83}
  a result's names go left to right: {formula: listed(), dice: [8, 3], expect: {b: 8, a: 3}}
  by position: {formula: "pair(1d4, 1d8)", dice: [1, 8], expect: 18}
  by name, left to right: {formula: "pair(b=1d8, a=1d4)", dice: [8, 1], expect: 18}
  by both: {formula: "pair(1, b=2)", expect: 12}
  a default that is not needed: {formula: lazy_default(false), expect: 0}
  a default is thrown once: {formula: lazy_default(true), dice: [3], expect: 6}
  an argument is thrown though not needed: {formula: "lazy_default(false, 1d6)", dice: [3], expect: 0}
  a default may use a step: {formula: default_from_a_step(), dice: [2], expect: 32}
  a step inside a list: {formula: in_a_list(), dice: [6, 1, 2], expect: [7, 8]}
  a quoted list is a list: {formula: values(), expect: [1, 1]}
  so is one of formulas: {formula: formula_list(), expect: [2, 1]}
  the rule names its record's type: {formula: takes_a_record(listed()), dice: [8, 3], expect: -5}

--- bounds
ladders:
  range: [close, near, far]
rules:
  shot:
    inputs:
      aim: {type: integer, default: 0, min: 0, max: most}
      most: {type: integer, default: 3}
      range: {type: range, default: close, max: near}
      damage: {type: pool, default: 1d6, min: 1d6}
    result: aim
modifiers:
  scope: {to: shot.aim, add: 5}
examples:
  are judged before modifiers: {formula: shot(3), expect: 8}
  below: {formula: shot(-1), error: "'aim' must be at least 0, and is -1"}
  above: {formula: shot(4), error: "'aim' must be at most 3, and is 4"}
  may use other inputs: {formula: "shot(4, most=4)", expect: 9}
  of words, though the input is not needed: {formula: shot(range=far), error: "must be at most near, and is far"}
  of pools: {formula: shot(damage=2d8), error: must be at least 1d6}

--- loops
rules:
  rounds_to_kill:
    inputs: {health: integer, rounds: {type: integer, default: 0}}
    steps: {blow: 1d6}
    repeat:
      while: health > 0
      with: {health: health - blow, rounds: rounds + 1}
    result: rounds
  swap:
    inputs: {a: integer, b: integer, n: integer, kept: {type: integer, default: 1d6}}
    repeat: {while: n > 0 and kept > 0, with: {a: b, b: a, n: n - 1}}
    result: [a, b, kept]
  reroll_ones: {steps: {face: 1d6}, repeat: {while: face == 1}, result: face}
  climb:
    inputs: {height: {type: integer, default: 0}, passes: {type: integer, default: 0}}
    steps: {gain: 1}
    repeat: {while: height < 20, with: {height: height + gain, passes: passes + 1}}
    result: passes
modifiers:
  head_start: {to: climb.height, add: 10}
  long_legs: {to: climb.gain, add: 1}
examples:
  each pass has fresh steps: {formula: rounds_to_kill(10), dice: [3, 6, 1], expect: 3}
  no pass at all: {formula: rounds_to_kill(0), expect: 0}
  inputs are set all at once, and the others carry over:
    formula: swap(1, 2, 3)
    dice: [5]
    expect: {a: 2, b: 1, kept: 5}
  the result sees the last pass: {formula: reroll_ones(), dice: [1, 1, 4], expect: 4}
  an input's modifier applies once, and a step's each pass: {formula: climb(), expect: 5}

--- circles
rules:
  steps:
    steps:
      a: b
      b: a   ### error[cycle] a -> b -> a
    result: a
  itself: {inputs: {n: integer}, result: itself(n - 1)}   ### error[cycle] itself -> itself ... repeat
  ping: {result: pong()}
  pong: {result: ping()}   ### error[cycle] ping -> pong -> ping
constants:
  x: y
  y: x   ### error[cycle] x -> y -> x

--- bad_calls
rules:
  hit: {inputs: {skill: integer, cover: {type: integer, default: 0}}, steps: {net: skill - cover}, result: [net]}
constants:
  a: hit()                   ### error[missing-input] skill
  b: hit(skil=1)             ### error[unknown-input] ^skil^ did you mean 'skill'
  c: hit(1, 2, 3)            ### error[arguments] ^3^ skill and cover
  e: hit(1, skill=2)         ### error[arguments] given twice
  f: hit(cover=1, 2)         ### error[arguments] ^2^
  g: hit(true)               ### error[type] ^true^ for 'skill'
  h: hit(1, net=2)           ### error[unknown-input] is worked out
  i: hit(1).nett             ### error[unknown-name] did you mean 'net'
  j: hit                     ### error[unknown-name] hit(...)
  k: hitt(1)                 ### error[unknown-name] did you mean 'hit'
  l: 1d6                     ### error[chance] pool(...)

--- bad_rules
rules:
  types:
    inputs:
      a: int                                   ### error[unknown-type] write 'integer'
      b: 3                                     ### error[unknown-type] default: 3
      c: {type: integer, default: 1/2}         ### error[type]
      e: {type: integer, default: 9, max: 3}   ### error[out-of-bounds] at most 3
      f: {type: integer, max: 1d6}             ### error[chance]
    result: a + b
  clash:
    inputs: {x: integer}
    steps: {x: 1}   ### error[name-taken] both an input and a step
    result: x
  misnamed_result:
    steps: {hit: true, harm: 1}
    result: [hit, hram]   ### error[unknown-name] ^hram^ did you mean 'harm'
  for_ever:
    repeat: {while: true}   ### error[endless]
    result: 1
  with_a_step:
    inputs: {n: integer}
    steps: {total: 0}
    repeat:
      while: n   ### error[type] comparison
      with: {total: 1}   ### error[unknown-input] only inputs carry over
    result: n
  unused_steps_are_checked:
    steps: {spare: 1 + true}   ### error[type]
    result: 1

--- constants_can_be_set
constants:
  target: 10
  hard: target + 5
  ties_win: true
rules:
  beats: {inputs: {total: integer}, result: total > hard or (ties_win and total == hard)}
examples:
  as written: {formula: beats(15), expect: true}
  a ruling: {formula: beats(15), set: {ties_win: false}, expect: false}
  one that others rest on: {formula: hard, set: {target: 1}, expect: 6}
  to a fraction: {formula: hard, set: {target: 1/2}, expect: 5.5}
  for that example alone: {formula: hard, expect: 15}
