format: 1
id: whole-throws
title: Mechanics that read a throw as a whole
doc: >-
  Rules whose names differ only in a last `_b` or `_c` are one mechanic in other words. Each takes `n`, its
  number of dice.

dice:
  omen: {faces: [0, 0, 1, 1, 2, 3]}
  sign: {faces: [[], [hit], [hit], [hit, hit], [ward], [hit, ward]]}

ladders:
  hand: [nothing, pair, two_pair, three, straight_hand, full_house, four, five]
  outcome: [bestial_failure, failure, success, messy_critical, critical]
  tone: [pain, exhaustion, madness, discipline]

tables:
  triple_score: {key: integer, value: integer, rows: {1: 1000, 2: 200, 3: 300, 4: 400, 5: 500, 6: 600}}
  location: {key: integer, value: integer, rows: {0: 0, 1-2: 1, 3-6: 2, 7-9: 3, 10: 4}}

rules:
  times:
    inputs: {dice: list of integer, face: integer}
    result: count([f for f in dice if f == face])
  thrown_by:
    inputs: {size: integer}
    result: faces((size)d10)

  # Cancelling
  cancel_same:
    inputs: {n: integer}
    steps:
      mine: faces((n)d6)
      theirs: faces((n)d6)
      left: "[max(0, count([f for f in mine if f == k]) - count([f for f in theirs if f == k])) for k in range(1, 6)]"
    result: sum(left)
  cancel_same_b:
    inputs: {n: integer}
    result: count(remaining(faces((n)d6), faces((n)d6)))
  cancel_same_c:
    inputs: {n: integer}
    steps: {mine: faces((n)d6), theirs: faces((n)d6)}
    result: n - sum([min(times(mine, k), times(theirs, k)) for k in range(1, 6)])
  best_left:
    doc: Neon City Overdrive. The best action die that no danger die cancels, and a boon for each further 6.
    inputs: {n: integer}
    steps:
      left: remaining(faces((n)d6), faces((n)d6))
      best: if count(left) == 0 then 0 else max(left)
    result: best + max(0, times(left, 6) - 1)
  best_left_b:
    inputs: {n: integer}
    steps:
      action: faces((n)d6)
      danger: faces((n)d6)
      best: max([0] + [f for f in action if times(action, f) > times(danger, f)])
    result: if best == 6 then 5 + times(action, 6) - times(danger, 6) else best
  cancel_lower:
    inputs: {n: integer}
    steps: {left: "unblocked(faces((n)d6), faces((n)d6))"}
    result: count([f for f in left if f >= 4])
  unblocked:
    inputs: {mine: list of integer, theirs: list of integer}
    steps:
      block: max(theirs)
      too_high: "[f for f in mine if f > block]"
      in_reach: "[f for f in mine if f <= block]"
    repeat:
      while: count(theirs) > 0
      with:
        mine: lowest(in_reach, max(0, count(in_reach) - 1)) + too_high
        theirs: lowest(theirs, count(theirs) - 1)
    result: mine
  cancel_lower_b:
    inputs: {n: integer}
    steps: {mine: faces((n)d6), theirs: faces((n)d6)}
    result: max([0] + [count([f for f in mine if f >= k]) - count([f for f in theirs if f >= k]) for k in range(4, 6)])
  cancel_lower_c:
    inputs: {n: integer}
    result: getting_through([f for f in faces((n)d6) if f >= 4], faces((n)d6))
  getting_through:
    inputs: {hits: list of integer, blocks: list of integer, through: {type: integer, default: 0}}
    steps: {stopped: count(blocks) > 0 and max(blocks) >= max(hits)}
    repeat:
      while: count(hits) > 0
      with:
        hits: remaining(hits, max(hits))
        blocks: if stopped then remaining(blocks, max(blocks)) else blocks
        through: if stopped then through else through + 1
    result: through

  # Sets
  widest:
    doc: One-Roll Engine. Ten times the width of the widest set, and the height of the highest such.
    inputs: {n: integer}
    steps:
      dice: faces((n)d10)
      width: max([count([g for g in dice if g == f]) for f in dice])
      height: max([f for f in dice if count([g for g in dice if g == f]) == width])
    result: if width < 2 then 0 else 10 * width + height
  widest_b:
    inputs: {n: integer}
    steps: {dice: thrown_by(n)}
    result: max([0] + [10 * times(dice, f) + f for f in range(1, 10) if times(dice, f) >= 2])
  widest_c:
    inputs: {n: integer}
    steps:
      dice: "[d10 for die in range(1, n)]"
      widths: "[times(dice, f) for f in range(1, 10)]"
      best: max([f for f in range(1, 10) if item(widths, f) == max(widths)])
    result: if max(widths) > 1 then max(widths) * 10 + best else 0
  struck:
    doc: The highest set picks a place, and its width is added to a die of damage.
    inputs: {n: integer}
    steps:
      dice: faces((n)d10)
      height: max([0] + [f for f in dice if times(dice, f) > 1])
      place: location[height]
      damage: if height > 0 then times(dice, height) + d4 else 0
    result: [place, damage]
  gobbled:
    doc: The defender's highest set takes a die each from the attacker's highest, if it is as high.
    inputs: {n: integer}
    steps:
      mine: faces((n)d10)
      theirs: faces((n)d10)
      attack: max([0] + [f for f in mine if times(mine, f) >= 2])
      defence: max([0] + [f for f in theirs if times(theirs, f) >= 2])
    result: max(0, times(mine, attack) - (if defence >= attack then times(theirs, defence) else 0))
  poker:
    inputs: {n: integer}
    steps:
      dice: faces((n)d6)
      groups: highest([times(dice, f) for f in range(1, 6)], 2)
      largest: first(groups)
      second: item(groups, 2)
    result: >-
      if largest >= 5 then five else if largest == 4 then four
      else if largest == 3 and second >= 2 then full_house
      else if all([f in dice for f in range(2, 5)]) and (1 in dice or 6 in dice) then straight_hand
      else if largest == 3 then three else if second == 2 then two_pair else if largest == 2 then pair else nothing
  poker_b:
    inputs: {n: integer}
    steps:
      dice: faces((n)d6)
      sizes: "[count([d for d in dice if d == f]) for f in range(1, 6)]"
      pairs: count([s for s in sizes if s >= 2])
    result: >-
      if any([s > 4 for s in sizes]) then five else if 4 in sizes then four
      else if 3 in sizes and pairs > 1 then full_house
      else if any([all([low + k in dice for k in range(0, 4)]) for low in [1, 2]]) then straight_hand
      else if 3 in sizes then three else if pairs > 1 then two_pair else if pairs == 1 then pair else nothing
  farkle:
    inputs: {n: integer}
    steps: {dice: faces((n)d6)}
    result: >-
      if all([f in dice for f in range(1, 6)]) then 1500
      else sum([scored(f, times(dice, f)) for f in range(1, 6)])
  scored:
    inputs: {face: integer, shown: integer}
    result: >-
      if shown >= 3 then triple_score[face] * (shown - 2)
      else if face == 1 then 100 * shown else if face == 5 then 50 * shown else 0
  set_or_run:
    doc: Cthulhutech. The best of one die, the sum of a set, and the sum of a run of three or more.
    inputs: {n: integer}
    steps:
      dice: faces((n)d10)
      sets: "[f * times(dice, f) for f in dice]"
      runs: >-
        [max([0] + [sum(range(low, high)) for high in range(low + 2, 10) if all([f in dice for f in range(low, high)])])
        for low in range(1, 8)]
    result: max(sets + runs)
  two_sets:
    doc: Legends of the Wulin. The second best set, at ten a die and its face.
    inputs: {n: integer}
    steps:
      dice: faces((n)d10)
      values: "[10 * times(dice, f) + f mod 10 for f in range(1, 10) if f in dice]"
    result: if count(values) < 2 then 0 else item(highest(values, 2), 2)
  distinct:
    inputs: {n: integer}
    steps: {dice: faces((n)d20)}
    result: count([f for f in range(1, 20) if f in dice])
  distinct_b:
    inputs: {n: integer}
    steps: {dice: sorted(faces((n)d20))}
    result: 1 + count([at for at in range(2, n) if item(dice, at) != item(dice, at - 1)])
  distinct_c:
    inputs: {n: integer}
    result: 20 - count(range(1, 20) - faces((n)d20))
  doubles:
    inputs: {n: integer}
    steps: {dice: faces((n)d10)}
    result: sum([floor(times(dice, f) / 2) for f in range(1, 10)])
  unmatched:
    inputs: {n: integer}
    steps: {dice: faces((n)d10)}
    result: sum([f for f in dice if times(dice, f) == 1])
  straight:
    inputs: {n: integer}
    steps:
      thrown: faces((n)d10)
      runs: "[k for k in range(1, n) if any([all([f in thrown for f in range(low, low + k - 1)]) for low in thrown])]"
    result: max(runs)
  straight_b:
    inputs: {n: integer}
    result: longest_run(faces((n)d10))
  longest_run:
    inputs:
      dice: list of integer
      face: {type: integer, default: 1}
      run: {type: integer, default: 0}
      best: {type: integer, default: 0}
    steps: {now: if face in dice then run + 1 else 0}
    repeat:
      while: face <= 10
      with: {face: face + 1, run: now, best: "max(best, now)"}
    result: best
  straight_c:
    inputs: {n: integer}
    steps:
      dice: faces((n)d10)
      gaps: "[f for f in range(1, 11) if not (f in dice)]"
    result: max([min([gap for gap in gaps if gap > f]) - f for f in dice])

  # Sorted pairing
  paired:
    doc: Risk, with every die paired. Ties go to the defender.
    inputs: {n: integer}
    steps: {mine: "highest(faces((n)d6), n)", theirs: "highest(faces((n)d6), n)"}
    result: count([at for at in range(1, n) if item(mine, at) > item(theirs, at)])
  paired_b:
    inputs: {n: integer}
    steps: {mine: faces((n)d6), theirs: faces((n)d6)}
    result: sum([if item(mine, at) > item(theirs, at) then 1 else 0 for at in range(1, count(mine))])
  arrays:
    inputs: {n: integer}
    steps:
      mine: sorted([4d6dl1 for k in range(1, n)])
      theirs: sorted([4d6dl1 for k in range(1, n)])
      never_worse: all([item(mine, k) >= item(theirs, k) for k in range(1, n)])
    result: never_worse and sum(mine) > sum(theirs)
  victories:
    doc: Sorcerer. The dice that beat the other side's best, for or against.
    inputs: {n: integer}
    steps: {mine: faces((n)d10), theirs: faces((n)d10)}
    result: count([f for f in mine if f > max(theirs)]) - count([f for f in theirs if f > max(mine)])
  victories_b:
    inputs: {n: integer}
    steps: {mine: thrown_by(n), theirs: thrown_by(n)}
    result: beating(mine, theirs) - beating(theirs, mine)
  beating:
    inputs: {these: list of integer, those: list of integer}
    result: count([f for f in these if all([f > g for g in those])])
  face_to_face:
    doc: Infinity. Each success that is over the other side's best, where a 13 is a critical and beats all else.
    inputs: {n: integer}
    steps:
      mine: "[f for f in faces((n)d20) if f <= 13]"
      theirs: "[if f == 11 then 13 else f for f in faces((n)d20) if f <= 11]"
      wins: count([f for f in mine if f > max(theirs + [0])])
      losses: count([f for f in theirs if f > max(mine + [0])])
    result: [wins, losses]

  # Several counts of one throw
  vampire:
    inputs: {n: integer}
    steps:
      plain: faces((n)d10)
      red: faces((floor(n / 2))d10)
      tens: count([f for f in plain + red if f == 10])
      successes: count([f for f in plain + red if f >= 6]) + 2 * floor(tens / 2)
    result: >-
      if successes < 3 then (if 1 in red then bestial_failure else failure)
      else if tens < 2 then success else if 10 in red then messy_critical else critical
  glitch:
    inputs: {n: integer}
    steps:
      dice: faces((n)d6)
      hits: count([f for f in dice if f in [5, 6]])
      glitched: times(dice, 1) > count(dice) / 2
    result: [hits, glitched]
  again:
    doc: Each 10 is thrown once more, each 1 takes a success away, and no success with a 1 is a botch.
    inputs: {n: integer}
    steps:
      dice: faces((n)d10)
      every: dice + faces((times(dice, 10))d10)
      hits: count([f for f in every if f >= 8])
    result: if hits == 0 and 1 in dice then -1 else max(0, hits - times(dice, 1))
  pushed:
    doc: Year Zero. All but the 1s and 6s are thrown again.
    inputs: {n: integer}
    steps:
      dice: "[if f == 1 or f == 6 then f else d6 for f in faces((n)d6)]"
      hits: times(dice, 6)
      banes: times(dice, 1)
    result: [hits, banes]
  pushed_b:
    inputs: {n: integer}
    steps:
      kept: "[f for f in faces((n)d6) if f in [1, 6]]"
      dice: kept + faces((n - count(kept))d6)
      hits: count([f for f in dice if f == 6])
      banes: count([f for f in dice if f == 1])
    result: [hits, banes]
  second_throw:
    doc: The widest set is held, the rest are thrown again, and the widest set then counts.
    inputs: {n: integer}
    steps:
      dice: faces((n)d6)
      width: max([times(dice, f) for f in dice])
      held: max([f for f in dice if times(dice, f) == width])
      after: "[f for f in dice if f == held] + faces((n - width)d6)"
    result: max([times(after, f) for f in range(1, 6)])
  dominant:
    doc: Don't Rest Your Head. The pool with the highest die, then with the most of that face, and so on down.
    inputs: {n: integer}
    steps:
      calm: strength(faces(3d6))
      mad: strength(faces((n)d6))
      tired: strength(faces((n)d6))
      hurt: strength(faces((n)d6))
      top: max(calm, mad, tired, hurt)
    result: if calm == top then discipline else if mad == top then madness else if tired == top then exhaustion else pain
  strength:
    inputs: {dice: list of integer}
    result: sum([20 ^ f for f in dice])
  omens:
    inputs: {n: integer}
    steps: {shown: faces(roll(n * 1omen))}
    result: min([times(shown, kind) for kind in range(1, 3)])
  signs:
    inputs: {n: integer}
    steps:
      thrown: roll(n * 1sign + n * pool(d6))
      numbers: faces(thrown)
    result: max(0, thrown.hit - thrown.ward) + max([times(numbers, f) for f in numbers])

  # Both ends, and the middle
  span:
    inputs: {n: integer}
    steps: {dice: faces((n)d20)}
    result: max(dice) - min(dice)
  span_b:
    inputs: {n: integer}
    steps: {dice: "sorted([d20 for die in range(1, n)])"}
    result: item(dice, n) - first(dice)
  median:
    inputs: {n: integer}
    result: item(faces((n)d20), ceil(n / 2))
  median_b:
    inputs: {n: integer}
    result: max(lowest(faces((n)d20), ceil(n / 2)))
  middle:
    inputs: {n: integer}
    steps: {dice: faces((n)d10)}
    result: sum(dice) - max(dice) - min(dice)
  middle_b:
    inputs: {n: integer}
    result: sum(lowest(highest(faces((n)d10), n - 1), n - 2))
  keep_with_sets:
    doc: Roll and keep three exploding dice, with 5 more if the two lowest match.
    inputs: {n: integer}
    steps: {dice: faces((n)d10!)}
    result: sum(highest(dice, 3)) + (if item(dice, 1) == item(dice, 2) then 5 else 0) >= 30
  total_and_effect:
    doc: Cortex. The best two of mixed dice that are not 1s, the largest die left over, and the hitches.
    inputs: {n: integer}
    steps:
      codes: >-
        [100 * f + 88 for f in faces((floor(n / 3))d12)] + [100 * f + 92 for f in faces((floor(n / 3))d8)]
        + [100 * f + 94 for f in faces((n - 2 * floor(n / 3))d6)]
      good: "[code for code in codes if code >= 200]"
      total: sum([floor(code / 100) for code in highest(good, 2)])
      effect: max([4] + [100 - code mod 100 for code in lowest(good, count(good) - 2)])
      hitches: count(codes) - count(good)
    result: [total, effect, hitches]
  loose_dice:
    inputs: {n: integer}
    steps: {dice: "[(1)d(4 + 2 * floor(k / 2)) for k in range(1, n)]"}
    result: sum(highest(dice, 2)) - times(dice, 1)
  against_roll:
    inputs: {n: integer}
    steps: {dice: faces((n)d10), bar: d10}
    result: max([0] + [times(dice, f) for f in dice if f >= bar])
