--- base
ladders:
  injury: [unhurt, wounded]
constants:
  cover: 1
  lucky: [7, 11]
rules:
  attack:
    inputs: {skill: {type: integer, default: 2}}
    steps:
      bonus: 0
      die: 1d20
      aim: die + skill + bonus
      hit: aim >= 10 + cover
    result: [aim, hit]
  dodge: {steps: {spare: 1}, result: 1d6}
modifiers:
  flank: {to: attack.aim, add: 2, optional: true}
  drill: {to: attack.die, add: 100, optional: true}
examples:
  a house rule never fails this: {formula: cover, expect: 1}

--- merging
extends: [base]
change:
  ladders:
    injury: [fresh, previous, dead]
  constants:
    cover: previous + 1
    lucky: [2, previous]
  rules:
    attack:
      inputs:
        skill: {default: previous * 2}
        edge: {type: integer, default: 0}
      steps:
        bonus: edge + extra
        extra: 10
      result: [previous, die]
    dodge: {result: previous + previous}
  modifiers:
    flank: {add: previous + 1}
examples:
  previous stands for the old items: {formula: "lucky + [rank(unhurt), rank(dead)]", expect: [2, 7, 11, 1, 3]}
  and for the old formula: {formula: cover, expect: 2}
  the rest is kept: {formula: "attack(edge=1, flank=true)", dice: [5], expect: {aim: 23, hit: true, die: 5}}
  previous is worked out once: {formula: dodge(), dice: [4], expect: 8}

--- replacing
extends: [base]
change:
  constants: {lucky: [3]}
  rules: {attack: {result: [hit]}}
examples:
  a list is replaced: {formula: lucky, expect: [3]}

--- reroll
extends: [base]
change:
  rules:
    attack:
      steps:
        die: if previous == 1 then 1d20 else previous
        bonus: if previous.die == 1 then -1 else 0
        hit: previous and previous.die != 2
examples:
  both ways of naming it are one step: {formula: attack(), dice: [1, 15], expect: {aim: 16, hit: true}}
  it is before modifiers, and its names are the finished rule's:
    formula: attack(drill=true)
    dice: [2]
    expect: {aim: 104, hit: false}

--- over_the_reroll
extends: [reroll]
change:
  rules:
    attack:
      steps: {bonus: previous * 10 + previous.die}
examples:
  each book has its own previous: {formula: attack().aim, dice: [1, 15], expect: 22}

--- remove_then_add_then_change
extends: [base]
change:
  modifiers: {flank: {add: previous * 10}}
  rules: {attack: {steps: {aim: die}}}
modifiers:
  flank: {to: attack.die, add: 3}
remove: [modifiers.flank, rules.attack.steps.bonus]
examples:
  whatever their order in the file: {formula: attack().aim, dice: [5], expect: 35}

--- slips
extends: [base]
remove:
  - modifiers.flnak   ### error[unknown-name] ^flnak^ did you mean 'flank'
  - drill             ### error[unknown-name] modifiers.drill
constants:
  cover: 2   ### error[name-taken] under 'change:'
  fresh: previous   ### error[no-previous]
change:
  constants:
    covr: 2   ### error[unknown-name] ^covr^ did you mean 'cover'
    attack: 1   ### error[unknown-name] rules
  rules:
    attack:
      steps:
        bonsu: 1   ### error[unused-step] ^bonsu^ did you mean 'bonus'
        aim: aim + 1   ### error[cycle] 'previous'
    dodge:
      inputs:
        agility: integer   ### error[missing-key] needs a default

--- new_steps_that_use_only_each_other
extends: [base]
change:
  rules:
    attack:
      steps:
        extra: 1
        bonsu: extra   ### error[unused-step]

--- a_new_step_for_a_modifier
extends: [base]
modifiers:
  surge: {to: attack.aim, when: surging, add: 5}
change: {rules: {attack: {steps: {surging: die == 20}}}}
examples:
  is in use: {formula: attack().aim, dice: [20], expect: 27}

--- a_new_step_that_is_only_a_target
extends: [base]
modifiers:
  surge: {to: attack.bonsu, add: 5}
change: {rules: {attack: {steps: {bonsu: 1}}}}   ### error[unused-step]

--- changes_nothing
extends: [base]
change:
  constants:
    cover: 1   ### warning[no-effect]

--- removes_what_is_needed
extends: [base]
remove: [rules.attack.steps.bonus]   ### error[unknown-name] ^rules.attack.steps.bonus^ base:

--- breaks_a_type_underneath
extends: [base]
change:
  constants:
    lucky: [1]
    cover: wounded   ### error[type] base:

--- takes_away_a_word
extends: [worded]
change:
  ladders:
    injury: [unhurt, hurt]   ### error[unknown-name] 'wounded'

--- worded
extends: [base]
constants: {worst: wounded}

--- closes_a_circle
extends: [base]
change:
  rules:
    attack:
      steps:
        bonus: if hit then 1 else 0   ### error[cycle] ^hit^

--- two
extends: [base]
change:
  constants:
    cover: 2   ### warning[clash] in siblings_the_other_way: four:

--- four
extends: [base]
change:
  constants:
    cover: 4   ### warning[clash] in siblings: two:

--- one_more
extends: [base]
change: {constants: {cover: previous + 1}}

--- siblings_the_other_way
extends: [four, two]
examples:
  the order decides, and the names do not: {formula: cover, expect: 2}

--- siblings
extends: [two, four]
examples:
  the later one wins: {formula: cover, expect: 4}

--- siblings_that_build
extends: [two, one_more]
examples:
  on one another: {formula: cover, expect: 3}

--- over_one_more
extends: [one_more]

--- reached_twice
extends: [one_more, over_one_more, base]
examples:
  is applied once: {formula: cover, expect: 2}

--- missing_parent
extends: [nowhere]   ### error[missing-book] ^nowhere^

--- own_parent
extends: [own_parent]   ### error[cycle]
