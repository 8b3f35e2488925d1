import LeanBridge.Interval.Estimate
import LeanBridge.Data.Packed.Vector
import LeanBridge.Data.Lemmas.Lists

/-!
# A matrix times a vector

`matVec M v` is the list of dot products (`matVec_eq`). Where all entries are fractions, the kernel
computes it with the packed table of `M`, which stays cached for the next vector. A product
then costs steps in proportion to the rows plus the columns, and not to the entries.
-/

namespace LeanBridge.Packed
noncomputable section
open Real

/-! ## From numbers to their representations -/

/-- The quotient by the kernel of `denote`. `ℝ` is `QuotBy Rep.val`. -/
abbrev QuotBy {α γ : Type} (denote : α → γ) : Type := Quot fun a b => denote a = denote b

section
variable {α γ : Type} (denote : α → γ)

def consQuot : QuotBy denote → QuotBy (List.map denote) → QuotBy (List.map denote) :=
  Quot.lift (fun x => Quot.lift (fun xs => Quot.mk _ (x :: xs))
      fun _ _ h => Quot.sound (congrArg (denote x :: ·) h))
    fun _ _ h => funext <| Quot.ind fun xs => Quot.sound (congrArg (· :: xs.map denote) h)

def sequence (xs : List (QuotBy denote)) : QuotBy (List.map denote) :=
  xs.rec (Quot.mk _ []) fun x _ rest => consQuot denote x rest

theorem sequence_mk (xs : List α) : sequence denote (xs.map (Quot.mk _)) = Quot.mk _ xs := by
  induction xs with
  | nil => rfl
  | cons x _ ih => exact congrArg (consQuot denote (Quot.mk _ x)) ih

end

theorem exists_eq_map {α β : Type} {f : α → β} (surjective : ∀ b, ∃ a, f a = b) (bs : List β) :
    ∃ as : List α, as.map f = bs := by
  induction bs with
  | nil => exact ⟨[], rfl⟩
  | cons b _ ih => exact ih.elim fun as h => (surjective b).elim fun a e => ⟨a :: as, by rw [← h, ← e]; rfl⟩

def sequenceRows (M : List (List ℝ)) : QuotBy (List.map (List.map Rep.val)) :=
  sequence (List.map Rep.val) (map M (sequence Rep.val))

/-- The values of the entries. -/
def values (M : List (List ℝ)) : List (List RealModel) := M.map (List.map val)

theorem sequence_vector (v : List ℝ) : ∃ xs, sequence Rep.val v = Quot.mk _ xs ∧ xs.map Rep.val = v.map val := by
  obtain ⟨xs, rfl⟩ := exists_eq_map Quot.exists_rep v
  exact ⟨xs, sequence_mk Rep.val xs, (List.map_map (f := Real.mk) (g := val)).symm⟩

theorem sequence_matrix (M : List (List ℝ)) :
    ∃ rows, sequenceRows M = Quot.mk _ rows ∧ rows.map (List.map Rep.val) = values M := by
  induction M with
  | nil => exact ⟨[], rfl, rfl⟩
  | cons row M ih =>
    obtain ⟨⟨xs, hx, vx⟩, rows, h, v⟩ := And.intro (sequence_vector row) ih
    refine ⟨xs :: rows, ?_, by rw [List.map_cons, vx, v]; rfl⟩
    show consQuot _ (sequence Rep.val row) (sequenceRows M) = _
    rw [hx, h]
    rfl

/-! ## Entries of the product -/

/-- The entries of a product by index. Not a `structure`, so that the kernel caches `e.1`. -/
inductive Entries
  | mk (get : Nat → ℝ)

/-- The specification of the product's entries. -/
def product (A : List (List RealModel)) (x : List RealModel) : Entries := ⟨fun i => ofModel (modelDot (A.getD i []) x)⟩

theorem val_dot (u v : List ℝ) : (dot u v).val = modelDot (u.map val) (v.map val) := by
  induction u generalizing v with
  | nil => exact val_ofNat 0
  | cons a u ih => cases v with
    | nil => exact val_ofNat 0
    | cons x v => exact (val_add (a * x) (dot u v)).trans (by rw [val_mul, ih]; rfl)

theorem product_get (M : List (List ℝ)) (v : List ℝ) (i : Nat) :
    (product (values M) (v.map val)).1 i = dot (M.getD i []) v := by
  refine ext (.trans ?_ (val_dot ..).symm)
  simp only [product, val_ofModel, values, List.getD_eq_getElem?_getD, List.getElem?_map]
  cases M[i]? <;> rfl

/-- One dot product for each row. -/
def productByRows (M : List (List ℝ)) (xs : List Rep) : Entries :=
  ⟨fun i => dot (Kernel.nth [] M i) (map xs Real.mk)⟩

theorem productByRows_eq (M : List (List ℝ)) (xs : List Rep) :
    productByRows M xs = product (values M) (xs.map Rep.val) :=
  congrArg Entries.mk <| funext fun i => by
    rw [Kernel.nth_eq, ← product_get, map_eq, List.map_map]
    rfl

/-- The entries by the table if `v` is within its capacity, and otherwise `fallback`. -/
def Table.entries (t : Table) (fallback : Entries) (v : Vector) : Entries :=
  Bool.rec fallback ⟨t.mulPrepared v⟩ (v.2.within t.2)

theorem Table.entries_eq {t : Table} {A : List (List RealModel)} (represents : t.Represents A) (v : Vector) :
    t.entries (product A (v.1.map Rep.val)) v = product A (v.1.map Rep.val) :=
  bool_rec_eq (fun _ => rfl) fun capacity => congrArg Entries.mk <| funext fun i =>
    eq_ofModel (t.mulPrepared_eq v ▸ represents v.1 i (v.4.1 ▸ capacity))

/-- Forces each field to a literal, so that the table is cached and can be stored in a
declaration. -/
def Table.force {β : Type} (t : Table) (k : Table → β) : β :=
  forceNat t.1 fun den => forceNat t.2 fun capacity => forceNat t.3 fun half => forceNat t.4 fun slot =>
    t.5.rec (motive := fun _ => (List Nat → β) → β) (fun k => k [])
      (fun c _ rest k => forceNat c fun c => rest fun cs => k (c :: cs)) fun cs => k ⟨den, capacity, half, slot, cs⟩

theorem Table.force_eq {β : Type} (t : Table) (k : Table → β) : t.force k = k t := by
  obtain ⟨den, capacity, half, slot, cs⟩ := t
  suffices ∀ k : List Nat → β, cs.rec (motive := fun _ => (List Nat → β) → β) (fun k => k [])
      (fun c _ rest k => forceNat c fun c => rest fun cs => k (c :: cs)) k = k cs from this _
  induction cs with
  | nil => exact fun _ => rfl
  | cons c _ ih => exact fun k => ih fun cs => k (c :: cs)

/-- The table of capacity zero. -/
def Table.none : Table := ⟨nat_lit 0, nat_lit 0, nat_lit 0, nat_lit 0, []⟩

/-- The approximate bit length of an extent's product, or 0 above 4096 bits, where packing gains
little. -/
@[irreducible] def Extent.bits (e : Extent) : Nat :=
  Bool.rec (Estimate.size (e.1.mul e.2)) (nat_lit 0) (Nat.ble (Nat.pow 2 4096) (e.1.mul e.2))

def tableFor (rows : List (List Rep)) (vectorBits : Nat) : Table :=
  forceNat (matrixExtent rows).bits fun bits =>
    Bool.rec .none (table rows bits vectorBits) ((matrixExtent rows).within (Nat.pow 2 bits))

theorem tableFor_represents (rows : List (List Rep)) (vectorBits : Nat) :
    (tableFor rows vectorBits).Represents (rows.map (List.map Rep.val)) := by
  unfold tableFor
  generalize (matrixExtent rows).bits = bits
  rw [forceNat_eq]
  cases fits : (matrixExtent rows).within (Nat.pow 2 bits)
  · exact fun _ _ capacity => absurd (Extent.within_iff.1 capacity).2 (Nat.not_lt_zero _)
  · exact table_represents vectorBits fits

/-- The capacity is rounded up to a multiple of 128 bits, so that many vectors share one table. -/
def productByTable (v : Vector) (rows : List (List Rep)) : Entries :=
  forceNat ((v.2.bits.div (nat_lit 128)).succ.mul (nat_lit 128)) fun vectorBits =>
    (tableFor rows vectorBits).entries (productByRows (map rows fun row => map row Real.mk) v.1) v

theorem productByTable_eq (v : Vector) (rows : List (List Rep)) :
    productByTable v rows = product (rows.map (List.map Rep.val)) (v.1.map Rep.val) := by
  have same : values (map rows fun row => map row Real.mk) = rows.map (List.map Rep.val) := by
    simp only [values, map_eq, List.map_map, Function.comp_def, val_mk]
  unfold productByTable
  rw [forceNat_eq, productByRows_eq, same, Table.entries_eq (tableFor_represents _ _)]

def productOfReps (M : List (List ℝ)) (v : Vector) : Entries :=
  Bool.rec
    (Quot.lift (productByTable v) (fun _ _ h => by rw [productByTable_eq, productByTable_eq, h]) (sequenceRows M))
    (productByRows M v.1) (v.2.bits.beq (nat_lit 0))

theorem productOfReps_eq (M : List (List ℝ)) (v : Vector) :
    productOfReps M v = product (values M) (v.1.map Rep.val) := by
  unfold productOfReps
  generalize v.2.bits = bits
  refine bool_rec_eq (fun _ => ?_) fun _ => productByRows_eq M v.1
  obtain ⟨rows, hsequence, same⟩ := sequence_matrix M
  rw [hsequence, ← same]
  exact productByTable_eq v rows

/-! ## The product as a list -/

variable (M : List (List ℝ))

/-- The `n` entries that end at index `last`. The length is known before any entry is computed. -/
def Entries.list (e : Entries) (last n : Nat) : List ℝ :=
  n.rec [] fun remaining rest => e.1 (last.sub remaining) :: rest

theorem Entries.list_eq (e : Entries) (first n : Nat) :
    e.list (first + n - 1) n = (List.range' first n).map e.1 := by
  induction n generalizing first with
  | zero => rfl
  | succ n ih =>
    show e.1 (first + (n + 1) - 1 - n) :: e.list _ n = _
    rw [show first + (n + 1) - 1 = first + 1 + n - 1 by omega, ih, show first + 1 + n - 1 - n = first by omega]
    rfl

/-- The product of `M` and `v`, by a method on representations. -/
def productList (method : Vector → Entries) (h : ∀ u, method u = product (values M) (u.1.map Rep.val))
    (v : List ℝ) : List ℝ :=
  Nat.rec [] (fun last _ => Entries.list
    (Quot.lift method (fun a b same => by rw [h, h, show _ = _ from same]) (prepareVector v)) last last.succ)
      (Kernel.length M)

theorem productList_eq (method h) (v : List ℝ) : productList M method h v = map M fun row => dot row v := by
  obtain ⟨u, hsequence, same⟩ := prepareVector_spec v
  have : productList M method h v = (method u).list (0 + M.length - 1) M.length := by
    rw [productList, hsequence, Kernel.length_eq, Nat.zero_add]
    cases M <;> rfl
  rw [this, Entries.list_eq, h, same, map_eq]
  refine List.ext_getElem (by simp) fun i _ h => ?_
  rw [List.getElem_map, List.getElem_map, product_get, List.getElem_range', Nat.one_mul, Nat.zero_add,
    List.getElem_eq_getD]

/-- Packing gains nothing for a few rows, and its memory is quadratic in the number of rows. -/
def shouldPack (rows : Nat) : Bool := Bool.rec (rows.ble (nat_lit 512)) false (rows.ble (nat_lit 3))

end
end LeanBridge.Packed

namespace LeanBridge
open Packed

/-- The matrix `M` times the vector `v`. -/
noncomputable def matVec (M : List (List ℝ)) (v : List ℝ) : List ℝ :=
  Bool.rec (map M fun row => dot row v) (productList M (productOfReps M) (productOfReps_eq M) v)
    (shouldPack (Kernel.length M))

theorem matVec_eq (M : List (List ℝ)) (v : List ℝ) : matVec M v = map M fun row => dot row v :=
  Real.bool_rec_eq (fun _ => rfl) fun _ => productList_eq ..

end LeanBridge
