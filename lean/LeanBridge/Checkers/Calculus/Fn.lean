import LeanBridge.Functions.Registry

/-!
# Syntax for functions of one variable

The checkers in this directory operate on `Fn`. Its constants are indices into an `Env`, so both the
kernel and tactics can compare and transform the syntax.

An `Fn` also represents a condition, which holds where it is positive, and a number, which is its
value at `0`. A *switch* is the condition that selects the branch of a `cond` or a `max`.
-/

namespace LeanBridge.Calculus
open Real

/-- The constants of an expression, and its uninterpreted subterms. -/
structure Env where
  constants : List ℝ
  others : List (ℝ → ℝ)

inductive Op
  | inv
  | apply (f : FunctionSymbol)
  | npow (n : Nat)
  /-- The power whose exponent is constant `i`. -/
  | power (i : Nat)
  deriving DecidableEq

inductive Fn
  | var
  | num (n : Nat)
  | const (i : Nat)
  | other (i : Nat)
  | neg (a : Fn)
  | add (a b : Fn)
  | mul (a b : Fn)
  | app (op : Op) (a : Fn)
  | max (a b : Fn)
  /-- `yes` where the switch is positive, and `no` elsewhere. -/
  | cond (switch yes no : Fn)
  deriving DecidableEq, Inhabited

variable {ρ : Env} {x : ℝ}

noncomputable def Env.get (ρ : Env) (i : Nat) : ℝ := ρ.constants.getD i 0

noncomputable def Op.eval (ρ : Env) : Op → ℝ → ℝ
  | inv, y => y⁻¹
  | apply f, y => f.value y
  | npow n, y => y ^ n
  | power i, y => Calculus.power (ρ.get i) y

namespace Fn

noncomputable def eval (ρ : Env) (x : ℝ) : Fn → ℝ
  | var => x
  | num n => Real.ofNat n
  | const i => ρ.get i
  | other i => ρ.others.getD i id x
  | neg a => -eval ρ x a
  | add a b => eval ρ x a + eval ρ x b
  | mul a b => eval ρ x a * eval ρ x b
  | app op a => op.eval ρ (eval ρ x a)
  | max a b => Max.max (eval ρ x a) (eval ρ x b)
  | cond g t e => if 0 < eval ρ x g then eval ρ x t else eval ρ x e

/-- The function that `e` denotes. -/
noncomputable abbrev fn (ρ : Env) (e : Fn) : ℝ → ℝ := fun x => eval ρ x e

/-- The number that `e` denotes. -/
noncomputable abbrev value (ρ : Env) (e : Fn) : ℝ := eval ρ 0 e

theorem ofNat_zero : Real.ofNat 0 = 0 := rfl
theorem ofNat_one : Real.ofNat 1 = 1 := rfl
theorem ofNat_two : Real.ofNat 2 = 2 := rfl

def sub (a b : Fn) : Fn := add a (neg b)
def div (a b : Fn) : Fn := mul a (app .inv b)
def min (a b : Fn) : Fn := neg (max (neg a) (neg b))

theorem eval_sub (a b : Fn) : eval ρ x (sub a b) = eval ρ x a - eval ρ x b :=
  (Lean.Grind.Ring.sub_eq_add_neg ..).symm

theorem eval_div (a b : Fn) : eval ρ x (div a b) = eval ρ x a / eval ρ x b :=
  (Lean.Grind.Field.div_eq_mul_inv ..).symm

theorem eval_min (a b : Fn) : eval ρ x (min a b) = Min.min (eval ρ x a) (eval ρ x b) := by
  simp only [min, eval, max_def, min_def]
  grind only

def isConstant : Fn → Bool
  | var | other _ => false
  | neg a | app _ a => a.isConstant
  | add a b | mul a b | max a b => a.isConstant && b.isConstant
  | cond g t e => g.isConstant && t.isConstant && e.isConstant
  | _ => true

theorem eval_of_isConstant {e : Fn} (h : e.isConstant = true) : eval ρ x e = eval ρ 0 e := by
  induction e <;> simp_all only [isConstant, eval, Bool.and_eq_true, Bool.false_eq_true]

/-! ## Smart constructors that fold zeros and ones -/

def negate : Fn → Fn
  | num 0 => num 0
  | neg a => a
  | a => neg a

def plus (a b : Fn) : Fn := if a = num 0 then b else if b = num 0 then a else add a b

def times (a b : Fn) : Fn :=
  if a = num 0 ∨ b = num 0 then num 0 else if a = num 1 then b else if b = num 1 then a else mul a b

/-- Whether a numeral is positive. -/
def numeralSign : Fn → Option Bool
  | num n => some (n != 0)
  | neg (num _) => some false
  | _ => none

def choose (g t e : Fn) : Fn :=
  match g.numeralSign with
  | some true => t
  | some false => e
  | none => if t = e then t else cond g t e

theorem eval_negate (a : Fn) : eval ρ x (negate a) = -eval ρ x a := by
  unfold negate
  split <;> simp only [eval, ofNat_zero] <;> grind only

theorem eval_plus (a b : Fn) : eval ρ x (plus a b) = eval ρ x a + eval ρ x b := by
  have : eval ρ x (num 0) = 0 := rfl
  have : eval ρ x (add a b) = eval ρ x a + eval ρ x b := rfl
  unfold plus
  grind only

theorem eval_times (a b : Fn) : eval ρ x (times a b) = eval ρ x a * eval ρ x b := by
  have : eval ρ x (num 0) = 0 := rfl
  have : eval ρ x (num 1) = 1 := rfl
  have : eval ρ x (mul a b) = eval ρ x a * eval ρ x b := rfl
  unfold times
  grind only

theorem numeralSign_sound {g : Fn} {s : Bool} (h : g.numeralSign = some s) :
    0 < eval ρ x g ↔ s = true := by
  unfold numeralSign at h
  split at h <;> cases h
  · rename_i n
    show 0 < (n : ℝ) ↔ _
    to_model
    simp only [RealModel.natCast_pos, bne_iff_ne, Nat.pos_iff_ne_zero]
  · rename_i n
    have : 0 ≤ Real.ofNat n := Lean.Grind.OrderedRing.natCast_nonneg (a := n)
    simp only [eval]
    grind only

theorem eval_choose (g t e : Fn) : eval ρ x (choose g t e) = eval ρ x (cond g t e) := by
  unfold choose
  split
  · exact (if_pos ((numeralSign_sound ‹_›).2 rfl)).symm
  · exact (if_neg fun pos => nomatch (numeralSign_sound ‹_ = some false›).1 pos).symm
  · split
    · subst t; exact (ite_self _).symm
    · rfl

def simplify : Fn → Fn
  | neg a => negate a.simplify
  | add a b => plus a.simplify b.simplify
  | mul a b => times a.simplify b.simplify
  | app op a => if op = .npow 1 then a.simplify else app op a.simplify
  | max a b => max a.simplify b.simplify
  | cond g t e => choose g.simplify t.simplify e.simplify
  | a => a

theorem eval_simplify (e : Fn) : eval ρ x e.simplify = eval ρ x e := by
  induction e with
  | app op a ih =>
    rw [simplify]
    split <;> simp only [eval, Op.eval, pow_one, *]
  | _ => simp only [simplify, eval, eval_negate, eval_plus, eval_times, eval_choose, *]

/-! ## Switches -/

/-- Replaces each `cond` and `max` by one branch, where `test` decides the sign of its switch. -/
def resolve (test : Fn → Option Bool) : Fn → Fn
  | neg a => neg (resolve test a)
  | add a b => add (resolve test a) (resolve test b)
  | mul a b => mul (resolve test a) (resolve test b)
  | app op a => app op (resolve test a)
  | max a b =>
    match test (sub (resolve test a) (resolve test b)) with
    | some true => resolve test a
    | some false => resolve test b
    | none => max (resolve test a) (resolve test b)
  | cond g t e =>
    match test (resolve test g) with
    | some true => resolve test t
    | some false => resolve test e
    | none => cond (resolve test g) (resolve test t) (resolve test e)
  | a => a

/-- Each answer of `test` is the correct sign of the switch at `x`. -/
def IsSoundTest (test : Fn → Option Bool) (ρ : Env) (x : ℝ) : Prop :=
  ∀ g s, test g = some s → (0 < eval ρ x g ↔ s = true)

theorem eval_resolve {test : Fn → Option Bool} (sound : IsSoundTest test ρ x) (e : Fn) :
    eval ρ x (resolve test e) = eval ρ x e := by
  induction e with
  | max a b iha ihb =>
    rw [resolve]
    split
    case h_3 => simp only [eval, iha, ihb]
    all_goals
      have := sound _ _ ‹_›
      simp only [eval_sub, eval, iha, ihb, max_def] at this ⊢
      clear iha ihb
      grind only
  | cond g t e ihg iht ihe =>
    rw [resolve]
    split
    case h_3 => simp only [eval, ihg, iht, ihe]
    all_goals simp [eval, ihg ▸ sound _ _ ‹_›, iht, ihe]
  | _ => simp only [resolve, eval, *]

/-- The first result of `pick` on the switches of an expression, in post-order. -/
def findSwitch {β : Type} (pick : Fn → Option β) : Fn → Option β
  | neg a | app _ a => findSwitch pick a
  | add a b | mul a b => findSwitch pick a <|> findSwitch pick b
  | max a b => findSwitch pick a <|> findSwitch pick b <|> pick (sub a b)
  | cond g t e => findSwitch pick g <|> pick g <|> findSwitch pick t <|> findSwitch pick e
  | _ => none

end Fn
end LeanBridge.Calculus
