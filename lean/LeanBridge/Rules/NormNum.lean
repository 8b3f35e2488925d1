import LeanBridge.Real.Field

/-! # Rules of `norm_num` for `0` and `1` -/

namespace LeanBridge.NormNum
variable (a b : ℝ)

theorem add_zero : a + 0 = a := by grind
theorem zero_add : 0 + a = a := by grind
theorem sub_zero : a - 0 = a := by grind
theorem zero_sub : 0 - a = -a := by grind
theorem sub_self : a - a = 0 := by grind
theorem neg_neg : - -a = a := by grind
theorem mul_one : a * 1 = a := by grind
theorem one_mul : 1 * a = a := by grind
theorem mul_zero : a * 0 = 0 := by grind
theorem zero_mul : 0 * a = 0 := by grind
theorem div_one : a / 1 = a := by grind
theorem zero_div : 0 / a = 0 := by grind
theorem add_sub_cancel : a + b - b = a := by grind

end LeanBridge.NormNum
