# Carrying and reloading weapons

rules:
  carrying_limit:
    doc: "A character can carry {= most_weapon_types} types of weapon at most."
    tags: [quiet]
    inputs:
      types_of_weapon: {type: integer, max: most_weapon_types}
    result: types_of_weapon
  shares_magazine:
    doc: Weapons of one type draw on the same shots, unless one of them is unique.
    inputs: {one: weapon, other: weapon}
    result: one == other or (one.kind == other.kind and not one.unique and not other.unique)
  fallen_near:
    doc: Those who are down within arm's reach.
    inputs: {who: fighter, everyone: list of fighter}
    result: "[x for x in everyone if x.out and gap(who, x) <= 1]"

maneuvers:
  reload:
    doc: Spend the action on a fresh magazine. There are always more.
    say: "{actor} reloads the {weapon}."
    tags: [action, aftercare]
    inputs:
      weapon:
        type: weapon
        from: "[w for w in actor.weapons if w.ammo < w.magazine]"
        if_none: No weapon of theirs is short of ammunition.
    costs: {actor.actions: if fight.ceasefire then 0 else 1}
    policy: if weapon.loaded then 1 else 4
    effects:
      fill:
        for: gun in actor.weapons
        when: shares_magazine(gun, weapon)
        set: gun.ammo
        to: gun.magazine
        say: ""
  take_weapon:
    doc: >-
      Take a weapon from someone who is down. If that makes too many types, those of the type held
      longest are left in its place. It shares the shots of any like it that are carried.
    say: "{actor} takes the {weapon} from {owner}{count(left) > 0? , and leaves the {left}}."
    tags: [action]
    inputs:
      owner: {type: fighter, from: "fallen_near(actor, fight.fighters)", if_none: Nobody is down within reach.}
      weapon: {type: weapon, from: owner.weapons, if_none: Whoever is down has no weapon.}
    costs: {actor.actions: 1}
    policy: if actor has no weapons then 5 else 0
    steps:
      too_many: types_among(actor.weapons + [weapon]) > most_weapon_types
      oldest: first([w.kind for w in actor.weapons if types_among([w]) > 0])
      left: "[w for w in actor.weapons if too_many and w.kind == oldest]"
      twins: "[w for w in actor.weapons if shares_magazine(w, weapon)]"
    effects:
      share:
        when: count(twins) > 0
        set: weapon.ammo
        to: first(twins).ammo
        say: "It shares their {weapon.ammo} shot(s)."
      swap: {set: owner.weapons, to: "value - [weapon] + left", say: ""}
      take: {set: actor.weapons, to: "value - left + [weapon]", say: ""}
  load_up:
    doc: Before a battle there is time to fill every magazine.
    say: "{actor} fills every magazine."
    effects:
      fill: {for: gun in actor.weapons, set: gun.ammo, to: gun.magazine, say: ""}

change:
  sheets:
    fighter:
      weapons:
        type: list of weapon
        default: "[blaster_pistol]"
        aliases: [Weapon]
        doc: The weapons carried. Switching among them is free.
        say: "{actor} now carries {count(new) > 0? the {new} | no weapon}."
      types_brought:
        type: integer
        default: carrying_limit(types_among(weapons))
        tags: [quiet, fleeting]
        doc: The types of weapon brought to the fight. More than the limit is an error.
    fight:
      time_to_reload: {type: boolean, default: true, doc: Whether everyone starts fully loaded.}
  maneuvers:
    encounter:
      effects:
        prepare:
          before: rounds
          for: who in fight.fighters
          when: fight.time_to_reload and not who.out and any([w.ammo < w.magazine for w in who.weapons])
          do: load_up(who)

examples:
  two carbines share their shots, but a unique rifle and a pistol keep their own:
    sides:
      patrol:
        Trooper: {from: stormtrooper, weapons: "[carbine, carbine, bowcaster, blaster_pistol]"}
      crew: {Pilot: {from: smuggler, x: 4}}
    do: ["attack(Trooper, Pilot)"]
    dice: [7, 2]
    state: {"[w.ammo for w in Trooper.weapons]": [2, 2, 1, 2]}
  an empty weapon cannot fire, and reloading takes the action:
    sides:
      patrol: {Trooper: {from: stormtrooper, weapons: "[carbine(ammo=0)]"}}
      crew: {Pilot: {from: smuggler, x: 4}}
    do: ["attack(Trooper, Pilot)", "reload(Trooper, first(Trooper.weapons))"]
    state: {first(Trooper.weapons).ammo: 3, Trooper.actions: 0}
  everyone who is on their feet reloads before the battle:
    sides:
      patrol: {Trooper: {from: stormtrooper, weapons: "[carbine(ammo=0)]"}}
      crew: {Pilot: {from: smuggler, health: 0, weapons: "[carbine(ammo=0)]"}}
    do: [encounter()]
    state: {first(Trooper.weapons).ammo: 3, first(Pilot.weapons).ammo: 0}
  nobody starts with three types:
    formula: smuggler(weapons=[carbine, blaster_pistol, vibroblade]).health
    error: types_of_weapon
  taking a third type means leaving one:
    sides:
      crew: {Pilot: smuggler}
      patrol: {Trooper: {from: stormtrooper, x: 2, health: 0}}
    do: ["take_weapon(Pilot, Trooper, first(Trooper.weapons))"]
    state:
      "[w.kind for w in Pilot.weapons]": [melee, rifle]
      "[w.kind for w in Trooper.weapons]": [pistol]
  taking a second carbine brings no fresh shots:
    sides:
      crew: {Pilot: {from: smuggler, weapons: "[carbine(ammo=1)]"}}
      patrol: {Trooper: {from: stormtrooper, x: 2, health: 0}}
    do: ["take_weapon(Pilot, Trooper, first(Trooper.weapons))"]
    state: {"[w.ammo for w in Pilot.weapons]": [1, 1]}
