import LeanBridge.Interval.Estimate
import LeanBridge.Real.Force

/-!
# Exact roots of fractions

Newton's method computes a candidate root, which is verified by raising it to the power.
-/

namespace LeanBridge.Real
noncomputable section

/-- Newton's iteration for the `(j + 1)`-th root of `n`, from an upper bound, until it converges. -/
private def newtonIterate (j n : Nat) : Nat → Nat :=
  Nat.rec (fun r => r)
    (fun _ iterate r =>
      Bool.rec (iterate (((j.mul r).add (n.div (r.pow j))).div j.succ)) r ((r.pow j.succ).ble n))
    (nat_lit 100000)

/-- The `k`-th root of `n`, if `n` is a perfect power. Unverified. -/
private def rootCandidate (k n : Nat) : Nat :=
  Bool.rec
    (newtonIterate (k.sub (nat_lit 1)) n
      (Nat.shiftLeft (nat_lit 1) (((Estimate.bits n).sub (nat_lit 1)).div k).succ))
    (Nat.sub (nat_lit 1) (Nat.sub (nat_lit 1) n)) ((n.shiftRight k).beq (nat_lit 0))

/-- A non-negative candidate for the `k`-th root of a fraction. -/
def Rep.rootCandidate (k : Nat) (x : Rep) : ℝ :=
  literal (Real.rootCandidate k x.1) (nat_lit 0) ((Real.rootCandidate k x.3).sub (nat_lit 1))

theorem Rep.rootCandidate_nonneg (k : Nat) (x : Rep) : 0 ≤ (x.rootCandidate k).val := by
  rw [rootCandidate, literal, Real.val_exact _ _ _ (Nat.succ_ne_zero _), RealModel.ratio, ← RealModel.natCast_sub]
  · exact RealModel.div_nonneg (RealModel.natCast_nonneg _) (RealModel.natCast_nonneg _)
  · exact Nat.zero_le _

/-- True of most `n` that are not squares, by Euler's criterion modulo `3 * 7 * 11 * 19 * 31`. -/
private def isNonSquare (n : Nat) : Bool :=
  Nat.ble (nat_lit 1) ((((n.mod (nat_lit 136059)).pow (nat_lit 46)).add
    (n.mul (nat_lit 136058))).mod (nat_lit 136059))

/-- Whether `x` is symbolic, or `k` is even and `x` fails the test `isNonSquare`. -/
def Rep.excludesRoot (k : Nat) (x : Rep) : Bool :=
  Bool.rec (x.3.beq (nat_lit 0)) true
    (isNonSquare ((x.1.mul x.3).mul (Nat.sub (nat_lit 1) (k.mod (nat_lit 2)))))

/-- Whether `x` is a fraction and `x.rootCandidate k` is its `k`-th root. -/
def Rep.hasRoot (k : Nat) (x : Rep) : Bool :=
  Bool.rec (Real.beq (Real.npow (x.rootCandidate k) k) (Real.mk x)) false (x.excludesRoot k)

theorem Rep.rootCandidate_pow {k : Nat} {x : Rep} (h : x.hasRoot k = true) :
    (x.rootCandidate k).val ^ k = x.val := by
  unfold hasRoot at h
  cases symbolic : x.excludesRoot k <;> rw [symbolic] at h
  · exact (val_npow ..).symm.trans (congrArg Real.val ((beq_iff ..).1 h))
  · cases h

end
end LeanBridge.Real
