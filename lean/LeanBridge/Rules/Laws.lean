import LeanBridge.Data.Lemmas.Laws
import LeanBridge.Tactic.Flatten.Attribute

/-!
# Rules of `flatten` for laws

A law is eliminated by its consumer, an expectation or a quantifier over its support, so a
symbolic weight needs no case split.
-/

namespace LeanBridge.Flatten
open Lean.Grind Std
variable {α β : Type} (P : Law α)

theorem eq_mk {l : List (α × ℝ)} (h : P.outcomes = l) : P = .mk l := h ▸ P.mk_outcomes.symm

/-! ## Expectations -/

attribute [flatten ↓] Law.prob_eq Law.mass_eq Law.expect_map Law.expect_bind Law.expect_filter
  Law.expect_normalize Law.expect_merged

@[flatten] theorem expect_mk (l : List (α × ℝ)) (f : α → ℝ) :
    (Law.mk l).expect f = sum (map l fun o => o.2 * f o.1) := by rw [Law.expect_mk, map_eq]

@[flatten] theorem expect_uniform (xs : List α) (f : α → ℝ) :
    (Law.uniform xs).expect f = sum (map xs f) / len xs := by rw [Law.expect_uniform, map_eq]

/-! ## Supports -/

attribute [flatten] Law.outcomes_mk

@[flatten ↓] theorem support_mk (l : List (α × ℝ)) :
    (Law.mk l).support = map (filter l fun o => decide (o.2 ≠ 0)) fun o => o.1 := rfl

@[flatten ↓] theorem support_uniform (xs : List α) : (Law.uniform xs).support = xs := rfl
@[flatten ↓] theorem support_map (f : α → β) : (P.map f).support = map P.support f := rfl

@[flatten ↓] theorem support_bind (f : α → Law β) :
    (P.bind f).support = flatMap P.support fun x => (f x).support := rfl

@[flatten ↓] theorem support_filter (p : α → Bool) : (P.filter p).support = filter P.support p := rfl

@[flatten ↓] theorem support_normalize : P.normalize.support = if P.mass = 0 then [] else P.support :=
  rfl

/-- `p` holds at each outcome whose weight is not zero. -/
def Always (P : Law α) (p : α → Prop) : Prop := ∀ x ∈ P.support, p x

variable (p : α → Prop) (q : β → Prop)

noncomputable instance [DecidablePred p] : Decidable (Always P p) := Decide.all ..

@[flatten ↓] theorem all_support : (∀ x ∈ P.support, p x) ↔ Always P p := .rfl

@[flatten] theorem always_mk (l : List (α × ℝ)) : Always (.mk l) p ↔ ∀ o ∈ l, o.2 ≠ 0 → p o.1 := by
  simp only [Always, support_mk, map_eq, filter_eq, List.forall_mem_map, List.forall_mem_filter,
    decide_eq_true_eq]

@[flatten ↓] theorem always_uniform (xs : List α) : Always (.uniform xs) p ↔ ∀ x ∈ xs, p x := .rfl

@[flatten ↓] theorem always_map (f : α → β) : Always (P.map f) q ↔ Always P fun x => q (f x) := by
  simp only [Always, support_map, map_eq, List.forall_mem_map]

@[flatten ↓] theorem always_bind (f : α → Law β) :
    Always (P.bind f) q ↔ Always P fun x => Always (f x) q := by
  simp only [Always, support_bind, flatMap_eq, List.forall_mem_flatMap]

@[flatten ↓] theorem always_filter (keep : α → Bool) :
    Always (P.filter keep) p ↔ Always P fun x => keep x = true → p x := by
  simp only [Always, support_filter, filter_eq, List.forall_mem_filter]

@[flatten ↓] theorem always_normalize : Always P.normalize p ↔ (P.mass ≠ 0 → Always P p) := by
  by_cases h : P.mass = 0 <;> simp [Always, support_normalize, h]

/-! ## Equality -/

theorem prob_eq_zero {event : α → Bool} (h : Always P (event · = false)) : P.prob event = 0 := by
  rw [← P.mk_outcomes, always_mk] at h
  rw [Law.prob_eq, P.expect_eq]
  generalize P.outcomes = l at h
  induction l with
  | nil => rfl
  | cons o l ih => grind only [List.forall_mem_cons.1 h, List.map_cons, sum_cons]

@[flatten] theorem same_law [Value α] (Q : Law α) : Same P Q ↔
    (Always P fun a => P.prob (Same a ·) = Q.prob (Same a ·)) ∧
      Always Q fun a => P.prob (Same a ·) = Q.prob (Same a ·) := by
  refine (P.same_iff Q).trans ⟨fun h => ⟨fun a _ => h a, fun a _ => h a⟩, fun ⟨hP, hQ⟩ a => ?_⟩
  by_cases met : ∃ x, (x ∈ P.support ∨ x ∈ Q.support) ∧ Same a x
  · obtain ⟨x, mem, same⟩ := met
    have (b : α) : Same a b ↔ Same x b := by rw [Same, Same, TransCmp.congr_left same]
    simpa only [this] using mem.elim (hP x) (hQ x)
  · rw [prob_eq_zero P fun x h => decide_eq_false fun same => met ⟨x, .inl h, same⟩,
      prob_eq_zero Q fun x h => decide_eq_false fun same => met ⟨x, .inr h, same⟩]

end LeanBridge.Flatten
