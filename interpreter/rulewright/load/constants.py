"""What never varies can be tried as a book loads, such as whether a roster entry keeps its sheet's bounds."""

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault
from rulewright.base.limits import over_limit
from rulewright.program.nodes import Call, Const
from rulewright.program.rules import Rule
from rulewright.program.whole import Program
from rulewright.roll.compiler import Compiler, placing_faults

Tried = dict[Rule, int | None]
"""Each rule of a program. One that was worked out without fault has the work that was left."""


def try_constants(program: Program, findings: Findings, earlier: Tried) -> Tried:
    """One is not tried again if it, and all that it calls, is as it was `earlier`."""
    compiler, limits = Compiler(program), program.limits
    tried: Tried = {}
    changed: set[str] = set()
    # Low limits for a roll should not keep a long roster from loading.
    allowance = max(limits.steps, limits.size)
    for id, rule in program.rules.items():
        if rule.kind in ("maneuver", "condition"):
            continue
        tried[rule] = None
        calls = (node.rule for node in rule.reach(*rule.roots()) if isinstance(node, Call))
        if rule not in earlier or not changed.isdisjoint(calls):
            changed.add(id)
        can_vary = rule.kind not in ("constant", "roster") or rule.chance or rule.choice
        if can_vary or isinstance(rule.result, Const):
            continue
        run = compiler.quiet_run()
        try:
            if id in changed or (left := earlier[rule]) is None:
                with placing_faults(limits):
                    compiler.function(rule)(run)
            else:
                run.work = left
            tried[rule] = run.work
        except Fault as fault:
            findings.add(fault.diagnostic(rule.origin.span))
        allowance -= limits.steps - run.work
        if allowance < 0:
            too_much = over_limit(limits, "steps", "the constants and the roster take too long to work out")
            findings.add(*([] if run.work < 0 else [too_much.diagnostic(rule.origin.span)]))
            break
    return tried
