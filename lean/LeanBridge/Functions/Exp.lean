import LeanBridge.Functions.Basic

/-! # The exponential function -/

namespace LeanBridge
open Real Calculus

theorem FunctionSymbol.lift_exp : lift .exp = LeanBridge.exp := lift_eq val_exp

theorem Calculus.Identity.exp (a : ℝ) : exp a * exp (-a) = 1 := by rw [exp_neg]; grind only [exp_ne_zero a]

noncomputable def RealFunction.exp : RealFunction .exp where
  value := LeanBridge.exp
  lift_eq := FunctionSymbol.lift_exp
  enclosure := .exp
  derivative := .apply .exp .univ .var
  hasDerivAt x _ := by simpa only [Formula.eval, FunctionSymbol.lift_exp] using hasDerivAt_exp x
  regular_derivative _ _ := ⟨trivial, trivial⟩
  taylor := .linear (.num 1)
  linear_sound := by
    rintro _ ⟨⟩ x _
    exact ⟨trivial, by simp only [Formula.eval, FunctionSymbol.lift_exp, Lean.Grind.Semiring.one_mul]⟩

end LeanBridge
