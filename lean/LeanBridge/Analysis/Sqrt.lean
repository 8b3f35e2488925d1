import LeanBridge.Analysis.Continuity

/-!
# The square root

Existence, uniqueness, algebra and order.
-/

namespace LeanBridge.RealModel
open Lean.Grind
variable {x y : RealModel}

private theorem square_lt (hx : 0 ≤ x) (h : x < y) : x * x < y * y := by
  have := mul_pos (a := y - x) (b := y + x) (by grind only) (by grind only)
  grind only

private theorem square_le_iff (hx : 0 ≤ x) (hy : 0 ≤ y) : x * x ≤ y * y ↔ x ≤ y := by
  have := square_lt (y := y) hx
  have := square_lt (y := x) hy
  by_cases h : x = y
  · simp only [h, Std.le_refl]
  · grind only

private theorem sqrt_spec (hx : 0 ≤ x) : 0 ≤ sqrt x ∧ sqrt x * sqrt x = x := by
  have continuous : Continuous fun y => y * y := .of_lipschitz fun y =>
    ⟨2 * abs y + 1, fun d hd => by
      rw [show (y + d) * (y + d) - y * y = (2 * y + d) * d by grind only]
      exact abs_mul_le (by grind only [abs_def]) (Std.le_refl _)⟩
  have := mul_self_nonneg x
  obtain ⟨c, hc, -, h⟩ := continuous.intermediate_value (a := 0) (b := x + 1) (y := x)
    (by grind only) (by grind only) (by grind only)
  exact the_spec (p := fun y => 0 ≤ y ∧ y * y = x) ⟨c, hc, h⟩

theorem sqrt_of_neg (hx : x < 0) : sqrt x = 0 :=
  the_eq_zero fun y h => by have := mul_self_nonneg y; grind only

theorem sqrt_nonneg (x : RealModel) : 0 ≤ sqrt x := by
  by_cases hx : 0 ≤ x
  · exact (sqrt_spec hx).1
  · rw [sqrt_of_neg (by grind only)]
    exact Std.le_refl _

theorem sqrt_mul_sqrt (hx : 0 ≤ x) : sqrt x * sqrt x = x := (sqrt_spec hx).2

theorem sq_sqrt (hx : 0 ≤ x) : sqrt x ^ 2 = x := by rw [Semiring.pow_two, sqrt_mul_sqrt hx]

theorem le_sqrt (hy : 0 ≤ y) (h : y * y ≤ x) : y ≤ sqrt x := by
  rwa [← square_le_iff hy (sqrt_nonneg x), sqrt_mul_sqrt (Std.le_trans (mul_self_nonneg y) h)]

theorem sqrt_le (hy : 0 ≤ y) (h : x ≤ y * y) : sqrt x ≤ y := by
  by_cases hx : 0 ≤ x
  · rwa [← square_le_iff (sqrt_nonneg x) hy, sqrt_mul_sqrt hx]
  · rwa [sqrt_of_neg (by grind only)]

/-- The non-negative root is unique. -/
theorem sqrt_eq (hy : 0 ≤ y) (h : y * y = x) : sqrt x = y :=
  h ▸ Std.le_antisymm (sqrt_le hy (Std.le_refl _)) (le_sqrt hy (Std.le_refl _))

theorem sqrt_zero : sqrt 0 = 0 := sqrt_eq (by grind only) (by grind only)

theorem sqrt_one : sqrt 1 = 1 := sqrt_eq (by grind only) (by grind only)

theorem sqrt_mul_self (x : RealModel) : sqrt (x * x) = abs x :=
  sqrt_eq (abs_nonneg x) (by grind only [abs_def])

theorem sqrt_mul (hx : 0 ≤ x) (hy : 0 ≤ y) : sqrt (x * y) = sqrt x * sqrt y := by
  have := sqrt_mul_sqrt hx
  have := sqrt_mul_sqrt hy
  exact sqrt_eq (mul_nonneg (sqrt_nonneg x) (sqrt_nonneg y)) (by grind only)

theorem sqrt_inv (x : RealModel) : sqrt x⁻¹ = (sqrt x)⁻¹ := by
  by_cases hx : 0 ≤ x
  · exact sqrt_eq (inv_nonneg.2 (sqrt_nonneg x))
      (by rw [← Field.inv_mul, sqrt_mul_sqrt hx])
  · have hx : x < 0 := by grind only
    rw [sqrt_of_neg hx, sqrt_of_neg (Field.IsOrdered.inv_neg_iff.2 hx), Field.inv_zero]

theorem sqrt_div (hx : 0 ≤ x) (hy : 0 ≤ y) : sqrt (x / y) = sqrt x / sqrt y := by
  simp only [Field.div_eq_mul_inv, sqrt_mul hx (inv_nonneg.2 hy), sqrt_inv]

theorem sqrt_le_sqrt (h : x ≤ y) : sqrt x ≤ sqrt y := by
  by_cases hy : 0 ≤ y
  · exact sqrt_le (sqrt_nonneg y) (by rwa [sqrt_mul_sqrt hy])
  · rw [sqrt_of_neg (x := x) (by grind only)]
    exact sqrt_nonneg y

theorem sqrt_lt_sqrt (hx : 0 ≤ x) (h : x < y) : sqrt x < sqrt y := by
  have := square_le_iff (sqrt_nonneg y) (sqrt_nonneg x)
  rw [sqrt_mul_sqrt hx, sqrt_mul_sqrt (by grind only)] at this
  grind only

theorem sqrt_pos (hx : 0 < x) : 0 < sqrt x := sqrt_zero ▸ sqrt_lt_sqrt (Std.le_refl 0) hx

end LeanBridge.RealModel
