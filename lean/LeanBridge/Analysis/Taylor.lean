import LeanBridge.Analysis.Series

/-!
# Taylor series with bounded derivatives

The exponential and trigonometric series have the form `∑ c k * xᵏ / k!` with `|c k| ≤ 1`. Every such series converges, and its
remainder is at most twice the first `|x|ᵏ / k!` that is omitted.
-/

namespace LeanBridge.RealModel
open Lean.Grind
variable {x : RealModel} {c : Nat → RealModel}

theorem expTerm_zero (x : RealModel) : expTerm x 0 = 1 := by
  rw [expTerm, factorial]; grind only

theorem expTerm_succ (x : RealModel) (k : Nat) : expTerm x (k + 1) = expTerm x k * x / (k + 1) := by
  simp only [expTerm, factorial, Field.div_eq_mul_inv, Field.inv_mul, Semiring.pow_succ]
  generalize ((k : RealModel) + 1)⁻¹ = p, (factorial k)⁻¹ = q, x ^ k = r
  grind only

theorem succ_mul_expTerm (x : RealModel) (k : Nat) : (k + 1) * expTerm x (k + 1) = x * expTerm x k := by
  have := natCast_nonneg k
  rw [expTerm_succ, CommSemiring.mul_comm, Field.div_mul_cancel (by grind only),
    CommSemiring.mul_comm]

theorem expTerm_mul (a x : RealModel) (k : Nat) : expTerm (a * x) k = a ^ k * expTerm x k := by
  rw [expTerm, expTerm, mul_pow, Field.mul_div]

theorem expTerm_nonneg (hx : 0 ≤ x) (k : Nat) : 0 ≤ expTerm x k := by
  induction k with
  | zero => rw [expTerm_zero]; exact OrderedRing.zero_le_one
  | succ k ih =>
    rw [expTerm_succ, Field.div_eq_mul_inv, ← natCast_succ]
    exact mul_nonneg (mul_nonneg ih hx)
      (inv_nonneg.2 (natCast_nonneg _))

theorem abs_expTerm (x : RealModel) (k : Nat) : abs (expTerm x k) = expTerm (abs x) k := by
  induction k with
  | zero => rw [expTerm_zero, expTerm_zero]; grind only [abs_def]
  | succ k ih =>
    simp only [expTerm_succ, Field.div_eq_mul_inv, ← natCast_succ, abs_mul, ih]
    rw [abs_of_nonneg (inv_nonneg.2 (natCast_nonneg _))]

private theorem expTerm_halves {n k : Nat} (hx : 2 * abs x ≤ n + 1) (hk : n ≤ k) :
    2 * expTerm (abs x) (k + 1) ≤ expTerm (abs x) k := by
  have := OrderedRing.natCast_le_natCast_of_le (R := RealModel) n k hk
  have := natCast_nonneg k
  have := mul_le_mul_of_nonneg_right (show 2 * abs x ≤ k + 1 by grind only)
    (expTerm_nonneg (abs_nonneg x) k)
  rw [← mul_le_mul_iff_left (c := (k : RealModel) + 1) (by grind only)]
  rwa [Semiring.mul_assoc, ← succ_mul_expTerm, CommSemiring.mul_left_comm] at this

private theorem expTerm_bounded (x : RealModel) : ∃ C, ∀ k, expTerm (abs x) k ≤ C := by
  obtain ⟨N, hN⟩ := exists_nat_gt (2 * abs x)
  have nonneg := expTerm_nonneg (abs_nonneg x)
  have early (n) : 0 ≤ partialSum (expTerm (abs x)) n ∧
      ∀ k, k < n → expTerm (abs x) k ≤ partialSum (expTerm (abs x)) n := by
    induction n with
    | zero => exact ⟨Std.le_refl _, nofun⟩
    | succ n ih => have := nonneg n; rw [partialSum]; grind only
  refine ⟨partialSum (expTerm (abs x)) (N + 1), fun k => ?_⟩
  induction k with
  | zero => exact (early _).2 0 (by omega)
  | succ k ih =>
    by_cases hk : k < N
    · exact (early _).2 _ (by omega)
    · have := expTerm_halves (x := x) (n := N) (k := k) (by grind only) (by omega)
      have := nonneg (k + 1)
      grind only

/-- Term `k` of the power series whose derivatives at `0` are `c 0, c 1, …`. -/
noncomputable def taylorTerm (c : Nat → RealModel) (x : RealModel) (k : Nat) : RealModel := c k * expTerm x k

/-- `f` is everywhere the sum of the Taylor series with derivatives `c` at `0`, all in `[-1, 1]`. -/
structure HasTaylor (f : RealModel → RealModel) (c : Nat → RealModel) : Prop where
  bounded : ∀ k, abs (c k) ≤ 1
  hasSum : ∀ x, HasSum (taylorTerm c x) (f x)

theorem abs_taylorTerm_le (hc : ∀ k, abs (c k) ≤ 1) (x : RealModel) (k : Nat) :
    abs (taylorTerm c x k) ≤ expTerm (abs x) k := by
  rw [← abs_expTerm, ← Semiring.one_mul (abs (expTerm x k))]
  exact abs_mul_le (hc k) (Std.le_refl _)

theorem geometric_taylorTerm (hc : ∀ k, abs (c k) ≤ 1) (x : RealModel) : Geometric (taylorTerm c x) := by
  obtain ⟨C, hC⟩ := expTerm_bounded (2 * x)
  refine ⟨C, fun k => Std.le_trans (abs_taylorTerm_le hc x k) ?_⟩
  rw [show abs x = 2⁻¹ * abs (2 * x) by grind only [abs_def], expTerm_mul, CommSemiring.mul_comm]
  exact mul_le_mul_of_nonneg_right (hC k) (pow_nonneg (by grind only) k)

/-- The Taylor remainder, from an index after which each term is at most half the previous one. -/
theorem HasTaylor.remainder_le {f : RealModel → RealModel} (hf : HasTaylor f c) {n : Nat}
    (hx : 2 * abs x ≤ n + 1) : abs (f x - partialSum (taylorTerm c x) n) ≤ 2 * expTerm (abs x) n :=
  HalvesFrom.remainder_le (g := expTerm (abs x))
    (fun k hk => ⟨abs_taylorTerm_le hf.bounded x k, expTerm_halves hx hk⟩) (hf.hasSum x)

theorem HasTaylor.remainder_le_of_small {f : RealModel → RealModel} (hf : HasTaylor f c) (hx : abs x ≤ 1)
    {n : Nat} (hn : 1 ≤ n) : abs (f x - partialSum (taylorTerm c x) n) ≤ 2 * abs (expTerm x n) := by
  have := OrderedRing.natCast_le_natCast_of_le (R := RealModel) 1 n hn
  rw [natCast_one] at this
  exact abs_expTerm x n ▸ hf.remainder_le (by grind only)

/-- The error of the quadratic Taylor polynomial. -/
theorem HasTaylor.quadratic {f : RealModel → RealModel} (hf : HasTaylor f c) (hx : abs x ≤ 1) :
    abs (f x - (c 0 + c 1 * x + c 2 * (x * x) / 2)) ≤ abs x * (x * x) / 3 := by
  have h := hf.remainder_le_of_small hx (n := 3) (by decide)
  have square : abs x * abs x = x * x := by grind only [abs_def]
  rw [abs_expTerm] at h
  simp only [partialSum, taylorTerm, expTerm_succ, expTerm_zero, natCast_ofNat] at h
  rw [← square]
  generalize abs x = y at *
  grind only

theorem HasTaylor.at_zero {f : RealModel → RealModel} (hf : HasTaylor f c) : f 0 = c 0 := by
  have := hf.quadratic (x := 0) (by grind only [abs_def])
  grind only [abs_def]

/-! ### The exponential series -/

theorem hasTaylor_the {a : RealModel → Nat → RealModel} (hc : ∀ k, abs (c k) ≤ 1)
    (h : ∀ x l, HasSum (taylorTerm c x) l → HasSum (a x) l) :
    HasTaylor (fun x => the (HasSum (a x))) c := by
  refine ⟨hc, fun x => ?_⟩
  obtain ⟨l, hl⟩ := (geometric_taylorTerm hc x).exists_hasSum
  rwa [Tendsto.unique (the_spec (p := HasSum (a x)) ⟨l, h x l hl⟩) (h x l hl)]

theorem taylorTerm_one (x : RealModel) : taylorTerm (fun _ => 1) x = expTerm x :=
  funext fun _ => Semiring.one_mul _

theorem hasTaylor_exp : HasTaylor exp fun _ => 1 :=
  hasTaylor_the (fun _ => by grind only [abs_def]) fun x _ h => taylorTerm_one x ▸ h

theorem hasSum_exp (x : RealModel) : HasSum (expTerm x) (exp x) :=
  taylorTerm_one x ▸ hasTaylor_exp.hasSum x

theorem exp_remainder (hx : abs x ≤ 1) {n : Nat} (hn : 1 ≤ n) :
    abs (exp x - partialSum (expTerm x) n) ≤ 2 * abs (expTerm x n) :=
  taylorTerm_one x ▸ hasTaylor_exp.remainder_le_of_small hx hn

end LeanBridge.RealModel
