# Falling in a fight, and being saved

constants:
  rounds_to_stabilize: {value: 3, doc: The full rounds that someone lasts after the one they fall in.}
  miracle_stabilizes: {value: true, doc: Whether a moon on the death roll also stops the countdown.}
  health_when_stabilized: {value: 0, doc: The health that a healing item leaves a dying character with.}
  enemies_roll_for_death: {value: false, doc: "Whether enemies get the death roll, and do not simply die.", tags: [gm]}

conditions:
  dying:
    doc: "Unless stabilized within {= rounds_to_stabilize} full rounds, the character dies for good."
    say: "{holder} is dying, and must be stabilized within {rounds_to_stabilize} round(s)."
    say_ended: ""
    until:
      too_late: {after: [round, aftermath_round], times: rounds_to_stabilize}
    then:
      perish: {set: holder.dead, to: true, say: "Help comes too late, and {holder} dies."}

maneuvers:
  fall:
    doc: Whoever falls to 0 health makes the death roll.
    say: >-
      {gets_roll? The death roll shows {fate.fate.moon? a moon | {fate.fate.skull? a skull | {fate.fate.stars} star(s)}}:
      {fate == miracle? a miracle | {fate == unscathed? no lasting harm | {fate == worst? the worst loss of all
      | a {fate == semi_significant? semi-significant | {fate}} loss
      {losses[fate.fate.stars].loss == fate? , such as {losses[fate.fate.stars].such_as}}}}}
      {spared? , and {actor} will live}.}
    steps:
      gets_roll: actor.player_character or enemies_roll_for_death
      fate: {value: death_roll(who=actor), label: death roll}
      spared: fate == miracle and miracle_stabilizes
    effects:
      die: {when: not gets_roll, set: actor.dead, to: true}
      maim: {when: gets_roll, set: actor.losses, to: "value + [fate]", say: ""}
      bleed: {when: gets_roll and not spared, give: dying, to: actor}
  stabilize:
    doc: Spend the action and a healing item on someone beside you who is dying. After the fight, anyone is near enough.
    say: "{actor} stabilizes {target}."
    tags: [action, aftercare]
    inputs:
      target:
        if_none: Nobody within reach is dying.
        type: fighter
        from: >-
          [x for x in (if fight.ceasefire then fight.fighters - [actor] else fallen_near(actor, fight.fighters))
          if x has dying and not x.dead]
    costs: {actor.actions: if fight.ceasefire then 0 else 1, actor.bandages: 1}
    policy: if target.side == actor.side then 18 else 0
    effects:
      save: {end: target.dying}
      revive: {set: target.health, to: "max(value, healing_to(target, health_when_stabilized))"}

change:
  sheets:
    fighter:
      player_character:
        type: boolean
        default: true
        aliases: [PC]
        tags: [for_members]
        doc: A player character gets the death roll at 0 health, where anyone else dies.
      bandages:
        type: integer
        default: 1
        min: 0
        aliases: [Healing Items, Medpacs]
        doc: Healing items of any kind.
        say: "{new} healing item(s) left"
      losses: {type: list of loss, default: "[]", aliases: [Injuries], doc: The result of each death roll so far.}
      dead: {type: boolean, default: false, tags: [death], say: "{actor} {new? dies | is alive again}."}
      out:
        is: previous or dead
        say: >-
          {not new? {actor} is back in the fight. | {not actor.dead and (actor.player_character or enemies_roll_for_death
          or actor.health > 0)? {actor} is out of the fight.}}
    fight:
      over:
        is: previous and not any([x has dying and not x.dead and x.side in sides_standing for x in fighters])
        doc: The winners play on while one of their own is dying.
  maneuvers:
    suffer:
      requires:
        not_dead: not actor.dead
      effects:
        drop: {when: actor.health == 0, do: fall(actor)}

examples:
  two stars cost a hand, and the character lasts two rounds:
    sides:
      crew: {Pilot: smuggler, Friend: smuggler}
      patrol: {Trooper: stormtrooper}
    fight: {round: 1}
    do: ["suffer(Pilot, 9)", round(), round()]
    dice: [2, 1, 2, 2, 2]
    state: {Pilot.health: 0, Pilot.losses: [semi_significant], Pilot.dead: false}
  but not three, even when the enemy is beaten:
    sides:
      crew: {Pilot: smuggler, Friend: smuggler}
      patrol: {Trooper: stormtrooper}
    fight: {round: 1}
    do: ["suffer(Pilot, 5)", "suffer(Trooper, 3)", encounter()]
    dice: [2, 1, 2, 2, 2]
    state: {Pilot.dead: true, Trooper.dead: true, fight.round: 4}
  a friend walks over with a bandage:
    sides:
      crew: {Pilot: smuggler, Friend: {from: smuggler, y: 5}}
      patrol: {Trooper: {from: stormtrooper, health: 0}}
    fight: {round: 1}
    do: ["suffer(Pilot, 5)", round(), round(), round()]
    policies: true
    dice: [2, 1, 2, 2, 2]
    state: {Pilot.dead: false, Pilot.health: 0, Friend.bandages: 0}
  a moon leaves the character whole and stable:
    sides:
      crew: {Pilot: smuggler}
      patrol: {Trooper: stormtrooper}
    do: ["suffer(Pilot, 5)"]
    dice: [1, 1, 2, 2, 2]
    state: {Pilot.losses: [miracle], count(Pilot.dying): 0}
  a table may roll for enemies, and let a moon spare only the limb:
    set: {enemies_roll_for_death: true, miracle_stabilizes: false}
    sides:
      crew: {Pilot: smuggler}
      patrol: {Trooper: stormtrooper}
    do: ["suffer(Trooper, 3)"]
    dice: [1, 1, 2, 2, 2]
    state: {Trooper.dead: false, count(Trooper.dying): 1}
  the dead stay out of the fight, whatever their health:
    sides:
      crew: {Pilot: smuggler}
      patrol: {Trooper: {from: stormtrooper, x: 4}}
    do: ["suffer(Trooper, 3)", {set: Trooper.health, to: 3}, call_up(Trooper)]
    policies: true
    state: {Trooper.out: true, fight.over: true, Pilot.health: 5}
  and are past hurting or saving:
    sides:
      crew: {Pilot: {from: smuggler, dead: true, dying: 1}, Friend: {from: smuggler, y: 2}}
      patrol: {Trooper: {from: stormtrooper, health: 0}}
    do: ["suffer(Pilot, 5)", turn(Friend)]
    policies: true
    state: {count(Pilot.losses): 0, Friend.bandages: 1, fight.over: true}
