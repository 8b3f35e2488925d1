import LeanBridge.Data.Lemmas.ListHelpers
import LeanBridge.Data.Sort

/-!
# Equations for the list primitives

Each primitive is characterized by core's `List` functions or by its recursion equations.
-/

namespace LeanBridge
open Lean.Grind Std
variable {α β γ : Type}

/-! ## Building lists -/

theorem map_eq (xs : List α) (f : α → β) : map xs f = xs.map f := by
  induction xs with
  | nil => rfl
  | cons x _ ih => exact congrArg (f x :: ·) ih

theorem filter_eq (xs : List α) (p : α → Bool) : filter xs p = xs.filter p := by
  induction xs with
  | nil => rfl
  | cons x xs ih =>
    show Kernel.filterStep p x xs (filter xs p) = _
    rw [Kernel.filterStep, ih, List.filter_cons]
    cases p x <;> rfl

theorem concat_eq (xs ys : List α) : concat xs ys = xs ++ ys := by
  induction xs with
  | nil => rfl
  | cons x _ ih => exact congrArg (x :: ·) ih

theorem flatMap_eq (xs : List α) (f : α → List β) : flatMap xs f = xs.flatMap f := by
  induction xs with
  | nil => rfl
  | cons x _ ih => exact (concat_eq ..).trans (congrArg (f x ++ ·) ih)

theorem zipWith_eq (xs : List α) (ys : List β) (f : α → β → γ) :
    zipWith xs ys f = xs.zipWith f ys := by
  induction xs generalizing ys with
  | nil => rfl
  | cons x _ ih => cases ys with
    | nil => rfl
    | cons y ys => exact congrArg (f x y :: ·) (ih ys)

theorem zip_eq (xs : List α) (ys : List β) : zip xs ys = xs.zip ys := zipWith_eq ..

theorem reversed_eq (xs : List α) : reversed xs = xs.reverse := by
  rw [reversed, List.reverse]
  generalize ([] : List α) = acc
  induction xs generalizing acc with
  | nil => rfl
  | cons x _ ih => exact ih (x :: acc)

theorem transpose_nil : transpose ([] : List (List α)) = [] := rfl

theorem transpose_single (row : List α) : transpose [row] = map row fun x => [x] := rfl

/-- The first row supplies the first entry of each column. -/
theorem transpose_cons (row next : List α) (M : List (List α)) :
    transpose (row :: next :: M) = zipWith row (transpose (next :: M)) List.cons := rfl

/-- `range a b` lists `a`, `a + 1`, … up to `b - 1`. -/
theorem range_intCast (a b : Int) :
    range a b = (List.range (b - a).toNat).map fun k : Nat => (a : ℝ) + k := by
  rw [Kernel.range_eq_integers, Kernel.integers_intCast]

/-- Non-integer endpoints are rounded up. -/
theorem range_eq_range_ceil (a b : ℝ) : range a b = range (-floor (-a)) (-floor (-b)) := by
  have floor_floor (x : ℝ) : floor (- -floor x) = floor x := by
    rw [Real.floor_eq_toInt x, ← Ring.intCast_neg, Kernel.floor_neg_intCast, ← Ring.intCast_neg, Int.neg_neg]
  simp only [Kernel.range_eq_integers, Kernel.integers, floor_floor]

theorem range_of_le {a b : ℝ} (ha : IsInt a) (hb : IsInt b) (h : b ≤ a) : range a b = [] := by
  obtain ⟨⟨a, rfl⟩, b, rfl⟩ := And.intro ha hb
  rw [range_intCast, Int.toNat_of_nonpos (Int.sub_nonpos_of_le (Real.intCast_le.1 h))]
  rfl

theorem range_add_one {a b : ℝ} (ha : IsInt a) (hb : IsInt b) (h : a ≤ b) :
    range a (b + 1) = range a b ++ [b] := by
  obtain ⟨⟨a, rfl⟩, b, rfl⟩ := And.intro ha hb
  obtain ⟨n, rfl⟩ := Int.le.dest (Real.intCast_le.1 h)
  rw [← Ring.intCast_one, ← Ring.intCast_add, range_intCast, range_intCast,
    show (a + n + 1 - a).toNat = n + 1 by omega, show (a + n - a).toNat = n by omega,
    List.range_succ, List.map_append, Ring.intCast_add, Ring.intCast_natCast]
  rfl

theorem mem_range {a b x : ℝ} (ha : IsInt a) (hb : IsInt b) :
    x ∈ range a b ↔ IsInt x ∧ a ≤ x ∧ x < b := by
  obtain ⟨⟨a, rfl⟩, b, rfl⟩ := And.intro ha hb
  have cast (k : Nat) : (a : ℝ) + k = (a + k : Int) := (Ring.intCast_add a k).symm
  simp only [range_intCast, List.mem_map, List.mem_range, cast]
  constructor
  · rintro ⟨k, _, rfl⟩
    exact ⟨⟨_, rfl⟩, Real.intCast_le.2 (by omega), Real.intCast_lt.2 (by omega)⟩
  · rintro ⟨⟨x, rfl⟩, low, high⟩
    rw [Real.intCast_le] at low
    rw [Real.intCast_lt] at high
    exact ⟨(x - a).toNat, by omega, congrArg _ (by omega)⟩

/-! ## Length and entries -/

theorem len_eq (xs : List α) : len xs = xs.length := congrArg Real.ofNat (Kernel.length_eq xs)

theorem itemOr_natCast (fallback : α) (xs : List α) (n : Nat) : itemOr fallback xs n = xs.getD n fallback := by
  rw [itemOr, Real.natCases_natCast, Kernel.nth_eq]

/-- A negative index counts from the end. -/
theorem itemOr_sub_len (fallback : α) {xs : List α} {n : Nat} (h : n < xs.length) :
    itemOr fallback xs (n - len xs) = xs[n] := by
  rw [itemOr, Real.natCases_of_not_isNat, Kernel.nthFromEnd,
    show Real.add (n - len xs) (len xs) = n from AddCommGroup.sub_add_cancel, Real.natCases_natCast,
    Kernel.nth_eq, List.getElem_eq_getD]
  intro ⟨k, hk⟩
  have : (n : ℝ) = (k + xs.length : Nat) := by rw [Semiring.natCast_add, ← hk, len_eq]; grind only
  have := Real.natCast_inj.1 this
  omega

theorem item_natCast [Value α] {xs : List α} {n : Nat} (h : n < xs.length) : item xs n = xs[n] := by
  rw [item, itemOr_natCast, List.getElem_eq_getD]

theorem item_sub_len [Value α] {xs : List α} {n : Nat} (h : n < xs.length) :
    item xs (n - len xs) = xs[n] := itemOr_sub_len _ h

theorem present_some [Value α] (a : α) : present (some a) = a := rfl

/-! ## Reductions -/

theorem sum_nil : sum [] = 0 := rfl

theorem sum_cons (x : ℝ) (xs : List ℝ) : sum (x :: xs) = x + sum xs := rfl

theorem sum_append (xs ys : List ℝ) : sum (xs ++ ys) = sum xs + sum ys := by
  induction xs <;> simp only [List.nil_append, List.cons_append, sum_nil, sum_cons] <;> grind only

theorem sumBy_eq (xs : List α) (f : α → ℝ) : sumBy xs f = sum (xs.map f) := by
  induction xs with
  | nil => rfl
  | cons x _ ih => exact congrArg (f x + ·) ih

theorem prod_nil : prod [] = 1 := rfl

theorem prod_cons (x : ℝ) (xs : List ℝ) : prod (x :: xs) = x * prod xs := rfl

theorem prod_append (xs ys : List ℝ) : prod (xs ++ ys) = prod xs * prod ys := by
  induction xs <;> simp only [List.nil_append, List.cons_append, prod_nil, prod_cons] <;> grind only

theorem count_eq (xs : List α) (p : α → Bool) : count xs p = xs.countP p := by
  refine congrArg Real.ofNat ?_
  induction xs with
  | nil => rfl
  | cons x xs ih =>
    rw [List.countP_cons, ← ih]
    show Kernel.countStep .. = _
    rw [Kernel.countStep]
    cases p x <;> rfl

theorem dot_eq (u v : List ℝ) : dot u v = sum (u.zipWith (· * ·) v) := by
  induction u generalizing v with
  | nil => rfl
  | cons x _ ih => cases v with
    | nil => rfl
    | cons y v => exact congrArg (x * y + ·) (ih v)

theorem maximum_single (x : ℝ) : maximum [x] = x := rfl

theorem maximum_cons (x y : ℝ) (xs : List ℝ) : maximum (x :: y :: xs) = max x (maximum (y :: xs)) := rfl

theorem minimum_single (x : ℝ) : minimum [x] = x := rfl

theorem minimum_cons (x y : ℝ) (xs : List ℝ) : minimum (x :: y :: xs) = min x (minimum (y :: xs)) := rfl

theorem argmax_single (x : ℝ) : argmax [x] = 0 := rfl

/-- `argmax` is the least index of a maximum. -/
theorem argmax_cons (x y : ℝ) (xs : List ℝ) :
    argmax (x :: y :: xs) = if maximum (y :: xs) ≤ x then 0 else argmax (y :: xs) + 1 := by
  show ((Kernel.maxWithIndex x (y :: xs)).2 : ℝ) = _
  rw [Kernel.maxWithIndex_cons, Kernel.maxWithIndex_fst]
  split
  · rfl
  · exact Semiring.natCast_succ _

/-! ## Sorting -/

variable [Value α]

/-- `sorted xs` is a permutation of `xs`. -/
theorem sorted_perm (xs : List α) : (sorted xs).Perm xs := by
  classical
  have count (a : α) (l : List α) : l.count a = l.foldr ((· + ·) ∘ fun x => [x].count a) 0 := by
    induction l with
    | nil => rfl
    | cons x l ih => exact (List.count_append (l₁ := [x])).trans (congrArg _ ih)
  refine List.perm_iff_count.2 fun a => ?_
  rw [count, count]
  exact Kernel.foldr_sort _ 0 Nat.zero_add _ (fun _ _ _ _ => rfl) xs

/-- `sorted xs` is in ascending order. -/
theorem pairwise_sorted (xs : List α) : (sorted xs).Pairwise (Value.cmp · · ≠ .gt) := by
  refine Kernel.pairwise_sort (ordered := (· ≠ .gt)) ?_ nofun (· rfl) ?_ xs
  · intro x y rest z h
    have : Value.cmp x x = .eq := ReflCmp.compare_self
    grind only [List.mem_cons, OrientedCmp.eq_symm h]
  · intro x y rest h bound ordered
    exact .cons (List.forall_mem_cons.2 ⟨h ▸ nofun, bound⟩)
      (.cons (fun z hz => TransCmp.congr_left h ▸ bound z hz) ordered)

/-- `toSet xs` has the same elements as `xs`, up to `Same`. -/
theorem exists_same_toSet (a : α) (xs : List α) : (∃ x ∈ toSet xs, Same a x) ↔ ∃ x ∈ xs, Same a x := by
  have any (l : List α) : (∃ x ∈ l, Same a x) = l.foldr (Or ∘ Same a) False := by
    induction l <;> simp [*]
  rw [any, any, toSet, Kernel.foldr_sort Or False false_or]
  intro x y rest h
  simp [Same, TransCmp.congr_right h]

theorem mem_toSet [LawfulEqValue α] {a : α} {xs : List α} : a ∈ toSet xs ↔ a ∈ xs := by
  simpa [same_iff_eq] using exists_same_toSet a xs

/-- `toSet xs` is in strictly ascending order. -/
theorem pairwise_toSet (xs : List α) : (toSet xs).Pairwise (Value.cmp · · = .lt) :=
  Kernel.pairwise_lt_sort (cmp := Value.cmp) (fun x _ => x) (fun _ _ => ReflCmp.compare_self) xs

end LeanBridge
