format: 1
encounter: Back alley
doc: A bounty hunter springs a trap in the dark, with a gang to block the way out.
books: [ffg]
fight: {hazard: 1}
sides:
  fugitives:
    Exile: exile
    Pilot: smuggler
  hunters:
    Hunter: {from: bounty_hunter, ready: true}
    Gang: {from: thugs, place: 0}
