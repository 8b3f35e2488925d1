import Lean.Elab.Tactic
import Worker.Trusted.Kernel

/-!
# Proofs by tactics, and queries

Metaprograms run in a scratch environment. The proof term and the auxiliary declarations that they
produce are checked again in the session's environment, against the goal that Python sent.
-/

open Lean Elab

namespace Worker

private def recursionLimit := 100000

/-- Sets up the scope that an exported theorem has. -/
private def enterScope (request : Request) : CoreM Unit := do
  activateScoped `LeanBridge
  modifyEnv (·.registerNamespace `Prelude)
  for definition in request.definitions do
    enableRealizationsForConst (request.definitionName definition)

private def Rejection.ofException (exception : Exception) : CoreM Rejection := do
  let position := (← getFileMap).toPosition (exception.getRef.getPos?.getD 0)
  if exception.isMaxHeartbeat then return { Rejection.outOfBudget with position }
  if exception.isMaxRecDepth then return { cause := .budget, message := "a tactic recursed too deeply", position }
  return { cause := .tactic, message := ← exception.toMessageData.toString, position }

/-- The result of `action`, or its first error, whether that was thrown or logged. -/
private def catchErrors {α : Type} (action : MetaM α) : ExceptT Rejection CoreM α := .mk do
  let result ← tryCatchRuntimeEx (.ok <$> action.run') fun exception => .error <$> Rejection.ofException exception
  let some error := (← Core.getMessageLog).toList.find? (·.severity == .error) | return result
  let cause : Cause := if error.data.hasTag (·.getRoot == `runtime) then .budget else .tactic
  return .error { cause, message := ← error.data.toString, position := error.pos }

/-- Runs `action` in a copy of the session's environment, and returns that copy with the result. -/
private def Session.runInScratch {α : Type} (session : Session) (request : Request) (goal : Goal) (fileMap : FileMap)
    (action : ExceptT Rejection CoreM α) : ExceptT Rejection IO (α × Environment) := .mk do
  let options := maxHeartbeats.set (maxRecDepth.set {} recursionLimit) (request.tacticHeartbeats / 1000)
  let context : Core.Context := {
    fileName := "proof", fileMap, options, maxRecDepth := recursionLimit
    maxHeartbeats := request.tacticHeartbeats, initHeartbeats := ← IO.getNumHeartbeats
    currNamespace := request.namespace, openDecls := [.simple `LeanBridge []] }
  let state : Core.State := { env := session.env, auxDeclNGen := { namePrefix := goal.name } }
  match ← ((enterScope request *> action.run).run context state).toBaseIO with
  | .ok (result, state) => return result.map (·, state.env)
  | .error exception => return .error { cause := .tactic, message := ← exception.toMessageData.toString }

private def elaborateProof (goal : Goal) (tactics : Syntax) : MetaM Expr :=
  Term.TermElabM.run' (ctx := { declName? := goal.name, errToSorry := false }) do
    let proof ← Term.elabTermEnsuringType tactics goal.type
    Term.synthesizeSyntheticMVarsNoPostponing
    instantiateMVars proof

/-- Adds the auxiliary declarations of `scratch` that `term` depends on, each through the kernel. -/
private partial def replayDeclarations (scratch : Environment) (heartbeats : Nat) (term : Expr) :
    StateT Session (ExceptT Rejection IO) Unit := do
  for name in term.getUsedConstants do
    if (← get).env.contains name then continue
    let declaration ← match scratch.find? name with
      | some (.thmInfo info) => pure (Declaration.thmDecl info)
      | some (.defnInfo info) => pure (Declaration.defnDecl info)
      | _ => throw (.byKernel s!"the proof depends on {name}, which is neither a theorem nor a definition")
    declaration.forExprM (replayDeclarations scratch heartbeats)
    set (← (← get).addDeclaration heartbeats declaration)

/-- Proves `goal` by the generated `script`, followed by `userProof`. -/
def Session.proveByTactics (session : Session) (request : Request) (goal : Goal) (script : String)
    (userProof : Option UserProof) : ExceptT Rejection IO (Session × Certificate) := do
  let preamble := s!"by\n{script}\n"
  let fileMap := userProof.elim (.ofString preamble) (·.toFileMap preamble)
  let preambleLineCount := (fileMap.toPosition preamble.rawEndPos).line - 1
  let toUserProofPosition (position : Position) : Option Position :=
    if position.line > preambleLineCount then some { position with line := position.line - preambleLineCount } else none
  let elaborate := session.runInScratch request goal fileMap do
    let env ← getEnv
    let tactics ← .mk (pure (userProof.elim (parseTactics env preamble) (·.parse env preamble)))
    catchErrors (elaborateProof goal tactics)
  let (proof, scratch) ← elaborate.adapt fun rejection =>
    { rejection with position := rejection.position.bind toUserProofPosition }
  let (_, extended) ← (replayDeclarations scratch request.tacticHeartbeats proof).run session
  extended.certify request.tacticHeartbeats goal proof

/-- Answers `query` about `goal`. The functions that do so are interpreted: the worker does not link them. -/
def Session.answerQuery (session : Session) (request : Request) (goal : Goal) (query : Query) :
    ExceptT Rejection IO String := do
  let function := match query with
    | .goal => `LeanBridge.Auto.describeGoal
    | .rules => `LeanBridge.Auto.describeRules
  let describe : MetaM String := do (← unsafe evalConst (Expr → MetaM String) function) goal.type
  return (← session.runInScratch request goal (.ofString "") (catchErrors describe)).1

end Worker
