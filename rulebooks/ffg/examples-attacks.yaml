# Examples for the combat check and its symbols. Faces are named by position: on the Ability die, 2 is a
# Success and 8 two Advantage; on the Difficulty die, 4 is a Threat and 7 two; 12 is Triumph or Despair.

examples:
  a pistol at Medium range:
    formula: combat_pool(smuggler, stormtrooper)
    expect: 2proficiency + 1ability + 2difficulty
  a vibrosword adds Brawn and the Successes, and pierces two soak:
    doc: 2 + 4 + 2, less soak 5 - 2.
    formula: weapon_attack(hired_gun, stormtrooper).wounds
    dice: [[4, 1], [1, 1], [1, 1]]
    expect: 5
  three stormtroopers have two ranks, and two have one:
    formula: "[combat_pool(stormtrooper(size=3, wounds=n), smuggler, short) for n in [0, 6]]"
    expect: [2proficiency + 1ability + 1difficulty, 1proficiency + 2ability + 1difficulty]
  each skill draws on its characteristic:
    formula: >-
      [skills[shift(athletics, n)].characteristic for n in range(0, 15)]
    expect: [brawn, brawn, presence, willpower, agility, presence, brawn, intellect, intellect,
             brawn, cunning, agility, agility, brawn, agility, willpower]
  Accurate, defense and Adversary 2:
    formula: combat_pool(scout, bounty_hunter, long)
    expect: 1boost + 1setback + 2proficiency + 1ability + 1difficulty + 2challenge
  Inaccurate:
    formula: combat_pool(gunner, smuggler).setback
    expect: 1
  Cumbersome 3 with Brawn 2, on Auto-fire, at Short range:
    formula: combat_pool(scout(weapon=heavy_blaster_rifle), thugs, short, auto_fire=true).difficulty
    expect: 3
  a worn weapon is harder to use:
    formula: "[combat_pool(thugs(size=1, weapon=blaster_pistol(wear=x)), thugs) for x in [minor, moderate]]"
    expect: [1setback + 2ability + 2difficulty, 2ability + 3difficulty]
  a Defensive weapon adds to armor, in melee only:
    formula: "[defense_of(hired_gun, close=true), defense_of(hired_gun)]"
    expect: [2, 1]
  an engaged rifleman adds two dice against anyone:
    formula: combat_pool(stormtrooper, smuggler, medium, engaged_attacker=true).difficulty
    expect: 4
  or only against the one engaged:
    formula: combat_pool(stormtrooper, smuggler, medium, engaged_attacker=true).difficulty
    set: {surcharge_on_any_target: false}
    expect: 2
  shooting while engaged gives the enemy a Boost die:
    sides:
      crew: {G: {from: hired_gun, engagement: 1}}
      patrol: {T: {from: stormtrooper, place: 0, engagement: 1, actions: 1}}
    do: ["combat_check(T, G)"]
    dice: [[1], [1, 1, 1], [1, 1, 1]]
    state: {"combat_pool(G, T).boost": 1}
  or merely holding a gun does:
    formula: combat_pool(hired_gun, stormtrooper).boost
    set: {boost_against_any_shooter: true}
    expect: 1
  a shot into a melee is upgraded, and with a Despair strikes the ally:
    sides:
      crew: {A: {from: smuggler, actions: 1}, G: {from: hired_gun, place: 1, engagement: 1}}
      patrol: {T: {from: stormtrooper, engagement: 1}}
    do: ["combat_check(A, T)"]
    dice: [[4, 1], [1], [1], [12]]
    state: {T.wounds: 0, G.wounds: 3}
  there is no attack beyond a weapon's range, and no Gunnery while engaged:
    sides:
      crew: {A: {from: smuggler, actions: 1, place: -2}, B: {from: hired_gun, place: 1, engagement: 1}}
      post: {G: {from: gunner, mounted: true, engagement: 1, actions: 1}}
    do: ["combat_check(A, G)", "combat_check(G, B)"]
    state: {A.actions: 1, G.actions: 1}
  a vibroknife adds Brawn, and pierces:
    sides: {crew: {A: smuggler}, patrol: {T: {from: stormtrooper, weapon: vibroknife}}}
    do: ["resolve_attack(T, A, 1ability)"]
    dice: [2]
    state: {A.wounds: 4}
  the stun setting deals strain after soak, and only to Short range:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    do: [switch_setting(T), "resolve_attack(T, A, 1ability)"]
    dice: [2]
    state: {A.strain: 7, A.wounds: 0, T.weapon.reach: short}

  a critical costs the weapon's rating, and a Triumph pays again for ten more:
    sides: {crew: {A: smuggler}, patrol: {S: stormtrooper_sergeant}}
    do: ["resolve_attack(A, S, 1proficiency + 2ability)"]
    dice: [12, 8, 5, 46]
    answers: ["A: critical_hit", "A: critical_hit"]
    state: {S.wounds: 3, S.ailments: [agonizing_wound]}
  without a wound there is no critical:
    sides: {crew: {A: smuggler}, patrol: {S: {from: stormtrooper_sergeant, extra_soak: 3}}}
    do: ["resolve_attack(A, S, 1proficiency)"]
    dice: [12]
    policies: true
    state: {count(S.injured): 0, count(A.inspired): 1}
  unless any hit will do:
    sides: {crew: {A: smuggler}, patrol: {S: {from: stormtrooper_sergeant, extra_soak: 3}}}
    set: {critical_needs_wound: false}
    do: ["resolve_attack(A, S, 1proficiency)"]
    dice: [12, 46]
    policies: true
    state: {S.ailments: [head_ringer]}
  a lightsaber breaches soak, sunders, and adds twenty to a critical:
    sides: {crew: {E: exile}, hunt: {H: bounty_hunter}}
    do: ["resolve_attack(E, H, 2ability)"]
    dice: [2, 8, 26]
    answers: ["E: sunder", "E: critical_hit"]
    state: {H.wounds: 11, H.weapon.wear: minor, H.ailments: [head_ringer]}
  left to its policy, a grenade's Blast catches the rest of a group:
    doc: The direct hit deals 8 + 1 - 5, and each of the other two takes 6 + 1 - 5.
    sides: {crew: {G: {from: hired_gun, weapon: frag_grenades}}, patrol: {T: {from: stormtrooper, size: 3}}}
    do: ["resolve_attack(G, T, 2ability)"]
    dice: [2, 8]
    policies: true
    state: {T.wounds: 8}
  left to its policy, a miss with five Advantage buys each kind of die once:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    do: ["resolve_attack(A, T, 3ability)"]
    dice: [8, 8, 5]
    policies: true
    state: {count(fight.opening): 1, count(A.boosted): 1, count(T.hindered): 1}
  Linked 1 buys one more hit, and soak counts against each:
    sides: {post: {G: gunner}, crew: {B: hired_gun}}
    do: ["resolve_attack(G, B, 3ability)"]
    dice: [4, 8, 8]
    answers: ["G: linked_hit"]
    state: {B.wounds: 14}
  Auto-fire walks onto a second target, with the same extra damage:
    sides: {patrol: {S: stormtrooper_sergeant}, crew: {A: smuggler, B: scout}}
    do: ["resolve_attack(S, A, 2ability, true)"]
    dice: [4, 8]
    answers: ["S: auto_fire_hit victim=B"]
    state: {A.wounds: 9, B.wounds: 9}
  a blast catches each other minion, and all who are engaged:
    sides:
      crew: {A: {from: smuggler, weapon: frag_grenades}}
      patrol: {T: {from: stormtrooper, size: 3, engagement: 1}, S: {from: stormtrooper_sergeant, engagement: 1}}
    do: ["resolve_attack(A, T, 2ability)"]
    dice: [2, 8]
    answers: ["A: blast"]
    state: {T.wounds: 8, S.wounds: 2}
  for three Advantage it bursts on a miss:
    sides: {crew: {A: smuggler}, patrol: {T: {from: stormtrooper, weapon: frag_grenades}}}
    do: ["resolve_attack(T, A, 2ability)"]
    dice: [5, 8]
    answers: ["T: blast"]
    state: {A.wounds: 3}
  Stun ignores soak:
    sides: {gang: {T: {from: thugs, weapon: shock_gloves}}, crew: {G: hired_gun}}
    do: ["resolve_attack(T, G, 2ability)"]
    dice: [2, 8]
    answers: ["T: stun_target"]
    state: {G.wounds: 0, G.strain: 3}
  fists disorient and knock down:
    sides: {crew: {G: {from: hired_gun, weapon: fists}}, patrol: {T: stormtrooper}}
    do: ["resolve_attack(G, T, 3ability)"]
    dice: [2, 8, 8]
    answers: ["G: disorient_target", "G: knock_down"]
    state: {"check_pool(T, cool).setback": 1, count(T.prone): 1}

  one Advantage recovers strain, helps the next ally or spots something:
    sides: {crew: {A: {from: smuggler, strain: 2}, B: scout}, patrol: {T: stormtrooper}}
    do: ["resolve_attack(A, T, 2ability)", turn(T), turn(B)]
    dice: [8, 5]
    answers: ["A: recover_strain", "A: notice", "A: boost_next_ally"]
    state: {A.strain: 1, count(T.boosted): 0, count(B.boosted): 1, count(fight.opening): 0}
  two buy a maneuver, a Boost die or a Setback die:
    sides: {crew: {A: {from: smuggler, extra_maneuvers: 1}, B: scout}, patrol: {T: stormtrooper}}
    do: ["resolve_attack(A, T, 3ability)"]
    dice: [8, 8, 8]
    answers: ["A: free_maneuver", "A: boost_ally ally=B", "A: hinder_target"]
    state: {A.maneuvers: 1, A.strain: 0, count(B.boosted): 1, "check_pool(T, cool).setback": 1}
  three cancel defense, disarm, brace, or see through smoke:
    sides: {crew: {A: smuggler}, hunt: {H: bounty_hunter}}
    fight: {hazard: 2}
    do: ["resolve_attack(A, H, 6ability)"]
    dice: [8, 8, 8, 8, 8, 8]
    answers: ["A: negate_defense", "A: disarm_target", "A: brace", "A: ignore_surroundings"]
    state: {defense_of(H): 0, H.weapon.name: fists, defense_of(A): 1, "hazard_for(A, fight)": 0}
  or disable in place of wounding:
    sides: {crew: {A: smuggler}, hunt: {H: bounty_hunter}}
    do: ["resolve_attack(A, H, 2ability)"]
    dice: [7, 8]
    answers: ["A: disable_target"]
    state: {H.wounds: 0, allowance(H).free: 0, H.unhealed: 0}
  Triumphs upgrade checks, turn the tide, destroy gear, or stand in for Advantage:
    sides: {crew: {A: smuggler}, hunt: {H: bounty_hunter}}
    do: ["resolve_attack(A, H, 6proficiency)"]
    dice: [12, 12, 12, 12, 12, 12]
    answers: ["A: imperil_target", "A: inspire_ally", "A: turn_the_tide", "A: destroy_weapon", "A: brace"]
    state:
      check_pool(H, cool).challenge: 1
      check_pool(A, cool).proficiency: 3
      can_wield(H, H.weapon): false
      defense_of(A): 1
  unspent Threat becomes strain:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    do: ["resolve_attack(A, T, 1difficulty)"]
    dice: [7]
    state: {A.strain: 2, A.threat: 0}
  or only what is spent on it:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    set: {unspent_threat_is_strain: false}
    do: ["resolve_attack(A, T, 1difficulty)"]
    dice: [7]
    answers: ["T: strain_roller"]
    state: {A.strain: 1}
  one Threat undoes an earlier maneuver:
    sides: {crew: {A: {from: smuggler, in_cover: 1, guarded: 1}}, patrol: {T: stormtrooper}}
    do: ["resolve_attack(A, T, 1difficulty)"]
    dice: [7]
    answers: ["T: spoil_position", "T: spoil_position"]
    state: {count(A.in_cover): 0, count(A.guarded): 0, A.strain: 0}
  two give the enemy a maneuver or a Boost die, or the roller a Setback die:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    do: ["resolve_attack(A, T, 3difficulty)"]
    dice: [7, 7, 7]
    answers: ["T: seize_maneuver", "T: take_cover", "T: seize_boost", "T: hinder_roller"]
    state: {count(T.in_cover): 1, count(T.boosted): 1, count(A.hindered): 1, A.strain: 0}
  three trip the roller, or open the way for the enemy:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    do: ["resolve_attack(A, T, 3difficulty)"]
    dice: [7, 7, 7]
    answers: ["T: trip_roller", "T: seize_opening"]
    state: {count(A.prone): 1, A.strain: 0}
  Despair empties a gun, upgrades a difficulty or damages a blade:
    sides: {crew: {A: smuggler, G: hired_gun}, patrol: {T: stormtrooper}}
    do: ["resolve_attack(A, T, 2challenge)", "resolve_attack(G, T, 1challenge)"]
    dice: [12, 12, 12]
    answers: ["T: drain_weapon", "T: imperil_roller victim=A", "T: damage_weapon"]
    state: {A.weapon.empty: true, count(A.imperiled): 1, G.weapon.wear: minor}
