# Creatures

constants:
  shield_bonus: {value: 1, doc: What a plain shield adds to armor class.}

change:
  sheets:
    fighter:
      str: {type: integer, default: 10, doc: Strength.}
      dex: {type: integer, default: 10, doc: Dexterity.}
      con: {type: integer, default: 10, doc: Constitution.}
      int: {type: integer, default: 10, doc: Intelligence.}
      wis: {type: integer, default: 10, doc: Wisdom.}
      cha: {type: integer, default: 10, doc: Charisma.}
      proficiency: {type: integer, default: 2, doc: "Added to attacks, trained saves and spell DCs."}
      saves: {type: list of ability, default: "[]", doc: The saves that it is trained in.}
      max_hp: {type: integer, default: 8, min: 1}
      hp: {type: integer, default: max_hp, min: 0, max: max_hp, tags: [status]}
      armor: {type: integer, default: 10 + floor((dex - 10) / 2), doc: Armor class without a shield.}
      shield: {type: boolean, default: false}
      shield_plus: {type: integer, default: 0, min: 0, doc: What a magic shield adds besides.}
      ac: {is: armor + (if shield then shield_bonus + shield_plus else 0), doc: Armor class.}
      weapons: {type: list of weapon, default: "[mace]"}
      resists: {type: list of damage_type, default: "[]"}
      vulnerable: {type: list of damage_type, default: "[]"}
      immune: {type: list of damage_type, default: "[]"}
      speed: {type: integer, default: 30, doc: Feet a turn.}
      out: {is: hp == 0 or dead}

roster:
  warrior:
    sheet: fighter
    doc: A hero in mail, with sword and shield.
    hero: true
    str: 16
    dex: 12
    con: 14
    saves: [strength, constitution]
    max_hp: 20
    armor: 16
    shield: true
    weapons: [longsword]
  priest:
    sheet: fighter
    doc: A hero who mends friends and binds foes.
    hero: true
    str: 14
    con: 12
    wis: 16
    saves: [wisdom, charisma]
    max_hp: 15
    armor: 15
    shield: true
    spells: [mending, binding]
    magic: wisdom
    slots: 3
  mage:
    sheet: fighter
    doc: A frail hero who fights with fire.
    hero: true
    dex: 14
    int: 16
    saves: [intelligence, wisdom]
    max_hp: 11
    weapons: [ember]
    spells: [flames]
    slots: 2
  goblin:
    sheet: fighter
    doc: Small, quick and never alone.
    str: 8
    dex: 14
    max_hp: 6
    armor: 13
    weapons: [shortsword, shortbow]
  orc: {sheet: fighter, doc: A raider., str: 16, con: 14, max_hp: 16, armor: 12, weapons: [greataxe]}
  skeleton:
    sheet: fighter
    doc: Arrows slip between its ribs.
    dex: 12
    max_hp: 12
    armor: 12
    weapons: [shortsword]
    resists: [piercing]
    vulnerable: [bludgeoning]
    immune: [poison]
  giant_spider: {sheet: fighter, doc: As big as a pony., dex: 16, max_hp: 22, weapons: [fangs]}
