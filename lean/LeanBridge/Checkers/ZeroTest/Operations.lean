import LeanBridge.Checkers.ZeroTest.Vanish

/-!
# Operations on normal forms

A non-zero sum is `± exp e` for an exponent `e`: its *polar form*. Inverses, roots, logarithms and
large products all go through it.
-/

namespace LeanBridge.ZeroTest
open Lean.Grind RealModel
noncomputable section

namespace Form

/-- The exponent `log f` for a positive sum `f`, as one atom unless `f` is `1`. -/
def toAtom (f : Form) : Form := bif (f.cmp (const .one)).isEq then nil else atom .sum f

theorem exp_toAtom {f : Form} (pos : 0 < f.sum) : exp f.toAtom.exponent = f.sum := by
  unfold toAtom
  cases h : (f.cmp (const .one)).isEq
  · rw [cond_false, exponent_atom, Head.val, abs_of_nonneg (Std.le_of_lt pos), exp_log pos]
  · simp only [cond_true, read_nil, exp_zero, read_eq_of_cmp (Ordering.isEq_iff_eq_eq.1 h),
      sum_const,
      Coeff.val_one]

def leadingLog (bases : List Nat) (f : Form) : Form :=
  f.casesOn nil fun c _ e _ => e.add (logCoeff bases c)

/-- The maximum number of monomial products spent on clearing a sum that is about to become an atom. -/
def atomBudget : Nat := 48

/-- The exponent `log f` for a positive sum `f`. Denominators and the leading term come out first,
so that proportional sums share one atom. -/
def logarithm (bases : List Nat) (f : Form) : Form :=
  let cleared := (f.clear atomBudget).getD (.of f)
  let lead := cleared.rest.leadingLog bases
  (cleared.factor.add lead).add ((monomial .one lead.neg).mul cleared.rest).toAtom

theorem exp_logarithm (bases : List Nat) {f : Form} (pos : 0 < f.sum) :
    exp (f.logarithm bases).exponent = f.sum := by
  have cleared := (f.clear_sound atomBudget).getD (Factored.val_of f)
  simp only [logarithm]
  generalize (f.clear atomBudget).getD (.of f) = r at cleared ⊢
  generalize r.rest.leadingLog bases = lead
  rw [← cleared, Factored.val] at pos ⊢
  rw [← Semiring.mul_zero (exp r.factor.exponent), mul_lt_mul_iff_left (exp_pos _)] at pos
  have scaled : ((monomial .one lead.neg).mul r.rest).sum = exp (-lead.exponent) * r.rest.sum := by
    simp only [sum_mul, sum_monomial, read_neg, Coeff.val_one, Semiring.one_mul]
  simp only [read_add, exp_add, exp_toAtom (scaled ▸ mul_pos (exp_pos _) pos), scaled]
  have := exp_neg_mul_exp lead.exponent
  clear scaled cleared pos
  grind only

/-- The inverse of a sum of two square roots, with no root in its denominator. -/
def rationalized (f : Form) : Option Form :=
  (bif f.length.beq 2 then f.conjugate else none).bind fun g =>
    (f.mul g).casesOn none fun c _ _ _ =>
      bif (((f.mul g).scale c.inv).cmp (const .one)).isEq then some (g.scale c.inv) else none

theorem rationalized_sound (f : Form) : Ensures f.rationalized (·.sum = f.sum⁻¹) :=
  Ensures.trivial.bind fun g _ => by
    have product := sum_mul f g
    cases h : f.mul g with
    | nil => exact .none
    | cons c =>
      refine .cond (fun one => .some (Field.eq_inv_of_mul_eq_one ?_)) .none
      have one := read_eq_of_cmp (Ordering.isEq_iff_eq_eq.1 one) true
      simp only [← h, read_scale, product, sum_const, Coeff.val_one] at one ⊢
      clear h product
      grind only

end Form

/-- Zero, or `± exp e`. -/
inductive Polar
  | zero
  | signed (negative : Bool) (e : Form)

namespace Polar

@[simp] def val : Polar → RealModel
  | zero => 0
  | signed b e => unit b * exp e.exponent

def ofSign (bases : List Nat) (f : Form) (negative : Bool) : Polar :=
  signed negative ((f.signed negative).logarithm bases)

/-- The polar form of the sum `f`, which is also the term `t`. -/
def of (bases : List Nat) (t : Term) (f : Form) : Option Polar :=
  ((f.coefficientSign.or (lowPrecisionSign t)).map (ofSign bases f)).or
    (bif f.vanishes bases then some zero else (highPrecisionSign t).map (ofSign bases f))

theorem of_sound (bases : List Nat) {t : Term} {f : Form} (h : f.sum = t.val) :
    Ensures (of bases t f) (·.val = t.val) := by
  have signed (b) (s : Signed t.val b) : (ofSign bases f b).val = t.val := by
    have e : (f.signed b).sum = unit b * t.val := h ▸ Form.read_signed b f true
    rw [ofSign, val, Form.exp_logarithm bases (e ▸ s), e, unit_mul_unit]
  exact (((h ▸ f.coefficientSign_sound).or (signAt_sound _ t)).map signed).or
    (.cond (fun zero =>
      .some (h ▸ (Form.vanishes_sound zero).symm)) ((signAt_sound _ t).map signed))

def isNeg : Polar → Bool
  | zero => false
  | signed b _ => b

theorem nonneg_signed_val : ∀ p : Polar, 0 ≤ unit p.isNeg * p.val
  | zero => Std.le_of_eq (Semiring.mul_zero _).symm
  | signed b e => by rw [isNeg, val, unit_mul_unit]; exact exp_nonneg _

def form (negative : Bool) (e : Form) : Form := .monomial (.signed negative .one) e

@[simp] theorem sum_form (b : Bool) (e : Form) : (form b e).sum = unit b * exp e.exponent := by
  simp only [form, Form.sum_monomial, Coeff.val_signed, Coeff.val_one, Semiring.mul_one]

def mul : Polar → Polar → Form
  | signed a e, signed b f => form (a ^^ b) (e.add f)
  | _, _ => .nil

theorem sum_mul (p q : Polar) : (p.mul q).sum = p.val * q.val := by
  rcases p with _ | ⟨_ | _, e⟩ <;> rcases q with _ | ⟨_ | _, f⟩ <;>
    simp [mul, exp_add, Semiring.zero_mul, Semiring.mul_zero, Semiring.one_mul, Ring.neg_mul,
      Ring.mul_neg, AddCommGroup.neg_neg, AddCommGroup.neg_zero]

def inv : Polar → Form
  | zero => .nil
  | signed b e => form b e.neg

theorem sum_inv (p : Polar) : p.inv.sum = p.val⁻¹ := by
  rcases p with _ | ⟨_ | _, e⟩ <;>
    simp [inv, exp_neg, Field.inv_zero, Semiring.one_mul, Ring.neg_mul, Field.inv_neg]

/-- The power `n + 1`. -/
def powSucc (n : Nat) : Polar → Form
  | zero => .nil
  | signed b e => form (b && (n % 2).beq 0) (e.scale (.ofNat n.succ))

theorem unit_pow_succ (b : Bool) (n : Nat) : unit b ^ (n + 1) = unit (b && (n % 2).beq 0) := by
  have square : unit b ^ 2 = 1 := by cases b <;> simp only [unit_true, unit_false] <;> grind only
  rw [Semiring.pow_succ]
  conv => lhs; rw [← Nat.div_add_mod n 2, Semiring.pow_add, pow_mul, square, one_pow]
  rcases Nat.mod_two_eq_zero_or_one n with h | h <;> rw [h] <;> cases b <;>
    simp [Semiring.pow_zero, Semiring.pow_one, Semiring.one_mul, Ring.neg_mul,
      AddCommGroup.neg_neg, Nat.beq]

theorem sum_powSucc (n : Nat) : ∀ p : Polar, (p.powSucc n).sum = p.val ^ (n + 1)
  | zero => by rw [val, Semiring.pow_succ, Semiring.mul_zero]; rfl
  | signed b e => by
    simp only [powSucc, sum_form, Form.read_scale, Coeff.val_ofNat, exp_nat_mul, val, mul_pow,
      unit_pow_succ]

def sqrt : Polar → Form
  | signed false e => form false (e.scale .half)
  | _ => .nil

theorem val_neg (e : Form) : (signed true e).val < 0 := by
  have := exp_pos e.exponent
  simp only [val, unit_true]; grind only

theorem sum_sqrt : ∀ p : Polar, p.sqrt.sum = RealModel.sqrt p.val
  | zero => sqrt_zero.symm
  | signed true e => (sqrt_of_neg (val_neg e)).symm
  | signed false e => by
    simp only [sqrt, sum_form, val, unit_false, Semiring.one_mul, sqrt_eq_exp (exp_pos _), log_exp,
      Form.read_scale, Coeff.val_half]

def log : Polar → Option Form
  | signed false e => e.toSum
  | _ => some .nil

theorem log_sound : ∀ p : Polar, Ensures p.log (·.sum = RealModel.log p.val)
  | zero => .some (log_of_nonpos (Std.le_refl _)).symm
  | signed true e => .some (log_of_nonpos (Std.le_of_lt (val_neg e))).symm
  | signed false e => e.toSum_sound.mono fun _ h => by
    rw [h, val, unit_false, Semiring.one_mul, log_exp]

end Polar
end
end LeanBridge.ZeroTest
