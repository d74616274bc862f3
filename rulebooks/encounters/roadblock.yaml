format: 1
encounter: Roadblock
doc: An ambush by moonlight, at long range, on a patrol with an armed speeder.
books: [d6-house]
fight: {visibility: dark, cover: quarter}
sides:
  raiders:
    Sniper: {from: bounty_hunter, stance: prone, cover: half}
    Gunslinger: {from: gunslinger, place: 55}
    Mercenary: {from: armored_mercenary, place: 60}
  patrol:
    Speeder: {from: patrol_speeder, place: 80}
    Trooper: {from: stormtrooper, count: 2, place: 75, surprised: 1}
    Gunner: {from: heavy_trooper, place: 85, support: tripod, cover: half}
