# Fights. The game has no map, so anyone can attack anyone.

rules:
  points_in:
    doc: The dice that someone rolls for a trait.
    inputs: {who: fighter, trait: trait}
    steps:
      points:
        cases:
          trait == might: who.might
          trait == agility: who.agility
          else: who.wisdom
    result: max(points, 0)
  foes:
    doc: Those of other sides who are still in the fight.
    inputs: {who: fighter, everyone: list of fighter}
    result: "[x for x in everyone if x.side != who.side and not x.out]"
  worth_spending:
    doc: The Power that a careful player spends, which is all that is needed or none.
    inputs: {who: fighter, needed: integer}
    result: if needed > 0 and needed <= who.power then needed else 0
  hit_damage:
    doc: The damage of a hit, before anything stops it. With no star there is no hit.
    inputs: {stars: integer, who: fighter, target: fighter}
    steps:
      points: {value: stars, tags: [damage]}
    result: if stars > 0 then max(points, 0) else 0
  harm_to:
    doc: The health that someone is about to lose, whatever the cause.
    inputs: {who: fighter, amount: integer}
    steps:
      points: {value: amount, tags: [harm]}
    result: if amount > 0 then max(points, 0) else amount

maneuvers:
  roll_initiative:
    doc: Roll Agility, once, for a place in the order of turns.
    say: "{actor} rolls {rolled.stars} star(s) for initiative."
    tags: [on_joining]
    steps:
      rolled: check(points_in(actor, agility), who=actor)
    effects:
      note: {set: actor.initiative, to: rolled.stars}
  attack:
    doc: Roll a trait, and add stars with Power if you like. Each star is a point of damage.
    say: >-
      {actor} attacks {target} with {using == might? Might | {using == agility? Agility | Wisdom}}:
      {rolled.stars} star(s){rolled.moon? , with a moon}{rolled.skull? , with a skull}.
      {rolled.stars + power_spent == 0? A miss.}
    tags: [action]
    inputs:
      target: {type: fighter, from: "foes(actor, fight.fighters)"}
      using: {type: trait, default: if actor.might > actor.agility then might else agility}
    costs: {actor.actions: 1}
    policy: 10 + 1 / target.health
    steps:
      points: {value: "points_in(actor, using)", tags: [quiet]}
      rolled: check(points, who=actor)
      stars_to_finish: {value: target.health - rolled.stars, tags: [quiet]}
      good_start: {value: "stars_to_finish <= max(rolled.stars, 1)", tags: [quiet]}
      power_spent:
        value: "choose(range(0, actor.power), if good_start then worth_spending(actor, stars_to_finish) else 0)"
        label: "spend how much Power on the attack?"
      stars: hit_damage(rolled.stars + power_spent, actor, target)
      dealt: stars
    effects:
      roll: {do: rolled}
      push:
        when: power_spent > 0
        set: actor.power
        to: value - power_spent
        say: "{actor} spends {power_spent} Power to make it {rolled.stars + power_spent}, and has {actor.power} left."
      hurt: {when: dealt > 0, do: "suffer(target, dealt)"}
  attempt:
    doc: Spend the action on some other feat. The GM says what its stars, moon or skull bring.
    label: Attempt a feat
    say: >-
      {actor} attempts a feat of {using == might? Might | {using == agility? Agility | Wisdom}}: {rolled.stars}
      star(s){rolled.moon? , with a moon}{rolled.skull? , with a skull}.
    tags: [action]
    inputs:
      using: {type: trait, from: "[might, agility, wisdom]"}
      power: {type: integer, default: 0, min: 0, doc: Points of Power spent on it.}
    costs: {actor.actions: 1, actor.power: power}
    steps:
      rolled: check(points_in(actor, using), power, who=actor)
    effects:
      roll: {do: rolled}
  suffer:
    doc: Lose health. At 0 a character is out of the fight.
    say: ""
    inputs:
      amount: integer
    requires:
      standing: actor.health > 0
    effects:
      lose: {set: actor.health, to: "value - harm_to(actor, amount)"}

change:
  sheets:
    fighter:
      might: {type: integer, default: 2, min: 0, aliases: [Mgt]}
      agility: {type: integer, default: 3, min: 0, aliases: [Agi]}
      wisdom: {type: integer, default: 2, min: 0, aliases: [Wis]}
      health:
        type: integer
        default: 5
        min: 0
        tags: [status]
        out_of: max_health
        aliases: [Life, HP, Hit Points]
        printed_as: ["{health} {/|of} {max_health}"]
        doc: The damage that a character can take before they are out. Fabletop calls it Life.
        say: "{actor} {new < old? loses {old - new} health, down | regains {new - old} health, up} to {new}."
      power:
        type: integer
        default: 3
        min: 0
        aliases: [Power Points]
        printed_as: ["{power} {/|of} {max_power}"]
        doc: Each point of Power that is spent adds a star to a roll. Power comes back only on the next game night.
        say: "{new < old? {old - new} Power spent, {new} left | {actor} is back to {new} Power.}"
      initiative:
        type: integer
        default: 0
        tags: [quiet, fleeting]
        doc: The stars of their Agility roll for the order of turns.
      actions: {type: integer, default: 1, tags: [quiet], doc: Actions left this turn.}
      out: {is: health == 0}
  maneuvers:
    round:
      doc: The best initiative goes first. Ties go to Agility, and then to whoever is listed first.
      steps:
        order: "[x for x in fight.fighters by [-x.initiative, -x.agility]]"
      effects:
        initiative: {before: sort, when: fight.round == 1, for: who in fight.fighters, do: roll_initiative(who)}
    turn:
      doc: A turn holds one action, such as an attack or some other feat.
      effects:
        new_action: {set: actor.actions, to: 1, before: act}

roster:
  adventurer: {sheet: fighter, doc: A new player character., max_health: 5, max_power: 3}
  brute: {sheet: fighter, doc: All muscle., might: 4, agility: 1, wisdom: 1, health: 6, power: 1}
  guard: {sheet: fighter, doc: One of many., agility: 2, wisdom: 1, health: 3, power: 0}

examples:
  each star and each point of Power is a point of damage:
    sides:
      one: {Hero: adventurer}
      other: {Brute: brute}
    do: ["attack(Hero, Brute)"]
    dice: [2, 1, 3]
    answers: ["Hero: 1"]
    state: {Brute.health: 3, Hero.power: 2}
  Power is spent unasked only to finish a foe:
    sides:
      one: {Hero: adventurer}
      other: {Guard: guard}
    do: ["attack(Hero, Guard)"]
    dice: [2, 1, 3]
    state: {Guard.out: true, Hero.power: 2}
  and is not thrown after a poor roll:
    sides:
      one: {Hero: adventurer}
      other: {Guard: guard}
    do: ["attack(Hero, Guard)"]
    dice: [2, 2, 3]
    state: {Guard.health: 2, Hero.power: 3}
  the better Agility roll goes first:
    sides:
      one: {Hero: adventurer}
      other: {Brute: brute}
    do: [round()]
    dice: [[7, 2, 2], [2]]
    state: {fight.order: "[Brute, Hero]"}
  hacking a door rolls Wisdom:
    sides:
      one: {Hero: adventurer}
      other: {Guard: guard}
    do: ["attempt(Hero, wisdom, 1)"]
    dice: [7, 1]
    state: {Hero.power: 2, Hero.actions: 0}
