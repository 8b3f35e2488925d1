import LeanBridge.Analysis.Limit

/-!
# Series

Finite sums, and series whose terms shrink geometrically: they converge, and their Cauchy product
converges to the product of their sums.
-/

namespace LeanBridge.RealModel
open Lean.Grind
variable {a b : Nat → RealModel} {l m : RealModel}

theorem partialSum_congr {n : Nat} (h : ∀ k, k < n → a k = b k) :
    partialSum a n = partialSum b n := by
  induction n with
  | zero => rfl
  | succ n ih => rw [partialSum, partialSum, ih fun k _ => h k (by omega), h n (by omega)]

theorem partialSum_add (a b : Nat → RealModel) (n : Nat) :
    partialSum (fun k => a k + b k) n = partialSum a n + partialSum b n := by
  induction n <;> simp only [partialSum] <;> grind only

theorem partialSum_const_mul (c : RealModel) (a : Nat → RealModel) (n : Nat) :
    partialSum (fun k => c * a k) n = c * partialSum a n := by
  induction n <;> simp only [partialSum] <;> grind only

theorem partialSum_shift (a : Nat → RealModel) (n : Nat) :
    partialSum a (n + 1) = a 0 + partialSum (fun k => a (k + 1)) n := by
  induction n with
  | zero => simp only [partialSum]; grind only
  | succ n ih => rw [partialSum, ih, partialSum, Semiring.add_assoc]

theorem abs_partialSum_le {n : Nat} {r : RealModel} (h : ∀ k, k < n → abs (a k) ≤ r) :
    abs (partialSum a n) ≤ n * r := by
  induction n with
  | zero => rw [partialSum, natCast_zero]; grind only [abs_def]
  | succ n ih =>
    have := ih fun k _ => h k (by omega)
    have := h n (by omega)
    have := abs_add_le (partialSum a n) (a n)
    rw [partialSum, natCast_succ]
    grind only

theorem HasSum.add (ha : HasSum a l) (hb : HasSum b m) : HasSum (fun k => a k + b k) (l + m) := by
  rw [HasSum, funext (partialSum_add a b)]
  exact Tendsto.add ha hb

theorem HasSum.const_mul (ha : HasSum a l) (c : RealModel) : HasSum (fun k => c * a k) (c * l) := by
  rw [HasSum, funext (partialSum_const_mul c a)]
  exact Tendsto.const_mul c ha

/-- A partial sum of non-negative terms is at most the whole sum. -/
theorem HasSum.partialSum_le (ha : HasSum a l) (h : ∀ k, 0 ≤ a k) (n : Nat) : partialSum a n ≤ l := by
  refine (Tendsto.const _).le ha n fun j hj => ?_
  induction hj with
  | refl => exact Std.le_refl _
  | @step j _ ih => have := h j; rw [partialSum]; grind only

/-- From `n` on, `g` bounds the terms of `a` and at least halves at each step. -/
def HalvesFrom (a g : Nat → RealModel) (n : Nat) : Prop :=
  ∀ k, n ≤ k → abs (a k) ≤ g k ∧ 2 * g (k + 1) ≤ g k

private theorem HalvesFrom.abs_sub_le {g : Nat → RealModel} {n j : Nat} (h : HalvesFrom a g n)
    (hj : n ≤ j) : abs (partialSum a j - partialSum a n) ≤ 2 * g n - 2 * g j ∧ 0 ≤ g j := by
  refine ⟨?_, Std.le_trans (abs_nonneg _) (h j hj).1⟩
  induction hj with
  | refl => grind only [abs_def]
  | step hj ih =>
    have := h _ hj
    rw [partialSum]
    grind only [abs_def]

/-- The remainder of such a series is at most twice the bound on the first term left out. -/
theorem HalvesFrom.remainder_le {g : Nat → RealModel} {n : Nat} (h : HalvesFrom a g n)
    (ha : HasSum a l) : abs (l - partialSum a n) ≤ 2 * g n :=
  Tendsto.abs_sub_le ha n fun _ hj => by have := h.abs_sub_le hj; grind only

/-- The terms of `a` are at most `C / 2 ^ k` in size, for some `C`. -/
def Geometric (a : Nat → RealModel) : Prop := ∃ C, ∀ k, abs (a k) ≤ C * 2⁻¹ ^ k

private theorem halves {C : RealModel} (h : ∀ k, abs (a k) ≤ C * 2⁻¹ ^ k) (n : Nat) :
    HalvesFrom a (fun k => C * 2⁻¹ ^ k) n :=
  fun k _ => ⟨h k, by simp only [Semiring.pow_succ]; grind only⟩

/-- `2⁻ⁿ` beats `n` and `n²`. -/
private theorem half_pow_small (n : Nat) :
    (0 : RealModel) ≤ 2⁻¹ ^ n ∧ (2⁻¹ ^ n * (n + 1) : RealModel) ≤ 1 ∧ (2⁻¹ ^ n * n * (n + 1) : RealModel) ≤ 2 := by
  induction n with
  | zero => rw [natCast_zero, Semiring.pow_zero]; grind only
  | succ n ih =>
    have := mul_nonneg ih.1 (natCast_nonneg n)
    rw [natCast_succ, Semiring.pow_succ]
    generalize (2⁻¹ : RealModel) ^ n = p, (n : RealModel) = t at *
    grind only

/-- A geometrically shrinking series converges. -/
theorem Geometric.exists_hasSum (h : Geometric a) : ∃ l, HasSum a l := by
  obtain ⟨C, h⟩ := h
  let r (n : Nat) := 2 * (C * 2⁻¹ ^ n)
  have nested (i j) : partialSum a i - r i ≤ partialSum a j + r j := by
    rcases Nat.le_total i j with hij | hij <;> have := (halves h _).abs_sub_le hij <;>
      simp only [r] <;> grind only [abs_def]
  obtain ⟨l, upper, least⟩ := RealField.exists_lub (fun x => ∃ i, partialSum a i - r i = x)
    ⟨_, 0, rfl⟩ ⟨_, fun _ ⟨i, hi⟩ => hi ▸ nested i 0⟩
  have hC : 0 ≤ C := by have := h 0; have := abs_nonneg (a 0); grind only
  refine ⟨l, (Tendsto.const l).of_close (2 * C) fun n => ?_⟩
  have near : abs (partialSum a n - l) ≤ r n := by
    have := upper _ ⟨n, rfl⟩
    have := least _ fun _ ⟨i, hi⟩ => hi ▸ nested i n
    grind only [abs_def]
  have := mul_le_mul_of_nonneg_right near (natCast_nonneg (n + 1))
  have := mul_le_mul_of_nonneg_left (half_pow_small n).2.1 hC
  simp only [r, natCast_succ] at *
  grind only

/-- Term `n` of the Cauchy product. -/
noncomputable def convolution (a b : Nat → RealModel) (n : Nat) : RealModel :=
  partialSum (fun i => a i * b (n - i)) (n + 1)

private theorem partialSum_convolution (a b : Nat → RealModel) (n : Nat) :
    partialSum (convolution a b) n = partialSum (fun i => a i * partialSum b (n - i)) n := by
  induction n with
  | zero => rfl
  | succ n ih =>
    have step (i) (hi : i < n + 1) :
        a i * partialSum b (n + 1 - i) = a i * partialSum b (n - i) + a i * b (n - i) := by
      rw [show n + 1 - i = n - i + 1 by omega, partialSum, Semiring.left_distrib]
    rw [partialSum_congr step, partialSum_add, partialSum, ih, convolution]
    simp only [partialSum, Nat.sub_self, Semiring.mul_zero, Semiring.add_zero]

/-- The Cauchy product of two geometrically shrinking series sums to the product of their sums. -/
theorem HasSum.mul (ha : HasSum a l) (hb : HasSum b m) (ga : Geometric a) (gb : Geometric b) :
    HasSum (convolution a b) (l * m) := by
  obtain ⟨C, hC⟩ := ga
  obtain ⟨D, hD⟩ := gb
  have term (n i) (hi : i < n) :
      abs (a i * (partialSum b (n - i) - m)) ≤ 2 * C * D * 2⁻¹ ^ n := by
    have := abs_mul_le (hC i) (abs_sub_comm _ _ ▸ (halves hD (n - i)).remainder_le hb)
    have split := Semiring.pow_add (2⁻¹ : RealModel) i (n - i)
    rw [show i + (n - i) = n by omega] at split
    rw [split]
    generalize (2⁻¹ : RealModel) ^ i = p, (2⁻¹ : RealModel) ^ (n - i) = q at *
    grind only
  have nonneg : 0 ≤ C * D := by
    have := Std.le_trans (abs_nonneg _) (abs_mul_le (hC 0) (hD 0))
    simpa only [Semiring.pow_zero, Semiring.mul_one] using this
  rw [CommSemiring.mul_comm]
  refine (Tendsto.const_mul m ha).of_close (4 * (C * D)) fun n => ?_
  have gap : partialSum (convolution a b) n - m * partialSum a n =
      partialSum (fun i => a i * (partialSum b (n - i) - m)) n := by
    rw [partialSum_convolution, partialSum_congr (b := fun i =>
      a i * (partialSum b (n - i) - m) + m * a i) fun _ _ => by grind only,
      partialSum_add, partialSum_const_mul]
    grind only
  have bound := mul_le_mul_of_nonneg_right (abs_partialSum_le (term n))
    (natCast_nonneg (n + 1))
  have := mul_le_mul_of_nonneg_left (half_pow_small n).2.2 nonneg
  rw [← gap, natCast_succ] at bound
  clear gap
  grind only

end LeanBridge.RealModel
