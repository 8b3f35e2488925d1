import LeanBridge.Real.Order

/-!
# `ℝ` is a complete ordered field

Every axiom is transferred from `RealModel` along `Real.val`.
-/

namespace LeanBridge.Real
open Lean.Grind

noncomputable instance : Field ℝ where
  nsmul := ⟨fun n a => n * a⟩
  zsmul := ⟨fun i a => i * a⟩
  add_zero _ := ext (by simp [Semiring.add_zero])
  add_comm _ _ := ext (by simp [Semiring.add_comm])
  add_assoc _ _ _ := ext (by simp [Semiring.add_assoc])
  mul_assoc _ _ _ := ext (by simp [Semiring.mul_assoc])
  mul_comm _ _ := ext (by simp [CommSemiring.mul_comm])
  mul_one _ := ext (by simp [Semiring.mul_one])
  one_mul _ := ext (by simp [Semiring.one_mul])
  left_distrib _ _ _ := ext (by simp [Semiring.left_distrib])
  right_distrib _ _ _ := ext (by simp [Semiring.right_distrib])
  zero_mul _ := ext (by simp [Semiring.zero_mul])
  mul_zero _ := ext (by simp [Semiring.mul_zero])
  pow_zero _ := ext (by simp [Semiring.pow_zero])
  pow_succ _ _ := ext (by simp [Semiring.pow_succ])
  ofNat_succ n := ext (by rw [val_add, val_ofNat, val_ofNat, val_ofNat, Semiring.ofNat_succ])
  neg_add_cancel _ := ext (by simp [Ring.neg_add_cancel])
  sub_eq_add_neg _ _ := ext (by simp [Ring.sub_eq_add_neg])
  neg_zsmul i a := show ((-i : Int) : ℝ) * a = -(i * a) from
    ext (by simp [Ring.intCast_neg, Ring.neg_mul])
  intCast_neg _ := ext (by simp [Ring.intCast_neg])
  div_eq_mul_inv _ _ := ext (by simp [Field.div_eq_mul_inv])
  zero_ne_one h := Field.zero_ne_one (α := RealModel) (by simpa using congrArg val h)
  inv_zero := ext (by simp [Field.inv_zero])
  mul_inv_cancel h := ext (by simpa using Field.mul_inv_cancel (by simpa [← val_inj] using h))
  zpow_zero _ := ext (by simp [Field.zpow_zero])
  zpow_succ _ _ := ext (by simp [Field.zpow_succ])
  zpow_neg _ _ := ext (by simp [Field.zpow_neg])

instance : Std.IsLinearOrder ℝ where
  le_refl a := Std.le_refl a.val
  le_trans a _ _ := Std.le_trans (a := a.val)
  le_antisymm _ _ h h' := ext (Std.le_antisymm h h')
  le_total a _ := Std.le_total (a := a.val)

instance : Std.LawfulOrderLT ℝ := ⟨fun a b => Std.LawfulOrderLT.lt_iff a.val b.val⟩

instance : OrderedRing ℝ where
  add_le_left_iff c := by simpa only [le_iff, val_add] using OrderedAdd.add_le_left_iff c.val
  zero_lt_one := by simpa only [lt_iff, val_ofNat] using RealModel.zero_lt_one
  mul_lt_mul_of_pos_left := by
    simp only [lt_iff, val_mul, val_ofNat]
    exact RealModel.mul_lt_mul_of_pos_left
  mul_lt_mul_of_pos_right := by
    simp only [lt_iff, val_mul, val_ofNat]
    exact RealModel.mul_lt_mul_of_pos_right

noncomputable instance : RealField ℝ where
  exists_lub S := fun ⟨a, ha⟩ ⟨b, hb⟩ =>
    have ⟨s, upper, least⟩ := RealField.exists_lub (fun x => S (ofModel x))
      ⟨a.val, by rwa [ofModel_val]⟩ ⟨b.val, fun _ => hb _⟩
    ⟨ofModel s, fun a h => upper a.val (by rwa [ofModel_val]), fun b h => least b.val fun _ => h _⟩

instance : LawfulOfScientific ℝ where
  ofScientific_def {_ negative _} := ext (by cases negative <;> simp [val_ofScientific])

end LeanBridge.Real
