import LeanBridge.Checkers.ZeroTest.Clear
import LeanBridge.Checkers.ZeroTest.Factor

/-!
# Showing that a sum is zero

A cleared sum that is not empty may still be zero, by a relation between its atoms. It is then
replaced by another sum whose vanishing implies its own:

* its product with a non-zero multiplier, which removes a root or telescopes a sum over the
  vertices of a regular polygon;
* `exp (k * f) - 1`, if it is a combination of logarithms;
* the logarithm of the ratio of its terms, if there are two.
-/

namespace LeanBridge.ZeroTest
open Lean.Grind RealModel
noncomputable section

namespace Form

/-- The maximum number of monomial products that one step of the zero test may take. -/
def testBudget : Nat := 1200

/-! ## Multipliers -/

def depth (f : Form) : Nat :=
  f.rec (nat_lit 0) fun _ _ _ _ arg rest => (rest.sub arg.succ).add arg.succ

/-- Whether to remove a root of this atom from a sum of `n` terms. Distinct primes have independent
roots, so that is useful for a natural number only in a very short sum. -/
def shouldEliminateRoot (n : Nat) : Head → Bool
  | .sum | .apply .. => true
  | .base _ => n.ble 3
  | _ => false

/-- The entry of the most deeply nested atom under a square or cube root, or `nil`. -/
def outerRoot (f : Form) : Form :=
  f.foldr nil fun _ _ e best => e.foldr best fun q h a best =>
    bif Nat.blt 1 (q.den.gcd 6) && shouldEliminateRoot f.length h && best.depth.ble a.depth then
      cons q h a nil
    else best

/-- The monomials in which the power of the atom `h, a` is at least `q`. -/
def above (f : Form) (h : Head) (a : Form) (q : Coeff) : Form :=
  f.filter fun e => !((e.coeff h a).cmp q).isLT

/-- `(a³ + b³ + c³ - 3abc) / (a + b + c)`. -/
def cubicCofactor (a b c : Form) : Form :=
  ((a.mul (a.sub b)).add (b.mul (b.sub c))).add (c.mul (c.sub a))

/-- A sum whose product with `f` is free of the outermost square or cube root. -/
def conjugate (f : Form) : Option Form :=
  f.outerRoot.casesOn none fun q h a _ =>
    bif (q.den % 2).beq 0 then some (f.sub ((f.above h a .half).scale (.ofNat 2)))
    else bif f.size.ble 12 then
      let middle := f.above h a ⟨1, 0, 2⟩
      let high := f.above h a ⟨2, 0, 2⟩
      some (cubicCofactor (f.sub middle) (middle.sub high) high)
    else none

/-- A factor of the order of a trigonometric atom that square roots do not account for, or `0`. -/
def polygonOrder (f : Form) : Nat :=
  f.foldr 0 fun _ _ e order => e.foldr order fun _ h a order =>
    let n := a.piPart.den / a.piPart.den.gcd (6 ^ 20)
    bif h.is .trig && Nat.blt 1 n then n else order

/-- `sin (π / n)`, whose products with the vertex coordinates of a regular `n`-gon telescope. -/
def telescope (f : Form) : Option Form :=
  bif f.polygonOrder.beq 0 then none else (timesPi ⟨1, 0, f.polygonOrder.pred⟩).sine

def multiplyBy (f g : Form) : Option Form :=
  bif (f.size.mul g.size).ble testBudget then g.sumSign.map fun _ => f.mul g else none

theorem multiplyBy_sound (f g : Form) : Ensures (f.multiplyBy g) (·.sum = 0 → f.sum = 0) :=
  .cond (fun _ => g.sumSign_sound.map fun _ s h =>
    (mul_eq_zero.1 (sum_mul f g ▸ h)).resolve_right s.ne_zero) .none

/-! ## Exponentials and logarithms -/

def onlyLogarithms (e : Form) : Bool := e.foldr true fun _ h _ rest => !h.is .exp && rest

/-- The number that turns the coefficients into coprime integers. -/
def toIntegers (e : Form) : Coeff :=
  .reduced (e.foldr 1 fun c _ _ n => c.den.lcm n) 0 (e.foldr 0 fun c _ _ n => c.num.gcd n)

def exponentiate (f : Form) : Option Form :=
  let e := f.toExponent
  bif e.onlyLogarithms && e.toIntegers.neg.isNeg then
    some ((monomial .one (e.scale e.toIntegers)).sub (const .one))
  else none

theorem exponentiate_sound (f : Form) : Ensures f.exponentiate (·.sum = 0 → f.sum = 0) := by
  refine .cond (fun h => .some fun zero => ?_) .none
  have pos := Coeff.val_neg_of_isNeg (Bool.and_eq_true_iff.1 h).2
  simp only [read_sub, sum_monomial, read_scale, exponent_toExponent, sum_const, Coeff.val_one,
    Coeff.val_neg] at zero pos
  generalize f.toExponent.toIntegers.val = k at zero pos
  have : k * f.sum = 0 := exp_inj (by rw [exp_zero]; grind only)
  exact (mul_eq_zero.1 this).resolve_left (by clear this zero; grind only)

/-- For `c * exp a + d * exp b`, the sum `a - b + log (-c / d)`. -/
def logRatio (bases : List Nat) : Form → Option Form
  | cons c _ a (cons d _ b nil) =>
    let ratio := (logCoeff bases c).sub (logCoeff bases d)
    bif ((monomial d ratio).add (const c)).isNil then ((a.sub b).add ratio).toSum else none
  | _ => none

theorem logRatio_sound (bases : List Nat) (f : Form) :
    Ensures (f.logRatio bases) (·.sum = 0 → f.sum = 0) := by
  unfold logRatio
  split
  next c _ a d _ b =>
    generalize (logCoeff bases c).sub (logCoeff bases d) = ratio
    refine .cond (fun h => (toSum_sound _).mono fun g e zero => ?_) .none
    have h := read_of_isNil h true
    simp only [e, read_add, read_sub, sum_monomial, sum_const] at h zero
    have shift : b.exponent = a.exponent + ratio.exponent := by simp only [exponent]; grind only
    simp only [sum_cons, read_nil, shift, exp_add]
    grind only
  · exact .none

/-! ## The test -/

def transform (bases : List Nat) (f : Form) : Option Form :=
  (f.conjugate.bind f.multiplyBy).or <| (f.telescope.bind f.multiplyBy).or <|
    f.exponentiate.or (f.logRatio bases)

theorem transform_sound (bases : List Nat) (f : Form) :
    Ensures (f.transform bases) (·.sum = 0 → f.sum = 0) :=
  have multiplied (o : Option Form) := (Ensures.trivial (o :=
    o)).bind fun g _ => f.multiplyBy_sound g
  (multiplied _).or ((multiplied _).or (f.exponentiate_sound.or (f.logRatio_sound bases)))

def vanishesIn (bases : List Nat) (rounds : Nat) : Form → Bool :=
  rounds.rec (fun _ => false) fun _ go f =>
    (f.clear testBudget).any fun r =>
      r.rest.isNil || r.rest.coefficientSign.isNone && (r.rest.transform bases).any go

/-- Whether the sum can be shown to be zero. -/
def vanishes (bases : List Nat) (f : Form) : Bool := f.isNil || vanishesIn bases (nat_lit 7) f

theorem vanishesIn_sound {bases : List Nat} {rounds : Nat} {f : Form}
    (h : vanishesIn bases rounds f = true) : f.sum = 0 := by
  induction rounds generalizing f with
  | zero => cases h
  | succ n ih =>
    obtain ⟨r, cleared, h⟩ := (Option.any_eq_true _ _).1 h
    suffices r.rest.sum = 0 by
      rw [← f.clear_sound _ r cleared, Factored.val, this, Semiring.mul_zero]
    rcases Bool.or_eq_true_iff.1 h with h | h
    · exact read_of_isNil h _
    · obtain ⟨g, transformed, h⟩ := (Option.any_eq_true _ _).1 (Bool.and_eq_true_iff.1 h).2
      exact transform_sound _ _ g transformed (ih h)

theorem vanishes_sound {bases : List Nat} {f : Form} (h : f.vanishes bases = true) : f.sum = 0 :=
  (Bool.or_eq_true_iff.1 h).elim (read_of_isNil · _) vanishesIn_sound

end Form
end
end LeanBridge.ZeroTest
