import LeanBridge.Functions.Sin

/-! # The cosine, and the rules that relate it to the sine -/

namespace LeanBridge
open Real Calculus

namespace Calculus

theorem hasDerivAt_cos (x : ℝ) : HasDerivAt cos x (-sin x) :=
  ((HasDerivWithin.comp (hasDerivAt_sin _) (HasDerivWithin.id.add (.const (pi / 2)))).cast (sin_add_pi_div_two x)
    (by rw [cos_add_pi_div_two]; grind only)).congr <|
    .of_forall fun y _ => (sin_add_pi_div_two y).symm

theorem Identity.cos (a : ℝ) : type_of% (Identity.sin a) := Identity.sin a

end Calculus

noncomputable def RealFunction.cos : RealFunction .cos where
  value := LeanBridge.cos
  lift_eq := FunctionSymbol.lift_eq val_cos
  enclosure := .cos
  derivative := .neg (.apply .sin .univ .var)
  hasDerivAt x _ := by
    simpa only [Formula.eval, FunctionSymbol.lift_eq (f := .sin) val_sin] using hasDerivAt_cos x
  regular_derivative _ _ := ⟨trivial, trivial⟩
  taylor := .coupled .sin .cos true

namespace Auto.Rule

theorem of_sin (x : ℝ) : sin x ^ 2 + cos x ^ 2 = 1 ∧ (-1 ≤ sin x ∧ sin x ≤ 1) ∧ -1 ≤ cos x ∧ cos x ≤ 1 :=
  ⟨sin_sq_add_cos_sq x, ⟨neg_one_le_sin x, sin_le_one x⟩, neg_one_le_cos x, cos_le_one x⟩

theorem of_cos (x : ℝ) : type_of% (of_sin x) := of_sin x

theorem trig_zero (x : ℝ) : x = 0 → sin x = 0 ∧ cos x = 1 := by
  rintro rfl
  exact ⟨sin_zero, cos_zero⟩
theorem trig_neg (x y : ℝ) : x = -y → sin x = -sin y ∧ cos x = cos y := (· ▸ ⟨sin_neg y, cos_neg y⟩)

theorem trig_add (x y z : ℝ) :
    x = y + z → sin x = sin y * cos z + cos y * sin z ∧ cos x = cos y * cos z - sin y * sin z :=
  (· ▸ ⟨sin_add y z, cos_add y z⟩)

theorem trig_periodic (x k : ℝ) : IsInt k ∧ x = k * (2 * pi) → sin x = 0 ∧ cos x = 1 := by
  rintro ⟨⟨k, rfl⟩, rfl⟩
  rw [← Lean.Grind.AddCommMonoid.zero_add (_ * _), sin_add_int_mul_two_pi, cos_add_int_mul_two_pi]
  exact trig_zero 0 rfl

theorem trig_signs (x : ℝ) : (0 < x ∧ x < pi → 0 < sin x) ∧
    (-pi < x ∧ x < 0 → sin x < 0) ∧ (-(pi / 2) < x ∧ x < pi / 2 → 0 < cos x) := by
  refine ⟨And.elim sin_pos, fun _ => ?_, And.elim cos_pos⟩
  have := @sin_pos (-x)
  rw [sin_neg] at this
  grind only

theorem sin_pair (x y : ℝ) : y ≤ x →
    (sin x - sin y ≤ x - y ∧ y - x ≤ sin x - sin y) ∧ cos x - cos y ≤ x - y ∧ y - x ≤ cos x - cos y := fun _ => by
  have s := abs_le.1 (abs_sin_sub_sin_le x y)
  have c := abs_le.1 (abs_cos_sub_cos_le x y)
  rw [abs_of_nonneg (by clear s c; grind only)] at s c
  grind only

theorem sin_near_zero (x : ℝ) : (0 ≤ x → sin x ≤ x ∧ -x ≤ sin x) ∧ (x ≤ 0 → x ≤ sin x ∧ sin x ≤ -x) ∧
    1 - x * x / 2 ≤ cos x := by
  have := abs_le.1 (abs_sin_le x)
  have := abs_le.1 (abs_cos_sub_one_le x)
  grind only [abs_def]

end Auto.Rule

end LeanBridge
