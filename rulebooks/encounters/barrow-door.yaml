format: 1
encounter: At the barrow door
doc: Three heroes against a mixed band, whose archers hang back.
books: [d20]
sides:
  heroes:
    Warrior: {from: warrior, place: 10}
    Priest: {from: priest, place: 10}
    Mage: mage
  monsters:
    Orc: orc
    Skeleton: {from: skeleton, count: 2}
    Goblin: {from: goblin, count: 2}
