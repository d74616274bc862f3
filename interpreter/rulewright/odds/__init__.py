"""Exact odds of the lowered form. A question goes through these modules in turn.

| Stage | Modules |
| --- | --- |
| Ask, and explain a refusal or a failure | answers, failures, outcomes; sampling instead, if asked for |
| Turn each rule into terms | planner, lowering, terms; loops for `repeat` |
| Rewrite the terms so that less is kept | problems, which runs switches, independence, per_die, patterns, readings |
| Choose steps for them, and run those | layout, formulas, steps, states |
| Do the arithmetic | throws, sums, ranks, pairs; exploring and chains for `repeat` |
| Meter and remember the work | work, costs |
"""
