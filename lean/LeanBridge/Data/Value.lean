import LeanBridge.Data.Decide
import LeanBridge.Data.Index

/-!
# The values of a statement

Numbers, booleans and labels, and the tuples, lists and options built from them, with
their order (Python's) and their equality.
-/

namespace LeanBridge
noncomputable section
open Std
variable {α β : Type}

/-- A type of values that a statement can sort, compare and pass to a recursive definition. -/
class Value (α : Type) where
  /-- The junk value of a partial operation outside its domain. No verdict depends on it. -/
  protected default : α
  protected cmp : α → α → Ordering
  /-- Passes `a` to `k` in normal form, so that equal values share the kernel's cache entries. -/
  protected force {β : Type} (a : α) (k : α → β) : β
  protected force_eq {β : Type} (a : α) (k : α → β) : force a k = k a
  protected transCmp : TransCmp cmp

attribute [instance] Value.transCmp

/-- Values that compare as equal are equal. This holds for every type that contains no law. -/
class LawfulEqValue (α : Type) [Value α] : Prop where
  cmp_eq_iff {a b : α} : Value.cmp a b = .eq ↔ a = b

/-- Equality of values, where two laws are the same when they give each outcome the same weight. -/
def Same [Value α] (a b : α) : Prop := Value.cmp a b = .eq

theorem same_iff_eq [Value α] [LawfulEqValue α] {a b : α} : Same a b ↔ a = b := LawfulEqValue.cmp_eq_iff

theorem Value.isEq_iff (o : Ordering) : o.rec (motive := fun _ => Bool) false true false ↔ o = .eq := by
  cases o <;> simp

instance Value.decSame [Value α] (a b : α) : Decidable (Same a b) :=
  Real.decideFrom _ _ (isEq_iff (Value.cmp a b))

instance (priority := high) Value.decEq [Value α] [LawfulEqValue α] (a b : α) : Decidable (a = b) :=
  Real.decideFrom _ _ ((isEq_iff (Value.cmp a b)).trans LawfulEqValue.cmp_eq_iff)

attribute [instance high + 1] Real.decEq instDecidableEqBool

instance (priority := high) Decide.mem [Value α] [LawfulEqValue α] (x : α) (xs : List α) :
    Decidable (x ∈ xs) :=
  Real.decideFrom _ _ ((any_iff xs (x = ·) (Value.decEq x)).trans exists_eq_right')

/-- The pullback of a transitive comparison along `f` is transitive. -/
theorem transCmp_on {cmp : α → α → Ordering} (order : β → β → Ordering) [TransCmp order]
    (f : α → β) (h : ∀ a b, cmp a b = order (f a) (f b)) : TransCmp cmp where
  eq_swap := by intros; rw [h, h]; exact OrientedCmp.eq_swap
  isLE_trans := by simp only [h]; exact fun ab bc => TransCmp.isLE_trans ab bc

/-! ## Numbers and booleans -/

instance Value.real : Value ℝ where
  default := 0
  cmp := Real.cmp
  force := Real.force
  force_eq := Real.force_eq
  transCmp := {
    eq_swap := by grind [Real.cmp_eq_ite, Ordering.swap]
    isLE_trans := by grind [Real.cmp_eq_ite, Ordering.isLE] }

theorem Value.cmp_real (a b : ℝ) :
    Value.cmp a b = if a < b then .lt else if a = b then .eq else .gt := Real.cmp_eq_ite a b

instance LawfulEqValue.real : LawfulEqValue ℝ := ⟨by grind [Value.cmp_real]⟩

instance Value.bool : Value Bool where
  default := false
  cmp a b := a.rec (b.rec .eq .lt) (b.rec .gt .eq)
  force a k := a.rec (k false) (k true)
  force_eq a _ := by cases a <;> rfl
  transCmp := transCmp_on compare id (by decide)

instance LawfulEqValue.bool : LawfulEqValue Bool := ⟨by decide⟩

instance Value.unit : Value Unit where
  default := ()
  cmp _ _ := .eq
  force _ k := k ()
  force_eq _ _ := rfl
  transCmp := { eq_swap := rfl, isLE_trans := fun _ _ => rfl }

instance LawfulEqValue.unit : LawfulEqValue Unit := ⟨iff_of_true rfl rfl⟩

/-! ## Lists, tuples and options -/

/-- The lexicographic order. -/
def Value.lexicographic (cmp : α → α → Ordering) (xs : List α) : List α → Ordering :=
  xs.rec (fun ys => ys.rec .eq fun _ _ _ => .lt) fun x _ rest ys =>
    ys.rec .gt fun y ys _ => (cmp x y).rec .lt (rest ys) .gt

theorem Value.lexicographic_eq (cmp : α → α → Ordering) (xs ys : List α) :
    lexicographic cmp xs ys = xs.compareLex cmp ys := by
  induction xs generalizing ys with
  | nil => cases ys <;> rfl
  | cons x xs ih =>
    cases ys with
    | nil => rfl
    | cons y ys =>
      rw [List.compareLex_cons_cons, ← ih]
      show (cmp x y).rec (motive := fun _ => Ordering) _ _ _ = _
      cases cmp x y <;> rfl

def Value.forceEntries [Value α] (xs : List α) : (List α → List α) → List α :=
  xs.rec (fun k => k []) fun x _ rest k => Value.force x fun x => rest fun xs => k (x :: xs)

theorem Value.forceEntries_eq [Value α] (xs : List α) (k : List α → List α) :
    forceEntries xs k = k xs := by
  induction xs generalizing k with
  | nil => rfl
  | cons x xs ih => exact (Value.force_eq x _).trans (ih _)

/-- Passes `xs` to `k` in head normal form, which the kernel's cache shares between equal lists. -/
def Value.forceHead (xs : List α) (k : List α → β) : β := xs.rec (k []) fun x xs _ => k (x :: xs)

theorem Value.forceHead_eq (xs : List α) (k : List α → β) : forceHead xs k = k xs := by cases xs <;> rfl

/-- The forced list is cached under its head normal form, so a list that a recursion passes on
unchanged is forced once. -/
instance Value.list [Value α] : Value (List α) where
  default := []
  cmp := lexicographic Value.cmp
  force xs k := forceHead xs fun xs => forceHead (forceEntries xs fun xs => forceHead xs fun xs => xs) k
  force_eq _ _ := by simp only [forceHead_eq, forceEntries_eq]
  transCmp := transCmp_on _ id (lexicographic_eq _)

theorem Value.cmp_list [Value α] (xs ys : List α) : Value.cmp xs ys = xs.compareLex Value.cmp ys :=
  lexicographic_eq ..

instance LawfulEqValue.list [Value α] [LawfulEqValue α] : LawfulEqValue (List α) where
  cmp_eq_iff := by
    have : LawfulEqCmp (α := α) Value.cmp := ⟨LawfulEqValue.cmp_eq_iff.1⟩
    simp only [Value.cmp_list, LawfulEqCmp.compare_eq_iff_eq, implies_true]

theorem Value.then_eq (a b : Ordering) : a.rec .lt b .gt = a.then b := by cases a <;> rfl

instance Value.prod [Value α] [Value β] : Value (α × β) where
  default := (Value.default, Value.default)
  cmp a b := (Value.cmp a.1 b.1).rec .lt (Value.cmp a.2 b.2) .gt
  force p k := p.rec fun a b => Value.force a fun a => Value.force b fun b => k (a, b)
  force_eq := fun (_, _) _ => by simp only [Value.force_eq]
  transCmp :=
    have := transCmp_on Value.cmp (Prod.fst (α := α) (β := β)) fun _ _ => rfl
    have := transCmp_on Value.cmp (Prod.snd (α := α) (β := β)) fun _ _ => rfl
    transCmp_on (compareLex (Value.cmp ·.1 ·.1) (Value.cmp ·.2 ·.2)) id fun _ _ => then_eq ..

theorem Value.cmp_prod [Value α] [Value β] (a b : α × β) :
    Value.cmp a b = (Value.cmp a.1 b.1).then (Value.cmp a.2 b.2) :=
  then_eq (Value.cmp a.1 b.1) _

instance LawfulEqValue.prod [Value α] [Value β] [LawfulEqValue α] [LawfulEqValue β] : LawfulEqValue (α × β) where
  cmp_eq_iff {a b} := by
    rw [Value.cmp_prod, Ordering.then_eq_eq, cmp_eq_iff, cmp_eq_iff, Prod.ext_iff]

instance Value.option [Value α] : Value (Option α) where
  default := none
  cmp a b := a.rec (b.rec .eq fun _ => .lt) fun a => b.rec .gt (Value.cmp a)
  force a k := a.rec (k none) fun a => Value.force a fun a => k (some a)
  force_eq a _ := by cases a <;> simp only [Value.force_eq]
  transCmp := transCmp_on (List.compareLex Value.cmp) Option.toList fun a b => by
    cases a <;> cases b <;> simp [List.compareLex_cons_cons, List.compareLex_nil_nil,
      List.compareLex_nil_cons, List.compareLex_cons_nil]

instance LawfulEqValue.option [Value α] [LawfulEqValue α] : LawfulEqValue (Option α) where
  cmp_eq_iff {a b} := by
    cases a <;> cases b
    · exact iff_of_true rfl rfl
    · exact iff_of_false nofun nofun
    · exact iff_of_false nofun nofun
    · exact (cmp_eq_iff (α := α)).trans Option.some_inj.symm

/-- The content of `some a`; a junk value for `none`. -/
def present [Value α] (cell : Option α) : α := cell.rec Value.default fun a => a

/-! ## Labels -/

/-- A string, as its Unicode code points. -/
structure Label where
  codes : List Nat

/-- `label% "Adelie"` is the label with that text. -/
macro:max "label% " text:str : term => do
  let codes ← text.getString.toList.toArray.mapM fun c =>
    `(nat_lit $(Lean.Syntax.mkNumLit (toString c.toNat)))
  `(Label.mk [$codes,*])

def Label.cmpCode (a b : Nat) : Ordering := (Nat.beq a b).rec ((Nat.ble a b).rec .gt .lt) .eq

theorem Label.cmpCode_eq : cmpCode = compare := by
  funext a b
  rw [cmpCode, Nat.compare_eq_ite_lt]
  cases equal : Nat.beq a b
  · have := Nat.ne_of_beq_eq_false equal
    cases le : Nat.ble a b <;> simp [← Bool.not_eq_true] at le <;> grind
  · simp [Nat.eq_of_beq_eq_true equal]

instance Value.label : Value Label where
  default := ⟨[]⟩
  cmp a b := lexicographic Label.cmpCode a.codes b.codes
  force a k := a.rec fun codes => k ⟨codes⟩
  force_eq _ _ := rfl
  transCmp := transCmp_on (List.compareLex compare) Label.codes fun _ _ => by
    rw [lexicographic_eq, Label.cmpCode_eq]

instance LawfulEqValue.label : LawfulEqValue Label where
  cmp_eq_iff {a b} := by
    show Value.lexicographic _ _ _ = _ ↔ _
    rw [Value.lexicographic_eq, Label.cmpCode_eq, LawfulEqCmp.compare_eq_iff_eq, Label.mk.injEq]

end
end LeanBridge
