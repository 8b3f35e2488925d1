import Lean.Environment

/-!
# Evaluating a closed term without the kernel

A lazy environment-based interpreter. It runs the same definitions that the kernel unfolds, several times
as fast, as it never substitutes into a term. Nothing here is trusted: it only proposes the value in a theorem's statement.
Unlike the kernel it does not memoise calls, so it fails on some terms that the kernel evaluates.
-/

open Lean

namespace Worker.Interpreter

/-- A compiled term. `ρ` is the type of references to values. -/
inductive Code (ρ : Type)
  | local (index : Nat)
  /-- A closed term, which is evaluated once. -/
  | shared (cell : ρ)
  | lambda (body : Code ρ)
  | apply (function : Code ρ) (arguments : List (Code ρ))
  | arithmetic (compute : Nat → Nat → Nat) (left right : Code ρ)
  | comparison (compute : Nat → Nat → Bool) (left right : Code ρ)
  | branch (condition onFalse onTrue : Code ρ)
  | field (index : Nat) (struct : Code ρ)
  /-- A constructor, whose fields are the last `count` variables. -/
  | construct (index count : Nat)
  /-- Matches on the last variable. Its fields replace the last `count` variables in its constructor's code. -/
  | cases (count : Nat) (codes : Array (Code ρ))
  deriving Inhabited

inductive State (ρ : Type)
  | closed (term : Expr)
  | thunk (code : Code ρ) (scope : List ρ)
  | natural (n : Nat)
  | function (body : Code ρ) (scope : List ρ)
  /-- The fields are the first `count` of `scope`, in reverse. -/
  | constructed (index count : Nat) (scope : List ρ)
  /-- A type, a proof or an axiom. -/
  | erased

unsafe inductive Cell
  | mk (ref : IO.Ref (State Cell))

unsafe structure Context where
  env : Kernel.Environment
  shared : IO.Ref (Std.HashMap Expr Cell)
  /-- The count of this thread's allocations at which to abort. -/
  limit : Nat

unsafe abbrev InterpreterM := ReaderT Context (EIO Unit)

@[inline] unsafe def mkCell (state : State Cell) : InterpreterM Cell := return ⟨← ST.mkRef state⟩

/-! ## From terms to code -/

unsafe def getSharedCell (term : Expr) : InterpreterM Cell := do
  let { shared, .. } ← read
  if let some cell := (← shared.get)[term]? then return cell
  let cell ← mkCell (.closed term)
  shared.modify (·.insert term cell)
  return cell

/-- The operations that the kernel also computes directly. A huge shift or power only makes the proposal wrong. -/
private def findBuiltin? {ρ : Type} : Name → Option (Code ρ → Code ρ → Code ρ)
  | ``Nat.add => some (.arithmetic .add) | ``Nat.sub => some (.arithmetic .sub) | ``Nat.mul => some (.arithmetic .mul)
  | ``Nat.div => some (.arithmetic .div) | ``Nat.mod => some (.arithmetic .mod) | ``Nat.gcd => some (.arithmetic .gcd)
  | ``Nat.land => some (.arithmetic .land) | ``Nat.lor => some (.arithmetic .lor) | ``Nat.xor => some (.arithmetic .xor)
  | ``Nat.shiftRight => some (.arithmetic .shiftRight)
  | ``Nat.shiftLeft => some (.arithmetic fun a b => if b > 2 ^ 28 then 0 else a <<< b)
  | ``Nat.pow => some (.arithmetic fun a b => if b > 2 ^ 24 then 0 else a ^ b)
  | ``Nat.beq => some (.comparison Nat.beq) | ``Nat.ble => some (.comparison Nat.ble)
  | _ => none

private unsafe def compile (term : Expr) (isRoot := false) : InterpreterM (Code Cell) := do
  unless isRoot || term.hasLooseBVars do return .shared (← getSharedCell term)
  match term with
  | .bvar index => return .local index
  | .lam _ _ body _ => return .lambda (← compile body body.isLambda)
  | .letE _ _ value body _ => return .apply (.lambda (← compile body)) [← compile value]
  | .proj _ index struct => return .field index (← compile struct)
  | .mdata _ inner => compile inner
  | .app .. =>
    let (function, arguments) := (term.getAppFn, term.getAppArgs.toList)
    let name := function.constName
    if (← read).env.find? name matches some (.thmInfo _) | some (.inductInfo _) then return .shared (← getSharedCell function)
    match name, findBuiltin? name, ← arguments.mapM compile with
    | _, some operation, [left, right] => return operation left right
    | ``Bool.rec, _, _ :: onFalse :: onTrue :: condition :: rest => return .apply (.branch condition onFalse onTrue) rest
    | _, _, arguments => return .apply (← compile function) arguments
  | _ => return .shared (← mkCell (term.rawNatLit?.elim .erased .natural))

private unsafe def compileConstant (name : Name) : InterpreterM (Code Cell) := do
  let mkLambdas (count : Nat) (body : Code Cell) := count.repeat .lambda body
  let natural (n : Nat) := compile (mkRawNatLit n) true
  match name, findBuiltin? name, (← read).env.find? name with
  | _, some operation, _ => return mkLambdas 2 (operation (.local 1) (.local 0))
  | ``Nat.zero, _, _ => natural 0
  | ``Nat.succ, _, _ => return mkLambdas 1 (.arithmetic .add (.local 0) (← natural 1))
  | ``Quot.mk, _, _ => return mkLambdas 3 (.construct 0 1)
  | ``Quot.lift, _, _ => return mkLambdas 6 (.apply (.local 2) [.field 0 (.local 0)])
  | _, _, some (.defnInfo info) => compile info.value
  | _, _, some (.ctorInfo info) => return mkLambdas (info.numParams + info.numFields) (.construct info.cidx info.numFields)
  | _, _, some (.recInfo info) =>
    -- A cast along an equation reduces to its only case, for any proof.
    if info.k then return mkLambdas (info.getMajorIdx + 1) (.local (info.numIndices + 1))
    let codes ← info.rules.toArray.mapM fun rule =>
      compile ((info.getFirstIndexIdx + rule.nfields).repeat Expr.bindingBody! rule.rhs)
    return mkLambdas (info.getMajorIdx + 1) (.cases (info.numIndices + 1) codes)
  | _, _, _ => compile (.sort 0) true

/-! ## Running code -/

@[inline] private unsafe def delay (scope : List Cell) : Code Cell → InterpreterM Cell
  | .local index => scope[index]?.getDM (throw ())
  | .shared cell => pure cell
  | code => mkCell (.thunk code scope)

mutual

unsafe def force (cell : Cell) : InterpreterM (State Cell) := do
  let value ← match ← cell.1.get with
    | .thunk code scope => run scope code
    | .closed (.const name _) => run [] (← compileConstant name)
    | .closed term => run [] (← compile term true)
    | value => return value
  cell.1.set value
  return value

unsafe def runNatural (scope : List Cell) : Code Cell → InterpreterM Nat
  | .arithmetic compute left right => return compute (← runNatural scope left) (← runNatural scope right)
  | code => do
    let .natural n ← run scope code | throw ()
    return n

unsafe def run (scope : List Cell) (code : Code Cell) : InterpreterM (State Cell) := do
  match code with
  | .local _ | .shared _ => force (← delay scope code)
  | .lambda body => return .function body scope
  | .apply function arguments =>
    if (← IO.getNumHeartbeats) > (← read).limit then throw ()
    call (← run scope function) arguments scope
  | .arithmetic .. => .natural <$> runNatural scope code
  | .comparison compute left right =>
    return if compute (← runNatural scope left) (← runNatural scope right) then .constructed 1 0 [] else .constructed 0 0 []
  | .branch condition onFalse onTrue =>
    let .constructed index .. ← run scope condition | throw ()
    run scope (if index == 0 then onFalse else onTrue)
  | .field index struct =>
    let .constructed _ count fields ← run scope struct | throw ()
    force (← delay fields (.local (count - 1 - index)))
  | .construct index count => return .constructed index count scope
  | .cases count codes =>
    let rest := scope.drop count
    match ← run scope (.local 0) with
    | .constructed index count fields => run (fields.take count ++ rest) (← codes[index]?.getDM (throw ()))
    | .natural 0 => run rest (← codes[0]?.getDM (throw ()))
    | .natural (n + 1) => run ((← mkCell (.natural n)) :: rest) (← codes[1]?.getDM (throw ()))
    | _ => throw ()

unsafe def call (value : State Cell) (arguments : List (Code Cell)) (scope : List Cell) : InterpreterM (State Cell) := do
  let argument :: arguments := arguments | return value
  let .function body inner := value | return .erased
  enter body ((← delay scope argument) :: inner) arguments scope

unsafe def enter (body : Code Cell) (inner : List Cell) (arguments : List (Code Cell)) (scope : List Cell) :
    InterpreterM (State Cell) := do
  match body, arguments with
  | _, [] => run inner body
  | .lambda body, argument :: arguments => enter body ((← delay scope argument) :: inner) arguments scope
  | _, _ => call (← run inner body) arguments scope

end

/-- The result of `action`, unless evaluation is stuck or exceeds `allocations`. -/
unsafe def runWithLimit {α : Type} (env : Environment) (allocations : Nat) (action : InterpreterM α) : BaseIO (Option α) := do
  let shared ← IO.mkRef {}
  let result ← (action { env := env.toKernelEnv, shared, limit := (← IO.getNumHeartbeats) + allocations }).toBaseIO
  -- A recursor's code refers to its own cell, so it would never be freed.
  (← shared.get).forM fun _ cell => cell.1.set .erased
  return result.toOption

end Worker.Interpreter
