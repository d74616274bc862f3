format: 1
encounter: Customs post
doc: A crew with contraband meets two squads and their sergeant.
books: [ffg-house]
sides:
  crew:
    Pilot: {from: smuggler, ready: true}
    Muscle: hired_gun
    Medic: scout
  patrol:
    Squad: {from: stormtrooper, size: 3, count: 2}
    Sergeant: stormtrooper_sergeant
