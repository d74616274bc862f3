# First aid in a fight, and recovery after one. Time passes for everyone.

rules:
  patients:
    doc: The living friends within reach who are hurt or unconscious, oneself included.
    inputs: {who: fighter, fighters: list of fighter}
    steps:
      near: "[x for x in fighters if x.side == who.side and abs(who.place - x.place) <= reach]"
    result: "[x for x in near if x.trauma != killed and (x.senseless or x.injury > unhurt)]"
  healing_for:
    doc: The levels, or wounds, that someone regains from any cure that works.
    inputs: {who: fighter}
    steps: {levels: {value: 1, tags: [healing]}}
    result: levels

maneuvers:
  medpac:
    doc: First aid heals one level, or one wound. It is 1D harder on oneself.
    tags: [action]
    inputs:
      patient: {type: fighter, from: "if actor.medpacs > 0 then patients(actor, fight.fighters) else []"}
    costs: {actor.actions: 1, actor.medpacs: 1}
    steps:
      skill: skill_code(actor, actor.first_aid) - (if patient == actor then 1D else 0)
      difficulty: medpac_difficulty(patient.injury, count(patient.treated))
    policy: if patient.injury > stunned and typical(skill) >= difficulty then 3 else 0
    effects:
      try: {do: "attempt(actor, skill, difficulty)"}
      note: {give: treated, to: patient}
      heal: {when: actor.succeeded, do: mend(patient)}
  revive:
    doc: First aid brings someone round without healing them, or holds off death for an hour.
    tags: [action]
    inputs:
      patient: {type: fighter, from: "[x for x in patients(actor, fight.fighters) if x.senseless]"}
    costs: {actor.actions: 1}
    steps:
      skill: skill_code(actor, actor.first_aid)
      difficulty: care[patient.trauma].revive
      dying: patient.trauma == mortally_wounded
    policy: if patient.trauma == unhurt and typical(skill) >= difficulty then 3 else 0
    effects:
      try: {do: "attempt(actor, skill, difficulty)"}
      wake: {when: actor.succeeded and not dying, end: patient.unconscious}
      stabilize: {when: actor.succeeded and dying, give: stabilized, to: patient}
  mend:
    doc: Heals one level. The incapacitated become wounded twice.
    inputs:
      levels: {type: integer, default: healing_for(actor), doc: How many times over.}
    steps:
      was: actor.injury
      effective: levels > 0
    effects:
      clear_head: {when: effective and was <= stunned, end: actor.stun}
      steady: {when: effective and was <= stunned, end: actor.dazed}
      close_wound: {when: effective and was == wounded, set: actor.wounds, to: value - 1}
      still_hurt: {when: effective and was == incapacitated, set: actor.wounds, to: 2}
      sit_up: {when: effective and was == incapacitated, set: actor.trauma, to: unhurt}
      pull_through: {when: effective and was == mortally_wounded, set: actor.trauma, to: incapacitated}
      stop_dying: {when: effective, set: actor.rounds_dying, to: 0}
      wake: {when: effective and was < killed, end: actor.unconscious}
      heal_further: {when: levels > 1 and actor.injury > unhurt, do: "mend(actor, levels=levels - 1)"}
  rest:  # rulewright: ignore never-performed
    doc: A minute of doing nothing clears one's stuns.
    tags: [downtime]
    effects:
      wait: {set: fight.time, to: value + minute}
  convalesce:  # rulewright: ignore never-performed
    doc: Wait out the healing time, and roll. A turn for the worse is one more wound, or one more level.
    tags: [downtime]
    inputs:
      rested: {type: boolean, default: false, doc: Whether they did nothing but rest.}
    requires: {hurt: actor.injury > unhurt and actor.injury < killed}
    steps:
      was: actor.injury
      course: if was == stunned then better else healing_roll(actor.strength, was, rested, who=actor)
    effects:
      wait: {set: fight.time, to: value + healing_time(was)}
      heal: {when: course == better, do: mend(actor)}
      fester: {when: course == worse and was == wounded, do: add_wound(actor)}
      sink: {when: course == worse and was > wounded, set: actor.trauma, to: "shift(value, 1)"}
  bacta_tank:  # rulewright: ignore never-performed
    doc: A stay in bacta heals one level, or one wound, without fail.
    tags: [downtime]
    requires: {hurt: actor.injury > stunned and actor.injury < killed}
    steps: {seconds: bacta_time(actor.injury)}
    effects:
      wait: {set: fight.time, to: value + seconds}
      heal: {do: mend(actor)}

examples:
  a medpac turns incapacitated into wounded twice:
    sides:
      crew: {Doc: {from: civilian, first_aid: 3D, medpacs: 1}, Ann: {from: civilian, trauma: incapacitated}}
    do: ["medpac(Doc, Ann)"]
    dice: [5, 5, 5]
    state: {Ann.wounds: 2, Ann.out: false, Doc.medpacs: 0, count(Ann.treated): 1}
  on oneself it is a die harder:
    sides: {crew: {Doc: {from: civilian, first_aid: 4D, medpacs: 1, wounds: 1}}}
    do: ["medpac(Doc, Doc)"]
    dice: [5, 5]
    state: {Doc.wounds: 0}
  waking the stunned is Easy:
    sides: {crew: {Doc: civilian, Ann: {from: civilian, unconscious: 1}}}
    do: ["revive(Doc, Ann)"]
    dice: [5, 5]
    state: {Ann.out: false}
  the stabilized make no death roll:
    sides: {crew: {Doc: {from: civilian, first_aid: 4D}, Ann: {from: civilian, trauma: mortally_wounded}}}
    do: ["revive(Doc, Ann)", bleed(Ann)]
    dice: [5, 5, 5, 5]
    state: {Ann.rounds_dying: 0, first(Ann.stabilized).lasts: 60 * 60}
  three levels take a mortal wound to a single wound:
    sides: {crew: {Ann: {from: civilian, trauma: mortally_wounded}}}
    do: ["mend(Ann, levels=3)"]
    state: {Ann.wounds: 1, Ann.out: false}
  a minute's rest clears stuns:
    sides: {crew: {Ann: {from: civilian, stun: 1}}}
    do: [rest(Ann)]
    state: {count(Ann.stun): 0, fight.time: 60}
  so do twelve rounds of doing nothing:
    sides: {crew: {Ann: {from: civilian, stun: 1, idle_rounds: 11}}}
    do: [round()]
    dice: [3, 3]
    state: {count(Ann.stun): 0}
  a stun passes in half an hour, with no roll:
    sides: {crew: {Ann: {from: civilian, stun: 1, dazed: 1}}}
    do: [convalesce(Ann)]
    state: {Ann.injury: unhurt, count(Ann.dazed): 0, fight.time: 30 * 60}
  wounds heal or fester three days at a time:
    sides: {crew: {Ann: {from: civilian, wounds: 1}}}
    do: [convalesce(Ann), convalesce(Ann)]
    dice: [[2, 2], [4, 4]]
    state: {Ann.wounds: 1, fight.time: 6 * day}
  the mortally wounded die of a turn for the worse:
    sides: {crew: {Ann: {from: civilian, trauma: mortally_wounded}}}
    do: [convalesce(Ann)]
    dice: [2, 2]
    state: {Ann.injury: killed}
  bacta takes days for a mortal wound:
    sides: {crew: {Ann: {from: civilian, trauma: mortally_wounded}}}
    do: [bacta_tank(Ann)]
    dice: [4]
    state: {Ann.injury: incapacitated, fight.time: 4 * day}
