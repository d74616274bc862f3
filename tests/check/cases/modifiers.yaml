--- order_of_operations
rules:
  score: {inputs: {base: integer}, steps: {total: base}, result: total}
modifiers:
  cap: {to: score.total, at_most: 100}
  least: {to: score.total, at_least: if base == 3 then 500 else 0}
  double: {to: score.total, multiply: 2}
  bonus: {to: score.total, add: value}
  first_set: {to: score.total, when: base >= 10, set: 20}
  last_set: {to: score.total, when: base >= 20, set: 5}
examples:
  add before multiply: {formula: score(1), expect: 4}
  set before add, which still sees the old value: {formula: score(10), expect: 60}
  the last set wins: {formula: score(20), expect: 50}
  at_least after multiply: {formula: score(-5), expect: 0}
  at_most last: {formula: score(3), expect: 100}

--- groups
rules:
  check: {steps: {total: 1d6}, result: total}
modifiers:
  small: {to: check.total, add: 1, group: luck}
  large: {to: check.total, add: 2, group: luck}
  jinx: {to: check.total, add: -10, group: luck, optional: true}
  curse: {to: check.total, add: -30, group: luck, optional: true}
  other: {to: check.total, add: 100, group: gear, optional: true}
  loose: {to: check.total, add: 1000, optional: true}
  prayer: {to: check.total, add: 1d4, group: luck, optional: true}
examples:
  the largest bonus: {formula: check(), dice: [3], expect: 5}
  and the largest penalty: {formula: "check(jinx=true, curse=true)", dice: [3], expect: -25}
  other groups stack: {formula: "check(other=true, loose=true)", dice: [3], expect: 1105}
  a thrown bonus that wins: {formula: check(prayer=true), dice: [3, 4], expect: 7}
  and one that loses: {formula: check(prayer=true), dice: [3, 1], expect: 5}

--- kinds_of_target
dice:
  D: {faces: [1, 2, 3, 4, 5, 6]}
ladders:
  injury: [unhurt, stunned, wounded]
rules:
  strike:
    inputs: {skill: {type: pool, default: 2D+1}}
    steps: {aim: roll(skill), harm: 5, injury: stunned, hit: false, marks: "[1]", thrown: 1d6}
    result: [skill, harm, injury, hit, marks]
  parry: {inputs: {skill: pool}, steps: {aim: roll(skill)}, result: faces(aim)}
  wild: {steps: {thrown: 1d6}, result: thrown}
modifiers:
  blessed: {to: [strike.skill, parry.skill], add: 1d4, optional: true}
  floor: {to: strike.skill, at_least: 3D, optional: true}
  halved: {to: strike.harm, multiply: 1/2, optional: true}
  brutal: {to: strike.injury, set: "shift(value, 1)", optional: true}
  gentle: {to: strike.injury, at_most: unhurt, optional: true}
  sure: {to: strike.hit, set: true, optional: true, when: skill.D > 2}
  marked: {to: strike.marks, add: [2], optional: true}
  steady: {to: parry.aim, add: 2}
  fixed: {to: wild.thrown, set: 4, optional: true}
examples:
  optional ones are off: {formula: strike(), expect: {skill: 2D+1, harm: 5, injury: stunned, hit: false, marks: [1]}}
  a pool's modifier picks dice up: {formula: strike(blessed=true).skill, expect: 2D + 1d4 + 1}
  each target has its switch: {formula: "parry(1D, blessed=true)", dice: [6, 4], expect: [4, 6]}
  bounds go kind by kind: {formula: strike(floor=true).skill, expect: 3D+1}
  multiplying is exact: {formula: strike(halved=true).harm, expect: 5/2}
  words can be set: {formula: strike(brutal=true).injury, expect: wounded}
  and bounded: {formula: "strike(brutal=true, gentle=true).injury", expect: unhurt}
  an optional one still needs its when: {formula: strike(sure=true).hit, expect: false}
  which sees modified inputs: {formula: "strike(sure=true, floor=true).hit", expect: true}
  lists are added to: {formula: strike(marked=true).marks, expect: [1, 2]}
  a value that is set is not thrown: {formula: wild(fixed=true), expect: 4}

--- base
rules:
  attack:
    inputs: {skill: integer}
    steps: {aim: 1d20 + skill, hit: aim >= 10}
    result: hit

--- never_applies
extends: [base]
modifiers:
  idle:
    to: attack.aim
    when: false   ### warning[no-effect] can never apply
    add: 1

--- needs_its_own_target
extends: [base]
modifiers:
  lucky:
    to: attack.aim
    when: aim == 9   ### error[cycle] ^aim^ aim -> lucky -> aim ... 'value'
    add: 1

--- needs_what_follows_its_target
extends: [base]
modifiers:
  lucky:
    to: attack.aim
    when: not hit   ### error[cycle] ^hit^ hit -> aim -> lucky -> hit ... 'value'
    add: 1

--- bad_targets
extends: [base]
rules:
  guard: {steps: {up: true}, result: up}
modifiers:
  a: {to: atack.aim, add: 1}       ### error[unknown-name] ^atack^ did you mean 'attack'
  b: {to: attack.aimm, add: 1}     ### error[unknown-name] ^aimm^ did you mean 'aim'
  c: {to: aim, add: 1}             ### error[unknown-name] did you mean 'attack.aim'
  e: {to: attack, add: 1}          ### error[unknown-name] attack.aim
  f: {to: guard.up, add: 1}        ### error[type] use 'set'
  g: {to: attack.aim, add: true}   ### error[type]
  h: {to: attack.aim, when: 1, add: 1}   ### error[type] ^1^
  skill: {to: attack.aim, add: 1, optional: true}   ### error[name-taken] ^skill^

--- a_fraction_where_none_fits
extends: [tabled]
modifiers:
  halved: {to: blow.damage, multiply: 1/2}   ### error[type] floor

--- tabled
tables:
  harm: {key: integer, value: integer, rows: {else: key}}
rules:
  blow: {steps: {damage: 1d6}, result: "harm[damage]"}
