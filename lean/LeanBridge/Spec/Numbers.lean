import LeanBridge.Functions.Registry

/-!
# Specification of `ℝ`

`ℝ` is isomorphic to `RealModel`, and the kernel can evaluate its operations. These statements
determine every operation, so the algorithms in `LeanBridge.Real` are not trusted.

Division by zero, and a function outside its domain, give a junk value. A claim's definedness
condition excludes it from every verdict.
-/

namespace LeanBridge.Spec

structure Numbers : Prop where
  val_injective (a b : ℝ) : a.val = b.val → a = b
  val_surjective (x : RealModel) : ∃ a : ℝ, a.val = x
  val_casts (n : ℕ) (i : ℤ) : (OfNat.ofNat n : ℝ).val = n ∧ (n : ℝ).val = n ∧ (i : ℝ).val = i
  /-- Lean elaborates `0.25` to `ofScientific 25 true 2`, and `3e8` to `ofScientific 3 false 8`. -/
  val_ofScientific (m e : ℕ) :
    (OfScientific.ofScientific m true e : ℝ).val = (m : RealModel) / 10 ^ e ∧
    (OfScientific.ofScientific m false e : ℝ).val = (m : RealModel) * 10 ^ e
  val_arithmetic (a b : ℝ) (n : ℕ) :
    (a + b).val = a.val + b.val ∧ (a - b).val = a.val - b.val ∧ (-a).val = -a.val ∧
    (a * b).val = a.val * b.val ∧ (a / b).val = a.val / b.val ∧ a⁻¹.val = a.val⁻¹ ∧
    (a ^ n).val = a.val ^ n
  val_order (a b : ℝ) : (a ≤ b ↔ a.val ≤ b.val) ∧ (a < b ↔ a.val < b.val)
  /-- The functions of `Spec.Order`. -/
  val_order_functions (a b : ℝ) :
    (abs a).val = RealModel.abs a.val ∧ (floor a).val = RealModel.floor a.val ∧
    (max a b).val = RealModel.max a.val b.val ∧ (min a b).val = RealModel.min a.val b.val
  /-- The functions of `Spec.Functions`. -/
  val_elementary_functions (a : ℝ) :
    (sqrt a).val = RealModel.sqrt a.val ∧ (exp a).val = RealModel.exp a.val ∧
    (log a).val = RealModel.log a.val ∧ (sin a).val = RealModel.sin a.val ∧
    (cos a).val = RealModel.cos a.val ∧ (atan a).val = RealModel.atan a.val ∧ pi.val = RealModel.pi
  isInt_iff (a : ℝ) : IsInt a ↔ ∃ i : ℤ, a = i
  isNat_iff (a : ℝ) : IsNat a ↔ ∃ n : ℕ, a = n
  floorDiv_eq (a b : ℝ) : floorDiv a b = floor (a / b)
  mod_eq (a b : ℝ) : a % b = a - b * floor (a / b)
  gcd_intCast (i j : ℤ) : gcd i j = (Int.gcd i j : ℕ)
  /-- In particular, `0 ^ 0 = 1`. -/
  val_rpow_intCast (a : ℝ) (i : ℤ) : (a ^ (i : ℝ)).val = a.val ^ i
  rpow_of_not_isInt (a b : ℝ) : ¬IsInt b → a ^ b = if 0 < a then exp (b * log a) else 0
  powDefined_iff (a b : ℝ) : PowDefined a b ↔ 0 < a ∨ (a = 0 ∧ 0 ≤ b) ∨ (a < 0 ∧ IsInt b)
  /-- `Real.force` affects only the order of evaluation. -/
  force_eq {β : Type} (a : ℝ) (k : ℝ → β) : Real.force a k = k a
  /-- The constants of `Shorthand.Direct`, which the worker uses in place of the numerals. -/
  direct_numerals (m e : ℕ) (negative : Bool) (i : ℤ) :
    Real.ofNat m = m ∧ Real.ofInt i = i ∧
    Real.ofScientific m negative e = OfScientific.ofScientific m negative e
  /-- The constants of `Shorthand.Direct`, which the worker uses in place of the operators. -/
  direct_operators (a b : ℝ) (n : ℕ) :
    Real.add a b = a + b ∧ Real.sub a b = a - b ∧ Real.mul a b = a * b ∧ Real.div a b = a / b ∧
    Real.mod a b = a % b ∧ Real.neg a = -a ∧ Real.npow a n = a ^ n ∧ Real.pow a b = a ^ b ∧
    Real.max a b = max a b ∧ Real.min a b = min a b ∧
    (Real.le a b ↔ a ≤ b) ∧ (Real.lt a b ↔ a < b)

end LeanBridge.Spec
