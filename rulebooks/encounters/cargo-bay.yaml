format: 1
encounter: Ambush in the cargo bay
doc: A firefight among crates, with a marksman at the back.
books: [bounty]
sides:
  crew:
    Smuggler: {from: smuggler, x: 1, y: 2}
    Hunter: {from: bounty_hunter, x: 1, y: 5}
  patrol:
    Trooper: {from: stormtrooper, count: 3}
    Scout: {from: scout_trooper, x: 12, y: 7}
fight:
  blocks: >-
    [block(x=4, y=2), block(x=4, y=5), block(x=9, y=1), block(x=8, y=5), block(x=11, y=7),
    block(x=6, y=3, cover=full), block(x=6, y=4, cover=full)]
