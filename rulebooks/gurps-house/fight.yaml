# The house rules in a fight. The attacks are those of `gurps`, which call `blow` and `handling`.

change:
  maneuvers:
    change_grip:
      doc: >-
        Spend the turn putting a second hand on the weapon, or taking it off. The computer takes a
        two-handed grip if it has a turn to spare before the enemy arrives.
      steps:
        time_to_spare: all([gap(actor, x) > x.weapon.reach + 1 for x in foes(actor, fight.fighters)])
      policy: if not actor.two_handed and swing in actor.weapon.strokes and time_to_spare then 3 else 0

examples:
  left to its policy, a raider takes the axe in both hands while the enemy is far off:
    sides:
      one: {Raider: raider}
      other: {Knight: knight}
    do: [turn(Raider)]
    policies: true
    state: {Raider.two_handed: true}
  a swordsman's kick gains nothing from the sword or from training:
    doc: 70% of ST 12 is 8, and a 6 on 1d/3+1 is 3.
    sides:
      one: {Swordsman: swordsman}
      other: {Thug: {from: thug, place: 1}}
    do: ["unarmed_attack(Swordsman, Thug, kick)"]
    dice: [[3, 3, 3], [6]]
    state: {Thug.hp: 7}
  training and a second hand reach the damage:
    doc: ST 12 is 15 in two hands, 23 with the sword, and 29 for 4 points. A 5 on 1d×2-1{3} is 10.
    sides:
      one: {Swordsman: {from: swordsman, two_handed: true, shield: 0}}
      other: {Ogre: {from: ogre, place: 1, max_hp: 30}}
    do: ["attack(Swordsman, Ogre, swing, no)"]
    dice: [[3, 3, 3], [5]]
    state: {Ogre.hp: 18}
  a strong punch adds 1 to the die:
    doc: 70% of ST 12 is 8. A 5 counts as 6, which on 1d/3+1 is 3.
    sides:
      one: {Brawler: brawler}
      other: {Thug: {from: thug, place: 1}}
    do: ["attack(Brawler, Thug, thrust, strong)"]
    dice: [[3, 3, 3], [5]]
    state: {Thug.hp: 7, count(Brawler.exposed): 1}
  sharp claws cut with unarmed damage:
    sides:
      one: {Beast: {from: brawler, weapon: sharp_claws}}
      other: {Thug: {from: thug, place: 1}}
    do: ["attack(Beast, Thug, thrust, no)"]
    dice: [[3, 3, 3], [6]]
    state: {Thug.hp: 6}
  an axe swung in one hand cannot parry, and in two it can:
    sides:
      one: {Left: raider, Right: {from: raider, two_handed: true}}
      other: {Thug: {from: thug, place: 1}}
    do: ["attack(Left, Thug, swing, no)", "attack(Right, Thug, swing, no)"]
    dice: [[5, 5, 5], [5, 5, 5]]
    state: {Left.parries: 0, Right.parries: 1, count(Left.unready): 0}
  a great axe swung in one hand is unready, and in two only unbalanced:
    sides:
      one:
        Left: {from: raider, weapon: great_axe, two_handed: false}
        Right: {from: raider, weapon: great_axe}
      other: {Thug: {from: thug, place: 1}}
    do: ["attack(Left, Thug, swing, no)", "attack(Right, Thug, swing, no)"]
    dice: [[5, 5, 5], [5, 5, 5]]
    state: {count(Left.unready): 1, count(Right.unready): 0, Right.parries: 0}
