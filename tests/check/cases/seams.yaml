--- arena
extends: [play]
rules:
  test:
    inputs: {skill: integer, who: {type: fighter, default: fighter()}}
    steps:
      total: {value: 1d6, tags: [rolled]}
      margin: total - skill
      success: margin >= 0
    result: [success]
  blow:
    inputs: {skill: integer, who: fighter}
    steps:
      aim: test(skill, who=who)
      damage: {value: 1d4 * 2, tags: [damage]}
      excess: damage - 1
      twice: 2 * skill
      spot: 1d12
      lost: if aim.success then excess else 0
    result: lost
  fall:
    tags: [damage]
    inputs: {who: fighter}
    result: 8
sheets: {gun: {ammo: {type: integer, default: 2}, empty: {is: ammo == 0}}}
conditions:
  prone: {most: 1}
  asleep: {lasts: 5}
maneuvers:
  strike:
    inputs: {target: fighter}
    steps: {outcome: "blow(4, actor)"}
    effects: {hurt: {do: suffer(target), with: {amount: outcome}}}
  suffer:
    inputs: {amount: integer}
    effects: {lose: {set: actor.hp, to: value - amount}}
  bleed: {effects: {lose: {set: actor.hp, to: value - 1}}}
  cast: {costs: {actor.hp: 2, actor.mana: 1}}
  shoot: {costs: {actor.gun.ammo: 1}}
  trip:
    inputs: {count: {type: integer, default: 1}}
    effects: {down: {give: prone, to: actor, times: count}}
change:
  sheets:
    fighter:
      hp: {type: integer, default: 10, min: 0}
      mana: {type: integer, default: 5}
      luck: {type: integer, default: 0}
      tally: {type: integer, default: 0}
      gun: {type: gun, default: gun()}
      out: {is: hp == 0 or count(asleep) > 0}

--- halvings
extends: [arena]
modifiers:
  half: {to: damage, then: floor(value / 2)}
  again: {to: damage, when: value >= 4, then: floor(value / 2)}
  more: {to: damage, add: 2}
examples:
  after every other operation, each from the last: {formula: fall(fighter()), expect: 2}
  its test sees the running value too: {formula: "blow(1, fighter())", dice: [6, 2], expect: 2}
  odds, from damage of 4, 6, 8 and 10 halved to 2, 3, 2 and 2: {formula: "blow(1, fighter())", odds: {1: 3/4, 2: 1/4}}

--- joins_the_seam
extends: [halvings]
rules: {fire: {steps: {burn: {value: 18, tags: [damage]}}, result: burn}}
change: {modifiers: {half: {then: previous + 2}}}
examples:
  a later step joins by its tag: {formula: fire(), expect: 6}

--- seam_slips
extends: [arena]
modifiers:
  a: {to: damge, add: 1}  ### error[unknown-name] no rule or tag called 'damge' ... did you mean 'damage'
  b: {to: damage, add: skill}  ### error[unknown-name] rule 'fall' has no step or input called 'skill'
  c: {to: rolled, add: 1, costs: {who.out: 1}}  ### error[not-a-field] worked out by its 'is'

--- luck
extends: [arena]
modifiers:
  lucky:
    to: rolled
    when: value < skill
    costs: {who.luck: 1}
    policy: skill - 1
    then: max(value, 1d6)
examples:
  without it, 1/2: {formula: test(4).success, odds: {true: 1/2}}
  with it, 3/4: {formula: "test(4, fighter(luck=1)).success", odds: {true: 3/4}}
  the player is asked, and pays:
    sides: {red: {Ann: {luck: 2}}, blue: {Bo: {}}}
    do: ["strike(Ann, Bo)", "strike(Ann, Bo)", "strike(Ann, Bo)"]
    answers: ["Ann: lucky", "Ann: no", "Ann: yes"]
    dice: [[1, 6, 1], [2], [3, 3]]
    state: {Ann.luck: 0, Bo.hp: 9}
  one point serves one roll, so two blows miss 1/2 * 1/2 * 1/2 of the time:
    sides: {red: {Ann: {luck: 1}}, blue: {Bo: {}}}
    policies: true
    do: ["strike(Ann, Bo)", "strike(Ann, Bo)"]
    formula: Bo.hp == 10
    odds: {true: 1/8}
  and is kept if both hit at once:
    sides: {red: {Ann: {luck: 1}}, blue: {Bo: {}}}
    policies: true
    do: ["strike(Ann, Bo)", "strike(Ann, Bo)"]
    formula: Ann.luck
    odds: {1: 1/4, 0: 3/4}

--- dearer_luck
extends: [luck]
remove: [modifiers.lucky.policy]
change:
  modifiers: {lucky: {costs: {who.luck: previous + 1, who.gun.ammo: 1}}}
  maneuvers: {trip: {effects: {down: {times: previous - 1}}}}
examples:
  with no policy nobody is asked, and all costs must be met:
    sides: {red: {Ann: {luck: 3}}, blue: {Bo: {}}}
    do: ["strike(Ann, Bo)", "strike(Ann, Bo)", trip(Bo)]
    dice: [[1, 2], [3]]
    state: {Ann.luck: 1, Ann.gun.ammo: 1, Bo has prone: false}

--- spending_it_all
extends: [arena]
modifiers:
  unleash: {to: blow.damage, costs: {who.mana: who.mana}, add: who.mana}
  again: {to: blow.damage, when: who.mana > 0, costs: {who.mana: 1}, then: 100}
  outdone: {to: rolled, costs: {who.luck: 1}, set: 1}
  sure: {to: rolled, costs: {who.luck: 1}, set: 6}
  free: {to: blow.twice, costs: {who.luck: -1}, add: 1}  ### warning[no-effect] write 1
examples:
  it reads what it spends, which the next cannot, and a set that is outdone is not paid for:
    sides: {red: {Ann: {luck: 2}}, blue: {Bo: {}}}
    do: strike(Ann, Bo)
    dice: [1]
    state: {Bo.hp: 4, Ann.mana: 0, Ann.luck: 1}
  and so say the odds, of 1d4 * 2 + 5 - 1:
    sides: {red: {Ann: {luck: 2}}, blue: {Bo: {hp: 20}}}
    do: strike(Ann, Bo)
    formula: Bo.hp
    mean: 11

--- luck_twice_in_a_rule
extends: [luck]
rules:
  both: {inputs: {who: fighter}, result: "test(4, who).success and test(4, who).success"}
maneuvers:
  climb: {effects: {up: {when: both(actor), set: actor.tally, to: 1}}}
examples:
  1/2 * 3/4 + 1/4 * 1/2:
    sides: {red: {Ann: {luck: 1}}}
    policies: true
    do: climb(Ann)
    formula: Ann.tally
    odds: {1: 1/2}

--- called_steps
extends: [arena]
rules:
  peek: {steps: {made: "blow(4, fighter())"}, result: "[made, made.twice, made.spot]"}
maneuvers:
  cheer:
    after: strike
    requires: {big: mine and event.outcome > 0 and event.outcome.damage == 8}
    effects: {note: {set: actor.tally, to: event.outcome.twice}}
  rash:
    steps: {outcome: "blow(4, actor)"}
    effects: {note: {set: actor.tally, to: outcome.excess}}
modifiers:
  wide: {to: blow.damage, when: aim.margin == 2, add: 100}
examples:
  a call in place works out just that step: {formula: "blow(4, fighter()).twice", expect: 8}
  a step is the one that the result used: {formula: "blow(4, fighter())", dice: [6, 1], expect: 101}
  what only a caller needs is thrown last: {formula: peek(), dice: [4, 1, 12], expect: [1, 8, 12]}
  a trigger reads it, and a miss throws no damage:
    sides: {red: {Ann: {}}, blue: {Bo: {}}}
    do: ["strike(Ann, Bo)", "strike(Ann, Bo)"]
    dice: [[1], [4, 4]]
    state: {Ann.tally: 8, Bo.hp: 3, Bo.tally: 0}
  odds, 2/6 * 1/4:
    sides: {red: {Ann: {}}, blue: {Bo: {}}}
    do: strike(Ann, Bo)
    formula: Ann.tally
    odds: {8: 1/12}
  a throw that was not made cannot be read:
    sides: {red: {Ann: {}}}
    do: rash(Ann)
    dice: [1]
    error: had no need of 'excess'

--- faulty_step
rules:
  inner: {steps: {bad: nothing}, result: 1}  ### error[unknown-name] no step or input called 'nothing'
  outer: {steps: {made: inner()}, result: made.bad + inner().bad}

--- watching
extends: [arena]
maneuvers:
  last_stand:
    before: fighter.hp
    requires: {fatal: mine and event.new == 0 and event.old > 1}
    costs: {actor.luck: 1}
    effects:
      spare: {cancel: event}
      cling: {set: actor.hp, to: 1}
  count_losses:
    after: fighter.hp
    requires: {own: mine}
    effects: {note: {set: actor.tally, to: value + event.old - event.new}}
examples:
  every route is seen once, a cost too:
    sides: {red: {Ann: {}, Bo: {}}}
    do: ["suffer(Ann, 3)", bleed(Ann), cast(Ann), "suffer(Ann, 0)"]
    state: {Ann.tally: 6, Ann.hp: 4, Ann.mana: 4, Bo.tally: 0}
  cancelling stops that one effect:
    sides: {red: {Ann: {luck: 1}}}
    do: ["suffer(Ann, 99)"]
    state: {Ann.hp: 1, Ann.luck: 0, Ann.tally: 9}
  the new value is held within its bounds first:
    sides: {red: {Ann: {}}}
    do: ["suffer(Ann, 99)", bleed(Ann)]
    state: {Ann.tally: 10}
  odds, of 1/2 to hit and 3/4 to do 3 or more:
    sides: {red: {Ann: {}}, blue: {Bo: {hp: 3, luck: 1}}}
    do: strike(Ann, Bo)
    formula: Bo.luck
    odds: {0: 3/8}

--- essential
extends: [watching]
maneuvers:
  wince: {after: suffer, requires: {own: mine}, effects: {note: {set: actor.mana, to: 0}}}
change:
  maneuvers:
    suffer: {effects: {lose: {tags: [essential]}, fall: {give: prone, to: actor}}}
    bleed: {effects: {lose: {to: 0}, fall: {give: prone, to: actor}}}
examples:
  what follows from a cancelled effect goes with it, only where the book says so:
    sides: {red: {Ann: {luck: 1}, Bo: {luck: 1}, Cy: {}}}
    do: ["suffer(Ann, 99)", bleed(Bo), "suffer(Cy, 99)"]
    state: {"[x has prone for x in fight.fighters]": [false, true, true], "[Ann.mana, Cy.mana]": [5, 0]}

--- watching_derived
extends: [arena]
conditions:
  sworn: {until: {fallen: {after: fighter.out, when: mine and event.new}}}
maneuvers:
  rouse:
    before: fighter.out
    requires: {falling: mine and event.new}
    costs: {actor.luck: 1}
    effects: {stay: {cancel: event}}
  note_it:
    after: fighter.out
    requires: {own: mine}
    effects: {note: {set: actor.tally, to: 10 * value + (if event.new then 1 else 2)}}
  click:
    after: gun.empty
    requires: {own: mine and event.gun == actor.gun}
    effects: {note: {set: actor.mana, to: 0}}
  thud:
    after: fighter.prone
    requires: {own: mine}
    effects: {note: {set: actor.mana, to: value + count(event.new) - count(event.old)}}
examples:
  by a gift, an expiry, an effect and an end:
    sides: {red: {Ann: {sworn: 1}, Bo: {sworn: 1}}}
    do:
      - {give: asleep, to: Ann}
      - {set: fight.time, to: 5}
      - {give: asleep, to: Ann, with: {lasts: 99}}
      - {end: Ann.asleep}
      - suffer(Ann, 3)
      - suffer(Ann, 7)
    state: {Ann.tally: 12121, Ann has sworn: false, Bo has sworn: true}
  a gift is cancelled:
    sides: {red: {Ann: {luck: 1}}}
    do: [{give: asleep, to: Ann}]
    state: {Ann has asleep: false, Ann.tally: 0}
  gear is its holder's:
    sides: {red: {Ann: {}, Bo: {}}}
    do: [shoot(Bo), shoot(Ann), shoot(Bo)]
    state: {Ann.mana: 5, Bo.mana: 0}
  a condition that only takes another's place is no change:
    sides: {red: {Ann: {}}}
    do: ["trip(Ann, 3)", trip(Ann), "trip(Ann, 0)"]
    state: {Ann.mana: 6, count(Ann.prone): 1}

--- watching_slips
extends: [luck]
rules: {guard: {inputs: {who: fighter}, result: 3}}
modifiers: {feverish: {to: guard.result, costs: {who.mana: 1}, add: 2}}
maneuvers:
  a: {after: actor.hp}  ### error[unknown-name] ^actor^ name the sheet, not whose it is: fighter.hp
  b: {after: fighter.hpp}  ### error[unknown-name] ^hpp^ did you mean 'hp'
  c: {after: hp}  ### error[unknown-name] write 'fighter.hp'
  e: {after: prone}  ### error[unknown-name] write 'fighter.prone'
  f: {after: blow.damage}  ### error[unknown-name] 'to: blow.damage'
  g: {after: fighter.hp, requires: {x: event.amount > 1}}  ### error[unknown-name] it has actor, old and new
  h: {after: fighter.luck}  ### warning[no-effect] 'lucky' pays from 'fighter.luck'
  i: {after: fighter.hp, effects: {x: {cancel: event}}}  ### error[trigger] comes before its event
  k: {before: fighter.hp, effects: {x: {set: actor.hp, to: 1}}}  ### warning[no-effect] add an effect with 'cancel: event'
  m: {policy: guard(actor)}  ### error[chance] a modifier with 'costs' or 'policy' is a choice
  n: {after: strike, tags: [on_joining], requires: {own: mine}}  ### error[trigger] without one
  j: {effects: {x: {set: actor.hp, to: 1, times: 2}}}  ### error[wrong-shape] for: n in range
