# Damage, dying and death saves

ladders:
  death_result:
    value: [two_failures, failure, success, revival]
    doc: What one death save comes to.

constants:
  death_saves_needed: {value: 3, doc: "The successful death saves that leave a hero stable, and the failed ones that kill."}

tables:
  death_saves:
    doc: >-
      A death save is a bare d20. It counts as a success, a failure or two failures, and a revival wakes the hero with 1
      hit point.
    key: integer
    value: death_result
    rows:
      1: two_failures
      2-9: failure
      10-19: success
      20: revival

rules:
  death_save:
    doc: The roll that a dying hero makes each turn. No bonus makes or mends a natural 1 or 20.
    inputs:
      who: {type: fighter, default: fighter(), doc: Whose roll it is.}
    steps:
      natural: natural_roll(purpose=death_roll, who=who)
      total: natural + roll_bonus(0, death_roll, who=who)
    result:
      cases:
        natural <= 1 or natural >= 20: death_saves[natural]
        else: death_saves[clamp(total, 2, 19)]

maneuvers:
  suffer:
    doc: >-
      Lose hit points. At 0 a monster dies and a hero falls, unless the damage left over matches their
      full hit points and kills outright. Damage to the fallen is a failed death save, or two if critical.
    say: >-
      {venom > 0? {actor} rolls a constitution save against the venom: {venom_save.saved.total} against DC {venom},
      {venom_save? a success | a failure}.}
    inputs:
      amount: {type: integer, tags: [harm]}
      critical: {type: boolean, default: false}
      venom: {type: integer, default: 0, doc: "The DC of a save against poison, or 0."}
    steps:
      who: {value: actor, tags: [quiet], doc: Who is hurt.}
      fatal: amount >= who.hp + (if who.hero then who.max_hp else 0)
      envenomed: venom > 0 and not actor.out and poison not in actor.immune
      venom_save: {value: "saving_throw(actor, constitution, venom)", label: saving throw against the venom}
    effects:
      # Hit points go before life does, so a house rule that keeps someone standing keeps them alive.
      overwhelm: {when: fatal, set: actor.hp, to: "min(value, 0)", tags: [essential]}
      die:
        when: fatal and actor.hp <= 0
        set: actor.dead
        to: true
        say: "{actor.hero? The damage is so great that {actor} dies outright. | {actor} dies.}"
      worsen:
        when: actor.out and amount > 0 and not fatal
        do: "weaken(actor, if critical then 2 else 1)"
        say: >-
          For the fallen, {critical? a critical hit counts as two failed death saves | a wound counts as a failed death
          save}.
      lose: {when: amount > 0 and (actor.hp <= 0 or not fatal), set: actor.hp, to: value - amount, tags: [essential]}
      fall: {when: actor.out and not actor.dead, give: prone, to: actor, say: ""}
      sicken: {when: envenomed and not venom_save, give: poisoned, to: actor}
  cling_to_life:
    doc: >-
      A dying hero's turn is a death save. With {= death_saves_needed} successes they are stable, and with {=
      death_saves_needed} failures they die.
    say: >-
      {actor} rolls a death save:
      {fate == revival or fate == two_failures? {fate.natural == 1 or fate.natural == 20? a natural {fate.natural} |
      {fate.total}}, which
      {fate == revival? brings them round | counts as two failures}
      | {fate.total} against DC {min([n for n in range(1, 19) if death_saves[n] >= success] + [20])}, a {fate}}.
    steps:
      fate: death_save(who=actor)
    effects:
      slip: {when: fate <= failure, do: "weaken(actor, if fate == two_failures then 2 else 1)"}
      rally: {when: fate == success, set: actor.successes, to: value + 1}
      settle: {when: actor.stable, set: actor.failures, to: 0}
      wake: {when: fate == revival, do: "heal(actor, 1)"}
  weaken:
    doc: >-
      A dying hero marks failed death saves, and dies at {= death_saves_needed}. Someone who was stable starts dying
      again.
    say: ""
    inputs: {count: integer}
    effects:
      unsettle: {when: actor.stable, set: actor.successes, to: 0}
      mark: {set: actor.failures, to: value + count}
      die: {when: actor.failures >= death_saves_needed, set: actor.dead, to: true}
  heal:
    doc: Regain hit points, which wakes the dying and clears their death saves.
    say: ""
    inputs:
      amount: {type: integer, tags: [healing]}
    requires:
      alive: {value: not actor.dead, doc: The dead cannot be healed.}
    steps:
      who: {value: actor, tags: [quiet], doc: Who is healed.}
    effects:
      mend: {when: amount > 0, set: actor.hp, to: value + amount, tags: [essential]}
      clear_successes: {when: who.hp > 0, set: actor.successes, to: 0}
      clear_failures: {when: who.hp > 0, set: actor.failures, to: 0}

change:
  sheets:
    fighter:
      hero:
        type: boolean
        default: player != '' or character_class != ''
        doc: Only heroes make death saves. Anyone with a player or a class is one.
        aliases: [PC, Player character]
        tags: [for_members]
      player: {type: text, default: "", aliases: [Player name]}
      character_class: {type: text, default: "", doc: It brings no features of its own., aliases: [Class, Class & level]}
      successes:
        type: integer
        default: 0
        doc: Death saves made.
        say: "{new > old? {actor} has {new} of the {death_saves_needed} successes needed.}"
      failures:
        type: integer
        default: 0
        doc: Death saves failed.
        say: "{new > old? {actor} has {min(new, death_saves_needed)} of the {death_saves_needed} failures that kill.}"
      stable:
        is: successes >= death_saves_needed
        doc: "Still down, but no longer dying."
        say: "{new? {actor} is stable. | {actor.out and not actor.dead? {actor} is dying again.}}"
      dead: {type: boolean, default: false, tags: [death], say: "{actor} {new? dies | lives again}."}
      in_peril: {is: previous or (hero and out and not dead and not stable)}
  maneuvers:
    roll_initiative:
      effects:
        fresh_start:
          doc: Whoever was put back on their feet by hand leaves their death saves behind.
          when: actor.failures + actor.successes > 0 and actor.hp > 0 and not actor.dead
          do: heal(actor, 0)
          tags: [gm]
    call_up:
      effects:
        save:
          before: go
          when: actor.out and actor.hero and not actor.dead and not actor.stable
          do: cling_to_life(actor)

examples:
  someone who joins a fight on their feet has no death saves:
    sides:
      heroes: {Mage: {from: mage, hp: 1, failures: 3}, Priest: {from: priest, hp: 0, failures: 2}}
      monsters: {Orc: orc}
    do: [roll_initiative(Mage), roll_initiative(Priest)]
    dice: [10, 10]
    state: {Mage.hp: 1, Mage.failures: 0, Priest.failures: 2}
  three successes stabilize, and then no more are rolled:
    sides:
      heroes: {Mage: {from: mage, hp: 0}}
      monsters: {Orc: orc}
    do: [{for: "n in range(1, 5)", do: call_up(Mage)}]
    dice: [10, 9, 15, 19]
    state: {Mage.stable: true, Mage.failures: 0, Mage.dead: false}
  a natural 1 is two of the three failures that kill:
    sides:
      heroes: {Mage: {from: mage, hp: 0}}
      monsters: {Orc: orc}
    do: [call_up(Mage), call_up(Mage)]
    dice: [1, 9]
    state: {Mage.dead: true}
  a natural 20 wakes with 1 hit point:
    sides:
      heroes: {Mage: {from: mage, hp: 0, failures: 2}}
      monsters: {Orc: orc}
    do: [call_up(Mage)]
    dice: [20]
    state: {Mage.hp: 1, Mage.failures: 0}
  a critical hit on the stable is two failures:
    sides:
      heroes: {Mage: {from: mage, hp: 0, successes: 3}}
      monsters: {Orc: orc}
    do: ["suffer(Mage, 4, true)"]
    state: {Mage.stable: false, Mage.failures: 2}
  twice full hit points kill outright, and one less only fells:
    sides:
      heroes: {Lucky: mage, Unlucky: mage}
      monsters: {Orc: orc}
    do: ["suffer(Lucky, 21)", "suffer(Unlucky, 22)"]
    state: {Lucky.dead: false, count(Lucky.prone): 1, Unlucky.dead: true}
  a spider's bite poisons on a failed save:
    sides:
      heroes: {Mage: mage}
      monsters: {Spider: {from: giant_spider, place: 5}}
    do: ["strike(Spider, Mage, first(Spider.weapons))"]
    dice: [7, 2, 10]
    state: {Mage.hp: 6, count(Mage.poisoned): 1}
  the dead stay out of the fight, whatever their hit points:
    sides:
      heroes: {Mage: mage}
      monsters: {Orc: orc}
    do: ["suffer(Orc, 16)", {set: Orc.hp, to: 5}]
    state: {Orc.out: true, fight.over: true}
