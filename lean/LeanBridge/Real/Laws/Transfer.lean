import LeanBridge.Real.Power

/-! # Transferring a goal from `ℝ` to `RealModel` -/

namespace LeanBridge.Real

/-- Rewrites equations and inequalities in `ℝ` to the same ones in `RealModel`. -/
macro "to_model" location:(Lean.Parser.Tactic.location)? : tactic =>
  `(tactic| simp only [le_iff, lt_iff, ge_iff_le, gt_iff_lt, ne_eq, ← val_inj, val_ofModel,
    val_ofNat, val_natCast, val_intCast, val_neg, val_add, val_sub, val_mul, val_inv, val_div,
    val_npow, val_zpow, val_max, val_min, val_abs, val_floor, val_sqrt, val_exp, val_log,
    val_pi] $(location)?)

/-- Proves a law of `ℝ` from the same law of `RealModel`. -/
macro "transfer " law:term : tactic => `(tactic| (to_model; apply $law))

end LeanBridge.Real
