# Explosives on the grid

constants:
  throwing_range: {value: 4, doc: The squares that an explosive can be thrown. Invented.}

sheets:
  explosive:
    doc: Something that is thrown once. It does not count as a type of weapon.
    damage: {type: integer, default: blast_damage, doc: Its base damage.}
    radius: {type: integer, default: 1, doc: The squares that it spreads each way. 1 is 3 by 3.}

roster:
  grenade: {sheet: explosive, doc: The basic explosive.}
  thermal_detonator: {sheet: explosive, doc: A rare and bigger one., damage: 4, radius: 2}

rules:
  within_blast:
    doc: Whether a square that lies so many across and down from an explosive is caught.
    inputs: {bomb: explosive, across: integer, down: integer}
    result: max(abs(across), abs(down)) <= bomb.radius

maneuvers:
  throw:
    doc: >-
      Roll Agility to throw an explosive at the square `x`, `y`. It hurts friend and foe alike, and
      clears away half cover. Cover counts if it lies between the victim and that square.
    tags: [action]
    inputs:
      bomb: {type: explosive, from: actor.explosives}
      x: {type: integer, default: "blast_site(actor, bomb, fight.fighters).x"}
      y: {type: integer, default: "blast_site(actor, bomb, fight.fighters).y"}
    requires:
      in_range: distance(x - actor.x, y - actor.y) <= throwing_range
    costs: {actor.actions: 1}
    policy: 15 * blast_worth(actor, bomb, x, y, fight.fighters)
    steps:
      stars: if blast_adds_stars then check(points_in(actor, agility)).stars else 0
      caught: "[f for f in fight.fighters if not f.out and within_blast(bomb, f.x - x, f.y - y)]"
      struck: "[b for b in fight.blocks if within_blast(bomb, b.x - x, b.y - y)]"
    effects:
      use_up: {set: actor.explosives, to: "value - [bomb]"}
      hurt:
        for: victim in caught
        do: suffer(victim, blast(stars, cover_from(victim, x, y, fight.blocks), bomb.damage))
      clear:
        set: fight.blocks
        to: value - [b for b in struck if cover_effects[b.cover].fragile]

change:
  sheets:
    fighter:
      explosives: {type: list of explosive, default: "[]"}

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
  rubble softens the wider blast that destroys it:
    sides:
      crew: {Hunter: {from: bounty_hunter, explosives: "[thermal_detonator]"}}
      gang: {Enforcer: {from: enforcer, x: 7}}
    fight: {blocks: "[block(x=6, y=1)]"}
    do: ["throw(Hunter, first(Hunter.explosives), 5, 1)"]
    dice: [7, 2, 2]
    state: {Enforcer.health: 3, count(fight.blocks): 0}
