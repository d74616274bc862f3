format: 1
encounter: Docking bay
doc: Two spacers shoot their way past a patrol, among the cargo crates.
books: [d6-house]
fight: {cover: half}
sides:
  crew:
    Pilot: smuggler
    Hunter: bounty_hunter
  patrol:
    Trooper: {from: stormtrooper, count: 4}
    Gunner: {from: heavy_trooper, place: 35, cover: three_quarters}
