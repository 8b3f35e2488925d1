"""Untrusted proof search for first-order formulas over the reals. The kernel checks each proof.

Lean flattens a goal and serializes it (`logic`). Every proof is a refutation of a set of facts, and `proof_search`
selects the method. `tableau` splits cases and instantiates the rules of each function (`theory`) until the constraints
of a branch (`algebra`) are contradictory for the `linear`, `nonlinear` or `analysis` solver. `witnesses` finds
satisfying points, and `induction` handles sums, powers and recursion. `smt` only guides these solvers.
`lean/LeanBridge/Tactic/Auto.lean` is the Lean side.
"""
