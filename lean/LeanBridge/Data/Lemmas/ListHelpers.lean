import LeanBridge.Data.Lists

/-! # Equations for the auxiliary functions of the list primitives -/

namespace LeanBridge.Kernel
open Lean.Grind
variable {α : Type}

theorem drop_eq (xs : List α) (n : Nat) : drop xs n = xs.drop n := by
  induction n with
  | zero => rfl
  | succ n ih =>
    rw [← List.tail_drop, ← ih]
    show (drop xs n).rec (motive := fun _ => List α) _ _ = _
    cases drop xs n <;> rfl

theorem nth_eq (fallback : α) (xs : List α) (n : Nat) : nth fallback xs n = xs.getD n fallback := by
  match xs, n with
  | [], _ | _ :: _, 0 => rfl
  | _ :: xs, n + 1 =>
    rw [List.getD_cons_succ, List.getD_eq_getElem?_getD, ← List.head?_drop, ← drop_eq]
    show (drop xs n).rec (motive := fun _ => α) _ _ = _
    cases drop xs n <;> rfl

theorem consecutive_eq (first : ℝ) (n : Nat) :
    consecutive (first + n - 1) n = (List.range n).map fun k : Nat => first + k := by
  induction n generalizing first with
  | zero => rfl
  | succ n ih =>
    show (first + (n + 1 : Nat) - 1 - n) :: consecutive _ n = _
    rw [show first + (n + 1 : Nat) - 1 = first + 1 + n - 1 by grind only, ih,
      List.range_succ_eq_map, List.map_cons, List.map_map]
    congr 1
    · grind only
    · exact List.map_congr_left fun k _ => by simp only [Function.comp]; grind only

theorem naturals_eq {last n : Nat} (h : n ≤ last + 1) : naturals last n = consecutive last n := by
  induction n with
  | zero => rfl
  | succ n ih =>
    show ((last - n : Nat) : ℝ) :: naturals last n = (last - n : ℝ) :: consecutive last n
    obtain ⟨k, rfl⟩ := Nat.le.dest (Nat.le_of_succ_le_succ h)
    rw [ih (by omega), Nat.add_sub_cancel_left, Semiring.natCast_add]
    congr 1
    grind only

theorem naturals_add (last m n : Nat) : naturals last (n + m) = naturals (last - n) m ++ naturals last n := by
  induction m with
  | zero => rfl
  | succ m ih =>
    show Real.ofNat (last - (n + m)) :: naturals last (n + m) = Real.ofNat (last - n - m) :: _
    rw [ih, Nat.sub_sub]
    rfl

theorem naturalsUnrolled_eq (last n : Nat) : naturalsUnrolled last n = naturals last n := by
  have blocks (tail : List ℝ) (last n : Nat) : naturalsBlocks tail last n = naturals last (n * 16) ++ tail := by
    induction n with
    | zero => rfl
    | succ n ih => rw [Nat.succ_mul, naturals_add, List.append_assoc, ← ih]; rfl
  exact (blocks ..).trans ((naturals_add ..).symm.trans (congrArg _ (Nat.mod_add_div' n 16)))

theorem floor_neg_intCast (i : Int) : floor (-(i : ℝ)) = -i := by
  rw [← Ring.intCast_neg, Real.floor_eq_toInt, Real.toInt_intCast]

theorem integers_intCast (a b : Int) :
    integers a b = (List.range (b - a).toNat).map fun k : Nat => (a : ℝ) + k := by
  rw [integers, floor_neg_intCast, floor_neg_intCast,
    show -(a : ℝ) - -b = (b - a : Int) by rw [Ring.intCast_sub]; grind only]
  by_cases h : a ≤ b
  · obtain ⟨n, rfl⟩ := Int.le.dest h
    rw [show a + n - a = n by omega, Ring.intCast_natCast, Real.natCases_natCast, ← consecutive_eq,
      Ring.intCast_add, Ring.intCast_natCast, AddCommGroup.neg_neg, Int.toNat_natCast]
  · rw [Real.natCases_of_not_isNat, Int.toNat_of_nonpos (by omega)]
    · rfl
    · intro ⟨n, hn⟩
      rw [← Ring.intCast_natCast, Real.intCast_inj] at hn
      omega

theorem range_eq_integers (a b : ℝ) : range a b = integers a b := by
  by_cases ha : IsNat a
  · by_cases hb : IsNat b
    · obtain ⟨⟨i, rfl⟩, j, rfl⟩ := And.intro ha hb
      rw [range, Real.natCases_natCast, Real.natCases_natCast, ← Ring.intCast_natCast i,
        ← Ring.intCast_natCast j, integers_intCast, ← consecutive_eq, Int.toNat_sub]
      cases j with
      | zero => rw [Nat.zero_sub]; rfl
      | succ last =>
        show naturalsUnrolled last (last + 1 - i) = _
        rw [naturalsUnrolled_eq, naturals_eq (by omega)]
        cases h : last + 1 - i with
        | zero => rfl
        | succ n =>
          obtain rfl : last = i + n := by omega
          rw [Ring.intCast_natCast, Semiring.natCast_add, Semiring.natCast_succ]
          congr 1
          grind only
    · obtain ⟨i, rfl⟩ := ha
      rw [range, Real.natCases_natCast, Real.natCases_of_not_isNat hb]
  · exact Real.natCases_of_not_isNat ha ..

theorem maxWithIndex_cons (x y : ℝ) (xs : List ℝ) :
    maxWithIndex x (y :: xs) =
      if (maxWithIndex y xs).1 ≤ x then (x, 0) else ((maxWithIndex y xs).1, (maxWithIndex y xs).2 + 1) := by
  show (Real.decLe (maxWithIndex y xs).1 x).rec (motive := fun _ => ℝ × Nat) _ _ = _
  cases Real.decLe (maxWithIndex y xs).1 x <;> rfl

theorem maxWithIndex_fst (x : ℝ) (xs : List ℝ) : (maxWithIndex x xs).1 = maximum (x :: xs) := by
  induction xs generalizing x with
  | nil => rfl
  | cons y xs ih =>
    show _ = max x (maximum (y :: xs))
    rw [maxWithIndex_cons, ih]
    grind only [Real.max_def]

end LeanBridge.Kernel
