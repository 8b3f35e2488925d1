import LeanBridge.Analysis.Trig
import LeanBridge.Analysis.Sqrt

/-!
# The number `pi`

The least positive zero of `cos` exists. Periodicity, signs and special values follow.
-/

namespace LeanBridge.RealModel
open Lean.Grind
variable {x : RealModel}

private theorem cos_pos_of_small (h0 : 0 ≤ x) (h1 : x ≤ 1) : 0 < cos x := by
  have := abs_le.1 (abs_cos_sub_one_le x)
  have := pow_le_one h0 h1 2
  grind only

private theorem cos_two_neg : cos 2 < 0 := by
  have low := (sin_near_zero (x := 1) (by grind only) (Std.le_refl _)).1
  have := pow_le_pow_left (a := 3 / 4) (b := sin 1) (by grind only) (by grind only) 2
  rw [← Semiring.mul_one 2, cos_two_mul]
  grind only

private theorem half_pi_spec :
    1 < pi / 2 ∧ pi / 2 ≤ 2 ∧ cos (pi / 2) = 0 ∧ ∀ x, 0 ≤ x → x < pi / 2 → 0 < cos x := by
  obtain ⟨c, h0, h2, zero, before⟩ := continuous_cos.exists_first_zero (a := 0) (b := 2)
    (by grind only) (by rw [cos_zero]; grind only) (Std.le_of_lt cos_two_neg)
  have h1 : 1 < c := by have := cos_pos_of_small h0; grind only
  have pos : 0 < c := Std.lt_trans zero_lt_one h1
  have least (y) (hy : 0 < y) (h : cos y = 0) : c ≤ y := by have := before y; grind only
  have spec := the_spec (p := fun x => 0 < x ∧ cos x = 0 ∧ ∀ y, 0 < y → cos y = 0 → x ≤ y)
    ⟨c, pos, zero, least⟩
  have : pi / 2 = c := by
    rw [pi, Std.le_antisymm (spec.2.2 c pos zero) (least _ spec.1 spec.2.1)]
    clear spec least before
    grind only
  exact this ▸ ⟨h1, h2, zero, before⟩

theorem pi_pos : 0 < pi := by have := half_pi_spec.1; grind only

theorem pi_le_four : pi ≤ 4 := by have := half_pi_spec.2.1; grind only

theorem cos_pi_div_two : cos (pi / 2) = 0 := half_pi_spec.2.2.1

theorem cos_pos (low : -(pi / 2) < x) (high : x < pi / 2) : 0 < cos x := by
  by_cases h : 0 ≤ x
  · exact half_pi_spec.2.2.2 x h high
  · exact cos_neg x ▸ half_pi_spec.2.2.2 (-x) (by grind only) (by grind only)

theorem sin_pi_div_two : sin (pi / 2) = 1 := by
  have := pi_pos
  have := pi_le_four
  have h0 : 0 ≤ pi / 4 := by grind only
  have h1 : pi / 4 ≤ 1 := by grind only
  have sine : 0 ≤ sin (pi / 4) := by
    have := (sin_near_zero h0 h1).1
    have := mul_le_mul_of_nonneg_left (pow_le_one h0 h1 2) h0
    grind only
  have sign := mul_nonneg sine (Std.le_of_lt (cos_pos_of_small h0 h1))
  have double := sin_two_mul (pi / 4)
  rw [show 2 * (pi / 4) = pi / 2 by grind only] at double
  have square := sin_sq_add_cos_sq (pi / 2)
  rw [cos_pi_div_two] at square
  rw [← sqrt_one, sqrt_eq (y := sin (pi / 2)) (by clear square; grind only)
    (by clear double; grind only)]

/-! ### Periodicity -/

theorem sin_add_pi_div_two (x : RealModel) : sin (x + pi / 2) = cos x := by
  rw [sin_add, sin_pi_div_two, cos_pi_div_two]; grind only

theorem cos_add_pi_div_two (x : RealModel) : cos (x + pi / 2) = -sin x := by
  rw [cos_add, sin_pi_div_two, cos_pi_div_two]; grind only

theorem sin_pi_div_two_sub (x : RealModel) : sin (pi / 2 - x) = cos x := by
  rw [sin_sub, sin_pi_div_two, cos_pi_div_two]; grind only

theorem cos_pi_div_two_sub (x : RealModel) : cos (pi / 2 - x) = sin x := by
  rw [cos_sub, sin_pi_div_two, cos_pi_div_two]; grind only

theorem sin_add_pi (x : RealModel) : sin (x + pi) = -sin x := by
  rw [show x + pi = x + pi / 2 + pi / 2 by grind only, sin_add_pi_div_two, cos_add_pi_div_two]

theorem cos_add_pi (x : RealModel) : cos (x + pi) = -cos x := by
  rw [show x + pi = x + pi / 2 + pi / 2 by grind only, cos_add_pi_div_two, sin_add_pi_div_two]

theorem sin_pi : sin pi = 0 := by
  rw [← AddCommMonoid.zero_add pi, sin_add_pi, sin_zero, AddCommGroup.neg_zero]

theorem cos_pi : cos pi = -1 := by rw [← AddCommMonoid.zero_add pi, cos_add_pi, cos_zero]

theorem sin_add_two_pi (x : RealModel) : sin (x + 2 * pi) = sin x := by
  rw [show x + 2 * pi = x + pi + pi by grind only, sin_add_pi, sin_add_pi, AddCommGroup.neg_neg]

theorem cos_add_two_pi (x : RealModel) : cos (x + 2 * pi) = cos x := by
  rw [show x + 2 * pi = x + pi + pi by grind only, cos_add_pi, cos_add_pi, AddCommGroup.neg_neg]

private theorem periodic {f : RealModel → RealModel} {p : RealModel} (h : ∀ x, f (x + p) = f x) (x : RealModel)
    (k : Int) : f (x + k * p) = f x := by
  have forward (n : Nat) (x : RealModel) : f (x + n * p) = f x := by
    induction n with
    | zero => rw [natCast_zero, Semiring.zero_mul, Semiring.add_zero]
    | succ n ih =>
      rw [natCast_succ, Semiring.right_distrib, Semiring.one_mul, ← Semiring.add_assoc, h, ih]
  obtain ⟨n, rfl | rfl⟩ := Int.eq_nat_or_neg k
  · rw [intCast_natCast, forward]
  · rw [← forward n, intCast_neg, intCast_natCast, Ring.neg_mul, Semiring.add_assoc,
      Ring.neg_add_cancel, Semiring.add_zero]

theorem sin_add_int_mul_two_pi (x : RealModel) (k : Int) : sin (x + k * (2 * pi)) = sin x :=
  periodic sin_add_two_pi x k

theorem cos_add_int_mul_two_pi (x : RealModel) (k : Int) : cos (x + k * (2 * pi)) = cos x :=
  periodic cos_add_two_pi x k

/-! ### Signs -/

theorem sin_pos (low : 0 < x) (high : x < pi) : 0 < sin x :=
  cos_pi_div_two_sub x ▸ cos_pos (by grind only) (by grind only)

/-- If `x ≤ 3` and `0 ≤ cos x`, then `x ≤ pi / 2`. -/
theorem le_pi_div_two (hx : x ≤ 3) (h : 0 ≤ cos x) : x ≤ pi / 2 := by
  have := half_pi_spec.1
  have sign := cos_pos (x := x - pi)
  have := cos_add_pi (x - pi)
  rw [AddCommGroup.sub_add_cancel] at this
  grind only

/-- If `0 ≤ x` and `cos x ≤ 0`, then `pi / 2 ≤ x`. -/
theorem pi_div_two_le (hx : 0 ≤ x) (h : cos x ≤ 0) : pi / 2 ≤ x :=
  Std.not_lt.1 fun lt => Std.not_lt.2 h (half_pi_spec.2.2.2 x hx lt)

/-! ### Special values -/

theorem cos_pi_div_three : cos (pi / 3) = 1 / 2 := by
  have := pi_pos
  have pos : 0 < sin (pi / 3) := sin_pos (by grind only) (by grind only)
  have double := sin_two_mul (pi / 3)
  rw [show 2 * (pi / 3) = -(pi / 3) + pi by grind only, sin_add_pi, sin_neg] at double
  have := mul_eq_zero.1 (show sin (pi / 3) * (cos (pi / 3) - 1 / 2) = 0 by grind only)
  clear double
  grind only

private theorem eq_sqrt_div_two {a : RealModel} (hx : 0 < x) (h : 4 * x ^ 2 = a) : x = sqrt a / 2 := by
  rw [sqrt_eq (y := 2 * x) (by grind only) (by grind only)]
  grind only

theorem sin_pi_div_three : sin (pi / 3) = sqrt 3 / 2 := by
  have := pi_pos
  refine eq_sqrt_div_two (sin_pos (by grind only) (by grind only)) ?_
  have := sin_sq_add_cos_sq (pi / 3)
  rw [cos_pi_div_three] at this
  grind only

theorem sin_pi_div_six : sin (pi / 6) = 1 / 2 := by
  rw [show pi / 6 = pi / 2 - pi / 3 by grind only, sin_pi_div_two_sub, cos_pi_div_three]

theorem cos_pi_div_six : cos (pi / 6) = sqrt 3 / 2 := by
  rw [show pi / 6 = pi / 2 - pi / 3 by grind only, cos_pi_div_two_sub, sin_pi_div_three]

theorem sin_pi_div_four : sin (pi / 4) = sqrt 2 / 2 := by
  have := pi_pos
  refine eq_sqrt_div_two (sin_pos (by grind only) (by grind only)) ?_
  have := cos_two_mul (pi / 4)
  rw [show 2 * (pi / 4) = pi / 2 by grind only, cos_pi_div_two] at this
  grind only

theorem cos_pi_div_four : cos (pi / 4) = sqrt 2 / 2 := by
  rw [show pi / 4 = pi / 2 - pi / 4 by grind only, cos_pi_div_two_sub, sin_pi_div_four]

theorem three_le_pi : 3 ≤ pi := by
  have := pi_pos
  have := abs_sin_le (pi / 6)
  rw [sin_pi_div_six, abs_of_nonneg (x := pi / 6) (by grind only), abs_le] at this
  grind only

end LeanBridge.RealModel
