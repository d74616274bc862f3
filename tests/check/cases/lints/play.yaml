--- conditions
extends: [play]
conditions:
  forgotten: {lasts: 5}  ### warning[never-given] nothing gives the condition 'forgotten'
  stuck: {most: 1}  ### warning[never-ends] nothing ends the condition 'stuck'
  scarred: {}  # rulewright: ignore never-ends -- for good
  timed: {lasts: 5}
  timed_when_given: {}
  brief: {until: {over: {after: round}}, then: {next: {give: follows, to: holder}}}
  follows: {lasts: 5}
  cured: {}
  born: {}
roster:
  ghost: {sheet: fighter, born: 1}
maneuvers:
  curse:
    tags: [action]
    effects:
      a: {give: stuck, to: actor}
      b: {give: scarred, to: actor}
      c: {give: timed, to: actor}
      d: {give: timed_when_given(lasts=5), to: actor}
      e: {give: brief, to: actor}
      f: {give: cured, to: actor}
      g: {end: first(actor.cured)}

--- maneuvers
extends: [play]
maneuvers:
  misspelt:  ### warning[never-performed] did you mean the tag 'action'?
    tags: [acton]
    effects: {wait: {do: helper(actor)}}
  untagged:  ### warning[never-performed] tag it action
    effects: {again: {when: d6 == 6, do: untagged(actor)}}
  # rulewright: ignore never-performed -- the GM's
  rest:
    effects: {wait: {do: helper(actor)}}
  helper:
    steps:
      delay: d6
      heard: d4
      forgotten: d8  ### warning[unused] nothing in 'helper' uses the step 'forgotten'
    effects: {wait: {set: fight.time, to: value + delay}}
  listen:
    after: helper
    requires: {mine: event.actor == actor}
    effects: {wait: {set: fight.time, to: value + event.heard}}

--- several_tags
extends: [play]
maneuvers:
  stride: {tags: [move]}
  wave: {tags: [action]}
  misspelt: {tags: [moove]}  ### warning[never-performed] did you mean the tag 'move'?
change:
  maneuvers:
    turn: {effects: {act: {offer: [action, move]}}}

--- whose_event
extends: [play]
conditions:
  winded:
    until:
      anyone: {after: turn}  ### warning[anyones-event] ^anyone^ ends after anyone's 'turn' ... add 'when: mine'
      any_hard_blow: {before: hit, when: event.force > 3}  ### warning[anyones-event] to its 'when'
      own: {after: turn, when: event.actor == holder}
      givers: {after: turn, when: event.actor == source}
      shared: {after: [round, hit]}
  smoke: {holder: fight, until: {cleared: {after: turn}}}
maneuvers:
  hit:
    tags: [action]
    inputs:
      target: {type: fighter, from: fight.fighters}
      force: {type: integer, default: 1}
    effects: {wind: {give: winded, to: target}, fog: {give: smoke, to: fight}}
  everyone:  ### warning[anyones-event] tried for every fighter, not only the one who makes the 'hit' ... 'own: mine'
    after: hit
    requires: {hard: event.force > 3 and not actor.out}
    effects: {wind: {give: winded, to: actor}}
  once_for_each:  ### warning[anyones-event]
    after: hit
    requires: {standing: not event.actor.out}
    effects: {wind: {give: winded, to: event.actor}}
  # rulewright: ignore anyones-event
  meant: {after: hit, effects: {wind: {give: winded, to: actor}}}
  mine: {after: hit, requires: {mine: event.actor == actor}}
  allies: {after: hit, requires: {ours: event.target.side == actor.side}}
  just_once: {after: hit, requires: {first: actor == first(fight.fighters)}}
  each_round: {after: round, effects: {wind: {give: winded, to: actor}}}
  by_a_step:
    before: hit
    steps: {victim: event.target, is_me: victim == actor}
    effects: {stop: {when: is_me, cancel: event}}
