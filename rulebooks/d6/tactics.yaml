# How the computer fights. The policies lean on these, and none of them is a rule of the game.

rules:
  typical:
    doc: About what a code rolls.
    tags: [quiet]
    inputs: {code: pool}
    result: 3.5 * code.D + code.flat
  fighting_dice:
    doc: The whole dice that wounds, armor and damage leave a character for their weapon.
    tags: [quiet]
    inputs: {who: fighter}
    steps:
      skill: if who.weapon.kind == unarmed then who.brawling else weapon_skill(who, who.weapon) - who.armor.burden
    result: skill.D - who.wounds - damaged_object[who.state].loses.D
  wants_to_close:
    doc: Whether a foe is too far off to attack well, or too well covered for the dice that are left.
    tags: [quiet]
    inputs: {who: fighter, foe: fighter}
    steps:
      metres: distance(who, foe)
      too_well_covered: foe.cover > none and fighting_dice(who) <= cover_dice[foe.cover].D
    result: metres > reach and (not who.shooter or metres > who.weapon.medium or too_well_covered)
  worth_reacting:
    doc: Whether a dodge or parry, as an extra action, should beat the plain difficulty by enough.
    tags: [quiet]
    inputs: {who: fighter, code: pool, difficulty: integer}
    result: typical(code - 1D) >= difficulty + (if who.planned > 0 then 3 else 0)
  actions_wanted:
    doc: As many attacks as should still hit, up to three. Someone who cannot attack yet wants two actions.
    tags: [quiet]
    inputs: {who: fighter, foe: fighter}
    steps:
      needed: attack_difficulty(who, foe, who.weapon) + typical(cover_dice[foe.cover])
      to_spare: typical(attack_code(who, foe, who.weapon)) - needed
    result:
      cases:
        not can_attack(who, foe): 2
        who.armed: clamp(floor(to_spare / 3.5), 1, 3)
        else: 1
  medic_score:
    doc: About what someone rolls with a medpac on this patient.
    tags: [quiet]
    inputs: {who: fighter, patient: fighter}
    result: typical(skill_code(who, who.first_aid + who.medicine) - (if who == patient then 1D else 0))
  should_treat:
    doc: After a fight, a medpac is left to the best medic, who uses it if the difficulty is within a die of their usual roll.
    tags: [quiet]
    inputs: {who: fighter, patient: fighter, fighters: list of fighter}
    steps:
      score: medic_score(who, patient)
      others: "[x for x in fighters if x.side == who.side and not x.out and not x.vehicle]"
    result: >-
      patient.side == who.side and patient.injury > stunned and count(medpac_holders(who, fighters)) > 0
      and score + 3.5 >= medpac_difficulty(patient.injury, count(patient.treated))
      and all([score >= medic_score(x, patient) for x in others])

conditions:
  beaten:  # rulewright: ignore never-ends
    doc: "Has surrendered or fled, and is out of the fight."
    say: "{holder} gives up, and is out of the fight."
    say_ended: ""
    tags: [fleeting]

maneuvers:
  give_up:
    doc: Surrender, or flee. The computer does so when it has no dice left to fight with, or its vehicle is crippled.
    say: ""
    tags: [action, unlikely]
    costs: {actor.actions: 1}
    policy: if actor.state >= heavy or actor.wounds > 0 and fighting_dice(actor) < 1 then 20 else 0
    effects:
      leave: {give: beaten, to: actor}

examples:
  a marksman makes three attacks, and fewer against cover:
    formula: "[actions_wanted(bounty_hunter, civilian(place=20, cover=c)) for c in [none, half]]"
    expect: [3, 1]
  a trooper takes cover, and a thug runs at him:
    sides: {gang: {Thug: {from: thug, place: 0}}, patrol: {Trooper: stormtrooper}, crew: {Ann: {from: smuggler, place: 35}}}
    policies: true
    do: [turn(Trooper), turn(Thug)]
    state: {Trooper.cover: half, Thug.place: 15, Thug.planned: 1}
  a wounded trooper closes on a foe behind cover:
    formula: "[wants_to_close(stormtrooper(wounds=n), civilian(place=20, cover=half)) for n in [0, 1]]"
    expect: [false, true]
  a good fencer parries, and a poor one does not:
    sides:
      gang: {Thug: {from: civilian, weapon: knife, actions: 2}}
      crew: {Ann: {from: civilian, place: 1, weapon: knife}, Bo: {from: civilian, place: 1, weapon: knife, melee_parry: 4D}}
    policies: true
    do: ["strike(Thug, Ann)", "strike(Thug, Bo)"]
    dice: [[1, 2], [3, 3, 3], [1, 2]]
    state: {count(Ann.parrying): 0, count(Bo.parrying): 1}
  the wounded call on the Force:
    sides: {crew: {Ann: {from: civilian, blaster: 2D, weapon: blaster_rifle, wounds: 1, force_points: 1}}, gang: {Cy: civilian}}
    policies: true
    do: [turn(Ann)]
    dice: [1, 1, 1]
    state: {Ann.force_points: 0, Ann.weapon.ammo: 99}
  someone with no dice left gives up:
    sides: {crew: {Ann: {from: civilian, wounds: 2}}, gang: {Cy: civilian}}
    policies: true
    do: [turn(Ann)]
    state: {fight.over: true}
