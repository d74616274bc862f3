# Three invented spells, one for each thing that magic does with a die

ladders:
  spell:
    value: [flames, binding, mending]
    doc: The spells that a creature may know. Each casting takes the action and a slot.

constants:
  spell_range: {value: 30, doc: The feet that every spell reaches.}

rules:
  spell_dc:
    doc: The difficulty of a save against a creature's spells.
    inputs: {who: fighter}
    result: if who.spell_save_dc > 0 then who.spell_save_dc else 8 + who.proficiency + ability_bonus(who, who.magic)
  spell_targets:
    doc: The living whom a creature can reach with a spell, if it knows the spell.
    inputs: {who: fighter, spell: spell, everyone: list of fighter}
    result: "[x for x in everyone if spell in who.spells and not x.dead and gap(who, x) <= spell_range]"

maneuvers:
  cast_flames:
    doc: >-
      Flames burst on a foe within {= spell_range} feet, and do 3d6 fire damage to all within 5 feet of them, friends
      too. A Dexterity save halves it.
    tags: [action]
    say: "{actor} casts Flames on {caught}. It does {heat} fire damage."
    label: Cast Flames
    inputs:
      target:
        type: fighter
        from: "foes(actor, spell_targets(actor, flames, fight.fighters))"
        if_none: "They do not know this spell, or no foe is within its range."
    costs: {actor.actions: 1, actor.slots: 1}
    policy: if any([x.side == actor.side for x in caught]) then 0 else 8 * count(caught)
    steps:
      caught: {value: "[x for x in fight.fighters if gap(target, x) <= 5 and not x.dead]", tags: [area]}
      heat: {value: "roll_damage(3d6, fire, target=target, who=actor)", label: damage}
    effects:
      roll: {do: heat}
      burn: {for: victim in caught, do: "scorch(victim, heat, spell_dc(actor))"}
  scorch:
    doc: Someone who is caught in the flames makes a Dexterity save, for half damage.
    say: >-
      {actor} rolls a dexterity save against the flames: {saved.saved.total} against DC {dc}, {saved? a success, for
      half damage | a failure}.
    inputs: {heat: integer, dc: integer}
    steps:
      saved: saving_throw(actor, dexterity, dc)
      taken: damage_taken(actor, if saved then floor(heat / 2) else heat, fire)
    effects:
      wound: {when: taken > 0, do: "suffer(actor, taken)"}
  cast_binding:
    doc: A foe within {= spell_range} feet who fails a Wisdom save is paralyzed.
    tags: [action]
    say: >-
      {actor} casts Binding on {target}.
      {target} rolls a wisdom save against it: {saved.saved.total} against DC {dc}, {saved? a success | a failure}.
    label: Cast Binding
    inputs:
      target:
        type: fighter
        from: "foes(actor, spell_targets(actor, binding, fight.fighters))"
        if_none: "They do not know this spell, or no foe is within its range."
    costs: {actor.actions: 1, actor.slots: 1}
    policy: >-
      if target.able and target.hp >= 15 and actor.slots > 1 and paralyzed_state not in target.condition_immunities
      then 12 else 0
    steps:
      dc: spell_dc(actor)
      saved: saving_throw(target, wisdom, dc)
    effects:
      bind: {when: not saved, give: paralyzed(dc=dc), to: target}
  cast_mending:
    doc: Someone hurt, within {= spell_range} feet, regains 1d8 hit points plus the caster's bonus.
    tags: [action, aftercare]
    say: "{actor} casts Mending on {target == actor? themselves | {target}}. It heals {max(healing, 1)}."
    label: Cast Mending
    inputs:
      target:
        type: fighter
        from: "[x for x in within_reach if x.hp < x.max_hp]"
        if_none: "They do not know this spell, or nobody within its reach is hurt."
    costs: {actor.slots: 1, actor.actions: if fight.at_leisure then 0 else 1}
    policy: if target.side == actor.side and target.out and (target.in_peril or not fight.ceasefire) then 25 else 0
    steps:
      within_reach:
        cases:
          not fight.ceasefire: spell_targets(actor, mending, fight.fighters)
          else: "[x for x in fight.fighters if mending in actor.spells and not x.dead]"
      healing_dice: pool(1d8)
      healing: roll(healing_dice) + ability_bonus(actor, actor.magic)
    effects:
      mend: {do: "heal(target, max(healing, 1))"}

change:
  sheets:
    fighter:
      spells: {type: list of spell, default: "[]"}
      slots:
        type: integer
        default: slots_per_day
        min: 0
        doc: Castings left.
        aliases: [Slots left]
        say: "{new == 0? the last spell slot | {new} spell slot(s) left}"
      magic: {type: ability, default: intelligence, doc: The ability behind its spells., aliases: [Spellcasting ability]}
      slots_per_day: {type: integer, default: 0, min: 0, doc: Castings after a long rest., aliases: [Slots, Spell slots]}
      full_slots:
        type: integer
        default: max(slots, slots_per_day)
        tags: [quiet]
        doc: What a long rest brings back, where only `slots` was given.
      spell_save_dc: {type: integer, default: 0, doc: "As printed, or 0 to have it worked out.", aliases: [Spell DC]}

examples:
  one roll of flames is halved by each save:
    sides:
      heroes: {Mage: {from: mage, place: 10}}
      monsters: {Slow: orc, Quick: orc}
    do: ["cast_flames(Mage, Slow)"]
    dice: [[3, 4, 4], [12], [13]]
    state: {Slow.hp: 5, Quick.hp: 11, Mage.slots: 1}
  the bound lose their turns until they save:
    sides:
      heroes: {Priest: {from: priest, place: 10}}
      monsters: {Orc: orc}
    do: ["cast_binding(Priest, Orc)", turn(Orc), turn(Orc)]
    policies: true
    dice: [12, 12, 13]
    state: {Orc.place: 40, count(Orc.paralyzed): 0}
  the priest mends a fallen friend first:
    sides:
      heroes: {Priest: priest, Mage: {from: mage, hp: 0, failures: 2}}
      monsters: {Orc: orc}
    do: [turn(Priest)]
    policies: true
    dice: [4]
    state: {Mage.hp: 7, Mage.failures: 0}
