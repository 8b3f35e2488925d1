import LeanBridge.Spec.RealField
import LeanBridge.Real.Model.Completion

/-!
# The model of the reals

The completion of the rationals has least upper bounds, so it is a `RealField`. `RealModel` is that
field as an opaque constant: proofs can use the axioms of the class, but not the construction.
-/

namespace LeanBridge.Model
open Cauchy

theorem exists_nat_mul_gt (q : Rat) {ε : Rat} (hε : 0 < ε) : ∃ n : Nat, q < n * ε := by
  refine ⟨((q / ε).floor + 1).toNat, (Rat.div_lt_iff hε).1 ?_⟩
  exact Std.lt_of_lt_of_le (Rat.lt_floor_add_one _) (Rat.intCast_le_intCast.2 (Int.self_le_toNat _))

theorem exists_seq_tendsto_zero :
    ∃ e : Nat → Rat, (∀ n, 0 < e n) ∧ ∀ ε, 0 < ε → Eventually fun n => e n < ε := by
  have pos (n : Nat) : (0 : Rat) < (n + 1 : Nat) := Rat.natCast_pos.2 n.succ_pos
  refine ⟨fun n => 1 / (n + 1 : Nat), fun n => (Rat.lt_div_iff (pos n)).2 (by grind), fun ε hε => ?_⟩
  obtain ⟨N, h⟩ := exists_nat_mul_gt 1 hε
  refine ⟨N, fun n hn => (Rat.div_lt_iff' (pos n)).2 (Std.lt_of_lt_of_le h ?_)⟩
  exact Rat.mul_le_mul_of_nonneg_right (Rat.natCast_le_natCast.2 (by omega)) (Rat.le_of_lt hε)

/-- A non-trivial upward closed set of rationals has elements within `ε` of its infimum. -/
theorem exists_near_infimum {U : Rat → Prop} (up : ∀ p q, U p → ¬U q → q < p) {a b ε : Rat} (ha : ¬U a)
    (hb : U b) (hε : 0 < ε) : ∃ q, U q ∧ ¬U (q - ε) := by
  refine Classical.byContradiction fun none => ?_
  have all (n : Nat) : U (b - n * ε) := by
    induction n with
    | zero => rwa [show b - (0 : Nat) * ε = b by grind]
    | succ n ih =>
      rw [show b - (n + 1 : Nat) * ε = b - n * ε - ε by grind]
      exact Classical.byContradiction fun h => none ⟨_, ih, h⟩
  obtain ⟨n, h⟩ := exists_nat_mul_gt (b - a) hε
  have := up _ _ (all n) ha
  clear all none up
  grind

namespace Completion

theorem exists_rat_bounds : ∀ x : Completion, ∃ p q, ofRat p < x ∧ x ≤ ofRat q := ind fun f =>
  let ⟨B, _, h⟩ := f.bounded
  ⟨-B - 1, B, not_le_of_gap (δ := 1) (by decide) (h.mono (by simp only [const]; grind)),
    Le.of_eventually (h.mono fun _ => And.right)⟩

theorem exists_lub (S : Completion → Prop) : (∃ x, S x) → (∃ b, ∀ x, S x → x ≤ b) →
    ∃ s, (∀ x, S x → x ≤ s) ∧ ∀ b, (∀ x, S x → x ≤ b) → s ≤ b := by
  rintro ⟨x, hx⟩ ⟨b, hb⟩
  let U (q : Rat) := ∀ x, S x → x ≤ ofRat q
  have below {q b} (hq : ¬U q) (hb : ∀ x, S x → x ≤ b) : ¬b ≤ ofRat q :=
    fun h => hq fun x hx => Std.le_trans (hb x hx) h
  have up (p q) (hp : U p) (hq : ¬U q) : q < p :=
    Rat.not_le.1 fun h => below hq hp (Le.of_eventually (.of_forall fun _ => h))
  obtain ⟨low, _, hlow, -⟩ := exists_rat_bounds x
  obtain ⟨_, high, -, hhigh⟩ := exists_rat_bounds b
  obtain ⟨e, pos, tendsto⟩ := exists_seq_tendsto_zero
  obtain ⟨q, hq⟩ := Classical.axiomOfChoice fun n =>
    exists_near_infimum up (fun h => hlow (h x hx)) (fun x hx => Std.le_trans (hb x hx) hhigh) (pos n)
  have near (m n) : q n - e n < q m := up _ _ (hq m).1 (hq n).2
  refine ⟨limit ⟨q, fun ε hε => (tendsto ε hε).mono fun m hm => (tendsto ε hε).mono fun n hn => ?_⟩,
    ind fun f hf ε hε => ?_, ind fun f hf ε hε => ?_⟩
  · have := near m n
    have := near n m
    grind only
  · obtain ⟨m, hm⟩ := (tendsto (ε / 2) (by grind only)).exists
    refine ((hq m).1 _ hf (ε / 2) (by grind only)).mono fun n (h : _ ≤ q m + _) => ?_
    have := near n m
    show _ ≤ q n + ε
    grind only
  · have small := tendsto (ε / 2) (by grind only)
    obtain ⟨m, hm⟩ := small.exists
    obtain ⟨δ, _, h⟩ := exists_gap_of_not_le (below (hq m).2 hf)
    refine (h.and small).mono fun n ⟨(h : q m - e m + δ ≤ _), _⟩ => ?_
    have := near m n
    show q n ≤ _
    grind only

end Completion

/-- A complete ordered field that neither the elaborator nor the kernel unfolds. -/
noncomputable opaque opaqueField : (α : Type) × RealField α :=
  ⟨Completion, { exists_lub := Completion.exists_lub }⟩

end Model

/-- The real numbers. -/
def RealModel : Type := Model.opaqueField.1

noncomputable instance : RealField RealModel := Model.opaqueField.2

attribute [irreducible] RealModel

@[reducible] noncomputable instance : NatCast RealModel := Lean.Grind.Semiring.natCast
@[reducible] noncomputable instance : IntCast RealModel := Lean.Grind.Ring.intCast
noncomputable instance : Inhabited RealModel := ⟨0⟩

end LeanBridge
