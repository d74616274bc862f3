# Examples for wounds, strain, Critical Injuries and recovery. A smuggler's thresholds are both 12.

examples:
  at the threshold one is wounded, but stands:
    sides: {crew: {A: smuggler}}
    do: ["suffer_wounds(A, 12)"]
    state: {A.wounded: true, A.out: false}
  past it comes a critical, and another for each later wound, counted to twice the threshold:
    sides: {crew: {A: smuggler}}
    do: ["suffer_wounds(A, 13)", "suffer_wounds(A, 20)"]
    dice: [46, 46]
    state: {A.out: true, A.wounds: 24, A.ailments: [head_ringer, agonizing_wound]}
  wounds that the track no longer counts still bring one:
    sides: {crew: {A: {from: smuggler, wounds: 24}}}
    do: ["suffer_wounds(A, 1)"]
    dice: [46]
    state: {A.wounds: 24, A.unhealed: 1}
  or a critical comes only on crossing the threshold:
    sides: {crew: {A: {from: smuggler, wounds: 13}}}
    set: {criticals_when_down: false}
    do: ["suffer_wounds(A, 1)"]
    state: {A.unhealed: 0}
  too much strain fells without a critical:
    sides: {crew: {A: smuggler}}
    do: ["suffer_strain(A, 13)"]
    state: {A.out: true, A.unhealed: 0}
  or with one:
    sides: {crew: {A: smuggler}}
    set: {strain_brings_critical: true}
    do: ["suffer_strain(A, 13)"]
    dice: [46]
    state: {A.unhealed: 1}
  a rival takes strain as wounds and is defeated, while a nemesis tracks it:
    sides: {patrol: {S: stormtrooper_sergeant, H: bounty_hunter}}
    do: ["suffer_strain(S, 16)", "suffer_strain(H, 2)"]
    state: {S.wounds: 16, S.defeated: true, H.wounds: 0, H.strain: 2}
  unless everyone tracks it:
    sides: {patrol: {S: stormtrooper_sergeant}}
    set: {everyone_tracks_strain: true}
    do: ["suffer_strain(S, 2)"]
    state: {S.wounds: 0, S.strain: 2}
  each critical fells one minion:
    sides: {patrol: {T: {from: stormtrooper, size: 3}}}
    do: [suffer_critical(T), suffer_critical(T)]
    state: {T.members: 1}

  the mildest injuries:
    sides: {crew: {A: smuggler}}
    fight: {light_destiny: 1}
    do:
      - for: x in [minor_nick, sudden_jolt, off_balance, discouraging_wound, stinger, bowled_over]
        do: inflict(A, x)
    state:
      A.strain: 2
      A.weapon.name: fists
      fight.dark_destiny: 1
      count(A.prone): 1
      check_pool(A, cool): 1setback + 2proficiency + 1ability + 3difficulty
      A.unhealed: 6
  Stunned and Distracted spoil the next turn only:
    sides: {crew: {A: smuggler, B: smuggler}}
    do:
      - {for: "x in [A, B]", do: "inflict(x, stunned)"}
      - {for: "x in [A, B]", do: "inflict(x, distracted)"}
      - turn(B)
    state:
      "[allowance(A).actions, allowance(A).free, allowance(A).extra]": [0, 0, 2]
      "[allowance(B).actions, allowance(B).free]": [1, 1]
  Slowed Down acts in the side's last slot:
    sides: {crew: {A: {from: smuggler, initiative: [3, 0]}, B: {from: smuggler, initiative: [1, 0]}}}
    do: ["inflict(A, slowed_down)", round()]
    answers: ["B: take_cover", "A: take_cover"]
    state: {count(A.in_cover): 1, count(A.slowed): 0}
  three injuries each hamper two characteristics:
    sides: {crew: {A: {from: smuggler, count: 3}}}
    do: ["inflict(A_1, head_ringer)", "inflict(A_2, fearsome_wound)", "inflict(A_3, agonizing_wound)"]
    state:
      "[check_pool(A_1, x, 0).difficulty for x in [medicine, perception, cool, brawl]]": [1, 1, 0, 0]
      "[check_pool(A_2, x, 0).difficulty for x in [cool, vigilance, medicine, brawl]]": [1, 1, 0, 0]
      "[check_pool(A_3, x, 0).difficulty for x in [brawl, stealth, medicine, cool]]": [1, 1, 0, 0]
  Slightly Dazed, Scattered Senses, Hamstrung, Winded and Compromised:
    sides: {crew: {A: smuggler}}
    do: [{for: "x in [slightly_dazed, scattered_senses, hamstrung, winded, compromised]", do: "inflict(A, x)"}]
    state:
      check_pool(A, cool, 0, boosts=2): 1setback + 2proficiency + 1ability + 1difficulty
      allowance(A).free: 0
      A.can_strain: false
  Overpowered brings a second attack with the same pool:
    sides: {crew: {A: smuggler}, hunt: {H: bounty_hunter}}
    do: ["resolve_attack(A, H, 1proficiency)"]
    dice: [12, 76, 4]
    answers: ["A: critical_hit"]
    state: {H.wounds: 7, count(H.wide_open): 0}
  At the Brink, each action costs a strain:
    sides: {crew: {A: {from: smuggler, actions: 1}}}
    do: ["inflict(A, at_the_brink)", "use_skill(A, medicine, simple)"]
    dice: [1, 1]
    state: {A.strain: 1}
  a lost arm holds no rifle, and a lost leg does not stand:
    sides: {crew: {S: scout, A: {from: smuggler, maneuvers: 1}}}
    do: ["inflict(S, maimed)", "inflict(A, maimed)", stand_up(A)]
    answers: ["gm: arm", "gm: leg"]
    state: {"can_wield(S, S.weapon)": false, "check_pool(S, cool).setback": 1, count(A.prone): 1}
  Temporarily Lame, Blinded and Knocked Senseless:
    sides: {crew: {A: smuggler}}
    do: [{for: "x in [temporarily_lame, blinded, knocked_senseless]", do: "inflict(A, x)"}]
    state:
      "[allowance(A).actions, allowance(A).limit]": [0, 1]
      "[check_pool(A, x, 3).challenge for x in [brawl, perception]]": [2, 3]
  a Horrific Injury can lower any characteristic:
    sides: {crew: {A: smuggler}}
    do: [{for: "n in range(1, 6)", do: "inflict(A, horrific_injury)"}]
    dice: [1, 4, 7, 8, 9, 10]
    state:
      "[A.brawn, A.agility, A.intellect, A.cunning, A.willpower, A.presence]": [1, 2, 1, 2, 1, 2]
  healing undoes it, but not a Gruesome Injury, which stops at 1:
    sides: {crew: {A: smuggler}}
    do:
      - inflict(A, horrific_injury)
      - {for: "n in [1, 2]", do: "inflict(A, gruesome_injury)"}
      - {for: "n in [1, 2, 3]", do: heal_injury(A)}
    dice: [4, 1, 1]
    state: {A.agility: 3, A.brawn: 1, A.unhealed: 0}
  Bleeding Out goes on while one is down, with a critical five wounds past the threshold:
    sides: {crew: {A: {from: smuggler, wounds: 15}}}
    do: ["inflict(A, bleeding_out)", call_up(A), call_up(A)]
    dice: [36]
    state: {A.wounds: 17, A.strain: 2, A.ailments: [bleeding_out, head_ringer]}
  The End Is Nigh waits for the next round to end, and Dead does not:
    sides: {crew: {A: {from: smuggler, count: 3, initiative: [0, 0]}}}
    do: ["inflict(A_1, the_end_is_nigh)", round(), "inflict(A_2, the_end_is_nigh)", "inflict(A_3, dead)"]
    state: {A_1.dead: true, A_2.dead: false, A_3.dead: true}

  a stimpack brings an ally back at their threshold:
    sides: {crew: {S: {from: scout, engagement: 1, maneuvers: 2}, A: {from: smuggler, engagement: 1, wounds: 21}}}
    do: ["use_stimpack(S, A)", "use_stimpack(S, A)"]
    state: {A.wounds: 12, A.out: false, S.stimpacks: 1}
  Medicine heals an injury at its severity:
    sides: {crew: {S: {from: scout, actions: 1}}}
    do: ["inflict(S, hamstrung)", treat_injury(S)]
    dice: [[2, 1], [1], [1, 1]]
    state: {S.unhealed: 0, allowance(S).free: 1}
  after the fight strain eases and some injuries fade, though they still count:
    sides: {crew: {A: {from: smuggler, strain: 5, weapon.drained: true}}}
    do: ["inflict(A, hamstrung)", "inflict(A, temporarily_lame)", wind_down(A)]
    dice: [4, 2, 1]
    state: {A.strain: 2, A.ailments: [temporarily_lame], A.unhealed: 2, A.weapon.empty: false}
  a night heals one wound and all strain:
    sides: {crew: {A: {from: smuggler, wounds: 5, strain: 9, stimpacks_today: 2}}}
    do: [rest_a_night(A)]
    state: {A.wounds: 4, A.strain: 0, A.stimpacks_today: 0}
  a week heals seven, and allows a Resilience check:
    sides: {crew: {A: {from: smuggler, wounds: 9, injured: 1}}}
    do: [rest_a_week(A)]
    dice: [[2, 1], [1]]
    state: {A.wounds: 2, A.unhealed: 0}
