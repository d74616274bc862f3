# Attacking

ladders:
  all_out:
    value: [no, determined, strong]
    doc: An All-Out Attack gives up every defense, either to hit more surely or to hit harder.

tables:
  range_penalty:
    doc: What distance takes off a shot, by yards.
    key: integer
    value: integer
    rows:
      under 3: 0
      3: -1
      4-5: -2
      6-7: -3
      8-10: -4
      11-15: -5
      16-20: -6
      21-30: -7
      31-50: -8
      51-70: -9
      71-100: -10
      101-150: -11
      151-200: -12
      201-300: -13
      301+: -14

rules:
  attack_skill:
    doc: The number to roll against to hit.
    inputs:
      who: fighter
      stroke: stroke
      all_out: {type: all_out, default: no}
      yards: {type: integer, default: 1}
    steps:
      level: who.skill
    result: level

modifiers:
  determined_attack:
    doc: An All-Out Attack (Determined) is +4 in melee, and +1 with a gun.
    to: attack_skill.level
    when: all_out == determined
    add: if stroke == fire then 1 else 4
  too_heavy:
    doc: Each point of ST short of the weapon's Min ST is -1.
    to: attack_skill.level
    when: who.st < who.weapon.min_st
    add: who.st - who.weapon.min_st
  at_range:
    doc: Distance makes a shot harder.
    to: attack_skill.level
    when: stroke == fire
    add: range_penalty[yards]
  aimed:
    doc: A turn of aiming adds the gun's Accuracy.
    to: attack_skill.level
    when: count(who.aiming) > 0
    add: who.weapon.accuracy

conditions:
  exposed:
    doc: After an All-Out Attack there is no defense until the next turn.
    until:
      next_turn: {before: turn, when: event.actor == holder}
  aiming:
    doc: Aim holds through the next turn, unless an injury spoils it.
    most: 1
    until:
      next_turn: {after: turn, when: event.actor == holder}
      hurt: {after: suffer, when: event.actor == holder}

maneuvers:
  aim:
    doc: Spend the turn aiming a gun.
    tags: [action]
    requires:
      loaded: actor.weapon.shots > 0
    costs: {actor.actions: 1}
    policy: >-
      if count(actor.aiming) == 0 and all([gap(actor, x) > 5 for x in foes(actor, fight.fighters)])
      then 30 else 0
    effects:
      sight: {give: aiming, to: actor}
  attack:
    doc: >-
      Step up to a yard and attack, or cover half of Move with an All-Out Attack. A target who is
      hit may defend, unless the hit is critical.
    tags: [action]
    inputs:
      target: {type: fighter, from: "foes(actor, fight.fighters)"}
      stroke: {type: stroke, from: actor.weapon.strokes}
      all_out: {type: all_out, from: "[no, determined] + (if stroke == fire then [] else [strong])"}
    requires:
      in_reach: shortfall <= (if all_out == no then 1 else ceil(actor.move / 2))
      ready: count(actor.unready) == 0
    costs:
      actor.actions: 1
      actor.weapon.shots: if stroke == fire then 1 else 0
    policy: >-
      if all_out == no then 10 + 1 / (1 + gap(actor, target))
      else if all_out == strong and helpless then 20 else 0
    steps:
      weapon: actor.weapon
      shortfall: gap(actor, target) - weapon.reach
      helpless: count(target.stunned) + count(target.unready) > 0
      skill: attack_skill(actor, stroke, all_out, gap(actor, target))
      to_hit: success_roll(skill)
      stoppable: to_hit.success and not to_hit.critical
      stopped: stoppable and target.defense > 0 and success_roll(target.defense, true).success
      basic: blow(actor.st, weapon, stroke, all_out == strong, actor.two_handed, actor.points)
      lost: >-
        if stroke == fire then shot(weapon.damage, target.armor.dr, target.armor.flexible)
        else injury(basic, target.armor.dr, type_of(weapon, stroke))
      handled: handling(weapon, stroke, actor.st, actor.sm, actor.two_handed)
    effects:
      close: {when: shortfall > 0, set: actor.place, to: "value + shortfall * bearing(actor, target)"}
      commit: {when: all_out != no, give: exposed, to: actor}
      roll: {do: to_hit}
      defend:
        when: stoppable
        offer: defense
        to: target
        with: {attacker: actor, shot_at: stroke == fire}
      wound: {when: to_hit.success and not stopped, do: "suffer(target, lost)"}
      relax: {set: target.defense, to: 0}
      overbalance: {when: handled.no_parry, set: actor.parries, to: 0}
      overswing: {when: handled.unready, give: unready, to: actor}

examples:
  the range table:
    formula: "[range_penalty[n] for n in [2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 400]]"
    expect: "[-n for n in range(0, 14)]"
  a determined attack is +4, and a heavy weapon -1 for each missing point of ST:
    formula: attack_skill(raider(st=9), swing, determined)
    expect: 14
  an undefended swing cuts through leather:
    sides:
      one: {Swordsman: swordsman}
      other: {Raider: {from: raider, place: 2}}
    do: ["attack(Swordsman, Raider, swing, no)"]
    dice: [[3, 4, 5], [3]]
    state: {Raider.hp: 7, Swordsman.place: 1}
  an all-out attacker cannot defend:
    sides:
      one: {Thug: thug}
      other: {Brawler: {from: brawler, place: 3}}
    do: ["attack(Thug, Brawler, thrust, strong)", "defend(Thug, Brawler, false, dodge, false)"]
    dice: [[3, 3, 3], [2]]
    state: {Brawler.hp: 8, Thug.defense: 0, count(Thug.exposed): 1}
  aiming makes up for some of the range:
    sides:
      one: {Gunman: gunman}
      other: {Ogre: ogre}
    do: [turn(Gunman), turn(Gunman)]
    answers: ["Gunman: aim", "Gunman: attack all_out=no"]
    dice: [[3, 4, 4], [3, 4]]
    state: {Ogre.hp: 15, Gunman.weapon.shots: 5, count(Gunman.aiming): 0}
  a great axe must be readied after each swing:
    sides:
      one: {Raider: {from: raider, weapon: great_axe}}
      other: {Thug: {from: thug, place: 1}}
    do: ["attack(Raider, Thug, swing, no)"]
    dice: [5, 5, 5]
    state: {count(Raider.unready): 1, Raider.parries: 0}
  readying takes a turn:
    sides:
      one: {Raider: {from: raider, unready: 1}}
      other: {Thug: thug}
    do: [ready(Raider)]
    state: {count(Raider.unready): 0, Raider.actions: 0}
