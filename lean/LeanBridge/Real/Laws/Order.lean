import LeanBridge.Real.Laws.Transfer

/-! # Laws of order: products, quotients, natural powers, `abs`, `max` and `min` -/

namespace LeanBridge.Real
open Lean.Grind

variable {a b c d x y : ℝ} {m n : Nat}

/-! ## Numerals -/

theorem ofScientific_true (m e : Nat) :
    (OfScientific.ofScientific m true e : ℝ) = (m : ℝ) / (10 ^ e : Nat) :=
  ext (by simp [val_ofScientific, RealModel.natCast_pow, RealModel.natCast_ofNat])

theorem ofScientific_false (m e : Nat) :
    (OfScientific.ofScientific m false e : ℝ) = (m * 10 ^ e : Nat) := rfl

/-! ## Products -/

theorem zero_lt_one : (0 : ℝ) < 1 := by transfer RealModel.zero_lt_one
theorem mul_pos : 0 < a → 0 < b → 0 < a * b := by transfer RealModel.mul_pos
theorem mul_nonneg : 0 ≤ a → 0 ≤ b → 0 ≤ a * b := by transfer RealModel.mul_nonneg
theorem sq_nonneg (a : ℝ) : 0 ≤ a ^ 2 := by transfer RealModel.sq_nonneg
theorem sq_pos : a ≠ 0 → 0 < a ^ 2 := OrderedRing.sq_pos
theorem mul_self_nonneg (a : ℝ) : 0 ≤ a * a := by transfer RealModel.mul_self_nonneg
theorem mul_eq_zero : a * b = 0 ↔ a = 0 ∨ b = 0 := by transfer RealModel.mul_eq_zero
theorem mul_ne_zero : a ≠ 0 → b ≠ 0 → a * b ≠ 0 := by transfer RealModel.mul_ne_zero
theorem mul_le_mul_of_nonneg_left : a ≤ b → 0 ≤ c → c * a ≤ c * b := by
  transfer RealModel.mul_le_mul_of_nonneg_left
theorem mul_le_mul_of_nonneg_right : a ≤ b → 0 ≤ c → a * c ≤ b * c := by
  transfer RealModel.mul_le_mul_of_nonneg_right
theorem mul_lt_mul_of_pos_left : a < b → 0 < c → c * a < c * b := by
  transfer RealModel.mul_lt_mul_of_pos_left
theorem mul_lt_mul_of_pos_right : a < b → 0 < c → a * c < b * c := by
  transfer RealModel.mul_lt_mul_of_pos_right
theorem mul_le_mul : a ≤ b → c ≤ d → 0 ≤ c → 0 ≤ b → a * c ≤ b * d := by transfer RealModel.mul_le_mul
theorem mul_le_mul_iff_left : 0 < c → (c * a ≤ c * b ↔ a ≤ b) := by
  transfer RealModel.mul_le_mul_iff_left
theorem mul_le_mul_iff_right : 0 < c → (a * c ≤ b * c ↔ a ≤ b) := by
  transfer RealModel.mul_le_mul_iff_right
theorem mul_lt_mul_iff_left : 0 < c → (c * a < c * b ↔ a < b) := by
  transfer RealModel.mul_lt_mul_iff_left
theorem mul_lt_mul_iff_right : 0 < c → (a * c < b * c ↔ a < b) := by
  transfer RealModel.mul_lt_mul_iff_right

/-! ## Quotients -/

theorem inv_pos : 0 < a⁻¹ ↔ 0 < a := by transfer RealModel.inv_pos
theorem inv_nonneg : 0 ≤ a⁻¹ ↔ 0 ≤ a := by transfer RealModel.inv_nonneg
theorem inv_le_inv : 0 < a → a ≤ b → b⁻¹ ≤ a⁻¹ := by transfer RealModel.inv_le_inv
theorem div_pos : 0 < a → 0 < b → 0 < a / b := by transfer RealModel.div_pos
theorem div_nonneg : 0 ≤ a → 0 ≤ b → 0 ≤ a / b := by transfer RealModel.div_nonneg
theorem div_mul_cancel : b ≠ 0 → a / b * b = a := Field.div_mul_cancel
theorem le_div_iff : 0 < c → (a ≤ b / c ↔ a * c ≤ b) := by transfer RealModel.le_div_iff
theorem div_le_iff : 0 < c → (a / c ≤ b ↔ a ≤ b * c) := by transfer RealModel.div_le_iff
theorem lt_div_iff : 0 < c → (a < b / c ↔ a * c < b) := by transfer RealModel.lt_div_iff
theorem div_lt_iff : 0 < c → (a / c < b ↔ a < b * c) := by transfer RealModel.div_lt_iff
theorem div_le_div_iff : 0 < b → 0 < d → (a / b ≤ c / d ↔ a * d ≤ c * b) := by
  transfer RealModel.div_le_div_iff
theorem div_lt_div_iff : 0 < b → 0 < d → (a / b < c / d ↔ a * d < c * b) := by
  transfer RealModel.div_lt_div_iff
theorem div_le_div_right : a ≤ b → 0 ≤ c → a / c ≤ b / c := by transfer RealModel.div_le_div_right
theorem div_le_one (h : 0 < b) : a / b ≤ 1 ↔ a ≤ b := by rw [div_le_iff h, Semiring.one_mul]
theorem div_lt_one (h : 0 < b) : a / b < 1 ↔ a < b := by rw [div_lt_iff h, Semiring.one_mul]

/-! ## Natural powers -/

theorem pow_zero (a : ℝ) : a ^ 0 = 1 := Semiring.pow_zero a
theorem pow_one (a : ℝ) : a ^ 1 = a := Semiring.pow_one a
theorem pow_two (a : ℝ) : a ^ 2 = a * a := Semiring.pow_two a
theorem pow_succ (a : ℝ) (n : Nat) : a ^ (n + 1) = a ^ n * a := Semiring.pow_succ a n
theorem pow_add (a : ℝ) (m n : Nat) : a ^ (m + n) = a ^ m * a ^ n := Semiring.pow_add a m n
theorem pow_mul (a : ℝ) (m n : Nat) : a ^ (m * n) = (a ^ m) ^ n := by transfer RealModel.pow_mul
theorem one_pow (n : Nat) : (1 : ℝ) ^ n = 1 := by transfer RealModel.one_pow
theorem mul_pow (a b : ℝ) (n : Nat) : (a * b) ^ n = a ^ n * b ^ n := by transfer RealModel.mul_pow
theorem inv_pow (a : ℝ) (n : Nat) : a⁻¹ ^ n = (a ^ n)⁻¹ := by transfer RealModel.inv_pow
theorem div_pow (a b : ℝ) (n : Nat) : (a / b) ^ n = a ^ n / b ^ n := by
  simp only [Field.div_eq_mul_inv, mul_pow, inv_pow]
theorem pow_nonneg : 0 ≤ a → ∀ n : Nat, 0 ≤ a ^ n := by transfer RealModel.pow_nonneg
theorem pow_pos : 0 < a → ∀ n : Nat, 0 < a ^ n := by transfer RealModel.pow_pos
theorem pow_ne_zero : a ≠ 0 → ∀ n : Nat, a ^ n ≠ 0 := by transfer RealModel.pow_ne_zero
theorem pow_le_pow_left : 0 ≤ a → a ≤ b → ∀ n : Nat, a ^ n ≤ b ^ n := by
  transfer RealModel.pow_le_pow_left
theorem pow_lt_pow_left : 0 ≤ a → a < b → n ≠ 0 → a ^ n < b ^ n := by transfer RealModel.pow_lt_pow_left
theorem le_of_pow_le_pow : 0 ≤ b → n ≠ 0 → a ^ n ≤ b ^ n → a ≤ b := by
  transfer RealModel.le_of_pow_le_pow
theorem one_le_pow : 1 ≤ a → ∀ n : Nat, 1 ≤ a ^ n := by transfer RealModel.one_le_pow
theorem pow_le_one : 0 ≤ a → a ≤ 1 → ∀ n : Nat, a ^ n ≤ 1 := by transfer RealModel.pow_le_one
theorem pow_le_pow_right : 1 ≤ a → m ≤ n → a ^ m ≤ a ^ n := by transfer RealModel.pow_le_pow_right

/-! ## Absolute value, maximum and minimum -/

@[grind =] theorem abs_def (x : ℝ) : abs x = if 0 ≤ x then x else -x :=
  ext (by simp only [apply_ite val, val_abs, RealModel.abs_def, le_iff, val_ofNat, val_neg])

@[grind =] theorem max_def (x y : ℝ) : max x y = if x ≤ y then y else x :=
  ext (by simp only [apply_ite val, val_max, RealModel.max_def, le_iff])

@[grind =] theorem min_def (x y : ℝ) : min x y = if x ≤ y then x else y :=
  ext (by simp only [apply_ite val, val_min, RealModel.min_def, le_iff])

theorem abs_of_nonneg : 0 ≤ x → abs x = x := by transfer RealModel.abs_of_nonneg
theorem abs_of_nonpos : x ≤ 0 → abs x = -x := by transfer RealModel.abs_of_nonpos
theorem abs_zero : abs 0 = 0 := by transfer RealModel.abs_zero
theorem abs_nonneg (x : ℝ) : 0 ≤ abs x := by transfer RealModel.abs_nonneg
theorem abs_pos : 0 < abs x ↔ x ≠ 0 := by transfer RealModel.abs_pos
theorem abs_eq_zero : abs x = 0 ↔ x = 0 := by transfer RealModel.abs_eq_zero
theorem abs_neg (x : ℝ) : abs (-x) = abs x := by transfer RealModel.abs_neg
theorem abs_sub_comm (x y : ℝ) : abs (x - y) = abs (y - x) := by transfer RealModel.abs_sub_comm
theorem le_abs_self (x : ℝ) : x ≤ abs x := by transfer RealModel.le_abs_self
theorem neg_abs_le (x : ℝ) : -abs x ≤ x := by transfer RealModel.neg_abs_le
theorem abs_le : abs x ≤ a ↔ -a ≤ x ∧ x ≤ a := by transfer RealModel.abs_le
theorem abs_lt : abs x < a ↔ -a < x ∧ x < a := by transfer RealModel.abs_lt
theorem abs_add_le (x y : ℝ) : abs (x + y) ≤ abs x + abs y := by transfer RealModel.abs_add_le
theorem abs_mul (x y : ℝ) : abs (x * y) = abs x * abs y := by transfer RealModel.abs_mul
theorem abs_div (x y : ℝ) : abs (x / y) = abs x / abs y := by transfer RealModel.abs_div
theorem abs_pow (x : ℝ) (n : Nat) : abs (x ^ n) = abs x ^ n := by transfer RealModel.abs_pow
theorem sq_abs (x : ℝ) : abs x ^ 2 = x ^ 2 := abs_pow x 2 ▸ abs_of_nonneg (sq_nonneg x)
theorem le_max_left (x y : ℝ) : x ≤ max x y := by transfer RealModel.le_max_left
theorem le_max_right (x y : ℝ) : y ≤ max x y := by transfer RealModel.le_max_right
theorem max_le : max x y ≤ a ↔ x ≤ a ∧ y ≤ a := by transfer RealModel.max_le
theorem min_le_left (x y : ℝ) : min x y ≤ x := by transfer RealModel.min_le_left
theorem min_le_right (x y : ℝ) : min x y ≤ y := by transfer RealModel.min_le_right
theorem le_min : a ≤ min x y ↔ a ≤ x ∧ a ≤ y := by transfer RealModel.le_min

end LeanBridge.Real
