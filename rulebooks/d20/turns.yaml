# Initiative, moving and acting. A turn has one move and one action, and a round one reaction.

constants:
  starting_gap: {value: 40, doc: "Feet between the sides, unless an encounter places them."}

rules:
  gap:
    doc: The feet between two creatures.
    inputs: {one: fighter, other: fighter}
    result: abs(one.place - other.place)
  foes:
    doc: Those of other sides who are still standing.
    inputs: {who: fighter, everyone: list of fighter}
    result: "[x for x in everyone if x.side != who.side and not x.out]"
  crowded:
    doc: Whether a foe who can fight is within 5 feet.
    inputs: {who: fighter, everyone: list of fighter}
    result: any([gap(who, x) <= 5 and x.able for x in foes(who, everyone)])
  feet_toward:
    doc: How far to go toward someone. That is into range if they are out of it, and otherwise up to them.
    inputs: {who: fighter, other: fighter}
    steps:
      near_enough: if gap(who, other) > who.reach then who.reach else 5
    result: clamp(gap(who, other) - near_enough, 0, floor(who.movement / foot_cost(who)))
  foot_cost:
    doc: The movement that each foot takes. Crawling costs double.
    inputs: {who: fighter}
    result: if who has prone then 2 else 1

conditions:
  disengaged:
    doc: Moving away provokes no opportunity attacks, for the rest of this turn.
    until:
      # rulewright: ignore anyones-event
      next_turn: {before: turn}

maneuvers:
  roll_initiative:
    doc: A Dexterity check, made once, for a place in the order of turns.
    tags: [on_joining]
    steps:
      natural: natural_roll(purpose=initiative_roll, who=actor)
      bonus: roll_bonus(ability_bonus(actor, dexterity), initiative_roll, who=actor)
    effects:
      note: {set: actor.initiative, to: natural + bonus}
  move:
    doc: Move toward someone, or away with a negative number of `feet`.
    tags: [action]
    inputs:
      toward: {type: fighter, from: "if actor.movement > 0 then fight.fighters - [actor] else []"}
      feet: {type: integer, default: "feet_toward(actor, toward)"}
    costs:
      actor.movement: abs(feet) * foot_cost(actor)
    policy: if feet > 0 and needs_to_close and toward in enemies then 2 + 1 / gap(actor, toward) else 0
    steps:
      enemies: foes(actor, fight.fighters)
      needs_to_close: all([gap(actor, x) > actor.reach for x in enemies])
    effects:
      go: {do: "go_to(actor, actor.place + (if toward.place < actor.place then -feet else feet))"}
  go_to:
    doc: The movement itself, which an opportunity attack can interrupt.
    tags: [quiet]
    inputs: {place: integer}
    requires:
      standing: not actor.out
    effects:
      arrive: {set: actor.place, to: place}
  stand:
    doc: Get up, for half a turn's movement.
    tags: [action]
    requires:
      prone: actor has prone
    costs:
      actor.movement: floor(actor.speed / 2)
    policy: 30
    effects:
      rise: {end: actor.prone}
  dash:
    doc: Spend the action to move as far again.
    tags: [action]
    costs: {actor.actions: 1}
    policy: if actor.movement == 0 then 1 else 0
    effects:
      run: {set: actor.movement, to: value + actor.speed}
  disengage:
    doc: Spend the action to move away safely.
    tags: [action]
    costs: {actor.actions: 1}
    effects:
      slip: {give: disengaged, to: actor}
  dodge:
    doc: Spend the action on being hard to hit.
    tags: [action]
    costs: {actor.actions: 1}
    policy: 1 / 2
    effects:
      weave: {give: dodging, to: actor}
  shove:
    doc: Knock a foe prone, by beating their Strength or Dexterity check with one of Strength.
    tags: [action]
    inputs:
      target: {type: fighter, from: "[x for x in foes(actor, fight.fighters) if gap(actor, x) <= 5]"}
    costs: {actor.actions: 1}
    steps:
      push: natural_roll(who=actor) + roll_bonus(ability_bonus(actor, strength), who=actor)
      balance: max(ability_bonus(target, strength), ability_bonus(target, dexterity))
      footing: natural_roll(who=target) + roll_bonus(balance, who=target)
    effects:
      topple: {when: not target.able or push > footing, give: prone, to: target}
  strike:
    doc: Spend the action on an attack. The dying can be attacked too.
    tags: [action]
    inputs:
      target: {type: fighter, from: "[x for x in fight.fighters if x.side != actor.side and not x.dead]"}
      weapon:
        type: weapon
        default: first([w for w in actor.weapons if gap(actor, target) <= w.range] + actor.weapons)
        from: actor.weapons
    requires:
      in_range: {value: "gap(actor, target) <= weapon.range", doc: The target's place is too far off.}
    costs: {actor.actions: 1}
    policy:
      cases:
        target.out: 0
        awkward: 8 + 1 / target.hp
        else: 10 + 1 / target.hp
    steps:
      awkward: weapon.range > 5 and crowded(actor, fight.fighters)
    effects:
      attack: {do: "make_attack(actor, target, weapon)"}
  opportunity_attack:
    doc: Spend the round's reaction to strike a foe who is leaving one's reach.
    before: go_to
    requires:
      foe: event.actor.side != actor.side and actor.able
      leaving: gap(actor, event.actor) <= 5 and abs(event.place - actor.place) > 5
      careless: event.actor has no disengaged
      armed: count(melee_weapons) > 0
    costs: {actor.reactions: 1}
    policy: 1
    steps:
      melee_weapons: "[w for w in actor.weapons if w.range <= 5]"
    effects:
      attack: {do: "make_attack(actor, event.actor, first(melee_weapons))"}
  make_attack:
    doc: Roll an attack, and deal its damage.
    tags: [quiet]
    inputs: {target: fighter, weapon: weapon}
    steps:
      close: gap(actor, target) <= 5
      blow: weapon_attack(actor, target, weapon, close, crowded(actor, fight.fighters))
      taken: damage_taken(target, blow.damage, weapon.kind)
    effects:
      wound: {when: taken > 0, do: "suffer(target, taken, blow.critical, weapon.venom)"}

change:
  sheets:
    fighter:
      place: {type: integer, default: starting_gap * (side_number - 1), doc: Feet along the field.}
      initiative: {type: integer, default: 0, doc: A Dexterity check made as the fight starts.}
      movement: {type: integer, default: speed, tags: [quiet], doc: Feet left this turn.}
      actions: {type: integer, default: 1, tags: [quiet]}
      reactions: {type: integer, default: 1, tags: [quiet]}
      reach: {is: "max([5] + [w.range for w in weapons])", tags: [quiet], doc: Its longest range.}
      able: {is: not out and count(paralyzed) == 0, tags: [quiet], doc: Whether it can move and act.}
  maneuvers:
    round:
      doc: The highest initiative goes first, with ties to Dexterity. A round is six seconds.
      steps:
        order: "[x for x in fight.fighters by [-x.initiative, -x.dex]]"
        seconds: 6
      effects:
        initiative: {before: sort, when: fight.round == 1, for: who in fight.fighters, do: roll_initiative(who)}
    turn:
      effects:
        new_movement: {set: actor.movement, to: actor.speed, before: act}
        new_action: {set: actor.actions, to: 1, before: act}
        new_reaction: {set: actor.reactions, to: 1, before: act}
        act: {when: actor.able}
        break_free:
          for: hold in actor.paralyzed
          when: saving_throw(actor, wisdom, hold.dc)
          end: hold

examples:
  initiative is rolled once, and adds Dexterity:
    sides:
      heroes: {Warrior: warrior}
      monsters: {Goblin: goblin}
    do: [round(), round()]
    dice: [10, 10]
    state: {fight.order: "[Goblin, Warrior]", Goblin.initiative: 12, fight.time: 12}
  a dash doubles the move:
    sides:
      heroes: {Warrior: warrior}
      monsters: {Orc: {from: orc, place: 100}}
    do: [turn(Warrior)]
    policies: true
    state: {Warrior.place: 60}
  standing up takes half of it:
    sides:
      heroes: {Warrior: {from: warrior, prone: 1}}
      monsters: {Orc: orc}
    do: [stand(Warrior), "move(Warrior, Orc)"]
    state: {Warrior.place: 15, count(Warrior.prone): 0}
  a shove knocks prone:
    sides:
      heroes: {Warrior: warrior}
      monsters: {Goblin: {from: goblin, place: 5}}
    do: ["shove(Warrior, Goblin)"]
    dice: [10, 10]
    state: {count(Goblin.prone): 1}
  a dodge spoils an arrow:
    sides:
      heroes: {Warrior: warrior}
      monsters: {Goblin: goblin}
    do: [dodge(Warrior), turn(Goblin)]
    answers: ["Goblin: strike"]
    dice: [19, 5]
    state: {Warrior.hp: 20}
  a goblin who runs from a sword does not get away:
    sides:
      heroes: {Warrior: warrior}
      monsters: {Goblin: {from: goblin, place: 5}}
    do: ["move(Goblin, Warrior, -30)"]
    answers: ["Warrior: opportunity_attack"]
    dice: [8, 3]
    state: {Goblin.dead: true, Goblin.place: 5, Warrior.reactions: 0}
  but one who disengages does:
    sides:
      heroes: {Warrior: warrior}
      monsters: {Goblin: {from: goblin, place: 5}}
    do: [disengage(Goblin), "move(Goblin, Warrior, -30)"]
    policies: true
    state: {Goblin.place: 35, Warrior.reactions: 1}
  a sword does not reach across the field:
    sides:
      heroes: {Warrior: warrior}
      monsters: {Goblin: goblin}
    do: ["strike(Warrior, Goblin)"]
    state: {Warrior.actions: 1}
  left to its policy, an archer comes no nearer than its range:
    sides:
      heroes: {Warrior: warrior}
      monsters: {Goblin: {from: goblin, place: 100}}
    do: [turn(Goblin)]
    policies: true
    dice: [2]
    state: {Goblin.place: 80}
  and with a foe at its elbow, it draws its sword on that foe:
    sides:
      heroes: {Warrior: warrior, Mage: {from: mage, place: -20}}
      monsters: {Goblin: {from: goblin, place: 5}}
    do: [turn(Goblin)]
    policies: true
    dice: [15, 3]
    state: {Warrior.hp: 15, Mage.hp: 11}
