import LeanBridge.Real.Order

/-!
# Deciding connectives and finite quantifiers

These instances replace core's, which cost the kernel several more steps each. All short-circuit
from left to right. They also apply to ordinary code that imports them, so each is computable.
-/

namespace LeanBridge.Decide
variable {α : Type} {p q : Prop}

@[macro_inline] instance (priority := high) and [dp : Decidable p] [dq : Decidable q] :
    Decidable (p ∧ q) :=
  dp.casesOn (fun h => isFalse (not_and_of_not_left q h)) fun hp =>
    dq.casesOn (fun h => isFalse (not_and_of_not_right p h)) fun hq => isTrue ⟨hp, hq⟩

@[macro_inline] instance (priority := high) or [dp : Decidable p] [dq : Decidable q] :
    Decidable (p ∨ q) :=
  dp.casesOn (fun hp => dq.casesOn (fun hq => isFalse (not_or_intro hp hq)) fun h => isTrue (.inr h))
    fun h => isTrue (.inl h)

@[macro_inline] instance (priority := high) implies [dp : Decidable p] [dq : Decidable q] :
    Decidable (p → q) :=
  dp.casesOn (fun h => isTrue h.elim) fun hp =>
    dq.casesOn (fun h => isFalse (not_imp_of_and_not ⟨hp, h⟩)) fun h => isTrue fun _ => h

instance (priority := high) iff [dp : Decidable p] [dq : Decidable q] : Decidable (p ↔ q) :=
  dp.casesOn
    (fun hp => dq.casesOn (fun hq => isTrue (iff_of_false hp hq)) fun hq => isFalse (mt (·.2 hq) hp))
    fun hp => dq.casesOn (fun hq => isFalse (mt (·.1 hp) hq)) fun hq => isTrue (iff_of_true hp hq)

@[macro_inline] instance (priority := high) not [dp : Decidable p] : Decidable ¬p :=
  dp.casesOn isTrue fun h => isFalse (not_not_intro h)

/-- Applied to `rfl`, this makes the kernel evaluate `b` directly, without lazy unfolding against
`true`. -/
theorem eq_true_of_eval (b : Bool) (h : b = true) : b = true := h

noncomputable section

/-- The loop body. As a named constant it is a tail call for the kernel, and uses no stack. -/
def allStep (p : α → Prop) (dp : DecidablePred p) (x : α) (_ : List α) (rest : Bool) : Bool :=
  (dp x).rec (fun _ => false) fun _ => rest

@[inherit_doc allStep]
def anyStep (p : α → Prop) (dp : DecidablePred p) (x : α) (_ : List α) (rest : Bool) : Bool :=
  (dp x).rec (fun _ => rest) fun _ => true

theorem all_iff (xs : List α) (p : α → Prop) (dp : DecidablePred p) :
    xs.rec (motive := fun _ => Bool) true (allStep p dp) = true ↔ ∀ x ∈ xs, p x := by
  induction xs with
  | nil => simp
  | cons x xs ih =>
    rw [List.forall_mem_cons, ← ih]
    show allStep .. = true ↔ _
    rw [allStep]
    cases dp x <;> simp [*]

theorem any_iff (xs : List α) (p : α → Prop) (dp : DecidablePred p) :
    xs.rec (motive := fun _ => Bool) false (anyStep p dp) = true ↔ ∃ x ∈ xs, p x := by
  induction xs with
  | nil => simp
  | cons x xs ih =>
    simp only [List.mem_cons, exists_eq_or_imp, ← ih]
    rw [anyStep]
    cases dp x <;> simp [*]

instance (priority := high) all (xs : List α) (p : α → Prop) [dp : DecidablePred p] :
    Decidable (∀ x ∈ xs, p x) :=
  Real.decideFrom _ _ (all_iff xs p dp)

instance (priority := high) any (xs : List α) (p : α → Prop) [dp : DecidablePred p] :
    Decidable (∃ x ∈ xs, p x) :=
  Real.decideFrom _ _ (any_iff xs p dp)

end

abbrev compiledAll (xs : List α) (p : α → Prop) [DecidablePred p] := List.decidableBAll p xs
abbrev compiledAny (xs : List α) (p : α → Prop) [DecidablePred p] := List.decidableBEx p xs

@[csimp] theorem all_eq : @all = @compiledAll := Subsingleton.elim ..
@[csimp] theorem any_eq : @any = @compiledAny := Subsingleton.elim ..

end LeanBridge.Decide
