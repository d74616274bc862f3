format: 1
id: defaults
extends: [play]

maneuvers:
  bet:
    inputs:
      stake: {type: integer, default: actor.coins}
      luck: {type: integer, default: 1d6}
    costs: {actor.coins: stake}
    effects:
      place: {set: actor.staked, to: stake}
      win: {when: stake > 5, set: actor.coins, to: luck}

change:
  sheets:
    fighter:
      coins: {type: integer, default: 3}
      staked: {type: integer, default: 0}

roster:
  gambler: {sheet: fighter}

examples:
  a default is settled before the costs are paid, but one with dice waits until it is needed:
    sides:
      table: {Gambler: gambler}
    do: [bet(Gambler)]
    state: {Gambler.coins: 0, Gambler.staked: 3}
