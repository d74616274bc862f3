format: 1
id: ffg-house
title: Edge of the Empire, as two tables' guides have it
doc: >-
  Where two fan-written guides to Fantasy Flight Games' Edge of the Empire part from the official
  rules: the RolePlay Wiki page "Combat", and the article "Star Wars (Taking Wounds and Stress)".
  Defenses add up, a critical roll of 141 kills, and each side acts as a block. All else that the
  guides describe is the official game, and comes from the book underneath. This book is
  unofficial, the wording is our own, and it invents no figures.
extends: [ffg]
