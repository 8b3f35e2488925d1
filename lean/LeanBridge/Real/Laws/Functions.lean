import LeanBridge.Real.Laws.Order

/-! # Laws of `sqrt`, `exp` and `log` -/

namespace LeanBridge.Real

variable {x y : ℝ}

/-! ## Square roots -/

theorem sqrt_zero : sqrt 0 = 0 := by transfer RealModel.sqrt_zero
theorem sqrt_one : sqrt 1 = 1 := by transfer RealModel.sqrt_one
theorem sqrt_nonneg (x : ℝ) : 0 ≤ sqrt x := by transfer RealModel.sqrt_nonneg
theorem sqrt_pos : 0 < x → 0 < sqrt x := by transfer RealModel.sqrt_pos
theorem mul_self_sqrt : 0 ≤ x → sqrt x * sqrt x = x := by transfer RealModel.sqrt_mul_sqrt
theorem sq_sqrt : 0 ≤ x → sqrt x ^ 2 = x := by transfer RealModel.sq_sqrt
theorem sqrt_mul_self (x : ℝ) : sqrt (x * x) = abs x := by transfer RealModel.sqrt_mul_self
theorem sqrt_sq_eq_abs (x : ℝ) : sqrt (x ^ 2) = abs x := pow_two x ▸ sqrt_mul_self x
theorem sqrt_sq (h : 0 ≤ x) : sqrt (x ^ 2) = x := (sqrt_sq_eq_abs x).trans (abs_of_nonneg h)
theorem sqrt_eq : 0 ≤ y → y * y = x → sqrt x = y := by transfer RealModel.sqrt_eq
theorem le_sqrt : 0 ≤ y → y * y ≤ x → y ≤ sqrt x := by transfer RealModel.le_sqrt
theorem sqrt_le : 0 ≤ y → x ≤ y * y → sqrt x ≤ y := by transfer RealModel.sqrt_le
theorem sqrt_mul : 0 ≤ x → 0 ≤ y → sqrt (x * y) = sqrt x * sqrt y := by transfer RealModel.sqrt_mul
theorem sqrt_inv (x : ℝ) : sqrt x⁻¹ = (sqrt x)⁻¹ := by transfer RealModel.sqrt_inv
theorem sqrt_div : 0 ≤ x → 0 ≤ y → sqrt (x / y) = sqrt x / sqrt y := by transfer RealModel.sqrt_div
theorem sqrt_le_sqrt : x ≤ y → sqrt x ≤ sqrt y := by transfer RealModel.sqrt_le_sqrt
theorem sqrt_lt_sqrt : 0 ≤ x → x < y → sqrt x < sqrt y := by transfer RealModel.sqrt_lt_sqrt

/-! ## The exponential and the logarithm -/

theorem exp_zero : exp 0 = 1 := by transfer RealModel.exp_zero
theorem exp_add (x y : ℝ) : exp (x + y) = exp x * exp y := by transfer RealModel.exp_add
theorem exp_neg (x : ℝ) : exp (-x) = (exp x)⁻¹ := by transfer RealModel.exp_neg
theorem exp_sub (x y : ℝ) : exp (x - y) = exp x / exp y := by transfer RealModel.exp_sub
theorem exp_nat_mul (n : Nat) (x : ℝ) : exp (n * x) = exp x ^ n := by transfer RealModel.exp_nat_mul
theorem exp_pos (x : ℝ) : 0 < exp x := by transfer RealModel.exp_pos
theorem exp_ne_zero (x : ℝ) : exp x ≠ 0 := by transfer RealModel.exp_ne_zero
theorem one_add_le_exp (x : ℝ) : 1 + x ≤ exp x := by transfer RealModel.one_add_le_exp
theorem add_one_le_exp (x : ℝ) : x + 1 ≤ exp x :=
  Lean.Grind.Semiring.add_comm 1 x ▸ one_add_le_exp x
theorem exp_le_exp : exp x ≤ exp y ↔ x ≤ y := by transfer RealModel.exp_le_exp_iff
theorem exp_lt_exp : exp x < exp y ↔ x < y := by transfer RealModel.exp_lt_exp_iff
theorem exp_inj : exp x = exp y → x = y := by transfer RealModel.exp_inj
theorem exp_log : 0 < x → exp (log x) = x := by transfer RealModel.exp_log
theorem log_exp (x : ℝ) : log (exp x) = x := by transfer RealModel.log_exp
theorem log_one : log 1 = 0 := by transfer RealModel.log_one
theorem log_mul : 0 < x → 0 < y → log (x * y) = log x + log y := by transfer RealModel.log_mul
theorem log_inv : 0 < x → log x⁻¹ = -log x := by transfer RealModel.log_inv
theorem log_div : 0 < x → 0 < y → log (x / y) = log x - log y := by transfer RealModel.log_div
theorem log_pow : 0 < x → ∀ n : Nat, log (x ^ n) = n * log x := by transfer RealModel.log_pow
theorem le_log_iff : 0 < x → (y ≤ log x ↔ exp y ≤ x) := by transfer RealModel.le_log_iff
theorem log_le_iff : 0 < x → (log x ≤ y ↔ x ≤ exp y) := by transfer RealModel.log_le_iff
theorem log_le_log : 0 < x → x ≤ y → log x ≤ log y := by transfer RealModel.log_le_log
theorem log_lt_log : 0 < x → x < y → log x < log y := by transfer RealModel.log_lt_log
theorem log_pos : 1 < x → 0 < log x := by transfer RealModel.log_pos
theorem log_neg (h0 : 0 < x) (h1 : x < 1) : log x < 0 := log_one ▸ log_lt_log h0 h1
theorem log_nonneg (h : 1 ≤ x) : 0 ≤ log x := log_one ▸ log_le_log zero_lt_one h
theorem log_nonpos (h0 : 0 < x) (h1 : x ≤ 1) : log x ≤ 0 := log_one ▸ log_le_log h0 h1
theorem log_le_sub_one : 0 < x → log x ≤ x - 1 := by transfer RealModel.log_le_sub_one
theorem one_sub_inv_le_log : 0 < x → 1 - x⁻¹ ≤ log x := by transfer RealModel.one_sub_inv_le_log

end LeanBridge.Real
