format: 1
encounter: Raiders at the toll bridge
doc: Shields and training against axes and an ogre.
books: [gurps-house]
sides:
  watch: {Knight: knight, Swordsman: swordsman}
  raiders: {Ogre: ogre, Raider: {from: raider, count: 2}}
