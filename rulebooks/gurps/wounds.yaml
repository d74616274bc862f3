# Shock, stunning, unconsciousness and death

conditions:
  shock:
    doc: Pain takes the hit points just lost off the next turn's attack.
    fields:
      amount: {type: integer, default: 1}
    until:
      next_turn: {after: turn, when: mine}
  stunned:
    doc: No maneuvers, and poor defenses, until a HT roll at the end of a turn succeeds.
    most: 1

rules:
  multiples_below:
    doc: How many times over someone's full hit points they are below 0.
    inputs: {hp: integer, max_hp: integer}
    result: max(floor(-hp / max_hp), 0)

modifiers:
  in_shock:
    doc: Shock is never worse than -4.
    to: attack_skill.level
    when: who has shock
    add: -min(sum([pain.amount for pain in who.shock]), 4)
  dazed:
    doc: The stunned defend at -4.
    to: defense_score.score
    when: who has stunned
    add: -4

maneuvers:
  suffer:
    doc: >-
      Lose hit points. A wound of over half of them calls for a HT roll against stunning, and so
      does each full multiple below 0 against death. Five multiples kill outright.
    inputs:
      amount: integer
    requires:
      hurt: amount > 0
    steps:
      who: {value: actor, tags: [quiet], doc: The name that every seam has for whoever it concerns.}
      hp_lost: {value: amount, tags: [harm, quiet], doc: The hit points about to be lost.}
      depth: {value: "multiples_below(actor.hp, actor.max_hp)", tags: [quiet]}
      death_checks: depth - multiples_below(actor.hp + hp_lost, actor.max_hp)
      dies: >-
        depth >= 5 or any([not success_roll(actor.ht, purpose=for_survival, who=actor).success
        for n in range(1, death_checks)])
      major_wound: not actor.out and 2 * hp_lost > actor.max_hp
      knockdown: success_roll(actor.ht, purpose=for_knockdown, who=actor)
    effects:
      lose: {when: hp_lost > 0, set: who.hp, to: value - hp_lost, tags: [essential]}
      pain: {when: hp_lost > 0, give: shock(amount=hp_lost), to: actor}
      die: {when: dies, set: actor.dead, to: true}
      stun: {when: major_wound and not knockdown.success, give: stunned, to: actor}
      faint: {when: major_wound and knockdown.margin <= -5, set: actor.unconscious, to: true}
  stay_conscious:
    doc: At 0 hit points or less each turn starts with a HT roll, at -1 for each full multiple below 0.
    before: turn
    requires:
      failing: mine and actor.hp <= 0
    steps:
      effort:
        call: success_roll(actor.ht - multiples_below(actor.hp, actor.max_hp))
        with: {purpose: for_consciousness, who: actor}
    effects:
      collapse: {when: not effort.success, set: actor.unconscious, to: true}

examples:
  shock spoils the next attack:
    sides:
      one: {Knight: knight}
      other: {Thug: thug}
    do: ["suffer(Knight, 3)", "suffer(Knight, 3)"]
    state: {Knight.hp: 7, "attack_skill(Knight, swing)": 11}
  a major wound stuns on a failed HT roll:
    sides:
      one: {Thug: thug}
      other: {Knight: knight}
    do: ["suffer(Thug, 6)"]
    dice: [4, 4, 4]
    state: {Thug.out: false, "defense_score(Thug, dodge)": 4}
  and knocks out on one that fails by 5:
    sides:
      one: {Thug: thug}
      other: {Knight: knight}
    do: ["suffer(Thug, 6)"]
    dice: [5, 5, 5]
    state: {Thug.unconscious: true}
  the stunned lose their turn, and may then recover:
    sides:
      one: {Thug: {from: thug, stunned: 1}}
      other: {Knight: knight}
    do: [turn(Thug)]
    policies: true
    dice: [3, 3, 3]
    state: {Thug.place: 0, count(Thug.stunned): 0}
  at 0 hit points it takes a roll to stay up:
    sides:
      one: {Thug: {from: thug, hp: 0}}
      other: {Knight: knight}
    do: [turn(Thug)]
    dice: [3, 4, 4]
    state: {Thug.unconscious: true}
  at minus full hit points it takes a roll to live:
    sides:
      one: {Thug: {from: thug, hp: -8}}
      other: {Knight: knight}
    do: ["suffer(Thug, 2)"]
    dice: [3, 4, 4]
    state: {Thug.dead: true}
