import LeanBridge.Data.Lemmas.Slices
import LeanBridge.Data.Law
import LeanBridge.Data.Packed.Product
import LeanBridge.Tactic.Flatten.Attribute

/-!
# Rules of `flatten` for lists

A list of known length is unfolded one entry at a time. The rules marked `↓` fuse a `filter` with
its consumer, which gives one `if` for each entry instead of one for each subset.
-/

namespace LeanBridge.Flatten
open Lean.Grind Std
variable {α β γ : Type} (x y : α) (xs ys : List α)

/-! ## Building lists -/

@[flatten] theorem cons_ite {c : Prop} {_ : Decidable c} :
    x :: (if c then xs else ys) = if c then x :: xs else x :: ys := apply_ite ..

@[flatten] theorem map_nil (f : α → β) : map [] f = [] := rfl
@[flatten] theorem map_cons (f : α → β) : map (x :: xs) f = f x :: map xs f := rfl

@[flatten] theorem map_map (f : α → β) (g : β → γ) : map (map xs f) g = map xs fun x => g (f x) := by
  simp only [map_eq, List.map_map, Function.comp_def]

@[flatten] theorem filter_nil (p : α → Bool) : filter [] p = [] := rfl

@[flatten] theorem filter_cons (p : α → Bool) :
    filter (x :: xs) p = if p x then x :: filter xs p else filter xs p := by
  simp only [filter_eq, List.filter_cons]

@[flatten] theorem concat_nil : concat [] ys = ys := rfl
@[flatten] theorem concat_cons : concat (x :: xs) ys = x :: concat xs ys := rfl
@[flatten] theorem flatMap_nil (f : α → List β) : flatMap [] f = [] := rfl

@[flatten] theorem flatMap_cons (f : α → List β) :
    flatMap (x :: xs) f = concat (f x) (flatMap xs f) := rfl

@[flatten] theorem zipWith_nil (ys : List β) (f : α → β → γ) : zipWith [] ys f = [] := rfl
@[flatten] theorem zipWith_nil_right (f : α → β → γ) : zipWith xs [] f = [] := by cases xs <;> rfl

@[flatten] theorem zipWith_cons (y : β) (ys : List β) (f : α → β → γ) :
    zipWith (x :: xs) (y :: ys) f = f x y :: zipWith xs ys f := rfl

@[flatten] theorem reversed_nil : reversed ([] : List α) = [] := rfl

@[flatten] theorem reversed_cons : reversed (x :: xs) = concat (reversed xs) [x] := by
  simp only [reversed_eq, concat_eq, List.reverse_cons]

@[flatten] theorem slice_cons (start stop : Option ℝ) (step : ℝ) : slice (x :: xs) start stop step =
    flatMap (sliceIndices (len (x :: xs)) start stop step) (itemOr [] (map (x :: xs) fun x => [x])) :=
  slice_eq ..

attribute [flatten ↓] zip matVec_eq HasWidth InRange item

attribute [flatten] transpose_nil transpose_single transpose_cons present_some List.cons.injEq
  List.cons_ne_nil List.mem_cons List.not_mem_nil

@[flatten] theorem nil_eq_cons : [] = x :: xs ↔ False := by simp

/-! ## Length and entries -/

theorem len_of_length {n : Nat} (h : xs.length = n) : len xs = OfNat.ofNat n := h ▸ len_eq xs

@[flatten] theorem len_cons : len (x :: xs) = len xs + 1 := Semiring.natCast_succ _

@[flatten ↓] theorem len_map (f : α → β) : len (map xs f) = len xs := by
  simp only [len_eq, map_eq, List.length_map]

theorem itemOr_of_index (fallback : α) {i : ℝ} {length n : Nat} (hl : xs.length = length)
    (hx : xs[n]? = some x) (hi : i = Real.ofNat n ∨ i = Real.ofNat n - Real.ofNat length) :
    itemOr fallback xs i = x := by
  obtain ⟨h, rfl⟩ := List.getElem?_eq_some_iff.1 hx
  rcases hi with rfl | rfl
  · exact (itemOr_natCast ..).trans (List.getElem_eq_getD _).symm
  · rw [← hl, ← Kernel.length_eq]
    exact itemOr_sub_len fallback h

/-- The entry of `xs` at index `i`, where the first entry has the indices `front` and `back`. -/
noncomputable def selectEntry (fallback : α) (i : ℝ) : List α → (front back : ℝ) → α
  | [], _, _ => fallback
  | x :: xs, front, back => if i = front ∨ i = back then x else selectEntry fallback i xs (front + 1) (back + 1)

attribute [flatten] selectEntry

theorem selectEntry_cases (fallback : α) (i front back : ℝ) :
    (∃ n, ∃ _ : n < xs.length, (i = front + n ∨ i = back + n) ∧ selectEntry fallback i xs front back = xs[n]) ∨
    (∀ n < xs.length, i ≠ front + n ∧ i ≠ back + n) ∧ selectEntry fallback i xs front back = fallback := by
  induction xs generalizing front back with
  | nil => exact .inr ⟨nofun, rfl⟩
  | cons x xs ih =>
    have shift (a : ℝ) (n : Nat) : a + (n + 1 : Nat) = a + 1 + n := by grind only
    have start (a : ℝ) : a + (0 : Nat) = a := Semiring.add_zero a
    rw [selectEntry]
    split
    · exact .inl ⟨0, by simp, by rwa [start, start], rfl⟩
    · rcases ih (front + 1) (back + 1) with ⟨n, h, hi, e⟩ | ⟨none, e⟩
      · exact .inl ⟨n + 1, by simpa, by rwa [shift, shift], e⟩
      · refine .inr ⟨fun n h => ?_, e⟩
        cases n with
        | zero => rwa [start, start, ← _root_.not_or]
        | succ n => simpa only [shift] using none n (by simpa using h)

theorem itemOr_eq_selectEntry (fallback : α) (i : ℝ) :
    itemOr fallback xs i = selectEntry fallback i xs 0 (-len xs) := by
  rcases selectEntry_cases xs fallback i 0 (-len xs) with ⟨n, h, hi, e⟩ | ⟨none, e⟩ <;> rw [e]
  · refine itemOr_of_index _ xs fallback rfl (List.getElem?_eq_getElem h) ?_
    simp only [Real.ofNat_eq_natCast, ← len_eq]
    grind only
  · have beyond (n : Nat) (h : i = 0 + n ∨ i = -len xs + n) : Kernel.nth fallback xs n = fallback := by
      rw [Kernel.nth_eq, List.getD_eq_getElem?_getD, List.getElem?_eq_none]
      · rfl
      · exact Nat.not_lt.1 fun lt => h.elim (none n lt).1 (none n lt).2
    have miss (a : ℝ) (rest : α) (e : rest = fallback) (h : ∀ n : Nat, a = n → i = 0 + n ∨ i = -len xs + n) :
        a.natCases rest (Kernel.nth fallback xs) = fallback := by
      by_cases natural : IsNat a
      · obtain ⟨n, rfl⟩ := natural
        rw [Real.natCases_natCast, beyond n (h n rfl)]
      · rw [Real.natCases_of_not_isNat natural, e]
    exact miss i _ (miss (i + len xs) _ rfl (by grind only)) (by grind only)

@[flatten] theorem itemOr_nil (fallback : α) (i : ℝ) : itemOr fallback [] i = fallback := itemOr_eq_selectEntry ..

@[flatten] theorem itemOr_cons (fallback : α) (i : ℝ) :
    itemOr fallback (x :: xs) i = selectEntry fallback i (x :: xs) 0 (-len (x :: xs)) := itemOr_eq_selectEntry ..

/-! ## Reductions -/

attribute [flatten] sum_nil sum_cons prod_nil prod_cons maximum_single maximum_cons minimum_single
  minimum_cons argmax_single argmax_cons

@[flatten ↓] theorem sumBy_eq_sum (f : α → ℝ) : sumBy xs f = sum (map xs f) := by rw [sumBy_eq, map_eq]

@[flatten] theorem dot_nil (v : List ℝ) : dot [] v = 0 := rfl
@[flatten] theorem dot_nil_right (u : List ℝ) : dot u [] = 0 := by cases u <;> rfl
@[flatten] theorem dot_cons (a b : ℝ) (u v : List ℝ) : dot (a :: u) (b :: v) = a * b + dot u v := rfl

@[flatten ↓] theorem count_eq_sum (p : α → Bool) :
    count xs p = sum (map xs fun x => if p x then 1 else 0) := by
  rw [count_eq]
  induction xs with
  | nil => rfl
  | cons x xs ih =>
    rw [map_cons, sum_cons, ← ih, List.countP_cons, Semiring.natCast_add, Semiring.add_comm]
    cases p x <;> rfl

@[flatten ↓] theorem len_filter (p : α → Bool) : len (filter xs p) = count xs p := by
  rw [len_eq, count_eq, filter_eq, List.countP_eq_length_filter]

@[flatten ↓] theorem sum_map_filter (p : α → Bool) (f : α → ℝ) :
    sum (map (filter xs p) f) = sum (map xs fun x => if p x then f x else 0) := by
  simp only [map_eq, filter_eq, Kernel.sum_filter]

@[flatten ↓] theorem sum_filter (v : List ℝ) (p : ℝ → Bool) :
    sum (filter v p) = sum (map v fun x => if p x then x else 0) := by
  rw [← sum_map_filter, map_eq, List.map_id']

@[flatten ↓] theorem sum_flatMap (f : α → List ℝ) :
    sum (flatMap xs f) = sum (map xs fun x => sum (f x)) := by
  rw [flatMap_eq, map_eq, Kernel.sum_flatMap]

@[flatten ↓] theorem prod_map_filter (p : α → Bool) (f : α → ℝ) :
    prod (map (filter xs p) f) = prod (map xs fun x => if p x then f x else 1) := by
  induction xs with
  | nil => rfl
  | cons x xs ih => grind only [filter_cons, map_cons, prod_cons]

/-! ## Quantifiers over a list -/

section
variable (p : α → Prop) (q : β → Prop)

@[flatten] theorem all_nil : (∀ x ∈ [], p x) ↔ True := by simp
@[flatten] theorem any_nil : (∃ x ∈ [], p x) ↔ False := by simp
@[flatten] theorem all_cons : (∀ a ∈ x :: xs, p a) ↔ p x ∧ ∀ a ∈ xs, p a := by simp
@[flatten] theorem any_cons : (∃ a ∈ x :: xs, p a) ↔ p x ∨ ∃ a ∈ xs, p a := by simp

@[flatten ↓] theorem all_map (f : α → β) : (∀ y ∈ map xs f, q y) ↔ ∀ x ∈ xs, q (f x) := by
  simp [map_eq]

@[flatten ↓] theorem any_map (f : α → β) : (∃ y ∈ map xs f, q y) ↔ ∃ x ∈ xs, q (f x) := by
  grind [map_eq]

@[flatten ↓] theorem all_filter (keep : α → Bool) :
    (∀ x ∈ filter xs keep, p x) ↔ ∀ x ∈ xs, keep x = true → p x := by simp [filter_eq]

@[flatten ↓] theorem any_filter (keep : α → Bool) :
    (∃ x ∈ filter xs keep, p x) ↔ ∃ x ∈ xs, keep x = true ∧ p x := by simp [filter_eq, and_assoc]

@[flatten ↓] theorem all_flatMap (f : α → List β) :
    (∀ y ∈ flatMap xs f, q y) ↔ ∀ x ∈ xs, ∀ y ∈ f x, q y := by grind [flatMap_eq]

@[flatten ↓] theorem any_flatMap (f : α → List β) :
    (∃ y ∈ flatMap xs f, q y) ↔ ∃ x ∈ xs, ∃ y ∈ f x, q y := by grind [flatMap_eq]

end

/-! ## Quantifiers over the lists of one length -/

/-- `p` holds for every list of length `n`, stated with one quantifier for each entry. -/
def AllOfLength (n : Nat) : (List α → Prop) → Prop :=
  n.rec (fun p => p []) fun _ rest p => ∀ x, rest fun xs => p (x :: xs)

/-- `p` holds for some list of length `n`, stated with one quantifier for each entry. -/
def AnyOfLength (n : Nat) : (List α → Prop) → Prop :=
  n.rec (fun p => p []) fun _ rest p => ∃ x, rest fun xs => p (x :: xs)

theorem all_of_length (p : List α → Prop) {size : ℝ} (n : Nat) (h : size = Real.ofNat n) :
    (∀ v, len v = size → p v) = AllOfLength n p := by
  simp only [h, len_eq, Real.ofNat_eq_natCast, Real.natCast_inj]
  clear h
  induction n generalizing p with
  | zero => exact Eq.trans (b := p []) (by simp) rfl
  | succ n ih =>
    show _ = ∀ x, AllOfLength n _
    simp only [← ih]
    exact propext ⟨fun h _ _ e => h _ (congrArg _ e), fun h => fun | _ :: _, e => h _ _ (Nat.succ.inj e)⟩

theorem any_of_length (p : List α → Prop) {size : ℝ} (n : Nat) (h : size = Real.ofNat n) :
    (∃ v, len v = size ∧ p v) = AnyOfLength n p := by
  simp only [h, len_eq, Real.ofNat_eq_natCast, Real.natCast_inj]
  clear h
  induction n generalizing p with
  | zero => exact Eq.trans (b := p []) (by simp) rfl
  | succ n ih =>
    show _ = ∃ x, AnyOfLength n _
    simp only [← ih]
    exact propext ⟨fun | ⟨x :: v, e, h⟩ => ⟨x, v, Nat.succ.inj e, h⟩,
      fun ⟨x, v, e, h⟩ => ⟨x :: v, congrArg _ e, h⟩⟩

@[flatten ↓] theorem all_of_length_and (size : ℝ) (p q : List α → Prop) :
    (∀ v, len v = size ∧ p v → q v) ↔ ∀ v, len v = size → p v → q v := by simp only [and_imp]

end LeanBridge.Flatten
