import LeanBridge.Real.Laws.Power
import LeanBridge.Real.Laws.Trig

/-! # Kernel evaluation and `grind` on `ℝ` -/

open LeanBridge

noncomputable section

/-! ## Agreement with core `Rat` on a grid of fractions of both signs -/

def grid : List Rat := [0, 1, -1, 2, -3, 12, 1 / 2, -1 / 2, 7 / 3, -9 / 4]

def ofRat (q : Rat) : ℝ := q.num / q.den

example : ∀ p ∈ grid, ∀ q ∈ grid,
    ofRat p + ofRat q = ofRat (p + q) ∧ ofRat p - ofRat q = ofRat (p - q) ∧
    ofRat p * ofRat q = ofRat (p * q) ∧ ofRat p / ofRat q = ofRat (p / q) ∧
    ofRat p % ofRat q = ofRat (p - q * (p / q).floor) ∧ floorDiv (ofRat p) (ofRat q) = (p / q).floor ∧
    max (ofRat p) (ofRat q) = ofRat (max p q) ∧ min (ofRat p) (ofRat q) = ofRat (min p q) ∧
    (ofRat p ≤ ofRat q ↔ p ≤ q) ∧ (ofRat p < ofRat q ↔ p < q) ∧ (ofRat p = ofRat q ↔ p = q) := by
  decide +kernel

example : ∀ p ∈ grid, ∀ i ∈ ([-3, -2, 0, 1, 2, 5] : List Int),
    ofRat p ^ (i : ℝ) = ofRat (p ^ i) ∧ (IsInt (ofRat p) ↔ p.den = 1) ∧
    (IsNat (ofRat p) ↔ p.den = 1 ∧ 0 ≤ p) ∧ (ofRat p).force id = ofRat p := by
  decide +kernel

/-! ## Numerals and integers -/

example : (0.1 + 0.2 : ℝ) = 0.3 ∧ (1.5e3 : ℝ) = 1500 ∧ (2e-3 : ℝ) = 1 / 500 := by decide +kernel
example : floor (-2.5) = -3 ∧ floor (-3) = -3 ∧ abs (-0.5) = 0.5 := by decide +kernel
example : gcd (-12) 18 = 6 ∧ gcd 0 0 = 0 ∧ (7.9 : ℝ).toNat = 7 := by decide +kernel

/-! ## Results that stay exact

`ofModel` has no enclosure, so a claim about it holds only if its value is never needed. -/

example : sqrt 0 = 0 ∧ sqrt 1 = 1 ∧ sqrt 2.25 = 1.5 ∧ sqrt (3 ^ 2000) = 3 ^ 1000 := by
  decide +kernel
example : exp 0 = 1 ∧ log 1 = 0 ∧ sin 0 = 0 ∧ cos 0 = 1 := by decide +kernel
example : 0 * Real.ofModel 2 = 0 ∧ Real.ofModel 2 * 0 = 0 ∧ Real.ofModel 2 ^ 0 = 1 := by decide +kernel
example : (8 / 27 : ℝ) ^ (-2 / 3 : ℝ) = 2.25 ∧ (1 : ℝ) ^ (0.123456789 : ℝ) = 1 := by decide +kernel
example : (0 : ℝ) ^ (0 : ℝ) = 1 ∧ (0 : ℝ) ^ (0.5 : ℝ) = 0 := by decide +kernel
example : (-1 : ℝ) ^ (1e30 + 1 : ℝ) = -1 ∧ (0 : ℝ) ^ (1e30 : ℝ) = 0 := by decide +kernel

/-- A power that is above the size limit stays symbolic. -/
example : 0 * (3 : ℝ) ^ (1e12 : ℝ) = 0 ∧ 1 < (3 : ℝ) ^ (1e12 : ℝ) := by decide +kernel

example : PowDefined 0 0 ∧ PowDefined (-2) (-3) ∧ PowDefined 2 (-0.5) ∧ PowDefined (.ofModel 2) 2 ∧
    ¬PowDefined 0 (-1) ∧ ¬PowDefined (-8) (1 / 3) := by decide +kernel

example : (2.5 : ℝ).force (· + 1) = 3.5 ∧ (0.5 * 4 : ℝ).withNat id = 2 := by decide +kernel

/-! ## Symbolic numbers -/

example : 1.41 < sqrt 2 ∧ sqrt 2 ≤ 1.42 ∧ sqrt 2 * sqrt 2 = 2 ∧ exp 1 ≠ 2.718 := by decide +kernel
example : floor (-pi) = -4 ∧ pi % 1 = pi - 3 ∧ floorDiv 10 pi = 3 := by decide +kernel
example : IsNat (sqrt 2 * sqrt 8) ∧ ¬IsInt pi ∧ ¬IsNat (-sqrt 2 ^ 2) := by decide +kernel
example : max pi 3 = pi ∧ min pi 3 < 3.1 ∧ abs (1 - pi) > 2 := by decide +kernel
example : (2 : ℝ) ^ (1.5 : ℝ) = 2 * sqrt 2 ∧ abs (2 ^ pi - 8.825) < 0.001 := by decide +kernel
example : (-2 : ℝ) ^ (sqrt 3 * sqrt 3) = -8 ∧ ¬PowDefined (-2) pi := by decide +kernel

/-! ## Reasoning -/

example (x y : ℝ) (h : 2 * x + y / 3 ≤ 1) (hy : 0 ≤ y) : x ≤ 1 / 2 := by grind
example (x y : ℝ) : (x + y) ^ 2 = x ^ 2 + 2 * x * y + y ^ 2 := by grind
example (x : ℝ) (h : x ≠ 1) : (x ^ 2 - 1) / (x - 1) = x + 1 := by grind
example (x y : ℝ) : max x y + min x y = x + y ∧ abs (x + y) ≤ abs x + abs y := by grind
example (x : ℝ) (h : x ≤ 0.25) : 4 * x ≤ 1 := by grind
example (m n : Nat) : ((m + 2 * n : Nat) : ℝ) = m + 2 * n := by grind
example (m n : Nat) (h : m + 1 ≤ n) : (m : ℝ) + 1 ≤ n := by exact_mod_cast h
example (i : Int) : (2 * i + 1 : ℝ) % 2 = 1 := by
  norm_cast
  rw [← Real.intCast_ofNat 2, Real.mod_intCast_of_nonneg _ (by decide)]
  exact_mod_cast show (2 * i + 1) % 2 = 1 by omega
