import LeanBridge.Data.Law

/-! # A merged law is determined by the weight that it gives each outcome -/

namespace LeanBridge.Kernel
open Std
variable {α : Type} [Value α]

/-- The total weight of the entries for `a`. -/
noncomputable def weight (l : List (α × ℝ)) (a : α) : ℝ :=
  sum (l.map fun o => o.2 * if Same a o.1 then 1 else 0)

theorem weight_cons (o : α × ℝ) (l : List (α × ℝ)) (a : α) :
    weight (o :: l) a = (if Value.cmp a o.1 = .eq then o.2 else 0) + weight l a := by
  simp only [weight, List.map_cons, sum_cons, Same]
  grind only

theorem weight_eq_zero_of_lt {l : List (α × ℝ)} {a : α} (h : ∀ o ∈ l, Value.cmp a o.1 = .lt) :
    weight l a = 0 := by
  induction l with
  | nil => rfl
  | cons o l ih => grind only [weight_cons, List.forall_mem_cons.1 h]

/-- Outcomes in strictly ascending order, none of weight zero. -/
def IsMerged (l : List (α × ℝ)) : Prop :=
  l.Pairwise (Value.cmp ·.1 ·.1 = .lt) ∧ ∀ o ∈ l, o.2 ≠ 0

theorem isMerged_merged (P : Law α) : IsMerged P.merged.outcomes := by
  have := transCmp_on Value.cmp (Prod.fst (α := α) (β := ℝ)) fun _ _ => rfl
  show IsMerged (nonzeroOutcomes _)
  rw [nonzeroOutcomes_eq]
  refine ⟨.filter _ ?_, fun _ h => of_decide_eq_true (List.mem_filter.1 h).2⟩
  exact pairwise_lt_sort (cmp := fun a b : α × ℝ => Value.cmp a.1 b.1) (fun a b => (a.1, a.2 + b.2))
    (fun _ _ => ReflCmp.compare_self (cmp := Value.cmp (α := α))) _

theorem expect_merged (P : Law α) {f : α → ℝ} (hf : ∀ a b, Same a b → f a = f b) :
    P.merged.expect f = P.expect f := by
  have total (l : List (α × ℝ)) :
      sum (l.map fun o => o.2 * f o.1) = l.foldr ((· + ·) ∘ fun o => o.2 * f o.1) 0 := by
    induction l with
    | nil => rfl
    | cons o l ih => exact congrArg (_ + ·) ih
  have : Associative (α := ℝ) (· + ·) := ⟨by grind only⟩
  have : Commutative (α := ℝ) (· + ·) := ⟨by grind only⟩
  rw [Law.expect_eq, P.expect_eq, ← sum_nonzeroOutcomes P.outcomes]
  refine (sum_nonzeroOutcomes ..).trans ?_
  rw [total, total]
  refine foldr_sort _ 0 (by grind only) _ (fun x y rest h => ?_) _
  show (x.2 + y.2) * f x.1 + _ = x.2 * f x.1 + (y.2 * f y.1 + _)
  grind only [hf _ _ h]

theorem IsMerged.tail {o : α × ℝ} {l : List (α × ℝ)} (h : IsMerged (o :: l)) : IsMerged l :=
  ⟨h.1.tail, fun _ m => h.2 _ (.tail _ m)⟩

theorem IsMerged.weight_head {o : α × ℝ} {l : List (α × ℝ)} (h : IsMerged (o :: l)) :
    weight (o :: l) o.1 = o.2 ∧ o.2 ≠ 0 := by
  rw [weight_cons, if_pos ReflCmp.compare_self, weight_eq_zero_of_lt (List.pairwise_cons.1 h.1).1]
  exact ⟨by grind only, h.2 o (.head _)⟩

theorem IsMerged.weight_eq_zero {o : α × ℝ} {l : List (α × ℝ)} (h : IsMerged (o :: l)) {a : α}
    (hlt : Value.cmp a o.1 = .lt) : weight (o :: l) a = 0 :=
  weight_eq_zero_of_lt <| List.forall_mem_cons.2
    ⟨hlt, fun z hz => TransCmp.lt_trans hlt ((List.pairwise_cons.1 h.1).1 z hz)⟩

theorem same_iff_weight {l m : List (α × ℝ)} (hl : IsMerged l) (hm : IsMerged m) :
    Value.cmp l m = .eq ↔ ∀ a, weight l a = weight m a := by
  induction l generalizing m with
  | nil => cases m with
    | nil => exact iff_of_true rfl fun _ => rfl
    | cons y m => exact iff_of_false nofun fun h => hm.weight_head.2 (hm.weight_head.1 ▸ (h y.1).symm)
  | cons x l ih => cases m with
    | nil => exact iff_of_false nofun fun h => hl.weight_head.2 (hl.weight_head.1 ▸ h x.1)
    | cons y m =>
      rw [Value.cmp_list, List.compareLex_cons_cons, ← Value.cmp_list, Value.cmp_prod,
        Ordering.then_eq_eq, Ordering.then_eq_eq, ih hl.tail hm.tail, LawfulEqValue.cmp_eq_iff (α := ℝ)]
      refine ⟨fun ⟨⟨same, equal⟩, rest⟩ a => ?_, fun h => ?_⟩
      · rw [weight_cons, weight_cons, TransCmp.congr_right same, equal, rest]
      · have ⟨hx, x0⟩ := hl.weight_head
        have ⟨hy, y0⟩ := hm.weight_head
        cases same : Value.cmp x.1 y.1
        · exact (x0 (by rw [← hx, h, hm.weight_eq_zero same])).elim
        · have equal : x.2 = y.2 := by
            rw [← hx, ← hy, h]
            have (a : α) : Same x.1 a ↔ Same y.1 a := by rw [Same, Same, TransCmp.congr_left same]
            simp only [weight, this]
          refine ⟨⟨rfl, equal⟩, fun a => ?_⟩
          have := h a
          rw [weight_cons, weight_cons, TransCmp.congr_right same, equal] at this
          grind only
        · exact (y0 (by rw [← hy, ← h, hl.weight_eq_zero (OrientedCmp.lt_of_gt same)])).elim

end LeanBridge.Kernel
