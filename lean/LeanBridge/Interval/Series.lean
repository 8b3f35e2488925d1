import LeanBridge.Interval.Product
import LeanBridge.Interval.Term

/-!
# Power series on intervals

Shared by the exponential and trigonometric functions: argument reduction, and Horner's rule with a remainder. The
coefficients depend only on the precision, so the kernel's cache computes each once.
-/

namespace LeanBridge.Interval
open RealModel Lean.Grind
noncomputable section

variable {a : Interval} {x : RealModel} {p : Nat}

/-- About `log₂ |a|`, or `0` for a small interval. It only selects the amount of argument reduction. -/
def magnitude (a : Interval) : Nat :=
  (abs a).rec (fun _ hi e => Nat.sub (Nat.add (Estimate.bits hi) e) bias)
    (fun _ _ _ => bias) (fun _ _ _ => bias) bias

/-- `k n` with `n` as a literal, so that equal values of `n` share a cache entry.
Beyond `limit` it is `fallback`. -/
def withSteps (n limit : Nat) (fallback : Interval) (k : Nat → Interval) : Interval :=
  Bool.rec fallback (Nat.rec fallback (fun m _ => k m) n.succ) (Nat.ble n limit)

theorem withSteps_sound {n limit : Nat} {k : Nat → Interval} (fallback : a.Contains x)
    (h : ∀ m, (k m).Contains x) : (withSteps n limit a k).Contains x :=
  contains_test (fun _ => fallback) fun _ => h n

/-- Whether the interval lies strictly between `-1` and `1`. -/
def isSmall (a : Interval) : Bool :=
  (abs a).rec (fun _ hi e => Nat.beq (hi.shiftRight (bias.sub e)) (nat_lit 0))
    (fun _ _ _ => false) (fun _ _ _ => false) false

theorem isSmall_sound (hx : a.Contains x) (h : a.isSmall = true) : RealModel.abs x ≤ 1 := by
  have bound := abs_sound hx
  unfold isSmall at h
  generalize a.abs = b at h bound
  cases b with
  | pos _ hi e =>
    have small : hi >>> (bias - e) = 0 := Nat.eq_of_beq_eq_true h
    refine Std.le_trans bound.2 ?_
    rcases Nat.le_total e bias with le | ge
    · rw [show (e - bias : Int) = -(bias - e : Nat) by omega]
      exact dyadic_le_one small (Nat.le_refl _)
    · rw [Nat.sub_eq_zero_of_le ge, Nat.shiftRight_zero] at small
      rw [small, dyadic_zero]
      exact Std.le_of_lt zero_lt_one
  | _ => cases h

/-- `a / n`. -/
def divNat (p : Nat) (a : Interval) (n : Nat) : Interval := div p a (ofNat (nat_lit 0) n)

theorem divNat_sound (hx : a.Contains x) (n : Nat) : (divNat p a n).Contains (x / n) :=
  div_sound hx (ofNat_sound ..)

/-- `1 / k!`. -/
def invFactorial (p k : Nat) : Interval := Nat.rec (one p) (fun i rest => divNat p rest i.succ) k

theorem invFactorial_sound (p k : Nat) : (invFactorial p k).Contains (factorial k)⁻¹ := by
  induction k with
  | zero => exact (Field.inv_one (α := RealModel)).symm ▸ one_sound p
  | succ k ih =>
    rw [factorial, Field.inv_mul, CommSemiring.mul_comm, ← Field.div_eq_mul_inv, ← natCast_succ]
    exact divNat_sound ih _

/-- From `-2 / k!` to `2 / k!`. -/
def seriesTail (p k : Nat) : Interval := symmetric (add (invFactorial p k) (invFactorial p k))

/-- `1 / k! + z / (k + step)! + z ^ 2 / (k + 2 * step)! + ⋯` to `n` terms, with an error of at most twice the
next term. -/
def series (p : Nat) (z : Interval) (step n : Nat) : Nat → Interval :=
  Nat.rec (seriesTail p) (fun _ rest k => add (invFactorial p k) (mul p z (rest (k.add step)))) n

/-- If `v` is as close to `g` times the series as Taylor's theorem says, it is `g` times a point of
`series`. -/
theorem series_sound {z : RealModel} (hz : a.Contains z) (p step n k : Nat) (g v : RealModel)
    {term : Nat → RealModel} (terms : ∀ i, term i = g * z ^ i * (factorial (step * i + k))⁻¹)
    (close : RealModel.abs (v - partialSum term n) ≤ 2 * RealModel.abs (term n)) :
    ∃ s, (series p a step n k).Contains s ∧ v = g * s := by
  induction n generalizing k g v term with
  | zero =>
    have tail := add_sound (invFactorial_sound p k) (invFactorial_sound p k)
    simp only [terms, Nat.mul_zero, Nat.zero_add, Semiring.pow_zero, Semiring.mul_one, partialSum]
      at close
    generalize (factorial k)⁻¹ = c at tail close
    have close : RealModel.abs v ≤ RealModel.abs (c + c) * RealModel.abs g := by
      rw [← abs_mul]; clear terms; grind only [abs_def]
    by_cases hg : g = 0
    · rw [hg, abs_zero, Semiring.mul_zero] at close
      exact ⟨c + c, symmetric_sound tail (Std.le_refl _), by
        rw [hg, Semiring.zero_mul]; exact abs_eq_zero.1 (Std.le_antisymm close (abs_nonneg v))⟩
    · refine ⟨v / g, symmetric_sound tail ?_, by rw [CommSemiring.mul_comm, Field.div_mul_cancel hg]⟩
      rwa [abs_div, div_le_iff (abs_pos.2 hg)]
  | succ n ih =>
    have shift (n) : partialSum term (n + 1) = term 0 + partialSum (fun i => term (i + 1)) n := by
      induction n with
      | zero => exact Semiring.add_comm ..
      | succ n ih => rw [partialSum, ih, Semiring.add_assoc]; rfl
    obtain ⟨s, hs, eq⟩ := ih (k + step) (g * z) (v - term 0) (term := fun i => term (i + 1))
      (fun i => by
        rw [terms, Nat.mul_succ, Nat.add_assoc, Nat.add_comm step, Semiring.pow_succ,
          CommSemiring.mul_comm _ z, ← Semiring.mul_assoc])
      (by rwa [shift, Ring.sub_eq_add_neg, AddCommGroup.neg_add, ← Semiring.add_assoc,
        ← Ring.sub_eq_add_neg, ← Ring.sub_eq_add_neg] at close)
    refine ⟨_, add_sound (invFactorial_sound p k) (mul_sound hz hs), ?_⟩
    rw [terms, Nat.mul_zero, Nat.zero_add, Semiring.pow_zero] at eq
    generalize (factorial k)⁻¹ = c at eq
    clear ih shift close terms
    grind only

end
end LeanBridge.Interval
