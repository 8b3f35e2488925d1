import LeanBridge.Data.Value

/-!
# The list primitives, optimized for kernel evaluation

`Spec.Lists` specifies each one. They use recursors directly, so that an entry costs one reduction
step, and they rely on the kernel's cache, which evaluates each distinct term once.
-/

namespace LeanBridge
noncomputable section
variable {α β γ : Type}

/-! ## Building lists -/

def map (xs : List α) (f : α → β) : List β := xs.rec [] fun x _ rest => f x :: rest

/-- The loop body. As a named constant it uses no stack on a long run of rejected entries. -/
def Kernel.filterStep (p : α → Bool) (x : α) (_ rest : List α) : List α := (p x).rec rest (x :: rest)

def filter (xs : List α) (p : α → Bool) : List α := xs.rec [] (Kernel.filterStep p)

def concat (xs ys : List α) : List α := xs.rec ys fun x _ rest => x :: rest

def flatMap (xs : List α) (f : α → List β) : List β := xs.rec [] fun x _ rest => concat (f x) rest

def zipWith (xs : List α) (ys : List β) (f : α → β → γ) : List γ :=
  xs.rec (motive := fun _ => List β → List γ) (fun _ => [])
    (fun x _ rest ys => ys.rec [] fun y ys _ => f x y :: rest ys) ys

def zip (xs : List α) (ys : List β) : List (α × β) := zipWith xs ys Prod.mk

def Kernel.reverseStep (x : α) (_ : List α) (rest : List α → List α) (acc : List α) : List α :=
  rest (x :: acc)

def reversed (xs : List α) : List α :=
  xs.rec (motive := fun _ => List α → List α) (fun acc => acc) Kernel.reverseStep []

def Kernel.transposeAux (row : List α) (rows : List (List α)) : List (List α) :=
  rows.rec (motive := fun _ => List α → List (List α)) (fun row => map row fun x => [x])
    (fun next _ rest row => zipWith row (rest next) List.cons) row

def transpose (M : List (List α)) : List (List α) :=
  M.rec [] fun row rows _ => Kernel.transposeAux row rows

/-- The `n` naturals that end at `last`. Each entry is one subtraction of literals. -/
def Kernel.naturals (last n : Nat) : List ℝ :=
  n.rec [] fun remaining rest => Real.ofNat (Nat.sub last remaining) :: rest

/-- `naturals last 16 ++ rest`, unrolled into a single step. -/
def Kernel.naturalsBlock (rest : List ℝ) (last : Nat) : List ℝ :=
  .ofNat (last.sub (nat_lit 15)) :: .ofNat (last.sub (nat_lit 14)) ::
  .ofNat (last.sub (nat_lit 13)) :: .ofNat (last.sub (nat_lit 12)) ::
  .ofNat (last.sub (nat_lit 11)) :: .ofNat (last.sub (nat_lit 10)) ::
  .ofNat (last.sub (nat_lit 9)) :: .ofNat (last.sub (nat_lit 8)) ::
  .ofNat (last.sub (nat_lit 7)) :: .ofNat (last.sub (nat_lit 6)) ::
  .ofNat (last.sub (nat_lit 5)) :: .ofNat (last.sub (nat_lit 4)) ::
  .ofNat (last.sub (nat_lit 3)) :: .ofNat (last.sub (nat_lit 2)) ::
  .ofNat (last.sub (nat_lit 1)) :: .ofNat (last.sub (nat_lit 0)) :: rest

/-- `naturals last (16 * n) ++ tail`. Ranges with the same start get syntactically equal entries, so
computations on them share the kernel's cache. -/
def Kernel.naturalsBlocks (tail : List ℝ) (last n : Nat) : List ℝ :=
  n.rec tail fun remaining rest =>
    Nat.rec [] (fun last _ => naturalsBlock rest last) (last.sub (remaining.mul (nat_lit 16))).succ

/-- `naturals last n`, built in blocks of 16. -/
def Kernel.naturalsUnrolled (last n : Nat) : List ℝ :=
  naturalsBlocks (naturals last (n.mod (nat_lit 16))) (last.sub (n.mod (nat_lit 16))) (n.div (nat_lit 16))

/-- The `n` consecutive numbers that end at `last`. -/
def Kernel.consecutive (last : ℝ) (n : Nat) : List ℝ :=
  n.rec [] fun remaining rest => Real.sub last (Real.ofNat remaining) :: rest

def Kernel.integers (a b : ℝ) : List ℝ :=
  (floor (-a) - floor (-b)).natCases [] (consecutive (-floor (-b) - 1))

def range (a b : ℝ) : List ℝ :=
  a.natCases (Kernel.integers a b) fun i => b.natCases (Kernel.integers a b) fun j =>
    j.rec [] fun last _ => Kernel.naturalsUnrolled last (Nat.sub j i)

/-! ## Length and entries -/

def Kernel.length (xs : List α) : Nat := xs.rec (nat_lit 0) fun _ _ rest => Nat.succ rest

def len (xs : List α) : ℝ := Real.ofNat (Kernel.length xs)

/-- The kernel caches each `drop xs n`, and `drop xs (n + 1)` is a single step from it. -/
def Kernel.drop (xs : List α) (n : Nat) : List α :=
  n.rec xs fun _ suffix => suffix.rec [] fun _ rest _ => rest

/-- Reduces `xs` to head normal form first, so that different terms for one list share their
`drop`s. -/
def Kernel.nth (fallback : α) (xs : List α) (n : Nat) : α :=
  xs.rec fallback fun x xs _ => n.rec x fun n _ => (drop xs n).rec fallback fun x _ _ => x

def Kernel.nthFromEnd (fallback : α) (xs : List α) (i : ℝ) : α :=
  (Real.add i (len xs)).natCases fallback (nth fallback xs)

/-- Python's `xs[i]`, or `fallback` where that raises an error. -/
def itemOr (fallback : α) (xs : List α) (i : ℝ) : α :=
  i.natCases (Kernel.nthFromEnd fallback xs i) (Kernel.nth fallback xs)

def item [Value α] (xs : List α) (i : ℝ) : α := itemOr Value.default xs i

/-- `i` is a valid index of `xs`, where a negative index counts from the end. -/
def InRange (xs : List α) (i : ℝ) : Prop := IsInt i ∧ -len xs ≤ i ∧ i < len xs

theorem Kernel.length_eq (xs : List α) : length xs = xs.length := by
  induction xs with
  | nil => rfl
  | cons _ _ ih => exact congrArg Nat.succ ih

theorem Kernel.inRange_iff (xs : List α) (i : ℝ) :
    i.natCases (decide (IsInt i ∧ -len xs ≤ i ∧ i < len xs)) (fun n => Nat.ble n.succ (length xs)) ↔
      InRange xs i := by
  by_cases h : IsNat i
  · obtain ⟨n, rfl⟩ := h
    have : -((length xs : Nat) : ℝ) ≤ n := by
      grind only [Real.natCast_nonneg n, Real.natCast_nonneg (length xs)]
    rw [Real.natCases_natCast, Nat.ble_eq, Nat.succ_le_iff, ← Real.natCast_lt]
    exact ⟨fun h => ⟨⟨n, rfl⟩, this, h⟩, (·.2.2)⟩
  · rw [Real.natCases_of_not_isNat h, decide_eq_true_iff, InRange]

instance Decide.inRange (xs : List α) (i : ℝ) : Decidable (InRange xs i) :=
  Real.decideFrom _ _ (Kernel.inRange_iff xs i)

/-- Every row has length `n`. -/
def HasWidth (M : List (List α)) (n : ℝ) : Prop := ∀ row ∈ M, len row = n

def Kernel.widthStep (n : Nat) (row : List α) (_ : List (List α)) (rest : Bool) : Bool :=
  (Nat.beq (length row) n).rec false rest

theorem Kernel.hasWidth_iff (M : List (List α)) (n : ℝ) :
    n.natCases M.isEmpty (fun n => M.rec true (widthStep n)) ↔ HasWidth M n := by
  by_cases h : IsNat n
  · obtain ⟨n, rfl⟩ := h
    rw [Real.natCases_natCast, HasWidth]
    induction M with
    | nil => exact iff_of_true rfl nofun
    | cons row M ih =>
      rw [List.forall_mem_cons, ← ih, len, Real.ofNat_eq_natCast, Real.natCast_inj, ← Nat.beq_eq]
      show widthStep .. = true ↔ _
      rw [widthStep]
      cases Nat.beq (length row) n <;> simp
  · rw [Real.natCases_of_not_isNat h]
    cases M with
    | nil => exact iff_of_true rfl nofun
    | cons row M => exact iff_of_false nofun fun all => h ⟨_, (all row (.head _)).symm⟩

/-- The width is forced to a literal first, so that vectors of equal length share a cache entry. -/
instance Decide.hasWidth (M : List (List α)) (n : ℝ) : Decidable (HasWidth M n) :=
  Real.decideFrom _ _ (Kernel.hasWidth_iff M n)

/-- The indices of Python's slice `start:stop:step` of a list of length `n`. -/
def sliceIndices (n : ℝ) (start stop : Option ℝ) (step : ℝ) : List ℝ :=
  let low : ℝ := if 0 < step then 0 else -1
  let clamp (i : ℝ) := max low (min (low + n) (if i < 0 then i + n else i))
  let first := start.elim (if 0 < step then 0 else n - 1) clamp
  let stop := stop.elim (if 0 < step then n else -1) clamp
  first.force fun first => map (range 0 ((stop - first) / step)) fun k => Real.add first (Real.mul k step)

/-- Python's `xs[start:stop:step]`. -/
def sliceByIndices (xs : List α) (start stop : Option ℝ) (step : ℝ) : List α :=
  flatMap (sliceIndices (len xs) start stop step) (itemOr [] (map xs fun x => [x]))

def Kernel.take (n : Nat) : List α → List α :=
  n.rec (fun _ => []) fun _ rest xs => xs.rec [] fun x xs _ => x :: rest xs

/-- `xs[i:stop]`, or `fallback` if `stop` is not a natural number. -/
def Kernel.sliceContiguous (fallback xs : List α) (stop : Option ℝ) (i : Nat) : List α :=
  stop.rec (drop xs i) fun stop => stop.natCases fallback fun j => take (Nat.sub j i) (drop xs i)

/-- `sliceByIndices`, with a fast path for step 1 and non-negative endpoints. -/
def slice (xs : List α) (start stop : Option ℝ) (step : ℝ) : List α :=
  let fallback := sliceByIndices xs start stop step
  (Real.decEq step (.ofNat (nat_lit 1))).rec (fun _ => fallback) fun _ =>
    start.rec (Kernel.sliceContiguous fallback xs stop (nat_lit 0)) fun i =>
      i.natCases fallback (Kernel.sliceContiguous fallback xs stop)

/-! ## Reductions -/

/-- `sum (map xs f)`, without the intermediate list. -/
def sumBy (xs : List α) (f : α → ℝ) : ℝ := xs.rec 0 fun x _ rest => Real.add (f x) rest

def sum (xs : List ℝ) : ℝ := xs.rec 0 fun x _ rest => Real.add x rest

def prod (xs : List ℝ) : ℝ := xs.rec 1 fun x _ rest => Real.mul x rest

def Kernel.countStep (p : α → Bool) (x : α) (_ : List α) (rest : Nat) : Nat :=
  (p x).rec rest (Nat.succ rest)

def count (xs : List α) (p : α → Bool) : ℝ := Real.ofNat (xs.rec (nat_lit 0) (Kernel.countStep p))

def dot (u v : List ℝ) : ℝ :=
  u.rec (motive := fun _ => List ℝ → ℝ) (fun _ => 0)
    (fun x _ rest v => v.rec 0 fun y v _ => Real.add (Real.mul x y) (rest v)) v

/-- The right fold of a non-empty list by `op`. -/
def Kernel.reduce (op : ℝ → ℝ → ℝ) (xs : List ℝ) : ℝ :=
  xs.rec 0 fun x xs _ =>
    xs.rec (motive := fun _ => ℝ → ℝ) (fun x => x) (fun next _ rest x => op x (rest next)) x

def maximum (xs : List ℝ) : ℝ := Kernel.reduce Real.max xs

def minimum (xs : List ℝ) : ℝ := Kernel.reduce Real.min xs

/-- The maximum of `x :: xs` and its least index. -/
def Kernel.maxWithIndex (x : ℝ) (xs : List ℝ) : ℝ × Nat :=
  xs.rec (motive := fun _ => ℝ → ℝ × Nat) (fun x => (x, nat_lit 0))
    (fun next _ rest x => (rest next).rec fun y i =>
      (Real.decLe y x).rec (fun _ => (y, Nat.succ i)) fun _ => (x, nat_lit 0)) x

def argmax (xs : List ℝ) : ℝ := xs.rec 0 fun x xs _ => Real.ofNat (Kernel.maxWithIndex x xs).2

end
end LeanBridge
