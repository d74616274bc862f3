# Uses every key of the format. Only its shape matters: the names in it need not exist.
format: 1
id: every-key_1
title: Every key
doc: Some prose.
tags: [a, b]
extends: base.yaml
remove: [modifiers.old]
dice:
  plain: {faces: [1, 2], aliases: p, explode: [2], carry: 2, doc: A die., tags: a}
  marked: {faces: [[], [hit, hit]]}
ladders:
  short: [low, high]
  long: {value: [no, yes], doc: A ladder.}
constants:
  number: +1
  switch: true
  text: ""
  list: [max(1, 2), [3]]
  long: {value: 0.5, doc: A constant., tags: a}
tables:
  single: {key: integer, value: list of integer, rows: {1: [max(1, 2), 3], 2+: 0}}
  wide:
    key: short
    columns: {a: integer, b: {type: text, doc: A column.}}
    rows:
      low: ["max(1, 2)", x]
      high: {a: 2, b: y}
sheets:
  unit:
    doc: A sheet.
    health: {type: integer, default: 1, min: 0, max: 9, doc: A field.}
    out: {is: health == 0}
    name: text
roster:
  guard: {sheet: unit, health: 2, tags: a}
rules:
  count_down:
    inputs: {n: integer, m: {type: integer, default: 0, min: 0, max: 1}}
    steps: {a: 1d6, b: {value: a, doc: A step.}}
    repeat: {while: n > 0, with: {n: n - 1}}
    result: [a, b]
modifiers:
  all: {to: [r.a, r.b], when: true, set: 1, add: 1, multiply: 1, at_least: 1, at_most: 1, group: g, optional: true}
  asked: {to: r.a, add: 1, optional: Yes}
conditions:
  bare:
  braces: {}
  full:
    holder: unit
    fields: {source: unit}
    lasts: 3
    most: 1
    until: {a: {before: turn, when: true, times: 2}, b: {after: [turn, round]}}
    then: {a: {give: bare, to: holder, with: {a: 1}}}
maneuvers:
  strike:
    inputs: {target: {type: unit, from: others}}
    steps: {a: 1}
    requires: {near: {value: true, doc: A need.}}
    costs: {actor.actions: 1}
    policy: 1
    most: 1
    priority: 2
    before: a
    after: [b]
    effects:
      a: {when: true, for: x in xs, while: false, before: b, after: c, set: x.health, to: 0}
      b: {end: bare, do: strike(), offer: action, cancel: strike}
examples:
  with dice: {formula: 1d6, dice: [1, [hit]], expect: {a: 1}, set: {number: 2}}
  with odds: {formula: 1d2, odds: {1: 1/2}, mean: 1.5, given: true}
  failing: {formula: 1 / 0, error: zero}
  in play:
    sides: {a: {One: guard}, b: {Two: {from: guard, count: 2, health: 1}}}
    fight: {round: 2}
    do: [strike(), {set: One.health, to: 0}]
    answers: [a]
    policies: false
    dice: 3
    state: {One.health: 0}
change:
  dice: {d: {explode: 1}}
  ladders: {l: [previous, top], m: {doc: New.}}
  constants: {c: previous + 1}
  tables: {t: {rows: {9+: 1}}}
  sheets: {s: {f: {default: 3}}}
  roster: {r: {f: 1}}
  rules: {r: {inputs: {i: {default: 3}}, repeat: {with: {i: 1}}}}
  modifiers: {m: {when: false}}
  conditions: {c: {until: {u: {times: 2}}}}
  maneuvers: {m: {effects: {e: {when: false}}}}
