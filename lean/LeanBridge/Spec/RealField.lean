/-!
# Complete ordered fields

The axioms of the real numbers, as a class. `LeanBridge.RealModel` is a constructed model of it, so
nothing is assumed.
-/

namespace LeanBridge
open Lean.Grind Std

/-- A linearly ordered field in which every non-empty set that is bounded above has a least upper
bound. Up to isomorphism there is exactly one. As usual in Lean, `0⁻¹ = 0`; a claim's definedness
condition excludes that junk value from every verdict. -/
class RealField (α : Type) extends Field α, LE α, LT α where
  [isLinearOrder : IsLinearOrder α]
  [lawfulOrderLT : LawfulOrderLT α]
  [orderedRing : OrderedRing α]
  exists_lub : ∀ S : α → Prop, (∃ x, S x) → (∃ b, ∀ x, S x → x ≤ b) →
    ∃ s, (∀ x, S x → x ≤ s) ∧ ∀ b, (∀ x, S x → x ≤ b) → s ≤ b

attribute [instance] RealField.isLinearOrder RealField.lawfulOrderLT RealField.orderedRing

end LeanBridge
