# How a fight hands called shots, bonuses and the rest to the rule `attack`.

remove: [modifiers.larger_attacker]

change:
  maneuvers:
    shoot:
      inputs:
        called: {type: location, default: nowhere, doc: "The part aimed at, if any."}
      effects:
        fire: {with: {called: called}}
    strike:
      inputs:
        called: {type: location, default: nowhere, doc: "The part aimed at, if any."}
      effects:
        swing: {with: {called: called}}
    punch:
      inputs:
        called: {type: location, default: nowhere, doc: "The part aimed at, if any."}
      effects:
        swing: {with: {called: called}}
    assault:
      inputs:
        called: {type: location, default: nowhere}
        bonus: {type: pool, default: 0, doc: Dice to split between aim and damage.}
        harder_by: {type: integer, default: 0}
        charge: {type: pool, default: 0, doc: The dice that a charge is worth.}
        shared_aim: {type: integer, default: 0}
        botch_under: {type: integer, default: 0}
      steps:
        outcome:
          with: {called: called, bonus: bonus, shared_aim: shared_aim, botch_under: botch_under}
        only_a_limb: >-
          limb_relief and outcome.location >= arm and outcome.injury > unhurt and not on_weapon
          and limb_wounds[suffered] > 0 and not weapon.on_stun and target.trauma < incapacitated
      effects:
        hurt: {when: previous and not only_a_limb}
        maim: {when: only_a_limb, do: "maim(target, outcome.location, suffered)"}
        follow_up: {when: outcome.hit and weapon.kind == ranged, give: on_target(source=target), to: actor}
        parried: {when: not outcome.hit and weapon.kind != ranged, do: "turn_aside(target, actor)"}
        botch: {when: outcome.location == ground, do: "damage_weapon(actor, damage)"}
    start_afresh:
      effects:
        firing_time: {set: actor.firing_time, to: 0}

modifiers:
  harder_attack:
    doc: What a maneuver adds to the difficulty of its attack.
    to: assault.difficulty
    when: harder_by != 0
    add: harder_by

maneuvers:
  damage_weapon:
    doc: The weapon in hand takes a blow.
    inputs: {damage: pool}
    effects:
      break: {set: actor.weapon.state, to: "max(value, object_damage(damage, actor.weapon.body, who=actor))"}
  attack_together:
    doc: >-
      Lead friends in one attack on one target, with their average skill and the group bonus. Each
      gives up a planned action. The leader's weapon does the damage.
    tags: [action]
    inputs:
      target: {type: fighter, default: "nearest_foe(actor, fight.fighters)"}
      people: {type: integer, default: 1000, min: 2, doc: "The most who join in, the leader included."}
    requires:
      can_speak: actor has no choked
      in_range: can_attack(actor, target) and actor.in_hand.ammo > 0
      has_help: count(helpers) > 0
    costs: {actor.actions: 1}
    steps:
      free: "[x for x in fight.fighters if x.side == actor.side and x.planned > 0 and x != actor]"
      willing: >-
        [x for x in free if x.in_hand.kind == actor.in_hand.kind and x.in_hand.ammo > 0
        and x != target and can_attack(x, target)]
      helpers: first(willing, people - 1)
      group: "[actor] + helpers"
      own: attack_code(actor, target, actor.in_hand)
      average: average_skill([attack_code(x, target, x.in_hand) for x in group])
    policy: if typical(own) + 3 < attack_difficulty(actor, target, actor.in_hand) then 2 else 0
    effects:
      join_in: {for: x in helpers, set: x.planned, to: value - 1}
      attack: {do: "assault(actor, target, actor.in_hand, average - own, bonus=group_bonus(count(group)))"}
      ammo: {for: x in group, when: x.in_hand.kind == ranged, set: x.weapon.ammo, to: value - 1}

examples:
  a called shot to the head, in a fight:
    sides:
      crew: {Ann: {from: civilian, blaster: 4D, weapon: blaster_pistol}}
      gang: {Cy: {from: civilian, place: 5}}
    do: ["shoot(Ann, Cy, called=head)"]
    dice: [[5, 5], [1, 1, 1, 1, 1], [2, 2]]
    state: {Cy.injury: stunned}
  a blow called to the torso costs a die:
    sides: {crew: {Ann: {from: civilian, weapon: knife}}, gang: {Cy: {from: civilian, place: 1, weapon: knife}}}
    do: ["strike(Ann, Cy, called=torso)"]
    dice: [[5], [2, 2, 2], [3, 3]]
    state: {Cy.injury: stunned}
  a thing has no head to hit:
    doc: A pistol is 30 centimetres, which costs 3D.
    sides:
      crew: {Ann: {from: civilian, blaster: 5D, weapon: blaster_pistol}}
      gang: {Cy: {from: civilian, place: 5, weapon: blaster_pistol}}
    do: ["shoot(Ann, Cy, at_weapon=true)"]
    dice: [[5, 5], [3, 3, 3, 3], [4, 4]]
    state: {Cy.weapon.state: light}
  two shoot as one, with their average skill and 1D:
    sides:
      crew:
        Ann: {from: civilian, blaster: 2D, weapon: blaster_rifle}
        Bo: {from: civilian, blaster: 4D, weapon: blaster_rifle}
      gang: {Cy: civilian}
    do: [attack_together(Ann)]
    dice: [[3, 3, 2], [4], [2], [1, 1, 1, 1, 1], [3, 4]]
    state: {Cy.injury: stunned, Bo.planned: 0, Bo.weapon.ammo: 99}
  a speeder is 3D easier to hit and 3D harder to hurt, and has no head:
    sides: {crew: {Ann: {from: civilian, weapon: blaster_rifle}}, patrol: {Speeder: patrol_speeder}}
    do: ["shoot(Ann, Speeder)"]
    dice: [[2, 2, 2, 2, 2], [3, 3, 3, 3, 3], [2, 2, 2, 2, 2]]
    state: {Speeder.state: light}
  armor wear adds up:
    sides: {patrol: {Trooper: stormtrooper}}
    do: ["wear_armor(Trooper, minimal)", "wear_armor(Trooper, light)"]
    state: {protection(Trooper.armor): 2D-3, "protection(Trooper.armor, energy=true)": 0}
