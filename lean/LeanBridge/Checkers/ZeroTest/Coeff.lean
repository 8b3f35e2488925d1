import LeanBridge.Analysis.Order

/-!
# Coefficients

The rational coefficients and exponents of normal forms. A numerator is a difference of two
naturals, so that addition and multiplication do not branch.
-/

namespace LeanBridge.ZeroTest
open Lean.Grind hiding natCast_add natCast_mul natCast_pow
open RealModel
noncomputable section

/-- `(plus - minus) / (pred + 1)`. The operations give lowest terms, with `plus` or `minus` zero. -/
structure Coeff where
  (plus minus pred : Nat)

namespace Coeff

def val (q : Coeff) : RealModel := ((q.plus : RealModel) - q.minus) / (q.pred.succ : Nat)

def cancel (plus minus den g : Nat) : Coeff :=
  ⟨plus.div g, minus.div g, (den.div g).sub (nat_lit 1)⟩

/-- `(plus - minus) / den`, in lowest terms. -/
def reduced (plus minus den : Nat) : Coeff :=
  cancel (plus.sub minus) (minus.sub plus) den (((plus.sub minus).add (minus.sub plus)).gcd den)

def add (x y : Coeff) : Coeff :=
  x.rec fun a b d => y.rec fun p q e =>
    reduced ((a.mul e.succ).add (p.mul d.succ)) ((b.mul e.succ).add (q.mul d.succ))
      (d.succ.mul e.succ)

def mul (x y : Coeff) : Coeff :=
  x.rec fun a b d => y.rec fun p q e =>
    reduced ((a.mul p).add (b.mul q)) ((a.mul q).add (b.mul p)) (d.succ.mul e.succ)

def neg (x : Coeff) : Coeff := x.rec fun a b d => ⟨b, a, d⟩

def orderNat (m n : Nat) : Ordering := (m.beq n).rec ((m.ble n).rec .gt .lt) .eq

def cmp (x y : Coeff) : Ordering :=
  x.rec fun a b d => y.rec fun p q e =>
    orderNat ((a.mul e.succ).add (q.mul d.succ)) ((p.mul d.succ).add (b.mul e.succ))

def isZero (x : Coeff) : Bool := x.rec fun a b _ => a.beq b
def isNeg (x : Coeff) : Bool := x.rec fun a b _ => a.succ.ble b

/-- The absolute value of the numerator. -/
def num (x : Coeff) : Nat := x.rec fun a b _ => (a.sub b).add (b.sub a)
def den (x : Coeff) : Nat := x.rec fun _ _ d => d.succ

def bits (x : Coeff) : Nat := (x.num.mul x.den).log2

def ofNat (n : Nat) : Coeff := ⟨n, nat_lit 0, nat_lit 0⟩
def zero : Coeff := ofNat (nat_lit 0)
def one : Coeff := ofNat (nat_lit 1)
def half : Coeff := ⟨nat_lit 1, nat_lit 0, nat_lit 1⟩

/-- `x`, negated if `negate`. -/
def signed (negate : Bool) (x : Coeff) : Coeff := negate.rec x x.neg

/-- The reciprocal of a non-zero coefficient, which only heuristics use. -/
def inv (x : Coeff) : Coeff := signed x.isNeg (reduced x.den (nat_lit 0) x.num)

/-- The absolute value of the floor. -/
def floorAbs (x : Coeff) : Nat := (x.isNeg.rec x.num (x.num.add x.pred) : Nat).div x.den

/-- `n ≤ x`. -/
def atLeast (x : Coeff) (n : Nat) : Bool := x.rec fun a b d => ((n.mul d.succ).add b).ble a

end Coeff

/-- `-1` if `negative`, and `1` if not. -/
def unit (negative : Bool) : RealModel := bif negative then -1 else 1

@[simp] theorem unit_true : unit true = -1 := rfl
@[simp] theorem unit_false : unit false = 1 := rfl

namespace Coeff

theorem den_ne_zero (d : Nat) : ((d.succ : Nat) : RealModel) ≠ 0 := mt natCast_eq_zero.1 d.succ_ne_zero

theorem val_cancel {p m d g : Nat} (hp : g ∣ p) (hm : g ∣ m) (hd : g ∣ d) (pos : 0 < d) :
    (cancel p m d g).val = ((p : RealModel) - m) / d := by
  obtain ⟨p, rfl⟩ := hp
  obtain ⟨m, rfl⟩ := hm
  obtain ⟨d, rfl⟩ := hd
  have hg := Nat.pos_of_mul_pos_right pos
  have hd := Nat.pos_of_mul_pos_left pos
  show (((g * p / g : Nat) : RealModel) - (g * m / g : Nat)) / (g * d / g - 1 + 1 : Nat) = _
  simp only [Nat.mul_div_cancel_left _ hg, Nat.sub_add_cancel hd, natCast_mul]
  have := mt (@natCast_eq_zero g).1 (Nat.ne_of_gt hg)
  grind

theorem cast_sub_sub (p m : Nat) : ((p - m : Nat) : RealModel) - (m - p : Nat) = p - m := by
  have := congrArg (Nat.cast (R := RealModel)) (show p - m + m = m - p + p by omega)
  simp only [natCast_add] at this
  generalize ((p - m : Nat) : RealModel) = x, ((m - p : Nat) : RealModel) = y at *
  grind

theorem val_reduced (p m : Nat) {d : Nat} (pos : 0 < d) :
    (reduced p m d).val = ((p : RealModel) - m) / d := by
  have part {a s : Nat} (h : a = 0 ∨ a = s) : s.gcd d ∣ a := by
    rcases h with rfl | rfl
    · exact Nat.dvd_zero _
    · exact Nat.gcd_dvd_left _ _
  rw [← cast_sub_sub]
  exact val_cancel (part (a := p - m) (s := p - m + (m - p)) (by omega))
    (part (a := m - p) (s := p - m + (m - p)) (by omega)) (Nat.gcd_dvd_right _ _) pos

@[simp] theorem val_add (x y : Coeff) : (x.add y).val = x.val + y.val := by
  refine (val_reduced _ _ (Nat.mul_pos x.pred.succ_pos y.pred.succ_pos)).trans ?_
  have hx := den_ne_zero x.pred
  have hy := den_ne_zero y.pred
  simp only [val, Nat.add_eq, Nat.mul_eq]
  generalize x.pred.succ = d, y.pred.succ = e at *
  simp only [natCast_add, natCast_mul]
  grind

@[simp] theorem val_mul (x y : Coeff) : (x.mul y).val = x.val * y.val := by
  refine (val_reduced _ _ (Nat.mul_pos x.pred.succ_pos y.pred.succ_pos)).trans ?_
  simp only [val, Nat.add_eq, Nat.mul_eq]
  generalize x.pred.succ = d, y.pred.succ = e
  simp only [natCast_add, natCast_mul]
  grind

@[simp] theorem val_neg (x : Coeff) : x.neg.val = -x.val := by
  cases x; simp only [val, neg]; grind

@[simp] theorem val_mk (n d : Nat) : val ⟨n, 0, d⟩ = n / ((d : RealModel) + 1) := by
  simp only [val]; grind

@[simp] theorem val_ofNat (n : Nat) : (ofNat n).val = n := (val_mk n 0).trans (by grind)
@[simp] theorem val_one : one.val = 1 := (val_ofNat 1).trans natCast_one
@[simp] theorem val_half : half.val = 1 / 2 := (val_mk 1 1).trans (by grind)

@[simp] theorem val_signed (b : Bool) (x : Coeff) : (signed b x).val = unit b * x.val := by
  cases b <;> simp only [signed, val_neg, unit_true, unit_false] <;> grind

theorem eq_of_orderNat {m n : Nat} (h : orderNat m n = .eq) : m = n := by
  unfold orderNat at h
  cases e : m.beq n
  · cases l : m.ble n <;> simp [e, l] at h
  · exact Nat.eq_of_beq_eq_true e

theorem val_eq_of_cmp {x y : Coeff} (h : x.cmp y = .eq) : x.val = y.val := by
  have h := congrArg (Nat.cast (R := RealModel)) (eq_of_orderNat h)
  have hx := den_ne_zero x.pred
  have hy := den_ne_zero y.pred
  simp only [val, Nat.add_eq, Nat.mul_eq] at h ⊢
  generalize x.pred.succ = d, y.pred.succ = e at *
  simp only [natCast_add, natCast_mul] at h
  grind

theorem val_of_isZero {x : Coeff} (h : x.isZero = true) : x.val = 0 := by
  rw [val, show x.plus = x.minus from Nat.eq_of_beq_eq_true h]; grind

theorem val_neg_of_isNeg {x : Coeff} (h : x.isNeg = true) : x.val < 0 := by
  have := natCast_lt.2 (show x.plus < x.minus from Nat.le_of_ble_eq_true h)
  rw [val, div_lt_iff (natCast_succ_pos _)]; grind

end Coeff
end
end LeanBridge.ZeroTest
