import LeanBridge.Checkers.ZeroTest.Form

/-!
# Products of normal forms

Exponents add. The whole part of a power of a natural number moves into the coefficient, which is
how `√2 * √2` becomes `2`.
-/

namespace LeanBridge.ZeroTest
open Lean.Grind RealModel
noncomputable section

/-- A power of a natural number with more bits than this stays in the exponent. -/
def maxPowerBits : Nat := 32768

/-- `(n + 1) ^ k`, inverted if `invert`. -/
def Coeff.power (invert : Bool) (n k : Nat) : Coeff :=
  invert.rec (.ofNat (n.succ.pow k)) ⟨1, 0, (n.succ.pow k).pred⟩

theorem Coeff.val_power (b : Bool) (n k : Nat) :
    (power b n k).val = exp (unit b * k * log (n.succ : Nat)) := by
  have h : exp (k * log (n.succ : Nat)) = (n.succ.pow k : Nat) := by
    rw [exp_nat_mul, exp_log (natCast_succ_pos n), ← RealModel.natCast_pow]; rfl
  cases b
  · rw [unit_false, Semiring.one_mul, h]; exact val_ofNat _
  · rw [unit_true, Ring.neg_mul, Ring.neg_mul, Semiring.one_mul, exp_neg, h]
    refine (val_mk _ _).trans ?_
    rw [← natCast_succ, show (n.succ.pow k).pred + 1 = n.succ.pow k from
      Nat.succ_pred_eq_of_pos (Nat.pow_pos n.succ_pos), natCast_one, Field.div_eq_mul_inv,
      Semiring.one_mul]

namespace Form

/-- Put the entry `q, h, a` in front of a monomial. -/
def keepEntry (q : Coeff) (h : Head) (a : Form) (m : Coeff × Form) : Coeff × Form :=
  m.rec fun c e => (c, cons q h a e)

def splitPower (q : Coeff) (n : Nat) (a : Form) (m : Coeff × Form) : Coeff × Form :=
  bif q.floorAbs.beq (nat_lit 0) || maxPowerBits.ble (q.floorAbs.mul n.succ.log2) then
    keepEntry q (.base n) a m
  else m.rec fun c e => ((Coeff.power q.isNeg n q.floorAbs).mul c,
    push (q.add (Coeff.signed q.isNeg (.ofNat q.floorAbs)).neg) (.base n) a e)

def splitEntry (q : Coeff) (h : Head) (a : Form) (m : Coeff × Form) : Coeff × Form :=
  match h with
  | .base n => splitPower q n a m
  | _ => keepEntry q h a m

/-- The sum with the one term `c * exp e`, with powers of natural numbers reduced. -/
def monomial (c : Coeff) (e : Form) : Form := (e.foldr (c, nil) splitEntry).rec single

theorem splitEntry_sound (q h a) (m : Coeff × Form) :
    (splitEntry q h a m).1.val * exp (splitEntry q h a m).2.exponent =
      exp (q.val * h.val a.sum a.exponent) * (m.1.val * exp m.2.exponent) := by
  obtain ⟨c, e⟩ := m
  have keep : (keepEntry q h a (c, e)).1.val * exp (keepEntry q h a (c, e)).2.exponent =
      exp (q.val * h.val a.sum a.exponent) * (c.val * exp e.exponent) := by
    simp only [keepEntry, exponent_cons, exp_add]; grind only
  unfold splitEntry
  split
  · unfold splitPower
    generalize (_ || _) = unreduced
    cases unreduced
    · simp only [cond_false, Coeff.val_mul, Coeff.val_power, read_push, exponent_cons, Head.val,
        Coeff.val_add, Coeff.val_neg, Coeff.val_signed, Coeff.val_ofNat, Semiring.right_distrib,
        Ring.neg_mul, exp_add]
      generalize unit q.isNeg * _ * _ = x
      have := exp_neg_mul_exp x
      clear keep
      grind only
    · exact keep
  · exact keep

@[simp] theorem sum_monomial (c e) : (monomial c e).sum = c.val * exp e.exponent := by
  refine (sum_single _ _).trans ?_
  induction e with
  | nil => rfl
  | cons q h a r _ ih =>
    refine (splitEntry_sound q h a (r.foldr (c, nil) splitEntry)).trans ?_
    rw [exponent_cons, exp_add]
    exact (congrArg _ ih).trans (by grind only)

/-- The sum `f` times `c * exp e`. -/
def mulMonomial (c : Coeff) (e f : Form) : Form :=
  e.isNil.rec (f.rec nil fun d _ a _ _ rest => (monomial (c.mul d) (e.add a)).add rest) (f.scale c)

@[simp] theorem sum_mulMonomial (c e f) :
    (mulMonomial c e f).sum = c.val * exp e.exponent * f.sum := by
  unfold mulMonomial
  cases h : e.isNil
  · induction f with
    | nil => exact (Semiring.mul_zero _).symm
    | cons d k a r _ ih =>
      simp only [sum, read_add] at ih ⊢
      simp only [ih, sum_monomial, read_add, sum_cons, Coeff.val_mul, exp_add]
      grind only
  · simp only [read_scale, read_of_isNil h, exp_zero, Semiring.mul_one]

def rows (f g : Form) : Accumulator := f.foldr [] fun c _ e rest => rest.push (mulMonomial c e g)

theorem sum_rows (f g : Form) : (rows f g).total.sum = f.sum * g.sum := by
  induction f with
  | nil => exact (Semiring.zero_mul _).symm
  | cons c h e r _ ih =>
    refine (Accumulator.read_total_push (rows r g) _ _).trans ?_
    simp only [ih, sum_mulMonomial, sum_cons, Semiring.right_distrib]

/-- The product of two sums, multiplied out. -/
def mul (f g : Form) : Form := Accumulator.total ((f.length.ble g.length).rec (rows g f) (rows f g))

@[simp] theorem sum_mul (f g : Form) : (f.mul g).sum = f.sum * g.sum := by
  unfold mul
  cases f.length.ble g.length <;> simp only [sum_rows]
  exact CommSemiring.mul_comm _ _

def powIn (f : Form) (bits : Nat) : Nat → Form :=
  bits.rec (fun n => n.rec (const .one) fun _ g => g.mul f) fun _ go n =>
    bif n.beq 0 then const .one
    else bif (n % 2).beq 0 then
      (go (n / 2)).mul (go (n / 2)) else ((go (n / 2)).mul (go (n / 2))).mul f

/-- A power of a sum, by repeated squaring. -/
def pow (f : Form) (n : Nat) : Form := f.powIn n.log2.succ n

theorem sum_pow (f : Form) (n : Nat) : (f.pow n).sum = f.sum ^ n := by
  have zero : (const .one).sum = f.sum ^ 0 := by rw [sum_const, Coeff.val_one, Semiring.pow_zero]
  unfold pow
  generalize n.log2.succ = bits
  induction bits generalizing n with
  | zero => induction n with
    | zero => exact zero
    | succ n ih => exact (sum_mul (f.powIn 0 n) f).trans (by rw [ih, Semiring.pow_succ])
  | succ bits ih =>
    change sum (bif n.beq 0 then _ else bif (n % 2).beq 0 then
      (f.powIn bits (n / 2)).mul (f.powIn bits (n / 2))
      else ((f.powIn bits (n / 2)).mul (f.powIn bits (n / 2))).mul f) = _
    simp only [Bool.cond_eq_ite, Nat.beq_eq]
    split
    · subst n; exact zero
    · split <;> simp only [sum_mul, ih, ← Semiring.pow_add,
        ← Semiring.pow_succ] <;> congr 1 <;> omega

end Form
end
end LeanBridge.ZeroTest
