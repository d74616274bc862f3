"""Compiles rules so that they note which of their parts are worked out."""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any

from rulewright.program.rules import Program, Rule
from rulewright.roll import code
from rulewright.roll.compiler import Compiler, Function
from rulewright.roll.expressions import Expressions, Part

Reached = set[Part]


class _Watching(Expressions):
    def __init__(
        self, reached: Reached, rule: Rule, program: Program, link: Callable[[Rule], Any], traced: bool
    ) -> None:
        super().__init__(rule, program, link, traced)
        self._note = reached.add

    def reaching(self, part: Part) -> list[ast.expr]:
        return [code.call(self.constant(self._note), self.constant(part))]


class WatchingCompiler(Compiler):
    def __init__(self, program: Program, reached: Reached, *, traced: bool = False) -> None:
        super().__init__(program, traced=traced)
        self.expressions = partial(_Watching, reached)

    def _settle(self, rule: Rule, function: Function) -> None:
        """A constant counts only when something asks for it."""
