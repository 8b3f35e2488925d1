import LeanBridge.Real.Functions

/-!
# Real powers

An integer exponent means repeated multiplication, for a base of either sign. Any other exponent
goes through `exp` and `log`, except that exact roots stay fractions and halves become square
roots, on which the zero test is stronger.
-/

namespace LeanBridge
noncomputable section
open Lean.Grind

/-- `x ^ y` is defined. This includes `0 ^ 0 = 1`. -/
def PowDefined (x y : ℝ) : Prop := 0 < x ∨ (x = 0 ∧ 0 ≤ y) ∨ (x < 0 ∧ IsInt y)

namespace Real

theorem exp_intCast_mul_log {x : RealModel} (h : 0 < x) (i : Int) : RealModel.exp (i * x.log) = x ^ i := by
  obtain ⟨n, rfl | rfl⟩ := i.eq_nat_or_neg <;>
    simp only [RealModel.intCast_neg, Ring.neg_mul, RealModel.exp_neg, Field.zpow_neg, RealModel.intCast_natCast,
      RealModel.exp_nat_mul, RealModel.exp_log h, Field.zpow_natCast]

/-- A power with a fractional exponent is a power of a root. -/
theorem root_zpow {x r : RealModel} {d : Nat} (p m : Nat) (hd : d ≠ 0) (hx : 0 < x) (hr : 0 ≤ r)
    (root : r ^ d = x) : r ^ Int.subNatNat p m = RealModel.exp (.ratio p m d * x.log) := by
  have pos : 0 < r := Std.lt_of_le_of_ne hr fun zero => by
    obtain ⟨d, rfl⟩ := Nat.exists_eq_add_one_of_ne_zero hd
    rw [← root, ← zero, Semiring.pow_succ, Semiring.mul_zero] at hx
    exact Std.lt_irrefl hx
  rw [← exp_intCast_mul_log pos, ← root, RealModel.log_pow pos, RealModel.ratio, ← Semiring.mul_assoc,
    Field.div_mul_cancel (natCast_ne_zero hd), Int.subNatNat_eq_coe, RealModel.intCast_sub,
    RealModel.intCast_natCast, RealModel.intCast_natCast]

/-- `x ^ y` for `x > 0`. -/
def Rep.positivePow (x y : Rep) : ℝ :=
  Bool.rec
    (Bool.rec
      (Bool.rec (exp (Real.mul (Real.mk y) (log (Real.mk x))))
        (Real.zpow (LeanBridge.sqrt (Real.mk x)) (.subNatNat y.1 y.2)) (y.3.beq (nat_lit 2)))
      (Real.zpow (x.rootCandidate y.3) (.subNatNat y.1 y.2)) (x.hasRoot y.3))
    (exp (Real.mul (Real.mk y) (log (Real.mk x)))) (y.3.beq (nat_lit 0))

theorem Rep.positivePow_eq {x : Rep} (y : Rep) (hx : 0 < x.val) :
    positivePow x y = exp (Real.mk y * log (Real.mk x)) := by
  refine bool_rec_eq (fun hy => ?_) fun _ => rfl
  replace hy : y.3 ≠ 0 := Nat.ne_of_beq_eq_false hy
  have of_root {r : ℝ} (hr : 0 ≤ r.val) (root : r.val ^ y.3 = x.val) :
      r ^ Int.subNatNat y.1 y.2 = exp (Real.mk y * log (Real.mk x)) := ext <| by
    simp only [val_zpow, val_exp, val_mul, val_log, val_mk, val_exact hy,
      root_zpow y.1 y.2 hy hx hr root]
  refine bool_rec_eq (fun _ => bool_rec_eq (fun _ => rfl) fun half => of_root ?_ ?_)
    fun h => of_root (rootCandidate_nonneg ..) (rootCandidate_pow h)
  · exact val_sqrt _ ▸ RealModel.sqrt_nonneg _
  · rw [show y.3 = 2 from Nat.eq_of_beq_eq_true half, val_sqrt]
    exact RealModel.sq_sqrt (Std.le_of_lt hx)

/-- `x ^ y` for `x > 0`, and otherwise zero. -/
def Rep.fractionalPow (x y : Rep) : ℝ := Bool.rec 0 (positivePow x y) (Real.blt 0 (Real.mk x))

theorem Rep.fractionalPow_computes : Computes₂ fractionalPow fun x y =>
    if 0 < ofModel x then exp (ofModel y * log (ofModel x)) else 0 := fun x y => by
  simp only [← eq_ofModel (val_mk _), ← blt_iff]
  refine bool_rec_eq (fun h => by simp only [h, Bool.false_eq_true, if_false]) fun h => ?_
  rw [if_pos h, positivePow_eq y (by simpa only [blt_iff, lt_iff, val_ofNat, val_mk] using h)]

def fractionalPow : ℝ → ℝ → ℝ :=
  Quot.lift (fun x => Quot.lift (Rep.fractionalPow x) (Rep.fractionalPow_computes.right x))
    Rep.fractionalPow_computes.left

protected def pow (x y : ℝ) : ℝ := Bool.rec (fractionalPow x y) (Real.zpow x y.toInt) y.isInt

instance : Pow ℝ ℝ := ⟨Real.pow⟩

theorem pow_def (x y : ℝ) :
    x ^ y = if IsInt y then x ^ y.toInt else if 0 < x then exp (y * log x) else 0 := by
  simp only [← isInt_eq_true]
  refine bool_rec_eq (fun h => ?_) fun h => (if_pos h).symm
  rw [if_neg (by simp [h])]
  exact (Rep.fractionalPow_computes.lift_eq x y).trans (by simp only [ofModel_val])

/-- For a natural exponent this does not evaluate the sign of the base, which may be undecidable. -/
def Rep.powDefined (x : ℝ) (y : Rep) : Bool :=
  Bool.rec (Ordering.rec (Real.mk y).isInt (Real.ble 0 (Real.mk y)) true (Real.cmp x 0))
    true y.isNatLiteral

open Classical in
theorem Rep.powDefined_computes (x : ℝ) :
    Computes (powDefined x) fun y => decide (PowDefined x (ofModel y)) := fun y => by
  refine bool_rec_eq (fun _ => ?_) fun h => (decide_eq_true ?_).symm
  · rw [eq_ofModel (val_mk y), Bool.eq_iff_iff, decide_eq_true_iff, PowDefined]
    cases h : Real.cmp x 0 <;>
      simp only [cmp_eq_lt, cmp_eq_eq, cmp_eq_gt, isInt_eq_true, ble_iff] at h ⊢ <;> grind only
  · rw [eq_natCast (Nat.eq_of_beq_eq_true h), PowDefined]
    have : IsInt y.1 := ⟨y.1, rfl⟩
    have : (0 : ℝ) ≤ y.1 := OrderedRing.natCast_nonneg
    grind only

def powDefined (x : ℝ) : ℝ → Bool :=
  Quot.lift (Rep.powDefined x) (Rep.powDefined_computes x).respects

theorem powDefined_eq_true (x y : ℝ) : powDefined x y = true ↔ PowDefined x y := by
  rw [show powDefined x y = _ from (Rep.powDefined_computes x).lift_eq y]
  simp only [ofModel_val, decide_eq_true_eq]

instance decPowDefined (x y : ℝ) : Decidable (PowDefined x y) :=
  decideFrom (powDefined x y) (PowDefined x y) (powDefined_eq_true x y)

attribute [irreducible] Real.pow powDefined

end Real
end
end LeanBridge
