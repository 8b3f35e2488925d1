import LeanBridge.Functions.Basic

/-! # The square root -/

namespace LeanBridge
open Real Calculus

theorem FunctionSymbol.lift_sqrt : lift .sqrt = LeanBridge.sqrt := lift_eq val_sqrt

theorem Calculus.Identity.sqrt (a : ℝ) : 0 ≤ a → sqrt a * sqrt a = a := mul_self_sqrt

private theorem two_mul_ne_zero {x : ℝ} (pos : 0 < x) : 2 * x ≠ 0 := by grind only

noncomputable def RealFunction.sqrt : RealFunction .sqrt where
  value := LeanBridge.sqrt
  lift_eq := FunctionSymbol.lift_sqrt
  enclosure := .sqrt
  domain := .positive
  derivative := .inv (.mul (.num 2) (.apply .sqrt .positive .var))
  hasDerivAt _ pos := by simpa only [Formula.eval, FunctionSymbol.lift_sqrt] using hasDerivAt_sqrt pos
  regular_derivative _ pos := ⟨⟨trivial, trivial, pos⟩, by
    simpa only [Formula.eval, FunctionSymbol.lift_sqrt] using two_mul_ne_zero (sqrt_pos pos)⟩
  isContinuous := true
  continuous _ x := sqrt_eq_power ▸ continuousAt_power (by decide +kernel) x
  taylor := .linear (.inv (.mul (.num 2) .var))
  linear_sound := by
    rintro _ ⟨⟩ x (pos : 0 < x)
    refine ⟨⟨⟨trivial, trivial⟩, two_mul_ne_zero pos⟩, ?_⟩
    simp only [Formula.eval, FunctionSymbol.lift_sqrt]
    have square := mul_self_sqrt (Std.le_of_lt pos)
    have ne := (Std.ne_of_lt (sqrt_pos pos)).symm
    generalize LeanBridge.sqrt x = root at square ne
    subst square
    clear pos
    grind only

end LeanBridge
