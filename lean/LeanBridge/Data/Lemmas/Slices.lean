import LeanBridge.Data.Lemmas.Lists

/-! # Correctness of the fast path of `slice` -/

namespace LeanBridge
open Lean.Grind
variable {α : Type}

private theorem take_eq (n : Nat) (xs : List α) : Kernel.take n xs = xs.take n := by
  induction n generalizing xs with
  | zero => rfl
  | succ n ih =>
    cases xs with
    | nil => rfl
    | cons x xs => exact congrArg (x :: ·) (ih xs)

private theorem flatMap_range_eq_take_drop (xs : List α) (i n : Nat) :
    flatMap (map (range 0 n) fun k => Real.add i (Real.mul k 1)) (itemOr [] (map xs fun x => [x])) =
      (xs.drop i).take n := by
  have index (k : Nat) : Real.add i (Real.mul (((0 : Int) : ℝ) + k) 1) = (i + k : Nat) := by
    show (i : ℝ) + (0 + k) * 1 = _
    rw [Real.natCast_add]
    grind only
  rw [show range 0 n = range (0 : Int) (n : Int) from rfl, range_intCast]
  simp only [flatMap_eq, map_eq, List.flatMap_map, index, itemOr_natCast, Int.sub_zero, Int.toNat_natCast]
  induction n with
  | zero => rfl
  | succ n ih =>
    rw [List.range_succ, List.flatMap_append, ih, List.take_add_one, List.getElem?_drop]
    cases h : xs[i + n]? <;> simp [h]

private theorem clamp_natCast (n i : Nat) :
    max (0 : ℝ) (min (0 + (n : ℝ)) (if (i : ℝ) < 0 then (i : ℝ) + n else i)) = (min n i : Nat) := by
  have := Real.natCast_nonneg i
  have := Real.natCast_nonneg n
  have := Real.natCast_le (m := n) (n := i)
  grind only [Real.max_def, Real.min_def, Nat.min_def]

private theorem range_sub (i j : Nat) : range 0 (((j : ℝ) - i) / 1) = range 0 (j - i : Nat) := by
  rw [show ((j : ℝ) - i) / 1 = ((j - i : Int) : ℝ) by rw [Ring.intCast_sub]; show _ = (j : ℝ) - i; grind only,
    show range 0 (j - i : Nat) = range (0 : Int) ((j - i : Nat) : Int) from rfl,
    show (0 : ℝ) = (0 : Int) from rfl, range_intCast, range_intCast]
  congr 2
  omega

private theorem sliceContiguous_eq (xs : List α) (stop : Option ℝ) (i : Nat) :
    Kernel.sliceContiguous (sliceByIndices xs (some i) stop 1) xs stop i = sliceByIndices xs (some i) stop 1 := by
  have positive : (0 : ℝ) < 1 := Real.natCast_pos.2 Nat.one_pos
  have drop_min : xs.drop (min xs.length i) = xs.drop i := by grind [List.drop_eq_nil_iff]
  cases stop with
  | none =>
    simp only [Kernel.sliceContiguous, sliceByIndices, sliceIndices, positive, if_true, Option.elim, len_eq,
      clamp_natCast, Real.force_eq, range_sub, flatMap_range_eq_take_drop, Kernel.drop_eq, drop_min]
    exact (List.take_of_length_le (by simp; omega)).symm
  | some stop =>
    by_cases h : IsNat stop
    · obtain ⟨j, rfl⟩ := h
      simp only [Kernel.sliceContiguous, Real.natCases_natCast, sliceByIndices, sliceIndices, positive, if_true,
        Option.elim, len_eq, clamp_natCast, Real.force_eq, range_sub, flatMap_range_eq_take_drop, Kernel.drop_eq,
        drop_min, take_eq, List.take_eq_take_iff, List.length_drop, Nat.sub_eq]
      omega
    · exact Real.natCases_of_not_isNat h ..

/-- `slice` selects the entries at the indices that Python's rule gives. -/
theorem slice_eq (xs : List α) (start stop : Option ℝ) (step : ℝ) :
    slice xs start stop step = sliceByIndices xs start stop step := by
  unfold slice
  cases Real.decEq step (.ofNat (nat_lit 1)) with
  | isFalse => rfl
  | isTrue one =>
    obtain rfl : step = 1 := one
    cases start with
    | none =>
      have positive : (0 : ℝ) < 1 := Real.natCast_pos.2 Nat.one_pos
      have : sliceByIndices xs none stop 1 = sliceByIndices xs (some (0 : Nat)) stop 1 := by
        simp only [sliceByIndices, sliceIndices, positive, if_true, Option.elim, len_eq, clamp_natCast, Nat.min_zero]
        rfl
      rw [this]
      exact sliceContiguous_eq xs stop 0
    | some start =>
      by_cases h : IsNat start
      · obtain ⟨i, rfl⟩ := h
        exact (Real.natCases_natCast ..).trans (sliceContiguous_eq xs stop i)
      · exact Real.natCases_of_not_isNat h ..

end LeanBridge
