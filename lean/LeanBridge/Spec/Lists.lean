import LeanBridge.Data.Packed.Product

/-!
# Specification of the list primitives

Each primitive is determined by an equation with core's `List` functions, or by its recursion
equations. Cases that are not covered, such as `maximum []`, are junk values.
-/

namespace LeanBridge.Spec

structure ListConstruction : Prop where
  map_eq {α β : Type} (xs : List α) (f : α → β) : map xs f = xs.map f
  filter_eq {α : Type} (xs : List α) (p : α → Bool) : filter xs p = xs.filter p
  concat_eq {α : Type} (xs ys : List α) : concat xs ys = xs ++ ys
  flatMap_eq {α β : Type} (xs : List α) (f : α → List β) : flatMap xs f = xs.flatMap f
  zipWith_eq {α β γ : Type} (xs : List α) (ys : List β) (f : α → β → γ) :
    zipWith xs ys f = xs.zipWith f ys
  zip_eq {α β : Type} (xs : List α) (ys : List β) : zip xs ys = xs.zip ys
  reversed_eq {α : Type} (xs : List α) : reversed xs = xs.reverse
  transpose_nil {α : Type} : transpose ([] : List (List α)) = []
  transpose_singleton {α : Type} (row : List α) : transpose [row] = map row fun x => [x]
  transpose_cons {α : Type} (row next : List α) (M : List (List α)) :
    transpose (row :: next :: M) = zipWith row (transpose (next :: M)) List.cons
  range_intCast (a b : Int) : range a b = (List.range (b - a).toNat).map fun k : Nat => (a : ℝ) + k
  /-- Non-integer endpoints are rounded up. -/
  range_eq_range_ceil (a b : ℝ) : range a b = range (-floor (-a)) (-floor (-b))

/-- The indices of Python's slice `start:stop:step` of a list of length `n`. -/
noncomputable def pythonSliceIndices (n : ℝ) (start stop : Option ℝ) (step : ℝ) : List ℝ :=
  let low : ℝ := if 0 < step then 0 else -1
  let clamp (i : ℝ) := max low (min (low + n) (if i < 0 then i + n else i))
  let first := start.elim (if 0 < step then 0 else n - 1) clamp
  let stop := stop.elim (if 0 < step then n else -1) clamp
  map (range 0 ((stop - first) / step)) fun k => first + k * step

structure ListIndexing : Prop where
  len_eq {α : Type} (xs : List α) : len xs = xs.length
  inRange_iff {α : Type} (xs : List α) (i : ℝ) : InRange xs i ↔ IsInt i ∧ -len xs ≤ i ∧ i < len xs
  hasWidth_iff {α : Type} (M : List (List α)) (n : ℝ) : HasWidth M n ↔ ∀ row ∈ M, len row = n
  itemOr_natCast {α : Type} (fallback : α) (xs : List α) (n : Nat) :
    itemOr fallback xs n = xs.getD n fallback
  /-- A negative index counts from the end. -/
  itemOr_sub_len {α : Type} (fallback : α) (xs : List α) (n : Nat) (h : n < xs.length) :
    itemOr fallback xs (n - len xs) = xs[n]
  item_eq {α : Type} [Value α] (xs : List α) (i : ℝ) : item xs i = itemOr Value.default xs i
  slice_eq {α : Type} (xs : List α) (start stop : Option ℝ) (step : ℝ) :
    slice xs start stop step =
      flatMap (pythonSliceIndices (len xs) start stop step) (itemOr [] (map xs fun x => [x]))

structure ListReductions : Prop where
  sum_eq (xs : List ℝ) : sum xs = xs.foldr (· + ·) 0
  sumBy_eq {α : Type} (xs : List α) (f : α → ℝ) : sumBy xs f = sum (xs.map f)
  prod_eq (xs : List ℝ) : prod xs = xs.foldr (· * ·) 1
  count_eq {α : Type} (xs : List α) (p : α → Bool) : count xs p = xs.countP p
  dot_eq (u v : List ℝ) : dot u v = sum (u.zipWith (· * ·) v)
  /-- A matrix is a list of rows. -/
  matVec_eq (M : List (List ℝ)) (v : List ℝ) : matVec M v = map M fun row => dot row v
  maximum_singleton (x : ℝ) : maximum [x] = x
  maximum_cons (x y : ℝ) (xs : List ℝ) : maximum (x :: y :: xs) = max x (maximum (y :: xs))
  minimum_singleton (x : ℝ) : minimum [x] = x
  minimum_cons (x y : ℝ) (xs : List ℝ) : minimum (x :: y :: xs) = min x (minimum (y :: xs))
  argmax_singleton (x : ℝ) : argmax [x] = 0
  /-- `argmax` is the least index of a maximum. -/
  argmax_cons (x y : ℝ) (xs : List ℝ) :
    argmax (x :: y :: xs) = if maximum (y :: xs) ≤ x then 0 else argmax (y :: xs) + 1

structure Sorting : Prop where
  sorted_perm {α : Type} [Value α] (xs : List α) : (sorted xs).Perm xs
  pairwise_sorted {α : Type} [Value α] (xs : List α) : (sorted xs).Pairwise (Value.cmp · · ≠ .gt)
  /-- `toSet xs` has the same elements as `xs`, up to `Same`. -/
  exists_same_toSet {α : Type} [Value α] (a : α) (xs : List α) :
    (∃ x ∈ toSet xs, Same a x) ↔ ∃ x ∈ xs, Same a x
  pairwise_toSet {α : Type} [Value α] (xs : List α) : (toSet xs).Pairwise (Value.cmp · · = .lt)

end LeanBridge.Spec
