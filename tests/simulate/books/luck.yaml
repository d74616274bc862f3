# The fights of the Fighting Fantasy gamebooks, as in Johnston, arXiv 2002.10172.
format: 1
id: luck
extends: [play]

roster:
  hero: {sheet: fighter, skill: 8, stamina: 4, luck: 6}
  ogre: {sheet: fighter, skill: 9, stamina: 5}

maneuvers:
  clash:
    inputs: {foe: fighter}
    steps:
      lead: 2d6 + actor.skill - 2d6 - foe.skill
      tries: actor.luck >= 2 and choose([false, true], false)
      lucky: 2d6 <= actor.luck
    effects:
      wound: {when: lead > 0, set: foe.stamina, to: value - (if not tries then 2 else if lucky then 4 else 1)}
      suffer: {when: lead < 0, set: actor.stamina, to: value - (if not tries then 2 else if lucky then 1 else 3)}
      spend: {when: lead != 0 and tries, set: actor.luck, to: value - 1}

change:
  sheets:
    fighter:
      skill: {type: integer, default: 7}
      stamina: {type: integer, default: 1, min: 0}
      luck: {type: integer, default: 0}
      out: {is: stamina == 0}
  maneuvers:
    turn:
      effects:
        act: {when: actor.side_number == 1, do: "clash(actor, first(fight.fighters - [actor]))"}
