import Lean
import LeanBridge
import Worker.Search.ValueProposal

/-! The values that the worker proposes for the stages of a long evaluation. -/

open Lean Meta Worker LeanBridge

/-- Proposes the value of a term. -/
elab "#propose " budget:num term:term : command => Elab.Command.liftTermElabM do
  let e ← instantiateMVars (← Elab.Term.elabTermAndSynthesize term none)
  logInfo ((← proposeValue (← getEnv) budget.getNat (← inferType e) e).elim "none" toMessageData)

/-- info: Real.ofNat 55 -/
#guard_msgs in #propose 10000 sum (range 1 11)

/-- info: [(Real.literal 0 1 1, true), (Real.literal 0 2 2, false)] -/
#guard_msgs in #propose 10000 map (range 2 4) fun k => (1 / k - 1, decide (k < 3))

/-- info: pi -/
#guard_msgs in #propose 10000 sqrt 2 + 1

/-- info: none -/
#guard_msgs in #propose 10000 sum (range 1 1000000000000)
