import Worker.Trusted.Kernel

/-!
# Responses

Each theorem of a request gets one line of JSON in response, in order. A response names its theorem
by the components of the full name.
-/

open Lean

namespace Worker

inductive Response
  | accepted (certificate : Certificate)
  | rejected (name : Name) (rejection : Rejection)
  /-- The answer to a `Query`, in the table format of `LeanBridge.Auto`. -/
  | described (name : Name) (table : String)
  /-- A notice: a conjunction was not accepted, so its theorems are now checked one at a time. -/
  | conjunctionFailed

private def nameField (name : Name) : String × Json :=
  ("name", toJson (name.components.map (·.toString (escape := false))))

private def Response.serialize : Response → Json
  | .accepted certificate => .mkObj [("type", "Accepted"), nameField certificate.name,
      ("statementHash", certificate.statementHash), ("axioms", toJson (certificate.axioms.map toString))]
  | .rejected name { cause, message, position } => .mkObj [("type", "Rejected"), nameField name,
      ("cause", toJson cause), ("message", message), ("position", toJson (position.map fun p => [p.line, p.column]))]
  | .described name table => .mkObj [("type", "Described"), nameField name, ("table", table)]
  | .conjunctionFailed => .mkObj [("type", "ConjunctionFailed")]

private def writeLines (messages : Array Json) : IO Unit := do
  let stdout ← IO.getStdout
  stdout.putStr (messages.foldl (· ++ ·.compress ++ "\n") "")
  stdout.flush

def sendHandshake : IO Unit := writeLines #[.mkObj [("version", versionString), ("commit", githash)]]

def sendResponses (responses : Array Response) : IO Unit := writeLines (responses.map (·.serialize))

end Worker
