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
