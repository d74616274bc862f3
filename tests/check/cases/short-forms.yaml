--- has
extends: [play]
conditions: {stunned: {}, blessed: {}}
ladders: {talent: [tough, quick]}
change:
  sheets:
    fighter:
      talents: {type: list of talent, default: "[]"}
      dead: {type: boolean, default: false}
rules:
  named_like_the_words:
    steps: {has: 2, cases: 3, most: 4, times: 5, mine: 6, no: true}
    result: if no and has in [has] then has + cases * most + has mod times + mine else has
examples:
  none: {formula: fighter() has stunned, expect: false}
  some: {formula: fighter(stunned=2) has stunned, expect: true}
  denied: {formula: "[x has no stunned for x in [fighter(), fighter(stunned=1)]]", expect: [true, false]}
  under not and beside and: {formula: not fighter(stunned=1) has blessed and (fighter(stunned=1)) has stunned, expect: true}
  any list: {formula: "fighter(talents=[tough]) has talents", expect: true}
  the new words are still names: {formula: named_like_the_words(), expect: 22}

--- has_slips
extends: [has]
rules:
  slips:
    inputs: {who: fighter}
    steps:
      a: who has stuned   ### error[unknown-name] ^stuned^ did you mean 'stunned'
      b: who has tough    ### error[unknown-name] write tough in who.talents
      c: who has no dead  ### error[type] write not who.dead
      d: who.talents has tough  ### error[type] write tough in who.talents
      e: mine             ### error[unknown-name] only in a trigger
    result: 1

--- extremes
dice:
  boost: {faces: [[], [hit], [hit, hit, edge]]}
  wild: {faces: [1, 2, 3, 4, 5, 6], explode: [6]}
rules:
  brutal:
    inputs: {code: pool}
    result: most(code) + roll(code)
examples:
  most: {formula: most(2d6 + 1d8 + 3), expect: 23}
  least: {formula: least(2d6 + 1d8 + 3), expect: 6}
  explosions aside: {formula: most(1wild + 1d4!), expect: 10}
  kept dice: {formula: "[most(4d6kh3), least(4d6dh1)]", expect: [18, 3]}
  subtracted dice: {formula: "[most(1d20 + minus(1d4)), least(1d20 + minus(1d4))]", expect: [19, -3]}
  a rerolled face never shows: {formula: "least(rerolling(2d6, [1, 2]))", expect: 6}
  fudge: {formula: least(4dF), expect: -4}
  fewer than no dice: {formula: most(pool(1d6) - 2d6 + 1), expect: 1}
  each symbol on its own: {formula: most(2boost), expect: {hit: 4, edge: 2}}
  it throws nothing: {formula: brutal(1d8), odds: {9: 1/8, 16: 1/8, 8: 0}}
  too many: {formula: most(1000000d6), error: too long}

--- extremes_slips
rules:
  thrown: {result: most(roll(2d6))}  ### error[type] thrown already
  listed: {result: "least([1, 2])"}  ### error[type] min(...) picks among values

--- decks
constants: {bag: "[1, 1, 1, 0, 0]"}
rules:
  two_hands:
    steps: {one: "drawn(range(1, 4), 2)", other: "drawn(remaining(range(1, 4), one))"}
    result: other in one
examples:
  the first few: {formula: "[first([5, 6, 7], n) for n in [2, 0, 9, -1]]", expect: "[[5, 6], [], [5, 6, 7], []]"}
  a draw counts among those left: {formula: "drawn([10, 20, 30], 2)", dice: [2, 2], expect: [20, 30]}
  one item: {formula: "drawn([10, 20, 30])", odds: {10: 1/3, 30: 1/3}}
  two from a bag, 3/5 * 2/4 and 2/5 * 1/4: {formula: "sum(drawn(bag, 2))", odds: {2: 3/10, 0: 1/10}}
  a pair of aces, 4/52 * 3/51: {formula: "max(drawn(range(1, 52), 2)) <= 4", odds: {true: 1/221}}
  more than there are: {formula: "sum(drawn(bag, 9))", odds: {3: 1}}
  a deck that is thrown is thrown once: {formula: "drawn([1d6, 7], 2)", dice: [3, 1, 1], expect: [3, 7]}
  nothing comes twice: {formula: two_hands(), odds: {true: 0}}
  copies stay: {formula: "[remaining(bag, 1), remaining(bag, [0, 1, 1, 9])]", expect: "[[1, 1, 0, 0], [1, 0]]"}
  an empty deck: {formula: "drawn(bag - bag)", error: empty}

--- step_dice
ladders: {size: [d4, d6, d8, d10, d12]}
tables: {price: {key: size, value: integer, rows: {under d8: 0, d8: 1, d10+: 2}}}
sheets: {hero: {agility: {type: size, default: d6, max: d10}}}
roster: {thief: {sheet: hero, agility: d8}}
rules:
  trait:
    inputs: {die: size, dice: {type: pool, default: die}}
    result: roll(dice)
modifiers: {blessed: {to: trait.die, then: "shift(value, 1)", optional: true}}
examples:
  a size moves: {formula: "[shift(thief.agility, n) for n in [-1, 1, 9]]", expect: [d6, d10, d12]}
  and compares, on either side: {formula: "[thief.agility > d6, d10 <= thief.agility]", expect: [true, false]}
  and keys a table: {formula: "price[thief.agility] + price[d12]", expect: 3}
  it is thrown as a die: {formula: roll(thief.agility) + 0, odds: {8: 1/8}}
  beside other dice: {formula: most(thief.agility + hero().agility + d4 + 1), expect: 19}
  stepped up by a modifier: {formula: "trait(d10, blessed=true) + 0", odds: {12: 1/12}}
  exploding on its top face: {formula: "roll(exploding(thief.agility, [most(thief.agility)])) + 0", dice: [8, 3], expect: 11}
  steps are counted by dice that are thrown: {formula: "shift(hero().agility, 1d4)", dice: [2], expect: d10}
  bounded: {formula: hero(agility=d12), error: at most d10}

--- step_dice_slips
extends: [step_dice]
ladders: {mixed: [d6, weak]}  ### error[bad-name] either dice or words
rules: {thrown: {inputs: {die: mixed}, result: roll(die)}}  ### error[type] a pool of dice is needed
roster: {giant: {sheet: hero, agility: d20}}  ### error[unknown-name] use d4, d6, d8, d10 or d12

--- cases
ladders: {outcome: [miss, graze, hit, crit]}
constants:
  wide:
    cases: {1 > 2: 0, else: 5}
rules:
  attack:
    inputs: {aim: integer, needed: {type: integer, default: 10}, bonus: {type: integer, default: 0}}
    steps:
      margin: aim + bonus - needed
      outcome:
        doc: The first test that holds.
        cases:
          margin < 0: miss
          margin < wide: if aim == 13 then hit else graze
          else: hit
    result: outcome
  hard_shot:
    inputs: {aim: integer}
    steps:
      shot:
        call: attack(aim)
        with:
          needed: max(12, 1)
    result: shot
  listed:
    inputs: {n: integer}
    result:
      cases:
        n == 1: [1, 2]
        n == 2:
          - 3
        else: "[]"
  by_name: {result: {call: attack, with: {needed: 1, aim: 9}}}
examples:
  in order: {formula: "[attack(n) for n in [9, 10, 13, 15]]", expect: [miss, graze, hit, hit]}
  odds: {formula: attack(1d20), odds: {miss: 9/20, graze: 4/20}}
  a call as a mapping: {formula: "[hard_shot(11), hard_shot(12), by_name()]", expect: [miss, graze, hit]}
  lists: {formula: "[listed(n) for n in [1, 2, 3]]", expect: "[[1, 2], [3], []]"}

--- more_cases
extends: [cases]
change:
  rules:
    attack:
      steps:
        outcome:
          cases: {aim == 20: crit, aim == 10: "shift(previous, -1)"}
    hard_shot:
      steps:
        shot: {with: {bonus: 1}}
examples:
  new cases come first, and the rest stand: {formula: "[attack(n) for n in [20, 10, 11, 9]]", expect: [crit, miss, graze, miss]}
  an input is added to the old call: {formula: "[hard_shot(11), hard_shot(9)]", expect: [graze, miss]}

--- amended_cases
extends: [more_cases]
change: {rules: {attack: {steps: {outcome: {cases: {margin  <  wide: crit}}}}}}
examples:
  a test that is there keeps its place: {formula: "[attack(n) for n in [9, 10, 11, 15]]", expect: [miss, miss, crit, hit]}

--- cases_as_written
extends: [cases]
change: {rules: {attack: {steps: {outcome: {cases: {aim == 1: hit, margin < 0: graze, aim < 12: crit}}}}}}
examples:
  a new test stays below one written above it: {formula: "[attack(n) for n in [1, 9, 11, 12]]", expect: [hit, graze, crit, graze]}

--- another_else
extends: [cases]
change: {rules: {attack: {steps: {outcome: {cases: {else: crit}}}}}}
examples:
  the other cases stand: {formula: "[attack(n) for n in [9, 11, 15]]", expect: [miss, graze, crit]}

--- whole_cases
extends: [cases]
change: {rules: {attack: {steps: {outcome: {cases: {margin < 0: miss, else: crit}}}}}}
examples:
  the old cases go: {formula: "[attack(n) for n in [9, 11, 15]]", expect: [miss, crit, crit]}

--- more_sizes
extends: [step_dice]
change: {ladders: {size: [d2, previous, d20]}}
examples:
  at both ends: {formula: "[most(shift(thief.agility, n)) + 0 for n in [-9, 9]]", expect: [2, 20]}

--- cases_elsewhere
extends: [play]
rules: {armor: {inputs: {n: integer}, result: n}}
modifiers:
  soft: {to: armor.result, then: {cases: {value > 5: 5, value < 0: 0, else: value}}}
maneuvers:
  rest: {effects: {mend: {set: actor.hp, to: {cases: {value < 3: 3, else: value + 1}}}}}
change:
  sheets: {fighter: {hp: {type: integer, default: 1}, out: {is: {cases: {hp == 9: true}}}}}
examples:
  in a modifier: {formula: "[armor(n) for n in [9, -1, 2]]", expect: [5, 0, 2]}
  in an effect, and a derived field:
    sides: {red: {Ann: {}, Bo: {}}}
    do: [rest(Ann), rest(Ann), {set: Bo.hp, to: {cases: {value == 1: 9, else: 0}}}]
    state: {Ann.hp: 4, Ann.out: false, Bo.out: true}

--- cases_out_of_place
extends: [play]
conditions:
  dazed: {until: {after: turn}}  ### error[wrong-shape] ^until^ needs a name of its own
maneuvers:
  rest: {most: {cases: {else: 1}}}  ### error[wrong-shape] give it a step of its own

--- cases_slips
extends: [cases]
rules:
  open:
    steps:
      a:
        cases: {1 > 2: 3}  ### error[missing-key] ^cases^ end them with 'else:'
    result: a
  early:
    steps:
      a:
        cases:
          else: 1
          1 > 2: 3  ### error[wrong-shape] ^1 > 2^ move 'else' to the end
    result: a
  both:
    steps:
      a: {value: 1, cases: {else: 2}}  ### error[wrong-shape] both 'value' and 'cases'
    result: a
  misspelt:
    inputs: {aim: integer}
    steps:
      a:
        cases:
          aimm > 3: 1   ### error[unknown-name] ^aimm^ did you mean 'aim'
          else: aim + aimmm  ### error[unknown-name] ^aimmm^ did you mean 'aim'
      b:
        call: attack
        with:
          aim: 1
          neded: 2  ### error[unknown-input] ^neded^ did you mean 'needed'
    result: 1

--- roster_from
sheets:
  soldier: {skill: {type: integer, default: 10}, rank: {type: integer, default: 1}, pay: {type: integer, default: 10 * rank}}
  letter: {from: integer}
roster:
  sergeant: {from: veteran, rank: 3, skill: previous + 1}
  recruit: {sheet: soldier, skill: 11}
  veteran: {from: recruit, skill: previous + 2}
  note: {sheet: letter, from: 4}
examples:
  it starts from the other, and defaults are worked out anew: {formula: sergeant, expect: {skill: 14, rank: 3, pay: 30}}
  a copy of it: {formula: sergeant(rank=5), expect: {skill: 14, pay: 50}}
  a field of that name is still a field: {formula: note.from, expect: 4}

--- roster_from_changed
extends: [roster_from]
change: {roster: {recruit: {skill: 5}, veteran: {rank: previous + 1}}}
examples:
  a change reaches those that start from it: {formula: "[veteran.skill, veteran.rank, sergeant.skill]", expect: [7, 2, 8]}

--- roster_from_slips
extends: [roster_from]
roster:
  a: {from: recrut}   ### error[unknown-name] did you mean 'recruit'
  b: {from: soldier}  ### error[unknown-name] write 'sheet: soldier'
  c: {sheet: recruit}  ### error[unknown-name] write 'from: recruit'
  e: {from: e}  ### error[cycle] start one of them from a 'sheet'
