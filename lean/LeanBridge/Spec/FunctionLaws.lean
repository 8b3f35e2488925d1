import LeanBridge.Spec.Functions

/-!
# The functions on `RealModel` are well defined

`Spec.Order` and `Spec.Functions` define each function as the number with a given property. These
statements say that the number exists and is unique.
-/

namespace LeanBridge.Spec
open RealModel

structure FunctionLaws : Prop where
  floor_eq_iff (x : RealModel) (k : Int) :
    RealModel.floor x = k ↔ (k : RealModel) ≤ x ∧ x < (k : RealModel) + 1
  exp_eq_iff (x y : RealModel) : exp x = y ↔ HasSum (expTerm x) y
  sin_eq_iff (x y : RealModel) : sin x = y ↔ HasSum (sinTerm x) y
  cos_eq_iff (x y : RealModel) : cos x = y ↔ HasSum (cosTerm x) y
  log_eq_iff (x y : RealModel) : 0 < x → (log x = y ↔ exp y = x)
  sqrt_eq_iff (x y : RealModel) : 0 ≤ x → (sqrt x = y ↔ 0 ≤ y ∧ y * y = x)
  /-- `pi / 2` is the least positive zero of `cos`. -/
  pi_div_two_isLeast : 0 < pi / 2 ∧ cos (pi / 2) = 0 ∧ ∀ x, 0 < x → cos x = 0 → pi / 2 ≤ x
  atan_eq_iff (x y : RealModel) : atan x = y ↔ -(pi / 2) < y ∧ y < pi / 2 ∧ sin y / cos y = x

end LeanBridge.Spec
