"""Exact odds of the lowered form. A question goes through these modules in turn.

| Stage | Modules |
| --- | --- |
| Ask, and explain a refusal or a failure | answers, failures, outcomes; sampling instead, if asked for |
| Turn each rule into terms | planner, lowering, idioms, terms; loops and loop_inputs for `repeat` |
| Rewrite them so that less is kept | problems runs switches, linear, independence, stages, per_die, patterns, readings, cuts |
| Solve a small term as a table | tabulating, tables, factors, columns |
| Choose steps for a large one, and run those | layout, formulas, steps, states |
| Follow a loop's inputs apart | tracks, clouds |
| Do the arithmetic | throws, sums, ranks, pairs; exploring and chains for `repeat` |
| Go through the faces, where listing them takes long | listing, holding, whole |
| Meter and remember the work | work, costs |
"""
