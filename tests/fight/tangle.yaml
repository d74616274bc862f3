# A fight by this book can be stopped inside every kind of loop, with every kind of value in hand.
format: 1
id: tangle
extends: [play]

dice:
  omen: {faces: [[sun], [moon], [sun, moon], []]}
  wild: {faces: [1, 2, 3, 4], explode: [4]}

ladders:
  mood: [calm, cross, wild_eyed]

sheets:
  tool: {edge: {type: pool, default: 1d4}, wear: {type: number, default: 0}}

roster:
  knife: {sheet: tool}
  axe: {sheet: tool, edge: 1wild + 1}
  brawler: {sheet: fighter, tool: axe, luck: 1d3}
  imp: {sheet: fighter, health: 3}

rules:
  swing:
    inputs: {who: fighter, foe: fighter}
    steps:
      victim: foe
      aim: 1d6
      push: choose([0, 1], 0)
      hit: aim + push >= 3
    result: [victim, hit]

modifiers:
  shaky: {to: swing.aim, add: -1 * count(who.rattled)}
  lucky: {to: swing.aim, when: value < 3, costs: {who.luck: 1}, policy: 2 - value, then: "max(value, 1d6)"}
  fierce: {to: strike.harm, when: actor.mood > calm, add: 1}

conditions:
  rattled:
    until: {steady: {after: turn, when: event.actor == holder, times: 2}}
    then: {shout: {offer: free, to: holder}}
  burning:
    lasts: 7
    then:
      flare: {do: "suffer(holder, 1d2)"}
      spread: {when: 1d4 == 1, give: burning, to: holder}
  braced:
    until: {struck: {before: suffer, when: mine}, worn: {after: tool.wear, when: mine, times: 2}}
    then: {relief: {set: holder.luck, to: value + 1d2}}

maneuvers:
  strike:
    tags: [action]
    inputs:
      target: {type: fighter, from: "[x for x in fight.fighters if x.side != actor.side]"}
      force: {type: integer, default: 1, min: 1, max: 3}
    requires: {standing: not target.out, able: not actor.out}
    costs: {actor.actions: 1}
    policy: 3
    steps:
      blow: swing(actor, target)
      harm: roll(actor.tool.edge) + force
      signs: roll(2omen)
      boast: choose([1, 2], 1) + 1d2
    effects:
      wound: {when: blow.hit, do: "suffer(blow.victim, harm)"}
      wear: {set: actor.tool.wear, to: value + 1 / 3}
      portents: {for: "n in range(1, signs.sun)", offer: spend, to: actor, with: {foe: target}}
  sweep:
    tags: [action]
    most: 1
    costs: {actor.actions: 1}
    policy: if actor.luck > 2 then 4 else 0
    effects:
      all: {for: "x in fight.fighters - [actor]", when: 1d2 == 2, do: "suffer(x, 1)"}
      again: {while: 1d3 == 3, offer: free, to: actor}
      pause: {set: fight.time, to: value + 4}
      tire: {set: actor.luck, to: 0}
  call:
    tags: [action]
    costs: {actor.luck: 2, actor.actions: 1}
    effects:
      come: {set: fight.fighters, to: "value + [imp(side=actor.side)]"}
  ignite:
    tags: [spend]
    inputs: {foe: fighter}
    most: 1
    policy: 1
    effects: {light: {give: burning, to: foe}}
  rattle:
    tags: [spend]
    inputs: {foe: fighter}
    most: 1
    policy: 2
    effects: {shake: {give: rattled, to: foe}}
  brace:
    tags: [free]
    most: 1
    policy: 1
    effects:
      ready: {give: braced, to: actor}
      rearm: {set: actor.tool, to: "if 1d2 == 1 then knife else axe"}
  suffer:
    inputs: {amount: integer}
    effects:
      lose: {set: actor.health, to: value - amount, tags: [essential]}
      smart: {when: 1d4 == 4, set: actor.mood, to: cross}
  duck:
    before: suffer
    requires: {mine: event.actor == actor}
    costs: {actor.luck: 1}
    policy: if event.amount > 3 then 1 else 0
    effects:
      stop: {when: 1d2 == 2, cancel: event}
      gloat: {offer: free, to: actor}
  fume:
    before: suffer
    requires: {friend: event.actor.side == actor.side}
    effects:
      rise: {when: 1d6 == 6, set: actor.mood, to: "shift(value, 1)"}
  trip:
    before: strike
    requires: {mine: event.target == actor}
    costs: {actor.luck: 1}
    policy: 0
    effects:
      hurt: {do: "suffer(event.actor, 1d6)"}
  jeer:
    after: strike
    inputs: {loudly: {type: boolean, default: false}}
    requires: {foe: event.actor.side != actor.side, cause: not loudly or event.harm > 0, empty: event.boast > 2}
    policy: 1
    effects:
      cheer: {set: actor.luck, to: value + 1}
  cling:
    before: fighter.out
    requires: {falling: mine and event.new}
    policy: 1
    effects:
      hold: {when: 1d2 == 2, cancel: event}
      last_words: {offer: free, to: actor}
  stoke:
    before: fighter.burning
    requires: {going_out: mine and count(event.new) < count(event.old)}
    policy: 1
    effects: {keep: {when: 1d3 == 3, cancel: event}}
  gasp:
    after: [fighter.actions, fighter.health]
    requires: {spent: mine and event.new == 0}
    policy: 1
    effects: {shake: {give: rattled, to: actor, times: 1d2}}
  flinch:
    after: fighter.rattled
    requires: {own: mine}
    policy: count(event.old)
    effects: {rise: {set: actor.mood, to: "shift(value, -1)"}}
  mock:
    after: strike
    requires: {poor: mine and event.blow.aim == 1}
    policy: 1
    effects: {sulk: {set: actor.mood, to: cross}}

change:
  sheets:
    fighter:
      health: {type: integer, default: 14, min: 0}
      actions: {type: integer, default: 2, tags: [quiet]}
      luck: {type: integer, default: 1, max: 4}
      mood: {type: mood, default: calm}
      tool: {type: tool, default: knife}
      out: {is: health == 0}
  maneuvers:
    turn:
      effects:
        budget: {set: actor.actions, to: 2, before: act}
