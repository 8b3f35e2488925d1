import LeanBridge.Checkers.ZeroTest.Operations

/-!
# The normal form of a term

`normalize` is one pass of the recursor. The kernel caches its result for each shared subterm.
-/

namespace LeanBridge.ZeroTest
open Lean.Grind RealModel
noncomputable section

/-- A term and its normal form, if one was found. -/
structure Operand where
  term : Term
  accumulator : Option Accumulator

namespace Operand

def Sound (a : Operand) : Prop := Ensures a.accumulator (·.total.sum = a.term.val)

def form (a : Operand) : Option Form := a.accumulator.map Accumulator.total

theorem Sound.form {a : Operand} (h : a.Sound) : Ensures a.form (·.sum = a.term.val) :=
  Ensures.map h fun _ => id

def maxDepth : Nat := 20

/-- The form, if its depth and coefficient size allow it to be the argument of an atom. -/
def argument (a : Operand) : Option Form :=
  a.form.bind fun f =>
    bif f.depth.ble maxDepth && f.casesOn true (fun c _ _ _ => c.bits.ble maxPowerBits) then some f
    else none

theorem Sound.argument {a : Operand} (h : a.Sound) : Ensures a.argument (·.sum = a.term.val) :=
  h.form.bind fun _ e => .cond (fun _ => .some e) .none

def polar (bases : List Nat) (a : Operand) : Option Polar := a.argument.bind (Polar.of bases a.term)

theorem Sound.polar {a : Operand} (h : a.Sound) (bases : List Nat) :
    Ensures (a.polar bases) (·.val = a.term.val) := h.argument.bind fun _ => Polar.of_sound bases

/-- Whether a product is small enough to expand. Otherwise its factors become atoms. -/
def expands (f g : Form) : Bool :=
  (f.size.mul g.size).ble 100 || f.length.ble 1 && f.size.ble 16 || g.length.ble 1 && g.size.ble 16

def mul (bases : List Nat) (a b : Operand) : Option Form :=
  a.form.bind fun f => b.form.bind fun g =>
    bif expands f g then some (f.mul g)
    else (a.polar bases).bind fun p => (b.polar bases).map p.mul

theorem Sound.mul {a b : Operand} (ha : a.Sound) (hb : b.Sound) (bases : List Nat) :
    Ensures (mul bases a b) (·.sum = a.term.val * b.term.val) :=
  ha.form.bind fun f hf => hb.form.bind fun g hg =>
    .cond (fun _ => .some (by rw [Form.sum_mul, hf, hg]))
      ((ha.polar bases).bind fun p hp => (hb.polar bases).map fun q hq =>
        by rw [Polar.sum_mul, hp, hq])

def inv (bases : List Nat) (a : Operand) : Option Form :=
  (a.form.bind Form.rationalized).or ((a.polar bases).map Polar.inv)

theorem Sound.inv {a : Operand} (h : a.Sound) (bases : List Nat) :
    Ensures (a.inv bases) (·.sum = a.term.val⁻¹) :=
  (h.form.bind fun f e => e ▸ f.rationalized_sound).or ((h.polar bases).map fun p e =>
    e ▸ p.sum_inv)

def npow (bases : List Nat) (a : Operand) : Nat → Option Form
  | 0 => some (.const .one)
  | n + 1 => bif n.beq 1 then mul bases a a else (a.polar bases).map (Polar.powSucc n)

theorem Sound.npow {a : Operand} (h : a.Sound) (bases : List Nat) :
    ∀ n, Ensures (npow bases a n) (·.sum = a.term.val ^ n)
  | 0 => .some (by rw [Form.sum_const, Coeff.val_one, Semiring.pow_zero])
  | n + 1 => .cond
    (fun one => by rw [Nat.eq_of_beq_eq_true one, Semiring.pow_two]; exact h.mul h bases)
    ((h.polar bases).map fun p e => e ▸ p.sum_powSucc n)

/-- Whether `a` is negative. Zero may count as either sign. -/
def weakSign (bases : List Nat) (a : Operand) : Option Bool :=
  (lowPrecisionSign a.term).or ((a.polar bases).map Polar.isNeg)

theorem Sound.weakSign {a : Operand} (h : a.Sound) (bases : List Nat) :
    Ensures (a.weakSign bases) (0 ≤ unit · * a.term.val) :=
  ((signAt_sound _ _).mono fun _ => Std.le_of_lt).or
    ((h.polar bases).map fun p e => e ▸ p.nonneg_signed_val)

def abs (bases : List Nat) (a : Operand) : Option Form :=
  (a.weakSign bases).bind fun b => a.form.map (Form.signed b)

theorem Sound.abs {a : Operand} (h : a.Sound) (bases : List Nat) :
    Ensures (a.abs bases) (·.sum = RealModel.abs a.term.val) :=
  (h.weakSign bases).bind fun b s => h.form.map fun f e => by
    simp only [Form.read_signed, e]
    clear e h
    cases b <;> simp only [unit_true, unit_false] at s ⊢ <;> grind

def sub (a b : Operand) : Operand :=
  ⟨.add a.term (.neg b.term), a.form.bind fun f => b.form.map fun g => [f.sub g]⟩

theorem Sound.sub {a b : Operand} (ha : a.Sound) (hb : b.Sound) : (a.sub b).Sound :=
  ha.form.bind fun f hf => hb.form.map fun g hg => by
    simp only [Accumulator.read_total_cons, Accumulator.read_total_nil, Form.read_sub, hf, hg, Operand.sub,
      Term.val,
      Semiring.add_zero, Ring.sub_eq_add_neg]

/-- The larger or the smaller operand. If enclosures decide which, the other is not normalised. -/
def choose (bases : List Nat) (larger : Bool) (a b : Operand) : Option Accumulator :=
  ((a.sub b).weakSign bases).bind fun less => bif less ^^ larger then a.accumulator else b.accumulator

theorem Sound.choose {a b : Operand} (ha : a.Sound) (hb : b.Sound) (bases : List Nat)
    (larger : Bool) :
    Ensures (choose bases larger a b)
      (·.total.sum = (bif larger then RealModel.max else RealModel.min) a.term.val b.term.val) :=
  ((ha.sub hb).weakSign bases).bind fun less s => by
    cases less <;> cases larger <;>
      simp only [unit_true, unit_false, Operand.sub, Term.val, cond_true, cond_false] at s ⊢ <;>
      first
        | refine Ensures.mono ha fun _ e => e.trans ?_
        | refine Ensures.mono hb fun _ e => e.trans ?_
    all_goals clear ha hb e; grind

/-- `f` at `a`. Monomials are exponentials, so `sqrt`, `exp` and `log` act on the normal form itself. -/
def apply (bases : List Nat) (f : FunctionSymbol) (enclosure : FunctionEnclosure f) (a : Operand) : Option Form :=
  match f, enclosure with
  | .sqrt, _ => (a.polar bases).map Polar.sqrt
  | .exp, _ => a.argument.map fun g => .monomial .one g.properFractions.toExponent
  | .log, _ => (a.polar bases).bind Polar.log
  | f, enclosure => a.argument.bind (Form.apply f enclosure)

theorem Sound.apply {a : Operand} (h : a.Sound) (bases : List Nat) (f : FunctionSymbol)
    (enclosure : FunctionEnclosure f) : Ensures (a.apply bases f enclosure) (·.sum = f.val a.term.val) := by
  unfold Operand.apply
  split
  · exact (h.polar bases).map fun p e => p.sum_sqrt.trans (congrArg _ e)
  · refine h.argument.map fun g e => ?_
    rw [Form.sum_monomial, Form.exponent_toExponent, Form.sum_properFractions, e, Coeff.val_one,
      Semiring.one_mul, FunctionSymbol.val]
  · exact (h.polar bases).bind fun p e => e ▸ p.log_sound
  · exact h.argument.bind fun g e => e ▸ g.apply_sound _ _

end Operand

def toAccumulator (f : Option Form) : Option Accumulator := f.map ([·])

theorem Ensures.toAccumulator {f : Option Form} {x : RealModel} (h : Ensures f (·.sum = x)) :
    Ensures (toAccumulator f) (·.total.sum = x) :=
  h.map fun _ e => by simp only [Accumulator.read_total_cons, Accumulator.read_total_nil, e, Semiring.add_zero]

open Operand in
/-- The normal form of a term, with rationals factored over `bases`. There is none if a side
condition cannot be decided, or if the value depends on a `known` number. -/
def normalize (bases : List Nat) (t : Term) : Option Accumulator :=
  t.rec
    (rat := fun b n d => toAccumulator (some (.const (.signed b (.reduced n (nat_lit 0) d.succ)))))
    (add := fun _ _ p q => p.bind fun p => q.map p.add)
    (neg := fun a p => toAccumulator ((form ⟨a, p⟩).map Form.neg))
    (mul := fun a b p q => toAccumulator (mul bases ⟨a, p⟩ ⟨b, q⟩))
    (inv := fun a p => toAccumulator (inv bases ⟨a, p⟩))
    (npow := fun a n p => toAccumulator (npow bases ⟨a, p⟩ n))
    (abs := fun a p => toAccumulator (Operand.abs bases ⟨a, p⟩))
    (max := fun a b p q => choose bases true ⟨a, p⟩ ⟨b, q⟩)
    (min := fun a b p q => choose bases false ⟨a, p⟩ ⟨b, q⟩)
    (apply := fun f enclosure a p => toAccumulator (Operand.apply bases f enclosure ⟨a, p⟩))
    (pi := toAccumulator (some (.timesPi .one)))
    (known := fun _ _ _ => none)

/-- A term's normal form has the term's value. -/
theorem normalize_sound (bases : List Nat) (t : Term) : Operand.Sound ⟨t, normalize bases t⟩ := by
  induction t with
  | rat b n d =>
    refine Ensures.toAccumulator (.some ?_)
    rw [Form.sum_const, Coeff.val_signed, Coeff.val_reduced _ _ d.succ_pos]
    cases b <;> simp only [Term.val, unit_true, unit_false] <;> grind only
  | add a b ha hb =>
    exact Ensures.bind ha fun p hp => Ensures.map hb fun q hq => by
      simp only [Accumulator.read_total_add, hp, hq, Term.val]
  | neg a h => exact (h.form.map fun f e => (f.read_neg _).trans (congrArg _ e)).toAccumulator
  | mul a b ha hb => exact (ha.mul hb bases).toAccumulator
  | inv a h => exact (h.inv bases).toAccumulator
  | npow a n h => exact (h.npow bases n).toAccumulator
  | abs a h => exact (h.abs bases).toAccumulator
  | max a b ha hb => exact ha.choose hb bases true
  | min a b ha hb => exact ha.choose hb bases false
  | apply f enclosure a h => exact (h.apply bases f enclosure).toAccumulator
  | pi => exact Ensures.toAccumulator (.some (by rw [Form.sum_timesPi, Coeff.val_one, Semiring.one_mul,
      Term.val]))
  | known => exact Ensures.none

end
end LeanBridge.ZeroTest
