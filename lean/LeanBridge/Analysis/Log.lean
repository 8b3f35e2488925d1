import LeanBridge.Analysis.Exp

/-!
# The logarithm

Each law follows from a law of `exp`.
-/

namespace LeanBridge.RealModel
open Lean.Grind
variable {x y : RealModel}

theorem exp_log (hx : 0 < x) : exp (log x) = x := the_spec (exists_exp_eq hx)

theorem log_exp (x : RealModel) : log (exp x) = x := exp_inj (exp_log (exp_pos x))

theorem log_of_nonpos (hx : x ≤ 0) : log x = 0 :=
  the_eq_zero fun y h => Std.not_lt.2 hx (h ▸ exp_pos y)

theorem log_eq (h : exp y = x) : log x = y := h ▸ log_exp y

theorem log_one : log 1 = 0 := log_eq exp_zero

theorem log_mul (hx : 0 < x) (hy : 0 < y) : log (x * y) = log x + log y :=
  log_eq (by rw [exp_add, exp_log hx, exp_log hy])

theorem log_inv (hx : 0 < x) : log x⁻¹ = -log x := log_eq (by rw [exp_neg, exp_log hx])

theorem log_div (hx : 0 < x) (hy : 0 < y) : log (x / y) = log x - log y :=
  log_eq (by rw [exp_sub, exp_log hx, exp_log hy])

theorem log_pow (hx : 0 < x) (n : Nat) : log (x ^ n) = n * log x :=
  log_eq (by rw [exp_nat_mul, exp_log hx])

theorem le_log_iff (hx : 0 < x) : y ≤ log x ↔ exp y ≤ x := by rw [← exp_le_exp_iff, exp_log hx]

theorem log_le_iff (hx : 0 < x) : log x ≤ y ↔ x ≤ exp y := by rw [← exp_le_exp_iff, exp_log hx]

theorem log_le_log (hx : 0 < x) (h : x ≤ y) : log x ≤ log y := by
  rwa [log_le_iff hx, exp_log (Std.lt_of_lt_of_le hx h)]

theorem log_lt_log (hx : 0 < x) (h : x < y) : log x < log y := by
  rwa [← exp_lt_exp_iff, exp_log hx, exp_log (Std.lt_trans hx h)]

theorem log_pos (hx : 1 < x) : 0 < log x := log_one ▸ log_lt_log zero_lt_one hx

theorem log_le_sub_one (hx : 0 < x) : log x ≤ x - 1 := by
  have := one_add_le_exp (log x)
  rw [exp_log hx] at this
  grind only

theorem one_sub_inv_le_log (hx : 0 < x) : 1 - x⁻¹ ≤ log x := by
  have := log_le_sub_one (inv_pos.2 hx)
  rw [log_inv hx] at this
  generalize x⁻¹ = y at *
  grind only

theorem abs_log_sub_linear_le (hx : abs x ≤ 1 / 2) : abs (log (1 + x) - x) ≤ 2 * (x * x) := by
  rw [abs_le] at hx ⊢
  have pos : 0 < 1 + x := by grind only
  have upper := log_le_sub_one pos
  have lower := one_sub_inv_le_log pos
  have square := mul_self_nonneg x
  have : (1 + x)⁻¹ ≤ 1 - x + 2 * (x * x) := by
    have := mul_nonneg square (show 0 ≤ 1 + 2 * x by grind only)
    clear lower upper
    rw [← mul_le_mul_iff_right pos, Field.inv_mul_cancel (by grind only)]
    grind only
  generalize (1 + x)⁻¹ = y at *
  grind only

end LeanBridge.RealModel
