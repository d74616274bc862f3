format: 1
encounter: At the barrow door
books: [d20]
sides:
  heroes: {Warrior: warrior, Priest: priest, Mage: mage}
  monsters: {Orc: orc, Skeleton: skeleton, Goblin: {from: goblin, count: 2}}
