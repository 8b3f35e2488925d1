import LeanBridge.Functions.Registry

/-!
# Derivative rules for certificates

The search builds a derivative with one rule for each operation, and then applies the mean value
theorem or the intermediate value theorem.
-/

namespace LeanBridge.Auto.Derivative
open Real Calculus Lean.Grind

section
variable (x : ℝ) (f g : ℝ → ℝ) (d e : ℝ)

theorem const (c : ℝ) : HasDerivAt (fun _ => c) x 0 := Calculus.HasDerivWithin.const c
theorem var : HasDerivAt (fun y => y) x 1 := Calculus.HasDerivWithin.id
theorem neg (hf : HasDerivAt f x d) : HasDerivAt (-f ·) x (-d) := Calculus.HasDerivWithin.neg hf
theorem apply (hf : HasDerivAt f x d) (symbol : FunctionSymbol) (h : symbol.domain.Mem (f x)) :
    HasDerivAt (symbol.value <| f ·) x (d * symbol.derivative.eval FunctionSymbol.value (f x)) :=
  HasDerivWithin.comp (FunctionSymbol.hasDerivAt h) hf
theorem inv (hf : HasDerivAt f x d) (h : ¬f x = 0) : HasDerivAt (fun y => (f y)⁻¹) x (d * -((f x)⁻¹ * (f x)⁻¹)) :=
  Calculus.HasDerivWithin.comp (hasDerivAt_inv h) hf

theorem npow (hf : HasDerivAt f x d) (n : Nat) : HasDerivAt (f · ^ (n + 1)) x ((OfNat.ofNat n + 1) * f x ^ n * d) :=
  Calculus.HasDerivWithin.pow hf n

variable (hf : HasDerivAt f x d) (hg : HasDerivAt g x e)
include hf hg

theorem add : HasDerivAt (fun y => f y + g y) x (d + e) := Calculus.HasDerivWithin.add hf hg
theorem mul : HasDerivAt (fun y => f y * g y) x (d * g x + f x * e) := Calculus.HasDerivWithin.mul hf hg

theorem sub : HasDerivAt (fun y => f y - g y) x (d - e) := by
  simpa only [Ring.sub_eq_add_neg] using add x f _ d _ hf (neg x g e hg)

theorem div (h : ¬g x = 0) : HasDerivAt (fun y => f y / g y) x (d * (g x)⁻¹ + f x * (e * -((g x)⁻¹ * (g x)⁻¹))) := by
  simpa only [Field.div_eq_mul_inv] using mul x f _ d _ hf (inv x g e hg h)

theorem pow (h : 0 < f x) :
    HasDerivAt (fun y => f y ^ g y) x ((e * log (f x) + g x * (d * (f x)⁻¹)) * f x ^ g x) := by
  rw [rpow_def_of_pos h]
  exact (HasDerivAt.congr (f := fun y => exp (g y * log (f y)))
    (HasDerivWithin.comp (hasDerivAt_exp _) (mul x g (log <| f ·) e _ hg (.comp (hasDerivAt_log h) hf))))
    ((hf.continuousAt.eventually_gt h).mono fun _ pos => rpow_def_of_pos pos _)
end

variable (f f' : ℝ → ℝ) (a b : ℝ) (differentiable : ∀ x, a ≤ x ∧ x ≤ b → HasDerivAt f x (f' x)) (lt : a < b)
include differentiable lt

/-- If `f a < f b`, the derivative is positive somewhere in `(a, b)`. -/
theorem exists_deriv_pos (h : f a < f b) : ∃ x, (a < x ∧ x < b) ∧ 0 < f' x := Classical.byContradiction fun none => by
  have := (HasDerivOn.of_hasDerivAt fun x l u => differentiable x ⟨l, u⟩).neg.le_of_nonneg (Std.le_of_lt lt) fun x l u => by
    have : ¬0 < f' x := fun pos => none ⟨x, ⟨l, u⟩, pos⟩
    clear differentiable none
    grind only
  clear differentiable none
  grind only

/-- If `f a ≤ f b`, the derivative is non-negative somewhere in `(a, b)`. -/
theorem exists_deriv_nonneg (h : f a ≤ f b) : ∃ x, (a < x ∧ x < b) ∧ 0 ≤ f' x := Classical.byContradiction fun none => by
  have := (HasDerivOn.of_hasDerivAt fun x l u => differentiable x ⟨l, u⟩).neg.lt_of_pos lt fun x l u => by
    have : ¬0 ≤ f' x := fun pos => none ⟨x, ⟨l, u⟩, pos⟩
    clear differentiable none
    grind only
  clear differentiable none
  grind only

/-- A function that changes sign has a root. -/
theorem exists_zero (h : f a < 0 ∧ 0 < f b) : ∃ x, (a ≤ x ∧ x ≤ b) ∧ f x = 0 :=
  exists_root (fun x inside => (differentiable x inside).continuousAt) (Std.le_of_lt lt) h

end LeanBridge.Auto.Derivative
