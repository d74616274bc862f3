# Hook: the result of the rule `combat_pool`, the finished dice of an attack.
# Missed: `treat_injury` (like `use_skill`, `grab` and `rally`), whose step `pool` calls `check_pool` directly.
format: 1
id: idle-setback
title: Idle Setback removal becomes Boost, first draft
extends: [ffg]

modifiers:
  talent_dice:
    to: combat_pool.result
    when: unflappable in attacker.talents
    add: if value.setback == 0 then 1boost else min(value.setback, 2) * -1setback

change:
  ladders: {talent: [previous, unflappable]}

examples:
  attacks with 0, 1 and 3 Setback dice end with a Boost die, nothing, and one Setback die:
    formula: "[combat_pool(fighter(talents=[unflappable]), fighter(), setbacks=n) for n in [0, 1, 3]]"
    expect: [2ability + 2difficulty + 1boost, 2ability + 2difficulty, 2ability + 2difficulty + 1setback]
  MISS an Average Medicine check with 2 Setback dice is as good as one with none:
    doc: 2 Ability dice beat 2 Difficulty dice in 1782 ways of 4096.
    sides: {crew: {Ann: {from: hired_gun, talents: [unflappable]}}, gang: {Cy: hired_gun}}
    fight: {hazard: 2}
    do: [{give: injured(kind=hamstrung), to: Ann}, "treat_injury(Ann, Ann)"]
    formula: count(Ann.injured)
    odds: {0: 1782/4096}
