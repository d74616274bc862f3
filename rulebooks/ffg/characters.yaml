# The character sheet, and the state that the whole table shares.

ladders:
  role:
    doc: >-
      Minions fight in groups, rivals alone, and both are defeated once past their wound threshold.
      A nemesis follows the same rules as a player character, a hero.
    value: [minion, rival, nemesis, hero]
  limb:
    doc: What a task is done with, for injuries that spoil one limb.
    value: [no_limb, arm, leg]

constants:
  everyone_tracks_strain:
    doc: Whether rivals and minions have a strain track too. If not, they take strain as wounds.
    value: false
  track_limit:
    doc: Wounds and strain are counted up to this many times their threshold.
    value: 2
    tags: [quiet]

tables:
  skills:
    doc: What each skill draws on.
    key: skill
    columns: {characteristic: characteristic, limb: limb}
    rows:
      athletics: [brawn, leg]
      brawl: [brawn, arm]
      cool: [presence, no_limb]
      discipline: [willpower, no_limb]
      gunnery: [agility, arm]
      leadership: [presence, no_limb]
      lightsaber: [brawn, arm]
      mechanics: [intellect, arm]
      medicine: [intellect, arm]
      melee: [brawn, arm]
      perception: [cunning, no_limb]
      ranged_heavy: [agility, arm]
      ranged_light: [agility, arm]
      resilience: [brawn, no_limb]
      stealth: [agility, leg]
      vigilance: [willpower, no_limb]
    tags: [quiet]

change:
  sheets:
    fighter:
      doc: A character, or a group of minions.
      role: {type: role, default: hero, aliases: [Type, Tier]}
      party: {type: boolean, default: role == hero, tags: [for_members], doc: Whether they are on the players' side.}
      size:
        type: integer
        default: 1
        min: 1
        aliases: [Group Size, Minions]
        doc: How many minions the group began with.

      brawn:
        type: integer
        default: 2
        min: 0
        aliases: [Br, Brn]
        say: "{actor}'s Brawn {new < old? falls | rises} to {new}."
      agility:
        type: integer
        default: 2
        min: 0
        aliases: [Ag, Agi]
        say: "{actor}'s Agility {new < old? falls | rises} to {new}."
      intellect:
        type: integer
        default: 2
        min: 0
        aliases: [Int]
        say: "{actor}'s Intellect {new < old? falls | rises} to {new}."
      cunning:
        type: integer
        default: 2
        min: 0
        aliases: [Cun]
        say: "{actor}'s Cunning {new < old? falls | rises} to {new}."
      willpower:
        type: integer
        default: 2
        min: 0
        aliases: [Will, Wil]
        say: "{actor}'s Willpower {new < old? falls | rises} to {new}."
      presence:
        type: integer
        default: 2
        min: 0
        aliases: [Pr, Pres]
        say: "{actor}'s Presence {new < old? falls | rises} to {new}."

      # Skill ranks. For minions, 1 marks a group skill.
      athletics: {type: integer, default: 0, min: 0}
      brawl: {type: integer, default: 0, min: 0}
      cool: {type: integer, default: 0, min: 0}
      discipline: {type: integer, default: 0, min: 0}
      gunnery: {type: integer, default: 0, min: 0}
      leadership: {type: integer, default: 0, min: 0}
      lightsaber: {type: integer, default: 0, min: 0, printed_as: ["({rolled_with}) {lightsaber}"]}
      mechanics: {type: integer, default: 0, min: 0}
      medicine: {type: integer, default: 0, min: 0}
      melee: {type: integer, default: 0, min: 0}
      perception: {type: integer, default: 0, min: 0}
      ranged_heavy: {type: integer, default: 0, min: 0, aliases: [Heavy]}
      ranged_light: {type: integer, default: 0, min: 0, aliases: [Light]}
      resilience: {type: integer, default: 0, min: 0}
      stealth: {type: integer, default: 0, min: 0}
      vigilance: {type: integer, default: 0, min: 0}

      rolled_with:
        type: characteristic
        default: skills[skill.lightsaber].characteristic
        aliases: [Lightsaber Characteristic]
        doc: "The characteristic in brackets after a skill, as in Lightsaber (Willpower)."
      retrained: {type: list of skill, default: "[skill.lightsaber]", doc: The skills that they roll with it.}

      talents: {type: list of talent, default: "[]"}
      adversary: {type: integer, default: 0, min: 0, doc: How often attacks on them are upgraded.}
      force_rating: {type: integer, default: 0, min: 0, aliases: [Force, FR]}
      lethal_blows:
        type: integer
        default: 0
        min: 0
        doc: Each rank adds {= critical_step} to the Critical Injury rolls that they cause.
      durable:
        type: integer
        default: 0
        min: 0
        doc: Each rank takes {= critical_step} from the Critical Injury rolls made against them.
      parry: {type: integer, default: 0, min: 0, doc: Ranks in turning a melee hit aside.}
      reflect: {type: integer, default: 0, min: 0, doc: Ranks in turning a shot aside with a lightsaber.}
      silhouette: {type: integer, default: 1, min: 0, aliases: [Sil], doc: How big they are. A person is 1.}
      droid: {type: boolean, default: false, doc: Whether Ion weapons harm them.}

      weapon:
        type: weapon
        default: fists
        aliases: [Main Weapon]
        doc: The weapon in hand.
        say: "{actor} now {new.bare_hands? has empty hands | holds the {new}}."
      stowed:
        type: list of weapon
        default: "[]"
        aliases: [Other Weapons, Backup Weapon, Backup, Sidearm]
        say: ""
      dropped: {type: list of weapon, default: "[]", say: ""}
      armor: {type: armor, default: clothes, aliases: [Armour]}
      stimpacks:
        type: integer
        default: 0
        min: 0
        aliases: [Stims, Stimpaks]
        say: "{new == 0? their last | {new} left}"
      medpac:
        type: boolean
        default: false
        aliases: [Medpack, Medkit]
        doc: Whether they have the tools for Medicine.
      stimpacks_today: {type: integer, default: 0, min: 0, doc: How many they have been given today., say: ""}

      defense:
        type: integer
        default: 0
        min: 0
        aliases: [Defence, Defense (M/R), Defence (M/R), M/R Defense, M/R Defence]
        printed_as: ["{melee_total}/{ranged_total}"]
        doc: "General defense, besides their armor's."
      melee_defense: {type: integer, default: melee_total, min: 0}
      ranged_defense: {type: integer, default: ranged_total, min: 0}
      melee_total:
        type: integer
        default: 0
        min: 0
        aliases: [Melee Defense, Melee Defence, Melee Def, M Def]
        doc: A stat block's melee defense, with armor and weapons already in it. If given, it stands in for them.
      ranged_total:
        type: integer
        default: 0
        min: 0
        aliases: [Ranged Defense, Ranged Defence, Ranged Def, R Def, Defense (R/M), Defence (R/M)]
        printed_as: ["{ranged_total}/{melee_total}"]
        doc: A stat block's ranged defense, with armor and weapons already in it. If given, it stands in for them.
      extra_soak: {type: integer, default: 0, doc: Soak from talents.}
      soak: {is: brawn + armor.soak + extra_soak, aliases: [Soak Value]}

      wound_threshold:
        type: integer
        default: 10 + brawn
        min: 1
        aliases: [Wounds, WT, W Threshold, Wounds Threshold, Max Wounds]
        doc: "For minions, one member's."
      strain_threshold:
        type: integer
        default: 10 + willpower
        min: 1
        aliases: [Strain, ST, S Threshold, Max Strain]
        printed_as: ["{strain_threshold} means strain_track = strain_threshold > 0"]
      strain_track:
        type: boolean
        default: false
        doc: True for a rival whose stat block has a strain threshold.
      wounds:
        type: integer
        default: 0
        min: 0
        max: track_limit * size * wound_threshold
        out_of: size * wound_threshold
        aliases: [Current Wounds]
        say: >-
          {actor} {new > old? takes {new - old} | heals {old - new}} wound(s), now {new} {new > actor.size *
          actor.wound_threshold? and {new < old? still} past their threshold} of {actor.size *
          actor.wound_threshold}.
      strain:
        type: integer
        default: 0
        min: 0
        max: track_limit * strain_threshold
        out_of: if tracks_strain then strain_threshold else 0
        aliases: [Current Strain]
        say: >-
          {actor} {new > old? takes {new - old} | recovers {old - new}} strain, now {new} {new >
          actor.strain_threshold? and {new < old? still} past their threshold} of {actor.strain_threshold}.
      dead: {type: boolean, default: false, tags: [death], say: "{actor} {new? dies | lives again}."}
      wounded: {is: wounds > 0}
      wounds_left: {is: size * wound_threshold - wounds}
      members:
        is: "minions_left(size, wound_threshold, wounds)"
        out_of: if size > 1 then size else 0
        say: "{actor.size > 1 and new > 0? {new} minion(s) {new == 1? is | are} left.}"
      tracks_strain: {is: role >= nemesis or strain_track or everyone_tracks_strain}
      can_strain:
        is: role != minion and winded not in ailments
        doc: Whether they may take strain by choice.
      straining:
        type: boolean
        default: false
        tags: [fleeting, quiet]
        doc: True while they take strain by choice as wounds, which spoils no aim.
      felled: {is: "incapacitated(wounds, size * wound_threshold)"}
      out:
        is: "dead or felled or incapacitated(strain, strain_threshold)"
        say: "{not actor.dead? {actor} is {new? {actor.defeated? defeated | incapacitated} | able to act again}.}"
      defeated: {is: dead or out and role <= rival, doc: Whether they are out for good.}
      ailments: {is: "[x.kind for x in injured if x.felt]", doc: The Critical Injuries that they still feel.}
      lost_limbs: {is: "[x.limb for x in injured if x.kind == maimed]"}
      unhealed: {is: "count([x for x in injured if not x.passing])"}

      place:
        type: integer
        default: (side_number - 1) * maneuvers_between(short, max(opening_range, short))
        tags: [fleeting]
        doc: Where they stand on a line, measured in maneuvers. Those in one place are at Short range.
        say: "{actor} moves to place {new} on the line."
      progress:
        type: integer
        default: 0
        tags: [fleeting]
        doc: "Maneuvers paid toward the next band, up or down the line."
        say: ""
      engagement:
        type: integer
        default: if opening_range == engaged then 1 else 0
        min: 0
        tags: [fleeting, quiet]
        doc: Those in one place with the same number, other than 0, are engaged.
        say: ""
      cover_nearby: {type: boolean, default: true, tags: [fleeting]}
      mount_nearby:
        type: boolean
        default: false
        tags: [fleeting]
        doc: Whether a beast, vehicle or gunnery station is at hand.
      mounted:
        type: boolean
        default: false
        tags: [fleeting]
        say: "{actor} {new? {actor.weapon.emplaced? mans the {actor.weapon} | mounts up} | dismounts}."
      at_station: {is: mounted and weapon.emplaced}

      ready: {type: boolean, default: false, tags: [fleeting], doc: Whether they expected the fight.}
      initiative:
        type: list of integer
        default: "[]"
        tags: [fleeting, quiet]
        doc: Successes, then Advantage. Empty until rolled.
      actions: {type: integer, default: 1, min: 0, tags: [fleeting, quiet], doc: Actions left this turn.}
      maneuvers: {type: integer, default: 0, min: 0, tags: [fleeting, quiet], doc: Maneuvers in hand this turn.}
      extra_maneuvers:
        type: integer
        default: 0
        min: 0
        tags: [fleeting, quiet]
        doc: How many more they may yet gain this turn.

      # The check being resolved.
      successes: {type: integer, default: 0, min: 0, tags: [fleeting, quiet]}
      advantage: {type: integer, default: 0, min: 0, tags: [fleeting, quiet], say: "for {old - new} Advantage"}
      triumph: {type: integer, default: 0, min: 0, tags: [fleeting, quiet], say: "for {old - new} Triumph(s)"}
      threat: {type: integer, default: 0, min: 0, tags: [fleeting, quiet], say: "for {old - new} Threat"}
      despair: {type: integer, default: 0, min: 0, tags: [fleeting, quiet], say: "for {old - new} Despair(s)"}
      wounds_due:
        type: integer
        default: 0
        min: 0
        tags: [fleeting, quiet]
        doc: What their hit is about to deal.
      criticals_due:
        type: integer
        default: 0
        min: 0
        tags: [fleeting, quiet]
        doc: How often they have paid for a critical on it.
    fight:
      light_destiny:
        type: integer
        default: 0
        min: 0
        doc: The players' Destiny Points.
        say: "The players now have {new} Destiny Point(s)."
      dark_destiny:
        type: integer
        default: 0
        min: 0
        doc: The GM's Destiny Points.
        say: "The GM now has {new} Destiny Point(s)."
      hazard:
        type: integer
        default: 0
        min: 0
        doc: Setback dice on every check, for darkness, smoke or the like.
        say: "The surroundings now add {new == 0? no | {new}} Setback to every check."

rules:
  others:
    doc: Everyone else who is not out for good.
    inputs: {who: fighter, scene: fight}
    result: "[x for x in scene.fighters if x != who and not x.defeated]"

  foes:
    doc: Everyone still standing on another side.
    inputs: {who: fighter, scene: fight}
    result: "[x for x in scene.fighters if x.side != who.side and not x.out]"

  friends:
    doc: Everyone still standing on this side, oneself included.
    inputs: {who: fighter, scene: fight}
    result: "[x for x in scene.fighters if x.side == who.side and not x.out]"

  characteristic_of:
    doc: Someone's rating in a characteristic.
    inputs: {who: fighter, which: characteristic}
    steps:
      ratings: [who.brawn, who.agility, who.intellect, who.cunning, who.willpower, who.presence]
    result: item(ratings, rank(which) + 1)

  ranks_of:
    doc: Someone's ranks in a skill. Minions get theirs from their numbers.
    inputs: {who: fighter, skill: skill}
    steps:
      listed:
        doc: In the order of the ladder of skills.
        value: [who.athletics, who.brawl, who.cool, who.discipline, who.gunnery, who.leadership,
                who.lightsaber, who.mechanics, who.medicine, who.melee, who.perception,
                who.ranged_heavy, who.ranged_light, who.resilience, who.stealth, who.vigilance]
      own: item(listed, rank(skill) + 1)
    result: if who.role == minion and own > 0 then group_ranks(who.members) else own
