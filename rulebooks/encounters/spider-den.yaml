format: 1
encounter: The spiders' den
doc: Venom at close quarters, and a chance to catch both spiders in one burst of flame.
books: [d20]
set: {starting_gap: 25}
sides:
  heroes:
    Warrior: {from: warrior, place: 5}
    Mage: mage
  monsters:
    Spider: {from: giant_spider, count: 2}
