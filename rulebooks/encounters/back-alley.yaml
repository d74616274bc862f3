format: 1
encounter: Back alley
books: [ffg]
fight: {hazard: 1}
sides:
  fugitives:
    Exile: exile
    Pilot: smuggler
  hunters:
    Hunter: {from: bounty_hunter, ready: true}
    Gang: {from: thugs, place: 0}
