import Lean.Elab.Tactic.Simp
import LeanBridge.Tactic.Flatten.Steps
import LeanBridge.Tactic.Flatten.Unfold

/-!
# `flatten`: from a statement to ordinary arithmetic

Symbolic execution by `simp`. What remains is arithmetic on `ℝ` in ordinary notation, with `abs`,
`max`, `if`, `floor` and the elementary functions. Sums and recursions of symbolic length stay
folded for induction.

## Architecture

At each subterm, from the outside in:
1. `evaluate` has the kernel evaluate it, if it is closed;
2. the rules `@[flatten ↓]` and the procedures `simproc ↓ [flatten]` are tried;
3. `simpIte`, `expandVectorQuantifier` and `simpPrimitive` reduce an `if`, a quantifier over
   `Real^n` or a primitive;
4. `unfoldDefinition` unfolds a definition of the statement or the prelude;
5. otherwise the arguments are flattened, and the rules `@[flatten]` and procedures are tried.

## Adding a new primitive

Tag its equations `@[flatten]` in `LeanBridge.Rules`. If it matches on an argument, list that in
`discriminantPositions`.
-/

namespace LeanBridge.Flatten
open Lean Meta Elab Tactic

/-- Flattens `e`. `extra` holds further rewrite rules, which come before the unfolding of definitions. -/
def run (e : Expr) (extra : SimpTheoremsArray := #[]) : MetaM Simp.Result := do
  let some rules ← getSimpExtension? `flatten | throwError "the simp set `flatten` is not registered"
  let some procedures ← Simp.getSimprocExtension? `flatten | throwError "the simproc set `flatten` is not registered"
  let context ← Simp.mkContext (simpTheorems := extra.push (← rules.getTheorems))
    { maxSteps := 1000000, maxDischargeDepth := 32, implicitDefEqProofs := false,
      dsimp := false, zetaDelta := true }
  let methods := Simp.mkDefaultMethodsCore #[← procedures.getSimprocs]
  let pre := evaluate >> methods.pre >> simpIte >> expandVectorQuantifier >> simpPrimitive >> unfoldDefinition
  let post := methods.post >> compareCases
  withTheReader Core.Context (fun c => { c with maxRecDepth := Nat.max c.maxRecDepth 20000 }) do
    return (← Simp.main (← instantiateMVars e) context (methods := { methods with pre, post })).1

/-- Rewrites the target with `rewrite`. Closes the goal if the result is `True`. -/
def rewriteTarget (goal : MVarId) (rewrite : Expr → MetaM Simp.Result) : MetaM (Option MVarId) :=
  goal.withContext do
    let target ← instantiateMVars (← goal.getType)
    let r ← rewrite target
    let rest ← applySimpResultToTarget goal target r
    unless r.expr.isTrue do return rest
    rest.assign (mkConst ``True.intro)
    return none

/-- Flattens the target. Closes the goal if the result is `True`. -/
def target (goal : MVarId) : MetaM (Option MVarId) := rewriteTarget goal (run ·)

def rewriteAt (loc : Syntax) (rewrite : Expr → MetaM Simp.Result) : TacticM Unit :=
  withLocation (expandOptLocation loc)
    (atLocal := fun h => liftMetaTactic1 fun goal => do
      unless ← isProp (← h.getType) do return goal
      let r ← rewrite (← instantiateMVars (← h.getType))
      return (← applySimpResultToLocalDecl goal h r (mayCloseGoal := true)).map (·.2))
    (atTarget := liftMetaTactic1 (rewriteTarget · rewrite))
    (failed := fun _ => pure ())

open Parser.Tactic in
/-- Unfolds the statement's definitions, evaluates closed terms, and runs the list and law
primitives, to leave ordinary arithmetic. It closes a goal that becomes `True`, and does not fail
when there is nothing to do. `flatten [h]` also rewrites with `h`, and `flatten at h` works on a
hypothesis. -/
syntax (name := flattenTactic) "flatten" (" [" simpLemma,* "]")? (location)? : tactic

elab_rules : tactic
  | `(tactic| flatten%$keyword $[[$lemmas,*]]? $[$loc]?) => withMainContext do
    let extra ← lemmas.mapM fun lemmas => do
      let call ← `(tactic| simp%$keyword only [$lemmas,*])
      return (← mkSimpContext call (eraseLocal := false)).ctx.simpTheorems
    rewriteAt (mkOptionalNode loc) (run · (extra.getD #[]))

/-- Unrolls each call of the recursive definition `name` in `e` once. -/
def unrollCalls (name : Name) (e : Expr) : MetaM Simp.Result := do
  let pre : Simp.Simproc := fun e => do
    unless e.isAppOf name do return .continue
    return (← (unroll? e).run).elim .continue .done
  return (← Simp.main e (← Simp.mkContext) (methods := { pre })).1

open Parser.Tactic in
/-- `unroll f` replaces each call of the recursive definition `f` by its body, once, and flattens.
Each inner call is guarded by the condition that its measure is a smaller natural number. -/
elab "unroll " f:ident loc:(location)? : tactic => do
  let name ← realizeGlobalConstNoOverloadWithInfo f
  rewriteAt (mkOptionalNode loc) fun e => do
    let r ← unrollCalls name e
    if r.proof?.isNone then throwError "`unroll` found no call of a recursive definition `{f}`"
    r.mkEqTrans (← run r.expr)

end LeanBridge.Flatten
