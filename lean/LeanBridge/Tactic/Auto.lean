import LeanBridge.Checkers.Quantified.Derivative
import LeanBridge.Checkers.Quantified.Polynomial
import LeanBridge.Checkers.Quantified.Subdivision
import LeanBridge.Tactic.Auto.GoalCache
import LeanBridge.Tactic.Auto.Rules

/-!
# Certificates from the quantified search

## Architecture

`describeGoal` flattens the goal and reports it as a first-order formula (`Auto.Read`). The search,
in Python and untrusted, answers with a proof term, written as a table in the same format.
`certificate` flattens the goal again and builds that term, which the kernel checks. Its steps are
those of `Auto.Logic` and `Auto.Rule`, kernel evaluation, and verified checkers such as `Auto.Certificate`.

## Adding a new primitive

Name it in `operation?`, and state its properties in `Auto.Rule`. A `RealFunction` is found through the registry.
-/

namespace LeanBridge.Auto
open Lean Meta Elab Tactic

/-- The table of the terms that `reading` emits. -/
def serializeTable (reading : ReadM Unit) : MetaM String := do
  let (_, { rows, .. }) ← reading.run {}
  return ";".intercalate rows.toList

/-- The flattened `goal` as a table. The worker calls this by name, at this type. -/
def describeGoal (goal : Expr) : MetaM String := do
  let prepared ← prepareAndCache prepare goal
  serializeTable (discard (readProblem prepared.expr))

/-- The rules of the search as a table. The worker calls this by name, at the type of `describeGoal`. -/
def describeRules (_goal : Expr) : MetaM String := serializeTable readRules

/-- The constant `head`, applied. A definition of `Auto.Op` is replaced by its body. -/
def applyNamed (head : String) (arguments : Array Expr) : MetaM Expr := do
  let env ← getEnv
  let name := head.toName
  if let some operation := env.find? (Name.appendCore `LeanBridge.Auto.Op name) then return operation.value!.beta arguments
  let some found := [`LeanBridge.Auto, `LeanBridge, .anonymous].map (·.appendCore name) |>.find? env.contains
    | throwError "the certificate cites the unknown `{head}`"
  return mkAppN (mkConst found) arguments

/-- Builds the last node of a table. Variables are free until the node that binds them. -/
def buildTerm (table : String) (symbols : Array Expr) (laws : Array (Option Expr)) : MetaM Expr := do
  let mut nodes : Array Expr := #[]
  let mut types : ExprMap Expr := {}
  for row in table.splitOn ";" do
    let head :: rest := row.trimAscii.copy.splitOn " " | continue
    let mut arguments := #[]
    for word in rest do
      let some argument := word.toNat?.bind (nodes[·]?) | throwError "the certificate has no node `{word}`"
      arguments := arguments.push argument
    let bound (binder : Name → Expr → Expr → BinderInfo → Expr) (x body : Expr) :=
      binder `x (types.getD x real) (body.abstract #[x]) .default
    let node ← match head, arguments with
      | "var", _ => pure (mkFVar (← mkFreshFVarId))
      | "fun", #[x, body] => pure (bound .lam x body)
      | "forall", #[x, body] => pure (bound .forallE x body)
      | "exists", #[x, body] => pure (mkApp2 (mkConst ``Exists [1]) real (bound .lam x body))
      | "apply", _ => pure (mkAppN arguments[0]! (arguments.extract 1))
      | "computed", #[] => pure eagerReflBoolTrue
      | "decide", #[p] => Flatten.mkKernelDecideProof p
      | "call", _ | "holds", _ | "law", _ =>
        let index := arguments.back?.bind (·.rawNatLit?)
        let some f := index.bind (if head == "law" then (laws[·]?.join) else (symbols[·]?))
          | throwError "the certificate does not fit the goal"
        pure (if head == "law" then f else f.beta arguments.pop)
      | _, _ => head.toNat?.elim (applyNamed head arguments) (pure ∘ mkRawNatLit)
    if let ("var", #[type]) := (head, arguments) then types := types.insert node type
    nodes := nodes.push node
  return nodes.back!

/-- Closes the goal with the proof term that the search wrote for `describeGoal`'s formula. -/
elab "certificate " table:str : tactic => liftMetaFinishingTactic fun goal => do
  let target := (← instantiateMVars (← goal.getType)).consumeMData
  let prepared ← prepareCached prepare target
  let (laws, { symbols, .. }) ← (readProblem prepared.expr).run {}
  let proof ← buildTerm table.getString symbols laws
  goal.assign (prepared.proof?.elim proof (mkApp4 (mkConst ``Eq.mpr [0]) target prepared.expr · proof))

end LeanBridge.Auto
