--- core
extends: [play]
rules:
  attack:
    inputs: {difficulty: {type: integer, default: 10}}
    result: d20 >= difficulty

--- capitals
extends: [core]
rules:
  Attack: {result: d20 >= 5}  ### warning[letter-case] ^Attack^ write 'attack', under 'change:'

--- capitals_in_a_change
extends: [core]
change:
  rules:
    attack:
      inputs:
        Difficulty: {type: integer, default: 5}  ### error[letter-case] leaves 'difficulty'
  sheets:
    fighter:
      Out: {is: true}  ### error[letter-case] write 'out'
  maneuvers:
    round:
      effects:
        Clock: {set: fight.time, to: value + 6}  ### error[letter-case] write 'clock'

--- capitals_in_use
extends: [core]
change:
  sheets:
    fighter:
      Side: {type: integer, default: 1}  ### warning[letter-case] write 'side'
roster:
  guard: {sheet: fighter, Side: 2}

--- misspelt_additions
extends: [core]
change:
  rules:
    attack:
      inputs:
        dificulty: {type: integer, default: 5}  ### warning[unused] did you mean to change 'difficulty'
  sheets:
    fight:
      rounnd: {type: integer, default: 3}  ### warning[unused] did you mean to change 'round'
      weather: {type: text, default: fair}

--- text_cut_short
rules:
  name:
    inputs:
      called:
        type: text
        default: Guard #1  ### warning[needs-quotes] put the text in quotes
    result: called

--- labels
extends: [core]
modifiers:
  wall: {to: attack.difficulty, add: 2, group: cover, optional: true}
  hedge: {to: attack.difficulty, add: 1, group: Cover, optional: true}  ### warning[no-effect] ^Cover^ did you mean 'cover'
  dusk: {to: attack.difficulty, add: 1, group: light, optional: true}
maneuvers:
  strike: {tags: [action, attack]}
  kick: {tags: [action, atack]}  ### warning[no-effect] ^atack^ did you mean 'attack'
  bite: {tags: [action, attack quiet]}  ### warning[no-effect] write attack, quiet
  shove: {tags: [action, reaction]}
  flinch: {after: attack, requires: {mine: event.actor == actor}}

--- amounts
extends: [play]
constants: {bonus: 2, penalty: -2, level: 0, reach: 5, edge: 1}
change:
  sheets:
    fighter:
      health: {type: integer, default: bonus + penalty + level + reach + edge}
roster:
  orc: {sheet: fighter, health: 16}

--- signed_numbers
extends: [amounts]
maneuvers:
  rest:
    tags: [action]
    effects:
      mend: {set: actor.health, to: +1}  ### warning[signed-number] write 'value + 1'; to replace, write '1'
      bleed: {set: actor.health, to: −2}  ### warning[signed-number] write 'value - 2'; to replace, write '(-2)'
      sink: {set: actor.health, to: (-2)}
      reset: {set: actor.health, to: 3}
change:
  constants:
    bonus: -1  ### warning[signed-number] ^-1^ does not subtract ... 'previous - 1'
    penalty: -3
    level: +1
    reach: previous + 1
    edge: (-1)
  roster:
    orc: {health: -5}  ### warning[signed-number] 'previous - 5'
