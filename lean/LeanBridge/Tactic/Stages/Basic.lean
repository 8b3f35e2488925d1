import Lean.Environment
import Lean.ToExpr
import Lean.Util.InstantiateLevelParams
import LeanBridge.Tactic.Instances

/-!
# Single stages

A stage evaluates a closed term in the kernel within a budget, and declares a theorem that the term
equals the result. Nothing here is trusted. The worker links this code, so it names the library's
constants without importing them.
-/

open Lean LeanBridge.Instances

namespace LeanBridge.Stages

/-- A term that takes fewer heartbeats than this is not evaluated in a separate stage. -/
def cheapTermBudget : Nat := 4000

/-- The reason why a stage produced no theorem. -/
inductive Failure
  /-- The heartbeat budget was exhausted. -/
  | budget
  /-- Reduction is stuck, or the proposition is false. -/
  | rejected
  /-- The value contains an irrational number, so it has no literal form. -/
  | symbolic
  deriving BEq, Inhabited

def Failure.of : Kernel.Exception → Failure
  | .deterministicTimeout | .deepRecursion | .excessiveMemory => .budget
  | _ => .rejected

/-- The result of rewriting a term, with a proof of equality unless the term is unchanged. -/
structure Step where
  value : Expr
  proof? : Option Expr := none
  deriving Inhabited

/-- The environment that receives declarations. Budgets are in kernel heartbeats, each of which
retains about 250 bytes. -/
structure DeclarationStore where
  env : IO Environment
  add : (budget : Nat) → Declaration → IO (Option Failure)

structure Context extends DeclarationStore where
  /-- Checks a declaration without adding it to the store. -/
  checkDeclaration : Environment → (budget : Nat) → Declaration → IO (Except Kernel.Exception Environment)
  /-- Proposes the value of a term, if there is a faster way to compute it than
  `checkDeclaration`. -/
  proposeValue : Environment → (budget : Nat) → (type e : Expr) → IO (Option Expr) := fun _ _ _ _ => pure none
  /-- Runs independent jobs in parallel, each with its own store, and merges those stores into this
  one. -/
  runInParallel : Array (DeclarationStore → IO Unit) → IO Unit
  /-- The prefix of the names of new declarations. -/
  namePrefix : Name
  /-- The heartbeat limits for one declaration and for all declarations. -/
  (budget totalBudget : Nat)

/-- Counters and caches. The caches are valid as long as the declarations remain in the
environment. -/
structure State where
  declarationCount : Nat := 0
  spent : Nat := 0
  /-- The maximum number of heartbeats of one declaration. -/
  peak : Nat := 0
  /-- Whether to call `proposeValue`. Cleared once the kernel turns out to be faster. -/
  useProposals : Bool := true
  inlined : Std.HashMap Expr Expr := {}
  loopFree : Std.HashMap Expr Step := {}
  evaluated : Std.HashMap Expr Step := {}
  literalConstants : Std.HashMap Name Bool := {}
  entries : Std.HashMap Expr (Array Expr) := {}
  /-- The loop nesting depths at which the last entry exceeded the budget of one stage. -/
  expensiveDepths : List Nat := []

abbrev StageM := ReaderT Context (ExceptT Failure (StateRefT State IO))

/-- The result of `action`, or `none` if it throws one of `failures`. -/
def catching {α : Type} (failures : List Failure) (action : StageM α) : StageM (Option α) :=
  try some <$> action catch failure => if failures.contains failure then pure none else throw failure

def getEnvironment : StageM Environment := do (← read).env

/-- The constant `LeanBridge.<name>` applied to `args`. -/
def mkLibraryApp (name : Name) (args : Array Expr := #[]) : Expr := mkAppN (mkConst (`LeanBridge ++ name)) args

def realType : Expr := mkLibraryApp `Real
def mkNumeral (n : Nat) : Expr := mkLibraryApp `Real.ofNat #[mkRawNatLit n]
def mkEquation (type a b : Expr) : Expr := mkApp3 (mkConst ``Eq [1]) type a b
def mkRefl (type a : Expr) : Expr := mkApp2 (mkConst ``Eq.refl [1]) type a
def reflTrue : Expr := mkRefl (mkConst ``Bool) (mkConst ``true)

def Step.proof (step : Step) (type : Expr) : Expr := step.proof?.getD (mkRefl type step.value)

/-- Composes `first`, a step from `start`, with the step that `next` builds from its result. -/
def Step.andThen (first : Step) (type start : Expr) (next : Expr → StageM Step) : StageM Step := do
  let second ← next first.value
  let some p := first.proof? | return second
  let some q := second.proof? | return first
  return ⟨second.value, mkApp6 (mkConst ``Eq.trans [1]) type start first.value second.value p q⟩

/-- The type of a closed application of a constant. -/
def typeOf? (e : Expr) : StageM (Option Expr) := do
  if e.isForall then return some (.sort 0)
  let .const name levels := e.getAppFn | return none
  let some info := (← getEnvironment).find? name | return none
  let mut type := info.instantiateTypeLevelParams levels
  for _ in [:e.getAppNumArgs] do
    let .forallE _ _ body _ := type | return none
    type := body
  return (type.instantiateRev e.getAppArgs).headBeta

def typeOf (e : Expr) : StageM Expr := do (← typeOf? e).getDM (throw .rejected)

/-- Runs the kernel within `budget`, and records the cost. The kernel's heartbeat count is not
accessible, but it allocates about three objects for each heartbeat. -/
private def runMetered {α : Type} (budget : Nat) (run : Nat → IO α) : StageM α := do
  let context ← read
  if (← get).spent ≥ context.totalBudget then throw .budget
  let before ← IO.getNumHeartbeats
  let result ← run (min budget context.budget)
  let used := ((← IO.getNumHeartbeats) - before) / 3
  modify fun state => { state with spent := state.spent + used, peak := max state.peak used }
  return result

private def mkFreshName : StageM Name := do
  let count ← modifyGet fun state =>
    (state.declarationCount, { state with declarationCount := state.declarationCount + 1 })
  return (← read).namePrefix.str s!"_stage_{count}"

private def declare (budget : Nat) (declaration : Name → Declaration) : StageM Expr := do
  let name ← mkFreshName
  if let some failure ← runMetered budget ((← read).add · (declaration name)) then throw failure
  return mkConst name

/-- Declares a theorem with a fresh name. -/
def addTheorem (budget : Nat) (type value : Expr) : StageM Expr :=
  declare budget fun name => .thmDecl { name, levelParams := [], type, value }

/-- Declares a constant for `value`, so that later stages need not traverse it again. -/
def addDefinition (type value : Expr) : StageM Expr := do
  declare (← read).budget fun name =>
    .defnDecl { name, levelParams := [], type, value, hints := .abbrev, safety := .safe }

/-- `addDefinition`, for a literal value. -/
def addLiteral (type value : Expr) : StageM Expr := do
  let constant ← addDefinition type value
  modify fun state => { state with literalConstants := state.literalConstants.insert constant.constName! true }
  return constant

/-- Returns the result and the `peak` of each action. They may run in parallel, so they share no
state. -/
def runInParallel {α : Type} (actions : Array (StageM α)) : StageM (Array (Except Failure α × Nat)) := do
  let context ← read
  let { spent, useProposals, .. } ← get
  let jobs ← actions.mapM fun action => do
    let namePrefix ← mkFreshName
    let result ← IO.mkRef (.error .rejected, ({} : State))
    let job (declarations : DeclarationStore) : IO Unit :=
      (action { context with toDeclarationStore := declarations, namePrefix }).run.run { spent, useProposals }
        >>= result.set
    return (result, job)
  if let #[(_, job)] := jobs then job context.toDeclarationStore else context.runInParallel (jobs.map (·.2))
  jobs.mapM fun (result, _) => do
    let (outcome, jobState) ← result.get
    modify fun state => { state with
      spent := state.spent + jobState.spent - spent, useProposals := state.useProposals && jobState.useProposals }
    return (outcome, jobState.peak)

/-- The result of forcing `e` with `forcer`. Only a declaration can be given a budget, so this
checks an ill-typed one and extracts the value from the kernel's type mismatch error. -/
def extractValue (budget : Nat) (type forcer e : Expr) : StageM Expr := do
  let marked := mkLibraryApp `Stages.Forcer.marked #[type, forcer, e]
  let declaration := Declaration.thmDecl {
    name := ← mkFreshName, levelParams := [], type := .forallE `h marked (mkConst ``True) .default
    value := .lam `h marked (.app (.bvar 0) (mkConst ``True.intro)) .default }
  match ← runMetered budget ((← read).checkDeclaration (← getEnvironment) · declaration) with
  | .error (.appTypeMismatch (app := .app (.fvar _) _) (funType := .forallE _ (.app _ value) _ _) ..) => return value
  | .error exception => throw (.of exception)
  | .ok _ => throw .rejected

/-- Declares the theorem `e = value`, proved by forcing `e` with `forcer`. -/
def proveByForcing (budget : Nat) (type forcer e value : Expr) : StageM Step := do
  let result := mkRefl (.app (mkConst ``Option [0]) type) (mkApp2 (mkConst ``some [0]) type value)
  let proof := mkLibraryApp `Stages.Forcer.eq_of_result #[type, forcer, e, value, result]
  return ⟨value, ← addTheorem budget (mkEquation type e value) proof⟩

def mkValueForcer (type : Expr) : Expr := mkLibraryApp `Stages.Forcer.value #[type, valueInstance type]

/-- Whether this is a definition of the statement or of the prelude. -/
def isDefinition (name : Name) : Bool := [`Statement, `Prelude].contains name.getRoot

def getDefinition? (name : Name) : StageM (Option Expr) := do
  unless isDefinition name do return none
  return (← getEnvironment).find? name |>.bind (·.value?)

/-- Whether `e` is a literal value, or a constant defined as one. -/
partial def isLiteral (e : Expr) : StageM Bool := do
  let .const name _ := e.getAppFn | return false
  match name with
  | ``List.cons | ``Prod.mk => if ← isLiteral e.appFn!.appArg! then isLiteral e.appArg! else return false
  | ``some | ``Neg.neg | `LeanBridge.Real.neg => isLiteral e.appArg!
  | ``List.nil | ``none | ``true | ``false | ``True | ``False | ``Unit.unit | ``OfNat.ofNat
  | ``OfScientific.ofScientific | `LeanBridge.Real.ofNat | `LeanBridge.Real.ofScientific
  | `LeanBridge.Real.literal | `LeanBridge.Label.mk | `LeanBridge.Stages.approximate => return true
  | _ =>
    if !e.isConst then return false
    if let some cached := (← get).literalConstants[name]? then return cached
    let result ← (← getDefinition? name).elim (pure false) (isLiteral ·.consumeMData)
    modify fun state => { state with literalConstants := state.literalConstants.insert name result }
    return result

/-- Rewrites `p` to `True` or `False`, trying `expected` first. -/
def decideInOneStage (budget : Nat) (p : Expr) (expected : Bool) : StageM Step := do
  let attempt (truth : Bool) : StageM Step := do
    let value := mkConst (if truth then ``True else ``False)
    let proof := mkLibraryApp (if truth then `Stages.eq_True else `Stages.eq_False)
      #[p, decidable p, mkRefl (mkConst ``Bool) (toExpr truth)]
    return ⟨value, ← addTheorem budget (mkEquation (.sort 0) p value) proof⟩
  try attempt expected catch | .rejected => attempt !expected | failure => throw failure

/-- Evaluates `e` to a literal in one stage. -/
def evaluateInOneStage (budget : Nat) (type e : Expr) (expected := true) : StageM Step := do
  if type.isProp then return ← decideInOneStage budget e expected
  let proveValue (budget : Nat) (value : Expr) : StageM Step := do
    unless ← isLiteral value do throw .symbolic
    proveByForcing budget type (mkValueForcer type) e (← if type.isConst then pure value else addLiteral type value)
  if (← get).useProposals then
    let (allocations, spent) := (← IO.getNumHeartbeats, (← get).spent)
    if let some value ← (← read).proposeValue (← getEnvironment) budget type e then
      let allocations := (← IO.getNumHeartbeats) - allocations
      if let some step ← catching [.rejected] (proveValue budget value) then
        -- An allocation takes about a sixteenth of the time of a heartbeat.
        modify fun state => { state with useProposals := allocations ≤ 16 * (cheapTermBudget + state.spent - spent) }
        return step
  let value ← extractValue budget type (mkValueForcer type) e
  modify ({ · with useProposals := false })
  proveValue (← read).budget value

/-- Rewrites a symbolic number to one with an enclosure of 17 decimal places, in one stage. -/
def encloseInOneStage (budget : Nat) (e : Expr) : StageM Step := do
  let scaled ← evaluateInOneStage budget realType (mkLibraryApp `Stages.toFixedPoint #[e])
  return ⟨mkLibraryApp `Stages.approximate #[e, scaled.value],
    mkLibraryApp `Stages.eq_approximate #[e, scaled.value, scaled.proof realType]⟩

/-- The natural number that `e` evaluates to, or 0. This is used only for heuristics, so it has no
proof. -/
def evalNat (e : Expr) : StageM Nat := do
  let .app (.const `LeanBridge.Real.ofNat _) n ←
    extractValue (← read).budget realType (mkValueForcer realType) e | return 0
  return n.rawNatLit?.getD 0

end LeanBridge.Stages
