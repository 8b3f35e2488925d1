import LeanBridge.Data.Value

/-!
# Specification of the order on values

`Value.cmp` is Python's order on each type of value. Sorting, sets and `Same` are specified in terms
of it. `Value.default` is a junk value, which a claim's definedness condition excludes.
-/

namespace LeanBridge.Spec

structure Values : Prop where
  cmp_real (a b : ℝ) : Value.cmp a b = if a < b then .lt else if a = b then .eq else .gt
  cmp_bool (a b : Bool) : Value.cmp a b = compare a b
  cmp_unit (a b : Unit) : Value.cmp a b = .eq
  /-- A label is its list of Unicode code points. -/
  cmp_label (a b : List Nat) : Value.cmp (Label.mk a) (Label.mk b) = a.compareLex compare b
  label_eq_iff (a b : Label) : a = b ↔ a.codes = b.codes
  cmp_list {α : Type} [Value α] (xs ys : List α) : Value.cmp xs ys = xs.compareLex Value.cmp ys
  cmp_prod {α β : Type} [Value α] [Value β] (a b : α × β) :
    Value.cmp a b = (Value.cmp a.1 b.1).then (Value.cmp a.2 b.2)
  cmp_option {α : Type} [Value α] (a b : Option α) : Value.cmp a b = Value.cmp a.toList b.toList
  same_iff {α : Type} [Value α] (a b : α) : Same a b ↔ Value.cmp a b = .eq
  present_some {α : Type} [Value α] (a : α) : present (some a) = a

end LeanBridge.Spec
