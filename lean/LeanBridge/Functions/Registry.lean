import LeanBridge.Functions.Atan
import LeanBridge.Functions.Cos
import LeanBridge.Functions.Exp
import LeanBridge.Functions.Log
import LeanBridge.Functions.Sin
import LeanBridge.Functions.Sqrt

/-! # The `RealFunction` of each symbol -/

namespace LeanBridge
open Calculus

namespace FunctionSymbol

noncomputable def function : (f : FunctionSymbol) → RealFunction f
  | sqrt => .sqrt
  | exp => .exp
  | log => .log
  | sin => .sin
  | cos => .cos
  | atan => .atan

/-- The computable fields of `function`, extracted by reduction so that tactics can run them. -/
def extractRules (f : FunctionSymbol) : { rules // f.function.toFunctionRules = rules } := by
  cases f <;> (constructor; conv => lhs; whnf)

def domain (f : FunctionSymbol) : Domain := f.extractRules.1.domain
def derivative (f : FunctionSymbol) : Formula := f.extractRules.1.derivative
def taylor (f : FunctionSymbol) : TaylorRule := f.extractRules.1.taylor
def isContinuous (f : FunctionSymbol) : Bool := f.extractRules.1.isContinuous
noncomputable def value (f : FunctionSymbol) : ℝ → ℝ := f.function.value
noncomputable def enclose (f : FunctionSymbol) : Nat → Interval → Interval := f.function.enclosure.enclose

variable {f : FunctionSymbol} {x : ℝ}

theorem lift_eq_value : lift = value := funext fun f => f.function.lift_eq

theorem enclose_sound {p : Nat} {i : Interval} (h : Encloses i x) : Encloses (f.enclose p i) (f.value x) :=
  lift_eq_value ▸ f.function.enclosure.sound h

theorem hasDerivAt (h : f.domain.Mem x) : HasDerivAt f.value x (f.derivative.eval value x) := by
  rw [domain, ← f.extractRules.2] at h
  rw [derivative, ← f.extractRules.2]
  simpa only [lift_eq_value] using! f.function.hasDerivAt x h

theorem regular_derivative (h : f.domain.Mem x) : f.derivative.Regular x := by
  simp only [domain, derivative, ← f.extractRules.2] at h ⊢
  exact f.function.regular_derivative x h

theorem continuousAt (h : f.isContinuous = true) : ContinuousAt f.value x :=
  f.function.continuous (f.extractRules.2 ▸ h) x

theorem linear_sound {rate : Formula} (rule : f.taylor = .linear rate) (h : f.domain.Mem x) :
    rate.Regular x ∧ f.derivative.eval value x = rate.eval value x * f.value x := by
  simp only [domain, derivative, taylor, ← f.extractRules.2] at h rule ⊢
  simpa only [lift_eq_value] using! f.function.linear_sound rate rule x h

end FunctionSymbol

namespace Calculus

/-- Whether each call states the registered domain of its function. -/
def Formula.isWellFormed : Formula → Bool
  | var | num _ => true
  | neg a | inv a | npow a _ => a.isWellFormed
  | add a b | mul a b => a.isWellFormed && b.isWellFormed
  | apply f domain a => a.isWellFormed && domain = f.domain

/-- Whether the rule of `f` agrees with the registered functions that it mentions. -/
def TaylorRule.isWellFormed (f : FunctionSymbol) : TaylorRule → Bool
  | integrate => true
  | linear rate => rate.isWellFormed
  | coupled u v negate => (f = u ∨ f = v) ∧ u.domain = .univ ∧ v.domain = .univ ∧ u.derivative = .apply v .univ .var ∧
    v.derivative = bif negate then .neg (.apply u .univ .var) else .apply u .univ .var

end Calculus

theorem FunctionSymbol.isWellFormed (f : FunctionSymbol) :
    f.derivative.isWellFormed = true ∧ f.taylor.isWellFormed f = true := by
  cases f <;> decide +kernel

end LeanBridge
