# What the house rules add to an attack. The chapters that follow give these steps their effect.

change:
  rules:
    attack:
      doc: >-
        A shot or a blow. The attacker rolls to hit; on a hit, a die finds the place, and damage is
        rolled against the target's Strength. A good aim adds damage, and so does a hit to the head.
        The injury is given before any relief for a limb.
      inputs:
        called: {type: location, default: nowhere, doc: "The part aimed at, if any."}
        bonus: {type: pool, default: 0, doc: "Dice for a group, a burst or two weapons."}
        shared_aim: {type: integer, default: 0, doc: "A roll to hit that serves for several targets."}
        botch_under: {type: integer, default: 0, doc: "A miss under this number strikes the ground."}
      steps:
        location: if lands then hit_location[1d6] else nowhere
        bonus_roll: roll(bonus)
        bonus_to_aim: min(bonus_roll, shortfall)
        aim_points: character_points(shortfall - bonus_to_aim, min(points, skill_points), side)
        against_armor: wild_roll(damage_code, harming).total - wild_roll(armor, resisting).total
        past_armor: damage_code - through_armor[against_armor]
      result: [hit, injury, location, armor_damage, spent, target_spent]
