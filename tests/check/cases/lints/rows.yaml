--- unreached
tables:
  mood:
    key: integer
    value: text
    rows:
      under 2: furious  ### warning[row-unreached] the row 'under 2' of 'mood' is never reached ... from 2 to 12
      2-6: hostile
      7-13: friendly  ### warning[row-unreached] 13 is never reached
      else: puzzled
rules:
  react: {result: "mood[2d6]"}

--- reached
tables:
  open: {key: integer, value: integer, rows: {under 3: 0, 3-11: 1, 12+: 2}}
  shared: {key: integer, value: integer, rows: {1-6: 0, 7-20: 1}}
  given: {key: integer, value: integer, rows: {under 1: 0, 1-6: 0, 7+: 1}}
rules:
  all:
    inputs: {bonus: integer}
    result: open[2d6] + shared[d6] + shared[d20] + given[d6 + bonus]

--- fewer_dice_leave_the_rows_underneath_alone
extends: [reached]
change:
  rules:
    all: {result: "open[d6] + bonus"}

--- rows_that_do_not_fit_their_dice
tables:
  mood:
    key: integer
    value: text
    rows:
      2-5: hostile
      7-9: wary  ### warning[row-gap] no row for 6
      9-13: friendly  ### error[row-overlap] 9 has two rows ### warning[row-unreached] 13 is never reached
rules:
  react:
    result: mood[2d6]  ### warning[row-missed] ^mood[2d6]^ no row for 6, ... 5/36 (13.9%)

--- missed
tables:
  six: {key: integer, value: integer, rows: {1-6: 0}}
rules:
  beyond:
    result: six[d8]  ### warning[row-missed] no row for 7 or 8, ... 1/4 (25%)
  exploding:
    result: six[d6!]  ### warning[row-missed] no row for 7, 8, 9, 10, 11, 13 or others, ... 16.7%
  on_a_hit:
    inputs: {skill: integer}
    steps:
      where: six[d6 - 1]  ### warning[row-missed] no row for 0, ... 1/6
    result: if d20 < skill then where else 0
  half_guarded:
    steps: {x: d10}
    result: if x <= 8 then six[x] else 0  ### warning[row-missed] no row for 7 or 8, ... 1/4
  at_its_most:
    inputs: {bonus: {type: integer, min: 0, max: 2}}
    result: six[d6 + bonus]  ### warning[row-missed] with bonus=2, ... 1/3
  switched:
    steps: {x: d6}
    result: six[x]  ### warning[row-missed] with lucky=true, ... 1/6
modifiers:
  lucky: {to: switched.x, add: 1, optional: true}

--- not_missed
tables:
  six: {key: integer, value: integer, rows: {1-6: 0}}
  even: {key: integer, value: integer, rows: {2: 0, 4: 1}}  # rulewright: ignore row-gap
rules:
  plain: {steps: {x: d6}, result: "six[x]"}
  doubled: {result: "even[2 * d2]"}
  held: {result: "six[min(d8, 6)]"}
  unknown: {inputs: {bonus: integer}, result: "six[d6 + bonus]"}
  guarded:
    steps: {x: d10, fits: x <= 6, found: "six[x]"}
    result: if fits then found else 0
  filtered: {result: "sum([six[x] for x in faces(3d10) if x <= 6])"}
  thrown_again: {steps: {x: d10}, repeat: {while: x > 6}, result: "six[x]"}
  too_costly: {result: "six[1 + 500d100 * 500d100 mod 7]"}

--- a_house_rule_is_told_of_the_miss_that_it_brings_about
extends: [not_missed]
change:
  rules:
    plain:
      steps:
        x: d8  ### warning[row-missed] this change to 'rules.plain.steps.x' breaks ... 1/4
