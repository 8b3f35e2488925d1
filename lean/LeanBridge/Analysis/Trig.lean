import LeanBridge.Analysis.Binomial
import LeanBridge.Analysis.Continuity

/-!
# Sine and cosine

The addition formulas, bounds, and the behaviour near `0` that gives their derivatives.
-/

namespace LeanBridge.RealModel
open Lean.Grind
variable {x : RealModel}

/-! ### The series -/

mutual
/-- The derivatives of `sin` at `0`: `0, 1, 0, -1, …` -/
noncomputable def sinCoeff : Nat → RealModel
  | 0 => 0
  | k + 1 => cosCoeff k

/-- The derivatives of `cos` at `0`: `1, 0, -1, 0, …` -/
noncomputable def cosCoeff : Nat → RealModel
  | 0 => 1
  | k + 1 => -sinCoeff k
end

private theorem coeff_bounded (k : Nat) : abs (sinCoeff k) ≤ 1 ∧ abs (cosCoeff k) ≤ 1 := by
  induction k <;> rw [sinCoeff, cosCoeff] <;> grind only [abs_def]

private theorem coeff_even (k : Nat) : sinCoeff (2 * k) = 0 ∧ cosCoeff (2 * k) = (-1) ^ k := by
  induction k with
  | zero => exact ⟨rfl, (Semiring.pow_zero _).symm⟩
  | succ k ih =>
    simp only [Nat.mul_succ, sinCoeff, cosCoeff, ih, Semiring.pow_succ]
    grind only

private theorem partialSum_pairs (x : RealModel) (n : Nat) :
    partialSum (sinTerm x) n = partialSum (taylorTerm sinCoeff x) (2 * n) ∧
    partialSum (cosTerm x) n = partialSum (taylorTerm cosCoeff x) (2 * n) := by
  induction n with
  | zero => exact ⟨rfl, rfl⟩
  | succ n ih =>
    simp only [Nat.mul_succ, partialSum, ih, taylorTerm, sinCoeff, cosCoeff, coeff_even, sinTerm,
      cosTerm, expTerm, AddCommGroup.neg_zero, Semiring.zero_mul, Semiring.add_zero, and_self]

private theorem hasSum_pairs {a b : Nat → RealModel} {l : RealModel} (hb : HasSum b l)
    (h : ∀ n, partialSum a n = partialSum b (2 * n)) : HasSum a l :=
  fun ε hε => (hb ε hε).imp fun _ hN n _ => h n ▸ hN _ (by omega)

theorem hasTaylor_sin : HasTaylor sin sinCoeff :=
  hasTaylor_the (coeff_bounded · |>.1) fun x _ h => hasSum_pairs h (partialSum_pairs x · |>.1)

theorem hasTaylor_cos : HasTaylor cos cosCoeff :=
  hasTaylor_the (coeff_bounded · |>.2) fun x _ h => hasSum_pairs h (partialSum_pairs x · |>.2)

theorem hasSum_sin (x : RealModel) : HasSum (sinTerm x) (sin x) :=
  hasSum_pairs (hasTaylor_sin.hasSum x) (partialSum_pairs x · |>.1)

theorem hasSum_cos (x : RealModel) : HasSum (cosTerm x) (cos x) :=
  hasSum_pairs (hasTaylor_cos.hasSum x) (partialSum_pairs x · |>.2)

theorem sin_remainder (hx : abs x ≤ 1) (n : Nat) :
    abs (sin x - partialSum (sinTerm x) n) ≤ 2 * abs (expTerm x (2 * n + 1)) := by
  have := hasTaylor_sin.remainder_le_of_small hx (n := 2 * n + 1) (by omega)
  rwa [partialSum, taylorTerm, (coeff_even n).1, Semiring.zero_mul, Semiring.add_zero,
    ← (partialSum_pairs x n).1] at this

theorem cos_remainder (hx : abs x ≤ 1) {n : Nat} (hn : 1 ≤ n) :
    abs (cos x - partialSum (cosTerm x) n) ≤ 2 * abs (expTerm x (2 * n)) :=
  (partialSum_pairs x n).2 ▸ hasTaylor_cos.remainder_le_of_small hx (by omega)

/-! ### Identities and bounds -/

theorem sin_zero : sin 0 = 0 := hasTaylor_sin.at_zero

theorem cos_zero : cos 0 = 1 := hasTaylor_cos.at_zero

private theorem coeff_add (i j : Nat) :
    sinCoeff (i + j) = sinCoeff i * cosCoeff j + 1 * (cosCoeff i * sinCoeff j) ∧
    cosCoeff (i + j) = cosCoeff i * cosCoeff j + -1 * (sinCoeff i * sinCoeff j) := by
  induction j <;> simp only [Nat.add_zero, sinCoeff, cosCoeff, Nat.add_eq] <;> grind only

theorem sin_add (x y : RealModel) : sin (x + y) = sin x * cos y + cos x * sin y := by
  rw [hasTaylor_sin.add_formula hasTaylor_sin hasTaylor_cos hasTaylor_cos hasTaylor_sin 1
    (coeff_add · · |>.1), Semiring.one_mul]

theorem cos_add (x y : RealModel) : cos (x + y) = cos x * cos y - sin x * sin y := by
  rw [hasTaylor_cos.add_formula hasTaylor_cos hasTaylor_cos hasTaylor_sin hasTaylor_sin (-1)
    (coeff_add · · |>.2)]
  grind only

private theorem neg_pow_even (x : RealModel) (k : Nat) : (-x) ^ (2 * k) = x ^ (2 * k) := by
  rw [pow_mul, pow_mul, show (-x) ^ 2 = x ^ 2 by grind only]

theorem cos_neg (x : RealModel) : cos (-x) = cos x := by
  unfold cos cosTerm
  simp only [neg_pow_even]

theorem sin_neg (x : RealModel) : sin (-x) = -sin x := by
  have odd : sinTerm (-x) = fun k => -1 * sinTerm x k := funext fun k => by
    simp only [sinTerm, Semiring.pow_succ, neg_pow_even, Field.div_eq_mul_inv, Ring.mul_neg,
      Ring.neg_mul, Semiring.one_mul]
  rw [Tendsto.unique (odd ▸ hasSum_sin (-x) :) ((hasSum_sin x).const_mul (-1))]
  grind only

theorem sin_sub (x y : RealModel) : sin (x - y) = sin x * cos y - cos x * sin y := by
  simp only [Ring.sub_eq_add_neg, sin_add, sin_neg, cos_neg, Ring.mul_neg]

theorem cos_sub (x y : RealModel) : cos (x - y) = cos x * cos y + sin x * sin y := by
  simp only [Ring.sub_eq_add_neg, cos_add, sin_neg, cos_neg, Ring.mul_neg, AddCommGroup.neg_neg]

theorem sin_sq_add_cos_sq (x : RealModel) : sin x ^ 2 + cos x ^ 2 = 1 := by
  rw [← cos_zero, ← AddCommGroup.sub_self x, cos_sub]
  grind only

theorem sin_two_mul (x : RealModel) : sin (2 * x) = 2 * sin x * cos x := by
  rw [show 2 * x = x + x by grind only, sin_add]
  grind only

theorem cos_two_mul (x : RealModel) : cos (2 * x) = 1 - 2 * sin x ^ 2 := by
  have := sin_sq_add_cos_sq x
  rw [show 2 * x = x + x by grind only, cos_add]
  grind only

private theorem abs_le_one_of_squares {a b : RealModel} (h : a ^ 2 + b ^ 2 = 1) : abs a ≤ 1 := by
  have := sq_nonneg b
  refine le_of_pow_le_pow (n := 2) (Std.le_of_lt zero_lt_one) (by decide) ?_
  rw [← abs_pow, abs_of_nonneg (sq_nonneg a), one_pow]
  grind only

theorem abs_sin_le_one (x : RealModel) : abs (sin x) ≤ 1 := abs_le_one_of_squares (sin_sq_add_cos_sq x)

theorem abs_cos_le_one (x : RealModel) : abs (cos x) ≤ 1 :=
  abs_le_one_of_squares (Semiring.add_comm (sin x ^ 2) _ ▸ sin_sq_add_cos_sq x)

/-- The cubic Taylor polynomial, with its error. -/
theorem sin_near_zero (h0 : 0 ≤ x) (h1 : x ≤ 1) : x - x ^ 3 / 4 ≤ sin x ∧ sin x ≤ x := by
  have near := sin_remainder (x := x) (by rwa [abs_of_nonneg h0]) 2
  rw [abs_of_nonneg (expTerm_nonneg h0 _), abs_le] at near
  simp only [partialSum, sinTerm, expTerm, factorial, Nat.reduceMul, Nat.reduceAdd,
    natCast_ofNat] at near
  have cube := pow_nonneg h0 3
  have := mul_le_mul_of_nonneg_left (pow_le_one h0 h1 2) cube
  grind only

theorem abs_sin_le (x : RealModel) : abs (sin x) ≤ abs x := by
  have nonneg (x : RealModel) (h0 : 0 ≤ x) : abs (sin x) ≤ x := by
    by_cases h1 : x ≤ 1
    · have := sin_near_zero h0 h1
      have := mul_le_mul_of_nonneg_left (pow_le_one h0 h1 2) h0
      exact abs_le.2 (by grind only)
    · have := abs_sin_le_one x
      grind only
  rw [abs_def x]
  split
  · exact nonneg x ‹_›
  · simpa only [sin_neg, abs_neg] using nonneg (-x) (by grind only)

theorem abs_sin_sub_linear_le (hx : abs x ≤ 1) : abs (sin x - x) ≤ x * x := by
  have near := abs_le.1 (hasTaylor_sin.quadratic hx)
  have := mul_le_mul_of_nonneg_right hx (mul_self_nonneg x)
  have := mul_self_nonneg x
  simp only [sinCoeff, cosCoeff] at near
  exact abs_le.2 (by grind only)

theorem abs_cos_sub_one_le (x : RealModel) : abs (cos x - 1) ≤ x * x / 2 := by
  obtain ⟨y, rfl⟩ : ∃ y, x = 2 * y := ⟨x / 2, by grind only⟩
  have := pow_le_pow_left (abs_nonneg _) (abs_sin_le y) 2
  simp only [← abs_pow, abs_of_nonneg (sq_nonneg _)] at this
  have := sq_nonneg (sin y)
  rw [cos_two_mul, abs_le]
  grind only

/-- A difference that is `2 * w * sin ((x - y) / 2)` with `|w| ≤ 1` is at most `|x - y|`. -/
private theorem lipschitz {f w : RealModel → RealModel} (hw : ∀ u, abs (w u) ≤ 1)
    (h : ∀ u v, f (u + v) - f (u - v) = 2 * (w u * sin v)) (x y : RealModel) :
    abs (f x - f y) ≤ abs (x - y) := by
  have diff := h ((x + y) / 2) ((x - y) / 2)
  rw [show (x + y) / 2 + (x - y) / 2 = x by grind only,
    show (x + y) / 2 - (x - y) / 2 = y by grind only] at diff
  have := abs_mul_le (hw ((x + y) / 2)) (abs_sin_le ((x - y) / 2))
  rw [diff]
  generalize w _ * sin _ = p at *
  clear diff h hw
  grind only [abs_def]

theorem abs_sin_sub_sin_le (x y : RealModel) : abs (sin x - sin y) ≤ abs (x - y) :=
  lipschitz abs_cos_le_one (fun u v => by rw [sin_add, sin_sub]; grind only) x y

theorem abs_cos_sub_cos_le (x y : RealModel) : abs (cos x - cos y) ≤ abs (x - y) :=
  lipschitz (w := fun u => -sin u) (fun u => (abs_neg (sin u)).symm ▸ abs_sin_le_one u)
    (fun u v => by rw [cos_add, cos_sub]; grind only) x y

theorem continuous_sin : Continuous sin :=
  fun x ε hε => ⟨ε, hε, fun y => Std.le_trans (abs_sin_sub_sin_le y x)⟩

theorem continuous_cos : Continuous cos :=
  fun x ε hε => ⟨ε, hε, fun y => Std.le_trans (abs_cos_sub_cos_le y x)⟩

end LeanBridge.RealModel
