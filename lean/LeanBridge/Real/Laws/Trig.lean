import LeanBridge.Analysis.Pi
import LeanBridge.Real.Laws.Order

/-! # `sin` and `cos` on `ℝ`, and their laws with those of `pi` -/

namespace LeanBridge

open Real in
theorem Real.Rep.sin_computes : Computes (Rep.apply .sin 0 0) fun x => ofModel (RealModel.sin x) :=
  Rep.apply_computes (fun _ => rfl) RealModel.sin_zero

open Real in
theorem Real.Rep.cos_computes : Computes (Rep.apply .cos 0 1) fun x => ofModel (RealModel.cos x) :=
  Rep.apply_computes (fun _ => rfl) RealModel.cos_zero

/-- The sine, of an angle in radians. -/
noncomputable def sin : ℝ → ℝ := Quot.lift (Real.Rep.apply .sin 0 0) Real.Rep.sin_computes.respects

/-- The cosine, of an angle in radians. -/
noncomputable def cos : ℝ → ℝ := Quot.lift (Real.Rep.apply .cos 0 1) Real.Rep.cos_computes.respects

namespace Real

@[simp] theorem val_sin (a : ℝ) : (sin a).val = a.val.sin := congrArg val (Rep.sin_computes.lift_eq a)
@[simp] theorem val_cos (a : ℝ) : (cos a).val = a.val.cos := congrArg val (Rep.cos_computes.lift_eq a)

attribute [irreducible] sin cos

/-- `transfer`, for a law that mentions `sin` or `cos`. -/
macro "transfer_trig " law:term : tactic =>
  `(tactic| ((repeat first | to_model | simp only [val_sin, val_cos]); apply $law))

variable {x : ℝ}

theorem sin_zero : sin 0 = 0 := by transfer_trig RealModel.sin_zero
theorem cos_zero : cos 0 = 1 := by transfer_trig RealModel.cos_zero
theorem sin_neg (x : ℝ) : sin (-x) = -sin x := by transfer_trig RealModel.sin_neg
theorem cos_neg (x : ℝ) : cos (-x) = cos x := by transfer_trig RealModel.cos_neg
theorem sin_add (x y : ℝ) : sin (x + y) = sin x * cos y + cos x * sin y := by transfer_trig RealModel.sin_add
theorem cos_add (x y : ℝ) : cos (x + y) = cos x * cos y - sin x * sin y := by transfer_trig RealModel.cos_add
theorem sin_sub (x y : ℝ) : sin (x - y) = sin x * cos y - cos x * sin y := by transfer_trig RealModel.sin_sub
theorem cos_sub (x y : ℝ) : cos (x - y) = cos x * cos y + sin x * sin y := by transfer_trig RealModel.cos_sub
theorem sin_two_mul (x : ℝ) : sin (2 * x) = 2 * sin x * cos x := by transfer_trig RealModel.sin_two_mul
theorem cos_two_mul (x : ℝ) : cos (2 * x) = 1 - 2 * sin x ^ 2 := by transfer_trig RealModel.cos_two_mul
theorem sin_sq_add_cos_sq (x : ℝ) : sin x ^ 2 + cos x ^ 2 = 1 := by transfer_trig RealModel.sin_sq_add_cos_sq
theorem abs_sin_le_one (x : ℝ) : abs (sin x) ≤ 1 := by transfer_trig RealModel.abs_sin_le_one
theorem abs_cos_le_one (x : ℝ) : abs (cos x) ≤ 1 := by transfer_trig RealModel.abs_cos_le_one
theorem sin_le_one (x : ℝ) : sin x ≤ 1 := (abs_le.1 (abs_sin_le_one x)).2
theorem cos_le_one (x : ℝ) : cos x ≤ 1 := (abs_le.1 (abs_cos_le_one x)).2
theorem neg_one_le_sin (x : ℝ) : -1 ≤ sin x := (abs_le.1 (abs_sin_le_one x)).1
theorem neg_one_le_cos (x : ℝ) : -1 ≤ cos x := (abs_le.1 (abs_cos_le_one x)).1
theorem abs_sin_le (x : ℝ) : abs (sin x) ≤ abs x := by transfer_trig RealModel.abs_sin_le
theorem abs_cos_sub_one_le (x : ℝ) : abs (cos x - 1) ≤ x * x / 2 := by
  transfer_trig RealModel.abs_cos_sub_one_le
theorem abs_sin_sub_sin_le (x y : ℝ) : abs (sin x - sin y) ≤ abs (x - y) := by
  transfer_trig RealModel.abs_sin_sub_sin_le
theorem abs_cos_sub_cos_le (x y : ℝ) : abs (cos x - cos y) ≤ abs (x - y) := by
  transfer_trig RealModel.abs_cos_sub_cos_le
theorem pi_pos : 0 < pi := by transfer_trig RealModel.pi_pos
theorem three_le_pi : 3 ≤ pi := by transfer_trig RealModel.three_le_pi
theorem pi_le_four : pi ≤ 4 := by transfer_trig RealModel.pi_le_four
theorem sin_pi : sin pi = 0 := by transfer_trig RealModel.sin_pi
theorem cos_pi : cos pi = -1 := by transfer_trig RealModel.cos_pi
theorem sin_pi_div_two : sin (pi / 2) = 1 := by transfer_trig RealModel.sin_pi_div_two
theorem cos_pi_div_two : cos (pi / 2) = 0 := by transfer_trig RealModel.cos_pi_div_two
theorem sin_add_pi_div_two (x : ℝ) : sin (x + pi / 2) = cos x := by transfer_trig RealModel.sin_add_pi_div_two
theorem cos_add_pi_div_two (x : ℝ) : cos (x + pi / 2) = -sin x := by
  transfer_trig RealModel.cos_add_pi_div_two
theorem sin_add_pi (x : ℝ) : sin (x + pi) = -sin x := by transfer_trig RealModel.sin_add_pi
theorem cos_add_pi (x : ℝ) : cos (x + pi) = -cos x := by transfer_trig RealModel.cos_add_pi
theorem sin_add_two_pi (x : ℝ) : sin (x + 2 * pi) = sin x := by transfer_trig RealModel.sin_add_two_pi
theorem cos_add_two_pi (x : ℝ) : cos (x + 2 * pi) = cos x := by transfer_trig RealModel.cos_add_two_pi
theorem sin_add_int_mul_two_pi (x : ℝ) (k : Int) : sin (x + k * (2 * pi)) = sin x := by
  transfer_trig RealModel.sin_add_int_mul_two_pi
theorem cos_add_int_mul_two_pi (x : ℝ) (k : Int) : cos (x + k * (2 * pi)) = cos x := by
  transfer_trig RealModel.cos_add_int_mul_two_pi
theorem sin_pos : 0 < x → x < pi → 0 < sin x := by transfer_trig RealModel.sin_pos
theorem cos_pos : -(pi / 2) < x → x < pi / 2 → 0 < cos x := by transfer_trig RealModel.cos_pos

end Real
end LeanBridge
