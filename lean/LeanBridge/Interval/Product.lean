import LeanBridge.Interval.Order

/-!
# Products, quotients and powers of intervals

Each result is rounded outwards to about `p` bits.
-/

namespace LeanBridge.Interval
open RealModel Lean.Grind
noncomputable section

variable {a b : Interval} {x y : RealModel} {p l h l' h' n : Nat} {e f : Int}

/-! ## Products -/

private theorem mul_le (nonneg : 0 ≤ x) (hx : x ≤ dyadic h e) (hy : y ≤ dyadic h' f) :
    x * y ≤ dyadic (Nat.mul h h') (e + f) :=
  dyadic_mul h h' e f ▸ Std.le_trans (mul_le_mul_of_nonneg_left hy nonneg)
    (mul_le_mul_of_nonneg_right hx (dyadic_nonneg ..))

theorem Between.mul (hx : Between l h e x) (hy : Between l' h' f y) :
    Between (Nat.mul l l') (Nat.mul h h') (e + f) (x * y) :=
  ⟨dyadic_mul l l' e f ▸ mul_le_mul hx.1 hy.1 (dyadic_nonneg ..) hx.nonneg,
    mul_le hx.nonneg hx.2 hy.2⟩

/-- `pos l h e * b`. -/
def mulPos (p : Nat) (b : Interval) : (l h e : Nat) → Interval :=
  b.rec (motive := fun _ => Nat → Nat → Nat → Nat → Interval)
    (fun l' h' f p l h e => round p (l.mul l') (h.mul h') (e.add f) bias)
    (fun l' h' f p l h e => neg (round p (l.mul l') (h.mul h') (e.add f) bias))
    (fun l' h' f p _ h e => roundMixed p (h.mul l') (h.mul h') (e.add f))
    (fun _ _ _ _ => whole) p

private theorem mulPos_sound {e : Nat} (hx : Between l h (e - bias) x) (hy : b.Contains y) :
    (mulPos p b l h e).Contains (x * y) := by
  cases b with
  | pos => exact round_sound (hx.mul hy) (by bare_omega)
  | negative =>
    rw [← AddCommGroup.neg_neg (x * y), ← Ring.mul_neg]
    exact neg_sound (round_sound (hx.mul hy) (by bare_omega))
  | mixed =>
    exact roundMixed_sound (Ring.mul_neg x y ▸ mul_le hx.nonneg hx.2 hy.1)
      (mul_le hx.nonneg hx.2 hy.2) (by bare_omega)
  | whole => trivial

/-- `negative l h e * b`. -/
def mulNegative (p : Nat) (b : Interval) (l h e : Nat) : Interval := mulPos p (neg b) l h e

private theorem neg_mul_neg (x y : RealModel) : -x * -y = x * y := by grind only

private theorem mulNegative_sound {e : Nat} (hx : Between l h (e - bias) (-x))
    (hy : b.Contains y) : (mulNegative p b l h e).Contains (x * y) :=
  neg_mul_neg x y ▸ mulPos_sound hx (neg_sound hy)

/-- `mixed l h e * b`. -/
def mulMixed (p : Nat) (b : Interval) : (l h e : Nat) → Interval :=
  b.rec (motive := fun _ => Nat → Nat → Nat → Nat → Interval)
    (fun l' h' f p l h e => mulPos p (mixed l h e) l' h' f)
    (fun l' h' f p l h e => mulPos p (mixed h l e) l' h' f)
    (fun l' h' f p l h e =>
      roundMixed p (natMax (h.mul l') (l.mul h')) (natMax (h.mul h') (l.mul l')) (e.add f))
    (fun _ _ _ _ => whole) p

private theorem mixed_mul_le {y : RealModel} (hx : -x ≤ dyadic l e ∧ x ≤ dyadic h e)
    (below : -y ≤ dyadic l' f) (above : y ≤ dyadic h' f) :
    x * y ≤ dyadic (natMax (h.mul h') (l.mul l')) (e + f) := by
  refine le_natMax ((Std.le_total (a := 0) (b := x)).imp (mul_le · hx.2 above) fun neg => ?_)
  exact neg_mul_neg x y ▸ mul_le (OrderedAdd.neg_nonneg_iff.2 neg) hx.1 below

private theorem mulMixed_sound {e : Nat} (hx : (mixed l h e).Contains x) (hy : b.Contains y) :
    (mulMixed p b l h e).Contains (x * y) := by
  cases b with
  | pos => exact CommSemiring.mul_comm y x ▸ mulPos_sound hy hx
  | negative => exact CommSemiring.mul_comm y x ▸ mulNegative_sound hy hx
  | mixed =>
    exact roundMixed_sound
      (Ring.mul_neg x y ▸ mixed_mul_le hx ((AddCommGroup.neg_neg y).symm ▸ hy.2) hy.1)
      (mixed_mul_le hx hy.1 hy.2) (by bare_omega)
  | whole => trivial

def mul (p : Nat) (a b : Interval) : Interval :=
  a.rec (mulPos p b) (mulNegative p b) (mulMixed p b) whole

theorem mul_sound (hx : a.Contains x) (hy : b.Contains y) : (mul p a b).Contains (x * y) := by
  cases a with
  | pos => exact mulPos_sound hx hy
  | negative => exact mulNegative_sound hx hy
  | mixed => exact mulMixed_sound hx hy
  | whole => trivial

/-! ## Quotients -/

/-- The stored exponents of a number and of its inverse add up to this. -/
def twiceBias : Nat := Nat.add bias bias

/-- The inverse of `pos l h e`, from `2 ^ s` divided by its ends. One test excludes both an
underflow and `l = 0`, where `l / l = 0`. -/
def invScaled (l h e s : Nat) : Interval :=
  Bool.rec whole
    (pos (Nat.div (Nat.shiftLeft (nat_lit 1) s) h) (divUp (Nat.shiftLeft (nat_lit 1) s) l)
      (Nat.sub twiceBias (Nat.add e s)))
    (Nat.ble (Nat.add e s) (Nat.mul twiceBias (l.div l)))

/-- The inverse of `pos l h e`. -/
def invPos (p l h e : Nat) : Interval :=
  invScaled l h e
    (Nat.add (Nat.add (p.add p) (nat_lit 32)) (Estimate.size (h.shiftRight (p.add (nat_lit 32)))))

private theorem invScaled_sound {e s : Nat} (hx : Between l h (e - bias) x) (hs : 0 < s) :
    (invScaled l h e s).Contains x⁻¹ := by
  refine contains_test (fun _ => trivial) fun test => ?_
  have fit : e + s ≤ (bias + bias) * (l / l) := Nat.le_of_ble_eq_true test
  have pos : 0 < l := Nat.pos_of_ne_zero fun zero => by simp [zero] at fit; omega
  rw [Nat.div_self pos] at fit
  have := between_div (n := Nat.shiftLeft 1 s) (e := -s)
    (g := Nat.sub twiceBias (Nat.add e s) - bias) pos hx (by clear test; unfold twiceBias; bare_omega)
  rwa [dyadic_shiftLeft 1 (f := 0) (by omega), dyadic_exponent_zero, natCast_one,
    Field.div_eq_mul_inv, Semiring.one_mul] at this

private theorem invPos_sound {e : Nat} (hx : Between l h (e - bias) x) :
    (invPos p l h e).Contains x⁻¹ := invScaled_sound hx (by bare_omega)

/-- The inverse, which is `whole` if `a` holds `0`. -/
def inv (p : Nat) (a : Interval) : Interval :=
  a.rec (invPos p) (fun l h e => neg (invPos p l h e)) (fun _ _ _ => whole) whole

theorem inv_sound (hx : a.Contains x) : (inv p a).Contains x⁻¹ := by
  cases a with
  | pos => exact invPos_sound hx
  | negative =>
    rw [← AddCommGroup.neg_neg x⁻¹, ← Field.inv_neg]
    exact neg_sound (invPos_sound hx)
  | _ => trivial

def div (p : Nat) (a b : Interval) : Interval := mul p a (inv p b)

theorem div_sound (hx : a.Contains x) (hy : b.Contains y) : (div p a b).Contains (x / y) :=
  Field.div_eq_mul_inv x y ▸ mul_sound hx (inv_sound hy)

/-! ## Powers -/

theorem Between.pow (hx : Between l h e x) (n : Nat) : Between (l ^ n) (h ^ n) (n * e) (x ^ n) :=
  ⟨dyadic_pow l e n ▸ pow_le_pow_left (dyadic_nonneg ..) hx.1 n,
    dyadic_pow h e n ▸ pow_le_pow_left hx.nonneg hx.2 n⟩

/-- A small power of a non-negative interval, in one step. -/
def smallPow (p n : Nat) (a : Interval) : Interval :=
  a.rec (fun l h e => round p (l.pow n) (h.pow n) (Nat.add (n.mul e) bias) (n.mul bias))
    (fun _ _ _ => whole) (fun _ _ _ => whole) whole

theorem smallPow_sound (hx : a.Contains x) : (smallPow p n a).Contains (x ^ n) := by
  cases a with
  | pos => exact round_sound (Between.pow hx n) (by simp [Int.mul_sub]; omega)
  | _ => trivial

/-- Any power of a non-negative interval, by the exponent's digits in base 16. -/
def digitPow (p : Nat) (a : Interval) (fuel : Nat) : Nat → Interval :=
  Nat.rec (fun _ => whole)
    (fun _ rest n => Bool.rec
      (mul p (smallPow p (nat_lit 16) (rest (n.div (nat_lit 16)))) (smallPow p (n.mod (nat_lit 16)) a))
      (smallPow p n a) (Nat.ble n (nat_lit 16)))
    fuel

private theorem digitPow_sound (hx : a.Contains x) (fuel n : Nat) :
    (digitPow p a fuel n).Contains (x ^ n) := by
  induction fuel generalizing n with
  | zero => trivial
  | succ fuel ih =>
    refine contains_test (fun _ => ?_) fun _ => smallPow_sound hx
    have := mul_sound (p := p) (smallPow_sound (p := p) (n := 16) (ih (n / 16)))
      (smallPow_sound (p := p) (n := n % 16) hx)
    rwa [← pow_mul, ← Semiring.pow_add, Nat.div_add_mod'] at this

/-- `|a| ^ n`. -/
def absPow (p : Nat) (a : Interval) (n : Nat) : Interval := digitPow p (abs a) (nat_lit 1024) n

private theorem absPow_sound (hx : a.Contains x) (even : n % 2 = 0) :
    (absPow p a n).Contains (x ^ n) := by
  have : RealModel.abs x ^ n = x ^ n := by
    rw [← Nat.mul_div_cancel' (Nat.dvd_of_mod_eq_zero even), pow_mul, pow_mul, ← abs_pow,
      abs_of_nonneg (sq_nonneg x)]
  exact this ▸ digitPow_sound (abs_sound hx) _ n

def npow (p : Nat) (a : Interval) (n : Nat) : Interval :=
  Bool.rec (mul p (absPow p a (n.sub (nat_lit 1))) a) (absPow p a n)
    (Nat.beq (n.mod (nat_lit 2)) (nat_lit 0))

theorem npow_sound (hx : a.Contains x) : (npow p a n).Contains (x ^ n) := by
  refine contains_test (fun odd => ?_) fun even => absPow_sound hx (Nat.eq_of_beq_eq_true even)
  have odd : n % 2 ≠ 0 := Nat.ne_of_beq_eq_false odd
  have := mul_sound (p := p) (absPow_sound (p := p) (n := n - 1) hx (by omega)) hx
  rwa [← Semiring.pow_succ, show n - 1 + 1 = n by omega] at this

/-- The square, which unlike `mul p a a` is never negative. -/
def square (p : Nat) (a : Interval) : Interval := smallPow p (nat_lit 2) (abs a)

theorem square_sound (hx : a.Contains x) : (square p a).Contains (x * x) := by
  have := smallPow_sound (p := p) (n := 2) (abs_sound hx)
  rwa [← abs_pow, abs_of_nonneg (sq_nonneg x), Semiring.pow_two] at this

end
end LeanBridge.Interval
