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
    round: {type: integer, default: 0, tags: [quiet], doc: "The round being played, from 1."}
    time: {type: number, default: 0, tags: [quiet], doc: Seconds gone by.}
    fighters: {type: list of fighter, default: "[]", doc: "Everyone, as the encounter lists them."}
    order: {type: list of fighter, default: "[]", doc: This round's order of turns.}
    waiting: {type: list of fighter, default: "[]", tags: [quiet], doc: Those who have yet to act this round.}
    sides_standing:
      is: "[x.side for x in fighters if not x.out]"
      doc: The side of each fighter who is not out.
    over:
      is: count(sides_standing) == 0 or min(sides_standing) == max(sides_standing)
      doc: Whether at most one side is left.

maneuvers:
  encounter:
    doc: The whole fight.
    tags: [quiet]
    effects:
      rounds: {while: not fight.over, do: round()}
  round:
    doc: Everyone takes a turn, and then the clock moves on.
    tags: [quiet]
    steps:
      order: {value: fight.fighters, doc: "Who acts when: a game's initiative goes here."}
      seconds: {value: 5, doc: The length of a round.}
    effects:
      number: {set: fight.round, to: value + 1}
      sort: {set: fight.order, to: order}
      line_up: {set: fight.waiting, to: fight.order}
      turns: {while: count(fight.waiting) > 0, do: call_up(first(fight.waiting))}
      clock: {set: fight.time, to: value + seconds}
  call_up:
    doc: A fighter's place in the order comes round, whether or not they can act.
    tags: [quiet]
    effects:
      leave: {set: fight.waiting, to: "value - [actor]"}
      go: {when: not actor.out, do: turn(actor)}
  turn:
    doc: The fighter makes maneuvers tagged `action`, until they pass or have none left.
    effects:
      act: {offer: action, to: actor}
