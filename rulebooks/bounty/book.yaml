format: 1
id: bounty
title: "Star Wars: Bounty"
doc: >-
  A house rule over `fabletop` for gunfights on a grid, with cover, magazines, explosives and lasting
  injuries. Unofficial: Fabletop belongs to the makers of fabletop.com and Star Wars to Lucasfilm.
  The mechanics come from the combat rules of the Bounty campaign, posted on Fabletop's forum. The
  roster, its unique weapons and the range of a throw are invented.
extends: [fabletop]
