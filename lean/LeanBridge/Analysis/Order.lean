import LeanBridge.Spec.Order

/-!
# The order of the real line

Signs of products, quotients and powers; casts; `abs`, `max` and `min`, which `grind` unfolds;
the Archimedean property and `floor`.
-/

namespace LeanBridge.RealModel
open Lean.Grind

variable {a b c d x y : RealModel} {m n : Nat} {i j : Int}

noncomputable instance : DecidableEq RealModel := fun _ _ => Classical.propDecidable _
noncomputable instance : DecidableLE RealModel := fun _ _ => Classical.propDecidable _
noncomputable instance : DecidableLT RealModel := fun _ _ => Classical.propDecidable _

/-! ## Products -/

theorem zero_lt_one : (0 : RealModel) < 1 := OrderedRing.zero_lt_one
theorem mul_pos : 0 < a → 0 < b → 0 < a * b := OrderedRing.mul_pos
theorem mul_nonneg : 0 ≤ a → 0 ≤ b → 0 ≤ a * b := OrderedRing.mul_nonneg
theorem sq_nonneg (a : RealModel) : 0 ≤ a ^ 2 := OrderedRing.sq_nonneg
theorem mul_self_nonneg (a : RealModel) : 0 ≤ a * a := Semiring.pow_two a ▸ sq_nonneg a
theorem mul_eq_zero : a * b = 0 ↔ a = 0 ∨ b = 0 := ⟨Field.of_mul_eq_zero, by grind⟩
theorem mul_ne_zero (ha : a ≠ 0) (hb : b ≠ 0) : a * b ≠ 0 := fun h => (mul_eq_zero.1 h).elim ha hb

theorem mul_le_mul_of_nonneg_left : a ≤ b → 0 ≤ c → c * a ≤ c * b :=
  OrderedRing.mul_le_mul_of_nonneg_left
theorem mul_le_mul_of_nonneg_right : a ≤ b → 0 ≤ c → a * c ≤ b * c :=
  OrderedRing.mul_le_mul_of_nonneg_right
theorem mul_lt_mul_of_pos_left : a < b → 0 < c → c * a < c * b := OrderedRing.mul_lt_mul_of_pos_left
theorem mul_lt_mul_of_pos_right : a < b → 0 < c → a * c < b * c :=
  OrderedRing.mul_lt_mul_of_pos_right

theorem mul_le_mul (hab : a ≤ b) (hcd : c ≤ d) (hc : 0 ≤ c) (hb : 0 ≤ b) : a * c ≤ b * d :=
  Std.le_trans (mul_le_mul_of_nonneg_right hab hc) (mul_le_mul_of_nonneg_left hcd hb)

theorem mul_le_mul_iff_right (h : 0 < c) : a * c ≤ b * c ↔ a ≤ b :=
  Field.IsOrdered.mul_le_mul_iff_of_pos_right h
theorem mul_le_mul_iff_left (h : 0 < c) : c * a ≤ c * b ↔ a ≤ b :=
  Field.IsOrdered.mul_le_mul_iff_of_pos_left h
theorem mul_lt_mul_iff_right (h : 0 < c) : a * c < b * c ↔ a < b :=
  Field.IsOrdered.mul_lt_mul_iff_of_pos_right h
theorem mul_lt_mul_iff_left (h : 0 < c) : c * a < c * b ↔ a < b :=
  Field.IsOrdered.mul_lt_mul_iff_of_pos_left h

/-! ## Quotients -/

theorem inv_pos : 0 < a⁻¹ ↔ 0 < a := Field.IsOrdered.inv_pos_iff
theorem inv_nonneg : 0 ≤ a⁻¹ ↔ 0 ≤ a := Field.IsOrdered.inv_nonneg_iff
theorem div_pos (ha : 0 < a) (hb : 0 < b) : 0 < a / b :=
  Field.div_eq_mul_inv a b ▸ mul_pos ha (inv_pos.2 hb)
theorem div_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a / b :=
  Field.div_eq_mul_inv a b ▸ mul_nonneg ha (inv_nonneg.2 hb)

theorem div_mul_cancel_of_pos (h : 0 < c) : a / c * c = a := Field.div_mul_cancel (by grind)

theorem le_div_iff (h : 0 < c) : a ≤ b / c ↔ a * c ≤ b := by
  rw [← mul_le_mul_iff_right h, div_mul_cancel_of_pos h]
theorem div_le_iff (h : 0 < c) : a / c ≤ b ↔ a ≤ b * c := by
  rw [← mul_le_mul_iff_right h, div_mul_cancel_of_pos h]
theorem lt_div_iff (h : 0 < c) : a < b / c ↔ a * c < b := by
  rw [← mul_lt_mul_iff_right h, div_mul_cancel_of_pos h]
theorem div_lt_iff (h : 0 < c) : a / c < b ↔ a < b * c := by
  rw [← mul_lt_mul_iff_right h, div_mul_cancel_of_pos h]
theorem div_le_div_iff (hb : 0 < b) (hd : 0 < d) : a / b ≤ c / d ↔ a * d ≤ c * b := by
  rw [le_div_iff hd, Field.div_mul, div_le_iff hb]
theorem div_lt_div_iff (hb : 0 < b) (hd : 0 < d) : a / b < c / d ↔ a * d < c * b := by
  rw [lt_div_iff hd, Field.div_mul, div_lt_iff hb]

theorem div_le_div_right (h : a ≤ b) (hc : 0 ≤ c) : a / c ≤ b / c := by
  simpa only [Field.div_eq_mul_inv] using mul_le_mul_of_nonneg_right h (inv_nonneg.2 hc)

theorem inv_le_inv (ha : 0 < a) (h : a ≤ b) : b⁻¹ ≤ a⁻¹ := by
  simpa only [Field.div_eq_mul_inv, Semiring.one_mul, h, iff_true] using
    div_le_div_iff (a := 1) (c := 1) (Std.lt_of_lt_of_le ha h) ha

/-! ## Powers -/

theorem pow_nonneg (h : 0 ≤ a) (n : Nat) : 0 ≤ a ^ n := by
  induction n with
  | zero => grind
  | succ n ih => exact Semiring.pow_succ a n ▸ mul_nonneg ih h

theorem pow_pos (h : 0 < a) (n : Nat) : 0 < a ^ n := by
  induction n with
  | zero => grind
  | succ n ih => exact Semiring.pow_succ a n ▸ mul_pos ih h

theorem pow_ne_zero (h : a ≠ 0) (n : Nat) : a ^ n ≠ 0 := mt (Field.of_pow_eq_zero a n) h

theorem one_pow (n : Nat) : (1 : RealModel) ^ n = 1 := Semiring.one_pow n
theorem mul_pow (a b : RealModel) (n : Nat) : (a * b) ^ n = a ^ n * b ^ n := CommSemiring.mul_pow a b n

theorem pow_mul (a : RealModel) (m n : Nat) : a ^ (m * n) = (a ^ m) ^ n := by
  induction n with
  | zero => simp only [Nat.mul_zero, Semiring.pow_zero]
  | succ n ih => rw [Nat.mul_succ, Semiring.pow_add, ih, Semiring.pow_succ]

theorem inv_pow (a : RealModel) (n : Nat) : a⁻¹ ^ n = (a ^ n)⁻¹ := by
  induction n with
  | zero => simp only [Semiring.pow_zero, Field.inv_one]
  | succ n ih => simp only [Semiring.pow_succ, ih, Field.inv_mul]

theorem pow_le_pow_left (ha : 0 ≤ a) (h : a ≤ b) (n : Nat) : a ^ n ≤ b ^ n := by
  induction n with
  | zero => grind
  | succ n ih =>
    simp only [Semiring.pow_succ]
    exact mul_le_mul ih h ha (pow_nonneg (Std.le_trans ha h) n)

theorem pow_lt_pow_left (ha : 0 ≤ a) (h : a < b) (hn : n ≠ 0) : a ^ n < b ^ n := by
  obtain ⟨n, rfl⟩ := Nat.exists_eq_succ_of_ne_zero hn
  simp only [Semiring.pow_succ]
  exact Std.lt_of_le_of_lt (mul_le_mul_of_nonneg_right (pow_le_pow_left ha (Std.le_of_lt h) n) ha)
    (mul_lt_mul_of_pos_left h (pow_pos (Std.lt_of_le_of_lt ha h) n))

theorem le_of_pow_le_pow (hb : 0 ≤ b) (hn : n ≠ 0) (h : a ^ n ≤ b ^ n) : a ≤ b :=
  Std.not_lt.1 fun lt => Std.not_lt.2 h (pow_lt_pow_left hb lt hn)

theorem one_le_pow (h : 1 ≤ a) (n : Nat) : 1 ≤ a ^ n :=
  one_pow n ▸ pow_le_pow_left (Std.le_of_lt zero_lt_one) h n

theorem pow_le_one (ha : 0 ≤ a) (h : a ≤ 1) (n : Nat) : a ^ n ≤ 1 :=
  one_pow n ▸ pow_le_pow_left ha h n

theorem pow_le_pow_right (ha : 1 ≤ a) (h : m ≤ n) : a ^ m ≤ a ^ n := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le h
  simpa only [Semiring.pow_add, Semiring.mul_one] using
    mul_le_mul_of_nonneg_left (one_le_pow ha k) (pow_nonneg (a := a) (by grind) m)

/-! ## Casts -/

theorem natCast_zero : ((0 : Nat) : RealModel) = 0 := Semiring.natCast_zero
theorem natCast_one : ((1 : Nat) : RealModel) = 1 := Semiring.natCast_one
theorem natCast_ofNat (n : Nat) : ((no_index (OfNat.ofNat n) : Nat) : RealModel) = OfNat.ofNat n :=
  (Semiring.ofNat_eq_natCast n).symm
theorem natCast_add (m n : Nat) : ((m + n : Nat) : RealModel) = m + n := Semiring.natCast_add m n
theorem natCast_succ (n : Nat) : ((n + 1 : Nat) : RealModel) = n + 1 := Semiring.natCast_succ n
theorem natCast_mul (m n : Nat) : ((m * n : Nat) : RealModel) = m * n := Semiring.natCast_mul m n
theorem natCast_pow (m n : Nat) : ((m ^ n : Nat) : RealModel) = (m : RealModel) ^ n := Semiring.natCast_pow m n
theorem natCast_sub (h : n ≤ m) : ((m - n : Nat) : RealModel) = m - n := by
  have := natCast_add (m - n) n
  rw [Nat.sub_add_cancel h] at this
  rw [this, AddCommGroup.add_sub_cancel]

theorem natCast_le : (m : RealModel) ≤ n ↔ m ≤ n :=
  ⟨OrderedRing.le_of_natCast_le_natCast m n, OrderedRing.natCast_le_natCast_of_le m n⟩
theorem natCast_lt : (m : RealModel) < n ↔ m < n := by rw [← Std.not_le, natCast_le, Nat.not_le]
theorem natCast_inj : (m : RealModel) = n ↔ m = n :=
  ⟨fun h => Nat.le_antisymm (natCast_le.1 (Std.le_of_eq h)) (natCast_le.1 (Std.le_of_eq h.symm)),
    congrArg _⟩
theorem natCast_nonneg (n : Nat) : (0 : RealModel) ≤ n := OrderedRing.natCast_nonneg
theorem natCast_pos : (0 : RealModel) < n ↔ 0 < n := by rw [← natCast_zero, natCast_lt]
theorem natCast_eq_zero : (n : RealModel) = 0 ↔ n = 0 := by rw [← natCast_zero, natCast_inj]
theorem natCast_succ_pos (n : Nat) : (0 : RealModel) < (n + 1 : Nat) := natCast_pos.2 n.succ_pos

theorem intCast_zero : ((0 : Int) : RealModel) = 0 := Ring.intCast_zero
theorem intCast_one : ((1 : Int) : RealModel) = 1 := Ring.intCast_one
theorem intCast_natCast (n : Nat) : ((n : Int) : RealModel) = n := Ring.intCast_natCast n
theorem intCast_neg (i : Int) : ((-i : Int) : RealModel) = -i := Ring.intCast_neg i
theorem intCast_add (i j : Int) : ((i + j : Int) : RealModel) = i + j := Ring.intCast_add i j
theorem intCast_sub (i j : Int) : ((i - j : Int) : RealModel) = i - j := Ring.intCast_sub i j
theorem intCast_mul (i j : Int) : ((i * j : Int) : RealModel) = i * j := Ring.intCast_mul i j
theorem intCast_pow (i : Int) (n : Nat) : ((i ^ n : Int) : RealModel) = (i : RealModel) ^ n :=
  Ring.intCast_pow i n

theorem intCast_le : (i : RealModel) ≤ j ↔ i ≤ j := by
  refine ⟨OrderedRing.le_of_intCast_le_intCast i j, fun h => ?_⟩
  have := OrderedRing.nonneg_intCast_of_nonneg (R := RealModel) (j - i) (by omega)
  rwa [intCast_sub, OrderedAdd.sub_nonneg_iff] at this
theorem intCast_lt : (i : RealModel) < j ↔ i < j := by rw [← Std.not_le, intCast_le, Int.not_le]
theorem intCast_inj : (i : RealModel) = j ↔ i = j :=
  ⟨fun h => Int.le_antisymm (intCast_le.1 (Std.le_of_eq h)) (intCast_le.1 (Std.le_of_eq h.symm)),
    congrArg _⟩

/-! ## Absolute value, maximum and minimum -/

@[grind =] theorem abs_def (x : RealModel) : abs x = if 0 ≤ x then x else -x := by unfold abs; congr
@[grind =] theorem max_def (x y : RealModel) : max x y = if x ≤ y then y else x := by unfold max; congr
@[grind =] theorem min_def (x y : RealModel) : min x y = if x ≤ y then x else y := by unfold min; congr

theorem abs_of_nonneg (h : 0 ≤ x) : abs x = x := if_pos h
theorem abs_of_nonpos (h : x ≤ 0) : abs x = -x := by grind
theorem abs_zero : abs 0 = 0 := by grind
theorem abs_one : abs 1 = 1 := by grind
theorem abs_nonneg (x : RealModel) : 0 ≤ abs x := by grind
theorem abs_pos : 0 < abs x ↔ x ≠ 0 := by grind
theorem abs_eq_zero : abs x = 0 ↔ x = 0 := by grind
theorem abs_neg (x : RealModel) : abs (-x) = abs x := by grind
theorem abs_sub_comm (x y : RealModel) : abs (x - y) = abs (y - x) := by grind
theorem le_abs_self (x : RealModel) : x ≤ abs x := by grind
theorem neg_abs_le (x : RealModel) : -abs x ≤ x := by grind
theorem abs_le : abs x ≤ a ↔ -a ≤ x ∧ x ≤ a := by grind
theorem abs_lt : abs x < a ↔ -a < x ∧ x < a := by grind
theorem abs_add_le (x y : RealModel) : abs (x + y) ≤ abs x + abs y := by grind
theorem abs_natCast (n : Nat) : abs n = n := abs_of_nonneg (natCast_nonneg n)

theorem abs_mul (x y : RealModel) : abs (x * y) = abs x * abs y := by
  have h := abs_of_nonneg (mul_nonneg (abs_nonneg x) (abs_nonneg y))
  rw [← h, abs_def x, abs_def y]
  split <;> split <;> simp only [Ring.neg_mul, Ring.mul_neg, abs_neg]

theorem abs_inv (x : RealModel) : abs x⁻¹ = (abs x)⁻¹ := by
  simp only [abs_def, inv_nonneg]
  split <;> simp only [Field.inv_neg]

theorem abs_div (x y : RealModel) : abs (x / y) = abs x / abs y := by
  simp only [Field.div_eq_mul_inv, abs_mul, abs_inv]

theorem abs_pow (x : RealModel) (n : Nat) : abs (x ^ n) = abs x ^ n := by
  induction n with
  | zero => simp only [Semiring.pow_zero, abs_one]
  | succ n ih => simp only [Semiring.pow_succ, abs_mul, ih]

theorem abs_mul_le (hx : abs x ≤ a) (hy : abs y ≤ b) : abs (x * y) ≤ a * b :=
  abs_mul x y ▸ mul_le_mul hx hy (abs_nonneg y) (Std.le_trans (abs_nonneg x) hx)

theorem le_max_left (x y : RealModel) : x ≤ max x y := by grind
theorem le_max_right (x y : RealModel) : y ≤ max x y := by grind
theorem max_le : max x y ≤ a ↔ x ≤ a ∧ y ≤ a := by grind
theorem min_le_left (x y : RealModel) : min x y ≤ x := by grind
theorem min_le_right (x y : RealModel) : min x y ≤ y := by grind
theorem le_min : a ≤ min x y ↔ a ≤ x ∧ a ≤ y := by grind
theorem lt_min : a < min x y ↔ a < x ∧ a < y := by grind

theorem le_of_forall_pos_le_add (h : ∀ ε, 0 < ε → x ≤ y + ε) : x ≤ y := by
  have := h ((x - y) / 2)
  grind only

/-! ## The Archimedean property and the floor -/

/-- No real number bounds the naturals. -/
theorem exists_nat_gt (x : RealModel) : ∃ n : Nat, x < n := by
  refine Classical.byContradiction fun none => ?_
  obtain ⟨s, upper, least⟩ := RealField.exists_lub (fun y : RealModel => ∃ n : Nat, y = n) ⟨_, 0, rfl⟩
    ⟨x, fun _ ⟨n, e⟩ => e ▸ Std.not_lt.1 fun h => none ⟨n, h⟩⟩
  have := least (s - 1) fun y ⟨n, e⟩ => by
    have := upper (y + 1) ⟨n + 1, by rw [natCast_succ, e]⟩
    clear e upper least none
    grind
  clear upper least none
  grind

theorem exists_inv_succ_lt (h : 0 < x) : ∃ n : Nat, ((n : RealModel) + 1)⁻¹ < x := by
  obtain ⟨n, hn⟩ := exists_nat_gt (1 / x)
  refine ⟨n, ?_⟩
  rw [← Semiring.one_mul (_⁻¹), ← Field.div_eq_mul_inv, ← natCast_succ,
    div_lt_iff (natCast_succ_pos n), natCast_succ]
  rw [div_lt_iff h] at hn
  grind

theorem floor_spec (x : RealModel) : (floor x : RealModel) ≤ x ∧ x < (floor x : RealModel) + 1 := by
  refine Classical.epsilon_spec (p := fun k : Int => (k : RealModel) ≤ x ∧ x < (k : RealModel) + 1) ?_
  have descend (n : Nat) (i : Int) (low : (i : RealModel) ≤ x) (high : x < (i + n : Int)) :
      ∃ k : Int, (k : RealModel) ≤ x ∧ x < (k : RealModel) + 1 := by
    induction n with
    | zero => exact absurd (by simpa using high) (Std.not_lt.2 low)
    | succ n ih =>
      by_cases h : x < (i + n : Int)
      · exact ih h
      · exact ⟨i + n, Std.not_lt.1 h, by rwa [← intCast_one, ← intCast_add, Int.add_assoc]⟩
  obtain ⟨m, hm⟩ := exists_nat_gt (-x)
  obtain ⟨n, hn⟩ := exists_nat_gt x
  refine descend (m + n) (-m) ?_ ?_
  · rw [intCast_neg, intCast_natCast]
    exact OrderedAdd.neg_le_iff.1 (Std.le_of_lt hm)
  · rwa [show -(m : Int) + (m + n : Nat) = n by omega, intCast_natCast]

theorem floor_le (x : RealModel) : (floor x : RealModel) ≤ x := (floor_spec x).1
theorem lt_floor_add_one (x : RealModel) : x < (floor x : RealModel) + 1 := (floor_spec x).2

theorem le_floor : i ≤ floor x ↔ (i : RealModel) ≤ x := by
  refine ⟨fun h => Std.le_trans (intCast_le.2 h) (floor_le x), fun h => Int.le_of_lt_add_one ?_⟩
  rw [← intCast_lt, intCast_add, intCast_one]
  exact Std.lt_of_le_of_lt h (lt_floor_add_one x)

theorem floor_lt : floor x < i ↔ x < i := by rw [← Int.not_le, le_floor, Std.not_le]

theorem floor_eq_iff : floor x = i ↔ (i : RealModel) ≤ x ∧ x < (i : RealModel) + 1 := by
  rw [← le_floor, ← intCast_one, ← intCast_add, ← floor_lt]
  omega

theorem floor_intCast (i : Int) : floor i = i := floor_eq_iff.2 (by grind)

theorem floor_mono (h : x ≤ y) : floor x ≤ floor y := le_floor.2 (Std.le_trans (floor_le x) h)

end LeanBridge.RealModel
