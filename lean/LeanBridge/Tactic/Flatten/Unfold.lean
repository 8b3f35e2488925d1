import LeanBridge.Tactic.Flatten.Steps

/-!
# Unfolding a statement's definitions

They may have been added without equation lemmas, so they are unfolded by their values. A recursive
one is unrolled only where its measure is a numeral, and its calls keep its name.
-/

namespace LeanBridge.Flatten
open Lean Meta

/-- Unfolds the generated definition at the head of `e`. The proof shows the kernel which side to
unfold, so that it does not start to evaluate the other. -/
def unfoldHead? (e : Expr) : OptionT MetaM Simp.Result := do
  let .const name levels := e.getAppFn | failure
  let some definition := findGenerated? (← getEnv) name | failure
  let value := definition.value.instantiateLevelParams definition.levelParams levels
  let head ← mkExpectedTypeHint (← mkEqRefl e.getAppFn) (← mkEq e.getAppFn value)
  let args := e.getAppArgs
  return { expr := value.beta args, proof? := ← args.foldlM (mkCongrFun · ·) head }

/-- The leaves of the nested pair `tuple`, each with the same component of `other`. -/
partial def components (tuple other : Expr) : List (Expr × Expr) :=
  match_expr tuple with
  | Prod.mk α β a b =>
    let project (name : Name) := mkApp3 (mkConst name [0, 0]) α β other
    components a (project ``Prod.fst) ++ components b (project ``Prod.snd)
  | _ => [(tuple, other)]

/-- For a call `e` of a recursive definition, that definition as a function of its tuple. -/
def namedFunction (e α : Expr) : OptionT MetaM Expr := do
  forallBoundedTelescope (← inferType e.getAppFn) e.getAppNumArgs fun parameters _ => do
    let call := mkAppN e.getAppFn parameters
    let tuple := (← unfoldHead? call).expr.appArg!
    withLocalDeclD `b α fun b => do
      let (leaves, projections) := (components tuple b).unzip
      guard (leaves.all parameters.contains)
      let named ← mkLambdaFVars #[b] (call.replaceFVars leaves.toArray projections.toArray)
      return named.replaceFVars parameters e.getAppArgs

/-- One step of `e`, a call of a recursive definition or a bare `recurse`. -/
def unroll? (e : Expr) : OptionT MetaM Simp.Result := do
  let unfolded ← unfoldHead? e <|> pure { expr := e }
  let_expr recurse α _ _ _ _ _ _ := unfolded.expr | failure
  let bare := unfolded.expr.appFn!
  let named ← namedFunction e α <|> pure bare
  let same ← withLocalDeclD `b α fun b => do mkLambdaFVars #[b] (← mkEqRefl (.app bare b))
  let proof := mkAppN (mkConst ``recurse_step) (unfolded.expr.getAppArgs ++ #[named, same])
  unfolded.mkEqTrans { expr := (← inferType proof).appArg!.headBeta, proof? := proof }

/-- The argument of `e` that is a list of unknown shape, because it comes from a recursive call. A definition
that differentiates stays folded until that shape is known: a derivative is rewritten only once. -/
def findUnshapedArgument? (e : Expr) : MetaM (Option Discriminant) := do
  let env ← getEnv
  let isGenerated (name : Name) := (findGenerated? env name).isSome
  let found ← ((List.range e.getAppNumArgs).map (getArgument e)).findM? fun { term, .. } => do
    unless term.hasFVar && term.listLit?.isNone do return false
    return (← inferType term).isAppOf ``List && term.getUsedConstants.any isGenerated
  return found.filter fun _ => needsProof env e.getAppFn

/-- Flattens the arguments of a generated definition, then unfolds it. -/
def unfoldDefinition : Simp.Simproc := fun e => do
  let head := e.getAppFn
  let isBare := e.isAppOfArity ``recurse 7
  unless isBare || (head.constName?.bind (findGenerated? (← getEnv))).isSome do return .continue
  let r ← if isBare then Simp.congrArgs { expr := e.appFn! } #[e.appArg!]
    else Simp.congrArgs { expr := head } e.getAppArgs
  if r.expr != e then return .visit r
  let rewritten ← Simp.post e
  unless rewritten matches .continue _ do return rewritten
  let unfolded := (← (unfoldHead? e).run).getD { expr := e }
  let_expr recurse _ _ _ _ measure _ argument := unfolded.expr
    | if let some argument ← findUnshapedArgument? e then return (← argument.split).elim (.done { expr := e }) .visit
      return if unfolded.expr.getLambdaBody.isAppOf ``recurse then .done { expr := e } else .visit unfolded
  if (rat? (← Simp.simp (measure.beta #[argument])).expr).isNone then return .done { expr := e }
  return (← (unroll? e).run).elim (.done { expr := e }) .visit

end LeanBridge.Flatten
