# Narrower injury bands, harder falls and wider gaps between scales.

change:
  tables:
    harm:
      rows:
        4-7: wounded
        8-11: incapacitated
        12-15: mortally_wounded
    falling:
      rows:
        over 6 to 12: 5D
        over 12 to 18: 7D
        over 18 to 30: 9D
        over 30 to 50: 11D
        over 50: 13D
    scale_dice:
      rows: {speeder: 3D, walker: 6D, starfighter: 9D}

examples:
  the injury bands:
    formula: "[injury(n) for n in [-1, 0, 3, 4, 7, 8, 11, 12, 15, 16]]"
    expect: [unhurt, stunned, stunned, wounded, wounded, incapacitated, incapacitated,
             mortally_wounded, mortally_wounded, killed]
  things break in the same bands:
    formula: "[object_harm[injury(n)] for n in [3, 7, 8, 12, 16]]"
    expect: [intact, light, heavy, severe, destroyed]
  falls:
    formula: "[falling_damage(m) for m in [2.5, 6, 6.5, 13, 19, 31, 51]]"
    expect: [0, 2D, 5D, 7D, 9D, 11D, 13D]
  the scales:
    formula: "[scale_dice[s] for s in [character, speeder, walker, starfighter, capital_ship, death_star]]"
    expect: [0, 3D, 6D, 9D, 12D, 24D]
  a walker outsizes a speeder by 3D: {formula: "outsizes(walker, speeder)", expect: 3D}
  a speeder's gun of 4D throws 7D against a door:
    sides: {patrol: {Speeder: patrol_speeder}}
    do: ["smash(Speeder, 2D)"]
    dice: [[2, 2, 2, 2, 2, 2, 2], [3, 3]]
    state: {fight.last_smashed: heavy}
