import Lean.Elab.Tactic.Basic
import LeanBridge.Data.Stages
import LeanBridge.Tactic.Stages.Evaluate

/-! # The tactic `decide_in_stages` -/

open Lean Elab Tactic

namespace LeanBridge.Stages

/-- The kernel counts heartbeats per thread, so each declaration is checked on a new thread. -/
private def checkDeclaration (env : Environment) (budget : Nat) (declaration : Declaration) :
    IO (Except Kernel.Exception Environment) := do
  let (result, allocations) ← IO.ofExcept <| ← IO.wait <| ← IO.asTask (prio := .dedicated) do
    let before ← IO.getNumHeartbeats
    let result ← IO.lazyPure fun _ => env.addDeclCore budget.toUSize 0 declaration none
    return (result, (← IO.getNumHeartbeats) - before)
  IO.addHeartbeats allocations
  return result

/-- Like `decide +kernel`, but splits long loops into many theorems, so that memory stays
bounded. -/
elab "decide_in_stages" : tactic => liftMetaFinishingTactic fun goal => do
  let p ← instantiateMVars (← goal.getType)
  if p.hasFVar || p.hasMVar then throwError "`decide_in_stages` needs a goal with no variables"
  let env ← IO.mkRef (← getEnv)
  let add (budget : Nat) (declaration : Declaration) : IO (Option Failure) := do
    match ← checkDeclaration (← env.get) budget declaration with
    | .ok extended => env.set extended; return none
    | .error exception => return Failure.of exception
  -- Larger than the worker's budgets, because the standard notation takes the kernel more steps.
  let context : Context := {
    env := env.get, checkDeclaration, add, runInParallel := (·.forM (· ⟨env.get, add⟩))
    namePrefix := ← mkAuxDeclName `_stages, budget := 40000000, totalBudget := 1000000000 }
  let heartbeats ← IO.getNumHeartbeats
  let proof ← (prove p context).run.run' {}
  IO.setNumHeartbeats heartbeats
  match proof with
  | .ok proof => setEnv (← env.get); goal.assign proof
  | .error .budget => throwError "`decide_in_stages` ran out of its work budget"
  | .error _ => throwError "`decide_in_stages` failed: the goal is false, or the kernel cannot evaluate it"

end LeanBridge.Stages
