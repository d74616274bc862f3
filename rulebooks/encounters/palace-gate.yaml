format: 1
encounter: The palace gate
doc: Blades and a thermal detonator, against a crime lord's hired troopers behind a broken wall.
books: [bounty]
sides:
  rescuers:
    Mystic: {from: mystic, x: 1, y: 3}
    Hunter: {from: bounty_hunter, x: 1, y: 5, explosives: "[thermal_detonator]"}
  guards:
    Enforcer: {from: enforcer, x: 9, y: 4}
    Guard: {from: stormtrooper, count: 4}
fight:
  blocks: >-
    [block(x=8, y=y, cover=full) for y in [1, 2, 6, 7]]
    + [block(x=8, y=3), block(x=8, y=5), block(x=4, y=5)]
