import Lean.Meta.Tactic.Simp.RegisterCommand

/-! # The simp set of `flatten` -/

/-- A rewrite rule, or with `simproc [flatten]` a procedure, that the tactic `flatten` applies. -/
register_simp_attr flatten
