import LeanBridge.Real.Laws.Order
import LeanBridge.Data.Lemmas.Lists
import LeanBridge.Tactic.Flatten.Attribute

/-!
# Rules of `flatten` for sorting and sets

Symbolic entries are sorted by insertion. The length stays known, and each entry of the result is
a nested term of `min` and `max`, or of `if`s where the entries are not numbers.
-/

namespace LeanBridge.Flatten
noncomputable section
open Std
variable {α β : Type} [Value α] [Value β] (x y : α) (xs ys : List α)

/-- `x` comes strictly before `y`. -/
def Precedes : Prop := Value.cmp x y = .lt

instance : Decidable (Precedes x y) := inferInstanceAs (Decidable (Value.cmp x y = .lt))

@[flatten] theorem precedes_real (a b : ℝ) : Precedes a b ↔ a < b := Real.cmp_eq_lt

@[flatten] theorem precedes_bool (a b : Bool) : Precedes a b ↔ ¬a = true ∧ b = true := by
  revert a b
  decide

@[flatten] theorem precedes_prod (a b : α × β) :
    Precedes a b ↔ Precedes a.1 b.1 ∨ Same a.1 b.1 ∧ Precedes a.2 b.2 := by
  rw [Precedes, Value.cmp_prod]
  exact Ordering.then_eq_lt

@[flatten] theorem precedes_cons :
    Precedes (x :: xs) (y :: ys) ↔ Precedes x y ∨ Same x y ∧ Precedes xs ys := precedes_prod (x, xs) (y, ys)

@[flatten] theorem precedes_nil : Precedes xs [] ↔ False := by cases xs <;> exact iff_false_intro nofun
@[flatten] theorem nil_precedes : Precedes [] (x :: xs) ↔ True := iff_true_intro rfl

attribute [flatten] same_iff_eq

@[flatten low] theorem same_prod (a b : α × β) : Same a b ↔ Same a.1 b.1 ∧ Same a.2 b.2 := by
  rw [Same, Value.cmp_prod]
  exact Ordering.then_eq_eq

@[flatten low] theorem same_cons : Same (x :: xs) (y :: ys) ↔ Same x y ∧ Same xs ys :=
  same_prod (x, xs) (y, ys)

def minValue : α := if Precedes y x then y else x
def maxValue : α := if Precedes y x then x else y

@[flatten] theorem minValue_real (a b : ℝ) : minValue a b = min a b := by grind [minValue, precedes_real]
@[flatten] theorem maxValue_real (a b : ℝ) : maxValue a b = max a b := by grind [maxValue, precedes_real]
@[flatten low] theorem minValue_eq : minValue x y = if Precedes y x then y else x := rfl
@[flatten low] theorem maxValue_eq : maxValue x y = if Precedes y x then x else y := rfl

/-- Inserts `x` into a sorted list. -/
def insert (x : α) : List α → List α
  | [] => [x]
  | y :: ys => minValue x y :: insert (maxValue x y) ys

attribute [flatten] insert

theorem insert_perm : (insert x xs).Perm (x :: xs) := by
  induction xs generalizing x with
  | nil => rfl
  | cons y ys ih =>
    rw [insert, minValue, maxValue]
    split
    · exact ((ih x).cons y).trans (.swap ..)
    · exact (ih y).cons x

abbrev Ascending (xs : List α) : Prop := xs.Pairwise (Value.cmp · · ≠ .gt)

theorem ascending_insert (h : Ascending xs) : Ascending (insert x xs) := by
  induction h generalizing x with
  | nil => exact List.pairwise_singleton ..
  | @cons y ys below _ ih =>
    refine .cons (fun z hz => ?_) (ih _)
    replace hz := List.mem_cons.1 ((insert_perm ..).mem_iff.1 hz)
    rw [minValue, maxValue] at *
    by_cases h : Precedes y x <;> simp only [h, if_true, if_false] at hz ⊢
    · exact hz.elim (fun e => by rw [e, show Value.cmp y x = .lt from h]; nofun) (below z)
    · have : Value.cmp x y ≠ .gt := mt OrientedCmp.lt_of_gt h
      simp only [← Ordering.isLE_iff_ne_gt] at *
      exact hz.elim (· ▸ this) fun hz => TransCmp.isLE_trans this (below z hz)

variable [LawfulEqValue α]

theorem eq_of_ascending {xs ys : List α} : Ascending xs → Ascending ys → xs.Perm ys → xs = ys :=
  List.Perm.eq_of_pairwise fun _ _ _ _ h h' => LawfulEqValue.cmp_eq_iff.1 <|
    OrientedCmp.isLE_antisymm (Ordering.isLE_iff_ne_gt.2 h) (Ordering.isLE_iff_ne_gt.2 h')

@[flatten] theorem sorted_cons : sorted (x :: xs) = insert x (sorted xs) :=
  eq_of_ascending (pairwise_sorted _) (ascending_insert _ _ (pairwise_sorted _)) <|
    (sorted_perm _).trans ((insert_perm ..).trans ((sorted_perm xs).cons x)).symm

@[flatten] theorem toSet_cons :
    toSet (x :: xs) = if x ∈ xs then toSet xs else insert x (toSet xs) := by
  have ascending (l : List α) : Ascending (toSet l) := (pairwise_toSet l).imp fun h => by simp [h]
  have nodup (l : List α) : (toSet l).Nodup :=
    (pairwise_toSet l).imp fun h e => by simp [LawfulEqValue.cmp_eq_iff.2 e] at h
  split
  · refine eq_of_ascending (ascending _) (ascending _) ?_
    exact (List.perm_ext_iff_of_nodup (nodup _) (nodup _)).2 (by grind only [mem_toSet, List.mem_cons])
  · refine eq_of_ascending (ascending _) (ascending_insert _ _ (ascending _))
      (.trans ?_ (insert_perm ..).symm)
    exact (List.perm_ext_iff_of_nodup (nodup _) (List.nodup_cons.2 ⟨mt mem_toSet.1 ‹_›, nodup _⟩)).2
      (by simp [mem_toSet])

attribute [flatten ↓] mem_toSet

@[flatten ↓] theorem all_toSet (p : α → Prop) : (∀ x ∈ toSet xs, p x) ↔ ∀ x ∈ xs, p x := by
  simp only [mem_toSet]

@[flatten ↓] theorem any_toSet (p : α → Prop) : (∃ x ∈ toSet xs, p x) ↔ ∃ x ∈ xs, p x := by
  simp only [mem_toSet]

end
end LeanBridge.Flatten
