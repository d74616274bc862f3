# What a scalar means follows from where it stands, never from YAML's guess.

--- as_typed
ladders:
  answer: [no, off, null, yes]
constants:
  plus: +1
  padded: 010
  zeros: 00
  tenths: 1.10
  seven_tenths: 0.7
  difference: 4-7
  word: no
  share: 30%
  pasted: −1
  long_form: {value: 2 + 3, doc: "Five: no more.", tags: [rulings]}
  flow_list: [1, max(2, 3), 4 + 1]
  block_list:
    - 1
    - max(2, 3)
  folded: >-
    1 +
    2
sheets:
  note: {words: {type: text, default: 1e3 + no}, lines: {type: list of text, default: [a b, "010"]}}
examples:
  numbers: {formula: "[plus, padded, zeros, difference, pasted, long_form, folded]", expect: [1, 10, 0, -3, -1, 5, 3]}
  fractions: {formula: "[tenths, seven_tenths, share]", expect: [11/10, 7/10, 3/10]}
  words: {formula: "[rank(word), rank(off), rank(null), rank(yes)]", expect: [0, 1, 2, 3]}
  lists: {formula: flow_list + block_list, expect: [1, 3, 5, 1, 3]}
  prose: {formula: "note().words == '1e3 + no' and note().lines == ['a b', '010']", expect: true}

--- not_guessed
constants:
  thousand: 1e3        ### error[syntax] is not a number
  hexadecimal: 0x10    ### error[syntax] is not a number
  grouped: 1_000       ### error[syntax] is not a number
  commas: 1,000        ### error[syntax] a number cannot hold a comma
  refusal: no          ### error[unknown-name] write 'false'
  infinite: .inf       ### error[syntax]

--- cut_at_a_comma
rules:
  best:
    steps: {high: max(1, 2)}   ### error[needs-quotes] quotes
    result: high

--- cut_at_a_hash
constants:
  label: text('no #1')   ### error[needs-quotes] quotes

--- holds_a_colon
constants:
  label: text('a: b')   ### error[needs-quotes] quotes

--- starts_with_a_bracket
constants:
  joined: [1] + [2]   ### error[needs-quotes] quotes

--- starts_with_a_quote
constants:
  same: 'a' == 'b'   ### error[needs-quotes] quotes

--- key_written_twice
constants:
  prone: -2
  cover: 1
  prone: -4   ### error[duplicate-key] ^prone^ line

--- fault_in_a_folded_value
rules:
  blow:
    inputs: {strength: integer}
    steps:
      damage: >-
        1d6 +
        strenght   ### error[unknown-name] ^strenght^ did you mean 'strength'
      quoted: "strength +
        count([\"a\"]) + strenght"   ### error[unknown-name] ^strenght^
    result: damage

--- notes_everywhere
dice:
  coin: {faces: [0, 1], doc: Heads count., tags: [a]}
ladders:
  size: {value: [small, big], doc: Sizes., tags: [a]}
tables:
  reach: {doc: Reach., tags: [a], key: size, value: integer, rows: {small: 1, big: 2}}
sheets:
  beast: {doc: A beast., tags: [a], size: {type: size, doc: Its size.}}
roster:
  bear: {sheet: beast, doc: A bear., tags: [a], size: big}
rules:
  swipe:
    doc: A swipe.
    tags: [a]
    inputs: {who: {type: beast, doc: Who swipes.}}
    steps: {far: {value: "reach[who.size]", doc: How far.}}
    result: far
modifiers:
  lunge: {to: swipe.far, add: 1, doc: Further., tags: [a]}
examples:
  notes change nothing: {formula: swipe(bear), expect: 3, doc: Two and one., tags: [a]}

--- cut_cells
tables:
  t:
    key: integer
    columns: {a: number, b: number}
    rows:
      1: [max(1, 2), 3]   ### error[needs-quotes] ^max(1, 2)^ "max(1, 2)"
      2: [max(1, 2)]      ### error[needs-quotes] ^max(1, 2)^ "max(1, 2)"
      3: [1, 0,5]         ### error[needs-quotes] ^0,5^ 0.5   ### warning[needs-quotes] ^0,5^ two items
