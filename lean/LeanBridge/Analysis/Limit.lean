import LeanBridge.Analysis.Order
import LeanBridge.Spec.Functions

/-!
# Limits of sequences

Uniqueness, linearity and comparison of limits, and the two elimination lemmas for `the`.
-/

namespace LeanBridge.RealModel
open Lean.Grind

theorem the_spec {p : RealModel → Prop} (h : ∃ x, p x) : p (the p) := by
  rw [the, dif_pos h]
  exact h.choose_spec

theorem the_eq_zero {p : RealModel → Prop} (h : ∀ x, ¬p x) : the p = 0 :=
  dif_neg fun ⟨x, hx⟩ => h x hx

/-- Any fixed multiple of a small enough number is small. -/
theorem exists_small_factor (c : RealModel) {ε : RealModel} (hε : 0 < ε) :
    ∃ δ, 0 < δ ∧ ∀ h, abs h ≤ δ → abs (c * h) ≤ ε := by
  have pos : 0 < abs c + 1 := by grind only [abs_def]
  refine ⟨ε * (abs c + 1)⁻¹, mul_pos hε (inv_pos.2 pos), fun h hh => ?_⟩
  have := abs_mul_le (show abs c ≤ abs c + 1 by grind only) hh
  rwa [show (abs c + 1) * (ε * (abs c + 1)⁻¹) = ε by grind only] at this

namespace Tendsto
variable {s t : Nat → RealModel} {l m : RealModel}

theorem const (l : RealModel) : Tendsto (fun _ => l) l :=
  fun _ _ => ⟨0, fun _ _ => by grind only [abs_def]⟩

theorem le (hs : Tendsto s l) (ht : Tendsto t m) (N : Nat) (h : ∀ n, N ≤ n → s n ≤ t n) :
    l ≤ m := by
  refine Classical.byContradiction fun hlm => ?_
  obtain ⟨A, hA⟩ := hs ((l - m) / 3) (by grind only)
  obtain ⟨B, hB⟩ := ht ((l - m) / 3) (by grind only)
  have := hA (A + B + N) (by omega)
  have := hB (A + B + N) (by omega)
  have := h (A + B + N) (by omega)
  grind only [abs_def]

theorem unique (hl : Tendsto s l) (hm : Tendsto s m) : l = m :=
  Std.le_antisymm (hl.le hm 0 fun _ _ => Std.le_refl _) (hm.le hl 0 fun _ _ => Std.le_refl _)

theorem abs_sub_le (hs : Tendsto s l) {c r : RealModel} (N : Nat) (h : ∀ n, N ≤ n → abs (s n - c) ≤ r) :
    abs (l - c) ≤ r := by
  have := hs.le (const (c + r)) N fun n hn => by have := h n hn; grind only [abs_def]
  have := (const (c - r)).le hs N fun n hn => by have := h n hn; grind only [abs_def]
  grind only [abs_def]

theorem add (hs : Tendsto s l) (ht : Tendsto t m) : Tendsto (fun n => s n + t n) (l + m) := by
  intro ε hε
  obtain ⟨A, hA⟩ := hs (ε / 2) (by grind only)
  obtain ⟨B, hB⟩ := ht (ε / 2) (by grind only)
  refine ⟨A + B, fun n hn => ?_⟩
  have := hA n (by omega)
  have := hB n (by omega)
  grind only [abs_def]

theorem const_mul (c : RealModel) (hs : Tendsto s l) : Tendsto (fun n => c * s n) (c * l) := by
  intro ε hε
  obtain ⟨δ, hδ, small⟩ := exists_small_factor c hε
  obtain ⟨N, hN⟩ := hs δ hδ
  refine ⟨N, fun n hn => ?_⟩
  rw [show c * s n - c * l = c * (s n - l) by grind only]
  exact small _ (hN n hn)

/-- A sequence that stays within `C / (n + 1)` of a convergent one has the same limit. -/
theorem of_close (hs : Tendsto s l) (C : RealModel) (h : ∀ n : Nat, abs (t n - s n) * (n + 1) ≤ C) :
    Tendsto t l := by
  intro ε hε
  obtain ⟨A, hA⟩ := hs (ε / 2) (by grind only)
  obtain ⟨B, hB⟩ := exists_nat_gt (2 * C * ε⁻¹)
  refine ⟨A + B, fun n hn => ?_⟩
  have large : 2 * C < (n + 1) * ε := by
    have := OrderedRing.natCast_le_natCast_of_le (R := RealModel) B n (by omega)
    exact (Field.IsOrdered.mul_inv_lt_iff_lt_mul _ _ hε).1 (by grind only)
  have : abs (t n - s n) < ε / 2 := by
    have := natCast_nonneg n
    have := h n
    exact (mul_lt_mul_iff_right (c := (n : RealModel) + 1) (by grind only)).1
      (by grind only)
  have := hA n (by omega)
  clear large hB
  grind only [abs_def]

end Tendsto
end LeanBridge.RealModel
