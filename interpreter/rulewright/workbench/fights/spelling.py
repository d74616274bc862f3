"""A fight knows its fighters by names that formulas can use. This gives them back their apostrophes and hyphens."""

import re
from typing import Any

from rulewright.check.fights.encounters import identifier
from rulewright.fight.live import LiveFight
from rulewright.values.words import fighter_words


def as_spelt(fight: LiveFight, shown: Any) -> Any:
    """In all of its text. An answer or a path is safe, since it has `_` where these words have a space."""
    written = [
        name for side in fight.encounter.file.entry.entries("sides").values() for name in side.children
    ]
    written += [edit["add"] for edit in fight.newcomers().values()]
    pairs = ((fighter_words(identifier(name)), fighter_words(name)) for name in written)
    spelt = {plain: own for plain, own in pairs if plain != own and " " in plain}
    names = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(spelt, key=len, reverse=True)))})\b")

    def mended(one: Any) -> Any:
        if isinstance(one, dict):
            return {key: mended(value) for key, value in one.items()}
        if isinstance(one, list | tuple):
            return [*map(mended, one)]
        return names.sub(lambda found: spelt[found[0]], one) if isinstance(one, str) else one

    return mended(shown) if spelt else shown
