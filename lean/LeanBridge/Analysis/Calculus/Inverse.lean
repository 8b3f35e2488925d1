import LeanBridge.Analysis.Calculus.Elementary
import LeanBridge.Analysis.Calculus.Monotone

/-! # Inverse functions: existence, continuity and derivative -/

namespace LeanBridge.Calculus
open Real

variable {f g : ℝ → ℝ} {a b d x : ℝ}

/-- The intermediate value theorem. -/
theorem exists_root (continuous : ∀ x, a ≤ x ∧ x ≤ b → ContinuousAt f x) (le : a ≤ b) (h : f a < 0 ∧ 0 < f b) :
    ∃ x, (a ≤ x ∧ x ≤ b) ∧ f x = 0 := Classical.byContradiction fun none => by
  have sameSign (x) (inside : a ≤ x ∧ x ≤ b) : Eventually Univ x fun y => f x < 0 ↔ f y < 0 := by
    have limit := continuous x inside
    obtain neg | zero | pos := Std.lt_trichotomy (f x) 0
    · exact (limit.eventually_lt neg).mono fun _ => iff_of_true neg
    · exact (none ⟨x, inside, zero⟩).elim
    · exact (limit.eventually_gt pos).mono fun _ h => iff_of_false (Std.not_gt_of_lt pos) (Std.not_gt_of_lt h)
  exact Std.not_gt_of_lt h.2 <| interval_induction (R := fun x y => f x < 0 → f y < 0) le id
    (fun p q => q ∘ p) (fun x l u => (sameSign x ⟨Std.le_of_lt l, u⟩).within.mono fun _ => Iff.mpr)
    (fun x l u => (sameSign x ⟨l, Std.le_of_lt u⟩).within.mono fun _ => Iff.mp) h.1

/-- A monotone function whose range contains a neighbourhood of `f x` is continuous at `x`. -/
theorem continuousAt_of_monotone (mono : ∀ a b, a ≤ b → f a ≤ f b)
    (range : Eventually Univ (f x) fun u => ∃ y, f y = u) : ContinuousAt f x := fun ε pos => by
  have close := range.and (Tendsto.id ε pos)
  obtain ⟨u, -, ⟨⟨a, rfl⟩, low, -⟩, (below : _ < f x)⟩ :=
    ((close.within (S := Side false (f x))).and (.of_forall fun _ side => side)).exists_side
  obtain ⟨v, -, ⟨⟨b, rfl⟩, -, high⟩, (above : f x < _)⟩ :=
    ((close.within (S := Side true (f x))).and (.of_forall fun _ side => side)).exists_side
  have reflect {a b} (h : f a < f b) : a < b := Std.not_le.1 fun le => Std.not_le.2 h (mono _ _ le)
  exact (Tendsto.id.eventually_gt (reflect below)).mono₂ (Tendsto.id.eventually_lt (reflect above)) fun y l u =>
    ⟨Std.lt_of_lt_of_le low (mono _ _ (Std.le_of_lt l)), Std.lt_of_le_of_lt (mono _ _ (Std.le_of_lt u)) high⟩

/-- The inverse function rule. -/
theorem HasDerivAt.of_local_left_inverse (hg : HasDerivAt g (f x) d) (continuous : ContinuousAt f x) (ne : d ≠ 0)
    (inverse : Eventually Univ x fun y => g (f y) = y) : HasDerivAt f x d⁻¹ := by
  obtain ⟨φ, limit, eq⟩ := hg
  have limit := limit.comp continuous
  refine ⟨fun y => (φ (f y))⁻¹, Tendsto.comp (g := (·⁻¹)) (hasDerivAt_inv ne).continuousAt limit, ?_⟩
  refine ((Tendsto.eventually continuous eq).and (limit.eventually_ne ne)).mono₂ inverse fun y ⟨eq, ne⟩ hy => ?_
  dsimp only at eq ne ⊢
  rw [hy, inverse.self] at eq
  generalize φ (f y) = c at eq ne
  clear hy inverse
  grind only

end LeanBridge.Calculus
