--- armoury
dice:
  D: {faces: [1, 2, 3, 4, 5, 6]}
sheets:
  weapon:
    damage: pool
    stun: {type: pool, default: damage - 1D}
    shots: {type: integer, default: 6, min: 0}
    name: {type: text, default: a weapon}
    heavy: {is: damage.D >= 6}
  soldier:
    weapon: {type: weapon, default: rifle}
    spares: {type: list of weapon, default: []}
    shots: {is: "weapon.shots + sum([w.shots for w in spares])"}
roster:
  rifle: {sheet: weapon, damage: 5D, name: "long rifle, old"}
  club: {sheet: weapon, damage: 1d8+1, shots: 0}
  guard: {sheet: soldier, spares: [club, rifle(shots=2)]}
examples:
  a record is made by its sheet:
    formula: weapon(damage=5D)
    expect: {damage: 5D, stun: 4D, shots: 6, name: a weapon, heavy: false}
  by position too: {formula: "weapon(2D, 1D, 3).shots", expect: 3}
  a roster entry: {formula: rifle.name, expect: "long rifle, old"}
  a copy with changes: {formula: rifle(damage=6D), expect: {stun: 5D, heavy: true, name: "long rifle, old"}}
  leaves the entry as it was: {formula: "[rifle(damage=6D).damage, rifle.damage]", expect: [6D, 5D]}
  a field declared a pool picks dice up: {formula: club.damage.d8, expect: 1}
  records hold records: {formula: guard.shots, expect: 8}
  records with the same fields are equal: {formula: "rifle == rifle() and rifle != club", expect: true}
  fields have bounds: {formula: rifle(shots=-1), error: "'shots' must be at least 0"}

--- changed_armoury
extends: [armoury]
change:
  sheets:
    weapon:
      shots: {default: previous * 2}
      weight: {type: integer, default: damage.D}
      heavy: {is: previous or weight > 4}
  roster:
    rifle: {damage: previous + 2, shots: previous + 1}
examples:
  old entries gain the new field: {formula: rifle, expect: {damage: 5D+2, weight: 5, heavy: true, shots: 13}}

--- a_field_without_a_default
extends: [armoury]
change:
  sheets:
    weapon:
      weight: integer   ### error[missing-input] weight

--- bad_entries
extends: [armoury]
roster:
  bow: {sheet: wepon, damage: 2D}                 ### error[unknown-name] did you mean 'weapon'
  axe: {sheet: weapon}                            ### error[missing-input] damage
  mace: {sheet: weapon, damage: 2D, shot: 1}      ### error[unknown-input] ^shot^ did you mean 'shots'
  maul: {sheet: weapon, damage: 2D, heavy: true}  ### error[unknown-input] is worked out
  whip: {sheet: weapon, damage: true}             ### error[type] ^true^
constants:
  a: rifle.damge    ### error[unknown-name] did you mean 'damage'
  b: rifle(6D)      ### error[arguments] by name

--- an_entry_out_of_bounds
extends: [armoury]
roster:
  sling: {sheet: weapon, damage: 1D, shots: -1}   ### error[out-of-bounds] 'shots' must be at least 0

--- bad_sheets
sheets:
  lucky:
    luck: {is: 1d6}   ### error[chance]
  round:
    a: {is: b}
    b: {is: a}   ### error[cycle]
