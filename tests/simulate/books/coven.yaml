format: 1
id: coven
extends: play
doc: >-
  Changes, in every way that play allows, the things that a simulation remembers between changes:
  who is out, who is on which side, who is in the fight at all, and costly rules over all of those.

sheets:
  wand: {charges: {type: integer, default: 3}}

roster:
  witch: {sheet: fighter, mana: 1d4 + 2}
  imp: {sheet: fighter, health: 3, mana: 0}

change:
  sheets:
    fight: {summoned: {type: integer, default: 0}}
    fighter:
      health: {type: integer, default: 9, min: 0}
      mana: {type: integer, default: 4}
      wand: {type: wand, default: wand()}
      masters: {type: list of fighter, default: "[]"}
      out: {is: "health == 0 or count(asleep) > 0 or any([x.health == 0 for x in masters])"}
  maneuvers:
    round:
      steps: {order: "[x for x in fight.fighters by 1d6]"}

rules:
  strength:
    inputs: {everyone: list of fighter, side: text}
    result: >-
      sum([x.health + x.mana + x.wand.charges - count(x.hexed)
      for x in everyone if x.side == side and not x.out])
  power:
    inputs: {who: fighter, boost: {type: number, default: 1}}
    result: floor(sum([boost * n / 2 for n in range(1, who.wand.charges + count(who.hexed))]))

conditions:
  asleep: {lasts: 10}
  hexed:
    most: 2
    until: {spent: {after: turn, when: event.actor == holder, times: 2}}
    then: {bite: {set: holder.health, to: value - 1}}

maneuvers:
  bolt:
    tags: [action]
    most: 2
    inputs:
      target: {type: fighter, from: "fight.fighters - [actor]"}
      effort: {type: integer, from: "range(0, min(actor.mana, 2))"}
    requires: {foe: target.side != actor.side, awake: target.health > 0}
    costs: {actor.mana: effort}
    policy: 1 + effort + strength(fight.fighters, target.side) / (10 + target.health) + sum([3 for x in weak if x == target])
    # An effect reads `weak` with the `bar` of an earlier moment, and the policy with the present one.
    steps:
      bar: actor.health - actor.wand.charges
      weak: "[x for x in fight.fighters if x.health < bar]"
    effects:
      fix: {do: bar}
      tire: {when: 1d4 == 1, set: actor.health, to: "max(value - 2, 1)"}
      feed: {when: count(weak) == 1, set: actor.mana, to: value + 1}
      hurt: {when: 1d6 + effort > 3, do: "suffer(target, 1d2 + power(actor, 1 / 3))"}
  hex:
    tags: [action]
    most: 1
    inputs: {target: {type: fighter, from: "fight.fighters - [actor]"}}
    # The second cannot be worked out unless the first holds, though it does not read the target.
    requires:
      armed: actor.mana > 0 and target.side != actor.side or actor.mana > 9
      thrifty: 6 / actor.mana >= 2
    costs: {actor.wand.charges: 1, actor.health: 1}
    policy: if target.out then 0 else if count(target.hexed) > 0 then 2 else 4
    effects:
      hex: {give: hexed, to: target}
      lull: {when: 1d4 == 1, give: asleep, to: target}
      charm: {when: 1d8 == 1, set: target.side, to: actor.side}
      madden: {when: 1d12 == 1, set: target.side, to: "'mad'"}
  summon:
    tags: [action]
    costs: {actor.mana: 2}
    policy: if strength(fight.fighters, actor.side) < 24 and fight.summoned < 3 then 9 else 0
    effects:
      note: {set: fight.summoned, to: value + 1}
      call: {set: fight.fighters, to: "value + [imp(side=actor.side, masters=[actor])]"}
  raise:
    tags: [action]
    inputs: {friend: {type: fighter, from: "[x for x in fight.fighters if x.side == actor.side]"}}
    requires: {dead: friend.health == 0}
    costs: {actor.wand.charges: 2}
    policy: 5
    effects:
      revive: {set: friend.health, to: 1d3}
  suffer:
    inputs: {amount: integer}
    effects:
      lose: {set: actor.health, to: value - amount}
      wake: {end: actor.asleep}
      vanish: {when: actor.out and count(actor.masters) > 0, set: fight.fighters, to: "value - [actor]"}
  ward:
    before: suffer
    requires: {mine: event.actor == actor}
    costs: {actor.wand.charges: 1}
    policy: if event.amount >= actor.health then power(actor) else 0
    effects:
      stop: {cancel: event}
  flinch:
    before: hex
    requires: {mine: event.target == actor}
    effects:
      lash: {when: 1d4 == 1, do: "suffer(event.actor, 2)"}
