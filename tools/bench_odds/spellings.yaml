format: 1
id: spellings
title: The same few mechanics, as different GMs would write them
extends: [../../tests/odds/known_odds.yaml]

constants:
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

  # Many dice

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

  # A battle of armies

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
