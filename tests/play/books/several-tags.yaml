format: 1
id: several-tags
extends: [play]

roster:
  walker: {sheet: fighter}

maneuvers:
  stride: {tags: [move], most: 1, policy: 1, effects: {note: {set: actor.deeds, to: "value + [1]"}}}
  lunge: {tags: [move, action], most: 1, policy: 1, effects: {note: {set: actor.deeds, to: "value + [2]"}}}
  wave: {tags: [action], most: 1, policy: 1, effects: {note: {set: actor.deeds, to: "value + [3]"}}}
  nap: {tags: [downtime], most: 1, policy: 9, effects: {note: {set: actor.deeds, to: "value + [4]"}}}

change:
  sheets:
    fighter: {deeds: {type: list of integer, default: "[]"}}
  maneuvers:
    turn: {effects: {act: {offer: [action, move]}}}

examples:
  an offer of several tags lists their maneuvers in the book's order, and no others:
    sides: {one: {A: walker}}
    do: [turn(A)]
    policies: true
    state: {A.deeds: [1, 2, 3]}
