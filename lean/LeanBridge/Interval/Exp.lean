import LeanBridge.Analysis.Exp
import LeanBridge.Interval.Series

/-!
# Exponentials of intervals

For `0 ≤ x < 32`, `exp x` is a few terms of the series at `x / 32 ^ j`, raised `j` times to the
power 32, all in fixed point with `w` bits after the point. Larger numbers are first divided by more
powers of 32, and `exp (-x)` is `1 / exp x`.
-/

namespace LeanBridge.Interval
open RealModel
open Lean.Grind hiding natCast_add natCast_mul natCast_pow
noncomputable section

variable {a : Interval} {x y : RealModel} {p l h e s w n : Nat}

/-! ## Fixed point

`slack` is `0` for a bound from below. For a bound from above it is `1`, which covers the rounding.
-/

/-- `unit + y / 1 * (unit + y / 2 * (⋯ (unit + y / n * tail)))`, where `y = m / 2 ^ s`. -/
def expHorner (m s n unit tail i : Nat) : Nat :=
  Nat.rec tail (fun i rest => unit.add (Nat.div (Nat.shiftRight (rest.mul m) s) (n.sub i))) i

/-- The power `32 ^ j` of `m / 2 ^ w`, where `drop = 31 * w`. -/
def fixedPow (slack drop j m : Nat) : Nat :=
  Nat.rec m (fun _ m => Nat.add (Nat.shiftRight (m.pow (nat_lit 32)) drop) slack) j

/-- The nested form of the series: `r k` is what remains after `k` terms, divided by the next. -/
private theorem exists_exp_tails (low : 0 ≤ y) (high : y ≤ 1) : ∃ r : Nat → RealModel, r 0 = RealModel.exp y ∧
    (∀ k, r k = 1 + r (k + 1) * y / (k + 1 : Nat)) ∧ ∀ k, RealModel.abs (r (k + 1)) ≤ 2 := by
  by_cases zero : y = 0
  · exact ⟨fun _ => 1, by rw [zero, exp_zero], fun k => by
      rw [zero, Semiring.mul_zero, Field.div_eq_mul_inv, Semiring.zero_mul, Semiring.add_zero],
      fun _ => by rw [abs_one]; grind only⟩
  have nonzero (k) : expTerm y k ≠ 0 := by
    induction k with
    | zero => rw [expTerm_zero]; grind only
    | succ k ih => exact fun h => mul_ne_zero zero ih (by rw [← succ_mul_expTerm, h, Semiring.mul_zero])
  refine ⟨fun k => (RealModel.exp y - partialSum (expTerm y) k) / expTerm y k, ?_, fun k => ?_, fun k => ?_⟩
  · simp only [partialSum, expTerm_zero]
    clear nonzero; grind only
  · have := nonzero k
    have : ((k + 1 : Nat) : RealModel) ≠ 0 := mt natCast_eq_zero.1 k.succ_ne_zero
    simp only [partialSum, expTerm_succ, ← natCast_succ]
    generalize ((k + 1 : Nat) : RealModel) = c, expTerm y k = t at *
    clear nonzero low high; grind only
  · rw [abs_div, div_le_iff (abs_pos.2 (nonzero _))]
    exact exp_remainder (by rwa [abs_of_nonneg low]) (Nat.le_add_left 1 k)

private theorem dyadic_unit (w : Nat) : dyadic (Nat.shiftLeft 1 w) (-w) = 1 := by
  rw [dyadic_shiftLeft 1 (f := 0) (by omega), dyadic_exponent_zero, natCast_one]

private theorem dyadic_mul_nat (m k : Nat) (e : Int) : dyadic m e * k = dyadic (m * k) e := by
  rw [← dyadic_exponent_zero k, dyadic_mul, Int.add_zero]

/-- One step of `expHorner`, without its `unit`. -/
private theorem Between.hornerStep {lo hi k : Nat} {f : Int} (hx : Between lo hi f x)
    (hy : Between l h (-s) y) (pos : 0 < k) :
    Between ((lo * l) >>> s / k) ((hi * h) >>> s / k + 1) f (x * y / k) := by
  have product := hx.mul hy
  have scale (m) := dyadic_shift m (f := f) (e := f + -s) (k := s) (by omega)
  have two := Nat.mul_pos (Nat.two_pow_pos s) pos
  rw [Between, le_div_iff (natCast_pos.2 pos), div_le_iff (natCast_pos.2 pos)]
  simp only [dyadic_mul_nat, scale, Nat.shiftRight_eq_div_pow, Nat.div_div_eq_div_mul, Nat.mul_assoc]
  exact ⟨Std.le_trans (dyadic_le _ (Nat.div_mul_le_self ..)) product.1, Std.le_trans product.2
    (dyadic_le _ (Nat.le_of_lt (Nat.mul_comm _ (2 ^ s * k) ▸ Nat.lt_mul_div_succ _ two)))⟩

private theorem expHorner_sound (hy : Between l h (-s) y) (small : y ≤ 1) (w n : Nat) :
    Between (expHorner l s (n + 1) (Nat.shiftLeft 1 w) 0 (n + 1))
      (expHorner h s (n + 1) (Nat.shiftLeft 1 w + 1) (Nat.add (Nat.shiftLeft 1 w) (Nat.shiftLeft 1 w))
        (n + 1)) (-w) (RealModel.exp y) := by
  obtain ⟨r, first, step, bounded⟩ := exists_exp_tails hy.nonneg small
  suffices ∀ i k, i + k = n + 1 →
      Between (expHorner l s (n + 1) _ _ i) (expHorner h s (n + 1) _ _ i) (-w) (r k) from
    first ▸ this (n + 1) 0 rfl
  intro i
  induction i with
  | zero =>
    intro k sum
    obtain rfl : k = n + 1 := by omega
    show dyadic 0 _ ≤ _ ∧ _ ≤ dyadic (Nat.add ..) _
    have last := (abs_le.1 (abs_mul_le (bounded (n + 1))
      ((abs_of_nonneg hy.nonneg).symm ▸ small : RealModel.abs y ≤ 1))).1
    have two : (2 : RealModel) ≤ (n + 1 + 1 : Nat) := natCast_ofNat 2 ▸ natCast_le.2 (Nat.le_add_left 2 n)
    have low : -1 ≤ r (n + 1 + 1) * y / (n + 1 + 1 : Nat) := by
      rw [le_div_iff (natCast_succ_pos _)]
      generalize ((n + 1 + 1 : Nat) : RealModel) = c at two
      clear step bounded; grind only
    have high := (abs_le.1 (bounded n)).2
    rw [dyadic_zero, dyadic_add, dyadic_unit]
    rw [step (n + 1)] at high ⊢
    generalize r (n + 1 + 1) * y / _ = z at low high
    clear step bounded last two; grind only
  | succ i ih =>
    intro k sum
    have := (ih (k + 1) (by omega)).hornerStep hy k.succ_pos
    show dyadic (Nat.add _ (_ / (n + 1 - i))) _ ≤ _ ∧ _ ≤ dyadic (Nat.shiftLeft 1 w + 1 + _ / (n + 1 - i)) _
    rw [step k, show n + 1 - i = k + 1 by omega, Nat.add_assoc _ 1, Nat.add_comm 1,
      ← Nat.add_eq (x := Nat.shiftLeft 1 w), dyadic_add, dyadic_add (Nat.shiftLeft 1 w), dyadic_unit]
    exact ⟨OrderedAdd.add_le_right 1 this.1, OrderedAdd.add_le_right 1 this.2⟩

private theorem fixedPow_sound (hx : Between l h (-w) x) (j : Nat) :
    Between (fixedPow 0 (31 * w) j l) (fixedPow 1 (31 * w) j h) (-w) (x ^ 32 ^ j) := by
  induction j with
  | zero => exact (Semiring.pow_one x).symm ▸ hx
  | succ j ih =>
    have power := ih.pow 32
    have he : -(w : Int) = (32 : Nat) * -w + (31 * w : Nat) := by omega
    rw [Nat.pow_succ, pow_mul]
    exact ⟨Std.le_trans (shiftRight_le _ he) power.1, Std.le_trans power.2 (le_shiftRight_succ _ he)⟩

/-- `exp (32 ^ j * y)` for `y` from `l / 2 ^ s` to `h / 2 ^ s`, with `n + 1` terms. -/
def expFixed (w n j l h s : Nat) : Interval :=
  pos (fixedPow 0 (31 * w) j (expHorner l s (n + 1) (Nat.shiftLeft 1 w) 0 (n + 1)))
    (fixedPow 1 (31 * w) j (expHorner h s (n + 1) (Nat.shiftLeft 1 w + 1)
      (Nat.add (Nat.shiftLeft 1 w) (Nat.shiftLeft 1 w)) (n + 1))) (bias.sub w)

private theorem expFixed_sound (hy : Between l h (-s) y) (small : y ≤ 1) (hw : w ≤ bias) (j : Nat) :
    (expFixed w n j l h s).Contains (RealModel.exp ((32 ^ j : Nat) * y)) := by
  rw [expFixed, Contains, show (bias.sub w : Int) - bias = -w by bare_omega, exp_nat_mul]
  exact fixedPow_sound (expHorner_sound hy small w n) j

/-! ## Argument reduction -/

/-- One less than the number of powers of 32 in fixed point. -/
def expDepth (p : Nat) : Nat := Nat.add (nat_lit 4) (p.div (nat_lit 400))

/-- One less than the number of terms. -/
def expTerms (p : Nat) : Nat := Nat.div (p.add (nat_lit 14)) (Nat.mul (expDepth p) (nat_lit 5))

/-- The number of bits after the point. -/
def expBits (p : Nat) : Nat := Nat.min bias (p + 5 * expDepth p + 10)

/-- `exp (pos l h e)` if that interval is below 32, and otherwise `fallback`. -/
def expOr (fallback : Interval) (p l h e : Nat) : Interval :=
  Bool.rec fallback
    (expFixed (expBits p) (expTerms p) (expDepth p).succ l h
      (Nat.add (Nat.sub (bias.add (nat_lit 5)) e) (Nat.mul (expDepth p) (nat_lit 5))))
    (Bool.rec false (Nat.beq (h.shiftRight (Nat.sub (bias.add (nat_lit 5)) e)) (nat_lit 0))
      (e.ble bias))

private theorem expOr_sound (fallback : a.Contains (RealModel.exp x)) (hx : Between l h (e - bias) x) :
    (expOr a p l h e).Contains (RealModel.exp x) := by
  refine contains_test (fun _ => fallback) fun test => ?_
  cases fraction : e.ble bias <;> rw [fraction] at test
  · cases test
  have small : h >>> (bias + 5 - e) = 0 := Nat.eq_of_beq_eq_true test
  replace fraction := Nat.le_of_ble_eq_true fraction
  clear test fallback
  generalize expDepth p = j
  have hy := hx.mul (between_self 1 (-(5 * (j + 1) : Nat)))
  rw [show (e - bias : Int) + -(5 * (j + 1) : Nat) = -(bias + 5 - e + j * 5 : Nat) by omega] at hy
  simp only [Nat.mul_eq, Nat.mul_one] at hy
  have undo : ((32 ^ (j + 1) : Nat) : RealModel) * (x * dyadic 1 (-(5 * (j + 1) : Nat))) = x := by
    rw [CommSemiring.mul_comm, Semiring.mul_assoc, dyadic_mul_nat, Nat.pow_mul 2 5 _ |>.symm,
      ← dyadic_shift 1 (f := 0) (by omega), dyadic_exponent_zero, natCast_one, Semiring.mul_one]
  exact undo ▸ expFixed_sound hy (Std.le_trans hy.2 (dyadic_le_one small (Nat.le_add_right ..)))
    (Nat.min_le_left ..) _

/-- `exp a` for `a` from `0` to about `32 ^ (j + 1)`. -/
def expReduced (p j : Nat) (a : Interval) : Interval :=
  Nat.rec ((divNat p a (Nat.pow (nat_lit 32) j)).rec (expOr whole p) (fun _ _ _ => whole)
    (fun _ _ _ => whole) whole) (fun _ => smallPow p (nat_lit 32)) j

private theorem expReduced_sound (hx : a.Contains x) (j : Nat) :
    (expReduced p j a).Contains (RealModel.exp x) := by
  have powers {b y} (hy : Contains b y) (j) :
      Contains (Nat.rec b (fun _ => smallPow p 32) j) (y ^ 32 ^ j) := by
    induction j with
    | zero => exact (Semiring.pow_one y).symm ▸ hy
    | succ j ih => rw [Nat.pow_succ, pow_mul]; exact smallPow_sound ih
  have hy := divNat_sound (p := p) hx (32 ^ j)
  rw [← div_mul_cancel_of_pos (a := x) (natCast_pos.2 (Nat.pow_pos (n := j) (by decide : 0 < 32))),
    CommSemiring.mul_comm, exp_nat_mul]
  refine powers ?_ j
  generalize divNat p a _ = b at hy ⊢
  cases b with
  | pos => exact expOr_sound (a := whole) trivial hy
  | _ => trivial

/-- `exp a` for `a` from `0` to `2 ^ 4000`. -/
def expLarge (p : Nat) (a : Interval) : Interval :=
  withSteps (Nat.div (magnitude a) (nat_lit 5)) (nat_lit 800) whole fun j =>
    expReduced (p.add (j.mul (nat_lit 5))) j a

/-- `exp (pos l h e)`. -/
def expPos (p l h e : Nat) : Interval := expOr (expLarge p (pos l h e)) p l h e

private theorem expPos_sound (hx : Between l h (e - bias) x) :
    (expPos p l h e).Contains (RealModel.exp x) :=
  expOr_sound (withSteps_sound (a := whole) trivial fun j => expReduced_sound (a := pos l h e) hx j) hx

/-- `1 / exp (pos l h e)`. -/
def invExpPos (p l h e : Nat) : Interval := inv p (expPos p l h e)

private theorem invExpPos_sound (hx : Between l h (e - bias) x) :
    (invExpPos p l h e).Contains (RealModel.exp (-x)) := exp_neg x ▸ inv_sound (expPos_sound hx)

/-- `exp (negative l h e)`. The ends of a long interval are taken one by one, since the lower end
of `exp (pos l h e)` could round to `0`, which has no inverse. -/
def expNegative (p l h e : Nat) : Interval :=
  Bool.rec (span (invExpPos p h h e) (invExpPos p l l e)) (invExpPos p l h e)
    (Nat.beq (Nat.shiftRight (h.sub l) (bias.sub e)) (nat_lit 0))

/-- `exp (mixed l h e)`. -/
def expMixed (p l h e : Nat) : Interval := span (invExpPos p l l e) (expPos p h h e)

/-- The exponential, to about `p` bits. -/
def exp (p : Nat) (a : Interval) : Interval := a.rec (expPos p) (expNegative p) (expMixed p) whole

theorem exp_sound (hx : a.Contains x) : (exp p a).Contains (RealModel.exp x) := by
  have reflected (m e) := invExpPos_sound (p := p) (e := e) (between_self m _)
  cases a with
  | pos => exact expPos_sound hx
  | negative =>
    exact contains_test
      (fun _ => span_sound (reflected ..) (reflected ..) (exp_le_exp (OrderedAdd.neg_le_iff.1 hx.2))
        (exp_le_exp (OrderedAdd.le_neg_iff.1 hx.1)))
      fun _ => AddCommGroup.neg_neg x ▸ invExpPos_sound hx
  | mixed =>
    exact span_sound (reflected ..) (expPos_sound (between_self ..))
      (exp_le_exp (OrderedAdd.neg_le_iff.1 hx.1)) (exp_le_exp hx.2)
  | whole => trivial

end
end LeanBridge.Interval

namespace LeanBridge

noncomputable def FunctionEnclosure.exp : FunctionEnclosure .exp := ⟨Interval.exp, Interval.exp_sound⟩

noncomputable abbrev Term.exp (a : Term) : Term := .apply .exp .exp a

end LeanBridge
