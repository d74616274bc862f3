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
