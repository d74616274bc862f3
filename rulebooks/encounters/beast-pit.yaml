format: 1
encounter: The beast pit
doc: Two prisoners, with one axe between them, against claws and teeth.
books: [gurps-house]
sides:
  prisoners:
    Axeman: {from: raider, armor: clothes}
    Brawler: brawler
  pit:
    Beast: {from: beast, count: 2}
