import LeanBridge.Analysis.Taylor

/-!
# Products of Taylor series

The binomial theorem turns an identity between derivatives at `0` into an addition formula.
-/

namespace LeanBridge.RealModel
open Lean.Grind

/-- The binomial theorem, divided by `n!`. -/
theorem convolution_expTerm (x y : RealModel) (n : Nat) :
    convolution (expTerm x) (expTerm y) n = expTerm (x + y) n := by
  induction n with
  | zero => simp only [convolution, partialSum, Nat.sub_self, expTerm_zero]; grind only
  | succ n ih =>
    have left : partialSum (fun i => i * expTerm x i * expTerm y (n + 1 - i)) (n + 1 + 1) =
        x * expTerm (x + y) n := by
      rw [partialSum_shift, ← ih, convolution, ← partialSum_const_mul]
      simp only [natCast_succ, succ_mul_expTerm, Nat.add_sub_add_right, natCast_zero,
        Semiring.zero_mul, AddCommMonoid.zero_add]
      simp only [Semiring.mul_assoc]
    have right : partialSum (fun i => expTerm x i * ((n + 1 - i : Nat) * expTerm y (n + 1 - i)))
        (n + 1 + 1) = y * expTerm (x + y) n := by
      rw [partialSum, ← ih, convolution, ← partialSum_const_mul, Nat.sub_self, natCast_zero,
        Semiring.zero_mul, Semiring.mul_zero, Semiring.add_zero]
      refine partialSum_congr fun i hi => ?_
      rw [show n + 1 - i = n - i + 1 by omega, natCast_succ, succ_mul_expTerm,
        CommSemiring.mul_left_comm]
    have scaled : (n + 1) * convolution (expTerm x) (expTerm y) (n + 1) =
        (n + 1) * expTerm (x + y) (n + 1) := by
      rw [succ_mul_expTerm, Semiring.right_distrib x, ← left, ← right, ← partialSum_add,
        convolution, ← partialSum_const_mul]
      refine partialSum_congr fun i hi => ?_
      rw [natCast_sub (by omega), natCast_succ]
      clear left right ih
      grind only
    have pos : (0 : RealModel) < n + 1 := natCast_succ n ▸ natCast_succ_pos n
    exact Std.le_antisymm ((mul_le_mul_iff_left pos).1 (Std.le_of_eq scaled))
      ((mul_le_mul_iff_left pos).1 (Std.le_of_eq scaled.symm))

variable {f g₁ g₂ h₁ h₂ : RealModel → RealModel} {c a₁ a₂ b₁ b₂ : Nat → RealModel}

private theorem HasTaylor.hasSum_mul (hg : HasTaylor g₁ a₁) (hh : HasTaylor h₁ b₁) (x y : RealModel) :
    HasSum (convolution (taylorTerm a₁ x) (taylorTerm b₁ y)) (g₁ x * h₁ y) :=
  (hg.hasSum x).mul (hh.hasSum y) (geometric_taylorTerm hg.bounded x)
    (geometric_taylorTerm hh.bounded y)

/-- An addition formula holds as soon as it holds for the derivatives at `0`. -/
theorem HasTaylor.add_formula (hf : HasTaylor f c) (hg₁ : HasTaylor g₁ a₁) (hh₁ : HasTaylor h₁ b₁)
    (hg₂ : HasTaylor g₂ a₂) (hh₂ : HasTaylor h₂ b₂) (s : RealModel)
    (h : ∀ i j, c (i + j) = a₁ i * b₁ j + s * (a₂ i * b₂ j)) (x y : RealModel) :
    f (x + y) = g₁ x * h₁ y + s * (g₂ x * h₂ y) := by
  have sum := (hg₁.hasSum_mul hh₁ x y).add ((hg₂.hasSum_mul hh₂ x y).const_mul s)
  refine Tendsto.unique (hf.hasSum (x + y)) (cast (congrArg (HasSum · _) (funext fun n => ?_)) sum)
  rw [taylorTerm, ← convolution_expTerm]
  simp only [convolution, ← partialSum_const_mul, ← partialSum_add, taylorTerm]
  refine partialSum_congr fun i hi => ?_
  have split := h i (n - i)
  rw [show i + (n - i) = n by omega] at split
  rw [split]
  clear h split sum
  grind only

end LeanBridge.RealModel
