# A shot hits on a d10 over the target's guard, and then drops them on a d4 over 2, or over 1 if it is pressed home.
format: 1
id: ambush
extends: play
roster:
  scout: {sheet: fighter}
change:
  sheets:
    fighter:
      guard: {type: integer, default: 2}
      luck: {type: integer, default: 0}
      pressing: {type: boolean, default: false}
      down: {type: boolean, default: false}
      out: {is: down}
maneuvers:
  shoot:
    tags: [action]
    most: 1
    inputs: {target: {type: fighter, from: "fight.fighters - [actor]"}}
    policy: 1
    steps:
      aim: 1d10
      hit: aim > target.guard or (actor.luck > 0 and choose([true, false], false) and aim + 1d2 > target.guard + 1)
    effects:
      follow_up: {when: hit, offer: extra, to: actor}
      fall: {when: "hit and 1d4 > (if actor.pressing then 1 else 2)", set: target.down, to: true}
  press:
    tags: [extra]
    most: 1
    steps: {effort: 1d3}
    effects:
      lean: {set: actor.pressing, to: true}
  duck:
    before: shoot
    requires: {mine: event.target == actor}
    policy: 1
    effects:
      crouch: {set: actor.guard, to: value + 1d2}
  flinch:
    before: shoot
    requires: {mine: event.target == actor}
    policy: 1
    effects:
      twitch: {set: actor.guard, to: value + 1}
