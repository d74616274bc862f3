# Weapon Size: unbalanced and unready weapons

tables:
  oversize:
    doc: >-
      By how far a weapon's Size is above its user's Size Modifier: the hands it takes to keep the
      weapon balanced, and to keep it ready after a swing. Nobody has three.
    key: integer
    columns: {hands_to_balance: integer, hands_to_stay_ready: integer}
    rows:
      under 1: [1, 1]
      1: [2, 1]
      2: [3, 2]
      3+: [3, 3]

rules:
  weapon_fit:
    doc: >-
      How well a weapon suits its user. An unbalanced one cannot swing and parry in one turn, and an
      unwieldy one is unready after each swing.
    inputs:
      size: {type: integer, doc: The weapon's Size.}
      sm: {type: integer, default: 0, doc: The user's Size Modifier.}
      two_handed: {type: boolean, default: false}
    steps:
      hands: if two_handed then 2 else 1
      row: oversize[size - sm]
      unbalanced: hands < row.hands_to_balance
      unwieldy: hands < row.hands_to_stay_ready
    result: [unbalanced, unwieldy]

change:
  sheets:
    weapon:
      size: {type: integer, default: 0, doc: "Its Size, on the scale of Size Modifiers."}
  roster:
    baton: {size: -1}
    large_knife: {size: -1}
    axe: {size: 1}
    great_axe: {size: 2}
  rules:
    handling:
      doc: What an attack costs its maker. Only a swing with a weapon that is too big costs anything.
      steps:
        fit: weapon_fit(weapon.size, sm, two_handed)
        no_parry: stroke == swing and fit.unbalanced
        unready: stroke == swing and fit.unwieldy

examples:
  one hand is unbalanced from one Size up, and unready from two:
    formula: "[[fit.unbalanced, fit.unwieldy] for fit in [weapon_fit(n) for n in range(0, 3)]]"
    expect: [[false, false], [true, false], [true, true], [true, true]]
  two hands manage one Size more:
    formula: "[[fit.unbalanced, fit.unwieldy] for fit in [weapon_fit(n, 0, true) for n in range(0, 3)]]"
    expect: [[false, false], [false, false], [true, false], [true, true]]
  an axe is balanced for someone bigger:
    formula: "[handling(axe, sm=0).no_parry, handling(axe, sm=1).no_parry]"
    expect: [true, false]
  a small fighter can thrust with a big sword, but not swing it freely:
    formula: "[handling(broadsword, way, sm=-2).unready for way in [thrust, swing]]"
    expect: [false, true]
