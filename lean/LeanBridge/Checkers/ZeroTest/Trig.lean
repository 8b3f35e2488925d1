import LeanBridge.Analysis.Pi
import LeanBridge.Checkers.ZeroTest.Signs

/-!
# Cosines

A sine is a shifted cosine, so there is one trigonometric atom. Its argument is reduced by parity
and by multiples of `π`. Multiples of `π / 12` are expanded into square roots.
-/

namespace LeanBridge.ZeroTest
open Lean.Grind RealModel
noncomputable section

theorem sqrt_eq_exp {x : RealModel} (h : 0 < x) : sqrt x = exp (1 / 2 * log x) :=
  sqrt_eq (exp_nonneg _) (by
    rw [← exp_add, show 1 / 2 * log x + 1 / 2 * log x = log x by grind only, exp_log h])

/-- The head of the one trigonometric atom, the cosine. -/
def Head.trig : Head := .apply .cos .cos

namespace Form

/-- The sum `q * π`. -/
def timesPi (q : Coeff) : Form := single q (atom .pi nil)

@[simp] theorem sum_timesPi (q : Coeff) : (timesPi q).sum = q.val * pi := by
  simp only [timesPi, sum_single, exponent_atom, Head.val, exp_log pi_pos]

/-- The sum `√(n + 1) / 2`. -/
def halfRoot (n : Nat) : Form := single .half ((atom (.base n) nil).scale .half)

theorem sum_halfRoot (n : Nat) : (halfRoot n).sum = sqrt (OfNat.ofNat (n + 1)) / 2 := by
  rw [Semiring.ofNat_eq_natCast (n + 1), sqrt_eq_exp (natCast_succ_pos n)]
  simp only [halfRoot, sum_single, read_scale, exponent_atom, Head.val, Coeff.val_half,
    Nat.succ_eq_add_one]
  generalize exp _ = x
  grind only

end Form

/-- A point of the unit circle. -/
structure UnitVector where
  (cos sin : Form)

namespace UnitVector

def Angle (t : UnitVector) (θ : RealModel) : Prop := t.cos.sum = RealModel.cos θ ∧ t.sin.sum = RealModel.sin θ

theorem Angle.congr {t : UnitVector} {θ φ : RealModel} (h : t.Angle θ) (e : θ = φ) : t.Angle φ := e ▸ h

def add (s t : UnitVector) : UnitVector :=
  ⟨(s.cos.mul t.cos).sub (s.sin.mul t.sin), (s.sin.mul t.cos).add (s.cos.mul t.sin)⟩

theorem Angle.add {s t : UnitVector} {θ φ : RealModel} (hs : s.Angle θ) (ht : t.Angle φ) :
    (s.add t).Angle (θ + φ) := by
  simp only [Angle, UnitVector.add, Form.read_sub, Form.read_add, Form.sum_mul, hs.1, hs.2, ht.1, ht.2,
    cos_add, sin_add, and_self]

def signed (negate : Bool) (t : UnitVector) : UnitVector := ⟨t.cos, t.sin.signed negate⟩

theorem Angle.signed {t : UnitVector} {θ : RealModel} (h : t.Angle θ) (b : Bool) :
    (t.signed b).Angle (unit b * θ) := by
  cases b <;> simp only [Angle, UnitVector.signed, Form.read_signed, h.1, h.2, unit_true, unit_false,
    Ring.neg_mul, Semiring.one_mul, cos_neg, sin_neg, and_self]

def times (t : UnitVector) (n : Nat) : UnitVector := n.rec ⟨.const .one, .nil⟩ fun _ s => s.add t

theorem Angle.times {t : UnitVector} {θ : RealModel} (h : t.Angle θ) (n : Nat) : (t.times n).Angle (n * θ) :=
  by
  induction n with
  | zero =>
    rw [RealModel.natCast_zero, Semiring.zero_mul]
    exact ⟨(Form.sum_const .one).trans (by rw [cos_zero, Coeff.val_one]), sin_zero.symm⟩
  | succ n ih => exact (ih.add h).congr (by grind only)

def right : UnitVector := ⟨.nil, .const .one⟩

theorem angle_right : right.Angle (pi / 2) :=
  ⟨cos_pi_div_two.symm, (Form.sum_const .one).trans (by rw [sin_pi_div_two, Coeff.val_one])⟩

/-- `π / 3 - π / 4`. -/
def twelfth : UnitVector := add ⟨.const .half, .halfRoot 2⟩ (signed true ⟨.halfRoot 1, .halfRoot 1⟩)

theorem angle_twelfth : twelfth.Angle (pi / 12) := by
  refine (Angle.add (θ := pi / 3) ⟨?_, ?_⟩ (.signed (θ := pi / 4) ⟨?_, ?_⟩ true)).congr ?_
  · rw [Form.sum_const, Coeff.val_half, cos_pi_div_three]
  · rw [Form.sum_halfRoot, sin_pi_div_three]
  · rw [Form.sum_halfRoot, cos_pi_div_four]
  · rw [Form.sum_halfRoot, sin_pi_div_four]
  · rw [unit_true]; grind only

/-- The point at the angle `n * π / 12`. -/
def twelfths (n : Nat) : UnitVector := (right.times (n / 6 % 4)).add (twelfth.times (n % 6))

theorem angle_twelfths (n : Nat) : (twelfths n).Angle (n * (pi / 12)) := by
  have h := (angle_right.times (n / 6 % 4)).add (angle_twelfth.times (n % 6))
  have e : n = 6 * (n / 6 % 4) + n % 6 + 24 * (n / 24) := by omega
  have split : n * (pi / 12) = (n / 6 % 4 : Nat) * (pi / 2) + (n % 6 : Nat) * (pi / 12) +
      ((n / 24 : Nat) : Int) * (2 * pi) := by
    clear h
    generalize n / 6 % 4 = a, n % 6 = b, n / 24 = c at *
    rw [e, RealModel.intCast_natCast]
    clear e
    grind only
  rwa [split, Angle, cos_add_int_mul_two_pi, sin_add_int_mul_two_pi]

end UnitVector

namespace Form

/-- The coefficient of `π` in a sum. -/
def piPart (f : Form) : Coeff := f.coeff .exp (atom .pi nil)

/-- `factor * cos angle`, without reducing the angle. -/
def timesCos (factor angle : Form) : Option Form :=
  bif factor.isNil then some nil
  else bif angle.isNil then some factor
  else bif (angle.cmp (timesPi .half)).isEq then some nil
  else (applyAtom .cos .cos angle).map factor.mul

theorem timesCos_sound (f a : Form) : Ensures (timesCos f a) (·.sum = f.sum * cos a.sum) := by
  refine .cond (fun h => .some ?_) (.cond (fun h => .some ?_) (.cond (fun h => .some ?_)
    ((applyAtom_sound _ _ _).map fun g h => ?_)))
  · simp only [read_of_isNil h, read_nil, Semiring.zero_mul]
  · simp only [read_of_isNil h, cos_zero, Semiring.mul_one]
  · simp only [read_eq_of_cmp (Ordering.isEq_iff_eq_eq.1 h), sum_timesPi, Coeff.val_half, read_nil]
    rw [show 1 / 2 * pi = pi / 2 by grind only, cos_pi_div_two, Semiring.mul_zero]
  · rw [sum_mul, h]; rfl

/-- The cosine of `angle`, after taking `± n * π / 12` out of it. -/
def cosShifted (angle : Form) (negative : Bool) (n : Nat) : Option Form :=
  let rest := angle.sub (timesPi (Coeff.signed negative ⟨n, 0, 11⟩))
  let rotation := (UnitVector.twelfths n).signed negative
  (timesCos rotation.cos rest).bind fun f => (timesCos rotation.sin (rest.add (timesPi .half))).map f.add

theorem cosShifted_sound (a : Form) (b : Bool) (n : Nat) :
    Ensures (cosShifted a b n) (·.sum = cos a.sum) := by
  refine (timesCos_sound _ _).bind fun f hf => (timesCos_sound _ _).map fun g hg => ?_
  have rotation := (UnitVector.angle_twelfths n).signed b
  simp only [read_add, hf, hg, rotation.1, rotation.2, sum_timesPi, Coeff.val_half, read_sub,
    Coeff.val_signed, Coeff.val_mk]
  clear hf hg rotation
  rw [show 1 / 2 * pi = pi / 2 by grind only, cos_add_pi_div_two,
    show unit b * (n / ((11 : Nat) + 1)) * pi = unit b * (n * (pi / 12)) by grind only]
  generalize unit b * _ = θ
  have := cos_add (a.sum - θ) θ
  rw [AddCommGroup.sub_add_cancel] at this
  grind only

def cosReduced (angle : Form) : Option Form :=
  let q := angle.piPart
  cosShifted angle q.isNeg (bif (12 % q.den).beq 0 then 12 * q.num / q.den else 12 * q.floorAbs)

/-- Whether `-angle` is the canonical one of `angle` and `-angle`. -/
def isReflected (angle : Form) : Bool :=
  let q := angle.piPart
  match angle.sub (timesPi q) with
  | nil => q.isNeg ^^ Nat.blt q.den (2 * (q.num % q.den))
  | cons c .. => c.isNeg

/-- The cosine of a sum. -/
def cosine (angle : Form) : Option Form := cosReduced (angle.signed angle.isReflected)

theorem cosine_sound (a : Form) : Ensures a.cosine (·.sum = cos a.sum) :=
  (cosShifted_sound _ _ _).mono fun f h => by
    cases e : a.isReflected <;> simp only [h, e, read_signed, unit_true, unit_false, Ring.neg_mul,
      Semiring.one_mul, cos_neg]

/-- The sine of a sum. -/
def sine (angle : Form) : Option Form := cosine ((timesPi .half).sub angle)

theorem sine_sound (a : Form) : Ensures a.sine (·.sum = sin a.sum) :=
  (cosine_sound _).mono fun f h => by
    simp only [h, read_sub, sum_timesPi, Coeff.val_half]
    rw [show 1 / 2 * pi = pi / 2 by grind only, cos_pi_div_two_sub]

/-- `f` at the sum `a`: reduced if `f` is trigonometric, and otherwise one atom. -/
def apply (f : FunctionSymbol) (enclosure : FunctionEnclosure f) (a : Form) : Option Form :=
  bif f = .sin then a.sine else bif f = .cos then a.cosine else applyAtom f enclosure a

theorem apply_sound (f enclosure a) : Ensures (apply f enclosure a) (·.sum = f.val a.sum) := by
  cases f
  case sin => exact a.sine_sound
  case cos => exact a.cosine_sound
  all_goals exact applyAtom_sound _ enclosure a

/-- The product of two cosine atoms, as a sum that is linear in cosines. -/
def trigProduct (a b : Form) : Option Form :=
  (enclosedSign (.cos (a.term true))).bind fun s =>
    (enclosedSign (.cos (b.term true))).bind fun t =>
    (a.add b).cosine.bind fun f => (a.sub b).cosine.map fun g =>
      (f.add g).scale (Coeff.signed s (Coeff.signed t .half))

theorem trigProduct_sound (a b : Form) :
    Ensures (trigProduct a b) (·.sum = exp ((atom .trig a).add (atom .trig b)).exponent) :=
  (enclosedSign_sound _).bind fun s hs => (enclosedSign_sound _).bind fun t ht =>
    (cosine_sound _).bind fun f hf => (cosine_sound _).map fun g hg => by
      rw [Term.val, val_term] at hs ht
      simp only [read_scale, read_add, read_sub, hf, hg, Coeff.val_signed, Coeff.val_half, exp_add,
        exponent_atom, Head.trig, Head.val, hs.exp_log_abs, ht.exp_log_abs]
      simp only [FunctionSymbol.val, cos_add, cos_sub]
      clear hs ht hf hg
      grind only

end Form
end
end LeanBridge.ZeroTest
