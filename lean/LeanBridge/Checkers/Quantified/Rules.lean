import LeanBridge.Data.Lemmas.Lists
import LeanBridge.Functions.Registry

/-!
# First-order rules for the quantified search

The search reads these statements and cites them by name. Each is a first-order formula whose
variables are all real. A premise such as `x = y + z` lets a rule apply to a term that is a sum only
after expansion. The files of `LeanBridge.Functions` add more rules to this namespace.
-/

namespace LeanBridge.Auto.Rule
open Real

/-! ## Comparisons and piecewise functions -/

theorem not_le (a b : ℝ) : ¬a ≤ b → b < a := by grind only
theorem not_lt (a b : ℝ) : ¬a < b → b ≤ a := by grind only
theorem not_eq (a b : ℝ) : ¬a = b → a < b ∨ b < a := by grind only

theorem margin_le (a b : ℝ) : a ≤ b → 0 ≤ b - a := by grind only
theorem margin_lt (a b : ℝ) : a < b → 0 ≤ b - a := by grind only
theorem margin_eq (a b : ℝ) : a = b → 0 ≤ -abs (b - a) := by grind only [abs_def]
theorem margin_min (a b : ℝ) : 0 ≤ a → 0 ≤ b → 0 ≤ min a b := fun ha hb => le_min.2 ⟨ha, hb⟩

theorem of_abs (x : ℝ) : (x ≤ abs x ∧ -x ≤ abs x) ∧ (abs x = x ∨ abs x = -x) := by grind only [abs_def]
theorem of_max (x y : ℝ) : (x ≤ max x y ∧ y ≤ max x y) ∧ (max x y = x ∨ max x y = y) := by grind only [max_def]
theorem of_min (x y : ℝ) : (min x y ≤ x ∧ min x y ≤ y) ∧ (min x y = x ∨ min x y = y) := by grind only [min_def]

/-! ## Products and quotients -/

theorem mul_zero (a b : ℝ) : ¬a * b = 0 ∨ a = 0 ∨ b = 0 := by grind only [mul_eq_zero]

theorem of_div (a b : ℝ) : a / b = a * b⁻¹ := Lean.Grind.Field.div_eq_mul_inv a b

theorem of_inv (a : ℝ) : (0 < a ∧ 0 < a⁻¹) ∧ a * a⁻¹ = 1 ∨ (a < 0 ∧ a⁻¹ < 0) ∧ a * a⁻¹ = 1 ∨ a = 0 ∧ a⁻¹ = 0 := by
  have := @Real.inv_pos a
  have := @Real.inv_nonneg a
  by_cases a = 0 <;> grind only

theorem inv_mul (x a b : ℝ) : x = a * b → x⁻¹ = a⁻¹ * b⁻¹ := (· ▸ Lean.Grind.Field.inv_mul a b)
theorem inv_inv (a : ℝ) : a⁻¹⁻¹ = a := Lean.Grind.Field.inv_inv a

/-! ## Integers -/

theorem not_int (x : ℝ) : ¬IsInt x → floor x < x := by
  have := floor_le x
  grind only [isInt_iff_floor_eq]

theorem int_floor (x : ℝ) : IsInt x → floor x = x := isInt_iff_floor_eq.1
theorem int_add (x y : ℝ) : IsInt x → IsInt y → IsInt (x + y) := .add
theorem int_sub (x y : ℝ) : IsInt x → IsInt y → IsInt (x - y) := .sub
theorem int_mul (x y : ℝ) : IsInt x → IsInt y → IsInt (x * y) := .mul
theorem int_neg (x : ℝ) : IsInt x → IsInt (-x) := .neg
theorem int_step (x y : ℝ) : IsInt x → IsInt y → x < y → x + 1 ≤ y := IsInt.add_one_le

theorem int_gap (x k : ℝ) (hx : IsInt x) (hk : IsInt k) : x ≤ k ∨ k + 1 ≤ x := by
  have := hk.add_one_le hx
  grind only

theorem of_IsNat (x : ℝ) : IsNat x ↔ IsInt x ∧ 0 ≤ x := isNat_iff_isInt

theorem of_inRange (x a b : ℝ) : x ∈ range a b ↔ IsInt x ∧ a ≤ x ∧ x < b := by
  rw [range_eq_range_ceil, mem_range (isInt_floor _).neg (isInt_floor _).neg]
  refine and_congr_right fun ⟨i, h⟩ => ?_
  have low := @le_floor (-a) (-i)
  have high := @le_floor (-b) (-i)
  rw [intCast_neg, ← h] at low high
  clear h
  grind only

theorem of_floor (x : ℝ) : IsInt (floor x) ∧ floor x ≤ x ∧ x < floor x + 1 :=
  ⟨isInt_floor x, floor_le x, lt_floor_add_one x⟩

theorem of_floorDiv (a b : ℝ) : floorDiv a b = floor (a / b) := floorDiv_def a b

theorem of_mod (a b : ℝ) : a % b = a - b * floor (a / b) ∧ (0 < b → 0 ≤ a % b ∧ a % b < b) :=
  ⟨mod_def a b, fun h => ⟨mod_nonneg a h, mod_lt a h⟩⟩

theorem of_gcd (a b : ℝ) : IsInt (gcd a b) ∧ 0 ≤ gcd a b := isNat_iff_isInt.1 (isNat_gcd a b)

theorem gcd_zero (a b : ℝ) : IsInt a ∧ b = 0 → gcd a b = abs a := by
  rintro ⟨⟨a, rfl⟩, rfl⟩
  rw [← intCast_zero, gcd_intCast, abs_intCast, Int.gcd_zero_right]

/-- One step of Euclid's algorithm. -/
theorem gcd_step (a b q r : ℝ) :
    (IsInt a ∧ IsInt b ∧ IsInt q) ∧ r = a - q * b → gcd a b = gcd b r := by
  rintro ⟨⟨⟨a, rfl⟩, ⟨b, rfl⟩, q, rfl⟩, rfl⟩
  rw [← intCast_mul, ← intCast_sub, gcd_intCast, gcd_intCast, Int.gcd_sub_mul_right_right, Int.gcd_comm]

theorem gcd_divides (a b : ℝ) : IsInt a ∧ IsInt b → ∃ u v, (IsInt u ∧ IsInt v) ∧
    (a = gcd a b * u ∧ b = gcd a b * v) ∧ (gcd a b = 0 → u = 0 ∧ v = 0) := by
  rintro ⟨⟨a, rfl⟩, b, rfl⟩
  refine ⟨(a / a.gcd b : Int), (b / a.gcd b : Int), ⟨isInt_intCast _, isInt_intCast _⟩, ?_, fun h => ?_⟩
  · rw [gcd_intCast, ← intCast_natCast, ← intCast_mul, ← intCast_mul,
      Int.mul_ediv_cancel' (Int.gcd_dvd_left a b), Int.mul_ediv_cancel' (Int.gcd_dvd_right a b)]
    exact ⟨rfl, rfl⟩
  · rw [gcd_intCast, natCast_eq_zero] at h
    simp only [h, Int.natCast_zero, Int.ediv_zero, intCast_zero, and_self]

/-! ## Roots, exponentials and logarithms -/

theorem of_sqrt (x : ℝ) : 0 ≤ sqrt x ∧ (0 ≤ x → sqrt x ^ 2 = x) := ⟨sqrt_nonneg x, sq_sqrt⟩

theorem of_exp (x : ℝ) : 0 < exp x ∧ 1 + x ≤ exp x := ⟨exp_pos x, one_add_le_exp x⟩
theorem exp_zero (x : ℝ) : x = 0 → exp x = 1 := (· ▸ Real.exp_zero)
theorem exp_neg (x y : ℝ) : x = -y → exp x = (exp y)⁻¹ := (· ▸ Real.exp_neg y)

theorem exp_add (x y z : ℝ) : x = y + z → exp x = exp y * exp z :=
  (· ▸ Real.exp_add y z)

theorem exp_pair (x y : ℝ) : x < y → exp x < exp y := exp_lt_exp.2

/-- The exponential lies above its tangent at `x`. -/
theorem exp_tangent (x y : ℝ) : x = y ∨ exp x * (1 + y - x) < exp y := by
  refine Classical.or_iff_not_imp_left.2 fun ne => ?_
  rw [exp_add y x (y - x) (by grind only), mul_lt_mul_iff_left (exp_pos x),
    exp_add (y - x) ((y - x) / 2) ((y - x) / 2) (by grind only)]
  have half := one_add_le_exp ((y - x) / 2)
  have square := @sq_pos (exp ((y - x) / 2) - 1) fun one => by
    have := exp_inj (x := (y - x) / 2) (y := 0) (by rw [Real.exp_zero]; grind only)
    grind only
  grind only

theorem exp_support (x y : ℝ) : exp x * (1 + y - x) ≤ exp y := by
  obtain rfl | h := exp_tangent x y <;> grind only

theorem exp_le (x y : ℝ) : x ≤ y → exp x ≤ exp y := exp_le_exp.2

theorem exp_near_zero (x : ℝ) : (x ≤ 0 → exp x ≤ 1) ∧ (x < 0 → exp x < 1) :=
  Real.exp_zero ▸ ⟨exp_le x 0, exp_pair x 0⟩

theorem exp_above (x : ℝ) : x = 0 ∨ 1 + x < exp x := by
  have := exp_tangent 0 x
  rw [Real.exp_zero] at this
  grind only

theorem of_log (x : ℝ) : 0 < x → exp (log x) = x := exp_log
theorem log_exp (x : ℝ) : log (exp x) = x := Real.log_exp x
theorem log_inv (x : ℝ) : 0 < x → log x⁻¹ = -log x := Real.log_inv
theorem log_pow (x y : ℝ) : 0 < x → log (x ^ y) = y * log x := (log_rpow · y)

theorem log_mul (x a b : ℝ) :
    x = a * b ∧ 0 < a ∧ 0 < b → log x = log a + log b :=
  fun ⟨h, ha, hb⟩ => h ▸ Real.log_mul ha hb

theorem log_support (a b : ℝ) : 0 < a ∧ 0 < b → log b - log a ≤ (b - a) * a⁻¹ := fun ⟨ha, hb⟩ => by
  have := log_le_sub_one (div_pos hb ha)
  rw [log_div hb ha] at this
  grind only

/-! ## Powers -/

theorem of_PowDefined (b x : ℝ) : PowDefined b x ↔ 0 < b ∨ (b = 0 ∧ 0 ≤ x) ∨ (b < 0 ∧ IsInt x) := .rfl

theorem of_pow (b x : ℝ) : (0 < b → 0 < b ^ x) ∧ (b = 0 ∧ ¬x = 0 → b ^ x = 0) ∧
    (IsInt b ∧ IsNat x → IsInt (b ^ x)) := by
  refine ⟨(rpow_pos · x), fun ⟨hb, hx⟩ => hb ▸ zero_rpow hx, ?_⟩
  rintro ⟨hb, n, rfl⟩
  exact rpow_natCast b n ▸ hb.pow n

theorem pow_ne_zero (b x : ℝ) : ¬b = 0 ∧ IsInt x → ¬b ^ x = 0 := fun ⟨hb, hx⟩ zero => by
  have := rpow_add_of_isInt hb hx hx.neg
  rw [Lean.Grind.AddCommGroup.add_neg_cancel, rpow_zero, zero] at this
  grind only

theorem pow_zero (b x : ℝ) : x = 0 → b ^ x = 1 := (· ▸ rpow_zero b)
theorem pow_one (b x : ℝ) : x = 1 → b ^ x = b := (· ▸ rpow_one b)
theorem one_pow (b x : ℝ) : b = 1 → b ^ x = 1 := (· ▸ one_rpow x)
theorem pow_neg (b x y : ℝ) : x = -y → b ^ x = (b ^ y)⁻¹ := (· ▸ rpow_neg b y)
theorem pow_exp (b x : ℝ) : 0 < b → b ^ x = exp (x * log b) := (rpow_def_of_pos · x)

theorem pow_add (b x y z : ℝ) : x = y + z ∧
    (0 < b ∨ IsNat y ∧ IsNat z ∨ ¬b = 0 ∧ IsInt y ∧ IsInt z) → b ^ x = b ^ y * b ^ z := by
  rintro ⟨rfl, h | ⟨hy, hz⟩ | ⟨h, hy, hz⟩⟩
  · exact rpow_add h y z
  · exact rpow_add_of_isNat b hy hz
  · exact rpow_add_of_isInt h hy hz

theorem mul_pow (c a b x : ℝ) : c = a * b ∧ (0 < a ∧ 0 < b ∨ IsInt x) → c ^ x = a ^ x * b ^ x := by
  rintro ⟨rfl, ⟨ha, hb⟩ | ⟨i, rfl⟩⟩
  · exact mul_rpow ha hb x
  · obtain ⟨n, rfl | rfl⟩ := i.eq_nat_or_neg <;>
      simp only [intCast_neg, intCast_natCast, rpow_neg, rpow_natCast, Real.mul_pow, Lean.Grind.Field.inv_mul]

theorem pow_lt (b x y : ℝ) : x < y → (1 < b → b ^ x < b ^ y) ∧ (0 < b ∧ b < 1 → b ^ y < b ^ x) := by
  refine fun h => ⟨(rpow_lt_rpow_of_exponent_lt · h), fun ⟨pos, small⟩ => ?_⟩
  have := mul_lt_mul_of_pos_right h (c := -log b) (by have := log_neg pos small; grind only)
  rw [pow_exp b y pos, pow_exp b x pos, exp_lt_exp]
  grind only

theorem pow_bounds (b x : ℝ) : (x = 0 → b ^ x = 1) ∧ (b = 1 → b ^ x = 1) ∧
    (0 < x → (1 < b → 1 < b ^ x) ∧ (0 < b ∧ b < 1 → b ^ x < 1)) ∧
    (x < 0 → (1 < b → b ^ x < 1) ∧ (0 < b ∧ b < 1 → 1 < b ^ x)) :=
  ⟨pow_zero b x, one_pow b x, rpow_zero b ▸ pow_lt b 0 x, rpow_zero b ▸ pow_lt b x 0⟩

theorem pow_sign (b x : ℝ) : b = -1 ∧ IsInt x → b ^ x = 1 - 2 * (x % 2) := by
  rintro ⟨rfl, i, rfl⟩
  have square := mul_pow 1 (-1) (-1) (i / 2 : Int) ⟨by grind only, .inr (isInt_intCast _)⟩
  have split (u v : Int) := rpow_add_of_isInt (x := -1) (by grind only) (isInt_intCast u) (isInt_intCast v)
  rw [one_rpow, ← split, ← intCast_add] at square
  rw [← intCast_ofNat 2, mod_intCast_of_nonneg i (by decide)]
  conv => lhs; rw [show i = i / 2 + i / 2 + i % 2 by omega, intCast_add, split, ← square]
  clear square split
  obtain h | h := Int.emod_two_eq i <;> simp only [h, intCast_ofNat, rpow_zero, rpow_one] <;> grind only

theorem lt_pow (a b x : ℝ) : 0 < a ∧ a < b ∧ 0 < x → a ^ x < b ^ x := fun ⟨pos, lt, hx⟩ => by
  rw [pow_exp a x pos, pow_exp b x (Std.lt_trans pos lt), exp_lt_exp]
  exact mul_lt_mul_of_pos_left (log_lt_log pos lt) hx

/-! ## The constant `pi` -/

theorem of_pi : 3 ≤ pi ∧ pi ≤ 4 := ⟨three_le_pi, pi_le_four⟩

end LeanBridge.Auto.Rule
