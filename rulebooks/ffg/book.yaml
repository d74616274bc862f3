format: 1
id: ffg
title: "Star Wars: Edge of the Empire"
doc: >-
  Personal combat with the narrative dice of Fantasy Flight Games' Star Wars roleplaying game.
  This book is unofficial: the mechanics and figures are the game's, and the wording is our own.
  Invented here are the line of places that carries the range bands, the policies, grabbing, the
  sample Force power, what a called shot or a lost limb does, and every roster entry that says so.
extends: [play]
