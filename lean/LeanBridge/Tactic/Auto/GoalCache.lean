import Lean.Meta.Tactic.Simp.Types

/-! # A cache of the last flattened goal, shared by `describeGoal` and `certificate` -/

namespace LeanBridge.Auto
open Lean Meta

private initialize goalCache : IO.Ref (Option (Array Expr × Simp.Result)) ← IO.mkRef none

/-- The inputs of flattening: `goal`, and the values of the definitions that are not imported. -/
private def computeCacheKey (goal : Expr) : CoreM (Array Expr) :=
  return (← getEnv).constants.map₂.foldl (init := #[goal]) fun terms name info =>
    if let .defnInfo { value, .. } := info then terms ++ #[mkConst name, value] else terms

/-- Flattens `goal` by `prepare`, and caches the result unless it uses a declaration that `prepare` added. -/
def prepareAndCache (prepare : Expr → MetaM Simp.Result) (goal : Expr) : MetaM Simp.Result := do
  let (env, key) := (← getEnv, ← computeCacheKey goal)
  let { expr, proof?, .. } ← prepare goal
  let result : Simp.Result := { expr := ← instantiateMVars expr, proof? := ← proof?.mapM instantiateMVars }
  let isSelfContained (e : Expr) := !e.hasMVar && e.getUsedConstants.all env.contains
  goalCache.set (if isSelfContained result.expr && result.proof?.all isSelfContained then some (key, result) else none)
  return result

/-- The cached result if its key matches `goal`, and otherwise the result of `prepare`. -/
def prepareCached (prepare : Expr → MetaM Simp.Result) (goal : Expr) : MetaM Simp.Result := do
  let some (key, result) ← goalCache.swap none | prepare goal
  if key == (← computeCacheKey goal) then return result else prepare goal

end LeanBridge.Auto
