# Conditions, and what each does to a roll

conditions:
  prone:
    doc: Lying down, until half a turn's movement is spent on standing.
    most: 1
  poisoned:
    doc: Sickened through the next turn.
    most: 1
    until:
      next_turn: {after: turn, when: mine}
  dodging:
    doc: Given over to defense until the next turn.
    until:
      next_turn: {before: turn, when: mine}
  paralyzed:
    doc: Unable to move or act. Each turn ends with a Wisdom save to break free.
    most: 1
    fields:
      dc: {type: integer, default: 13}

modifiers:
  hampered:
    doc: The prone and the poisoned attack with disadvantage.
    to: weapon_attack.disadvantage
    when: who has prone or who has poisoned
    set: true
  hard_to_hit:
    doc: So does anyone who attacks a dodger, or a prone target from afar.
    to: weapon_attack.disadvantage
    when: (target has dodging and target.able) or (target has prone and not close)
    set: true
  easy_to_hit:
    doc: There is advantage against the paralyzed and the fallen, and against the prone from nearby.
    to: weapon_attack.advantage
    when: not target.able or (target has prone and close)
    set: true
  at_their_mercy:
    doc: From nearby, any hit on the paralyzed or the fallen is critical.
    to: weapon_attack.helpless
    when: close and not target.able
    set: true
  light_footed:
    doc: A dodger has advantage on Dexterity saves.
    to: saving_throw.advantage
    when: ability == dexterity and who has dodging
    set: true
  rooted:
    doc: The paralyzed and the fallen fail Strength and Dexterity saves.
    to: saving_throw.saved
    when: ability <= dexterity and not who.able
    set: false

examples:
  the poisoned attack with disadvantage:
    formula: weapon_attack(warrior(poisoned=1), goblin).hit
    dice: [18, 2]
    expect: false
  a prone target is easy to stab and hard to shoot:
    formula: "[weapon_attack(goblin, orc(prone=1), close=near).hit for near in [true, false]]"
    dice: [[18, 2, 4], [18, 2]]
    expect: [true, false]
  a hit on the paralyzed is critical:
    formula: weapon_attack(warrior, orc(paralyzed=1))
    dice: [[2, 12], [4, 5]]
    expect: {critical: true, damage: 12}
  a dodger saves with advantage, and the paralyzed not at all:
    formula: "[saving_throw(who, dexterity, 12) for who in [orc(dodging=1), orc(paralyzed=1)]]"
    dice: [2, 15]
    expect: [true, false]
