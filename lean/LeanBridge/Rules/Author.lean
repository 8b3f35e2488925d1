import LeanBridge.Real.Laws.Integers

/-! # Rules of `to_int`, and the `calc` instances of `proof:` blocks -/

namespace LeanBridge.Author
open Real
variable {i j k : ℤ}

theorem natCast_eq (n : ℕ) : (n : ℝ) = ((n : ℤ) : ℝ) := rfl
theorem ofNat_eq (n : ℕ) : (no_index (OfNat.ofNat n) : ℝ) = ((OfNat.ofNat n : ℤ) : ℝ) := rfl
theorem abs_eq : abs i = ((i.natAbs : ℤ) : ℝ) := abs_intCast i

theorem floor_div (h : 0 ≤ j) : floor (i / j) = (i / j : ℤ) := by
  rw [← floorDiv_def, floorDiv_intCast_of_nonneg i h]

theorem div_le (h : 0 < j) : (i : ℝ) / j ≤ k ↔ i ≤ k * j := by
  rw [div_le_iff (intCast_lt.2 h), ← intCast_mul, intCast_le]

theorem le_div (h : 0 < j) : (k : ℝ) ≤ i / j ↔ k * j ≤ i := by
  rw [le_div_iff (intCast_lt.2 h), ← intCast_mul, intCast_le]

theorem div_lt (h : 0 < j) : (i : ℝ) / j < k ↔ i < k * j := by
  rw [← Std.not_le, le_div h, Int.not_le]

theorem lt_div (h : 0 < j) : (k : ℝ) < i / j ↔ k * j < i := by
  rw [← Std.not_le, div_le h, Int.not_le]

theorem ite_eq (p : Prop) [Decidable p] : (if p then (i : ℝ) else j) = (if p then i else j : ℤ) := by
  split <;> rfl

/-! The steps of a `calc` may mix `<` and `≤`, and `>` and `≥`. -/

scoped instance : Trans (α := ℝ) (· ≤ ·) (· < ·) (· < ·) := ⟨Std.lt_of_le_of_lt⟩
scoped instance : Trans (α := ℝ) (· < ·) (· ≤ ·) (· < ·) := ⟨Std.lt_of_lt_of_le⟩
scoped instance : Trans (α := ℝ) (· ≥ ·) (· ≥ ·) (· ≥ ·) := ⟨fun h k => Std.le_trans k h⟩
scoped instance : Trans (α := ℝ) (· ≥ ·) (· > ·) (· > ·) := ⟨fun h k => Std.lt_of_lt_of_le k h⟩
scoped instance : Trans (α := ℝ) (· > ·) (· ≥ ·) (· > ·) := ⟨fun h k => Std.lt_of_le_of_lt k h⟩
scoped instance : Trans (α := ℝ) (· > ·) (· > ·) (· > ·) := ⟨fun h k => Std.lt_trans k h⟩

end LeanBridge.Author
