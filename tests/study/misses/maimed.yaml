# Hook: a trigger before the maneuver `suffer`, when `further_injury` says that the hit will kill.
# Missed: the effect `die` of `bleed`, which sets `trauma` to `killed` at the end of a round with no `suffer`.
format: 1
id: maimed
title: Maimed instead of killed, first draft
doc: The maiming is compulsory here, and Force Points are left out.
extends: [d6]

maneuvers:
  be_maimed:
    before: suffer
    requires:
      lethal: event.actor == actor and further_injury(actor.trauma, event.injury) == killed and not event.stun_only
      limbs_to_lose: actor.maimings < 3
    effects:
      stop: {cancel: event}
      lose: {set: actor.maimings, to: value + 1}
      live: {set: actor.trauma, to: incapacitated}

change:
  sheets:
    fighter: {maimings: {type: integer, default: 0}}

examples:
  three lethal hits maim, and the fourth kills:
    sides: {crew: {Ann: civilian}}
    do: ["suffer(Ann, killed)", "suffer(Ann, killed)", "suffer(Ann, killed)", "suffer(Ann, killed)"]
    state: {Ann.maimings: 3, Ann.injury: killed}
  MISS a mortal wound that would bleed to death maims instead:
    doc: This takes death from a mortal wound to be lethal damage.
    sides: {crew: {Ann: {from: civilian, trauma: mortally_wounded, rounds_dying: 2}}}
    do: [bleed(Ann)]
    dice: [1, 1]
    state: {"text(Ann.injury, ' ', Ann.maimings)": incapacitated 1}
