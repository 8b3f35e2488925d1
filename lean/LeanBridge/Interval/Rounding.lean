import LeanBridge.Interval.Estimate
import LeanBridge.Interval.Interval

/-!
# Outward rounding

Lemmas on `dyadic`, and the three ways in which an operation builds its result: `round`,
`roundMixed` and `ofEnds`.

Code in this folder is written for the kernel: raw recursors and bare `Nat` operations. Ends are
left unevaluated until a comparison needs them, and the kernel's cache then computes each once.
On hot paths the cases of a recursor mention no outer variable, so the kernel need not copy them.
-/

namespace LeanBridge.Interval
open RealModel
open Lean.Grind hiding natCast_add natCast_mul natCast_pow
noncomputable section

variable {m n k lo hi : Nat} {e f : Int} {x y : RealModel}

/-- `omega`, on bare `Nat` operations. -/
scoped macro "bare_omega" : tactic =>
  `(tactic| ((try simp only [Nat.add_eq, Nat.sub_eq, Nat.mul_eq, Nat.ble_eq, Nat.beq_eq] at *) <;> omega))

/-- Case analysis on a test that is written with `Bool.rec`. -/
theorem contains_test {c : Bool} {a b : Interval} (no : c = false → a.Contains x)
    (yes : c = true → b.Contains x) : Contains (Bool.rec a b c) x := by
  cases c
  · exact no rfl
  · exact yes rfl

theorem lt_of_ble_false (h : Nat.ble m n = false) : n < m :=
  Nat.not_le.1 fun le => Bool.false_ne_true (h ▸ Nat.ble_eq_true_of_le le)

/-! ## Dyadic numbers -/

private theorem two_ne_zero : (2 : RealModel) ≠ 0 := by grind only

private theorem two_zpow_pos (e : Int) : 0 < (2 : RealModel) ^ e := by
  have nat (n : Nat) : 0 < (2 : RealModel) ^ (n : Int) :=
    Field.zpow_natCast (2 : RealModel) n ▸ pow_pos (by grind only) n
  obtain ⟨n, rfl | rfl⟩ := e.eq_nat_or_neg
  · exact nat n
  · exact Field.zpow_neg (2 : RealModel) n ▸ inv_pos.2 (nat n)

theorem dyadic_zero (e : Int) : dyadic 0 e = 0 := by rw [dyadic, natCast_zero, Semiring.zero_mul]

theorem dyadic_exponent_zero (m : Nat) : dyadic m 0 = m := by
  rw [dyadic, Field.zpow_zero, Semiring.mul_one]

theorem dyadic_le (e : Int) (h : m ≤ n) : dyadic m e ≤ dyadic n e :=
  (mul_le_mul_iff_right (two_zpow_pos e)).2 (natCast_le.2 h)

theorem dyadic_lt (e : Int) (h : m < n) : dyadic m e < dyadic n e :=
  (mul_lt_mul_iff_right (two_zpow_pos e)).2 (natCast_lt.2 h)

theorem dyadic_nonneg (m : Nat) (e : Int) : 0 ≤ dyadic m e := dyadic_zero e ▸ dyadic_le e m.zero_le

theorem dyadic_pos (e : Int) (h : 0 < m) : 0 < dyadic m e := dyadic_zero e ▸ dyadic_lt e h

theorem dyadic_add (m n : Nat) (e : Int) : dyadic (Nat.add m n) e = dyadic m e + dyadic n e := by
  simp only [dyadic, Nat.add_eq, natCast_add, Semiring.right_distrib]

theorem le_dyadic_sub (m n : Nat) (e : Int) : dyadic m e ≤ dyadic (Nat.sub m n) e + dyadic n e :=
  dyadic_add .. ▸ dyadic_le e (by bare_omega)

theorem dyadic_sub (e : Int) (h : n ≤ m) : dyadic (Nat.sub m n) e + dyadic n e = dyadic m e := by
  rw [← dyadic_add, show Nat.add (Nat.sub m n) n = m by bare_omega]

theorem dyadic_mul (m n : Nat) (e f : Int) : dyadic m e * dyadic n f = dyadic (m * n) (e + f) := by
  simp only [dyadic, natCast_mul, Field.zpow_add two_ne_zero]
  generalize (2 : RealModel) ^ e = u, (2 : RealModel) ^ f = v, (m : RealModel) = a, (n : RealModel) = b
  grind only

theorem dyadic_pow (m : Nat) (e : Int) (n : Nat) : dyadic m e ^ n = dyadic (m ^ n) (n * e) := by
  induction n with
  | zero => simp [Semiring.pow_zero, dyadic_exponent_zero, natCast_one]
  | succ n ih => simp [Semiring.pow_succ, ih, dyadic_mul, Int.add_mul]

theorem dyadic_shift (m : Nat) (h : f = e + k) : dyadic m f = dyadic (m * 2 ^ k) e := by
  simp only [h, dyadic, natCast_mul, natCast_pow, natCast_ofNat, Field.zpow_add two_ne_zero,
    Field.zpow_natCast, Semiring.mul_assoc, CommSemiring.mul_comm ((2 : RealModel) ^ k)]

theorem dyadic_shiftLeft (m : Nat) (h : f = e + k) : dyadic (Nat.shiftLeft m k) e = dyadic m f := by
  rw [dyadic_shift m h, ← Nat.shiftLeft_eq]; rfl

theorem between_self (m : Nat) (e : Int) : Between m m e (dyadic m e) :=
  ⟨Std.le_refl _, Std.le_refl _⟩

theorem Between.ordered (h : Between lo hi e x) : lo ≤ hi :=
  Nat.not_lt.1 fun lt => Std.not_lt.2 (Std.le_trans h.1 h.2) (dyadic_lt e lt)

theorem Between.nonneg (h : Between lo hi e x) : 0 ≤ x := Std.le_trans (dyadic_nonneg ..) h.1

/-! ## Shifts and quotients -/

/-- `m / 2 ^ k`, rounded up. It never builds `2 ^ k`, so `k` may be huge. -/
def shiftUp (m k : Nat) : Nat := Nat.add (Nat.shiftRight (Nat.sub m (nat_lit 1)) k) (Nat.div m m)

theorem shiftRight_le (m : Nat) (h : f = e + k) : dyadic (Nat.shiftRight m k) f ≤ dyadic m e :=
  dyadic_shift _ h ▸ dyadic_le e (show m >>> k * _ ≤ m from
    Nat.shiftRight_eq_div_pow m k ▸ Nat.div_mul_le_self ..)

theorem le_shiftUp (m : Nat) (h : f = e + k) : dyadic m e ≤ dyadic (shiftUp m k) f := by
  refine dyadic_shift _ h ▸ dyadic_le e (show m ≤ ((m - 1) >>> k + m / m) * _ from ?_)
  cases m with
  | zero => exact Nat.zero_le _
  | succ m =>
    rw [Nat.div_self m.succ_pos, Nat.shiftRight_eq_div_pow, Nat.mul_comm]
    exact Nat.lt_mul_div_succ m (Nat.two_pow_pos k)

theorem le_shiftRight_succ (m : Nat) (h : f = e + k) : dyadic m e ≤ dyadic (m >>> k + 1) f := by
  rw [dyadic_shift _ h, Nat.shiftRight_eq_div_pow, Nat.mul_comm]
  exact dyadic_le e (Nat.le_of_lt (Nat.lt_mul_div_succ m (Nat.two_pow_pos k)))

theorem dyadic_le_one (small : m >>> k = 0) (h : k ≤ n) : dyadic m (-n) ≤ 1 := by
  have := le_shiftRight_succ m (f := 0) (e := -n) (k := n) (by omega)
  rwa [← Nat.add_sub_cancel' h, Nat.shiftRight_add, small, Nat.zero_shiftRight, dyadic_exponent_zero,
    natCast_one, Nat.add_sub_cancel' h] at this

/-- `m / d`, rounded up. -/
def divUp (m d : Nat) : Nat := Nat.div (Nat.sub (Nat.add m d) (nat_lit 1)) d

theorem le_divUp_mul (m : Nat) {d : Nat} (h : 0 < d) : m ≤ divUp m d * d := by
  have := Nat.lt_div_mul_add (a := m + d - 1) h
  show m ≤ (m + d - 1) / d * d
  omega

/-! ## Results -/

/-- The most bits that an end keeps. It leaves room for one product, so half of all products need
no rounding. -/
def capacity (p : Nat) : Nat := Nat.add (p.add p) (nat_lit 64)

/-- Whether `m` is within capacity and the exponent `up - down` is natural. -/
def fits (p m up down : Nat) : Bool :=
  Nat.beq (Nat.add (m.shiftRight (capacity p)) (down.sub up)) (nat_lit 0)

/-- How many bits to drop from an `m` that does not fit, to keep about `p + 8`. -/
def excess (p m up down : Nat) : Nat :=
  Nat.add (Nat.add (Estimate.size (m.shiftRight (capacity p))) (p.add (nat_lit 56))) (down.sub up)

private theorem fits_exponent {p up down : Nat} (fit : fits p m up down = true)
    (h : e + bias + down = up) : (up.sub down : Int) - bias = e := by
  unfold fits at fit; bare_omega

private theorem excess_exponent (p m : Nat) {up down : Nat} (h : e + bias + down = up) :
    (Nat.sub (Nat.add up (excess p m up down)) down : Int) - bias = e + excess p m up down := by
  unfold excess; bare_omega

/-- `round`, where bits must be dropped. -/
def shorten (p lo hi up down : Nat) : Interval :=
  pos (Nat.shiftRight lo (excess p hi up down)) (shiftUp hi (excess p hi up down))
    (Nat.sub (Nat.add up (excess p hi up down)) down)

/-- `pos lo hi (up - down)`, to at least `p` bits. -/
def round (p lo hi up down : Nat) : Interval :=
  Bool.rec (shorten p lo hi up down) (pos lo hi (up.sub down)) (fits p hi up down)

theorem round_sound {p up down : Nat} (h : Between lo hi e x) (he : e + bias + down = up) :
    (round p lo hi up down).Contains x := by
  refine contains_test (fun _ => ?_) fun fit => by rwa [Contains, fits_exponent fit he]
  have he := excess_exponent p hi he
  exact ⟨Std.le_trans (shiftRight_le lo he) h.1, Std.le_trans h.2 (le_shiftUp hi he)⟩

/-- `mixed below above (up - bias)` without its last `k` bits. -/
def shortenMixed (below above up k : Nat) : Interval :=
  mixed (shiftUp below k) (shiftUp above k) (Nat.sub (up.add k) bias)

/-- `mixed below above (up - bias)`, to at least `p` bits. -/
def roundMixed (p below above up : Nat) : Interval :=
  Bool.rec (shortenMixed below above up (excess p (below.add above) up bias))
    (mixed below above (up.sub bias)) (fits p (below.add above) up bias)

theorem roundMixed_sound {p below above up : Nat} (hb : -x ≤ dyadic below e)
    (ha : x ≤ dyadic above e) (he : e + bias + bias = up) :
    (roundMixed p below above up).Contains x := by
  refine contains_test (fun _ => ?_) fun fit => by rw [Contains, fits_exponent fit he]; exact ⟨hb, ha⟩
  have he := excess_exponent p (Nat.add below above) he
  exact ⟨Std.le_trans hb (le_shiftUp below he), Std.le_trans ha (le_shiftUp above he)⟩

/-- `ofEnds`, where the lower end is negative. -/
def ofNegativeEnds (a b c d e : Nat) : Interval :=
  Bool.rec (mixed (Nat.sub b a) (Nat.sub c d) e) (negative (Nat.sub d c) (Nat.sub b a) e)
    (Nat.ble c d)

/-- The interval from `a - b` to `c - d`. -/
def ofEnds (a b c d e : Nat) : Interval :=
  Bool.rec (ofNegativeEnds a b c d e) (pos (Nat.sub a b) (Nat.sub c d) e) (Nat.ble b a)

theorem ofEnds_sound {a b c d e : Nat} (low : dyadic a (e - bias) - dyadic b (e - bias) ≤ x)
    (high : x ≤ dyadic c (e - bias) - dyadic d (e - bias)) : (ofEnds a b c d e).Contains x := by
  have := le_dyadic_sub b a (e - bias)
  have := le_dyadic_sub c d (e - bias)
  have := @dyadic_sub a b (e - bias)
  have := @dyadic_sub d c (e - bias)
  refine contains_test (fun _ => contains_test (fun _ => ?_) fun h => ?_) fun h => ?_ <;>
    simp only [Contains, Between, Nat.ble_eq] at * <;> generalize (e - bias : Int) = f at * <;>
    grind only

end
end LeanBridge.Interval
