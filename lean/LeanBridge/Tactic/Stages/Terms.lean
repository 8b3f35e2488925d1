import Lean.Util.ReplaceExpr
import LeanBridge.Tactic.Stages.Basic

/-! # Finding and rewriting the closed subterms of a term -/

open Lean LeanBridge.Instances

namespace LeanBridge.Stages

/-- Whether the values of `type` have literals. A law contains functions, so it has none. -/
partial def isData (type : Expr) : Bool :=
  match type with
  | .const name _ => [`LeanBridge.Real, `LeanBridge.Label, ``Bool, ``Unit].contains name
  | .app (.const ``List _) a | .app (.const ``Option _) a => isData a
  | .app (.app (.const ``Prod _) a) b => isData a && isData b
  | _ => false

/-- Unfolds the statement's functions and laws. Named data keeps its name, to be evaluated once. -/
partial def inline (e : Expr) : StageM Expr := do
  if let some cached := (← get).inlined[e]? then return cached
  let result ← match e with
    | .app .. =>
      let head ← inline e.getAppFn
      let applied := mkAppN head (← e.getAppArgs.mapM inline)
      if head.isLambda then inline applied.headBeta else pure applied
    | .const name _ => match ← getDefinition? name with
      | some value => if isData (← typeOf e) || name.isInternal then pure e else inline value
      | none => pure e
    | .lam _ type body _ => pure (e.updateLambdaE! (← inline type) (← inline body))
    | .forallE _ type body _ => pure (e.updateForallE! (← inline type) (← inline body))
    | .mdata _ inner => inline inner
    | _ => pure e
  modify fun state => { state with inlined := state.inlined.insert e result }
  return result

/-- A step that only unfolds definitions. -/
def mkUnfoldStep (type value : Expr) : StageM Step := do
  let value ← inline value
  return ⟨value, mkRefl type value⟩

/-- A closed subterm of a data type. -/
structure Subterm where
  term : Expr
  /-- Whether it occurs under a binder, so that many stages may need it. -/
  repeated : Bool

/-- The maximal closed data subterms of `terms`. -/
partial def collectSubterms (terms : Array Expr) (repeated := false) : StageM (Array Subterm) := do
  let rec visit (repeated : Bool) (e : Expr) : StateRefT (Std.HashSet (Expr × Bool) × Array Subterm) StageM Unit := do
    if ← modifyGet fun (seen, subterms) => (seen.contains (e, repeated), seen.insert (e, repeated), subterms) then
      return
    if !e.hasLooseBVars && (← typeOf? e).any isData then
      if ← isLiteral e then return
      if repeated || !e.isAppOf ``List.cons then
        return ← modify fun (seen, subterms) => (seen, subterms.push ⟨e, repeated⟩)
    match e with
    | .app .. => e.getAppArgs.forM (visit repeated)
    | .lam _ _ body _ => visit true body
    | .forallE _ type body _ => visit repeated type; visit true body
    | _ => pure ()
  return (← (terms.forM (visit repeated)).run ({}, #[])).2.2

/-- Rewrites `start` by `steps` on its closed subterms. Bound variable `i` of `frame` marks the
occurrences of subterm `i`. -/
def rewriteInFrame (type start frame : Expr) (steps : Array (Expr × Step)) : StageM Step := do
  let mut current := steps.map (·.1)
  let mut proof := mkRefl type start
  for ((old, step), i) in steps.zipIdx do
    let subtermType ← typeOf old
    let motive :=
      Expr.lam `x subtermType (mkEquation type start (frame.instantiate (current.set! i (.bvar 0)))) .default
    proof := mkApp6 (mkConst ``Eq.subst [1]) subtermType motive old step.value (step.proof subtermType) proof
    current := current.set! i step.value
  return ⟨frame.instantiate current, proof⟩

/-- Rewrites every occurrence of the closed subterms of `e` by `steps`. -/
def substitute (type e : Expr) (steps : Array (Expr × Step)) : StageM Step := do
  let steps := steps.filter (·.2.proof?.isSome)
  if steps.isEmpty then return { value := e }
  let placeholders := steps.mapIdx fun i _ => Expr.fvar ⟨.num `subterm i⟩
  let table := Std.HashMap.ofList (steps.map (·.1) |>.zip placeholders).toList
  rewriteInFrame type e ((e.replace (table[·]?)).abstract placeholders.reverse) steps

end LeanBridge.Stages
