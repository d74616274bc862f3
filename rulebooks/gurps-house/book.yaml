format: 1
id: gurps-house
title: GURPS, with damage in proportion to Strength
doc: >-
  A house rule over `gurps`: every 15 points of ST are worth one die of damage, and weapons,
  training and a second hand all work by changing that ST. Unofficial: GURPS belongs to Steve
  Jackson Games, and the mechanics and the damage table come from the house rules on ST and damage
  at panoptesv.com. Each weapon's ST bonus, cap and Size are invented. The wounding system that the
  author pairs with these rules is not included, so injury comes off hit points as usual.
extends: [gurps]
