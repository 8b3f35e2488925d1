import LeanBridge.Checkers.ZeroTest.Trig

/-!
# Clearing denominators

Atoms satisfy relations: a `sum` atom equals its argument, and a product of trigonometric atoms is a
sum of them. `clear` applies these relations until a sum has no denominator, no integer power of a
`sum` atom and no such product. Until then a denominator is one atom, so equal denominators are
not multiplied together.
-/

namespace LeanBridge.ZeroTest
open Lean.Grind RealModel
noncomputable section

/-- The number `exp factor * rest`. -/
structure Factored where
  (factor rest : Form)

def Factored.val (f : Factored) : RealModel := exp f.factor.exponent * f.rest.sum

def Factored.of (f : Form) : Factored := ⟨.nil, f⟩

theorem Factored.val_of (f : Form) : (of f).val = f.sum := by
  simp only [of, val, Form.read_nil, exp_zero, Semiring.one_mul]

/-- One step of `clear`. Evaluation is lazy, so `cost` is checked before `result` is computed. -/
structure Step where
  cost : Nat
  result : Factored

namespace Form

/-! ## Selecting a step -/

/-- The argument of the first trigonometric atom whose power is at least `1`. -/
def firstTrig (e : Form) : Option Form :=
  e.foldr none fun q h a rest => bif h.is .trig && q.atLeast 1 then some a else rest

def reducible (q : Coeff) (rest : Form) : Head → Bool
  | .sum => q.isNeg || q.atLeast 1
  | h@(.apply ..) => q.isNeg || h.is .trig && (q.atLeast 2 || q.atLeast 1 && rest.firstTrig.isSome)
  | .log => q.isNeg
  | _ => false

/-- An exponent, from its first reducible entry on. -/
def fromReducible (e : Form) : Form :=
  e.rec nil fun q h a r _ rest => (reducible q r h).rec rest (cons q h a r)

/-- A sum, from its first monomial with a reducible entry on. -/
def fromReducibleTerm (f : Form) : Form :=
  f.rec nil fun c h e r _ rest => e.fromReducible.isNil.rec (cons c h e r) rest

/-- The least power of the atom `h, a` in the monomials of a sum, and `start`. -/
def leastPower (f : Form) (h : Head) (a : Form) (start : Coeff) : Coeff :=
  f.foldr start fun _ _ e least => ((e.coeff h a).cmp least).rec (e.coeff h a) least least

/-- The monomials of `f` that `exp m` divides, divided by it. -/
def quotient (f m : Form) : Form :=
  mulMonomial .one m.neg (f.filter fun e =>
    m.foldr true fun q h a rest => !((e.coeff h a).cmp q).isLT && rest)

/-! ## The steps -/

/-- `f + multiple * (value - exp m)`, which is `f` when `value` is `exp m`. -/
def substitute (f m value multiple : Form) : Form :=
  (multiple.mul (value.sub (single .one m))).add f

theorem sum_substitute {f m value multiple : Form} (h : value.sum = exp m.exponent) :
    (substitute f m value multiple).sum = f.sum := by
  simp only [substitute, read_add, sum_mul, read_sub, h, sum_single, Coeff.val_one]
  grind only

/-- Replace `exp m` by `value` wherever it divides a monomial. -/
def expand (f m value : Form) : Step :=
  ⟨((f.quotient m).size.mul value.size).succ, .of (substitute f m value (f.quotient m))⟩

theorem val_expand {f m value : Form} (h : value.sum = exp m.exponent) :
    (f.expand m value).result.val = f.sum := (Factored.val_of _).trans (sum_substitute h)

def factorOut (f e : Form) : Factored := ⟨e, mulMonomial .one e.neg f⟩

theorem val_factorOut (f e : Form) : (f.factorOut e).val = f.sum := by
  have := exp_neg_mul_exp e.exponent
  simp only [factorOut, Factored.val, sum_mulMonomial, read_neg, Coeff.val_one]
  grind only

/-- The value of the atom `sum, a`. -/
def expandAtom (a : Form) : Option Form := a.sumSign.map a.signed

theorem expandAtom_sound (a : Form) : Ensures a.expandAtom (·.sum = exp (atom .sum a).exponent) :=
  a.sumSign_sound.map fun b s => by simp only [read_signed, exponent_atom, Head.val, s.exp_log_abs]

def ifShorter (f g : Form) : Option Step := bif g.length.blt f.length then some ⟨0, .of g⟩ else none

/-- One step of long division, which removes the monomial `c * exp e` with the denominator `a`. It
lets many denominators each cancel against their own numerator. -/
def divide (f : Form) (c : Coeff) (e a : Form) : Option Form :=
  a.expandAtom.bind fun value => value.casesOn none fun d _ lead _ =>
    some (substitute f (atom .sum a) value (monomial (c.mul d.inv).neg (e.sub lead)))

theorem divide_sound (f c e a) : Ensures (divide f c e a) (·.sum = f.sum) :=
  a.expandAtom_sound.bind fun value h => by
    cases value
    · exact .none
    · exact .some (sum_substitute h)

def divideSimple (f : Form) (c : Coeff) : Form → Option Form
  | e@(cons ⟨0, 1, 0⟩ .sum a@(cons _ _ _ (cons _ _ _ nil)) nil) => f.divide c e a
  | _ => none

/-- The sum with each `c / (1 + u)` written as `c - c * u / (1 + u)`. The map is linear, and gives
one form to the usual ways of writing a sigmoid or a hyperbolic tangent. -/
def properFractions (f : Form) : Form := f.foldr f fun c _ e g => (g.divideSimple c e).getD g

theorem sum_properFractions (f : Form) : f.properFractions.sum = f.sum := by
  suffices ∀ l : Form, (l.foldr f fun c _ e g => (g.divideSimple c e).getD g).sum = f.sum from this f
  intro l
  induction l with
  | nil => rfl
  | cons c _ e r _ ih =>
    have sound (g : Form) : Ensures (g.divideSimple c e) (·.sum = g.sum) := by
      unfold divideSimple
      split
      · exact divide_sound _ _ _ _
      · exact .none
    exact ((sound _).getD rfl).trans ih

/-- Whether `f ^ n` has few terms and small coefficients, because `f` is a short sum of square roots of naturals. -/
def hasShortPower (f : Form) (n : Nat) : Bool :=
  f.length.ble 3 && f.foldr true fun c _ e rest =>
    (n * c.bits.succ).ble maxPowerBits && e.foldr rest fun q h _ rest =>
      (Head.base 0).code.ble h.code && q.den.beq 2 && rest

/-- The largest exponent that is expanded when `hasShortPower` is false. -/
def maxExpandedPower : Nat := 64

/-- Lower the power `q` of the atom `h, a`, which the entries `rest` follow. -/
def lowerPower (f : Form) (q : Coeff) (h : Head) (a rest : Form) : Option Step :=
  bif h.is .sum && q.atLeast 2 && a.hasShortPower q.floorAbs then
    a.expandAtom.map fun value =>
      f.expand ((atom .sum a).scale (.ofNat q.floorAbs)) (value.pow q.floorAbs)
  else bif q.atLeast maxExpandedPower.succ then none
  else bif h.is .sum then a.expandAtom.map (f.expand (atom .sum a))
  else (bif q.atLeast 2 then some a else rest.firstTrig).bind fun b =>
    (trigProduct a b).map (f.expand ((atom .trig a).add (atom .trig b)))

theorem lowerPower_sound (f q h a rest) :
    Ensures (lowerPower f q h a rest) (·.result.val = f.sum) :=
  .cond (fun _ => a.expandAtom_sound.map fun _ e => val_expand (by
      simp only [sum_pow, e, read_scale, Coeff.val_ofNat, exp_nat_mul])) <|
    .cond (fun _ => .none) <| .cond (fun _ => a.expandAtom_sound.map fun _ => val_expand) <|
      Ensures.trivial.bind fun _ _ => (trigProduct_sound _ _).map fun _ => val_expand

/-- The step for the reducible entry `q, h, a` of the monomial `c * exp e`. -/
def reduceEntry (f : Form) (c : Coeff) (e : Form) (q : Coeff) (h : Head) (a rest : Form) : Option Step :=
  (bif q.isNeg && h.is .sum then (f.divide c e a).bind f.ifShorter else none).or <|
    let least := f.leastPower h a q
    bif least.isNeg || h.is .sum && !least.isZero then
      some ⟨f.size, f.factorOut (cons least h a nil)⟩
    else f.lowerPower q h a rest

theorem reduceEntry_sound (f c e q h a rest) : Ensures (reduceEntry f c e q h a rest) (·.result.val = f.sum) :=
  .or (.cond (fun _ => (divide_sound _ _ _ _).bind fun g h =>
      .cond (fun _ => .some ((Factored.val_of g).trans h)) .none) .none)
    (.cond (fun _ => .some (val_factorOut _ _)) (lowerPower_sound _ _ _ _ _))

def nextStep (f : Form) : Option Step :=
  bif f.length.ble 1 then none else
    f.fromReducibleTerm.casesOn none fun c _ e _ => e.fromReducible.casesOn none (f.reduceEntry c e)

theorem nextStep_sound (f : Form) : Ensures f.nextStep (·.result.val = f.sum) := by
  refine .cond (fun _ => .none) ?_
  cases f.fromReducibleTerm with
  | nil => exact .none
  | cons c _ e =>
    dsimp only
    cases e.fromReducible
    · exact .none
    · exact reduceEntry_sound _ _ _ _ _ _ _

def clearIn (fuel : Nat) : Nat → Form → Option Factored :=
  fuel.rec (fun _ _ => none) fun _ go budget f =>
    f.nextStep.casesOn (some (.of f)) fun m =>
      bif m.cost.ble budget then
        (go (budget.sub m.cost) m.result.rest).map fun r => ⟨m.result.factor.add r.factor, r.rest⟩
      else none

/-- The sum as a monomial times a sum with nothing left to reduce, unless that takes more than
`budget` products of monomials beyond a few passes over the sum. -/
def clear (f : Form) (budget : Nat) : Option Factored :=
  clearIn (budget.add f.length) (budget.add (f.size.mul 6)) f

theorem clear_sound (f : Form) (budget : Nat) : Ensures (f.clear budget) (·.val = f.sum) := by
  unfold clear
  generalize budget.add f.length = fuel, budget.add (f.size.mul 6) = left
  induction fuel generalizing f left with
  | zero => exact .none
  | succ n ih =>
    simp only [clearIn]
    cases found : f.nextStep with
    | none => exact .some (Factored.val_of f)
    | some m =>
      refine .cond (fun _ => (ih _ _).map fun r h => ?_) .none
      simp only [← f.nextStep_sound m found, Factored.val, ← h, read_add, exp_add,
        Semiring.mul_assoc]

end Form
end
end LeanBridge.ZeroTest
