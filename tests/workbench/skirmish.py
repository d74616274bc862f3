"""A small game on a grid, for the tests of the fight screen. It extends the browser tests' own."""

SKIRMISH = """\
format: 1
id: skirmish
title: A skirmish on a grid
extends: [game.yaml]

ladders:
  way: [north, east, south, west]
  grip: [light, heavy]

maneuvers:
  step:
    tags: [action]
    inputs: {way: {type: way, from: "[north, east, south, west]"}}
    steps:
      to_x: actor.x + (if way == east then 1 else if way == west then -1 else 0)
      to_y: actor.y + (if way == south then 1 else if way == north then -1 else 0)
    requires:
      clear: {value: "not any([one.x == to_x and one.y == to_y for one in fight.rocks])", doc: A rock is in the way.}
    costs: {actor.paces: 1}
    effects:
      across: {set: actor.x, to: to_x}
      down: {set: actor.y, to: to_y}
  lob:
    tags: [action]
    inputs:
      column: {type: integer, default: actor.x, tags: [across]}
      row: {type: integer, default: actor.y, tags: [down]}
      weight: {type: integer, default: 1, min: 1, max: 3}
    requires:
      near: {value: abs(column - actor.x) + abs(row - actor.y) <= 3, doc: That is too far to lob.}
    costs: {actor.actions: 1}
    steps:
      splashed: {value: "[one for one in fight.fighters if one.x == column and one.y == row]", tags: [area]}
    effects:
      splash: {for: one in splashed, set: one.health, to: value - weight}
  jab:
    tags: [action]
    inputs:
      target: {type: fighter, from: "[one for one in fight.fighters if one.side != actor.side]"}
      grip: {type: grip, from: "[light, heavy]"}
    requires:
      level: {value: target.y == actor.y, doc: They are on another row.}
    costs: {actor.actions: 1}
    effects:
      hurt: {set: target.health, to: value - (if grip == heavy then 2 else 1)}
  brace:
    tags: [action]
    say: "{actor} braces."
    costs: {actor.actions: 1, actor.paces: actor.paces}
  nap:
    tags: [action]
    requires:
      tired: {value: actor.health > 99, doc: They are wide awake.}

change:
  sheets:
    fighter:
      paces: {type: integer, default: 3, tags: [quiet]}
      motto: {type: text, default: onward}
  maneuvers:
    turn:
      effects:
        rested: {set: actor.paces, to: 3, before: act}
"""

YARD = """\
format: 1
encounter: The yard
books: [skirmish.yaml]
sides:
  red: {Ann: {from: guard, health: 5}, Bo: {from: guard, health: 5}}
  blue: {Cy: ogre, Di: ogre}
"""
"""Ann is at 3, 1 and Bo at 3, 2; Cy is at 6, 1 and Di at 6, 2; there is a rock at 2, 3."""
