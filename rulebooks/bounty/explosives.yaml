# Explosives on the grid

constants:
  throwing_range: {value: 4, doc: The squares that an explosive can be thrown. This figure is our own.}

sheets:
  explosive:
    doc: Something that is thrown once. It does not count as a type of weapon.
    damage: {type: integer, default: blast_damage, aliases: [Base Damage], doc: Its base damage.}
    radius: {type: integer, default: 1, doc: The squares that it spreads each way. 1 is 3 by 3.}

roster:
  grenade: {sheet: explosive, doc: The basic explosive.}
  thermal_detonator: {sheet: explosive, doc: "A rare explosive, bigger than a grenade.", damage: 4, radius: 2}

rules:
  within_blast:
    doc: Whether a square that lies so many across and down from an explosive is caught.
    inputs: {bomb: explosive, across: integer, down: integer}
    result: max(abs(across), abs(down)) <= bomb.radius

maneuvers:
  throw:
    doc: >-
      Roll Agility to throw an explosive at a square up to {= throwing_range} away. It hurts friend and foe alike, and
      clears away half cover. Cover counts if it is beside the victim, on a side toward that square. Power adds stars, a
      moon's twist falls on every foe who is caught, and a skull's on the thrower.
    say: >-
      {actor} throws a {bomb} at the square {x} across and {y} down: {rolled.stars} star(s){blast_adds_stars? , on top of
      its {bomb.damage} damage}{rolled.moon? , with a moon}{rolled.skull? , with a skull}.
      {count(caught) == 0? The blast catches nobody.}
    tags: [action]
    inputs:
      bomb: {type: explosive, from: actor.explosives, if_none: They have no explosives.}
      x: {type: integer, default: "blast_site(actor, bomb, fight.fighters).x"}
      y: {type: integer, default: "blast_site(actor, bomb, fight.fighters).y"}
      power: {type: integer, default: 0, min: 0, doc: Points of Power spent on it.}
    requires:
      in_range: {value: "distance(x - actor.x, y - actor.y) <= throwing_range", doc: That square is too far off.}
    costs: {actor.actions: 1, actor.power: power}
    policy: 15 * blast_worth(actor, bomb, x, y, fight.fighters)
    steps:
      rolled: {value: "check(points_in(actor, agility), power, who=actor)", label: Agility roll for the throw}
      luck: moon_twist(rolled)
      mishap: skull_twist(rolled)
      enemies: foes(actor, caught)
      caught:
        value: "[f for f in fight.fighters if not f.out and within_blast(bomb, f.x - x, f.y - y)]"
        tags: [area]
      struck: "[b for b in fight.blocks if within_blast(bomb, b.x - x, b.y - y)]"
    effects:
      use_up: {set: actor.explosives, to: "value - [bomb]", say: ""}
      roll: {do: rolled}
      moon: {for: victim in enemies, when: luck in twists_that_harm, do: "befall(victim, luck, actor)"}
      hurt:
        for: victim in caught
        do: take_blast(victim, bomb, x, y)
        with:
          stars: rolled.stars
          exposed: victim in enemies and luck in ignores_cover
          thrower: actor
      clear:
        set: fight.blocks
        to: value - [b for b in struck if cover_effects[b.cover].fragile]
        say: "The blast clears away {count(value - fight.blocks)} square(s) of cover."
      skull: {when: mishap in twists_that_harm, do: "befall(actor, mishap, first(enemies + [actor]))"}
  take_blast:
    doc: Whoever an explosive catches loses health, less what their cover stops.
    say: >-
      {exposed and cover_from(actor, x, y, fight.blocks, burst=true) != none? The moon takes the blast past {actor}'s
      cover.}
      {shelter != none and not (blast_clears_cover_first and cover_effects[shelter].fragile)? {actor}'s {shelter} cover
      stops {cover_effects[shelter].stops} of the blast.}
    tags: [quiet]
    inputs:
      bomb: explosive
      x: integer
      y: integer
      stars: integer
      exposed: boolean
      thrower: {type: fighter, default: fighter()}
    steps:
      shelter: if exposed then none else cover_from(actor, x, y, fight.blocks, burst=true)
    effects:
      hurt: {do: "suffer(actor, blast(stars, shelter, bomb.damage, target=actor, who=thrower))"}

change:
  sheets:
    fighter:
      explosives:
        type: list of explosive
        default: "[]"
        aliases: [Grenades]
        printed_as: ["{count} means name='grenade'", "{name} x{count}", "{count} {x|} {name}"]
        say: "{actor} now has {count(new)} explosive(s)."

examples:
  a grenade hurts everyone in three squares by three, and destroys rubble but no wall:
    sides:
      crew:
        Hunter: {from: bounty_hunter, x: 1, y: 1}
        Friend: {from: smuggler, x: 6, y: 2}
      gang:
        Near: {from: enforcer, x: 5, y: 1}
        Far: {from: enforcer, x: 7, y: 1}
    fight: {blocks: "[block(x=4, y=1), block(x=4, y=0, cover=full), block(x=3, y=1)]"}
    do: ["throw(Hunter, first(Hunter.explosives), 5, 1)"]
    dice: [2, 2, 2]
    state:
      "[Near.health, Friend.health, Far.health]": [2, 1, 6]
      "[[b.x, b.y] for b in fight.blocks]": [[4, 0], [3, 1]]
      count(Hunter.explosives): 0
  a grenade on the far side of cover does one less for rubble, and two for a wall:
    sides:
      crew: {Hunter: {from: bounty_hunter, x: 2, y: 2}}
      gang:
        Rubble: {from: enforcer, x: 6, y: 1}
        Wall: {from: enforcer, x: 6, y: 3}
        Wrong_side: {from: enforcer, x: 4, y: 2}
    fight: {blocks: "[block(x=5, y=1), block(x=5, y=3, cover=full), block(x=3, y=2, cover=full)]"}
    do: ["throw(Hunter, grenade, 5, 2)"]
    dice: [7, 2, 2]
    state: {"[Rubble.health, Wall.health, Wrong_side.health]": [4, 5, 3]}
  rubble softens a grenade that lands on it:
    sides:
      crew: {Hunter: bounty_hunter}
      gang: {Enforcer: {from: enforcer, x: 5}}
    fight: {blocks: "[block(x=4, y=1)]"}
    do: ["throw(Hunter, grenade, 4, 1)"]
    dice: [7, 2, 2]
    state: {Enforcer.health: 4, count(fight.blocks): 0}
  rubble softens the wider blast that destroys it:
    sides:
      crew: {Hunter: {from: bounty_hunter, explosives: "[thermal_detonator]"}}
      gang: {Enforcer: {from: enforcer, x: 7}}
    fight: {blocks: "[block(x=6, y=1)]"}
    do: ["throw(Hunter, first(Hunter.explosives), 5, 1)"]
    dice: [7, 2, 2]
    state: {Enforcer.health: 3, count(fight.blocks): 0}
  Power adds a star to a throw, and a moon gets past a wall:
    sides:
      crew: {Hunter: bounty_hunter}
      gang: {Enforcer: {from: enforcer, x: 7}}
    fight: {blocks: "[block(x=6, y=1, cover=full)]"}
    do: ["throw(Hunter, thermal_detonator, 5, 1, power=1)"]
    dice: [1, 2, 2]
    state: {Enforcer.health: 0, Hunter.power: 2}
  a moon on a throw can kill, and a skull can shake the thrower:
    sides:
      crew: {Lucky: bounty_hunter, Unlucky: bounty_hunter}
      gang: {Enforcer: {from: enforcer, x: 5}}
    do: ["throw(Lucky, grenade, 5, 1)", "throw(Unlucky, grenade, 5, 3)"]
    answers: ["gm: fatal_injury", "gm: debuff"]
    dice: [[1, 2, 2], [18, 2, 2]]
    state: {Enforcer.dead: true, count(Unlucky.shaken): 1}
