import LeanBridge.Data.Law

/-!
# Specification of finite laws

A law `P` is the list `P.outcomes` of pairs (outcome, weight). An outcome may repeat, and the weights
need not sum to 1.
-/

namespace LeanBridge.Spec

structure Laws : Prop where
  /-- A law is determined by its outcomes. -/
  mk_outcomes {α : Type} (P : Law α) : Law.mk P.outcomes = P
  outcomes_mk {α : Type} (l : List (α × ℝ)) : (Law.mk l).outcomes = l
  outcomes_uniform {α : Type} (xs : List α) :
    (Law.uniform xs).outcomes = xs.map fun x => (x, (len xs)⁻¹)
  outcomes_map {α β : Type} (P : Law α) (f : α → β) :
    (P.map f).outcomes = P.outcomes.map fun o => (f o.1, o.2)
  outcomes_bind {α β : Type} (P : Law α) (f : α → Law β) :
    (P.bind f).outcomes = (P.outcomes.filter fun o => o.2 ≠ 0).flatMap fun o =>
      (f o.1).outcomes.map fun r => (r.1, o.2 * r.2)
  outcomes_filter {α : Type} (P : Law α) (p : α → Bool) :
    (P.filter p).outcomes = (P.outcomes.filter fun o => o.2 ≠ 0).filter fun o => p o.1
  outcomes_normalize {α : Type} (P : Law α) :
    P.normalize.outcomes = P.outcomes.map fun o => (o.1, P.mass⁻¹ * o.2)
  support_eq {α : Type} (P : Law α) : P.support = (P.outcomes.filter fun o => o.2 ≠ 0).map (·.1)
  expect_eq {α : Type} (P : Law α) (f : α → ℝ) :
    P.expect f = sum (P.outcomes.map fun o => o.2 * f o.1)
  mass_eq {α : Type} (P : Law α) : P.mass = P.expect fun _ => 1
  prob_eq {α : Type} (P : Law α) (p : α → Bool) : P.prob p = P.expect fun x => if p x then 1 else 0
  /-- The outcomes of `P.merged` are strictly ascending and have nonzero weights. -/
  outcomes_merged {α : Type} [Value α] (P : Law α) :
    P.merged.outcomes.Pairwise (Value.cmp ·.1 ·.1 = .lt) ∧ ∀ o ∈ P.merged.outcomes, o.2 ≠ 0
  expect_merged {α : Type} [Value α] (P : Law α) (f : α → ℝ) :
    (∀ a b, Same a b → f a = f b) → P.merged.expect f = P.expect f
  cmp_eq {α : Type} [Value α] (P Q : Law α) :
    Value.cmp P Q = Value.cmp P.merged.outcomes Q.merged.outcomes
  same_iff {α : Type} [Value α] (P Q : Law α) :
    Same P Q ↔ ∀ a, P.prob (Same a ·) = Q.prob (Same a ·)

end LeanBridge.Spec
