import LeanBridge.Data.Recurse

/-! # Specification of recursive definitions -/

namespace LeanBridge.Spec

structure Recursion : Prop where
  descends_iff (m n : ℝ) : Descends m n ↔ IsNat m ∧ IsNat n ∧ m < n
  /-- `recurse measure body` satisfies its defining equation at each call whose measure is a smaller
  natural number. Any other call gives a junk value, which the definedness condition excludes. -/
  recurse_eq {α β : Type} [Value α] [Value β] (measure : α → ℝ) (body : (α → β) → α → β) (a : α) :
    recurse measure body a = body
      (fun b => if Descends (measure b) (measure a) then recurse measure body b else Value.default) a

end LeanBridge.Spec
