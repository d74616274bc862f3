format: 1
id: spellings
title: The same few mechanics, as different GMs would write them
extends: [../../tests/odds/known_odds.yaml]

sheets:
  duellist:
    to_hit: {type: integer, default: 5}
    armour: {type: integer, default: 15}
    weapon: {type: pool, default: 1d8+3}

constants:
  starting_health: 30
  armour_class: 15
  attack_bonus: 5

tables:
  extra_dice:
    key: integer
    value: integer
    rows: {under 9: 0, 9-20: 1, 21+: 2}
  extra_pips:
    key: integer
    value: integer
    rows: {under 1: 0, 1-3: 1, 4-8: 2, 9-12: 0, 13-15: 1, 16-20: 2, 21-25: 0, 26-30: 1, 31+: 2}
  location:
    key: integer
    value: pool
    rows: {1: 1D, 2-6: 0}

rules:
  # Symbol dice

  opposed_symbols:
    doc: The good dice and the bad are thrown apart.
    inputs: {good: pool, bad: pool}
    steps:
      mine: roll(good)
      theirs: roll(bad)
      successes: (mine.s + mine.triumph) - (theirs.f + theirs.despair)
      advantage: mine.a - theirs.t
      triumphs: mine.triumph
      despairs: theirs.despair
    result: [successes, advantage, triumphs, despairs]

  net:
    inputs: {plus: integer, minus: integer}
    result: plus - minus

  skill_check:
    doc: Builds the pool from ranks, and cancels with a helper.
    inputs:
      characteristic: integer
      ranks: integer
      boosts: integer
      level: integer
      upgrades: integer
      setbacks: integer
    steps:
      yellow: min(characteristic, ranks)
      green: max(characteristic, ranks) - yellow
      dice: (yellow)y + (green)g + (boosts)b + (upgrades)r + (level - upgrades)p + (setbacks)k
      thrown: roll(dice)
      triumphs: thrown.triumph
      despairs: thrown.despair
      successes: net(thrown.s + triumphs, thrown.f + despairs)
      advantage: net(thrown.a, thrown.t)
    result: [successes, advantage, triumphs, despairs]

  net_successes:
    inputs: {thrown: roll}
    result: thrown.s + thrown.triumph - (thrown.f + thrown.despair)

  net_advantage:
    inputs: {thrown: roll}
    result: thrown.a - thrown.t

  read_by_helpers:
    doc: Helper rules are handed the throw.
    inputs: {good: pool, bad: pool}
    steps:
      thrown: roll(good + bad)
      successes: net_successes(thrown)
      advantage: net_advantage(thrown)
      triumphs: thrown.triumph
      despairs: thrown.despair
    result: [successes, advantage, triumphs, despairs]

  tally:
    inputs: {dice: pool}
    steps:
      thrown: roll(dice)
      good: thrown.s + thrown.triumph
      bad: thrown.f + thrown.despair
      ups: thrown.a
      downs: thrown.t
      triumphs: thrown.triumph
      despairs: thrown.despair
    result: [good, bad, ups, downs, triumphs, despairs]

  cancelled:
    doc: One rule counts, and another cancels.
    inputs: {dice: pool}
    steps:
      raw: tally(dice)
      successes: raw.good - raw.bad
      advantage: raw.ups - raw.downs
      triumphs: raw.triumphs
      despairs: raw.despairs
    result: [successes, advantage, triumphs, despairs]

  # An attack, from aim to wound

  shot_by_ifs:
    inputs: {skill: pool, dodge: pool, weapon: pool, strength: pool}
    steps:
      aim: roll(skill)
      difficulty: roll(dodge)
      hit: aim >= difficulty
      margin: aim - difficulty
      bonus: >-
        if margin > 30 then 2D+2 else if margin > 25 then 2D+1 else if margin > 20 then 2D
        else if margin > 15 then 1D+2 else if margin > 12 then 1D+1 else if margin > 8 then 1D
        else if margin > 3 then 2 else if margin > 0 then 1 else 0
      spot: 1d6
      dice: if spot == 1 then weapon + bonus + 1D else weapon + bonus
      damage: roll(dice)
      soak: roll(strength)
      excess: damage - soak
    result: >-
      if not hit then miss else if excess < 0 then none else if excess < 4 then stunned
      else if excess < 8 then wounded else if excess < 12 then incapacitated
      else if excess < 16 then mortal else killed

  opposed:
    inputs: {mine: pool, theirs: pool}
    result: roll(mine) - roll(theirs)

  wounding:
    inputs: {damage: pool, strength: pool}
    result: harm[opposed(damage, strength)]

  shot_by_helpers:
    inputs: {skill: pool, dodge: pool, weapon: pool, strength: pool}
    steps:
      margin: opposed(skill, dodge)
      bonus: (extra_dice[margin])D + extra_pips[margin]
    result: if margin >= 0 then wounding(weapon + bonus + location[1d6], strength) else miss

  shot_in_one:
    steps: {margin: 7d6 + 1 - 5d6}
    result: >-
      if margin < 0 then miss
      else harm[(5 + extra_dice[margin] + (if d6 == 1 then 1 else 0))d6 + extra_pips[margin] - (3d6 + 2)]

  shot_by_parts:
    doc: Each source of damage is thrown on its own, and the wound is counted off the ladder.
    inputs: {skill: pool, dodge: pool, weapon: pool, strength: pool}
    steps:
      attack: roll(skill)
      defence: roll(dodge)
      base: roll(weapon)
      for_aim: roll(accuracy[max(attack - defence, 0)])
      for_the_head: if 1d6 == 1 then 1d6 else 0
      over: base + for_aim + for_the_head - roll(strength)
      level: if over < 0 then 0 else min(5, 1 + floor(over / 4))
    result: if attack < defence then miss else shift(none, level)

  # Many dice

  one_at_a_time:
    inputs: {dice: integer}
    result: sum([1d6 for i in range(1, dice)])

  with_a_bonus:
    inputs: {dice: integer, bonus: {type: integer, default: 0}}
    steps:
      handful: (dice)D + bonus
      thrown: roll(handful)
    result: sum(thrown)

  best_first:
    inputs: {dice: pool, keep: integer}
    steps: {falling: "[f for f in faces(roll(dice)) by -f]"}
    result: sum(first(falling, keep))

  total:
    inputs: {dice: pool}
    steps: {thrown: roll(dice)}
    result: sum(faces(thrown))

  two_handfuls:
    inputs: {each: integer}
    steps: {left: (each)d6, right: (each)d6}
    result: left + right

  best_of:
    inputs: {dice: integer, keep: integer}
    steps:
      thrown: faces((dice)d10)
      kept: highest(thrown, keep)
    result: sum(kept)

  without_worst:
    inputs: {dice: integer, dropped: integer}
    steps: {thrown: faces((dice)d10)}
    result: sum(thrown) - sum(lowest(thrown, dropped))

  # A duel

  blow:
    result: if d20 + attack_bonus >= armour_class then 1d8 + 3 else 0

  duel_by_rounds:
    doc: A pass holds both fighters' blows.
    inputs: {hero: integer, foe: integer}
    steps:
      foe_left: foe - blow()
      hero_left: if foe_left > 0 then hero - blow() else hero
    repeat:
      while: hero > 0 and foe > 0
      with: {hero: hero_left, foe: foe_left}
    result: foe <= 0

  duel_by_turns:
    inputs:
      hero: integer
      foe: integer
      turn: {type: integer, default: 1}
    steps:
      attack: 1d20 + 5
      damage: 1d8 + 3
      dealt: if attack >= 15 then damage else 0
    repeat:
      while: min(hero, foe) > 0
      with:
        hero: if turn == 2 then max(hero - dealt, 0) else hero
        foe: if turn == 1 then max(foe - dealt, 0) else foe
        turn: 3 - turn
    result: hero > 0

  strike:
    inputs: {striker: duellist, target: duellist}
    steps: {hit: 1d20 + striker.to_hit >= target.armour}
    result: if hit then sum(roll(striker.weapon)) else 0

  duel_of_sheets:
    inputs:
      hero: {type: duellist, default: duellist()}
      foe: {type: duellist, default: duellist()}
      hero_health: {type: integer, default: starting_health}
      foe_health: {type: integer, default: starting_health}
      round: {type: integer, default: 1}
    steps:
      dealt: strike(hero, foe)
      foe_falls: dealt >= foe_health
      taken: if foe_falls then 0 else strike(foe, hero)
      hero_falls: taken >= hero_health
    repeat:
      while: not foe_falls and not hero_falls
      with: {hero_health: hero_health - taken, foe_health: foe_health - dealt, round: round + 1}
    result: foe_falls

  duel_by_wounds:
    doc: Wounds are counted up, and every die has a step.
    inputs:
      health: integer
      mine: {type: integer, default: 0}
      theirs: {type: integer, default: 0}
    steps:
      my_roll: 1d20
      my_damage: 1d8 + 3
      their_roll: 1d20
      their_damage: 1d8 + 3
      theirs_now: if my_roll + 5 >= 15 then theirs + my_damage else theirs
      they_hit: theirs_now < health and their_roll + 5 >= 15
    repeat:
      while: mine < health and theirs < health
      with: {theirs: theirs_now, mine: mine + (if they_hit then their_damage else 0)}
    result: theirs >= health

  # A battle of armies

  pair_won:
    inputs: {red: list of integer, white: list of integer, place: integer}
    result: if item(red, place) > item(white, place) then 1 else 0

  battle_by_pairs:
    inputs: {attackers: integer, defenders: integer}
    steps:
      red_dice: clamp(attackers, 1, 3)
      white_dice: clamp(defenders, 1, 2)
      pairs: min(red_dice, white_dice)
      red: "[f for f in faces((red_dice)d6) by -f]"
      white: "[f for f in faces((white_dice)d6) by -f]"
      won: sum([pair_won(red, white, place) for place in range(1, pairs)])
    repeat:
      while: min(attackers, defenders) > 0
      with: {attackers: attackers - pairs + won, defenders: defenders - won}
    result: attackers > defenders

  skirmish:
    doc: The best dice, and then the second best if both sides have one.
    inputs: {red: integer, white: integer}
    steps:
      reds: faces(roll((red)D))
      whites: faces(roll((white)D))
      best: if max(reds) > max(whites) then 1 else 0
      second: if min(highest(reds, 2)) > min(whites) then 1 else 0
    result: if red > 1 and white > 1 then best + second else best

  battle_by_skirmishes:
    inputs: {attackers: integer, defenders: integer}
    steps:
      killed: skirmish(if attackers > 3 then 3 else attackers, if defenders > 2 then 2 else defenders)
      lost: if attackers == 1 or defenders == 1 then 1 - killed else 2 - killed
    repeat:
      while: attackers >= 1 and defenders >= 1
      with: {attackers: attackers - lost, defenders: defenders - killed}
    result: defenders < 1

  battle_in_one:
    inputs: {attackers: integer, defenders: integer}
    steps:
      red: highest(faces((min(attackers, 3))d6), 2)
      white: highest(faces((min(defenders, 2))d6), 2)
      two_pairs: attackers >= 2 and defenders >= 2
      first_won: item(red, 1) > item(white, 1)
      second_won: item(red, 2) > item(white, 2)
      defender_loses: (if first_won then 1 else 0) + (if two_pairs and second_won then 1 else 0)
      attacker_loses: (if first_won then 0 else 1) + (if two_pairs and not second_won then 1 else 0)
    repeat:
      while: attackers > 0 and defenders > 0
      with: {attackers: attackers - attacker_loses, defenders: defenders - defender_loses}
    result: attackers > 0

  clash:
    inputs: {red: pool, white: pool}
    steps:
      reds: sorted(faces(roll(red)))
      whites: sorted(faces(roll(white)))
      pairs: min(count(reds), count(whites))
      wins: "[item(reds, count(reds) + 1 - i) > item(whites, count(whites) + 1 - i) for i in range(1, pairs)]"
      reds_lost: count([won for won in wins if not won])
      whites_lost: count([won for won in wins if won])
    result: [reds_lost, whites_lost]

  battle_by_clashes:
    inputs: {attackers: integer, defenders: integer}
    steps:
      red: if attackers >= 3 then 3D else (attackers)D
      white: if defenders >= 2 then 2D else 1D
      losses: clash(red, white)
      over: attackers == 0 or defenders == 0
    repeat:
      while: not over
      with: {attackers: attackers - losses.reds_lost, defenders: defenders - losses.whites_lost}
    result: defenders == 0
