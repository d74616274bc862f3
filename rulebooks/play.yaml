format: 1
id: play
title: Turns and rounds
doc: >-
  What every game's fight is built on: sides take turns, round after round, until at most one
  side is left standing. A game extends this book, and adds its own fields and maneuvers.

sheets:
  fighter:
    doc: Anyone who takes turns.
    side: {type: text, default: "", doc: The name of the side that they fight on.}
    side_number:
      type: integer
      default: 1
      doc: Their side's place in the encounter, from 1. A position's default can build on it.
    number_in_side: {type: integer, default: 1, doc: "Their own place in their side, from 1."}
    out: {is: false, doc: Whether they can no longer act.}
  fight:
    doc: The one record that holds all the state.
    round: {type: integer, default: 0, doc: "The round being played, from 1."}
    time: {type: number, default: 0, doc: Seconds gone by.}
    fighters: {type: list of fighter, default: "[]", doc: "Everyone, as the encounter lists them."}
    order: {type: list of fighter, default: "[]", doc: This round's order of turns.}
    waiting: {type: list of fighter, default: "[]", doc: Those who have yet to act this round.}
    sides_standing:
      is: "[x.side for x in fighters if not x.out]"
      doc: The side of each fighter who is not out.
    over:
      is: count(sides_standing) == 0 or min(sides_standing) == max(sides_standing)
      doc: Whether at most one side is left.
