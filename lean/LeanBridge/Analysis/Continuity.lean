import LeanBridge.Analysis.Limit

/-!
# The intermediate value theorem

It gives the existence of `sqrt`, `log` and `pi`.
-/

namespace LeanBridge.RealModel
open Lean.Grind

/-- `f` is continuous at every point. -/
def Continuous (f : RealModel → RealModel) : Prop :=
  ∀ x ε, 0 < ε → ∃ δ, 0 < δ ∧ ∀ y, abs (y - x) ≤ δ → abs (f y - f x) ≤ ε

theorem Continuous.of_lipschitz {f : RealModel → RealModel}
    (h : ∀ x, ∃ K, ∀ d, abs d ≤ 1 → abs (f (x + d) - f x) ≤ K * abs d) : Continuous f := by
  intro x ε hε
  obtain ⟨K, hK⟩ := h x
  obtain ⟨δ, hδ, small⟩ := exists_small_factor K hε
  refine ⟨min δ 1, lt_min.2 ⟨hδ, zero_lt_one⟩, fun y hy => ?_⟩
  rw [le_min] at hy
  have near := hK (y - x) (by grind only)
  rw [show x + (y - x) = y by grind only] at near
  have := small (abs (y - x)) (by grind only [abs_def])
  exact Std.le_trans near (Std.le_trans (le_abs_self _) this)

theorem Continuous.const_sub {f : RealModel → RealModel} (hf : Continuous f) (c : RealModel) :
    Continuous fun x => c - f x := by
  intro x ε hε
  obtain ⟨δ, hδ, h⟩ := hf x ε hε
  exact ⟨δ, hδ, fun y hy => by have := h y hy; grind only [abs_def]⟩

/-- A continuous function that goes from `f a ≥ 0` to `f b ≤ 0` has a least zero in `[a, b]`. -/
theorem Continuous.exists_first_zero {f : RealModel → RealModel} (hf : Continuous f) {a b : RealModel}
    (hab : a ≤ b) (ha : 0 ≤ f a) (hb : f b ≤ 0) :
    ∃ c, a ≤ c ∧ c ≤ b ∧ f c = 0 ∧ ∀ x, a ≤ x → x < c → 0 < f x := by
  let S (c : RealModel) := ∀ x, a ≤ x → x < c → 0 < f x
  have start : S a := fun _ _ _ => by grind only
  have bound (c) (hc : S c) : c ≤ b := by have := hc b hab; grind only
  obtain ⟨c, upper, least⟩ := RealField.exists_lub S ⟨a, start⟩ ⟨b, bound⟩
  have before : S c := fun x hax hxc => Classical.byContradiction fun hx => by
    have := least x fun d hd => by have := hd x hax; grind only
    grind only
  have hac := upper a start
  refine ⟨c, hac, least b bound, Classical.byContradiction fun hc => ?_, before⟩
  obtain ⟨δ, hδ, near⟩ := hf c (abs (f c) / 2) (by grind only [abs_def])
  by_cases sign : 0 < f c
  · have := upper (c + δ) fun x hax hx => by
      have := before x hax
      have := near x
      grind only [abs_def]
    grind only
  · have := near a
    have := near (c - δ) (by grind only [abs_def])
    have := before (c - δ)
    grind only [abs_def]

/-- The intermediate value theorem. -/
theorem Continuous.intermediate_value {f : RealModel → RealModel} (hf : Continuous f) {a b y : RealModel}
    (hab : a ≤ b) (ha : f a ≤ y) (hb : y ≤ f b) : ∃ c, a ≤ c ∧ c ≤ b ∧ f c = y := by
  obtain ⟨c, hac, hcb, hc, -⟩ :=
    (hf.const_sub y).exists_first_zero hab (by grind only) (by grind only)
  exact ⟨c, hac, hcb, by grind only⟩

end LeanBridge.RealModel
