import LeanBridge.Data.Lists

/-!
# Merge sort

One algorithm sorts lists, builds sets and merges the repeated outcomes of a law. They differ in
`onEq x y rest`, which prepends the result for two elements that compare as equal. Duplicates are
collapsed during each merge, so `n` entries with `k` distinct values cost `n log k`.
-/

namespace LeanBridge
noncomputable section
open Std
variable {α : Type}

namespace Kernel
variable (cmp : α → α → Ordering) (onEq : α → α → List α → List α)

def merge (xs : List α) : List α → List α :=
  xs.rec (fun ys => ys) fun x xs ihx ys =>
    ys.rec (x :: xs) fun y ys ihy =>
      (cmp x y).rec (x :: ihx (y :: ys)) (onEq x y (ihx ys)) (y :: ihy)

/-- Merges adjacent runs. `pending` is an unpaired run. -/
def mergePairs (runs : List (List α)) : (pending : Option (List α)) → List (List α) :=
  runs.rec Option.toList fun run _ rest pending =>
    pending.rec (rest (some run)) fun first => merge cmp onEq first run :: rest none

def mergeRounds (rounds : Nat) : List (List α) → List α :=
  rounds.rec (fun runs => runs.rec [] fun run _ rest => merge cmp onEq run rest)
    fun _ remainingRounds runs => remainingRounds (mergePairs cmp onEq runs none)

def sort (xs : List α) : List α := mergeRounds cmp onEq (Nat.log2 (length xs)) (map xs fun x => [x])

variable {cmp onEq}

theorem merge_nil_right (xs : List α) : merge cmp onEq xs [] = xs := by cases xs <;> rfl

theorem merge_cons_cons (x y : α) (xs ys : List α) :
    merge cmp onEq (x :: xs) (y :: ys) = match cmp x y with
      | .lt => x :: merge cmp onEq xs (y :: ys)
      | .eq => onEq x y (merge cmp onEq xs ys)
      | .gt => y :: merge cmp onEq (x :: xs) ys := by
  show (cmp x y).rec (motive := fun _ => List α) _ _ _ = _
  cases cmp x y <;> rfl

/-- Induction principle: a relation that holds on singletons and is preserved by `merge` relates
each list to its sorted form. -/
theorem sort_induction (R : List α → List α → Prop) (nil : R [] []) (single : ∀ x, R [x] [x])
    (merged : ∀ {xs ys s t}, R xs s → R ys t → R (xs ++ ys) (merge cmp onEq s t)) (xs : List α) :
    R xs (sort cmp onEq xs) := by
  let Runs (xs : List α) (runs : List (List α)) : Prop :=
    ∃ parts : List (List α × List α), (∀ p ∈ parts, R p.1 p.2) ∧ parts.flatMap (·.1) = xs ∧
      parts.map (·.2) = runs
  have cons {xs ys run runs} (h : R xs run) : Runs ys runs → Runs (xs ++ ys) (run :: runs) :=
    fun ⟨parts, all, _, _⟩ => ⟨(xs, run) :: parts, List.forall_mem_cons.2 ⟨h, all⟩, by simp [*]⟩
  have empty : Runs [] [] := ⟨[], nofun, rfl, rfl⟩
  have paired : ∀ parts : List (List α × List α), (∀ p ∈ parts, R p.1 p.2) →
      Runs (parts.flatMap (·.1)) (mergePairs cmp onEq (parts.map (·.2)) none) ∧ ∀ xs run, R xs run →
        Runs (xs ++ parts.flatMap (·.1)) (mergePairs cmp onEq (parts.map (·.2)) (some run)) := by
    intro parts all
    induction parts with
    | nil => exact ⟨empty, fun _ _ h => cons h empty⟩
    | cons p parts ih =>
      have ⟨hp, all⟩ := List.forall_mem_cons.1 all
      refine ⟨(ih all).2 _ _ hp, fun _ _ h => ?_⟩
      rw [List.flatMap_cons, ← List.append_assoc]
      exact cons (merged h hp) (ih all).1
  have rounds (n : Nat) : ∀ runs, Runs xs runs → R xs (mergeRounds cmp onEq n runs) := by
    induction n with
    | succ n ih => exact fun _ ⟨parts, all, h, e⟩ => ih _ (e ▸ h ▸ (paired parts all).1)
    | zero =>
      rintro _ ⟨parts, all, rfl, rfl⟩
      induction parts with
      | nil => exact nil
      | cons p parts ih => exact merged (all p (.head _)) (ih fun q h => all q (.tail _ h))
  refine rounds _ _ ?_
  clear rounds
  induction xs with
  | nil => exact empty
  | cons x xs ih => exact cons (single x) ih

section Fold
variable {γ : Type} (op : γ → γ → γ) [assoc : Associative op] [comm : Commutative op] (unit : γ)
  (unit_op : ∀ c, op unit c = c) (g : α → γ)
  (onEq_fold : ∀ x y rest, cmp x y = .eq → (onEq x y rest).foldr (op ∘ g) unit =
    op (g x) (op (g y) (rest.foldr (op ∘ g) unit)))
include unit_op onEq_fold

theorem foldr_merge (xs ys : List α) : (merge cmp onEq xs ys).foldr (op ∘ g) unit =
    op (xs.foldr (op ∘ g) unit) (ys.foldr (op ∘ g) unit) := by
  induction xs generalizing ys with
  | nil => exact (unit_op _).symm
  | cons x xs ihx =>
    induction ys with
    | nil => rw [merge_nil_right, comm.comm, List.foldr_nil, unit_op]
    | cons y ys ihy =>
      rw [merge_cons_cons]
      split <;> simp only [List.foldr_cons, Function.comp_apply, *] <;> ac_rfl

/-- Sorting preserves every commutative fold that `onEq` preserves. -/
theorem foldr_sort (xs : List α) :
    (sort cmp onEq xs).foldr (op ∘ g) unit = xs.foldr (op ∘ g) unit := by
  refine sort_induction (fun xs s => s.foldr (op ∘ g) unit = xs.foldr (op ∘ g) unit) rfl
    (fun _ => rfl) (fun {xs _ _ _} hs ht => ?_) xs
  rw [foldr_merge op unit unit_op g onEq_fold, hs, ht]
  clear hs
  induction xs with
  | nil => exact unit_op _
  | cons x xs ih => exact (assoc.assoc ..).trans (congrArg _ ih)

end Fold

section Order
variable [TransCmp cmp] {ordered : Ordering → Prop}
  (mem_onEq : ∀ x y rest z, cmp x y = .eq → z ∈ onEq x y rest → cmp z x = .eq ∨ z ∈ rest)
include mem_onEq

theorem forall_mem_merge (a : α) {xs ys : List α} (hx : ∀ z ∈ xs, ordered (cmp a z))
    (hy : ∀ z ∈ ys, ordered (cmp a z)) : ∀ z ∈ merge cmp onEq xs ys, ordered (cmp a z) := by
  induction xs generalizing ys with
  | nil => exact hy
  | cons x xs ihx =>
    have ⟨hx, hxs⟩ := List.forall_mem_cons.1 hx
    induction ys with
    | nil => assumption
    | cons y ys ihy =>
      have ⟨hy', hys⟩ := List.forall_mem_cons.1 hy
      rw [merge_cons_cons]
      split
      · exact List.forall_mem_cons.2 ⟨hx, ihx hxs hy⟩
      · exact fun z hz => (mem_onEq x y _ z ‹_› hz).elim
          (fun h => TransCmp.congr_right h ▸ hx) (ihx hxs hys z)
      · exact List.forall_mem_cons.2 ⟨hy', ihy hys⟩

/-- The result is sorted. `ordered` says whether adjacent elements may be equal. -/
theorem pairwise_sort (less : ordered .lt) (greater : ¬ordered .gt)
    (pairwise_onEq : ∀ x y rest, cmp x y = .eq → (∀ z ∈ rest, ordered (cmp x z)) →
      rest.Pairwise (ordered <| cmp · ·) → (onEq x y rest).Pairwise (ordered <| cmp · ·))
    (xs : List α) : (sort cmp onEq xs).Pairwise (ordered <| cmp · ·) := by
  have below {a b l} (h : cmp a b = .lt) (hl : ∀ z ∈ l, ordered (cmp b z)) : ∀ z ∈ b :: l, ordered (cmp a z) :=
    List.forall_mem_cons.2 ⟨h ▸ less, fun z hz =>
      TransCmp.lt_of_lt_of_isLE h (Ordering.isLE_iff_ne_gt.2 fun e => greater (e ▸ hl z hz)) ▸ less⟩
  refine sort_induction (fun _ s => s.Pairwise (ordered <| cmp · ·)) .nil (by simp) ?_ xs
  intro _ _ s t hs ht
  induction hs generalizing t with
  | nil => exact ht
  | cons hx hs ihx =>
    induction ht with
    | nil => exact .cons hx hs
    | cons hy ht ihy =>
      rw [merge_cons_cons]
      split <;> rename_i h
      · exact .cons (forall_mem_merge mem_onEq _ hx (below h hy)) (ihx (.cons hy ht))
      · exact pairwise_onEq _ _ _ h (forall_mem_merge mem_onEq _ hx fun z hz => TransCmp.congr_left h ▸ hy z hz)
          (ihx ht)
      · exact .cons (forall_mem_merge mem_onEq _ (below (OrientedCmp.lt_of_gt h) hx) hy) ihy

end Order

/-- If equal elements are combined into one, the result is strictly ascending. -/
theorem pairwise_lt_sort [TransCmp cmp] (join : α → α → α) (same : ∀ x y, cmp (join x y) x = .eq)
    (xs : List α) : (sort cmp (fun x y rest => join x y :: rest) xs).Pairwise (cmp · · = .lt) :=
  pairwise_sort (ordered := (· = .lt)) (by grind only [List.mem_cons]) rfl nofun
    (fun x y _ _ bound => .cons fun z hz => TransCmp.lt_of_eq_of_lt (same x y) (bound z hz)) xs

end Kernel

def sorted [Value α] (xs : List α) : List α := Kernel.sort Value.cmp (fun x y rest => x :: y :: rest) xs

def toSet [Value α] (xs : List α) : List α := Kernel.sort Value.cmp (fun x _ rest => x :: rest) xs

end
end LeanBridge
