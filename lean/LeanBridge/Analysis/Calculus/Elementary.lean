import LeanBridge.Analysis.Calculus.HasDerivWithin
import LeanBridge.Real.Laws.Power

/-! # Derivatives and continuity of `exp`, `log`, powers and the inverse -/

namespace LeanBridge.Calculus
open Real

variable {f : ℝ → ℝ} {x c v d : ℝ}

/-- A quadratic error bound determines the value and the derivative at `0`. -/
theorem hasDerivAt_zero_of_quadratic
    (bound : ∀ h, abs h ≤ 1 / 2 → abs (f h - v - d * h) ≤ 2 * (h * h)) :
    HasDerivAt f 0 d ∧ f 0 = v := by
  have value : f 0 = v := by
    have := abs_le.1 (bound 0 (by decide +kernel))
    clear bound
    grind only
  refine ⟨hasDerivAt_iff.2 fun ε _ => ?_, value⟩
  obtain ⟨δ, pos, small⟩ := (Tendsto.id (S := Univ) (x := 0) (1 / 2) (by decide +kernel)).and
    (Tendsto.id (ε / 2) (by clear bound; grind only)) |> Eventually.univ_iff.1
  refine ⟨δ, pos, fun h ne close => ?_⟩
  replace small := small h close
  replace bound := bound h (abs_le.2 (by clear bound close; grind only))
  have less : abs h < ε / 2 := abs_lt.2 (by clear bound close; grind only)
  clear close small
  rw [value, show (f h - v) / (h - 0) - d = (f h - v - d * h) / h by clear bound less; grind only,
    abs_div, div_lt_iff (abs_pos.2 ne)]
  refine Std.lt_of_le_of_lt bound ?_
  rw [← abs_of_nonneg (mul_self_nonneg h), abs_mul, ← Lean.Grind.Semiring.mul_assoc]
  exact mul_lt_mul_of_pos_right (by clear bound; grind only) (abs_pos.2 ne)

/-- Translates a derivative at `0` to `x`. -/
theorem hasDerivWithin_shift (h : HasDerivAt f 0 d ∧ f 0 = v) (x : ℝ) :
    HasDerivWithin Univ x (fun y => f (y + -x)) v d :=
  (HasDerivWithin.comp h.1 ((HasDerivWithin.id.add (.const (-x))).cast (by grind only) rfl)).cast h.2 (by grind only)

private theorem exp_at_zero : HasDerivAt exp 0 1 ∧ exp 0 = 1 := hasDerivAt_zero_of_quadratic fun h _ => by
  have : abs h ≤ 1 → abs (exp h - 1 - h) ≤ h * h := by transfer RealModel.abs_exp_sub_linear_le
  have := mul_self_nonneg h
  rw [Lean.Grind.Semiring.one_mul]
  grind only

private theorem log_at_one : HasDerivAt (fun h => log (1 + h)) 0 1 ∧ log (1 + 0) = 0 :=
  hasDerivAt_zero_of_quadratic (f := fun h => log (1 + h)) fun h => by
    rw [show log (1 + h) - 0 - 1 * h = log (1 + h) - h by grind only]
    transfer RealModel.abs_log_sub_linear_le

theorem hasDerivAt_exp (x : ℝ) : HasDerivAt exp x (exp x) :=
  (((hasDerivWithin_shift exp_at_zero x).mul (.const (exp x))).cast (by grind only) (by grind only)).congr <|
    .of_forall fun y _ => by rw [← exp_add]; congr 1; grind only

theorem hasDerivAt_log (pos : 0 < x) : HasDerivAt log x x⁻¹ := by
  have ne : x ≠ 0 := (Std.ne_of_lt pos).symm
  have inner : HasDerivWithin Univ x (fun y => y * x⁻¹ + -1) 0 x⁻¹ :=
    ((HasDerivWithin.id.mul (.const x⁻¹)).add (.const (-1))).cast (by grind only) (by grind only)
  refine (((HasDerivWithin.comp log_at_one.1 inner).add (.const (log x))).cast ?_ (by grind only)).congr
    ((Tendsto.id.eventually_gt pos).mono fun y hy => ?_)
  · rw [log_at_one.2]; grind only
  · rw [show 1 + (y * x⁻¹ + -1) = y / x by grind only, log_div hy pos]; grind only

/-- `y ^ c` for positive `y`, and `0` elsewhere. -/
noncomputable def power (c y : ℝ) : ℝ := if 0 < y then y ^ c else 0

theorem power_of_pos (pos : 0 < x) : power c x = exp (c * log x) := by
  rw [power, if_pos pos, rpow_def_of_pos pos]

theorem power_nonneg (c x : ℝ) : 0 ≤ power c x := by
  unfold power
  split
  · exact Std.le_of_lt (rpow_pos ‹_› c)
  · exact Std.le_refl 0

theorem sqrt_eq_power : sqrt = power (1 / 2) := funext fun x => by
  unfold power
  split
  · exact sqrt_eq_rpow (Std.le_of_lt ‹_›)
  · exact Std.le_antisymm (sqrt_le (Std.le_refl 0) (by grind only)) (sqrt_nonneg x)

theorem hasDerivAt_power (c : ℝ) (pos : 0 < x) : HasDerivAt (power c) x (c * x⁻¹ * power c x) :=
  ((HasDerivWithin.comp (hasDerivAt_exp _) ((HasDerivWithin.const c).mul (hasDerivAt_log pos))).cast
    (power_of_pos pos).symm (by rw [power_of_pos pos]; grind only)).congr <|
    (Tendsto.id.eventually_gt pos).mono fun _ => power_of_pos

theorem hasDerivAt_sqrt (pos : 0 < x) : HasDerivAt sqrt x (2 * sqrt x)⁻¹ := by
  have slope := sqrt_eq_power ▸ hasDerivAt_power (1 / 2) pos
  have := mul_self_sqrt (Std.le_of_lt pos)
  have := (Std.ne_of_lt (sqrt_pos pos)).symm
  have := (Std.ne_of_lt pos).symm
  exact HasDerivWithin.cast slope rfl (by clear pos slope; grind only)

theorem hasDerivAt_inv (ne : x ≠ 0) : HasDerivAt (·⁻¹) x (-(x⁻¹ * x⁻¹)) := by
  have pos {y : ℝ} (h : y ≠ 0) : 0 < y * y := pow_two y ▸ sq_pos h
  have eq {y : ℝ} (h : y ≠ 0) : power (-1) (y * y) = y⁻¹ * y⁻¹ := by
    rw [power, if_pos (pos h), rpow_neg, rpow_one, Lean.Grind.Field.inv_mul]
  have := (HasDerivWithin.id (S := Univ)).mul (.comp (hasDerivAt_power (-1) (pos ne)) (HasDerivWithin.id.mul .id))
  rw [eq ne, Lean.Grind.Field.inv_mul] at this
  exact (this.cast (by grind only) (by grind only)).congr <|
    (Tendsto.id.eventually_ne ne).mono fun y h => by rw [eq h]; grind only

theorem power_le_power {y : ℝ} (hc : 0 < c) (le : x ≤ y) : power c x ≤ power c y := by
  by_cases pos : 0 < x
  · rw [power, power, if_pos pos, if_pos (Std.lt_of_lt_of_le pos le)]
    exact rpow_le_rpow pos le (Std.le_of_lt hc)
  · rw [power, if_neg pos]
    exact power_nonneg c y

theorem continuousAt_power (hc : 0 < c) (x : ℝ) : ContinuousAt (power c) x := by
  by_cases pos : 0 < x
  · exact (hasDerivAt_power c pos).continuousAt
  intro ε _
  have reach : power c (exp (log (ε / 2) / c)) = ε / 2 := by
    rw [power_of_pos (exp_pos _), log_exp, Lean.Grind.CommSemiring.mul_comm,
      div_mul_cancel (Std.ne_of_lt hc).symm, exp_log (by grind only)]
  have above := Std.lt_of_le_of_lt (Std.not_lt.1 pos) (exp_pos (log (ε / 2) / c))
  refine (Tendsto.id.eventually_lt above).mono fun y hy => ?_
  have := reach ▸ power_le_power hc (Std.le_of_lt hy)
  have := power_nonneg c y
  rw [show power c x = 0 from if_neg pos]
  clear reach above hy
  grind only

end LeanBridge.Calculus
