import LeanBridge.Analysis.Log
import LeanBridge.Checkers.ZeroTest.Coeff
import LeanBridge.Interval.Term

/-!
# Normal forms

A `Form` is a sorted list of entries `c, head, arg`, and has two readings.

* As a *sum*, it is `Σ c * exp arg`, where `arg` is read as an exponent. Each term is a *monomial*.
* As an *exponent*, it is `Σ c * head arg`, where `head arg` is the logarithm of a positive *atom*.

A monomial is therefore a product of atoms to rational powers. Products, quotients, roots and
logarithms of monomials all become linear algebra on exponents. No proof relies on the order of
entries or on any other invariant: the invariants only serve completeness.
-/

namespace LeanBridge.ZeroTest
open Lean.Grind RealModel
noncomputable section

/-- The kinds of atom. -/
inductive Head
  /-- `exp` of the monomial whose exponent is `arg`. -/
  | exp
  /-- The absolute value of the sum `arg`. -/
  | sum
  /-- The absolute value of the exponent `arg`, which is a logarithm. -/
  | log
  /-- The absolute value of `f` at the sum `arg`. -/
  | apply (f : FunctionSymbol) (enclosure : FunctionEnclosure f)
  | pi
  /-- The natural number `n + 1`, usually a prime. -/
  | base (n : Nat)

inductive Form
  | nil
  | cons (c : Coeff) (head : Head) (arg rest : Form)

/-- The logarithm of an atom, given the two readings of its argument. -/
def Head.val (sum exponent : RealModel) : Head → RealModel
  | exp => RealModel.exp exponent
  | .sum => RealModel.log (abs sum)
  | log => RealModel.log (abs exponent)
  | apply f _ => RealModel.log (abs (f.val sum))
  | pi => RealModel.log RealModel.pi
  | base n => RealModel.log (n.succ : Nat)

def Head.code (h : Head) : Nat :=
  h.rec (nat_lit 0) (nat_lit 1) (nat_lit 2) (fun f _ => f.ctorIdx.add (nat_lit 3)) (nat_lit 259)
    fun n => n.add (nat_lit 260)

def Head.is (g h : Head) : Bool := g.code.beq h.code

theorem Head.val_eq_of_code_eq {g h : Head} (e : g.code = h.code) (sum exponent : RealModel) :
    g.val sum exponent = h.val sum exponent := by
  have bound := FunctionSymbol.ctorIdx_lt
  cases g <;> cases h <;> simp only [code, Nat.add_eq] at e
  case apply.apply f _ g _ => rw [val, val, FunctionSymbol.ctorIdx_injective (f := f) (g := g) (by omega)]
  case base.base m n => rw [show m = n by omega]
  case apply.pi f _ | apply.base f _ _ | pi.apply f _ | base.apply _ f _ => have := bound f; omega
  all_goals first | rfl | omega

namespace Form

/-- The form read as a sum (`true`) or as an exponent (`false`). -/
def read : Form → Bool → RealModel
  | nil, _ => 0
  | cons c h a r, asSum =>
    c.val * (bif asSum then RealModel.exp (a.read false) else h.val (a.read true) (a.read false)) +
      r.read asSum

abbrev sum (f : Form) : RealModel := f.read true
abbrev exponent (f : Form) : RealModel := f.read false

@[simp] theorem read_nil (m : Bool) : nil.read m = 0 := rfl

@[simp] theorem sum_cons (c h a r) : (cons c h a r).sum = c.val * RealModel.exp a.exponent + r.sum := rfl

@[simp] theorem exponent_cons (c h a r) :
    (cons c h a r).exponent = c.val * h.val a.sum a.exponent + r.exponent := rfl

/-! ## Comparison -/

def lex (first second : Ordering) : Ordering := first.rec .lt second .gt

theorem lex_eq {a b : Ordering} (h : lex a b = .eq) : a = .eq ∧ b = .eq := by
  cases a <;> simp_all [lex]

def signOrder (c : Coeff) : Ordering := c.isNeg.rec .gt .lt
def reverseSignOrder (c : Coeff) : Ordering := c.isNeg.rec .lt .gt

theorem signOrder_ne (c : Coeff) : signOrder c ≠ .eq := by unfold signOrder; cases c.isNeg <;> simp
theorem reverseSignOrder_ne (c : Coeff) : reverseSignOrder c ≠ .eq := by unfold reverseSignOrder; cases c.isNeg <;> simp

def cmpEntry (keys : Ordering) (c d : Coeff) (rests : Ordering) : Ordering :=
  keys.rec (signOrder c) (lex (c.cmp d) rests) (reverseSignOrder d)

def cmpHeads (g h : Head) (args : Ordering) : Ordering := lex (Coeff.orderNat g.code h.code) args

/-- The sign of the first coefficient of `f - g`. Adding the same form to both sides keeps this
order, so multiplying a sum by a monomial keeps its leading term in front. -/
def cmp (f : Form) : Form → Ordering :=
  f.rec (fun g => g.rec .eq fun d _ _ _ _ _ => reverseSignOrder d) fun c h _ _ cmpArg cmpRest g =>
    g.casesOn (signOrder c) fun d k b s => cmpEntry (cmpHeads h k (cmpArg b)) c d (cmpRest s)

theorem read_eq_of_cmp {f g : Form} (e : f.cmp g = .eq) (m : Bool) : f.read m = g.read m := by
  induction f generalizing g m with
  | nil => cases g with
    | nil => rfl
    | cons d => exact absurd e (reverseSignOrder_ne d)
  | cons c h a r iha ihr => cases g with
    | nil => exact absurd e (signOrder_ne c)
    | cons d k b s =>
      change cmpEntry (cmpHeads h k (a.cmp b)) c d (r.cmp s) = .eq at e
      cases keys : cmpHeads h k (a.cmp b) <;> rw [keys] at e
      · exact absurd e (signOrder_ne c)
      · simp only [read, iha (lex_eq keys).2, ihr (lex_eq e).2, Coeff.val_eq_of_cmp (lex_eq e).1,
          Head.val_eq_of_code_eq (Coeff.eq_of_orderNat (lex_eq keys).1)]
      · exact absurd e (reverseSignOrder_ne d)

/-- The order of entries. -/
def cmpKeys (h : Head) (a : Form) (k : Head) (b : Form) : Ordering := cmpHeads h k (a.cmp b)

/-! ## Linear combinations -/

/-- `cons`, unless the coefficient is zero. -/
def push (c : Coeff) (h : Head) (a r : Form) : Form := c.isZero.rec (cons c h a r) r

@[simp] theorem read_push (c h a r m) : (push c h a r).read m = (cons c h a r).read m := by
  unfold push
  cases e : c.isZero
  · rfl
  · simp only [read, Coeff.val_of_isZero e]; grind

def add (f : Form) : Form → Form :=
  f.rec (fun g => g) fun c h a r _ addRest g =>
    g.rec (cons c h a r) fun d k b s _ addS =>
      (cmpKeys h a k b).rec (cons c h a (addRest (cons d k b s))) (push (c.add d) h a (addRest s))
        (cons d k b addS)

@[simp] theorem read_add (f g : Form) (m : Bool) : (f.add g).read m = f.read m + g.read m := by
  induction f generalizing g with
  | nil => exact (AddCommMonoid.zero_add _).symm
  | cons c h a r _ ihr => induction g with
    | nil => exact (Semiring.add_zero _).symm
    | cons d k b s _ ihs =>
      change read ((cmpKeys h a k b).rec (cons c h a (r.add (cons d k b s)))
        (push (c.add d) h a (r.add s)) (cons d k b ((cons c h a r).add s))) m = _
      cases keys : cmpKeys h a k b <;> simp only [read_push, read, ihr, ihs, Coeff.val_add]
      · grind only
      · simp only [read_eq_of_cmp (lex_eq keys).2,
          Head.val_eq_of_code_eq (Coeff.eq_of_orderNat (lex_eq keys).1)]
        grind only
      · grind only

def scale (q : Coeff) (f : Form) : Form :=
  q.isZero.rec (f.rec nil fun c h a _ _ rest => cons (q.mul c) h a rest) nil

@[simp] theorem read_scale (q : Coeff) (f : Form) (m : Bool) :
    (f.scale q).read m = q.val * f.read m := by
  unfold scale
  cases e : q.isZero
  · induction f with
    | nil => exact (Semiring.mul_zero _).symm
    | cons c h a r _ ih => simp only [read, Coeff.val_mul] at ih ⊢; rw [ih]; grind only
  · simp only [read, Coeff.val_of_isZero e, Semiring.zero_mul]

def neg (f : Form) : Form := f.rec nil fun c h a _ _ rest => cons c.neg h a rest

@[simp] theorem read_neg (f : Form) (m : Bool) : f.neg.read m = -f.read m := by
  induction f with
  | nil => exact AddCommGroup.neg_zero.symm
  | cons c h a r _ ih =>
    change read (cons c.neg h a r.neg) m = _
    simp only [read, Coeff.val_neg, ih]; grind only

def sub (f g : Form) : Form := f.add g.neg

@[simp] theorem read_sub (f g : Form) (m : Bool) : (f.sub g).read m = f.read m - g.read m := by
  rw [sub, read_add, read_neg, Ring.sub_eq_add_neg]

/-- `f`, negated if `negate`. -/
def signed (negate : Bool) (f : Form) : Form := negate.rec f f.neg

@[simp] theorem read_signed (b : Bool) (f : Form) (m : Bool) :
    (f.signed b).read m = unit b * f.read m := by
  cases b <;> simp only [signed, read_neg, unit_true, unit_false] <;> grind only

/-- The exponent of one atom. -/
def atom (h : Head) (a : Form) : Form := cons .one h a nil

@[simp] theorem exponent_atom (h a) : (atom h a).exponent = h.val a.sum a.exponent := by
  simp only [atom, exponent_cons, Coeff.val_one, read_nil]; grind only

/-- The sum with the one term `c * exp e`. -/
def single (c : Coeff) (e : Form) : Form := push c .exp e nil

@[simp] theorem sum_single (c e) : (single c e).sum = c.val * RealModel.exp e.exponent := by
  simp only [single, read_push, sum_cons, read_nil, Semiring.add_zero]

def const (c : Coeff) : Form := single c nil

@[simp] theorem sum_const (c) : (const c).sum = c.val := by
  simp only [const, sum_single, read_nil, exp_zero, Semiring.mul_one]

/-! ## Inspection, which only guides heuristics -/

def isNil (f : Form) : Bool := f.casesOn true fun _ _ _ _ => false

theorem read_of_isNil {f : Form} (h : f.isNil = true) (m : Bool) : f.read m = 0 := by
  cases f with
  | nil => rfl
  | cons => cases h

def foldr {α : Type} (f : Form) (init : α) (step : Coeff → Head → Form → α → α) : α :=
  f.rec init fun c h a _ _ rest => step c h a rest

def length (f : Form) : Nat := f.rec (nat_lit 0) fun _ _ _ _ _ n => n.add (nat_lit 1)

/-- The cost of multiplying by a sum: its length, plus a penalty for large coefficients and exponents. -/
def size (f : Form) : Nat :=
  f.rec (nat_lit 0) fun c _ e _ _ n =>
    ((n.add (c.bits.div (nat_lit 1024))).add (e.length.div (nat_lit 5))).succ

/-- The coefficient of the entry `h, a`. -/
def coeff (f : Form) (h : Head) (a : Form) : Coeff :=
  f.rec .zero fun c k b _ _ rest => (cmpKeys k b h a).rec rest c .zero

def filter (f : Form) (keep : Form → Bool) : Form :=
  f.rec nil fun c h a _ _ rest => (keep a).rec rest (cons c h a rest)

end Form

/-! ## Long sums -/

/-- Partial sums, merged like the digits of a binary counter, so that `n` additions take `n log n` steps. -/
abbrev Accumulator := List Form

namespace Accumulator

def total (p : Accumulator) : Form := p.rec .nil fun f _ rest => f.add rest

def push (p : Accumulator) : Form → Accumulator :=
  p.rec (fun f => [f]) fun g rest carry f => g.isNil.rec (.nil :: carry (f.add g)) (f :: rest)

def add (p q : Accumulator) : Accumulator := (p.length.ble q.length).rec (p.push q.total) (q.push p.total)

@[simp] theorem read_total_nil (m : Bool) : (total []).read m = 0 := rfl

@[simp] theorem read_total_cons (f : Form) (p : Accumulator) (m : Bool) :
    (total (f :: p)).read m = f.read m + p.total.read m := Form.read_add _ _ _

@[simp] theorem read_total_push (p : Accumulator) (f : Form) (m : Bool) :
    (p.push f).total.read m = f.read m + p.total.read m := by
  induction p generalizing f with
  | nil => exact read_total_cons _ _ _
  | cons g rest ih =>
    change (total (g.isNil.rec (.nil :: push rest (f.add g)) (f :: rest))).read m = _
    cases e : g.isNil
    · simp only [read_total_cons, ih, Form.read_add, Form.read_nil]; grind only
    · simp only [read_total_cons, Form.read_of_isNil e]; grind only

@[simp] theorem read_total_add (p q : Accumulator) (m : Bool) :
    (p.add q).total.read m = p.total.read m + q.total.read m := by
  unfold add
  cases p.length.ble q.length <;> simp only [read_total_push]
  exact Semiring.add_comm _ _

end Accumulator
end
end LeanBridge.ZeroTest
