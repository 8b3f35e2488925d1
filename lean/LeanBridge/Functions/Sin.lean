import LeanBridge.Functions.Basic
import LeanBridge.Real.Laws.Trig

/-! # The sine -/

namespace LeanBridge
open Real Calculus

namespace Calculus

private theorem sin_at_zero : HasDerivAt sin 0 1 ∧ sin 0 = 0 := hasDerivAt_zero_of_quadratic fun h _ => by
  have : abs h ≤ 1 → abs (sin h - h) ≤ h * h := by transfer_trig RealModel.abs_sin_sub_linear_le
  have := mul_self_nonneg h
  rw [show sin h - 0 - 1 * h = sin h - h by grind only]
  grind only

private theorem cos_at_zero : HasDerivAt cos 0 0 ∧ cos 0 = 1 := hasDerivAt_zero_of_quadratic fun h _ => by
  have := abs_cos_sub_one_le h
  have := mul_self_nonneg h
  rw [show cos h - 1 - 0 * h = cos h - 1 by grind only]
  grind only

theorem hasDerivAt_sin (x : ℝ) : HasDerivAt sin x (cos x) :=
  ((((hasDerivWithin_shift sin_at_zero x).mul (.const (cos x))).add
    ((hasDerivWithin_shift cos_at_zero x).mul (.const (sin x)))).cast (by grind only) (by grind only)).congr <|
    .of_forall fun y _ => by rw [← sin_add]; congr 1; grind only

/-- The identities that relate the calls of `sin` and `cos` in an antiderivative. -/
theorem Identity.sin (a : ℝ) : sin a ^ 2 + cos a ^ 2 = 1 ∧ sin (2 * a) = 2 * sin a * cos a ∧
    cos (2 * a) = 1 - 2 * sin a ^ 2 :=
  ⟨sin_sq_add_cos_sq a, sin_two_mul a, cos_two_mul a⟩

end Calculus

noncomputable def RealFunction.sin : RealFunction .sin where
  value := LeanBridge.sin
  lift_eq := FunctionSymbol.lift_eq val_sin
  enclosure := .sin
  derivative := .apply .cos .univ .var
  hasDerivAt x _ := by
    simpa only [Formula.eval, FunctionSymbol.lift_eq (f := .cos) val_cos] using hasDerivAt_sin x
  regular_derivative _ _ := ⟨trivial, trivial⟩
  taylor := .coupled .sin .cos true

end LeanBridge
