import LeanBridge.Analysis.Log
import LeanBridge.Interval.Exp

/-!
# Logarithms of intervals

`log x` is one Newton step, in interval arithmetic, from a guess that has half of the digits.
-/

namespace LeanBridge.Interval
open RealModel Lean.Grind
noncomputable section

variable {a : Interval} {x : RealModel} {p : Nat}

/-- `log z`, which lies from `z - 1 - (z - 1) ^ 2 / z` to `z - 1`. -/
def logNearOne (p : Nat) (z : Interval) : Interval :=
  sub (sub z (one p)) (fromZero (div (nat_lit 32) (square (nat_lit 32) (sub z (one p))) z))

private theorem logNearOne_sound (hx : a.Contains x) (pos : 0 < x) :
    (logNearOne p a).Contains (RealModel.log x) := by
  have step := sub_sound hx (one_sound p)
  have low := one_sub_inv_le_log pos
  have high := log_le_sub_one pos
  have gap : (x - 1) * (x - 1) / x = x - 1 - (1 - x⁻¹) := by clear low high; grind only
  have := sub_sound step (fromZero_sound (x := x - 1 - RealModel.log x)
    (div_sound (p := 32) (square_sound (p := 32) step) hx) (OrderedAdd.sub_nonneg_iff.2 high)
    (Std.le_trans (by rw [gap]; clear gap; generalize x⁻¹ = y at *; grind only) (le_max_left ..)))
  rwa [show x - 1 - (x - 1 - RealModel.log x) = RealModel.log x by clear gap low; grind only] at this

/-- `2 ^ w * log 2`, roughly. -/
def guessLogTwo (w : Nat) : Nat := Estimate.logRatio w w (nat_lit 2) (nat_lit 1)

/-- A point within about `2 ^ -(p / 2)` of the logarithm of `pos h h e`, where `k = ⌊log₂ h⌋`. -/
def guessLog (p w h e k : Nat) : Interval :=
  point (Nat.add (Nat.mul (e.add k) (guessLogTwo w))
      (Estimate.logRatio (p.div (nat_lit 2)) w h (Nat.shiftLeft (nat_lit 1) k)))
    (bias.mul (guessLogTwo w)) w

/-- `log a = y + log (a * exp (-y))`. -/
def logFrom (p : Nat) (a y : Interval) : Interval := add y (logNearOne p (mul p a (exp p (neg y))))

/-- The logarithm of a narrow interval. -/
def logNarrow (p : Nat) (a : Interval) : Interval :=
  a.rec (fun l h e => Bool.rec whole
      (logFrom p a (guessLog p (p.add (nat_lit 24)) h e (Nat.sub (Estimate.bits h) (nat_lit 1))))
      (Nat.ble (nat_lit 1) l))
    (fun _ _ _ => whole) (fun _ _ _ => whole) whole

private theorem logNarrow_sound (hx : a.Contains x) : (logNarrow p a).Contains (RealModel.log x) := by
  have newton {b} (pos : 0 < x) : (∃ y, Contains b y) → (logFrom p a b).Contains (RealModel.log x) :=
    fun ⟨y, hy⟩ => by
      have := add_sound hy (logNearOne_sound (p := p)
        (mul_sound (p := p) hx (exp_sound (p := p) (neg_sound hy))) (mul_pos pos (exp_pos _)))
      rwa [log_mul pos (exp_pos _), log_exp,
        show y + (RealModel.log x + -y) = RealModel.log x by grind only] at this
  cases a with
  | pos => exact contains_test (fun _ => trivial) fun h => newton (isPos_sound hx h) (point_sound ..)
  | _ => trivial

/-- The logarithm, to about `p` bits after the point. It is `whole` unless `a` is positive. -/
def log (p : Nat) (a : Interval) : Interval :=
  Bool.rec whole (increasing p (logNarrow p) a) (isPos (lower a))

theorem log_sound (hx : a.Contains x) : (log p a).Contains (RealModel.log x) :=
  contains_test (fun _ => trivial) fun h => increasing_sound logNarrow_sound
    (fun hu low high => have pos := isPos_sound hu h
      ⟨log_le_log pos low, log_le_log (Std.lt_of_lt_of_le pos low) high⟩) hx

end
end LeanBridge.Interval

namespace LeanBridge

noncomputable def FunctionEnclosure.log : FunctionEnclosure .log := ⟨Interval.log, Interval.log_sound⟩

noncomputable abbrev Term.log (a : Term) : Term := .apply .log .log a

end LeanBridge
