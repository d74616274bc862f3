format: 1
encounter: Tavern scuffle
doc: The base game, with no map and no defenses.
books: [fabletop]
sides:
  friends: {Hero: {from: adventurer, count: 2}}
  regulars: {Brute: brute, Guard: {from: guard, count: 2}}
