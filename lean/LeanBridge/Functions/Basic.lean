import LeanBridge.Analysis.Calculus.Elementary
import LeanBridge.Interval.Encloses

/-!
# Real functions

A `RealFunction` is the one declaration of a function of one variable. Evaluation, the zero test,
the calculus checkers and the quantified search all read it through one `apply` node.

## Adding a function `f`

1. Define `RealModel.f` in `LeanBridge.Spec.Functions`, and add `f` to `FunctionSymbol`. This step
   rebuilds the library, so add related functions together.
2. In a new file of this directory, define `LeanBridge.f : ℝ → ℝ` and `RealFunction.f`.
   `LeanBridge.Functions.Atan` is the model. Edits to that file rebuild only the calculus checkers
   and the tactics that use them.
3. Add its row to `LeanBridge.Functions.Registry`, and state `(f a).val = RealModel.f a.val` in `LeanBridge.Spec`.

The file may also state lemmas, which are found by name.

| name | used |
| --- | --- |
| `Auto.Rule.of_f`, `f_near_zero` | by the quantified search, for each call of `f` |
| `Auto.Rule.f_pair` | by the quantified search, for each pair of calls |
| `Calculus.Identity.f` | for each call of `f` in the check of an antiderivative |
-/

namespace LeanBridge
open Real

/-- The function of `LeanBridge.Spec`, on `ℝ`. The kernel cannot evaluate it. -/
noncomputable def FunctionSymbol.lift (f : FunctionSymbol) (x : ℝ) : ℝ := ofModel (f.val x.val)

theorem FunctionSymbol.lift_eq {f : FunctionSymbol} {g : ℝ → ℝ} (h : ∀ x, (g x).val = f.val x.val) : f.lift = g :=
  funext fun x => (eq_ofModel (h x)).symm

namespace Calculus

/-- An open set on which a function has derivatives of every order. -/
inductive Domain
  | univ
  | positive
  deriving DecidableEq

def Domain.Mem (x : ℝ) : Domain → Prop
  | univ => True
  | positive => 0 < x

noncomputable instance (x : ℝ) : (domain : Domain) → Decidable (domain.Mem x)
  | .univ => isTrue trivial
  | .positive => inferInstanceAs (Decidable (0 < x))

theorem Domain.Mem.eventually {x : ℝ} : ∀ {domain : Domain}, domain.Mem x → Eventually Univ x (domain.Mem ·)
  | univ, _ => .of_forall fun _ _ => trivial
  | positive, h => Tendsto.id.eventually_gt h

/-- An expression in one variable, in which a derivative is written. -/
inductive Formula
  | var
  | num (n : Nat)
  | neg (a : Formula)
  | add (a b : Formula)
  | mul (a b : Formula)
  | inv (a : Formula)
  | npow (a : Formula) (n : Nat)
  /-- `f` at `a`. The registry checks that `domain` is the domain of `f`. -/
  | apply (f : FunctionSymbol) (domain : Domain) (a : Formula)
  deriving DecidableEq

namespace Formula

/-- The value at `x`, where `call` interprets the function symbols. -/
noncomputable def eval (call : FunctionSymbol → ℝ → ℝ) (x : ℝ) : Formula → ℝ
  | var => x
  | num n => OfNat.ofNat n
  | neg a => -eval call x a
  | add a b => eval call x a + eval call x b
  | mul a b => eval call x a * eval call x b
  | inv a => (eval call x a)⁻¹
  | npow a n => eval call x a ^ n
  | apply f _ a => call f (eval call x a)

/-- At `x`, no denominator is zero and each argument is in its function's domain. -/
def Regular (x : ℝ) : Formula → Prop
  | var | num _ => True
  | neg a | npow a _ => Regular x a
  | add a b | mul a b => Regular x a ∧ Regular x b
  | inv a => Regular x a ∧ eval FunctionSymbol.lift x a ≠ 0
  | apply _ domain a => Regular x a ∧ domain.Mem (eval FunctionSymbol.lift x a)

end Formula

/-- The recurrence that computes the Taylor coefficients of a function `f`. -/
inductive TaylorRule
  /-- Integrate the series of the derivative, which must not depend on `f`. -/
  | integrate
  /-- Solve `f' = rate * f`. -/
  | linear (rate : Formula)
  /-- Solve `u' = v` and `v' = u`, or `v' = -u` if `negate`. `f` is `u` or `v`. -/
  | coupled (u v : FunctionSymbol) (negate : Bool)

/-- The computable fields of a `RealFunction`, which tactics read at run time. -/
structure FunctionRules where
  domain : Domain := .univ
  derivative : Formula
  taylor : TaylorRule := .integrate
  /-- Whether the function is continuous outside `domain` too. -/
  isContinuous : Bool := false

end Calculus

open Calculus in
/-- Everything that the checkers use of the function `symbol`. -/
structure RealFunction (symbol : FunctionSymbol) extends FunctionRules where
  /-- The function, in the form that the kernel evaluates. -/
  value : ℝ → ℝ
  lift_eq : symbol.lift = value
  enclosure : FunctionEnclosure symbol
  hasDerivAt : ∀ x, domain.Mem x → HasDerivAt value x (derivative.eval FunctionSymbol.lift x)
  regular_derivative : ∀ x, domain.Mem x → derivative.Regular x
  continuous : isContinuous = true → ∀ x, ContinuousAt value x := by nofun
  linear_sound : ∀ rate, taylor = .linear rate → ∀ x, domain.Mem x →
    rate.Regular x ∧ derivative.eval FunctionSymbol.lift x = rate.eval FunctionSymbol.lift x * value x := by nofun

end LeanBridge
