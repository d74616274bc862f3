--- core
ladders:
  stroke: [cut, thrust, shot]
rules:
  attack:
    inputs:
      margin: {type: integer, default: 0}
      how: {type: stroke, default: cut}
      sly: {type: boolean, default: false}
    steps:
      close: how != shot
      damage: 2d6
      bonus: margin
      armor: margin + 1
    result: damage + bonus - armor + (if close or sly then 1 else 0)
modifiers:
  strong: {to: attack.bonus, when: how == cut, add: 2}
  piercing: {to: attack.armor, when: how == shot, set: floor(value / 2)}

--- two_halvings
extends: [core]
modifiers:
  barely: {to: attack.damage, when: margin == 0, set: floor(value / 2)}
  parried: {to: attack.damage, when: sly, set: floor(value / 2)}  ### warning[unmodified-value] where 'barely' applies too

--- two_steps_up
extends: [core]
modifiers:
  one: {to: attack.damage, when: margin > 2, set: value + 1}
  two: {to: attack.damage, when: margin < 4, set: value + 2}  ### warning[unmodified-value] where 'one' applies too

--- over_the_games_set
extends: [core]
modifiers:
  rusty: {to: attack.armor, when: sly, set: value - 1}  ### warning[unmodified-value] where 'piercing' applies too

--- never_together
extends: [core]
modifiers:
  a: {to: attack.damage, when: margin < 0, set: floor(value / 2)}
  b: {to: attack.damage, when: margin == 0 and sly, set: value * 2}
  c: {to: attack.damage, when: not sly and (margin == 0 or margin == 1), set: value * 3}
  d: {to: attack.damage, when: "1 < margin and how in [cut, thrust]", set: value * 4}
  e: {to: attack.damage, when: margin >= 2 and not close, set: value * 5}
  f: {to: attack.armor, when: close, set: value * 2}
  g: {to: attack.bonus, when: how == thrust, set: value * 2}

--- halves_without_the_bonus
extends: [core]
modifiers:
  weak: {to: attack.bonus, set: floor(value / 2)}  ### warning[unmodified-value] leaves out what 'strong' does

--- tests_without_the_bonus
extends: [core]
modifiers:
  mighty: {to: attack.bonus, when: value >= 3, multiply: 2}  ### warning[unmodified-value] leaves out what 'strong' does

--- adds_a_share
extends: [core]
modifiers:
  half_again: {to: attack.bonus, add: floor(value / 2)}  ### warning[unmodified-value] leaves out what 'strong' does

--- does_not_stay_nothing
extends: [core]
modifiers:
  feeble: {to: attack.bonus, when: sly, set: 0}  ### warning[unmodified-value] 'strong' still adds to it

--- rightly_by_then
extends: [core]
modifiers:
  weak: {to: attack.bonus, when: value > 1, then: floor(value / 2)}
  weaker: {to: attack.bonus, when: sly, then: floor(value / 2)}

--- by_a_tag
extends: [core]
change: {rules: {attack: {steps: {bonus: {tags: [edge]}}}}}
modifiers:
  weak: {to: edge, set: floor(value / 2)}  ### warning[unmodified-value] leaves out what 'strong' does

--- rightly_from_the_plain_value
extends: [core]
tables:
  edge: {key: integer, value: integer, rows: {under 1: 0, 1+: 1}}
modifiers:
  more: {to: attack.bonus, set: 1 + value}
  capped: {to: attack.bonus, at_most: value + 1}
  alone: {to: attack.damage, when: value > 10, set: value * 2}
  ignored: {to: attack.armor, when: sly, set: 0}
  looked_up: {to: attack.bonus, add: "edge[value]"}
  meant: {to: attack.bonus, add: value}  # rulewright: ignore unmodified-value
