# Initiative is rolled once, a turn has one action, and a tally is kept for nobody.
format: 1
id: brawl
extends: [play]

sheets:
  plan: {mood: {type: integer, default: 0}}

roster:
  slow: {sheet: fighter}
  quick: {sheet: fighter, speed: 2}

conditions:
  sore: {lasts: 3600}
  alight: {lasts: 12, then: {burn: {set: holder.health, to: value - 1}}}

maneuvers:
  roll:
    effects:
      note: {set: actor.initiative, to: 1d20}
  punch:
    tags: [action]
    inputs: {target: {type: fighter, from: "[x for x in fight.fighters if x.side != actor.side and not x.out]"}}
    costs: {actor.actions: 1}
    policy: 1
    steps:
      harm: 1d3 - 1 + actor.plan.mood + (if target has sore then 1 else 0)
    effects:
      hurt: {set: target.health, to: value - harm}
      count: {set: actor.punches, to: value + 1}
      add_up: {set: fight.tally, to: value + actor.punches}
      bruise: {when: target has no sore and 1d6 == 1, give: sore, to: target}
  gloat:
    tags: [action]
    costs: {actor.actions: 1}
    effects:
      rest: {when: fight.tally > actor.health, set: actor.health, to: value + 1}

change:
  sheets:
    fight:
      tally: {type: integer, default: 0}
    fighter:
      health: {type: integer, default: 9}
      speed: {type: integer, default: 1}
      initiative: {type: integer, default: 0}
      actions: {type: integer, default: 0}
      punches: {type: integer, default: 0}
      plan: {type: plan, default: plan()}
      out: {is: health <= 0}
  maneuvers:
    round:
      steps:
        order: "[x for x in fight.fighters by [-x.initiative, -x.speed]]"
      effects:
        initiative: {before: sort, when: fight.round == 1, for: who in fight.fighters, do: roll(who)}
    turn:
      effects:
        think: {before: act, set: actor.plan, to: plan(mood=1d2 - 1)}
        ready: {before: act, set: actor.actions, to: 1d2}
