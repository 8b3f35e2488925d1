import Worker.Search.Evaluation
import Worker.Search.Stages
import Worker.Search.Tactics
import Worker.Trusted.Response

/-!
# The worker

A long-lived process that imports the library once and answers requests from standard input. Its
arguments are the directories that hold the compiled modules of Lean and of the library.

`Worker.Trusted` decodes terms, validates user proofs, calls the kernel and writes responses.
`Worker.Search` and this module only choose and build proofs: they cannot construct a `Certificate`.
-/

open Lean Worker

/-- The script that selects `Session.proveInStages`. -/
private def stagesScript : String := "decide_in_stages"

private def needsTactics (thm : Theorem) : Bool :=
  thm.script.any (· != stagesScript) || thm.userProof.isSome || thm.query.isSome

private def rejectRequest (request : Request) (error : IO.Error) (thm : Theorem) : Response :=
  .rejected (request.theoremName thm) { cause := .request, message := toString error }

private def checkTheorem (request : Request) (cache : IO.Ref LeanBridge.Stages.State) (session : Session)
    (thm : Theorem) : IO (Session × Response) := do
  let goal ← session.decodeGoal request thm
  let toResponse : Except Rejection Certificate → Response
    | .ok certificate => .accepted certificate
    | .error rejection => .rejected goal.name rejection
  if let some query := thm.query then
    match ← (session.answerQuery request goal query).run with
    | .ok table => return (session, .described goal.name table)
    | .error rejection => return (session, .rejected goal.name rejection)
  if thm.script.isSome && !needsTactics thm then
    let (extended, result) ← session.proveInStages request cache goal
    return (extended, toResponse result)
  let result ← ExceptT.run <|
    if needsTactics thm then session.proveByTactics request goal (thm.script.getD "") thm.userProof
    else session.certify request.evaluationHeartbeats goal (mkEvaluationProof goal.type)
  return (result.toOption.elim session (·.1), toResponse (result.map (·.2)))

/-- Evaluates `theorems` in one declaration. They share most of their work, and the kernel discards its
cache at the end of each declaration. Later theorems cannot cite them. -/
private def checkConjunction (request : Request) (session : Session) (theorems : Array Theorem) :
    IO (Option (Array Certificate)) := do
  let .ok goals ← (theorems.mapM (session.decodeGoal request)).toBaseIO | return none
  return (← (session.certifyConjunction request.conjunctionHeartbeats goals mkEvaluationProof).run).toOption

private def handleRequest (library : Library) (request : Request) : IO Unit := do
  let mut session ← match ← (Session.start library request).toBaseIO with
    | .ok session => pure session
    | .error error => return ← sendResponses (request.theorems.map (rejectRequest request error))
  let cache ← IO.mkRef {}
  for start in (List.range request.theorems.size).filter (· % request.conjunctionSize == 0) do
    let theorems := request.theorems.extract start (start + request.conjunctionSize)
    if theorems.size > 1 then
      if let some certificates ← checkConjunction request session theorems then
        sendResponses (certificates.map .accepted)
        continue
      sendResponses #[.conjunctionFailed]
    for thm in theorems do
      let (extended, response) ← (checkTheorem request cache session thm).tryCatch fun error =>
        pure (session, rejectRequest request error thm)
      sendResponses #[response]
      session := extended

unsafe def main (searchPath : List String) : IO Unit := do
  searchPathRef.set (searchPath.map (⟨·⟩))
  enableInitializersExecution
  let evaluationLibrary ← Library.load `LeanBridge `LeanBridge.Shorthand.Direct
  -- Tactics need all of `Lean`, which is slow to import, so they are loaded on first use.
  let mut tacticLibrary : Option Library := none
  sendHandshake
  let stdin ← IO.getStdin
  repeat
    let line ← stdin.getLine
    if line.isEmpty then break
    let request : Request ← IO.ofExcept (Json.parse line >>= fromJson?)
    if request.theorems.any needsTactics then
      enableInitializersExecution
      let load := Library.load `LeanBridge.Tactic `LeanBridge.Shorthand.Ordinary evaluationLibrary
      let library ← tacticLibrary.elim load pure
      tacticLibrary := some library
      handleRequest library request
    else
      handleRequest evaluationLibrary request
