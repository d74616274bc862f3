# Active defenses

ladders:
  active_defense:
    value: [dodge, parry, block]
    doc: Getting out of the way, turning the blow with a weapon, or taking it on a shield.

rules:
  defense_score:
    doc: The number to roll against to stop an attack.
    inputs:
      who: fighter
      how: active_defense
      retreat: {type: boolean, default: false}
    steps:
      nimble: floor(who.speed) + 3
      dodging: if who.reeling then ceil(nimble / 2) else nimble
      trained: floor((if how == parry then who.skill else who.shield_skill) / 2) + 3
      score: (if how == dodge then dodging else trained) + who.shield
    result: score
  defenses_open:
    doc: The defenses that someone has left. Only a dodge works against a bullet.
    inputs: {who: fighter, shot_at: boolean}
    steps:
      can_parry: who.parries > 0 and who has no unready and fire not in who.weapon.strokes
      can_block: who.blocks > 0 and who.shield > 0
    result: >-
      [dodge] + [how for how in [parry, block]
      if not shot_at and (if how == parry then can_parry else can_block)]

modifiers:
  retreating:
    doc: Giving a yard of ground is +3 to a dodge, and +1 to the others.
    to: defense_score.score
    when: retreat
    add: if how == dodge then 3 else 1
  on_guard:
    doc: An All-Out Defense is +2.
    to: defense_score.score
    when: who has guarded
    add: 2

conditions:
  guarded:
    doc: An All-Out Defense lasts until the next turn.
    until:
      next_turn: {before: turn, when: mine}

maneuvers:
  defend:
    doc: Name one defense against an attack. A parry, a block and a retreat each serve once a turn.
    tags: [defense]
    inputs:
      attacker: fighter
      shot_at: boolean
      how: {type: active_defense, from: "defenses_open(actor, shot_at)"}
      retreat: {type: boolean, from: "if shot_at or actor has stunned then [false] else [false, true]"}
    requires:
      able: actor has no exposed
      only_one: actor.defense == 0
    costs:
      actor.parries: if how == parry then 1 else 0
      actor.blocks: if how == block then 1 else 0
      actor.retreats: if retreat then 1 else 0
    policy: score
    steps:
      score: max(defense_score(actor, how, retreat), 1)
    effects:
      declare: {set: actor.defense, to: score}
      give_ground: {when: retreat, set: actor.place, to: "value - bearing(actor, attacker)"}
  all_out_defense:
    doc: Spend the turn on defense alone.
    tags: [action]
    costs: {actor.actions: 1}
    effects:
      guard: {give: guarded, to: actor}

examples:
  a knight's three defenses, with a shield:
    formula: "[defense_score(knight, how) for how in [dodge, parry, block]]"
    expect: [11, 12, 11]
  a retreating parry stops the blow:
    sides:
      one: {Raider: raider}
      other: {Swordsman: {from: swordsman, place: 1}}
    do: ["attack(Raider, Swordsman, swing, no)"]
    answers: ["Swordsman: defend how=parry retreat=true"]
    dice: [[3, 3, 3], [3, 4, 4]]
    state: {Swordsman.hp: 12, Swordsman.parries: 0, Swordsman.place: 2}
  nothing stops a critical hit:
    sides:
      one: {Brawler: brawler}
      other: {Thug: {from: thug, place: 1}}
    do: ["attack(Brawler, Thug, thrust, no)"]
    policies: true
    dice: [[1, 1, 2], [5]]
    state: {Thug.hp: 7}
  an all-out defense is +2:
    sides:
      one: {Thug: thug}
      other: {Brawler: brawler}
    do: [all_out_defense(Thug)]
    state: {"defense_score(Thug, dodge)": 10}
