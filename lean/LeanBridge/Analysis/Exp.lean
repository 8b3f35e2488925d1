import LeanBridge.Analysis.Binomial
import LeanBridge.Analysis.Continuity

/-!
# The exponential

The addition formula, order, and the behaviour near `0` that gives its derivative.
-/

namespace LeanBridge.RealModel
open Lean.Grind
variable {x y : RealModel}

theorem exp_zero : exp 0 = 1 := hasTaylor_exp.at_zero

theorem exp_add (x y : RealModel) : exp (x + y) = exp x * exp y := by
  have h := hasTaylor_exp
  rw [h.add_formula h h h h 0 (fun _ _ => by grind only), Semiring.zero_mul, Semiring.add_zero]

theorem exp_neg_mul_exp (x : RealModel) : exp (-x) * exp x = 1 := by
  rw [← exp_add, Ring.neg_add_cancel, exp_zero]

theorem exp_neg (x : RealModel) : exp (-x) = (exp x)⁻¹ := Field.eq_inv_of_mul_eq_one (exp_neg_mul_exp x)

theorem exp_sub (x y : RealModel) : exp (x - y) = exp x / exp y := by
  rw [Ring.sub_eq_add_neg, exp_add, exp_neg, Field.div_eq_mul_inv]

theorem exp_ne_zero (x : RealModel) : exp x ≠ 0 := by have := exp_neg_mul_exp x; grind only

theorem exp_pos (x : RealModel) : 0 < exp x := by
  have := OrderedRing.sq_pos (exp_ne_zero (x / 2))
  rwa [Semiring.pow_two, ← exp_add, show x / 2 + x / 2 = x by grind only] at this

theorem exp_nonneg (x : RealModel) : 0 ≤ exp x := Std.le_of_lt (exp_pos x)

theorem exp_nat_mul (n : Nat) (x : RealModel) : exp (n * x) = exp x ^ n := by
  induction n with
  | zero => rw [natCast_zero, Semiring.zero_mul, exp_zero, Semiring.pow_zero]
  | succ n ih =>
    rw [natCast_succ, Semiring.right_distrib, exp_add, ih, Semiring.one_mul, Semiring.pow_succ]

private theorem exp_near_zero (hx : abs x ≤ 1) :
    1 + x ≤ exp x ∧ exp x ≤ 1 + x + x * x := by
  have near := abs_le.1 (hasTaylor_exp.quadratic hx)
  have := mul_le_mul_of_nonneg_right hx (mul_self_nonneg x)
  have := mul_self_nonneg x
  grind only

theorem one_add_le_exp (x : RealModel) : 1 + x ≤ exp x := by
  by_cases hx : 0 ≤ x
  · have := (hasSum_exp x).partialSum_le (expTerm_nonneg hx) 2
    simp only [partialSum, expTerm_succ, expTerm_zero, natCast_zero] at this
    grind only
  · have := exp_pos x
    have := exp_near_zero (x := x)
    grind only [abs_def]

theorem abs_exp_sub_linear_le (hx : abs x ≤ 1) : abs (exp x - 1 - x) ≤ x * x := by
  have := exp_near_zero hx
  exact abs_le.2 (by grind only)

theorem abs_exp_sub_one_le (hx : abs x ≤ 1) : abs (exp x - 1) ≤ 2 * abs x := by
  have := hasTaylor_exp.remainder_le_of_small hx (Nat.le_refl 1)
  simp only [partialSum, taylorTerm, expTerm_succ, expTerm_zero, natCast_zero] at this
  grind only [abs_def]

theorem exp_lt_exp (h : x < y) : exp x < exp y := by
  have := one_add_le_exp (y - x)
  have := mul_lt_mul_of_pos_left (show 1 < exp (y - x) by grind only) (exp_pos x)
  rwa [← exp_add, show x + (y - x) = y by grind only, Semiring.mul_one] at this

theorem exp_le_exp (h : x ≤ y) : exp x ≤ exp y := by
  have := @exp_lt_exp x y
  by_cases x = y <;> grind only

theorem exp_le_exp_iff : exp x ≤ exp y ↔ x ≤ y :=
  ⟨fun h => Std.not_lt.1 fun lt => Std.not_lt.2 h (exp_lt_exp lt), exp_le_exp⟩

theorem exp_lt_exp_iff : exp x < exp y ↔ x < y := by rw [← Std.not_le, exp_le_exp_iff, Std.not_le]

theorem exp_inj (h : exp x = exp y) : x = y :=
  Std.le_antisymm (exp_le_exp_iff.1 (Std.le_of_eq h)) (exp_le_exp_iff.1 (Std.le_of_eq h.symm))

theorem continuous_exp : Continuous exp := .of_lipschitz fun x =>
  ⟨exp x * 2, fun d hd => by
    rw [show exp (x + d) - exp x = exp x * (exp d - 1) by rw [exp_add]; grind only,
      Semiring.mul_assoc]
    exact abs_mul_le (Std.le_of_eq (abs_of_nonneg (exp_nonneg x))) (abs_exp_sub_one_le hd)⟩

/-- `exp` takes every positive value. -/
theorem exists_exp_eq (hx : 0 < x) : ∃ y, exp y = x := by
  have pos := inv_pos.2 hx
  have low : exp (-x⁻¹) ≤ x := by
    have := inv_le_inv pos (Std.le_trans (by grind only) (one_add_le_exp x⁻¹))
    rwa [← exp_neg, Field.inv_inv] at this
  have high : x ≤ exp x := by have := one_add_le_exp x; grind only
  obtain ⟨y, -, -, hy⟩ := continuous_exp.intermediate_value (by grind only) low high
  exact ⟨y, hy⟩

end LeanBridge.RealModel
