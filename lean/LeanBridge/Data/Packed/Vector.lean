import LeanBridge.Data.Packed.Table

/-!
# A vector, preprocessed in one pass

A step along a `List` costs the kernel as much as a dozen operations on naturals. So the single pass
that extracts the representations of a vector's entries also computes all that a product needs.
-/

namespace LeanBridge.Packed
noncomputable section
open Real

/-- A list of naturals. With no type parameter, a step along it costs half as much. -/
inductive Naturals
  | nil
  | cons (head : Nat) (tail : Naturals)

def Naturals.ofList (ns : List Nat) : Naturals := ns.rec .nil fun n _ rest => .cons n rest

/-- `e` is the extent of `xs`, and `combined` is the linear combination with coefficients `xs`. -/
def IsPrepared (xs : List Rep) (e : Extent) (combined : (Rep → Nat) → Naturals → Nat) : Prop :=
  e = extent .empty xs ∧ ∀ encode cs, combined encode (.ofList cs) = combine encode xs cs

/-- Fractions with their precomputed data. Not a `structure`, so that its projections are
primitive. -/
inductive Vector
  | mk (xs : List Rep) (extent : Extent) (combined : (Rep → Nat) → Naturals → Nat)
      (valid : IsPrepared xs extent combined)

def Vector.nil : Vector := ⟨[], .empty, fun _ _ => nat_lit 0, rfl, fun _ _ => rfl⟩

def Vector.combineCons (x : Rep) (v : Vector) (encode : Rep → Nat) : Naturals → Nat :=
  Naturals.rec (nat_lit 0) fun c cs _ => Nat.add (Nat.mul (encode x) c) (v.3 encode cs)

theorem Vector.isPrepared_cons (x : Rep) (v : Vector) : IsPrepared (x :: v.1) (v.2.insert x) (v.combineCons x) :=
  ⟨congrArg (Extent.insert · x) v.4.1, fun encode cs => by
    cases cs with
    | nil => rfl
    | cons c cs => exact congrArg (encode x * c + ·) (v.4.2 encode cs)⟩

def Vector.SameValues (u v : Vector) : Prop := u.1.map Rep.val = v.1.map Rep.val

/-- A `Vector`, up to the representation of its entries. -/
def VectorQuot : Type := Quot Vector.SameValues

def Vector.cons (x : Rep) (v : Vector) : VectorQuot :=
  Quot.mk _ ⟨x :: v.1, v.2.insert x, v.combineCons x, v.isPrepared_cons x⟩

theorem Vector.cons_right (x : Rep) (u v : Vector) (h : u.SameValues v) : u.cons x = v.cons x :=
  Quot.sound (congrArg (x.val :: ·) h)

theorem Vector.cons_left (x y : Rep) (h : x.Equiv y) :
    Quot.lift (cons x) (cons_right x) = Quot.lift (cons y) (cons_right y) :=
  funext <| Quot.ind fun v => Quot.sound (congrArg (· :: v.1.map Rep.val) h)

def prepareVector (v : List ℝ) : VectorQuot :=
  v.rec (Quot.mk _ .nil) fun x _ rest =>
    Quot.lift (fun x => Quot.lift (Vector.cons x) (Vector.cons_right x)) Vector.cons_left x rest

theorem prepareVector_spec (v : List ℝ) :
    ∃ u : Vector, prepareVector v = Quot.mk _ u ∧ u.1.map Rep.val = v.map val := by
  induction v with
  | nil => exact ⟨.nil, rfl, rfl⟩
  | cons x v ih =>
    obtain ⟨⟨u, hquot, same⟩, x, rfl⟩ := And.intro ih (Quot.exists_rep x)
    exact ⟨⟨_, _, _, u.isPrepared_cons x⟩, congrArg (Quot.lift (Vector.cons x) (Vector.cons_right x)) hquot,
      congrArg (x.val :: ·) same⟩

/-- `k n`, with `n` as a literal. -/
def forceNat {β : Type} (n : Nat) (k : Nat → β) : β := Nat.rec (k 0) (fun n _ => k n) n.succ

theorem forceNat_eq {β : Type} (n : Nat) (k : Nat → β) : forceNat n k = k n := by rw [forceNat]

/-- `Table.mulVec`, from the precomputed data of `v`. -/
def Table.mulPrepared (t : Table) (v : Vector) : Nat → ℝ :=
  decodeEntry t.3 t.4 (t.1.mul v.2.1) (forceNat v.2.1 fun den => v.3 (residue (top t.3) den) (.ofList t.5))

theorem Table.mulPrepared_eq (t : Table) (v : Vector) : t.mulPrepared v = t.mulVec v.1 := by
  rw [mulPrepared, forceNat_eq, v.4.2, v.4.1, mulVec]

end
end LeanBridge.Packed
