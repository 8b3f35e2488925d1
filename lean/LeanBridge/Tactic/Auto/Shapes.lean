import LeanBridge.Tactic.Flatten

/-!
# Recursions whose values are vectors or matrices

`flatten` does not unfold such a call when its measure is symbolic. Here it becomes "if it has the shape
of its first values, then the list of its entries". The shape test and each entry are then recursions
on truth values and numbers, which the search can treat by induction.
-/

namespace LeanBridge.Auto
open Lean Meta Flatten

/-- `g x`, which `flatten` does not reduce until `x` is a list literal. -/
def lazyApply {α β : Type} (g : α → β) (x : α) : β := g x

theorem by_shape {α : Type} (x entries : α) (test : α → Bool) (h : test x = true → x = entries) :
    x = if lazyApply test x = true then entries else lazyApply id x := by
  split
  · exact h ‹_›
  · rfl

@[flatten] theorem exists_mem {α : Type} (xs : List α) : (∃ x, x ∈ xs) ↔ 0 < len xs := by
  rw [len_eq, Real.natCast_pos, List.length_pos_iff_exists_mem]

def isCall (e : Expr) : MetaM Bool := return (e.getAppFn.constName?.bind (findGenerated? (← getEnv))).isSome

simproc ↓ [flatten] reduceLazyApply (lazyApply _ _) := fun e => do
  let x := e.appArg!
  if x.listLit?.isSome then return .visit { expr := e.appFn!.appArg!.beta #[x] }
  let_expr ite _ c decidable a b := x | return .done { expr := e }
  let proof ← mkAppOptM ``apply_ite #[none, none, e.appFn!, c, decidable, a, b]
  return .visit { expr := (← inferType proof).appArg!, proof? := proof }

/-- The list with the shape of `sample` whose entries are those of `v`, each passed through `wrap`. -/
partial def buildEntries (sample v : Expr) (wrap : Expr → MetaM Expr) : OptionT MetaM Expr := do
  if (← inferType v) == realType then return ← wrap v
  let some (type, entries) := sample.listLit? | failure
  mkListLit type (← entries.mapIdxM fun i entry => do buildEntries entry (← mkAppM ``item #[v, mkNatLiteral i]) wrap)

/-- Rewrites a list-valued recursive call by `by_shape`. -/
def expandCall (e : Expr) : OptionT MetaM Simp.Result := do
  let type ← inferType e
  guard (type.isAppOf ``List)
  let_expr recurse _ _ _ _ measure _ argument := (← unfoldHead? e).expr | failure
  let count := (← Flatten.run (measure.beta #[argument])).expr
  guard (e.getAppArgs.contains count)
  let sample := (← Flatten.run (mkAppN e.getAppFn (e.getAppArgs.replace count (mkNatLiteral 1)))).expr
  withLocalDeclD `v type fun v => do
    let same ← mkEq v (← buildEntries sample v pure)
    let test ← mkLambdaFVars #[v] (← mkDecide same)
    let entries ← buildEntries sample v fun entry => do mkAppM ``lazyApply #[← mkLambdaFVars #[v] entry, e]
    let tested := (test.beta #[e]).getAppArgs
    let proof := mkAppN (mkConst ``by_shape) #[type, e, entries, test, mkAppN (mkConst ``of_decide_eq_true) tested]
    return { expr := (← inferType proof).appArg!, proof? := proof }

/-- `flatten`, which also expands the recursive calls that give lists. -/
def flattenShapes (e : Expr) : MetaM Simp.Result := do
  let flat ← Flatten.run e
  let env ← getEnv
  unless flat.expr.getUsedConstants.any fun name =>
    (findGenerated? env name).any (·.type.getForallBody.isAppOf ``List) do
    return flat
  let pre : Simp.Simproc := fun e => do
    if e.isAppOf ``lazyApply && (← isCall e.appArg!) then return .done { expr := e }
    unless ← isCall e do return .continue
    return (← (expandCall e).run).elim .continue .done
  let expanded := (← Simp.main flat.expr (← Simp.mkContext { dsimp := false }) (methods := { pre })).1
  (← flat.mkEqTrans expanded).mkEqTrans (← Flatten.run expanded.expr)

end LeanBridge.Auto
