import LeanBridge.Data.Lemmas.Weights

/-!
# Equations for the operations on finite laws

Each operation is characterized by its outcomes and by its expectations.
-/

namespace LeanBridge.Law
open Kernel Std
variable {α β : Type} (P : Law α)

/-- A law is determined by its outcomes. -/
theorem mk_outcomes : mk P.outcomes = P := by
  have support := (mk P.outcomes).support_eq.trans P.support_eq.symm
  have expect := funext fun f => ((mk P.outcomes).expect_eq f).trans (P.expect_eq f).symm
  have expectIf : (mk P.outcomes).expectIf = P.expectIf := by
    funext p f
    rw [expectIf_eq, expectIf_eq, expect]
  cases P
  exact (ofParts.injEq _ _ _ _ _ _ _ _ _ _ _ _ _ _).mpr ⟨rfl, support, expect, expectIf⟩

theorem outcomes_mk (l : List (α × ℝ)) : (mk l).outcomes = l := rfl

theorem outcomes_uniform (xs : List α) : (uniform xs).outcomes = xs.map fun x => (x, (len xs)⁻¹) :=
  map_eq ..

theorem outcomes_map (f : α → β) : (P.map f).outcomes = P.outcomes.map fun o => (f o.1, o.2) :=
  map_eq ..

theorem outcomes_bind (f : α → Law β) : (P.bind f).outcomes =
    (P.outcomes.filter fun o => o.2 ≠ 0).flatMap fun o =>
      (f o.1).outcomes.map fun r => (r.1, o.2 * r.2) := by
  simp only [Law.bind, flatMap_eq, nonzeroOutcomes_eq, scale_eq]

theorem outcomes_filter (p : α → Bool) :
    (P.filter p).outcomes = (P.outcomes.filter fun o => o.2 ≠ 0).filter fun o => p o.1 := by
  simp only [Law.filter, filter_eq, nonzeroOutcomes_eq]

theorem outcomes_normalize : P.normalize.outcomes = P.outcomes.map fun o => (o.1, P.mass⁻¹ * o.2) :=
  scale_eq ..

/-! ## Expectations -/

theorem expect_mk (l : List (α × ℝ)) (f : α → ℝ) : (mk l).expect f = sum (l.map fun o => o.2 * f o.1) :=
  expect_eq ..

theorem expect_uniform (xs : List α) (f : α → ℝ) : (uniform xs).expect f = sum (xs.map f) / len xs :=
  congrArg (· / len xs) (sumBy_eq xs f)

theorem expect_map (f : α → β) (g : β → ℝ) : (P.map f).expect g = P.expect fun x => g (f x) := rfl

theorem expect_bind (f : α → Law β) (g : β → ℝ) :
    (P.bind f).expect g = P.expect fun x => (f x).expect g := rfl

theorem expect_filter (p : α → Bool) (g : α → ℝ) :
    (P.filter p).expect g = P.expect fun x => if p x then g x else 0 := by
  simp only [Law.filter, expectIf_eq, rec_eq_ite]

theorem expect_normalize (g : α → ℝ) : P.normalize.expect g = P.expect g / P.mass := rfl

theorem mass_eq : P.mass = P.expect fun _ => 1 := rfl

theorem prob_eq (p : α → Bool) : P.prob p = P.expect fun x => if p x then 1 else 0 := by
  simp only [prob, expectIf_eq, rec_eq_ite]

/-! ## Equality -/

variable [Value α]

/-- Merging repeated outcomes changes no expectation. -/
theorem expect_merged [LawfulEqValue α] (f : α → ℝ) : P.merged.expect f = P.expect f :=
  Kernel.expect_merged P fun _ _ h => congrArg f (same_iff_eq.1 h)

/-- Two laws are the same when they give each outcome the same probability. -/
theorem same_iff (Q : Law α) : Same P Q ↔ ∀ a, P.prob (Same a ·) = Q.prob (Same a ·) := by
  have weight_merged (P : Law α) (a : α) : weight P.merged.outcomes a = P.prob (Same a ·) := by
    rw [weight, ← expect_eq _ fun x => if Same a x then 1 else 0, Kernel.expect_merged]
    · simp only [prob_eq, decide_eq_true_eq]
    · intro x y h
      have : Same a x ↔ Same a y := by rw [Same, Same, TransCmp.congr_right h]
      simp only [this]
  simp only [← weight_merged]
  exact same_iff_weight (isMerged_merged P) (isMerged_merged Q)

end LeanBridge.Law
