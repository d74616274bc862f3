--- typeset
constants:
  difficulty: 12
  copied: diﬃculty ‑ 2 ∗ 1⁄2 ‒ 1‎
tables:
  harm: {key: integer, value: integer, rows: {1‑3: 10, 4‐6: 20}}
examples:
  ligatures and hyphens are plain: {formula: copied, expect: 10}
  so are those of rows: {formula: "harm[3] + harm[4]", expect: 30}

--- not_numbers
constants:
  half: ½  ### error[syntax] ^½^ write 1/2
  more: 2 * 1½  ### error[syntax] ^1½^ write (1 + 1/2)
  square: 3²  ### error[syntax] write 3^2
  spaced: 1 000  ### error[syntax] write 1000
  dotted: 2 · 3  ### error[syntax] write '*'
  wide: 1 ＋ 2  ### error[syntax] type a plain '+'

--- faces
dice:
  X: {faces: [1-6]}  ### error[bad-die] write out each face

--- printed_rows
tables:
  harm:
    key: integer
    columns: {wounds: integer, bleeds: boolean}
    rows:
      ≤0: [0, false]  ### error[row-key] write 'under 1'
      0 or less: [0, false]  ### error[row-key] write 'under 1'
      1..3: [1, false]  ### error[row-key] write '1 to 3'
      4: [—, false]  ### error[syntax] a dash is not a value
      8 or more: [2, true]  ### error[row-key] write '8+'
      1,000+: [3, true]  ### error[row-key] write 1000+ without the comma

--- comma_in_a_key
tables:
  reach: {key: number, value: integer, rows: {1,5: 2}}  ### error[needs-quotes] ^1,5^ write 1.5

--- wide_colon
constants:
  first: 1
  second：2  ### error[yaml] only looks like a colon
  third: 3

--- not_indented
constants:
cover: 2  ### error[unknown-key] if it belongs to 'constants', indent it

--- no_brackets
extends: play, typeset  ### error[wrong-shape] write [play, typeset]
rules: {r: {steps: {a: d6, b: d6}, result: a + b}}
modifiers:
  both:
    to: r.a,r.b  ### error[wrong-shape] write [r.a, r.b]
    add: 1
    tags: "one, and only one"
maneuvers:
  wait:
    tags: action, quiet  ### error[wrong-shape] write [action, quiet]
  dodge:
    tags:
      • action  ### error[wrong-shape] write [action]
  duck:
    tags:
      -action  ### error[wrong-shape] write [action]
