import LeanBridge.Data.Lemmas.Laws
import LeanBridge.Data.Packed.Product

/-!
# The lemmas behind `decide_in_stages`

The kernel keeps every intermediate term until a declaration ends. `LeanBridge.Tactic.Stages`
therefore splits a long evaluation into many small theorems, and combines them by the lemmas here.
-/

namespace LeanBridge.Stages
noncomputable section
variable {α β γ : Type}

/-! ## Extracting a value from the kernel -/

/-- A function that makes the kernel evaluate a term and pass the result to a continuation. -/
structure Forcer (α : Type) where
  force : {β : Type} → α → (α → β) → β
  force_eq {β : Type} (a : α) (k : α → β) : force a k = k a

def Forcer.value (α : Type) [Value α] : Forcer α := ⟨Value.force, Value.force_eq⟩

/-- Forces the spine of a list, but not its entries. -/
def Forcer.spine (α : Type) : Forcer (List α) where
  force {β} xs := xs.rec (motive := fun _ => (List α → β) → β) (fun k => k []) fun x _ rest k => rest fun xs => k (x :: xs)
  force_eq xs k := by
    induction xs generalizing k with
    | nil => rfl
    | cons x _ ih => exact ih fun xs => k (x :: xs)

/-- Embeds a value in the type of a hypothesis. -/
inductive Marker (a : α) : Prop

/-- The kernel reduces this to `Marker v → True`, where `v` is the value of `a`. -/
def Forcer.marked (o : Forcer α) (a : α) : Prop := o.force a fun v => Marker v → True

/-- The kernel reduces this to `some v`. The recursor makes it use its cache. -/
def Forcer.result (o : Forcer α) (a : α) : Option α := (o.force a some).rec none some

theorem Forcer.eq_of_result (o : Forcer α) (a v : α) (h : o.result a = some v) : a = v := by
  rw [result, force_eq] at h
  exact Option.some.inj h

theorem eq_True (p : Prop) (dp : Decidable p) (h : decide p = true) : p = True := eq_true (of_decide_eq_true h)

theorem eq_False (p : Prop) (dp : Decidable p) (h : decide p = false) : p = False := eq_false (of_decide_eq_false h)

/-! ## Branches -/

theorem ite_True (p : Prop) (dp : Decidable p) (a b : α) (h : p = True) : ite p a b = a := if_pos (of_eq_true h)
theorem ite_False (p : Prop) (dp : Decidable p) (a b : α) (h : p = False) : ite p a b = b := if_neg (of_eq_false h)
theorem decide_True (p : Prop) (dp : Decidable p) (h : p = True) : decide p = true := decide_eq_true (of_eq_true h)
theorem decide_False (p : Prop) (dp : Decidable p) (h : p = False) : decide p = false := decide_eq_false (of_eq_false h)
theorem rec_True (no yes : α) (b : Bool) (h : (b = true) = True) : (b.rec no yes : α) = yes := by
  cases of_eq_true h; rfl
theorem rec_False (no yes : α) (b : Bool) (h : (b = true) = False) : (b.rec no yes : α) = no := by
  cases Bool.eq_false_iff.2 (of_eq_false h); rfl

/-! ## Laws

These hold by unfolding, but the kernel might unfold the wrong side and so evaluate the whole law. -/

section
variable (P : Law α) (outcomes support expect expectIf hi hs he)
  (h : P = .ofParts outcomes support expect expectIf hi hs he)
include h

theorem support_of_eq : P.support = support := h ▸ rfl
theorem expect_of_eq (f : α → ℝ) : P.expect f = expect f := h ▸ rfl
theorem expectIf_of_eq (p : α → Bool) (f : α → ℝ) : P.expectIf p f = expectIf p f := h ▸ rfl
end

theorem prob_def (P : Law α) (p : α → Bool) : P.prob p = P.expectIf p fun _ => 1 := rfl
theorem hasWidth_def (M : List (List α)) (n : ℝ) : HasWidth M n = ∀ row ∈ M, len row = n := rfl

/-! ## Loops -/

/-- `F` is a list homomorphism, so it can be computed chunk by chunk. -/
structure Fold (F : List α → β) (op : β → β → β) (step : α → β) : Prop where
  append (xs ys : List α) : F (xs ++ ys) = op (F xs) (F ys)
  single (x : α) : F [x] = step x

theorem Fold.comp {F : List β → γ} {op : γ → γ → γ} {step : β → γ} {G : List α → List β} {image : α → List β}
    (f : Fold F op step) (g : Fold G concat image) : Fold (fun xs => F (G xs)) op fun x => F (image x) :=
  ⟨fun xs ys => by rw [g.append, concat_eq, f.append], fun x => by rw [g.single]⟩

theorem Fold.split {F : List α → β} {op step} (f : Fold F op step) (xs init rest : List α) (u w : β)
    (split : xs = init ++ rest) (hu : F init = u) (hw : F rest = w) : F xs = op u w := by
  rw [split, f.append, hu, hw]

theorem Fold.singleton {F : List α → β} {op step} (f : Fold F op step) (xs : List α) (x : α) (h : xs = [x]) :
    F xs = step x := h ▸ f.single x

theorem fold_id (α : Type) : Fold (fun xs : List α => xs) concat fun x => [x] :=
  ⟨fun _ _ => (concat_eq ..).symm, fun _ => rfl⟩

theorem fold_map (f : α → β) : Fold (fun xs => map xs f) concat fun x => [f x] :=
  ⟨fun _ _ => by simp only [map_eq, concat_eq, List.map_append], fun _ => rfl⟩

theorem fold_filter (p : α → Bool) : Fold (fun xs => filter xs p) concat fun x => (p x).rec [] [x] :=
  ⟨fun _ _ => by simp only [filter_eq, concat_eq, List.filter_append], fun _ => rfl⟩

theorem fold_flatMap (f : α → List β) : Fold (fun xs => flatMap xs f) concat f :=
  ⟨fun _ _ => by simp only [flatMap_eq, concat_eq, List.flatMap_append], fun _ => by simp [flatMap_eq]⟩

theorem fold_sumBy (f : α → ℝ) : Fold (fun xs => sumBy xs f) Real.add f :=
  ⟨fun _ _ => by simp only [sumBy_eq, List.map_append, sum_append]; rfl, fun _ => Lean.Grind.Semiring.add_zero _⟩

theorem fold_sum : Fold (fun xs => sum xs) Real.add fun x => x := ⟨sum_append, Lean.Grind.Semiring.add_zero⟩

theorem fold_prod : Fold (fun xs => prod xs) Real.mul fun x => x := ⟨prod_append, Lean.Grind.Semiring.mul_one⟩

theorem fold_len (α : Type) : Fold (fun xs : List α => len xs) Real.add fun _ => 1 :=
  ⟨fun _ _ => by simp only [len_eq, List.length_append]; exact Lean.Grind.Semiring.natCast_add .., fun _ => rfl⟩

theorem fold_count (p : α → Bool) : Fold (fun xs => count xs p) Real.add fun x => (p x).rec 0 1 :=
  ⟨fun _ _ => by simp only [count_eq, List.countP_append]; exact Lean.Grind.Semiring.natCast_add ..,
    fun x => by rw [count_eq, List.countP_singleton]; cases p x <;> rfl⟩

theorem fold_all (p : α → Prop) : Fold (fun xs : List α => ∀ x ∈ xs, p x) And p :=
  ⟨fun _ _ => propext List.forall_mem_append, fun _ => by simp⟩

theorem fold_any (p : α → Prop) : Fold (fun xs : List α => ∃ x ∈ xs, p x) Or p :=
  ⟨fun _ _ => by simp only [List.mem_append, or_and_right, exists_or], fun _ => by simp⟩

def areOrderedIntegers (a m b : ℝ) : Bool := decide (IsInt a ∧ IsInt m ∧ IsInt b ∧ a ≤ m ∧ m ≤ b)

theorem range_split (a m b : ℝ) (h : areOrderedIntegers a m b = true) : range a b = range a m ++ range m b := by
  obtain ⟨⟨a, rfl⟩, ⟨m, rfl⟩, ⟨b, rfl⟩, low, high⟩ := of_decide_eq_true h
  obtain ⟨i, rfl⟩ := Int.le.dest (Real.intCast_le.1 low)
  obtain ⟨j, rfl⟩ := Int.le.dest (Real.intCast_le.1 high)
  rw [range_intCast, range_intCast, range_intCast, show (a + i + j - a).toNat = i + j by omega,
    show (a + i - a).toNat = i by omega, show (a + i + j - (a + i)).toNat = j by omega, List.range_add,
    List.map_append, List.map_map]
  refine congrArg _ (List.map_congr_left fun k _ => ?_)
  simp only [Function.comp, Lean.Grind.Ring.intCast_add, Lean.Grind.Ring.intCast_natCast,
    Lean.Grind.Semiring.natCast_add, Lean.Grind.Semiring.add_assoc]

/-! ## Symbolic partial sums -/

/-- The fixed-point scale, `2 ^ 56`. -/
def fixedPointScale : ℝ := Real.ofNat (nat_lit 72057594037927936)

/-- `x` in fixed point, rounded down. -/
def toFixedPoint (x : ℝ) : ℝ := floor (Real.mul x fixedPointScale)

theorem fract_mem (y : RealModel) : (Interval.pos 0 1 Interval.bias).Contains (y - y.floor) := by
  have := RealModel.floor_eq_iff.1 (rfl : y.floor = _)
  simp only [Interval.Contains, Interval.Between, Interval.dyadic, Int.sub_self, Lean.Grind.Field.zpow_zero,
    RealModel.natCast_zero, RealModel.natCast_one]
  grind only

/-- `x`, given that `toFixedPoint x = n`. The kernel encloses this without evaluating `x`. -/
def approximate (x n : ℝ) : ℝ :=
  Real.div (Real.add n (.ofTerm (.known _ (fun _ => some (.pos 0 1 Interval.bias))
    fun _ _ h => Option.some.inj h ▸ fract_mem (x * fixedPointScale).val))) fixedPointScale

theorem eq_approximate (x n : ℝ) (h : toFixedPoint x = n) : x = approximate x n := by
  have : fixedPointScale.val ≠ 0 := by
    rw [fixedPointScale, Real.ofNat_eq_natCast, Real.val_natCast]
    exact Real.natCast_ne_zero (by decide)
  subst h
  refine Real.ext (.trans ?_ (Real.val_div (floor (x * fixedPointScale) + .ofTerm _) _).symm)
  simp only [Real.val_add, Real.val_floor, Real.val_ofTerm, Term.val, Real.val_mul]
  generalize fixedPointScale.val = u at *
  generalize ((x.val * u).floor : RealModel) = n
  grind only

/-! ## A packed matrix shared between declarations -/

open Packed
variable (M : List (List ℝ))

/-- Tables, identified when they agree on whether they represent `M`. -/
abbrev TableQuot : Type := Quot fun s t : Table => s.Represents (values M) ↔ t.Represents (values M)

def squashedTable : Squash { t : Table // t.Represents (values M) } :=
  Quot.recOnSubsingleton (motive := fun q => q = sequenceRows M → Squash { t : Table // t.Represents (values M) })
    (sequenceRows M)
    (fun rows h => .mk ⟨tableFor rows (nat_lit 192), by
      obtain ⟨other, hsequence, same⟩ := sequence_matrix M
      rw [← same, ← show rows.map (List.map Real.Rep.val) = other.map (List.map Real.Rep.val) from
        congrArg (Quot.lift (List.map (List.map Real.Rep.val)) fun _ _ h => h) (h.trans hsequence)]
      exact tableFor_represents _ _⟩) rfl

def tableOf : TableQuot M :=
  Quot.lift (fun t => Quot.mk _ t.1) (fun s t _ => Quot.sound (iff_of_true s.2 t.2)) (squashedTable M)

def Forcer.table : Forcer (TableQuot M) where
  force q k := Quot.lift (fun t => t.force fun t => k (Quot.mk _ t))
    (fun _ _ h => by rw [Table.force_eq, Table.force_eq]; exact congrArg k (Quot.sound h)) q
  force_eq q _ := by induction q using Quot.ind; exact Table.force_eq ..

theorem represents_of_tableOf (t : Table) (h : tableOf M = Quot.mk _ t) : t.Represents (values M) := by
  obtain ⟨s, e⟩ := Quot.exists_rep (squashedTable M)
  rw [tableOf, ← e] at h
  exact (congrArg (Quot.lift (Table.Represents · (values M)) fun _ _ => propext) h).mp s.2

/-- `matVec M`, computed with a literal table. -/
def matVecWithTable (t : Table) (h : t.Represents (values M)) : List ℝ → List ℝ :=
  productList M (fun v => t.entries (productOfReps M v) v) fun v => by
    rw [productOfReps_eq, Table.entries_eq h]

theorem matVec_eq_matVecWithTable (t : Table) (h : t.Represents (values M)) : matVec M = matVecWithTable M t h :=
  funext fun v => (matVec_eq M v).trans (productList_eq M _ _ v).symm

end
end LeanBridge.Stages
