from simulate import duels

folder, duel, over = duels.folder, duels.duel, duels.over
