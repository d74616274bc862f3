# Examples for turns, maneuvers and movement. A smuggler shoots with 2proficiency + 1ability.

examples:
  each rolls initiative, by Successes, then Advantage, then players first:
    sides:
      patrol: {T: stormtrooper, U: stormtrooper}
      crew: {A: smuggler, B: {from: smuggler, ready: true}}
    do: [round()]
    dice: [[2, 1, 1], [4, 1, 1], [2, 1], [2, 6, 1]]
    state:
      fight.order == [U, B, A, T]: true
      B.initiative: [1, 1]
      fight.time: 60
  Cool is for the ready, and Vigilance for the rest:
    formula: "[initiative_pool(smuggler(ready=true)), initiative_pool(smuggler)]"
    expect: [2proficiency + 1ability, 1proficiency + 1ability]
  or the better of the two:
    formula: initiative_pool(smuggler)
    set: {better_initiative_skill: true}
    expect: 2proficiency + 1ability
  any ally may take a side's slot:
    sides:
      crew: {A: {from: smuggler, initiative: [3, 0]}, B: {from: smuggler, initiative: [1, 0]}}
      patrol: {T: {from: stormtrooper, initiative: [2, 0]}}
    do: [round()]
    answers: ["crew: B", "B: take_cover", "T: take_cover", "A: drop_prone"]
    state: {count(B.in_cover): 1, count(A.prone): 1}

  a second maneuver costs two strain:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    do: [turn(A)]
    answers: ["A: take_cover", "A: strain_for_maneuver", "A: aim"]
    state: {A.strain: 2, count(A.in_cover): 1, count(A.aiming): 1}
  the action trades for a maneuver without strain, but there is never a third:
    sides: {crew: {A: {from: smuggler, actions: 2, extra_maneuvers: 1}}}
    do: [trade_action(A), take_cover(A), strain_for_maneuver(A), trade_action(A)]
    state: {A.strain: 0, A.actions: 1, A.maneuvers: 0}
  a turn allows an action, a free maneuver and one more:
    formula: allowance(smuggler)
    expect: {actions: 1, free: 1, extra: 1}
  minions cannot take strain by choice:
    sides: {patrol: {T: {from: stormtrooper, extra_maneuvers: 1}}}
    do: [strain_for_maneuver(T)]
    state: {T.wounds: 0, T.maneuvers: 0}
  incidentals cost nothing:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    do: [turn(A)]
    answers: ["A: speak_or_shift", "A: drop_weapon", "A: pick_up"]
    state: {A.weapon.name: heavy blaster pistol, count(A.dropped): 0, count(A.stowed): 1}
  someone held has no maneuvers:
    sides:
      crew: {G: {from: hired_gun, actions: 1, engagement: 1}}
      patrol: {T: {from: stormtrooper, place: 0, engagement: 1}}
    do: ["grab(G, T)"]
    dice: [2, 1, 1, 1, 1, 1]
    state: {allowance(T).limit: 0}
  until they are released:
    sides: {crew: {G: hired_gun}, patrol: {T: stormtrooper}}
    do: [{give: held(source=G), to: T}, "release(G, T)"]
    state: {allowance(T).limit: 2}

  aiming twice gives two Boost dice, and a third time nothing:
    sides: {crew: {A: {from: smuggler, maneuvers: 3}}, patrol: {T: stormtrooper}}
    do: [aim(A), aim(A), aim(A)]
    state: {"combat_pool(A, T).boost": 2, A.maneuvers: 1}
  the attack uses up the aim:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    do: [turn(A)]
    answers: ["A: aim", "A: combat_check"]
    dice: [[3], [1, 1], [1], [1, 1]]
    state: {T.wounds: 3, count(A.aiming): 0}
  another maneuver spoils aim, and so does a wound:
    sides: {crew: {A: {from: smuggler, maneuvers: 2}, B: {from: smuggler, maneuvers: 1}}}
    do: [aim(A), take_cover(A), aim(B), "suffer_wounds(B, 1)"]
    state: {count(A.aiming): 0, count(B.aiming): 0}
  unless aim keeps until used:
    sides: {crew: {A: {from: smuggler, maneuvers: 2}}}
    set: {aim_is_fragile: false}
    do: [aim(A), take_cover(A)]
    state: {count(A.aiming): 1}
  a rival who strains for a second maneuver keeps their aim, though the strain is wounds:
    sides: {crew: {A: smuggler}, patrol: {S: {from: stormtrooper_sergeant, count: 2}}}
    do: [turn(S_1), turn(S_2)]
    answers: ["S_1: aim", "S_1: strain_for_maneuver", "S_1: aim",
              "S_2: call_shot", "S_2: strain_for_maneuver", "S_2: call_shot"]
    state: {S_1.wounds: 2, "combat_pool(S_1, A).boost": 2, "combat_pool(S_2, A).setback": 1}
  so does one who dodges, but not one whom a stun bolt wounds:
    sides:
      crew: {A: {from: smuggler, place: 1, actions: 2, weapon.set_to_stun: true}}
      patrol: {S: {from: stormtrooper_sergeant, count: 2, talents: [dodge], aiming: 1}}
    do: ["combat_check(A, S_1)", "combat_check(A, S_2)"]
    answers: ["S_1: dodge"]
    dice: [[1, 1, 1, 1, 1], [2, 1, 1, 1]]
    state: {S_1.wounds: 1, count(S_1.aiming): 1, S_2.wounds: 3, count(S_2.aiming): 0}
  a called shot takes two Setback dice, or one after two maneuvers:
    sides:
      crew: {A: {from: smuggler, maneuvers: 1}, B: {from: smuggler, maneuvers: 2}}
      patrol: {T: stormtrooper}
    do: [call_shot(A), call_shot(B), call_shot(B)]
    state: {"combat_pool(A, T).setback": 2, "combat_pool(B, T).setback": 1}
  a called shot knocks a weapon away:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    do: [turn(A)]
    answers: ["A: call_shot", "A: combat_check"]
    dice: [[1, 1], [2, 1], [1], [1, 1]]
    state: {T.weapon.name: fists, T.wounds: 0}
  or cripples a limb:
    sides: {crew: {A: smuggler}, patrol: {S: stormtrooper_sergeant}}
    do: [{give: calling(mark=either_leg), to: A}, "resolve_attack(A, S, 1ability)"]
    dice: [2]
    state:
      S.wounds: 3
      check_pool(S, athletics).difficulty: 3
      check_pool(S, melee).difficulty: 2
  each engaged helper adds a Boost die:
    sides:
      crew: {A: {from: smuggler, engagement: 1}, H: {from: scout, count: 2, engagement: 1, maneuvers: 1}}
    do: ["assist(H_1, A)", "assist(H_2, A)"]
    state: {"check_pool(A, cool).boost": 2}
  the next check uses up all that was waiting for it:
    sides: {crew: {A: {from: smuggler, actions: 1, boosted: 2, hindered: 1, inspired: 1, imperiled: 1}}}
    do: ["use_skill(A, stealth, easy)"]
    dice: [[1, 1], [1], [1], [1, 1], [1]]
    state: {"check_pool(A, stealth, 1)": 3ability + 1difficulty}
  a guarded stance hampers one's attacks and melee attacks on one, but not shots:
    sides: {crew: {A: {from: smuggler, maneuvers: 1}}, patrol: {T: stormtrooper}}
    do: [guarded_stance(A)]
    state:
      combat_pool(A, T).setback: 1
      defense_of(A, close=true): 1
      defense_of(A): 0
  it lasts to the end of one's next turn:
    sides: {crew: {A: smuggler, B: smuggler}}
    do: [turn(A), turn(B), turn(A)]
    answers: ["A: guarded_stance", "B: guarded_stance"]
    state: {count(A.guarded): 0, count(B.guarded): 1}
  cover is ranged defense 1, until one moves or the GM ends it:
    sides: {crew: {A: {from: smuggler, count: 3, maneuvers: 2}}, patrol: {T: stormtrooper}}
    do: [take_cover(A_1), take_cover(A_2), take_cover(A_3), "close_in(A_2, T)", lose_cover(A_3)]
    state:
      "[defense_of(x) for x in [A_1, A_2, A_3]]": [1, 0, 0]
      defense_of(A_1, close=true): 0
  the prone are harder to shoot and easier to strike:
    sides: {crew: {A: smuggler, G: hired_gun}, patrol: {T: {from: stormtrooper, maneuvers: 1}}}
    do: [drop_prone(T)]
    state:
      combat_pool(A, T): 1setback + 2proficiency + 1ability + 2difficulty
      combat_pool(G, T): 1boost + 2proficiency + 2ability + 2difficulty
  standing up is a maneuver:
    sides: {crew: {A: {from: smuggler, prone: 1, maneuvers: 1, actions: 1}}}
    do: [stand_up(A)]
    state: {count(A.prone): 0, A.maneuvers: 0, A.actions: 1}
  killing the lights hampers every check:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    do: [turn(A)]
    answers: ["A: interact hazard=1", "A: combat_check"]
    dice: [[3], [2, 1], [1], [1, 1]]
    state: {fight.hazard: 1, T.wounds: 0}
  drawing and holstering are a maneuver each:
    sides: {patrol: {T: {from: stormtrooper, maneuvers: 2}}}
    do: [holster(T), "draw(T, first(T.stowed))"]
    state: {T.weapon.name: vibroknife, count(T.stowed): 2, T.maneuvers: 0}
  a grenade must be readied after each throw, until there are none:
    sides:
      crew: {A: {from: smuggler, weapon: frag_grenades, actions: 4, maneuvers: 2}}
      patrol: {T: {from: stormtrooper, place: 0}}
    do: ["combat_check(A, T)", "combat_check(A, T)", reload(A), "combat_check(A, T)", reload(A)]
    dice: [[1, 1, 1, 1], [1, 1, 1, 1]]
    state: {A.actions: 2, A.maneuvers: 1, A.weapon.empty: true}
  a gunnery station must be mounted to fire:
    sides: {post: {G: {from: gunner, count: 2, maneuvers: 2}}}
    do: [mount(G_1), mount(G_2), dismount(G_2)]
    state: {"can_wield(G_1, G_1.weapon)": true, "can_wield(G_2, G_2.weapon)": false}

  the sides start at Medium range:
    sides: {crew: {A: smuggler, B: smuggler}, patrol: {T: stormtrooper}}
    do: []
    state: {"range_between(A, T)": medium, "range_between(A, B)": short}
  they can start engaged:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    set: {opening_range: engaged}
    do: []
    state: {"range_between(A, T)": engaged}
  from Long to Short takes three maneuvers:
    sides: {crew: {A: {from: smuggler, count: 3, maneuvers: 3}}, patrol: {T: stormtrooper}}
    set: {opening_range: long}
    do:
      - close_in(A_1, T)
      - {for: "n in [1, 2]", do: "close_in(A_2, T)"}
      - {for: "n in [1, 2, 3]", do: "close_in(A_3, T)"}
    state:
      "[range_between(x, T) for x in [A_1, A_2, A_3]]": [long, medium, short]
  from Short to Extreme takes five:
    sides: {crew: {A: {from: smuggler, count: 2, maneuvers: 5}}, patrol: {T: {from: stormtrooper, place: 0}}}
    do:
      - {for: "n in range(1, 4)", do: "fall_back(A_1, T)"}
      - {for: "n in range(1, 5)", do: "fall_back(A_2, T)"}
    state: {"range_between(A_1, T)": long, "range_between(A_2, T)": extreme}
  a half-paid move may be made to lapse with the turn:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    set: {opening_range: long, moves_carry_over: false}
    do: [turn(A), turn(A)]
    answers: ["A: close_in", "A: pass", "A: close_in"]
    state: {"range_between(A, T)": long}
  engaging is one maneuver, and pins both down:
    sides: {crew: {A: {from: smuggler, maneuvers: 2}}, patrol: {T: {from: stormtrooper, place: 0}}}
    do: ["engage(A, T)", "fall_back(A, T)"]
    state: {"range_between(T, A)": engaged, A.maneuvers: 1}
  disengaging is one more:
    sides: {crew: {A: {from: smuggler, maneuvers: 2}}, patrol: {T: {from: stormtrooper, place: 0}}}
    do: ["engage(A, T)", disengage(A)]
    state: {"range_between(T, A)": short, A.maneuvers: 0}
  left to its policy, a swordsman closes, strains, engages and strikes:
    sides: {crew: {G: hired_gun}, patrol: {T: stormtrooper}}
    do: [turn(G)]
    policies: true
    dice: [[4, 4], [1, 1], [1, 1]]
    state: {G.strain: 2, T.wounds: 7}
  left to its policy, a trooper takes cover and shoots:
    sides: {crew: {A: scout}, patrol: {T: stormtrooper}}
    do: [turn(T)]
    policies: true
    dice: [[2, 1, 1], [1, 1]]
    state: {count(T.in_cover): 1, A.wounds: 7}
  left to its policy, a hero with most of the Destiny pool spends a point:
    sides: {crew: {A: {from: scout, cover_nearby: false}}, patrol: {T: {from: stormtrooper, size: 3}}}
    fight: {light_destiny: 2, dark_destiny: 1}
    do: [turn(A)]
    policies: true
    dice: [[1, 1], [1, 1, 1], [1, 1]]
    state: {fight.light_destiny: 1, fight.dark_destiny: 2}
  Advantage on a skill check is spent too, on strain before a Boost die:
    sides: {crew: {A: {from: smuggler, strain: 1}}}
    do: ["use_skill(A, mechanics, simple)"]
    policies: true
    dice: [8, 1]
    state: {A.strain: 0, count(fight.opening): 1}

  each player throws a Force die for the Destiny pool:
    sides: {crew: {A: smuggler, B: scout}, patrol: {T: {from: stormtrooper, wounds: 6}}}
    do: [encounter()]
    dice: [10, 1]
    state: {fight.light_destiny: 2, fight.dark_destiny: 1}
  Destiny upgrades one's own check once, and passes to the other side:
    sides: {crew: {A: smuggler}, patrol: {T: stormtrooper}}
    fight: {light_destiny: 2}
    do: [spend_destiny(A), spend_destiny(A)]
    state: {fight.light_destiny: 1, fight.dark_destiny: 1, "combat_pool(A, T)": 3proficiency + 2difficulty}
  Destiny and a dodge each upgrade an attack's difficulty:
    sides: {crew: {A: smuggler}, patrol: {T: {from: stormtrooper, actions: 1}}}
    fight: {light_destiny: 1}
    do: ["combat_check(T, A)"]
    answers: ["A: invoke_destiny", "A: dodge"]
    dice: [[4, 4, 1], [4, 4]]
    state: {A.wounds: 0, A.strain: 1, fight.dark_destiny: 1, count(A.evading): 0}
  Quick Draw leaves the maneuver free:
    sides: {crew: {A: smuggler}}
    do: [turn(A)]
    answers: ["A: quick_draw", "A: take_cover"]
    state: {A.weapon.name: holdout blaster, count(A.in_cover): 1}
  an action taken as a maneuver leaves the action free:
    sides: {crew: {S: scout, A: {from: smuggler, strain: 5}, B: {from: smuggler, strain: 3}}}
    do: [turn(S)]
    answers: ["S: supreme_rhetoric", "S: inspiring_rhetoric"]
    dice: [[2, 1, 1, 1, 1], [4, 1, 1, 1, 1]]
    state: {S.strain: 1, A.strain: 3, B.strain: 2}
  the dark side costs strain and Destiny:
    sides: {crew: {E: {from: exile, actions: 1}}, patrol: {T: {from: stormtrooper, place: 0}}}
    fight: {light_destiny: 1}
    do: ["force_push(E, T)"]
    dice: [7]
    answers: ["E: 2"]
    state: {E.strain: 2, fight.dark_destiny: 1, count(T.prone): 1, T.weapon.name: fists}
