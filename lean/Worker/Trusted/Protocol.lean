import Lean.Data.Json
import Worker.Trusted.SyntaxValidator

/-!
# Requests

A request is one line of JSON, and the worker keeps no declaration from one request to the next.
`leanbridge/kernel/protocol.py` is the other side. Terms are in the format of `Worker.Trusted.Decode`.
-/

open Lean

namespace Worker

structure Definition where
  /-- The name, after `.` for a definition of the statement or `:` for one of the prelude. -/
  token : String
  type : String
  value : String
  deriving FromJson

/-- What the proof search can ask for instead of a proof. -/
inductive Query
  /-- The proposition as a first-order formula. -/
  | goal
  /-- The inference rules that a certificate can cite. -/
  | rules
  deriving FromJson

structure Theorem where
  name : String
  proposition : String
  /-- Generated tactics. Without them, the proof is by kernel evaluation. -/
  script : Option String
  /-- An author's tactics, which follow `script`. -/
  userProof : Option UserProof
  /-- A lemma is declared in the statement's namespace, and a verdict's theorem under `Claim` in it. -/
  isLemma : Bool
  query : Option Query
  deriving FromJson

structure Request where
  statementId : String
  definitions : Array Definition
  theorems : Array Theorem
  /-- The budget of each theorem that has a script. -/
  tacticHeartbeats : Nat
  /-- The budget of each theorem that the kernel evaluates. -/
  evaluationHeartbeats : Nat
  /-- The total budget of the stages of a long evaluation. -/
  stagedHeartbeats : Nat
  /-- How many consecutive theorems are first evaluated as one conjunction. -/
  conjunctionSize : Nat
  /-- The budget of such a conjunction. -/
  conjunctionHeartbeats : Nat
  deriving FromJson

/-- Appends each component of the dot-separated `path` to `root`. -/
def appendPath (root : Name) (path : String) : Name :=
  (path.splitOn ".").foldl Name.str root

def Request.namespace (request : Request) : Name := .str `Statement request.statementId

def Request.definitionName (request : Request) (definition : Definition) : Name :=
  appendPath (if definition.token.startsWith ":" then `Prelude else request.namespace) (definition.token.drop 1).copy

def Request.theoremName (request : Request) (thm : Theorem) : Name :=
  .str (if thm.isLemma then request.namespace else .str request.namespace "Claim") thm.name

end Worker
