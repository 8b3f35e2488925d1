import Lean.Meta.Tactic.Simp
import LeanBridge.Rules.Laws

/-!
# Closed terms, evaluated by the kernel

A closed proposition becomes `True` or `False`, and a closed value whose numbers are all rational
becomes a literal. The value is extracted here without proof, and the kernel then checks that it
equals the term.
-/

namespace LeanBridge.Flatten
open Lean Meta

/-- The maximum length of a list that is evaluated to a literal. -/
def maxLiteralLength : Nat := 2048

def realType : Expr := mkConst ``Real

/-- The numeral `n` of `ℝ`. -/
def mkNatLiteral (n : Nat) : Expr :=
  mkApp3 (mkConst ``OfNat.ofNat [0]) realType (mkRawNatLit n)
    (.app (mkConst ``Real.instOfNat) (mkRawNatLit n))

/-- The literal for `q` in standard notation: `3`, `-3`, `1 / 2` or `-1 / 2`. -/
def mkRatLiteral (q : Rat) : MetaM Expr := do
  let magnitude := mkNatLiteral q.num.natAbs
  let numerator ← if q.num < 0 then mkAppM ``Neg.neg #[magnitude] else pure magnitude
  if q.den == 1 then pure numerator else mkAppM ``HDiv.hDiv #[numerator, mkNatLiteral q.den]

/-- The value of a literal in the form that `mkRatLiteral` builds. -/
def rat? (e : Expr) : Option Rat :=
  match_expr e with
  | HDiv.hDiv _ _ _ _ a b => do
    let (numerator, denominator) := (← a.int?, ← b.nat?)
    guard (denominator > 1 && numerator.gcd denominator == 1)
    mkRat numerator denominator
  | _ => e.int?

/-- The value of `name`, if it is a definition of a statement or of the prelude. -/
def findGenerated? (env : Environment) (name : Name) : Option DefinitionVal := do
  let root := (env.getModuleIdxFor? name).map fun i => env.header.modules[i]!.module.getRoot
  guard <| !root.any [`Init, `Std, `Lean, `LeanBridge].contains
  guard <| !isInstanceReducibleCore env name && !isMatcherCore env name && !env.isProjectionFn name
  let .defnInfo definition ← env.find? name | none
  definition

/-- Whether `e`, or a generated definition that it depends on, uses calculus or classical logic. -/
partial def needsProof (env : Environment) (e : Expr) : Bool := visit e |>.run' {} where
  visit (e : Expr) : StateM NameSet Bool :=
    e.getUsedConstants.anyM fun name => do
      if (← get).contains name then return false
      modify (·.insert name)
      if [`LeanBridge.derivative, `LeanBridge.integral, `LeanBridge.Calculus.deferred,
          ``Classical.propDecidable].contains name then
        return true
      (findGenerated? env name).elim (pure false) (visit ·.value)

def kernelWhnf (e : Expr) : OptionT MetaM Expr := do
  let .ok value := Kernel.whnf (← getEnv) {} e | failure
  return value

/-- The value of a closed number, if the kernel reduces it to a fraction. -/
def evalRat? (e : Expr) : OptionT MetaM Rat := do
  let_expr Quot.mk _ _ representation := ← kernelWhnf e | failure
  let field (i : Nat) : OptionT MetaM Nat := do
    OptionT.mk (pure (← kernelWhnf (.proj ``Real.Rep i representation)).rawNatLit?)
  let denominator ← field 2
  guard (denominator != 0)
  return mkRat ((← field 0) - (← field 1) : Int) denominator

/-- The literal for a value that has been forced. -/
partial def quoteValue (type e : Expr) : OptionT MetaM Expr := do
  if type.isConstOf ``Real then return ← mkRatLiteral (← evalRat? e)
  let e ← kernelWhnf e
  match_expr e with
  | List.cons entry x xs => return mkApp3 e.getAppFn entry (← quoteValue entry x) (← quoteValue type xs)
  | Prod.mk α β a b => return mkApp4 e.getAppFn α β (← quoteValue α a) (← quoteValue β b)
  | Option.some α a => return mkApp2 e.getAppFn α (← quoteValue α a)
  | _ => guard (← isConstructorApp e); return e

/-- The kernel's evaluation of `decide p`, as a proof of `p`. -/
def mkKernelDecideProof (p : Expr) : MetaM Expr := do
  return mkApp3 (mkConst ``of_decide_eq_true) p (← synthInstance (.app (mkConst ``Decidable) p))
    eagerReflBoolTrue

def instance? (type : Expr) : OptionT MetaM Expr := OptionT.mk (synthInstance? type)

def evaluateProp (p : Expr) : OptionT MetaM Simp.Result := do
  let decidable ← instance? (.app (mkConst ``Decidable) p)
  match_expr ← kernelWhnf decidable with
  | Decidable.isTrue _ _ =>
    return { expr := mkConst ``True, proof? := mkApp2 (mkConst ``eq_true) p (← mkKernelDecideProof p) }
  | Decidable.isFalse _ _ =>
    return { expr := mkConst ``False, proof? := mkApp2 (mkConst ``eq_false) p (← mkKernelDecideProof (mkNot p)) }
  | _ => failure

def evaluateValue (type e : Expr) : OptionT MetaM Simp.Result := do
  let value ← instance? (.app (mkConst ``Value) type)
  discard <| instance? (mkApp2 (mkConst ``LawfulEqValue) type value)
  if let .app (.const ``List _) entry := type then
    let excess ← kernelWhnf (mkApp3 (mkConst ``Kernel.drop) entry e (mkRawNatLit maxLiteralLength))
    guard (excess.isAppOf ``List.nil)
  let forced ← kernelWhnf (mkApp5 (mkConst ``Value.force) type value type e (.lam `x type (.bvar 0) .default))
  let literal ← quoteValue type forced
  return { expr := literal, proof? := ← mkKernelDecideProof (← mkEq e literal) }

/-- Heads whose arguments are evaluated one by one, or not at all. -/
def isConstructorOrLambda (e : Expr) : Bool :=
  e.isLambda || e.getAppFn.constName?.any
    [``True, ``False, ``true, ``false, ``List.nil, ``List.cons, ``Prod.mk, ``none, ``some, ``Law.mk,
      ``Unit.unit, ``PUnit.unit].contains

/-- Replaces a closed term by its value. -/
def evaluate : Simp.Simproc := fun e => do
  if e.hasFVar || e.hasMVar || isConstructorOrLambda e then return .continue
  let type ← whnfR (← inferType e)
  if e.isAppOf ``Label.mk || type.isConstOf ``Real && (rat? e).isSome then return .done { expr := e }
  if type.isForall || type.isConstOf ``Nat || needsProof (← getEnv) e then return .continue
  let evaluation : OptionT MetaM Simp.Result := do
    if type.isProp then return ← evaluateProp e
    guard ((← getLevel type) == 1)
    let_expr Law α := type | evaluateValue type e
    let outcomes := mkApp2 (mkConst ``Law.outcomes) α e
    let r ← evaluateValue (← inferType outcomes) outcomes
    return { expr := mkApp2 (mkConst ``Law.mk) α r.expr
             proof? := mkApp4 (mkConst ``eq_mk) α e r.expr (← r.getProof) }
  return (← evaluation.run).elim .continue .done

end LeanBridge.Flatten
