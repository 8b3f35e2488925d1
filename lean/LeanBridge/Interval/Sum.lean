import LeanBridge.Interval.Rounding

/-!
# Rationals, sums and differences of intervals

A sum keeps the larger of the two exponents, so it needs no precision of its own.
-/

namespace LeanBridge.Interval
open RealModel Lean.Grind
noncomputable section

variable {a b : Interval} {x y : RealModel}

/-- Exactly `0`. Its exponent is the least, so adding it rounds nothing. -/
def zero : Interval := pos (nat_lit 0) (nat_lit 0) (nat_lit 0)

theorem zero_sound : zero.Contains 0 :=
  ⟨Std.le_of_eq (dyadic_zero _), dyadic_nonneg ..⟩

/-- `n / d` at the stored exponent `e`, which is at most `bias`. -/
def quotientAt (n d e : Nat) : Interval :=
  pos (Nat.div (Nat.shiftLeft n (Nat.sub bias e)) d) (divUp (Nat.shiftLeft n (Nat.sub bias e)) d) e

/-- The quotient of two dyadic ranges. -/
theorem between_div {n lo hi : Nat} {e f g : Int} (pos : 0 < lo) (h : Between lo hi f x)
    (he : g + f = e) : Between (Nat.div n hi) (divUp n lo) g (dyadic n e / x) := by
  have hx : 0 < x := Std.lt_of_lt_of_le (dyadic_pos f pos) h.1
  refine ⟨(le_div_iff hx).2 ?_, (div_le_iff hx).2 ?_⟩
  · refine Std.le_trans (mul_le_mul_of_nonneg_left h.2 (dyadic_nonneg ..)) ?_
    rw [dyadic_mul, he]
    exact dyadic_le e (Nat.div_mul_le_self n hi)
  · refine Std.le_trans ?_ (mul_le_mul_of_nonneg_left h.1 (dyadic_nonneg ..))
    rw [dyadic_mul, he]
    exact dyadic_le e (le_divUp_mul n pos)

private theorem quotientAt_sound {n d e : Nat} (hd : 0 < d) (he : e ≤ bias) :
    (quotientAt n d e).Contains (n / d) := by
  have := between_div (n := Nat.shiftLeft n (Nat.sub bias e)) (g := e - bias) (f := 0) hd
    ⟨Std.le_refl _, Std.le_refl _⟩ (Int.add_zero _)
  rwa [dyadic_shiftLeft n (f := 0) (by bare_omega), dyadic_exponent_zero, dyadic_exponent_zero]
    at this

/-- `n / (d + 1)`, to about `p` bits. -/
def ofRat (p n d : Nat) : Interval :=
  Bool.rec (quotientAt n (Nat.succ d) (Nat.sub bias (Nat.add p (Estimate.size d)))) zero
    (Nat.beq n (nat_lit 0))

theorem ofRat_sound (p n d : Nat) : (ofRat p n d).Contains (n / (d + 1)) := by
  refine contains_test (fun _ => natCast_succ d ▸ quotientAt_sound d.succ_pos (Nat.sub_le ..))
    fun h => ?_
  obtain rfl : n = 0 := Nat.eq_of_beq_eq_true h
  rw [Field.div_eq_mul_inv, natCast_zero, Semiring.zero_mul]
  exact zero_sound

/-- Exactly `n`, with `p` bits after the point. -/
def ofNat (p n : Nat) : Interval := ofRat p n (nat_lit 0)

theorem ofNat_sound (p n : Nat) : (ofNat p n).Contains n := by
  have := ofRat_sound p n 0
  rwa [natCast_zero, AddCommMonoid.zero_add, Field.div_eq_mul_inv, Field.inv_one,
    Semiring.mul_one] at this

/-- Exactly `1`, with `p` bits after the point. -/
def one (p : Nat) : Interval := ofNat p (nat_lit 1)

theorem one_sound (p : Nat) : (one p).Contains 1 := natCast_one ▸ ofNat_sound p 1

def neg (a : Interval) : Interval :=
  a.rec negative pos (fun below above => mixed above below) whole

theorem neg_sound (h : a.Contains x) : a.neg.Contains (-x) := by
  cases a <;> simp only [neg, Contains, AddCommGroup.neg_neg] at * <;> first | exact h | exact h.symm

/-- `pos l h e + b`. The two sides drop `f - e` and `e - f` bits, of which one is `0`. -/
def addPos (b : Interval) : (l h e : Nat) → Interval :=
  b.rec
    (fun l' h' f l h e => pos (Nat.add (l.shiftRight (f.sub e)) (l'.shiftRight (e.sub f)))
      (Nat.add (shiftUp h (f.sub e)) (shiftUp h' (e.sub f))) (e.add (f.sub e)))
    (fun l' h' f l h e => ofEnds (l.shiftRight (f.sub e)) (shiftUp h' (e.sub f))
      (shiftUp h (f.sub e)) (l'.shiftRight (e.sub f)) (e.add (f.sub e)))
    (fun l' h' f l h e => ofEnds (l.shiftRight (f.sub e)) (shiftUp l' (e.sub f))
      (Nat.add (shiftUp h (f.sub e)) (shiftUp h' (e.sub f))) (nat_lit 0) (e.add (f.sub e)))
    (fun _ _ _ => whole)

private theorem aligned (e f : Nat) :
    (e.add (f.sub e) - bias : Int) = e - bias + f.sub e ∧
      (e.add (f.sub e) - bias : Int) = f - bias + e.sub f := by bare_omega

private theorem addPos_sound {l h e : Nat} (hx : Between l h (e - bias) x) (hy : b.Contains y) :
    (addPos b l h e).Contains (x + y) := by
  have low (f) := Std.le_trans (shiftRight_le l (aligned e f).1) hx.1
  have high (f) := Std.le_trans hx.2 (le_shiftUp h (aligned e f).1)
  have down (m f) := shiftRight_le m (aligned e f).2
  have up (m f) := le_shiftUp m (aligned e f).2
  have sum {a b c d : RealModel} (h₁ : a ≤ b) (h₂ : c ≤ d) : a + c ≤ b + d := OrderedAdd.add_le_add h₁ h₂
  have diff {a b : RealModel} (h₁ : a ≤ x) (h₂ : -y ≤ b) : a - b ≤ x + y := by
    clear low high down up sum hx hy; grind only
  cases b with
  | pos l' h' f =>
    exact ⟨dyadic_add .. ▸ sum (low f) (Std.le_trans (down l' f) hy.1),
      dyadic_add .. ▸ sum (high f) (Std.le_trans hy.2 (up h' f))⟩
  | negative l' h' f =>
    refine ofEnds_sound (diff (low f) (Std.le_trans hy.2 (up h' f))) ?_
    rw [Ring.sub_eq_add_neg]
    exact sum (high f) (OrderedAdd.le_neg_iff.1 (Std.le_trans (down l' f) hy.1))
  | mixed l' h' f =>
    refine ofEnds_sound (diff (low f) (Std.le_trans hy.1 (up l' f))) ?_
    rw [dyadic_add, show dyadic (nat_lit 0) _ = 0 from dyadic_zero _, Ring.sub_eq_add_neg,
      AddCommGroup.neg_zero, Semiring.add_zero]
    exact sum (high f) (Std.le_trans hy.2 (up h' f))
  | whole => trivial

/-- `negative l h e + b`. -/
def addNegative (b : Interval) (l h e : Nat) : Interval := neg (addPos (neg b) l h e)

private theorem addNegative_sound {l h e : Nat} (hx : Between l h (e - bias) (-x))
    (hy : b.Contains y) : (addNegative b l h e).Contains (x + y) := by
  have := neg_sound (addPos_sound hx (neg_sound hy))
  rwa [← AddCommGroup.neg_add, AddCommGroup.neg_neg] at this

/-- `mixed l h e + b`. -/
def addMixed (b : Interval) : (l h e : Nat) → Interval :=
  b.rec (fun l' h' f l h e => addPos (mixed l h e) l' h' f)
    (fun l' h' f l h e => addNegative (mixed l h e) l' h' f)
    (fun l' h' f l h e => mixed (Nat.add (shiftUp l (f.sub e)) (shiftUp l' (e.sub f)))
      (Nat.add (shiftUp h (f.sub e)) (shiftUp h' (e.sub f))) (e.add (f.sub e)))
    (fun _ _ _ => whole)

private theorem addMixed_sound {l h e : Nat} (hx : (mixed l h e).Contains x) (hy : b.Contains y) :
    (addMixed b l h e).Contains (x + y) := by
  cases b with
  | pos => exact Semiring.add_comm y x ▸ addPos_sound hy hx
  | negative => exact Semiring.add_comm y x ▸ addNegative_sound hy hx
  | mixed l' h' f =>
    have side {m n : Nat} {u v : RealModel} (hu : u ≤ dyadic m _) (hv : v ≤ dyadic n _) :=
      OrderedAdd.add_le_add (Std.le_trans hu (le_shiftUp m (aligned e f).1))
        (Std.le_trans hv (le_shiftUp n (aligned e f).2))
    exact ⟨AddCommGroup.neg_add x y ▸ dyadic_add .. ▸ side hx.1 hy.1, dyadic_add .. ▸ side hx.2 hy.2⟩
  | whole => trivial

def add (a b : Interval) : Interval := a.rec (addPos b) (addNegative b) (addMixed b) whole

theorem add_sound (hx : a.Contains x) (hy : b.Contains y) : (add a b).Contains (x + y) := by
  cases a with
  | pos => exact addPos_sound hx hy
  | negative => exact addNegative_sound hx hy
  | mixed => exact addMixed_sound hx hy
  | whole => trivial

def sub (a b : Interval) : Interval := add a (neg b)

theorem sub_sound (hx : a.Contains x) (hy : b.Contains y) : (sub a b).Contains (x - y) :=
  Ring.sub_eq_add_neg x y ▸ add_sound hx (neg_sound hy)

end
end LeanBridge.Interval
