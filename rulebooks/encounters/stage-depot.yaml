format: 1
encounter: Hold-up at the stage depot
doc: A guard's carbine against revolvers and a knife, across a yard.
books: [gurps]
set: {starting_gap: 15}
sides:
  guards:
    Guard: {from: soldier, armor: leather}
    Driver: gunman
  robbers:
    Gunman: {from: gunman, count: 2}
    Cutthroat: {from: thug, place: 9}
