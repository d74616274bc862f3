# Taking wounds and strain, and recovering from them.

constants:
  criticals_when_down:
    doc: Whether each wounding hit on someone already past their threshold brings another critical.
    value: true
  strain_brings_critical:
    doc: Whether passing the strain threshold brings a critical, as passing the wound threshold does.
    value: false

maneuvers:
  suffer_wounds:
    doc: Take wounds. Past the threshold a hero or nemesis takes a Critical Injury, and others are defeated.
    inputs:
      amount: {type: integer, min: 0}
      is_strain: {type: boolean, default: false, doc: Whether it is strain that they take as wounds.}
    steps:
      was_down: actor.felled
      suffered: harm_to(actor, amount, is_strain, by_choice=actor.straining)
      went_home: {value: suffered > 0 or amount == 0, doc: A wound that a house rule has stopped brings no critical.}
      grievous: actor.felled and actor.role >= nemesis and (criticals_when_down or not was_down)
    effects:
      note: {do: was_down}
      wound: {set: actor.wounds, to: value + suffered, tags: [essential]}
      critical: {when: grievous and went_home, do: suffer_critical(actor)}

  suffer_strain:
    doc: Take strain. Those with no strain track take it as wounds.
    inputs:
      amount: {type: integer, min: 0}
      by_choice: {type: boolean, default: false, doc: Whether it is the price of something that they do.}
    steps:
      was_out: actor.out
    effects:
      note: {do: was_out}
      exert: {when: by_choice and not actor.tracks_strain, set: actor.straining, to: true}
      as_wounds: {when: not actor.tracks_strain, do: "suffer_wounds(actor, amount, is_strain=true)"}
      exerted: {when: actor.straining, set: actor.straining, to: false}
      strain:
        when: actor.tracks_strain
        set: actor.strain
        to: value + harm_to(actor, amount, is_strain=true, by_choice=by_choice)
      critical:
        when: strain_brings_critical and actor.tracks_strain and actor.out and not was_out
        do: suffer_critical(actor)

  use_stimpack:
    doc: Heal oneself or an engaged ally. Someone brought back to their threshold can act again.
    tags: [maneuver]
    inputs: {patient: {type: fighter, default: actor, from: "patients(actor, fight)"}}
    steps:
      healed: stimpack_healing(patient.stimpacks_today)
    requires: {helps: patient.wounded and healed > 0}
    costs: {actor.maneuvers: 1, actor.stimpacks: 1}
    policy: if healed >= 3 and 2 * patient.wounds > patient.wound_threshold then 57 else 0
    effects:
      heal: {set: patient.wounds, to: "value - healing_for(patient, healed)"}
      count: {set: patient.stimpacks_today, to: value + 1}

  treat_injury:
    doc: A Medicine check at an injury's severity heals the oldest Critical Injury of someone within touch.
    tags: [action, any_check]
    inputs: {patient: {type: fighter, default: actor, from: "patients(actor, fight)"}}
    requires: {injured: patient has injured}
    costs: {actor.actions: 1}
    steps:
      severity: injuries[first(patient.injured).kind].severity
      pool: check_pool(actor, medicine, severity, setbacks=hazard_for(actor, fight))
      outcome: check(pool, skill=medicine, who=actor)
    effects:
      heal: {when: outcome.success, do: heal_injury(patient)}
      symbols: {do: "spend_symbols(actor, outcome)"}

  wind_down:
    doc: The encounter ends. Passing effects lapse, and those still standing shake off strain.
    steps:
      pools: "[check_pool(actor, x, 0, trial=true) for x in [cool, discipline]]"
      calming_skill: better_skill(actor, cool, discipline)
      outcome: check(finished_pool(best_pool(pools), actor, calming_skill), skill=calming_skill, who=actor)
    effects:
      passing: {end: "[x for x in actor.injured if x.passing]"}
      ease: {for: x in actor.injured, when: "injuries[x.kind].felt != until_healed", set: x.felt, to: false}
      breathe:
        when: actor.strain > 0 and not actor.out
        set: actor.strain
        to: value - healing_for(actor, max(outcome.net_success, 0), is_strain=true)
      recharge: {for: "x in [actor.weapon] + actor.stowed + actor.dropped", set: x.drained, to: false}
      disengage: {set: actor.engagement, to: 0}
      halt: {set: actor.progress, to: 0}
      stand_down: {set: actor.initiative, to: "[]"}

  rest_a_night:
    doc: Between fights. A night's sleep heals 1 wound and all strain, and stimpacks work in full again.
    requires: {alive: not actor.dead}
    effects:
      wounds: {set: actor.wounds, to: "value - healing_for(actor, 1)"}
      strain: {set: actor.strain, to: "value - healing_for(actor, value, is_strain=true)"}
      new_day: {set: actor.stimpacks_today, to: 0}

  rest_a_week:  # rulewright: ignore never-performed
    doc: Between fights. Seven nights, then a Resilience check at its severity to heal the oldest injury.
    requires: {alive: not actor.dead}
    steps:
      pool: check_pool(actor, resilience, injuries[first(actor.injured).kind].severity)
      outcome: check(pool, skill=resilience, who=actor)
    effects:
      nights: {for: "n in range(1, 7)", do: rest_a_night(actor)}
      mend: {when: actor has injured and outcome.success, do: heal_injury(actor)}

rules:
  harm_to:
    doc: The wounds or strain that someone is about to suffer, whatever the cause.
    inputs:
      who: fighter
      amount: integer
      is_strain: {type: boolean, default: false, doc: "Whether it is strain, even if they take that as wounds."}
      by_choice: {type: boolean, default: false, doc: Whether it is the price of something that they do.}
    steps:
      points: {value: amount, tags: [harm]}
    result: if amount > 0 then max(points, 0) else amount

  healing_for:
    doc: The wounds or strain that someone is about to recover from, whatever the cause.
    inputs: {who: fighter, amount: integer, is_strain: {type: boolean, default: false}}
    steps:
      ailing: if is_strain then who.strain > 0 else who.wounded
      points: {value: amount, tags: [healing]}
    result: if amount > 0 and ailing then max(points, 0) else amount

  patients:
    doc: Oneself, and every living ally within touch, standing or not.
    inputs: {who: fighter, scene: fight}
    result: "[who] + [x for x in others(who, scene) if x.side == who.side and range_between(who, x) == engaged]"
