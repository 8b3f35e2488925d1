import LeanBridge.Real.Laws.Order

/-!
# Laws of integers: casts, `floor`, `IsInt`, `IsNat`, `//`, `%` and `gcd`

The cast lemmas serve `push_cast`, `norm_cast` and `exact_mod_cast`.
-/

namespace LeanBridge
open Lean.Grind

variable {x y : ℝ} {m n : Nat} {i j : Int}

namespace Real

/-! ## Casts -/

@[norm_cast] theorem natCast_zero : ((0 : Nat) : ℝ) = 0 := rfl
@[norm_cast] theorem natCast_one : ((1 : Nat) : ℝ) = 1 := rfl
@[norm_cast] theorem natCast_ofNat (n : Nat) :
    ((no_index (OfNat.ofNat n) : Nat) : ℝ) = OfNat.ofNat n := rfl
@[norm_cast] theorem natCast_add (m n : Nat) : ((m + n : Nat) : ℝ) = m + n := by
  transfer RealModel.natCast_add
@[norm_cast] theorem natCast_mul (m n : Nat) : ((m * n : Nat) : ℝ) = m * n := by
  transfer RealModel.natCast_mul
@[norm_cast] theorem natCast_pow (m n : Nat) : ((m ^ n : Nat) : ℝ) = (m : ℝ) ^ n := by
  transfer RealModel.natCast_pow
@[norm_cast] theorem natCast_sub : n ≤ m → ((m - n : Nat) : ℝ) = m - n := by
  transfer RealModel.natCast_sub
theorem natCast_succ (n : Nat) : ((n + 1 : Nat) : ℝ) = n + 1 := by transfer RealModel.natCast_succ
@[norm_cast] theorem natCast_le : (m : ℝ) ≤ n ↔ m ≤ n := by transfer RealModel.natCast_le
@[norm_cast] theorem natCast_lt : (m : ℝ) < n ↔ m < n := by transfer RealModel.natCast_lt
@[norm_cast] theorem natCast_inj : (m : ℝ) = n ↔ m = n := by transfer RealModel.natCast_inj
theorem natCast_nonneg (n : Nat) : (0 : ℝ) ≤ n := by transfer RealModel.natCast_nonneg
theorem natCast_pos : (0 : ℝ) < n ↔ 0 < n := by transfer RealModel.natCast_pos
theorem natCast_eq_zero : (n : ℝ) = 0 ↔ n = 0 := by transfer RealModel.natCast_eq_zero

@[norm_cast] theorem intCast_zero : ((0 : Int) : ℝ) = 0 := rfl
@[norm_cast] theorem intCast_one : ((1 : Int) : ℝ) = 1 := rfl
@[norm_cast] theorem intCast_ofNat (n : Nat) :
    ((no_index (OfNat.ofNat n) : Int) : ℝ) = OfNat.ofNat n := rfl
@[norm_cast] theorem intCast_natCast (n : Nat) : ((n : Int) : ℝ) = n := rfl
@[norm_cast] theorem intCast_neg (i : Int) : ((-i : Int) : ℝ) = -i := by transfer RealModel.intCast_neg
@[norm_cast] theorem intCast_add (i j : Int) : ((i + j : Int) : ℝ) = i + j := by
  transfer RealModel.intCast_add
@[norm_cast] theorem intCast_sub (i j : Int) : ((i - j : Int) : ℝ) = i - j := by
  transfer RealModel.intCast_sub
@[norm_cast] theorem intCast_mul (i j : Int) : ((i * j : Int) : ℝ) = i * j := by
  transfer RealModel.intCast_mul
@[norm_cast] theorem intCast_pow (i : Int) (n : Nat) : ((i ^ n : Int) : ℝ) = (i : ℝ) ^ n := by
  transfer RealModel.intCast_pow
@[norm_cast] theorem intCast_le : (i : ℝ) ≤ j ↔ i ≤ j := by transfer RealModel.intCast_le
@[norm_cast] theorem intCast_lt : (i : ℝ) < j ↔ i < j := by transfer RealModel.intCast_lt
@[norm_cast] theorem intCast_inj : (i : ℝ) = j ↔ i = j := by transfer RealModel.intCast_inj

theorem intCast_max (i j : Int) : ((max i j : Int) : ℝ) = max (i : ℝ) j := by
  simp only [max_def, intCast_le, Int.max_def, apply_ite (Int.cast (R := ℝ))]

theorem intCast_min (i j : Int) : ((min i j : Int) : ℝ) = min (i : ℝ) j := by
  simp only [min_def, intCast_le, Int.min_def, apply_ite (Int.cast (R := ℝ))]

theorem abs_intCast (i : Int) : abs i = (i.natAbs : ℝ) := by
  obtain ⟨n, rfl | rfl⟩ := i.eq_nat_or_neg <;>
    simp [intCast_neg, abs_neg, intCast_natCast, abs_of_nonneg (natCast_nonneg n)]

/-! ## The floor -/

theorem floor_le (x : ℝ) : floor x ≤ x := by transfer RealModel.floor_le
theorem lt_floor_add_one (x : ℝ) : x < floor x + 1 := by transfer RealModel.lt_floor_add_one

theorem floor_eq_iff : floor x = i ↔ i ≤ x ∧ x < i + 1 := by
  to_model
  rw [RealModel.intCast_inj, RealModel.floor_eq_iff]

theorem le_floor : i ≤ floor x ↔ i ≤ x := by
  to_model
  rw [RealModel.intCast_le, RealModel.le_floor]

theorem floor_lt : floor x < i ↔ x < i := by rw [← Std.not_le, le_floor, Std.not_le]

theorem floor_mono (h : x ≤ y) : floor x ≤ floor y :=
  floor_eq_toInt x ▸ le_floor.2 (floor_eq_toInt x ▸ Std.le_trans (floor_le x) h)

@[simp] theorem floor_intCast (i : Int) : floor i = i := by rw [floor_eq_toInt, toInt_intCast]
@[simp] theorem floor_natCast (n : Nat) : floor n = n := floor_intCast n
@[simp] theorem floor_ofNat (n : Nat) : floor (no_index (OfNat.ofNat n)) = OfNat.ofNat n :=
  floor_intCast n

theorem floor_add_intCast (x : ℝ) (i : Int) : floor (x + i) = floor x + i := by
  have low := floor_le x
  have high := lt_floor_add_one x
  rw [floor_eq_toInt x] at low high ⊢
  rw [← intCast_add, floor_eq_iff, intCast_add]
  generalize (x.toInt : ℝ) = a, (i : ℝ) = b at *
  grind only

theorem exists_nat_gt (x : ℝ) : ∃ n : Nat, x < n := by transfer RealModel.exists_nat_gt

/-! ## Division with remainder

`Int.fdiv` and `Int.fmod` round down, as Python does. For a divisor that is not negative they are
`/` and `%` of `Int`, which `omega` understands. -/

theorem floorDiv_intCast_of_nonneg (i : Int) (h : 0 ≤ j) : floorDiv i j = (i / j : Int) := by
  rw [floorDiv_def]
  obtain rfl | pos : j = 0 ∨ 0 < j := by omega
  · rw [intCast_zero, Field.div_zero, floor_ofNat, Int.ediv_zero, intCast_zero]
  · have pos' : (0 : ℝ) < j := intCast_lt.2 pos
    rw [floor_eq_iff, le_div_iff pos', div_lt_iff pos']
    exact_mod_cast And.intro (Int.ediv_mul_le i (Int.ne_of_gt pos))
      (Int.lt_ediv_add_one_mul_self i pos)

theorem floorDiv_intCast (i j : Int) : floorDiv i j = (i.fdiv j : Int) := by
  by_cases h : 0 ≤ j
  · rw [floorDiv_intCast_of_nonneg i h, Int.fdiv_eq_ediv_of_nonneg i h]
  · have h : 0 ≤ -j := by omega
    rw [← Int.neg_fdiv_neg, Int.fdiv_eq_ediv_of_nonneg _ h, ← floorDiv_intCast_of_nonneg _ h]
    simp only [floorDiv_def, intCast_neg, Field.div_eq_mul_inv, Field.inv_neg, Ring.neg_mul,
      Ring.mul_neg, AddCommGroup.neg_neg]

theorem floorDiv_natCast (m n : Nat) : floorDiv m n = (m / n : Nat) :=
  floorDiv_intCast_of_nonneg m (Int.natCast_nonneg n)

theorem mod_intCast (i j : Int) : (i : ℝ) % (j : ℝ) = (i.fmod j : Int) := by
  rw [mod_def, ← floorDiv_def, floorDiv_intCast, Int.fmod_def, intCast_sub, intCast_mul]

theorem mod_intCast_of_nonneg (i : Int) (h : 0 ≤ j) : (i : ℝ) % (j : ℝ) = (i % j : Int) := by
  rw [mod_intCast, Int.fmod_eq_emod_of_nonneg i h]

theorem mod_natCast (m n : Nat) : (m : ℝ) % (n : ℝ) = (m % n : Nat) :=
  mod_intCast_of_nonneg m (Int.natCast_nonneg n)

theorem mod_add_floorDiv (x y : ℝ) : x % y + y * floorDiv x y = x := by
  rw [mod_def, floorDiv_def, AddCommGroup.sub_add_cancel]

theorem mod_nonneg (x : ℝ) (h : 0 < y) : 0 ≤ x % y := by
  have := (le_div_iff h).1 (floor_le (x / y))
  rw [mod_def]
  generalize floor (x / y) = q at *
  grind only

theorem mod_lt (x : ℝ) (h : 0 < y) : x % y < y := by
  have := (div_lt_iff h).1 (lt_floor_add_one (x / y))
  rw [mod_def]
  generalize floor (x / y) = q at *
  grind only

theorem gcd_intCast (i j : Int) : gcd i j = (Int.gcd i j : Nat) := by
  rw [gcd_def, toInt_intCast, toInt_intCast]

theorem gcd_natCast (m n : Nat) : gcd m n = (Nat.gcd m n : Nat) := gcd_intCast m n

/-! ## `IsInt` and `IsNat` -/

theorem isInt_iff_exists : IsInt x ↔ ∃ i : Int, x = i := Iff.rfl
theorem isNat_iff_exists : IsNat x ↔ ∃ n : Nat, x = n := Iff.rfl
theorem isInt_iff_floor_eq : IsInt x ↔ floor x = x := floor_eq_toInt x ▸ isInt_iff

theorem isNat_iff_isInt : IsNat x ↔ IsInt x ∧ 0 ≤ x :=
  ⟨fun ⟨n, e⟩ => ⟨⟨n, e⟩, e ▸ natCast_nonneg n⟩, fun ⟨⟨i, e⟩, h⟩ =>
    ⟨i.toNat, by rw [← intCast_natCast, Int.toNat_of_nonneg (intCast_le.1 (e ▸ h)), e]⟩⟩

@[simp] theorem isInt_intCast (i : Int) : IsInt i := ⟨i, rfl⟩
@[simp] theorem isInt_natCast (n : Nat) : IsInt n := ⟨n, rfl⟩
@[simp] theorem isInt_ofNat (n : Nat) : IsInt (no_index (OfNat.ofNat n)) := ⟨n, rfl⟩
@[simp] theorem isInt_floor (x : ℝ) : IsInt (floor x) := ⟨_, floor_eq_toInt x⟩
@[simp] theorem isInt_floorDiv (x y : ℝ) : IsInt (floorDiv x y) := floorDiv_def x y ▸ isInt_floor _
@[simp] theorem isNat_natCast (n : Nat) : IsNat n := ⟨n, rfl⟩
@[simp] theorem isNat_ofNat (n : Nat) : IsNat (no_index (OfNat.ofNat n)) := ⟨n, rfl⟩
@[simp] theorem isNat_gcd (x y : ℝ) : IsNat (gcd x y) := ⟨_, gcd_def x y⟩

theorem isNat_intCast : IsNat i ↔ 0 ≤ i := by
  simp only [isNat_iff_isInt, isInt_intCast, true_and, ← intCast_zero, intCast_le]

theorem forall_isInt {p : ℝ → Prop} : (∀ x, IsInt x → p x) ↔ ∀ i : Int, p i :=
  ⟨fun h i => h i ⟨i, rfl⟩, fun h _ ⟨i, e⟩ => e ▸ h i⟩

theorem forall_isNat {p : ℝ → Prop} : (∀ x, IsNat x → p x) ↔ ∀ n : Nat, p n :=
  ⟨fun h n => h n ⟨n, rfl⟩, fun h _ ⟨n, e⟩ => e ▸ h n⟩

theorem exists_isInt {p : ℝ → Prop} : (∃ x, IsInt x ∧ p x) ↔ ∃ i : Int, p i :=
  ⟨fun ⟨_, ⟨i, e⟩, h⟩ => ⟨i, e ▸ h⟩, fun ⟨i, h⟩ => ⟨i, ⟨i, rfl⟩, h⟩⟩

theorem exists_isNat {p : ℝ → Prop} : (∃ x, IsNat x ∧ p x) ↔ ∃ n : Nat, p n :=
  ⟨fun ⟨_, ⟨n, e⟩, h⟩ => ⟨n, e ▸ h⟩, fun ⟨n, h⟩ => ⟨n, ⟨n, rfl⟩, h⟩⟩

end Real

open Real

theorem IsInt.neg : IsInt x → IsInt (-x) := fun ⟨i, e⟩ => ⟨-i, by rw [e, intCast_neg]⟩

theorem IsInt.add : IsInt x → IsInt y → IsInt (x + y) :=
  fun ⟨i, e⟩ ⟨j, f⟩ => ⟨i + j, by rw [e, f, intCast_add]⟩

theorem IsInt.sub (hx : IsInt x) (hy : IsInt y) : IsInt (x - y) :=
  Ring.sub_eq_add_neg x y ▸ hx.add hy.neg

theorem IsInt.mul : IsInt x → IsInt y → IsInt (x * y) :=
  fun ⟨i, e⟩ ⟨j, f⟩ => ⟨i * j, by rw [e, f, intCast_mul]⟩

theorem IsInt.pow : IsInt x → ∀ n : Nat, IsInt (x ^ n) :=
  fun ⟨i, e⟩ n => ⟨i ^ n, by rw [e, intCast_pow]⟩

theorem IsInt.mod (hx : IsInt x) (hy : IsInt y) : IsInt (x % y) :=
  mod_def x y ▸ hx.sub (hy.mul (isInt_floor _))

theorem IsInt.abs : IsInt x → IsInt (abs x) := fun ⟨i, e⟩ => ⟨i.natAbs, e ▸ abs_intCast i⟩

theorem IsInt.max (hx : IsInt x) (hy : IsInt y) : IsInt (max x y) := by
  rw [max_def]; split <;> assumption

theorem IsInt.min (hx : IsInt x) (hy : IsInt y) : IsInt (min x y) := by
  rw [min_def]; split <;> assumption

/-- There is no integer strictly between two consecutive ones. -/
theorem IsInt.add_one_le : IsInt x → IsInt y → x < y → x + 1 ≤ y := by
  rintro ⟨i, rfl⟩ ⟨j, rfl⟩ h
  rw [← intCast_one, ← intCast_add]
  exact intCast_le.2 (intCast_lt.1 h)

theorem IsNat.isInt (h : IsNat x) : IsInt x := (isNat_iff_isInt.1 h).1
theorem IsNat.nonneg (h : IsNat x) : 0 ≤ x := (isNat_iff_isInt.1 h).2

theorem IsNat.add : IsNat x → IsNat y → IsNat (x + y) :=
  fun ⟨m, e⟩ ⟨n, f⟩ => ⟨m + n, by rw [e, f, Real.natCast_add]⟩

theorem IsNat.sub (hx : IsNat x) (hy : IsNat y) (h : y ≤ x) : IsNat (x - y) :=
  isNat_iff_isInt.2 ⟨hx.isInt.sub hy.isInt, OrderedAdd.sub_nonneg_iff.2 h⟩

theorem IsNat.mul (hx : IsNat x) (hy : IsNat y) : IsNat (x * y) :=
  isNat_iff_isInt.2 ⟨hx.isInt.mul hy.isInt, mul_nonneg hx.nonneg hy.nonneg⟩

theorem IsNat.pow (h : IsNat x) (n : Nat) : IsNat (x ^ n) :=
  isNat_iff_isInt.2 ⟨h.isInt.pow n, pow_nonneg h.nonneg n⟩

end LeanBridge
