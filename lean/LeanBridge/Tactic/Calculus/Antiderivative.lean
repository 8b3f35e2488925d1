import Lean.Elab.Deriving.ToExpr
import LeanBridge.Checkers.Calculus.Rules
import LeanBridge.Tactic.Calculus.Reify
import LeanBridge.Tactic.Flatten

/-!
# Checking a proposed antiderivative

Its derivative must be the integrand. `grind` proves that as an identity of fields, given the identities
that relate the functions in it.
-/

namespace LeanBridge.Calculus
open Lean Meta Flatten

deriving instance ToExpr for Op
deriving instance ToExpr for Fn

/-- The identities of the functions that occur in `e`. -/
def collectIdentities (e : Expr) : MetaM (Array Expr) := do
  let identities ← IO.mkRef (#[] : Array Expr)
  let exponents ← IO.mkRef (#[] : Array Expr)
  let add (name : Name) (args : Array Expr) : IO Unit := identities.modify (·.push (mkAppN (mkConst name) args))
  e.forEach fun part => do
    if part.hasLooseBVars then return
    if let some (f, a) := FunctionSymbol.call? part then
      let identity := Name.str `LeanBridge.Calculus.Identity f.name
      if ← hasConst identity then add identity #[a]
    match_expr part with
    | exp a =>
      exponents.modify (·.push a)
      for b in ← exponents.get do add ``Identity.exp_mul #[a, b]
    | HPow.hPow _ type _ _ a b => if type.isConstOf ``Real then add ``Identity.rpow #[a, b]
    | HDiv.hDiv _ _ _ _ _ b =>
      unless b.hasFVar || (rat? b).isSome do
        let nonzero := mkNot (← mkEq b (mkNatLiteral 0))
        if (← (evaluateProp nonzero).run).any (·.expr.isTrue) then
          identities.modify (·.push (← mkKernelDecideProof nonzero))
    | _ => pure ()
  identities.get

/-- Proves `∀ x, p x → q x → d x = f x`. -/
def proveIdentity (identity : Expr) : MetaM Expr := do
  let proof ← mkFreshExprMVar identity
  let (_, goal) ← proof.mvarId!.intro1
  goal.withContext do
    let assume (goal : MVarId) (identity : Expr) : MetaM MVarId := do goal.assert `identity (← inferType identity) identity
    let (varying, closed) := (← collectIdentities (← Flatten.run (← goal.getType)).expr).partition (·.hasFVar)
    let some goal ← Flatten.target (← varying.foldlM assume goal) | return
    -- `flatten` would turn these into `True`.
    let goal ← closed.foldlM assume goal
    closeByGrind goal
  instantiateMVars proof

namespace ReifyM

/-- Whether the kernel evaluates a closed fact to true. The fact may mention the `Env`. -/
def isTrue (fact : Expr) : ReifyM Bool := do
  return (← (evaluateProp (← instantiateEnv fact)).run).any (·.expr.isTrue)

/-- An `Antiderivative` for the branch of `e` that is taken at the point `sample`. -/
def antiderivative? (e : Fn) (sample primitive : Expr) : OptionT ReifyM Expr := do
  let { ρ, x } ← read
  let F := (← term (primitive.beta #[x])).fn
  let valueOf ← instantiateEnv (mkApp2 (mkConst ``Fn.eval) ρ sample)
  let env ← getEnv
  let e := e.resolve fun g => do
    let sign ← Kernel.whnf env {} (mkApp2 (mkConst ``Real.blt) (mkNatLiteral 0) (.app valueOf (toExpr g)))
      |>.toOption
    if sign.isConstOf ``true then true else if sign.isConstOf ``false then false else none
  -- Most candidates are meant for another integral, and one value shows it.
  let gap := Expr.app valueOf (toExpr (Fn.mul (.num (10 ^ 5)) (F.deriv.sub e)))
  guard (← isTrue (← mkLt (.app (mkConst ``abs) gap) (mkNatLiteral 1)))
  let (p, q) := (← writeCondition F.regularity.simplify, ← writeCondition e.regularity.simplify)
  let (d, f) := (← write F.deriv.simplify, ← write e)
  let identity ← mkForallFVars #[x] (← mkArrow p.term (← mkArrow q.term (← mkEq d.term f.term)))
  let some fact ← (observing? (proveIdentity identity) : MetaM _) | failure
  let over (r : Reified) := mkLambdaFVars #[x] r.term
  return mkAppN (mkConst ``Rule.antiderivative) #[ρ, ← over f, f.quoted, toExpr F, ← over p, ← over q,
    ← over d, p.quoted, q.quoted, d.quoted, ← forAll p, ← forAll q, ← forAll d, ← forAll f, fact,
    ← mkEqRefl (toExpr (p.fn, q.fn, d.fn))]

end ReifyM
end LeanBridge.Calculus
