format: 1
encounter: The gate
books: [grim.yaml]
sides:
  keepers:
    Ann: knight
  raiders:
    Raider: {from: guard, count: 2, weapon.edge: 5}
set: {share: 25%}
policies:
  raiders: {shout: 0}
rounds: 20
