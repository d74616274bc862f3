--- decided
ladders:
  injury: [unhurt, wounded, killed]
constants:
  luck: 30%
rules:
  percentile:
    result: d100 <= 30%  ### warning[fixed-comparison] ^d100 <= 30%^ always false ... from 1 to 100 ... write 30
  by_constant:
    result: d100 <= luck  ### warning[fixed-comparison] always false ... 'luck' is 3/10
  through_steps:
    steps:
      thrown: 2d6
      total: thrown + 1
    result: total >= 3  ### warning[fixed-comparison] always true ... from 3 to 13
  kept:
    result: 4d6kh3 > 18  ### warning[fixed-comparison] always false ... from 3 to 18
  dropped:
    result: 4d6dl1 == 2  ### warning[fixed-comparison] always false
  exploding:
    result: d6! != 0  ### warning[fixed-comparison] always true ... at least 1
  difference:
    result: d6 - d6 < -5  ### warning[fixed-comparison] always false ... from -5 to 5
  halved:
    result: floor(d20 / 2) > 10  ### warning[fixed-comparison] always false ... from 0 to 10
  bounded:
    inputs: {level: {type: integer, min: 1, max: 5}}
    result: d6 + level > 11  ### warning[fixed-comparison] always false ... from 2 to 11
  called:
    result: three() > 18  ### warning[fixed-comparison] always false
  three: {result: 3d6}
  ladder:
    inputs: {state: injury}
    result: state > killed  ### warning[fixed-comparison] always false ... from unhurt to killed
  itself:
    steps: {x: d6}
    result: x > x  ### warning[fixed-comparison] always false ... the same
  literal:
    result: d6 > 3 and 1 > 2  ### warning[fixed-comparison] ^1 > 2^ always false

--- open
constants:
  jam_on: 0
tables:
  bonus: {key: integer, value: integer, rows: {else: 0}}
rules:
  edges:
    result: >-
      [2d6 >= 12, 2d6 <= 2, 2d6 == 12, 4d6kh3 >= 18, d6! > 600, 4dF <= -4, abs(d6 - 3) == 0, d6 * -2 <= -12]
  joined: {result: d6 > 3 and d6 > 4 or d6 == 1}
  setting: {result: d20 <= jam_on}
  hook:
    steps: {extra: 0}
    result: d6 + extra > 6
  cell: {result: "bonus[d6] > 0"}
  given:
    inputs: {edge: {type: integer, default: 0}}
    result: d6 + edge > 6
  modified:
    steps: {total: d6}
    result: total > 6
  looped:
    inputs: {n: {type: integer, default: 0, min: 0, max: 1}}
    repeat: {while: n < 5, with: {n: n + 1}}
    result: n
  small: {steps: {total: d6, extra: 0}, result: total + extra}
  large: {steps: {total: d20, extra: 0}, result: total + extra}
modifiers:
  blessed: {to: modified.total, add: 1, optional: true}
  great: {to: [small.extra, large.extra], when: total > 10, add: 1}

--- in_play
extends: [play]
maneuvers:
  wait:
    tags: [action]
    effects:
      pass:
        when: d100 <= 50%  ### warning[fixed-comparison] always false
        set: fight.time
        to: value + 1
