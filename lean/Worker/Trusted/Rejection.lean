import Lean.Data.Json
import Lean.Data.Position

/-! # Why a theorem was not accepted -/

open Lean

namespace Worker

inductive Cause
  /-- A heartbeat or recursion limit was reached. -/
  | budget
  /-- The kernel rejected the proof, or the proof depends on a non-standard axiom. -/
  | kernel
  /-- A script does not parse, or a tactic failed. -/
  | tactic
  /-- A user proof has syntax that is not on the allowlist. -/
  | refused
  /-- The request is malformed. -/
  | request
  deriving ToJson, BEq

structure Rejection where
  cause : Cause
  message : String
  /-- The position of the error in the script or, in a response, in the user proof. -/
  position : Option Position := none

def Rejection.outOfBudget : Rejection := { cause := .budget, message := "the work budget ran out" }

def Rejection.byKernel (message := "the kernel rejected it") : Rejection := { cause := .kernel, message }

end Worker
