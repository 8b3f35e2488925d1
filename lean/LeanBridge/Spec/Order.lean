import LeanBridge.Real.Model.Basic

/-! # Absolute value, maximum, minimum and floor on `RealModel` -/

namespace LeanBridge.RealModel
open Classical

noncomputable def abs (x : RealModel) : RealModel := if 0 ≤ x then x else -x

noncomputable def max (x y : RealModel) : RealModel := if x ≤ y then y else x

noncomputable def min (x y : RealModel) : RealModel := if x ≤ y then x else y

/-- The integer `k` with `k ≤ x < k + 1`. `Spec.FunctionLaws` states that it exists. -/
noncomputable def floor (x : RealModel) : Int := epsilon fun k : Int => (k : RealModel) ≤ x ∧ x < (k : RealModel) + 1

end LeanBridge.RealModel
