import LeanBridge.Tactic.Stages.Evaluate
import Worker.Search.ValueProposal
import Worker.Trusted.Kernel

/-!
# Long evaluations

The worker runs `decide_in_stages` as compiled code, on the terms that the kernel evaluates fastest.
Each stage goes through `Session.addDeclaration`, and the combined proof through `Session.certify`.
-/

open Lean LeanBridge.Stages

namespace Worker

private def mkDeclarationStore (current : IO.Ref Session) : DeclarationStore where
  env := (·.env) <$> current.get
  add budget declaration := do
    match ← ((← current.get).addDeclaration budget declaration).run with
    | .ok extended => current.set extended; return none
    | .error rejection => return some (if rejection.cause == .budget then .budget else .rejected)

/-- Proves `goal` in stages. `cache` passes the computed values on to the request's later theorems. -/
def Session.proveInStages (session : Session) (request : Request) (cache : IO.Ref State) (goal : Goal) :
    IO (Session × Except Rejection Certificate) := do
  let current ← IO.mkRef session
  let context : Context := {
    mkDeclarationStore current with
    checkDeclaration, proposeValue, namePrefix := goal.name
    runInParallel := fun jobs => do current.set (← (← current.get).runInParallel (jobs.map (· ∘ mkDeclarationStore)))
    budget := 2 * request.evaluationHeartbeats, totalBudget := request.stagedHeartbeats }
  let (proof, updatedCache) ← (prove goal.type context).run.run (← cache.get)
  cache.set updatedCache
  -- The stages stay in the session after a failure too, because `cache` refers to them.
  let session ← current.get
  match proof with
  | .error .budget => return (session, .error .outOfBudget)
  | .error _ => return (session, .error .byKernel)
  | .ok proof =>
    match ← (session.certify context.budget goal proof).run with
    | .ok (extended, certificate) => return (extended, .ok certificate)
    | .error rejection => return (session, .error rejection)

end Worker
