format: 1
id: kit
title: A small game with gear
extends: [game.yaml]

ladders:
  knack: [quick, tough, lucky]

sheets:
  tool:
    damage: pool
    grip: knack
    near: {type: integer, default: 1}
    far: {type: integer, default: 2, printed_as: ["{near}/{far}"]}

roster:
  club: {sheet: tool, damage: 1d4, grip: tough, doc: A heavy stick.}

maneuvers:
  nap:
    tags: [rest]
    inputs: {hours: {type: integer, default: 1}}
    effects:
      heal: {set: actor.health, to: "min(value + hours, actor.vigor)"}

change:
  sheets:
    fighter:
      vigor: {type: integer, default: 9, min: 1, doc: The most health.}
      guard_score: {is: vigor + 2}
      knacks: {type: list of knack, default: "[]"}
      brave: {type: boolean, default: false}
      chosen: {type: boolean, default: false, tags: [for_members]}
      tool: {type: tool, default: club}
      pack: {type: list of tool, default: "[]"}
