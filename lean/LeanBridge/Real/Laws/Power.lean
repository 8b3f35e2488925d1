import LeanBridge.Real.Laws.Functions
import LeanBridge.Real.Laws.Integers

/-! # Laws of powers with a real exponent, and of `PowDefined` -/

namespace LeanBridge.Real
open Lean.Grind

variable {x y z : ℝ}

/-! ## Integer exponents -/

theorem rpow_intCast (x : ℝ) (i : Int) : x ^ (i : ℝ) = x ^ i := by
  rw [pow_def, if_pos (isInt_intCast i), toInt_intCast]

theorem rpow_natCast (x : ℝ) (n : Nat) : x ^ (n : ℝ) = x ^ n := rpow_intCast x n

theorem rpow_ofNat (x : ℝ) (n : Nat) :
    x ^ (no_index (OfNat.ofNat n) : ℝ) = x ^ (OfNat.ofNat n : Nat) := rpow_natCast x n

theorem rpow_zero (x : ℝ) : x ^ (0 : ℝ) = 1 := (rpow_ofNat x 0).trans (pow_zero x)
theorem rpow_one (x : ℝ) : x ^ (1 : ℝ) = x := (rpow_ofNat x 1).trans (pow_one x)

theorem rpow_add_of_isNat (x : ℝ) : IsNat y → IsNat z → x ^ (y + z) = x ^ y * x ^ z := by
  rintro ⟨m, rfl⟩ ⟨n, rfl⟩
  simp only [← natCast_add, rpow_natCast, pow_add]

theorem rpow_add_of_isInt (h : x ≠ 0) : IsInt y → IsInt z → x ^ (y + z) = x ^ y * x ^ z := by
  rintro ⟨i, rfl⟩ ⟨j, rfl⟩
  simp only [← intCast_add, rpow_intCast, Field.zpow_add h]

theorem rpow_natCast_add_one (x : ℝ) (n : Nat) : x ^ ((n : ℝ) + 1) = x ^ (n : ℝ) * x := by
  rw [rpow_add_of_isNat x (isNat_natCast n) (isNat_ofNat 1), rpow_one]

/-! ## Any exponent -/

theorem rpow_neg (x y : ℝ) : x ^ (-y) = (x ^ y)⁻¹ := by
  by_cases h : IsInt y
  · obtain ⟨i, rfl⟩ := h
    rw [← intCast_neg, rpow_intCast, rpow_intCast, Field.zpow_neg]
  · have : ¬IsInt (-y) := fun k => h (AddCommGroup.neg_neg y ▸ k.neg)
    simp only [pow_def, h, this, if_false, Ring.neg_mul, exp_neg, apply_ite (·⁻¹ : ℝ → ℝ),
      Field.inv_zero]

theorem zero_rpow (h : y ≠ 0) : (0 : ℝ) ^ y = 0 := by
  by_cases int : IsInt y
  · obtain ⟨i, rfl⟩ := int
    obtain ⟨_ | n, rfl | rfl⟩ := i.eq_nat_or_neg
    any_goals exact absurd rfl h
    all_goals simp only [intCast_neg, rpow_neg, intCast_natCast, rpow_natCast, pow_succ,
      Semiring.mul_zero, Field.inv_zero]
  · rw [pow_def, if_neg int, if_neg Std.lt_irrefl]

theorem rpow_def_of_pos (h : 0 < x) (y : ℝ) : x ^ y = exp (y * log x) := by
  by_cases int : IsInt y
  · obtain ⟨i, rfl⟩ := int
    rw [rpow_intCast]
    to_model at h ⊢
    exact (exp_intCast_mul_log h i).symm
  · rw [pow_def, if_neg int, if_pos h]

theorem rpow_pos (h : 0 < x) (y : ℝ) : 0 < x ^ y := rpow_def_of_pos h y ▸ exp_pos _

theorem log_rpow (h : 0 < x) (y : ℝ) : log (x ^ y) = y * log x := by rw [rpow_def_of_pos h, log_exp]

theorem exp_rpow (x y : ℝ) : exp x ^ y = exp (y * x) := by rw [rpow_def_of_pos (exp_pos x), log_exp]

theorem one_rpow (y : ℝ) : (1 : ℝ) ^ y = 1 := by
  rw [rpow_def_of_pos zero_lt_one, log_one, Semiring.mul_zero, exp_zero]

theorem rpow_nonneg (h : 0 ≤ x) (y : ℝ) : 0 ≤ x ^ y := by
  obtain pos | rfl := Std.le_iff_lt_or_eq.1 h
  · exact Std.le_of_lt (rpow_pos pos y)
  · by_cases zero : y = 0
    · rw [zero, rpow_zero]
      exact Std.le_of_lt zero_lt_one
    · exact Std.le_of_eq (zero_rpow zero).symm

theorem rpow_add (h : 0 < x) (y z : ℝ) : x ^ (y + z) = x ^ y * x ^ z := by
  simp only [rpow_def_of_pos h, Semiring.right_distrib, exp_add]

theorem rpow_sub (h : 0 < x) (y z : ℝ) : x ^ (y - z) = x ^ y / x ^ z := by
  rw [Ring.sub_eq_add_neg, rpow_add h, rpow_neg, Field.div_eq_mul_inv]

theorem rpow_mul (h : 0 < x) (y z : ℝ) : x ^ (y * z) = (x ^ y) ^ z := by
  rw [rpow_def_of_pos h, rpow_def_of_pos h, exp_rpow, CommSemiring.mul_comm y, Semiring.mul_assoc]

theorem mul_rpow (hx : 0 < x) (hy : 0 < y) (z : ℝ) : (x * y) ^ z = x ^ z * y ^ z := by
  rw [rpow_def_of_pos (mul_pos hx hy), log_mul hx hy, Semiring.left_distrib, exp_add,
    rpow_def_of_pos hx, rpow_def_of_pos hy]

theorem rpow_le_rpow (hx : 0 < x) (h : x ≤ y) (hz : 0 ≤ z) : x ^ z ≤ y ^ z := by
  rw [rpow_def_of_pos hx, rpow_def_of_pos (Std.lt_of_lt_of_le hx h), exp_le_exp]
  exact mul_le_mul_of_nonneg_left (log_le_log hx h) hz

theorem rpow_le_rpow_of_exponent_le (hx : 1 ≤ x) (h : y ≤ z) : x ^ y ≤ x ^ z := by
  simp only [rpow_def_of_pos (Std.lt_of_lt_of_le zero_lt_one hx), exp_le_exp]
  exact mul_le_mul_of_nonneg_right h (log_nonneg hx)

theorem rpow_lt_rpow_of_exponent_lt (hx : 1 < x) (h : y < z) : x ^ y < x ^ z := by
  simp only [rpow_def_of_pos (Std.lt_trans zero_lt_one hx), exp_lt_exp]
  exact mul_lt_mul_of_pos_right h (log_pos hx)

theorem sqrt_eq_rpow (h : 0 ≤ x) : sqrt x = x ^ (1 / 2 : ℝ) := by
  obtain pos | rfl := Std.le_iff_lt_or_eq.1 h
  · refine sqrt_eq (rpow_nonneg h _) ?_
    rw [← rpow_add pos, show (1 / 2 + 1 / 2 : ℝ) = 1 by decide +kernel, rpow_one]
  · rw [sqrt_zero, zero_rpow (by decide +kernel)]

/-! ## Where a power is defined -/

theorem powDefined_iff : PowDefined x y ↔ 0 < x ∨ (x = 0 ∧ 0 ≤ y) ∨ (x < 0 ∧ IsInt y) := Iff.rfl

theorem powDefined_of_pos (h : 0 < x) (y : ℝ) : PowDefined x y := .inl h

theorem powDefined_of_isNat (x : ℝ) (h : IsNat y) : PowDefined x y := by
  have := isNat_iff_isInt.1 h
  grind only [PowDefined]

theorem powDefined_of_isInt (hx : x ≠ 0) (h : IsInt y) : PowDefined x y := by
  grind only [PowDefined]

@[simp] theorem powDefined_natCast (x : ℝ) (n : Nat) : PowDefined x n :=
  powDefined_of_isNat x (isNat_natCast n)

@[simp] theorem powDefined_ofNat (x : ℝ) (n : Nat) : PowDefined x (no_index (OfNat.ofNat n)) :=
  powDefined_natCast x n

end LeanBridge.Real
