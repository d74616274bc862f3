format: 1
encounter: Cantina brawl
doc: Fists, blades and one holstered pistol, in a dim room.
books: [d6-house]
fight: {visibility: dim, cover: quarter, cover_strength: 2D}
sides:
  strangers:
    Wrestler: saurian_wrestler
    Pilot: {from: smuggler, grip: holstered, place: -3}
  regulars:
    Thug: {from: thug, count: 3, place: 6}
    Bouncer: {from: palace_guard, place: 10}
