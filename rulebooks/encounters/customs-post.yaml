format: 1
encounter: Customs post
books: [ffg-house]
sides:
  crew:
    Pilot: {from: smuggler, ready: true}
    Muscle: hired_gun
    Medic: scout
  patrol:
    Squad: {from: stormtrooper, size: 3}
    Sergeant: stormtrooper_sergeant
