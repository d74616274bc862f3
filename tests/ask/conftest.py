from fight import arena

folder, duel, fight, over = arena.folder, arena.duel, arena.fight, arena.over
