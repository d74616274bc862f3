--- keys
ladders:
  range: [close, near, far, distant]
tables:
  whole:
    key: integer
    value: integer
    rows: {under -3: 1, -3 to -1: 2, 0: 3, 01-03: 4, over 3 to 6: 5, 7 to under 16: 6, 16+: 7}
  exact:
    key: number
    value: integer
    rows: {under 0: 1, 0-6: 2, over 6 to 12: 3, over 12 to under 40: 4, 40 to under 50: 5, 50: 6, over 50: 7}
  by_word: {key: range, value: integer, rows: {close: 0, near to far: -2, else: -10 * rank(key)}}
  with_else: {key: integer, value: integer, rows: {else: key * 2, 5: 0}}
  chancy: {key: integer, value: integer, rows: {1: 1d6, 2: 1d8}}
examples:
  whole keys:
    formula: "[whole[k] for k in [-4, -3, -1, 0, 1, 3, 4, 6, 7, 15, 16, 1000]]"
    expect: [1, 2, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7]
  keys with fractions:
    formula: "[exact[k] for k in [-0.1, 0, 6, 6.01, 12, 12.5, 40, 49.9, 50, 50.1]]"
    expect: [1, 2, 2, 3, 3, 4, 5, 5, 6, 7]
  words: {formula: "[by_word[k] for k in [close, near, far, distant]]", expect: [0, -2, -2, -30]}
  else takes only the rest: {formula: "[with_else[k] for k in [4, 5, 6]]", expect: [8, 0, 12]}
  each look-up throws its own row: {formula: "[chancy[2], chancy[2]]", dice: [8, 7], expect: [8, 7]}
  a roll is a key: {formula: "whole[roll(2d6 + 4)]", dice: [6, 6], expect: 7}
  a key with no row: {formula: "chancy[3]", error: table 'chancy' has no row for 3}

--- columns
tables:
  weapons:
    key: integer
    columns: {name: text, damage: pool, weight: number}
    rows:
      1: [short sword, 1d6+1, 1.5]
      2: {weight: key / 4, name: "no", damage: (key)d4}
rules:
  swing:
    inputs: {weapon: weapons}
    result: sum(roll(weapon.damage))
examples:
  a cell: {formula: "weapons[1].name", expect: short sword}
  a pool's cell is picked up: {formula: "weapons[1].damage", expect: 1d6+1}
  a row is a record: {formula: "weapons[2]", expect: {name: "no", damage: 2d4, weight: 1/2}}
  the table names its type: {formula: "swing(weapons[2])", dice: [4, 3], expect: 7}

--- rows_that_do_not_fit
tables:
  reaction:
    key: integer
    value: integer
    rows:
      2-5: 1
      7-9: 2    ### warning[row-gap] no row for 6
      9-13: 3   ### error[row-overlap] 9 has two rows

--- a_gap_is_only_a_warning
tables:
  weight:
    key: number
    value: integer
    rows:
      0-6: 1
      7-12: 2   ### warning[row-gap] over 6 to under 7
examples:
  until it is looked up: {formula: "weight[6.5]", error: no row for 13/2}

--- bad_rows
ladders:
  size: [small, big]
tables:
  keys:
    key: integer
    value: integer
    rows:
      6-1: 1      ### error[row-key] lower end first
      <1: 1       ### error[row-key] write 'under 1'
      1.5: 1      ### error[row-key] key: number
      96-00: 1    ### error[row-key] write 100
      few: 1      ### error[row-key]
  words:
    key: size
    value: integer
    rows:
      smal: 1     ### error[row-key] did you mean 'small'
      big: 2
  cells:
    key: integer
    columns: {cost: integer, size: size}
    rows:
      1: [1 +, small]            ### error[syntax] ^+^
      2: [1]                     ### error[row-cells] 1 cell
      3: {cost: 1, sise: big}    ### error[unknown-name] did you mean 'size'
      4: [1, huge]               ### error[unknown-name] ^huge^ use small or big
      5: [1/2, big]              ### error[type] floor()
      6: {cost: 1}               ### error[row-cells] size
  by_text: {key: text, value: integer, rows: {a: 1}}   ### error[type] integer, number or a ladder
  same_key:
    key: integer
    value: integer
    rows:
      1: 1
      +1: 2   ### error[row-overlap]

--- bad_look_ups
tables:
  cost: {key: integer, columns: {gold: integer}, rows: {else: [1]}}
  own: {key: integer, value: integer, rows: {else: "own[key - 1]"}}   ### error[cycle] own -> own
constants:
  a: cots[1]        ### error[unknown-name] did you mean 'cost'
  b: cost[1].glod   ### error[unknown-name] ^glod^ did you mean 'gold'
  c: cost[1/2]      ### error[type] floor()
  e: cost(1)        ### error[unknown-name] square brackets
  f: cost[1] + 1    ### error[type] with a dot
  g: key            ### error[unknown-name] only in a table's cells

--- base
ladders:
  size: [small, big]
tables:
  harm: {key: integer, value: integer, rows: {under 0: 0, 0-3: 1, 4-11: 2, 12+: key}}
  gear: {key: size, columns: {cost: integer, name: text}, rows: {small: [1, knife], else: [5, axe]}}

--- new_rows_take_over
extends: [base]
change:
  tables:
    harm: {rows: {2-5: 9, 11-13: previous * 10}}
    gear: {rows: {big: {cost: previous + 1}}}
examples:
  the old rows keep the rest:
    formula: "[harm[k] for k in [-1, 1, 2, 5, 6, 10, 11, 12, 13, 14]]"
    expect: [0, 1, 9, 9, 2, 2, 20, 120, 130, 14]
  and the other columns: {formula: "gear[big]", expect: {cost: 6, name: axe}}

--- previous_over_previous
extends: [new_rows_take_over]
change: {tables: {harm: {rows: {5+: previous + 1}}}}
examples:
  each book sees the one beneath: {formula: "[harm[k] for k in [4, 5, 6, 12]]", expect: [9, 10, 3, 121]}

--- a_row_removed
extends: [base]
remove: [tables.harm.rows.12+]
examples:
  its keys have no row: {formula: "harm[12]", error: no row for 12}

--- a_new_column
extends: [base]
change:
  tables:
    gear:
      columns: {weight: integer}
      rows: {small: {weight: 1}, big: {weight: 4}}
examples:
  joins the old ones: {formula: "gear[big]", expect: {cost: 5, name: axe, weight: 4}}

--- a_new_word_with_no_row
extends: [sized]
change:
  ladders:
    size: [previous, huge]   ### warning[row-gap] no row for huge

--- sized
ladders:
  size: [small, big]
tables:
  reach: {key: size, value: integer, rows: {small: 1, big: 2}}

--- two_axes
ladders: {size: [small, large]}
tables:
  named: {key: integer, columns: {small: integer, large: integer}, rows: {1: [1, 2], 2+: [3, key]}}
  numbered: {key: integer, columns: {1-2: text, 3+: text}, rows: {1: [a, b], 2+: [c, e]}}
rules:
  by_word: {inputs: {how: size}, result: "named[7, how]"}
examples:
  by a ladder's word: {formula: "[by_word(small), by_word(large)]", expect: [3, 7]}
  by position: {formula: "named[d2, d2]", dice: [1, 2], expect: 2}
  by a numbered heading: {formula: "numbered[d3, d6]", dice: [3, 5], expect: e}

--- two_axes_amiss
tables:
  plain: {key: integer, value: integer, rows: {1+: 1}}
  wide: {key: integer, columns: {a: integer, b: integer}, rows: {1+: [1, 2]}}
constants:
  one: plain[1, 2]  ### error[arguments] has no columns
  two: wide[1, 3]   ### error[no-row] ^3^
