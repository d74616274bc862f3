format: 1
id: fabletop
title: Fabletop
doc: >-
  The basic rules of Fabletop: roll a die for each point of a trait and count the stars.
  Unofficial: the game belongs to the makers of fabletop.com, and the descriptions are our own. The
  game gives the chance of each symbol, so the dice's faces are invented to match. So are the
  order of turns and the people of the roster.
extends: [play]
