format: 1
id: too-big
title: Rules whose odds can be made too big to work out
extends: [../../tests/odds/known_odds.yaml, ../../tests/odds/whole_throws.yaml]

rules:
  scatter:
    inputs: {sides: integer}
    steps: {x: (1)d(sides), y: (1)d(sides), z: (1)d(sides), w: (1)d(sides)}
    result: [x, y, z, w]

  tangle:
    inputs: {sides: integer}
    steps: {x: (1)d(sides), y: (1)d(sides), z: (1)d(sides), w: (1)d(sides)}
    result: (x * y + z * w) mod (x + w) + (x * z) mod (y + w)

  nested:
    doc: Each die is read with the one as far from the other end, so no face can be forgotten.
    inputs: {size: integer}
    steps: {dice: faces((size)d20)}
    result: sum([item(dice, at) * item(dice, size + 1 - at) for at in range(1, size)])

  ruin:
    inputs: {purse: integer, goal: integer}
    repeat:
      while: purse > 0 and purse < goal
      with: {purse: purse + 1d6 - 1d6}
    result: purse > 0

  wander:
    inputs: {edge: integer, x: {type: integer, default: 0}, y: {type: integer, default: 0}}
    repeat:
      while: abs(x) < edge and abs(y) < edge
      with: {x: x + 1d3 - 2, y: y + 1d3 - 2}
    result: x >= edge

  drift:
    inputs: {step: integer, x: {type: integer, default: 1}}
    repeat:
      while: x > 0
      with: {x: x + 1d3 - step}
    result: x

  tries:
    inputs: {sides: integer, made: {type: integer, default: 1}}
    repeat:
      while: (1)d(sides) > 1
      with: {made: made + 1}
    result: made

  history:
    inputs: {seen: {type: list of integer, default: "[0]"}}
    steps: {thrown: d100}
    repeat:
      while: thrown > 1
      with: {seen: "seen + [thrown]"}
    result: sum(seen)

  doubling:
    inputs: {stake: {type: number, default: 1}}
    repeat:
      while: d20 > 1
      with: {stake: stake * 1d6 / 1d7}
    result: stake
