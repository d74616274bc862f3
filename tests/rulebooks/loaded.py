"""The bundled books, each checked once for all the tests of this folder."""

from functools import cache

import rulewright
from rulewright.api.book import engine_of
from rulewright.verify.coverage import Coverage

load = cache(rulewright.load)


@cache
def coverage(reference):
    return Coverage(engine_of(load(reference)).book)
