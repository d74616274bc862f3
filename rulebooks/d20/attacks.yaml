# Attacks, critical hits and resistance

ladders:
  damage_type:
    value: [bludgeoning, piercing, slashing, fire, cold, poison, radiant]
    doc: What a hit hurts with.

constants:
  critical_from: {value: 20, doc: The lowest natural roll that is a critical hit.}

sheets:
  weapon:
    doc: "Anything to attack with: steel, a bow, or teeth."
    damage: {type: pool, doc: "Its dice, before the ability bonus."}
    kind: damage_type
    ability: {type: ability, default: strength, doc: What is added to hit and to damage.}
    range: {type: integer, default: 5, doc: In feet. Over 5 makes it a ranged weapon.}
    venom: {type: integer, default: 0, doc: "The DC of the save against its poison, or 0."}

roster:
  longsword: {sheet: weapon, doc: A knight's blade., damage: 1d8, kind: slashing}
  greataxe: {sheet: weapon, doc: It takes both hands., damage: 1d12, kind: slashing}
  mace: {sheet: weapon, doc: Good against bones., damage: 1d6, kind: bludgeoning}
  shortsword: {sheet: weapon, doc: Light and quick., damage: 1d6, kind: piercing, ability: dexterity}
  shortbow: {sheet: weapon, doc: A hunter's bow., damage: 1d6, kind: piercing, ability: dexterity, range: 80}
  fangs: {sheet: weapon, doc: A venomous bite., damage: 1d8, kind: piercing, ability: dexterity, venom: 11}
  ember: {sheet: weapon, doc: A thrown spark., damage: 1d8, kind: fire, ability: intelligence, range: 60}

rules:
  attack:
    doc: >-
      Roll to reach an armor class, and then for damage. A natural 1 misses. A natural 20 hits, and
      rolls the damage dice twice over.
    inputs:
      bonus: integer
      ac: {type: integer, doc: The target's armor class.}
      dice: {type: pool, default: 1d8, doc: "The damage, such as 1d8+3."}
      advantage: {type: boolean, default: false}
      disadvantage: {type: boolean, default: false}
      helpless: {type: boolean, default: false, doc: Whether any hit is critical.}
      kind: {type: damage_type, default: bludgeoning, doc: What the damage is of.}
      target: {type: fighter, default: fighter(), doc: Who is attacked.}
      who: {type: fighter, default: fighter(), doc: Who attacks.}
    steps:
      natural: natural_roll(advantage, disadvantage, purpose=attack_roll, who=who)
      total: natural + roll_bonus(bonus, attack_roll, who=who)
      margin: total - ac
      hit: natural >= critical_from or (natural > 1 and margin >= 0)
      critical: hit and (helpless or natural >= critical_from)
      damage_dice: {value: if critical then 2 * dice - dice.flat else dice, tags: [damage_dice]}
      damage_roll: roll(damage_dice)
      damage_total: {value: sum(damage_roll), tags: [damage]}
      damage: if hit then max(damage_total, 0) else 0
    result: [hit, critical, damage, total]
  weapon_attack:
    doc: One creature attacks another. Conditions bring their advantage and disadvantage here.
    inputs:
      who: fighter
      target: fighter
      weapon: {type: weapon, default: first(who.weapons)}
      close: {type: boolean, default: true, doc: Whether the target is within 5 feet.}
      crowded: {type: boolean, default: false, doc: Whether any foe is within 5 feet.}
    steps:
      ability: ability_bonus(who, weapon.ability)
      bonus: ability + who.proficiency
      dice: weapon.damage + ability
      advantage: false
      disadvantage: crowded and weapon.range > 5
      helpless: false
    result:
      call: attack(bonus, target.ac, dice, advantage, disadvantage, helpless)
      with: {kind: weapon.kind, target: target, who: who}
  roll_damage:
    doc: Damage that needs no attack roll, such as a spell's. It is rolled once, however many it falls on.
    inputs:
      dice: pool
      kind: {type: damage_type, default: bludgeoning, doc: What the damage is of.}
      critical: {type: boolean, default: false, doc: Whether the dice are rolled twice over.}
      margin: {type: integer, default: 1, doc: "By how much it hit. With no roll for that, it is a plain hit and no graze."}
      target: {type: fighter, default: fighter(), doc: Whom it is aimed at.}
      who: {type: fighter, default: fighter(), doc: Who deals it.}
    steps:
      damage_dice: {value: if critical then 2 * dice - dice.flat else dice, tags: [damage_dice]}
      damage_total: {value: sum(roll(damage_dice)), tags: [damage]}
    result: max(damage_total, 0)
  damage_taken:
    doc: Resistance halves damage, rounding down. Vulnerability doubles it, and immunity stops it.
    inputs: {who: fighter, amount: integer, kind: damage_type}
    steps:
      resisted: if kind in who.resists then floor(amount / 2) else amount
      taken:
        cases:
          kind in who.immune: 0
          kind in who.vulnerable: 2 * resisted
          else: resisted
    result: taken

examples:
  a roll equal to the armor class hits:
    formula: attack(5, 15, 1d8+3)
    dice: [10, 4]
    expect: {hit: true, critical: false, damage: 7}
  a natural 20 always hits, and doubles the dice but not the bonus:
    formula: attack(0, 30, 1d8+3)
    dice: [20, 4, 6]
    expect: {hit: true, critical: true, damage: 13}
  a natural 1 always misses:
    formula: attack(20, 10)
    dice: [1]
    expect: {hit: false, damage: 0}
  shooting with a foe at one's elbow has disadvantage:
    formula: weapon_attack(goblin, warrior, shortbow, crowded=true).hit
    dice: [19, 3]
    expect: false
  a skeleton resists arrows, breaks under a mace, and ignores poison:
    formula: "[damage_taken(skeleton, 7, kind) for kind in [piercing, bludgeoning, poison, fire]]"
    expect: [3, 14, 0, 7]
  ten faces hit for 7.5 on average, and one for 12:
    formula: attack(5, 15, 1d8+3).damage
    mean: 87/20
