format: 1
id: d6
title: Star Wars D6
doc: >-
  An unofficial summary of combat in West End Games' Star Wars roleplaying game, second edition,
  with as much as a fight needs. Its figures come from players' published digests of that game.
  The single number for each difficulty level is our choice. So are the placing of the sides, the
  policies, and every figure in the roster that is marked as invented.
extends: [play]
